/* Looks as JSON. */
#include "appearance/animate.h"
#include "appearance/fields.h"
#include "appearance/look_read.h"
#include "base/context.h"
#include "support/failing_alloc.h"
#include "support/random_look.h"

#include <math.h>

static const char *var_of(Fixture *fixture, const lk_appearance *appearance, const char *var) {
    lk_bytes json;
    assert_ok(lk_appearance_json(appearance, var, &json, &fixture->error), fixture->error);
    return keep_bytes(fixture, &json);
}

static const lk_appearance *parse_with(Fixture *fixture, const char *json, const lk_appearance *defaults) {
    lk_parse_options options = {sizeof options, "a.json", defaults, warnings_into(&fixture->warnings)};
    return lk_appearance_parse(fixture->context, json, strlen(json), &options, &fixture->error);
}

static const char *differences(Fixture *fixture, const lk_appearance *appearance,
                               const lk_appearance *defaults) {
    lk_bytes json;
    require(lk_appearance_save(appearance, defaults, &json, NULL));
    return keep_bytes(fixture, &json);
}

static void any_look_survives_a_round_trip_against_any_defaults(void **state) {
    Fixture *fixture = *state;
    Random random = {17};
    const lk_appearance *defaults = NULL;
    for (int round = 0; round < 600; round++) {
        const lk_appearance *original = look(fixture, "%s", random_look_json(fixture, &random, 2));
        fixture->warnings.count = 0;
        assert_same_look(fixture, keep(fixture, parse_with(fixture, saved(fixture, original), NULL)),
                         original);
        const char *json = differences(fixture, original, defaults);
        assert_same_look(fixture, keep(fixture, parse_with(fixture, json, defaults)), original);
        assert_int_equal(fixture->warnings.count, 0);
        defaults = original;
    }
}

static void a_look_that_is_drawn_once_is_the_same_at_any_time(void **state) {
    Fixture *fixture = *state;
    Random random = {18};
    /* The second sequence sets the overlays that it finds, which must not undo the first one's change. */
    const char *json = json_of(
        fixture,
        "{'overlays':[{'dir':1}],'animate':[{'time':1,'overlays':[{'dir':2}]},"
        "{'time':9,'overlays':[{'dir':1}]},{'time':1,'overlays':[{'dir':1}],'flags':'ANIMATION_PARALLEL'}]}");
    for (int round = 0; round < 200; round++, json = random_look_json(fixture, &random, 2)) {
        JsonDocument document = {0};
        LookReader reader = {&fixture->context->interner, &document, &document.arena, .is_drawn_once = true};
        const lk_appearance *usual = look(fixture, "%s", json);
        require(json_parse(&document, span_of(saved(fixture, usual)), NULL));
        const lk_appearance *once = read_look(&reader, document.root, NULL);
        require(once);
        for (int ms = 50; ms < 400; ms += 150) {
            const lk_appearance *posed = lk_appearance_at(once, ms, NULL);
            assert_string_equal(saved(fixture, posed),
                                saved(fixture, keep(fixture, lk_appearance_at(usual, ms, NULL))));
            lk_appearance_release(posed);
        }
        lk_appearance_release(once);
        json_free(&document);
    }
}

static void saving_writes_only_the_differences(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *type = look(fixture, "{'icon':'a.dmi','icon_state':'x','layer':4,'overlays':[{}]}");
    assert_string_equal(differences(fixture, type, type), "{}");
    assert_string_equal(differences(fixture, look(fixture, "{'icon':'a.dmi','layer':4,'alpha':9}"), type),
                        json_of(fixture, "{'icon_state':null,'alpha':9,'overlays':[]}"));
}

