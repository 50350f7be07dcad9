/* Each node is drawn on a canvas of its own, whose bottom left is the origin, and then blended into its
 * parent's. */
#include "byond/flatten.h"

#include "icon/arithmetic.h"
#include "pixel/kernels.h"
#include "pixel/picture.h"
#include "recipe/recolor.h"
#include "render/timeline.h"

#include <stdlib.h>

enum { BLANKING_LAYER = -1000, TOPDOWN_LAYER = 10000, EFFECTS_LAYER = 5000 };
enum { NODE_COST = 100, PIXEL_COST = 8 };

typedef struct {
    lk_renderer *renderer;
    int64_t ms;
    double held_bytes;
    ListDraft *movers; /* Unless NULL, it is given a look of each animated state that is drawn. */
} Flattener;

/* A node once it has inherited, which is also what its children inherit. */
typedef struct {
    const char *icon_name, *state_name;
    int dir, blend_mode;
    const ColorMatrix *color;
    const lk_icon *icon;
    const IconState *state; /* NULL if it has no image of its own. */
    bool ignores_clear;     /* Of what is blended into it, so a sprite's ink is enough. */
} Part;

typedef struct {
    const lk_appearance *child; /* NULL for the node's own image. */
    float height;
    size_t index;
} Layer;

static IconBlend icon_mode_of(int blend_mode) {
    switch (blend_mode) {
    case BLEND_ADD:
        return ICON_ADD;
    case BLEND_SUBTRACT:
        return ICON_SUBTRACT;
    default:
        return blend_mode == BLEND_MULTIPLY ? ICON_MULTIPLY : ICON_OVERLAY;
    }
}

static bool draw_node(Flattener *flattener, const lk_appearance *node, const Part *parent, Image *out);

static bool note_mover(const Flattener *flattener, const Part *part) {
    if (!flattener->movers || !part->state || part->state->step_count == 1) {
        return true;
    }
    lk_renderer *renderer = flattener->renderer;
    const lk_appearance *look =
        lk_appearance_new(renderer->context, part->icon_name, part->state_name, renderer->error);
    return look && list_draft_push(flattener->movers, look, renderer->error);
}

static bool inherit(const Flattener *flattener, const lk_appearance *node, const Part *parent, Part *part) {
    *part =
        (Part){.icon_name = node->icon ? node->icon : parent->icon_name,
               .state_name = node->icon_state && *node->icon_state ? node->icon_state : parent->state_name,
               .dir = node->dir && node->dir != LK_SOUTH ? node->dir : parent->dir,
               .blend_mode = node->blend_mode ? node->blend_mode : parent->blend_mode,
               .color = color_equal(&node->color, &default_appearance.color) ? parent->color : &node->color};
    if (!part->icon_name) {
        return true;
    }
    const CacheEntry *entry = job_icon(flattener->renderer, part->icon_name);
    if (!entry) {
        return false;
    }
    part->icon = cache_value(entry);
    part->state = part->state_name ? icon_find_state(part->icon, part->state_name, false) : NULL;
    if (!part->state) {
        part->state = icon_find_state(part->icon, "", false);
        part->state_name = part->state ? "" : part->state_name;
    }
    return note_mover(flattener, part);
}

static Rect cell_of(const Part *part) {
    return part->state ? (Rect){0, -part->icon->info.height, part->icon->info.width, 0}
                       : (Rect){0, -TILE, TILE, 0};
}

static bool take_canvas(Flattener *flattener, Rect area, Image *canvas) {
    lk_renderer *renderer = flattener->renderer;
    double pixels = (double)rect_area(area);
    flattener->held_bytes += pixels * sizeof(Pixel);
    return job_check_surfaces(renderer, flattener->held_bytes) && job_spend(renderer, pixels * PIXEL_COST) &&
           (surface_take(&renderer->painter.surfaces, area, canvas) || FAIL_MEMORY(renderer->error));
}

static void give_canvas(Flattener *flattener, Image *canvas) {
    flattener->held_bytes -= (double)rect_area(canvas->area) * sizeof(Pixel);
    surface_give(&flattener->renderer->painter.surfaces, canvas);
}

