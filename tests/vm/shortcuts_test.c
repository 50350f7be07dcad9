/* Fused instructions, calls that fetch their own operands, and caches must do just what the long ways do. */
#include "base/util.h"
#include "support/program.h"

#define NOTED                                                                                                \
    "var/list/gone = list()\n/datum/a\n\tvar/held\n\tDel()\n\t\tgone += "                                    \
    "1\n\t\t..()\n/proc/made()\n\treturn new /datum/a\n"

/* Each test as a condition, and then as a value that is stored first. */
static void a_condition_agrees_with_its_value(void **state) {
    static const char *const tests[] = {
        "a < b",    "a <= b",       "a > b",  "a >= b",         "a & b",         "a == b",
        "(a in b)", "istype(a, b)", "a[b]",   "box.held",       "box.held == b", "b != box.held",
        "a?.held",  "a?[b]",        "a?.len", "isnull(a.held)", "(a ? 1 : 0)"};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        assert_gives(
            *state,
            text_of(
                *state,
                NOTED
                "/proc/direct(a, b, datum/a/box)\n\ttry\n\t\tif(%s)\n\t\t\treturn 1\n\tcatch\n\t\treturn "
                "2\n\treturn 0\n"
                "/proc/negated(a, b, datum/a/box)\n\ttry\n\t\tif(!(%s))\n\t\t\treturn 0\n\tcatch\n\t\treturn "
                "2\n\treturn 1\n"
                "/proc/stored(a, b, datum/a/box)\n\ttry\n\t\tvar/value = %s\n\t\treturn "
                "!!value\n\tcatch\n\t\treturn 2\n" MAIN
                "var/datum/a/box = new\nvar/zero = 0\nvar/huge = 1e30\nhuge *= huge\n"
                "var/list/all = list(null, 0, zero * -1, 1, 3, huge - huge, \"\", \"k\", list(), list(\"k\" "
                "= 1, 0), box, /datum/a)\n"
                ". = 0\nfor(var/a in all)\n\tbox.held = a\n\tfor(var/b in all)\n"
                "\t\t. += direct(a, b, box) == stored(a, b, box) && negated(a, b, box) == stored(a, b, box)",
                tests[i], tests[i], tests[i]),
            "144");
    }
}

static void a_value_that_is_only_tested_or_discarded_goes_at_once(void **state) {
    assert_gives(
        *state,
        NOTED MAIN
        ". = list()\nmade()\n. += gone.len\nif(!made())\n\treturn\n. += gone.len\n"
        "if(!istype(made(), /datum/a))\n\treturn\n. += gone.len\nif(made().held)\n\treturn\n. += gone.len\n"
        "made().held = 1\n. += gone.len",
        "[1,2,3,4,5]");
}

static void an_argument_is_read_before_a_later_one_changes_it(void **state) {
    assert_gives(*state,
                 "/proc/pair(a, b)\n\treturn a * 10 + b\n/proc/many(a, b, c, d, e, f, g, h, i, j)\n\treturn "
                 "a + h + i + j\n" MAIN ". = list()\nfor(var/round in 1 to 3)\n\tvar/x = 1\n"
                 "\t. = list(pair(x, x++), pair(x, (x = 5)), pair(b = x, a = ++x), many(x, 0, 0, 0, 0, 0, 0, "
                 "x, x, 1))",
                 "[11,25,65,19]");
}

static void one_instruction_serves_unrelated_types(void **state) {
    assert_gives(
        *state,
        "/datum/a\n\tvar/len = 1\n\tproc/f(n = 10)\n\t\treturn n\n/datum/a/b/f(n)\n\treturn ..() + 10\n"
        "/datum/c\n\tvar/other\n\tvar/len = 2\n\tproc/f()\n\t\treturn args.len\n/datum/d\n\tvar/static/len = "
        "3\n\tproc/f(n = 5)\n\t\treturn n\n" MAIN
        "var/list/all = list(new /datum/a, new /datum/a/b, new /datum/c, new /datum/d, list(0, 0, 0, 0))\n"
        "for(var/round in 1 to 3)\n\t. = list()\n\tfor(var/each in all)\n\t\t. += each:len++ + (islist(each) "
        "? 0 : each:f(null))",
        "[13,23,5,10,6]");
}

static void a_test_that_deletes_src_ends_its_proc(void **state) {
    assert_gives(*state,
                 "/datum/a/proc/operator<(other)\n\tdel other\n\treturn 1\n"
                 "/datum/b/proc/f(a)\n\t. = 1\n\tif(a < src)\n\t\t. = 2\n\t. = 3\n" MAIN
                 "var/datum/b/b = new\nreturn b.f(new /datum/a)",
                 "1");
    assert_gives(*state,
                 "/datum/a/proc/operator<(other)\n\tdel other\n\treturn 1\n"
                 "/datum/b/proc/f(a)\n\tdo\n\t\t. += 1\n\twhile(. < 3 && a < src)\n" MAIN
                 "var/datum/b/b = new\nreturn b.f(new /datum/a)",
                 "1");
}

static void constants_fold_to_what_running_code_gives(void **state) {
    assert_gives(*state,
                 "var/const/S = sin(180)\nvar/const/C = cos(90)\nvar/const/B = 2e9 & 65535\nvar/const/N = "
                 "-3e9 | 0\n" MAIN "var/half = 180\nvar/big = 2e9\nreturn list(S == sin(half), C == cos(half "
                 "/ 2), B == (big & 65535), N == (big * -1.5 | 0))",
                 "[1,1,1,1]");
}

static void equal_text_stays_one_value_while_others_come_and_go(void **state) {
    assert_gives(*state,
                 "var/list/kept = list()\nfor(var/i in 1 to 5000)\n\tkept += \"t[i]\"\n"
                 "for(var/i in 1 to 5000 step 2)\n\tkept[i] = null\n. = 0\nfor(var/i in 1 to 5000)\n\t. += "
                 "kept[i] == \"t[i]\"",
                 "2500");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_condition_agrees_with_its_value),
                                       FIXTURE_TEST(a_value_that_is_only_tested_or_discarded_goes_at_once),
                                       FIXTURE_TEST(an_argument_is_read_before_a_later_one_changes_it),
                                       FIXTURE_TEST(one_instruction_serves_unrelated_types),
                                       FIXTURE_TEST(a_test_that_deletes_src_ends_its_proc),
                                       FIXTURE_TEST(constants_fold_to_what_running_code_gives),
                                       FIXTURE_TEST(equal_text_stays_one_value_while_others_come_and_go)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
