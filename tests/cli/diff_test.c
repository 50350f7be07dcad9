#include "base/json.h"
#include "base/system.h"
#include "base/util.h"
#include "icon/icon.h"
#include "support/command.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"

#define RED RGB(255, 0, 0)
#define BLUE RGB(0, 0, 255)
#define FILLS(...) .fills = ((const Pixel[]){__VA_ARGS__})
#define WRITE_DMI(fixture, name, side, ...)                                                                  \
    write_dmi(fixture, name, side, side, (const TinyState[]){__VA_ARGS__},                                   \
              sizeof((const TinyState[]){__VA_ARGS__}) / sizeof(TinyState))
#define GIT(fixture, ...) assert_status(CLI_WITH(fixture, ((Streams){.launcher = git_words}), __VA_ARGS__), 0)

static const char *const git_words[] = {
    "/usr/bin/env", "git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", NULL};

/* A line for each entry of out/index.json, with those of these keys that it has. */
static const char *listed(Fixture *fixture, const char *keys) {
    JsonDocument index = {0};
    assert_ok(json_parse(&index, span_of(read_bytes(fixture, "out/index.json", NULL)), &fixture->error),
              fixture->error);
    const char *lines = "";
    JSON_FOR_EACH (entry, index.root) {
        const char *separator = "";
        for (Span rest = span_of(keys); rest.length;) {
            Span key = span_take(&rest, ' ');
            const Json *value = json_member(entry, text_of(fixture, "%.*s", (int)key.length, key.start));
            if (value) {
                lines = text_of(fixture, "%s%s%s", lines, separator,
                                value->type == JSON_STRING ? value->text
                                                           : text_of(fixture, "%d", (int)value->number));
                separator = " ";
            }
        }
        lines = text_of(fixture, "%s\n", lines);
    }
    json_free(&index);
    return lines;
}

static void states_are_added_removed_and_changed(void **state) {
    Fixture *fixture = *state;
    WRITE_DMI(fixture, "a.dmi", 2, {"same", FILLS(RED)}, {"gone", FILLS(RED)}, {"dyed", FILLS(RED)},
              {"turns", FILLS(RED)}, {"twin", FILLS(RED)}, {"twin", FILLS(RED)},
              {"clear", FILLS(RGBA(9, 9, 9, 0))},
              {"slow", .frames = 2, .extra = "delay = 1,1", FILLS(RED, BLUE)});
    WRITE_DMI(fixture, "b.dmi", 2, {"slow", .frames = 2, .extra = "delay = 1,3", FILLS(RED, BLUE)},
              {"twin", FILLS(RED)}, {"twin", FILLS(BLUE)}, {"turns", .dirs = 4, FILLS(RED, RED, BLUE, RED)},
              {"dyed", FILLS(RGB(254, 0, 0))}, {"same", .extra = "movement = 1", FILLS(RED)},
              {"same", FILLS(RED)}, {"clear", FILLS(0)});
    Outcome outcome = assert_status(CLI(fixture, "diff", "a.dmi", "b.dmi", "-o", "out"), 0);
    assert_contains(outcome.output, "4 states changed, 1 added, 1 removed.\n");
    assert_string_equal(listed(fixture, "name change facings pixels note"),
                        "dyed changed 1 4\n"
                        "gone removed 1 4\n"
                        "same added 1 4 the movement state\n"
                        "slow changed 1 4 other delays\n"
                        "turns changed 4 4 directions 1 to 4\n"
                        "twin changed 1 4\n");
    assert_contains(read_bytes(fixture, "out/index.html", NULL),
                    "\"1-dyed.before.png\":\"data:image/png;base64,");
    lk_icon *moving = lk_icon_read(path_of(fixture, "out/4-slow.changes.png"), &fixture->error);
    assert_ok(moving, fixture->error);
    assert_true(moving->is_apng);
    lk_icon_free(moving);

    assert_contains(assert_status(CLI(fixture, "diff", "a.dmi", "a.dmi", "-o", "out"), 0).output,
                    "No differences");
    assert_string_equal(read_bytes(fixture, "out/index.json", NULL), "[]\n");
}

