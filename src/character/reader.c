#include "character/reader.h"

#include "base/json_source.h"
#include "base/util.h"

#include <stdlib.h>

static bool has_key(const TableLink *link, const void *key) {
    return span_is(span_of(((const Member *)link)->value->key), key);
}

Member *find_member(const Reader *reader, const char *key) {
    return table_find(&reader->members, hash_name(key, 0), has_key, key);
}

const Json *preference(Reader *reader, const char *key) {
    Member *member = key ? find_member(reader, key) : NULL;
    if (!member) {
        return NULL;
    }
    member->known_as = key;
    return member->value->type == JSON_NULL ? NULL : member->value;
}

const Json *typed_preference(Reader *reader, const char *key, JsonType type) {
    const Json *value = preference(reader, key);
    return has_type(reader, value, type) ? value : NULL;
}

const Json *object_preference(Reader *reader, const char *key) {
    const Json *value = preference(reader, key);
    return value && (json_is_dm_object(value) || has_type(reader, value, JSON_OBJECT)) ? value : NULL;
}

bool has_type(Reader *reader, const Json *value, JsonType type) {
    if (value && value->type != type && value->type != JSON_NULL) {
        hide(reader, value, HIDDEN_INVALID, "expected %s, not %s", json_type_name(&(Json){.type = type}),
             json_type_name(value));
    }
    return value && value->type == type;
}

static bool names_nothing(const char *text) {
    return !*text || span_is(span_of(text), NONE);
}

bool means_none(const Json *value) {
    return value->type == JSON_STRING && names_nothing(value->text);
}

bool means_on(const Json *value) {
    return value && (value->type == JSON_BOOLEAN || value->type == JSON_NUMBER) && value->number == 1;
}

bool read_switch(Reader *reader, const Json *value, bool fallback) {
    bool is_bit = value && value->type == JSON_NUMBER && (value->number == 0 || value->number == 1);
    return is_bit || has_type(reader, value, JSON_BOOLEAN) ? means_on(value) : fallback;
}

unsigned read_switches(Reader *reader, const Json *value) {
    if (!value || value->type != JSON_ARRAY) {
        return read_switch(reader, value, false);
    }
    unsigned bits = 0;
    unsigned place = 0;
    JSON_FOR_EACH (item, value) {
        if ((item->type != JSON_BOOLEAN && item->type != JSON_NUMBER) || value->count > MOST_COLORS) {
            hide(reader, value, HIDDEN_INVALID, "expected true or false for each colour");
            return 0;
        }
        bits |= (unsigned)means_on(item) << place++;
    }
    return bits;
}

Colors read_colors(Reader *reader, const Json *value) {
    Colors colors = {0};
    lk_error fault;
    if (value && value->type != JSON_NULL && !colors_read(value, &colors, &fault)) {
        hide(reader, value, HIDDEN_INVALID, "%s", fault.message);
        return (Colors){0};
    }
    return colors;
}

const Entry *find_named(Reader *reader, const Json *at, const char *id, Kind kind, const Slot *slot) {
    const Entry *entry = wardrobe_find(reader->wardrobe, kind, slot, id);
    if (entry && entry->is_games) {
        note_shown_as(reader, id, entry->id);
    } else if (!entry && !names_nothing(id)) {
        lk_error missing;
        if (is_heard(reader, at)) {
            wardrobe_explain_missing(reader->wardrobe, kind, slot, id, &missing);
        } else {
            wardrobe_name_missing(kind, slot, id, &missing);
        }
        hide(reader, at, HIDDEN_UNKNOWN, "%s", missing.message);
    }
    return entry;
}

const Entry *find_choice(Reader *reader, const Json *at, const char *id, Kind kind, const Slot *slot) {
    const Entry *entry = find_named(reader, at, id, kind, slot);
    return entry && allows(reader, at, entry, objection_to_entry(reader->character, entry, slot)) ? entry
                                                                                                  : NULL;
}

const Entry *read_choice(Reader *reader, const Json *value, Kind kind, const Slot *slot) {
    return has_type(reader, value, JSON_STRING) ? find_choice(reader, value, value->text, kind, slot) : NULL;
}

static void index_members(Reader *reader) {
    for (const Json *value = reader->save->root->first; value && !reader->failed; value = value->next) {
        Member *member = find_member(reader, value->key);
        if (!member) {
            member = arena_array(&reader->save->arena, 1, sizeof *member);
            if (!member || !table_insert(&reader->members, &member->link, hash_name(value->key, 0))) {
                reader->failed = !FAIL_MEMORY(reader->error);
                return;
            }
        }
        member->value = value;
    }
}

