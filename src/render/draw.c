/* The finished picture: its frames, its canvas, its lighting and its floor. */
#include "appearance/animate.h"
#include "base/bounds.h"
#include "render/lighting.h"
#include "render/timeline.h"

#include <inttypes.h>

enum { LIGHTING_COST = 120, LIGHTING_SURFACES = 10 };

typedef struct {
    lk_renderer *renderer;
    const lk_appearance *look;

    const lk_appearance *posed; /* The look at the scenes' moment. */
    int64_t posed_at;
    Scene scene, glow;

    Timeline timeline;
    Rect canvas;
    Image floor_tile;
} PictureJob;

static bool pose(PictureJob *job, int64_t ms) {
    lk_renderer *renderer = job->renderer;
    if (job->posed && (job->posed_at == ms || !(job->look->holds & HOLDS_STEPS))) {
        return true;
    }
    arena_reset(&renderer->scene_arena);
    record_release(job->posed);
    job->posed = lk_appearance_at(job->look, (double)ms, renderer->error);
    job->posed_at = ms;
    lk_lights lights = renderer->options.lights;
    return job->posed && scene_build(renderer, job->posed, &job->scene) &&
           (lights == LK_LIGHTS_ON ||
            scene_build_glow(renderer, job->posed, &job->scene, lights == LK_GLOW_MASK, &job->glow));
}

static int facings_drawn(const lk_draw_options *options) {
    return options->facing || options->motion == LK_TURNTABLE ? 1 : FACINGS;
}

static int facing_index(const lk_draw_options *options, int cell, int64_t ms) {
    static const int turn_order[FACINGS] = {0, 3, 1, 2};
    int index = options->facing ? side_of(options->facing) : cell;
    if (options->motion != LK_TURNTABLE) {
        return index;
    }
    int quarter = 0;
    while (turn_order[quarter] != index) {
        quarter++;
    }
    return turn_order[(quarter + ms / QUARTER_TURN_MS) % FACINGS];
}

/* In the dark, light also comes from just outside the canvas. */
static Rect lit_area(const PictureJob *job, Rect canvas) {
    const lk_draw_options *options = &job->renderer->options;
    int padding = options->lights == LK_LIGHTS_OFF ? lighting_padding(options->bloom) : 0;
    return rect_union(canvas, rect_overlap(rect_grown(canvas, padding, padding), job->scene.bounds));
}

static bool estimate_scene(lk_renderer *renderer, const Scene *scene, Rect area, double frames, double held) {
    const lk_draw_options *options = &renderer->options;
    if (options->facing && options->motion != LK_TURNTABLE) {
        return estimate_items(renderer, area, scene->facings[facing_index(options, 0, 0)], frames, held);
    }
    return scene_estimate(renderer, scene, area, frames * facings_drawn(options) / FACINGS, held);
}

static bool measure_pose(PictureJob *job, double frames) {
    lk_renderer *renderer = job->renderer;
    Rect canvas = renderer->options.canvas == LK_CANVAS_TILE ? TILE_RECT : job->scene.bounds;
    job->canvas = rect_union(job->canvas, canvas);
    Rect area = lit_area(job, canvas);
    double held = (double)rect_area(area) * sizeof(Pixel);
    return job_check_canvas(renderer, job->canvas) &&
           estimate_scene(renderer, &job->scene, area, frames, held) &&
           estimate_scene(renderer, &job->glow, area, frames, 2 * held);
}

