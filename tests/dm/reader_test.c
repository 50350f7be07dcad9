#include "base/util.h"
#include "dm/tree.h"
#include "support/fixture.h"

static DmTree *read_text(Span text, lk_error *error) {
    return dm_read_with(&(DmReading){.additions = &(DmText){"(text)", text}, .addition_count = 1}, error);
}

static void describe(Buffer *out, DmValue value) {
    static const char *const forms[] = {"unknown", "null", "", "\"", "'", ""};
    buffer_append_text(out, forms[value.kind]);
    if (value.kind == DM_NUMBER) {
        buffer_print(out, "%.8g", (double)value.number);
    } else if (value.kind > DM_NUMBER) {
        buffer_print(out, "%s%s", value.text, forms[value.kind]);
    }
}

/* Frees the tree. */
static const char *value_in(Fixture *fixture, DmTree *tree, const char *path, const char *var) {
    assert_ok(tree, fixture->error);
    require(dm_type(tree, path));
    Buffer text = {0};
    describe(&text, dm_get(tree, dm_type(tree, path), var));
    assert_ok(buffer_finish(&text, &fixture->error) && dm_check(tree, &fixture->error), fixture->error);
    dm_free(tree);
    return keep_bytes(fixture, &(lk_bytes){text.data, text.size});
}

/* Each case is code, and what /obj/a's x then is. */
static void check_cases(Fixture *fixture, const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *value =
            value_in(fixture, read_text(span_of(cases[i][0]), &fixture->error), "/obj/a", "x");
        if (strcmp(value, cases[i][1]) != 0) {
            fail_at(__FILE__, __LINE__, "%s\ngives %s, not %s", cases[i][0], value, cases[i][1]);
        }
    }
}

#define X "/obj/a/x = "

