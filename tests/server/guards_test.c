/* What the server refuses, and clients that are slow, silent or rude. */
#include "base/split_mix.h"
#include "base/thread.h"
#include "base/util.h"
#include "server/site.h"
#include "support/tiny_dmi.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FIRST_PART = 0x01, LAST_PART = 0x80, CROWD = 100 };

static void only_its_own_names_and_pages_are_served(void **state) {
    static const struct {
        const char *headers;
        bool passes;
    } cases[] = {{"Host: LOCALHOST:80\r\n", true},
                 {"Host: 127.0.0.1:9\r\nOrigin: http://127.0.0.1:9\r\n", true},
                 {"Host: [::1]:9\r\n", true},
                 {"Host: setup.test\r\nOrigin: https://setup.test\r\n", true},
                 {"Host: other.test\r\n", false},
                 {"Host: other.test\r\nOrigin: http://other.test\r\n", false},
                 {"Host: localhost.other.test\r\n", false},
                 {"Host: 127.0.0.1.other.test\r\n", false},
                 {"Origin: http://other.test\r\n", false},
                 {"Origin: http://localhost:81\r\n", false},
                 {"Origin: null\r\n", false},
                 {"Origin:\r\n", false},
                 {"Origin: http://other.test\r\nOrigin: http://localhost\r\n", false},
                 {"Host: localhost\r\nHost: other.test\r\n", false}};
    Site *site = *state;
    SITE_START(site, "--host=setup.test");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_response(site_request(site, "POST", "/api/preview", cases[i].headers, "{}"),
                        cases[i].passes ? 200 : 403, "");
        assert_response(link_upgrade(site_link(site), "/socket", cases[i].headers),
                        cases[i].passes ? 101 : 403, "");
    }
    assert_response(link_upgrade(site_link(site), "/healthz", ""), 404, "/socket");
    assert_response(link_upgrade(site_link(site), "/socket?window=a%20b", ""), 400, "letters");
}

static void nothing_outside_the_roots_is_read(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    write_pixel_icon(fixture, "outside.dmi", 0xff0000ff);
    write_pixel_icon(fixture, "data/icons/inside.dmi", 0xff0000ff);
    require(symlink("../../outside.dmi", path_of(fixture, "data/icons/link.dmi")) == 0);
    require(chdir(fixture->folder) == 0 && launch_server(&site->server, "data", NULL, site->messages) &&
            chdir("/") == 0);
    assert_response(POST(site, "/api/preview", "{'icon':'inside.dmi'}"), 200, "image");
    assert_response(POST(site, "/api/preview", "{'icon':'outside.dmi'}"), 400, "no such file");
    assert_response(POST(site, "/api/preview", "{'icon':'../../outside.dmi'}"), 400, "outside its root");
    assert_response(POST(site, "/api/preview", "{'icon':'link.dmi'}"), 400, "outside the roots");
    assert_response(
        POST(site, "/api/preview", text_of(fixture, "{'icon':'%s'}", path_of(fixture, "outside.dmi"))), 400,
        "absolute");
}

static void too_much_is_refused_before_the_work(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    Link *link = site_link(site);
    write_raw(link, PREVIEW_START "4194305\r\n\r\n");
    assert_response(link_read_response(link), 413, "4 MiB");
    link = site_link(site);
    write_raw(link, text_of(site->fixture, PREVIEW_START "9000000\r\n\r\n%9000000s", ""));
    assert_response(link_read_response(link), 413, "4 MiB");
    assert_response(POST(site, "/api/preview", text_of(site->fixture, "{%4194302s}", "")), 200, "image");

    /* Before any icon is written, since the server tells open windows of that. */
    SiteTab *window = site_tab(site, NULL, "a");
    Span message;
    link_send(&window->link, text_of(site->fixture, "%600000s", ""));
    assert_false(link_receive(&window->link, &message));
    assert_int_equal(window->link.close_status, 1009);

    write_pixel_icon(site->fixture, "dot.dmi", 0xff0000ff);
    const char *vast = "{'icon':'dot.dmi','transform':[3000,0,0,0,3000,0],'overlays':[{'icon':'dot.dmi'}]}";
    assert_response(POST(site, "/api/preview", vast), 413, "limit");
    assert_response(POST(site, "/api/draw", vast), 413, "limit");
    assert_response(POST(site, "/api/draw?scale=16", "{'icon':'dot.dmi','pixel_x':200,'pixel_y':200}"), 413,
                    "limit");
}

