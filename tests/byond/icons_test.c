/* Flat icons, run-time icons and files that change, through the library as a game loads it. */
#define EXPORT_PREFIX "likeness_"
#include "byond/game.h"

#define JSON(...) json_of(game.fixture, __VA_ARGS__)
#define WITH_ALPHA(color, alpha) (((color)&0xffffffU) | (Pixel)(alpha) << 24)

/* "" is one grey image. The red of each other image is its place in the file: from 10 in "four", and from 20
 * in "eight". */
static Game start_with_icons(Fixture *fixture) {
    Game game = start_game(fixture);
    Pixel sides[MOST_DIRS];
    Pixel corners[MOST_DIRS];
    for (unsigned i = 0; i < MOST_DIRS; i++) {
        sides[i] = RGB(10 + i, 0, 0);
        corners[i] = RGB(20 + i, 0, 0);
    }
    const TinyState states[] = {{.fills = &(Pixel){RGB(200, 200, 200)}},
                                {.name = "white", .fills = &(Pixel){RGB(255, 255, 255)}},
                                {.name = "four", .dirs = 4, .fills = sides},
                                {.name = "eight", .dirs = 8, .fills = corners}};
    write_dmi(fixture, "t.dmi", 32, 32, states, COUNT_OF(states));
    write_dmi(fixture, "named.dmi", 8, 8, &states[1], 1);
    write_filled_icon(fixture, "wide.dmi", 64, 48, RGB(0, 0, 255));
    write_filled_icon(fixture, "clear.dmi", 32, 32, 0);
    return game;
}

/* Free it. */
static lk_icon *flat_icon(const Game *game, const char *look, const char *defaults, const char *no_anim) {
    Fixture *fixture = game->fixture;
    assert_contains(CALL(game, "flat_icon", json_of(fixture, "%s", look), json_of(fixture, "%s", defaults),
                         "flat.dmi", no_anim),
                    "{\"warnings\":[],");
    lk_icon *icon = read_icon(fixture, "flat.dmi");
    require(icon->info.state_count == 1 && icon->states[0].facts.dirs == 1 && !*icon->states[0].facts.name);
    require(unlink("flat.dmi") == 0);
    return icon;
}

#define WHITE "'icon':'t.dmi','icon_state':'white'"
#define BLUE_ON "'icon':'wide.dmi','layer':"

