/* The WebSocket's handshake and frames. */
#include "base/util.h"
#include "server/site.h"

#define HANDSHAKE "GET /socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: WebSocket\r\n"
#define UPGRADE "Connection: keep-alive, Upgrade\r\n"
#define VERSION "Sec-WebSocket-Version: 13\r\n"
/* RFC 6455's example. */
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define PING_FRAME "\x81\x91\0\0\0\0{\"action\":\"ping\"}"

enum { CONTINUATION = 0, TEXT = 1, CLOSE = 8, PING = 9, FINAL = 0x80 };

static void a_frame_may_follow_the_handshake_at_once_or_a_byte_at_a_time(void **state) {
    static const char bytes[] = HANDSHAKE UPGRADE VERSION KEY "\r\n" PING_FRAME;
    Site *site = *state;
    SITE_START(site, NULL);
    for (size_t piece = sizeof bytes - 1; piece > 0; piece = piece > 1) {
        Link *link = site_link(site);
        for (size_t at = 0; at < sizeof bytes - 1; at += piece) {
            require(link_write(link, bytes + at, piece));
        }
        assert_contains(link_read_response(link).head.start, "accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
        await_key(&site->tabs->tab, "pong");
    }
}

static void half_a_handshake_is_refused(void **state) {
    static const char *const headers[] = {VERSION KEY, UPGRADE KEY, UPGRADE VERSION,
                                          UPGRADE KEY "Sec-WebSocket-Version: 8\r\n"};
    Site *site = *state;
    SITE_START(site, NULL);
    Link *link = site_link(site);
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        write_raw(link, text_of(site->fixture, HANDSHAKE "%s\r\n", headers[i]));
        assert_response(link_read_response(link), 400, "handshake");
    }
    assert_true(site_metric(site, "windows") == 0);
}

static int close_status_of(Link *link) {
    for (Span message; link_receive(link, &message);) {
    }
    return link->close_status;
}

static void faulty_frames_close_it_with_the_reason(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    Link *link = &site_tab(site, NULL, "a")->link;
    link_send(link, "\xff");
    assert_int_equal(close_status_of(link), 1007);

    link = &site_tab(site, NULL, "a")->link;
    write_raw(link, "\x81\x02{}");
    assert_int_equal(close_status_of(link), 1002);

    link = &site_tab(site, NULL, "a")->link;
    Span half = span_of(text_of(site->fixture, "%262144s", ""));
    link_send_frame(link, TEXT, half);
    link_send_frame(link, CONTINUATION, half);
    link_send_frame(link, FINAL | CONTINUATION, span_of("1"));
    assert_int_equal(close_status_of(link), 1009);
    await_metric(site, "windows", 0);
    assert_true(site_metric(site, "actions_total") == 0);
}

static void a_ping_may_come_inside_a_message(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    SiteTab *window = site_tab(site, NULL, "a");
    link_send_frame(&window->link, TEXT, span_of("{\"action\":"));
    link_send_frame(&window->link, FINAL | PING, span_of("hello"));
    require(link_fill(&window->link));
    assert_string_equal(window->link.received.data + window->link.taken, "\x8a\x05hello");
    window->link.taken = window->link.received.size;
    link_send_frame(&window->link, FINAL | CONTINUATION, span_of("\"ping\"}"));
    await_key(&window->tab, "pong");
}

static void actions_that_are_held_back_still_run_after_a_close(void **state) {
    enum { COUNT = 260 };
    Site *site = *state;
    SITE_START(site, NULL);
    SiteTab *window = site_tab(site, NULL, "a");
    for (int i = 1; i <= COUNT; i++) {
        tab_send(&window->tab, "set_preference",
                 text_of(site->fixture, "{'preference':'age','value':%d}", i));
    }
    link_send_frame(&window->link, FINAL | CLOSE, span_of("\x03\xe8"));
    assert_int_equal(close_status_of(&window->link), 1000);
    await_metric(site, "windows", 0);
    assert_int_equal(held_number(&site_tab(site, window->link.player, "b")->tab, "character.age"), COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(a_frame_may_follow_the_handshake_at_once_or_a_byte_at_a_time),
        SITE_TEST(half_a_handshake_is_refused),
        SITE_TEST(faulty_frames_close_it_with_the_reason),
        SITE_TEST(a_ping_may_come_inside_a_message),
        SITE_TEST(actions_that_are_held_back_still_run_after_a_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
