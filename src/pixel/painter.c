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

static Point centre_from(const Affine *inverse, int x, int y) {
    return affine_apply(inverse, (Point){x + 0.5, y + 0.5});
}

static void resample(const Image *target, const Image *source, const Affine *inverse,
                     const Mapping *mapping) {
    for (int y = target->area.top; y < target->area.bottom; y++) {
        Pixel *out = image_at(target, target->area.left, y);
        for (int x = target->area.left; x < target->area.right; x++) {
            Point from = centre_from(inverse, x, y);
            from = mapping->sampling == SAMPLE_HARD ? within_edges(from, mapping->whole) : from;
            *out++ = mapping->sampling == SAMPLE_NEAREST ? sample_nearest(source, from)
                                                         : channels_to_pixel(sample_bilinear(source, from));
        }
    }
}

/* A tie falls as it does for the nearest pixel. */
static bool lies_in(Rect rect, Point at) {
    return at.x - TIE >= rect.left && at.x - TIE < rect.right && at.y - TIE >= rect.top &&
           at.y - TIE < rect.bottom;
}

/* Paints only the pixels whose centres come from inside `whole`, which is one run in each row. */
static void paint_inside(const Painter *painter, const Image *target, const Image *resampled,
                         const Paint *paint, const Affine *inverse, Rect whole) {
    for (int y = resampled->area.top; y < resampled->area.bottom; y++) {
        Rect run = {resampled->area.left, y, resampled->area.right, y + 1};
        while (run.left < run.right && !lies_in(whole, centre_from(inverse, run.left, y))) {
            run.left++;
        }
        while (run.left < run.right && !lies_in(whole, centre_from(inverse, run.right - 1, y))) {
            run.right--;
        }
        Image row = image_cropped(*resampled, run);
        paint_image(painter, target, &row, paint);
    }
}

bool paint_mapped(Painter *painter, const Image *target, const Image *source, const Paint *paint,
                  const Mapping *mapping) {
    const Affine *map = &mapping->map;
    bool fills_whole = paint_reveals_clear(paint) || mapping->sampling == SAMPLE_HARD;
    if (affine_is_whole_shift(map) && !fills_whole) {
        Image moved = image_moved(*source, to_pixel(map->c), to_pixel(map->f));
        paint_image(painter, target, &moved, paint);
        return true;
    }
    Affine inverse;
    Rect reach = fills_whole ? rect_mapped(mapping->whole, map)
                             : mapped_reach(source->area, map, mapping->sampling == SAMPLE_NEAREST);
    Rect touched = rect_overlap(target->area, reach);
    if (rect_is_empty(touched) || !affine_invert(map, &inverse)) {
        return true;
    }
    Image resampled;
    if (!surface_take(&painter->surfaces, touched, &resampled)) {
        return false;
    }
    resampled.premultiplied = source->premultiplied;
    resample(&resampled, source, &inverse, mapping);
    if (fills_whole) {
        paint_inside(painter, target, &resampled, paint, &inverse, mapping->whole);
    } else {
        paint_image(painter, target, &resampled, paint);
    }
    surface_give(&painter->surfaces, &resampled);
    return true;
}

void straighten(const Painter *painter, Image *image) {
    painter->kernels->unpremultiply(image->pixels, (size_t)rect_area(image->area));
    image->premultiplied = false;
}
