/* An unlit room, as the game's lighting shows it. All images are premultiplied. */
#ifndef RENDER_LIGHTING_H
#define RENDER_LIGHTING_H

#include "pixel/painter.h"

/* How far light spreads at a player's bloom setting, 0 to 5. */
int lighting_padding(int bloom);

/* Darkens the picture, and the floor unless that is NULL, but for what glows and what the bloom reaches. The
 * picture and its glow have one area, best cropped to the picture's ink. False when memory runs out. */
bool lights_off(Painter *painter, const Image *picture, const Image *glow, const Image *floor, int bloom);

#endif
