/* Makes and frees characters, and answers small questions about them. */
#include "character/character.h"

#include "base/util.h"

#include <stdlib.h>

const lk_character *lk_character_parse(const lk_wardrobe *wardrobe, const char *json, size_t size,
                                       const lk_character_options *options, lk_error *error) {
    lk_character_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    JsonDocument document = {.name = chosen.name, .warnings = &chosen.warnings};
    const lk_character *character = NULL;
    /* Room for the spaces of a file that somebody has laid out. */
    if (size > 4 * (size_t)MOST_CHARACTER_BYTES) {
        error_set(error, LK_ERROR_LIMIT, "%s%spast the limit of 1 MiB for a character's text",
                  chosen.name ? chosen.name : "", chosen.name ? ": " : "");
    } else if (json_parse(&document, (Span){json, size}, error) &&
               (document.root->type == JSON_OBJECT ||
                JSON_FAIL_EXPECTED(&document, document.root, error, "an object"))) {
        character = character_read(wardrobe, &document, NULL, error);
    }
    json_free(&document);
    return character;
}

const lk_character *character_from_text(const lk_wardrobe *wardrobe, Buffer *text, const Buffer *patched,
                                        lk_error *error) {
    JsonDocument document = {0};
    const lk_character *character =
        buffer_finish(text, error) && json_parse(&document, (Span){text->data, text->size}, error)
            ? character_read(wardrobe, &document, patched ? patched : &(Buffer){0}, error)
            : NULL;
    json_free(&document);
    buffer_free(text);
    return character;
}

const Entry *first_for_anybody(const Slot *slot) {
    for (size_t i = 0; i < slot->entries.count; i++) {
        const Entry *entry = slot->entries.items[i];
        if ((entry->sprite_count > 0 || entry->is_games) && !entry->for_species && !entry->needs.wanted &&
            !entry->needs.unwanted) {
            return entry;
        }
    }
    return NULL;
}

/* The underwear is written into the save. As a default, it would also appear on every stored character. */
const lk_character *lk_character_new(const lk_wardrobe *wardrobe, lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    for (const Slot *slot = wardrobe->slots; slot < wardrobe->slots + wardrobe->slot_count; slot++) {
        const Entry *entry =
            slot->kind == KIND_UNDERWEAR && slot->key && slot->chance >= 1 ? first_for_anybody(slot) : NULL;
        if (entry) {
            json_write_text_member(&writer, slot->key, entry->id);
        }
    }
    json_close(&writer, '}');
    return character_from_text(wardrobe, &text, NULL, error);
}

const lk_character *lk_character_retain(const lk_character *character) {
    if (character) {
        atomic_fetch_add(&((lk_character *)character)->references, 1);
    }
    return character;
}

void lk_character_release(const lk_character *character) {
    lk_character *owned = (lk_character *)character;
    if (owned && atomic_fetch_sub(&owned->references, 1) == 1) {
        for (size_t i = 0; i < owned->preference_count; i++) {
            free(owned->preferences[i]);
        }
        free(owned->preferences);
        free(owned->json);
        free(owned->shown);
        free(owned->hidden);
        free(owned->name);
        free(owned);
    }
}

const char *lk_character_json(const lk_character *character) {
    return character->json;
}

const char *lk_character_hidden(const lk_character *character) {
    return character->hidden;
}

const Entry *character_body(const lk_character *character, lk_outfit outfit) {
    const Entry *job = outfit == LK_OUTFIT_JOB ? character->job : NULL;
    return job && job->body ? job->body : character->species->body;
}

const char *lk_character_species(const lk_character *character) {
    return character_body(character, character->outfit) ? NULL : character->species->id;
}

double character_points(const lk_character *character) {
    double points = 0;
    for (int limb = 0; limb < LIMBS; limb++) {
        points += character->augments[limb].item ? character->augments[limb].item->cost : 0;
    }
    for (size_t i = 0; i < character->implant_count; i++) {
        points += character->implants[i]->cost;
    }
    for (size_t i = 0; i < character->quirk_count; i++) {
        points += character->quirks[i]->cost;
    }
    return points;
}

int require_limb(const char *name, lk_error *error) {
    int limb = limb_named(name);
    if (limb == NO_LIMB) {
        error_set(error, LK_ERROR_INPUT,
                  "no limb \"%.60s\"; they are Head, Chest, and Left or Right Arm or Leg", name);
    }
    return limb;
}

bool lk_preference_shows(const lk_wardrobe *wardrobe, const char *preference) {
    const Preference *own = wardrobe_preference(wardrobe, preference);
    if (own) {
        return own->type != PREFERENCE_TEXT;
    }
    if (wardrobe->entries[KIND_QUIRK].count > 0 && span_is(span_of(preference), KEY_QUIRKS)) {
        return true;
    }
    for (size_t i = 0; i < wardrobe->hidden_count; i++) {
        if (span_is(span_of(preference), wardrobe->hidden_preferences[i])) {
            return false;
        }
    }
    return true;
}
