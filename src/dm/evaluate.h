/* Constant expressions. Whatever needs a running game is unknown. */
#ifndef DM_EVALUATE_H
#define DM_EVALUATE_H

#include "dm/syntax.h"

typedef struct DmSetting {
    DmTree *tree;
    const DmType *type; /* Whose var or proc the code is, or NULL. */
    enum { DM_IN_INITIALISER, DM_IN_BODY, DM_IN_CONDITION } where;
    DmMoment moment; /* For defined(). */
    /* Whether a name is a proc's own, and then its value if it is constant. May be NULL. */
    bool (*find_local)(const struct DmSetting *setting, const DmName *name, DmValue *value);
} DmSetting;

/* A node keeps its value, so fold it only where it stands. A text lasts as long as the node does. Only an
 * initialiser's list is a value. */
DmValue dm_fold(const DmSetting *setting, DmNode *node);
/* So that it outlasts its node. */
DmValue dm_keep_value(DmTree *tree, DmValue value);
/* For #if. */
bool dm_condition_holds(DmTree *tree, DmCode code);

/* The type that a declaration names, if it exists. */
const DmType *dm_declared_type(const DmTree *tree, const DmName *path);
/* The path that stands for a proc, which lasts as long as the tree. Unknown for want of memory. */
DmValue dm_proc_path(DmTree *tree, const DmProc *proc);

#endif
