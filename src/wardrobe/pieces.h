/* From an entry as somebody wears it to pieces: single states, each with its colour and place. */
#ifndef WARDROBE_PIECES_H
#define WARDROBE_PIECES_H

#include "base/context.h"
#include "wardrobe/colors.h"

/* A piece shows only where all of these are opaque. */
enum { LEG_HALF, COVERING, GRADIENT, FIRST_CUT, STENCILS = FIRST_CUT + 2 };

typedef struct {
    const char *icon, *state;
    int width, height;
    const Entry *entry;
    const Tint *tint; /* NULL for a lights mask, which is not itself seen. */
    ColorMatrix color;
    float layer, x, y, alpha;
    Zone zone;
    bool follows_zone; /* It takes that zone's offsets. */
    Glow glow;
    bool blocks;
    const Stencil *stencils[STENCILS];
} Piece;

typedef struct {
    const Entry *entry;
    Paints paints;
    Traits traits;
    const Traits *zone_traits; /* For sprites that have zones. NULL if they are all the same. */
    unsigned zones;            /* Those to draw. */
    Zone zone;                 /* Of the other sprites, which follow it. */
    float layer;               /* 0 for the zones' layers, with each leg in two halves. */
    float fade;                /* 0 is opaque. */
    bool glows, tints_with_skin;
    const Stencil *covering;
} Wearing;

typedef struct HeldIcon HeldIcon;

/* Set the fields before `pieces` and zero the rest. */
typedef struct {
    const lk_wardrobe *wardrobe;
    lk_context *context;
    const lk_warnings *warnings;
    lk_error *error;
    /* For thumbnails: an entry whose art is missing or half saved is left out, unless it has this id. */
    bool is_partial;
    const char *needed;
    Buffer pieces;
    HeldIcon *icons; /* Pinned, since pieces borrow their names. */
    Arena arena;
} Collector;

enum { BENEATH_MARKINGS = 1, OVER_MARKINGS = 2, LIGHTS = 4, WHOLE_ENTRY = 7 };

/* `parts` is any of the above. */
bool collect_entry(Collector *collector, const Wearing *wearing, unsigned parts);
bool collect_sprite(Collector *collector, const Wearing *wearing, const Sprite *sprite, Zone zone,
                    unsigned parts);
bool collect_piece(Collector *collector, const Piece *piece);
bool check_stencil(Collector *collector, const Stencil *stencil);
/* The one state of a gradient or a background, with no icon if that state is missing. NULL on failure. */
const Stencil *collect_stencil(Collector *collector, const Entry *entry);

static inline size_t piece_count(const Collector *collector) {
    return collector->pieces.size / sizeof(Piece);
}

static inline Piece *piece_at(const Collector *collector, size_t index) {
    return (Piece *)collector->pieces.data + index;
}

static inline void keep_pieces(Collector *collector, size_t count) {
    collector->pieces.size = count * sizeof(Piece);
}

/* It can then be used again. */
void collector_free(Collector *collector);

/* Which of DIGITIGRADE and MUSCULAR a zone can be. */
static inline Traits zone_shapes(Zone zone) {
    return (BIT(zone) & LEG_ZONES ? DIGITIGRADE : 0) | (BIT(zone) & TRUNK_ZONES ? 0 : MUSCULAR);
}

/* The traits of one limb of this set, on a body that has `traits`. */
static inline Traits limb_traits(const Entry *set, Zone zone, Traits traits) {
    Traits shapes = (traits & set->limb_set.shapes) | (set->kind == KIND_FINISH ? MUSCULAR : 0);
    return (traits & ~(Traits)(DIGITIGRADE | MUSCULAR)) | (shapes & zone_shapes(zone));
}

#endif
