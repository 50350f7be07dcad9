/* From an entry as somebody wears it to pieces: single states, each with its colour and place. */
#ifndef WARDROBE_PIECES_H
#define WARDROBE_PIECES_H

#include "appearance/appearance.h"
#include "base/context.h"
#include "wardrobe/colors.h"
#include "wardrobe/widening.h"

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

    /* A game's sprite is a node of the look that the game made (wardrobe/survey.h). */
    const lk_appearance *look;
    const char *origin;    /* The line that made it, or NULL. */
    const char *made_from; /* The file behind an icon that the game made as it ran, or NULL. */
    uint32_t place; /* Counted from the root, which is 1. One of ours goes beneath that node, or last if 0. */
    uint32_t twin;  /* How many before it have the same state, layer and slot. */
    Widening widening;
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
struct Collector {
    const lk_wardrobe *wardrobe;
    lk_context *context;
    const lk_warnings *warnings;
    lk_error *error;
    /* For thumbnails: an entry whose art is missing or half saved is left out, unless it has this id. */
    bool is_partial;
    const char *needed;
    Buffer pieces;
    HeldIcon *icons; /* Pinned, since pieces borrow their names. */
    ListDraft looks; /* Likewise. */
    Arena arena;
};

enum { BENEATH_MARKINGS = 1, OVER_MARKINGS = 2, LIGHTS = 4, WHOLE_ENTRY = 7 };

/* `parts` is any of the above. */
bool collect_entry(Collector *collector, const Wearing *wearing, unsigned parts);
bool collect_sprite(Collector *collector, const Wearing *wearing, const Sprite *sprite, Zone zone,
                    unsigned parts);
bool collect_piece(Collector *collector, const Piece *piece);
/* Moves those from `first` on to where they last as long as the collector. */
bool set_pieces_aside(Collector *collector, size_t first, const Piece **pieces, size_t *count);
/* Sets `missing` if a game's sprite names a state that its file lacks, and otherwise gives it LK_OK. */
bool find_games_state(Collector *collector, const Piece *piece, lk_error *missing);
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

/* Makes a game's sprite an ordinary piece, without the filters and groups that it had in its look. */
static inline void detach_piece(Piece *piece) {
    piece->look = NULL;
}

/* A game names its icons without reading them. True for a piece of its look that a partial collector leaves
 * out. */
bool is_spared_as_unreadable(Collector *collector, const Piece *piece);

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
