/* Says where in a JSON text something is wrong. */
#include "base/json_syntax.h"
#include "base/util.h"

#include <stdio.h>

/* Each warning counts lines from the start, so a flood of them would cost the square of the text. */
enum { MOST_WARNINGS = 20 };
enum { LONGEST_KEY_SHOWN = 60 };

static size_t index_of(const Json *value) {
    size_t index = 0;
    for (const Json *sibling = value->parent->first; sibling != value; sibling = sibling->next) {
        index++;
    }
    return index;
}

bool json_path_prepend(JsonPath *path, JsonStep step) {
    char text[LONGEST_KEY_SHOWN + 8];
    int shown = (int)MIN(step.key.length, LONGEST_KEY_SHOWN);
    size_t length = (size_t)(step.key.start ? snprintf(text, sizeof text, ".%.*s", shown, step.key.start)
                                            : snprintf(text, sizeof text, "[%zu]", step.index));
    bool fits = path->length + length + sizeof "$.." <= JSON_PATH_BYTES;
    length = fits ? length : 2;
    path->length += length;
    memcpy(path->bytes + JSON_PATH_BYTES - path->length, fits ? text : "..", length);
    return fits;
}

void json_locate_path(const JsonDocument *document, size_t offset, const JsonPath *path, lk_error *error) {
    Span text = document->text;
    offset = MIN(offset, text.length);
    size_t line = document->lines_before + 1;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        bool starts_character = ((unsigned char)text.start[i] & 0xc0) != 0x80;
        line += text.start[i] == '\n';
        column = text.start[i] == '\n' ? 1 : column + starts_character;
    }
    error_prefix(error, "line %zu, column %zu: $%.*s", line, column, (int)path->length,
                 path->bytes + JSON_PATH_BYTES - path->length);
    if (document->name) {
        error_prefix(error, "%s", document->name);
    }
}

static JsonStep step_to(const Json *value) {
    return value->key ? (JsonStep){.key = span_of(value->key)} : (JsonStep){.index = index_of(value)};
}

void json_locate_offset(const JsonDocument *document, size_t offset, const Json *value, lk_error *error) {
    JsonPath path = {.length = 0};
    while (value && value->parent && json_path_prepend(&path, step_to(value))) {
        value = value->parent;
    }
    json_locate_path(document, offset, &path, error);
}

void json_locate(const JsonDocument *document, const Json *value, lk_error *error) {
    if (document) {
        json_locate_offset(document, value->offset, value, error);
    }
}

bool json_wants_warnings(const JsonDocument *document) {
    return document && document->warnings && document->warnings->report &&
           document->warning_count <= MOST_WARNINGS;
}

void json_warn(JsonDocument *document, const Json *value, const char *format, ...) {
    if (!json_wants_warnings(document)) {
        return;
    }
    lk_error warning = {LK_OK, "more warnings follow from here, and are not shown"};
    if (document->warning_count++ < MOST_WARNINGS) {
        va_list arguments;
        va_start(arguments, format);
        format_message(warning.message, sizeof warning.message, format, arguments);
        va_end(arguments);
    }
    json_locate_offset(document, value->key ? value->key_offset : value->offset, value, &warning);
    report_warning(document->warnings, "%s", warning.message);
}

const char *json_type_name(const Json *value) {
    static const char *const names[] = {"null", "true or false", "a number", "text", "a list", "an object"};
    return names[value->type];
}
