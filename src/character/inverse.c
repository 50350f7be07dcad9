#include "character/inverse.h"

#include "base/json_source.h"
#include "base/util.h"
#include "character/keys.h"

#include <stdlib.h>

/* A character's preferences, a preference's members, and theirs: a loadout item's colours, or a marking. */
enum { MERGED_LEVELS = 3 };

/* A member of an object, or a marking in its zone's list. */
typedef struct {
    const char *key, *json;
    size_t place;
} Part;

typedef struct {
    Part *parts; /* In order. */
    Part *by_key;
    size_t count;
    char bracket; /* 0 if the value has no parts. */
} Parts;

typedef struct {
    Arena arena;
    bool is_short_of_memory;
} Work;

static const char *keep_text(Work *work, Buffer *text) {
    const char *kept = text->failed ? NULL : arena_text(&work->arena, text->data, text->size);
    work->is_short_of_memory |= !kept;
    buffer_free(text);
    return kept ? kept : "null";
}

static const char *key_of(const Json *value) {
    const Json *id = value->type == JSON_OBJECT ? json_member(value, "id") : value;
    return value->key ? value->key : id && id->type == JSON_STRING ? id->text : "";
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const Part *)a)->key, ((const Part *)b)->key);
}

static const Part *find(const Parts *parts, const char *key) {
    return parts->count
               ? bsearch(&(Part){.key = key}, parts->by_key, parts->count, sizeof(Part), compare_keys)
               : NULL;
}

static const char *json_at(const Parts *parts, const char *key) {
    const Part *part = find(parts, key);
    return part ? part->json : NULL;
}

/* With a key twice, it is not clear which is meant, so such a value is taken whole. */
static void index_parts(Parts *parts) {
    memcpy(parts->by_key, parts->parts, parts->count * sizeof(Part));
    qsort(parts->by_key, parts->count, sizeof(Part), compare_keys);
    for (size_t i = 1; i < parts->count; i++) {
        if (compare_keys(&parts->by_key[i - 1], &parts->by_key[i]) == 0) {
            *parts = (Parts){0};
        }
    }
}

/* What is absent counts as having no parts yet. */
static Parts parts_of(Work *work, const char *json, char bracket) {
    JsonDocument document = {0};
    Parts parts = {.bracket = (char)(json ? 0 : bracket)};
    if (json && json_parse(&document, span_of(json), NULL) &&
        document.root->type == (bracket == '{' ? JSON_OBJECT : JSON_ARRAY)) {
        parts.parts = arena_array(&work->arena, 2 * (size_t)document.root->count + 1, sizeof(Part));
        work->is_short_of_memory |= !parts.parts;
    }
    if (parts.parts) {
        parts.by_key = parts.parts + document.root->count;
        parts.bracket = bracket;
        JSON_FOR_EACH (value, document.root) {
            Buffer key = {0};
            Buffer text = {0};
            buffer_print(&key, "%s", key_of(value));
            json_write_source(&(JsonWriter){.out = &text}, &document, value);
            parts.parts[parts.count] = (Part){keep_text(work, &key), keep_text(work, &text), parts.count};
            parts.count++;
        }
        index_parts(&parts);
    }
    json_free(&document);
    return parts;
}

static void write_part(JsonWriter *writer, char bracket, const char *key, const char *json) {
    if (json && bracket == '{') {
        json_write_key(writer, key);
    }
    if (json) {
        json_write_raw(writer, json);
    }
}

/* The preferences of `own` that `other` lacks or has otherwise. */
static bool give_differences(const Parts *own, const Parts *other, lk_bytes *out, lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    for (size_t i = 0; i < own->count; i++) {
        const Part *part = &own->parts[i];
        write_part(&writer, '{', part->key,
                   text_equal(part->json, json_at(other, part->key)) ? NULL : part->json);
    }
    json_close(&writer, '}');
    return buffer_give(&text, out, error);
}

static bool give_copy(const char *json, lk_bytes *out, lk_error *error) {
    Buffer text = {0};
    if (json) {
        buffer_append_text(&text, json);
    }
    return !json || buffer_give(&text, out, error);
}

