#include "pixel/palette.h"

enum { RUN = 8 };

/* The last colour that was seen in each bucket, and its index: a hit here is one comparison. */
typedef struct {
    Palette *palette;
    Pixel colors[PALETTE_BUCKETS];
    uint8_t indices[PALETTE_BUCKETS];
} Recent;

static uint32_t first_bucket(Pixel color) {
    _Static_assert(PALETTE_BUCKETS == 1 << (32 - 22), "the hash must span the buckets");
    return (color * 0x9e3779b1U) >> 22;
}

int palette_index(Palette *palette, Pixel color) {
    uint32_t bucket = first_bucket(color);
    for (; palette->buckets[bucket]; bucket = (bucket + 1) % PALETTE_BUCKETS) {
        int index = palette->buckets[bucket] - 1;
        if (palette->colors[index] == color) {
            return index;
        }
    }
    if (palette->count == PALETTE_COLORS) {
        return -1;
    }
    palette->colors[palette->count++] = color;
    palette->buckets[bucket] = (uint16_t)palette->count;
    return palette->count - 1;
}

__attribute__((noinline)) static bool remember(Recent *recent, Pixel color) {
    int index = palette_index(recent->palette, color);
    recent->colors[first_bucket(color)] = color;
    recent->indices[first_bucket(color)] = (uint8_t)index;
    return index >= 0;
}

static bool is_clear_run(const Pixel *pixels) {
    uint64_t bits = 0;
    for (size_t i = 0; i < RUN; i += 2) {
        uint64_t pair = 0;
        memcpy(&pair, pixels + i, sizeof pair);
        bits |= pair;
    }
    return bits == 0;
}

/* Each pixel is looked up, which costs less than mispredicting whether it equals its neighbour. */
static inline bool index_run(Recent *recent, const Pixel *pixels, int count, uint8_t *indices) {
    for (int i = 0; i < count; i++) {
        uint32_t bucket = first_bucket(pixels[i]);
        if (__builtin_expect(recent->colors[bucket] != pixels[i], 0) && !remember(recent, pixels[i])) {
            return false;
        }
        indices[i] = recent->indices[bucket];
    }
    return true;
}

/* Most of a character's strip is clear, so that is passed over a run at a time. */
static bool index_row(Recent *recent, const Pixel *pixels, int width, uint8_t *indices) {
    const Pixel *last_run = pixels + (width - width % RUN);
    for (; pixels < last_run; pixels += RUN, indices += RUN) {
        if (is_clear_run(pixels) && recent->colors[first_bucket(0)] == 0) {
            memset(indices, recent->indices[first_bucket(0)], RUN);
        } else if (!index_run(recent, pixels, RUN, indices)) {
            return false;
        }
    }
    return index_run(recent, pixels, width % RUN, indices);
}

bool palette_index_image(Palette *palette, const Image *image, uint8_t *indices, size_t stride) {
    /* No bucket may start with a colour that belongs in it, as 0 does in the first. */
    Recent recent = {palette, .colors = {1}};
    for (int y = image->area.top; y < image->area.bottom; y++, indices += stride) {
        if (!index_row(&recent, image_at(image, image->area.left, y), rect_width(image->area), indices)) {
            return false;
        }
    }
    return true;
}
