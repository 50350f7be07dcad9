/* Saving files under a running server, in each way that editors do. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/thread.h"
#include "base/util.h"
#include "server/site.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define HATS "game/icons/hats.dmi"
#define CODE "game/code/hat.dm"
#define HAT                                                                                                  \
    "/obj/item/clothing/head/tile\n\tslot_flags = ITEM_SLOT_HEAD\n\tworn_icon = "                            \
    "'icons/hats.dmi'\n\ticon_state = \"cap\"\n"
#define HAT_PROC(line)                                                                                       \
    "/obj/item/clothing/head/tile/build_worn_icon(file, state, layer)\n\t" line                              \
    "\n\treturn ..(file, state, layer)\n"
#define WEARER "{'preview_pref':'loadout','loadout_list':{'/obj/item/clothing/head/tile':{}}}"

/* A hat that covers the tile, so a look is of its colour alone. */
static Span hats(Fixture *fixture, Pixel color) {
    const Pixel spare = RGB(1, 2, 3);
    const TinyState states[] = {{.name = "cap", .fills = &color}, {.name = "spare", .fills = &spare}};
    Span file = {0};
    write_dmi(fixture, ".scratch/hats", 32, 32, states, COUNT_OF(states));
    file.start = read_bytes(fixture, ".scratch/hats", &file.length);
    return file;
}

