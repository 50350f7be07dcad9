/* What strangers cannot reach: a running game's private folders, and what lies beside a wardrobe. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "server/site.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"

#include <stdio.h>
#include <unistd.h>

#define RED RGB(255, 0, 0)
#define CONFIG "{'':[{'type':'icon_state','icon_state':'','blend_mode':'overlay','color_ids':[1]}]}"

static void launch(Site *site, const char *option, const char *name) {
    const char *words[] = {"--threads=1", option, path_of(site->fixture, name), NULL};
    require(launch_server(&site->server, path_of(site->fixture, "saves"), words, site->messages));
}

static void link_to(Fixture *fixture, const char *target, const char *name) {
    require(symlink(target, path_of(fixture, name)) == 0);
}

static Response draw_icon(Site *site, const char *path) {
    return POST(site, "/api/draw", text_of(site->fixture, "{'icon':'%s'}", path));
}

static void write_running_game(Fixture *fixture) {
    write_text(fixture, "games/live/outpost.dme", "");
    write_pixel_icon(fixture, "games/live/icons/hat.dmi", RED);
    write_pixel_icon(fixture, "games/live/icons/data/chip.dmi", RED);
    write_text(fixture, "games/live/icons/hat.json", json_of(fixture, CONFIG));
    write_text(fixture, "games/live/secrets.toml", "{\"hunter2\": 1}");
    write_pixel_icon(fixture, "games/live/data/photos/1.png", RED);
    write_pixel_icon(fixture, "games/live/data/photos/a.png", RED);
    write_pixel_icon(fixture, "games/live/data/photos/A.png", RED);
    write_text(fixture, "games/live/data/pat/preferences.json", "{\"hunter2\": 1}");
    write_pixel_icon(fixture, "games/live/Tmp/1.png", RED);
    write_pixel_icon(fixture, "static/config/1.png", RED);
    write_text(fixture, "games/live/.git/config", "{\"hunter2\": 1}");
    link_to(fixture, "../.git/config", "games/live/icons/token.json");
    link_to(fixture, "../../static/config", "games/live/config");
    link_to(fixture, "../data/photos", "games/live/icons/album");
    link_to(fixture, "../data/photos/1.png", "games/live/icons/photo.png");
    link_to(fixture, "../config", "games/live/icons/settings");
    link_to(fixture, "../../icons/hat.dmi", "games/live/data/photos/hat.png");
}

static void ask_for_private_files(Site *site, const char *start, const char **replies) {
    static const char *const paths[] = {"data/photos/1.png",
                                        "DATA/Photos/1.PNG",
                                        "data\\\\photos\\\\1.png",
                                        "icons/../data/./photos/1.png",
                                        "data/PHOTOS/a.png",
                                        "data/photos/hat.png",
                                        "tmp/1.png",
                                        "config/1.png",
                                        "icons/album/1.png",
                                        "icons/album/hat.png",
                                        "icons/photo.png",
                                        "icons/settings/1.png",
                                        "icons/token.json#ffffff",
                                        "data/pat/preferences.json#ffffff",
                                        "icons/hat.json|../data/photos/1.png#ffffff",
                                        "icons/hat.json|./hat.dmi|x=../data/pat/preferences.json#ffffff",
                                        "icons/hat.json|./hat.dmi|x=../secrets.toml|./hat.dmi#ffffff"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *path = text_of(site->fixture, "%s%s", start, paths[i]);
        const char *reply = assert_response(draw_icon(site, path), 400, "error");
        assert_string_equal(reply, replies[i] ? replies[i] : reply);
        assert_null(strstr(reply, "hunter2"));
        replies[i] = reply;
    }
}

/* The replies must be the same as once the files are gone. */
static void check_game(Site *site, const char *start) {
    Fixture *fixture = site->fixture;
    const char *replies[32] = {0};
    assert_response(draw_icon(site, text_of(fixture, "%sicons/data/chip.dmi", start)), 200, "PNG");
    assert_response(draw_icon(site, text_of(fixture, "%sicons/hat.json#ffffff", start)), 200, "PNG");
    const char *floor = text_of(fixture, "/api/draw?background=%sdata/photos/1.png", start);
    assert_response(POST(site, floor, "{}"), 400, "no such file");
    ask_for_private_files(site, start, replies);
    static const char *const folders[] = {"games/live/data", "games/live/Tmp", "games/live/.git", "static"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        require(rename(path_of(fixture, folders[i]), path_of(fixture, text_of(fixture, "gone%zu", i))) == 0);
    }
    ask_for_private_files(site, start, replies);
}

static void a_checkout_keeps_its_private_folders(void **state) {
    Site *site = *state;
    write_running_game(site->fixture);
    write_outpost(site->fixture, "games/live/");
    launch(site, "--game", "games/live");
    check_game(site, "");
}

static void so_does_one_that_is_a_root(void **state) {
    Site *site = *state;
    write_running_game(site->fixture);
    launch(site, "--root", "games/live");
    check_game(site, "");
}

static void so_does_one_inside_a_root(void **state) {
    Site *site = *state;
    write_running_game(site->fixture);
    launch(site, "--root", "games");
    check_game(site, "live/");
}

static void where_a_private_folder_is_linked_to_is_private(void **state) {
    Site *site = *state;
    write_running_game(site->fixture);
    SITE_START(site, "--root", path_of(site->fixture, "games/live"));
    assert_response(draw_icon(site, "static/config/1.png"), 400, "no such file");
}

