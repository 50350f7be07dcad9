/* Takes the lines of code that the preprocessor lets through, and adds what they declare to the tree. */
#ifndef DM_DECLARE_H
#define DM_DECLARE_H

#include "dm/tree.h"

typedef struct {
    DmType *type;
    const DmName *declared_type; /* Within a block of vars. */
    int indent;                  /* Of the line that opened it. */
    bool in_braces;
    uint8_t flags; /* Of what it declares. */
    enum { DM_IN_TYPE, DM_IN_VAR, DM_IN_PROC } mode;
} DmScope;

/* Zero it and set the first two. */
typedef struct {
    DmTree *tree;
    DmTree *macros; /* The tree whose macros hold, which is most often the same. */
    uint8_t flags;  /* For all that it declares. */

    DmPassage line;
    DmScope scopes[DM_MOST_NESTING];
    int depth;
    struct {
        DmProc *proc; /* Lines go to it until one is no deeper than its header. */
        DmPassage *last;
        int indent;
        size_t braces;
    } body;
    struct {
        const DmName *name; /* A var, unless deeper lines show that it heads a block of them. */
        DmScope scope;
        DmPlace place;
    } pending;
    Buffer expanded, path;
} DmDeclarer;

/* `line` is a passage of one line, whose text must outlast the tree. */
bool dm_declare(DmDeclarer *declarer, const DmPassage *line);
/* Takes the last line for a whole declaration, where deeper lines might still have made it the head of a
 * block. */
bool dm_settle(DmDeclarer *declarer);
/* Ends the reading, and frees the declarer. */
bool dm_declarer_finish(DmDeclarer *declarer);

/* Copies text as a passage of one line, in the place of `like`'s first. */
bool dm_keep_line(DmTree *tree, Span text, const DmPassage *like, DmPassage *out);

/* ---- Between declare.c and declare_proc.c ---- */

/* What a statement's path comes to. */
typedef struct {
    DmScope scope;
    Span last;       /* Its last word, if that is not part of the scope. */
    const char *end; /* Past the spaces that follow it. */
} DmHead;

static inline DmPlace dm_declarer_place(const DmDeclarer *declarer) {
    return (DmPlace){declarer->line.file, declarer->line.lines->number};
}

bool dm_add_to_body(DmDeclarer *declarer, const DmPassage *line);
/* Adds what belongs to the body, which with `ends_at_brace` is no more than closes its braces. Returns the
 * rest, or NULL. */
const char *dm_read_body(DmDeclarer *declarer, const char *text, bool ends_at_brace);
/* `lasts` says that the text outlasts the tree. Returns where the proc ends on this line, or NULL. */
const char *dm_read_proc(DmDeclarer *declarer, DmHead head, bool lasts);

#endif
