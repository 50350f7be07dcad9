/* Calls, errors, and sleeping. */
#include "support/program.h"

static void arguments_go_by_place_name_or_list(void **state) {
    const char *procs = "/proc/f(a, b = 2, c)\n\treturn list(a, b, c)\n/proc/all(a)\n\treturn args\n" MAIN;
    assert_gives(*state, text_of(*state, "%sreturn f(1, c = 3)", procs), "[1,2,3]");
    assert_gives(*state, text_of(*state, "%sreturn f(arglist(list(7, \"c\" = 9)))", procs), "[7,2,9]");
    assert_gives(*state, text_of(*state, "%sreturn all(1, 2, 3)", procs), "[1,2,3]");
    assert_gives(*state, text_of(*state, "%sreturn call(/proc/f)(5)", procs), "[5,2,null]");
    assert_reports(*state, text_of(*state, "%sf(d = 1)", procs), "bad arg name 'd'");
    const char *open = "/datum/a/proc/f(x, y)\n\treturn args\n/datum/a/f(...)\n\treturn ..()\n" MAIN
                       "var/datum/a/a = new\n\t";
    assert_gives(*state, text_of(*state, "%sreturn a.f(1, y = 2)", open), "[1,2]");
    assert_reports(*state, text_of(*state, "%sa.f(z = 2)", open), "bad arg name 'z'");
}

static void a_parent_call_passes_the_arguments_as_they_now_are(void **state) {
    assert_gives(*state,
                 "/datum/a/proc/f(x, y)\n\treturn args\n"
                 "/datum/a/f(x)\n\tx += 1\n\treturn ..()\n"
                 "/datum/a/b/f()\n\targs[1] *= 10\n\treturn ..()\n" MAIN
                 "var/datum/a/thing = new /datum/a/b\n"
                 "return thing.f(1, 2, 3)",
                 "[11,2,3]");
}

static void one_site_serves_many_types(void **state) {
    assert_gives(*state,
                 "/datum/a\n\tvar/n = 1\n\tproc/f()\n\t\treturn n\n/datum/a/b\n\tn = 2\n"
                 "/datum/c\n\tvar/other\n\tvar/n = 3\n\tproc/f()\n\t\treturn -n\n" MAIN ". = list()\n"
                 "for(var/each in list(new /datum/a, new /datum/c, new /datum/a/b, new /datum/a{n = 4}))\n"
                 "\t. += list(each:n, each:f())",
                 "[1,1,3,-3,2,2,4,4]");
}

static void one_site_tells_an_override_from_its_parents_proc(void **state) {
    assert_gives(
        *state,
        "/datum/a/proc/f()\n\treturn 1\n/datum/z/proc/f()\n\treturn "
        "9\n/datum/a/b\n/datum/a/b/c/f()\n\treturn 2\n"
        "/datum/a/b/c/d\n/datum/a/e\n/datum/adopted\n\tparent_type = /datum/a/b/c\n\tf()\n\t\treturn 3\n" MAIN
        ". = list()\n"
        "for(var/kind in list(/datum/a, /datum/a/b/c/d, /datum/adopted, /datum/a/e, /datum/z, "
        "/datum/a/b/c))\n"
        "\tvar/each = new kind\n\t. += each:f()",
        "[1,2,3,1,9,2]");
}

static void an_error_ends_only_its_own_proc(void **state) {
    Program program;
    require(program_start(&program, *state,
                          "/proc/fails()\n\t. = 5\n\tvar/list/none\n\treturn none.len\n"
                          "/world/Error(exception/e)\n\tworld.log << \"[e.line]: [e]\"\n" MAIN
                          "return fails() + 1",
                          (RuntimeOptions){0}));
    assert_string_equal(program_call(&program, "main"), "6");
    assert_string_equal(program.errors.text, "main.dm:4: Cannot read null.len\n"
                                             "  in /proc/fails, main.dm:4\n  in /proc/main, main.dm:8\n");
    assert_string_equal(program.log.text, "4: Cannot read null.len\n");
    program_free(&program);
}

