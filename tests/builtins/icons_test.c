#include "support/command.h"
#include "support/program.h"
#include "support/tiny_dmi.h"

/* Its colours in reading order, each as its first letter if it is one of those below. */
#define PICTURE                                                                                              \
    "/proc/picture(icon/i, state, dir, frame)\n"                                                             \
    "\tvar/list/names = list(\"#ff0000\" = \"r\", \"#00ff00\" = \"g\", \"#0000ff\" = \"b\")\n"               \
    "\tfor(var/y in i.Height() to 1 step -1)\n"                                                              \
    "\t\tfor(var/x in 1 to i.Width())\n"                                                                     \
    "\t\t\tvar/pixel = i.GetPixel(x, y, state, dir, frame)\n"                                                \
    "\t\t\t. += pixel ? names[pixel] || pixel : \".\"\n" MAIN

#define R RGB(255, 0, 0)
#define G RGB(0, 255, 0)
#define B RGB(0, 0, 255)

static Fixture *with_icons(void **state) {
    const TinyState states[] = {
        {"flag", .pixels = (const Pixel[]){R, G, B, 0}},
        {"facing", .dirs = 4, .fills = (const Pixel[]){R, G, B, 0}},
        {"blink", .frames = 2, .extra = "delay = 2,3", .fills = (const Pixel[]){R, B}},
        {"blink", .extra = "movement = 1", .fills = (const Pixel[]){G}},
        {"dot", .pixels = (const Pixel[]){0, 0, G, 0}}};
    write_dmi(*state, "a.dmi", 2, 2, states, COUNT_OF(states));
    write_pixel_icon(*state, "mist.dmi", RGBA(100, 200, 50, 128));
    return *state;
}

static void assert_edit(Fixture *fixture, const char *edit, const char *expected) {
    assert_gives(
        fixture,
        text_of(fixture, PICTURE "var/icon/i = icon('a.dmi', \"flag\")\ni.%s\nreturn picture(i)", edit),
        text_of(fixture, "\"%s\"", expected));
}

static void part_of_a_file_is_chosen(void **state) {
    assert_gives(
        with_icons(state),
        PICTURE
        "return list(icon_states('a.dmi'), icon_states(icon('a.dmi', \"flag\")), "
        "icon_states(icon('a.dmi', \"flag\", NORTH)), icon_states(icon('a.dmi', \"absent\")), "
        "icon_states(icon('a.dmi', frame = 2)), picture(icon('a.dmi', \"facing\", EAST)), "
        "picture(icon('a.dmi', \"blink\", frame = 2)), picture(icon('a.dmi', \"blink\", moving = 1)))",
        "[[\"flag\",\"facing\",\"blink\",\"dot\"],[\"\"],[],[],[\"blink\"],\"bbbb\",\"bbbb\",\"gggg\"]");
}

static void pixels_move(void **state) {
    static const char *const edits[][2] = {{"Flip(NORTH)", "b.rg"},
                                           {"Flip(NORTHWEST)", "rgb."},
                                           {"Turn(450)", "br.g"},
                                           {"Shift(EAST, 1)", ".r.b"},
                                           {"Shift(EAST, 1, TRUE)", "gr.b"},
                                           {"Crop(2, 2, 3, 1)", "g..."},
                                           {"Scale(3, 2)", "rrgbb."},
                                           {"Scale(1, 1)", "#555555bf"},
                                           {"DrawBox(null, 1, 2, 9, 2)", "..b."},
                                           {"DrawBox(\"blue\", 2, 1)", "rgbb"}};
    Fixture *fixture = with_icons(state);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_edit(fixture, edits[i][0], edits[i][1]);
    }
}

static void colours_change(void **state) {
    static const char *const edits[][2] = {
        {"SwapColor(null, \"red\")", "rgbr"},
        {"SetIntensity(0.5)", "#800000#008000#000080."},
        {"MapColors(0,1,0, 0,0,1, 1,0,0)", "gbr."},
        {"MapColors(\"#0000\", \"#0000\", \"#0000\", \"#f000\", \"#000f\")", "rrr#000000"},
        {"Blend(\"#00f\", ICON_UNDERLAY)", "rgbb"},
        {"Blend(icon('a.dmi', \"dot\"), ICON_OVERLAY, 2, 1)", "rgbg"},
        /* Clear pixels of the other icon count, but only within its own size. */
        {"Blend(icon('a.dmi', \"dot\"), ICON_ADD, 1, 2)", "#ffff00.b."}};
    Fixture *fixture = with_icons(state);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_edit(fixture, edits[i][0], edits[i][1]);
    }
}

