/* Programs that use the built-ins wrongly, or make them work hard. */
#include "base/util.h"
#include "support/program.h"

/* `big` is 65,536 of the same letter. */
#define BIG "var/big = \"a\"\nfor(var/i in 1 to 16)\n\tbig += big\n"

/* With no fragment it must fit within small limits. */
static void check_within_limits(Fixture *fixture, const char *source, const char *fragment) {
    Program program;
    require(program_start(&program, fixture, source,
                          (RuntimeOptions){.most_steps = 4000000, .most_bytes = 4 << 20}));
    program_call(&program, "main");
    if (fragment ? !strstr(program.errors.text, fragment) : program.errors.count > 0) {
        fail_at(__FILE__, __LINE__, "%s\nreported \"%s\"", source, program.errors.text);
    }
    program_free(&program);
}

static void steps_grow_no_faster_than_the_work(void **state) {
    static const char *const sources[] = {
        "var/list/L = list()\nfor(var/i in 1 to 20000)\n\tL[++L.len] = i",
        BIG "for(var/at in 1 to 20000)\n\tASSERT(findtext(big, \"A\", at) == at)",
        BIG "ASSERT(regex(\"a\", \"g\").Replace(big + \"é\", \"\") == \"é\")"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        check_within_limits(*state, sources[i], NULL);
    }
}

static void work_inside_a_built_in_is_counted(void **state) {
    static const char *const sources[] = {BIG "regex(@\"a*+\\d\").Find(big)",
                                          BIG "findtext(big, copytext(big, 30000) + \"b\")",
                                          BIG "for(var/i in 1 to 1000)\n\ttext2num(big)",
                                          BIG "for(var/i in 1 to 1000)\n\ttext2path(\"/[big]\")",
                                          BIG "for(var/i in 1 to 100)\n\ttime2text(0, big)",
                                          "for(var/i in 1 to 10000)\n\tflist(\"nothing\")"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        check_within_limits(*state, sources[i], "steps is reached");
    }
}

static void text_that_is_being_written_is_counted(void **state) {
    check_within_limits(*state,
                        "var/text\n/datum/proc/operator\"\"()\n\treturn \"[text][src]\"\n" MAIN BIG
                        "text = big\nreturn \"[new /datum]\"",
                        "MiB of memory is reached");
    check_within_limits(
        *state,
        "/datum/proc/operator\"\"()\n\tvar/deep = src\n\tfor(var/i in 1 to 200)\n\t\tdeep = list(deep)\n"
        "\treturn json_encode(deep)\n" MAIN "return \"[new /datum]\"",
        "more than 256 deep");
}

static void a_reference_does_not_find_a_list_that_c_is_using(void **state) {
    assert_gives(*state,
                 "var/found = 0\n/proc/grow(match, group)\n\tfor(var/id in 1 to 200)\n"
                 "\t\tvar/list/L = locate(\"\\[0xf[num2text(id, 6, 16)]]\")\n\t\tfound += (\"b\" in L)\n" MAIN
                 "regex(\"a(b)\").Replace(\"ab\", /proc/grow)\nreturn found",
                 "1");
}

static void built_in_vars_and_parents_may_be_wrong(void **state) {
    assert_gives(*state, "var/obj/O = new\n__numbered = O.overlays\nref(\"text\")\nreturn O.overlays.len",
                 "0");
    assert_reports(*state,
                   "/exception\n\tparent_type = /list\n" MAIN "try\n\tCRASH()\ncatch(var/list/L)\n\tL.Copy()",
                   "the parent_type of /exception cannot be a list");
    assert_runs(*state,
                "var/obj/O = new\n/savefile/__find(path)\n\tO.vis_contents.Cut()\n" MAIN
                "var/savefile/S = new\nvar/obj/last = new\nlast.__viewer_ids = S.dir\n"
                "O.vis_contents = newlist(/obj, /obj, /obj) + last\nASSERT(O.vis_contents ~= list(last))");
}

static void only_a_global_proc_is_called_from_outside(void **state) {
    Program program;
    require(program_start(&program, *state, "return 1", (RuntimeOptions){0}));
    assert_null(program_call(&program, "/list/proc/Copy"));
    assert_contains(program.errors.text, "only a global proc");
    program_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(steps_grow_no_faster_than_the_work),
                                       FIXTURE_TEST(work_inside_a_built_in_is_counted),
                                       FIXTURE_TEST(text_that_is_being_written_is_counted),
                                       FIXTURE_TEST(a_reference_does_not_find_a_list_that_c_is_using),
                                       FIXTURE_TEST(built_in_vars_and_parents_may_be_wrong),
                                       FIXTURE_TEST(only_a_global_proc_is_called_from_outside)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