static void check_version(Reader *reader) {
    const Json *version = preference(reader, KEY_VERSION);
    if (version && version->type != JSON_NUMBER) {
        reader->failed =
            !JSON_FAIL(reader->save, version, reader->error,
                       "Not a character: its version is %s, not a number", json_type_name(version));
    } else if (version && version->number != CHARACTER_VERSION) {
        reader->failed = !JSON_FAIL(reader->save, version, reader->error,
                                    "this release reads characters of version %d only", CHARACTER_VERSION);
    }
}

static void read_undrawn(Reader *reader) {
    for (size_t i = 0; i < reader->wardrobe->hidden_count; i++) {
        preference(reader, reader->wardrobe->hidden_preferences[i]);
    }
    const Json *name = preference(reader, KEY_NAME);
    if (name && name->type == JSON_STRING && !(reader->character->name = strdup(name->text))) {
        reader->failed = !FAIL_MEMORY(reader->error);
    }
}

/* The version counts as a preference, so a save that was stored under any wardrobe passes. */
static void check_is_character(Reader *reader) {
    const Json *root = reader->save->root;
    const Json *stranger = NULL;
    JSON_FOR_EACH (value, root) {
        const Member *member = find_member(reader, value->key);
        if (member->known_as && !member->is_invalid) {
            return;
        }
        stranger = stranger || member->known_as ? stranger : value;
    }
    if (stranger && !reader->patched && !reader->failed) {
        const char *name = reader->save->name;
        reader->failed =
            !FAIL(reader->error, LK_ERROR_INPUT,
                  "%s%sNot a character: it has \"%.60s\", and no preference such as \"species\".%s",
                  name ? name : "", name ? ": " : "", stranger->key,
                  json_member(root, "character1") ? " Import it as a game's preferences." : "");
    }
}

static void hide_unread_keys(Reader *reader) {
    JSON_FOR_EACH (value, reader->save->root) {
        const Member *member = find_member(reader, value->key);
        if (value->type != JSON_NULL && member->value != value) {
            hide(reader, value, HIDDEN_INVALID, "this is set again further on");
        } else if (value->type != JSON_NULL && !member->known_as) {
            hide(reader, value, HIDDEN_UNKNOWN, "the wardrobe has no such preference as \"%.60s\"",
                 value->key);
        }
    }
}

static bool write_save(const JsonDocument *save, char **json, lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    const Json *version = json_member(save->root, KEY_VERSION);
    bool has_version = version && version->type == JSON_NUMBER;
    if (!has_version) {
        json_write_number_member(&writer, KEY_VERSION, CHARACTER_VERSION);
    }
    JSON_FOR_EACH (value, save->root) {
        if (has_version || !span_is(span_of(value->key), KEY_VERSION)) {
            json_write_source_member(&writer, save, value);
        }
    }
    json_close(&writer, '}');
    bool done = buffer_finish(&text, error) &&
                (text.size <= MOST_CHARACTER_BYTES ||
                 FAIL(error, LK_ERROR_LIMIT, "past the limit of %d KiB for a character",
                      MOST_CHARACTER_BYTES / 1024));
    *json = text.data;
    return done;
}

const lk_character *character_read(const lk_wardrobe *wardrobe, JsonDocument *save, const Buffer *patched,
                                   lk_error *error) {
    lk_character *character = calloc(1, sizeof *character + wardrobe->slot_count * sizeof(Choice));
    if (!character) {
        error_set_memory(error);
        return NULL;
    }
    atomic_init(&character->references, 1);
    character->wardrobe = wardrobe;
    Buffer hidden = {0};
    Reader reader = {wardrobe, character, save, patched, .hidden.out = &hidden, .error = error};
    json_open(&reader.hidden, '[');
    index_members(&reader);
    if (!reader.failed) {
        check_version(&reader);
    }
    if (!reader.failed && !wardrobe_first(wardrobe, KIND_SPECIES)) {
        reader.failed = !FAIL(error, LK_ERROR_INPUT, "the wardrobe has no species");
    }
    if (!reader.failed) {
        read_body(&reader);
        read_slots(&reader);
        read_markings(&reader);
        read_augments(&reader);
        read_preferences(&reader);
        read_undrawn(&reader);
        check_is_character(&reader);
        hide_unread_keys(&reader);
    }
    json_close(&reader.hidden, ']');
    bool done = !reader.failed && buffer_finish(&hidden, error) &&
                write_save(save, &character->json, error) && (!wardrobe->game || write_shown(&reader));
    table_free(&reader.members);
    buffer_free(&reader.showings);
    character->hidden = hidden.data;
    if (!done) {
        lk_character_release(character);
        return NULL;
    }
    return character;
}