static void apply_color(const Image *image, const ColorMatrix *color) {
    if (color_is_plain(color)) {
        icon_blend_color(image, color_to_pixel(color), ICON_MULTIPLY);
        return;
    }
    Transform map = {.type = MAP_COLORS};
    memcpy(map.matrix, color->rows, sizeof map.matrix);
    recolor_image(image, &map);
}

static void apply_alpha(const Image *image, float alpha) {
    icon_blend_color(image, (Pixel)alpha << 24 | 0xffffff, ICON_MULTIPLY);
}

static bool draw_own_image(Flattener *flattener, const Part *part, const Part *below,
                           const ColorMatrix *color, float alpha, Image *out) {
    const IconState *state = part->state;
    Rect cell = cell_of(part);
    int frame = state->facts.movement ? 0 : state_frame_at(state, flattener->ms);
    Image ink = icon_image(part->icon, state, state_dir_index(state, dir_shown(part->dir)), frame);
    ink = image_moved(ink, 0, cell.top);
    /* Only a matrix can change a clear pixel. */
    if (!take_canvas(flattener, below->ignores_clear && color_is_plain(color) ? ink.area : cell, out)) {
        return false;
    }
    image_copy(out, &ink);
    apply_alpha(out, alpha);
    apply_color(out, color);
    return true;
}

static int by_height(const void *first, const void *second) {
    const Layer *a = first;
    const Layer *b = second;
    if (a->height == b->height) {
        return a->index < b->index ? -1 : 1;
    }
    return a->height < b->height ? -1 : 1;
}

/* False if a child lies so low that the node stays blank. */
static bool list_layers(const lk_appearance *node, lk_children which, Layer *layers, size_t *count) {
    const lk_list *list = node->children[which];
    for (size_t i = 0; i < list_count(list); i++) {
        const lk_appearance *child = list_at(list, i);
        if (child->plane != FLOAT_PLANE && child->plane != node->plane) {
            continue;
        }
        float height = child->layer;
        if (height <= BLANKING_LAYER) {
            return false;
        }
        if (height < 0) {
            height = (which == LK_OVERLAYS ? 1.0F : 0.0F) + node->layer + height / 1000;
        }
        height -= height > TOPDOWN_LAYER + EFFECTS_LAYER ? TOPDOWN_LAYER : 0;
        layers[*count] = (Layer){child, height, *count};
        ++*count;
    }
    return true;
}

/* Layers go in with their parent's blend mode, and not their own, until its own image is drawn. */
static bool blend_layer(Flattener *flattener, const lk_appearance *node, Part *part,
                        const lk_appearance *child, const Image *canvas) {
    if (child && child->alpha == 0) {
        return true;
    }
    part->blend_mode = child ? part->blend_mode : BLEND_OVERLAY;
    part->ignores_clear = blend_ignores_clear(icon_mode_of(part->blend_mode));
    Image image = {0};
    bool done = child ? draw_node(flattener, child, part, &image)
                      : draw_own_image(flattener, part, part, &node->color, 255, &image);
    if (done && image.pixels) {
        Image placed = child ? image_moved(image, to_pixel(child->pixel_x + child->pixel_w),
                                           -to_pixel(child->pixel_y + child->pixel_z))
                             : image;
        icon_blend(canvas, &placed, icon_mode_of(part->blend_mode));
    }
    give_canvas(flattener, &image);
    return done;
}

static bool draw_layers(Flattener *flattener, const lk_appearance *node, const Part *parent, Part *part,
                        Image *out) {
    size_t most = 1 + list_count(node->children[LK_UNDERLAYS]) + list_count(node->children[LK_OVERLAYS]);
    Layer *layers = scene_take(flattener->renderer, most, sizeof *layers);
    if (!layers || !take_canvas(flattener, cell_of(part), out)) {
        return false;
    }
    layers[0].height = node->layer;
    size_t count = part->state ? 1 : 0;
    if (!list_layers(node, LK_UNDERLAYS, layers, &count) || !list_layers(node, LK_OVERLAYS, layers, &count)) {
        return true;
    }
    qsort(layers, count, sizeof *layers, by_height);
    /* Colours reach the canvas while it is still clear, so they do not tint the children. */
    apply_color(out, &node->color);
    apply_color(out, node->appearance_flags & RESET_COLOR ? &default_appearance.color : parent->color);
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = blend_layer(flattener, node, part, layers[i].child, out);
    }
    apply_alpha(out, node->alpha);
    return done;
}

