#include "character/preferences.h"

#include "base/util.h"
#include "character/lists.h"
#include "character/merge.h"
#include "character/rules.h"

static bool is_on(const lk_character *character, const Preference *preference) {
    const char *value = character->preferences[preference - character->wardrobe->preferences];
    const Json *fallback = preference->fallback;
    return value ? text_equal(value, "1") || text_equal(value, "true")
                 : fallback && fallback->type != JSON_STRING && fallback->number == 1;
}

static bool has_any_quirk(const lk_character *character, const Json *names) {
    bool has = false;
    for (size_t i = 0; i < character->quirk_count; i++) {
        has |= lists_name(names, character->quirks[i]->id);
    }
    return has;
}

static bool is_offered(const lk_character *character, const Preference *preference) {
    if (!preference->is_offered ||
        (preference->for_species && !lists_name(preference->for_species, character->species->id)) ||
        (preference->for_quirks && !has_any_quirk(character, preference->for_quirks))) {
        return false;
    }
    const Preference *needed = wardrobe_preference(character->wardrobe, preference->for_switch);
    return !needed || is_on(character, needed);
}

static void write_quirks(JsonWriter *writer, const char *key, const lk_character *character,
                         bool only_drawn) {
    json_open_member(writer, key, '[');
    for (size_t i = 0; i < character->quirk_count; i++) {
        if (!only_drawn || character->quirks[i]->quirk.is_drawn) {
            json_write_text(writer, character->quirks[i]->id);
        }
    }
    json_close(writer, ']');
}

void write_offered_preferences(JsonWriter *writer, const lk_character *character) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    json_open_member(writer, "preferences", '{');
    for (size_t i = 0; i < wardrobe->preference_count; i++) {
        const Preference *preference = &wardrobe->preferences[i];
        if (!is_offered(character, preference)) {
            continue;
        }
        json_write_key(writer, preference->key);
        if (preference->type == PREFERENCE_LIST) {
            write_picks(writer, character, preference);
        } else if (character->preferences[i]) {
            json_write_raw(writer, character->preferences[i]);
        } else {
            json_write_tree(writer, preference->fallback ? preference->fallback : &(Json){.type = JSON_NULL});
        }
    }
    json_close(writer, '}');
    write_quirks(writer, "quirks", character, false);
}

void write_drawn_preferences(JsonWriter *writer, const lk_character *character) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    for (size_t i = 0; i < wardrobe->preference_count; i++) {
        if (character->preferences[i] && wardrobe->preferences[i].is_drawn) {
            json_write_key(writer, wardrobe->preferences[i].key);
            json_write_raw(writer, character->preferences[i]);
        }
    }
    if (character->lists_quirks) {
        write_quirks(writer, KEY_QUIRKS, character, true);
    }
}

void forget_replaced(const lk_wardrobe *wardrobe, const Json *saved, const char *key) {
    for (size_t i = 0; key && i < wardrobe->preference_count; i++) {
        const Preference *preference = &wardrobe->preferences[i];
        if (lists_name(preference->replaced_by, key)) {
            forget(saved, preference->key);
        }
    }
}

void follow_preferences(const lk_wardrobe *wardrobe, const Json *saved, const Json *patch) {
    JSON_FOR_EACH (value, patch) {
        forget_replaced(wardrobe, saved, value->key);
    }
}
