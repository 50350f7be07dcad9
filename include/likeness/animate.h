/* BYOND's animate(). An appearance's own vars are where its `animate` steps start (docs/looks.md). */
#ifndef LIKENESS_ANIMATE_H
#define LIKENESS_ANIMATE_H

#include "appearance.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lk_step_options {
    size_t size;
    double time, delay; /* In tenths of a second. */
    int easing, flags;  /* BYOND's numbers. */
    int loop;           /* On a sequence's first step: how often it plays; -1 for ever. */
} lk_step_options;

/* Adds a step that ends on the whole of `target`, which is NULL for an ANIMATION_SLICE. For steps that change
 * single vars or have a tag, set `animate` as JSON. */
LK_API bool lk_object_animate(lk_object *object, const lk_appearance *target, const lk_step_options *options,
                              lk_error *error);

/* What is on screen `ms` after the start, at every depth, with no steps left in it. A new animation that
 * should carry on from there starts from this. */
LK_API const lk_appearance *lk_appearance_at(const lk_appearance *appearance, double ms, lk_error *error);

/* The true appearance: where every sequence ends. ANIMATION_END_NOW starts from this. */
LK_API const lk_appearance *lk_appearance_settled(const lk_appearance *appearance, lk_error *error);

/* How far along a step is, for `part` of its time from 0 to 1. Some curves overshoot. */
LK_API double lk_ease(int easing, double part);

#ifdef __cplusplus
}
#endif

#endif