static void blending_rounds_as_byond_does(void **state) {
    assert_gives(
        with_icons(state),
        ". = list()\nfor(var/mode in list(ICON_ADD, ICON_SUBTRACT, ICON_MULTIPLY, ICON_OVERLAY, ICON_OR, "
        "ICON_UNDERLAY))\n"
        "\tvar/icon/i = icon('mist.dmi')\n\ti.Blend(rgb(200, 100, 10, 64), mode)\n\t. += i.GetPixel(1, 1)",
        "[\"#ffff3c20\",\"#00642820\",\"#4e4e0220\",\"#7daf28a0\",\"#ffff3ca0\",\"#96961ea0\"]");
}

static void a_blend_gains_directions_and_frames(void **state) {
    assert_gives(with_icons(state),
                 PICTURE
                 "var/icon/i = icon('a.dmi', \"dot\")\ni.Blend(icon('a.dmi', \"facing\"), ICON_UNDERLAY)\n"
                 "var/icon/j = icon('a.dmi', \"dot\")\nj.Blend(icon('a.dmi', \"blink\"), ICON_UNDERLAY)\n"
                 "return list(picture(i, \"\", EAST), picture(i, \"\", WEST), picture(j, \"\", SOUTH, 2))",
                 "[\"bbgb\",\"..g.\",\"bbgb\"]");
}

static void an_icon_is_built_by_inserting(void **state) {
    assert_gives(
        with_icons(state),
        PICTURE
        "var/icon/i = new\ni.Insert(icon('a.dmi', \"flag\"), \"x\")\n"
        "i.Insert(icon('a.dmi', \"dot\"), \"x\", EAST)\ni.Insert(icon('a.dmi', \"flag\"), \"y\", delay = 4)\n"
        "i.Insert(icon('a.dmi', \"dot\"), \"y\", frame = 2, delay = -1)\n"
        "i.Insert(icon('a.dmi', \"dot\"), \"y\", frame = 19)\nfcopy(i, \"out.dmi\")\n"
        "return list(picture(i, \"x\", SOUTH), picture(i, \"x\", EAST), picture(icon(\"out.dmi\"), \"y\", 0, "
        "2), "
        "json_decode(call_ext(\"rust_g\", \"dmi_read_metadata\")(\"out.dmi\")))",
        "[\"rgb.\",\"..g.\",\"..g.\",{\"width\":2,\"height\":2,\"states\":[{\"name\":\"x\",\"dirs\":4},"
        "{\"name\":\"y\",\"dirs\":1,\"delay\":[4,1],\"rewind\":1}]}]");
}

static void inserting_leaves_other_new_images_blank(void **state) {
    assert_gives(with_icons(state),
                 PICTURE "var/icon/i = icon('a.dmi', \"flag\")\n"
                         "i.Insert(icon('a.dmi', \"dot\"), dir = NORTH, frame = 2)\n"
                         "return list(picture(i), picture(i, \"\", NORTH, 2), picture(i, \"\", NORTH, 1), "
                         "picture(i, \"\", SOUTH, 2))",
                 "[\"rgb.\",\"..g.\",\"....\",\"....\"]");
}

static void operators_leave_their_operands_alone(void **state) {
    assert_runs(with_icons(state), PICTURE
                "var/icon/i = icon('a.dmi', \"flag\")\nvar/icon/same = i\n"
                "ASSERT(picture(i - \"red\") == \"#000000gb.\" && picture(turn(i, 180)) == \".bgr\")\n"
                "ASSERT(picture(i | \"blue\") == \"#ff00ff#00ffffbb\" && picture(i) == \"rgb.\")\n"
                "i *= \"#ff0\"\nASSERT(i == same && picture(i) == \"rg#000000.\")\n"
                "ASSERT(isfile('a.dmi' / 2) && 'a.dmi' / 2 == 'a.dmi' * 0.5 && 'a.dmi' + \"red\" == ('a.dmi' "
                "& \"red\"))\n"
                "ASSERT(picture(icon(turn('a.dmi', 180)), \"flag\") == \".bgr\")");
}

static void equal_icons_are_one_value(void **state) {
    assert_runs(with_icons(state),
                "var/icon/i = icon('a.dmi', \"facing\", NORTH)\ni.SwapColor(\"#0f0\", \"#f00\")\nvar/made = "
                "fcopy_rsc(i)\n"
                "ASSERT(made == fcopy_rsc(icon('a.dmi', \"facing\", SOUTH)) && \"[made]\" == \"\")\n"
                "i.Flip(EAST)\nASSERT(made == fcopy_rsc(i))\ni.Shift(EAST, 1)\nASSERT(made != fcopy_rsc(i))\n"
                "ASSERT(fcopy_rsc(icon('a.dmi')) == 'a.dmi' && fcopy_rsc(file(\"./a.dmi\")) == 'a.dmi')\n"
                "ASSERT(isicon(made) && isfile(made) && isicon(i) && !isfile(i) && !isicon('a.ogg') && "
                "!isicon(\"a.dmi\"))");
}