static void a_flat_icon_follows_get_flat_icons_rules(void **state) {
    Game game = start_with_icons(*state);
    const Pixel white = RGB(255, 255, 255);
    const Pixel blue = RGB(0, 0, 255);
    const struct {
        const char *look, *defaults;
        Pixel corner; /* The bottom left. */
    } cases[] = {
        /* The camera's lit tile, and a mob that it will turn and move by itself. */
        {"{" WHITE ",'blend_mode':4,'underlays':[{" WHITE ",'color':'#292319','blend_mode':1}]}", "", white},
        {"{'blend_mode':4,'underlays':[{" WHITE "}]}", "", 0},
        {"{'icon':'named.dmi','icon_state':'white','transform':[0,1,9,-1,0,9],'pixel_x':3,'pixel_z':3,"
         "'invisibility':101}",
         "", white},
        {"{" WHITE ",'filters':[{'type':'alpha','render_source':'*elsewhere'}]}", "", white},
        {"{" WHITE ",'vis_contents':[{'icon':'wide.dmi'}]}", "", white},
        /* Directions. */
        {"{'icon':'t.dmi','icon_state':'eight'}", "{'dir':5}", RGB(26, 0, 0)},
        {"{'icon':'t.dmi','icon_state':'eight','dir':10}", "null", RGB(25, 0, 0)},
        {"{'icon':'t.dmi','icon_state':'four','dir':9}", "{}", RGB(13, 0, 0)},
        {"{'icon':'t.dmi','icon_state':'four','dir':12}", "", RGB(12, 0, 0)},
        {"{'icon':'t.dmi','icon_state':'four','dir':16}", "", RGB(10, 0, 0)},
        {"{'icon':'t.dmi','icon_state':'four','dir':1}", "{'dir':4}", RGB(11, 0, 0)},
        {"{'icon':'t.dmi','icon_state':'four','dir':2}", "{'dir':4}", RGB(12, 0, 0)},
        {"{" WHITE ",'dir':8,'overlays':[{'icon_state':'four','dir':2}]}", "{'dir':0}", RGB(13, 0, 0)},
        /* Defaults, which the look's own vars come before. */
        {"{'icon_state':''}", "{" WHITE ",'dir':null,'blend_mode':null,'color':null}", white},
        {"{'icon':'t.dmi','icon_state':'four'}", "{'icon':'wide.dmi','icon_state':'white'}", RGB(10, 0, 0)},
        {"{'icon':'t.dmi','icon_state':'lost'}", "", RGB(200, 200, 200)},
        {"{'overlays':[{" WHITE "}]}", "{'blend_mode':2}", 0},
        {"{'overlays':[{" WHITE "}]}", "{'color':'red'}", white},
        {"{'overlays':[{}]}", "{'color':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1,0,0,1,1]}", blue},
        {"{'appearance_flags':2,'overlays':[{}]}", "{'color':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1,0,0,1,1]}", 0},
        /* Colour, alpha and the arithmetic of /icon. */
        {"{'icon':'t.dmi','color':'#ff8103','alpha':100}", "", WITH_ALPHA(RGB(200, 101, 2), 100)},
        {"{'icon':'t.dmi','color':[0,0,0,0,0,0,0.5,0,0]}", "", RGB(100, 0, 0)},
        {"{" WHITE ",'color':'red','alpha':9,'overlays':[{'icon':'wide.dmi'}]}", "", WITH_ALPHA(blue, 9)},
        {"{'overlays':[{" WHITE ",'color':'#ff333380'},{" WHITE ",'color':'#0000ff80'}]}", "",
         WITH_ALPHA(RGB(127, 25, 153), 192)},
        {"{'icon':'t.dmi','overlays':[{'icon':'wide.dmi','blend_mode':2}]}", "", blue},
        /* A matrix can make an overlay's clear pixels visible. */
        {"{'overlays':[{'icon':'clear.dmi','color':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1,0,0,1,1]}]}", "", blue},
        /* Order, planes and offsets. */
        {"{" WHITE ",'layer':3,'overlays':[{" BLUE_ON "2}]}", "", white},
        {"{" WHITE ",'layer':3,'underlays':[{" BLUE_ON "4}]}", "", blue},
        {"{'overlays':[{" BLUE_ON "-2},{" WHITE ",'layer':-3}]}", "", blue},
        {"{'overlays':[{" BLUE_ON "5},{" WHITE ",'layer':5}]}", "", white},
        {"{" WHITE ",'overlays':[{" BLUE_ON "-1000}]}", "", 0},
        {"{" WHITE ",'plane':-4,'overlays':[{" BLUE_ON "-1,'plane':13}]}", "", white},
        {"{" WHITE ",'plane':-4,'overlays':[{" BLUE_ON "-1,'plane':-4}]}", "", blue},
        {"{" WHITE ",'overlays':[{'icon':'wide.dmi','pixel_x':2,'pixel_w':-1}]}", "", white},
        {"{" WHITE ",'overlays':[{'icon':'wide.dmi','pixel_y':-40,'pixel_z':-7}]}", "", blue},
        {"{" WHITE ",'overlays':[{'icon':'wide.dmi','pixel_y':-48}]}", "", white},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lk_icon *icon = flat_icon(&game, cases[i].look, cases[i].defaults, "1");
        Pixel corner = icon_pixel(icon, 0, 0, 0, icon->info.height - 1);
        lk_icon_free(icon);
        if (corner != cases[i].corner) {
            fail_msg("%s with %s: %08x, not %08x", cases[i].look, cases[i].defaults, corner, cases[i].corner);
        }
    }
    end_game(&game);
}

