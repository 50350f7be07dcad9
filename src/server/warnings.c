#include "server/warnings.h"

#include <stdio.h>
#include <string.h>

#define LEFT_OUT_FORMAT "and %zu more"

enum { MOST_MESSAGE_BYTES = 32768, ENDING_SIZE = 64, LONGEST_ESCAPE = 12 };

static void keep_warning(void *user, const char *message) {
    Warnings *warnings = user;
    if (warnings->generation && generation_shows_code(warnings->generation, message)) {
        if (warnings->has_code_fault) {
            return;
        }
        warnings->has_code_fault = true;
        message = CODE_FAULT;
    }
    warnings->count++;
    if (warnings->messages.size < MOST_MESSAGE_BYTES) {
        buffer_append(&warnings->messages, message, strlen(message) + 1);
    }
}

void warnings_start(Warnings *warnings) {
    *warnings = (Warnings){.sink = {keep_warning, warnings}};
}

void warnings_free(Warnings *warnings) {
    buffer_free(&warnings->messages);
}

void warnings_write_list(const Warnings *warnings, JsonWriter *writer) {
    const Buffer *messages = &warnings->messages;
    size_t left = warnings->count;
    json_open(writer, '[');
    for (size_t at = 0; at < messages->size; at += strlen(messages->data + at) + 1, left--) {
        json_write_text(writer, messages->data + at);
    }
    if (left > 0) {
        char ending[ENDING_SIZE];
        (void)snprintf(ending, sizeof ending, LEFT_OUT_FORMAT, left);
        json_write_text(writer, ending);
    }
    json_close(writer, ']');
}

/* Writes one character as JSON in printable ASCII, and moves past it. Returns the bytes written. */
static int escape_character(const char **text, char *out) {
    size_t length = 0;
    uint32_t point = utf8_decode(*text, &length);
    *text += length;
    if (point > UINT16_MAX) {
        return sprintf(out, "\\u%04x\\u%04x", 0xd7c0 + (point >> 10), 0xdc00 + (point & 0x3ff));
    }
    if (point < ' ' || point > '~') {
        return sprintf(out, "\\u%04x", point);
    }
    return sprintf(out, point == '"' || point == '\\' ? "\\%c" : "%c", (char)point);
}

void warnings_format_header(const Warnings *warnings, char line[WARNINGS_LINE_SIZE]) {
    *line = '\0';
    if (warnings->count == 0) {
        return;
    }
    const Buffer *messages = &warnings->messages;
    const char *full = line + WARNINGS_LINE_SIZE - ENDING_SIZE - LONGEST_ESCAPE;
    char *end = line + sprintf(line, "likeness-warnings: [");
    size_t left = warnings->count;
    for (size_t at = 0; at < messages->size && end < full; at += strlen(messages->data + at) + 1, left--) {
        const char *text = messages->data + at;
        *end++ = '"';
        while (*text && end < full) {
            end += escape_character(&text, end);
        }
        end += sprintf(end, "%s\",", *text ? "..." : "");
    }
    (void)(left > 0 ? sprintf(end, "\"" LEFT_OUT_FORMAT "\"]\r\n", left) : sprintf(end - 1, "]\r\n"));
}
