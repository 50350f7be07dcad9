/* Finds each item's pixels, sets up its filters, and measures it. */
#include "icon/library.h"
#include "render/filters.h"
#include "render/walk.h"

/* How deeply groups and render targets may nest, since drawing recurses into them. */
enum { DEEPEST_ITEM = 256, MOST_FILTERS = 200000 };

typedef struct {
    Walk *walk;
    int nesting;
} Resolver;

typedef struct {
    const char *icon, *state, *render_source;
    bool is_own_state;
    bool takes_any_state;     /* A filter cannot name one, so the first serves if none is unnamed. */
    bool is_made_of_overlays; /* Such as a human, whose own icon has no unnamed state. */
} SourceNames;

static bool resolve(Resolver *resolver, Item *item);

static bool resolve_within(Resolver *resolver, Item *outer, Item *inner) {
    resolver->nesting++;
    bool done = resolver->nesting > DEEPEST_ITEM || resolve(resolver, inner);
    outer->depth = MAX(outer->depth, inner->depth + 1);
    bool fits = MAX(resolver->nesting, outer->depth) <= DEEPEST_ITEM;
    resolver->nesting--;
    return done && (fits || FAIL(resolver->walk->renderer->error, LK_ERROR_LIMIT,
                                 "groups and render sources nest past the limit of %d", DEEPEST_ITEM));
}

/* A `render_source` shows its target's own colour, transform and filters, but not the target's place or
 * what it inherits. */
static Item *new_rendered_target(lk_renderer *renderer, const Item *target) {
    Item *rendered_target = scene_take(renderer, 1, sizeof *rendered_target);
    if (rendered_target) {
        memcpy(rendered_target, target, offsetof(Item, resolution));
        rendered_target->next = NULL;
        rendered_target->style = style_of(target->node);
        /* This undoes what placing a sprite subtracts. */
        rendered_target->style.offset =
            target->kind == SPRITE ? (Point){target->node->icon_w, target->node->icon_z} : (Point){0, 0};
        /* A hidden target multiplies a clear surface, which leaves nothing. */
        bool is_lost = item_is_hidden_target(target) && target->kind != PLANE_GROUP &&
                       target->style.blend_mode == BLEND_MULTIPLY;
        rendered_target->style.blend_mode = is_lost ? BLEND_MULTIPLY : 0;
    }
    return rendered_target;
}

static bool find_rendered_target(Resolver *resolver, Item *item, const char *name, Source *source) {
    lk_renderer *renderer = resolver->walk->renderer;
    RenderTarget *target = walk_find_target(resolver->walk, name);
    if (!target) {
        if (job_should_warn(renderer, "render_source", name)) {
            report_warning(&renderer->options.warnings, "nothing has the render_target \"%.200s\"", name);
        }
        return true;
    }
    if (!target->rendered_target) {
        item_list_sort(&target->item->members);
        target->rendered_target = new_rendered_target(renderer, target->item);
    }
    if (target->rendered_target && target->rendered_target->resolution == RESOLVING) {
        return FAIL(renderer->error, LK_ERROR_INPUT, "render_source \"%.200s\" is part of a cycle", name);
    }
    if (!target->rendered_target || !resolve_within(resolver, item, target->rendered_target)) {
        return false;
    }
    source->rendered_target = target->rendered_target;
    source->frame = target->rendered_target->source.frame;
    source->bounds = target->rendered_target->placed;
    return true;
}

/* The binding writes an icon that a game has made to a file that is named by its hash. */
static bool was_made_by_game(const char *icon) {
    enum { HASH_DIGITS = 32 };
    const char *name = strrchr(icon, '/') ? strrchr(icon, '/') + 1 : icon;
    return library_is_made(icon) ||
           (strspn(name, "0123456789abcdef") == HASH_DIGITS && text_equal(name + HASH_DIGITS, ".dmi"));
}

static void warn_missing_state(Walk *walk, const SourceNames *names, const Source *source) {
    lk_renderer *renderer = walk->renderer;
    const lk_icon *icon = cache_value(source->icon);
    const char *label = icon_label(names->icon);
    const char *state = names->state ? names->state : "";
    bool is_lone_image = icon->info.state_count == 1 && was_made_by_game(names->icon);
    bool is_expected = icon->is_plain_png || (!*state && names->is_made_of_overlays) ||
                       (source->state && (is_lone_image || !names->is_own_state));
    if (!is_expected && job_should_warn(renderer, label, state)) {
        lk_error missing;
        icon_explain_missing_state(icon, state, &missing);
        report_warning(&renderer->options.warnings, "%s: %s (%s is drawn)", label, missing.message,
                       source->state ? "the unnamed state" : "nothing");
    }
}