/* `out` starts empty, and stays so if there is nothing to draw. The caller gives it back in any case. */
static bool draw_node(Flattener *flattener, const lk_appearance *node, const Part *parent, Image *out) {
    Part part = {0};
    if (node->alpha == 0) {
        return take_canvas(flattener, cell_of(&part), out);
    }
    if (!job_spend(flattener->renderer, NODE_COST) || !inherit(flattener, node, parent, &part)) {
        return false;
    }
    if (node->children[LK_UNDERLAYS] || node->children[LK_OVERLAYS]) {
        return draw_layers(flattener, node, parent, &part, out);
    }
    return !part.state || draw_own_image(flattener, &part, parent, &node->color, node->alpha, out);
}

/* The moving states keep their own timing, as they do in any other picture. */
static bool plan_frames(lk_renderer *renderer, const ListDraft *movers, Timeline *timeline) {
    lk_appearance holder = default_appearance;
    Interner *interner = &renderer->context->interner;
    bool is_whole =
        list_set(interner, &holder.children[LK_OVERLAYS], movers->entries, movers->count, renderer->error);
    const lk_appearance *look = appearance_finish(interner, &holder, is_whole, renderer->error);
    Scene scene;
    bool done = look && scene_build(renderer, look, &scene) &&
                timeline_plan(renderer, look, &scene, &(Scene){0}, timeline);
    record_release(look);
    return done;
}

/* `image` comes as the first frame. */
static lk_picture *draw_frames(Flattener *flattener, const lk_appearance *look, const Part *parent,
                               const Timeline *timeline, Image *image) {
    lk_renderer *renderer = flattener->renderer;
    lk_picture_info info = {.height = rect_height(image->area),
                            .facings = 1,
                            .facing_width = rect_width(image->area),
                            .frames = timeline->frames,
                            .plays = timeline->plays};
    lk_picture *picture = picture_new(&info, 1, renderer->error);
    for (int frame = 0; picture && frame < info.frames; frame++) {
        flattener->ms = timeline->starts[frame];
        if (frame > 0) {
            give_canvas(flattener, image);
            arena_reset(&renderer->scene_arena);
            if (!draw_node(flattener, look, parent, image)) {
                lk_picture_free(picture);
                return NULL;
            }
        }
        Image cell = image_placed(picture_cell(picture, frame, 0), 0, image->area.top);
        image_copy(&cell, image);
        image_zero_clear(&cell);
        picture->frame_ms[frame] = (uint32_t)MIN(timeline->starts[frame + 1] - flattener->ms, INT32_MAX);
    }
    if (picture) {
        picture_merge_repeats(picture);
    }
    return picture;
}

bool flatten(lk_renderer *renderer, const lk_appearance *look, const lk_appearance *defaults, bool is_still,
             lk_picture **picture, lk_error *error) {
    static const int64_t still[] = {0, 0};
    ListDraft movers = {0};
    Flattener flattener = {.renderer = renderer, .movers = is_still ? NULL : &movers};
    Part parent = {.icon_name = defaults->icon,
                   .state_name = defaults->icon_state,
                   .dir = defaults->dir ? defaults->dir : LK_SOUTH,
                   .blend_mode = defaults->blend_mode,
                   .color = &defaults->color};
    lk_draw_options options = {.size = sizeof options, .motion = LK_ANIMATED};
    Timeline timeline = {.starts = still, .frames = 1};
    Image image = {0};
    bool done = job_start(renderer, &options, error) && draw_node(&flattener, look, &parent, &image) &&
                (movers.count == 0 || plan_frames(renderer, &movers, &timeline));
    flattener.movers = NULL;
    *picture = NULL;
    if (done && image.pixels) {
        *picture = draw_frames(&flattener, look, &parent, &timeline, &image);
        done = *picture != NULL;
    }
    give_canvas(&flattener, &image);
    list_draft_free(&movers);
    job_finish(renderer);
    return done;
}
