#include "icon/library.h"
#include "support/command.h"
#include "support/failing_alloc.h"
#include "support/sheets.h"

#define LAYER(state, mode, ids)                                                                              \
    "{'type':'icon_state','icon_state':'" state "','blend_mode':'" mode "','color_ids':[" ids "]}"
#define REFERENCE(id, mode, ids)                                                                             \
    "{'type':'reference','reference_type':'" id "','blend_mode':'" mode "','color_ids':[" ids "]}"

static void write_template(Fixture *fixture, const char *name) {
    const Pixel fills[] = {RGB(128, 128, 128), RGB(255, 255, 255), RGB(10, 20, 30)};
    const TinyState states[] = {
        {"grey", .fills = fills},
        {"white", .fills = &fills[1]},
        {"dark", .fills = &fills[2]},
        {"step", 1, 2, "delay = 3,4\n\tmovement = 1\n\thotspot = 1,1,2", .fills = fills},
    };
    write_dmi(fixture, name, 1, 1, states, COUNT_OF(states));
}

/* Draws `config`, which is added before the config "other" that it may refer to. NULL on failure. */
static lk_icon *draw(Fixture *fixture, const char *config, const char *colors) {
    const char *const configs[][2] = {
        {"main", "{'stale':[]}"}, {"main", config}, {"other", "{'':[" LAYER("white", "overlay", "2") "]}"}};
    write_template(fixture, "t.dmi");
    lk_sheet_maker *maker = lk_sheet_maker_new(fixture->context, NULL, NULL);
    lk_greyscale_set *set = lk_greyscale_set_new(NULL);
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(configs); i++) {
        const char *json = json_of(fixture, "%s", configs[i][1]);
        done = lk_greyscale_add(maker, set, configs[i][0], json, strlen(json), "t.dmi", &fixture->error);
    }
    lk_bytes dmi = {0};
    done = done && lk_greyscale_draw(maker, set, "main", colors, &dmi, &fixture->error);
    lk_icon *icon = done ? lk_icon_decode(dmi.data, dmi.size, &fixture->error) : NULL;
    lk_bytes_free(&dmi);
    lk_greyscale_set_free(set);
    lk_sheet_maker_free(maker);
    return icon;
}