static bool find_state(Walk *walk, const Item *item, const SourceNames *names, Source *source) {
    lk_renderer *renderer = walk->renderer;
    source->icon = job_icon(renderer, names->icon);
    if (!source->icon || !job_spend(renderer, names->state ? (double)strlen(names->state) / 4 : 0)) {
        return false;
    }
    const lk_icon *icon = cache_value(source->icon);
    const char *caveat = icon_caveat(icon, names->icon);
    if (caveat && job_should_warn(renderer, "caveat", icon_label(names->icon))) {
        report_warning(&renderer->options.warnings, "%s: %s", icon_label(names->icon), caveat);
    }
    source->state = icon_find_state(icon, names->state ? names->state : "", item->is_walking);
    if (!source->state && names->takes_any_state && icon->info.state_count > 0) {
        source->state = icon->states;
    } else if (!source->state) {
        source->state = icon_find_state(icon, "", item->is_walking);
        warn_missing_state(walk, names, source);
    }
    source->top = TILE - icon->info.height;
    source->frame = (Rect){0, source->top, icon->info.width, TILE};
    source->bounds = source->state ? source->frame : (Rect){0};
    source->is_held = source->state && source->state->facts.movement && !item->is_walking;
    return true;
}

static bool find_source(Resolver *resolver, Item *item, const SourceNames *names, Source *source) {
    lk_renderer *renderer = resolver->walk->renderer;
    *source = (Source){.dir = item->dir, .frame = TILE_RECT};
    if (names->render_source) {
        return find_rendered_target(resolver, item, names->render_source, source);
    }
    if (names->icon) {
        return find_state(resolver->walk, item, names, source);
    }
    if (names->is_own_state && *names->state && job_should_warn(renderer, "no icon", names->state)) {
        report_warning(&renderer->options.warnings, "the icon_state \"%.200s\" has no icon to come from",
                       names->state);
    }
    return true;
}

static void centre_source(Source *source, Point centre) {
    Point own = rect_centre(source->frame);
    int x = to_pixel(centre.x - own.x);
    int y = to_pixel(centre.y - own.y);
    source->left += x;
    source->top += y;
    source->frame = rect_moved(source->frame, x, y);
    source->bounds = rect_moved(source->bounds, x, y);
}

static void warn_small_map(lk_renderer *renderer, const Item *item, const AppliedFilter *applied) {
    Rect map = applied->second.frame;
    Rect sprite = item->source.frame;
    const char *label = icon_label(applied->filter->icon);
    if ((rect_width(map) < rect_width(sprite) || rect_height(map) < rect_height(sprite)) &&
        job_should_warn(renderer, "displace", label)) {
        report_warning(&renderer->options.warnings,
                       "%s: a displacement map of %dx%d is smaller than its sprite of %dx%d, and moves "
                       "nothing outside itself",
                       label, rect_width(map), rect_height(map), rect_width(sprite), rect_height(sprite));
    }
}

static bool find_second(Resolver *resolver, Item *item, AppliedFilter *applied) {
    const Filter *filter = applied->filter;
    SourceNames names = {filter->icon,
                         filter->icon_state,
                         filter->render_source,
                         filter->icon_state != NULL,
                         filter->icon_state == NULL,
                         false};
    if (!find_source(resolver, item, &names, &applied->second)) {
        return false;
    }
    /* In the client, a filter's icon ignores the facing. With `icon_state`, our own key, it follows it. */
    applied->second.dir = filter->icon_state ? item->dir : LK_SOUTH;
    centre_source(&applied->second, applied->centre);
    if (filter->type == FILTER_DISPLACE && applied->second.state) {
        warn_small_map(resolver->walk->renderer, item, applied);
    }
    return true;
}

static bool lacks_its_image(lk_renderer *renderer, const Filter *filter) {
    bool lacks = filter_takes_image(filter) && !filter->icon && !filter->render_source;
    const char *type = filter_type_name((FilterType)filter->type);
    if (lacks && job_should_warn(renderer, "filter", type)) {
        report_warning(&renderer->options.warnings,
                       "a filter of type \"%s\" has no icon or render_source, and does nothing", type);
    }
    return lacks;
}

