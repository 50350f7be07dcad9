#include "pixel/png_read.h"

#include "base/bounds.h"
#include "base/text.h"
#include "pixel/png_quick.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

typedef struct {
    Span unread;
    Image *image;
    Buffer *description;
    lk_error *error;
    bool explained; /* The error is filled in already. */
    bool skips_pixels;
} Decoder;

static bool fail_too_long(lk_error *error) {
    return FAIL(error, LK_ERROR_LIMIT, "the description is past the limit of %zu MiB",
                MAX_DESCRIPTION_BYTES / MEBIBYTE);
}

static bool inflate_description(Span packed, Buffer *out, lk_error *error) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    char *text = buffer_reserve(out, MAX_DESCRIPTION_BYTES);
    if (!inflater || !text) {
        libdeflate_free_decompressor(inflater);
        return FAIL_MEMORY(error);
    }
    enum libdeflate_result result = libdeflate_zlib_decompress(inflater, packed.start, packed.length, text,
                                                               MAX_DESCRIPTION_BYTES, &out->size);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
        return fail_too_long(error);
    }
    return result == LIBDEFLATE_SUCCESS ||
           FAIL(error, LK_ERROR_INPUT, "damaged PNG: its description does not unpack");
}

static Span skip(Span span, size_t count) {
    count = MIN(count, span.length);
    return (Span){span.start + count, span.length - count};
}

/* libpng would drop a text that is too long or damaged with only a warning, and the icon would then pass for
 * a plain picture. So text chunks come here instead. */
static bool read_text_chunk(Decoder *decoder, const png_unknown_chunk *chunk) {
    Span rest = {(const char *)chunk->data, chunk->size};
    const char *type = (const char *)chunk->name;
    if (!strstr("tEXt zTXt iTXt", type) || rest.length == 0 ||
        !span_is(span_take(&rest, '\0'), "Description") || decoder->description->size > 0) {
        return true;
    }
    if (type[0] == 'z') {
        return inflate_description(skip(rest, 1), decoder->description, decoder->error);
    }
    if (type[0] == 'i') {
        bool is_packed = rest.length > 0 && rest.start[0];
        rest = skip(rest, 2);
        span_take(&rest, '\0'); /* The language, then the keyword in that language. */
        span_take(&rest, '\0');
        if (is_packed) {
            return inflate_description(rest, decoder->description, decoder->error);
        }
    }
    if (rest.length > MAX_DESCRIPTION_BYTES) {
        return fail_too_long(decoder->error);
    }
    buffer_append(decoder->description, rest.start, rest.length);
    return buffer_finish(decoder->description, decoder->error);
}

static int on_chunk(png_structp png, png_unknown_chunkp chunk) {
    Decoder *decoder = png_get_user_chunk_ptr(png);
    decoder->explained = decoder->explained || !read_text_chunk(decoder, chunk);
    return decoder->explained ? -1 : 1;
}

static void on_read(png_structp png, png_bytep out, size_t count) {
    Decoder *decoder = png_get_io_ptr(png);
    if (count > decoder->unread.length) {
        error_set(decoder->error, LK_ERROR_INPUT, "truncated PNG: the file ends too early");
        decoder->explained = true;
        png_error(png, "");
    }
    memcpy(out, decoder->unread.start, count);
    decoder->unread = skip(decoder->unread, count);
}

static void on_error(png_structp png, png_const_charp message) {
    Decoder *decoder = png_get_error_ptr(png);
    if (!decoder->explained) {
        error_set(decoder->error, LK_ERROR_INPUT, "damaged PNG: %s", message);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* libpng carries on without a chunk that it has no memory for, so the failure is noted here. */
static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    Decoder *decoder = png_get_mem_ptr(png);
    void *memory = size <= MAX_ICON_FILE_BYTES ? malloc(size) : NULL;
    if (size > MAX_ICON_FILE_BYTES) {
        error_set(decoder->error, LK_ERROR_LIMIT, "a chunk or row of the PNG is past the limit of %zu MiB",
                  MAX_ICON_FILE_BYTES / MEBIBYTE);
    } else if (!memory) {
        error_set_memory(decoder->error);
    }
    decoder->explained |= !memory;
    return memory;
}

static void on_free(png_structp png, png_voidp memory) {
    (void)png;
    free(memory);
}

/* An index past the palette's end is opaque black, as libpng has it. */
static void read_palette(png_structp png, png_infop info, Pixel palette[PNG_MAX_PALETTE_LENGTH]) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        png_color color = i < color_count ? colors[i] : (png_color){0};
        Pixel alpha = i < alpha_count ? alphas[i] : 255;
        palette[i] = (Pixel)(color.red | color.green << 8 | color.blue << 16) | alpha << 24;
    }
}