static void a_flat_icon_is_the_size_of_its_roots_icon(void **state) {
    Game game = start_with_icons(*state);
    const struct {
        const char *look;
        int width, height;
        Pixel top_right;
    } cases[] = {
        {"{" WHITE ",'overlays':[{'icon':'wide.dmi','pixel_x':-16,'pixel_y':-8}]}", 32, 32, RGB(0, 0, 255)},
        {"{'icon':'wide.dmi','transform':[2,0,0,0,2,0],'overlays':[{" WHITE "}]}", 64, 48, RGB(0, 0, 255)},
        {"{'overlays':[{'icon':'named.dmi','icon_state':'white'}]}", 32, 32, 0},
        {"{'icon':'named.dmi','overlays':[{'icon':'wide.dmi'}]}", 32, 32, RGB(0, 0, 255)},
        {"{'icon':'wide.dmi','alpha':0}", 32, 32, 0},
        {"null", 32, 32, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lk_icon *icon = flat_icon(&game, cases[i].look, "", "0");
        assert_int_equal(icon->info.width, cases[i].width);
        assert_int_equal(icon->info.height, cases[i].height);
        assert_int_equal(icon_pixel(icon, 0, 0, cases[i].width - 1, 0), cases[i].top_right);
        lk_icon_free(icon);
    }
    end_game(&game);
}

static void a_flat_icon_of_no_image_is_no_file(void **state) {
    Game game = start_with_icons(*state);
    size_t files = count_files(game.fixture);
    const char *none = JSON("{'warnings':[],'frames':0}");
    assert_string_equal(CALL(&game, "flat_icon", "{}", "", "f.dmi"), none);
    assert_string_equal(CALL(&game, "flat_icon", JSON("{'icon':'named.dmi'}"), "", "f.dmi"), none);
    assert_contains(CALL(&game, "flat_icon", JSON("{'icon':'b.dmi'}"), "", "f.dmi"), "b.dmi: no such file");
    assert_contains(CALL(&game, "flat_icon", "null", "", "f.png"), "must end in .dmi");
    assert_int_equal(count_files(game.fixture), files);
    end_game(&game);
}

static void a_picture_faces_any_direction(void **state) {
    Game game = start_with_icons(*state);
    const char *look = JSON("{'icon':'t.dmi','icon_state':'eight'}");
    CALL(&game, "draw", look, "p.dmi", JSON("{'facing':5}"));
    assert_int_equal(file_pixel(game.fixture, "p.dmi", 0, 0), RGB(26, 0, 0));
    CALL(&game, "draw", look, "p.dmi", JSON("{'facing':12}"));
    assert_int_equal(file_pixel(game.fixture, "p.dmi", 0, 0), RGB(22, 0, 0));
    end_game(&game);
}

static void a_colour_that_is_none_is_white_with_a_warning(void **state) {
    Game game = start_with_icons(*state);
    const char *reply = CALL(&game, "flat_icon", JSON("{" WHITE ",'color':'#sixhex'}"), "", "f.dmi");
    assert_contains(reply, "{\"warnings\":[\"");
    assert_int_equal(file_pixel(game.fixture, "f.dmi", 0, 0), RGB(255, 255, 255));
    end_game(&game);
}

static void a_flat_icon_moves_unless_told_not_to(void **state) {
    Game game = start_with_icons(*state);
    const Pixel fills[] = {RGB(1, 2, 3), RGB(4, 5, 6)};
    write_dmi(game.fixture, "b.dmi", 4, 4, &(TinyState){.frames = 2, .extra = "delay = 1,3", .fills = fills},
              1);
    const char *look = "{" WHITE ",'overlays':[{'icon':'b.dmi'}]}";
    lk_icon *icon = flat_icon(&game, look, "", "0");
    const lk_icon_state *written = lk_icon_get_state(icon, 0);
    require(written->frames == 2 && written->delays[0] == 1 && written->delays[1] == 3 && written->loop == 0);
    assert_int_equal(icon_pixel(icon, 0, 1, 0, 31), fills[1]);
    assert_int_equal(icon_pixel(icon, 0, 1, 4, 31), RGB(255, 255, 255));
    lk_icon_free(icon);
    icon = flat_icon(&game, look, "", "1");
    assert_int_equal(lk_icon_get_state(icon, 0)->frames, 1);
    assert_int_equal(icon_pixel(icon, 0, 0, 0, 31), fills[0]);
    lk_icon_free(icon);
    end_game(&game);
}

static const char *kept(const Game *game, const char *name, Pixel color) {
    write_pixel_icon(game->fixture, name, color);
    const char *reply = CALL(game, "keep_icon", name);
    assert_contains(reply, "{\"path\":\"");
    require(unlink(name) == 0);
    const char *path = reply + strlen("{\"path\":\"");
    return text_of(game->fixture, "%.*s", (int)strcspn(path, "\""), path);
}

static void a_run_time_icon_is_named_by_its_bytes(void **state) {
    Game game = start_game(*state);
    const char *green = kept(&game, "tmp/1.dmi", RGB(0, 1, 0));
    const char *blue = kept(&game, "tmp/1.dmi", RGB(0, 0, 1));
    assert_string_equal(kept(&game, "tmp/2.dmi", RGB(0, 1, 0)), green);
    assert_memory_equal(green, "tmp/", 4);
    assert_int_equal(file_pixel(game.fixture, green, 0, 0), RGB(0, 1, 0));
    assert_int_equal(file_pixel(game.fixture, blue, 0, 0), RGB(0, 0, 1));
    assert_contains(CALL(&game, "keep_icon", "tmp/1.dmi"), "tmp/1.dmi: ");
    end_game(&game);
}

/* Every call that draws a look, with what it replied and wrote. */
static void draw_every_way(const Game *game, const char *look, const char *results[3]) {
    results[0] = collect(game, CALL(game, "draw_async", look));
    results[1] = CALL(game, "preview", look);
    results[2] = CALL(game, "flat_icon", look, "", "flat.dmi");
    if (*results[2] == '{') {
        results[2] = text_of(game->fixture, "%x", file_pixel(game->fixture, "flat.dmi", 0, 0));
    }
}

static void every_call_sees_a_file_change_and_go(void **state) {
    Game game = start_game(*state);
    write_text(game.fixture, "a.json",
               JSON("{'':[{'type':'icon_state','icon_state':'','blend_mode':'add'}]}"));
    const char *const names[] = {"a.dmi", "./A.DMI", "a.json#ffffff"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *look = JSON("{'icon':'%s'}", names[i]);
        const char *results[3][3];
        write_pixel_icon(game.fixture, "a.dmi", RGB(255, 0, 0));
        draw_every_way(&game, look, results[0]);
        write_pixel_icon(game.fixture, "a.dmi", RGB(0, 255, 0));
        draw_every_way(&game, look, results[1]);
        require(unlink("a.dmi") == 0);
        draw_every_way(&game, look, results[2]);
        for (size_t way = 0; way < 3; way++) {
            assert_string_not_equal(results[0][way], results[1][way]);
            assert_null(strstr(results[1][way], "no such file"));
            assert_contains(results[2][way], "no such file");
        }
    }
    end_game(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_flat_icon_follows_get_flat_icons_rules),
        FIXTURE_TEST(a_flat_icon_is_the_size_of_its_roots_icon),
        FIXTURE_TEST(a_flat_icon_of_no_image_is_no_file),
        FIXTURE_TEST(a_picture_faces_any_direction),
        FIXTURE_TEST(a_colour_that_is_none_is_white_with_a_warning),
        FIXTURE_TEST(a_flat_icon_moves_unless_told_not_to),
        FIXTURE_TEST(a_run_time_icon_is_named_by_its_bytes),
        FIXTURE_TEST(every_call_sees_a_file_change_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
