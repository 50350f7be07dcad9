/* The filters that grow or blur a shape evenly all round. */
#include "pixel/blur.h"
#include "pixel/dilate.h"
#include "render/filters.h"

#include <math.h>

/* Keeps a shape's alpha and gives it one colour. */
static ColorMatrix fill_with(const ColorMatrix *color) {
    ColorMatrix fill = COLOR_DIAGONAL(0, 0, 0, color->rows[ALPHA][ALPHA]);
    for (int channel = RED; channel <= BLUE; channel++) {
        fill.rows[CONSTANT][channel] = color->rows[channel][channel];
    }
    return fill;
}

static double sigma_of(double size) {
    return SIGMA_PER_SIZE * fabs(size);
}

static bool grow_and_blur(Painter *painter, const Image *target, const Image *source, Footprint footprint,
                          double sigma) {
    if (footprint.radius <= 0) {
        return blur(painter, target, source, sigma);
    }
    Image grown;
    bool done = surface_take(&painter->surfaces, rect_grown(source->area, footprint.radius, footprint.radius),
                             &grown) &&
                dilate(painter, &grown, source, footprint) && blur(painter, target, &grown, sigma);
    surface_give(&painter->surfaces, &grown);
    return done;
}

static Footprint outline_footprint(const Filter *filter) {
    return (Footprint){fmax(filter->size, 0), filter->flags & OUTLINE_SQUARE, filter->flags & OUTLINE_SHARP};
}

static Rect spread_outline(const Stage *stage, Rect box) {
    double radius = outline_footprint(stage->filter).radius;
    return rect_grown(box, radius, radius);
}

static double outline_cost(const Stage *stage) {
    return dilate_cost(outline_footprint(stage->filter)) + 4;
}

