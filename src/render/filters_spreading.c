/* The filters that grow or blur a shape evenly all round. */
#include "pixel/blur.h"
#include "pixel/outline.h"
#include "render/filters.h"

#include <math.h>

/* The surfaces that they hold at once: input, output, and the two grids of a pass. */
enum { PASS_SURFACES = 2 + 2 * GRID_SURFACES, GRID_COST = 6 };

static Channels premultiplied_color(const ColorMatrix *color) {
    const float(*rows)[4] = color->rows;
    return (Channels){rows[RED][RED], rows[GREEN][GREEN], rows[BLUE][BLUE], 1} * (255 * rows[ALPHA][ALPHA]);
}

/* Writes the grid out and gives it back. */
static bool finish(const FilterRun *run, Grid *grid, bool done) {
    grid_write(grid, run->out);
    grid_give(&run->painter->surfaces, grid);
    return done;
}

static Outline outline_of(const Filter *filter) {
    return (Outline){filter->size, filter->flags & OUTLINE_SQUARE, filter->flags & OUTLINE_SHARP};
}

static Rect spread_outline(const AppliedFilter *applied, Rect box) {
    double reach = outline_reach(outline_of(applied->filter));
    return rect_grown(box, reach, reach);
}

static double outline_filter_cost(const AppliedFilter *applied) {
    return GRID_COST + outline_cost(outline_of(applied->filter));
}

static bool run_outline(const FilterRun *run) {
    const Filter *filter = run->applied->filter;
    SurfacePool *pool = &run->painter->surfaces;
    Grid grid;
    return finish(run, &grid,
                  grid_read(pool, run->in, &grid) &&
                      outline_draw(pool, &grid, outline_of(filter), premultiplied_color(&filter->color),
                                   run->out->area));
}

const FilterKind outline_filter = {NULL, spread_outline, outline_filter_cost, run_outline, PASS_SURFACES};

static Rect spread_blur(const AppliedFilter *applied, Rect box) {
    double reach = blur_reach(applied->filter->size);
    return rect_grown(box, reach, reach);
}

static double blur_filter_cost(const AppliedFilter *applied) {
    return GRID_COST + blur_cost(applied->filter->size);
}

static bool run_blur(const FilterRun *run) {
    double size = run->applied->filter->size;
    SurfacePool *pool = &run->painter->surfaces;
    Grid grid;
    return finish(run, &grid,
                  grid_read(pool, run->in, &grid) && blur(pool, &grid, size, run->out->area, fabs(size) > 4));
}

const FilterKind blur_filter = {NULL, spread_blur, blur_filter_cost, run_blur, PASS_SURFACES};

/* A shadow and a bloom both widen by their `offset`, then blur by their `size`. */
static Outline widening(const Filter *filter) {
    return (Outline){filter->offset, false, false};
}

static Rect widened_and_blurred(const AppliedFilter *applied, Rect box) {
    double reach = outline_reach(widening(applied->filter)) + blur_reach(applied->filter->size);
    return rect_grown(box, reach, reach);
}

static double widening_cost(const AppliedFilter *applied) {
    const Filter *filter = applied->filter;
    return 3 * GRID_COST + (filter->offset > 0 ? outline_cost(widening(filter)) : 0) +
           blur_cost(filter->size);
}

static Rect spread_shadow(const AppliedFilter *applied, Rect box) {
    Affine shift = {1, 0, applied->filter->x, 0, 1, -applied->filter->y};
    return widened_and_blurred(applied, rect_union(box, rect_mapped(box, &shift)));
}

/* An inner shadow is cast by the clear pixels round about, so it works on as large an area. */
static void measure_shadow(AppliedFilter *applied) {
    applied->out = applied->filter->size < 0 ? applied->in : spread_shadow(applied, applied->in);
}

static bool read_moved(SurfacePool *pool, const FilterRun *run, Rect limit, Grid *grid) {
    Taps move = {0};
    taps_add(&move, -run->applied->filter->x, run->applied->filter->y, 1);
    return grid_read(pool, run->in, grid) && grid_pass(pool, grid, &move, limit, false);
}

static bool invert(SurfacePool *pool, Grid *grid, Rect area) {
    Grid inverse;
    bool done = grid_take(pool, area, &inverse);
    for (int y = inverse.area.top; y < inverse.area.bottom; y++) {
        for (int x = inverse.area.left; x < inverse.area.right; x++) {
            (*grid_at(&inverse, x, y))[ALPHA] = 255 - grid_get(grid, x, y)[ALPHA];
        }
    }
    grid_give(pool, grid);
    *grid = inverse;
    return done;
}