static void even_if_the_game_is_deep_in_the_same_root(void **state) {
    Site *site = *state;
    write_text(site->fixture, "host/games/live/outpost.dmb", "");
    write_pixel_icon(site->fixture, "host/static/photos/1.png", RED);
    write_pixel_icon(site->fixture, "host/logo.png", RED);
    link_to(site->fixture, "../../static", "host/games/live/data");
    launch(site, "--root", "host");
    assert_response(draw_icon(site, "static/photos/1.png"), 400, "no such file");
    assert_response(draw_icon(site, "logo.png"), 200, "PNG");
}

static void a_root_inside_a_private_folder_was_meant(void **state) {
    Site *site = *state;
    write_running_game(site->fixture);
    launch(site, "--root", "games/live/data/photos");
    assert_response(draw_icon(site, "1.png"), 200, "PNG");
}

static void only_what_a_wardrobe_names_is_served_from_its_folder(void **state) {
    static const char *const named[] = {"fez.dmi", "cap_f.dmi", "cap_m.dmi", "head.dmi", "art/toque.dmi"};
    Site *site = *state;
    Fixture *fixture = site->fixture;
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        write_pixel_icon(fixture, text_of(fixture, "home/%s", named[i]), RED);
    }
    write_text(fixture, "home/art/toque.json", json_of(fixture, CONFIG));
    write_pixel_icon(fixture, "home/cap_private.dmi", RED);
    write_pixel_icon(fixture, "home/Pictures/private.png", RED);
    write_pixel_icon(fixture, "saves/icons/given.dmi", RED);
    link_to(fixture, "../../home/Pictures/private.png", "saves/icons/link.png");
    write_text(fixture, "home/w.json",
               json_of(fixture,
                       "{'wardrobe':1,'include':['builtin'],'variables':{'cut':{'feminine':'f','':'m'}},"
                       "'clothing':[{'id':'fez','slot':'head','icon':'{id}.dmi','state':''},"
                       "{'id':'a','slot':'head','icon':'cap_{cut}.dmi','state':''},"
                       "{'id':'b','slot':'head','icon':'{zone}.dmi','state':''},"
                       "{'id':'c','slot':'head','icon':'art/toque.json{colors}','state':'',"
                       "'colors':['#ff0000']}]}"));
    launch(site, "--wardrobe", "home/w.json");
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        assert_response(draw_icon(site, named[i]), 200, "PNG");
    }
    assert_response(draw_icon(site, "given.dmi"), 200, "PNG");
    assert_response(GET(site, "/w/current/thumbnail/clothing/c.png"), 200, "PNG");
    assert_response(draw_icon(site, "Pictures/private.png"), 400, "no such file");
    assert_response(draw_icon(site, "cap_private.dmi"), 400, "no such file");
    assert_response(draw_icon(site, "art/toque.json|Pictures/private.png#ffffff"), 400, "no such file");
    assert_response(draw_icon(site, "w.json|fez.dmi#ffffff"), 400, "no such file");
    assert_response(draw_icon(site, "link.png"), 400, "outside the roots");
}

static void windows_hear_nothing_of_files_out_of_reach(void **state) {
    Site *site = *state;
    Fixture *fixture = site->fixture;
    write_running_game(fixture);
    write_text(fixture, "home/w.json", json_of(fixture, "{'wardrobe':1,'include':['builtin']}"));
    const char *words[] = {"--threads=1",
                           "--root",
                           path_of(fixture, "games/live"),
                           "--wardrobe",
                           path_of(fixture, "home/w.json"),
                           NULL};
    require(launch_server(&site->server, path_of(fixture, "saves"), words, site->messages));
    Tab *tab = &site_tab(site, NULL, "w")->tab;
    const char *base = held_text(tab, "constants.base");
    write_text(fixture, "games/live/data/photos/pat.png", "half");
    write_text(fixture, "home/diary.png", "half");
    write_pixel_icon(fixture, "games/live/icons/hat.dmi", RGB(0, 255, 0));
    while (text_equal(held_text(tab, "constants.base"), base)) {
        tab->listen(tab);
    }
    assert_done(tab, "change", "{'patch':{'real_name':'Pat'}}");
    assert_held(tab, "reload_error", "null");
}

static void a_long_cookie_header_keeps_the_player_or_is_refused(void **state) {
    static const char cookie[] = "likeness_player=0123456789abcdef0123456789abcdef";
    Site *site = *state;
    SITE_START(site, NULL);
    for (int size = 1000; size <= 17000; size += 4000) {
        const char *forms[] = {text_of(site->fixture, "Cookie: a=%0*d; %s\r\n", size, 0, cookie),
                               text_of(site->fixture, "Cookie: a=%0*d\r\nCookie: %s\r\n", size, 0, cookie)};
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            Response response = link_upgrade(site_link(site), "/socket", forms[i]);
            assert_true(response.status == 101 || size > 12000);
            assert_true(response.status != 101 ||
                        memmem(response.head.start, response.head.length, cookie, strlen(cookie)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(a_checkout_keeps_its_private_folders),
        SITE_TEST(so_does_one_that_is_a_root),
        SITE_TEST(so_does_one_inside_a_root),
        SITE_TEST(where_a_private_folder_is_linked_to_is_private),
        SITE_TEST(even_if_the_game_is_deep_in_the_same_root),
        SITE_TEST(a_root_inside_a_private_folder_was_meant),
        SITE_TEST(only_what_a_wardrobe_names_is_served_from_its_folder),
        SITE_TEST(windows_hear_nothing_of_files_out_of_reach),
        SITE_TEST(a_long_cookie_header_keeps_the_player_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
