/* The reader of requests, which must give the same whatever pieces its bytes come in. */
#include "base/split_mix.h"
#include "base/util.h"
#include "server/request.h"
#include "support/fixture.h"

#define POST_HEAD "POST /p HTTP/1.1\r\n"
#define CHUNKED POST_HEAD "Transfer-Encoding: chunked\r\n\r\n"
#define GET_OF(target) "GET " target " HTTP/1.1\r\n\r\n"

static const char *const cases[][2] = {
    {"GET /a%20b+c?x=1+2&&y=%26&z HTTP/1.1\r\nX: one \t\r\nY: 2\r\nx:\r\nx:two\r\n\r\n",
     "0 /a b+c?x=1 2?y=&?z [one] [] [two] kept <>;"},
    {GET_OF("http://localhost:80/a?b") GET_OF("http://localhost") GET_OF("//a//b#c"),
     "0 /a?b kept <>;0 / kept <>;0 /a//b kept <>;"},
    {POST_HEAD "Content-Length: 3\r\n\r\nabc" GET_OF("/next"), "2 /p kept <abc>;0 /next kept <>;"},
    {CHUNKED "2;note=1\r\nab\r\nA\r\n0123456789\r\n0\r\nX: late\r\n\r\n" GET_OF("/next"),
     "2 /p kept <ab0123456789>;0 /next kept <>;"},
    {POST_HEAD "Connection: Upgrade\r\nUpgrade: h2c\r\nContent-Length: 1\r\n\r\na" GET_OF("/next"),
     "2 /p kept <a>;0 /next kept <>;"},
    {"POST /\xc3\xa9?name=\xd0\x96 HTTP/1.1\r\nX: \xc3\xa9\r\nContent-Length: 1\r\n\r\n\xff" GET_OF("/?\xff"),
     "2 /\xc3\xa9?name=\xd0\x96 [\xc3\xa9] kept <\xff>;0 /?\xff kept <>;"},
    {"HEAD / HTTP/1.0\r\n\r\n", "1 / <>;"},
    {"GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n", "0 / kept <>;"},
    {"PUT / HTTP/1.1\r\nConnection: close\r\n\r\n", "3 / <>;"},
    {GET_OF("/%00"), "400"},
    {GET_OF("/%4"), "400"},
    {GET_OF("/?a=%zz"), "400"},
    {"GET /\r\n\r\n", "400"},
    {"GET / HTTP/1.1\nX: 1\n\n", "400"},
    {"\x16\x03\x01\x02", "400"},
    {POST_HEAD "Content-Length: -5\r\n\r\n", "400"},
    {POST_HEAD "Content-Length: 99999999999999999999999\r\n\r\n", "400"},
    {POST_HEAD "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", "400"},
    {POST_HEAD "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "400"},
    {POST_HEAD "Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n", "400"},
    {POST_HEAD "Transfer-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "400"},
    {CHUNKED "1\r\nab\r\n0\r\n\r\n", "400"},
};

static void describe(const Request *request, Buffer *out) {
    buffer_print(out, "%d %s", (int)request->method, request->path);
    for (const char *pair = request->query; *pair; pair += strlen(pair) + 1) {
        buffer_print(out, "?%s", pair);
    }
    for (const char *value = NULL; (value = request_header(request, "x", value));) {
        buffer_print(out, " [%s]", value);
    }
    buffer_print(out, "%s <%.*s>;", request->keeps_alive ? " kept" : "", (int)request->body->size,
                 request->body->size ? request->body->data : "");
}

/* Reads every request in the text, as a first piece and then pieces of one size, and describes them. */
static const char *read_in_pieces(Fixture *fixture, Span text, size_t first, size_t each) {
    Buffer said = {0};
    Buffer body = {0};
    Request request;
    request_start(&request, &body);
    RequestStep step = REQUEST_NEEDS_MORE;
    for (size_t at = 0; at < text.length && step != REQUEST_IS_FAULTY;) {
        Span piece = {text.start + at, MIN(at ? each : first, text.length - at)};
        at += piece.length;
        while (step != REQUEST_IS_FAULTY && (piece.length > 0 || step == REQUEST_HAS_HEAD)) {
            step = request_read(&request, &piece);
            if (step == REQUEST_HAS_ENDED) {
                describe(&request, &said);
                request_free(&request);
                buffer_free(&body);
                request_start(&request, &body);
            }
        }
    }
    if (step == REQUEST_IS_FAULTY) {
        buffer_print(&said, "%d", request.fault_status);
    }
    request_free(&request);
    buffer_free(&body);
    lk_bytes bytes;
    require(buffer_give(&said, &bytes, NULL));
    return keep_bytes(fixture, &bytes);
}

static void a_request_reads_the_same_when_split_at_any_byte(void **state) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Span text = span_of(cases[i][0]);
        assert_string_equal(read_in_pieces(*state, text, 1, 1), cases[i][1]);
        for (size_t first = 1; first <= text.length; first++) {
            assert_string_equal(read_in_pieces(*state, text, first, SIZE_MAX), cases[i][1]);
        }
    }
}

