#include "pixel/png_rows.h"

#include <stdlib.h>

static uint8_t *start_rows(PngRows *rows, const Image *image, int depth) {
    rows->width = rect_width(image->area);
    rows->height = rect_height(image->area);
    rows->depth = depth;
    rows->stride = 1 + (size_t)rows->width * (depth ? 1 : sizeof(Pixel));
    buffer_clear(&rows->bytes);
    uint8_t *bytes = (uint8_t *)buffer_reserve(&rows->bytes, rows->stride * (size_t)rows->height);
    for (int y = 0; bytes && y < rows->height; y++) {
        bytes[rows->bytes.size] = FILTER_NONE;
        rows->bytes.size += rows->stride;
    }
    return bytes;
}

void png_rows_plain(PngRows *rows, const Image *image) {
    rows->palette = (Palette){.count = 0};
    uint8_t *bytes = start_rows(rows, image, 8);
    if (!bytes || palette_index_image(&rows->palette, image, bytes + 1, rows->stride)) {
        return;
    }
    bytes = start_rows(rows, image, 0);
    for (int y = image->area.top; bytes && y < image->area.bottom; y++, bytes += rows->stride) {
        memcpy(bytes + 1, image_at(image, image->area.left, y), rows->stride - 1);
    }
}

static int paeth(int left, int above, int corner) {
    int from_left = abs(above - corner);
    int from_above = abs(left - corner);
    int from_corner = abs(left + above - 2 * corner);
    if (from_left <= from_above && from_left <= from_corner) {
        return left;
    }
    return from_above <= from_corner ? above : corner;
}

/* Returns the usual guess at how badly the row will compress: the sum of its bytes' magnitudes. */
static uint64_t filter_row(uint8_t *out, const uint8_t *row, const uint8_t *previous, size_t size,
                           int filter) {
    uint64_t cost = 0;
    *out++ = (uint8_t)filter;
    for (size_t i = 0; i < size; i++) {
        int left = i >= 4 ? row[i - 4] : 0;
        int above = previous ? previous[i] : 0;
        const int guesses[] = {0, left, above, (left + above) / 2};
        int guess = filter == FILTER_PAETH ? paeth(left, above, previous && i >= 4 ? previous[i - 4] : 0)
                                           : guesses[filter];
        out[i] = (uint8_t)(row[i] - guess);
        cost += (uint64_t)MIN(out[i], 256 - out[i]);
    }
    return cost;
}

void png_rows_filtered(PngRows *rows, const Image *image) {
    uint8_t *out = start_rows(rows, image, 0);
    const uint8_t *previous = NULL;
    for (int y = image->area.top; out && y < image->area.bottom; y++, out += rows->stride) {
        const uint8_t *row = (const uint8_t *)image_at(image, image->area.left, y);
        int best = FILTER_NONE;
        uint64_t lowest = UINT64_MAX;
        for (int filter = 0; filter < FILTER_COUNT && lowest > 0; filter++) {
            uint64_t cost = filter_row(out, row, previous, rows->stride - 1, filter);
            best = cost < lowest ? filter : best;
            lowest = MIN(cost, lowest);
        }
        filter_row(out, row, previous, rows->stride - 1, best);
        previous = row;
    }
}

static void put_translucent_first(Palette *palette, uint8_t new_indices[PALETTE_COLORS]) {
    Palette sorted = {.count = 0};
    for (int opaque = 0; opaque < 2; opaque++) {
        for (int i = 0; i < palette->count; i++) {
            if ((pixel_alpha(palette->colors[i]) == 255) == opaque) {
                new_indices[i] = (uint8_t)palette_index(&sorted, palette->colors[i]);
            }
        }
    }
    *palette = sorted;
}

void png_rows_pack(PngRows *rows) {
    uint8_t new_indices[PALETTE_COLORS] = {0};
    put_translucent_first(&rows->palette, new_indices);
    int depth = 1;
    while (1 << depth < rows->palette.count) {
        depth *= 2;
    }
    /* In place: the packed bytes never overtake the ones being read. */
    const uint8_t *in = (uint8_t *)rows->bytes.data;
    uint8_t *out = (uint8_t *)rows->bytes.data;
    for (int y = 0; y < rows->height; y++, in += rows->stride) {
        *out++ = FILTER_NONE;
        for (int x = 0; x < rows->width;) {
            unsigned packed = 0;
            for (int bit = 8 - depth; bit >= 0 && x < rows->width; bit -= depth) {
                packed |= (unsigned)new_indices[in[1 + x++]] << bit;
            }
            *out++ = (uint8_t)packed;
        }
    }
    rows->depth = depth;
    rows->stride = 1 + ((size_t)rows->width * (size_t)depth + 7) / 8;
    rows->bytes.size = rows->stride * (size_t)rows->height;
}
