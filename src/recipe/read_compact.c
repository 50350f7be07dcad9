/* Reads recipes in the one spelling that a game sends: no blanks or escapes, an icon's five keys in order,
 * and a transform's type first. Matching that as literal text takes a fifth of the time of parsing JSON,
 * which would otherwise be the largest cost of a drawing. */
#include "base/bounds.h"
#include "base/hash.h"
#include "base/number.h"
#include "recipe/read.h"

/* An icon's text up to the end of its state's name. Each facing repeats those of the last, mostly in order.
 */
typedef struct Opening {
    TableLink link;
    Span text;
    RecipeSource *source;
    struct Opening *next; /* The one that last came after it. */
} Opening;

typedef struct {
    Recipe *recipe;
    const char *at, *end;
    int depth;
    Table openings;
    Opening *last_opening;
} Cursor;

static RecipeIcon *take_icon(Cursor *cursor);

static inline bool take_bytes(Cursor *cursor, const char *bytes, size_t count) {
    bool matches = (size_t)(cursor->end - cursor->at) >= count && memcmp(cursor->at, bytes, count) == 0;
    cursor->at += matches ? count : 0;
    return matches;
}

#define TAKE(cursor, literal) take_bytes(cursor, literal, sizeof(literal) - 1)

/* The rest of a string, whose opening quote has been taken, if it is printable ASCII without a backslash. */
static inline bool take_text(Cursor *cursor, Span *text) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const char *at = cursor->at;
    for (; at < cursor->end; at += sizeof ones) {
        uint64_t word = 0;
        if (cursor->end - at >= (ptrdiff_t)sizeof word) {
            memcpy(&word, at, sizeof word);
        } else {
            memcpy(&word, at, (size_t)(cursor->end - at));
        }
        /* The first byte of any other kind is the first whose top bit one of these sets. */
        uint64_t others =
            (word | (word - ' ' * ones) | ((word ^ '"' * ones) - ones) | ((word ^ '\\' * ones) - ones)) &
            ones << 7;
        if (others) {
            at += __builtin_ctzll(others) / 8;
            *text = (Span){cursor->at, (size_t)(at - cursor->at)};
            cursor->at = at;
            return TAKE(cursor, "\"");
        }
    }
    return false;
}

/* Names are short, so a call of memcmp would cost more than comparing them. */
static inline bool same_short_bytes(const char *a, const char *b, size_t length) {
    if (length >= 8 && length <= 16) {
        return memcmp(a, b, 8) == 0 && memcmp(a + length - 8, b + length - 8, 8) == 0;
    }
    if (length >= 4 && length < 8) {
        return memcmp(a, b, 4) == 0 && memcmp(a + length - 4, b + length - 4, 4) == 0;
    }
    size_t same = 0;
    while (same < length && a[same] == b[same]) {
        same++;
    }
    return same == length;
}

static inline bool take_name(Cursor *cursor, Span name) {
    if ((size_t)(cursor->end - cursor->at) <= name.length || cursor->at[name.length] != '"' ||
        !same_short_bytes(cursor->at, name.start, name.length)) {
        return false;
    }
    cursor->at += name.length + 1;
    return true;
}

static bool is_digit(const Cursor *cursor, const char *at) {
    return at < cursor->end && *at >= '0' && *at <= '9';
}

/* number_parse also takes "+1", "01", ".5" and "1.", which JSON does not. */
static bool take_number(Cursor *cursor, double *number) {
    const char *start = cursor->at;
    (void)TAKE(cursor, "-");
    bool is_json = is_digit(cursor, cursor->at) && !(*cursor->at == '0' && is_digit(cursor, cursor->at + 1));
    for (; cursor->at < cursor->end && *cursor->at != ',' && *cursor->at != '}'; cursor->at++) {
        is_json &= *cursor->at != '.' || is_digit(cursor, cursor->at + 1);
    }
    return number_parse((Span){start, (size_t)(cursor->at - start)}, number) && is_json;
}

static inline bool take_whole(Cursor *cursor, int32_t *whole) {
    const char *at = cursor->at;
    if (cursor->end - at >= 2 && at[0] >= '0' && at[0] <= '9' && (at[1] == ',' || at[1] == '}')) {
        *whole = *cursor->at++ - '0';
        return true;
    }
    double number = 0;
    return take_number(cursor, &number) && to_whole(number, whole);
}

static inline bool take_color(Cursor *cursor, RecipeColor *color) {
    Span text;
    return take_text(cursor, &text) &&
           (color->text = arena_text(&cursor->recipe->arena, text.start, text.length)) != NULL;
}

static bool take_value(Cursor *cursor, FieldKind kind, void *place) {
    if (kind == FIELD_WHOLE) {
        return take_whole(cursor, place);
    }
    if (kind == FIELD_REAL) {
        double number = 0;
        bool taken = take_number(cursor, &number);
        *(float *)place = (float)number;
        return taken;
    }
    return kind == FIELD_COLOR && TAKE(cursor, "\"") && take_color(cursor, place);
}

static bool take_fields(Cursor *cursor, Transform *transform) {
    const TransformKind *kind = &transform_kinds[transform->type];
    for (const Field *field = kind->fields; TAKE(cursor, ",\""); field++) {
        while (field < kind->fields + kind->field_count && !take_name(cursor, field->key)) {
            field++;
        }
        if (field == kind->fields + kind->field_count || !TAKE(cursor, ":") ||
            !(TAKE(cursor, "null") || take_value(cursor, field->kind, transform_place(transform, field)))) {
            return false;
        }
    }
    return TAKE(cursor, "}") && !transform_finish(transform);
}

