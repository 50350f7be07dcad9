/* The library as a game uses it: loaded by path, called by name, and unloaded at any time. */
#define EXPORT_PREFIX "iconforge_"
#include "byond/game.h"

static void every_call_answers_without_arguments(void **state) {
    Game game = start_game(*state);
    const char *const names[] = {"generate", "cache_valid", "load_gags_config", "gags"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *id = CALL(&game, text_of(game.fixture, "%s_async", names[i]));
        assert_string_equal(id, text_of(game.fixture, "%zu", i));
        assert_string_equal(collect(&game, id), CALL(&game, names[i]));
    }
    assert_string_equal(CALL(&game, "generate"), "sprites: empty, where JSON was expected");
    assert_string_equal(CALL(&game, "check"), "NO SUCH JOB");
    assert_string_equal(CALL(&game, "check", "-1e99"), "NO SUCH JOB");
    assert_string_equal(CALL(&game, "cleanup"), "Ok");
    assert_non_null(dlsym(game.library, "get_version"));
    assert_null(dlsym(game.library, "lk_context_new"));
    end_game(&game);
}

static void flags_paths_and_text_follow_the_convention(void **state) {
    Game game = start_game(*state);
    Fixture *fixture = game.fixture;
    assert_contains(CALL(&game, "generate", "deep/er", "s", game.sprites, "true"), "\"dmi_hashes\":{}");
    assert_int_equal(file_pixel(fixture, "deep/er/s_1x1.png", 0, 0), RGB(255, 0, 0));
    const char *sprites =
        json_of(fixture, "{'\xe9':%s}", icon_json(fixture, path_of(fixture, "a.dmi"), "", ""));
    assert_contains(CALL(&game, "generate", "", "s", sprites, "0", "1", "0", "7", "8", "9", "10"),
                    "{\"\xc3\xa9\":{");
    assert_int_equal(file_pixel(fixture, "s_1x1.dmi", 0, 0), RGB(255, 0, 0));
    end_game(&game);
}

static void headless_writes_one_file_or_says_why_not(void **state) {
    Game game = start_game(*state);
    Fixture *fixture = game.fixture;
    assert_string_equal(CALL(&game, "generate_headless", "tmp/a.png", game.sprites),
                        json_of(fixture, "{'file_path':'tmp/a.png','width':1,'height':1,'error':null}"));
    const char *red = icon_json(fixture, "a.dmi", "", "");
    const char *lost = icon_json(fixture, "a.dmi", "lost", "");
    const char *wide = icon_json(fixture, "a.dmi", "", "{'type':'Scale','width':2,'height':1}");
    const char *reply = CALL(&game, "generate_headless", "b.dmi",
                             json_of(fixture, "{'a':%s,'b':%s,'c':%s,'d':%s}", red, lost, wide, red), "1");
    assert_contains(reply, "\"width\":1,");
    assert_contains(reply, "\"],\"error\":null}");
    assert_contains(reply, "no state");
    assert_contains(reply, "it is 2x1, but the first is 1x1");
    lk_icon *icon = read_icon(fixture, "b.dmi");
    assert_string_equal(lk_icon_get_state(icon, 1)->name, "d");
    lk_icon_free(icon);
    const char *const refused[][2] = {
        {"", game.sprites},
        {"c.gif", game.sprites},
        {path_of(fixture, "c.png"), game.sprites},
        {"\\c.png", game.sprites},
        {"c:c.png", game.sprites},
        {"tmp/../c.png", game.sprites},
        {"c.png", "{}"},
        {"c.png", "{"},
        {"c.png", json_of(fixture, "{'a':%s,'b':%s}", lost, red)},
    };
    size_t files = count_files(fixture);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_contains(CALL(&game, "generate_headless", refused[i][0], refused[i][1]),
                        "{\"file_path\":null,\"width\":null,\"height\":null,\"error\":\"");
    }
    assert_int_equal(count_files(fixture), files);
    end_game(&game);
}

static void a_bad_sprite_is_named_but_is_no_error(void **state) {
    Game game = start_game(*state);
    Fixture *fixture = game.fixture;
    const char *sprites =
        json_of(fixture, "{'good':%s,'bad':%s,'worse':%s}", icon_json(fixture, "a.dmi", "", ""),
                icon_json(fixture, "a.dmi", "lost", ""), icon_json(fixture, "b.dmi", "", ""));
    const char *reply = CALL(&game, "generate", "out", "s", sprites);
    assert_contains(reply, json_of(fixture, "'sprites':{'good':{'size_id':'1x1','position':0}}"));
    assert_contains(reply, "\"warnings\":[\"sprite \\\"bad\\\": ");
    assert_contains(reply, "\",\"sprite \\\"worse\\\": b.dmi: no such file\"],\"error\":\"\"}");
    assert_string_equal(collect(&game, CALL(&game, "generate_async", "out", "s", sprites)), reply);
    assert_null(strstr(CALL(&game, "generate", "out", "s", game.sprites), "warnings"));
    assert_contains(CALL(&game, "generate", "a.dmi", "s", sprites), "\"error\":\"a.dmi/s_1x1.png: ");
    end_game(&game);
}

