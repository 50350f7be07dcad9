#include "support/program.h"
#include "support/tiny_dmi.h"

#define LIBRARIES                                                                                            \
    "#define RUST(name) call_ext(\"./librust_g.so\", #name)\n"                                               \
    "#define OURS(name) call_ext(\"likeness_byond64.dll\", #name)\n"                                         \
    "#define CONFIG(state) json_encode(list(state = list(list(\"type\" = \"icon_state\", "                   \
    "\"icon_state\" = \"\", \"blend_mode\" = \"overlay\", \"color_ids\" = list(1)))))\n"

static void only_what_we_supply_is_reached(void **state) {
    Fixture *fixture = *state;
    assert_reports(fixture, "call_ext(\"libc.so.6\", \"getpid\")()", "cannot call getpid in libc.so.6");
    assert_reports(fixture, "call(\"rust_g\", \"sql_connect_pool\")()",
                   "cannot call sql_connect_pool in rust_g");
    assert_reports(fixture, "load_ext(\"liblikeness_byond.so\", \"file_read\")", "cannot call file_read");
    assert_gives(fixture,
                 "var/f = load_ext(\"rust_g\", \"url_encode\")\nreturn list(call_ext(f)(\"a b/~\"), "
                 "call(\"rust_g.dll\", \"url_decode\")(\"a%2Fb\"))",
                 "[\"a+b%2F%7E\",\"a/b\"]");
}

static void rust_g_has_the_programs_files(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "a.txt", "one\r\n");
    assert_gives(
        fixture,
        LIBRARIES MAIN "RUST(file_append)(\"two\\n\", \"a.txt\")\nRUST(file_write)(\"x\", \"b.txt\")\n"
                       "RUST(log_write)(\"b.txt\", \"y\\nz\", \"true\")\n"
                       "return list(RUST(file_read)(\"a.txt\"), RUST(file_get_line_count)(\"a.txt\"), "
                       "RUST(file_seek_line)(\"a.txt\", \"1\"), file2text(\"b.txt\"), "
                       "RUST(file_exists)(\"c.txt\"), RUST(file_read)(\"c.txt\"))",
        "[\"one\\r\\ntwo\\n\",\"2\",\"two\",\"x[2025-01-21 12:00:00.000] y\\n - z\\n\",\"false\",\"\"]");
    assert_string_equal(read_bytes(fixture, "a.txt", NULL), "one\r\n");
}

static void rust_g_hashes_checks_and_tells_the_time(void **state) {
    assert_gives(*state,
                 LIBRARIES MAIN
                 "RUST(time_reset)(\"t\")\nsleep(15)\nRUST(file_write)(\"abc\", \"a\")\n"
                 "return list(RUST(hash_file)(\"md5\", \"a\"), copytext(RUST(hash_string)(\"sha256\", "
                 "\"abc\"), 1, 9), "
                 "RUST(hash_string)(\"xxh64\", \"{}\"), RUST(hash_string)(\"base64\", \"ab\"), "
                 "RUST(json_is_valid)(\"{}\"), "
                 "RUST(json_is_valid)(\"{\"), RUST(time_milliseconds)(\"t\"), RUST(unix_timestamp)(), "
                 "RUST(formatted_timestamp)(\"%T%.3f\", \"-2\"))",
                 "[\"900150983cd24fb0d6963f7d28e17f72\",\"ba7816bf\",\"48e36a2c949eab95\",\"YWI=\",\"true\","
                 "\"false\",\"1500\","
                 "\"1737460801.500000\",\"10:00:01.500\"]");
}

static void rust_g_writes_pictures(void **state) {
    assert_gives(*state,
                 LIBRARIES MAIN
                 "ASSERT(RUST(dmi_create_png)(\"a.png\", \"2\", \"1\", \"#ff0000#00ff0080\") == \"\")\n"
                 "ASSERT(RUST(dmi_create_png)(\"a.png\", \"2\", \"2\", \"#ff0000\") != \"\")\n"
                 "var/icon/i = new\ni.Insert(file(\"a.png\"), \"x\")\nfcopy(i, \"b.dmi\")\n"
                 ". = list(i.GetPixel(2, 1), RUST(dmi_icon_states)(\"b.dmi\"))\n"
                 "RUST(dmi_strip_metadata)(\"b.dmi\")\n. += icon_states(file(\"b.dmi\"))",
                 "[\"#00ff0080\",\"[\\\"x\\\"]\",\"\"]");
}