static void a_file_in_memory_is_copied(void **state) {
    assert_gives(with_icons(state),
                 PICTURE
                 "fcopy(icon('a.dmi', \"flag\"), \"tmp/x.dmi\")\nvar/copy = fcopy_rsc(file(\"tmp/x.dmi\"))\n"
                 "fcopy('mist.dmi', \"tmp/x.dmi\")\n. = list(\"[copy]\", picture(icon(copy)), "
                 "picture(icon(file(\"tmp/x.dmi\"))))\n"
                 "fdel(\"tmp/x.dmi\")\n. += list(fcopy_rsc(\"tmp/x.dmi\"))",
                 "[\"tmp/x.dmi\",\"rgb.\",\"#64c83280\",null]");
}

static void what_cannot_be_done_is_named(void **state) {
    Fixture *fixture = with_icons(state);
    write_text(fixture, "game.dme", "");
    write_pixel_icon(fixture, "data/photo.dmi", R);
    assert_runs(
        fixture,
        "var/unused = icon('gone.dmi', \"x\")\nASSERT(unused && isnull(icon_states(\"data/photo.dmi\")))");
    assert_reports(fixture, "icon('gone.dmi').Width()", "gone.dmi: no such file");
    assert_reports(fixture, "icon('data/photo.dmi').Width()", "data/photo.dmi: no such file");
    assert_reports(fixture, "icon(\"../a.dmi\")", "\"../a.dmi\" is no icon");
    assert_reports(fixture, "icon('a.dmi').Blend(\"puce\")", "puce");
    assert_reports(fixture, "icon('a.dmi').Scale(1e6, 1e6)", "memory");
    assert_reports(fixture, "icon('a.dmi').Crop(-1e9, -1e9, 1e9, 1e9)", "past the limit");
}

static void a_printed_look_is_drawn_elsewhere(void **state) {
    Fixture *fixture = with_icons(state);
    write_text(fixture, "main.dm",
               MAIN "\treturn image(icon('a.dmi', \"dot\") + \"red\", \"another name\")\n");
    Outcome printed = assert_status(CLI(fixture, "run", "main.dm", "--call", "main"), 0);
    Outcome drawn = CLI_FED(fixture, printed.output, "draw", "-", "-o", "out.dmi");
    assert_string_equal(assert_status(drawn, 0).messages, "");
    assert_gives(fixture, "return icon('out.dmi').GetPixel(1, 1)", "\"#ffff00\"");
}

static void a_rollback_restores_an_icon_and_frees_the_rest(void **state) {
    Fixture *fixture = with_icons(state);
    Program program;
    const char *source = "/var/icon/kept = icon('a.dmi', \"flag\")\n" PICTURE
                         "kept.Turn(90)\nfcopy_rsc(kept)\nreturn picture(kept)";
    assert_ok(program_start(&program, fixture, source, (RuntimeOptions){0}), fixture->error);
    require(vm_mark(runtime_vm(program.runtime)));
    uint64_t records = lk_context_count(fixture->context, LK_COUNT_INTERNED);
    for (int round = 0; round < 2; round++) {
        assert_string_equal(program_call(&program, "main"), "\"br.g\"");
        vm_roll_back(runtime_vm(program.runtime));
        assert_int_equal(lk_context_count(fixture->context, LK_COUNT_INTERNED), records);
    }
    program_free(&program);
}

static void edits_survive_lack_of_memory(void **state) {
    assert_call_survives_allocation_failures(
        with_icons(state),
        "var/icon/i = icon('a.dmi')\ni.Blend(icon('a.dmi', \"facing\"), ICON_OR)\ni.Scale(40, "
        "40)\ni.Blend(\"#123\")\n"
        "i.Insert('mist.dmi', \"x\", NORTH)\nfcopy(i, \"x.dmi\")\n"
        "return list(icon_states('a.dmi'), icon_states(file(\"x.dmi\")), i.GetPixel(1, 1), image(i))");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(part_of_a_file_is_chosen),
                                       FIXTURE_TEST(pixels_move),
                                       FIXTURE_TEST(colours_change),
                                       FIXTURE_TEST(blending_rounds_as_byond_does),
                                       FIXTURE_TEST(a_blend_gains_directions_and_frames),
                                       FIXTURE_TEST(an_icon_is_built_by_inserting),
                                       FIXTURE_TEST(inserting_leaves_other_new_images_blank),
                                       FIXTURE_TEST(operators_leave_their_operands_alone),
                                       FIXTURE_TEST(equal_icons_are_one_value),
                                       FIXTURE_TEST(a_file_in_memory_is_copied),
                                       FIXTURE_TEST(what_cannot_be_done_is_named),
                                       FIXTURE_TEST(a_printed_look_is_drawn_elsewhere),
                                       FIXTURE_TEST(a_rollback_restores_an_icon_and_frees_the_rest),
                                       FIXTURE_TEST(edits_survive_lack_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
