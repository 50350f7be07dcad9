/* Recipes. Whatever the compact reader takes, the general one must read alike. The cheap ones are drawn. */
#include "support/harness.h"

#include "recipe/maker.h"
#include "recipe/read.h"

static void compare_icons(const RecipeIcon *a, const RecipeIcon *b);

static void compare_field(FieldKind kind, const void *a, const void *b) {
    if (kind == FIELD_ICON) {
        compare_icons(*(RecipeIcon *const *)a, *(RecipeIcon *const *)b);
    } else if (kind == FIELD_COLOR) {
        require(text_equal(((const RecipeColor *)a)->text, ((const RecipeColor *)b)->text));
    } else {
        require(memcmp(a, b, sizeof(int32_t)) == 0);
    }
}

static void compare_icons(const RecipeIcon *a, const RecipeIcon *b) {
    assert_string_equal(a->source->file->name.start, b->source->file->name.start);
    assert_string_equal(a->source->state_name, b->source->state_name);
    require(a->dir == b->dir && a->frame == b->frame);
    const Transform *other = b->first;
    for (const Transform *one = a->first; one; one = one->next, other = other->next) {
        require(other && one->type == other->type);
        const TransformKind *kind = &transform_kinds[one->type];
        for (const Field *field = kind->fields; field < kind->fields + kind->field_count; field++) {
            compare_field(field->kind, (const char *)one + field->offset,
                          (const char *)other + field->offset);
        }
    }
    require(!other);
}

static void compare_recipes(const Recipe *a, const Recipe *b) {
    const Sprite *other = b->first;
    for (const Sprite *one = a->first; one; one = one->next, other = other->next) {
        require(other);
        assert_string_equal(one->name, other->name);
        compare_icons(one->icon, other->icon);
    }
    require(!other);
}

static bool is_cheap(Recipe *recipe, bool flatten) {
    Planner planner = {.files = &recipe->files, .flatten = flatten};
    uint64_t planned = 0;
    for (Sprite *sprite = recipe->first; sprite; sprite = sprite->next) {
        Shape shape;
        lk_error error;
        planner.work = 0;
        planned += plan_icon(&planner, sprite->icon, &shape, &error) ? planner.work : 0;
    }
    return planned < FUZZ_LIMITS.operations / 4;
}

static void draw(Fixture *fixture, Span input, bool as_dmi) {
    lk_sheet_maker *maker = lk_sheet_maker_new(fixture->context, NULL, &fixture->error);
    require(maker);
    lk_sheet_options options = {.size = sizeof options, .as_dmi = as_dmi, .failures = checked_warnings()};
    const char *path = path_of(fixture, as_dmi ? "out/sheet.dmi" : "out/sheet.png");
    lk_bytes reply;
    if (accepted(fixture, lk_sheet_generate_file(maker, input.start, input.length, path, &options, &reply,
                                                 &fixture->error))) {
        take_json(fixture, &reply);
        lk_icon *sheet = lk_icon_read(path, &fixture->error);
        assert_ok(sheet, fixture->error);
        lk_icon_free(sheet);
    }
    lk_sheet_maker_free(maker);
}

void fuzz_case(Fixture *fixture, Span input) {
    Recipe compact;
    Recipe general;
    JsonDocument document = {0};
    recipe_init(&compact, fixture->context, false);
    recipe_init(&general, fixture->context, false);
    bool is_read = accepted(fixture, recipe_read_tree(&general, &document, input, &fixture->error));
    if (recipe_read_compact(&compact, input)) {
        assert_ok(is_read, fixture->error);
        compare_recipes(&compact, &general);
    }
    bool as_dmi = input.length % 2;
    if (is_read && is_cheap(&general, !as_dmi)) {
        draw(fixture, input, as_dmi);
    }
    json_free(&document);
    recipe_free(&general);
    recipe_free(&compact);
}
