#include "pixel/palette.h"

enum { RUN = 8 };

static uint32_t first_slot(Pixel color) {
    _Static_assert(PALETTE_SLOTS == 1 << (32 - 22), "the hash must span the slots");
    return (color * 0x9e3779b1U) >> 22;
}

__attribute__((noinline)) int palette_index(Palette *palette, Pixel color) {
    uint32_t slot = first_slot(color);
    for (; palette->slots[slot]; slot = (slot + 1) % PALETTE_SLOTS) {
        int index = palette->slots[slot] - 1;
        if (palette->colors[index] == color) {
            return index;
        }
    }
    if (palette->count == PALETTE_COLORS) {
        return -1;
    }
    palette->colors[palette->count++] = color;
    palette->slots[slot] = (uint16_t)palette->count;
    return palette->count - 1;
}

static bool is_clear_run(const Pixel *pixels) {
    uint64_t words[RUN / 2];
    memcpy(words, pixels, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) == 0;
}

/* Each pixel is looked up, which costs less than mispredicting whether it equals its neighbour. */
static inline bool index_run(Palette *palette, const Pixel *pixels, int count, uint8_t *indices) {
    for (int i = 0; i < count; i++) {
        size_t taken = palette->slots[first_slot(pixels[i])];
        int index = (int)taken - 1;
        if ((!taken || palette->colors[taken - 1] != pixels[i]) &&
            (index = palette_index(palette, pixels[i])) < 0) {
            return false;
        }
        indices[i] = (uint8_t)index;
    }
    return true;
}

/* Most of a character's strip is clear, so that is passed over a run at a time. */
static bool index_row(Palette *palette, const Pixel *pixels, int width, uint8_t *indices) {
    int x = 0;
    for (int clear = -1; x + RUN <= width; x += RUN) {
        if (!is_clear_run(pixels + x)) {
            if (!index_run(palette, pixels + x, RUN, indices + x)) {
                return false;
            }
        } else if (clear >= 0 || (clear = palette_index(palette, 0)) >= 0) {
            memset(indices + x, clear, RUN);
        } else {
            return false;
        }
    }
    return index_run(palette, pixels + x, width - x, indices + x);
}

bool palette_index_image(Palette *palette, const Image *image, uint8_t *indices, size_t stride) {
    for (int y = image->area.top; y < image->area.bottom; y++, indices += stride) {
        if (!index_row(palette, image_at(image, image->area.left, y), rect_width(image->area), indices)) {
            return false;
        }
    }
    return true;
}
