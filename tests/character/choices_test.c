/* What an editor is told that it may offer, against what a change is really allowed to do. */
#include "base/util.h"
#include "character/choices.h"
#include "character/rules.h"
#include "support/failing_alloc.h"
#include "support/random.h"
#include "support/wardrobe_fixture.h"

#include <stdio.h>

#define PICKY_ENTRIES                                                                                        \
    "'augment_points': 4, 'hair': [{'id': 'mane', 'icon': 'builtin/hair.dmi', 'state': 'crew_1', "           \
    "'needs': ['digitigrade']}], 'implants': [{'id': 'spring', 'slot': 'Left Leg implant', 'zone': "         \
    "'l_leg', "                                                                                              \
    "'cost': 5}]"

static const char *choices_of(WardrobeFixture *test, const lk_character *character) {
    Buffer text = {0};
    write_choices(&(JsonWriter){.out = &text}, character);
    assert_true(buffer_finish(&text, NULL));
    const char *copy = text_of(test->fixture, "%s", text.data);
    buffer_free(&text);
    return copy;
}

typedef struct {
    WardrobeFixture *test;
    const lk_character *character;
    int allowed, refused;
} Trial;

static bool is_listed(const Json *refusals, const Entry *entry) {
    bool is_found = false;
    for (const Json *refusal = refusals ? refusals->first : NULL; refusal; refusal = refusal->next) {
        JSON_FOR_EACH (id, json_member(refusal, "ids")) {
            is_found |= text_equal(id->text, entry->id);
        }
    }
    return is_found;
}

static void expect_verdict(Trial *trial, bool is_refused, const char *preference, const char *member,
                           const char *value) {
    char patch[512];
    int size = snprintf(patch, sizeof patch, "{\"%s\": {\"%s\": %s}}", preference, member, value);
    const lk_character *after = lk_character_change(trial->character, patch, (size_t)size, NULL);
    lk_character_release(after);
    if (is_refused != !after) {
        fail_msg("%s is wrongly %s for %s", patch, is_refused ? "withheld" : "offered",
                 lk_character_json(trial->character));
    }
    trial->allowed += !is_refused;
    trial->refused += is_refused;
}

static void expect_entry(Trial *trial, const Json *place, const char *list, const Entry *entry,
                         const char *preference, const char *member) {
    char id[128];
    (void)snprintf(id, sizeof id, "\"%s\"", entry->id);
    bool is_refused = json_member(place, "closed") || is_listed(json_member(place, list), entry);
    expect_verdict(trial, is_refused, preference, member, id);
}

#define EACH_ENTRY(entry, kind)                                                                              \
    for (const Entry **at = trial->test->wardrobe->entries[kind].items, *(entry);                            \
         at < trial->test->wardrobe->entries[kind].items + trial->test->wardrobe->entries[kind].count &&     \
         ((entry) = *at);                                                                                    \
         at++)

static void try_limb(Trial *trial, const Json *choices, int limb) {
    const char *name = limb_names[limb];
    const Json *place = json_member(json_member(choices, "limbs"), name);
    const Entry *worn = trial->character->augments[limb].item;
    expect_verdict(trial, json_member(json_member(choices, "needed"), name), KEY_AUGMENTS, name, "null");
    EACH_ENTRY(item, KIND_AUGMENT) {
        if (item->augment.limbs & BIT(limb)) {
            expect_entry(trial, place, "augments", item, KEY_AUGMENTS, name);
        }
    }
    for (Kind kind = KIND_BRAND; worn && worn->augment.takes_styles && kind <= KIND_FINISH; kind++) {
        EACH_ENTRY(style, kind) {
            if (style->zones & BIT(limb_zones[limb])) {
                expect_entry(trial, place, kind_names[kind].list, style, KEY_STYLES, name);
            }
        }
    }
}

static void try_everything(Trial *trial) {
    JsonDocument document = {0};
    assert_true(json_parse(&document, span_of(choices_of(trial->test, trial->character)), NULL));
    for (int limb = 0; limb < LIMBS; limb++) {
        try_limb(trial, document.root, limb);
    }
    EACH_ENTRY(implant, KIND_IMPLANT) {
        const char *slot = implant->group;
        expect_entry(trial, json_member(document.root, "entries"), "implant", implant, KEY_AUGMENTS, slot);
        expect_verdict(trial, json_member(json_member(document.root, "needed"), slot), KEY_AUGMENTS, slot,
                       "null");
    }
    json_free(&document);
}

