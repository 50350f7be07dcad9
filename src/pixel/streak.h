/* Gaussian blurs along a path. Sources are premultiplied; targets start clear. */
#ifndef PIXEL_STREAK_H
#define PIXEL_STREAK_H

#include "pixel/image.h"

enum { MOST_STREAK_COPIES = 65 };

/* A blur along a path, as a weighted sum of moved copies. Long paths space the copies further apart. */
typedef struct {
    int count;
    Affine copies[MOST_STREAK_COPIES];
    float weights[MOST_STREAK_COPIES];
} Streak;

/* `sigma` is a vector in pixels, an angle in turns, or a fraction of the distance from the centre. */
void streak_straight(Streak *streak, Point sigma);
void streak_round(Streak *streak, Rect source, Point centre, double sigma);
void streak_outwards(Streak *streak, Rect source, Point centre, double sigma);

Rect streak_reach(const Streak *streak, Rect source);
void streak_draw(const Streak *streak, const Image *target, const Image *source);

#endif
