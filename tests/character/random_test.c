/* Random characters. LIKENESS_CROWD says how many are drawn. */
#include "base/json.h"
#include "base/util.h"
#include "character/character.h"
#include "pixel/picture.h"
#include "support/outpost.h"

static size_t visible_in(const lk_picture *picture) {
    return count_visible(&picture->sheet);
}

static lk_picture *draw_quietly(WardrobeFixture *test, const lk_appearance *look) {
    lk_draw_options options = {.size = sizeof options, .warnings = warnings_into(&test->warnings)};
    lk_picture *picture = lk_draw(test->renderer, look, &options, &test->fixture->error);
    assert_ok(picture, test->fixture->error);
    return picture;
}

/* Given a wide margin, a whole picture shows nothing more. */
static bool is_whole(WardrobeFixture *test, const lk_appearance *look, const lk_appearance *margin) {
    lk_object *object = lk_object_new(test->fixture->context, look, NULL);
    require(object && lk_object_add(object, LK_UNDERLAYS, margin, NULL));
    const lk_appearance *padded = lk_object_appearance(object, NULL);
    lk_picture *tight = draw_quietly(test, look);
    lk_picture *wide = draw_quietly(test, padded);
    require(wide->info.height > tight->info.height && wide->info.facing_width > tight->info.facing_width);
    bool is_same = visible_in(tight) == visible_in(wide);
    lk_picture_free(tight);
    lk_picture_free(wide);
    lk_appearance_release(padded);
    lk_object_free(object);
    return is_same;
}

/* Its height moves its highest pixel by just that much, and so takes nothing off the top. */
static bool keeps_its_top(WardrobeFixture *test, const lk_character *character, const lk_appearance *look) {
    static const char reset[] = "{\"height\": null}";
    bool keeps = true;
    for (int i = 1; i < HEIGHTS; i++) {
        if (strstr(lk_character_json(character), json_of(test->fixture, "'height':'%s'", heights[i].id))) {
            const lk_character *medium = lk_character_change(character, reset, strlen(reset), NULL);
            const lk_appearance *plain = lk_dress(test->fixture->context, medium, NULL, NULL);
            keeps = stature(test, look) == stature(test, plain) + heights[i].rise;
            lk_appearance_release(plain);
            lk_character_release(medium);
        }
    }
    return keeps;
}

static bool has_digit(const Json *rows, char digit) {
    bool found = false;
    JSON_FOR_EACH (row, rows) {
        found |= strchr(row->text, digit) != NULL;
    }
    return found;
}

/* Every limb, or a lower body in place of the legs, shows from the front and from behind. */
static bool has_every_limb(WardrobeFixture *test, const lk_character *character) {
    lk_bytes json;
    JsonDocument map = {0};
    require(lk_character_regions(test->renderer, character, &json, NULL) &&
            json_parse(&map, (Span){json.data, json.size}, NULL));
    const Json *rows = json_member(map.root, "rows");
    unsigned count = json_member(map.root, "zones")->count;
    bool has_all = count == (json_member(map.root, "width")->number == 64 ? 7 : 8);
    for (unsigned i = 0; i < count; i++) {
        has_all &= has_digit(json_member(rows, "south"), (char)('1' + i)) &&
                   has_digit(json_member(rows, "north"), (char)('1' + i));
    }
    json_free(&map);
    lk_bytes_free(&json);
    return has_all;
}

