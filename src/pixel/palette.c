#include "pixel/palette.h"

enum { RUN = 8 };

int palette_index(Palette *palette, Pixel color) {
    uint32_t slot = (color * 0x9e3779b1U) >> 22;
    _Static_assert(PALETTE_SLOTS == 1 << (32 - 22), "the hash must span the slots");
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

/* Most of a character's strip is clear, so that is passed over a run at a time. Within other runs each pixel
 * is looked up, which costs less than mispredicting whether it equals its neighbour. */
static bool index_row(Palette *palette, const Pixel *pixels, int width, uint8_t *indices) {
    int clear = -1;
    for (int x = 0; x < width; x += RUN) {
        if (x + RUN <= width && is_clear_run(pixels + x)) {
            if (clear < 0 && (clear = palette_index(palette, 0)) < 0) {
                return false;
            }
            memset(indices + x, clear, RUN);
            continue;
        }
        for (int i = x; i < MIN(x + RUN, width); i++) {
            int index = palette_index(palette, pixels[i]);
            if (index < 0) {
                return false;
            }
            indices[i] = (uint8_t)index;
        }
    }
    return true;
}

bool palette_index_image(Palette *palette, const Image *image, uint8_t *indices, size_t stride) {
    for (int y = image->area.top; y < image->area.bottom; y++, indices += stride) {
        if (!index_row(palette, image_at(image, image->area.left, y), rect_width(image->area), indices)) {
            return false;
        }
    }
    return true;
}
