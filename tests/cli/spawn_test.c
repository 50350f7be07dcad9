/* likeness spawn, and likeness gallery */
#include "base/file.h"
#include "base/json.h"
#include "support/command.h"
#include "support/outpost.h"
#include "support/page.h"
#include "support/tiny_dmi.h"

#define RED RGB(255, 0, 0)
#define BLUE RGB(0, 0, 255)

static const char things[] =
    "/obj/sign{icon = 'icons/signs.dmi'; icon_state = \"red\"; name = \"\\improper Sign\"}\n"
    "/obj/sign/var/level = 1\n"
    "/obj/sign/var/kind\n"
    "/obj/sign/New()\n\tdesc = \"level [level + 1] [kind]\"\n\tpixel_x = 5\n"
    "/obj/sign/lit/New()\n\tsuffix = \"[level]\"\n\t..()\n\toverlays += \"blue\"\n"
    "/obj/sign/late/New()\n\tspawn(1)\n\t\ticon_state = \"blue\"\n\twhile(TRUE)\n\t\tsleep(10)\n"
    "/obj/sign/broken/New()\n\ticon_state = \"blue\"\n\tCRASH(\"no wires\")\n"
    "/obj/sign/unwritten/New()\n\ticon_state = \"blue\"\n\tno_such_proc()\n"
    "/obj/sign/noisy/New()\n\thum()\n\ticon_state = \"blue\"\n"
    "/obj/sign/proc/hum()\n\tCRASH(\"no speaker\")\n"
    "/obj/sign/gone/New()\n\tdel(src)\n"
    "/obj/sign/blinking/icon_state = \"blink\"\n"
    "/obj/sign/lost/icon = 'icons/lost.dmi'\n"
    "/obj/sign/lewd/icon = 'icons/lewd/signs.dmi'\n"
    "/obj/sign/rude/name = \"</script><img src=x onerror=alert(1)>\"\n"
    "/turf/open/floor/painted/New()\n\tcolor = \"#00ff00\"\n";

static void write_signs(Fixture *fixture) {
    const TinyState states[] = {{"red", .fills = (Pixel[]){RED}},
                                {"blue", .fills = (Pixel[]){BLUE}},
                                {"blink", .frames = 2, .fills = (Pixel[]){RED, BLUE}}};
    write_dmi(fixture, "icons/signs.dmi", 32, 32, states, 3);
    write_dmi(fixture, "icons/lewd/signs.dmi", 32, 32, states, 3);
}

static Fixture *game(void **state) {
    Fixture *fixture = outpost(state);
    write_text(fixture, "likeness_adapter.dm", things);
    write_signs(fixture);
    return fixture;
}

/* Of no family, with more code after the things. */
static Fixture *plain_game(void **state, const char *code) {
    Fixture *fixture = *state;
    write_text(fixture, "plain.dme", text_of(fixture, "%s%s", things, code));
    write_signs(fixture);
    return fixture;
}

#define SPAWN(...) CLI(fixture, "spawn", "--game", ".", __VA_ARGS__)
#define SPAWNED(...) assert_status(SPAWN(__VA_ARGS__), 0)
#define GALLERY(...) CLI(fixture, "gallery", "--game", ".", "-o", "out", __VA_ARGS__)
#define STATE(name) "\"icon_state\":\"" name "\""

static void a_thing_is_as_its_code_leaves_it(void **state) {
    Fixture *fixture = game(state);
    Outcome lit = SPAWNED("/obj/sign/lit");
    assert_string_equal(lit.messages, "");
    assert_status(CLI_FED(fixture, lit.output, "draw", "-", "--game", "outpost.dme", "-o", "lit.png"), 0);
    assert_int_equal(png_file(fixture, "lit.png").pixels[10], BLUE);
    assert_contains(SPAWNED("/obj/sign/late").output, STATE("blue"));
    assert_contains(SPAWNED("/turf/open/floor/painted").output, "\"color\":\"#00ff00\"");
    assert_string_equal(SPAWNED(" obj.sign\\lit/").output, lit.output);
}

static void a_thing_that_waits_to_be_smoothed_is(void **state) {
    Fixture *fixture = game(state);
    add_code(fixture, "\n#define SMOOTH_QUEUED 4\n/atom/var/smoothing_flags\n"
                      "/atom/proc/smooth_icon()\n\ticon_state = \"blue\"\n"
                      "/obj/sign/joined/smoothing_flags = SMOOTH_QUEUED\n");
    assert_contains(SPAWNED("/obj/sign/joined").output, STATE("blue"));
    assert_contains(SPAWNED("/obj/sign").output, STATE("red"));
}