static void every_var_counts_and_reads_back(void **state) {
    Fixture *fixture = *state;
    static const char *const vars[][2] = {
        {"icon icon_state name desc suffix text gender screen_loc maptext render_source render_target",
         "'x'"},
        {"layer dir plane alpha blend_mode appearance_flags vis_flags invisibility pixel_x pixel_y pixel_w "
         "pixel_z "
         "icon_w icon_z maptext_x maptext_y maptext_width maptext_height luminosity infra_luminosity "
         "glide_size "
         "animate_movement mouse_opacity emissive_plane",
         "2"},
        {"density opacity override mouse_drop_zone", "1"},
        {"mouse_over_pointer mouse_drag_pointer mouse_drop_pointer particles", "{'any':[1]}"},
        {"overlays underlays vis_contents animate", "[{}]"},
        {"verbs", "['say']"},
        {"color", "'#010203'"},
        {"transform", "[1,2,3,4,5,6.5]"},
        {"filters", "[{'type':'blur'}]"},
        {"facings", "{'west':{}}"},
    };
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(vars); i++) {
        for (Span rest = span_of(vars[i][0]); rest.length > 0; count++) {
            Span word = span_take(&rest, ' ');
            const char *name = text_of(fixture, "%.*s", (int)word.length, word.start);
            const char *json = json_of(fixture, "{'%s':%s}", name, vars[i][1]);
            assert_string_equal(saved(fixture, look(fixture, "%s", json)), json);
            assert_string_equal(var_of(fixture, look(fixture, "%s", json), name),
                                json_of(fixture, "%s", vars[i][1]));
        }
    }
    assert_int_equal(count, appearance_fields.count);
    const lk_appearance *hat = look(fixture, "{'icon':'hat.dmi'}");
    assert_string_equal(lk_appearance_text(hat, "icon"), "hat.dmi");
    assert_null(lk_appearance_text(hat, "layer"));
    assert_near(lk_appearance_number(hat, "plane"), -32767, 0);
    assert_true(isnan(lk_appearance_number(hat, "icon")));
}

static void every_form_of_matrix_is_read(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"[1,2,3,4,5,6,7,8,9]", "[1,2,3,0,4,5,6,0,7,8,9,0,0,0,0,1,0,0,0,0]"},
        {"[1,2,3,4,5,6,7,8,9,10]", "[1,2,3,0,4,5,6,0,7,8,9,0,0,0,0,1,10,0,0,0]"},
        {"[1,2,3,4,5,6,7,8,9,10,11,12]", "[1,2,3,0,4,5,6,0,7,8,9,0,0,0,0,1,10,11,12,0]"},
        {"[1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,-7]", "[1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,-7,0,0,0,0]"},
        {"[1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9]", "[1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,0,0]"},
        {"['#0f0',null,'#f003']", "[0,1,0,0,0,1,0,0,1,0,0,0.2,0,0,0,1,0,0,0,0]"},
        {"[null,null,null,'#000f','#300']", "[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1,0.2,0,0,0]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(var_of(fixture, look(fixture, "{'color':%s}", cases[i][0]), "color"),
                            cases[i][1]);
    }
}

static void alpha_digits_set_alpha_in_either_order(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *expected = look(fixture, "{'color':'#f00','alpha':128}");
    assert_same_look(fixture, look(fixture, "{'alpha':9,'color':'#ff000080'}"), expected);
    assert_same_look(fixture, look(fixture, "{'color':'#ff000080','alpha':9}"), expected);
    assert_int_equal(fixture->warnings.count, 2);
}

static void alpha_rewrites_that_of_a_matrix(void **state) {
    Fixture *fixture = *state;
    const char *matrix = "[0,1,0,0,1,0,0,0,0,0,1,0,0,0,0,0.4]";
    const lk_appearance *faint = look(fixture, "{'color':%s,'alpha':51}", matrix);
    assert_near(appearance_opacity(faint) * faint->color.rows[ALPHA][ALPHA], 0.2, 1e-6);
    assert_near(look(fixture, "{'color':%s}", matrix)->color.rows[ALPHA][ALPHA], 0.4, 1e-6);
}

static void a_character_is_not_a_look(void **state) {
    Fixture *fixture = *state;
    static const char *const characters[] = {"{'species':'lizard'}",
                                             "{'gender':'female','feature_tail':'Cat'}"};
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        assert_null(try_look(fixture, "%s", characters[i]));
        assert_error(fixture->error, LK_ERROR_INPUT, "likeness dress");
    }
    assert_same_look(fixture, look(fixture, "{'species':'lizard','overlays':[{'job':1}]}"),
                     look(fixture, "{'overlays':[{}]}"));
    assert_same_look(fixture, look(fixture, "{'job':1,'Icon':'a.dmi'}"), look(fixture, "{'icon':'a.dmi'}"));
}

static void a_games_invalid_colour_is_white_with_a_warning(void **state) {
    Fixture *fixture = *state;
    static const char *const colors[] = {"\"#12345\"", "\"dusk\"", "7", "[1,2]", "[\"#f00\",\"x\",null]"};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        const char *json = text_of(fixture, "{\"alpha\":9,\"color\":%s}", colors[i]);
        WarningLog log = {0};
        lk_warnings warnings = warnings_into(&log);
        JsonDocument document = {.warnings = &warnings};
        require(json_parse(&document, span_of(json), NULL));
        LookReader reader = {.interner = &fixture->context->interner,
                             .document = &document,
                             .arena = &document.arena,
                             .names = &(LookNames){0}};
        const lk_appearance *read = read_look(&reader, document.root, NULL);
        json_free(&document);
        assert_same_look(fixture, keep(fixture, read), look(fixture, "{'alpha':9}"));
        assert_contains(log.text, "$.color: this is not a colour");
        assert_null(try_look(fixture, "%s", json));
    }
}

