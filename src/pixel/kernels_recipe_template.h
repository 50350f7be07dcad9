/* The part of kernels_template.h that serves recipes: iconforge's /icon arithmetic, on straight pixels. */
#ifndef PIXEL_KERNELS_RECIPE_TEMPLATE_H
#define PIXEL_KERNELS_RECIPE_TEMPLATE_H

/* a * b / 255, rounded down. */
INLINE Pairs multiply_down(Pairs a, Pairs b) {
    Pairs product = a * b;
    return (product + 1 + (product >> 8)) >> 8;
}

INLINE Pairs recipe_channels(Pairs base, Pairs incoming, Pairs incoming_alpha, IconBlend mode) {
    Pairs is_lower = (Pairs)((SignedPairs)incoming < (SignedPairs)base);
    if (mode == ICON_MULTIPLY) {
        return multiply_down(base, incoming);
    }
    if (mode == ICON_SUBTRACT) {
        return (base - incoming) & is_lower;
    }
    if (mode == ICON_OVERLAY) {
        /* The step truncates towards zero, so its sign is set aside meanwhile. */
        Pairs step = multiply_down(((incoming - base) ^ is_lower) - is_lower, incoming_alpha);
        return base + ((step ^ is_lower) - is_lower);
    }
    return saturate(base + incoming);
}

INLINE Pixels recipe_combine(Pixels base, Pixels incoming, IconBlend mode) {
    if (mode == ICON_UNDERLAY) {
        Pixels lower = incoming;
        incoming = base;
        base = lower;
        mode = ICON_OVERLAY;
    }
    Pixels a = base >> 24;
    Pixels b = incoming >> 24;
    Split under = split(base);
    Split above = split(incoming);
    Pixels color =
        join((Split){recipe_channels(under.red_blue, above.red_blue, alpha_of(above), mode),
                     recipe_channels(under.green_alpha, above.green_alpha, alpha_of(above), mode)}) &
        0xffffff;
    if (mode == ICON_OR) {
        Pixels alpha = 255 - (Pixels)multiply((Pairs)(256 - a), (Pairs)(255 - b));
        return choose(a == 0, incoming, choose(b == 0, base, color | alpha << 24));
    }
    Pixels both = (Pixels)multiply((Pairs)a, (Pairs)b);
    return mode == ICON_OVERLAY ? choose(a == 0, incoming, color | (a + b - both) << 24) : color | both << 24;
}

INLINE void recipe_rows(const BlendBlock *block, uint32_t tint, bool is_tinted, IconBlend mode) {
    const BlendBlock rows = *block;
    const Pixels tints = (Pixels){0} + tint;
    const Split factors = split(tints);
    for (int x = 0; x < rows.width; x += LANES) {
        const Ints inside = first_lanes(rows.width - x);
        for (int y = 0; y < rows.height; y++) {
            uint32_t *target = rows.target + y * rows.target_stride + x;
            Pixels base = load(target);
            Pixels layer = rows.source ? load(rows.source + y * rows.source_stride + x) : tints;
            Pixels result;
            if (mode == ICON_OVERLAY && rows.source && tint >> 24 == 255 && !any(is_translucent(layer))) {
                Split own = split(layer);
                Pixels colored = join((Split){multiply_down(own.red_blue, factors.red_blue),
                                              multiply_down(own.green_alpha, factors.green_alpha)});
                result = choose(inside & (((Ints)layer < 0) | (base >> 24 == 0)), is_tinted ? colored : layer,
                                base);
            } else {
                layer = rows.source && is_tinted ? recipe_combine(layer, tints, ICON_MULTIPLY) : layer;
                result = choose(inside, recipe_combine(base, layer, mode), base);
            }
            __builtin_memcpy(target, &result, sizeof result);
        }
    }
}

TARGET static void blend_recipe(const BlendBlock *block, uint32_t tint, IconBlend mode) {
    for (int y = 0; y < block->height; y += band_height(block)) {
        BlendBlock band = band_at(block, y);
        if (mode == ICON_OVERLAY && band.source && tint == NO_TINT) {
            recipe_rows(&band, NO_TINT, false, ICON_OVERLAY);
        } else if (mode == ICON_OVERLAY && band.source) {
            recipe_rows(&band, tint, true, ICON_OVERLAY);
        } else if (mode == ICON_MULTIPLY) {
            recipe_rows(&band, tint, tint != NO_TINT, ICON_MULTIPLY);
        } else {
            recipe_rows(&band, tint, tint != NO_TINT, mode);
        }
    }
}

#endif
