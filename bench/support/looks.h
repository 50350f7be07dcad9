/* The command line of a benchmark that works on looks: [--root DIR]... [LOOK]... */
#ifndef SUPPORT_LOOKS_H
#define SUPPORT_LOOKS_H

#include "base/buffer.h"
#include "support/measure.h"

#include <likeness/likeness.h>

typedef struct {
    lk_context *context;
    lk_renderer *renderer;
    const char *name;
    Buffer json; /* The benchmark may change it. */
    const lk_context_options *options;
} Subject;

/* Measures each look in a context of its own, or our own looks if none is named. Returns the exit status. */
int for_each_look(int argc, char **argv, const char *heading, void (*measure)(Subject *subject));

/* Ends the program if that fails. */
const lk_appearance *subject_parse(const Subject *subject);

/* Gives each colour in the text a fresh one, counting on from `color`. */
void recolor(Buffer *json, uint32_t *color);
/* Recolours the text, then parses, draws, encodes and releases it. */
void subject_draw_afresh(Subject *subject, uint32_t *color);

#endif
