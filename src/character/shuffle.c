/* Randomises a character around its locks. A lock holds what is seen, which may be a default of the species
 * or follow a colour that is not locked. Where the roll would alter that, it is written into the save. */
#include "base/util.h"
#include "character/merge.h"
#include "character/random.h"
#include "character/unknown.h"

/* The last rolls keep the species, and the very last is taken as it comes. Writing in an entry alters the
 * colours that are seen, so that takes two rounds. */
enum { FREE_ROLLS = 6, ROLLS = 9, PINNING_ROUNDS = 2 };

typedef struct {
    const lk_character *character;
    const char *const *locked;
    size_t locked_count;
    Buffer seen_text;
    JsonDocument seen;
    lk_error *error;
} Shuffle;

static bool is_locked(const Shuffle *shuffle, const char *key) {
    for (size_t i = 0; key && i < shuffle->locked_count; i++) {
        if (span_is(span_of(key), shuffle->locked[i])) {
            return true;
        }
    }
    return false;
}

static bool is_rolled(const Shuffle *shuffle, const char *key) {
    static const char *const settings[] = {KEY_VERSION, KEY_NAME, KEY_MODE, KEY_EMISSIVES};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (span_is(span_of(key), settings[i])) {
            return false;
        }
    }
    return json_member(shuffle->seen.root, key) && !is_locked(shuffle, key) &&
           lk_preference_shows(shuffle->character->wardrobe, key);
}

static bool parse_buffer(JsonDocument *document, Buffer *text, lk_error *error) {
    return buffer_finish(text, error) && json_parse(document, (Span){text->data, text->size}, error);
}

static bool parse_seen(const lk_character *character, JsonDocument *seen, Buffer *text, lk_error *error) {
    character_write_seen(character, &(JsonWriter){.out = text});
    return parse_buffer(seen, text, error);
}

static void copy_members(const Shuffle *shuffle, JsonWriter *writer, const JsonDocument *from, bool rolled) {
    JSON_FOR_EACH (value, from->root) {
        if (is_rolled(shuffle, value->key) == rolled) {
            json_write_source_member(writer, from, value);
        }
    }
}

/* The character with its unlocked preferences from `roll`, which is freed. */
static const lk_character *with_roll(const Shuffle *shuffle, const lk_character *character, Buffer *roll) {
    JsonDocument saved = {0};
    JsonDocument rolled = {0};
    const lk_character *result = NULL;
    if (json_parse(&saved, span_of(character->json), shuffle->error) &&
        parse_buffer(&rolled, roll, shuffle->error)) {
        Buffer text = {0};
        JsonWriter writer = {.out = &text};
        json_open(&writer, '{');
        copy_members(shuffle, &writer, &saved, false);
        copy_members(shuffle, &writer, &rolled, true);
        json_close(&writer, '}');
        result = character_from_text(character->wardrobe, &text, NULL, shuffle->error);
    }
    json_free(&saved);
    json_free(&rolled);
    buffer_free(roll);
    return result;
}

/* A saved choice is never written over: it may be one that cannot be shown here. */
static bool can_pin(const Json *saved) {
    return !saved || saved->type == JSON_NULL || saved->type == JSON_OBJECT || saved->type == JSON_ARRAY ||
           (saved->type == JSON_STRING && *saved->text == '#');
}

/* Writes a patch of the locked values that look different in `now`, and returns whether there are any. */
static bool write_pins(const Shuffle *shuffle, const Json *now, const Json *saved, JsonWriter *patch) {
    bool differs = false;
    json_open(patch, '{');
    JSON_FOR_EACH (wanted, shuffle->seen.root) {
        if (is_locked(shuffle, wanted->key) && !json_same(wanted, json_member(now, wanted->key))) {
            differs = true;
            if (wanted->type != JSON_NULL && can_pin(json_member(saved, wanted->key))) {
                json_write_source_member(patch, &shuffle->seen, wanted);
            }
        }
    }
    json_close(patch, '}');
    return differs;
}