static void each_changed_pixel_is_marked_by_its_kind(void **state) {
    Fixture *fixture = *state;
    write_icon(fixture, "a.dmi", 4, 1, (Pixel[]){0, RED, RED, RED});
    write_icon(fixture, "b.dmi", 4, 1, (Pixel[]){RED, 0, BLUE, RED});
    assert_status(CLI(fixture, "diff", "a.dmi", "b.dmi", "-o", "out"), 0);
    assert_string_equal(listed(fixture, "pixels changes"), "3 1-.changes.png\n");
    lk_icon *marks = lk_icon_read(path_of(fixture, "out/1-.changes.png"), &fixture->error);
    assert_ok(marks, fixture->error);
    Image image = icon_image(marks, &marks->states[0], 0, 0);
    const Pixel expected[] = {RGB(0x2f, 0xd0, 0x7a), RGB(0xff, 0x4d, 0x5e), RGB(0xff, 0xc2, 0x33),
                              RGBA(63, 63, 63, 85)};
    for (int x = 0; x < 4; x++) {
        assert_int_equal(image_get(&image, x, 0), expected[x]);
    }
    lk_icon_free(marks);
}

static void names_stay_text(void **state) {
    Fixture *fixture = *state;
    write_text(fixture, "old/readme.txt", "");
    WRITE_DMI(fixture, "new/*a*\n.dmi", 1, {"../</script>|`[x](y) @team www.a.b _c_d", FILLS(RED)});
    assert_status(CLI(fixture, "diff", "old", "new", "-o", "out", "--url", "https://example.invalid/a b"), 0);
    assert_string_equal(listed(fixture, "name file"), "../</script>|`[x](y) @team www.a.b _c_d *a*\n.dmi\n");
    assert_contains(read_bytes(fixture, "out/index.html", NULL), "../\\u003c/script>|");
    const char *markdown = read_bytes(fixture, "out/index.md", NULL);
    assert_contains(markdown, "### States of <code>&#42;a&#42;&#63;.dmi</code>\n");
    assert_contains(
        markdown,
        "| <code>../&#60;/script&#62;&#124;&#96;&#91;x&#93;(y) &#64;team www&#46;a.b &#95;c_d</code>");
    assert_contains(
        markdown,
        "src=\"https://example.invalid/a%20b/1-_____script____x__y___team_www_a_b__c_d.after.png\"");
}

static void folders_show_only_their_own_icons(void **state) {
    Fixture *fixture = *state;
    WRITE_DMI(fixture, "old/icons/hat.dmi", 1, {"hat", FILLS(RED)});
    WRITE_DMI(fixture, "old/icons/gone.DMI", 1, {"cap", FILLS(RED)});
    write_text(fixture, "new/icons/hat.dmi", "<<<<<<< ours");
    write_text(fixture, "new/game.dme", "");
    WRITE_DMI(fixture, "new/data/photo.dmi", 1, {"private", FILLS(RED)});
    assert_status(CLI(fixture, "diff", "old", "new", "-o", "out", "--states-only"), 0);
    assert_string_equal(listed(fixture, "kind name change"),
                        "state cap removed\nfile icons/hat.dmi changed\n");
    Outcome outcome = assert_status(CLI(fixture, "diff", "old", "new", "-o", "out"), 0);
    assert_contains(outcome.messages, "only states are compared, since the old game cannot be read");
    assert_contains(outcome.output, "so only DMIs were compared.");
    assert_contains(read_bytes(fixture, "out/index.md", NULL), "> Warning: <code>only states");
}

static void mistakes_are_refused(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "a.dmi", RED);
    assert_refused(CLI(fixture, "diff", "a.dmi", "-o", "out"), 2, "OLD and NEW");
    assert_refused(CLI(fixture, "diff", "a.dmi", "a.dmi"), 2, "-o FOLDER");
    assert_refused(CLI(fixture, "diff", "a.dmi", "b.dmi", "-o", "out"), 1, "b.dmi");
    assert_refused(CLI(fixture, "diff", ".", "a.dmi", "-o", "out"), 1, "two DMIs, or two checkouts");
    assert_refused(CLI(fixture, "diff", "--since=--output=x", "-o", "out"), 1, "is no revision");
    assert_refused(CLI(fixture, "diff", "--since", "", "-o", "out"), 1, "the revision is empty");
    assert_int_equal(count_files(fixture), 1);
}

static bool is_there(Fixture *fixture, const char *name) {
    return path_kind(path_of(fixture, name)) == PATH_FILE;
}

