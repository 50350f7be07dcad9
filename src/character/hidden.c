/* What becomes of a value that cannot be shown. */
#include "base/util.h"
#include "character/reader.h"

#include <stdlib.h>

enum { MOST_HIDDEN = 200, LONGEST_LABEL = 200 };

static int compare_to_stretch(const void *offset, const void *range) {
    size_t at = *(const size_t *)offset;
    return at < ((const ByteRange *)range)->start ? -1 : at >= ((const ByteRange *)range)->end;
}

bool is_patched(const Reader *reader, const Json *value) {
    const Buffer *patched = reader->patched;
    size_t start = json_next_token(reader->save->text, value->offset);
    return patched && patched->size > 0 &&
           bsearch(&start, patched->data, patched->size / sizeof(ByteRange), sizeof(ByteRange),
                   compare_to_stretch);
}

bool is_heard(const Reader *reader, const Json *value) {
    return !reader->failed && (is_patched(reader, value) || json_wants_warnings(reader->save));
}

/* The value, or the one around it, that is so many levels below the root. NULL if it is not that deep. */
static const Json *at_depth(const Json *value, size_t wanted) {
    size_t depth = 0;
    for (const Json *outer = value->parent; outer; outer = outer->parent) {
        depth++;
    }
    for (; depth > wanted; depth--) {
        value = value->parent;
    }
    return depth == wanted ? value : NULL;
}

static const char *member_name(const Json *value) {
    const Json *member = at_depth(value, 2);
    if (!member || !member->key) {
        return NULL;
    }
    int limb = limb_named(member->key);
    Zone zone = zone_named(member->key);
    if (zone != NO_ZONE && span_is(span_of(member->parent->key), KEY_MARKINGS)) {
        return zone_names[zone];
    }
    return limb == NO_LIMB ? member->key : limb_names[limb];
}

/* For something that the wardrobe has no name for. */
static const char *saved_name(const Json *value) {
    bool is_in_loadout = at_depth(value, 2) == value && span_is(span_of(value->parent->key), KEY_LOADOUT);
    return is_in_loadout ? value->key : marking_id(value);
}

static void write_label(JsonWriter *writer, const char *key, const char *text) {
    lk_error cut;
    error_set(&cut, LK_OK, "%.*s", LONGEST_LABEL, text ? text : "");
    json_write_text_member(writer, key, text ? cut.message : NULL);
}

static void write_sentence(lk_error *sentence, HiddenCause cause, const char *key, const char *clause) {
    const char *stop = text_ends_any_case(clause, "?") ? "" : ".";
    if (cause == HIDDEN_INVALID) {
        error_set(sentence, LK_ERROR_INPUT, "The value of \"%.60s\" is not valid: %s%s", key, clause, stop);
    } else {
        error_set(sentence, LK_ERROR_INPUT, "%c%s%s",
                  *clause >= 'a' && *clause <= 'z' ? *clause - 'a' + 'A' : *clause, clause + 1, stop);
    }
}

static void hide_named(Reader *reader, const Json *value, HiddenCause cause, const char *name,
                       const char *clause) {
    static const char *const causes[] = {"unknown", "unfit", "invalid"};
    const Json *outermost = at_depth(value, 1);
    Member *member = find_member(reader, outermost->key);
    const char *key = member->known_as ? member->known_as : outermost->key;
    member->is_invalid |= cause == HIDDEN_INVALID && member->value == value;
    if (reader->failed) {
        return;
    }
    lk_error sentence;
    write_sentence(&sentence, cause, key, clause);
    if (is_patched(reader, value)) {
        reader->failed = !FAIL(reader->error, LK_ERROR_INPUT, "%s", sentence.message);
        return;
    }
    note_shown_as(reader, value, NULL);
    json_warn(reader->save, value, "%s (kept, but not drawn)", clause);
    if (reader->hidden_count++ < MOST_HIDDEN) {
        JsonWriter *writer = &reader->hidden;
        json_open(writer, '{');
        write_label(writer, "key", key);
        write_label(writer, "member", member_name(value));
        write_label(writer, "name", name);
        json_write_text_member(writer, "why", sentence.message);
        json_write_text_member(writer, "cause", causes[cause]);
        json_close(writer, '}');
    }
}

void hide(Reader *reader, const Json *value, HiddenCause cause, const char *format, ...) {
    lk_error clause;
    va_list arguments;
    va_start(arguments, format);
    format_message(clause.message, sizeof clause.message, format, arguments);
    va_end(arguments);
    hide_named(reader, value, cause, saved_name(value), clause.message);
}

bool allows_named(Reader *reader, const Json *value, const char *name, Objection objection) {
    if (objection.rule != ALLOWED) {
        hide_named(reader, value, HIDDEN_UNFIT, name, objection_wording(objection, name).text);
    }
    return objection.rule == ALLOWED;
}

bool allows(Reader *reader, const Json *value, const Entry *entry, Objection objection) {
    return objection.rule == ALLOWED || allows_named(reader, value, entry->name, objection);
}