static void a_blank_picture_is_told_of(void **state) {
    Fixture *fixture = game(state);
    add_code(fixture, "\n/obj/covered{icon = 'icons/signs.dmi'; icon_state = \"red\"; invisibility = 60}\n");
    assert_contains(SPAWNED("/obj/covered").messages, "its picture is blank");
    assert_status(GALLERY("/obj/covered"), 0);
    assert_contains(read_bytes(fixture, "out/index.json", NULL), "\"blank\":true");
}

static void vars_are_set_before_new(void **state) {
    Fixture *fixture = game(state);
    const char *look = SPAWNED("/obj/sign/lit", "--var", "level=4", "--var", "kind = /obj/lamp", "--var",
                               "name=007", "--var", "dir=EAST")
                           .output;
    assert_contains(look, "\"suffix\":\"4\"");
    assert_contains(look, "level 5 /obj/lamp");
    assert_contains(look, "\"name\":\"007\"");
    assert_contains(look, "\"dir\":4");
    assert_refused(SPAWN("/obj/sign", "--var", "levle=4"), 1, "no var \"levle\"; did you mean \"level\"");
    assert_refused(SPAWN("/obj/sign", "--var", "level"), 1, "name=value");
    assert_refused(SPAWN("/obj/sign", "--var", "kind=/obj/nothing"), 1, "no type /obj/nothing");
    assert_refused(SPAWN("/obj/sign", "--var", "type=1"), 1, "type cannot be 1");
}

static void a_mistyped_path_gets_near_ones(void **state) {
    Fixture *fixture = game(state);
    assert_refused(SPAWN("/obj/sing/lit"), 1, "did you mean \"/obj/sign/lit\"");
    assert_refused(SPAWN("apron"), 1, "did you mean \"/obj/item/clothing/suit/apron\"");
    assert_refused(SPAWN("/"), 1, "no type");
    assert_refused(SPAWN("/datum/job"), 1, "not an object");
    assert_refused(CLI(fixture, "spawn", "/obj/sign"), 2, "--game");
}

static void assert_declared(Outcome outcome, const char *cause) {
    assert_contains(outcome.output, STATE("red"));
    assert_contains(outcome.messages, "only its declared appearance");
    assert_contains(outcome.messages, cause);
}

static void a_type_that_fails_has_its_declared_appearance(void **state) {
    Fixture *fixture = game(state);
    assert_declared(SPAWNED("/obj/sign/broken"), "no wires");
    assert_declared(SPAWNED("/obj/sign/unwritten"), "no_such_proc");
    assert_declared(SPAWNED("/obj/sign/gone"), "deletes itself");
    assert_contains(SPAWNED("/obj/sign/broken", "--var", "alpha=9").output, "\"alpha\":9");
    Outcome noisy = SPAWNED("/obj/sign/noisy");
    assert_contains(noisy.output, STATE("blue"));
    assert_contains(noisy.messages, "no speaker");
}

static void a_game_with_no_adapter_is_started_by_its_world(void **state) {
    Fixture *fixture = plain_game(state, "/var/motto\n/world/New()\n\tmotto = \"onward\"\n"
                                         "/obj/sign/motto/New()\n\tdesc = motto\n");
    Outcome outcome = SPAWNED("/obj/sign/motto");
    assert_contains(outcome.output, "onward");
    assert_string_equal(outcome.messages, "");
    assert_refused(SPAWN("/obj/sign", "--worn"), 1, "nobody to wear");
}

static void a_game_that_does_not_start_has_declared_appearances(void **state) {
    Fixture *fixture = plain_game(state, "/world/New()\n\tCRASH(\"no database\")\n");
    assert_declared(SPAWNED("/obj/sign/late"), "no database");
    plain_game(state, "/proc/load()\n\tno_such_loader()\n/var/loaded = load()\n");
    assert_declared(SPAWNED("/obj/sign/late"), "no_such_loader");
}

static void a_human_wears_an_outfit_or_an_item(void **state) {
    Fixture *fixture = game(state);
    const char *cook = SPAWNED("/datum/outfit/assistant/cook", "--species", "human").output;
    assert_contains(cook, STATE("apron"));
    assert_contains(cook, STATE("boots"));
    /* The game lets no newt wear boots. */
    const char *newt =
        SPAWNED("/datum/outfit/assistant/cook", "--species", "Newt", "--var", "head=null").output;
    assert_contains(newt, STATE("apron"));
    assert_null(strstr(newt, STATE("boots")));
    assert_null(strstr(newt, STATE("hood")));
    assert_contains(SPAWNED("/obj/item/clothing/head/hood", "--worn").output, "icons/worn.dmi");
    assert_contains(SPAWNED("/obj/item/spoon", "--worn").output, "icons/left_hand.dmi");
    assert_refused(SPAWN("/datum/outfit", "--species", "nwet"), 1, "newt");
    assert_refused(SPAWN("/obj/sign", "--species", "newt"), 1, "has no species");
    assert_refused(SPAWN("/turf", "--worn"), 1, "cannot be worn");
}