static void filters_have_their_arguments_and_defaults(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"alpha", "'x':0,'y':0,'icon':null,'icon_state':null,'render_source':null,'flags':0"},
        {"displace", "'x':0,'y':0,'size':1,'icon':null,'render_source':null,'flags':0"},
        {"color", "'color':'#fff','space':0"},
        {"layer",
         "'x':0,'y':0,'icon':null,'flags':1,'color':'#fff','transform':[1,0,0,0,1,0],'blend_mode':0"},
        {"outline", "'size':1,'color':'#000','flags':0"},
        {"drop_shadow", "'x':1,'y':-1,'size':1,'offset':0,'color':'#00000080'"},
        {"blur", "'size':1"},
        {"bloom", "'threshold':'#000','size':1,'offset':0,'alpha':255"},
        {"motion_blur", "'x':0,'y':0"},
        {"angular_blur", "'x':0,'y':0,'size':1"},
        {"radial_blur", "'x':0,'y':0,'size':0.01"},
        {"rays",
         "'x':0,'y':0,'size':16,'color':'#fff','offset':0,'density':10,'threshold':0.5,'factor':0,'flags':3"},
        {"ripple", "'x':0,'y':0,'size':1,'repeat':2,'radius':0,'falloff':1,'flags':0"},
        {"wave", "'x':0,'y':0,'size':1,'offset':0,'flags':0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_same_look(fixture, look(fixture, "{'filters':[{'type':'%s',%s}]}", cases[i][0], cases[i][1]),
                         look(fixture, "{'filters':[{'type':'%s'}]}", cases[i][0]));
    }
    assert_string_equal(fixture->warnings.text, "");
}

static void errors_give_line_column_and_path(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"{'overlays': [{},\n  {'color': '#12'}]}",
         "a.json: line 2, column 13: $.overlays[1].color: \"#12\" is not a colour"},
        {"\xef\xbb\xbf{\r\n 'icon': 3\r\n}", "line 2, column 10: $.icon: expected text, not a number"},
        {"{'name': '\xc3\xa9', 'alpha': []}", "column 24: $.alpha: expected a number, not a list"},
        {"[]", "line 1, column 1: $: expected a look"},
        {"{'overlays': ['hat']}", "$.overlays[0]: expected a look"},
        {"{'underlays': {}}", "$.underlays: expected a list"},
        {"{'transform': [1,0,0,1]}", "$.transform: expected a list of six numbers"},
        {"{'transform': [1,0,0,0,1,1e10]}", "$.transform[5]: 1e+10 is outside the limits"},
        {"{'color': [1,2,3]}", "this has 3 entries"},
        {"{'color': [1,2,3,4,5,6,7,8,null]}", "$.color[8]: expected a number, not null"},
        {"{'blend_mode': 6}", "6 is outside the limits of 0 to 5"},
        {"{'plane': 1.5}", "expected a whole number"},
        {"{'appearance_flags': 'KEEP_TOGETER'}", "did you mean \"KEEP_TOGETHER\"?"},
        {"{'filters': [{}]}", "$.filters[0]: a filter needs a \"type\""},
        {"{'filters': [{'type': 'outlien'}]}",
         "$.filters[0].type: unknown filter \"outlien\"; did you mean \"outline\"?"},
        {"{'facings': {'south': {}, 'up': {}}}", "$.facings.up: a facing is"},
        {"{'animate': [{'easing': 9}]}", "$.animate[0]: no easing curve"},
        {"{'animate': [{'flags': 8, 'alpha': 0}]}", "ANIMATION_SLICE sets no vars"},
        {"{'animate': [{'appearance': {'dir': 'up'}}]}", "$.animate[0].appearance.dir: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(parse_with(fixture, json_of(fixture, "%s", cases[i][0]), NULL));
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][1]);
    }
}