bool inverse_of(const char *before, const char *after, lk_bytes *from, lk_bytes *to, lk_error *error) {
    Work work = {0};
    Parts old = parts_of(&work, before, '{');
    Parts new = parts_of(&work, after, '{');
    *from = *to = (lk_bytes){0};
    bool done = !work.is_short_of_memory || FAIL_MEMORY(error);
    if (before && after && old.bracket && new.bracket) {
        done = done && give_differences(&new, &old, from, error) && give_differences(&old, &new, to, error);
    } else {
        done = done && give_copy(after, from, error) && give_copy(before, to, error);
    }
    if (!done) {
        lk_bytes_free(from);
        lk_bytes_free(to);
    }
    arena_free(&work.arena);
    return done;
}

/* One value in the three characters. NULL where it is absent. */
typedef struct {
    const char *current, *from, *to;
    int level;
    bool is_of_markings;
} Versions;

static const char *merge(Work *work, Versions value, bool *has_conflict);

/* A preference goes back whole or not at all, since its members may depend on each other. */
static const char *merge_part(Work *work, const Versions *whole, const Parts parts[3], const char *key,
                              bool *has_conflict) {
    Versions value = {json_at(&parts[0], key), json_at(&parts[1], key), json_at(&parts[2], key),
                      whole->level + 1,
                      whole->level == 0 ? span_is(span_of(key), KEY_MARKINGS) : whole->is_of_markings};
    bool conflicts = false;
    const char *merged = merge(work, value, &conflicts);
    *has_conflict |= conflicts;
    return conflicts ? value.current : merged;
}

/* What comes back goes to its old place, since order matters among markings and loadout items. */
static const char *merge_parts(Work *work, const Versions *whole, const Parts parts[3], bool *has_conflict) {
    const Parts *current = &parts[0];
    const Parts *to = &parts[2];
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, current->bracket);
    size_t next = 0;
    for (size_t i = 0; i <= current->count; i++) {
        size_t returned = 0;
        for (; next < to->count && (i == current->count || (whole->level > 0 && next <= i + returned));
             next++) {
            const char *key = to->parts[next].key;
            if (!find(current, key)) {
                write_part(&writer, current->bracket, key, merge_part(work, whole, parts, key, has_conflict));
                returned++;
            }
        }
        if (i < current->count) {
            const char *key = current->parts[i].key;
            write_part(&writer, current->bracket, key, merge_part(work, whole, parts, key, has_conflict));
        }
    }
    json_close(&writer, current->bracket == '{' ? '}' : ']');
    return keep_text(work, &text);
}

static const char *merge(Work *work, Versions value, bool *has_conflict) {
    if (text_equal(value.from, value.to) || text_equal(value.current, value.to)) {
        return value.current;
    }
    if (text_equal(value.current, value.from)) {
        return value.to;
    }
    char bracket = value.is_of_markings && value.level == 2 ? '[' : '{';
    const char *merged = value.current;
    if (value.level < MERGED_LEVELS) {
        Parts parts[] = {parts_of(work, value.current, bracket), parts_of(work, value.from, bracket),
                         parts_of(work, value.to, bracket)};
        if (parts[0].bracket && parts[1].bracket && parts[2].bracket) {
            merged = merge_parts(work, &value, parts, has_conflict);
        }
    }
    *has_conflict |= text_equal(merged, value.current);
    return merged;
}

static bool have_same_parts(Work *work, const char *a, const char *b) {
    Parts first = parts_of(work, a, '{');
    Parts second = parts_of(work, b, '{');
    bool is_same = first.bracket && second.bracket && first.count == second.count;
    for (size_t i = 0; is_same && i < first.count; i++) {
        is_same = text_equal(first.parts[i].json, json_at(&second, first.parts[i].key));
    }
    return is_same || text_equal(a, b);
}

bool inverse_apply(const char *from, const char *to, const char *current, const char *blank, lk_bytes *out,
                   bool *has_conflict, lk_error *error) {
    Work work = {0};
    const char *json = to;
    *out = (lk_bytes){0};
    *has_conflict = false;
    if (!from != !current) {
        *has_conflict = true;
        json = current;
    } else if (from && (to || !have_same_parts(&work, current, from))) {
        json = merge(&work, (Versions){current, from, to ? to : blank, 0, false}, has_conflict);
    }
    bool done = (!work.is_short_of_memory || FAIL_MEMORY(error)) && give_copy(json, out, error);
    arena_free(&work.arena);
    return done;
}
