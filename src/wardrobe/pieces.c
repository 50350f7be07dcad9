#include "wardrobe/pieces.h"

#include "base/util.h"
#include "icon/library.h"
#include "wardrobe/pattern.h"

#include <math.h>

struct HeldIcon {
    HeldIcon *next;
    const char *name;
    CacheEntry *entry;
};

static const HeldIcon *hold_icon(Collector *collector, const char *name) {
    for (const HeldIcon *held = collector->icons; held; held = held->next) {
        if (strcmp(held->name, name) == 0) {
            return held;
        }
    }
    HeldIcon *held = arena_take(&collector->arena, sizeof *held);
    const char *copy = arena_text(&collector->arena, name, strlen(name));
    if (!held || !copy) {
        error_set_memory(collector->error);
        return NULL;
    }
    *held = (HeldIcon){collector->icons, copy, library_acquire(collector->context, name, collector->error)};
    collector->icons = held->entry ? held : collector->icons;
    return held->entry ? held : NULL;
}

void collector_free(Collector *collector) {
    for (const HeldIcon *held = collector->icons; held; held = held->next) {
        cache_unpin(held->entry);
    }
    collector->icons = NULL;
    list_draft_free(&collector->looks);
    buffer_free(&collector->pieces);
    arena_free(&collector->arena);
}

bool collect_piece(Collector *collector, const Piece *piece) {
    Piece copy = *piece; /* It may be one of those that are about to move. */
    buffer_append(&collector->pieces, &copy, sizeof copy);
    return !collector->pieces.failed || FAIL_MEMORY(collector->error);
}

bool set_pieces_aside(Collector *collector, size_t first, const Piece **pieces, size_t *count) {
    *count = piece_count(collector) - first;
    Piece *copies = arena_array(&collector->arena, *count, sizeof *copies);
    for (size_t i = 0; copies && i < *count; i++) {
        copies[i] = *piece_at(collector, first + i);
    }
    keep_pieces(collector, first);
    *pieces = copies;
    return copies || FAIL_MEMORY(collector->error);
}

static bool collect_halves(Collector *collector, const Wearing *wearing, const Sprite *sprite, Piece *piece) {
    piece->layer = sprite->layer != 0 ? sprite->layer : wearing->layer;
    piece->stencils[LEG_HALF] = NULL;
    if (piece->layer != 0) {
        return collect_piece(collector, piece);
    }
    const ZoneRule *rule = &collector->wardrobe->zones[piece->zone == NO_ZONE ? CHEST : piece->zone];
    if (rule->far.icon) {
        piece->layer = rule->far_layer;
        piece->stencils[LEG_HALF] = &rule->far;
        if (!collect_piece(collector, piece)) {
            return false;
        }
        piece->stencils[LEG_HALF] = &rule->near;
    }
    piece->layer = rule->layer;
    return collect_piece(collector, piece);
}

/* Leaves the suffix on `name`. */
static const IconState *find_suffixed(const lk_icon *icon, char name[PATH_SIZE], size_t stem,
                                      const char *suffix) {
    size_t length = MIN(strlen(suffix), PATH_SIZE - 1 - stem);
    memcpy(name + stem, suffix, length);
    name[stem + length] = '\0';
    return icon_find_state(icon, name, false);
}

static bool name_entry(const Entry *entry, lk_error *error) {
    return FAIL_WITHIN(error, "%s: %s \"%.80s\"", entry->origin, kind_names[entry->kind].name, entry->id);
}

static bool report_missing(Collector *collector, const Entry *entry, const HeldIcon *held,
                           const char *state) {
    lk_error missing;
    icon_explain_missing_state(cache_value(held->entry), state, &missing);
    error_prefix(&missing, "%s", icon_label(held->name));
    name_entry(entry, &missing);
    if (is_limb_set(entry->kind)) {
        return FAIL(collector->error, LK_ERROR_NOT_FOUND, "%s", missing.message);
    }
    report_warning(collector->warnings, "%s", missing.message);
    return true;
}