static void layers_are_coloured_and_blended(void **state) {
    Fixture *fixture = *state;
    const struct {
        const char *layers;
        Pixel expected;
    } cases[] = {
        {LAYER("grey", "overlay", "1"), RGB(128, 64, 0)},
        {LAYER("white", " OVERLAY", "'2'"), RGB(0, 0x11, 0x22)},
        {LAYER("dark", "overlay", "") "," LAYER("white", "add", "'#010203'"), RGB(11, 22, 33)},
        {LAYER("grey", "overlay", "") ",[" LAYER("dark", "subtract", "") "," LAYER("dark", "add", "") "]",
         RGB(108, 88, 68)},
        {REFERENCE("other", "overlay", ""), RGB(0, 0x11, 0x22)},
        {REFERENCE("other", "overlay", "2,1"), RGB(255, 128, 0)},
        /* The matrix maps the uncoloured state. */
        {LAYER("dark", "overlay", "1") ",{'type':'color_matrix','blend_mode':'add','color_matrix':[[0,0,1,0],"
                                       "[0,0,0,0],[1,0,0,0],[0,0,0,1]]}",
         RGB(40, 10, 10)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lk_icon *icon = draw(fixture, text_of(fixture, "{'s':[%s]}", cases[i].layers), "#ff8000#012");
        assert_ok(icon, fixture->error);
        assert_int_equal(icon_pixel(icon, 0, 0, 0, 0), cases[i].expected);
        lk_icon_free(icon);
    }
}

static void states_are_sorted_and_keep_their_first_layers_flags(void **state) {
    Fixture *fixture = *state;
    lk_icon *icon = draw(fixture,
                         "{'b':[],'B':[" LAYER("grey", "or", "") "],'b':[" LAYER("step", "or", "") "," LAYER(
                             "dark", "subtract", "") "]}",
                         "");
    assert_ok(icon, fixture->error);
    assert_int_equal(icon->info.state_count, 2);
    const lk_icon_state *facts = lk_icon_get_state(icon, 1);
    assert_string_equal(facts->name, "b");
    assert_true(facts->frames == 2 && facts->delays[1] == 4 && facts->movement);
    assert_true(facts->hotspot_count == 1 && facts->hotspots->image == 1);
    assert_int_equal(icon_pixel(icon, 1, 1, 0, 0), RGB(245, 235, 225));
    lk_icon_free(icon);
}

static void mistakes_are_named(void **state) {
    Fixture *fixture = *state;
    const char *const cases[][2] = {
        {LAYER("grey", "overlay", "0"), "main: state \"s\": it needs colour 0"},
        {LAYER("grey", "overlay", "2"), "needs colour 2"},
        {LAYER("gray", "overlay", ""), "did you mean \"grey\""},
        {LAYER("grey", "screen", ""), "not \"screen\""},
        {LAYER("grey", "add", "") ",[[]]", "is empty"},
        {REFERENCE("none", "add", ""), "none, which is not loaded"},
        {"{'type':'reference','reference_type':'main','icon_state':'s','blend_mode':'add'}", "loop"},
        {"{'type':'icon_state','icon_state':'grey'}", "$.s[0]: \"blend_mode\" is missing"},
        {"{'type':'color_matrix','blend_mode':'add','color_matrix':[[1]]}", "4 or 5 rows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(draw(fixture, text_of(fixture, "{'s':[%s]}", cases[i][0]), "#fff"));
        assert_contains(fixture->error.message, cases[i][1]);
    }
    char *states = "'30':[" LAYER("grey", "add", "") "]";
    for (int i = 0; i < 30; i++) {
        const char *next = text_of(
            fixture, "{'type':'reference','reference_type':'main','icon_state':'%d','blend_mode':'add'}",
            i + 1);
        states = text_of(fixture, "%s,'%d':[%s,%s]", states, i, next, next);
    }
    assert_null(draw(fixture, text_of(fixture, "{%s}", states), ""));
    assert_error(fixture->error, LK_ERROR_LIMIT, "100000 layers");
}

static void write_configs(Fixture *fixture) {
    write_template(fixture, "hats/cap.dmi");
    write_text(fixture, "hats/cap.json", json_of(fixture, "{'':[" LAYER("white", "overlay", "1") "]}"));
    write_text(fixture, "badge.json", json_of(fixture, "{'':[" REFERENCE("/cap", "overlay", "2") "]}"));
}

static Pixel pixel_of_path(Fixture *fixture, const char *path) {
    CacheEntry *entry = library_acquire(fixture->context, path, &fixture->error);
    Pixel pixel = entry ? icon_pixel(cache_value(entry), 0, 0, 0, 0) : 0;
    cache_unpin(entry);
    return pixel;
}

static void a_config_is_an_icon_path(void **state) {
    Fixture *fixture = *state;
    write_configs(fixture);
    write_pixel_icon(fixture, "cap.json#123.dmi", RGB(1, 2, 3));
    const char *const paths[] = {
        "hats/cap.json#010203",
        "Hats\\Cap.JSON#010203#fff",
        "hats/cap.json|hats/cap.dmi#010203",
        "hats/cap.json|./cap.dmi#010203",
        "badge.json|hats/cap.dmi|/cap=hats/cap.json|hats/cap.dmi#fff#010203",
        "badge.json|hats/cap.dmi|/cap=hats/cap.json#fff#010203",
        "cap.json#123.dmi",
    };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_ok(pixel_of_path(fixture, paths[i]) == RGB(1, 2, 3), fixture->error);
    }
    uint64_t loads = lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS);
    pixel_of_path(fixture, paths[0]);
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), loads);

    const char *const mistakes[][2] = {
        {"hats/cap.json", "needs colour 1"},
        {"hats/cap.json#xyz", "not a colour"},
        {"badge.json#fff", "badge.dmi: no such file"},
        {"badge.json|hats/cap.dmi|cap#fff", "expected ID=CONFIG.json"},
        {"../cap.json#fff", "outside its root"},
        {text_of(fixture, "hats/cap.json|%s#fff", path_of(fixture, "hats/cap.dmi")), "absolute"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_int_equal(pixel_of_path(fixture, mistakes[i][0]), 0);
        assert_contains(fixture->error.message, mistakes[i][1]);
    }
}

static bool load_path(void *state, lk_error *error) {
    CacheEntry *entry = library_acquire(((Fixture *)state)->context,
                                        "badge.json|hats/cap.dmi|/cap=hats/cap.json#fff#f00", error);
    cache_unpin(entry);
    return entry != NULL;
}

static void running_out_of_memory_is_reported(void **state) {
    write_configs(*state);
    fixture_new_context(*state, (lk_context_options){.memory_budget = 1});
    assert_survives_allocation_failures(load_path, *state);
    assert_int_equal(lk_context_count(((Fixture *)*state)->context, LK_COUNT_CACHE_ENTRIES), 0);
}

static void the_command_line_draws_configs(void **state) {
    Fixture *fixture = *state;
    write_configs(fixture);
    assert_status(CLI(fixture, "gags", "badge.json", "hats/cap.dmi", "--colors", "#fff#102030", "--reference",
                      "/cap=hats/cap.json|hats/cap.dmi", "-o", "out.dmi"),
                  0);
    assert_int_equal(file_pixel(fixture, "out.dmi", 0, 0), RGB(16, 32, 48));
    assert_status(CLI_FED(fixture, "{\"icon\":\"hats/cap.json#102030\"}", "draw", "-", "-o", "look.png"), 0);
    assert_int_equal(file_pixel(fixture, "look.png", 0, 31), RGB(16, 32, 48));
    assert_refused(CLI(fixture, "gags", "badge.json", "hats/cap.dmi", "-o", "no.dmi"), 1,
                   "/cap, which is not loaded");
    assert_refused(CLI(fixture, "gags", "a", "b", "-o", "no.dmi", "--reference", "x"), 2,
                   "ID=CONFIG|TEMPLATE");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(layers_are_coloured_and_blended),
        FIXTURE_TEST(states_are_sorted_and_keep_their_first_layers_flags),
        FIXTURE_TEST(mistakes_are_named),
        FIXTURE_TEST(a_config_is_an_icon_path),
        FIXTURE_TEST(running_out_of_memory_is_reported),
        FIXTURE_TEST(the_command_line_draws_configs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