static void an_earlier_reports_pictures_are_removed(void **state) {
    Fixture *fixture = *state;
    WRITE_DMI(fixture, "a.dmi", 1, {"hat", FILLS(RED)}, {"cap", FILLS(RED)});
    WRITE_DMI(fixture, "b.dmi", 1, {"hat", FILLS(BLUE)}, {"cap", FILLS(RGB(0, 255, 0))});
    WRITE_DMI(fixture, "c.dmi", 1, {"hat", FILLS(RED)}, {"cap", FILLS(BLUE)});
    write_text(fixture, "out/9-mine.after.png", "mine");
    assert_status(CLI(fixture, "diff", "a.dmi", "b.dmi", "-o", "out"), 0);
    assert_true(is_there(fixture, "out/2-hat.after.png"));
    assert_status(CLI(fixture, "diff", "a.dmi", "c.dmi", "-o", "out"), 0);
    assert_false(is_there(fixture, "out/2-hat.before.png") || is_there(fixture, "out/2-hat.after.png") ||
                 is_there(fixture, "out/2-hat.changes.png"));
    assert_true(is_there(fixture, "out/1-cap.after.png") && is_there(fixture, "out/9-mine.after.png"));
}

static void an_earlier_index_removes_nothing_but_its_own_pictures(void **state) {
    Fixture *fixture = *state;
    const char *mine[] = {"up.png", "out/sub/in.png", "out/notes.txt", "out/compared.png", "out/photo.png"};
    write_pixel_icon(fixture, "a.dmi", RED);
    for (size_t i = 0; i < COUNT_OF(mine); i++) {
        write_text(fixture, mine[i], "mine");
    }
    write_text(fixture, "out/index.json",
               "[{\"change\": \"changed\", \"kind\": \"state\", \"file\": \"compared.png\", \"before\": "
               "\"../up.png\","
               " \"after\": \"sub/in.png\", \"changes\": \"notes.txt\"}, {\"file\": \"photo.png\", "
               "\"after\": \"photo.png\"}, 7]");
    assert_status(CLI(fixture, "diff", "a.dmi", "a.dmi", "-o", "out"), 0);
    for (size_t i = 0; i < COUNT_OF(mine); i++) {
        assert_true(is_there(fixture, mine[i]));
    }
    write_text(fixture, "out/index.json", "[{");
    assert_status(CLI(fixture, "diff", "a.dmi", "a.dmi", "-o", "out"), 0);
}

static void an_earlier_gallerys_pictures_are_removed(void **state) {
    Fixture *fixture = outpost(state);
    assert_status(CLI(fixture, "gallery", "/obj/item/clothing", "--game", ".", "-o", "out"), 0);
    assert_true(is_there(fixture, "out/obj.item.clothing.under.png"));
    assert_status(CLI(fixture, "gallery", "/obj/item/clothing/head", "--game", ".", "-o", "out"), 0);
    assert_false(is_there(fixture, "out/obj.item.clothing.under.png"));
    assert_true(is_there(fixture, "out/obj.item.clothing.head.hood.png"));
}

static void commit(Fixture *fixture) {
    GIT(fixture, "init", "-q");
    GIT(fixture, "add", ".");
    GIT(fixture, "commit", "-q", "-m", "Before");
}

static void history_runs_nothing_that_a_repository_names(void **state) {
    Fixture *fixture = *state;
    WRITE_DMI(fixture, "game/hat.dmi", 1, {"hat", FILLS(RED)}, {"cap", FILLS(RED)});
    WRITE_DMI(fixture, "other.dmi", 1, {"other", FILLS(RED)});
    write_text(fixture, ".gitattributes", "* filter=mine diff=mine\n");
    commit(fixture);
    const char *settings[] = {"core.fsmonitor", "core.pager", "filter.mine.smudge", "diff.mine.textconv"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        GIT(fixture, "config", settings[i], text_of(fixture, "touch '%s'", path_of(fixture, "ran")));
    }
    WRITE_DMI(fixture, "game/hat.dmi", 1, {"hat", FILLS(BLUE)}, {"cap", FILLS(RED)});
    size_t count = count_files(fixture);
    const char *const launcher[] = {"/usr/bin/env", text_of(fixture, "TMPDIR=%s", fixture->folder), CLI_PATH,
                                    NULL};
    assert_status(
        CLI_WITH(fixture, (Streams){.launcher = launcher}, "diff", "game", "--since", "HEAD", "-o", "out"),
        0);
    assert_string_equal(listed(fixture, "file name change"), "hat.dmi hat changed\n");
    assert_refused(
        CLI_WITH(fixture, (Streams){.launcher = launcher}, "diff", "--since", "$(touch ran)", "-o", "out"), 1,
        "git: ");
    /* Only the report is new. */
    assert_int_equal(count_files(fixture), count + 1);
}