static void a_crowd_is_drawn_whole_and_without_a_warning(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    const char *asked = getenv("LIKENESS_CROWD");
    uint64_t count = asked ? strtoull(asked, NULL, 10) : 400;
    const lk_appearance *margin =
        look(fixture, "{'icon': 'builtin/backgrounds.dmi', 'icon_state': 'black', 'color': [1,0,0,0, "
                      "0,1,0,0, 0,0,1,0, 0,0,0,0], 'transform': [2.5, 0, 0, 0, 2.5, 8]}");
    lk_character_options reading = {.size = sizeof reading, .warnings = warnings_into(&test->warnings)};
    lk_dress_options dressing = {.size = sizeof dressing, .warnings = reading.warnings};
    for (uint64_t seed = 0; seed < count; seed++) {
        const lk_character *character = lk_character_random(test->wardrobe, seed, &fixture->error);
        assert_ok(character, fixture->error);
        const char *save = lk_character_json(character);
        const lk_character *loaded = lk_character_parse(test->wardrobe, save, strlen(save), &reading, NULL);
        const lk_appearance *first = lk_dress(fixture->context, character, &dressing, &fixture->error);
        assert_ok(first && loaded, fixture->error);
        const lk_appearance *again = lk_dress(fixture->context, loaded, &dressing, NULL);
        bool is_uncut = is_whole(test, first, margin) && keeps_its_top(test, character, first);
        bool is_complete = has_every_limb(test, character);
        if (!is_uncut || !is_complete || again != first || test->warnings.count > 0) {
            fail_at(__FILE__, __LINE__, "seed %d: uncut %d, every limb %d, the same once saved %d. %s",
                    (int)seed, is_uncut, is_complete, again == first, test->warnings.text);
        }
        lk_appearance_release(first);
        lk_appearance_release(again);
        lk_character_release(loaded);
        lk_character_release(character);
    }
}

static void a_seed_gives_one_character_and_seeds_give_every_species(void **state) {
    static const char *const species[] = {"human", "felinid",  "centaur", "lizard",
                                          "moth",  "ethereal", "synth",   "automaton"};
    WardrobeFixture *test = *state;
    unsigned seen = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        const lk_character *character = keep_character(test, lk_character_random(test->wardrobe, seed, NULL));
        assert_string_equal(
            lk_character_json(character),
            lk_character_json(keep_character(test, lk_character_random(test->wardrobe, seed, NULL))));
        for (size_t i = 0; i < COUNT_OF(species); i++) {
            seen |= text_equal(lk_character_species(character), species[i]) ? 1U << i : 0;
        }
    }
    assert_int_equal(seen, 255);
}

static void a_shuffle_keeps_what_is_locked_or_hidden(void **state) {
    static const char *const locked[] = {"species", "feature_horns", "height"};
    WardrobeFixture *test = *state;
    const lk_character *lizard = character_of(
        test,
        "{'species': 'lizard', 'feature_horns': 'antlers', 'real_name': 'Ash', 'preview_pref': 'loadout'}");
    size_t other_jobs = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        const lk_character *other =
            keep_character(test, lk_character_shuffle(lizard, seed, locked, COUNT_OF(locked), NULL));
        assert_string_equal(lk_character_species(other), "lizard");
        assert_string_equal(saved_at(test, other, "feature_horns"), "'antlers'");
        assert_string_equal(saved_at(test, other, "real_name"), "'Ash'");
        assert_string_equal(saved_at(test, other, "preview_pref"), "'loadout'");
        assert_string_equal(saved_at(test, other, "height"), "");
        other_jobs += !text_equal(described_at(test, other, "job"), "'assistant'");
    }
    assert_true(other_jobs > 15);
}

static const lk_character *shuffled(WardrobeFixture *test, const lk_character *character, uint64_t seed,
                                    const char *const *locked, size_t count) {
    return keep_character(test, lk_character_shuffle(character, seed, locked, count, &test->fixture->error));
}

static size_t add_keys(const Slot *slot, const char **locked, size_t count) {
    const char *keys[] = {slot->key,      slot->color_keys[0], slot->color_keys[1],
                          slot->glow_key, slot->gradient_key,  slot->gradient_color_key};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        locked[count] = keys[i];
        count += keys[i] != NULL;
    }
    return count;
}

static bool is_part_or_eyes(const Slot *slot) {
    return slot->kind == KIND_PART || slot->kind == KIND_EYES;
}

