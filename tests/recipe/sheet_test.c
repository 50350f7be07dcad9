#include "recipe/read.h"
#include "support/command.h"
#include "support/failing_alloc.h"
#include "support/sheets.h"

#include <stdio.h>
#include <time.h>

static const lk_sheet_options png = {0};
static const lk_sheet_options dmi = {.as_dmi = true};

static void write_shapes(Fixture *fixture) {
    const Pixel fills[] = {RGB(1, 0, 0), RGB(2, 0, 0), RGB(3, 0, 0), RGB(4, 0, 0),
                           RGB(5, 0, 0), RGB(6, 0, 0), RGB(7, 0, 0), RGB(8, 0, 0)};
    const Pixel greens[] = {RGB(0, 1, 0), RGB(0, 2, 0), RGB(0, 3, 0)};
    const TinyState states[] = {
        {"dot", .fills = fills},
        {"walk", 4, 2, "delay = 2,0.5\n\tloop = 3\n\trewind = 1", .fills = fills},
        {"blink", 1, 3, "delay = 4,4,4", .fills = greens},
        {"twin", .extra = "movement = 1", .fills = &fills[6]},
        {"twin", .fills = fills},
        {"caf\xc3\xa9", .fills = &fills[4]},
    };
    write_dmi(fixture, "a.dmi", 1, 1, states, COUNT_OF(states));
}

/* The reply for one sprite of a.dmi, with these other members. */
static char *one(Fixture *fixture, const char *members, lk_sheet_options options) {
    return try_sheet(fixture, json_of(fixture, "{'x':{'icon_file':'a.dmi',%s}}", members), options);
}

static char *transformed(Fixture *fixture, const char *transform) {
    return one(fixture, text_of(fixture, "'icon_state':'dot','transform':[{'type':%s}]", transform), png);
}

static void sheets_are_by_size_and_in_input_order(void **state) {
    Fixture *fixture = *state;
    write_shapes(fixture);
    write_filled_icon(fixture, "wide.dmi", 2, 1, RGB(9, 9, 9));
    write_pixel_icon(fixture, "b.dmi", RGB(0, 0, 9));
    const char *dot = icon_json(fixture, "a.dmi", "dot", "");
    const char *sprites =
        json_of(fixture, "{'z':%s,'w':%s,'m':%s,'a':%s,'z':%s}", dot, icon_json(fixture, "wide.dmi", "", ""),
                icon_json(fixture, "b.dmi", "", ""), dot, icon_json(fixture, "a.dmi", "twin", ""));
    assert_contains(
        try_sheet(fixture, sprites, png),
        json_of(fixture,
                "{'sizes':['1x1','2x1'],'sprites':{'z':{'size_id':'1x1','position':0},'w':{'size_id':'2x1','"
                "position':0},"
                "'m':{'size_id':'1x1','position':1},'a':{'size_id':'1x1','position':2}},'dmi_hashes':{},"));
    assert_int_equal(file_pixel(fixture, "out/s_1x1.png", 0, 0), RGB(7, 0, 0));
    assert_int_equal(file_pixel(fixture, "out/s_1x1.png", 1, 0), RGB(0, 0, 9));
    assert_int_equal(file_pixel(fixture, "out/s_1x1.png", 2, 0), RGB(1, 0, 0));
    assert_int_equal(file_pixel(fixture, "out/s_2x1.png", 1, 0), RGB(9, 9, 9));
}

static void no_sprites_write_nothing(void **state) {
    Fixture *fixture = *state;
    assert_string_equal(
        try_sheet(fixture, "{}", png),
        json_of(fixture,
                "{'sizes':[],'sprites':{},'dmi_hashes':{},'sprites_hash':'48e36a2c949eab95','error':''}"));
    assert_contains(try_sheet(fixture, "{             }", png), "\"c46f8543068b3c7\"");
    assert_contains(try_sheet(fixture, "[]", png), "\"error\":\"\"");
    assert_int_equal(count_files(fixture), 0);
}

