/* Median cut, over a histogram of six bits a channel. */
#include "pixel/palette.h"

#include <stdlib.h>

enum { BITS = 6, CELLS = 1 << (3 * BITS), MOST_BOXES = PALETTE_COLORS - 1 };

typedef struct {
    uint32_t counts[CELLS];
    Pixel colors[CELLS]; /* One colour met in the cell; later, the colour that replaces the cell. */
    uint32_t used[CELLS];
} Histogram;

/* A range of the used cells. */
typedef struct {
    uint32_t *first, *end;
    Pixel mean;
    int widest;
    double spread;
} Box;

static uint32_t cell_of(Pixel pixel) {
    uint32_t cell = 0;
    for (int channel = 0; channel < 3; channel++) {
        cell = cell << BITS | pixel_channel(pixel, channel) >> (8 - BITS);
    }
    return cell;
}

static Box measure(const Histogram *histogram, uint32_t *first, uint32_t *end) {
    Box box = {.mean = 0xff000000};
    box.first = first;
    box.end = end;
    for (int channel = 0; channel < 3; channel++) {
        double count = 0;
        double sum = 0;
        double squares = 0;
        for (const uint32_t *cell = first; cell < end; cell++) {
            double value = pixel_channel(histogram->colors[*cell], channel);
            count += histogram->counts[*cell];
            sum += histogram->counts[*cell] * value;
            squares += histogram->counts[*cell] * value * value;
        }
        box.mean |= (Pixel)(sum / count) << (8 * channel);
        double spread = end - first > 1 ? squares - sum * sum / count : 0;
        if (spread > box.spread) {
            box.spread = spread;
            box.widest = channel;
        }
    }
    return box;
}

/* Both halves hold something, since some cell is above the rounded-down mean and some is not. */
static uint32_t *partition(const Histogram *histogram, const Box *box) {
    uint32_t *middle = box->first;
    for (uint32_t *cell = box->first; cell < box->end; cell++) {
        if (pixel_channel(histogram->colors[*cell], box->widest) <= pixel_channel(box->mean, box->widest)) {
            uint32_t lower = *cell;
            *cell = *middle;
            *middle++ = lower;
        }
    }
    return middle;
}

static void choose_colors(Histogram *histogram, size_t used_count) {
    Box boxes[MOST_BOXES] = {measure(histogram, histogram->used, histogram->used + used_count)};
    size_t count = 1;
    while (count < MOST_BOXES) {
        Box *worst = boxes;
        for (Box *box = boxes; box < boxes + count; box++) {
            worst = box->spread > worst->spread ? box : worst;
        }
        uint32_t *middle = partition(histogram, worst);
        if (middle == worst->first || middle == worst->end) {
            break;
        }
        boxes[count++] = measure(histogram, middle, worst->end);
        *worst = measure(histogram, worst->first, middle);
    }
    for (const Box *box = boxes; box < boxes + count; box++) {
        for (const uint32_t *cell = box->first; cell < box->end; cell++) {
            histogram->colors[*cell] = box->mean;
        }
    }
}

static size_t count_colors(Histogram *histogram, const Pixel *pixels, size_t count) {
    size_t used_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cell_of(pixels[i]);
        if (pixels[i] && histogram->counts[cell]++ == 0) {
            histogram->colors[cell] = pixels[i];
            histogram->used[used_count++] = cell;
        }
    }
    return used_count;
}

bool image_reduce_colors(const Image *image) {
    Histogram *histogram = calloc(1, sizeof *histogram);
    if (!histogram) {
        return false;
    }
    size_t count = (size_t)rect_area(image->area);
    size_t used_count = count_colors(histogram, image->pixels, count);
    if (used_count > 0) {
        choose_colors(histogram, used_count);
    }
    for (size_t i = 0; i < count; i++) {
        image->pixels[i] = image->pixels[i] ? histogram->colors[cell_of(image->pixels[i])] : 0;
    }
    free(histogram);
    return true;
}
