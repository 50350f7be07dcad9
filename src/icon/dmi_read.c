/* From a file's bytes to an icon. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/hash.h"
#include "icon/description.h"
#include "icon/dmi.h"
#include "pixel/png_read.h"

#include <stdlib.h>

/* In pixels: a description of blank lines is that slow to read. */
enum { TEXT_BYTE_COST = 6 };

static bool fail_not_png(Span file, lk_error *error) {
    static const struct {
        const char *start, *what;
    } kinds[] = {
        {"\004DMI", "a DMI in the old format; save it again in Dream Maker"},
        {"GIF8", "a GIF; convert it to PNG"},
        {"BM", "a BMP; convert it to PNG"},
        {"\xff\xd8\xff", "a JPEG; convert it to PNG"},
        {"\x89PNG", "a PNG damaged by a change of line endings; mark it as binary in version control"},
        {"version https://git-lfs", "a Git LFS pointer; run `git lfs pull`"},
    };
    const char *what = file.length == 0 ? "empty" : "damaged, or in another format";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t length = strlen(kinds[i].start);
        what =
            file.length >= length && memcmp(file.start, kinds[i].start, length) == 0 ? kinds[i].what : what;
    }
    return FAIL(error, LK_ERROR_INPUT, "not a PNG or DMI file: it is %s", what);
}

static bool describe_plain_png(lk_icon *icon, Rect sheet, lk_error *error) {
    static const double one_tick = 1;
    icon->is_plain_png = true;
    icon->info = (lk_icon_info){rect_width(sheet), rect_height(sheet), 1};
    icon->states = arena_array(&icon->arena, 1, sizeof(IconState));
    if (!icon->states) {
        return FAIL_MEMORY(error);
    }
    icon->states->facts = (lk_icon_state){.name = "", .dirs = 1, .frames = 1, .delays = &one_tick};
    return true;
}

Image sheet_cell(const Image *sheet, const lk_icon_info *info, size_t index) {
    size_t columns = (size_t)(rect_width(sheet->area) / info->width);
    int left = (int)(index % columns) * info->width;
    int top = (int)(index / columns) * info->height;
    return image_placed(image_cropped(*sheet, (Rect){left, top, left + info->width, top + info->height}), 0,
                        0);
}

size_t count_images(const lk_icon_info *info, const IconState *states) {
    size_t count = 0;
    for (size_t i = 0; i < info->state_count; i++) {
        count += (size_t)states[i].facts.dirs * (size_t)states[i].facts.frames;
    }
    return count;
}

static void merge_rows(Pixel *restrict merged, const Image *band) {
    size_t width = (size_t)rect_width(band->area);
    memset(merged, 0, width * sizeof *merged);
    for (int y = band->area.top; y < band->area.bottom; y++) {
        const Pixel *row = image_at(band, 0, y);
        for (size_t x = 0; x < width; x++) {
            merged[x] |= row[x];
        }
    }
}

/* A sheet is far larger than the processor's cache, so it is read once and in order: each band of cells is
 * merged into one row, which shows the columns that are worth a closer look. */
static bool find_ink(Cell *cells, size_t count, const lk_icon_info *info, const Image *sheet,
                     bool as_stored) {
    size_t columns = (size_t)(rect_width(sheet->area) / info->width);
    Image merged;
    if (!image_new(&merged, rect_width(sheet->area), 1, NULL)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (i % columns == 0) {
            int top = (int)(i / columns) * info->height;
            Image band = image_cropped(*sheet, (Rect){0, top, sheet->area.right, top + info->height});
            merge_rows(merged.pixels, &band);
            if (!as_stored) {
                image_zero_clear(&merged);
            }
        }
        Image shadow = sheet_cell(&merged, info, i % columns);
        Rect across = image_ink(&shadow);
        Image part =
            image_cropped(sheet_cell(sheet, info, i), (Rect){across.left, 0, across.right, info->height});
        if (!as_stored) {
            image_zero_clear(&part);
        }
        cells[i].ink = image_ink(&part);
    }
    image_free(&merged);
    return true;
}

