#include "pixel/blur.h"

#include "base/maths.h"
#include "pixel/sample.h"

#include <math.h>

/* Past size 6 the client too takes coarser passes. Three box blurs cost the same at any size. */
enum { LARGEST_EXACT_RADIUS = 22, BOX_PASSES = 3 };

typedef struct {
    Painter *painter;
    Image target, source; /* Cropped to what the blur reaches, and to the ink. */
    int radius;
    double sigma;
} Blur;

double blur_reach(double sigma) {
    return ceil(3 * sigma - TIE);
}

double blur_cost(double sigma) {
    return 4 * MIN(blur_reach(sigma), LARGEST_EXACT_RADIUS) + 16;
}

static void fill_weights(float *weights, int radius, double sigma) {
    double exact[2 * LARGEST_EXACT_RADIUS + 1];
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
static bool blur_exactly(const Blur *job) {
    const Rect ink = job->source.area;
    const Rect area = job->target.area;
    const Kernels *kernels = job->painter->kernels;
    const int radius = job->radius;
    const ptrdiff_t width = rect_width(area);
    float weights[2 * LARGEST_EXACT_RADIUS + 1];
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

/* Blurs the `count` pixels that follow a radius of room in `in`, into `out`. */
static void box_line(const Blur *job, Channels *out, Channels *in, int count) {
    int box_radius = to_pixel((sqrt(4 * job->sigma * job->sigma + 1) - 1) / 2);
    memset(in, 0, (size_t)job->radius * sizeof(Channels));
    memset(in + job->radius + count, 0, (size_t)job->radius * sizeof(Channels));
    for (int pass = 0; pass < BOX_PASSES; pass++) {
        box_pass(pass % 2 ? in : out, pass % 2 ? out : in, count + 2 * job->radius, box_radius);
    }
}

static bool blur_with_boxes(const Blur *job) {
    const Rect ink = job->source.area;
    const Rect area = job->target.area;
    const Rect grown = rect_grown(ink, job->radius, job->radius);
    int height = rect_height(ink);
    int longest = MAX(rect_width(grown), rect_height(grown));
    uint64_t count = (uint64_t)rect_width(area) * (uint64_t)height + 2 * (uint64_t)longest;
    Channels *in = scratch_take(&job->painter->surfaces, count * sizeof(Channels));
    if (!in) {
        return false;
    }
    Channels *out = in + longest;
    Channels *columns = out + longest;
    for (int y = 0; y < height; y++) {
        read_row(in + job->radius, &job->source, ink.top + y);
        box_line(job, out, in, rect_width(ink));
        for (int x = area.left; x < area.right; x++) {
            columns[(ptrdiff_t)(x - area.left) * height + y] = out[x - grown.left];
        }
    }
    for (int x = area.left; x < area.right; x++) {
        memcpy(in + job->radius, columns + (ptrdiff_t)(x - area.left) * height,
               (size_t)height * sizeof(Channels));
        box_line(job, out, in, height);
        for (int y = area.top; y < area.bottom; y++) {
            *image_at(&job->target, x, y) = channels_to_pixel(out[y - grown.top]);
        }
    }
    scratch_give(&job->painter->surfaces, in);
    return true;
}

bool blur(Painter *painter, const Image *target, const Image *source, double sigma) {
    int radius = MAX((int)blur_reach(sigma), 0);
    Rect ink = image_ink(source);
    Blur job = {painter, image_cropped(*target, rect_grown(ink, radius, radius)), image_cropped(*source, ink),
                radius, sigma};
    return rect_is_empty(job.target.area) ||
           (radius <= LARGEST_EXACT_RADIUS ? blur_exactly(&job) : blur_with_boxes(&job));
}
