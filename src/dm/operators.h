/* DM's operators and pure functions, on constants. What they cannot tell is unknown. */
#ifndef DM_OPERATORS_H
#define DM_OPERATORS_H

#include "dm/syntax.h"

enum { DM_MOST_APPLIED = 4 };

/* Not for && and ||, which need not look at both sides. */
DmValue dm_operate(DmTree *tree, DmOperator operation, DmValue a, DmValue b);
DmValue dm_operate_prefix(DmOperator operation, DmValue value);
DmValue dm_apply(DmTree *tree, Span name, const float *numbers, size_t count);

/* Unknown unless it is finite. */
DmValue dm_number(double number);

#endif
