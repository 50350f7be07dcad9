#include "appearance/constants.h"

#include "base/text.h"
#include "pixel/color.h"
#include "pixel/kernels.h"

#include <stdio.h>

#define NAMED(constant)                                                                                      \
    { #constant, constant }

static const struct {
    const char *name;
    int value;
} constants[] = {
    {"NORTH", 1},
    {"SOUTH", 2},
    {"EAST", 4},
    {"WEST", 8},
    {"NORTHEAST", 5},
    {"SOUTHEAST", 6},
    {"NORTHWEST", 9},
    {"SOUTHWEST", 10},
    {"BLEND_DEFAULT", 0},
    NAMED(BLEND_OVERLAY),
    NAMED(BLEND_ADD),
    NAMED(BLEND_SUBTRACT),
    NAMED(BLEND_MULTIPLY),
    NAMED(BLEND_INSET_OVERLAY),
    {"LONG_GLIDE", 1},
    NAMED(RESET_COLOR),
    NAMED(RESET_ALPHA),
    NAMED(RESET_TRANSFORM),
    {"NO_CLIENT_COLOR", 16},
    NAMED(KEEP_TOGETHER),
    NAMED(KEEP_APART),
    NAMED(PLANE_MASTER),
    {"TILE_BOUND", 256},
    NAMED(PIXEL_SCALE),
    {"PASS_MOUSE", 1024},
    {"TILE_MOVER", 2048},
    NAMED(VIS_INHERIT_ICON),
    NAMED(VIS_INHERIT_ICON_STATE),
    NAMED(VIS_INHERIT_DIR),
    NAMED(VIS_INHERIT_LAYER),
    NAMED(VIS_INHERIT_PLANE),
    NAMED(VIS_INHERIT_ID),
    NAMED(VIS_UNDERLAY),
    NAMED(VIS_HIDE),
    NAMED(FLOAT_LAYER),
    {"AREA_LAYER", 1},
    {"TURF_LAYER", 2},
    {"OBJ_LAYER", 3},
    {"MOB_LAYER", 4},
    {"FLY_LAYER", 5},
    {"EFFECTS_LAYER", 5000},
    {"TOPDOWN_LAYER", 10000},
    NAMED(BACKGROUND_LAYER),
    NAMED(FLOAT_PLANE),
    NAMED(MASK_INVERSE),
    NAMED(MASK_SWAP),
    NAMED(OUTLINE_SHARP),
    NAMED(OUTLINE_SQUARE),
    NAMED(FILTER_OVERLAY),
    NAMED(FILTER_UNDERLAY),
    NAMED(WAVE_SIDEWAYS),
    NAMED(WAVE_BOUNDED),
    {"COLORSPACE_RGB", SPACE_RGB},
    {"COLORSPACE_HSV", SPACE_HSV},
    {"COLORSPACE_HSL", SPACE_HSL},
    {"COLORSPACE_HCY", SPACE_HCY},
    {"FILTER_COLOR_RGB", SPACE_RGB},
    {"FILTER_COLOR_HSV", SPACE_HSV},
    {"FILTER_COLOR_HSL", SPACE_HSL},
    {"FILTER_COLOR_HCY", SPACE_HCY},
    NAMED(LINEAR_EASING),
    NAMED(SINE_EASING),
    NAMED(CIRCULAR_EASING),
    NAMED(CUBIC_EASING),
    NAMED(BOUNCE_EASING),
    NAMED(ELASTIC_EASING),
    NAMED(BACK_EASING),
    NAMED(QUAD_EASING),
    NAMED(JUMP_EASING),
    NAMED(EASE_IN),
    NAMED(EASE_OUT),
    {"ANIMATION_END_NOW", 1},
    NAMED(ANIMATION_LINEAR_TRANSFORM),
    NAMED(ANIMATION_PARALLEL),
    NAMED(ANIMATION_SLICE),
    {"ANIMATION_END_LOOP", 16},
    NAMED(ANIMATION_RELATIVE),
    {"ANIMATION_CONTINUE", 512},
};

int dir_shown(int dir) {
    int flat = dir & (LK_NORTH | LK_SOUTH | LK_EAST | LK_WEST);
    int along = dir & (LK_NORTH | LK_SOUTH);
    int across = dir & (LK_EAST | LK_WEST);
    if (dir == 0 || (flat && along != (LK_NORTH | LK_SOUTH) && across != (LK_EAST | LK_WEST))) {
        return flat;
    }
    return dir & LK_EAST ? LK_EAST : dir & LK_WEST ? LK_WEST : dir & LK_NORTH ? LK_NORTH : LK_SOUTH;
}

static bool add_constant(Span name, int *value, lk_error *error) {
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (span_is(name, constants[i].name)) {
            *value |= constants[i].value;
            return true;
        }
    }
    char wanted[64];
    (void)snprintf(wanted, sizeof wanted, "%.*s", (int)MIN(name.length, sizeof wanted), name.start);
    Suggester suggester = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        suggester_offer(&suggester, constants[i].name);
    }
    return FAIL(error, LK_ERROR_INPUT, "expected a number or a BYOND constant, not the text \"%s\"%s", wanted,
                suggester_wording(&suggester));
}

bool constants_parse(const char *text, int *value, lk_error *error) {
    *value = 0;
    Span rest = span_of(text);
    do {
        if (!add_constant(span_trimmed(span_take(&rest, '|')), value, error)) {
            return false;
        }
    } while (rest.length > 0);
    return true;
}
