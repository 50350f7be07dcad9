/* From pieces to an appearance. */
#ifndef WARDROBE_ASSEMBLE_H
#define WARDROBE_ASSEMBLE_H

#include "wardrobe/pieces.h"

/* A zeroed one leaves the pieces as they are. */
typedef struct {
    const Entry *height;
    bool bakes_height;           /* Into every piece but a taur's, so that the lower body keeps its size. */
    double size;                 /* 0 is 1. */
    const Nudge *offsets[ZONES]; /* For each facing, or NULL. */
} Stance;

const lk_appearance *assemble(Collector *collector, const Stance *stance);
/* All four facings. */
lk_picture *draw_pieces(Collector *collector, const Stance *stance, lk_renderer *renderer, lk_canvas canvas);

#endif
