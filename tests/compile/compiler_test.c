#include "base/util.h"
#include "support/bytecode.h"
#include "support/failing_alloc.h"
#include "support/fixture.h"

typedef struct {
    DmTree *tree;
    Compiler *compiler;
} Program;

static bool open_program(Program *program, const char *text, lk_error *error) {
    DmText source = {"a.dm", span_of(text)};
    program->tree = dm_read_with(&(DmReading){.additions = &source, .addition_count = 1}, error);
    program->compiler = program->tree ? compiler_new(program->tree, error) : NULL;
    return program->compiler != NULL;
}

static void close_program(Program *program) {
    compiler_free(program->compiler);
    dm_free(program->tree);
}

static DmProc *proc_named(const Program *program, const char *name) {
    return dm_find_proc(program->tree, program->tree->root, dm_find_name(program->tree, span_of(name)));
}

static void assert_refused(Fixture *fixture, const char *body, lk_status status, const char *message) {
    Program program;
    assert_ok(
        open_program(&program, text_of(fixture, "/proc/good()\n/proc/f()\n\t%s", body), &fixture->error),
        fixture->error);
    assert_null(compile_proc(program.compiler, proc_named(&program, "f"), &fixture->error));
    assert_error(fixture->error, status, message);
    assert_ok(compile_proc(program.compiler, proc_named(&program, "good"), &fixture->error), fixture->error);
    close_program(&program);
}

