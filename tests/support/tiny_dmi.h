/* Small icons from pixels in code. A Pixel is 0xAABBGGRR. */
#ifndef SUPPORT_TINY_DMI_H
#define SUPPORT_TINY_DMI_H

#include "pixel/image.h"
#include "support/fixture.h"

#define RGBA(r, g, b, a) ((Pixel)(r) | (Pixel)(g) << 8 | (Pixel)(b) << 16 | (Pixel)(a) << 24)
#define RGB(r, g, b) RGBA(r, g, b, 255)

typedef struct {
    const char *name;  /* NULL is "". */
    int dirs, frames;  /* 0 is 1. */
    const char *extra; /* More lines of description, such as "delay = 1,2\nrewind = 1". */
    /* Image after image (a frame's directions, then the next frame), each top row first. Or NULL, and then
     * `fills` has one colour for each image. */
    const Pixel *pixels;
    const Pixel *fills;
} TinyState;

/* These return the file's whole path. */
const char *write_dmi(Fixture *fixture, const char *name, int width, int height, const TinyState *states,
                      size_t count);
/* One state, named "". */
const char *write_icon(Fixture *fixture, const char *name, int width, int height, const Pixel *pixels);
const char *write_filled_icon(Fixture *fixture, const char *name, int width, int height, Pixel color);
const char *write_pixel_icon(Fixture *fixture, const char *name, Pixel color);

#endif
