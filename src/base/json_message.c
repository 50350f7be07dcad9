/* Says where in a JSON text something is wrong. */
#include "base/json.h"

#include "base/util.h"

#include <stdio.h>

/* Each warning counts lines from the start, so a flood of them would cost the square of the text. */
enum { MOST_WARNINGS = 20 };
enum { PATH_BYTES = 240, LONGEST_KEY_SHOWN = 60 };

static size_t index_of(const Json *value) {
    size_t index = 0;
    for (const Json *sibling = value->parent->first; sibling != value; sibling = sibling->next) {
        index++;
    }
    return index;
}

/* Written from the end backwards, so that a long path keeps its most useful part. */
static const char *format_path(const Json *value, char path[PATH_BYTES]) {
    char *start = path + PATH_BYTES - 1;
    *start = '\0';
    for (; value && value->parent; value = value->parent) {
        char step[LONGEST_KEY_SHOWN + 8];
        int length = value->key ? snprintf(step, sizeof step, ".%.*s", LONGEST_KEY_SHOWN, value->key)
                                : snprintf(step, sizeof step, "[%zu]", index_of(value));
        if (start - path < length + 3) {
            start -= 2;
            memset(start, '.', 2);
            break;
        }
        start -= length;
        memcpy(start, step, (size_t)length);
    }
    *--start = '$';
    return start;
}

size_t json_next_token(Span text, size_t offset) {
    while (offset < text.length && text.start[offset] && strchr(" \t\r\n,:", text.start[offset])) {
        offset++;
    }
    return MIN(offset, text.length);
}

void json_locate_offset(const JsonDocument *document, size_t offset, const Json *value, lk_error *error) {
    Span text = document->text;
    offset = json_next_token(text, offset);
    size_t line = document->lines_before + 1;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        bool starts_character = ((unsigned char)text.start[i] & 0xc0) != 0x80;
        line += text.start[i] == '\n';
        column = text.start[i] == '\n' ? 1 : column + starts_character;
    }
    char path[PATH_BYTES];
    error_prefix(error, "line %zu, column %zu: %s", line, column, format_path(value, path));
    if (document->name) {
        error_prefix(error, "%s", document->name);
    }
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
