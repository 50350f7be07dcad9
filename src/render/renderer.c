#include "render/renderer.h"

#include "appearance/constants.h"
#include "base/bounds.h"
#include "base/hash.h"
#include "icon/library.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_WARNINGS = 100, DEFAULT_BLOOM = 2, DEFAULT_FPS = 20, MOST_FPS = 100 };
enum { MOST_EXTRA_ICON_COST = 32 << 20, LEAST_ICON_COST = 4096 };

enum { MOST_KEPT_NAME_BYTES = 64 << 10 };

typedef struct {
    TableLink link, file_link;
    CacheEntry *entry;
    uint64_t job_number; /* Of the last job that used it. */
    bool is_file;
    char name[];
} PinnedIcon;

lk_renderer *lk_renderer_new(lk_context *context, lk_error *error) {
    lk_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        error_set_memory(error);
        return NULL;
    }
    renderer->context = context;
    renderer->painter.kernels = kernels_for(context->cpu);
    cache_lease_init(&renderer->lease, &context->cache);
    return renderer;
}

void lk_renderer_free(lk_renderer *renderer) {
    if (renderer) {
        surface_pool_free(&renderer->painter.surfaces);
        png_encoder_free(&renderer->encoder);
        cache_lease_free(&renderer->lease);
        arena_free(&renderer->icon_arena);
        arena_free(&renderer->job_arena);
        arena_free(&renderer->scene_arena);
        table_free(&renderer->icons);
        table_free(&renderer->icon_files);
        table_free(&renderer->warnings_given);
        free(renderer);
    }
}

static bool check_range(const char *name, int value, int lowest, int highest, lk_error *error) {
    return (value >= lowest && value <= highest) ||
           FAIL(error, LK_ERROR_INPUT, "%s is %d, which is outside %d to %d", name, value, lowest, highest);
}

static uint64_t lowered(uint64_t limit, uint64_t wanted) {
    return wanted ? MIN(wanted, limit) : limit;
}

static void forget_icons(lk_renderer *renderer) {
    table_clear(&renderer->icons);
    arena_free(&renderer->icon_arena);
    renderer->lacks_an_icon = false;
}

bool job_start(lk_renderer *renderer, const lk_draw_options *options, lk_error *error) {
    lk_draw_options *chosen = &renderer->options;
    copy_options(chosen, sizeof *chosen, options);
    if (!cache_lease_resume(&renderer->lease)) {
        forget_icons(renderer);
    }
    renderer->job_number++;
    renderer->error = error;
    renderer->operations = 0;
    chosen->limits.operations = lowered(MAX_LOOK_OPERATIONS, chosen->limits.operations);
    chosen->limits.surface_bytes = lowered(MAX_SURFACE_BYTES, chosen->limits.surface_bytes);
    chosen->fps = chosen->fps ? chosen->fps : DEFAULT_FPS;
    if (!check_range("bloom", chosen->bloom, LK_NO_BLOOM, LK_MOST_BLOOM, error)) {
        return false;
    }
    chosen->bloom = chosen->bloom ? MAX(chosen->bloom, 0) : DEFAULT_BLOOM;
    if (!check_range("facing", chosen->facing, 0, HIGHEST_DIR, error)) {
        return false;
    }
    chosen->facing = dir_shown(chosen->facing);
    return check_range("canvas", (int)chosen->canvas, 0, LK_CANVAS_TILE, error) &&
           check_range("lights", (int)chosen->lights, 0, LK_GLOW_MASK, error) &&
           check_range("motion", (int)chosen->motion, 0, LK_TURNTABLE, error) &&
           check_range("fps", chosen->fps, 1, MOST_FPS, error) &&
           (chosen->time_ms >= 0 || FAIL(error, LK_ERROR_INPUT, "the time is before the start"));
}

void job_finish(lk_renderer *renderer) {
    if (renderer->context->rechecks_files || renderer->lacks_an_icon ||
        arena_bytes(&renderer->icon_arena) > MOST_KEPT_NAME_BYTES) {
        cache_lease_end(&renderer->lease);
        forget_icons(renderer);
    } else {
        cache_lease_pause(&renderer->lease);
    }
    renderer->extra_icon_cost = 0;
    table_clear(&renderer->icon_files);
    table_clear(&renderer->warnings_given);
    arena_reset(&renderer->job_arena);
    arena_reset(&renderer->scene_arena);
}

static bool is_icon_named(const TableLink *link, const void *name) {
    return strcmp(((const PinnedIcon *)link)->name, name) == 0;
}

