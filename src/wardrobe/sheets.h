/* The sheet from which an editor tries markings on by itself. */
#ifndef WARDROBE_SHEETS_H
#define WARDROBE_SHEETS_H

#include "wardrobe/wardrobe.h"

typedef struct {
    Zone zone;
    Traits traits, zone_traits[ZONES];
    Pixel body_colors[BODY_COLORS];
} MarkedLimb;

/* Every marking of that zone, under its id, in its default colours. */
bool wardrobe_marking_sheet(const lk_wardrobe *wardrobe, lk_context *context, const MarkedLimb *limb,
                            lk_bytes *png, lk_bytes *index, lk_error *error);

#endif