static void a_dmi_keeps_timing_and_fills_unequal_shapes(void **state) {
    Fixture *fixture = *state;
    write_shapes(fixture);
    const char *add = "{'type':'BlendIcon','blend_mode':0,'icon':{'icon_file':'a.dmi','icon_state':'%s'}}";
    const char *sprites = json_of(fixture, "{'long':%s,'turned':%s}",
                                  icon_json(fixture, "a.dmi", "walk", text_of(fixture, add, "blink")),
                                  icon_json(fixture, "a.dmi", "dot", text_of(fixture, add, "walk")));
    assert_contains(try_sheet(fixture, sprites, dmi), "\"error\":\"\"");
    lk_icon *icon = read_icon(fixture, "out/s_1x1.dmi");
    const lk_icon_state *facts = lk_icon_get_state(icon, 0);
    assert_string_equal(facts->name, "long");
    assert_true(facts->dirs == 4 && facts->frames == 3 && facts->loop == 3 && facts->rewind);
    assert_true(facts->delays[0] == 2 && facts->delays[1] == 0.5 && facts->delays[2] == 1);
    assert_int_equal(icon_pixel(icon, 0, 6, 0, 0), RGB(7, 2, 0));
    assert_int_equal(icon_pixel(icon, 0, 9, 0, 0), RGB(2, 3, 0));
    facts = lk_icon_get_state(icon, 1);
    assert_true(facts->dirs == 4 && facts->frames == 2 && facts->delays[0] == 1 && !facts->loop);
    assert_int_equal(icon_pixel(icon, 1, 7, 0, 0), RGB(9, 0, 0));
    lk_icon_free(icon);

    require(try_sheet(fixture, sprites, (lk_sheet_options){.as_dmi = true, .flatten = true}));
    icon = read_icon(fixture, "out/s_1x1.dmi");
    assert_int_equal(icon->states->facts.dirs * icon->states->facts.frames, 1);
    lk_icon_free(icon);
}

