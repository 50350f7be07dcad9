#include "pixel/blur.h"

#include "base/maths.h"
#include "pixel/sample.h"

#include <math.h>

/* Past size 6 the client too takes coarser passes. Three box blurs cost the same at any size. */
enum { LARGEST_EXACT_RADIUS = 22, BOX_PASSES = 3 };

typedef struct {
    int radius, box_radius;
    float weights[2 * LARGEST_EXACT_RADIUS + 1];
    Channels *in, *out; /* One line, with `radius` pixels of room at each end. */
} LineBlur;

double blur_reach(double sigma) {
    return ceil(3 * sigma - TIE);
}

double blur_cost(double sigma) {
    return 4 * MIN(blur_reach(sigma), LARGEST_EXACT_RADIUS) + 16;
}

static void prepare(LineBlur *line, double sigma) {
    line->radius = MAX((int)blur_reach(sigma), 0);
    line->box_radius = to_pixel((sqrt(4 * sigma * sigma + 1) - 1) / 2);
    if (line->radius > LARGEST_EXACT_RADIUS) {
        return;
    }
    double exact[COUNT_OF(line->weights)];
    double total = 0;
    for (int i = -line->radius; i <= line->radius; i++) {
        exact[i + line->radius] = i == 0 ? 1 : decay(-i * i / (2 * sigma * sigma));
        total += exact[i + line->radius];
    }
    for (int i = 0; i <= 2 * line->radius; i++) {
        line->weights[i] = (float)(exact[i] / total);
    }
}

static void box_pass(Channels *out, const Channels *in, int length, int radius) {
    Channels sum = {0};
    float share = 1.0F / (float)(2 * radius + 1);
    for (int i = -radius; i < length; i++) {
        if (i + radius < length) {
            sum += in[i + radius];
        }
        if (i >= 0) {
            out[i] = sum * share;
        }
        if (i >= radius) {
            sum -= in[i - radius];
        }
    }
}

/* Spreads each pixel that has anything in it, since most of a sprite is clear. */
static void exact_pass(const LineBlur *line, int length) {
    memset(line->out, 0, (size_t)length * sizeof(Channels));
    for (int i = line->radius; i < length - line->radius; i++) {
        Channels pixel = line->in[i];
        if (pixel[RED] + pixel[GREEN] + pixel[BLUE] + pixel[ALPHA] > 0) {
            for (int tap = 0; tap <= 2 * line->radius; tap++) {
                line->out[i - line->radius + tap] += pixel * line->weights[tap];
            }
        }
    }
}

/* Blurs the `count` pixels that follow the room in `in`, into `out`. */
static void blur_line(const LineBlur *line, int count) {
    int length = count + 2 * line->radius;
    if (line->radius <= LARGEST_EXACT_RADIUS) {
        exact_pass(line, length);
        return;
    }
    memset(line->in, 0, (size_t)line->radius * sizeof(Channels));
    memset(line->in + line->radius + count, 0, (size_t)line->radius * sizeof(Channels));
    for (int pass = 0; pass < BOX_PASSES; pass++) {
        box_pass(pass % 2 ? line->in : line->out, pass % 2 ? line->out : line->in, length, line->box_radius);
    }
}

bool blur(Painter *painter, const Image *target, const Image *source, double sigma) {
    LineBlur line;
    prepare(&line, sigma);
    Rect ink = image_ink(source);
    Rect grown = rect_grown(ink, line.radius, line.radius);
    Rect area = rect_overlap(grown, target->area);
    if (rect_is_empty(area)) {
        return true;
    }
    int height = rect_height(ink);
    int longest = MAX(rect_width(grown), rect_height(grown));
    uint64_t count = (uint64_t)rect_width(area) * (uint64_t)height + 2 * (uint64_t)longest;
    line.in = scratch_take(&painter->surfaces, count * sizeof(Channels));
    if (!line.in) {
        return false;
    }
    line.out = line.in + longest;
    Channels *columns = line.out + longest;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < rect_width(ink); x++) {
            line.in[line.radius + x] = pixel_to_channels(*image_at(source, ink.left + x, ink.top + y));
        }
        blur_line(&line, rect_width(ink));
        for (int x = area.left; x < area.right; x++) {
            columns[(ptrdiff_t)(x - area.left) * height + y] = line.out[x - grown.left];
        }
    }
    for (int x = area.left; x < area.right; x++) {
        memcpy(line.in + line.radius, columns + (ptrdiff_t)(x - area.left) * height,
               (size_t)height * sizeof(Channels));
        blur_line(&line, height);
        for (int y = area.top; y < area.bottom; y++) {
            *image_at(target, x, y) = channels_to_pixel(line.out[y - grown.top]);
        }
    }
    scratch_give(&painter->surfaces, line.in);
    return true;
}