static void write_things(Fixture *fixture, const char *macro, const char *more) {
    write_text(
        fixture, "likeness_adapter.dm",
        text_of(
            fixture,
            "/mob/living/carbon/human/set_species()\n\t..()\n\tdna.colors = "
            "list(\"#ffffff\")\n\tupdate_body()\n"
            "/mob/living/carbon/human/shade/New()\n\t..()\n\tset_species(text2path(\"/datum/species/sh\" + "
            "\"ade\"))\n"
            "#define PAINT %s\n/obj/lamp{icon = 'icons/lamps.dmi'; icon_state = \"lamp\"}\n/obj/lamp/tall\n"
            "/obj/lamp/other/icon_state = \"other\"\n/obj/sign{icon = 'icons/swatch.dmi'; color = PAINT}\n"
            "/obj/item/clothing/head/bonnet{icon_state = \"bonnet\"; worn_icon = 'icons/bonnet.dmi'; "
            "slot_flags = ITEM_SLOT_HEAD}\n%s",
            macro, more));
}

static void write_art(Fixture *fixture, Pixel colour) {
    WRITE_DMI(fixture, "icons/lamps.dmi", 2, {"lamp", FILLS(colour)}, {"other", FILLS(RED)});
    WRITE_DMI(fixture, "icons/bonnet.dmi", 2, {"bonnet", FILLS(colour)});
}

static Fixture *committed_game(void **state) {
    Fixture *fixture = outpost(state);
    write_things(fixture, "\"#00ff00\"", "");
    write_art(fixture, RED);
    commit(fixture);
    return fixture;
}

static const char *since_commit(Fixture *fixture) {
    assert_string_equal(assert_status(CLI(fixture, "diff", "--since", "HEAD", "-o", "out"), 0).messages, "");
    return listed(fixture, "kind name change cause");
}

static void art_and_code_are_told_apart(void **state) {
    Fixture *fixture = committed_game(state);
    write_things(fixture, "\"#00ff00\"", "// Only a comment.\n");
    assert_string_equal(since_commit(fixture), "");

    write_art(fixture, BLUE);
    write_things(fixture, "\"#ffff00\"",
                 "/obj/lamp/tall/alpha = 128\n/obj/lamp/other/new_one\n/obj/unseen\n");
    assert_string_equal(since_commit(fixture), "state bonnet changed\n"
                                               "state lamp changed\n"
                                               "type /obj/lamp changed art\n"
                                               "type /obj/lamp/other/new_one added code\n"
                                               "type /obj/lamp/tall changed art and code\n"
                                               "type /obj/sign changed code\n"
                                               "worn /obj/item/clothing/head/bonnet changed art\n");
}

static void a_species_is_compared(void **state) {
    Fixture *fixture = committed_game(state);
    write_things(fixture, "\"#00ff00\"", "/datum/species/shade/limb_id = \"newt\"\n");
    assert_string_equal(since_commit(fixture),
                        "species shade changed code\ntype /mob/living/carbon/human/shade changed code\n");
}

static void a_type_that_shows_a_changed_one_is_compared(void **state) {
    Fixture *fixture = outpost(state);
    write_things(fixture, "\"#00ff00\"",
                 "/datum/kit/var/held = /obj/lamp\n/obj/stand/New()\n\tvar/datum/kit/kit = new /datum/kit\n"
                 "\toverlays += new kit.held\n/obj/truck/New()\n\toverlays += new /obj/stand\n");
    write_art(fixture, RED);
    commit(fixture);
    write_art(fixture, BLUE);
    assert_contains(since_commit(fixture), "type /obj/lamp/tall changed art\n"
                                           "type /obj/stand changed art\n"
                                           "type /obj/truck changed art\n"
                                           "worn /obj/item/clothing/head/bonnet changed art\n");
}

