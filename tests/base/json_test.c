#include "base/bounds.h"
#include "base/json_source.h"
#include "base/util.h"
#include "support/failing_alloc.h"
#include "support/fixture.h"

/* NULL on an error. */
static const char *rewritten(Fixture *fixture, Span text) {
    JsonDocument document = {.name = "a.json"};
    Buffer out = {0};
    lk_bytes bytes;
    bool done = json_parse(&document, text, &fixture->error);
    if (done) {
        json_write_tree(&(JsonWriter){.out = &out}, document.root);
    }
    json_free(&document);
    return buffer_give_if(done, &out, &bytes, &fixture->error) ? keep_bytes(fixture, &bytes) : NULL;
}

static void a_tree_is_written_as_it_was_read(void **state) {
    Fixture *fixture = *state;
    const char *text =
        json_of(fixture, "{'a':[1,-2.5,true,false,null,[],{}],'b\\'':'\\\\ \\u000a \xc3\xa9'}");
    assert_string_equal(rewritten(fixture, span_of(text)), text);
    assert_string_equal(rewritten(fixture, span_of("\xef\xbb\xbf [ 1 ,\r\n \"\\ud83d\\ude00\" ]\r\n")),
                        "[1,\"\xf0\x9f\x98\x80\"]");
    assert_string_equal(rewritten(fixture, span_of("12")), "12");
    assert_string_equal(rewritten(fixture, span_of("\"a\\udc00\"")), "\"a\xef\xbf\xbd\"");
}

static void only_half_a_surrogate_pair_is_replaced(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"'\\uD83Dx'", "'\ufffdx'"},
        {"'\\ud83d\\ud83d\\ude00\\ude00'", "'\ufffd\U0001f600\ufffd'"},
        {"'\\ud83d\\u0041'", "'\ufffdA'"},
        {"'\\\\ud83d'", "'\\\\ud83d'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(rewritten(fixture, span_of(json_of(fixture, "%s", cases[i][0]))),
                            json_of(fixture, "%s", cases[i][1]));
    }
}

static void every_value_and_key_knows_where_it_starts(void **state) {
    Fixture *fixture = *state;
    /* With escapes and without, which are followed in different ways. */
    static const char *const texts[] = {"]},: \u00e9", "\\'\\\\\\u00e9\\udc00"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text =
            json_of(fixture, " { '%s' :\r\n[ [ ], {} ,-1.50E+1,'%s', [null]],'':true}\n", texts[i], texts[i]);
        JsonDocument document = {0};
        Buffer out = {0};
        assert_ok(json_parse(&document, span_of(text), &fixture->error), fixture->error);
        json_write_source(&(JsonWriter){.out = &out}, &document, document.root);
        require(buffer_finish(&out, NULL));
        assert_string_equal(
            out.data, json_of(fixture, "{'%s':[[],{},-1.50E+1,'%s',[null]],'':true}", texts[i], texts[i]));
        assert_false(JSON_FAIL(&document, document.root->first->first->next->next, &fixture->error, "here"));
        assert_error(fixture->error, LK_ERROR_INPUT, "line 2, column 12: $.");
        assert_error(fixture->error, LK_ERROR_INPUT, "[2]: here");
        buffer_free(&out);
        json_free(&document);
    }
}

static void bytes_that_are_not_utf8_are_written_as_latin1(void **state) {
    (void)state;
    Buffer out = {0};
    json_write_text(&(JsonWriter){.out = &out}, "a\xe9z\xc0\xaf\xe2\x82");
    require(buffer_finish(&out, NULL));
    assert_string_equal(out.data, "\"a\\u00e9z\\u00c0\\u00af\\u00e2\\u0082\"");
    buffer_free(&out);
}

static void broken_text_gets_its_place_and_cause(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"{'a': [1,\n  2,\n]}", "a.json: line 3, column 1: $.a: invalid JSON: a trailing comma"},
        {"{'a': 1,}", "line 1, column 9: $: invalid JSON: a trailing comma"},
        {"{'a': {'b': [", "line 1, column 14: $.a.b: invalid JSON: the text ends too early"},
        {"{\r\n'icon': 'icons\\mob.dmi'}", "line 2, column 9: $: invalid JSON: a lone backslash"},
        {"{'\xc3\xa9\xc3\xa9': nope}", "line 1, column 8"},
        {"// hello\n{}", "JSON has no comments"},
        {"{'a': [1, NaN]}", "line 1, column 11: $.a: invalid JSON: JSON has no NaN or infinity"},
        {"{'a': -Infinity}", "JSON has no NaN or infinity"},
        {"{'a': nan}", "JSON has no NaN or infinity"},
        {"```json\n{}\n```", "line 1, column 1: $: invalid JSON: a Markdown fence"},
        {"{}\n```", "line 2, column 1: $: invalid JSON: a Markdown fence"},
        {"{'a': True}", "only bare words are true, false and null"},
        {"{icon: 1}", "a key in double quotes"},
        {"{'a':\u00a01}", "a no-break space"},
        {"{'a': 'caf\xe9 au lait'}", "not UTF-8"},
        {"['\xc0\xaf']", "not UTF-8"},
        {"{'\\n\xf4\x90\x80\x80': 1}", "not UTF-8"},
        {"{\n<<<<<<< HEAD\n", "a merge conflict"},
        {"<!DOCTYPE html>", "HTML"},
        {"{} {}", "line 1, column 4"},
        {"[0, {'a': [[], 1, {'b]': [2 3]}]}]", "line 1, column 29: $[1].a[2].b]: invalid JSON"},
        {"{'a': 'b\n}", "line 1, column 7: $: invalid JSON: a line break"},
        {"[1,\f2]", "a form feed"},
        {"[{'\\u0000': 1}]", "line 1, column 3: $[0]: text cannot hold"},
        {"[1e999]", "too large"},
        {"['a\\u0000b']", "cannot hold \\u0000"},
        {" \r\n", "a.json: empty"},
        {"\xff\xfe{", "UTF-16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(rewritten(fixture, span_of(json_of(fixture, "%s", cases[i][0]))));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
    }
    assert_null(rewritten(fixture, (Span){"{\0}\0", 4}));
    assert_error(fixture->error, LK_ERROR_INPUT, "UTF-16");
}

