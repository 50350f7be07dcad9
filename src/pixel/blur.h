/* Gaussian blurs: round, and along a path. Sources are premultiplied; targets start clear. */
#ifndef PIXEL_BLUR_H
#define PIXEL_BLUR_H

#include "pixel/painter.h"

/* BYOND publishes no kernel. This was fitted to the client's bloom. */
#define SIGMA_PER_SIZE 1.2

/* How far a blur spreads, in pixels. */
double blur_reach(double sigma);
/* Operations for each pixel of the grown area. It stops rising once box blurs take over. */
double blur_cost(double sigma);
bool blur(Painter *painter, const Image *target, const Image *source, double sigma);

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