static bool run_outline(const FilterRun *run) {
    const Filter *filter = run->stage->filter;
    Image grown = {0};
    bool done = filter->size <= 0 || (surface_take(&run->painter->surfaces, run->out->area, &grown) &&
                                      dilate(run->painter, &grown, run->in, outline_footprint(filter)));
    ColorMatrix fill = fill_with(&filter->color);
    Paint paint = paint_from(&fill, 1, BLEND_OVERLAY);
    paint_image(run->painter, run->out, &grown, &paint);
    paint_image(run->painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    surface_give(&run->painter->surfaces, &grown);
    return done;
}

const FilterKind outline_filter = {NULL, spread_outline, outline_cost, run_outline, 4};

static Footprint shadow_footprint(const Filter *filter) {
    return (Footprint){fmax(filter->offset, 0), false, false};
}

static Rect shadow_before_shift(const Filter *filter, Rect box) {
    double reach = ceil(shadow_footprint(filter).radius) + blur_reach(sigma_of(filter->size));
    return rect_grown(box, reach, reach);
}

static Affine shadow_shift(const Filter *filter) {
    return (Affine){1, 0, filter->x, 0, 1, -filter->y};
}

static Rect spread_shadow(const Stage *stage, Rect box) {
    Affine shift = shadow_shift(stage->filter);
    return rect_union(box, rect_mapped(shadow_before_shift(stage->filter, box), &shift));
}

/* An inner shadow is cast by the clear pixels round about, so it works on as large an area. */
static void measure_shadow(Stage *stage) {
    stage->out = stage->filter->size < 0 ? stage->in : spread_shadow(stage, stage->in);
}

static double shadow_cost(const Stage *stage) {
    return dilate_cost(shadow_footprint(stage->filter)) + blur_cost(sigma_of(stage->filter->size)) + 20;
}

static bool take_inverse(Painter *painter, Rect area, const Image *shape, Image *inverse) {
    if (!surface_take(&painter->surfaces, area, inverse)) {
        return false;
    }
    memset(inverse->pixels, 0xff, (size_t)rect_area(inverse->area) * sizeof(Pixel));
    paint_image(painter, inverse, shape, PLAIN_PAINT(BLEND_KEEP_OUTSIDE));
    return true;
}

static bool run_shadow(const FilterRun *run) {
    const Filter *filter = run->stage->filter;
    Painter *painter = run->painter;
    bool is_inner = filter->size < 0;
    Affine shift = shadow_shift(filter);
    Rect cast = is_inner ? mapped_need(run->in->area, &shift) : shadow_before_shift(filter, run->in->area);
    ColorMatrix fill = fill_with(&filter->color);
    Paint paint = paint_from(&fill, 1, is_inner ? BLEND_INSET_OVERLAY : BLEND_UNDER);
    paint_image(painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
    Image inverse = {0};
    Image shadow = {0};
    bool done = (!is_inner || take_inverse(painter, shadow_before_shift(filter, cast), run->in, &inverse)) &&
                surface_take(&painter->surfaces, cast, &shadow) &&
                grow_and_blur(painter, &shadow, is_inner ? &inverse : run->in, shadow_footprint(filter),
                              sigma_of(filter->size)) &&
                paint_mapped(painter, run->out, &shadow, &paint, &shift, false);
    surface_give(&painter->surfaces, &shadow);
    surface_give(&painter->surfaces, &inverse);
    return done;
}

const FilterKind drop_shadow_filter = {measure_shadow, spread_shadow, shadow_cost, run_shadow, 12};

static Rect spread_blur(const Stage *stage, Rect box) {
    double reach = blur_reach(sigma_of(stage->filter->size));
    return rect_grown(box, reach, reach);
}

static double blur_filter_cost(const Stage *stage) {
    return blur_cost(sigma_of(stage->filter->size));
}

static bool run_blur(const FilterRun *run) {
    return blur(run->painter, run->out, run->in, sigma_of(run->stage->filter->size));
}

const FilterKind blur_filter = {NULL, spread_blur, blur_filter_cost, run_blur, 6};

static Footprint bloom_footprint(double offset) {
    return (Footprint){fmax(offset, 0), true, false};
}

int bloom_padding(double size, double offset) {
    return to_pixel(ceil(bloom_footprint(offset).radius) + ceil(2.5 * sigma_of(size) - TIE));
}

bool bloom_spread(Painter *painter, const Image *target, const Image *light, double size, double offset) {
    Image ink = image_cropped(*light, image_ink(light));
    int padding = bloom_padding(size, offset);
    Image reached = image_cropped(*target, rect_grown(ink.area, padding, padding));
    return grow_and_blur(painter, &reached, &ink, bloom_footprint(offset), sigma_of(size));
}

static Rect spread_bloom(const Stage *stage, Rect box) {
    int padding = bloom_padding(stage->filter->size, stage->filter->offset);
    return rect_grown(box, padding, padding);
}

static double bloom_cost(const Stage *stage) {
    return dilate_cost(bloom_footprint(stage->filter->offset)) + blur_cost(sigma_of(stage->filter->size)) + 8;
}

static void keep_bright(const Image *bright, const Image *source, Pixel threshold) {
    for (int y = source->area.top; y < source->area.bottom; y++) {
        for (int x = source->area.left; x < source->area.right; x++) {
            Pixel pixel = *image_at(source, x, y);
            bool is_bright = false;
            for (int channel = RED; channel <= BLUE; channel++) {
                is_bright |= pixel_channel(pixel, channel) * 255 >
                             pixel_channel(threshold, channel) * pixel_alpha(pixel);
            }
            *image_at(bright, x, y) = is_bright ? pixel : 0;
        }
    }
}

static bool run_bloom(const FilterRun *run) {
    const Filter *filter = run->stage->filter;
    Painter *painter = run->painter;
    Image bright = {0};
    Image light = {0};
    bool done = surface_take(&painter->surfaces, run->in->area, &bright) &&
                surface_take(&painter->surfaces, run->out->area, &light);
    if (done) {
        keep_bright(&bright, run->in, color_to_pixel(&filter->color));
        done = bloom_spread(painter, &light, &bright, filter->size, filter->offset);
        Paint paint =
            paint_from(&default_appearance.color, BLOOM_GAIN * fmin(filter->alpha, 255) / 255, BLEND_ADD);
        paint_image(painter, run->out, run->in, PLAIN_PAINT(BLEND_OVERLAY));
        paint_image(painter, run->out, &light, &paint);
    }
    surface_give(&painter->surfaces, &light);
    surface_give(&painter->surfaces, &bright);
    return done;
}

const FilterKind bloom_filter = {NULL, spread_bloom, bloom_cost, run_bloom, 10};