/* Returns how many rolls gave another species. */
static size_t assert_parts_and_eyes_stay(WardrobeFixture *test, const lk_character *character,
                                         bool locks_skin) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    const char *locked[6 * MOST_SLOTS + 3] = {"skin_tone", "mutant_colors_color"};
    size_t count = locks_skin ? 2 : 0;
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        count = is_part_or_eyes(&wardrobe->slots[i]) ? add_keys(&wardrobe->slots[i], locked, count) : count;
    }
    size_t others = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        const lk_character *other = shuffled(test, character, seed, locked, count);
        others += other->species != character->species;
        assert_string_equal(lk_character_hidden(other), "[]");
        assert_true(!locks_skin || other->body_colors[SKIN] == character->body_colors[SKIN]);
        for (size_t i = 0; i < wardrobe->slot_count; i++) {
            const Choice *before = &character->choices[i];
            const Choice *after = &other->choices[i];
            if (is_part_or_eyes(&wardrobe->slots[i])) {
                assert_ptr_equal(after->entry, before->entry);
                Paints was = paints_for(before->entry, &before->colors, character->body_colors);
                Paints is = paints_for(after->entry, &after->colors, other->body_colors);
                assert_memory_equal(is.chosen, was.chosen,
                                    before->entry ? before->entry->color_count * sizeof(Pixel) : 0);
            }
        }
    }
    return others;
}

static void what_is_seen_and_locked_stays_though_nobody_picked_it(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *lizard = character_of(test, "{'species': 'lizard'}");
    assert_int_equal(assert_parts_and_eyes_stay(test, lizard, true), 0);
    assert_true(assert_parts_and_eyes_stay(test, lizard, false) > 0);
    for (int pass = 0; pass < 2; pass++) {
        for (uint64_t seed = 0; seed < 12; seed++) {
            assert_parts_and_eyes_stay(
                test, keep_character(test, lk_character_random(test->wardrobe, seed, NULL)), seed % 2);
        }
        load_outpost(test);
    }
    assert_int_equal(assert_parts_and_eyes_stay(test, character_of(test, "{'species': 'newt'}"), true), 0);
}

static void a_shuffle_keeps_unknown_keys_and_locked_choices_that_cannot_be_shown(void **state) {
    static const char *const locked[] = {"hairstyle_name", "feature_tail"};
    WardrobeFixture *test = *state;
    const lk_character *stranger =
        character_of(test, "{'species': 'lizard', 'feature_tail': 'forked', 'feature_gills': 1.50}");
    for (uint64_t seed = 0; seed < 10; seed++) {
        assert_contains(lk_character_json(shuffled(test, stranger, seed, locked, COUNT_OF(locked))),
                        json_of(test->fixture, "'feature_tail':'forked','feature_gills':1.50"));
    }
}

static void a_new_character_has_underwear_and_a_stored_one_gains_none(void **state) {
    WardrobeFixture *test = *state;
    const lk_character *fresh = keep_character(test, lk_character_new(test->wardrobe, NULL));
    assert_string_equal(described_at(test, fresh, "slots.underwear.id"), "'briefs'");
    assert_string_equal(described_at(test, character_of(test, "{'character': 1}"), "slots.underwear.id"),
                        "null");
    fresh = keep_character(test, lk_character_new(load_outpost(test), NULL));
    assert_string_equal(described_at(test, fresh, "slots.underwear.id"), "'underwear/briefs'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(a_crowd_is_drawn_whole_and_without_a_warning),
        WARDROBE_TEST(a_seed_gives_one_character_and_seeds_give_every_species),
        WARDROBE_TEST(a_shuffle_keeps_what_is_locked_or_hidden),
        WARDROBE_TEST(what_is_seen_and_locked_stays_though_nobody_picked_it),
        WARDROBE_TEST(a_shuffle_keeps_unknown_keys_and_locked_choices_that_cannot_be_shown),
        WARDROBE_TEST(a_new_character_has_underwear_and_a_stored_one_gains_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
