/* Numbers, text, colours and transforms, as appearances and filters store them. */
#include "appearance/look_read.h"
#include "builtins/appearances/appearances.h"

#include <math.h>

#define LARGEST_ENTRY 1e9F

/* Adding zero turns -0 into 0, which equal tuples must agree on. */
static float within(float number, float lowest, float highest) {
    return isnan(number) ? 0 : CLAMP(number, lowest, highest) + 0.0F;
}

Value normal_number(const Field *field, Value value) {
    if (field->highest == 1) {
        return bool_value(is_true(value));
    }
    bool is_whole = field->kind == FIELD_WHOLE || field->traits & BY_WHOLE_PIXELS;
    float number = is_whole ? (float)as_whole(value) : as_number(value);
    return number_value(within(number, field->lowest, field->highest));
}

Value normal_text(Vm *vm, Value value) {
    return is_null(value) ? value : text_value(vm_to_text(vm, value));
}

static float entry_of(Value value) {
    return within(as_number(value), -LARGEST_ENTRY, LARGEST_ENTRY);
}

/* Text that is far too long for a colour would only be slow to refuse. */
static const Text *color_text(Value value) {
    enum { LONGEST = 64 };
    return as_text(value) && as_text(value)->length <= LONGEST ? as_text(value) : NULL;
}

/* A look has the same forms, so its reader takes the list, dressed as JSON. */
static bool read_color_list(const List *list, ColorMatrix *color, bool *has_alpha) {
    static const Field field = {.name = "color", .kind = FIELD_COLOR};
    Json entries[COLOR_NUMBERS];
    bool has_rows = list->count <= 5;
    if (list->count == 0 || list->count > COLOR_NUMBERS) {
        return false;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const Text *text = color_text(list->items[i]);
        if (has_rows) {
            entries[i] = (Json){.type = text ? JSON_STRING : JSON_NULL, .text = text_span(text).start};
        } else {
            entries[i] = (Json){.type = JSON_NUMBER, .number = entry_of(list->items[i])};
        }
        entries[i].next = i + 1 < list->count ? &entries[i + 1] : NULL;
    }
    Json matrix = {.type = JSON_ARRAY, .count = list->count, .first = entries};
    bool is_read = read_value(&(LookReader){0}, &field, &matrix, color, has_alpha);
    *has_alpha = has_rows ? list->count > ALPHA && as_text(list->items[ALPHA]) : list->count >= 16;
    return is_read;
}

ColorMatrix read_color_value(Value value, bool *has_alpha) {
    ColorMatrix color;
    Pixel pixel;
    const Tuple *numbers = as_tuple(value, &plain_tuple);
    if (color_text(value) && color_parse(as_text(value)->bytes, &pixel, has_alpha, NULL)) {
        return color_from_pixel(pixel);
    }
    if (as_list(value) && read_color_list(as_list(value), &color, has_alpha)) {
        return color;
    }
    color = (ColorMatrix)COLOR_WHITE;
    *has_alpha = tuple_count(numbers) == COLOR_NUMBERS;
    for (int i = 0; *has_alpha && i < COLOR_NUMBERS; i++) {
        color.rows[i / 4][i % 4] = entry_of(numbers->items[i]);
    }
    return color;
}

Value normal_color(Vm *vm, const ColorMatrix *color) {
    Pixel pixel = color_to_pixel(color);
    ColorMatrix in_bytes = color_from_pixel(pixel);
    if (color_equal(color, &in_bytes)) {
        char text[COLOR_TEXT_SIZE];
        color_format(pixel, text);
        return vm_text_of(vm, text);
    }
    Value numbers[COLOR_NUMBERS];
    for (int i = 0; i < COLOR_NUMBERS; i++) {
        numbers[i] = number_value(color->rows[i / 4][i % 4]);
    }
    return tuple_of(vm, &plain_tuple, numbers, COLOR_NUMBERS, NULL_VALUE);
}

Value color_for_dm(Vm *vm, Value color) {
    const Tuple *numbers = as_tuple(color, &plain_tuple);
    return numbers ? list_value(vm_list_of(vm, numbers->items, numbers->count)) : color;
}

static const float identity[MATRIX_VARS] = {1, 0, 0, 0, 1, 0};

Value normal_transform(Vm *vm, Value value) {
    const Atoms *atoms = atoms_of(vm);
    const List *list = as_list(value);
    if (!is_instance(value, atoms->matrix) && !(list && list->count == MATRIX_VARS)) {
        return NULL_VALUE;
    }
    Value numbers[MATRIX_VARS];
    bool is_identity = true;
    for (int i = 0; i < MATRIX_VARS; i++) {
        float entry = entry_of(list ? list->items[i] : vm_read(vm, as_object(value), atoms->matrix_vars[i]));
        numbers[i] = number_value(entry);
        is_identity &= entry == identity[i];
    }
    return is_identity ? NULL_VALUE : tuple_of(vm, &plain_tuple, numbers, MATRIX_VARS, NULL_VALUE);
}

Affine read_transform_value(Value transform) {
    const Tuple *numbers = as_tuple(transform, &plain_tuple);
    if (tuple_count(numbers) != MATRIX_VARS) {
        return AFFINE_IDENTITY;
    }
    const Value *n = numbers->items;
    return (Affine){entry_of(n[0]), entry_of(n[1]), entry_of(n[2]),
                    entry_of(n[3]), entry_of(n[4]), entry_of(n[5])};
}

Value transform_for_dm(Vm *vm, Value transform) {
    const Atoms *atoms = atoms_of(vm);
    const Tuple *numbers = as_tuple(transform, &plain_tuple);
    Object *matrix = vm_object_new(vm, atoms->matrix);
    for (int i = 0; matrix && i < MATRIX_VARS; i++) {
        vm_write(vm, matrix, atoms->matrix_vars[i],
                 tuple_count(numbers) == MATRIX_VARS ? numbers->items[i] : number_value(identity[i]));
    }
    return object_value(matrix);
}
