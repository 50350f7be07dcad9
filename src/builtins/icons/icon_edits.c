/* The /icon procs that change an icon: from their arguments to the edits of src/edit. */
#include "builtins/icons/icon_values.h"

#include "pixel/color.h"

#include <math.h>

/* No icon is that large, and sums of such numbers cannot overflow. */
enum { FARTHEST_PIXEL = 1 << 28, INTENSITY = TRANSFORM_TYPES };

static int32_t coordinate(const NativeCall *call, uint32_t index, int32_t usual) {
    Value given = argument(call, index);
    return is_null(given) ? usual : CLAMP(as_whole(given), -FARTHEST_PIXEL, FARTHEST_PIXEL);
}

/* Null is clear. */
static void read_color(Vm *vm, Value value, RecipeColor *color) {
    lk_error error;
    color->has_alpha = true;
    if (is_true(value) &&
        !color_parse(text_span(vm_to_text(vm, value)).start, &color->pixel, &color->has_alpha, &error)) {
        vm_error(vm, "bad icon operation: %s", error.message);
    }
}

/* The corners may come in any order. */
static void read_corners(const NativeCall *call, uint32_t first, Transform *transform) {
    int32_t x = coordinate(call, first, 0);
    int32_t y = coordinate(call, first + 1, 0);
    int32_t other_x = coordinate(call, first + 2, x);
    int32_t other_y = coordinate(call, first + 3, y);
    transform->x = MIN(x, other_x);
    transform->y = MIN(y, other_y);
    transform->last_x = MAX(x, other_x);
    transform->last_y = MAX(y, other_y);
}

/* As colours or as numbers, either of which may leave alpha out. */
static void read_matrix(Vm *vm, const NativeCall *call, float matrix[5][4]) {
    bool has_colors = as_text(argument(call, 0)) != NULL;
    bool has_alpha = has_colors ? is_true(argument(call, 4)) : call->count > 12;
    uint32_t columns = has_alpha ? 4 : 3;
    matrix[ALPHA][ALPHA] = 1;
    for (uint32_t row = 0; row <= columns; row++) {
        RecipeColor color = {0};
        if (has_colors) {
            read_color(vm, argument(call, row), &color);
        }
        for (uint32_t column = 0; column < columns; column++) {
            matrix[row == columns ? CONSTANT : row][column] =
                has_colors ? (float)pixel_channel(color.pixel, (int)column) / 255
                           : as_number(argument(call, row * columns + column));
        }
    }
}

/* A negative red changes nothing, and the others follow red unless they are given. */
static void read_intensity(const NativeCall *call, float matrix[5][4]) {
    float red = as_number(argument(call, 0));
    matrix[RED][RED] = red < 0 ? 1 : red;
    for (uint32_t i = GREEN; i <= BLUE; i++) {
        Value given = argument(call, i);
        matrix[i][i] = is_null(given) || as_number(given) < 0 ? matrix[RED][RED] : as_number(given);
    }
    matrix[ALPHA][ALPHA] = 1;
}

/* False if it changes nothing. */
static bool read_move(const NativeCall *call, const MadeIcon *icon, Transform *transform) {
    bool is_square = icon->width == icon->height;
    if (transform->type == TURN) {
        transform->angle = fmodf(as_number(argument(call, 0)), 360);
        return is_square && isfinite(transform->angle);
    }
    transform->dir = as_whole(argument(call, 0));
    int index = index_of_dir(transform->dir);
    if (transform->type == SHIFT) {
        transform->offset = coordinate(call, 1, 0);
        transform->wrap = as_whole(argument(call, 2)) != 0;
        return index < MOST_DIRS;
    }
    /* BYOND flips over one diagonal only. */
    return index < FACINGS ||
           (is_square && (transform->dir == (LK_NORTH | LK_EAST) || transform->dir == (LK_SOUTH | LK_WEST)));
}

static bool read_transform(Vm *vm, const NativeCall *call, const MadeIcon *icon, Transform *transform) {
    memset(transform, 0, sizeof *transform);
    transform->type = call->detail == INTENSITY ? MAP_COLORS : (TransformType)call->detail;
    switch (call->detail) {
    case INTENSITY:
        read_intensity(call, transform->matrix);
        break;
    case MAP_COLORS:
        read_matrix(vm, call, transform->matrix);
        break;
    case SWAP_COLOR:
        read_color(vm, argument(call, 0), &transform->color);
        read_color(vm, argument(call, 1), &transform->new_color);
        break;
    case DRAW_BOX:
        read_color(vm, argument(call, 0), &transform->color);
        read_corners(call, 1, transform);
        break;
    case CROP:
        read_corners(call, 0, transform);
        break;
    case SCALE:
        transform->width = coordinate(call, 0, 0);
        transform->height = coordinate(call, 1, 0);
        return transform->width > 0 && transform->height > 0;
    default:
        return read_move(call, icon, transform);
    }
    return !vm_failed(vm);
}

static double pixels_touched(const MadeIcon *icon, const Transform *transform) {
    double area = (double)icon->width * icon->height;
    if (transform->type == SCALE) {
        area += (double)transform->width * transform->height;
    }
    return area * icon->image_count;
}

static Value store(Vm *vm, const NativeCall *call, Editor *editor, const MadeIcon *result) {
    Value content = icon_finish_edit(vm, editor, result);
    if (!is_null(content)) {
        vm_set(vm, call->src, "icon", content);
    }
    return NULL_VALUE;
}

