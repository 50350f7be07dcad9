#include "character/reader.h"

#include "base/util.h"

#include <stdlib.h>

typedef struct {
    TableLink link;
    const Json *value;
    bool is_known;
} Member;

static bool has_key(const TableLink *link, const void *key) {
    return span_is(span_of(((const Member *)link)->value->key), key);
}

static Member *find_member(const Reader *reader, const char *key) {
    return table_find(&reader->members, hash_name(key, 0), has_key, key);
}

const Json *preference(Reader *reader, const char *key) {
    Member *member = key ? find_member(reader, key) : NULL;
    if (!member) {
        return NULL;
    }
    member->is_known = true;
    ((Json *)member->value)->key = key;
    return member->value->type == JSON_NULL ? NULL : member->value;
}

const Json *typed_preference(Reader *reader, const char *key, JsonType type) {
    const Json *value = preference(reader, key);
    return keep_if_type(reader, value, type) ? value : NULL;
}

/* The top-level preference that a value is, or lies within. */
static const Json *outermost(const Json *value) {
    while (value->parent && value->parent->parent) {
        value = value->parent;
    }
    return value;
}

bool is_patched(const Reader *reader, const Json *value) {
    return reader->provenance.patch && outermost(value)->parent == reader->provenance.patch;
}

/* Whether a complaint would reach anybody. Wording one can cost a pass over the wardrobe. */
static bool is_heard(const Reader *reader, const Json *value) {
    return !reader->failed && (is_patched(reader, value) || json_wants_warnings(reader->provenance.save));
}

__attribute__((format(printf, 4, 0))) static void
complain(Reader *reader, const Json *value, const char *outcome, const char *format, va_list arguments) {
    if (!is_heard(reader, value)) {
        return;
    }
    lk_error said;
    format_message(said.message, sizeof said.message, format, arguments);
    if (is_patched(reader, value)) {
        error_set(reader->error, LK_ERROR_INPUT, "%.60s: %s", outermost(value)->key, said.message);
        reader->failed = true;
    } else {
        json_warn(reader->provenance.save, value, "%s (%s)", said.message, outcome);
    }
}

void set_aside(Reader *reader, const Json *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(reader, value, "kept, but not drawn", format, arguments);
    va_end(arguments);
}

void drop_silently(const Json *value) {
    ((Json *)value)->type = JSON_NULL;
}

void drop(Reader *reader, const Json *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    complain(reader, value, "dropped", format, arguments);
    va_end(arguments);
    drop_silently(value);
}

bool keep_if_type(Reader *reader, const Json *value, JsonType type) {
    if (value && value->type != type && value->type != JSON_NULL) {
        drop(reader, value, "expected %s, not %s", json_type_name(&(Json){.type = type}),
             json_type_name(value));
    }
    return value && value->type == type;
}

void unlink_nulls(const Json *container) {
    for (const Json **link = &((Json *)container)->first; *link;) {
        if ((*link)->type == JSON_NULL) {
            *link = (*link)->next;
            ((Json *)container)->count--;
        } else {
            link = &((Json *)*link)->next;
        }
    }
}

void tidy(const Json *container) {
    if (container && (container->type == JSON_OBJECT || container->type == JSON_ARRAY)) {
        unlink_nulls(container);
        if (!container->first) {
            drop_silently(container);
        }
    }
}

void respell(const Json *value, const char *text) {
    ((Json *)value)->text = text;
}

bool means_none(const Json *value) {
    return value->type == JSON_STRING && (!*value->text || span_is(span_of(value->text), NONE));
}

bool read_switch(Reader *reader, const Json *value, bool fallback) {
    /* The game writes its booleans as 1 and 0. */
    if (value && value->type == JSON_NUMBER && (value->number == 0 || value->number == 1)) {
        ((Json *)value)->type = JSON_BOOLEAN;
    }
    return keep_if_type(reader, value, JSON_BOOLEAN) ? value->number != 0 : fallback;
}

static void lower_case(const Json *value) {
    for (char *letter = value->type == JSON_STRING ? (char *)value->text : NULL; letter && *letter;
         letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter | 0x20 : *letter);
    }
}

