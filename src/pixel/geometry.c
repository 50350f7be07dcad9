#include "pixel/geometry.h"

#include <math.h>

/* Also turns NaN into a number. */
static int saturate(double value) {
    return value > -FARTHEST ? (int)MIN(value, FARTHEST) : -FARTHEST;
}

int to_pixel(double value) {
    return saturate(floor(value + 0.5));
}

static Rect enclosing(Point low, Point high) {
    return (Rect){saturate(floor(low.x + TIE)), saturate(floor(low.y + TIE)), saturate(ceil(high.x - TIE)),
                  saturate(ceil(high.y - TIE))};
}

Rect rect_grown(Rect rect, double x, double y) {
    if (rect_is_empty(rect)) {
        return (Rect){0};
    }
    return enclosing((Point){rect.left - fabs(x), rect.top - fabs(y)},
                     (Point){rect.right + fabs(x), rect.bottom + fabs(y)});
}

Rect rect_mapped(Rect rect, const Affine *map) {
    if (rect_is_empty(rect)) {
        return (Rect){0};
    }
    Point centre = affine_apply(map, rect_centre(rect));
    double half_width = rect_width(rect) / 2.0;
    double half_height = rect_height(rect) / 2.0;
    Point reach = {fabs(map->a) * half_width + fabs(map->b) * half_height,
                   fabs(map->d) * half_width + fabs(map->e) * half_height};
    Rect mapped = enclosing((Point){centre.x - reach.x, centre.y - reach.y},
                            (Point){centre.x + reach.x, centre.y + reach.y});
    /* What saturation squeezed to nothing is still out there, and must still count against the limits. */
    if (mapped.left == FARTHEST || mapped.top == FARTHEST || mapped.right == -FARTHEST ||
        mapped.bottom == -FARTHEST) {
        mapped = (Rect){mapped.left - 1, mapped.top - 1, mapped.right + 1, mapped.bottom + 1};
    }
    return mapped;
}

double rect_farthest_corner(Rect rect, Point from) {
    double x = fmax(fabs(rect.left - from.x), fabs(rect.right - from.x));
    double y = fmax(fabs(rect.top - from.y), fabs(rect.bottom - from.y));
    return sqrt(x * x + y * y);
}

/* A long chain of large scales must not reach infinity. */
static double bounded(double value) {
    return CLAMP(value, -1e30, 1e30);
}

Affine affine_then(const Affine *first, const Affine *second) {
    return (Affine){bounded(second->a * first->a + second->b * first->d),
                    bounded(second->a * first->b + second->b * first->e),
                    bounded(second->a * first->c + second->b * first->f + second->c),
                    bounded(second->d * first->a + second->e * first->d),
                    bounded(second->d * first->b + second->e * first->e),
                    bounded(second->d * first->c + second->e * first->f + second->f)};
}

Affine affine_about(const Affine *map, Point pivot) {
    Affine about = *map;
    about.c += pivot.x - (map->a * pivot.x + map->b * pivot.y);
    about.f += pivot.y - (map->d * pivot.x + map->e * pivot.y);
    return about;
}

bool affine_invert(const Affine *map, Affine *inverse) {
    double determinant = map->a * map->e - map->b * map->d;
    if (fabs(determinant) < 1e-12) {
        return false;
    }
    *inverse = (Affine){map->e / determinant,  -map->b / determinant, 0,
                        -map->d / determinant, map->a / determinant,  0};
    inverse->c = -(inverse->a * map->c + inverse->b * map->f);
    inverse->f = -(inverse->d * map->c + inverse->e * map->f);
    return true;
}

bool affine_is_whole_shift(const Affine *map) {
    return map->a == 1 && map->b == 0 && map->d == 0 && map->e == 1 && map->c == floor(map->c) &&
           map->f == floor(map->f);
}
