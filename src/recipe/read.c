#include "recipe/read.h"

#include "base/bounds.h"

typedef struct {
    Recipe *recipe;
    const JsonDocument *document;
    int depth;
    lk_error *error;
} Reader;

static RecipeIcon *read_icon(Reader *reader, const Json *object);

/* A null member counts as absent. */
static const Json *given_member(const Json *object, const char *key) {
    const Json *value = json_member(object, key);
    return value && value->type != JSON_NULL ? value : NULL;
}

static bool expect(Reader *reader, const Json *value, JsonType type, const char *what) {
    return value->type == type || JSON_FAIL_EXPECTED(reader->document, value, reader->error, what);
}

static bool fail_missing(Reader *reader, const Json *object, const char *key) {
    return JSON_FAIL(reader->document, object, reader->error, "\"%s\" is missing", key);
}

/* Leaves `out` alone if there is no value. */
static bool read_whole(Reader *reader, const Json *value, int32_t *out) {
    return !value || ((value->type == JSON_BOOLEAN || expect(reader, value, JSON_NUMBER, "a whole number")) &&
                      (to_whole(value->number, out) || JSON_FAIL(reader->document, value, reader->error,
                                                                 "expected a whole number within 32 bits")));
}

static bool read_field(Reader *reader, const Json *value, FieldKind kind, void *place) {
    if (kind == FIELD_WHOLE) {
        return read_whole(reader, value, place);
    }
    if (kind == FIELD_ICON) {
        *(RecipeIcon **)place = read_icon(reader, value);
        return *(RecipeIcon **)place != NULL;
    }
    if (kind == FIELD_REAL) {
        if (!expect(reader, value, JSON_NUMBER, "a number")) {
            return false;
        }
        *(float *)place = (float)value->number;
        return true;
    }
    if (!expect(reader, value, JSON_STRING, "a colour")) {
        return false;
    }
    RecipeColor *color = place;
    color->text = arena_text(&reader->recipe->arena, value->text, strlen(value->text));
    return color->text || FAIL_MEMORY(reader->error);
}

static bool read_type(Reader *reader, const Json *object, TransformType *type) {
    const Json *name = given_member(object, "type");
    if (!name) {
        return fail_missing(reader, object, "type");
    }
    if (!expect(reader, name, JSON_STRING, "a transform's name")) {
        return false;
    }
    for (*type = 0; *type < TRANSFORM_TYPES; ++*type) {
        if (span_is(transform_kinds[*type].name, name->text)) {
            return true;
        }
    }
    Suggester suggester = {.wanted = name->text};
    for (size_t i = 0; i < TRANSFORM_TYPES; i++) {
        suggester_offer(&suggester, transform_kinds[i].name.start);
    }
    return JSON_FAIL(reader->document, name, reader->error, "no transform \"%.60s\"%s", name->text,
                     suggester_wording(&suggester));
}

static bool read_transform(Reader *reader, const Json *object, RecipeIcon *icon) {
    TransformType type = BLEND_ICON;
    if (!expect(reader, object, JSON_OBJECT, "a transform") || !read_type(reader, object, &type)) {
        return false;
    }
    Transform *transform = recipe_add_transform(reader->recipe, icon, type);
    if (!transform) {
        return FAIL_MEMORY(reader->error);
    }
    const TransformKind *kind = &transform_kinds[type];
    for (const Field *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        const Json *value = given_member(object, field->key.start);
        if (value && !read_field(reader, value, field->kind, transform_place(transform, field))) {
            return false;
        }
    }
    const Field *missing = transform_finish(transform);
    return !missing || fail_missing(reader, object, missing->key.start);
}

static bool read_transforms(Reader *reader, const Json *list, RecipeIcon *icon) {
    if (!list || (list->type == JSON_OBJECT && list->count == 0)) {
        return true;
    }
    if (!expect(reader, list, JSON_ARRAY, "a list of transforms")) {
        return false;
    }
    JSON_FOR_EACH (item, list) {
        if (!read_transform(reader, item, icon)) {
            return false;
        }
    }
    return true;
}

static bool fill_icon(Reader *reader, const Json *object, RecipeIcon **icon) {
    const Json *file = given_member(object, "icon_file");
    const Json *state = given_member(object, "icon_state");
    if (!file) {
        return fail_missing(reader, object, "icon_file");
    }
    if (!expect(reader, file, JSON_STRING, "a path") ||
        (state && !expect(reader, state, JSON_STRING, "text"))) {
        return false;
    }
    *icon = recipe_new_icon(reader->recipe, recipe_new_source(reader->recipe, span_of(file->text),
                                                              span_of(state ? state->text : "")));
    if (!*icon) {
        return FAIL_MEMORY(reader->error);
    }
    return read_whole(reader, given_member(object, "dir"), &(*icon)->dir) &&
           read_whole(reader, given_member(object, "frame"), &(*icon)->frame) &&
           read_transforms(reader, given_member(object, "transform"), *icon);
}

static RecipeIcon *read_icon(Reader *reader, const Json *object) {
    if (++reader->depth > MAX_LOOK_DEPTH) {
        error_set(reader->error, LK_ERROR_LIMIT, "nested past the limit of %d icons", MAX_LOOK_DEPTH);
        json_locate(reader->document, object, reader->error);
        return NULL;
    }
    RecipeIcon *icon = NULL;
    bool done = expect(reader, object, JSON_OBJECT, "an icon") && fill_icon(reader, object, &icon);
    reader->depth--;
    return done ? icon : NULL;
}

bool recipe_read_tree(Recipe *recipe, JsonDocument *document, Span text, lk_error *error) {
    if (!json_parse(document, text, error)) {
        return false;
    }
    if (!json_is_dm_object(document->root)) {
        return JSON_FAIL_EXPECTED(document, document->root, error, "an object of sprites by name");
    }
    Reader reader = {recipe, document, 0, error};
    JSON_FOR_EACH (member, document->root) {
        RecipeIcon *icon = read_icon(&reader, member);
        if (!icon) {
            return false;
        }
        if (!recipe_add_sprite(recipe, span_of(member->key), icon)) {
            return FAIL_MEMORY(error);
        }
    }
    return true;
}

bool recipe_read(Recipe *recipe, JsonDocument *document, Span text, lk_error *error) {
    if (recipe_read_compact(recipe, text)) {
        return true;
    }
    recipe_clear(recipe);
    bool done = recipe_read_tree(recipe, document, text, error);
    json_free(document);
    return done;
}
