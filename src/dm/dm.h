/* The type tree that a DM project declares: its types, and the constant values of their vars. It knows the
 * language, and nothing of any game. */
#ifndef DM_DM_H
#define DM_DM_H

#include "dm/sources.h"

typedef struct DmTree DmTree;
typedef struct DmVar DmVar;
typedef struct DmProc DmProc;

typedef struct {
    const char *file;
    uint32_t line;
} DmPlace;

typedef struct DmType {
    TableLink link;
    const char *path; /* "" for the root, which holds the global vars. */
    DmPlace place;    /* Where it is first named. */
    struct DmType *parent;
    /* Its descendants come straight after it, so `next` visits them until `order` passes `last_order`. */
    struct DmType *next;
    uint32_t order, last_order;

    struct DmType *first_child, *sibling, *older;
    DmVar *vars, *last_var;    /* Those that it declares or overrides, in source order. */
    DmProc *procs, *last_proc; /* Every definition on it, in source order. */
    uint32_t var_count, path_length;
    uint64_t var_bits, proc_bits; /* One for each name, so that most searches pass it by. */
} DmType;

typedef enum { DM_UNKNOWN, DM_NULL, DM_NUMBER, DM_TEXT, DM_FILE, DM_PATH } DmKind;

typedef struct {
    DmKind kind;
    union {
        float number;
        const char *text; /* Of a text, file or path. */
    };
} DmValue;

void dm_free(DmTree *tree);

/* Every function below takes NULL for a type or var, and then finds nothing. */

const DmType *dm_type(const DmTree *tree, const char *path);
bool dm_is_a(const DmType *type, const DmType *ancestor);

/* The type, then all that inherit from it. */
#define DM_FOR_EACH_TYPE(type, ancestor)                                                                     \
    for (const DmType *(type) = (ancestor); (type) && dm_is_a(type, ancestor); (type) = (type)->next)

/* The assignment that holds for this type, which may be an ancestor's. */
DmVar *dm_var(const DmTree *tree, const DmType *type, const char *name);
const DmType *dm_var_owner(const DmVar *var);
DmPlace dm_var_place(const DmVar *var);

/* Values are worked out when first asked for. A var that does not exist is null. */
DmValue dm_var_value(DmTree *tree, DmVar *var);
DmValue dm_get(DmTree *tree, const DmType *type, const char *name);
/* An expression as it would be read at the project's end. */
DmValue dm_evaluate(DmTree *tree, const char *expression);
/* False if some value could not be worked out, for want of memory or because a macro never ended. */
bool dm_check(const DmTree *tree, lk_error *error);

bool dm_is_true(DmValue value);
bool dm_equal(DmValue a, DmValue b);

#endif
