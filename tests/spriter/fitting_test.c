/* Trying states on, hiding layers, and reading uploads. */
#include "base/util.h"
#include "spriter/fitting.h"
#include "spriter/upload.h"
#include "support/failing_alloc.h"
#include "support/tiny_dmi.h"
#include "support/wardrobe_fixture.h"

#include <likeness/icon.h>

#define LIME RGB(0, 255, 0)
#define HAT_ON_TRIAL "'try_on':[{'slot':'head','icon':'hat.dmi','state':'tall','color':'#00ff00'}]"
#define LIZARD "{'species':'lizard','job':'engineer','height':'tall','hairstyle_name':'long'}"

static WardrobeFixture *with_hat(void **state, int width, int height) {
    WardrobeFixture *test = *state;
    const Pixel white = RGB(255, 255, 255);
    const TinyState states[] = {{.name = "tall", .fills = &white}, {.name = "m_tail_UNDER", .fills = &white}};
    write_dmi(test->fixture, "hat.dmi", width, height, states, COUNT_OF(states));
    return test;
}

static const lk_appearance *try_fitting(WardrobeFixture *test, const char *json) {
    Fixture *fixture = test->fixture;
    Fitting fitting;
    const lk_appearance *made =
        fitting_read(&fitting, test->wardrobe, span_of(json_of(fixture, "%s", json)), NULL, &fixture->error)
            ? fitting_look(&fitting, fixture->context, &fixture->error)
            : NULL;
    fitting_free(&fitting);
    return made ? keep(fixture, made) : NULL;
}

static const lk_appearance *fitted(WardrobeFixture *test, const char *json) {
    const lk_appearance *made = try_fitting(test, json);
    assert_ok(made, test->fixture->error);
    return made;
}

static bool list(WardrobeFixture *test, const char *json, lk_bytes *layers, lk_error *error) {
    Fitting fitting;
    bool done = fitting_read(&fitting, test->wardrobe, span_of(json), NULL, error) &&
                fitting_layers(&fitting, test->renderer, (lk_work_limits){0}, layers, error);
    fitting_free(&fitting);
    return done;
}

static const char *layers_of(WardrobeFixture *test, const char *json) {
    Fixture *fixture = test->fixture;
    lk_bytes layers = {0};
    assert_ok(list(test, json_of(fixture, "%s", json), &layers, &fixture->error), fixture->error);
    return keep_bytes(fixture, &layers);
}

/* One fact of the first layer that has this value under that key, or "". */
static const char *fact_of(WardrobeFixture *test, const char *layers, const char *key, const char *value,
                           const char *fact) {
    for (int i = 0;; i++) {
        const char *found = json_at(test, layers, text_of(test->fixture, "layers.%d.%s", i, key));
        if (!*found || text_equal(found, value)) {
            return json_at(test, layers, text_of(test->fixture, "layers.%d.%s", i, fact));
        }
    }
}

static void a_bare_fitting_is_the_rebuild(void **state) {
    WardrobeFixture *test = *state;
    assert_same_look(test->fixture, fitted(test, "{'character':" LIZARD "}"),
                     dressed(test, character_of(test, LIZARD), NULL));
}

static void a_trial_looks_as_it_would_once_declared(void **state) {
    WardrobeFixture *test = with_hat(state, 32, 48);
    add_to_wardrobe(test, "'clothing':[{'id':'tall','slot':'head','icon':'hat.dmi','color':'#00ff00'}]");
    const lk_character *character = changed(test, character_of(test, LIZARD), "{'loadout_list':{'tall':{}}}");
    /* The job's hard hat goes, and so does its mask on the hair. */
    assert_same_look(test->fixture, fitted(test, "{'character':" LIZARD "," HAT_ON_TRIAL "}"),
                     dressed(test, character, NULL));
}

