/* A character: its saved text, and what that comes to in its wardrobe. */
#ifndef CHARACTER_CHARACTER_H
#define CHARACTER_CHARACTER_H

#include "wardrobe/colors.h"

#include <likeness/character.h>
#include <stdatomic.h>

enum { CHARACTER_VERSION = 1, MOST_MARKINGS = 3, MOST_IMPLANTS = 32, MOST_CHARACTER_BYTES = 256 * 1024 };

#define SMALLEST_SIZE 0.8
#define LARGEST_SIZE 1.5

/* The preferences that no slot names. */
#define KEY_VERSION "character"
#define KEY_SPECIES "species"
#define KEY_GENDER "gender"
#define KEY_BODY_TYPE "body_type"
#define KEY_SKIN_TONE "skin_tone"
#define KEY_MUTANT_COLORS "mutant_colors_color"
#define KEY_DIGITIGRADE "digitigrade_legs"
#define KEY_MUSCLES "muscle_size"
#define KEY_HEIGHT "height"
#define KEY_SIZE "body_size"
#define KEY_BODY_COLORS "silicon_colors"
#define KEY_JOB "job"
#define KEY_MODE "preview_pref"
#define KEY_BACKGROUND "background_state"
#define KEY_EMISSIVES "allow_emissives_toggle"
#define KEY_LOADOUT "loadout_list"
#define KEY_MARKINGS "body_markings"
#define KEY_AUGMENTS "augments"
#define KEY_STYLES "augment_limb_styles"
#define KEY_STYLE_COLORS "augment_limb_colors"

/* What a slot's key holds when it is empty by choice. */
#define NONE "None"

typedef struct {
    const Entry *entry, *gradient;
    Colors colors, gradient_color;
    bool glows;
    bool is_chosen; /* By the player, even if as none. */
} Choice;

typedef struct {
    const Entry *entry;
    Colors colors;
    bool glows;
} Marking;

typedef struct {
    const Entry *item, *style;
    Colors colors;
} Augment;

struct lk_character {
    atomic_uint references;
    const lk_wardrobe *wardrobe;
    char *json;

    const Entry *species, *skin_tone, *height, *job, *background;
    Traits traits; /* Of the species, the build and the parts. */
    unsigned zones_under_parts;
    Pixel body_colors[BODY_COLORS];
    Colors silicon_colors;
    double size;
    lk_outfit outfit;
    bool allows_emissives;
    Marking markings[ZONES][MOST_MARKINGS];
    Augment augments[LIMBS];
    const Entry *implants[MOST_IMPLANTS];
    size_t implant_count;
    Choice choices[]; /* For each slot. */
};

/* Where a tree of preferences came from, which decides what becomes of its faults. */
typedef struct {
    JsonDocument *save; /* Warned of. */
    const Json *patch;  /* Refused, for the values that lie within it. Others are passed over in silence. */
} Provenance;

/* Cleans the tree in place. */
const lk_character *character_read(const lk_wardrobe *wardrobe, const Json *root, Provenance provenance,
                                   Arena *arena, lk_error *error);
/* Frees the text. */
const lk_character *character_change(const lk_character *character, Buffer *patch, lk_error *error);

double character_points(const lk_character *character);
/* The whole-image body that it shows as in this outfit, or NULL. */
const Entry *character_body(const lk_character *character, lk_outfit outfit);
/* `limb_named`, with an error. */
int require_limb(const char *name, lk_error *error);

extern const char *const outfit_names[LK_OUTFIT_NAKED + 1];

#endif