static void assert_toml(Fixture *fixture, const char *toml, const char *json) {
    write_text(fixture, "a.toml", toml);
    assert_gives(fixture,
                 LIBRARIES MAIN
                 "var/list/reply = json_decode(RUST(toml_file_to_json)(\"a.toml\"))\n"
                 "return reply[\"success\"] ? json_decode(reply[\"content\"]) : reply[\"content\"]",
                 json_of(fixture, "%s", json));
}

static void rust_g_reads_toml(void **state) {
    Fixture *fixture = *state;
    assert_toml(fixture,
                "\xef\xbb\xbf# A note\r\na = \"x\\t\\u0041\" # Another\r\n\r\nb = [1_0, 0x10, -2.5e1,\r\n "
                "[true], ]\r\n",
                "{'a':'x\\tA','b':[10,16,-25,[1]]}");
    assert_toml(fixture, "a = \"\"\"\none \\\n  two\"\"\"\"\nb = 'C:\\x'\nc = 1979-05-27 07:32:00Z\nd = \"\"",
                "{'a':'one two\\'','b':'C:\\\\x','c':'1979-05-27 07:32:00Z','d':''}");
    assert_toml(fixture, "[a.\"b c\"]\nd = {e = 1, f.g = 2}\n[[h]]\ni = 1\n[h.j]\nk = 2\n[[h]]\ni = 3",
                "{'a':{'b c':{'d':{'e':1,'f':{'g':2}}}},'h':[{'i':1,'j':{'k':2}},{'i':3}]}");
    assert_toml(fixture, "a = 1\nb = \"open\nc = 2", "'a.toml:2: a string has no end'");
    assert_toml(fixture, "a = 1\na = 2", "'a.toml:2: a is given twice'");
    assert_toml(fixture, "a = yes", "'a.toml:1: expected a value'");
}

static void the_library_reads_and_writes_as_the_program_does(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "game.dme", "");
    write_text(fixture, "config/password.txt", "secret");
    write_text(fixture, ".git/config", "secret");
    write_pixel_icon(fixture, "a.dmi", RGB(255, 255, 255));
    write_text(fixture, "main.dm", "");
    size_t files = count_files(fixture);
    assert_runs(
        fixture, LIBRARIES MAIN
        "for(var/path in list(\"config/password.txt\", \".git/config\", \"../a.dmi\"))\n"
        "\tASSERT(!findtext(OURS(likeness_inline_icon)(path) + OURS(likeness_keep_icon)(path), \"{\"))\n"
        "ASSERT(RUST(iconforge_load_gags_config)(\"c\", CONFIG(\"x\"), \"a.dmi\") == \"OK\")\n"
        "ASSERT(RUST(iconforge_gags)(\"c\", \"#ff0000\", \"../b.dmi\") != \"OK\")\n"
        "ASSERT(RUST(iconforge_gags)(\"c\", \"#ff0000\", \"b.dmi\") == \"OK\")\n"
        "var/look = json_encode(list(\"icon\" = \"b.dmi\", \"icon_state\" = \"x\"))\n"
        "OURS(likeness_draw)(look, \"c.dmi\")\nASSERT(icon(file(\"c.dmi\")).GetPixel(1, 1) == \"#ff0000\")\n"
        "fdel(\"b.dmi\")\nASSERT(findtext(OURS(likeness_draw)(look), \"no such file\"))\n"
        "OURS(likeness_set_budget)(\"60000\")\nASSERT(json_decode(OURS(likeness_stats)())[\"budget_bytes\"] "
        "== 64 * 2 ** 20)");
    assert_int_equal(count_files(fixture), files);
}