static void what_byond_accepts_is_accepted(void **state) {
    Fixture *fixture = *state;
    write_shapes(fixture);
    const struct {
        const char *members;
        Pixel expected;
    } cases[] = {
        {"'icon_state':'walk','dir':4.0,'frame':2e0,'transform':{}", RGB(7, 0, 0)},
        {"'icon_state':'walk','dir':0,'frame':true,'transform':null,'other':[1]", RGB(1, 0, 0)},
        {"'icon_state':'caf\\u00e9'", RGB(5, 0, 0)},
        {"'icon_state':'dot','transform':[{'x1':1,'y1':1,'color':'#1f38','type':'DrawBox'}]",
         RGBA(0x11, 0xff, 0x33, 0x88)},
        {"'icon_state':'dot','transform':[{'type':'DrawBox','x1':1,'y1':1,'color':'Red'}]", RGB(255, 0, 0)},
        {"'icon_state':'dot','transform':[{'type':'DrawBox','x1':1,'y1':1,'color':'0A0b0c'}]",
         RGB(10, 11, 12)},
        {"'icon_state':'dot','transform':[{'type':'DrawBox','x1':-2147483648,'y1':-2147483648,'x2':"
         "2147483647,'y2':2147483647}]",
         0},
        {"'icon_state':'dot','transform':[{'type':'Crop','x1':2147483647,'y1':-2147483648,'x2':2147483647,'"
         "y2':-2147483648}]",
         0},
        {"'icon_state':'dot','transform':[{'type':'Shift','dir':9,'offset':-2147483648,'wrap':1}]",
         RGB(1, 0, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(one(fixture, cases[i].members, png), "\"error\":\"\"");
        assert_int_equal(file_pixel(fixture, "out/s_1x1.png", 0, 0), cases[i].expected);
    }
    char *layers = "{'type':'Flip','dir':1}";
    for (int i = 0; i < 200; i++) {
        layers = text_of(fixture, "%s,{'type':'BlendColor','color':'#010000','blend_mode':0}", layers);
    }
    require(try_sheet(fixture, json_of(fixture, "{'x':%s}", icon_json(fixture, ".\\\\A.DMI", "dot", layers)),
                      png));
    assert_int_equal(file_pixel(fixture, "out/s_1x1.png", 0, 0), RGB(201, 0, 0));
}

static void a_bad_value_loses_one_sprite_and_says_why(void **state) {
    Fixture *fixture = *state;
    write_shapes(fixture);
    write_text(fixture, "cut.dmi", "\x89PNG\r\n\x1a\n");
    const char *reply = try_sheet(
        fixture,
        json_of(fixture, "{'p':%s,'q':%s,'r':%s,'s':%s,'t':%s}", icon_json(fixture, "no.dmi", "", ""),
                icon_json(fixture, "a.dmi", "dot", ""), icon_json(fixture, "a.dmi", "wakl", ""),
                icon_json(fixture, "cut.dmi", "", ""), icon_json(fixture, "../a.dmi", "", "")),
        png);
    assert_contains(reply, json_of(fixture, "'sprites':{'q':{'size_id':'1x1','position':0}}"));
    assert_contains(reply, "sprite \\\"p\\\": no.dmi: no such file");
    assert_contains(reply, "did you mean \\\"walk\\\"");
    assert_contains(reply, "cut.dmi: truncated");
    assert_contains(reply, "outside its root");
    assert_contains(one(fixture, "'icon_state':'dot','dir':1", png), "is not in the set of valid dirs");
    assert_contains(one(fixture, "'icon_state':'walk','dir':5", png), "is not in the set of valid dirs");
    assert_contains(one(fixture, "'icon_state':'walk','frame':3", png), "no frame 3");
    assert_contains(
        try_sheet(fixture, json_of(fixture, "{'a\\nb':%s}", icon_json(fixture, "a.dmi", "dot", "")), dmi),
        "line break");
    const char *const cases[][2] = {
        {"'Scale','width':0,'height':1", "above 0"},
        {"'Scale','width':99999,'height':99999", "64 M pixels"},
        {"'Scale','width':8000,'height':8000},{'type':'Flip','dir':1", "MiB of images"},
        {"'Scale','width':2,'height':1},{'type':'Flip','dir':5", "flips only"},
        {"'Crop','x1':2,'y1':1,'x2':1,'y2':1", "below x1"},
        {"'Crop','x1':-2147483648,'y1':1,'x2':2147483647,'y2':1", "64 M pixels"},
        {"'BlendColor','color':'#\xc3\xa9\xc3\xa9\xc3\xa9','blend_mode':1", "not a colour"},
        {"'BlendColor','color':'#fff','blend_mode':7", "0 to 6"},
        {"'Shift','dir':16,'offset':1", "not a direction"},
        {"'Turn','angle':1e39", "too large"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        reply = transformed(fixture, cases[i][0]);
        assert_contains(reply, "\"sizes\":[],\"sprites\":{}");
        assert_contains(reply, cases[i][1]);
    }
    char *turns = "'Scale','width':3000,'height':3000";
    for (int i = 0; i < 250; i++) {
        turns = text_of(fixture, "%s},{'type':'Turn','angle':1", turns);
    }
    assert_contains(transformed(fixture, turns), "2 G pixel operations");
}

static void a_bad_form_fails_the_call_and_says_where(void **state) {
    Fixture *fixture = *state;
    assert_null(transformed(fixture, "'Crop','x1':1"));
    assert_error(fixture->error, LK_ERROR_INPUT, "$.x.transform[0]: \"y1\" is missing");
    assert_null(transformed(fixture, "'Flip','dir':1.5"));
    assert_error(fixture->error, LK_ERROR_INPUT, "dir: expected a whole number");
    assert_null(transformed(fixture, "'Flop'"));
    assert_error(fixture->error, LK_ERROR_INPUT, "did you mean \"Flip\"");
    assert_null(try_sheet(fixture, "[1]", png));
    char *nested = icon_json(fixture, "a.dmi", "dot", "");
    write_shapes(fixture);
    for (int depth = 1; depth <= 129; depth++) {
        assert_true(depth < 128 || (try_sheet(fixture, json_of(fixture, "{'x':%s}", nested), png) != NULL) ==
                                       (depth == 128));
        nested = icon_json(fixture, "a.dmi", "dot",
                           text_of(fixture, "{'type':'BlendIcon','icon':%s,'blend_mode':3}", nested));
    }
    assert_error(fixture->error, LK_ERROR_LIMIT, "128 icons");
}

static void the_compact_reader_takes_a_games_text_and_no_part_of_it(void **state) {
    Fixture *fixture = *state;
    const char *text = json_of(
        fixture, "{'x':%s}",
        icon_json(
            fixture, "a.dmi", "dot",
            text_of(fixture, "{'type':'BlendIcon','icon':%s,'blend_mode':3,'x':null,'y':-2}",
                    icon_json(
                        fixture, "b.dmi", "",
                        "{'type':'BlendColor','color':'#fff','blend_mode':2},{'type':'Turn','angle':1.5}"))));
    Recipe recipe;
    recipe_init(&recipe, fixture->context, false);
    for (size_t length = 1; length <= strlen(text); length++) {
        char *cut = malloc(length);
        require(cut);
        memcpy(cut, text, length);
        assert_int_equal(recipe_read_compact(&recipe, (Span){cut, length}), length == strlen(text));
        recipe_clear(&recipe);
        free(cut);
    }
    recipe_free(&recipe);
}

static void the_compact_reader_takes_only_plain_text(void **state) {
    Fixture *fixture = *state;
    Recipe recipe;
    recipe_init(&recipe, fixture->context, false);
    char *text = json_of(fixture, "{'x':%s}", icon_json(fixture, "a.dmi", "long_name", ""));
    for (char *at = strstr(text, "long_name"); *at != '"'; *at++ = 'a') {
        for (int byte = 1; byte < 256; byte++) {
            *at = (char)byte;
            assert_int_equal(recipe_read_compact(&recipe, span_of(text)),
                             byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\');
            recipe_clear(&recipe);
        }
    }
    recipe_free(&recipe);
}

static void icons_share_a_source_only_if_they_name_the_same(void **state) {
    Fixture *fixture = *state;
    static const char *const states[] = {"a", "ab", "a", "abc", "a", "", "ab", "a", "a", "a"};
    char *text = "";
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        text = json_of(fixture, "%s%c'%zu':%s", text, i ? ',' : '{', i,
                       icon_json(fixture, "a.dmi", states[i], ""));
    }
    Recipe recipe;
    recipe_init(&recipe, fixture->context, false);
    require(recipe_read_compact(&recipe, span_of(text_of(fixture, "%s}", text))));
    for (const Sprite *sprite = recipe.first; sprite; sprite = sprite->next) {
        assert_string_equal(sprite->icon->source->state_name, states[sprite->index]);
        assert_int_equal(sprite->icon->source == recipe.first->icon->source,
                         text_equal(states[sprite->index], "a"));
    }
    recipe_free(&recipe);
}

/* With no budget, the shared layer's file is unpinned and freed between the sprites that use it. */
static void a_shared_source_outlasts_its_icon(void **state) {
    Fixture *fixture = *state;
    fixture_new_context(fixture, (lk_context_options){.memory_budget = 1});
    char *sprites = "";
    for (int i = 0; i < 5; i++) {
        const char *file = text_of(fixture, "%d.dmi", i);
        write_pixel_icon(fixture, file, RGB(i, 0, 0));
        const char *layer = text_of(fixture, "{'type':'BlendIcon','icon':%s,'blend_mode':3}",
                                    icon_json(fixture, "top.dmi", "", ""));
        sprites = json_of(fixture, "%s%c'%d':%s", sprites, i ? ',' : '{', i,
                          icon_json(fixture, file, "", i % 4 ? "" : layer));
    }
    write_pixel_icon(fixture, "top.dmi", RGB(0, 0, 9));
    require(try_sheet(fixture, text_of(fixture, "%s}", sprites), png));
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), 7);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(file_pixel(fixture, "out/s_1x1.png", i, 0), i % 4 ? RGB(i, 0, 0) : RGB(0, 0, 9));
    }
}