static void a_large_state_cannot_be_tried_on(void **state) {
    enum { SIDE = 256 };
    Site *site = *state;
    Pixel *noise = arena_array(&site->fixture->arena, (size_t)SIDE * SIDE, sizeof *noise);
    require(noise);
    uint64_t seed = 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        noise[i] = (Pixel)split_mix_next(&seed);
    }
    write_icon(site->fixture, "noise.dmi", SIDE, SIDE, noise);
    size_t size = 0;
    const char *file = read_bytes(site->fixture, "noise.dmi", &size);
    SITE_START(site, NULL);
    Link *link = site_link(site);
    write_raw(link,
              text_of(site->fixture,
                      "POST /api/icon?state=0 HTTP/1.1\r\nHost: localhost\r\nContent-Length: %zu\r\n\r\n",
                      size));
    require(link_write(link, file, size));
    assert_response(link_read_response(link), 413, "160 KiB");
}

static void connections_and_windows_are_counted(void **state) {
    Site *site = *state;
    SITE_START(site, "--connections=18");
    const char *player = site_tab(site, NULL, "a")->link.player;
    for (int i = 1; i < 16; i++) {
        site_tab(site, player, text_of(site->fixture, "w%d", i));
    }
    Link *links[] = {site_link(site), site_link(site)};
    assert_response(GET(site, "/healthz"), 503, "full");
    memcpy(links[0]->player, player, sizeof links[0]->player);
    assert_response(link_upgrade(links[0], "/socket", ""), 429, "16 windows");
    assert_response(link_request(links[1], "GET", "/healthz", "", NULL), 200, "ok");
}

static void one_address_cannot_take_every_connection(void **state) {
    Site *site = *state;
    SITE_START(site, "--per-address=1");
    site_tab(site, NULL, "a");
    Response refusal = GET(site, "/healthz");
    assert_response(refusal, 429, "your address");
    assert_contains(refusal.head.start, "retry-after");
}

static void one_address_cannot_take_every_worker(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    Tab *tab = &site_tab(site, NULL, "a")->tab;
    Link *links[CROWD];
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        links[i] = site_link(site);
    }
    await_metric(site, "connections", CROWD + 2);
    /* Stopped meanwhile, so that they all arrive at once. */
    require(kill(site->server.process, SIGSTOP) == 0 && waitpid(site->server.process, NULL, WUNTRACED) > 0);
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        write_raw(links[i], PREVIEW_START "2\r\n\r\n{}");
    }
    require(kill(site->server.process, SIGCONT) == 0);
    tab_send(tab, "character_preview", "{}");
    await_key(tab, "character_preview");
    int refused = 0;
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        int status = link_read_response(links[i]).status;
        assert_int_equal(status, status == 429 ? 429 : 200);
        refused += status == 429;
    }
    assert_in_range(refused, 1, COUNT_OF(links) - 64);
}

static void a_flood_of_actions_is_slowed_and_none_is_lost(void **state) {
    enum { COUNT = 300, FREE = 240, A_SECOND = 120 };
    Site *site = *state;
    SITE_START(site, NULL);
    Tab *tab = &site_tab(site, NULL, "a")->tab;
    double start = monotonic_seconds();
    for (int i = 1; i < COUNT; i++) {
        tab_send(tab, "set_preference", text_of(site->fixture, "{'preference':'age','value':%d}", i));
    }
    assert_done(tab, "change", "{'patch':{'real_name':'Ann'}}");
    assert_int_equal(held_number(tab, "character.age"), COUNT - 1);
    assert_true(monotonic_seconds() - start >= (COUNT - FREE - 2.0) / A_SECOND);
}

static void a_window_that_never_reads_is_dropped(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    SiteTab *deaf = site_tab(site, NULL, "deaf");
    assert_done(&deaf->tab, "change", text_of(site->fixture, "{'patch':{'flavor_text':'%200000s'}}", ""));
    for (int age = 0; site_metric(site, "dropped_windows_total") == 0; age++) {
        require(age < 500);
        SiteTab *other = site_tab(site, deaf->link.player, "b");
        assert_done(&other->tab, "change", text_of(site->fixture, "{'patch':{'age':%d}}", age));
        link_close(&other->link);
    }
    await_metric(site, "windows", 0);
}