static void errors_name_their_line_and_spoil_no_other_proc(void **state) {
    static const char *const cases[][2] = {
        {"return missing", "a.dm:3: there is no var named missing"},
        {"good()\n\n\tmissing()", "a.dm:5: there is no proc named missing"},
        {"if(src)\n\t\tvar/a\n\treturn a", "a.dm:5: there is no var named a"},
        {"return /datum/missing", "there is no type or proc /datum/missing"},
        {"var/missing/a = new", "there is no type /missing"},
        {"var/a = new", "needs a var that is declared with a type"},
        {"return /datum{a = 1}", "/datum has no var named a"},
        {"var/const/A = 1\n\tA = 2", "a.dm:4: A is a const"},
        {"var/a\n\tvar/static/b = a", "a has no value before its proc runs"},
        {"good() = 1", "only a var or an item of a list can be given a value"},
        {"break", "this break is in no loop"},
        {"goto end", "there is no label end"},
        {"return 1 +", "a.dm:3: expected a value, not the end of the line"},
        {"return 1 2", "expected the end of the statement, not a value"},
        {"return src ? 1", "expected \":\""},
        {"else good()", "expected a statement, not \"else\""},
        {"switch(1)\n\t\tgood()", "a.dm:4: expected an \"if\" or \"else\" of the switch"},
        {"return `", "\"`\" is not DM code"},
        {"#define A A A\n\treturn A", "a.dm:4: the macro A"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(*state, cases[i][0], LK_ERROR_INPUT, cases[i][1]);
    }
}

static const char *repeated(Fixture *fixture, const char *start, const char *each, int count,
                            const char *middle, const char *closer) {
    Buffer text = {0};
    buffer_append_text(&text, start);
    for (int i = 0; i < count; i++) {
        buffer_append_text(&text, each);
    }
    buffer_append_text(&text, middle);
    for (int i = 0; i < count; i++) {
        buffer_append_text(&text, closer);
    }
    require(buffer_finish(&text, NULL));
    return keep_bytes(fixture, &(lk_bytes){text.data, text.size});
}

static void code_past_a_limit_is_refused(void **state) {
    static const char *const cases[][4] = {
        {"(", "src", ")", "nests past the limit of 256"},
        {"!", "src", "", "nests past the limit of 256"},
        {"if(src) ", "return", "", "nests past the limit of 256"},
        {"{", "return", "}", "nests past the limit of 256"},
        {"src + ", "src", "", "past the limit of 1024 operators"},
        {"src.", "src", "", "past the limit of 1024 operators"},
        {"var/a;", "", "", "past the limit of 1024 vars"},
        {"{var/static/a};", "", "", "past the limit of 1024 statics"},
        {"a:;", "", "", "past the limit of 1024 labels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(*state, repeated(*state, "", cases[i][0], 2000, cases[i][1], cases[i][2]),
                       LK_ERROR_LIMIT, cases[i][3]);
    }
    assert_refused(*state, repeated(*state, "good(", "1,", 40000, ")", ""), LK_ERROR_LIMIT, "values at once");
}

static void a_long_chain_of_else_if_is_no_nesting(void **state) {
    Fixture *fixture = *state;
    Program program;
    const char *text = repeated(fixture, "/proc/f()\n\t", "if(src) return\n\telse ", 5000, "return", "");
    assert_ok(open_program(&program, text, &fixture->error), fixture->error);
    assert_int_equal(assert_all_well_formed(program.compiler, program.tree, &fixture->error), 0);
    close_program(&program);
}

static void code_just_within_the_limits_compiles(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][3] = {
        {"src + ", "src", ""}, {"src?.", "src", ""}, {"", "src", "[1]"}, {"", "src", ".f()"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Program program;
        const char *text =
            repeated(fixture, "/proc/f()\n\treturn ", cases[i][0], 500, cases[i][1], cases[i][2]);
        assert_ok(open_program(&program, text, &fixture->error), fixture->error);
        assert_ok(assert_all_well_formed(program.compiler, program.tree, &fixture->error) == 0,
                  fixture->error);
        close_program(&program);
    }
}

static void constants_are_folded_and_lines_are_kept(void **state) {
    Fixture *fixture = *state;
    Program program;
    const char *text =
        "var/const/N = 4\n/proc/f(a)\n\tset waitfor = 0\n\tset name = \"Go\"\n\ta = N * 2 + 1\n\n\treturn a";
    assert_ok(open_program(&program, text, &fixture->error), fixture->error);
    const Code *code = compile_proc(program.compiler, proc_named(&program, "f"), &fixture->error);
    assert_ok(code, fixture->error);
    require(code->instructions[0].op == OP_MOVE && code->constants[~code->instructions[0].b].number == 9);
    require(code->lines[0].line == 5 && code->lines[1].start == 1 && code->lines[1].line == 7);
    require(!code->waits && !code->uses_args);
    assert_string_equal(code->verb_name, "Go");
    assert_string_equal(code->parameters[0], "a");
    close_program(&program);
}

static void a_check_reports_every_error(void **state) {
    Fixture *fixture = *state;
    Program program;
    const char *text = "/datum/stray = 1\n/datum/var/a = missing()\n/proc/f()\n\treturn missing\n/proc/g()";
    assert_ok(open_program(&program, text, &fixture->error), fixture->error);
    CheckCounts counts;
    assert_ok(compile_all(program.compiler, NULL, &counts, &fixture->error), fixture->error);
    require(counts.errors == 3 && counts.procs == 2);
    close_program(&program);
}

static bool compile_everything(void *text, lk_error *error) {
    Program program;
    DmVar *const *statics = NULL;
    size_t count = 0;
    CheckCounts counts = {0};
    bool done = open_program(&program, text, error) &&
                compiler_statics(program.compiler, &statics, &count, error) &&
                compile_all(program.compiler, NULL, &counts, error);
    require(!done || counts.errors == 0);
    close_program(&program);
    return done;
}

static void every_failed_allocation_is_an_error(void **state) {
    (void)state;
    char text[] =
        "#define TWICE(x) (x + x)\n/list\n/datum/a\n\tvar/const/C = \"c\" + \"[1]\"\n\tvar/list/l[2], b = "
        "list('a.dmi')\n"
        "/proc/g()\n/proc/f(a = /datum/a{b = .proc/g})\n\tvar/static/s = g(x = TWICE(1))\n\ttry\n\t\tspawn "
        "g(\"[a]\", args,\n#if 1\n1\n#endif\n)\n"
        "\tcatch(var/e)\n\t\tgoto end\n\tswitch(&a)\n\t\tif(1 to 2) for(var/datum/a/b in a) break\n\tend:\n";
    assert_survives_allocation_failures(compile_everything, text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(errors_name_their_line_and_spoil_no_other_proc),
        FIXTURE_TEST(code_past_a_limit_is_refused),
        FIXTURE_TEST(a_long_chain_of_else_if_is_no_nesting),
        FIXTURE_TEST(code_just_within_the_limits_compiles),
        FIXTURE_TEST(constants_are_folded_and_lines_are_kept),
        FIXTURE_TEST(a_check_reports_every_error),
        cmocka_unit_test(every_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
