/* A save keeps what it was given, under every wardrobe, and a shared one gives only what is drawn. */
#include "base/hash.h"
#include "base/json_writer.h"
#include "base/util.h"
#include "character/merge.h"
#include "support/failing_alloc.h"
#include "support/outpost.h"

/* Spellings that a parser and a writer would not give back, and values that no wardrobe can show. */
#define ODD_MEMBERS                                                                                          \
    "'age':3.0E1,'all_quirks':[1.50,-0,12345678901234567890,null,{'a':1,'A':2,'a':[]}],"                     \
    "'caf\\u00e9':'\\/\\ud83d\\ude00 \\' }','Unknown':{'deep':{'er':null}},'unset':null,'empty':{}"
#define ODD_MARKING "{'ID':'war\\u005fpaint','opacity':0.50}"
#define ODD_ITEM "'/obj/item/fez':{'name':'Old \\u0046ez','size':1e0}"
#define ODD_IMPLANT "'Spleen':'Mk \\u0032'"

static uint64_t roll(uint64_t *seed, uint64_t sides) {
    *seed = hash_bytes(seed, sizeof *seed, 0);
    return *seed % sides;
}

static const lk_character *parsed(WardrobeFixture *test, const lk_wardrobe *wardrobe, const char *json) {
    return keep_character(test,
                          lk_character_parse(wardrobe, json, strlen(json), NULL, &test->fixture->error));
}

/* By a plain merge patch, from which nothing follows and of which nothing is refused. */
static const lk_character *restored(WardrobeFixture *test, const lk_character *character, const char *patch) {
    Merge merge = {0};
    require(json_parse(&merge.saved, span_of(lk_character_json(character)), NULL) &&
            json_parse(&merge.patch, span_of(json_of(test->fixture, "%s", patch)), NULL));
    const lk_character *merged =
        merge_into_character(&merge, character->wardrobe, false, &test->fixture->error);
    merge_free(&merge);
    return keep_character(test, merged);
}

static const lk_character *random_of(WardrobeFixture *test, const lk_wardrobe *wardrobe, uint64_t seed) {
    return keep_character(test, lk_character_random(wardrobe, seed, &test->fixture->error));
}

/* "key":value, with the keys around it if `is_whole`. */
static const char *member_text(WardrobeFixture *test, const Json *member, bool is_whole) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_write_key(&writer, member->key);
    json_write_tree(&writer, member);
    lk_bytes bytes;
    require(buffer_give(&text, &bytes, NULL));
    const char *own = keep_bytes(test->fixture, &bytes);
    return is_whole && member->parent->key ? text_of(test->fixture, "\"%s\":{%s}", member->parent->key, own)
                                           : own;
}

/* One preference of a random character, or one member of a preference. */
static const Json *pick_member(const Json *object, uint64_t *seed) {
    const Json *member = object->first;
    for (uint64_t left = roll(seed, object->count); left > 0; left--) {
        member = member->next;
    }
    return member->type == JSON_OBJECT && !object->key ? pick_member(member, seed) : member;
}

static const char *outer_key(const Json *member) {
    return member->parent->key ? member->parent->key : member->key;
}

/* The keys that docs/characters.md says may go along with another. */
static bool may_follow(const char *changed_key, const char *key) {
    bool is_dressing =
        strstr(" gender job height skin_tone loadout_list body_markings underwear socks ", key) != NULL ||
        strstr(key, "augment");
    return (text_equal(changed_key, "species") && !is_dressing) ||
           (strstr(changed_key, "held_") && strstr(key, changed_key)) ||
           (strstr(changed_key, "augment") && strstr(key, "augment_limb"));
}

static void assert_rest_is_kept(WardrobeFixture *test, const Json *own, const Json *change,
                                const char *after) {
    JSON_FOR_EACH (member, own) {
        bool is_changed = text_equal(member->key, outer_key(change));
        if (may_follow(outer_key(change), member->key) || (is_changed && member->type != JSON_OBJECT) ||
            (is_changed && text_equal(member->key, "loadout_list"))) {
            continue;
        }
        for (const Json *inner = member->type == JSON_OBJECT ? member->first : member; inner;
             inner = inner == member ? NULL : inner->next) {
            if (!is_changed || !text_equal(inner->key, change->key)) {
                assert_contains(after, member_text(test, inner, false));
            }
        }
    }
    static const char *const odd[] = {ODD_MEMBERS, ODD_MARKING, ODD_ITEM, ODD_IMPLANT};
    for (size_t i = 0; i < COUNT_OF(odd); i++) {
        assert_contains(after, json_of(test->fixture, "%s", odd[i]));
    }
}

