#include "service/drawing_log.h"

static void tell(void *state, const char *line) {
    DrawingLog *log = state;
    if (log->is_local || !generation_shows_code(log->generation, line)) {
        json_write_warning(&log->writer, line);
    }
}

/* The lines of a stack are indented, and follow their error. */
static void note_fault(DrawingLog *log, const char *line) {
    bool is_frame = *line == ' ';
    log->is_past_stack |= log->has_stack && !is_frame;
    if (!log->is_past_stack) {
        log->has_stack = is_frame;
        log->fault.size = is_frame ? log->fault.size : 0;
        buffer_print(&log->fault, "%s%s", is_frame ? "\n" : "", line);
    }
}

static void note(void *state, const char *line) {
    DrawingLog *log = state;
    if (!lk_game_context(log->generation->source.wardrobe)) {
        tell(log, line);
        return;
    }
    note_fault(log, line);
    if (*line != ' ') {
        tell(log, line);
    }
}

void drawing_log_start(DrawingLog *log) {
    log->sink = (lk_warnings){note, log};
    log->writer = (JsonWriter){.out = &log->warnings};
    json_open(&log->writer, '[');
}

void drawing_log_finish(DrawingLog *log) {
    json_close(&log->writer, ']');
    buffer_finish(&log->warnings, NULL);
    buffer_finish(&log->fault, NULL);
}

void drawing_log_free(DrawingLog *log) {
    buffer_free(&log->warnings);
    buffer_free(&log->fault);
}

const char *drawing_log_fault(const DrawingLog *log) {
    return log->has_stack && !log->fault.failed ? log->fault.data : NULL;
}
