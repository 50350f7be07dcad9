/* The limits that are too long or too large to reach in a test, each made small. */
#include "base/util.h"
#include "server/parts.h"
#include "server/site.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

#define LARGE_FILE "GET /large.txt HTTP/1.1\r\nHost: localhost\r\n\r\n"

/* Where the test must act within a limit, it gets the longer one. */
enum { SHORT_MS = 150, LONGER_MS = 1000, LARGE_BYTES = 12 << 20 };

static bool has_news(const Link *link, int within_ms) {
    return poll(&(struct pollfd){link->socket, POLLIN, 0}, 1, within_ms) > 0;
}

/* Sends a byte now and then, until it is told that the request is too slow. */
static void trickle(Site *site, const char *start) {
    Link *link = site_link(site);
    write_raw(link, start);
    for (int sent = 0; !has_news(link, SHORT_MS / 10); sent++) {
        require(sent < 2000);
        write_raw(link, "a");
    }
    assert_response(link_read_response(link), 408, "too long");
    assert_link_ends(link);
}

static void silence_and_slow_headers_end_a_connection(void **state) {
    Site *site = *state;
    ServerOptions options = site_options();
    options.limits.silence_ms = LONGER_MS;
    site_start_with(site, options);
    Link *silent = site_link(site);
    Link *link = site_link(site);
    write_raw(link, PREVIEW_START "2\r\n\r\n{");
    trickle(site, PREVIEW_HEAD "X: ");
    assert_response(link_read_response(link), 408, "too long");
    assert_link_ends(silent);
}

static ServerOptions with_large_file(Site *site) {
    write_text(site->fixture, "page/large.txt", text_of(site->fixture, "%*s", LARGE_BYTES, ""));
    ServerOptions options = site_options();
    options.page_folder = path_of(site->fixture, "page");
    return options;
}

static void a_slow_body_or_a_slow_reader_ends_a_connection(void **state) {
    Site *site = *state;
    ServerOptions options = with_large_file(site);
    options.limits.transfer_ms = SHORT_MS;
    site_start_with(site, options);
    trickle(site, PREVIEW_START "9000\r\n\r\n");
    Link *link = site_link(site);
    write_raw(link, LARGE_FILE);
    require(has_news(link, -1));
    await_metric(site, "unread_reply_bytes", 0);
    assert_int_equal(link_read_response(link).status, 0);
}

static void an_idle_connection_ends(void **state) {
    Site *site = *state;
    ServerOptions options = site_options();
    options.limits.idle_ms = SHORT_MS;
    site_start_with(site, options);
    Link *link = site_link(site);
    assert_response(link_request(link, "GET", "/healthz", "", NULL), 200, "ok");
    assert_link_ends(link);
}

static void check_idle_gives_way(Site *site, ServerOptions options, int refusal) {
    site_start_with(site, options);
    Link *idle = site_link(site);
    assert_response(link_request(idle, "GET", "/healthz", "", NULL), 200, "ok");
    site_tab(site, NULL, "a");
    site_tab(site, NULL, "b");
    assert_link_ends(idle);
    assert_response(POST(site, "/api/preview", text_of(site->fixture, "{%900000s}", "")), refusal, "error");
}

static void an_idle_connection_gives_way_when_the_server_is_full(void **state) {
    ServerOptions options = site_options();
    options.most_connections = 2;
    check_idle_gives_way(*state, options, 503);
}

static void or_when_its_address_has_too_many(void **state) {
    ServerOptions options = site_options();
    options.most_from_one_address = 2;
    check_idle_gives_way(*state, options, 429);
}

static void a_window_that_answers_no_ping_is_closed(void **state) {
    Site *site = *state;
    ServerOptions options = site_options();
    options.limits.ping_ms = LONGER_MS;
    site_start_with(site, options);
    Link *link = &site_tab(site, NULL, "a")->link;
    /* Taking a ping answers it. */
    for (int pings = 0; pings < 2; pings++) {
        require(link_fill(link));
        assert_int_equal((unsigned char)link->received.data[link->taken], 0x89);
        assert_false(link_take(link, &(Span){0}));
    }
    require(link_fill(link));
    link->taken = link->received.size;
    assert_link_ends(link);
    await_metric(site, "windows", 0);
}