/* Trimming here is what keeps drawing from ever touching the clear 97% of a sprite. */
static bool cut_cells(lk_icon *icon, const Image *sheet, bool as_stored) {
    size_t count = count_images(&icon->info, icon->states);
    Cell *cells = arena_array(&icon->arena, count, sizeof *cells);
    if (!cells || !find_ink(cells, count, &icon->info, sheet, as_stored)) {
        return false;
    }
    uint32_t pixel_count = 0;
    for (size_t i = 0; i < count; i++) {
        cells[i].first_pixel = pixel_count;
        pixel_count += (uint32_t)rect_area(cells[i].ink);
    }
    icon->pixels = calloc((size_t)pixel_count + PIXEL_SLACK, sizeof(Pixel));
    for (size_t i = 0; icon->pixels && i < count; i++) {
        Image whole = sheet_cell(sheet, &icon->info, i);
        Image trimmed = {icon->pixels + cells[i].first_pixel, rect_width(cells[i].ink), cells[i].ink, false};
        image_copy(&trimmed, &whole);
    }
    for (IconState *state = icon->states; state < icon->states + icon->info.state_count; state++) {
        state->cells = cells;
        cells += (ptrdiff_t)state->facts.dirs * state->facts.frames;
        if (!state_schedule(state, &icon->arena)) {
            return false;
        }
    }
    icon->bytes = pixel_count * sizeof(Pixel);
    return icon->pixels != NULL;
}

typedef enum { PIXELS_CLEANED, PIXELS_AS_STORED, NO_PIXELS } Pixels;

static bool fill_icon(lk_icon *icon, Span file, Pixels pixels, lk_error *error) {
    if (!has_png_signature(file.start, file.length)) {
        return fail_not_png(file, error);
    }
    Image sheet;
    Buffer description = {0};
    bool done = (pixels == NO_PIXELS ? decode_png_description : decode_png)(file.start, file.length, &sheet,
                                                                            &description, error);
    Span text = {description.size ? description.data : "", description.size};
    done = done && (is_dmi_description(text) ? description_parse(text, sheet.area, icon, error)
                                             : describe_plain_png(icon, sheet.area, error));
    done = done &&
           (pixels == NO_PIXELS || cut_cells(icon, &sheet, pixels == PIXELS_AS_STORED) || FAIL_MEMORY(error));
    icon->bytes +=
        sizeof *icon + arena_bytes(&icon->arena) + 2 * icon->info.state_count * sizeof(TableLink *);
    done = done && (icon_index_states(icon) || FAIL_MEMORY(error));
    icon->is_apng = png_is_animated(file.start, file.length);
    icon->file_hash = hash_bytes(file.start, file.length, 0);
    icon->load_cost =
        MAX((uint64_t)rect_area(sheet.area) + TEXT_BYTE_COST * description.size, icon->bytes / sizeof(Pixel));
    buffer_free(&description);
    image_free(&sheet);
    return done;
}

static lk_icon *decode(Span file, Pixels pixels, lk_error *error) {
    lk_icon *icon = calloc(1, sizeof *icon);
    if (icon ? fill_icon(icon, file, pixels, error) : FAIL_MEMORY(error)) {
        return icon;
    }
    lk_icon_free(icon);
    return NULL;
}

lk_icon *icon_decode(Span file, bool as_stored, lk_error *error) {
    return decode(file, as_stored ? PIXELS_AS_STORED : PIXELS_CLEANED, error);
}

lk_icon *icon_decode_facts(Span file, lk_error *error) {
    return decode(file, NO_PIXELS, error);
}

lk_icon *lk_icon_decode(const void *file, size_t size, lk_error *error) {
    return icon_decode((Span){file, size}, false, error);
}

lk_icon *lk_icon_read(const char *path, lk_error *error) {
    Buffer file = {0};
    lk_icon *icon = file_read(path, MAX_ICON_FILE_BYTES, &file, error)
                        ? lk_icon_decode(file.data, file.size, error)
                        : NULL;
    buffer_free(&file);
    if (!icon) {
        error_prefix(error, "%s", path);
    }
    return icon;
}

void lk_icon_free(lk_icon *icon) {
    if (icon) {
        table_free(&icon->states_by_name);
        arena_free(&icon->arena);
        free(icon->pixels);
        free(icon);
    }
}
