#include "base/json_writer.h"

#include "base/base64.h"
#include "base/number.h"

#include <string.h>

static void start_value(JsonWriter *writer) {
    if (writer->needs_comma) {
        buffer_append(writer->out, ",", 1);
    }
    writer->needs_comma = true;
}

void json_open(JsonWriter *writer, char bracket) {
    start_value(writer);
    buffer_append(writer->out, &bracket, 1);
    writer->needs_comma = false;
}

void json_close(JsonWriter *writer, char bracket) {
    buffer_append(writer->out, &bracket, 1);
    writer->needs_comma = true;
}

void json_write_key(JsonWriter *writer, const char *key) {
    json_write_text(writer, key);
    buffer_append(writer->out, ":", 1);
    writer->needs_comma = false;
}

/* The length of the character here if JSON can hold it as it is, else 0. */
static size_t plain_length(const unsigned char *at) {
    bool needs_escape = at[0] < ' ' || at[0] == '"' || at[0] == '\\' || at[0] == 0x7f;
    return needs_escape ? 0 : utf8_length(at);
}

void json_write_text(JsonWriter *writer, const char *text) {
    start_value(writer);
    Buffer *out = writer->out;
    buffer_append_text(out, text ? "\"" : "null");
    if (!text) {
        return;
    }
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const unsigned char *start = at;
        for (size_t length = plain_length(at); length > 0; length = plain_length(at)) {
            at += length;
        }
        buffer_append(out, start, (size_t)(at - start));
        if (*at == '"' || *at == '\\') {
            buffer_print(out, "\\%c", *at++);
        } else if (*at) {
            buffer_print(out, "\\u%04x", *at);
            at++;
        }
    }
    buffer_append(out, "\"", 1);
}

void json_write_number(JsonWriter *writer, double value) {
    start_value(writer);
    number_append(writer->out, value);
}

void json_write_float(JsonWriter *writer, float value) {
    start_value(writer);
    number_append_float(writer->out, value);
}

void json_write_warning(void *writer, const char *message) {
    json_write_text(writer, message);
}

void json_write_boolean(JsonWriter *writer, bool value) {
    start_value(writer);
    buffer_append_text(writer->out, value ? "true" : "false");
}

void json_write_numbers(JsonWriter *writer, const double *values, size_t count) {
    json_open(writer, '[');
    for (size_t i = 0; i < count; i++) {
        json_write_number(writer, values[i]);
    }
    json_close(writer, ']');
}

void json_write_png(JsonWriter *writer, const void *png, size_t size) {
    start_value(writer);
    buffer_append(writer->out, "\"", 1);
    data_url_append(writer->out, png, size);
    buffer_append(writer->out, "\"", 1);
}

void json_write_tree(JsonWriter *writer, const Json *value) {
    if (value->type == JSON_NUMBER) {
        json_write_number(writer, value->number);
    } else if (value->type == JSON_BOOLEAN) {
        json_write_boolean(writer, value->number != 0);
    } else if (value->type == JSON_STRING || value->type == JSON_NULL) {
        json_write_text(writer, value->type == JSON_STRING ? value->text : NULL);
    } else {
        json_open(writer, value->type == JSON_ARRAY ? '[' : '{');
        JSON_FOR_EACH (entry, value) {
            if (entry->key) {
                json_write_key(writer, entry->key);
            }
            json_write_tree(writer, entry);
        }
        json_close(writer, value->type == JSON_ARRAY ? ']' : '}');
    }
}

void json_write_raw(JsonWriter *writer, const char *json) {
    start_value(writer);
    buffer_append_text(writer->out, json);
}

void json_write_text_member(JsonWriter *writer, const char *key, const char *text) {
    json_write_key(writer, key);
    json_write_text(writer, text);
}

void json_write_number_member(JsonWriter *writer, const char *key, double value) {
    json_write_key(writer, key);
    json_write_number(writer, value);
}

void json_write_boolean_member(JsonWriter *writer, const char *key, bool value) {
    json_write_key(writer, key);
    json_write_boolean(writer, value);
}

void json_open_member(JsonWriter *writer, const char *key, char bracket) {
    json_write_key(writer, key);
    json_open(writer, bracket);
}
