#include "character/merge.h"

#include "base/util.h"

/* One key of the patch. Of two members with that key, the last counts. */
typedef struct {
    TableLink link;
    const char *key;
    const Json *saved, *change;
} Keyed;

const Json *member_of(const Json *object, const char *key) {
    return key && object && object->type == JSON_OBJECT ? json_member(object, key) : NULL;
}

void forget(const Json *object, const char *key) {
    if (!member_of(object, key)) {
        return;
    }
    for (const Json **link = &((Json *)object)->first; *link;) {
        if (span_is(span_of((*link)->key), key)) {
            *link = (*link)->next;
        } else {
            link = &((Json *)*link)->next;
        }
    }
}

static bool is_preference(const Json *value, const char *key) {
    return value->parent && !value->parent->parent && span_is(span_of(value->key), key);
}

static const char *key_of(const Merge *merge, const Json *member) {
    const Entry *item = merge->character && is_preference(member->parent, KEY_LOADOUT)
                            ? wardrobe_find(merge->character->wardrobe, KIND_CLOTHING, NULL, member->key)
                            : NULL;
    return item ? item->id : member->key;
}

static bool has_key(const TableLink *link, const void *key) {
    return span_is(span_of(((const Keyed *)link)->key), key);
}

static Keyed *find_keyed(const Merge *merge, const Table *changes, const Json *member) {
    const char *key = key_of(merge, member);
    return table_find(changes, hash_name(key, 0), has_key, key);
}

static bool list_changes(Merge *merge, Table *changes, const Json *patch) {
    JSON_FOR_EACH (change, patch) {
        Keyed *keyed = find_keyed(merge, changes, change);
        if (!keyed) {
            const char *key = key_of(merge, change);
            keyed = arena_array(&merge->patch.arena, 1, sizeof *keyed);
            if (!keyed || !table_insert(changes, &keyed->link, hash_name(key, 0))) {
                return false;
            }
            keyed->key = key;
        }
        keyed->change = change;
    }
    return true;
}

void mark_next_as_patched(Merge *merge) {
    size_t start = merge->text.size + merge->writer.needs_comma;
    buffer_append(&merge->patched, &(ByteRange){start, start + 1}, sizeof(ByteRange));
}

static bool goes_when_empty(const Json *change) {
    static const char *const keys[] = {KEY_LOADOUT, KEY_MARKINGS, KEY_AUGMENTS, KEY_STYLES, KEY_STYLE_COLORS};
    bool goes = is_preference(change->parent, KEY_MARKINGS);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        goes |= is_preference(change, keys[i]);
    }
    return goes;
}

static void merge_member(Merge *merge, const Keyed *keyed) {
    if (keyed->change->type == JSON_NULL) {
        return;
    }
    JsonWriter writer = merge->writer;
    size_t text_size = merge->text.size;
    size_t patched_size = merge->patched.size;
    json_write_source_key(&merge->writer, keyed->saved ? &merge->saved : &merge->patch,
                          keyed->saved ? keyed->saved : keyed->change);
    if (!merge_value(merge, keyed->saved, keyed->change) && merge->character &&
        goes_when_empty(keyed->change)) {
        merge->writer = writer;
        merge->text.size = text_size;
        merge->patched.size = patched_size;
    }
}

static bool merge_object(Merge *merge, const Json *saved, const Json *patch) {
    const Json *first = saved && saved->type == JSON_OBJECT ? saved->first : NULL;
    Table changes = {0};
    if (!list_changes(merge, &changes, patch)) {
        merge->is_out_of_memory = true;
        table_free(&changes);
        return false;
    }
    for (const Json *member = first; member; member = member->next) {
        Keyed *keyed = find_keyed(merge, &changes, member);
        if (keyed) {
            keyed->saved = member;
        }
    }
    json_open(&merge->writer, '{');
    for (const Json *member = first; member; member = member->next) {
        const Keyed *keyed = find_keyed(merge, &changes, member);
        if (!keyed) {
            json_write_source_member(&merge->writer, &merge->saved, member);
        } else if (keyed->saved == member) {
            merge_member(merge, keyed);
        }
    }
    JSON_FOR_EACH (change, patch) {
        const Keyed *keyed = find_keyed(merge, &changes, change);
        if (keyed && keyed->change == change && !keyed->saved) {
            merge_member(merge, keyed);
        }
    }
    bool has_members = merge->writer.needs_comma;
    json_close(&merge->writer, '}');
    table_free(&changes);
    return has_members;
}

static bool is_list_of_names(const Merge *merge, const Json *value) {
    if (!merge->character || value->type != JSON_ARRAY || !is_preference(value, value->key)) {
        return false;
    }
    const Preference *own = wardrobe_preference(merge->character->wardrobe, value->key);
    return is_preference(value, KEY_QUIRKS) || (own && own->type == PREFERENCE_LIST);
}

/* The names before the first new one are only kept, so a hidden one among them does not stop the change. */
static void merge_names(Merge *merge, const Json *saved, const Json *change) {
    const Json *old = saved && saved->type == JSON_ARRAY ? saved->first : NULL;
    mark_next_as_patched(merge);
    json_open(&merge->writer, '[');
    JSON_FOR_EACH (name, change) {
        while (old && !json_same(old, name)) {
            old = old->next;
        }
        if (!old) {
            mark_next_as_patched(merge);
        }
        old = old ? old->next : NULL;
        json_write_source(&merge->writer, &merge->patch, name);
    }
    json_close(&merge->writer, ']');
}

bool merge_value(Merge *merge, const Json *saved, const Json *change) {
    if (change->type == JSON_OBJECT) {
        mark_next_as_patched(merge);
        return merge_object(merge, saved, change);
    }
    if (merge->character && change->type == JSON_ARRAY && change->key &&
        is_preference(change->parent, KEY_MARKINGS) && zone_named(change->key) != NO_ZONE) {
        return merge_markings(merge, saved, change, zone_named(change->key));
    }
    if (is_list_of_names(merge, change)) {
        merge_names(merge, saved, change);
        return true;
    }
    size_t start = merge->text.size;
    json_write_source(&merge->writer, &merge->patch, change);
    buffer_append(&merge->patched, &(ByteRange){start, merge->text.size}, sizeof(ByteRange));
    return change->type != JSON_ARRAY || change->first;
}

const lk_character *merge_into_character(Merge *merge, const lk_wardrobe *wardrobe, bool refuses,
                                         lk_error *error) {
    merge->writer = (JsonWriter){.out = &merge->text};
    merge_object(merge, merge->saved.root, merge->patch.root);
    if (merge->is_out_of_memory || merge->patched.failed) {
        error_set_memory(error);
        return NULL;
    }
    return character_from_text(wardrobe, &merge->text, refuses ? &merge->patched : NULL, error);
}

void merge_free(Merge *merge) {
    json_free(&merge->saved);
    json_free(&merge->patch);
    buffer_free(&merge->text);
    buffer_free(&merge->patched);
}