static void so_does_a_damaged_one(void **state) {
    static const char bytes[] = "\r\n\t :;,%?&/0a\xff";
    uint64_t seed = 1;
    for (int round = 0; round < 4000; round++) {
        char *text = text_of(*state, "%s", cases[split_mix_next(&seed) % COUNT_OF(cases)][0]);
        Span span = span_of(text);
        for (int change = 0; change <= round % 3; change++) {
            size_t at = (size_t)(split_mix_next(&seed) % span.length);
            text[at] = bytes[split_mix_next(&seed) % sizeof bytes];
        }
        assert_string_equal(read_in_pieces(*state, span, 1, 1), read_in_pieces(*state, span, SIZE_MAX, 1));
    }
}

static void assert_reads_as(Fixture *fixture, const char *text, const char *part) {
    assert_contains(read_in_pieces(fixture, span_of(text), 1, 1), part);
    assert_contains(read_in_pieces(fixture, span_of(text), SIZE_MAX, 1), part);
}

static void the_limits_hold_to_the_byte(void **state) {
    Fixture *fixture = *state;
    int room = MOST_HEAD_BYTES - (int)strlen("GET / HTTP/1.1\r\nY: \r\n\r\n");
    assert_reads_as(fixture, text_of(fixture, "GET / HTTP/1.1\r\nY: %0*d\r\n\r\n", room, 0), "kept");
    assert_reads_as(fixture, text_of(fixture, "GET / HTTP/1.1\r\nY: %0*d\r\n\r\n", room + 1, 0), "431");
    assert_reads_as(fixture, text_of(fixture, GET_OF("/%0*d"), MOST_PATH_BYTES - 2, 0), "kept");
    assert_reads_as(fixture, text_of(fixture, GET_OF("/%0*d"), MOST_PATH_BYTES - 1, 0), "414");
    assert_reads_as(fixture, text_of(fixture, GET_OF("/?%0*d"), MOST_QUERY_BYTES - 2, 0), "kept");
    assert_reads_as(fixture, text_of(fixture, GET_OF("/?%0*d"), MOST_QUERY_BYTES - 1, 0), "414");
    assert_reads_as(fixture, text_of(fixture, GET_OF("/%0*d"), MOST_HEAD_BYTES, 0), "414");
}

static void gzip_is_accepted_by_its_weight(void **state) {
    static const struct {
        const char *codings;
        bool accepts;
    } lists[] = {{"gzip", true},      {"br, GZIP ; q=0.5", true}, {"br\r\nAccept-Encoding: gzip", true},
                 {"*", true},         {"gzip;q=0.001", true},     {"", false},
                 {"identity", false}, {"gzip;q=0", false},        {"*, gzip; Q=0.000, br", false},
                 {"*;q=0", false},    {"gzipped", false}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Span text =
            span_of(text_of(*state, "GET / HTTP/1.1\r\nAccept-Encoding: %s\r\n\r\n", lists[i].codings));
        Request request;
        request_start(&request, NULL);
        assert_int_equal(request_read(&request, &text), REQUEST_HAS_HEAD);
        assert_int_equal(request_accepts_gzip(&request), lists[i].accepts);
        request_free(&request);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_request_reads_the_same_when_split_at_any_byte), FIXTURE_TEST(so_does_a_damaged_one),
        FIXTURE_TEST(the_limits_hold_to_the_byte), FIXTURE_TEST(gzip_is_accepted_by_its_weight)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