/* Returns how many of the changes were accepted. */
static size_t try_changes(WardrobeFixture *test, const lk_wardrobe *home, const lk_wardrobe *away,
                          uint64_t seed) {
    Fixture *fixture = test->fixture;
    const lk_character *plain =
        restored(test, random_of(test, home, seed), "{'body_markings': {'chest': null}}");
    const char *own = lk_character_json(plain);
    const char *save =
        lk_character_json(restored(test, plain,
                                   "{'body_markings':{'chest':[" ODD_MARKING "]},'loadout_list':{" ODD_ITEM
                                   "},'augments':{" ODD_IMPLANT "}}"));
    save = text_of(fixture, "%.*s,%s}", (int)strlen(save) - 1, save, json_of(fixture, "%s", ODD_MEMBERS));
    const lk_character *abroad = parsed(test, away, save);
    assert_string_equal(lk_character_json(abroad), save);

    const lk_character *renamed = changed(test, abroad, "{'real_name': 'Ash'}");
    assert_string_equal(lk_character_json(renamed),
                        text_of(fixture, "%.*s,\"real_name\":\"Ash\"}", (int)strlen(save) - 1, save));
    JsonDocument before = {0};
    JsonDocument other = {0};
    require(json_parse(&before, span_of(own), NULL) &&
            json_parse(&other, span_of(lk_character_json(random_of(test, away, ~seed))), NULL));
    size_t accepted = 0;
    for (int i = 0; i < 8; i++) {
        const Json *change = pick_member(other.root, &seed);
        const lk_character *after = try_change(test, abroad, "{%s}", member_text(test, change, true));
        if (after) {
            assert_rest_is_kept(test, before.root, change, lk_character_json(after));
            accepted++;
        }
    }
    json_free(&before);
    json_free(&other);
    return accepted;
}

static void keys_that_a_change_does_not_touch_keep_their_bytes_under_every_wardrobe(void **state) {
    enum { SEEDS = 160 };
    WardrobeFixture *test = *state;
    const lk_wardrobe *builtin = test->wardrobe;
    const lk_wardrobe *wardrobes[] = {builtin, load_outpost(test)};
    size_t accepted = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        accepted += try_changes(test, wardrobes[seed % 2], wardrobes[seed / 2 % 2], seed);
    }
    assert_true(accepted > 6 * (size_t)SEEDS);
}

static void a_name_that_two_wardrobes_share_is_not_turned_into_an_id(void **state) {
    WardrobeFixture *test = *state;
    load_outpost(test);
    const lk_character *character =
        character_of(test, "{'hairstyle_name': 'mop', 'loadout_list': {'work cap': {'note': 1.0}}}");
    assert_string_equal(described_at(test, character, "slots.hair.id"), "'hair/mop'");
    character = changed(test, character,
                        "{'loadout_list': {'/obj/item/clothing/head/cap': {'greyscale': '#00FF00'}}}");
    assert_string_equal(lk_character_json(character),
                        json_of(test->fixture, "{'character':1,'hairstyle_name':'mop','loadout_list':"
                                               "{'work cap':{'note':1.0,'greyscale':'#00FF00'}}}"));
    assert_string_equal(
        saved_at(test, changed(test, character, "{'loadout_list': {'/obj/item/clothing/head/cap': null}}"),
                 "loadout_list"),
        "");
}

static void hidden_markings_outlast_a_change_to_their_zone(void **state) {
    static const char *const cases[][3] = {
        /* Saved, given, and what is then saved. */
        {"['x']", "['scar']", "['x','scar']"},
        {"['scar','x']", "[]", "['x']"},
        {"['scar','x','runes']", "['runes']", "['x','runes']"},
        {"['scar','x','runes']", "['blush','runes']", "['blush','x','runes']"},
        {"['scar','x','runes']", "['runes','scar']", "['runes','x','scar']"},
        {"['x','scar','y']", "['scar','x','y','runes']", "['scar','x','y','runes']"},
        {"['spots','stripes']", "['scar',{'id':'spots'}]", "['scar','spots','stripes']"},
        {"['scar','blush','runes','spots']", "['scar','blush','stripes']",
         "['scar','blush','stripes','spots']"},
        {"[{'id':'SCAR','color':['#AA0000'],'emissive':1,'n':1.0}]",
         "[{'id':'scar','color':'#aa0000','emissive':true},'runes']",
         "[{'id':'SCAR','color':['#AA0000'],'emissive':1,'n':1.0},'runes']"},
        {"[{'id':'SCAR','color':'#AA0000','emissive':1,'n':1.0}]", "[{'id':'scar','color':'#00aa00'}]",
         "[{'id':'SCAR','color':'#00aa00','n':1.0}]"},
        {"[{'id':'scar','color':'bluish'},7]", "[{'id':'scar','emissive':true}]",
         "[{'id':'scar','color':'bluish','emissive':true},7]"},
    };
    WardrobeFixture *test = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const lk_character *before = character_of(test, "{'body_markings': {'head': %s}}", cases[i][0]);
        assert_string_equal(
            lk_character_json(changed(test, before, "{'body_markings': {'head': %s}}", cases[i][1])),
            json_of(test->fixture, "{'character':1,'body_markings':{'head':%s}}", cases[i][2]));
    }
    const lk_character *marked = character_of(test, "{'body_markings': {'head': ['x', 'spots']}}");
    assert_null(try_change(test, marked, "{'body_markings': {'head': ['stripes', 'spots']}}"));
    assert_null(try_change(test, marked, "{'body_markings': {'head': ['spots', 'y']}}"));
    assert_null(
        try_change(test, marked, "{'body_markings': {'head': [{'id': 'spots', 'color': 'bluish'}]}}"));
    assert_string_equal(lk_character_json(changed(test, marked, "{'body_markings': {'head': null}}")),
                        "{\"character\":1}");
}

