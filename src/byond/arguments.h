/* Reading the arguments of our own calls, and writing their replies. */
#ifndef BYOND_ARGUMENTS_H
#define BYOND_ARGUMENTS_H

#include "base/json_writer.h"
#include "base/options.h"
#include "byond/calls.h"

bool read_number_argument(Span text, const char *name, double *out, lk_error *error);
bool read_count_argument(Span text, const char *name, uint64_t most, uint64_t *out, lk_error *error);
bool read_window_argument(Span text, uint64_t *window, lk_error *error);
/* The first two arguments. */
bool read_ticket_arguments(const Span *arguments, lk_ticket *ticket, lk_error *error);

/* A reply under way: an object whose first member lists the warnings. Zero it. */
typedef struct {
    Buffer text;
    JsonWriter writer;
} Report;

lk_warnings report_begin(Report *report);
/* Ends the warnings, so that other members can follow. */
JsonWriter *report_members(Report *report);
/* Frees the report, and makes it the reply if `done`. */
bool report_give(Report *report, bool done, lk_bytes *reply, lk_error *error);

/* A look in which text stands for a handle. `bytes`, if given, is about how much memory it added. */
const lk_appearance *read_look_argument(const Workspace *workspace, Span text, const lk_warnings *warnings,
                                        size_t *bytes, lk_error *error);

#endif