static void adult_content_is_off_unless_asked_for(void **state) {
    Fixture *fixture = game(state);
    assert_refused(SPAWN("/obj/sign/lewd"), 1, "without the adult content option");
    assert_contains(SPAWNED("/obj/sign/lewd", "--adult-content").output, "icons/lewd/signs.dmi");
}

static bool has_file(Fixture *fixture, const char *name) {
    return file_stamp(path_of(fixture, name), &(FileStamp){0});
}

static const Json *entry_of(const JsonDocument *index, const char *type) {
    JSON_FOR_EACH (entry, index->root) {
        if (text_equal(json_member(entry, "type")->text, type)) {
            return entry;
        }
    }
    fail_at(__FILE__, __LINE__, "the index lacks %s", type);
}

static void a_gallery_goes_on_past_a_bad_type(void **state) {
    Fixture *fixture = game(state);
    Outcome outcome = assert_status(GALLERY("/obj/sign"), 1);
    assert_contains(outcome.messages, "/obj/sign/lost: icons/lost.dmi");
    assert_contains(outcome.output, "9 drawn (3 only as declared), 1 failed, 1 left out");
    assert_false(has_file(fixture, "out/obj.sign.lewd.png") || has_file(fixture, "out/obj.sign.lost.png"));
    Image lit = png_file(fixture, "out/obj.sign.lit.png");
    assert_int_equal(lit.pixels[0], BLUE);

    JsonDocument index = {0};
    assert_ok(json_parse(&index, span_of(read_bytes(fixture, "out/index.json", NULL)), &fixture->error),
              fixture->error);
    const Json *sign = entry_of(&index, "/obj/sign");
    assert_string_equal(json_member(sign, "name")->text, "Sign");
    assert_string_equal(json_member(sign, "file")->text, "obj.sign.png");
    assert_int_equal(json_member(sign, "width")->number, 32);
    assert_int_equal(json_member(entry_of(&index, "/obj/sign/blinking"), "frames")->number, 2);
    assert_contains(json_member(entry_of(&index, "/obj/sign/lost"), "error")->text, "icons/lost.dmi");
    assert_contains(json_member(entry_of(&index, "/obj/sign/broken"), "warnings")->first->text, "no wires");
    json_free(&index);

    size_t size = 0;
    const char *moving = read_bytes(fixture, "out/obj.sign.blinking.png", &size);
    assert_non_null(memmem(moving, size, "acTL", 4));
}

static void the_page_holds_its_pictures_and_names_stay_text(void **state) {
    Fixture *fixture = game(state);
    assert_status(GALLERY("/obj/sign/rude"), 0);
    const char *page = read_bytes(fixture, "out/index.html", NULL);
    assert_contains(page, "\\u003c/script>\\u003cimg src=x");
    assert_contains(page, "\"data:image/png;base64,");
    assert_null(strstr(page, "<img"));
}

static void a_gallery_takes_picture_options(void **state) {
    Fixture *fixture = game(state);
    assert_status(GALLERY("/obj/item/clothing/head/hood", "--worn", "--facing", "all", "--scale", "2"), 0);
    assert_contains(read_bytes(fixture, "out/index.json", NULL),
                    "\"width\":256,\"height\":64,\"frames\":1,\"blank\":false");
    assert_status(GALLERY("/obj/sign/blinking", "--gif", "--still"), 0);
    assert_contains(read_bytes(fixture, "out/index.json", NULL), "\"frames\":1");
    assert_memory_equal(read_bytes(fixture, "out/obj.sign.blinking.gif", NULL), "GIF", 3);
    assert_refused(CLI(fixture, "gallery", "/obj/sign", "--game", "."), 2, "-o FOLDER");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_thing_is_as_its_code_leaves_it),
        FIXTURE_TEST(a_thing_that_waits_to_be_smoothed_is),
        FIXTURE_TEST(a_blank_picture_is_told_of),
        FIXTURE_TEST(vars_are_set_before_new),
        FIXTURE_TEST(a_mistyped_path_gets_near_ones),
        FIXTURE_TEST(a_type_that_fails_has_its_declared_appearance),
        FIXTURE_TEST(a_game_with_no_adapter_is_started_by_its_world),
        FIXTURE_TEST(a_game_that_does_not_start_has_declared_appearances),
        FIXTURE_TEST(a_human_wears_an_outfit_or_an_item),
        FIXTURE_TEST(adult_content_is_off_unless_asked_for),
        FIXTURE_TEST(a_gallery_goes_on_past_a_bad_type),
        FIXTURE_TEST(the_page_holds_its_pictures_and_names_stay_text),
        FIXTURE_TEST(a_gallery_takes_picture_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