static void try_catches_through_calls_and_built_ins(void **state) {
    assert_gives(*state,
                 "/datum/odd/proc/operator+(n)\n\tthrow n\n/proc/deep()\n\treturn new /datum/odd + 7\n"
                 "/proc/endless()\n\tendless()\n" MAIN
                 ". = list()\ntry\n\tdeep()\ncatch(var/thrown)\n\t. += thrown\n"
                 "try\n\tendless()\ncatch(var/exception/e)\n\t. += e.line",
                 "[7,6]");
}

static void sleeping_procs_wake_in_order_of_time(void **state) {
    assert_gives(
        *state,
        "var/list/seen = list()\n/proc/note(what)\n\tseen += \"[what]@[world.time]\"\n"
        "/proc/alone()\n\tset waitfor = FALSE\n\t. = \"early\"\n\tsleep(2)\n\tnote(\"alone\")\n"
        "/proc/waited()\n\tsleep(2.5)\n\treturn \"late\"\n" MAIN
        "var/n = 1\nspawn(5)\n\tnote(n)\nspawn\n\tnote(\"soon\")\nspawn(-1)\n\tnote(\"first\")\nn = 2\n"
        "note(alone())\nnote(waited())\nsleep(10)\nreturn seen.Join(\" \")",
        "\"first@0 early@0 soon@0 alone@2 late@3 1@5\"");
}

static void pointers_reach_locals_vars_and_items(void **state) {
    assert_gives(*state,
                 "/datum/a/var/n = 2\n/proc/twice(p)\n\t*p *= 2\n" MAIN
                 "var/x = 1\nvar/datum/a/thing = new\nvar/list/items = list(3)\n"
                 "twice(&x)\ntwice(&thing.n)\ntwice(&items[1])\nreturn list(x, thing.n, items[1])",
                 "[2,4,6]");
}

static void endless_programs_are_refused_with_a_trace(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"while(TRUE)\n\ttry\n\t\tmain()\n\tcatch", "steps"},
        {"while(TRUE)\n\tsleep(1)", "steps"},
        {"var/list/big = new(10000)\nwhile(TRUE)\n\tbig.Find(1)", "steps"},
        {"regex(@\"^(a+)+$\").Find(\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab\")", "steps"},
        {"main()\nmain()", "calls within one another"},
        {"/datum/a/var/datum/a/inner = new\n" MAIN "new /datum/a", "calls within built-ins"},
        {"var/list/all = list(1)\nwhile(TRUE)\n\tall += all", "memory"},
        {"var/text = \"ab\"\nwhile(TRUE)\n\ttext += text", "memory"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Program program;
        require(
            program_start(&program, fixture, cases[i][0],
                          (RuntimeOptions){.most_steps = 1000000, .most_bytes = 4 << 20, .most_depth = 300}));
        assert_null(program_call(&program, "main"));
        assert_error(fixture->error, LK_ERROR_LIMIT, cases[i][1]);
        assert_contains(program.errors.text, "  in /proc/main, main.dm:");
        program_free(&program);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(arguments_go_by_place_name_or_list),
                                       FIXTURE_TEST(a_parent_call_passes_the_arguments_as_they_now_are),
                                       FIXTURE_TEST(one_site_serves_many_types),
                                       FIXTURE_TEST(one_site_tells_an_override_from_its_parents_proc),
                                       FIXTURE_TEST(an_error_ends_only_its_own_proc),
                                       FIXTURE_TEST(try_catches_through_calls_and_built_ins),
                                       FIXTURE_TEST(sleeping_procs_wake_in_order_of_time),
                                       FIXTURE_TEST(pointers_reach_locals_vars_and_items),
                                       FIXTURE_TEST(endless_programs_are_refused_with_a_trace)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
