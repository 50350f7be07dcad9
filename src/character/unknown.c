#include "character/unknown.h"

#include "character/merge.h"
#include "character/reader.h"

/* A value of the earlier save that is kept whole, or that holds one. */
typedef struct {
    const Json *value;
    bool is_whole;
} Kept;

typedef struct {
    JsonDocument now, earlier, hidden;
    Buffer kept;
    JsonWriter writer;
} Join;

static const Kept *first_kept(const Join *join) {
    return (const Kept *)(const void *)join->kept.data;
}

static size_t kept_count(const Join *join) {
    return join->kept.size / sizeof(Kept);
}

static void keep(Join *join, const Json *value, bool is_whole) {
    for (size_t i = 0; i < kept_count(join); i++) {
        if (first_kept(join)[i].value == value) {
            return;
        }
    }
    if (value && value->parent) {
        buffer_append(&join->kept, &(Kept){value, is_whole}, sizeof(Kept));
        keep(join, value->parent, false);
    }
}

static const char *text_at(const Json *hidden, const char *key) {
    const Json *value = json_member(hidden, key);
    return value->type == JSON_STRING ? value->text : NULL;
}

static void keep_hidden(Join *join, const Json *hidden) {
    const Json *root = join->earlier.root;
    const char *key = text_at(hidden, "key");
    const char *member = text_at(hidden, "member");
    const Json *value = member ? member_of(member_of(root, key), member) : member_of(root, key);
    bool is_free = !member_of(member_of(join->now.root, key), member);
    if (value && member && value->type == JSON_ARRAY) {
        JSON_FOR_EACH (item, value) {
            keep(join, text_equal(marking_id(item), text_at(hidden, "name")) ? item : NULL, true);
        }
    } else if (is_free && !text_equal(key, KEY_STYLES)) {
        keep(join, value, true);
    }
    /* A style goes with the augment that took it. */
    if (is_free && text_equal(key, KEY_AUGMENTS)) {
        keep(join, member_of(member_of(root, KEY_STYLES), member), true);
        keep(join, member_of(member_of(root, KEY_STYLE_COLORS), member), true);
    }
}

static bool is_counterpart(const Json *a, const Json *b) {
    return a->key ? span_is(span_of(a->key), b->key) : json_same(a, b);
}

static bool has_counterpart(const Json *holder, const Json *value) {
    const Json *item = holder ? holder->first : NULL;
    while (item && !is_counterpart(item, value)) {
        item = item->next;
    }
    return item != NULL;
}

/* The member of `earlier` that has something to add to `item`, or NULL. */
static const Json *addition_to(const Join *join, const Json *earlier, const Json *item) {
    for (size_t i = 0; i < kept_count(join); i++) {
        const Kept *kept = first_kept(join) + i;
        if (!kept->is_whole && kept->value->parent == earlier && kept->value->type == item->type &&
            is_counterpart(kept->value, item)) {
            return kept->value;
        }
    }
    return NULL;
}

static void write_joined(Join *join, const Json *now, const Json *earlier);

/* `item` is the document's. It is copied as it is unless there is an addition. */
static void write_item(Join *join, const JsonDocument *document, const Json *item, const Json *addition) {
    if (item->key) {
        json_write_source_key(&join->writer, document, item);
    }
    if (addition) {
        write_joined(join, item == addition ? NULL : item, addition);
    } else {
        json_write_source(&join->writer, document, item);
    }
}

/* Two objects, or two lists. `now` may be NULL. */
static void write_joined(Join *join, const Json *now, const Json *earlier) {
    json_open(&join->writer, earlier->type == JSON_OBJECT ? '{' : '[');
    for (const Json *item = now ? now->first : NULL; item; item = item->next) {
        write_item(join, &join->now, item, addition_to(join, earlier, item));
    }
    for (size_t i = 0; i < kept_count(join); i++) {
        const Kept *kept = first_kept(join) + i;
        if (kept->value->parent == earlier && !has_counterpart(now, kept->value)) {
            write_item(join, &join->earlier, kept->value, kept->is_whole ? NULL : kept->value);
        }
    }
    json_close(&join->writer, earlier->type == JSON_OBJECT ? '}' : ']');
}

const lk_character *with_unknown_choices(const lk_character *later, const lk_character *earlier,
                                         lk_error *error) {
    Buffer text = {0};
    Join join = {.writer.out = &text};
    const lk_character *joined = NULL;
    if (json_parse(&join.now, span_of(later->json), error) &&
        json_parse(&join.earlier, span_of(earlier->json), error) &&
        json_parse(&join.hidden, span_of(earlier->hidden), error)) {
        JSON_FOR_EACH (hidden, join.hidden.root) {
            if (text_equal(text_at(hidden, "cause"), "unknown")) {
                keep_hidden(&join, hidden);
            }
        }
        write_joined(&join, join.now.root, join.earlier.root);
        text.failed |= join.kept.failed;
        joined = character_from_text(later->wardrobe, &text, NULL, error);
    }
    json_free(&join.now);
    json_free(&join.earlier);
    json_free(&join.hidden);
    buffer_free(&join.kept);
    return joined;
}
