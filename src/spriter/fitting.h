/* A fitting: a character with states tried on and layers hidden, as JSON (docs/protocol.md#fittings). */
#ifndef SPRITER_FITTING_H
#define SPRITER_FITTING_H

#include "spriter/trials.h"

#include <likeness/preview.h>

/* Its text is borrowed from the document. Any of it may be NULL. */
typedef struct {
    JsonDocument document;
    const lk_character *character;
    lk_trial trials[MOST_TRIALS];
    size_t trial_count;
    const Json *hidden;
    const char *only;
    const char *kind, *id, *title; /* Of a line-up's or a thumbnail's entry. */
    bool is_partial;
} Fitting;

/* Free it even after a failure. `warnings` may be NULL, and hears of its look too. */
bool fitting_read(Fitting *fitting, const lk_wardrobe *wardrobe, Span text, const lk_warnings *warnings,
                  lk_error *error);
void fitting_free(Fitting *fitting);

const lk_appearance *fitting_look(const Fitting *fitting, lk_context *context, lk_error *error);
/* {"layers", "warnings"}: every layer, hidden or not, from the bottom up. */
bool fitting_layers(const Fitting *fitting, lk_renderer *renderer, lk_work_limits limits, lk_bytes *json,
                    lk_error *error);

#endif