static void every_unfinished_text_is_refused(void **state) {
    Fixture *fixture = *state;
    const char *text = json_of(fixture, "{'a': [1.5e3, true, null, 'x\\u00e9\\n'], 'b': {}}");
    for (size_t length = 0; length < strlen(text); length++) {
        assert_null(rewritten(fixture, (Span){text, length}));
        assert_error(fixture->error, LK_ERROR_INPUT, "a.json: ");
    }
}

static void size_depth_and_count_are_limited(void **state) {
    Fixture *fixture = *state;
    char *text = arena_take(&fixture->arena, MAX_JSON_BYTES + 1);
    require(text);
    memset(text, '[', MAX_JSON_BYTES + 1);
    assert_null(rewritten(fixture, (Span){text, MAX_JSON_BYTES + 1}));
    assert_error(fixture->error, LK_ERROR_LIMIT, "a.json: larger than the limit of 64 MiB");
    assert_null(rewritten(fixture, (Span){text, MAX_JSON_BYTES}));
    assert_error(fixture->error, LK_ERROR_LIMIT, "nested too deep");
    for (size_t i = 0; i < MAX_JSON_VALUES; i++) {
        text[1 + 2 * i] = '0';
        text[2 + 2 * i] = ',';
    }
    assert_null(rewritten(fixture, (Span){text, 1 + 2 * MAX_JSON_VALUES}));
    assert_error(fixture->error, LK_ERROR_LIMIT, "5000000 values");
}

static void a_text_may_be_512_levels_deep_and_no_more(void **state) {
    Fixture *fixture = *state;
    enum { DEEPEST = 512 };
    char text[2 * (DEEPEST + 1)];
    memset(text, '[', DEEPEST + 1);
    memset(text + DEEPEST + 1, ']', DEEPEST + 1);
    assert_non_null(rewritten(fixture, (Span){text + 1, sizeof text - 2}));
    assert_null(rewritten(fixture, (Span){text, sizeof text}));
    assert_error(fixture->error, LK_ERROR_LIMIT, "line 1, column 513: $..[0][0]");
}

/* Past 5 MB a text is counted first, and parsed in less memory. */
static void a_long_text_is_read_like_a_short_one(void **state) {
    Fixture *fixture = *state;
    enum { LENGTH = MAX_JSON_VALUES + 1 };
    char *text = arena_take(&fixture->arena, LENGTH);
    require(text);
    memset(text, ' ', LENGTH);
    text[0] = '[';
    text[1] = ']';
    assert_string_equal(rewritten(fixture, (Span){text, LENGTH}), "[]");
    text[LENGTH - 1] = '1';
    assert_null(rewritten(fixture, (Span){text, LENGTH}));
    assert_error(fixture->error, LK_ERROR_INPUT, "line 1, column 5000001: $: invalid JSON");
}

static bool parse_text(void *text, lk_error *error) {
    JsonDocument document = {0};
    bool done = json_parse(&document, span_of(text), error);
    json_free(&document);
    return done;
}

static void parsing_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    assert_survives_allocation_failures(parse_text,
                                        json_of(fixture, "{'%9000d': ['\\n%40000d', [[1]]]}", 1, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_tree_is_written_as_it_was_read),
        FIXTURE_TEST(only_half_a_surrogate_pair_is_replaced),
        FIXTURE_TEST(every_value_and_key_knows_where_it_starts),
        cmocka_unit_test(bytes_that_are_not_utf8_are_written_as_latin1),
        FIXTURE_TEST(broken_text_gets_its_place_and_cause),
        FIXTURE_TEST(every_unfinished_text_is_refused),
        FIXTURE_TEST(size_depth_and_count_are_limited),
        FIXTURE_TEST(a_text_may_be_512_levels_deep_and_no_more),
        FIXTURE_TEST(a_long_text_is_read_like_a_short_one),
        FIXTURE_TEST(parsing_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