static void everybody_together_cannot_take_too_much(void **state) {
    Site *site = *state;
    ServerOptions options = with_large_file(site);
    options.limits.work_items.in_all = 1;
    options.limits.body_bytes.in_all = 1000;
    options.limits.reply_bytes.in_all = 1000;
    site_start_with(site, options);
    Link *links[] = {site_link(site), site_link(site)};
    await_metric(site, "connections", 3);
    /* Stopped meanwhile, so that both arrive at once. */
    require(kill(site->server.process, SIGSTOP) == 0 && waitpid(site->server.process, NULL, WUNTRACED) > 0);
    write_raw(links[0], PREVIEW_START "2\r\n\r\n{}");
    write_raw(links[1], PREVIEW_START "2\r\n\r\n{}");
    require(kill(site->server.process, SIGCONT) == 0);
    assert_int_equal(link_read_response(links[0]).status + link_read_response(links[1]).status, 200 + 503);

    assert_response(POST(site, "/api/preview", text_of(site->fixture, "{%999s}", "")), 503, "busy");
    assert_response(POST(site, "/api/preview", text_of(site->fixture, "{%998s}", "")), 200, "image");

    write_raw(links[0], LARGE_FILE);
    await_metric(site, "unread_reply_bytes", LARGE_BYTES);
    assert_response(GET(site, "/large.txt"), 503, "busy");
    assert_int_equal(link_read_response(links[0]).body.length, LARGE_BYTES);
}

static void windows_get_less_once_all_of_them_have_too_much(void **state) {
    enum { FIRST_PART = 0x01 };
    Site *site = *state;
    ServerOptions options = site_options();
    options.limits.backlog_bytes.in_all = 300000;
    site_start_with(site, options);
    SiteTab *tabs[] = {site_tab(site, NULL, "a"), site_tab(site, NULL, "b"), site_tab(site, NULL, "c")};
    for (size_t i = 0; i < 2; i++) {
        require(link_send_frame(&tabs[i]->link, FIRST_PART, span_of(text_of(site->fixture, "%200000s", ""))));
    }
    await_metric(site, "windows", 2);
    assert_true(site_metric(site, "dropped_windows_total") == 1);
    assert_done(&tabs[2]->tab, "change", "{'patch':{'real_name':'Ann'}}");
}

/* No packet goes to these. */
static bool is_believed(const char *text, unsigned char key[ADDRESS_SIZE]) {
    static const char *const proxies[] = {"192.0.2.9", "2001:db8::9"};
    const ServerOptions options = {.proxies = proxies, .proxy_count = COUNT_OF(proxies)};
    struct sockaddr_in6 from;
    require(uv_ip4_addr(text, 0, (struct sockaddr_in *)&from) == 0 || uv_ip6_addr(text, 0, &from) == 0);
    return identify_client(&options, (struct sockaddr *)&from, key);
}

static void only_this_machine_and_proxies_are_spared_and_believed(void **state) {
    static const char *const spared[] = {"127.0.0.1", "127.9.9.9",        "::1",        "::ffff:127.0.0.1",
                                         "192.0.2.9", "::ffff:192.0.2.9", "2001:db8::9"};
    static const char *const same[][2] = {{"192.0.2.1", "::ffff:192.0.2.1"},
                                          {"2001:db8::1", "2001:db8::7f00:1"}};
    unsigned char keys[2][ADDRESS_SIZE];
    (void)state;
    for (size_t i = 0; i < COUNT_OF(spared); i++) {
        assert_true(is_believed(spared[i], keys[0]));
    }
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        assert_false(is_believed(same[i][0], keys[0]) || is_believed(same[i][1], keys[1]));
        assert_memory_equal(keys[0], keys[1], ADDRESS_SIZE);
    }
    assert_false(is_believed("2001:db8:0:1::1", keys[1]));
    assert_memory_not_equal(keys[0], keys[1], ADDRESS_SIZE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(silence_and_slow_headers_end_a_connection),
        SITE_TEST(a_slow_body_or_a_slow_reader_ends_a_connection),
        SITE_TEST(an_idle_connection_ends),
        SITE_TEST(an_idle_connection_gives_way_when_the_server_is_full),
        SITE_TEST(or_when_its_address_has_too_many),
        SITE_TEST(a_window_that_answers_no_ping_is_closed),
        SITE_TEST(everybody_together_cannot_take_too_much),
        SITE_TEST(windows_get_less_once_all_of_them_have_too_much),
        cmocka_unit_test(only_this_machine_and_proxies_are_spared_and_believed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