static void constants_have_their_values(void **state) {
    static const char *const cases[][2] = {
        {X "1 + 2 * 3 - 4 / 8", "6.5"},
        {X "(1<<3) | 1 << 1 | 0x10", "26"},
        {X "~2 & 7 ^ 1", "4"},
        {X "~0", "16777215"},
        {X "1 << 24", "0"},
        {X "2 ** 3 % 5", "3"},
        {X "-1.5e1", "-15"},
        {X "2 >= 2 && !0 ? \"y\" : \"n\"", "\"y\""},
        {X "null || 0 || 5", "5"},
        {X "\"a\" == \"a\"", "1"},
        {X "'icons/a b.dmi'", "'icons/a b.dmi'"},
        {X "/obj/item/", "/obj/item"},
        {X "rgb(255, 16, 0)", "\"#ff1000\""},
        {X "\"\\improper Big \\\"hat\\\" \\[1\\]\"", "\"\xff\x02"
                                                     "Big \"hat\" [1]\""},
        {X "\"a[1 + 1]b[\"c[null]\"]\" + \"d\"", "\"a2bcd\""},
        {X "\"one \\\n\n\t\ttwo\"", "\"one two\""},
        {X "{\"a \"b\" // c\n/* d\"}", "\"a \"b\" // c\n/* d\""},
        {X "@\"a\\[b\" + @#\"#", "\"a\\[b\"\""},
        {"var/const/N = 4\n" X "N + 1", "5"},
        {"/obj/var/x = 2\n" X "parent_type::x * /obj::x", "4"},
        {"/obj/a/var/x", "null"},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

static void what_needs_a_game_is_unknown(void **state) {
    static const char *const cases[][2] = {
        {X "new /obj(1)", "unknown"},
        {X "\"a[rand(1, 2)]\"", "unknown"},
        {X "1 / 0", "unknown"},
        {X "list(1)", "unknown"},
        {X "GLOB.things", "unknown"},
        {X "/obj/b{name = 1}", "unknown"},
        {"var/n = 4\n" X "n", "unknown"},
        {X "/obj/a::x + 1", "unknown"},
        {X "1 +", "unknown"},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

static void types_are_declared_in_every_style(void **state) {
    static const char *const cases[][2] = {
        {"obj\n\ta\n\t\tx = 1\n\tb\n\t\tx = 2", "1"},
        {"/obj\n  var\n    list\n      x = 1\n  a", "1"},
        {"/obj { b { x = 2 }; a { x = 1; y = 3 } }", "1"},
        {"/obj/a\n{\nx = 1\n}\n/obj/b\n{\nx = 2\n}", "1"},
        {"/obj/a\n\tx = 1\n/obj/b\n/obj/a\n\tx = 2", "2"},
        {"/obj/a/x = 2\n/obj/a/var/static/x = 1", "2"},
        {"/atom/var/x = 1\n/obj/a", "1"},
        {"/datum/var/x = 1\n/obj/a", "1"},
        {"var/x = 1\n/obj/a", "null"},
        {"/obj/x = 1\n/obj/a/parent_type = /datum/b\n/datum/b/x = 2", "2"},
        {X "max(\n1, // one\n\t2\n)\n", "2"},
        {X "1 /* a /* nested */\n" X "2 */", "1"},
        {X "1 // goes on \\\n" X "2", "1"},
        {"\xef\xbb\xbf/obj/a\r\n\r\n\tx = 1 \\\r\n + 2\r\n", "3"},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

static void proc_bodies_are_skipped(void **state) {
    static const char *const cases[][2] = {
        {X "1\n/obj/a/New(b = (1),\nc)\n\tx = 2\n\tif(x)\n\t\tx = \"}\"", "1"},
        {"/obj/a\n\tNew()\n\t\tx = 2\n\tproc\n\t\tf()\n\t\t\tx = 3\n\ty = 1", "null"},
        {"/obj/a\n\tproc/f() { x = 2; if(x) { x = 3 } }\n\tx = 1", "1"},
        {"/obj/a/proc/f()\n\treturn {\"\n" X "2\n\"}", "null"},
        {"/obj/a/f()\n\tg(\n#define N 7\n)\n\tx = 2\n" X "N", "7"},
        {"#define VERB(n) /obj/a/verb/##n()\nVERB(go)\n\tx = 2", "null"},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

static void macros_and_conditions_apply_in_their_place(void **state) {
    static const char *const cases[][2] = {
        {"#define N 1\n" X "N\n#undef N\n#define N 2\n/obj/b/x = N", "1"},
        {"#define A B\n#define B 3\n" X "A", "3"},
        {"#define S *10\n" X "2 S", "20"},
        {"#define F(a, b) (a - b)\n" X "F(F(9, 2), 3)", "4"},
        {"#define F(a) a\n" X "F(\"[max(1, 2)],)\")", "\"2,)\""},
        {"#define F(a) (a + 1)\n#define G F\n" X "G(1)", "2"},
        {"#define N 1\n" X "\"N [N]\"", "\"N 1\""},
        {"#define F(a) \"a [a]\" + #a\n" X "F(7)", "\"a 77\""},
        {"#define F(a, r...) rgb(1, 2, a, ##r)\n" X "F(3) + F(3, 4)", "\"#010203#01020304\""},
        {"#define T(n) /obj/b { x = 5 }; \\\n/obj/##n\nT(a)\n\tx = 1", "1"},
        {"#define PRIVATE var\n/obj/a\n\tPRIVATE/x = 1", "1"},
        {"#define N 2\n#if N == 1\n" X "1\n#elif defined(N) && !defined(M)\n" X "2\n#else\n" X "3\n#endif",
         "2"},
        {X "0\n#ifdef M\n#if 1\n" X "1\n#else\n" X "2\n#endif\n#error don't\n#endif", "0"},
        {X "rgb(1,\n#ifndef M\n2,\n#else\n3,\n#endif\n4)", "\"#010204\""},
        {"#ifdef M\n" X "min(1,\n#else\n" X "min(2,\n#endif\n3)", "2"},
    };
    check_cases(*state, cases, COUNT_OF(cases));
}

static void each_use_sees_the_definition_of_its_time(void **state) {
    Fixture *fixture = *state;
    Buffer code = {0};
    for (int i = 0; i < 100; i++) {
        buffer_print(&code, "#define N %d\n/obj/a/v%d = N\n#undef N\n", i, i);
    }
    DmTree *tree = read_text((Span){code.data, code.size}, &fixture->error);
    assert_ok(tree, fixture->error);
    for (int i = 0; i < 100; i++) {
        DmVar *var = dm_var(tree, dm_type(tree, "/obj/a"), text_of(fixture, "v%d", i));
        assert_int_equal((int)dm_var_value(tree, var).number, i);
        assert_int_equal(dm_var_place(var).line, 3 * i + 2);
    }
    dm_free(tree);
    buffer_free(&code);
}

static void faults_name_their_line(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"#define A A + 1\n\n#if A\n#endif", ":3: the macro A, defined at (text):1, expands without end"},
        {"#define F(a) G(a)\n#define G(a) F(a)\nF(1)", "expands without end"},
        {"#define F(a) F(a a)\nF(1)", ":2: the macro F expands without end, or past the limit of 4 MiB"},
        {"\n" X "\"half", ":2: this string never ends"},
        {X "list(1,\n2", ":1: this bracket is never closed"},
        {"\n\n/* a\nb", ":3: this comment never ends"},
        {"\n#if 1\n", ":2: this #if has no #endif"},
        {"#endif", ":1: this #endif has no #if"},
        {"#define (", ":1: this #define has no name"},
        {"/a/parent_type = /a/b\n/a/b", ":1: the parent_type of /a leads round in a ring"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(read_text(span_of(cases[i][0]), &fixture->error));
        assert_contains(fixture->error.message, cases[i][1]);
    }
    assert_null(read_text((Span){"\xff\xfe/\0a\0", 6}, &fixture->error));
    assert_contains(fixture->error.message, "UTF-16");
}

static DmTree *read_project(Fixture *fixture, DmSources *sources) {
    assert_ok(dm_sources_open(sources, fixture->folder, &fixture->error), fixture->error);
    return dm_read_with(&(DmReading){.defines = "#define BUILD 1", .sources = sources, .project = "a.dme"},
                        &fixture->error);
}

static void includes_are_followed_once(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "a.dme",
               "#define BUILD 9\n#include \"Code\\One.dm\"\n#include \"map.dmm\"\n#include \"code/two.dm\"");
    write_text(fixture, "code/one.dm", "#include \"two.dm\"\n" X "N + BUILD");
    write_text(fixture, "code/two.dm", "#define N 10\n" X "0");
    DmSources sources;
    assert_string_equal(value_in(fixture, read_project(fixture, &sources), "/obj/a", "x"), "11");
    assert_string_equal(dm_sources_used(&sources, 2)->name, "code/two.dm");
    assert_null(dm_sources_used(&sources, 3));

    dm_sources_close(&sources);
    write_text(fixture, "code/two.dm", "#include \"gone.dm\"");
    assert_null(read_project(fixture, &sources));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "code/two.dm:1: cannot include \"gone.dm\"");
    dm_sources_close(&sources);
    write_text(fixture, "code/two.dm", "#include \"../../outside.dm\"");
    assert_null(read_project(fixture, &sources));
    assert_error(fixture->error, LK_ERROR_INPUT, "cannot include \"../../outside.dm\"");
    dm_sources_close(&sources);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(constants_have_their_values),
        FIXTURE_TEST(what_needs_a_game_is_unknown),
        FIXTURE_TEST(types_are_declared_in_every_style),
        FIXTURE_TEST(proc_bodies_are_skipped),
        FIXTURE_TEST(macros_and_conditions_apply_in_their_place),
        FIXTURE_TEST(each_use_sees_the_definition_of_its_time),
        FIXTURE_TEST(faults_name_their_line),
        FIXTURE_TEST(includes_are_followed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
