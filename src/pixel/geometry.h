/* Rectangles and affine maps in pixel space, where y runs down. */
#ifndef PIXEL_GEOMETRY_H
#define PIXEL_GEOMETRY_H

#include "base/util.h"

#include <stdbool.h>
#include <stdint.h>

/* Coordinates saturate here, far past any limit, so that sums and areas never overflow. */
enum { FARTHEST = 1 << 26 };

/* Rounding noise below this counts as an exact tie. */
#define TIE 1e-6

/* Right and bottom are exclusive. */
typedef struct {
    int left, top, right, bottom;
} Rect;

typedef struct {
    double x, y;
} Point;

/* x' = a x + b y + c, y' = d x + e y + f */
typedef struct {
    double a, b, c, d, e, f;
} Affine;

#define AFFINE_IDENTITY ((Affine){1, 0, 0, 0, 1, 0})

static inline bool rect_is_empty(Rect rect) {
    return rect.right <= rect.left || rect.bottom <= rect.top;
}

static inline int rect_width(Rect rect) {
    return rect.right - rect.left;
}

static inline int rect_height(Rect rect) {
    return rect.bottom - rect.top;
}

static inline int64_t rect_area(Rect rect) {
    return rect_is_empty(rect) ? 0 : (int64_t)rect_width(rect) * rect_height(rect);
}

static inline bool rect_equal(Rect a, Rect b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline bool rect_holds(Rect rect, int x, int y) {
    return x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom;
}

static inline Point rect_centre(Rect rect) {
    return (Point){(rect.left + rect.right) / 2.0, (rect.top + rect.bottom) / 2.0};
}

/* An empty result is all zero. */
static inline Rect rect_overlap(Rect a, Rect b) {
    Rect both = {MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right), MIN(a.bottom, b.bottom)};
    return rect_is_empty(both) ? (Rect){0} : both;
}

static inline Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a) || rect_is_empty(b)) {
        return rect_is_empty(a) ? b : a;
    }
    return (Rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right), MAX(a.bottom, b.bottom)};
}

static inline Rect rect_moved(Rect rect, int x, int y) {
    return (Rect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y};
}

static inline Point affine_apply(const Affine *map, Point point) {
    return (Point){map->a * point.x + map->b * point.y + map->c,
                   map->d * point.x + map->e * point.y + map->f};
}

/* The nearest whole coordinate; halves go up. */
int to_pixel(double value);
/* By the distances' magnitudes, rounded up. An empty rectangle stays empty. */
Rect rect_grown(Rect rect, double x, double y);
/* The whole pixels that the mapped corners enclose. */
Rect rect_mapped(Rect rect, const Affine *map);
double rect_farthest_corner(Rect rect, Point from);

/* `first`, then `second`. */
Affine affine_then(const Affine *first, const Affine *second);
/* The same linear map and shift, with `pivot` as the origin. */
Affine affine_about(const Affine *map, Point pivot);
/* False for a map that flattens everything onto a line. */
bool affine_invert(const Affine *map, Affine *inverse);
/* Whether it only moves things, by whole pixels. */
bool affine_is_whole_shift(const Affine *map);

#endif
