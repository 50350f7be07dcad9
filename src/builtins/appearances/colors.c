/* rgb(), rgb2num() and gradient(). */
#include "builtins/builtins.h"

#include "pixel/color.h"

#include <math.h>
#include <stdio.h>

/* What DM writes for the whole of each channel. */
static double full_scale(ColorSpace space, int channel) {
    if (space == SPACE_RGB || channel == ALPHA) {
        return 255;
    }
    return channel == 0 ? 360 : 100;
}

static bool read_space(Vm *vm, Value value, ColorSpace *space) {
    *space = (ColorSpace)CLAMP(as_whole(value), SPACE_RGB, SPACE_HCY);
    if ((int)*space != as_whole(value)) {
        vm_error(vm, "%s is not a colour space", vm_shown(vm, value));
    }
    return !vm_failed(vm);
}

/* Only a name's first letter counts, and some letters choose the space. */
static void take_named(Vm *vm, List *named, Value given[5]) {
    static const char letters[] = "rgbhscvlya";
    static const uint8_t channels[] = {0, 1, 2, 0, 1, 1, 2, 2, 2, ALPHA};
    static const uint8_t spaces[] = {0, 0, 0, 0, 0, SPACE_HCY, SPACE_HSV, SPACE_HSL, SPACE_HCY, 0};
    for (uint32_t i = 0; i < named->count; i++) {
        const char *name = text_span(as_text(named->items[i])).start;
        const char *letter = *name ? strchr(letters, *name) : NULL;
        if (!letter) {
            vm_error(vm, "bad arg name '%s' for rgb()", name);
            return;
        }
        given[channels[letter - letters]] = vm_list_get(vm, named, named->items[i]);
        given[4] = spaces[letter - letters] ? count_value(spaces[letter - letters]) : given[4];
    }
}

static Value rgb(Vm *vm, const NativeCall *call) {
    Value given[] = {argument(call, 0), argument(call, 1), argument(call, 2), argument(call, 3),
                     argument(call, 4)};
    ColorSpace space;
    if (call->named) {
        take_named(vm, call->named, given);
    }
    if (!read_space(vm, given[4], &space)) {
        return NULL_VALUE;
    }
    double channels[4];
    for (int i = 0; i < 4; i++) {
        double number = isfinite(as_number(given[i])) ? as_number(given[i]) : 0;
        channels[i] = (space == SPACE_RGB || i == ALPHA ? trunc(number) : number) / full_scale(space, i);
    }
    color_from_space(channels, space);
    char text[COLOR_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "#%02x%02x%02x%02x", to_byte(channels[0]) & 0xFF,
                   to_byte(channels[1]) & 0xFF, to_byte(channels[2]) & 0xFF, to_byte(channels[ALPHA]) & 0xFF);
    return vm_text(vm, (Span){text, is_null(given[ALPHA]) ? strlen("#rrggbb") : strlen("#rrggbbaa")});
}

static Value rgb_to_numbers(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    ColorSpace space;
    Pixel pixel;
    bool has_alpha;
    lk_error error;
    if (!read_space(vm, argument(call, 1), &space) ||
        !(color_parse(text ? text->bytes : "white", &pixel, &has_alpha, &error) || vm_pass_on(vm, &error))) {
        return NULL_VALUE;
    }
    ColorMatrix color = color_from_pixel(pixel);
    double channels[4];
    Value numbers[4];
    for (int i = 0; i < 4; i++) {
        channels[i] = to_byte(color.rows[i][i]) / 255.0;
    }
    color_to_space(channels, space);
    for (int i = 0; i < 4; i++) {
        numbers[i] = number_value((float)(channels[i] * full_scale(space, i)));
    }
    return list_value(vm_list_of(vm, numbers, has_alpha ? 4 : 3));
}

/* Only sorts the arguments: vector.dm does the rest. */
static Value gradient(Vm *vm, const NativeCall *call) {
    Value named[] = {NULL_VALUE, NULL_VALUE};
    if (call->named) {
        named[0] = vm_list_get(vm, call->named, vm_text_of(vm, "index"));
        named[1] = vm_list_get(vm, call->named, vm_text_of(vm, "space"));
    }
    List *items = vm_list_new(vm);
    for (uint32_t i = 0; i < call->count; i++) {
        /* A named argument leaves a gap. */
        if (!call->named || !is_null(call->arguments[i])) {
            vm_list_add(vm, items, call->arguments[i]);
        }
    }
    if (items && items->count > 0 && is_null(named[0])) {
        named[0] = items->items[items->count - 1];
        vm_list_resize(vm, items, items->count - 1);
    }
    return vm_call(vm, vm_find_global_proc(vm, "__gradient"), NULL_VALUE,
                   (Value[]){list_value(items), named[0], named[1]}, 3);
}

const Family color_family = {(const Native[]){{"/proc/gradient()", gradient, .takes_any_names = true},
                                              {"/proc/rgb(R, G, B, A, space)", rgb, .takes_any_names = true},
                                              {"/proc/rgb2num(color, space)", .run = rgb_to_numbers},
                                              {0}},
                             NULL};