/* The colour of one pixel of the entry's first sprite, or nearly black where that is clear. */
static bool sample_color(Collector *collector, const Wearing *wearing, const Sprite *sprite, Pixel *color) {
    PatternScope scope = {collector->wardrobe, wearing->entry, &wearing->paints, wearing->zone, 0, 0};
    char name[PATH_SIZE];
    const Sprite *first = wearing->entry->sprites;
    const HeldIcon *held =
        pattern_expand(&scope, first->icon, name, collector->error) ? hold_icon(collector, name) : NULL;
    if (!held || !pattern_expand(&scope, first->state, name, collector->error)) {
        return name_entry(wearing->entry, collector->error);
    }
    const lk_icon *icon = cache_value(held->entry);
    const IconState *state = icon_find_state(icon, name, false);
    Image image = state ? icon_image(icon, state, 0, 0) : (Image){0};
    Pixel found = image_get(&image, sprite->sample_x - 1, icon->info.height - sprite->sample_y);
    *color = pixel_alpha(found) ? found | 0xff000000 : 0xff1d1d1d;
    return true;
}

static bool alter_color(Collector *collector, const Wearing *wearing, const Sprite *sprite, Piece *piece) {
    Pixel sampled = 0;
    if (sprite->sample_x && !sample_color(collector, wearing, sprite, &sampled)) {
        return false;
    }
    piece->color = sampled ? color_from_pixel(sampled) : piece->color;
    for (int i = RED; sprite->is_inverted && i <= BLUE; i++) {
        piece->color.rows[i][i] = roundf((1 - piece->color.rows[i][i]) * 255) / 255;
    }
    return true;
}

/* The first of its `instead` that suits the wearer and has the state, or else its own. */
static const HeldIcon *choose_icon(Collector *collector, PatternScope *scope, const Sprite *sprite,
                                   const char *state) {
    char name[PATH_SIZE];
    for (const Alteration *other = sprite->instead; other; other = other->next) {
        if (!needs_met(other->when, scope->traits)) {
            continue;
        }
        const HeldIcon *held = pattern_expand(scope, other->source.icon, name, collector->error)
                                   ? hold_icon(collector, name)
                                   : NULL;
        if (!held || icon_find_state(cache_value(held->entry), state, false)) {
            return held;
        }
    }
    return pattern_expand(scope, sprite->icon, name, collector->error) ? hold_icon(collector, name) : NULL;
}

static void add_cuts(const Sprite *sprite, Traits traits, Piece *piece) {
    int next = FIRST_CUT;
    for (const Alteration *cut = sprite->cuts; cut && next < STENCILS; cut = cut->next) {
        if (needs_met(cut->when, traits)) {
            piece->stencils[next++] = &cut->source;
        }
    }
}

static bool collect_tints(Collector *collector, const Wearing *wearing, const Sprite *sprite, Piece *piece,
                          const HeldIcon *held, char name[PATH_SIZE]) {
    size_t stem = strlen(name);
    bool has_any = sprite->is_optional;
    for (size_t i = sprite->tint_count; i > 0; i--) {
        piece->tint = &sprite->tints[sprite->tint_count - i];
        const IconState *state = find_suffixed(cache_value(held->entry), name, stem, piece->tint->suffix);
        if (!state) {
            continue;
        }
        has_any = true;
        piece->state = state->facts.name;
        piece->color = piece->tint->form == UNTINTED && wearing->tints_with_skin
                           ? color_from_pixel(wearing->paints.body[SKIN])
                           : tint_matrix(piece->tint, &wearing->paints);
        if (!alter_color(collector, wearing, sprite, piece) ||
            !collect_halves(collector, wearing, sprite, piece)) {
            return false;
        }
    }
    find_suffixed(cache_value(held->entry), name, stem, has_any ? "" : sprite->tints[0].suffix);
    return has_any || report_missing(collector, wearing->entry, held, name);
}

