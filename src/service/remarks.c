#include "service/remarks.h"

static void tell(void *state, const char *line) {
    Remarks *remarks = state;
    if (remarks->is_local || !generation_shows_code(remarks->generation, line)) {
        json_write_warning(&remarks->writer, line);
    }
}

/* The lines of a stack are indented, and follow their error. */
static void note_fault(Remarks *remarks, const char *line) {
    bool is_frame = *line == ' ';
    remarks->is_past_stack |= remarks->has_stack && !is_frame;
    if (!remarks->is_past_stack) {
        remarks->has_stack = is_frame;
        remarks->fault.size = is_frame ? remarks->fault.size : 0;
        buffer_print(&remarks->fault, "%s%s", is_frame ? "\n" : "", line);
    }
}

static void note(void *state, const char *line) {
    Remarks *remarks = state;
    if (!lk_game_context(remarks->generation->source.wardrobe)) {
        tell(remarks, line);
        return;
    }
    note_fault(remarks, line);
    if (*line != ' ') {
        tell(remarks, line);
    }
}

void remarks_start(Remarks *remarks) {
    remarks->sink = (lk_warnings){note, remarks};
    remarks->writer = (JsonWriter){.out = &remarks->warnings};
    json_open(&remarks->writer, '[');
}

void remarks_finish(Remarks *remarks) {
    json_close(&remarks->writer, ']');
    buffer_finish(&remarks->warnings, NULL);
    buffer_finish(&remarks->fault, NULL);
}

void remarks_free(Remarks *remarks) {
    buffer_free(&remarks->warnings);
    buffer_free(&remarks->fault);
}

const char *remarks_fault(const Remarks *remarks) {
    return remarks->has_stack && !remarks->fault.failed ? remarks->fault.data : NULL;
}