static void unfinished_and_abandoned_requests_hold_up_nobody(void **state) {
    static const char *const starts[] = {
        "",
        "GET /hea",
        PREVIEW_START "9\r\n\r\n{",
        PREVIEW_START "2\r\n\r\n{}",
        "GET /w/current/paint.png HTTP/1.1\r\nHost: localhost\r\n\r\n",
        PREVIEW_START "-5\r\n\r\n{}",
        "\x16\x03\x01\x02",
        PREVIEW_START "2\r\n\r\n{}" HEALTH_CHECK,
        HEALTH_CHECK PREVIEW_START "2\r\n\r\n{}" HEALTH_CHECK,
        "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: other\r\n\r\n" PREVIEW_START "2\r\n\r\n{}",
        HEALTH_CHECK PREVIEW_START "900\r\n\r\n{}",
        "GET /socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n\r\n"};
    Site *site = *state;
    SITE_START(site, NULL);
    Link *links[2 * COUNT_OF(starts)];
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        links[i] = site_link(site);
        write_raw(links[i], starts[i / 2]);
        if (i % 2) {
            link_close(links[i]);
        }
    }
    SiteTab *window = site_tab(site, NULL, "a");
    require(link_send_frame(&window->link, FIRST_PART, span_of("{\"action\":")));
    assert_response(POST(site, "/api/preview", "{}"), 200, "image");
    require(link_send_frame(&window->link, LAST_PART, span_of("\"character_preview\"}")));
    await_key(&window->tab, "character_preview");
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        link_close(links[i]);
    }
    await_metric(site, "connections", 2);
}

static void one_address_cannot_fill_the_memory_with_bodies(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    const char *all_but_a_byte = text_of(site->fixture, PREVIEW_START "4000000\r\n\r\n{%3999998s", "");
    Link *links[9];
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        links[i] = site_link(site);
        write_raw(links[i], all_but_a_byte);
    }
    await_metric(site, "turned_away_total", 1);
    int refused = 0;
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        write_raw(links[i], "}");
        refused += link_read_response(links[i]).status == 429;
    }
    assert_int_equal(refused, 1);
}

static void unread_replies_count_against_a_limit(void **state) {
    enum { FILE_BYTES = 12 << 20, UNREAD = 2 };
    Site *site = *state;
    char *large = arena_array(&site->fixture->arena, FILE_BYTES, 1);
    require(large);
    write_bytes(site->fixture, "page/large.txt", large, FILE_BYTES);
    SITE_START(site, "--page", path_of(site->fixture, "page"));
    Link *links[UNREAD];
    for (int i = 0; i < UNREAD; i++) {
        links[i] = site_link(site);
        write_raw(links[i], "GET /large.txt HTTP/1.1\r\nHost: localhost\r\n\r\n");
        await_metric(site, "unread_reply_bytes", (i + 1.0) * FILE_BYTES);
    }
    assert_response(GET(site, "/large.txt"), 429, "has not read");
    assert_response(POST(site, "/api/preview", "{}"), 200, "image");
    assert_int_equal(link_read_response(links[0]).body.length, FILE_BYTES);
    link_close(links[1]);
    await_metric(site, "unread_reply_bytes", 0);
    assert_response(GET(site, "/large.txt"), 200, "");
}

static void new_players_count_against_the_address_that_a_proxy_saw(void **state) {
    static const struct {
        const char *forwarded;
        bool is_new_address;
    } cases[] = {{"192.0.2.1", true},
                 {"198.51.100.7, 192.0.2.1:80", false},
                 {"198.51.100.8\r\nX-Forwarded-For: ::ffff:192.0.2.1", false},
                 {"192.0.2.1, 192.0.2.2", true},
                 {"2001:db8::1", true},
                 {"[2001:db8::2]:80", false},
                 {"2001:db8:0:1::1", true}};
    Site *site = *state;
    SITE_START(site, "--new-players=1");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *header = text_of(site->fixture, "X-Forwarded-For: %s\r\n", cases[i].forwarded);
        assert_response(link_upgrade(site_link(site), "/socket", header), 101, "");
        Tab *tab = &site->tabs->tab;
        await_key(tab, "ack");
        if (cases[i].is_new_address) {
            assert_done(tab, "change", "{'patch':{'real_name':'Pat'}}");
        } else {
            assert_declined(tab, "change", "{'patch':{'real_name':'Pat'}}", "Too many new players");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(only_its_own_names_and_pages_are_served),
        SITE_TEST(nothing_outside_the_roots_is_read),
        SITE_TEST(too_much_is_refused_before_the_work),
        SITE_TEST(a_large_state_cannot_be_tried_on),
        SITE_TEST(connections_and_windows_are_counted),
        SITE_TEST(one_address_cannot_take_every_connection),
        SITE_TEST(one_address_cannot_take_every_worker),
        SITE_TEST(a_flood_of_actions_is_slowed_and_none_is_lost),
        SITE_TEST(a_window_that_never_reads_is_dropped),
        SITE_TEST(unfinished_and_abandoned_requests_hold_up_nobody),
        SITE_TEST(one_address_cannot_fill_the_memory_with_bodies),
        SITE_TEST(new_players_count_against_the_address_that_a_proxy_saw),
        SITE_TEST(unread_replies_count_against_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
