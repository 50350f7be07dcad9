#include "spriter/poster.h"

#include "base/util.h"
#include "icon/icon.h"
#include "pixel/color.h"
#include "spriter/lettering.h"

#include <stdio.h>

#define PAPER UINT32_C(0xff221c19)
#define EMPTY_CELL UINT32_C(0xff332b27)
#define INK UINT32_C(0xfff2ece8)
#define FAINT_INK UINT32_C(0xffb5a69c)

enum { LABEL_SIZE = 256 };

/* In the finished picture's pixels, except for `facing`. */
typedef struct {
    Rect facing; /* Holds every cell's, with the tile's top left at the origin. */
    int letter, gap, label_height, head_height, cell_width, cell_height;
    int64_t columns, width, height;
} Layout;

static Rect facing_area(const lk_picture *picture) {
    const lk_picture_info *info = &picture->info;
    return (Rect){-info->x, TILE + info->y - info->height, info->facing_width - info->x, TILE + info->y};
}

/* Large sprites are mostly clear, and would otherwise widen every cell. */
static Rect visible_area(const lk_picture *picture, Pixel ground) {
    Rect whole = facing_area(picture);
    Rect visible = {0, 0, TILE, TILE};
    for (int facing = 0; facing < FACINGS; facing++) {
        Image image = image_placed(picture_cell(picture, 0, facing), whole.left, whole.top);
        for (int y = whole.top; y < whole.bottom; y++) {
            for (int x = whole.left; x < whole.right; x++) {
                if (*image_at(&image, x, y) != ground) {
                    visible = rect_union(visible, (Rect){x, y, x + 1, y + 1});
                }
            }
        }
    }
    return visible;
}

static Layout lay_out(const Poster *poster, Pixel ground) {
    Layout layout = {.facing = {0, -1, TILE, TILE + 1}, .letter = (2 * poster->scale + 1) / 3};
    for (const PosterCell *cell = poster->cells; cell < poster->cells + poster->count; cell++) {
        layout.facing =
            cell->picture ? rect_union(layout.facing, visible_area(cell->picture, ground)) : layout.facing;
    }
    layout.gap = 6 * layout.letter;
    layout.label_height = (LETTER_HEIGHT + 3) * layout.letter;
    layout.head_height = (3 * LETTER_HEIGHT + 4) * layout.letter + 2 * layout.gap;
    layout.cell_width = FACINGS * rect_width(layout.facing) * poster->scale;
    layout.cell_height = layout.label_height + rect_height(layout.facing) * poster->scale;
    int64_t count = (int64_t)poster->count;
    layout.columns = MAX(poster->columns, 1);
    while (!poster->columns &&
           layout.columns * layout.columns * layout.cell_width < count * layout.cell_height) {
        layout.columns++;
    }
    layout.columns = MIN(layout.columns, count);
    int64_t rows = (count + layout.columns - 1) / layout.columns;
    layout.width = layout.gap + layout.columns * (layout.cell_width + layout.gap);
    layout.height = layout.gap + layout.head_height + rows * (layout.cell_height + layout.gap);
    return layout;
}

static void label_at(const Image *page, Rect place, const char *text, int scale, Pixel color) {
    Image line = image_cropped(*page, place);
    write_label(&line, text, scale, color);
}

static void draw_cell(const Image *page, const Layout *layout, const PosterCell *cell, Rect place, int scale,
                      Pixel ground) {
    char label[LABEL_SIZE];
    bool is_qualified = cell->picture && cell->note;
    (void)snprintf(label, sizeof label, "%s%s%s", cell->label, is_qualified ? ": " : "",
                   is_qualified ? cell->note : "");
    label_at(page, place, label, layout->letter, cell->note ? FAINT_INK : INK);
    place.top += layout->label_height;
    fill_rect(page, place, cell->picture ? ground : EMPTY_CELL);
    if (!cell->picture) {
        place.left += layout->gap;
        place.top += (rect_height(place) - LETTER_HEIGHT * layout->letter) / 2;
        label_at(page, place, cell->note, layout->letter, FAINT_INK);
        return;
    }
    Rect whole = facing_area(cell->picture);
    for (int facing = 0; facing < FACINGS; facing++) {
        Image image = image_cropped(
            image_placed(picture_cell(cell->picture, 0, facing), whole.left, whole.top), layout->facing);
        int tile_left = place.left + (facing * rect_width(layout->facing) - layout->facing.left) * scale;
        Image from_tile = image_moved(*page, -tile_left, layout->facing.top * scale - place.top);
        image_enlarge(&from_tile, &image, scale);
    }
}

lk_picture *draw_poster(const Poster *poster, lk_error *error) {
    Pixel ground = 0;
    color_parse(POSTER_CELL_COLOR, &ground, &(bool){false}, NULL);
    Layout layout = lay_out(poster, ground);
    if (layout.width * layout.height > MOST_POSTER_PIXELS) {
        error_set(error, LK_ERROR_LIMIT, "the line-up would pass the limit of 32 M pixels; lower its scale");
        return NULL;
    }
    lk_picture_info info = {
        .facing_width = (int)layout.width, .height = (int)layout.height, .facings = 1, .frames = 1};
    lk_picture *picture = picture_new(&info, 1, error);
    if (!picture) {
        return NULL;
    }
    const Image *page = &picture->sheet;
    fill_rect(page, page->area, PAPER);
    Rect head = {layout.gap, layout.gap, page->area.right - layout.gap, layout.gap + layout.head_height};
    label_at(page, head, poster->title, 2 * layout.letter, INK);
    head.top += (2 * LETTER_HEIGHT + 4) * layout.letter;
    label_at(page, head, poster->subtitle, layout.letter, FAINT_INK);
    for (int i = 0; i < (int)poster->count; i++) {
        int left = layout.gap + i % (int)layout.columns * (layout.cell_width + layout.gap);
        int top = head.bottom + i / (int)layout.columns * (layout.cell_height + layout.gap);
        draw_cell(page, &layout, &poster->cells[i],
                  (Rect){left, top, left + layout.cell_width, top + layout.cell_height}, poster->scale,
                  ground);
    }
    return picture;
}
