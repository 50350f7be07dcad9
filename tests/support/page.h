/* A drawing as a page takes it: read from its JSON alone, and shown by the rules of docs/preview.md. */
#ifndef SUPPORT_PAGE_H
#define SUPPORT_PAGE_H

#include "base/json.h"
#include "pixel/image.h"
#include "support/fixture.h"

#include <likeness/preview.h>

/* The fixture owns all of it. */
typedef struct {
    Fixture *fixture;
    const lk_appearance *look;
    const char *text;
    const Json *root;
    Image strip, patches;
    bool awaits_reading;
} Page;

/* `options` need no size. An error fails the test. */
Page page_of(Fixture *fixture, const lk_appearance *look, lk_preview_options options);
#define PLAIN_PAGE(fixture, look) page_of(fixture, look, (lk_preview_options){0})

/* The JSON at a path such as "animation.facings", with ' for ". Empty if there is none. */
const char *page_text(const Page *page, const char *path);

/* Every pixel of every facing must be as lk_draw has it at that moment, or as it has the glow mask. */
void assert_page_shows_look(const Page *page, int64_t ms);
void assert_page_shows_glow(const Page *page);

/* Straight pixels, which the fixture owns. */
Image decoded_png(Fixture *fixture, const void *bytes, size_t size);
Image png_file(Fixture *fixture, const char *name);

#endif
