/* Macros, and expanding text as of any moment in the project. */
#ifndef DM_MACROS_H
#define DM_MACROS_H

#include "dm/tree.h"

struct DmMacro {
    const DmMacro *earlier, *much_earlier; /* Of the same name. */
    const DmMacro *hidden;                 /* The one that it redefines, which an #undef brings back. */
    DmMacro *older;                        /* Of any name. */
    DmName *name;
    uint32_t earlier_count;
    DmMoment since;
    const char *parameters; /* What follows the '(', or NULL if it takes none. */
    const char *body;       /* NULL for an #undef. */
    DmPlace place;
};

/* `text` is what follows the directive's name, and must outlast the tree. */
bool dm_define(DmTree *tree, const char *text, DmPlace place);
bool dm_undefine(DmTree *tree, const char *text);
/* NULL for most words that never were macros. */
DmName *dm_macro_name(const DmTree *tree, Span word);
const DmMacro *dm_macro_at(const DmName *name, DmMoment moment);
/* The first #define, #undef or #include in text that a macro gave, or NULL. */
const char *dm_find_directive(const char *text);

bool dm_may_declare_static(DmTree *tree, const char *line);

/* Text, with where and when it stood. */
typedef struct {
    const char *text;
    DmMoment moment;
    DmPlace place;
    bool is_partial; /* More will follow, so a macro whose arguments do not end is left as it is. */
} DmCode;

bool dm_expand(DmTree *tree, DmCode code, Buffer *out, lk_error *error);

#endif