static Point middle_of(const Item *item, const AppliedFilter *last, Rect surface) {
    /* A plane's surface is the view, which is taken to be centred on the tile. */
    if (item->kind == PLANE_GROUP || rect_is_empty(surface)) {
        return rect_centre(item->source.frame);
    }
    /* A displacement grows the surface only where its map could move a pixel, by our own choice. */
    return last && last->filter->type == FILTER_DISPLACE ? last->middle : rect_centre(surface);
}

static bool add_filter(Resolver *resolver, Item *item, const Filter *filter) {
    AppliedFilter *applied = &item->applied_filters[item->applied_count];
    AppliedFilter *last = item->applied_count ? applied - 1 : NULL;
    if (lacks_its_image(resolver->walk->renderer, filter) ||
        (last && (filter_is_skipped(filter) || filter_join(last, filter)))) {
        return true;
    }
    /* A first filter that is skipped moves nothing, but its node is still sampled as a filtered one. */
    applied->filter = applied->joined[0] = filter;
    applied->joined_count = !filter_is_skipped(filter);
    applied->on_plane_master = item->kind == PLANE_GROUP;
    applied->in = last ? last->out : item->bounds;
    applied->middle = middle_of(item, last, applied->in);
    Point centre = filter->type == FILTER_ALPHA ? applied->middle : rect_centre(item->source.frame);
    applied->centre = (Point){centre.x + filter->x, centre.y - filter->y};
    if (filter_takes_image(filter) && !find_second(resolver, item, applied)) {
        return false;
    }
    filter_measure(applied);
    item->applied_count++;
    return true;
}

static bool resolve_filters(Resolver *resolver, Item *item) {
    lk_renderer *renderer = resolver->walk->renderer;
    size_t count = list_count(item->filters);
    resolver->walk->applied_count += count;
    if (resolver->walk->applied_count > MOST_FILTERS) {
        return FAIL(renderer->error, LK_ERROR_LIMIT, "past the limit of %d filters in a look", MOST_FILTERS);
    }
    item->applied_filters = scene_take(renderer, count, sizeof *item->applied_filters);
    bool done = item->applied_filters != NULL;
    for (size_t i = 0; done && i < count; i++) {
        const Filter *filter = list_at(item->filters, i);
        done = (item->kind == GLOW_GROUP && filter->type != FILTER_DISPLACE) ||
               add_filter(resolver, item, filter);
    }
    return done;
}

static bool resolve_members(Resolver *resolver, Item *group) {
    item_list_sort(&group->members);
    for (Item *member = group->members.first; member; member = member->next) {
        if (!resolve_within(resolver, group, member)) {
            return false;
        }
        group->bounds = rect_union(group->bounds, member->placed);
        group->span = rect_union(group->span, member->reach);
    }
    return true;
}

static bool resolve(Resolver *resolver, Item *item) {
    if (item->resolution == RESOLVED) {
        return true;
    }
    const lk_appearance *node = item->node;
    if (item->resolution == RESOLVING) {
        return FAIL(resolver->walk->renderer->error, LK_ERROR_INPUT,
                    "a render_source is part of a cycle: it lies inside its own render_target");
    }
    item->resolution = RESOLVING;
    SourceNames names = {item->icon_name,
                         item->state_name,
                         item->kind == PLANE_GROUP ? NULL : node->render_source,
                         item->kind == SPRITE && item->state_name && item->state_name == node->icon_state,
                         false,
                         node->children[LK_OVERLAYS] != NULL};
    if (!find_source(resolver, item, &names, &item->source)) {
        return false;
    }
    if (item->kind == SPRITE) {
        item->bounds = item->source.bounds;
        item->span = item->source.rendered_target ? item->source.rendered_target->reach : item->bounds;
    } else if (!resolve_members(resolver, item)) {
        return false;
    }
    if (item->filters && !resolve_filters(resolver, item)) {
        return false;
    }
    if (item->kind == GROUP && !item->applied_count &&
        !item_find_lone_icon(item, &resolver->walk->renderer->scene_arena)) {
        return FAIL_MEMORY(resolver->walk->renderer->error);
    }
    item_place(item);
    item->resolution = RESOLVED;
    return true;
}

bool item_resolve(Walk *walk, Item *item) {
    return resolve(&(Resolver){walk, 0}, item);
}