static void accessories_are_compared(void **state) {
    Fixture *fixture = outpost(state);
    for (int i = 0; i < 2; i++) {
        write_things(
            fixture, "\"#00ff00\"",
            text_of(fixture,
                    "/datum/sprite_accessory/underwear/%s{icon = 'icons/parts.dmi'; icon_state = \"slip\"}\n"
                    "/datum/sprite_accessory/spots{icon = 'icons/parts.dmi'; icon_state = \"spots\"}\n"
                    "/datum/sprite_accessory/tails/fan{icon = 'icons/parts.dmi'; icon_state = \"fan\"}\n"
                    "/datum/sprite_accessory/horns/fan{icon = 'icons/parts.dmi'; icon_state = \"fan\"}\n"
                    "/datum/sprite_accessory/%s{icon = 'icons/lewd/parts.dmi'; icon_state = \"slip\"}\n",
                    i ? "slip" : "trunks", i ? "rude" : "crude"));
        WRITE_DMI(fixture, "icons/parts.dmi", 32, {"slip", FILLS(RED)}, {"m_horns_fan_ADJ", FILLS(RED)},
                  {"male_spots_chest", FILLS(i ? BLUE : RED)}, {"m_tail_fan_BEHIND", FILLS(i ? BLUE : RED)});
        if (i == 0) {
            write_art(fixture, RED);
            WRITE_DMI(fixture, "icons/lewd/parts.dmi", 32, {"slip", FILLS(RED)});
            commit(fixture);
        }
    }
    assert_string_equal(since_commit(fixture),
                        "state m_tail_fan_BEHIND changed\n"
                        "state male_spots_chest changed\n"
                        "accessory /datum/sprite_accessory/spots changed art\n"
                        "accessory /datum/sprite_accessory/tails/fan changed art\n"
                        "accessory /datum/sprite_accessory/underwear/slip added code\n"
                        "accessory /datum/sprite_accessory/underwear/trunks removed code\n");
    assert_contains(read_bytes(fixture, "out/index.md", NULL), "--all compares everything");
}

static void a_changed_proc_has_everything_compared(void **state) {
    Fixture *fixture = outpost(state);
    const char *chain =
        "/proc/outer()\n\treturn inner()\n/obj/lamp/tall/New()\n\talpha = outer()\n/proc/inner()\n";
    write_things(fixture, "\"#00ff00\"", text_of(fixture, "%s\treturn 255\n", chain));
    write_art(fixture, RED);
    commit(fixture);
    write_things(fixture, "\"#00ff00\"", text_of(fixture, "%s\treturn 128\n", chain));
    assert_string_equal(since_commit(fixture), "type /obj/lamp/tall changed code\n");
    assert_null(strstr(read_bytes(fixture, "out/index.md", NULL), "--all"));
}

/* No rule follows a datum through a global proc. */
static void a_sample_finds_a_wide_change_that_reading_misses(void **state) {
    Fixture *fixture = *state;
    for (int i = 0; i < 2; i++) {
        write_text(
            fixture, i ? "new/game.dme" : "old/game.dme",
            text_of(fixture,
                    "/datum/paint/var/tone = \"%s\"\n/proc/outer()\n\tvar/datum/paint/paint = new\n\treturn "
                    "paint.tone\n"
                    "/atom/movable/icon = 'dot.dmi'\n/atom/movable/New()\n\tcolor = outer()\n/obj/crate\n",
                    i ? "#ff0000" : "#00ff00"));
        write_pixel_icon(fixture, i ? "new/dot.dmi" : "old/dot.dmi", RGB(255, 255, 255));
    }
    assert_status(CLI(fixture, "diff", "old", "new", "-o", "out"), 0);
    assert_contains(listed(fixture, "name change cause"), "/obj/crate changed code\n");
    assert_contains(read_bytes(fixture, "out/index.md", NULL), "<code>/atom/movable</code> and ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(states_are_added_removed_and_changed),
        FIXTURE_TEST(each_changed_pixel_is_marked_by_its_kind),
        FIXTURE_TEST(names_stay_text),
        FIXTURE_TEST(folders_show_only_their_own_icons),
        FIXTURE_TEST(mistakes_are_refused),
        FIXTURE_TEST(an_earlier_reports_pictures_are_removed),
        FIXTURE_TEST(an_earlier_index_removes_nothing_but_its_own_pictures),
        FIXTURE_TEST(an_earlier_gallerys_pictures_are_removed),
        FIXTURE_TEST(history_runs_nothing_that_a_repository_names),
        FIXTURE_TEST(art_and_code_are_told_apart),
        FIXTURE_TEST(a_species_is_compared),
        FIXTURE_TEST(a_type_that_shows_a_changed_one_is_compared),
        FIXTURE_TEST(accessories_are_compared),
        FIXTURE_TEST(a_changed_proc_has_everything_compared),
        FIXTURE_TEST(a_sample_finds_a_wide_change_that_reading_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
