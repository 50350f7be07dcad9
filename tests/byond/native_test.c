/* Our own calls, through the library as a game loads it. */
#define EXPORT_PREFIX "likeness_"
#include "byond/game.h"

#include "base/base64.h"

#include <likeness/preview.h>

#define JSON(...) json_of(game.fixture, __VA_ARGS__)
#define RED "{'icon':'a.dmi'}"

/* The text of a reply's member, which is a number or has no escapes. */
static char *member(const Game *game, const char *reply, const char *key) {
    const char *name = text_of(game->fixture, "\"%s\":", key);
    assert_contains(reply, name);
    const char *value = strstr(reply, name) + strlen(name);
    bool is_text = *value == '"';
    return text_of(game->fixture, "%.*s", (int)strcspn(value + is_text, is_text ? "\"" : ",}"),
                   value + is_text);
}

#define assert_stat(game, key, value) assert_string_equal(member(game, CALL(game, "stats"), key), value)

static void a_look_becomes_a_png_or_a_dmi(void **state) {
    Game game = start_game(*state);
    const char *look = JSON("{'icon':'a.dmi','color':'#800000','pixel_x':-2,'colour':1}");
    const char *reply = CALL(&game, "draw", look, "out/a.png");
    assert_contains(reply, JSON("],'width':34,'height':32,'x':2,'y':0,'facings':4,'frames':1}"));
    assert_contains(reply, "unknown key");
    assert_int_equal(file_pixel(game.fixture, "out/a.png", 3 * 34, 31), RGB(128, 0, 0));

    const char *options = JSON("{'facing':4,'Canvas':'TILE','scale':2,'background':'blue','time':null}");
    collect(&game, CALL(&game, "draw_async", JSON(RED), "b.DMI", options));
    lk_icon *icon = read_icon(game.fixture, "b.DMI");
    assert_int_equal(lk_icon_get_state(icon, 0)->dirs, 1);
    assert_int_equal(icon_pixel(icon, 0, 0, 1, 62), RGB(255, 0, 0));
    assert_int_equal(icon_pixel(icon, 0, 0, 2, 62), RGB(0, 0, 255));
    lk_icon_free(icon);

    Buffer png = {0};
    const char *url = member(&game, CALL(&game, "draw", JSON(RED), "", JSON("{'lights':'off'}")), "image");
    require(data_url_decode(url, &png, NULL));
    write_bytes(game.fixture, "c.png", png.data, png.size);
    buffer_free(&png);
    assert_in_range(file_pixel(game.fixture, "c.png", 0, 31), RGB(25, 0, 0), RGB(26, 0, 0));
    end_game(&game);
}

static void an_animated_dmi_has_every_frame(void **state) {
    Game game = start_game(*state);
    const Pixel fills[] = {RGB(1, 2, 3), RGB(4, 5, 6)};
    write_dmi(game.fixture, "b.dmi", 32, 32,
              &(TinyState){.frames = 2, .extra = "delay = 1,3", .fills = fills}, 1);
    CALL(&game, "draw", JSON("{'icon':'b.dmi'}"), "c.dmi", JSON("{'animate':1}"));
    lk_icon *icon = read_icon(game.fixture, "c.dmi");
    const lk_icon_state *written = lk_icon_get_state(icon, 0);
    require(written->dirs == 4 && written->frames == 2 && written->delays[1] == 3);
    assert_int_equal(icon_pixel(icon, 0, 4, 0, 0), fills[1]);
    lk_icon_free(icon);
    end_game(&game);
}

static void a_preview_is_the_c_apis_drawing(void **state) {
    Game game = start_game(*state);
    Fixture *fixture = game.fixture;
    const char *glowing = JSON("{'icon':'a.dmi','overlays':[{'icon':'a.dmi','plane':13}]}");
    lk_renderer *renderer = lk_renderer_new(fixture->context, NULL);
    lk_preview_options options = {.size = sizeof options, .lights_off = true};
    const lk_drawing *drawing = lk_preview(renderer, look(fixture, "%s", glowing), &options, NULL);
    lk_bytes json;
    require(
        lk_drawing_json(drawing, &(lk_drawing_label){sizeof(lk_drawing_label), 7, 2, "moth"}, &json, NULL));
    const char *expected = text_of(fixture, "{\"warnings\":[],\"drawing\":%s}", keep_bytes(fixture, &json));
    lk_drawing_release(drawing);
    lk_renderer_free(renderer);
    assert_contains(expected, "glow_frames");
    const char *given = JSON("{'lights_off':1,'id':7,'slot':2,'species':'moth'}");
    assert_string_equal(CALL(&game, "preview", glowing, given), expected);
    assert_string_equal(collect(&game, CALL(&game, "preview_async", glowing, given)), expected);
    end_game(&game);
}

