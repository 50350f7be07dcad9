/* Running other programs, with no shell between. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/buffer.h"

#include <stdio.h>

typedef struct {
    const char *const *words;  /* They end with NULL. The first is a program on the PATH. */
    const Buffer *environment; /* As environment_list writes it. */
    const char *input;         /* A file, or NULL for none. */
    const char *messages;      /* A file to write its standard error to. */
} ProcessOptions;

typedef struct {
    int id;
    FILE *output;
} Process;

/* A failure sets errno. */
bool process_start(Process *process, const ProcessOptions *options);
/* Closes its output and waits for it. True if it ended with status 0. */
bool process_finish(Process *process);

/* Appends each NAME=VALUE of ours, with a NUL. */
void environment_list(Buffer *out);

/* Shows an http address in the user's browser, without waiting for it. */
bool browser_open(const char *url, lk_error *error);

#endif
