/* From a look to its drawing. */
#include "pixel/picture.h"
#include "preview/wire.h"
#include "render/timeline.h"

#include <likeness/animate.h>

static bool fill_cap(int *cap, int usual, const char *name, lk_error *error) {
    *cap = *cap ? *cap : usual;
    return *cap > 0 || FAIL(error, LK_ERROR_INPUT, "the cap on an animation's %s is below zero", name);
}

static bool fill_caps(lk_animation_caps *caps, lk_error *error) {
    return fill_cap(&caps->patches, 32, "patches", error) &&
           fill_cap(&caps->pixels, 16384, "pixels", error) &&
           fill_cap(&caps->period_ms, LONGEST_PERIOD_MS, "period", error) &&
           fill_cap(&caps->frames, 128, "frames", error) &&
           fill_cap(&caps->frame_pixels, 9216, "frame size", error);
}

static bool draw_strip(lk_renderer *renderer, const Scene *picture, const Scene *glow, Rect frame,
                       Image *strip) {
    int width = rect_width(frame);
    int cells = scene_is_empty(glow) ? FACINGS : 2 * FACINGS;
    double pixels = (double)rect_area(frame) * cells;
    bool done = job_spend(renderer, pixels) &&
                picture_check_size((int64_t)width * cells, rect_height(frame), renderer->error) &&
                scene_estimate(renderer, picture, frame, 1, 0) &&
                scene_estimate(renderer, glow, frame, 1, 0) &&
                image_new(strip, (int64_t)width * cells, rect_height(frame), renderer->error);
    strip->premultiplied = true;
    for (int i = 0; done && i < cells; i++) {
        Image cell = image_cropped(*strip, (Rect){i * width, 0, (i + 1) * width, rect_height(frame)});
        cell = image_placed(cell, frame.left, frame.top);
        done = scene_draw(renderer, i < FACINGS ? picture : glow, i % FACINGS, (Moment){0}, &cell);
    }
    if (done) {
        straighten(&renderer->painter, strip);
    }
    return done;
}

static const lk_drawing *draw(lk_renderer *renderer, const lk_appearance *look,
                              const lk_preview_options *options) {
    Scene picture;
    Scene glow = {0};
    Effects effects;
    Image strip = {0};
    Animation animation = {.renderer = renderer, .reader = options->reader, .caps = options->caps};
    bool done = scene_build(renderer, look, &picture) &&
                (!options->lights_off || scene_build_glow(renderer, look, &picture, false, &glow)) &&
                effects_lift(renderer, &picture, &glow, &effects) &&
                draw_strip(renderer, &picture, &glow, effects.frame, &strip) &&
                (options->still || animation_draw(&animation, &picture, effects.frame));
    const lk_drawing *drawing = done ? drawing_intern(renderer, &strip, &effects, &animation) : NULL;
    animation_free(&animation);
    image_free(&strip);
    return drawing;
}

const lk_drawing *lk_preview(lk_renderer *renderer, const lk_appearance *look,
                             const lk_preview_options *options, lk_error *error) {
    lk_preview_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    lk_draw_options drawing_options = {.size = sizeof drawing_options,
                                       .lowest_glow_layer = chosen.lowest_glow_layer,
                                       .highest_glow_layer = chosen.highest_glow_layer,
                                       .limits = chosen.limits,
                                       .warnings = chosen.warnings};
    bool is_ready = job_start(renderer, &drawing_options, error) && fill_caps(&chosen.caps, error);
    if (is_ready && !chosen.still && look->holds & HOLDS_STEPS) {
        report_warning(&chosen.warnings, "a preview shows \"animate\" only as it starts");
    }
    const lk_appearance *at_start = is_ready ? lk_appearance_at(look, 0, error) : NULL;
    const lk_drawing *drawing = at_start ? draw(renderer, at_start, &chosen) : NULL;
    job_finish(renderer);
    record_release(at_start);
    return drawing;
}
