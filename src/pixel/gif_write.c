#include "pixel/gif_write.h"

#include "pixel/palette.h"

#include <gif_lib.h>
#include <stdlib.h>

enum { CLEAR_INDEX = 0, LARGEST_GIF_NUMBER = 65535, GIF_UNIT_MS = 10 };

static bool index_after_clear(Palette *palette, const Image *image, uint8_t *indices) {
    *palette = (Palette){.count = 0};
    palette_index(palette, 0);
    return palette_index_image(palette, image, indices, (size_t)image->stride);
}

static bool index_sheet(const Image *sheet, Palette *palette, uint8_t *indices) {
    Image flat;
    if (!image_new(&flat, rect_width(sheet->area), rect_height(sheet->area), NULL)) {
        return false;
    }
    for (int64_t i = 0; i < rect_area(sheet->area); i++) {
        flat.pixels[i] = gif_pixel(sheet->pixels[i]);
    }
    bool done = index_after_clear(palette, &flat, indices) ||
                (image_reduce_colors(&flat) && index_after_clear(palette, &flat, indices));
    image_free(&flat);
    return done;
}

static int on_write(GifFileType *gif, const GifByteType *bytes, int count) {
    Buffer *out = gif->UserData;
    buffer_append(out, bytes, (size_t)count);
    return out->failed ? 0 : count;
}

static bool put_screen(GifFileType *gif, const lk_picture_info *info, const Palette *palette) {
    GifColorType colors[PALETTE_COLORS] = {{0}};
    for (int i = 0; i < palette->count; i++) {
        memcpy(&colors[i], &palette->colors[i], sizeof colors[i]);
    }
    int bits = GifBitSize(palette->count);
    ColorMapObject map = {1 << bits, bits, false, colors};
    EGifSetGifVersion(gif, true);
    if (!EGifPutScreenDesc(gif, info->width, info->height, 8, CLEAR_INDEX, &map)) {
        return false;
    }
    /* GIF counts repeats, not plays, and says "once" by leaving the block out. */
    int repeats = CLAMP(info->plays - 1, 0, LARGEST_GIF_NUMBER);
    const uint8_t loop[] = {1, (uint8_t)(repeats & 255), (uint8_t)(repeats >> 8)};
    return info->plays == 1 || info->frames == 1 ||
           (EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
            EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") && EGifPutExtensionBlock(gif, sizeof loop, loop) &&
            EGifPutExtensionTrailer(gif));
}

static bool put_frames(GifFileType *gif, const lk_picture *picture, uint8_t *indices) {
    const lk_picture_info *info = &picture->info;
    int count = 0;
    ShownFrame *shown = picture_frames_to_show(picture, GIF_UNIT_MS, &count);
    bool done = shown != NULL;
    for (int i = 0; done && i < count; i++) {
        GraphicsControlBlock control = {DISPOSE_BACKGROUND, false,
                                        (int)MIN(shown[i].ms / GIF_UNIT_MS, LARGEST_GIF_NUMBER), CLEAR_INDEX};
        GifByteType block[4];
        EGifGCBToExtension(&control, block);
        int area = info->width * info->height;
        done = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof block, block) &&
               EGifPutImageDesc(gif, 0, 0, info->width, info->height, false, NULL) &&
               EGifPutLine(gif, indices + (ptrdiff_t)shown[i].frame * area, area);
    }
    free(shown);
    return done;
}

bool encode_gif(const lk_picture *picture, Buffer *out, lk_error *error) {
    if (MAX(picture->info.width, picture->info.height) > LARGEST_GIF_NUMBER) {
        return FAIL(error, LK_ERROR_LIMIT, "%dx%d is past GIF's limit of %d pixels a side",
                    picture->info.width, picture->info.height, LARGEST_GIF_NUMBER);
    }
    Palette palette;
    uint8_t *indices = malloc((size_t)picture->info.width * (size_t)rect_height(picture->sheet.area));
    GifFileType *gif =
        indices && index_sheet(&picture->sheet, &palette, indices) ? EGifOpen(out, on_write, NULL) : NULL;
    bool done = gif && put_screen(gif, &picture->info, &palette) && put_frames(gif, picture, indices);
    done = gif && EGifCloseFile(gif, NULL) && done;
    free(indices);
    return done ? buffer_finish(out, error) : FAIL_MEMORY(error);
}
