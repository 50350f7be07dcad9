/* From pieces to an appearance. */
#ifndef WARDROBE_ASSEMBLE_H
#define WARDROBE_ASSEMBLE_H

#include "wardrobe/pieces.h"

/* A zeroed one leaves the pieces as they are. */
typedef struct {
    const Entry *height;
    bool bakes_height;             /* Into every piece but a taur's, so that the lower body keeps its size. */
    double size;                   /* 0 is 1. */
    const Offset *offsets[ZONES];  /* For each facing, or NULL. */
    const lk_appearance *look;     /* A game's, whose root has its own height and the size. */
    const lk_list *height_filters; /* A game's. Those that displace are added to `height`. */
    float hat_offset;              /* Unless 0, it moves what is on the head in place of those. */
    bool blocks_on_every_layer;    /* Since what glows beneath the pieces may not be among them. */
} Placement;

/* A page moves a map as it moves the drawing, so a map has only the height that is baked in. */
static inline Placement placement_for_maps(Placement placement) {
    placement.height = placement.bakes_height ? placement.height : NULL;
    placement.size = 1;
    placement.look = NULL;
    return placement;
}

const lk_appearance *assemble(Collector *collector, const Placement *placement);
/* What `assemble` does if a game made the look. */
const lk_appearance *graft_pieces(Collector *collector, const lk_appearance *look,
                                  const Placement *placement);
/* All four facings. */
lk_picture *draw_pieces(Collector *collector, const Placement *placement, lk_renderer *renderer,
                        lk_canvas canvas);

#endif