/* libpng has read as far as the first IDAT's length and type. */
static bool read_quickly(Decoder *decoder, png_structp png, png_infop info) {
    int depth = png_get_bit_depth(png, info);
    bool has_palette = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    bool is_rgba = png_get_color_type(png, info) == PNG_COLOR_TYPE_RGBA && depth == 8;
    Pixel palette[PNG_MAX_PALETTE_LENGTH];
    if (has_palette) {
        read_palette(png, info, palette);
    }
    PngLayout layout = {(int)png_get_image_width(png, info), (int)png_get_image_height(png, info),
                        has_palette ? depth : 0, palette};
    Span chunks = {decoder->unread.start - 8, decoder->unread.length + 8};
    return (has_palette || is_rgba) && png_get_interlace_type(png, info) == PNG_INTERLACE_NONE &&
           image_check_size(layout.width, layout.height, NULL) &&
           png_unpack_quickly(chunks, &layout, decoder->image);
}

static bool read_image(Decoder *decoder, png_structp png, png_infop info) {
    png_set_read_fn(png, decoder, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png, 0);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_read_user_chunk_fn(png, decoder, on_chunk);
    png_read_info(png, info);
    if (!decoder->explained && decoder->skips_pixels && decoder->description->size > 0) {
        png_uint_32 width = png_get_image_width(png, info);
        png_uint_32 height = png_get_image_height(png, info);
        decoder->image->area = (Rect){0, 0, (int)width, (int)height};
        return image_check_size(width, height, decoder->error);
    }
    if (!decoder->explained && read_quickly(decoder, png, info)) {
        return true;
    }
    Image *image = decoder->image;
    if (decoder->explained ||
        !image_new(image, png_get_image_width(png, info), png_get_image_height(png, info), decoder->error)) {
        return false;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->area.bottom; y++) {
            png_read_row(png, (png_bytep)image_at(image, 0, y), NULL);
        }
    }
    png_read_end(png, info);
    return !decoder->explained;
}

static bool read_image_guarded(Decoder *decoder, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_image(decoder, png, info);
}

bool has_png_signature(const void *bytes, size_t size) {
    return size > 0 && png_sig_cmp(bytes, 0, MIN(size, 8)) == 0;
}

/* The data of the first such chunk before the pixels, if it has at least `least` bytes. Or NULL. */
static const png_byte *find_early_chunk(const png_byte *file, size_t size, const char *type, size_t least) {
    /* libpng hands us any chunks that come before the header, and reads on. */
    for (uint64_t at = 8; at + 8 + least <= size && memcmp(file + at + 4, "IDAT", 4) != 0;
         at += 12 + (uint64_t)png_get_uint_32(file + at)) {
        if (memcmp(file + at + 4, type, 4) == 0) {
            return file + at + 8;
        }
    }
    return NULL;
}

uint64_t png_claimed_pixels(const void *bytes, size_t size) {
    const png_byte *header = find_early_chunk(bytes, size, "IHDR", 8);
    return header ? (uint64_t)png_get_uint_32(header) * png_get_uint_32(header + 4) : 0;
}

bool png_is_16_bit(const void *bytes, size_t size) {
    const png_byte *header = find_early_chunk(bytes, size, "IHDR", 9);
    return header && header[8] == 16;
}

bool png_is_animated(const void *bytes, size_t size) {
    const png_byte *control = find_early_chunk(bytes, size, "acTL", 4);
    return control && png_get_uint_32(control) > 1;
}

static bool decode(Span file, bool skips_pixels, Image *image, Buffer *description, lk_error *error) {
    *image = (Image){0};
    Decoder decoder = {.unread = file,
                       .image = image,
                       .description = description,
                       .error = error,
                       .skips_pixels = skips_pixels};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning,
                                               &decoder, on_allocate, on_free);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool done = info ? read_image_guarded(&decoder, png, info) : FAIL_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    if (!done) {
        image_free(image);
    }
    return done;
}

bool decode_png(const void *bytes, size_t size, Image *image, Buffer *description, lk_error *error) {
    return decode((Span){bytes, size}, false, image, description, error);
}

bool decode_png_description(const void *bytes, size_t size, Image *image, Buffer *description,
                            lk_error *error) {
    return decode((Span){bytes, size}, true, image, description, error);
}