static void both_readers_take_the_same_numbers(void **state) {
    Fixture *fixture = *state;
    static const struct {
        const char *text;
        bool is_json;
    } numbers[] = {{"0", true},   {"-0.5e+1", true}, {"10", true},  {"01", false},   {"-01", false},
                   {"+1", false}, {".5", false},     {"1.", false}, {"1.e1", false}, {"-", false}};
    Recipe recipe;
    JsonDocument document = {0};
    recipe_init(&recipe, fixture->context, false);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const char *turn = text_of(fixture, "{'type':'Turn','angle':%s}", numbers[i].text);
        Span text = span_of(json_of(fixture, "{'x':%s}", icon_json(fixture, "a.dmi", "dot", turn)));
        assert_int_equal(recipe_read_compact(&recipe, text), numbers[i].is_json);
        assert_int_equal(recipe_read_tree(&recipe, &document, text, NULL), numbers[i].is_json);
    }
    json_free(&document);
    recipe_free(&recipe);
}

static void a_changed_file_and_a_deleted_folder_are_seen(void **state) {
    Fixture *fixture = *state;
    write_pixel_icon(fixture, "a.dmi", RGB(1, 1, 1));
    /* Long enough for its stamp to be trusted. */
    nanosleep(&(struct timespec){2, 50000000}, NULL);
    for (int shade = 1; shade < 5; shade++) {
        require(one(fixture, "'dir':2", png) && one(fixture, "'dir':2", png));
        assert_int_equal(file_pixel(fixture, "out/s_1x1.png", 0, 0), RGB(shade, 1, 1));
        assert_int_equal(lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS), shade);
        require(remove(path_of(fixture, "out/s_1x1.png")) == 0 && remove(path_of(fixture, "out")) == 0);
        write_pixel_icon(fixture, "a.dmi", RGB(shade + 1, 1, 1));
    }
    write_text(fixture, "out", "in the way");
    assert_contains(one(fixture, "'dir':2", png), "\"sizes\":[],\"sprites\":{}");
    assert_contains(one(fixture, "'dir':2", png), "cannot use it as a folder");
}

