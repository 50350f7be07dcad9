/* What a window is told beside one drawing: its warnings, and the fault of a game's code. */
#ifndef SERVICE_REMARKS_H
#define SERVICE_REMARKS_H

#include "service/generation.h"

/* Set the first two. */
typedef struct {
    const Generation *generation;
    bool is_local;

    lk_warnings sink;
    Buffer warnings; /* A JSON list, once it is finished. */
    JsonWriter writer;
    Buffer fault; /* The first run-time error, with its stack. */
    bool has_stack, is_past_stack;
} Remarks;

/* It must not move afterwards. */
void remarks_start(Remarks *remarks);
/* After the character has been dressed and drawn. */
void remarks_finish(Remarks *remarks);
void remarks_free(Remarks *remarks);

/* NULL if no proc failed. */
const char *remarks_fault(const Remarks *remarks);

#endif