Colors read_colors(Reader *reader, const Json *value) {
    Colors colors = {0};
    lk_error fault;
    if (!value || value->type == JSON_NULL) {
        return colors;
    }
    if (!colors_read(value, &colors, &fault)) {
        drop(reader, value, "%s", fault.message);
        return (Colors){0};
    }
    lower_case(value);
    for (const Json *one = value->type == JSON_ARRAY ? value->first : NULL; one; one = one->next) {
        lower_case(one);
    }
    return colors;
}

const Entry *find_choice(Reader *reader, const Json *at, const char *id, Kind kind, const Slot *slot) {
    const Entry *entry = wardrobe_find(reader->wardrobe, kind, slot, id);
    if (!entry && is_heard(reader, at)) {
        lk_error missing;
        wardrobe_explain_missing(reader->wardrobe, kind, slot, id, &missing);
        set_aside(reader, at, "%s", missing.message);
    }
    slot = entry && entry->slot ? entry->slot : slot;
    Traits traits = reader->character->traits;
    if (entry && (!needs_met(entry->needs, traits) || (slot && !needs_met(slot->needs, traits)))) {
        set_aside(reader, at, "%.80s does not suit this body", entry->name);
        return NULL;
    }
    return entry;
}

const Entry *read_choice(Reader *reader, const Json *value, Kind kind, const Slot *slot) {
    if (!keep_if_type(reader, value, JSON_STRING) ||
        (means_none(value) && !wardrobe_find(reader->wardrobe, kind, slot, value->text))) {
        return NULL;
    }
    const Entry *entry = find_choice(reader, value, value->text, kind, slot);
    if (entry) {
        respell(value, entry->id);
    }
    return entry;
}

static void index_members(Reader *reader, const Json *root) {
    for (const Json *value = root->first; value && !reader->failed; value = value->next) {
        Member *member = find_member(reader, value->key);
        if (member) {
            drop(reader, member->value, "this is set again further on");
        } else {
            member = arena_array(reader->arena, 1, sizeof *member);
            if (!member || !table_insert(&reader->members, &member->link, hash_name(value->key, 0))) {
                reader->failed = !FAIL_MEMORY(reader->error);
                return;
            }
        }
        member->value = value;
    }
}

static void check_version(Reader *reader) {
    const Json *version = typed_preference(reader, KEY_VERSION, JSON_NUMBER);
    if (version && version->number != CHARACTER_VERSION && !reader->failed) {
        reader->failed = !JSON_FAIL(reader->provenance.save, version, reader->error,
                                    "this release reads characters of version %d only", CHARACTER_VERSION);
    }
    if (version) {
        drop_silently(version);
    }
}

static void note_unknown_keys(Reader *reader, const Json *root) {
    for (size_t i = 0; i < reader->wardrobe->hidden_count; i++) {
        preference(reader, reader->wardrobe->hidden_preferences[i]);
    }
    JSON_FOR_EACH (value, root) {
        if (value->type != JSON_NULL && !find_member(reader, value->key)->is_known) {
            set_aside(reader, value, "the wardrobe has no such preference");
        }
    }
}

static bool write_save(const Json *root, char **json, lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    json_write_number_member(&writer, KEY_VERSION, CHARACTER_VERSION);
    JSON_FOR_EACH (value, root) {
        if (value->type != JSON_NULL) {
            json_write_key(&writer, value->key);
            json_write_tree(&writer, value);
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

const lk_character *character_read(const lk_wardrobe *wardrobe, const Json *root, Provenance provenance,
                                   Arena *arena, lk_error *error) {
    lk_character *character = calloc(1, sizeof *character + wardrobe->slot_count * sizeof(Choice));
    if (!character) {
        error_set_memory(error);
        return NULL;
    }
    atomic_init(&character->references, 1);
    character->wardrobe = wardrobe;
    Reader reader = {wardrobe, character, provenance, .arena = arena, .error = error};
    index_members(&reader, root);
    check_version(&reader);
    if (!reader.failed && !wardrobe_first(wardrobe, KIND_SPECIES)) {
        reader.failed = !FAIL(error, LK_ERROR_INPUT, "the wardrobe has no species");
    }
    if (!reader.failed) {
        read_body(&reader);
        read_slots(&reader);
        read_markings(&reader);
        read_augments(&reader);
        note_unknown_keys(&reader, root);
    }
    table_free(&reader.members);
    if (reader.failed || !write_save(root, &character->json, error)) {
        lk_character_release(character);
        return NULL;
    }
    return character;
}
