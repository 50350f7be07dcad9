/* PNG files put together chunk by chunk, without the encoder under test. */
#ifndef SUPPORT_RAW_PNG_H
#define SUPPORT_RAW_PNG_H

#include "base/buffer.h"
#include "base/text.h"

enum { PNG_GREY = 0, PNG_RGB = 2, PNG_PALETTE = 3, PNG_GREY_ALPHA = 4, PNG_RGBA = 6 };

typedef struct {
    uint32_t width, height;
    uint8_t depth, color_type, interlaced;
} RawHeader;

/* A string literal, with any NULs inside it. */
#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})

void raw_png_begin(Buffer *png, RawHeader header);
void raw_png_chunk(Buffer *png, const char *type, Span data);
/* `plain` as it is, then `packed` as a zlib stream. */
void raw_png_packed_chunk(Buffer *png, const char *type, Span plain, Span packed);
/* Rows, each after its filter byte, and the end. */
void raw_png_end(Buffer *png, Span rows);

/* An RGBA sheet with this description. Pixel n, counted along the rows, is opaque with n as its red. */
Buffer raw_dmi(uint32_t width, uint32_t height, Span description);

uint32_t read_big_endian(const char *bytes, size_t size);
/* The data of the chunk that is the `index`th of its type. Its start is NULL if there is none. */
Span find_chunk(Span png, const char *type, int index);

#endif
