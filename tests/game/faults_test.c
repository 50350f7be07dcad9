#include "base/util.h"
#include "support/command.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"

#define CHECK(fixture, ...) CLI(fixture, "wardrobe", "check", "--game=.", __VA_ARGS__)

static const Pixel inked[] = {RGB(9, 9, 9), RGB(9, 9, 9), RGB(9, 9, 9), RGB(9, 9, 9)};
static const Pixel clear[4];

/* The outpost's own sprites have one direction, so its faults go into base.json. */
static Fixture *with_baseline(void **state) {
    Fixture *fixture = outpost(state);
    const TinyState states[] = {{"good", 4, .fills = inked},
                                {"flat", .fills = inked},
                                {"unseen", 4, .fills = clear},
                                {"nothing", .fills = clear},
                                {"good", 4, .extra = "movement = 1", .fills = inked}};
    write_dmi(fixture, "icons/kit.dmi", 2, 2, states, COUNT_OF(states));
    write_text(fixture, "base.json", assert_status(CHECK(fixture, "--json"), 1).output);
    write_text(fixture, "outpost.dme",
               text_of(fixture, "%s#include \"code/more.dm\"\n", read_bytes(fixture, "outpost.dme", NULL)));
    return fixture;
}

#define HAT(name, vars)                                                                                      \
    "/obj/item/" name "{icon = 'icons/kit.dmi'; icon_state = \"good\"; worn_icon = 'icons/kit.dmi'; "        \
    "slot_flags = ITEM_SLOT_HEAD; " vars "}\n"

static void each_mistake_is_found_at_its_line(void **state) {
    Fixture *fixture = with_baseline(state);
    const TinyState twice[] = {{"a", .fills = inked}, {"a", .fills = inked}};
    write_dmi(fixture, "icons/twice.dmi", 2, 2, twice, 2);
    static const char *const rows[][2] = {
        {HAT("a", "worn_icon_state = \"goood\""),
         "worn head \"/obj/item/a\": icons/kit.dmi: no state \"goood\"; did you mean \"good\"?"},
        {HAT("b", "worn_icon_state = \"flat\""), "worn head \"/obj/item/b\": icons/kit.dmi: the state "
                                                 "\"flat\" has one direction, so it does not turn"},
        {HAT("c", "worn_icon_state = \"unseen\""),
         "worn head \"/obj/item/c\": icons/kit.dmi: the state \"unseen\" is blank"},
        {HAT("d", "lefthand_file = 'icons/kit.dmi'; inhand_icon_state = \"xx\""),
         "left hand \"/obj/item/d\": icons/kit.dmi: no state \"xx\""},
        {"/obj/item/e{icon = 'icons/kit.dmi'; icon_state = \"xx\"}\n",
         "icon \"/obj/item/e\": icons/kit.dmi: no state \"xx\""},
        {"/obj/machinery/f{icon = 'icons/kit.dmi'; icon_state = \"good\"; New(){icon_state = \"xx\"}}\n",
         "icon \"/obj/machinery/f\": icons/kit.dmi: no state \"xx\""},
        {"/obj/machinery/g{icon = 'icons/kit.dmi'; var/face = \"xx\"; New(){overlays += face}}\n",
         "overlay \"/obj/machinery/g\": icons/kit.dmi: no state \"xx\""},
        {"/mob/h{icon = 'icons/kit.dmi'; icon_state = \"good\"; var/icon_dead = \"xx\"}\n",
         "dead \"/mob/h\": icons/kit.dmi: no state \"xx\""},
        {"/mob/i{icon = 'icons/kit.dmi'; icon_state = \"xx\"; New(){CRASH(\"no\")}}\n",
         "icon \"/mob/i\": icons/kit.dmi: no state \"xx\""},
        {"/obj/j{icon = 'icons/gone.dmi'; icon_state = \"xx\"}\n",
         "icon \"/obj/j\": icons/gone.dmi: no such file in any root"},
        {"/obj/item/bodypart/k{limb_id = \"x\"; body_zone = \"x\"; get_limb_icon(){return "
         "list(image('icons/kit.dmi', \"x_x\"))}}\n",
         "limb \"/obj/item/bodypart/k\": icons/kit.dmi: no state \"x_x\""},
        {"/obj/l{icon_state = \"x\"; greyscale_config = /datum/greyscale_config/l; greyscale_colors = 1}\n",
         "greyscale \"/obj/l\": icons/kit.dmi: the game makes no icon from it"},
        {"/datum/sprite_accessory/hair/typo{name = \"Typo\"; icon_state = \"mopp\"}\n",
         "hair \"hair/typo\": icons/features.dmi: no state \"mopp\"; did you mean \"mop\"?"},
        {"/datum/sprite_accessory/tails/typo{name = \"Typo\"; icon_state = \"lon\"}\n",
         "part \"tails/typo\": icons/features.dmi: no state \"lon\""},
        {"/proc/never(){return list('icons/Kit.dmi', 'icons/twice.dmi')}\n",
         "icons/Kit.dmi is spelt icons/kit.dmi on the disk, so only Windows finds it"}};
    const char *code = "";
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        code = text_of(fixture, "%s%s", code, rows[i][0]);
    }
    write_text(fixture, "code/more.dm",
               text_of(fixture, "%s%s", code,
                       "/atom/var/greyscale_config\n/obj/l/var/greyscale_colors\n/datum/greyscale_config/l/"
                       "icon_file = 'icons/kit.dmi'\n"));
    Outcome outcome = assert_status(CHECK(fixture, "--baseline=base.json"), 1);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_contains(outcome.output, text_of(fixture, "code/more.dm:%zu: %s", i + 1, rows[i][1]));
    }
    assert_contains(outcome.output, "icons/twice.dmi:1: more than one state is called \"a\"");
    assert_contains(outcome.messages, text_of(fixture, " %zu more ", COUNT_OF(rows) + 1));
}