static void a_wide_trial_is_centred_and_takes_its_layer_from_its_name(void **state) {
    WardrobeFixture *test = with_hat(state, 64, 64);
    add_to_wardrobe(test, "'parts':[{'id':'t','slot':'tail','icon':'hat.dmi','state':'m_tail_UNDER',"
                          "'layer':-90,'offset':[-16,-16]}]");
    assert_same_look(test->fixture,
                     fitted(test, "{'try_on':[{'slot':'tail','icon':'hat.dmi','state':'m_tail_UNDER'}]}"),
                     dressed(test, character_of(test, "{'feature_tail':'t'}"), NULL));
}

static void layers_are_listed_hidden_and_isolated(void **state) {
    WardrobeFixture *test = with_hat(state, 32, 32);
    Fixture *fixture = test->fixture;
    const char *layers = layers_of(test, "{'character':{'preview_pref':'naked'}," HAT_ON_TRIAL "}");
    assert_string_equal(fact_of(test, layers, "state", "'tall'", "icon"), "'hat.dmi'");
    assert_string_equal(fact_of(test, layers, "state", "'tall'", "color"), "'#00ff00'");
    assert_string_equal(fact_of(test, layers, "state", "'tall'", "id"), "null");
    assert_string_equal(json_at(test, layers, "layers.0.role"), "'far'");

    const char *hat = fact_of(test, layers, "state", "'tall'", "key");
    assert_same_look(fixture,
                     fitted(test, text_of(fixture, "{'character':{'preview_pref':'naked'},%s,'hidden':[%s]}",
                                          HAT_ON_TRIAL, hat)),
                     dressed(test, character_of(test, "{'preview_pref':'naked'}"), NULL));
    Image all =
        tile_strip(test, fitted(test, text_of(fixture, "{%s,'only':%s}", HAT_ON_TRIAL, hat)), LK_LIGHTS_ON);
    assert_int_equal(count_visible(&all), STRIP_PIXELS);
    assert_int_equal(image_get(&all, 16, 16), LIME);

    /* A key outlasts a change of colour. */
    add_to_wardrobe(test, "'hair':[{'id':'tall','icon':'hat.dmi','colors':['#ffffff'],'color':1}]");
    const char *hair =
        fact_of(test, layers_of(test, "{'character':{'hairstyle_name':'tall'}}"), "kind", "'hair'", "key");
    const char *dyed = "{'hairstyle_name':'tall','hair_color':'#00ff00','preview_pref':'naked'}";
    all = tile_strip(test, fitted(test, text_of(fixture, "{'character':%s,'only':%s}", dyed, hair)),
                     LK_LIGHTS_ON);
    assert_int_equal(image_get(&all, 16, 16), LIME);
}

static void a_missing_state_is_a_warning_in_the_list(void **state) {
    WardrobeFixture *test = with_hat(state, 32, 32);
    add_to_wardrobe(test, "'hair':[{'id':'tal','icon':'hat.dmi'}]");
    const char *layers = layers_of(test, "{'character':{'hairstyle_name':'tal','preview_pref':'naked'}}");
    assert_contains(json_at(test, layers, "warnings.0"), "did you mean");
}

static void mistakes_are_named(void **state) {
    static const char *const cases[][2] = {
        {"[]", "expected an object"},
        {"{'try_on':[3]}", "$.try_on[0]: expected an object"},
        {"{'hidden':['a',1]}", "$.hidden[1]"},
        {"{'character':'me'}", "$.character"},
        {"{'try_on':[{'slot':'haed','icon':'hat.dmi'}]}", "did you mean \"head\""},
        {"{'try_on':[{'slot':'head'}]}", "needs its icon"},
        {"{'try_on':[{'slot':'head','icon':'hat.dmi','state':'tal'}]}", "hat.dmi: no state \"tal\""},
        {"{'try_on':[{'slot':'head','icon':'hat.dmi','state':'tall','color':'#12'}]}", "#12"},
        {"{'try_on':[{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}", "limit of 16"},
    };
    WardrobeFixture *test = with_hat(state, 32, 32);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(try_fitting(test, cases[i][0]));
        assert_contains(test->fixture->error.message, cases[i][1]);
    }
}

