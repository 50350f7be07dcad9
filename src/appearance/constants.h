/* BYOND's named numbers. */
#ifndef APPEARANCE_CONSTANTS_H
#define APPEARANCE_CONSTANTS_H

#include "base/error.h"

enum { FLOAT_LAYER = -1, BACKGROUND_LAYER = 20000, FLOAT_PLANE = -32767, FARTHEST_PLANE = 10000 };

enum {
    RESET_COLOR = 2,
    RESET_ALPHA = 4,
    RESET_TRANSFORM = 8,
    KEEP_TOGETHER = 32,
    KEEP_APART = 64,
    PLANE_MASTER = 128,
    PIXEL_SCALE = 512,
    EMISSIVE_FLAGS = KEEP_APART | KEEP_TOGETHER | RESET_COLOR
};

enum {
    VIS_INHERIT_ICON = 1,
    VIS_INHERIT_ICON_STATE = 2,
    VIS_INHERIT_DIR = 4,
    VIS_INHERIT_LAYER = 8,
    VIS_INHERIT_PLANE = 16,
    VIS_INHERIT_ID = 32,
    VIS_UNDERLAY = 64,
    VIS_HIDE = 128
};

enum { MASK_INVERSE = 1, MASK_SWAP = 2 };
enum { OUTLINE_SHARP = 1, OUTLINE_SQUARE = 2 };
enum { FILTER_OVERLAY = 1, FILTER_UNDERLAY = 2 };
enum { WAVE_SIDEWAYS = 1, WAVE_BOUNDED = 2 };

enum {
    LINEAR_EASING,
    SINE_EASING,
    CIRCULAR_EASING,
    CUBIC_EASING,
    BOUNCE_EASING,
    ELASTIC_EASING,
    BACK_EASING,
    QUAD_EASING,
    JUMP_EASING,
    EASE_IN = 64,
    EASE_OUT = 128
};

enum {
    ANIMATION_LINEAR_TRANSFORM = 2,
    ANIMATION_PARALLEL = 4,
    ANIMATION_SLICE = 8,
    ANIMATION_RELATIVE = 256
};

enum { HIGHEST_DIR = 255 };

/* The one of the eight directions that a `dir` shows as. It leaves 0 alone. */
int dir_shown(int dir);

/* Reads names joined by "|", such as "KEEP_TOGETHER | PIXEL_SCALE", in any letter case. */
bool constants_parse(const char *text, int *value, lk_error *error);

#endif