/* The client multiplies the colour by the alpha twice. */
static void fill_shadow(const Grid *grid, const ColorMatrix *color) {
    Channels full = premultiplied_color(color);
    for (int64_t i = 0; i < rect_area(grid->area); i++) {
        Channels shadow = full * (grid->values[i][ALPHA] / 255);
        float alpha = shadow[ALPHA] / 255;
        grid->values[i] = in_bytes(shadow * (Channels){alpha, alpha, alpha, 1});
    }
}

static bool run_shadow(const FilterRun *run) {
    const Filter *filter = run->applied->filter;
    SurfacePool *pool = &run->painter->surfaces;
    bool is_inner = filter->size < 0;
    Rect limit = is_inner ? widened_and_blurred(run->applied, run->out->area) : run->out->area;
    Grid grid;
    bool done =
        read_moved(pool, run, limit, &grid) && (!is_inner || invert(pool, &grid, limit)) &&
        (filter->offset <= 0 || outline_draw(pool, &grid, widening(filter), (Channels){0, 0, 0, 255}, limit));
    fill_shadow(&grid, &filter->color);
    Image shadow = {0};
    done =
        done && blur(pool, &grid, filter->size, limit, false) && surface_take(pool, run->out->area, &shadow);
    grid_write(&grid, &shadow);
    paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    paint_image(run->painter, run->out, &shadow, PLAIN_PAINT(is_inner ? BLEND_INSET_OVERLAY : BLEND_UNDER));
    surface_give(pool, &shadow);
    grid_give(pool, &grid);
    return done;
}

const FilterKind drop_shadow_filter = {measure_shadow, spread_shadow, widening_cost, run_shadow,
                                       PASS_SURFACES};

/* The glow is cut off at the surface's edge, but a plane's surface is the whole view. */
static void measure_bloom(AppliedFilter *applied) {
    applied->out = applied->on_plane_master ? widened_and_blurred(applied, applied->in) : applied->in;
}

static Channels if_bright(Pixel pixel, Pixel threshold) {
    bool is_bright = false;
    for (int channel = RED; channel <= BLUE; channel++) {
        is_bright |=
            pixel_channel(pixel, channel) * 255 > pixel_channel(threshold, channel) * pixel_alpha(pixel);
    }
    return pixel_to_channels(is_bright ? pixel : 0);
}

static bool read_bright(SurfacePool *pool, const Image *image, Pixel threshold, Grid *grid) {
    bool done = grid_take(pool, image_ink(image), grid);
    for (int y = grid->area.top; y < grid->area.bottom; y++) {
        for (int x = grid->area.left; x < grid->area.right; x++) {
            *grid_at(grid, x, y) = if_bright(*image_at(image, x, y), threshold);
        }
    }
    return done;
}

/* A bright pixel gains only the light that is above its own. */
static void add_glow(const Grid *grid, const Image *image, Pixel threshold, float strength) {
    for (int y = grid->area.top; y < grid->area.bottom; y++) {
        for (int x = grid->area.left; x < grid->area.right; x++) {
            Pixel pixel = image_get(image, x, y);
            Channels *out = grid_at(grid, x, y);
            Channels own = pixel_to_channels(pixel);
            Channels glow = in_bytes(in_bytes(*out - if_bright(pixel, threshold)) * strength);
            float alpha = MIN((*out)[ALPHA] * strength, 255);
            *out = own + glow;
            (*out)[ALPHA] = alpha + own[ALPHA] * (1 - alpha / 255);
        }
    }
}

static bool run_bloom(const FilterRun *run) {
    const Filter *filter = run->applied->filter;
    SurfacePool *pool = &run->painter->surfaces;
    paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    if (filter->alpha == 0 || (filter->size < 0.001F && filter->offset < 0.001F)) {
        return true;
    }
    Pixel threshold = color_to_pixel(&filter->color);
    Rect limit = run->out->area;
    Grid grid;
    bool done = read_bright(pool, run->in, threshold, &grid) &&
                (filter->offset <= 0 || outline_spread(pool, &grid, widening(filter), limit)) &&
                blur(pool, &grid, filter->size, limit, false);
    /* At 255 times over, the faintest glow is already full. */
    add_glow(&grid, run->in, threshold, MIN(filter->alpha / 255, 255));
    return finish(run, &grid, done);
}

const FilterKind bloom_filter = {measure_bloom, widened_and_blurred, widening_cost, run_bloom, PASS_SURFACES};