static inline bool take_whole_or_null(Cursor *cursor, int32_t *whole) {
    return TAKE(cursor, "null") || take_whole(cursor, whole);
}

static inline bool take_mode(Cursor *cursor, Transform *blend) {
    return TAKE(cursor, ",\"blend_mode\":") && take_whole(cursor, &blend->mode);
}

static inline bool take_blend_icon(Cursor *cursor, Transform *blend) {
    return blend && (blend->icon = take_icon(cursor)) != NULL && take_mode(cursor, blend) &&
           (!TAKE(cursor, ",\"x\":") || take_whole_or_null(cursor, &blend->x)) &&
           (!TAKE(cursor, ",\"y\":") || take_whole_or_null(cursor, &blend->y)) && TAKE(cursor, "}");
}

static inline bool take_blend_color(Cursor *cursor, Transform *blend) {
    return blend && take_color(cursor, &blend->color) && take_mode(cursor, blend) && TAKE(cursor, "}");
}

/* Nearly all are one of the two blends, so those are spelt out here and not found in the table. */
static bool take_transform(Cursor *cursor, RecipeIcon *icon) {
    if (TAKE(cursor, "{\"type\":\"BlendIcon\",\"icon\":")) {
        return take_blend_icon(cursor, recipe_add_transform(cursor->recipe, icon, BLEND_ICON));
    }
    if (TAKE(cursor, "{\"type\":\"BlendColor\",\"color\":\"")) {
        return take_blend_color(cursor, recipe_add_transform(cursor->recipe, icon, BLEND_COLOR));
    }
    if (!TAKE(cursor, "{\"type\":\"")) {
        return false;
    }
    for (TransformType type = 0; type < TRANSFORM_TYPES; type++) {
        if (take_name(cursor, transform_kinds[type].name)) {
            Transform *transform = recipe_add_transform(cursor->recipe, icon, type);
            return transform && take_fields(cursor, transform);
        }
    }
    return false;
}

static bool take_transforms(Cursor *cursor, RecipeIcon *icon) {
    if (TAKE(cursor, "]")) {
        return true;
    }
    do {
        if (!take_transform(cursor, icon)) {
            return false;
        }
    } while (TAKE(cursor, ","));
    return TAKE(cursor, "]");
}

static bool has_text(const TableLink *link, const void *key) {
    Span ours = ((const Opening *)link)->text;
    const Span *wanted = key;
    return ours.length == wanted->length && memcmp(ours.start, wanted->start, ours.length) == 0;
}

static Opening *take_any_opening(Cursor *cursor) {
    Span text = {cursor->at, 0};
    Span file;
    Span state;
    if (!TAKE(cursor, "{\"icon_file\":\"") || !take_text(cursor, &file) ||
        !TAKE(cursor, ",\"icon_state\":\"") || !take_text(cursor, &state)) {
        return NULL;
    }
    text.length = (size_t)(cursor->at - text.start);
    uint64_t hash = hash_bytes(text.start, text.length, 0);
    Opening *opening = table_find(&cursor->openings, hash, has_text, &text);
    if (opening) {
        return opening;
    }
    opening = arena_take(&cursor->recipe->arena, sizeof *opening);
    if (!opening) {
        return NULL;
    }
    *opening = (Opening){.text = text, .source = recipe_new_source(cursor->recipe, file, state)};
    return table_insert(&cursor->openings, &opening->link, hash) ? opening : NULL;
}

static RecipeSource *take_source(Cursor *cursor) {
    Opening *last = cursor->last_opening;
    if (!last->next || !take_bytes(cursor, last->next->text.start, last->next->text.length)) {
        last->next = take_any_opening(cursor);
    }
    cursor->last_opening = last->next;
    return last->next ? last->next->source : NULL;
}

static RecipeIcon *take_icon(Cursor *cursor) {
    RecipeIcon *icon =
        ++cursor->depth <= MAX_LOOK_DEPTH ? recipe_new_icon(cursor->recipe, take_source(cursor)) : NULL;
    bool taken = icon && TAKE(cursor, ",\"dir\":") && take_whole_or_null(cursor, &icon->dir) &&
                 TAKE(cursor, ",\"frame\":") && take_whole_or_null(cursor, &icon->frame) &&
                 TAKE(cursor, ",\"transform\":[") && take_transforms(cursor, icon) && TAKE(cursor, "}");
    cursor->depth--;
    return taken ? icon : NULL;
}

static bool take_sprites(Cursor *cursor) {
    do {
        Span name;
        RecipeIcon *icon =
            TAKE(cursor, "\"") && take_text(cursor, &name) && TAKE(cursor, ":") ? take_icon(cursor) : NULL;
        if (!icon || !recipe_add_sprite(cursor->recipe, name, icon)) {
            return false;
        }
    } while (TAKE(cursor, ","));
    return true;
}

bool recipe_read_compact(Recipe *recipe, Span text) {
    Opening before_first = {.next = NULL};
    Cursor cursor = {recipe, text.start, text.start + text.length, .last_opening = &before_first};
    bool taken = text.length <= MAX_JSON_BYTES && TAKE(&cursor, "{") && take_sprites(&cursor) &&
                 TAKE(&cursor, "}") && cursor.at == cursor.end;
    table_free(&cursor.openings);
    return taken;
}