static void what_is_offered_is_what_a_change_accepts(void **state) {
    static const char *const species[] = {"human", "lizard", "centaur"};
    static const char *const limbs[] = {"cyborg", "cyborg", "missing", "peg", "prosthetic", "None"};
    static const char *const implants[] = {"l_blade", "l_toolset", "None"};
    WardrobeFixture *test = *state;
    add_to_wardrobe(test, PICKY_ENTRIES);
    Random random = {13};
    Trial trial = {.test = test};
    for (int round = 0; round < 24; round++) {
        const char *arm = RANDOM_ITEM(&random, limbs);
        const char *leg = RANDOM_ITEM(&random, limbs);
        const char *implant = RANDOM_ITEM(&random, implants);
        trial.character =
            character_of(test,
                         "{'species': '%s', 'augments': {'Left Arm': '%s', 'Left Leg': '%s', "
                         "'Left Arm implant': '%s', 'Heart': 'clockwork_heart', 'Brain': '%s'}}",
                         species[round % 3], arm, leg, implant, round % 2 ? "reflex_booster" : "None");
        try_everything(&trial);
    }
    assert_true(trial.allowed > 100 && trial.refused > 100);
}

static void each_refusal_says_why(void **state) {
    WardrobeFixture *test = *state;
    add_to_wardrobe(test, PICKY_ENTRIES);
    const char *lizard = choices_of(test, character_of(test, "{'species': 'lizard'}"));
    assert_string_equal(json_at(test, lizard, "limbs.Left Leg.augments"),
                        "[{'sort':'unfit','why':'It has no digitigrade form.','ids':['peg']}]");
    assert_string_equal(json_at(test, lizard, "entries.hair"), "");

    const char *human =
        choices_of(test, character_of(test, "{'augments': {'Left Arm': 'missing', "
                                            "'Brain': 'reflex_booster', 'Eyes': 'thermal_eyes'}, "
                                            "'body_markings': {'chest': ['heart']}}"));
    assert_string_equal(json_at(test, human, "entries.hair"),
                        "[{'sort':'unfit','why':'It does not suit this body.','ids':['mane']}]");
    assert_string_equal(json_at(test, human, "slots"), "{'screen':'It does not suit this body.'}");
    assert_string_equal(json_at(test, human, "entries.implant.0"),
                        "{'sort':'unfit','why':'This body has no Left Arm.','ids':['l_toolset','l_blade']}");
    assert_string_equal(json_at(test, human, "needed"),
                        "{'Left Arm':'That would cost 7 points, and there are 4.'}");
    assert_string_equal(json_at(test, human, "zones.l_hand.closed"), "'This body has no Left Hand.'");
    assert_string_equal(json_at(test, human, "zones.chest.markings.0.rival"), "'heart'");
}

static void the_stamp_passes_over_what_changes_no_choice(void **state) {
    static const char *const changes[] = {"{'species': 'lizard'}", "{'augments': {'Head': 'cyborg'}}",
                                          "{'augments': {'Eyes': 'optic_eyes'}}", "{'gender': 'female'}",
                                          "{'body_markings': {'chest': ['heart']}}"};
    const lk_character *plain = character_of(*state, "{}");
    uint64_t stamp = choices_stamp(plain, 1);
    assert_true(choices_stamp(changed(*state, plain, "{'hair_color': '#123456', 'height': 'tall'}"), 1) ==
                stamp);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        assert_true(choices_stamp(changed(*state, plain, "%s", changes[i]), 1) != stamp);
    }
}

static bool make_choices(void *character, lk_error *error) {
    Buffer text = {0};
    write_choices(&(JsonWriter){.out = &text}, character);
    bool done = buffer_finish(&text, error);
    buffer_free(&text);
    return done;
}

static void they_survive_a_lack_of_memory(void **state) {
    assert_survives_allocation_failures(make_choices, (void *)character_of(*state, "{'species': 'lizard'}"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(what_is_offered_is_what_a_change_accepts),
        WARDROBE_TEST(each_refusal_says_why),
        WARDROBE_TEST(the_stamp_passes_over_what_changes_no_choice),
        WARDROBE_TEST(they_survive_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