static void a_cache_is_valid_until_something_changes(void **state) {
    Game game = start_game(*state);
    Fixture *fixture = game.fixture;
    write_pixel_icon(fixture, "b.dmi", RGB(0, 0, 1));
    const char *sprites =
        json_of(fixture, "{'x':%s}",
                icon_json(fixture, "a.dmi", "lost",
                          "{'type':'BlendIcon','blend_mode':3,'icon':{'icon_file':'b.dmi'}}"));
    JsonDocument reply = {0};
    require(json_parse(&reply, span_of(CALL(&game, "generate", "out", "s", sprites, "1")), NULL));
    const char *hash = json_member(reply.root, "sprites_hash")->text;
    const Json *files = json_member(reply.root, "dmi_hashes");
    const char *hashes = json_of(fixture, "{'spare':'1','b.dmi':'%s','a.dmi':'%s'}",
                                 json_member(files, "b.dmi")->text, json_member(files, "a.dmi")->text);
    assert_string_equal(CALL(&game, "cache_valid", hash, hashes, sprites),
                        json_of(fixture, "{'result':'1','fail_reason':''}"));
    assert_contains(CALL(&game, "cache_valid", hash, "{", "{"), "\"result\":\"0\"");
    assert_contains(CALL(&game, "cache_valid", hash, "[]", sprites),
                    "\"0\",\"fail_reason\":\"a.dmi: no hash");
    assert_contains(CALL(&game, "cache_valid", hash, "{", sprites), "dmi_hashes: line 1");
    write_pixel_icon(fixture, "b.dmi", RGB(0, 0, 2));
    assert_contains(CALL(&game, "cache_valid", hash, hashes, sprites),
                    "\"0\",\"fail_reason\":\"b.dmi: it has changed");
    require(remove("b.dmi") == 0);
    assert_contains(CALL(&game, "cache_valid", hash, hashes, sprites),
                    "\"0\",\"fail_reason\":\"ERROR: b.dmi");
    json_free(&reply);
    end_game(&game);
}

static void configs_load_in_any_order(void **state) {
    Game game = start_game(*state);
    Fixture *fixture = game.fixture;
    const char *outer =
        CALL(&game, "load_gags_config_async", "outer",
             json_of(fixture, "{'s':[{'type':'reference','reference_type':'inner','blend_mode':'add'}]}"),
             "a.dmi");
    const char *inner =
        json_of(fixture, "{'':[{'type':'icon_state','icon_state':'','blend_mode':'add','color_ids':[1]}]}");
    assert_string_equal(collect(&game, outer), "OK");
    assert_contains(CALL(&game, "gags", "outer", "#808080", "g.dmi"), "not loaded");
    assert_contains(CALL(&game, "load_gags_config", "inner", inner, "no.dmi"), "no.dmi: no such file");
    assert_string_equal(CALL(&game, "load_gags_config", "inner", inner, "a.dmi"), "OK");
    assert_string_equal(collect(&game, CALL(&game, "gags_async", "outer", "#808080", "tmp/gags/#808080.dmi")),
                        "OK");
    assert_int_equal(file_pixel(fixture, "tmp/gags/#808080.dmi", 0, 0), RGB(128, 0, 0));
    assert_int_equal(access("g.dmi", F_OK), -1);
    end_game(&game);
}

static const char *start_tinting(const Game *game, int shade) {
    Fixture *fixture = game->fixture;
    const char *tint = text_of(
        fixture,
        "{'type':'BlendColor','color':'#%02x0000','blend_mode':2},{'type':'Scale','width':99,'height':99}",
        shade);
    return CALL(game, "generate_async", "out", text_of(fixture, "%d", shade),
                json_of(fixture, "{'x':%s}", icon_json(fixture, "a.dmi", "", tint)));
}

static void cleanup_spoils_no_job(void **state) {
    Game game = start_game(*state);
    const char *ids[64];
    for (int i = 0; i < (int)COUNT_OF(ids); i++) {
        ids[i] = start_tinting(&game, i);
    }
    for (int i = 0; i < (int)COUNT_OF(ids); i++) {
        assert_string_equal(CALL(&game, "cleanup"), "Ok");
        assert_contains(collect(&game, ids[i]), "\"error\":\"\"");
        assert_int_equal(file_pixel(game.fixture, text_of(game.fixture, "out/%d_99x99.png", i), 98, 98),
                         RGB(i, 0, 0));
    }
    end_game(&game);
}

/* The sanitizers see a thread or a byte that is left behind. */
static void unloading_with_jobs_under_way_is_safe(void **state) {
    for (int round = 0; round < 5; round++) {
        Game game = start_game(*state);
        assert_string_equal(start_tinting(&game, 0), "0");
        for (int i = 1; i < 200; i++) {
            start_tinting(&game, i);
        }
        end_game(&game);
    }
}

static void *clean_up(void *function) {
    (*(Export **)function)(0, NULL);
    return NULL;
}

static void each_thread_has_its_own_reply(void **state) {
    Game game = start_game(*state);
    const char *reply = find_export(&game, "check")(0, NULL);
    Export *cleanup = find_export(&game, "cleanup");
    Thread other;
    require(thread_start(&other, clean_up, &cleanup));
    thread_join(other);
    assert_string_equal(reply, "NO SUCH JOB");
    end_game(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_call_answers_without_arguments),
        FIXTURE_TEST(flags_paths_and_text_follow_the_convention),
        FIXTURE_TEST(headless_writes_one_file_or_says_why_not),
        FIXTURE_TEST(a_bad_sprite_is_named_but_is_no_error),
        FIXTURE_TEST(a_cache_is_valid_until_something_changes),
        FIXTURE_TEST(configs_load_in_any_order),
        FIXTURE_TEST(cleanup_spoils_no_job),
        FIXTURE_TEST(unloading_with_jobs_under_way_is_safe),
        FIXTURE_TEST(each_thread_has_its_own_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