static void what_a_new_body_cannot_wear_is_listed_and_comes_back(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *human = character_of(
        test,
        "{'augments': {'Head': 'cyborg', 'left leg': 'peg'}, 'augment_limb_styles': {'Head': 'Celadon'}, "
        "'hairstyle_name': 'afro'}");
    assert_string_equal(lk_character_hidden(human), "[]");
    const lk_character *lizard = changed(test, human, "{'species': 'lizard', 'hairstyle_name': 'afro'}");
    assert_string_equal(json_at(test, lk_character_hidden(lizard), ""),
                        "[{'key':'augments','member':'Left Leg','name':'Peg',"
                        "'why':'Peg has no digitigrade form.','cause':'unfit'},"
                        "{'key':'augment_limb_styles','member':'Head','name':'Celadon',"
                        "'why':'Celadon does not fit a digitigrade body.','cause':'unfit'}]");
    assert_string_equal(lk_character_json(changed(test, lizard, "{'species': null}")),
                        lk_character_json(human));
}

static void another_species_keeps_hidden_choices(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *before = character_of(
        test, "{'hairstyle_name': 'hair/mop', 'feature_tail': 'Rudder', 'tail_color': '#ABCDEF', "
              "'feature_horns': 'ram'}");
    assert_string_equal(lk_character_json(changed(test, before, "{'species': 'lizard'}")),
                        json_of(test->fixture, "{'character':1,'hairstyle_name':'hair/mop','feature_tail':"
                                               "'Rudder','tail_color':'#ABCDEF','species':'lizard'}"));
}

static void randomising_keeps_unknown_choices_whose_place_is_free(void **state) {
    static const char *const locked[] = {"body_markings", "loadout_list"};
    WardrobeFixture *test = *state;
    const lk_character *before = character_of(
        test, "{'body_markings': {'Chest': ['heart', " ODD_MARKING "]}, 'loadout_list': {" ODD_ITEM "}, "
              "'augments': {'Head': 'Mk 3', " ODD_IMPLANT "}, 'augment_limb_styles': {'Head': 'Celadon'}, "
              "'feature_tail': 'Rudder'}");
    size_t tails_kept = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        const lk_character *after =
            keep_character(test, lk_character_shuffle(before, seed, locked, seed % 3, &test->fixture->error));
        static const char *const kept[] = {ODD_MARKING, ODD_ITEM, ODD_IMPLANT, "'Head':'Mk 3'",
                                           "'Head':'Celadon'"};
        for (size_t i = 0; i < COUNT_OF(kept); i++) {
            const char *text = json_of(test->fixture, "%s", kept[i]);
            assert_contains(lk_character_json(after), text);
            assert_null(strstr(strstr(lk_character_json(after), text) + 1, text));
        }
        assert_string_not_equal(saved_at(test, after, "feature_tail"), "");
        tails_kept += text_equal(saved_at(test, after, "feature_tail"), "'Rudder'");
    }
    assert_in_range(tails_kept, 1, 59);
}

static void what_the_wardrobe_lacks_is_listed(void **state) {
    WardrobeFixture *test = *state;
    const char *hidden =
        lk_character_hidden(character_of(test, "{'body_markings': {'Chest': [{'id': 'woad'}]}}"));
    assert_string_equal(json_at(test, hidden, "0.member"), "'chest'");
    assert_string_equal(json_at(test, hidden, "0.name"), "'woad'");
    assert_string_equal(json_at(test, hidden, "0.cause"), "'unknown'");
    assert_contains(hidden, "The wardrobe has no marking \\\"woad\\\".");
}