static bool measure(PictureJob *job) {
    lk_renderer *renderer = job->renderer;
    const Timeline *timeline = &job->timeline;
    int poses = job->look->holds & HOLDS_STEPS ? timeline->frames : 1;
    for (int frame = 0; frame < poses; frame++) {
        if (!pose(job, timeline->starts[frame]) || !measure_pose(job, (double)timeline->frames / poses)) {
            return false;
        }
    }
    bool is_dark = renderer->options.lights == LK_LIGHTS_OFF;
    double area = (double)rect_area(job->canvas);
    double cells = (double)timeline->frames * facings_drawn(&renderer->options);
    double scale = CLAMP(renderer->options.scale, 1, MAX_SCALE);
    uint64_t most_pixels = renderer->options.limits.picture_pixels;
    if (most_pixels && area * cells * scale * scale > (double)most_pixels) {
        return FAIL(renderer->error, LK_ERROR_LIMIT,
                    "the picture would pass the limit of %" PRIu64 " pixels; try a smaller scale",
                    most_pixels);
    }
    return job_check_surfaces(renderer, area * sizeof(Pixel) * (is_dark ? LIGHTING_SURFACES : 2)) &&
           job_spend(renderer, area * cells * ((is_dark ? LIGHTING_COST : 1) + scale * scale));
}

static bool draw_background_look(lk_renderer *renderer, const Image *tile) {
    Scene scene;
    const lk_appearance *look = lk_appearance_at(renderer->options.background, 0, renderer->error);
    lk_draw_options options = renderer->options;
    renderer->options.plane_count = 0;
    renderer->options.all_planes = false;
    bool done = look && scene_build(renderer, look, &scene) &&
                scene_estimate(renderer, &scene, TILE_RECT, 1, 0) &&
                scene_draw(renderer, &scene, 0, (Moment){0}, tile);
    renderer->options = options;
    record_release(look);
    return done;
}

static bool draw_floor_tile(PictureJob *job) {
    lk_renderer *renderer = job->renderer;
    const lk_draw_options *options = &renderer->options;
    Pixel row[TILE + PIXEL_SLACK] = {0};
    bool has_alpha = false;
    if (!options->background && !options->background_color) {
        return true;
    }
    if (options->background_color &&
        !color_parse(options->background_color, row, &has_alpha, renderer->error)) {
        return FAIL_WITHIN(renderer->error, "the background");
    }
    for (int x = 1; x < TILE; x++) {
        row[x] = row[0];
    }
    Image color = {row, 0, TILE_RECT, false};
    return (paint_on_surface(&renderer->painter, TILE_RECT, &color, PLAIN_PAINT(BLEND_OVERLAY),
                             &job->floor_tile) ||
            FAIL_MEMORY(renderer->error)) &&
           (!options->background || draw_background_look(renderer, &job->floor_tile));
}

/* It goes beneath what is there, so that blend modes act as they do without a floor. */
static void lay_floor(const PictureJob *job, const Image *target) {
    for (int y = target->area.top & -TILE; job->floor_tile.pixels && y < target->area.bottom; y += TILE) {
        for (int x = target->area.left & -TILE; x < target->area.right; x += TILE) {
            Image tile = image_placed(job->floor_tile, x, y);
            paint_image(&job->renderer->painter, target, &tile, PLAIN_PAINT(BLEND_UNDER));
        }
    }
}

static bool draw_in_the_dark(PictureJob *job, int facing, Moment moment, const Image *target) {
    lk_renderer *renderer = job->renderer;
    Painter *painter = &renderer->painter;
    Image surface = {0};
    Image glow = {0};
    bool done = (surface_take(&painter->surfaces, lit_area(job, job->canvas), &surface) ||
                 FAIL_MEMORY(renderer->error)) &&
                scene_draw(renderer, &job->scene, facing, moment, &surface);
    /* Glow counts only where the picture has pixels. */
    Image picture = image_cropped(surface, image_ink(&surface));
    done = done && (surface_take(&painter->surfaces, picture.area, &glow) || FAIL_MEMORY(renderer->error)) &&
           scene_draw(renderer, &job->glow, facing, moment, &glow);
    lay_floor(job, target);
    done = done && (lights_off(painter, &picture, &glow, job->floor_tile.pixels ? target : NULL,
                               renderer->options.bloom) ||
                    FAIL_MEMORY(renderer->error));
    paint_image(painter, target, &picture, PLAIN_PAINT(BLEND_OVERLAY));
    surface_give(&painter->surfaces, &glow);
    surface_give(&painter->surfaces, &surface);
    return done;
}