static void what_is_meant_is_no_fault(void **state) {
    Fixture *fixture = with_baseline(state);
    static const char *const lines[] = {
        HAT("plain", ""),
        HAT("hidden", "worn_icon_state = \"nothing\""),
        HAT("late", "worn_icon_state = \"xx\"; New(){worn_icon_state = \"good\"}"),
        HAT("optional", "lefthand_file = 'icons/left_hand.dmi'; New(){overlays += \"good_fill\"}"),
        "/datum/var/abstract_type\n",
        HAT("base", "worn_icon_state = \"xx\"; abstract_type = /obj/item/base"),
        "/obj/item/group{worn_icon = 'icons/kit.dmi'; slot_flags = ITEM_SLOT_HEAD}\n",
        "/obj/item/group/worn_icon_state = \"xx\"\n",
        "/obj/item/group/one/worn_icon_state = \"good\"\n",
        "/obj/item/clothing/head/hood/red/name = \"an old fault\"\n",
        "// 'icons/KIT.dmi'\n/* /* */ 'icons/KIT.dmi' */\n"};
    const char *code = "";
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        code = text_of(fixture, "%s%s", code, lines[i]);
    }
    write_text(fixture, "code/more.dm", code);
    assert_string_equal(assert_status(CHECK(fixture, "--baseline=base.json"), 0).output,
                        "There are no new faults.\n");
    assert_string_equal(assert_status(CHECK(fixture, "--only=/obj/item/plain"), 0).output,
                        "Nothing is missing.\n");
}

static void a_baseline_outlasts_moved_lines_and_names_stay_text(void **state) {
    Fixture *fixture = with_baseline(state);
    const char *code = "/obj/odd{icon = 'icons/kit.dmi'; icon_state = \"5%0A\\n::stop\xe9\"}\n";
    write_text(fixture, "code/a,b.dm", code);
    write_text(fixture, "code/more.dm", "#include \"a,b.dm\"\n");
    assert_string_equal(assert_status(CHECK(fixture, "--baseline=base.json", "--github"), 1).output,
                        "::error file=code/a%2Cb.dm,line=1,title=missing-state::icon \"/obj/odd\": "
                        "icons/kit.dmi: no state \"5%250A?::stop?\"\n");
    write_text(fixture, "base.json", CHECK(fixture, "--json").output);
    write_text(fixture, "code/more.dm", text_of(fixture, "\n\n%s", code));
    assert_string_equal(assert_status(CHECK(fixture, "--baseline=base.json", "--json"), 0).output,
                        "{\"check\":1,\"faults\":[\n]}\n");
}

