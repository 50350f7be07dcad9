/* The faults that a check has found, less those that it knows of already. */
#ifndef GAME_FAULT_REPORT_H
#define GAME_FAULT_REPORT_H

#include "base/json_writer.h"
#include "dm/dm.h"

#include <likeness/check.h>

/* The first five are its identity, so that moving a line makes no new fault. NULL is "". */
typedef struct {
    const char *kind, *use;
    const char *owner; /* A type, or the file of code that has a path. */
    const char *icon, *state;
    DmPlace place;
    const char *message;
} SpriteFault;

/* Zero it, and set the format. Once memory runs out, faults_finish says so. */
typedef struct {
    lk_check_format format;
    size_t count;
    Buffer text, identity;
    Table known;
    Arena arena;
} CheckReport;

/* `baseline` has no start if there is none. */
bool faults_begin(CheckReport *report, Span baseline, lk_error *error);
bool faults_knows(CheckReport *report, const SpriteFault *fault);
/* False if it was known. It is not listed. */
bool faults_learn(CheckReport *report, const SpriteFault *fault);
/* Lists it, unless it is known. */
void faults_add(CheckReport *report, const SpriteFault *fault);
/* Frees the report, and gives its text if `done`. */
bool faults_finish(bool done, CheckReport *report, lk_bytes *out, lk_error *error);

#endif
