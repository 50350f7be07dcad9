/* Operators and built-ins, as expressions with their results. */
#include "base/util.h"
#include "support/program.h"

/* DM, and its result as JSON with ' for ". */
typedef const char *const Case[2];

#define assert_cases(fixture, cases) check_cases(fixture, cases, COUNT_OF(cases))

/* The cases share a program, since reading one takes longer than running them all. */
static void check_cases(Fixture *fixture, Case *cases, size_t count) {
    const char *source =
        "/datum/cap\n\tvar/name = \"\\improper Red cap\"\n\tvar/gender = FEMALE\n\tvar/tmp/size = 1\n"
        "/datum/cap/big\n/proc/v(value)\n\treturn value\n/proc/shout(match)\n\treturn uppertext(match)\n";
    const char *all = "";
    for (size_t i = 0; i < count; i++) {
        source = text_of(fixture, "%s/proc/case%zu()\n\tvar/list/L = list(\"a\" = 1, \"b\", 3)\n\t%s%s\n",
                         source, i, strstr(cases[i][0], "return") ? "" : "return ", cases[i][0]);
        all = text_of(fixture, "%s. += list(case%zu())\n", all, i);
    }
    source = text_of(fixture, "%s" MAIN ". = list()\n%s", source, all);
    Program program;
    assert_ok(program_start(&program, fixture, source, (RuntimeOptions){0}), fixture->error);
    for (size_t i = 0; i < count; i++) {
        const char *result = program_call(&program, text_of(fixture, "case%zu", i));
        if (program.errors.count > 0 || !text_equal(result, json_of(fixture, "%s", cases[i][1]))) {
            fail_at(__FILE__, __LINE__, "%s\ngave %s %s", cases[i][0], result ? result : "",
                    program.errors.text);
        }
    }
    program_free(&program);
    assert_call_survives_allocation_failures(fixture, source);
}

static void numbers_are_floats(void **state) {
    static Case cases[] = {
        {"v(16777216) + 1", "16777216"},
        {"\"[v(1) / 3] [v(1e8)] [v(1234567)] [v(-0.00001)]\"", "'0.333333 1e+08 1234567 -1e-05'"},
        {"list(v(7.9) % 3, v(-7) % 3, v(7.5) %% 2, v(2) ** 10)", "[1,-1,1.5,1024]"},
        {"list(~v(0), v(1) << 24, v(-1) >> 20, v(6) ^ 3)", "[16777215,0,15,5]"},
        {"list(v(null) + 2, v(null) - 2, v(null) < 1, v(\"b\") > \"a\")", "[2,-2,1,1]"},
        {"list(round(v(-1.5)), round(v(1.5), 1), round(v(7), 5), fract(v(-1.25)))", "[-2,2,5,-0.25]"},
        {"list(sin(v(180)), cos(v(60)), arctan(v(-1), 1), log(v(2), 8))", "[0,0.5,135,3]"},
        {"list(min(list(3, 1)), max(\"a\", v(\"c\")), clamp(list(0, 9), 1, 5))", "[1,'c',[1,5]]"},
        {"rand_seed(4); var/first = rand(); rand_seed(4); return first == rand()", "1"},
        {"list(text2num(v(\" -1.5e2x\")), text2num(v(\"ff\"), 16), text2num(v(\"x\")))", "[-150,255,null]"},
        {"list(num2text(v(255), 4, 16), num2text(v(1234567), 8))", "['00ff','1234567']"}};
    assert_cases(*state, cases);
}

