#include "byond/arguments.h"

#include "appearance/look_read.h"
#include "base/context.h"
#include "base/number.h"

#include <inttypes.h>

enum { LARGEST_EXACT_IN_DM = 1 << 24 };

bool read_number_argument(Span text, const char *name, double *out, lk_error *error) {
    return number_parse(text, out) ||
           FAIL(error, LK_ERROR_INPUT, "%s: expected a number, not \"%.60s\"", name, text.start);
}

bool read_count_argument(Span text, const char *name, uint64_t most, uint64_t *out, lk_error *error) {
    return (number_parse_count(text, out) && *out <= most) ||
           FAIL(error, LK_ERROR_INPUT, "%s: expected a whole number from 0 to %" PRIu64 ", not \"%.60s\"",
                name, most, text.start);
}

bool read_window_argument(Span text, uint64_t *window, lk_error *error) {
    return read_count_argument(text, "window", LARGEST_EXACT_IN_DM, window, error);
}

bool read_ticket_arguments(const Span *arguments, lk_ticket *ticket, lk_error *error) {
    uint64_t number = 0;
    bool done = read_window_argument(arguments[0], &ticket->window, error) &&
                read_count_argument(arguments[1], "ticket", LARGEST_EXACT_IN_DM, &number, error);
    ticket->number = (uint32_t)number;
    return done;
}

lk_warnings report_begin(Report *report) {
    report->writer.out = &report->text;
    json_open(&report->writer, '{');
    json_write_key(&report->writer, "warnings");
    json_open(&report->writer, '[');
    return (lk_warnings){json_write_warning, &report->writer};
}

JsonWriter *report_members(Report *report) {
    json_close(&report->writer, ']');
    return &report->writer;
}

bool report_give(Report *report, bool done, lk_bytes *reply, lk_error *error) {
    json_close(&report->writer, '}');
    return buffer_give_if(done, &report->text, reply, error);
}

static const lk_appearance *find_handle(void *state, const char *name, lk_error *error) {
    const Workspace *workspace = state;
    return handles_find(workspace->handles, name, workspace->turn, error);
}

const lk_appearance *read_look_argument(const Workspace *workspace, Span text, const lk_warnings *warnings,
                                        size_t *bytes, lk_error *error) {
    JsonDocument document = {.name = "look", .warnings = warnings};
    LookNames names = {find_handle, (void *)workspace};
    LookReader reader = {&workspace->context->interner, &document, &document.arena, error, .names = &names};
    const lk_appearance *look =
        json_parse(&document, text, error) ? read_look(&reader, document.root, NULL) : NULL;
    json_free(&document);
    if (bytes) {
        *bytes = text.length + reader.node_count * sizeof *look;
    }
    return look;
}
