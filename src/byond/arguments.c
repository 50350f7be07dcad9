#include "byond/arguments.h"

#include "appearance/look_read.h"
#include "base/context.h"
#include "base/number.h"

#include <inttypes.h>
#include <math.h>

enum { LARGEST_EXACT_IN_DM = 1 << 24 };

static bool read_choice(JsonDocument *document, const Json *value, const Setting *setting, lk_error *error) {
    Span rest = span_of(setting->choices);
    for (int index = 0; value->type == JSON_STRING && rest.length > 0; index++) {
        if (span_is(span_take(&rest, '|'), value->text)) {
            *(int *)setting->place = index;
            return true;
        }
    }
    return JSON_FAIL(document, value, error, "expected one of %s", setting->choices);
}

static bool read_amount(JsonDocument *document, const Json *value, const Setting *setting, lk_error *error) {
    if (value->type != JSON_NUMBER) {
        return JSON_FAIL_EXPECTED(document, value, error, "a number");
    }
    double number = value->number;
    if (number < setting->lowest || number > setting->highest) {
        return JSON_FAIL(document, value, error, "it is outside the limits of %.0f to %.0f", setting->lowest,
                         setting->highest);
    }
    if (setting->kind == SETTING_NUMBER) {
        *(double *)setting->place = number;
        return true;
    }
    *(int *)setting->place = (int)number;
    return number == floor(number) || JSON_FAIL(document, value, error, "expected a whole number");
}

static bool read_setting(JsonDocument *document, const Json *value, const Setting *setting, lk_error *error) {
    switch (setting->kind) {
    case SETTING_FLAG:
        if (value->type != JSON_BOOLEAN && value->type != JSON_NUMBER) {
            return JSON_FAIL_EXPECTED(document, value, error, "1 or 0");
        }
        *(bool *)setting->place = value->number != 0;
        return true;
    case SETTING_CHOICE:
        return read_choice(document, value, setting, error);
    case SETTING_TEXT:
        if (value->type != JSON_STRING) {
            return JSON_FAIL_EXPECTED(document, value, error, "text");
        }
        *(const char **)setting->place = value->text;
        return true;
    case SETTING_OBJECT:
        *(const Json **)setting->place = value;
        return json_is_dm_object(value) || JSON_FAIL_EXPECTED(document, value, error, "an object");
    default:
        return read_amount(document, value, setting, error);
    }
}

static bool read_member(JsonDocument *document, const Json *member, const Setting *settings,
                        lk_error *error) {
    Suggester suggester = {.wanted = member->key};
    for (const Setting *setting = settings; setting->name; setting++) {
        if (span_is(span_of(member->key), setting->name)) {
            return member->type == JSON_NULL || read_setting(document, member, setting, error);
        }
    }
    for (const Setting *setting = settings; setting->name; setting++) {
        suggester_offer(&suggester, setting->name);
    }
    return JSON_FAIL(document, member, error, "unknown option%s", suggester_wording(&suggester));
}

bool read_settings(JsonDocument *document, Span text, const Setting *settings, lk_error *error) {
    document->name = "options";
    if (text.length == 0) {
        return true;
    }
    if (!json_parse(document, text, error)) {
        return false;
    }
    const Json *root = document->root;
    if (!json_is_dm_object(root)) {
        return root->type == JSON_NULL || JSON_FAIL_EXPECTED(document, root, error, "an object");
    }
    JSON_FOR_EACH (member, root) {
        if (!read_member(document, member, settings, error)) {
            return false;
        }
    }
    return true;
}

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

static void add_warning(void *writer, const char *message) {
    json_write_text(writer, message);
}

lk_warnings report_begin(Report *report) {
    report->writer.out = &report->text;
    json_open(&report->writer, '{');
    json_write_key(&report->writer, "warnings");
    json_open(&report->writer, '[');
    return (lk_warnings){add_warning, &report->writer};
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
    const Desk *desk = state;
    return handles_find(desk->handles, name, desk->turn, error);
}

const lk_appearance *read_look_argument(const Desk *desk, Span text, const lk_warnings *warnings,
                                        size_t *bytes, lk_error *error) {
    JsonDocument document = {.name = "look", .warnings = warnings};
    LookNames names = {find_handle, (void *)desk};
    LookReader reader = {&desk->context->interner, &document, &document.arena, error, 0, &names};
    const lk_appearance *look =
        json_parse(&document, text, error) ? read_look(&reader, document.root, NULL) : NULL;
    json_free(&document);
    if (bytes) {
        *bytes = text.length + reader.node_count * sizeof *look;
    }
    return look;
}