static void lists_keep_their_associations(void **state) {
    static Case cases[] = {
        {"L + list(\"c\" = 4)", "{'a':1,'b':null,'3':null,'c':4}"},
        {"L - \"a\"", "['b',3]"},
        {"list(list(1, 2, 1) - 1, list(1, 2) | list(2, 3), list(1, 2) & list(2), list(1, 2) ^ list(2, 3))",
         "[[1,2],[1,2,3],[2],[1,3]]"},
        {"L.Swap(1, 3); L.Insert(1, 0); return list(L[4], L[\"a\"], L.Find(\"b\"))", "['a',1,3]"},
        {"L[1] = \"z\"; return L[\"a\"]", "null"},
        {"L.len = 4; L.Splice(2, 4, \"x\"); return L.Copy(2)", "['x',null]"},
        {"list(L.Join(\"-\", -2), L.RemoveAll(3, \"q\"), L ~= list(\"a\" = 1, \"b\"))", "['b-3',1,1]"},
        {"var/alist/A = alist(2 = \"x\"); A[5] = 1; A += 2; return A", "{'2':'x','5':1}"},
        {"var/obj/O = new; var/obj/A = new(O); var/obj/B = new(O); O.vis_contents = O.contents; "
         "O.contents.Swap(1, 2); "
         "O.vis_contents.Swap(1, 2); return list(O.contents ~= list(B, A), O.vis_contents ~= list(B, A))",
         "[1,1]"},
        {"new /list(2, 1)", "[[null],[null]]"},
        {"var/list/big = list(); for(var/i in 1 to 30) { big += i }; return length(big | big + 31 - big)",
         "31"},
        {"typesof(/datum/cap)", "['/datum/cap','/datum/cap/big']"},
        {"var/datum/cap/C = new; C.vars[\"size\"] = 2; return list(C.size, initial(C.size), issaved(C.size))",
         "[2,1,0]"}};
    assert_cases(*state, cases);
}

static void text_is_counted_in_bytes_or_characters(void **state) {
    static Case cases[] = {
        {"list(length(v(\"né\")), length_char(\"né\"), copytext_char(\"héé\", -2, 3), findtext_char(\"éÉa\", "
         "\"A\"))",
         "[3,2,'\\u00e9',3]"},
        {"list(uppertext(v(\"éя\")), ckey(\"A b-1\"), sorttext(\"a\", \"B\"), text2ascii(\"é\"))",
         "['\\u00c9\\u042f','ab1',1,233]"},
        {"list(replacetext(v(\"One ONE one\"), \"one\", \"two\"), replacetextEx(\"Aa\", \"a\", \"-\"))",
         "['Two TWO two','A-']"},
        {"list(splittext(\"a,,b\", \",\"), splittext(\"ab\", \"\"), findlasttext(\"a/b/c\", \"/\"), "
         "spantext(\"aab\", \"a\"))",
         "[['a','','b'],['a','b'],4,2]"},
        {"var/C = new /datum/cap; return \"[C] fits. Take \\a [C] and [C]; \\he is [2]\\th, \\Roman[14], [1] "
         "hat\\s\"",
         "'Red cap fits. Take a Red cap and Red cap; she is 2nd, XIV, 1 hat'"},
        {"var/obj/O = new; O.name = \"hat\"; return \"[O], [O], [EXCEPTION(\"bad index\")]\"",
         "'The hat, the hat, bad index'"},
        {"list(html_encode(\"<a&b>\"), html_decode(\"&#65;&lt;\"), url_encode(\"a b/\"), "
         "url_decode(\"%41+\"))",
         "['&lt;a&amp;b&gt;','A<','a+b%2f','A ']"},
        {"list(list2params(L.Copy(1, 3)), params2list(\"k=1&k=2;j\"))", "['a=1&b',{'k':['1','2'],'j':''}]"},
        {"list(md5(\"abc\"), sha1(\"abc\"))",
         "['900150983cd24fb0d6963f7d28e17f72','a9993e364706816aba3e25717850c26c9cd0d89d']"},
        {"json_decode(json_encode(list(L, 0.5, matrix())) + \" // note\")",
         "[{'a':1,'b':null,'3':null},0.5,[1,0,0,0,1,0]]"},
        {"time2text(world.timeofday, \"Day DD MMM YYYY hh:mm\")", "'Tuesday 21 Jan 2025 12:00'"}};
    assert_cases(*state, cases);
}

static void a_regex_remembers_its_match(void **state) {
    static Case cases[] = {{"var/regex/R = regex(@\"(\\l)(\\d)?\", \"g\"); R.Find(\"1a2b\"); "
                            "R.Find(\"1a2b\"); return list(R.index, R.next, R.group)",
                            "[4,5,['b',null]]"},
                           {"regex(@\"(\\w+) (\\w+)\").Replace(\"a b c d\", \"$2 $1\")", "'b a c d'"},
                           {"replacetext(\"a b\", regex(\"A|B\", \"gi\"), /proc/shout)", "'A B'"},
                           {"regex(@\"[\\w-.]+[+-\\s]\").Replace(\"a-. b\", \"\")", "'b'"},
                           {"replacetext(\"\\improper é\", regex(\"\\improper\"), \"\") == \"é\" && "
                            "regex(\".\").Find(\"éa\", 2)",
                            "3"},
                           {"list(splittext(\"a1b22c\", regex(@\"\\d+\")), REGEX_QUOTE(\"a.\") == @\"a\\.\")",
                            "[['a','b','c'],1]"}};
    assert_cases(*state, cases);
    assert_reports(*state, "regex(\"(\")", "the regex \"(\" is wrong");
}

