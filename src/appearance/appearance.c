#include "appearance/appearance.h"

#include "appearance/steps.h"
#include "base/bounds.h"
#include "base/context.h"

#include <likeness/emissive.h>

_Static_assert(offsetof(lk_appearance, children) == 15 * sizeof(void *) &&
                   offsetof(lk_appearance, transform) == (15 + 7) * sizeof(void *),
               "APPEARANCE_SHAPE counts the texts and references");

const lk_appearance default_appearance = {
    .transform = {1, 0, 0, 0, 1, 0},
    .color = COLOR_WHITE,
    .layer = FLOAT_LAYER,
    .alpha = 255,
    .maptext_width = 32,
    .maptext_height = 32,
    .plane = FLOAT_PLANE,
    .emissive_plane = LK_EMISSIVE_PLANE,
    .animate_movement = 1,
    .mouse_opacity = 1,
};

double appearance_opacity(const lk_appearance *appearance) {
    return appearance->alpha == 255 || !color_passes_alpha(&appearance->color) ? 1
                                                                               : appearance->alpha / 255.0;
}

void appearance_rewrite_matrix_alpha(lk_appearance *draft) {
    float *own = &draft->color.rows[ALPHA][ALPHA];
    unsigned alpha = to_byte(draft->alpha / 255.0);
    if (!color_passes_alpha(&draft->color) && (*own > 1 || to_byte(*own) != alpha)) {
        *own = (float)alpha / 255;
    }
}

/* BYOND keeps a diagonal matrix as a plain colour and an alpha, in bytes. */
static void settle_color(lk_appearance *vars) {
    vars->alpha = vars->alpha >= 255 ? 255 : (float)to_byte(vars->alpha / 255.0);
    if (vars->alpha != 255) {
        appearance_rewrite_matrix_alpha(vars);
    }
    if (!color_equal(&vars->color, &default_appearance.color) && color_is_plain(&vars->color)) {
        vars->alpha = (float)to_byte(appearance_opacity(vars) * vars->color.rows[ALPHA][ALPHA]);
        vars->color = color_from_pixel(color_to_pixel(&vars->color) | 0xff000000);
    }
}

static void count_child(lk_appearance *vars, const lk_appearance *child) {
    if (child) {
        vars->node_count = MIN(vars->node_count + child->node_count, MAX_LOOK_NODES + 1);
        vars->depth = (uint16_t)MAX(vars->depth, child->depth + 1);
        vars->holds |= child->holds;
    }
}

static void count_children(lk_appearance *vars, const lk_list *list) {
    for (size_t i = 0, count = list_count(list); i < count; i++) {
        count_child(vars, list_at(list, i));
    }
}

static const lk_appearance *measure_and_intern(Interner *interner, lk_appearance *vars, lk_error *error) {
    if (list_count(vars->filters) > MAX_NODE_FILTERS) {
        error_set(error, LK_ERROR_LIMIT, "past the limit of %d filters on one node", MAX_NODE_FILTERS);
        return NULL;
    }
    if (!steps_check_count(list_count(vars->animate), error)) {
        return NULL;
    }
    vars->node_count = 1;
    vars->depth = 1;
    vars->holds = (uint16_t)((vars->animate ? HOLDS_STEPS : 0) | (vars->facings ? HOLDS_FACINGS : 0));
    for (int which = 0; which < CHILD_LISTS; which++) {
        count_children(vars, vars->children[which]);
    }
    count_children(vars, vars->facings);
    for (size_t i = 0; i < list_count(vars->animate); i++) {
        count_child(vars, ((const Step *)list_at(vars->animate, i))->to);
    }
    if (vars->depth > MAX_LOOK_DEPTH) {
        error_set(error, LK_ERROR_LIMIT, "nested past the limit of %d levels deep", MAX_LOOK_DEPTH);
        return NULL;
    }
    if (vars->node_count > MAX_LOOK_NODES) {
        error_set(error, LK_ERROR_LIMIT, "past the limit of %d nodes in a look", MAX_LOOK_NODES);
        return NULL;
    }
    return intern(interner, APPEARANCE_SHAPE, vars, error);
}

const lk_appearance *appearance_intern(Interner *interner, const lk_appearance *draft, lk_error *error) {
    lk_appearance vars = *draft;
    settle_color(&vars);
    return measure_and_intern(interner, &vars, error);
}

const lk_appearance *appearance_intern_as_written(Interner *interner, const lk_appearance *draft,
                                                  lk_error *error) {
    lk_appearance vars = *draft;
    return measure_and_intern(interner, &vars, error);
}

const lk_appearance *appearance_finish(Interner *interner, lk_appearance *draft, bool is_whole,
                                       lk_error *error) {
    settle_color(draft);
    const lk_appearance *appearance = is_whole ? measure_and_intern(interner, draft, error) : NULL;
    draft_release_references(APPEARANCE_SHAPE, draft);
    return appearance;
}

const lk_appearance *appearance_in_arena(Interner *interner, lk_appearance *draft, Arena *arena,
                                         lk_error *error) {
    settle_color(draft);
    draft->node_count = draft->depth = 1;
    draft->holds = 0;
    return record_in_arena(interner, APPEARANCE_SHAPE, draft, arena, error);
}

lk_appearance appearance_draft(const lk_appearance *appearance) {
    draft_retain_references(APPEARANCE_SHAPE, appearance);
    return *appearance;
}

const lk_appearance *lk_appearance_new(lk_context *context, const char *icon, const char *icon_state,
                                       lk_error *error) {
    lk_appearance vars = default_appearance;
    vars.icon = icon && *icon ? icon : NULL;
    vars.icon_state = icon_state;
    return appearance_intern(&context->interner, &vars, error);
}

const lk_appearance *lk_appearance_retain(const lk_appearance *appearance) {
    return record_retain(appearance);
}

void lk_appearance_release(const lk_appearance *appearance) {
    record_release(appearance);
}

uint64_t lk_appearance_id(const lk_appearance *appearance) {
    return record_id(appearance);
}

const lk_list *lk_appearance_children(const lk_appearance *appearance, lk_children which) {
    return (size_t)which < CHILD_LISTS ? appearance->children[which] : NULL;
}
