#include "preview/effects.h"

#include "pixel/warp.h"
#include "render/filters.h"

#include <math.h>

static bool is_plain_pull(Pixel pixel) {
    unsigned red = pixel_channel(pixel, RED);
    unsigned green = pixel_channel(pixel, GREEN);
    return pixel == 0 || (pixel_alpha(pixel) == 255 && (red == 127 || red == 128) &&
                          (green == 0 || green == 127 || green == 128 || green == 255));
}

static int row_shift(const Image *map, int y, double size) {
    return displacement_of(image_get(map, 0, y), size).y;
}

static bool moves_whole_rows(const Image *map, double size, Rect columns) {
    for (int y = map->area.top; y < map->area.bottom; y++) {
        Shift wanted = {0, row_shift(map, y, size)};
        for (int x = columns.left; x < columns.right; x++) {
            Pixel pixel = image_get(map, x, y);
            bool is_over_tile = x >= 0 && x < TILE;
            if (x > 0 && is_over_tile && pixel == image_get(map, x - 1, y)) {
                continue;
            }
            Shift shift = displacement_of(pixel, size);
            if (shift.x != 0 || shift.y != (is_over_tile ? wanted.y : 0) ||
                (is_over_tile && !is_plain_pull(pixel))) {
                return false;
            }
        }
    }
    return true;
}

/* `content` is all that the map could move. The page moves only what lies in the tile's columns. */
static bool is_row_map(const AppliedFilter *applied, int facing, Rect content) {
    const Filter *filter = applied->filter;
    const Source *map = &applied->second;
    if (!map->state || map->state->step_count > 1 || filter->flags & FILTER_OVERLAY ||
        filter->size != floorf(filter->size) || map->bounds.left > 0 || map->bounds.right < TILE) {
        return false;
    }
    Image image = source_image(map, &(Moment){.facing = facing});
    Rect columns = rect_union(
        TILE_RECT, (Rect){MAX(content.left, image.area.left), 0, MIN(content.right, image.area.right), 1});
    return moves_whole_rows(&image, filter->size, columns);
}

static size_t first_height_filter(const Item *root) {
    size_t first = 0;
    while (first < root->applied_count && root->applied_filters[first].filter->type != FILTER_DISPLACE) {
        first++;
    }
    return first;
}

static bool is_in_place(const Item *root) {
    return to_pixel(root->style.offset.x) == 0 && to_pixel(root->style.offset.y) == 0;
}

/* A smoothed part's faint edge may pass the body's bounds, where a filter and a frame cut it differently. */
static bool bleeds(const Item *root) {
    return !rect_equal(rect_union(root->bounds, root->span), root->bounds) && !rect_is_empty(root->span);
}

static Affine transform_of(const Item *root) {
    return root->style.transform ? transform_snapped(root->style.transform) : AFFINE_IDENTITY;
}

static bool transforms_equal(Affine a, Affine b) {
    return a.a == b.a && a.b == b.b && a.c == b.c && a.d == b.d && a.e == b.e && a.f == b.f;
}

/* The page turns about the tile's centre, and takes the nearest pixel. */
static bool can_lift_transform(const Scene *picture) {
    Affine transform = transform_of(picture->facings[0]);
    bool is_identity = transforms_equal(transform, AFFINE_IDENTITY);
    for (int i = 0; i < FACINGS; i++) {
        const Item *root = picture->facings[i];
        Point pivot = rect_centre(root->source.frame);
        /* A lone icon's own transform joins the root's, where the page would sample twice. */
        bool is_joined = root->lone && !affine_is_whole_shift(&root->lone->placement);
        if (!transforms_equal(transform_of(root), transform) || !is_in_place(root) || bleeds(root) ||
            (!is_identity &&
             (!root->style.nearest || is_joined || pivot.x != TILE / 2.0 || pivot.y != TILE / 2.0))) {
            return false;
        }
    }
    return true;
}

static void lift_transform(Scene *scene) {
    scene->bounds = TILE_RECT;
    for (int i = 0; i < FACINGS && scene->facings[i]; i++) {
        scene->facings[i]->style.transform = NULL;
        item_place(scene->facings[i]);
        scene->bounds = rect_union(scene->bounds, scene->facings[i]->placed);
    }
}