static void the_report_lists_clothing_that_lacks_a_bodys_sprite(void **state) {
    Fixture *fixture = with_baseline(state);
    write_text(
        fixture, "code/more.dm",
        "#define CLOTHING_DIGITIGRADE_VARIATION 1\n#define CLOTHING_DIGITIGRADE_VARIATION_NO_NEW_ICON 2\n"
        "#define BODYSHAPE_DIGITIGRADE 1\n#define LEGS 1\n#define LOADOUT_ITEM_UNIFORM \"under\"\n"
        "/obj/item{var/supports_variations_flags; var/body_parts_covered}\n"
        "/mob/living/carbon/human/var/bodyshape\n"
        "/obj/item/clothing/shoes/build_worn_icon(file, state, layer)\n"
        "\treturn ..(loc:bodyshape ? 'icons/kit.dmi' : file, state, layer)\n"
        "/obj/item/clothing/shoes/slot_flags = ITEM_SLOT_FEET\n"
        "/obj/item/clothing/shoes/drawn{icon_state = \"good\"; supports_variations_flags = 1}\n"
        "/obj/item/clothing/shoes/claimed{icon_state = \"boots\"; supports_variations_flags = 1}\n"
        "/obj/item/clothing/shoes/excused{icon_state = \"boots\"; supports_variations_flags = 2}\n"
        "/datum/species{var/list/custom_worn_icons; proc/get_custom_worn_icon(){return null}}\n"
        "/datum/species/bird{id = \"bird\"; custom_worn_icons = list(\"head\" = 'icons/kit.dmi')}\n"
        "/obj/item/clothing/head/fitted{icon_state = \"good\"; slot_flags = ITEM_SLOT_HEAD}\n");
    const char *report = assert_status(CHECK(fixture, "--species-report"), 0).output;
    assert_contains(report, "digitigrade shoes \"/obj/item/clothing/shoes/boots\"");
    assert_contains(report, "code/more.dm:12: digitigrade shoes \"/obj/item/clothing/shoes/claimed\"");
    assert_contains(report, "bird head \"/obj/item/clothing/head/hood\"");
    assert_false(strstr(report, "drawn") || strstr(report, "excused") || strstr(report, "fitted") ||
                 strstr(report, "apron"));
    assert_contains(
        CHECK(fixture, "--baseline=base.json").output,
        "digitigrade shoes \"/obj/item/clothing/shoes/claimed\": icons/kit.dmi: no state \"boots\"");
}

static void mistaken_use_is_named(void **state) {
    Fixture *fixture = outpost(state);
    assert_refused(CLI(fixture, "wardrobe", "check", "--json"), 2, "need --game");
    assert_refused(CHECK(fixture, "--json", "--github"), 2, "choose one");
    assert_refused(CHECK(fixture, "--only=/obj/itme"), 1, "no type /obj/itme");
    assert_refused(CHECK(fixture, "--baseline=gone.json"), 1, "gone.json");
    static const char *const baselines[][2] = {{"", "the baseline"},
                                               {"[]", "not what `wardrobe check --json` prints"},
                                               {"{'check':2,'faults':[]}", "only format 1"},
                                               {"{'check':1,'faults':[3]}", "a fault needs \"kind\""}};
    for (size_t i = 0; i < COUNT_OF(baselines); i++) {
        write_text(fixture, "base.json", json_of(fixture, "%s", baselines[i][0]));
        assert_refused(CHECK(fixture, "--baseline=base.json"), 1, baselines[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_mistake_is_found_at_its_line),
        FIXTURE_TEST(what_is_meant_is_no_fault),
        FIXTURE_TEST(a_baseline_outlasts_moved_lines_and_names_stay_text),
        FIXTURE_TEST(the_report_lists_clothing_that_lacks_a_bodys_sprite),
        FIXTURE_TEST(mistaken_use_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