static void bad_arguments_get_a_message_and_no_object(void **state) {
    Game game = start_game(*state);
    const char *const cases[][5] = {
        {"look: empty", "draw", "", "", ""},
        {"b.dmi: no such file", "draw", "{'icon':'b.dmi'}", "", ""},
        {"builtin/eyes.dmi: no such file", "draw", "{'icon':'builtin/eyes.dmi'}", "", ""},
        {"must end in .png or .dmi", "draw", RED, "a.gif", "[]"},
        {"a.dmi/b.png: cannot", "draw", RED, "a.dmi/b.png", "null"},
        {"$.scael: no option \"scael\"; did you mean", "draw", RED, "", "{'scael':2}"},
        {"$.scale: scale takes a whole number from 1 to 256", "draw", RED, "", "{'scale':1e30}"},
        {"$.scale: scale takes a whole number", "draw", RED, "", "{'scale':1.5}"},
        {"$.canvas: canvas takes grow|tile", "draw", RED, "", "{'canvas':1}"},
        {"$.animate: animate takes true or false", "draw", RED, "", "{'animate':'no'}"},
        {"facing", "draw", RED, "", "{'facing':256}"},
        {"expected an object", "preview", RED, "[1]", ""},
        {"$.additions: no option", "preview", RED, "{'additions':{}}", ""},
        {"$.overlays[0]: \"9\" is not a handle", "intern", "{'overlays':['9']}", "", ""},
        {"expected a list", "release", "1", "", ""},
        {"leads outside", "inline_icon", "../a.dmi", "", ""},
        {"mebibytes: expected a whole number", "set_budget", "-1", "", ""},
        {"window: expected a whole number", "scheduler_open", "x", "0", "0"},
        {"now: expected a number", "scheduler_open", "1", "0", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *reply = CALL(&game, cases[i][1], JSON("%s", cases[i][2]), JSON("%s", cases[i][3]),
                                 JSON("%s", cases[i][4]));
        assert_contains(reply, cases[i][0]);
        assert_int_not_equal(reply[0], '{');
    }
    end_game(&game);
}

static const char *intern(const Game *game, const char *look) {
    return member(game, CALL(game, "intern", look), "handle");
}

static void a_handle_stands_for_its_look_until_it_is_released(void **state) {
    Game game = start_game(*state);
    const char *inner = intern(&game, JSON(RED));
    const char *outer = intern(&game, JSON("{'pixel_x':3,'overlays':['%s']}", inner));
    const char *whole = CALL(&game, "draw", JSON("{'underlays':[{'pixel_x':3,'overlays':[" RED "]}]}"));
    assert_stat(&game, "handles", "2");
    assert_string_equal(CALL(&game, "release", JSON("['%s','%s','x',4]", inner, inner)),
                        JSON("{'released':1}"));
    assert_string_equal(CALL(&game, "draw", JSON("{'underlays':['%s']}", outer)), whole);
    assert_contains(CALL(&game, "draw", JSON("'%s'", inner)), "has been released");
    CALL(&game, "release", JSON("['%s']", outer));
    assert_stat(&game, "handle_bytes", "0");
    assert_stat(&game, "interned", "0");
    assert_string_not_equal(intern(&game, JSON(RED)), inner);
    end_game(&game);
}

static void releasing_spoils_no_earlier_job_and_serves_no_later_one(void **state) {
    Game game = start_game(*state);
    const char *ids[100][2];
    for (int i = 0; i < (int)COUNT_OF(ids); i++) {
        const char *look = JSON("'%s'", intern(&game, JSON("{'icon':'a.dmi','alpha':%d}", i + 1)));
        ids[i][0] = CALL(&game, "draw_async", look, text_of(game.fixture, "%d.png", i), JSON("{'scale':3}"));
        CALL(&game, "release", JSON("[%s]", look));
        ids[i][1] = CALL(&game, "draw_async", look);
    }
    for (int i = 0; i < (int)COUNT_OF(ids); i++) {
        assert_contains(collect(&game, ids[i][0]), "\"frames\":1");
        assert_int_equal(file_pixel(game.fixture, text_of(game.fixture, "%d.png", i), 0, 95),
                         RGBA(255, 0, 0, i + 1));
        assert_contains(collect(&game, ids[i][1]), "has been released");
    }
    assert_stat(&game, "interned", "0");
    end_game(&game);
}

static void handles_that_are_never_released_meet_a_limit(void **state) {
    Game game = start_game(*state);
    const char *large = JSON("{'name':'%0*d'}", 12 << 20, 0);
    const char *first = intern(&game, large);
    intern(&game, large);
    assert_contains(CALL(&game, "intern", large), "past the limit of 32 MiB");
    CALL(&game, "release", JSON("['%s']", first));
    assert_string_equal(intern(&game, large), "3");
    end_game(&game);
}

static void an_inline_icon_needs_no_file(void **state) {
    Game game = start_game(*state);
    const char *expected = CALL(&game, "draw", JSON(RED));
    const char *url = member(&game, CALL(&game, "inline_icon", "A.dmi"), "icon");
    require(unlink("a.dmi") == 0);
    assert_string_equal(CALL(&game, "draw", JSON("{'icon':'%s'}", url)), expected);
    end_game(&game);
}

static void the_budget_binds_at_once_and_a_reset_forgets_everything(void **state) {
    Game game = start_game(*state);
    const char *expected = CALL(&game, "draw", JSON(RED));
    assert_stat(&game, "cache_entries", "1");
    assert_string_equal(CALL(&game, "set_budget", "0"), "{}");
    assert_stat(&game, "cache_bytes", "0");
    assert_string_equal(CALL(&game, "draw", JSON(RED)), expected);
    assert_stat(&game, "cache_bytes", "0");
    const char *handle = JSON("'%s'", intern(&game, JSON(RED)));
    for (int i = 0; i < 50; i++) {
        CALL(&game, "preview_async", handle);
    }
    assert_string_equal(CALL(&game, "reset"), "{}");
    assert_string_equal(CALL(&game, "check", "0"), "NO SUCH JOB");
    assert_stat(&game, "handles", "0");
    assert_stat(&game, "budget_bytes", "67108864");
    end_game(&game);
}

static const char *first_task(const Game *game, const char *now) {
    CALL(game, "scheduler_begin_pass", now);
    return CALL(game, "scheduler_next", now, "50", "50");
}

static void the_scheduler_takes_a_window_from_a_change_to_its_update(void **state) {
    Game game = start_game(*state);
    assert_string_equal(CALL(&game, "scheduler_configure", JSON("{'settle_ms':0,'cost_weight':0.5}")), "{}");
    assert_string_equal(CALL(&game, "scheduler_change", "5", "0"), JSON("{'open':0}"));
    CALL(&game, "scheduler_open", "5", "0", "0");
    CALL(&game, "scheduler_set_lights", "5", "1", "0");
    assert_contains(CALL(&game, "scheduler_configure"), "in use");
    assert_string_equal(first_task(&game, "50"), JSON("{'window':5,'ticket':1,'rebuild':1,'lights_off':1}"));
    CALL(&game, "scheduler_rebuilt", "5", "1", "10", "60");
    assert_stat(&game, "rebuild_cost_ms", "20");
    const char *options = JSON("{'slot':3,'additions':{'name':['Jo']}}");
    assert_string_equal(collect(&game, CALL(&game, "scheduler_draw_async", "5", "1", JSON(RED), options)),
                        JSON("{'warnings':[]}"));
    const char *task = first_task(&game, "100");
    assert_contains(task, JSON("{'window':5,'update':{"));
    assert_contains(task, JSON("'name':['Jo']"));
    assert_string_equal(member(&game, task, "slot"), "3");

    CALL(&game, "scheduler_change", "5", "101");
    CALL(&game, "scheduler_mark_fresh", "5");
    assert_contains(first_task(&game, "150"), JSON("'ticket':2,'rebuild':0"));
    assert_contains(collect(&game, CALL(&game, "scheduler_draw_async", "5", "2", "{")), "look: ");
    assert_string_equal(first_task(&game, "200"),
                        JSON("{'window':5,'update':{'character_preview_pending':0}}"));
    CALL(&game, "scheduler_set_running", "0");
    CALL(&game, "scheduler_change", "5", "201");
    assert_contains(CALL(&game, "scheduler_next", "201", "0", "0"), JSON("'ticket':3"));
    CALL(&game, "scheduler_fail", "5", "3", "202");
    assert_stat(&game, "failed_jobs", "2");
    assert_string_equal(CALL(&game, "scheduler_close", "5"), JSON("{'stale':1}"));
    CALL(&game, "scheduler_forget", "5");
    assert_stat(&game, "windows", "0");
    assert_string_equal(first_task(&game, "250"), "{}");
    end_game(&game);
}

/* The sanitizers see a thread, a handle or a drawing that is left behind. */
static void unloading_with_scheduled_jobs_under_way_is_safe(void **state) {
    for (int round = 0; round < 5; round++) {
        Game game = start_game(*state);
        CALL(&game, "scheduler_set_running", "0");
        for (int i = 1; i <= 60; i++) {
            const char *window = text_of(game.fixture, "%d", i);
            const char *look = JSON("'%s'", intern(&game, JSON("{'icon':'a.dmi','alpha':%d}", i)));
            CALL(&game, "scheduler_open", window, "0", "0");
            const char *task = NULL;
            do {
                task = CALL(&game, "scheduler_next", "0", "0", "0");
            } while (strstr(task, "update"));
            CALL(&game, "scheduler_draw_async", window, member(&game, task, "ticket"), look);
        }
        end_game(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_look_becomes_a_png_or_a_dmi),
        FIXTURE_TEST(an_animated_dmi_has_every_frame),
        FIXTURE_TEST(a_preview_is_the_c_apis_drawing),
        FIXTURE_TEST(bad_arguments_get_a_message_and_no_object),
        FIXTURE_TEST(a_handle_stands_for_its_look_until_it_is_released),
        FIXTURE_TEST(releasing_spoils_no_earlier_job_and_serves_no_later_one),
        FIXTURE_TEST(handles_that_are_never_released_meet_a_limit),
        FIXTURE_TEST(an_inline_icon_needs_no_file),
        FIXTURE_TEST(the_budget_binds_at_once_and_a_reset_forgets_everything),
        FIXTURE_TEST(the_scheduler_takes_a_window_from_a_change_to_its_update),
        FIXTURE_TEST(unloading_with_scheduled_jobs_under_way_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