static bool can_lift_rows(const Item *root, int facing) {
    size_t first = first_height_filter(root);
    for (size_t i = first; i < root->applied_count; i++) {
        const AppliedFilter *applied = &root->applied_filters[i];
        if (applied->filter->type != FILTER_DISPLACE ||
            !is_row_map(applied, facing, root->applied_filters[first].in)) {
            return false;
        }
    }
    return !paint_reveals_clear(&root->paint);
}

static int source_row(const Item *root, int facing, Rect frame, int row) {
    int y = frame.top + row;
    for (size_t i = root->applied_count, first = first_height_filter(root); i > first; i--) {
        const AppliedFilter *applied = &root->applied_filters[i - 1];
        Image map = source_image(&applied->second, &(Moment){.facing = facing});
        y += row_shift(&map, y, applied->filter->size);
        y = CLAMP(y, -FARTHEST, FARTHEST);
    }
    return y >= frame.top && y < frame.bottom ? y - frame.top : CLEAR_ROW;
}

/* Whether this facing moves its rows just as the one before does. */
static bool repeats_last_facing(const Scene *picture, int index) {
    const Item *root = picture->facings[index];
    bool repeats = index > 0 && root == picture->facings[index - 1];
    for (size_t i = 0; repeats && i < root->applied_count; i++) {
        const IconState *map = root->applied_filters[i].second.state;
        repeats = !map || map->facts.dirs == 1;
    }
    return repeats;
}

/* False if some facing's displacement does more than move whole rows, or two facings disagree. */
static bool read_rows(const Scene *picture, Rect frame, int *rows) {
    for (int i = 0; i < FACINGS; i++) {
        const Item *root = picture->facings[i];
        if (repeats_last_facing(picture, i)) {
            continue;
        }
        if (!can_lift_rows(root, dirs_in_file_order[i])) {
            return false;
        }
        for (int row = 0; row < rect_height(frame); row++) {
            int source = source_row(root, dirs_in_file_order[i], frame, row);
            if (i > 0 && rows[row] != source) {
                return false;
            }
            rows[row] = source;
        }
    }
    return true;
}

static void drop_height_filters(const Scene *scene) {
    for (int i = 0; i < FACINGS && scene->facings[i]; i++) {
        scene->facings[i]->applied_count = first_height_filter(scene->facings[i]);
        item_place(scene->facings[i]);
    }
}

static bool has_height(const Scene *picture) {
    bool has_any = false;
    for (int i = 0; i < FACINGS; i++) {
        has_any |= first_height_filter(picture->facings[i]) < picture->facings[i]->applied_count;
    }
    return has_any;
}

bool effects_lift(lk_renderer *renderer, Scene *picture, Scene *glow, Effects *effects) {
    *effects = (Effects){.frame = picture->bounds};
    /* The page needs a canvas for the transformed picture, so that has the limit too. */
    if (!job_check_canvas(renderer, effects->frame)) {
        return false;
    }
    /* The page moves rows first, so they must be drawn in whenever the transform is. */
    if (!picture->is_one_body || !can_lift_transform(picture)) {
        return true;
    }
    effects->transform = transform_of(picture->facings[0]);
    effects->has_transform = !transforms_equal(effects->transform, AFFINE_IDENTITY);
    lift_transform(picture);
    lift_transform(glow);
    effects->frame = picture->bounds;
    if (!job_check_canvas(renderer, effects->frame)) {
        return false;
    }
    if (!has_height(picture)) {
        return true;
    }
    /* Reading the maps costs less than drawing with them, so that is what bounds it. */
    int *rows = scene_take(renderer, (size_t)rect_height(effects->frame), sizeof *rows);
    if (!rows || !scene_estimate(renderer, picture, effects->frame, 1, 0)) {
        return false;
    }
    if (read_rows(picture, effects->frame, rows)) {
        effects->source_rows = rows;
        drop_height_filters(picture);
        drop_height_filters(glow);
    }
    return true;
}
