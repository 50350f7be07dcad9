#include "pixel/halo.h"

#include "base/maths.h"
#include "pixel/sample.h"

#include <math.h>

enum { LARGEST_RADIUS = 18 };
#define SIGMA_PER_SIZE 1.2

typedef struct {
    Painter *painter;
    Image target, source; /* Cropped to what the blur reaches, and to the ink. */
    int radius;
    double sigma;
} Blur;

static void fill_weights(float *weights, int radius, double sigma) {
    double exact[2 * LARGEST_RADIUS + 1] = {0};
    double total = 0;
    for (int i = -radius; i <= radius; i++) {
        exact[i + radius] = i > 0 ? exact[radius - i] : i == 0 ? 1 : decay(-i * i / (2 * sigma * sigma));
        total += exact[i + radius];
    }
    for (int i = 0; i <= 2 * radius; i++) {
        weights[i] = (float)(exact[i] / total);
    }
}

static void read_row(Channels *out, const Image *image, int y) {
    const Pixel *row = image_at(image, image->area.left, y);
    for (int x = 0, width = rect_width(image->area); x < width; x++) {
        out[x] = pixel_to_channels(row[x]);
    }
}

/* Along each row of the source, then down through those rows for each row of the target. */
static bool run_blur(const Blur *job) {
    const Rect ink = job->source.area;
    const Rect area = job->target.area;
    const Kernels *kernels = job->painter->kernels;
    const int radius = job->radius;
    const ptrdiff_t width = rect_width(area);
    float weights[2 * LARGEST_RADIUS + 1];
    fill_weights(weights, radius, job->sigma);
    /* The line has two radii of clear pixels at each end. */
    int line_length = rect_width(ink) + 4 * radius + FLOAT_SLACK / 4;
    uint64_t count = (uint64_t)line_length + (uint64_t)width * (uint64_t)rect_height(ink) + FLOAT_SLACK / 4;
    Channels *line = scratch_take(&job->painter->surfaces, count * sizeof(Channels));
    if (!line) {
        return false;
    }
    Channels *rows = line + line_length;
    for (int y = ink.top; y < ink.bottom; y++) {
        read_row(line + radius + radius, &job->source, y);
        kernels->weigh((float *)(rows + (y - ink.top) * width), 4 * (size_t)width,
                       (float *)(line + radius + (area.left - ink.left)), 4, weights, 2 * radius + 1);
    }
    for (int y = area.top; y < area.bottom; y++) {
        int first = MAX(y - radius, ink.top);
        kernels->weigh((float *)line, 4 * (size_t)width, (float *)(rows + (first - ink.top) * width),
                       4 * width, weights + (first - y + radius), MIN(y + radius + 1, ink.bottom) - first);
        Pixel *out = image_at(&job->target, area.left, y);
        for (int x = 0; x < width; x++) {
            out[x] = channels_to_pixel(line[x]);
        }
    }
    scratch_give(&job->painter->surfaces, line);
    return true;
}

static int growth_of(int size) {
    return (size + 1) / 2;
}

/* Two and a half sigmas. */
int halo_reach(int size) {
    return growth_of(size) + 3 * size;
}

/* Each channel becomes its maximum over so many pixels either way. */
static bool widen(Painter *painter, const Image *source, int x, int y, Image *wider) {
    bool done = surface_take(&painter->surfaces, rect_grown(source->area, x, y), wider);
    for (int i = -(x + y); done && i <= x + y; i++) {
        Image moved = image_moved(*source, x ? i : 0, y ? i : 0);
        paint_image(painter, wider, &moved, PLAIN_PAINT(BLEND_LIGHTEN));
    }
    return done;
}

bool halo_draw(Painter *painter, const Image *target, const Image *light, int size) {
    Image ink = image_cropped(*light, image_ink(light));
    Image reached = image_cropped(*target, rect_grown(ink.area, halo_reach(size), halo_reach(size)));
    if (rect_is_empty(reached.area)) {
        return true;
    }
    double sigma = SIGMA_PER_SIZE * size;
    Image wide = {0};
    Image grown = {0};
    bool done = widen(painter, &ink, growth_of(size), 0, &wide) &&
                widen(painter, &wide, 0, growth_of(size), &grown) &&
                run_blur(&(Blur){painter, reached, grown, (int)ceil(3 * sigma - TIE), sigma});
    surface_give(&painter->surfaces, &grown);
    surface_give(&painter->surfaces, &wide);
    return done;
}