static void inline_icons_share_one_limit(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    write_filled_icon(fixture, "wide.dmi", 2048, 1536, 0);
    size_t size = 0;
    const char *file = read_bytes(fixture, "wide.dmi", &size);
    lk_bytes icon = {0};
    require(lk_icon_inline(file, size, &icon, NULL));
    const char *trial = text_of(fixture, "{'slot':'head','icon':'%s'}", keep_bytes(fixture, &icon));
    fitted(test, text_of(fixture, "{'try_on':[%s,%s]}", trial, trial));
    assert_null(try_fitting(test, text_of(fixture, "{'try_on':[%s,%s,%s]}", trial, trial, trial)));
    assert_error(fixture->error, LK_ERROR_LIMIT, "8 M pixels");
}

static void an_upload_gives_each_state_alone(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const Pixel fills[] = {1, 2, 3, 4, RGB(0, 0, 255), LIME};
    /* Two states of one name, of which a look could reach only one. */
    const TinyState states[] = {{.name = "a", .dirs = 4, .fills = fills},
                                {.name = "a", .frames = 2, .extra = "movement = 1", .fills = fills + 4}};
    write_dmi(fixture, "two.dmi", 32, 32, states, COUNT_OF(states));
    Span file = {0};
    file.start = read_bytes(fixture, "two.dmi", &file.length);
    lk_bytes json = {0};
    assert_ok(open_upload(file, WHOLE_UPLOAD, &json, &fixture->error), fixture->error);
    assert_string_equal(json_at(test, keep_bytes(fixture, &json), "states.1.frames"), "2");
    assert_ok(open_upload(file, 1, &json, &fixture->error), fixture->error);
    const char *icon = json_at(test, keep_bytes(fixture, &json), "icon");
    Image worn = tile_strip(
        test, fitted(test, text_of(fixture, "{'try_on':[{'slot':'head','icon':%s,'state':'a'}]}", icon)),
        LK_LIGHTS_ON);
    assert_int_equal(image_get(&worn, 0, 0), RGB(0, 0, 255));

    assert_false(open_upload(file, 2, &json, &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "only 2 states");
    assert_false(open_upload(span_of("GIF89a"), WHOLE_UPLOAD, &json, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "not a PNG");
    /* Its header now claims 4096 by 4097. */
    memcpy((char *)file.start + 16, (const char[]){0, 0, 16, 0, 0, 0, 16, 1}, 8);
    assert_false(open_upload(file, WHOLE_UPLOAD, &json, &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "16 M pixels");
}

static bool attempt_listing(void *test, lk_error *error) {
    lk_bytes layers = {0};
    bool done = list(test,
                     "{\"character\":{\"preview_pref\":\"naked\"},"
                     "\"try_on\":[{\"slot\":\"head\",\"icon\":\"hat.dmi\",\"state\":\"tall\"}]}",
                     &layers, error);
    lk_bytes_free(&layers);
    return done;
}

static void running_out_of_memory_is_an_error(void **state) {
    WardrobeFixture *test = with_hat(state, 32, 32);
    assert_ok(attempt_listing(test, &test->fixture->error), test->fixture->error);
    assert_survives_allocation_failures(attempt_listing, test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(a_bare_fitting_is_the_rebuild),
        WARDROBE_TEST(a_trial_looks_as_it_would_once_declared),
        WARDROBE_TEST(a_wide_trial_is_centred_and_takes_its_layer_from_its_name),
        WARDROBE_TEST(layers_are_listed_hidden_and_isolated),
        WARDROBE_TEST(a_missing_state_is_a_warning_in_the_list),
        WARDROBE_TEST(mistakes_are_named),
        WARDROBE_TEST(inline_icons_share_one_limit),
        WARDROBE_TEST(an_upload_gives_each_state_alone),
        WARDROBE_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