static void what_is_ignored_gets_a_warning(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {
        {"{'overlays': [{\n 'colour': 1}]}", "line 2, column 2: $.overlays[0].colour: unknown key \"colour\" "
                                             "is ignored; did you mean \"color\"?"},
        {"{'filters': [{'type': 'blur', 'sise': 1}]}", "did you mean \"size\"?"},
        {"{'filters': [{'type': 'blur', 'x': 1}]}", "unknown key \"x\" is ignored\n"},
        {"{'animate': [{'tiem': 1}]}", "did you mean \"time\""},
        {"{'animate': [{'appearance': {}, 'dir': 4}]}", "\"dir\" is ignored beside \"appearance\""},
        {"{'animate': [{'animate': []}]}", "\"animate\" is ignored inside a step"},
        {"{'dir': 1, 'dir': 2}", "given twice"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture->warnings = (WarningLog){0};
        look(fixture, "%s", cases[i][0]);
        assert_int_equal(fixture->warnings.count, 1);
        assert_contains(fixture->warnings.text, cases[i][1]);
    }
}

static char *repeated(Fixture *fixture, const char *text, size_t count) {
    size_t length = strlen(text);
    char *all = arena_array(&fixture->arena, count * length + 1, 1);
    require(all);
    for (size_t i = 0; i < count * length; i++) {
        all[i] = text[i % length];
    }
    return all;
}

static void a_flood_of_warnings_is_cut_short(void **state) {
    Fixture *fixture = *state;
    look(fixture, "{%s'dir':1}", repeated(fixture, "'zzz':1,", 500));
    assert_int_equal(fixture->warnings.count, 21);
    assert_contains(fixture->warnings.text, "are not shown");
}

static void each_limit_is_reached_and_not_passed(void **state) {
    Fixture *fixture = *state;
    const char *deepest =
        text_of(fixture, "%s{}%s", repeated(fixture, "{'overlays':[", 127), repeated(fixture, "]}", 127));
    assert_string_equal(saved(fixture, look(fixture, "%s", deepest)), json_of(fixture, "%s", deepest));
    assert_null(try_look(fixture, "{'overlays':[%s]}", deepest));
    assert_error(fixture->error, LK_ERROR_LIMIT, "128 levels");

    static const struct {
        const char *var, *entry, *message;
        size_t most;
    } lists[] = {{"overlays", "{}", "100000 nodes", 99999},
                 {"animate", "{}", "4096 animation steps", 4096},
                 {"filters", "{'type':'blur'}", "1024 filters", 1024}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const char *entry = lists[i].entry;
        const char *others = repeated(fixture, text_of(fixture, ",%s", entry), lists[i].most - 1);
        look(fixture, "{'%s':[%s%s]}", lists[i].var, entry, others);
        assert_null(try_look(fixture, "{'%s':[%s,%s%s]}", lists[i].var, entry, entry, others));
        assert_error(fixture->error, LK_ERROR_LIMIT, lists[i].message);
    }
}

/* In a context of its own, so that every table has to grow. */
static bool parse_and_save(void *json, lk_error *error) {
    lk_context *context = lk_context_new(NULL, error);
    const lk_appearance *appearance =
        context ? lk_appearance_parse(context, json, strlen(json), NULL, error) : NULL;
    bool done = appearance && lk_appearance_hash(appearance, (char[33]){0}, error);
    lk_appearance_release(appearance);
    assert_true(!context || lk_context_count(context, LK_COUNT_INTERNED) == 0);
    lk_context_free(context);
    return done;
}

static void parsing_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    Random random = {18};
    for (int round = 0; round < 25; round++) {
        assert_survives_allocation_failures(parse_and_save, random_look_json(fixture, &random, 2));
    }
    assert_survives_allocation_failures(parse_and_save,
                                        json_of(fixture, "{'animate':[{'tag':'a'},{'tag':'a'}]}"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(any_look_survives_a_round_trip_against_any_defaults),
        FIXTURE_TEST(a_look_that_is_drawn_once_is_the_same_at_any_time),
        FIXTURE_TEST(saving_writes_only_the_differences),
        FIXTURE_TEST(every_var_counts_and_reads_back),
        FIXTURE_TEST(every_form_of_matrix_is_read),
        FIXTURE_TEST(alpha_digits_set_alpha_in_either_order),
        FIXTURE_TEST(alpha_rewrites_that_of_a_matrix),
        FIXTURE_TEST(a_character_is_not_a_look),
        FIXTURE_TEST(a_games_invalid_colour_is_white_with_a_warning),
        FIXTURE_TEST(filters_have_their_arguments_and_defaults),
        FIXTURE_TEST(errors_give_line_column_and_path),
        FIXTURE_TEST(what_is_ignored_gets_a_warning),
        FIXTURE_TEST(a_flood_of_warnings_is_cut_short),
        FIXTURE_TEST(each_limit_is_reached_and_not_passed),
        FIXTURE_TEST(parsing_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