/* The roots hold only so many files, but a short look can name any number of other icons: inline ones,
 * greyscale ones, and one file in ever new spellings. They count whether or not the cache had them, so that a
 * look is always drawn or always refused. */
static bool count_icon(lk_renderer *renderer, PinnedIcon *pinned) {
    const lk_icon *icon = cache_value(pinned->entry);
    if (pinned->is_file && !table_find(&renderer->icon_files, icon->file_hash, NULL, NULL)) {
        return table_insert(&renderer->icon_files, &pinned->file_link, icon->file_hash) ||
               FAIL_MEMORY(renderer->error);
    }
    renderer->extra_icon_cost += MAX(icon->load_cost, LEAST_ICON_COST);
    return renderer->extra_icon_cost <= MOST_EXTRA_ICON_COST ||
           FAIL(renderer->error, LK_ERROR_LIMIT,
                "past the limit of 32 M pixels of inline, greyscale and repeated icons in a picture");
}

static PinnedIcon *pin_icon(lk_renderer *renderer, Span name, uint64_t hash) {
    PinnedIcon *icon = arena_take(&renderer->icon_arena, sizeof *icon + name.length + 1);
    if (!icon || !table_insert(&renderer->icons, &icon->link, hash)) {
        error_set_memory(renderer->error);
        return NULL;
    }
    memcpy(icon->name, name.start, name.length + 1);
    icon->job_number = 0;
    icon->is_file = library_is_file(renderer->context, icon->name);
    CacheEntry *entry = library_acquire(renderer->context, icon->name, renderer->error);
    icon->entry = entry && cache_lease_add(&renderer->lease, entry, renderer->error) ? entry : NULL;
    return icon;
}

CacheEntry *job_icon(lk_renderer *renderer, const char *name) {
    size_t length = strlen(name);
    /* An inline icon's name is all of its file, and many children may inherit it. */
    if (!job_spend(renderer, (double)length / 4)) {
        return NULL;
    }
    uint64_t hash = hash_bytes(name, length, 0);
    PinnedIcon *icon = table_find(&renderer->icons, hash, is_icon_named, name);
    icon = icon ? icon : pin_icon(renderer, (Span){name, length}, hash);
    if (!icon || !icon->entry) {
        renderer->lacks_an_icon = true;
        return NULL;
    }
    bool is_counted = icon->job_number == renderer->job_number;
    icon->job_number = renderer->job_number;
    return is_counted || count_icon(renderer, icon) ? icon->entry : NULL;
}

bool job_should_warn(lk_renderer *renderer, const char *matter, const char *detail) {
    if (!renderer->options.warnings.report || renderer->warnings_given.count == MOST_WARNINGS) {
        return false;
    }
    uint64_t hash = hash_bytes(detail, strlen(detail), hash_text(matter));
    if (table_find(&renderer->warnings_given, hash, NULL, NULL)) {
        return false;
    }
    TableLink *given = arena_take(&renderer->job_arena, sizeof *given);
    return given && table_insert(&renderer->warnings_given, given, hash);
}

bool job_spend(lk_renderer *renderer, double operations) {
    uint64_t limit = renderer->options.limits.operations;
    if (operations > (double)(limit - renderer->operations)) {
        return FAIL(renderer->error, LK_ERROR_LIMIT,
                    "drawing it would pass the limit of %" PRIu64 " pixel operations", limit);
    }
    renderer->operations += (uint64_t)operations;
    return true;
}

bool job_check_surfaces(lk_renderer *renderer, double bytes) {
    uint64_t limit = renderer->options.limits.surface_bytes;
    bool in_mebibytes = limit % MEBIBYTE == 0;
    return bytes <= (double)limit ||
           FAIL(renderer->error, LK_ERROR_LIMIT,
                "drawing it would pass the limit of %" PRIu64 " %s of surfaces",
                in_mebibytes ? limit / MEBIBYTE : limit, in_mebibytes ? "MiB" : "bytes");
}

bool job_check_canvas(lk_renderer *renderer, Rect canvas) {
    return MAX(rect_width(canvas), rect_height(canvas)) <= MAX_FACING_SIDE ||
           FAIL(renderer->error, LK_ERROR_LIMIT, "a facing of %dx%d is past the limit of %dx%d",
                rect_width(canvas), rect_height(canvas), MAX_FACING_SIDE, MAX_FACING_SIDE);
}

void *scene_take(lk_renderer *renderer, size_t count, size_t each) {
    void *taken = arena_array(&renderer->scene_arena, count, each);
    if (!taken) {
        error_set_memory(renderer->error);
    }
    return taken;
}