static Value transform_icon(Vm *vm, const NativeCall *call) {
    Editor editor;
    Transform transform;
    icon_start_edit(vm, &editor);
    const MadeIcon *icon = icon_select(vm, &editor, call->src, &WHOLE_ICON);
    bool changes = icon && read_transform(vm, call, icon, &transform) &&
                   icon_charge(vm, pixels_touched(icon, &transform));
    return store(vm, call, &editor, changes ? edit_transform(&editor, icon, &transform) : NULL);
}

/* Each state may gain directions and frames from the other's, which is searched for. */
static bool charge_for_pair(Vm *vm, const MadeIcon *icon, const MadeIcon *other, bool makes_pixels) {
    int most_frames = 0;
    for (uint32_t i = 0; i < other->state_count; i++) {
        most_frames = MAX(most_frames, other->states[i]->frames);
    }
    double images = 0;
    for (uint32_t i = 0; makes_pixels && i < icon->state_count; i++) {
        images += FACINGS * MAX(most_frames, icon->states[i]->frames);
    }
    return vm_charge(vm, ((size_t)icon->state_count + other->state_count) * other->state_count / 4) &&
           icon_charge(vm, images * icon->width * icon->height + other->image_count);
}

static Value blend(Vm *vm, const NativeCall *call) {
    Value given = argument(call, 0);
    Transform transform;
    memset(&transform, 0, sizeof transform);
    transform.mode = as_whole(argument(call, 1));
    if (transform.mode < ICON_ADD || transform.mode > ICON_UNDERLAY) {
        return vm_error(vm, "bad icon operation: Blend() has no function %d", transform.mode);
    }
    Editor editor;
    icon_start_edit(vm, &editor);
    const MadeIcon *icon = is_null(given) ? NULL : icon_select(vm, &editor, call->src, &WHOLE_ICON);
    if (icon && as_text(given)) {
        transform.type = BLEND_COLOR;
        read_color(vm, given, &transform.color);
        bool can = is_true(given) && !vm_failed(vm) && icon_charge(vm, pixels_touched(icon, &transform));
        return store(vm, call, &editor, can ? edit_transform(&editor, icon, &transform) : NULL);
    }
    transform.x = coordinate(call, 2, 1);
    transform.y = coordinate(call, 3, 1);
    const MadeIcon *other = icon ? icon_select(vm, &editor, given, &WHOLE_ICON) : NULL;
    bool can = other && charge_for_pair(vm, icon, other, true);
    return store(vm, call, &editor, can ? edit_blend(&editor, icon, other, &transform) : NULL);
}

static Value insert(Vm *vm, const NativeCall *call) {
    Editor editor;
    icon_start_edit(vm, &editor);
    const MadeIcon *icon = icon_select(vm, &editor, call->src, &WHOLE_ICON);
    const MadeIcon *other = icon ? icon_select(vm, &editor, argument(call, 0), &WHOLE_ICON) : NULL;
    Selection place = icon_selection(call, 1);
    float delay = as_number(argument(call, 5));
    bool is_resized = other && (icon->width != other->width || icon->height != other->height);
    bool can = other && charge_for_pair(vm, icon, other, false) &&
               (!is_resized || icon_charge(vm, (double)icon->image_count * other->width * other->height));
    return store(vm, call, &editor,
                 can ? edit_insert(&editor, icon, other, &place, isfinite(delay) ? delay : 0) : NULL);
}

Value icon_operate(Vm *vm, Opcode op, Value left, Value right) {
    static const struct {
        Opcode op;
        const char *proc;
    } operators[] = {{OP_ADD, "operator+"},    {OP_SUBTRACT, "operator-"}, {OP_MULTIPLY, "operator*"},
                     {OP_DIVIDE, "operator/"}, {OP_AND, "operator&"},      {OP_OR, "operator|"}};
    for (size_t i = 0; !as_object(left) && is_icon(vm, left) && i < COUNT_OF(operators); i++) {
        if (operators[i].op == op) {
            Value icon = vm_construct(vm, type_value(icon_class(vm)), &left, 1);
            return icon_resource(vm, vm_call_method(vm, icon, vm_name(vm, operators[i].proc), &right, 1));
        }
    }
    return ABSENT_VALUE;
}

const Family icon_edit_family = {
    (const Native[]){{"/icon/proc/Blend(icon, function, x, y)", .run = blend},
                     {"/icon/proc/Insert(new_icon, icon_state, dir, frame, moving, delay)", .run = insert},
                     {"/icon/proc/Crop(x1, y1, x2, y2)", transform_icon, .detail = CROP},
                     {"/icon/proc/DrawBox(rgb, x1, y1, x2, y2)", transform_icon, .detail = DRAW_BOX},
                     {"/icon/proc/Flip(dir)", transform_icon, .detail = FLIP},
                     {"/icon/proc/MapColors()", transform_icon, .detail = MAP_COLORS},
                     {"/icon/proc/Scale(width, height)", transform_icon, .detail = SCALE},
                     {"/icon/proc/SetIntensity(r, g, b)", transform_icon, .detail = INTENSITY},
                     {"/icon/proc/Shift(dir, offset, wrap)", transform_icon, .detail = SHIFT},
                     {"/icon/proc/SwapColor(old_rgb, new_rgb)", transform_icon, .detail = SWAP_COLOR},
                     {"/icon/proc/Turn(angle)", transform_icon, .detail = TURN},
                     {0}},
    NULL};