bool collect_sprite(Collector *collector, const Wearing *wearing, const Sprite *sprite, Zone zone,
                    unsigned parts) {
    PatternScope scope = {collector->wardrobe, wearing->entry, &wearing->paints, zone, wearing->traits, 0};
    scope.traits = sprite->zones && wearing->zone_traits ? wearing->zone_traits[zone] : wearing->traits;
    bool is_seen = parts & (sprite->over_markings ? OVER_MARKINGS : BENEATH_MARKINGS);
    bool is_lit = parts & LIGHTS && sprite->lights;
    if (!needs_met(sprite->when, scope.traits) || !(is_seen || is_lit)) {
        return true;
    }
    char name[PATH_SIZE];
    const HeldIcon *held = pattern_expand(&scope, sprite->state, name, collector->error)
                               ? choose_icon(collector, &scope, sprite, name)
                               : NULL;
    if (!held) {
        return name_entry(wearing->entry, collector->error);
    }
    const lk_icon *icon = cache_value(held->entry);
    Piece piece = {.icon = held->name,
                   .width = icon->info.width,
                   .height = icon->info.height,
                   .entry = wearing->entry,
                   .x = sprite->x,
                   .y = sprite->y,
                   .alpha = sprite->alpha * (1 - wearing->fade),
                   .zone = zone,
                   .follows_zone = zone != NO_ZONE && zone == wearing->zone,
                   .glow = wearing->glows ? BLOOMING_GLOW : sprite->glow,
                   .blocks = sprite->blocks,
                   .stencils[COVERING] = wearing->covering};
    add_cuts(sprite, scope.traits, &piece);
    size_t stem = strlen(name);
    if (is_seen && !collect_tints(collector, wearing, sprite, &piece, held, name)) {
        return false;
    }
    const IconState *lights =
        is_lit && !icon->is_plain_png ? find_suffixed(icon, name, stem, sprite->lights) : NULL;
    if (lights) {
        piece.state = lights->facts.name;
        piece.tint = NULL;
        piece.glow = BLOOMING_GLOW;
    }
    return !lights || collect_halves(collector, wearing, sprite, &piece);
}

/* After a failure: whether the entry that caused it may be left out. */
static bool can_do_without(const Collector *collector, const Entry *entry) {
    return collector->is_partial && collector->error->status != LK_ERROR_MEMORY &&
           !text_equal(collector->needed, entry->id);
}

bool collect_entry(Collector *collector, const Wearing *wearing, unsigned parts) {
    size_t count = piece_count(collector);
    bool done = true;
    for (size_t i = 0; done && i < wearing->entry->sprite_count; i++) {
        const Sprite *sprite = &wearing->entry->sprites[i];
        done = sprite->zones || collect_sprite(collector, wearing, sprite, wearing->zone, parts);
        for (unsigned left = sprite->zones & wearing->zones; done && left; left &= left - 1) {
            done = collect_sprite(collector, wearing, sprite, (Zone)__builtin_ctz(left), parts);
        }
    }
    if (!done && can_do_without(collector, wearing->entry)) {
        keep_pieces(collector, count);
        return true;
    }
    return done;
}

bool find_games_state(Collector *collector, const Piece *piece, lk_error *missing) {
    missing->status = LK_OK;
    if (!piece->look || !*piece->state || library_is_made(piece->icon)) {
        return true;
    }
    const HeldIcon *held = hold_icon(collector, piece->icon);
    const lk_icon *icon = held ? cache_value(held->entry) : NULL;
    if (icon && !icon->is_plain_png && !icon_find_state(icon, piece->state, false)) {
        icon_explain_missing_state(icon, piece->state, missing);
        error_prefix(missing, "%s: %s", piece->origin ? piece->origin : piece->entry->name,
                     icon_label(piece->icon));
    }
    return icon != NULL;
}

bool is_spared_as_unreadable(Collector *collector, const Piece *piece) {
    return collector->is_partial && !find_games_state(collector, piece, &(lk_error){0}) &&
           can_do_without(collector, piece->entry);
}

bool check_stencil(Collector *collector, const Stencil *stencil) {
    const HeldIcon *held = hold_icon(collector, stencil->icon);
    if (held && !icon_find_state(cache_value(held->entry), stencil->state, false)) {
        icon_explain_missing_state(cache_value(held->entry), stencil->state, collector->error);
        return FAIL_WITHIN(collector->error, "%s", icon_label(held->name));
    }
    return held != NULL;
}

const Stencil *collect_stencil(Collector *collector, const Entry *entry) {
    size_t count = piece_count(collector);
    Wearing wearing = {
        .entry = entry, .paints = paints_for(entry, NULL, plain_body_colors), .zone = NO_ZONE, .layer = -1};
    Stencil *stencil = arena_array(&collector->arena, 1, sizeof *stencil);
    if (!stencil) {
        error_set_memory(collector->error);
        return NULL;
    }
    bool done = collect_entry(collector, &wearing, BENEATH_MARKINGS | OVER_MARKINGS);
    if (piece_count(collector) > count) {
        *stencil = (Stencil){piece_at(collector, count)->icon, piece_at(collector, count)->state, 0};
    }
    keep_pieces(collector, count);
    return done ? stencil : NULL;
}
