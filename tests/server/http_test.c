/* HTTP itself: connections that are kept alive, bodies, compression and caching. */
#include "base/gzip.h"
#include "base/util.h"
#include "server/site.h"

#include <fcntl.h>
#include <libdeflate.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNKED PREVIEW_HEAD "Transfer-Encoding: chunked\r\n"
#define GZIP "Accept-Encoding: gzip, br\r\n"

static void pipelined_requests_are_answered_in_order(void **state) {
    static const char requests[] = PREVIEW_START
        "2\r\n\r\n{}\r\n" HEALTH_CHECK "GET /nothing HTTP/1.1\r\nHost: localhost\r\n\r\n" PREVIEW_START
        "1\r\n\r\n[" CHUNKED "\r\n1\r\n{\r\n1\r\n}\r\n0\r\n\r\n";
    Site *site = *state;
    SITE_START(site, NULL);
    Link *link = site_link(site);
    for (size_t piece = sizeof requests - 1; piece > 0; piece = piece > 1) {
        for (size_t at = 0; at < sizeof requests - 1; at += piece) {
            require(link_write(link, requests + at, piece));
        }
        assert_response(link_read_response(link), 200, "image");
        assert_response(link_read_response(link), 200, "ok");
        assert_response(link_read_response(link), 404, "nothing");
        assert_response(link_read_response(link), 400, "line 1");
        assert_response(link_read_response(link), 200, "image");
    }
    assert_contains(link_request(link, "HEAD", "/healthz", "", NULL).head.start, "content-length: 3\r\n");
    assert_response(link_request(link, "HEAD", "/nothing", "", NULL), 404, "");
    assert_response(link_request(link, "GET", "//healthz", "Connection: close\r\n", NULL), 200, "ok");
    assert_link_ends(link);
}

static void a_client_that_has_stopped_sending_is_still_answered(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    Link *link = site_link(site);
    write_raw(link, PREVIEW_START "2\r\n\r\n{}" HEALTH_CHECK);
    require(shutdown(link->socket, SHUT_WR) == 0);
    assert_response(link_read_response(link), 200, "image");
    assert_response(link_read_response(link), 200, "ok");
    assert_link_ends(link);

    link = site_link(site);
    write_raw(link, "GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n");
    assert_response(link_read_response(link), 200, "ok");
    assert_link_ends(link);
}

static void a_body_is_asked_for_only_if_it_is_wanted(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    Link *link = site_link(site);
    write_raw(link, PREVIEW_START "2\r\nExpect: 100-continue\r\n\r\n");
    assert_response(link_read_response(link), 100, "");
    write_raw(link, "{}");
    assert_response(link_read_response(link), 200, "image");
    write_raw(link, PREVIEW_START "5000000\r\nExpect: 100-continue\r\n\r\n");
    assert_response(link_read_response(link), 413, "4 MiB");
    assert_link_ends(link);
}

static void what_follows_a_refusal_is_never_taken_for_a_request(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    const struct {
        const char *text;
        int status;
    } cases[] = {{"POST /nothing HTTP/1.1\r\nHost: localhost\r\nContent-Length: 42\r\n\r\n", 405},
                 {CHUNKED "Content-Length: 5\r\n\r\n0\r\n\r\n", 400},
                 {text_of(fixture, CHUNKED "\r\n400001\r\n%4194305s\r\n0\r\n\r\n", ""), 413},
                 {text_of(fixture, PREVIEW_HEAD "Cookie: %0900000d\r\n\r\n", 0), 431}};
    SITE_START(site, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Link *link = site_link(site);
        write_raw(link, text_of(fixture, "%s" HEALTH_CHECK, cases[i].text));
        Response refusal = link_read_response(link);
        assert_response(refusal, cases[i].status, "error");
        assert_contains(refusal.head.start, "connection: close");
        assert_link_ends(link);
    }
}

static void a_client_that_does_not_read_is_not_read(void **state) {
    enum { FILE_BYTES = 12 << 20, COUNT = 3 };
    Site *site = *state;
    write_text(site->fixture, "page/large.txt", text_of(site->fixture, "%*s", FILE_BYTES, ""));
    SITE_START(site, "--page", path_of(site->fixture, "page"));
    Link *link = site_link(site);
    for (int i = 0; i < COUNT; i++) {
        write_raw(link, "GET /large.txt HTTP/1.1\r\nHost: localhost\r\n\r\n");
    }
    await_metric(site, "unread_reply_bytes", FILE_BYTES);
    double requests = site_metric(site, "requests_total");
    assert_true(site_metric(site, "requests_total") == requests + 1);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(link_read_response(link).body.length, FILE_BYTES);
    }
}

static void assert_gunzips_to(Fixture *fixture, Response response, Span plain) {
    assert_contains(response.head.start, "content-encoding: gzip\r\n");
    assert_contains(response.head.start, "vary: accept-encoding\r\n");
    char *out = arena_take(&fixture->arena, plain.length);
    struct libdeflate_decompressor *reader = libdeflate_alloc_decompressor();
    require(out && reader);
    assert_int_equal(libdeflate_gzip_decompress(reader, response.body.start, response.body.length, out,
                                                plain.length, NULL),
                     0);
    libdeflate_free_decompressor(reader);
    assert_memory_equal(out, plain.start, plain.length);
}