/* The target is clear and covers the canvas. */
static bool draw_facing(PictureJob *job, int facing, Moment moment, const Image *target) {
    lk_renderer *renderer = job->renderer;
    if (renderer->options.lights == LK_LIGHTS_OFF) {
        return draw_in_the_dark(job, facing, moment, target);
    }
    const Scene *scene = renderer->options.lights == LK_GLOW_MASK ? &job->glow : &job->scene;
    if (!scene_draw(renderer, scene, facing, moment, target)) {
        return false;
    }
    lay_floor(job, target);
    return true;
}

static bool draw_cell(PictureJob *job, const lk_picture *picture, int frame, int cell) {
    lk_renderer *renderer = job->renderer;
    Moment moment = {.facing = renderer->options.motion == LK_TURNTABLE ? 0 : renderer->options.facing,
                     .ms = job->timeline.starts[frame]};
    int facing = facing_index(&renderer->options, cell, moment.ms);
    Image target = picture_cell(picture, frame, cell);
    if (renderer->options.scale <= 1) {
        target = image_placed(target, job->canvas.left, job->canvas.top);
        target.premultiplied = true;
        return draw_facing(job, facing, moment, &target);
    }
    Image small;
    bool done =
        (surface_take(&renderer->painter.surfaces, job->canvas, &small) || FAIL_MEMORY(renderer->error)) &&
        draw_facing(job, facing, moment, &small);
    if (done) {
        straighten(&renderer->painter, &small);
        Image at_origin = image_placed(small, 0, 0);
        image_enlarge(&target, &at_origin, renderer->options.scale);
    }
    surface_give(&renderer->painter.surfaces, &small);
    return done;
}

static lk_picture *draw_frames(PictureJob *job) {
    lk_renderer *renderer = job->renderer;
    const Timeline *timeline = &job->timeline;
    lk_picture_info info = {.height = rect_height(job->canvas),
                            .facings = facings_drawn(&renderer->options),
                            .facing_width = rect_width(job->canvas),
                            .x = -job->canvas.left,
                            .y = job->canvas.bottom - TILE,
                            .frames = timeline->frames,
                            .plays = timeline->plays};
    lk_picture *picture = picture_new(&info, renderer->options.scale, renderer->error);
    /* All of this has been estimated, and posing again must not count twice. */
    renderer->operations = 0;
    bool done = picture != NULL;
    for (int frame = 0; done && frame < info.frames; frame++) {
        int64_t ms = timeline->starts[frame + 1] - timeline->starts[frame];
        picture->frame_ms[frame] = (uint32_t)MIN(ms, INT32_MAX);
        done = pose(job, timeline->starts[frame]);
        for (int cell = 0; done && cell < info.facings; cell++) {
            done = draw_cell(job, picture, frame, cell);
        }
    }
    if (!done) {
        lk_picture_free(picture);
        return NULL;
    }
    if (renderer->options.scale <= 1) {
        straighten(&renderer->painter, &picture->sheet);
    }
    picture_merge_repeats(picture);
    return picture;
}

lk_picture *lk_draw(lk_renderer *renderer, const lk_appearance *look, const lk_draw_options *options,
                    lk_error *error) {
    PictureJob job = {.renderer = renderer, .look = look};
    bool done = job_start(renderer, options, error) && draw_floor_tile(&job);
    int64_t still[] = {renderer->options.time_ms, renderer->options.time_ms};
    job.timeline = (Timeline){still, 1, 0};
    if (done && renderer->options.motion != LK_STILL) {
        done = pose(&job, 0) && timeline_plan(renderer, look, &job.scene, &job.glow, &job.timeline);
    }
    lk_picture *picture = done && measure(&job) ? draw_frames(&job) : NULL;
    surface_give(&renderer->painter.surfaces, &job.floor_tile);
    record_release(job.posed);
    job_finish(renderer);
    return picture;
}