static void matrices_vectors_and_colours(void **state) {
    static Case cases[] = {
        {"turn(matrix(2, 0, 1, 0, 1, 0), 90) * matrix(3, 4, MATRIX_TRANSLATE)", "[0,1,3,-2,0,3]"},
        {"~matrix(2, 0, 4, 0, 4, 0)", "[0.5,0,-2,0,0.25,0]"},
        {"matrix().Interpolate(matrix(3, 0, 2, 0, 1, 0), 0.5)", "[2,0,1,0,1,0]"},
        {"list(turn(NORTH, 90), turn(NORTH, -135))", "[8,6]"},
        {"list(vector(3, 4).size, round(vector(1.5, 2) + vector(1, 1, 1)), max(vector(1, 5), vector(2, 0)))",
         "[5,[2,3,1],[2,5]]"},
        {"list(rgb(v(300), 1.9, 0, 16), rgb(h = 120, s = 100, l = 25), rgb2num(\"#0f08\"))",
         "['#ff010010','#008000',[0,255,0,136]]"},
        {"gradient(\"red\", \"black\", 0.2)", "'#cc0000'"}};
    assert_cases(*state, cases);
}

static void references_and_savefiles_give_values_back(void **state) {
    static Case cases[] = {
        {"list(locate(ref(L)) == L, locate(\"\\ref[\"text\"]\"), locate(\"\\[0x21ffffff]\"))",
         "[1,'text',null]"},
        {"var/datum/D = new; D.tag = \"mine\"; return list(ref(D), locate(\"mine\") == D)", "['[mine]',1]"},
        {"var/savefile/S = new(\"s.sav\"); var/datum/cap/C = new; C.name = L; C.size = 5; S[\"a/b\"] << C; "
         "S = new(\"s.sav\"); S.cd = \"a\"; S[\"b\"] >> C; return list(S.dir, C.name[\"a\"], C.size, C.name "
         "== L)",
         "[['b'],1,1,0]"},
        {"var/savefile/S = new; S[\"a/b\"] = 1; S[\"c\"] = 2; S.dir[1] = \"d\"; return list(S.dir, "
         "S[\"d/b\"])",
         "[['d','c'],1]"},
        {"var/savefile/S = new; var/savefile/T = new; var/datum/cap/C = new; C.name = list(L, \"x = \\\"(\", "
         "-1.5, null, /obj); "
         "S[\"a/b\"] = C; S[\"a\"] = 4; T.ImportText(\"/\", S.ExportText(\"/\")); return list(T[\"a\"], "
         "T[\"a/b\"]:name)",
         "[4,[{'a':1,'b':null,'3':null},'x = \\'(',-1.5,null,'/obj']]"},
        {"var/savefile/S = new; var/datum/cap/A = new; var/datum/cap/B = new; A.name = list(B, B); B.name = "
         "A; S[\"a\"] = A; "
         "A = S[\"a\"]; B = A.name[1]; return list(B == A.name[2], B.name == A, A == S[\"a\"])",
         "[1,1,0]"},
        {"var/savefile/S = new; text2file(\"hi\", \"f\"); S[\"f\"] << file(\"f\"); "
         "return copytext(splittext(S.ExportText(\"f\"), \"{\")[2], 3, -5)",
         "'aGkK'"}};
    assert_cases(*state, cases);
    assert_reports(*state, "var/savefile/S = new\nS.ImportText(\"/\", \"a = list(1\")",
                   "ImportText() cannot read the end of a line");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(numbers_are_floats),
                                       FIXTURE_TEST(lists_keep_their_associations),
                                       FIXTURE_TEST(text_is_counted_in_bytes_or_characters),
                                       FIXTURE_TEST(a_regex_remembers_its_match),
                                       FIXTURE_TEST(matrices_vectors_and_colours),
                                       FIXTURE_TEST(references_and_savefiles_give_values_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