/* Takes over the reference. */
static const lk_character *pin(const Shuffle *shuffle, const lk_character *rolled, bool *differed) {
    Merge merge = {.character = rolled};
    JsonDocument now = {0};
    Buffer now_text = {0};
    Buffer patch = {0};
    const lk_character *pinned = NULL;
    if (parse_seen(rolled, &now, &now_text, shuffle->error) &&
        json_parse(&merge.saved, span_of(rolled->json), shuffle->error)) {
        *differed = write_pins(shuffle, now.root, merge.saved.root, &(JsonWriter){.out = &patch});
        if (!*differed) {
            pinned = lk_character_retain(rolled);
        } else if (parse_buffer(&merge.patch, &patch, shuffle->error)) {
            pinned = merge_into_character(&merge, rolled->wardrobe, false, shuffle->error);
        }
    }
    merge_free(&merge);
    json_free(&now);
    buffer_free(&now_text);
    buffer_free(&patch);
    lk_character_release(rolled);
    return pinned;
}

static bool has_same_skin(const SpeciesFacts *a, const SpeciesFacts *b) {
    bool is_same = a->skin == b->skin && a->limb_sets.count == b->limb_sets.count;
    for (size_t i = 0; is_same && i < a->limb_sets.count; i++) {
        is_same = a->limb_sets.items[i] == b->limb_sets.items[i];
    }
    return is_same;
}

/* Whether this species can show what is locked. No patch can make up for another kind of skin or body. */
static bool can_show_locks(const Shuffle *shuffle, const Entry *species) {
    const lk_character *character = shuffle->character;
    const Entry *own = character->species;
    bool locks_skin = is_locked(shuffle, KEY_SKIN_TONE) || is_locked(shuffle, KEY_MUTANT_COLORS);
    bool can =
        !is_locked(shuffle, KEY_SPECIES) &&
        (!locks_skin || (species->body == own->body && has_same_skin(&species->species, &own->species)));
    for (size_t i = 0; i < character->wardrobe->slot_count; i++) {
        const Choice *choice = &character->choices[i];
        const char *key = choice->is_from_loadout ? KEY_LOADOUT : character->wardrobe->slots[i].key;
        if (choice->entry && is_locked(shuffle, key)) {
            can &= species->body == own->body && !((species->hidden_slots ^ own->hidden_slots) & BIT(i));
        }
    }
    return can;
}

static const lk_character *roll_once(const Shuffle *shuffle, const Entry *species, uint64_t *seed,
                                     bool *differs) {
    Buffer roll = {0};
    write_random(shuffle->character->wardrobe, species, seed, &roll);
    const lk_character *rolled = with_roll(shuffle, shuffle->character, &roll);
    *differs = true;
    for (int round = 0; rolled && *differs && round <= PINNING_ROUNDS; round++) {
        rolled = pin(shuffle, rolled, differs);
    }
    return rolled;
}

static const lk_character *roll_until_locks_hold(const Shuffle *shuffle, uint64_t seed) {
    const lk_character *character = shuffle->character;
    for (int roll = 1;; roll++) {
        const Entry *species =
            roll <= FREE_ROLLS ? random_species(character->wardrobe, &seed) : character->species;
        if (species != character->species && !can_show_locks(shuffle, species)) {
            continue;
        }
        bool differs = false;
        const lk_character *rolled = roll_once(shuffle, species, &seed, &differs);
        if (!rolled || !differs || roll >= ROLLS) {
            return rolled;
        }
        lk_character_release(rolled);
    }
}

const lk_character *lk_character_shuffle(const lk_character *character, uint64_t seed,
                                         const char *const *locked, size_t locked_count, lk_error *error) {
    Shuffle shuffle = {character, locked, locked_count, .error = error};
    const lk_character *rolled = parse_seen(character, &shuffle.seen, &shuffle.seen_text, error)
                                     ? roll_until_locks_hold(&shuffle, seed)
                                     : NULL;
    const lk_character *result = NULL;
    if (rolled) {
        /* Of the roll, only what the body can wear is saved. */
        Buffer wearable = {0};
        character_write_drawn(rolled, &(JsonWriter){.out = &wearable});
        const lk_character *fitted = with_roll(&shuffle, rolled, &wearable);
        result = fitted ? with_unknown_choices(fitted, character, error) : NULL;
        lk_character_release(fitted);
    }
    lk_character_release(rolled);
    json_free(&shuffle.seen);
    buffer_free(&shuffle.seen_text);
    return result;
}
