/* Reads recipes in the one spelling that a game sends: no blanks or escapes, an icon's five keys in order,
 * and a transform's type first. Matching that as literal text takes a fifth of the time of parsing JSON,
 * which would otherwise be the largest cost of a drawing. */
#include "base/bounds.h"
#include "base/number.h"
#include "recipe/read.h"

typedef struct {
    Recipe *recipe;
    const char *at, *end;
    int depth;
} Cursor;

static RecipeIcon *take_icon(Cursor *cursor);

static inline bool take_bytes(Cursor *cursor, const char *bytes, size_t count) {
    bool matches = (size_t)(cursor->end - cursor->at) >= count && memcmp(cursor->at, bytes, count) == 0;
    cursor->at += matches ? count : 0;
    return matches;
}

#define TAKE(cursor, literal) take_bytes(cursor, literal, sizeof(literal) - 1)

/* The rest of a string, whose opening quote has been taken. */
static bool take_text(Cursor *cursor, Span *text) {
    const char *quote = memchr(cursor->at, '"', (size_t)(cursor->end - cursor->at));
    if (!quote) {
        return false;
    }
    *text = (Span){cursor->at, (size_t)(quote - cursor->at)};
    cursor->at = quote + 1;
    return true;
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

static bool take_value(Cursor *cursor, FieldKind kind, void *place) {
    if (kind == FIELD_WHOLE) {
        return take_whole(cursor, place);
    }
    if (kind == FIELD_ICON) {
        *(RecipeIcon **)place = take_icon(cursor);
        return *(RecipeIcon **)place != NULL;
    }
    if (kind == FIELD_REAL) {
        double number = 0;
        bool taken = take_number(cursor, &number);
        *(float *)place = (float)number;
        return taken;
    }
    Span text;
    RecipeColor *color = place;
    return TAKE(cursor, "\"") && take_text(cursor, &text) &&
           (color->text = arena_text(&cursor->recipe->arena, text.start, text.length)) != NULL;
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

static bool take_transform(Cursor *cursor, RecipeIcon *icon) {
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

static RecipeIcon *take_icon(Cursor *cursor) {
    Span file;
    Span state;
    if (++cursor->depth > MAX_LOOK_DEPTH || !TAKE(cursor, "{\"icon_file\":\"") || !take_text(cursor, &file) ||
        !TAKE(cursor, ",\"icon_state\":\"") || !take_text(cursor, &state)) {
        return NULL;
    }
    RecipeIcon *icon = recipe_new_icon(cursor->recipe, file, state);
    bool taken = icon && TAKE(cursor, ",\"dir\":") &&
                 (TAKE(cursor, "null") || take_whole(cursor, &icon->dir)) && TAKE(cursor, ",\"frame\":") &&
                 (TAKE(cursor, "null") || take_whole(cursor, &icon->frame)) &&
                 TAKE(cursor, ",\"transform\":[") && take_transforms(cursor, icon) && TAKE(cursor, "}");
    cursor->depth--;
    return taken ? icon : NULL;
}

/* Printable ASCII without a backslash, so that every string is just the bytes between two quotes. */
static bool is_plain(Span text) {
    unsigned char unusual = 0;
    for (size_t i = 0; i < text.length; i++) {
        unusual |= (unsigned char)(((signed char)text.start[i] < ' ') | (text.start[i] == '\\'));
    }
    return !unusual;
}

bool recipe_read_compact(Recipe *recipe, Span text) {
    Cursor cursor = {recipe, text.start, text.start + text.length, 0};
    if (text.length > MAX_JSON_BYTES || !TAKE(&cursor, "{") || !is_plain(text)) {
        return false;
    }
    do {
        Span name;
        RecipeIcon *icon = TAKE(&cursor, "\"") && take_text(&cursor, &name) && TAKE(&cursor, ":")
                               ? take_icon(&cursor)
                               : NULL;
        if (!icon || !recipe_add_sprite(recipe, name, icon)) {
            return false;
        }
    } while (TAKE(&cursor, ","));
    return TAKE(&cursor, "}") && cursor.at == cursor.end;
}
