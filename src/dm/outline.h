/* What is left of a DM file without its comments, as logical lines. No macro bears on this, so
 * it holds for as long as the file stays the same. */
#ifndef DM_OUTLINE_H
#define DM_OUTLINE_H

#include "base/error.h"
#include "base/text.h"

typedef enum {
    DM_LINE_SIMPLE,    /* One statement. */
    DM_LINE_COMPOUND,  /* It has braces or semicolons. */
    DM_LINE_PIECE,     /* A directive interrupts it, and it goes on in the next line of code. */
    DM_LINE_DIRECTIVE, /* Without its '#'. */
    DM_LINE_BROKEN     /* Its text says what is wrong. */
} DmLineKind;

typedef struct {
    uint32_t offset, number;
    uint16_t indent;
    uint8_t kind;
} DmLine;

typedef struct {
    DmLine *lines;
    size_t count;
    char *text; /* Each line ends with a NUL. */
} DmOutline;

/* A NUL must follow `text`, which is changed. */
bool dm_outline(char *text, size_t size, DmOutline *out, lk_error *error);
void dm_outline_free(DmOutline *outline);

#endif
