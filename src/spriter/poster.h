/* Lays a line-up out as one picture. */
#ifndef SPRITER_POSTER_H
#define SPRITER_POSTER_H

#include "pixel/picture.h"

/* What the cells' pictures are drawn on. Both black and white sprites show against it. */
#define POSTER_CELL_COLOR "#59616e"

enum { MOST_POSTER_PIXELS = 32 * 1024 * 1024 };

typedef struct {
    const char *label;
    lk_picture *picture; /* Its four facings, at a scale of 1. */
    const char *note;    /* Stands in for the picture, or else qualifies the label. Or NULL. */
} PosterCell;

typedef struct {
    const char *title, *subtitle;
    const PosterCell *cells;
    size_t count;
    int scale, columns; /* 0 columns are as many as suit. */
} Poster;

lk_picture *draw_poster(const Poster *poster, lk_error *error);

#endif