static void overwrite(Fixture *fixture, const char *name, Span bytes) {
    int file = open(path_of(fixture, name), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    require(file >= 0 && write(file, bytes.start, bytes.length) == (ssize_t)bytes.length && close(file) == 0);
}

static void move(Fixture *fixture, const char *from, const char *to) {
    require(rename(path_of(fixture, from), path_of(fixture, to)) == 0);
}

static const char *write_game(Fixture *fixture) {
    write_outpost(fixture, "game/");
    write_text(fixture, CODE, HAT_PROC("layer = layer") HAT);
    write_text(
        fixture, "game/outpost.dme",
        text_of(fixture, "%s#include \"code/hat.dm\"\n", read_bytes(fixture, "game/outpost.dme", NULL)));
    overwrite(fixture, HATS, hats(fixture, RGB(255, 0, 0)));
    return path_of(fixture, "game");
}

static Tab *open_preview_with(Site *site, const char *character, const char *headers) {
    Tab *tab = &site_tab_with(site, NULL, "w", headers)->tab;
    assert_done(tab, "replace_character", text_of(site->fixture, "{'character':%s}", character));
    tab_send(tab, "character_preview", "{}");
    await_key(tab, "character_preview");
    return tab;
}

static Tab *open_preview(Site *site, const char *character) {
    return open_preview_with(site, character, "");
}

static void await_part(Tab *tab, const char *path, const char *part) {
    while (!strstr(held(tab, path), part)) {
        tab->listen(tab);
    }
}

static void await_color(Site *site, Tab *tab, Pixel color) {
    Fixture *fixture = site->fixture;
    const char *name = text_of(fixture, ".scratch/%x.dmi", color);
    write_filled_icon(fixture, name, 32, 32, color);
    const char *truth = POST(site, "/api/preview", text_of(fixture, "{'icon':'%s'}", name)).body.start;
    await_part(tab, "character_preview.image", json_by_path(fixture, truth, "image"));
}

static void an_icon_shows_however_it_is_saved(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    SITE_START(site, "--game", write_game(fixture));
    Tab *tab = open_preview(site, WEARER);
    Tab *other_player = open_preview(site, WEARER);
    await_color(site, tab, RGB(255, 0, 0));
    const char *base = held_text(tab, "constants.base");

    overwrite(fixture, HATS, hats(fixture, RGB(0, 1, 0)));
    await_color(site, tab, RGB(0, 1, 0));
    await_color(site, other_player, RGB(0, 1, 0));
    assert_string_not_equal(held_text(tab, "constants.base"), base);

    overwrite(fixture, HATS ".tmp", hats(fixture, RGB(0, 2, 0)));
    move(fixture, HATS ".tmp", HATS);
    await_color(site, tab, RGB(0, 2, 0));

    move(fixture, HATS, HATS "~");
    await_part(tab, "preview_error", "hats.dmi");
    overwrite(fixture, "game/icons/Hats.DMI", hats(fixture, RGB(0, 3, 0)));
    await_color(site, tab, RGB(0, 3, 0));
    assert_held(tab, "preview_error", "null");

    /* As a change of branch might do it. */
    Span file = hats(fixture, RGB(0, 4, 0));
    write_bytes(fixture, ".scratch/icons/hats.dmi", file.start, file.length);
    write_outpost(fixture, ".scratch/");
    move(fixture, "game/icons", ".scratch/old");
    move(fixture, ".scratch/icons", "game/icons");
    await_color(site, tab, RGB(0, 4, 0));
    overwrite(fixture, HATS, hats(fixture, RGB(0, 5, 0)));
    await_color(site, tab, RGB(0, 5, 0));
}

static void half_an_icon_leaves_the_last_picture(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    SITE_START(site, "--game", write_game(fixture));
    Tab *tab = open_preview(site, WEARER);
    const char *base = held_text(tab, "constants.base");
    Span file = hats(fixture, RGB(0, 0, 255));
    size_t half = file.length / 2;
    double start = monotonic_seconds();
    int descriptor = open(path_of(fixture, HATS), O_WRONLY | O_TRUNC);
    require(descriptor >= 0 && write(descriptor, file.start, half) == (ssize_t)half);
    await_part(tab, "reload_error", "icons/hats.dmi");
    /* The editor was given time to write the rest. */
    assert_true(monotonic_seconds() - start > 0.19);
    assert_string_equal(held_text(tab, "constants.base"), base);
    Tab *newcomer = open_preview(site, WEARER);
    await_color(site, newcomer, RGB(255, 0, 0));
    assert_contains(held(newcomer, "reload_error"), "icons/hats.dmi");

    require(write(descriptor, file.start + half, file.length - half) > 0 && close(descriptor) == 0);
    await_color(site, tab, RGB(0, 0, 255));
    assert_held(tab, "reload_error", "null");
}

static void code_is_read_again_and_its_faults_spoil_nothing(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    SITE_START(site, "--game", write_game(fixture));
    Tab *tab = open_preview(site, WEARER);
    const char *code = read_bytes(fixture, CODE, NULL);
    const char *project = read_bytes(fixture, "game/outpost.dme", NULL);
    overwrite(fixture, CODE, span_of(text_of(fixture, "%s\tworn_icon_state = \"spa", code)));
    await_part(tab, "reload_error", "code/hat.dm:");

    /* Icons go on showing meanwhile. */
    overwrite(fixture, HATS, hats(fixture, RGB(0, 9, 0)));
    await_color(site, tab, RGB(0, 9, 0));
    assert_contains(held(tab, "reload_error"), "code/hat.dm:");

    overwrite(fixture, CODE, span_of(text_of(fixture, "%s\tworn_icon_state = \"spare\"\n", code)));
    await_color(site, tab, RGB(1, 2, 3));
    assert_held(tab, "reload_error", "null");

    overwrite(fixture, "game/outpost.dme",
              span_of(text_of(fixture, "%s#include \"mod/deep/new.dm\"\n", project)));
    await_part(tab, "reload_error", "new.dm");
    write_text(fixture, "game/mod/deep/new.dm", "/obj/item/clothing/head/tile/worn_icon_state = \"cap\"\n");
    await_color(site, tab, RGB(0, 9, 0));
}

static void a_saved_proc_shows_and_one_that_fails_leaves_the_last_picture(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    SITE_START(site, "--game", write_game(fixture));
    Tab *tab = open_preview(site, WEARER);
    Tab *stranger = open_preview_with(site, WEARER, "X-Forwarded-For: 192.0.2.1\r\n");
    overwrite(fixture, CODE, span_of(HAT_PROC("state = \"spare\"") HAT));
    await_color(site, tab, RGB(1, 2, 3));
    const char *good = held_text(tab, "character_preview.image");

    overwrite(fixture, CODE, span_of(HAT_PROC("state = nonsense") HAT));
    await_part(tab, "reload_error", "code/hat.dm:2");
    await_part(stranger, "reload_error", "own machine");

    overwrite(fixture, CODE, span_of(HAT_PROC("CRASH(\"no brim\")") HAT));
    await_part(tab, "preview_error", "code/hat.dm:2: no brim");
    await_part(stranger, "preview_error", "own machine");
    assert_null(strstr(held(stranger, "preview_warnings"), ".dm"));
    assert_contains(held(tab, "preview_error"), "code/human.dm:");
    assert_held(tab, "reload_error", "null");
    assert_string_equal(held_text(tab, "character_preview.image"), good);
    assert_null(strstr(
        assert_response(POST(site, "/api/fitting/preview", "{'character':" WEARER "}"), 200, "own machine"),
        "hat.dm:"));

    overwrite(fixture, CODE, span_of(HAT_PROC("state = \"cap\"") HAT));
    await_color(site, tab, RGB(255, 0, 0));
    assert_held(tab, "preview_error", "null");
}

static void await_saved_proc(Site *site, const char *checkout) {
    SITE_START(site, "--game", checkout);
    Tab *tab = open_preview(site, WEARER);
    overwrite(site->fixture, CODE, span_of(HAT_PROC("state = \"spare\"") HAT));
    await_color(site, tab, RGB(1, 2, 3));
}

static void a_saved_proc_shows_in_a_game_named_by_its_project(void **state) {
    Site *site = *state;
    await_saved_proc(site, text_of(site->fixture, "%s/outpost.dme", write_game(site->fixture)));
}

static void a_saved_proc_shows_in_a_game_named_by_a_roundabout_path(void **state) {
    Site *site = *state;
    await_saved_proc(site, text_of(site->fixture, "%s/code/../", write_game(site->fixture)));
}

static void a_part_is_warned_of_only_if_it_has_none_of_its_layers(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    const char *game = write_game(fixture);
    write_text(fixture, CODE,
               "/datum/sprite_accessory/tails/typo{name = \"Typo\"; icon_state = \"lung\"}\n"
               "/mob/living/carbon/human/part_sprites(kind, ending, layer)\n"
               "\treturn ..() + ..(kind, \"ADJ\", layer)\n");
    SITE_START(site, "--game", game);
    assert_null(strstr(held(open_preview(site, "{'feature_tail':'Long'}"), "preview_warnings"), "no state"));
    await_part(open_preview(site, "{'feature_tail':'Typo'}"), "preview_warnings", "m_tail_lung");
}

static void a_wardrobe_file_is_followed_through_a_link(void **state) {
    static const char form[] = "{'wardrobe':1,'include':['builtin'],'clothing':[{'id':'cap','slot':'head',"
                               "'layer':-1,'icon':'hats.dmi','state':'%s'}]}";
    Site *site = *state;
    Fixture *fixture = site->fixture;
    Span file = hats(fixture, RGB(7, 0, 0));
    write_bytes(fixture, ".mine/hats.dmi", file.start, file.length);
    const char *target = write_text(fixture, ".elsewhere/real.json", json_of(fixture, form, "cap"));
    require(symlink(target, path_of(fixture, ".mine/wardrobe.json")) == 0);
    SITE_START(site, "--wardrobe", path_of(fixture, ".mine/wardrobe.json"));
    Tab *tab = open_preview(site, "{'preview_pref':'loadout','loadout_list':{'cap':{}}}");
    await_color(site, tab, RGB(7, 0, 0));
    overwrite(fixture, ".elsewhere/real.json", span_of("{\"wardrobe\": 1, \"clo"));
    await_part(tab, "reload_error", "real.json");
    overwrite(fixture, ".elsewhere/real.json", span_of(json_of(fixture, form, "spare")));
    await_color(site, tab, RGB(1, 2, 3));
    assert_held(tab, "reload_error", "null");
}

static void the_routes_take_a_games_wardrobe(void **state) {
    Site *site = *state;
    SITE_START(site, "--game", write_game(site->fixture));
    assert_response(GET(site, "/w/current/thumbnail/clothing/%2Fobj%2Fitem%2Fclothing%2Fhead%2Ftile.png"),
                    200, "PNG");
    assert_response(POST(site, "/api/fitting/layers", "{'character':" WEARER "}"), 200, "\"icons/hats.dmi\"");
    assert_response(POST(site, "/api/fitting/preview", "{'character':{'species':'newt'}}"), 200, "\"newt\"");
    assert_response(POST(site, "/api/lineup?scale=1&feminine=true", "{'id':'/obj/item/clothing/head/cap'}"),
                    200, "PNG");
    assert_response(POST(site, "/api/lineup", "{'id':'/obj/item/clothing/head/kap'}"), 400, "did you mean");
    assert_response(POST(site, "/api/import", "{'character1':{'version':3,'hairstyle_name':'Tuft'}}"), 200,
                    "Tuft");
    assert_response(POST(site, "/api/import", "{}"), 400, "character1");
    assert_response(POST(site, "/api/icon", "hello"), 400, "not a PNG or DMI");
    assert_response(site_request(site, "POST", "/api/icon", "Content-Length: 16777217\r\n", NULL), 413,
                    "16 MiB");
    assert_response(site_request(site, "POST", "/api/import", "Content-Length: 4194305\r\n", NULL), 413,
                    "4 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(an_icon_shows_however_it_is_saved),
        SITE_TEST(half_an_icon_leaves_the_last_picture),
        SITE_TEST(code_is_read_again_and_its_faults_spoil_nothing),
        SITE_TEST(a_saved_proc_shows_and_one_that_fails_leaves_the_last_picture),
        SITE_TEST(a_part_is_warned_of_only_if_it_has_none_of_its_layers),
        SITE_TEST(a_wardrobe_file_is_followed_through_a_link),
        SITE_TEST(a_saved_proc_shows_in_a_game_named_by_its_project),
        SITE_TEST(a_saved_proc_shows_in_a_game_named_by_a_roundabout_path),
        SITE_TEST(the_routes_take_a_games_wardrobe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