static void restoring_brings_back_what_a_change_would_refuse(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *before = character_of(test, "{'species': 'lizard', 'feature_tail': 'forked'}");
    const lk_character *after = changed(test, before, "{'species': 'moth'}");
    assert_null(try_change(test, after, "{'species': 'lizard', 'feature_tail': 'forked'}"));
    assert_string_equal(
        lk_character_json(restored(test, after, "{'species': 'lizard', 'feature_tail': 'forked'}")),
        lk_character_json(before));
}

static const char *shared(WardrobeFixture *test, const lk_character *character) {
    lk_bytes json;
    require(lk_character_shareable(character, &json, NULL));
    return keep_bytes(test->fixture, &json);
}

static void a_shared_character_is_its_name_and_what_is_drawn(void **state) {
    WardrobeFixture *test = *state;
    const char *json = shared(
        test,
        character_of(
            test,
            "{'real_name': 'Ash', 'medical_record': 'secret', 'exploitable_info': 'secret', 'secret': 1, "
            "'species': 'secret', 'hair_color': 'secret', 'loadout_list': {'secret': {}, 'cap': "
            "{'description': 'secret', 'greyscale': '#112233'}}, 'body_markings': {'secret': [], 'head': "
            "['secret', {'id': 'scar', 'note': 'secret'}]}, 'augments': {'secret': 'secret', 'Head': "
            "'secret'}, 'augment_limb_styles': {'Head': 'secret'}, 'background_state': 'secret'}"));
    assert_null(strstr(json, "secret"));
    assert_string_equal(json_at(test, json, "real_name"), "'Ash'");
    assert_string_equal(json_at(test, json, "loadout_list"), "{'cap':{'greyscale':'#112233'}}");
    assert_null(strstr(shared(test, character_of(test, "{'real_name': {'secret': 1}}")), "secret"));
}

static void a_shared_character_draws_the_same(void **state) {
    WardrobeFixture *test = *state;
    static const char *const extras[] = {
        "{'body_type': 'female', 'body_size': 1.25, 'heterochromatic': '#ff0000', 'eye_emissives': 1}",
        "{'mutant_colors_color': [null, '#102030'], 'preview_pref': 'underwear', 'feature_tail': 'None'}",
        "{'job': 'engineer', 'held_right': 'None', 'allow_emissives_toggle': false, 'hair_emissive': true}",
        "{'species': 'lizard', 'digitigrade_legs': false, 'hair_gradient': 'fade', 'feature_taur': 'naga'}"};
    for (uint64_t seed = 0; seed < 80; seed++) {
        const lk_character *character =
            restored(test, random_of(test, test->wardrobe, seed), extras[seed % COUNT_OF(extras)]);
        const lk_character *copy = parsed(test, test->wardrobe, shared(test, character));
        assert_string_equal(lk_character_hidden(copy), "[]");
        assert_same_look(test->fixture, dressed(test, copy, NULL), dressed(test, character, NULL));
    }
}

static bool change_and_shuffle(void *character, lk_error *error) {
    static const char patch[] =
        "{\"body_markings\": {\"head\": [\"scar\", \"runes\"]}, \"real_name\": \"Ash\"}";
    static const char *const locked[] = {"feature_tail", "tail_color", "body_markings"};
    const lk_character *after = lk_character_change(character, patch, strlen(patch), error);
    const lk_character *other =
        after ? lk_character_shuffle(after, 1, locked, COUNT_OF(locked), error) : NULL;
    bool done = other != NULL;
    lk_character_release(after);
    lk_character_release(other);
    return done;
}

static void running_out_of_memory_is_an_error(void **state) {
    assert_survives_allocation_failures(
        change_and_shuffle,
        (void *)character_of(*state, "{'species': 'lizard', 'body_markings': {'head': ['x', 'scar']}}"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(keys_that_a_change_does_not_touch_keep_their_bytes_under_every_wardrobe),
        WARDROBE_TEST(a_name_that_two_wardrobes_share_is_not_turned_into_an_id),
        WARDROBE_TEST(hidden_markings_outlast_a_change_to_their_zone),
        WARDROBE_TEST(what_a_new_body_cannot_wear_is_listed_and_comes_back),
        WARDROBE_TEST(another_species_keeps_hidden_choices),
        WARDROBE_TEST(randomising_keeps_unknown_choices_whose_place_is_free),
        WARDROBE_TEST(what_the_wardrobe_lacks_is_listed),
        WARDROBE_TEST(restoring_brings_back_what_a_change_would_refuse),
        WARDROBE_TEST(a_shared_character_is_its_name_and_what_is_drawn),
        WARDROBE_TEST(a_shared_character_draws_the_same),
        WARDROBE_TEST(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
