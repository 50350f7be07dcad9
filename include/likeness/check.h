/* Finds the mistakes in a game's sprites (docs/checks.md). */
#ifndef LIKENESS_CHECK_H
#define LIKENESS_CHECK_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lk_check_format {
    LK_CHECK_TEXT = 0,  /* "file:line: message", a line for each fault. */
    LK_CHECK_JSON = 1,  /* What a baseline holds. */
    LK_CHECK_GITHUB = 2 /* An annotation for each fault. */
} lk_check_format;

typedef struct lk_check_options {
    size_t size;
    lk_check_format format;
    const char *baseline; /* The JSON of an earlier check, whose faults are left out. Or NULL. */
    size_t baseline_size;
    const char *only;    /* Checks only this type and those below it. */
    bool species_report; /* In place of faults, lists the clothing that lacks a sprite for some body. */
    bool allows_adult_content;
    const char *const *roots; /* Where icons are looked for before the checkout. */
    size_t root_count;
} lk_check_options;

/* `checkout` is a game's folder, or its .dme file. Faults are no failure: `count` says how many `report`
 * lists. Nothing is written. */
LK_API bool lk_check_game(const char *checkout, const lk_check_options *options, lk_bytes *report,
                          size_t *count, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