static void a_large_sheet_is_right_under_any_budget(void **state) {
    enum { FILES = 40, SPRITES = 300, SIDE = 32 };
    Fixture *fixture = *state;
    char *sprites = "";
    for (int i = 0; i < SPRITES; i++) {
        const char *file = text_of(fixture, "%d.dmi", i % FILES);
        if (i < FILES) {
            write_filled_icon(fixture, file, SIDE, SIDE, RGB(i, 0, 0));
        }
        sprites =
            json_of(fixture, "%s%c'%d':%s", sprites, i ? ',' : '{', i, icon_json(fixture, file, "", ""));
    }
    sprites = text_of(fixture, "%s}", sprites);
    /* A budget of 1 has room for no file at all. */
    static const size_t cases[][2] = {{1, 30000}, {3, 30000}, {1, 1}};
    for (size_t run = 0; run < COUNT_OF(cases); run++) {
        size_t threads = cases[run][0];
        size_t budget = cases[run][1];
        fixture_new_context(fixture, (lk_context_options){.memory_budget = budget});
        lk_sheet_maker *maker = lk_sheet_maker_new(
            fixture->context,
            &(lk_sheet_maker_options){.size = sizeof(lk_sheet_maker_options), .threads = threads}, NULL);
        lk_bytes reply;
        assert_ok(lk_sheet_generate_file(maker, sprites, strlen(sprites), path_of(fixture, "all.png"), NULL,
                                         &reply, &fixture->error),
                  fixture->error);
        assert_contains(keep_bytes(fixture, &reply), "\"width\":32,\"height\":32,\"error\":null");
        lk_sheet_maker_free(maker);
        /* A file is loaded again if it stops counting as just saved meanwhile. */
        assert_true(threads > 1 || lk_context_count(fixture->context, LK_COUNT_CACHE_LOADS) / 2 <= FILES);
        assert_true(lk_context_count(fixture->context, LK_COUNT_CACHE_BYTES) <= budget);
        lk_icon *sheet = read_icon(fixture, "all.png");
        for (int i = 0; i < SPRITES; i++) {
            assert_int_equal(icon_pixel(sheet, 0, 0, i * SIDE + i % SIDE, i % SIDE), RGB(i % FILES, 0, 0));
        }
        lk_icon_free(sheet);
    }
}

