/* What a window is told beside one drawing: its warnings, and the fault of a game's code. */
#ifndef SERVICE_DRAWING_LOG_H
#define SERVICE_DRAWING_LOG_H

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
} DrawingLog;

/* It must not move afterwards. */
void drawing_log_start(DrawingLog *log);
/* After the character has been dressed and drawn. */
void drawing_log_finish(DrawingLog *log);
void drawing_log_free(DrawingLog *log);

/* NULL if no proc failed. */
const char *drawing_log_fault(const DrawingLog *log);

#endif
