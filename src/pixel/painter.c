#include "pixel/painter.h"

#include "pixel/sample.h"

const Kernels *kernels_for(lk_cpu level) {
#if defined(__x86_64__) || defined(__i386__)
    if (level != LK_CPU_PORTABLE) {
        return level == LK_CPU_AVX2 ? &avx2_kernels : &sse2_kernels;
    }
#endif
    (void)level;
    return &portable_kernels;
}

Paint paint_from(const ColorMatrix *color, double alpha, BlendMode mode) {
    if (!color_is_plain(color)) {
        return (Paint){color->rows, 0xffffff | to_byte(alpha) << 24, mode};
    }
    return (Paint){
        NULL, (color_to_pixel(color) & 0xffffff) | to_byte(alpha * color->rows[ALPHA][ALPHA]) << 24, mode};
}

bool paint_reveals_clear(const Paint *paint) {
    return paint->matrix && paint->matrix[CONSTANT][ALPHA] > 0;
}

void paint_image(const Painter *painter, const Image *target, const Image *source, const Paint *paint) {
    Rect both = rect_overlap(target->area, source->area);
    if (rect_is_empty(both)) {
        return;
    }
    BlendBlock block = {image_at(target, both.left, both.top),
                        image_at(source, both.left, both.top),
                        target->stride,
                        source->stride,
                        rect_width(both),
                        rect_height(both),
                        source->premultiplied};
    painter->kernels->blend(&block, paint);
}

bool paint_on_surface(Painter *painter, Rect area, const Image *source, const Paint *paint, Image *surface) {
    if (!surface_take(&painter->surfaces, area, surface)) {
        return false;
    }
    paint_image(painter, surface, source, paint);
    return true;
}

Rect mapped_reach(Rect source, const Affine *map, bool nearest) {
    if (nearest || affine_is_whole_shift(map)) {
        return rect_mapped(source, map);
    }
    return rect_mapped(rect_grown(source, 1, 1), map);
}

Rect mapped_need(Rect target, const Affine *map) {
    Affine inverse;
    if (!affine_invert(map, &inverse)) {
        return (Rect){0};
    }
    Rect need = rect_mapped(target, &inverse);
    /* Built by hand, since a greatly enlarged pixel's need may round to nothing. */
    int margin = !affine_is_whole_shift(map) && !rect_is_empty(target);
    return (Rect){need.left - margin, need.top - margin, need.right + margin, need.bottom + margin};
}

static void resample(const Image *target, const Image *source, const Affine *inverse, bool nearest) {
    for (int y = target->area.top; y < target->area.bottom; y++) {
        Pixel *out = image_at(target, target->area.left, y);
        for (int x = target->area.left; x < target->area.right; x++) {
            Point from = affine_apply(inverse, (Point){x + 0.5, y + 0.5});
            *out++ =
                nearest ? sample_nearest(source, from) : channels_to_pixel(sample_bilinear(source, from));
        }
    }
}

bool paint_mapped(Painter *painter, const Image *target, const Image *source, const Paint *paint,
                  const Affine *map, bool nearest) {
    if (affine_is_whole_shift(map)) {
        Image moved = image_moved(*source, to_pixel(map->c), to_pixel(map->f));
        paint_image(painter, target, &moved, paint);
        return true;
    }
    Affine inverse;
    Rect touched = rect_overlap(target->area, mapped_reach(source->area, map, nearest));
    if (rect_is_empty(touched) || !affine_invert(map, &inverse)) {
        return true;
    }
    Paint color_only = {paint->matrix, paint->tint, BLEND_OVERLAY};
    Image colored = {0};
    Image resampled = {0};
    bool done = paint_on_surface(painter, source->area, source, &color_only, &colored) &&
                surface_take(&painter->surfaces, touched, &resampled);
    if (done) {
        resample(&resampled, &colored, &inverse, nearest);
        paint_image(painter, target, &resampled, PLAIN_PAINT(paint->mode));
    }
    surface_give(&painter->surfaces, &resampled);
    surface_give(&painter->surfaces, &colored);
    return done;
}

void straighten(const Painter *painter, Image *image) {
    painter->kernels->unpremultiply(image->pixels, (size_t)rect_area(image->area));
    image->premultiplied = false;
}
