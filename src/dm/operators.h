/* DM's binary operators, on constants. */
#ifndef DM_OPERATORS_H
#define DM_OPERATORS_H

#include "dm/tree.h"

typedef struct {
    char text[3];
    int precedence; /* Higher binds tighter. The lowest is 1. */
} DmOperator;

/* The one that starts here, or NULL. */
const DmOperator *dm_operator_at(const char *at);
DmValue dm_operate(DmTree *tree, const DmOperator *operation, DmValue a, DmValue b);

/* Unknown unless it is finite. */
DmValue dm_number(double number);
/* The 24 bits that DM's flags have. */
uint32_t dm_bits(float number);

#endif