static bool generate_and_check(void *state, lk_error *error) {
    Fixture *fixture = state;
    static const char sprites[] =
        "{\"x\":{\"icon_file\":\"a.dmi\",\"icon_state\":\"blink\",\"transform\":[{\"type\":\"Scale\","
        "\"width\":2,\"height\":2},"
        "{\"type\":\"BlendIcon\",\"blend_mode\":2,\"icon\":{\"icon_file\":\"a.dmi\",\"icon_state\":\"walk\"}}"
        ",{\"type\":\"DrawBox\",\"x1\":1,\"y1\":1}]}}";
    char hash[HASH_TEXT_SIZE];
    recipe_hash_format(recipe_hash(span_of(sprites)), hash);
    lk_sheet_options options = {.size = sizeof options, .as_dmi = true, .hash_icons = true};
    lk_sheet_maker *maker = lk_sheet_maker_new(fixture->context, NULL, error);
    lk_bytes reply = {0};
    lk_bytes verdict = {0};
    bool done =
        maker &&
        lk_sheet_generate(maker, sprites, strlen(sprites), fixture->folder, "s", &options, &reply, error) &&
        (!strstr(reply.data, "out of memory") || FAIL_MEMORY(error)) &&
        lk_sheet_check(maker, sprites, strlen(sprites), hash, "{\"a.dmi\":\"0\"}", &verdict, error);
    require(!done || (strstr(reply.data, "\"position\":0") && strstr(reply.data, "\"a.dmi\":")));
    lk_bytes_free(&reply);
    lk_bytes_free(&verdict);
    lk_sheet_maker_free(maker);
    return done;
}

static void running_out_of_memory_is_reported(void **state) {
    write_shapes(*state);
    assert_survives_allocation_failures(generate_and_check, *state);
}

static void the_command_line_writes_sheets(void **state) {
    Fixture *fixture = *state;
    write_shapes(fixture);
    const char *good = json_of(fixture, "{'x':%s}", icon_json(fixture, "a.dmi", "blink", ""));
    assert_contains(
        assert_status(CLI_FED(fixture, good, "sheet", "-", "-o", "out", "--name", "n", "--hash-icons"), 0)
            .output,
        "\"dmi_hashes\":{\"a.dmi\":");
    assert_int_equal(file_pixel(fixture, "out/n_1x1.png", 0, 0), RGB(0, 1, 0));
    assert_status(CLI_FED(fixture, good, "sheet", "-", "-o", "one.dmi"), 0);
    assert_contains(CLI(fixture, "icon", "info", "one.dmi").output, "3  \"x\"");
    const char *bad = json_of(fixture, "{'x':%s}", icon_json(fixture, "a.dmi", "none", ""));
    assert_contains(assert_status(CLI_FED(fixture, bad, "sheet", "-", "-o", "out"), 1).messages,
                    "no state \"none\"");
    assert_refused(CLI_FED(fixture, "{", "sheet", "-", "-o", "out"), 1, "standard input: line 1");
    assert_refused(CLI(fixture, "sheet", "-"), 2, "-o OUT");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(sheets_are_by_size_and_in_input_order),
        FIXTURE_TEST(no_sprites_write_nothing),
        FIXTURE_TEST(a_dmi_keeps_timing_and_fills_unequal_shapes),
        FIXTURE_TEST(what_byond_accepts_is_accepted),
        FIXTURE_TEST(a_bad_value_loses_one_sprite_and_says_why),
        FIXTURE_TEST(a_bad_form_fails_the_call_and_says_where),
        FIXTURE_TEST(the_compact_reader_takes_only_plain_text),
        FIXTURE_TEST(icons_share_a_source_only_if_they_name_the_same),
        FIXTURE_TEST(a_shared_source_outlasts_its_icon),
        FIXTURE_TEST(both_readers_take_the_same_numbers),
        FIXTURE_TEST(the_compact_reader_takes_a_games_text_and_no_part_of_it),
        FIXTURE_TEST(a_changed_file_and_a_deleted_folder_are_seen),
        FIXTURE_TEST(a_large_sheet_is_right_under_any_budget),
        FIXTURE_TEST(running_out_of_memory_is_reported),
        FIXTURE_TEST(the_command_line_writes_sheets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
