/* How an editor draws a brand, a finish or an augment's own limbs: as layers of a sheet, each with one tint.
 */
#ifndef WARDROBE_STYLE_LAYERS_H
#define WARDROBE_STYLE_LAYERS_H

#include "wardrobe/colors.h"

enum { MOST_STYLE_LAYERS = 8, STYLE_STEM_SIZE = 216, FINISH_LIGHTS = 3 };

typedef struct {
    const Tint *tint;
    const char *suffix;        /* Of its sprites' names. "" is a brand's whole picture. */
    const char *mutant_suffix; /* For a body of a mutant colour, or NULL if that has the same. */
} StyleLayer;

typedef struct {
    StyleLayer items[MOST_STYLE_LAYERS];
    size_t count;
} StyleLayers;

/* The entry whose sprites a sheet has for this one: itself, an augment's default brand, or NULL. */
const Entry *style_drawn_for(const Entry *entry);
const Entry *style_set(const Entry *style);
/* What its sprites' names begin with. */
void format_style_stem(const Entry *style, char stem[STYLE_STEM_SIZE]);

/* From the bottom up. */
StyleLayers style_layers(const Entry *style);
bool tints_alike(const Tint *a, const Tint *b);
/* The catalogue's `art` member. */
void write_style_art(JsonWriter *writer, const Entry *style);

/* The label of one of a finish's colours, or NULL if a player is not shown that one. */
const char *finish_channel(const Entry *finish, int color);

#endif
