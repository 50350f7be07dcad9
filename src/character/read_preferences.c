/* Reads a game's own preferences, and its quirks. */
#include "base/json_source.h"
#include "base/util.h"
#include "character/lists.h"

#include <stdlib.h>

static void check_choice(Reader *reader, const Preference *preference, const Json *value) {
    Suggester suggester = {.wanted = value->type == JSON_STRING ? value->text : ""};
    JSON_FOR_EACH (choice, preference->choices) {
        if (json_same(json_member(choice, "value"), value)) {
            return;
        }
    }
    JSON_FOR_EACH (choice, preference->choices) {
        const Json *offered = json_member(choice, "value");
        suggester_offer(&suggester, offered->type == JSON_STRING ? offered->text : "");
    }
    hide(reader, value, HIDDEN_UNKNOWN, "%.60s has no such choice%s", preference->name,
         suggester_wording(&suggester));
}

static size_t count_letters(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += (*text & 0xc0) != 0x80;
    }
    return count;
}

static void check_value(Reader *reader, const Preference *preference, const Json *value) {
    switch (preference->type) {
    case PREFERENCE_CHOICE:
        check_choice(reader, preference, value);
        break;
    case PREFERENCE_COLOR:
    case PREFERENCE_COLORS:
        (void)read_colors(reader, value);
        break;
    case PREFERENCE_SWITCH:
        (void)read_switch(reader, value, false);
        break;
    case PREFERENCE_SWITCHES:
        (void)read_switches(reader, value);
        break;
    case PREFERENCE_NUMBER:
        /* A game's limits are 32-bit floats. */
        if (has_type(reader, value, JSON_NUMBER) && ((float)value->number < (float)preference->least ||
                                                     (float)value->number > (float)preference->most)) {
            hide(reader, value, HIDDEN_INVALID, "expected a number from %g to %g", preference->least,
                 preference->most);
        }
        break;
    case PREFERENCE_TEXT:
        if (has_type(reader, value, JSON_STRING) && preference->most > 0 &&
            (double)count_letters(value->text) > preference->most) {
            hide(reader, value, HIDDEN_INVALID, "expected at most %g letters", preference->most);
        }
        break;
    default:
        break;
    }
}

static void read_own(Reader *reader, const Preference *own, char **kept) {
    const Json *value = preference(reader, own->key);
    if (own->type == PREFERENCE_LIST) {
        read_list(reader, own, value);
        return;
    }
    size_t hidden_before = reader->hidden_count;
    if (value) {
        check_value(reader, own, value);
    }
    if (value && !reader->failed && reader->hidden_count == hidden_before) {
        Buffer text = {0};
        json_write_source(&(JsonWriter){.out = &text}, reader->save, value);
        reader->failed = !buffer_finish(&text, reader->error);
        *kept = text.data;
    }
}

static void read_quirks(Reader *reader) {
    lk_character *character = reader->character;
    const Json *list = typed_preference(reader, KEY_QUIRKS, JSON_ARRAY);
    character->lists_quirks = list != NULL;
    for (const Json *name = list ? list->first : NULL; name; name = name->next) {
        const Entry *quirk = has_type(reader, name, JSON_STRING)
                                 ? find_named(reader, name, name->text, KIND_QUIRK, NULL)
                                 : NULL;
        if (quirk && allows(reader, name, quirk, objection_to_quirk(character, quirk))) {
            character->quirks[character->quirk_count++] = quirk;
        }
    }
}

void read_preferences(Reader *reader) {
    const lk_wardrobe *wardrobe = reader->wardrobe;
    lk_character *character = reader->character;
    if (wardrobe->entries[KIND_QUIRK].count > 0) {
        read_quirks(reader);
    }
    character->preferences =
        wardrobe->preference_count ? calloc(wardrobe->preference_count, sizeof(char *)) : NULL;
    if (wardrobe->preference_count && !character->preferences) {
        reader->failed = !FAIL_MEMORY(reader->error);
    }
    for (size_t i = 0; i < wardrobe->preference_count && !reader->failed; i++) {
        read_own(reader, &wardrobe->preferences[i], &character->preferences[i]);
    }
    character->preference_count = character->preferences ? wardrobe->preference_count : 0;
}