/* What it changes in the library differs from what the start left there. */
#define CHANGES_THE_LIBRARY                                                                                  \
    LIBRARIES "/world/New()\n\tOURS(iconforge_load_gags_config)(\"c\", CONFIG(\"first\"), \"a.dmi\")\n"      \
              "\tOURS(likeness_intern)(\"{}\")\n" MAIN                                                       \
              "OURS(iconforge_gags)(\"c\", \"#f00\", \"b.dmi\")\n. = icon_states(file(\"b.dmi\"))\n"         \
              ". += OURS(iconforge_load_gags_config_async)(\"c\", CONFIG(\"second\"), \"a.dmi\")\n"          \
              ". += json_decode(OURS(likeness_intern)(\"{}\"))[\"handle\"]\n"                                \
              ". += json_decode(OURS(likeness_release)(json_encode(list(\"1\"))))[\"released\"]"

static void a_rollback_undoes_the_librarys_changes(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "a.dmi", RGB(255, 255, 255));
    Program worlds[2];
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        assert_ok(program_start(&worlds[i], fixture, CHANGES_THE_LIBRARY, (RuntimeOptions){0}),
                  fixture->error);
        require(vm_mark(runtime_vm(worlds[i].runtime)));
    }
    assert_string_equal(program_call(&worlds[0], "main"), "[\"first\",\"0\",\"2\",1]");
    assert_string_equal(program_call(&worlds[0], "main"), "[\"second\",\"1\",\"3\",0]");
    assert_string_equal(program_call(&worlds[1], "main"), "[\"first\",\"0\",\"2\",1]");
    vm_roll_back(runtime_vm(worlds[0].runtime));
    assert_string_equal(program_call(&worlds[0], "main"), "[\"first\",\"0\",\"2\",1]");
    program_free(&worlds[0]);
    program_free(&worlds[1]);
}

static void a_greyscale_icon_follows_its_template(void **state) {
    Fixture *fixture = *state;
    Program world;
    write_pixel_icon(fixture, "a.dmi", RGB(255, 255, 255));
    assert_ok(program_start(
                  &world, fixture,
                  LIBRARIES
                  "/world/New()\n\tOURS(iconforge_load_gags_config)(\"c\", CONFIG(\"x\"), \"a.dmi\")\n" MAIN
                  "OURS(iconforge_gags)(\"c\", \"#ffff00\", \"b.dmi\")\nreturn "
                  "icon(file(\"b.dmi\")).GetPixel(1, 1)",
                  (RuntimeOptions){0}),
              fixture->error);
    assert_string_equal(program_call(&world, "main"), "\"#ffff00\"");
    assert_string_equal(program_call(&world, "main"), "\"#ffff00\"");
    write_pixel_icon(fixture, "a.dmi", RGB(0, 255, 255));
    assert_string_equal(program_call(&world, "main"), "\"#00ff00\"");
    program_free(&world);
}

static void calls_survive_lack_of_memory(void **state) {
    write_pixel_icon(*state, "a.dmi", RGB(255, 255, 255));
    assert_call_survives_allocation_failures(*state, CHANGES_THE_LIBRARY);
    assert_call_survives_allocation_failures(
        *state, LIBRARIES MAIN
        "RUST(dmi_create_png)(\"b.png\", \"1\", \"1\", \"#ff0000\")\nRUST(dmi_strip_metadata)(\"b.png\")\n"
        "return list(RUST(dmi_read_metadata)(\"b.png\"), call_ext(load_ext(\"rust_g\", "
        "\"json_is_valid\"))(\"{}\"))");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(only_what_we_supply_is_reached),
                                       FIXTURE_TEST(rust_g_has_the_programs_files),
                                       FIXTURE_TEST(rust_g_hashes_checks_and_tells_the_time),
                                       FIXTURE_TEST(rust_g_writes_pictures),
                                       FIXTURE_TEST(rust_g_reads_toml),
                                       FIXTURE_TEST(the_library_reads_and_writes_as_the_program_does),
                                       FIXTURE_TEST(a_rollback_undoes_the_librarys_changes),
                                       FIXTURE_TEST(a_greyscale_icon_follows_its_template),
                                       FIXTURE_TEST(calls_survive_lack_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