static void large_json_is_compressed_for_those_who_take_it(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    const char *const paths[] = {"/w/current/constants.json", "/openapi.json"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        Response plain = GET(site, paths[i]);
        assert_contains(plain.head.start, "vary: accept-encoding\r\n");
        assert_gunzips_to(site->fixture, site_request(site, "GET", paths[i], GZIP, NULL), plain.body);
    }
    assert_null(strstr(site_request(site, "GET", "/w/current/paint.png", GZIP, NULL).head.start, "encoding"));
    assert_null(strstr(site_request(site, "GET", "/w/current/no.json", GZIP, NULL).head.start, "encoding"));
}

static void the_page_is_cached_by_its_version(void **state) {
    Site *site = *state;
    Span script = span_of(text_of(site->fixture, "%01000d", 0));
    lk_bytes packed;
    require(gzip_if_smaller(script.start, script.length, GZIP_SMALLEST, &packed));
    size_t packed_size = packed.size;
    const EmbeddedFile files[] = {
        {"index.html", (const void *)"<p>", 3}, {"page.js", (const void *)script.start, script.length}, {0}};
    const EmbeddedFile gzipped[] = {
        {"page.js", (const void *)keep_bytes(site->fixture, &packed), packed_size}, {0}};
    ServerOptions options = site_options();
    options.page = (Page){"abc", files, gzipped};
    site_start_with(site, options);

    Response asset = site_request(site, "GET", "/assets/abc/page.js", GZIP, NULL);
    assert_gunzips_to(site->fixture, asset, script);
    assert_contains(asset.head.start, "immutable");
    assert_string_equal(GET(site, "/assets/abc/page.js").body.start, script.start);
    assert_contains(GET(site, "/page.js").head.start, "cache-control: no-cache");
    Response stale = GET(site, "/assets/old/page.js");
    assert_response(stale, 404, "version");
    assert_contains(stale.head.start, "no-store");
    assert_response(GET(site, "/assets/abc/other.js"), 404, "nothing");

    Link *link = site_link(site);
    assert_contains(link_request(link, "GET", "/", "", NULL).head.start, "etag: W/\"abc\"\r\n");
    Response unchanged = link_request(link, "GET", "/", "If-None-Match: \"old\", W/\"abc\"\r\n", NULL);
    assert_response(unchanged, 304, "");
    assert_contains(unchanged.head.start, "cache-control: private, no-cache");
    assert_contains(unchanged.head.start, "set-cookie");
    assert_response(link_request(link, "GET", "/", "If-None-Match: W/\"old\"\r\n", NULL), 200, "<p>");
}

static void stopping_closes_idle_connections_and_windows(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    Link *idle = site_link(site);
    assert_response(link_request(idle, "GET", "/healthz", "", NULL), 200, "ok");
    Link *window = &site_tab(site, NULL, "a")->link;
    require(kill(site->server.process, SIGTERM) == 0);
    assert_link_ends(idle);
    assert_false(link_receive(window, &(Span){0}));
    assert_int_equal(window->close_status, 1001);
    link_close(window);
    assert_int_equal(site_stop(site, 0), 0);
}

static void a_taken_port_can_give_way_to_a_free_one(void **state) {
    Site *site = *state;
    SITE_START(site, "--data", path_of(site->fixture, "first"));
    Launched first = site->server;
    ServerOptions options = site_options();
    options.port = first.port;
    options.takes_any_port = true;
    site_start_with(site, options);
    assert_int_not_equal(site->server.port, first.port);
    assert_response(GET(site, "/healthz"), 200, "ok");
    assert_int_equal(end_server(&first, SIGTERM), 0);
}

static void the_browser_is_sent_to_the_page(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    const char *heard = path_of(fixture, "heard");
    const char *browser =
        write_text(fixture, "bin/xdg-open", text_of(fixture, "#!/bin/sh\necho \"$@\" >'%s'\n", heard));
    const char *path = text_of(fixture, "%s", getenv("PATH"));
    require(mkfifo(heard, 0600) == 0 && chmod(browser, 0700) == 0 &&
            setenv("PATH", path_of(fixture, "bin"), true) == 0);
    SITE_START(site, "--open");
    require(setenv("PATH", path, true) == 0);
    char url[64] = "";
    int pipe = open(heard, O_RDWR);
    require(poll(&(struct pollfd){pipe, POLLIN, 0}, 1, 30000) > 0 && read(pipe, url, sizeof url - 1) > 0);
    close(pipe);
    assert_string_equal(url, text_of(fixture, "http://127.0.0.1:%d/\n", site->server.port));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(pipelined_requests_are_answered_in_order),
        SITE_TEST(a_client_that_has_stopped_sending_is_still_answered),
        SITE_TEST(a_body_is_asked_for_only_if_it_is_wanted),
        SITE_TEST(what_follows_a_refusal_is_never_taken_for_a_request),
        SITE_TEST(a_client_that_does_not_read_is_not_read),
        SITE_TEST(large_json_is_compressed_for_those_who_take_it),
        SITE_TEST(the_page_is_cached_by_its_version),
        SITE_TEST(stopping_closes_idle_connections_and_windows),
        SITE_TEST(a_taken_port_can_give_way_to_a_free_one),
        SITE_TEST(the_browser_is_sent_to_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
