#include "base/json_source.h"

#include "base/json_syntax.h"

static void write_token(JsonWriter *writer, const JsonDocument *document, size_t offset) {
    json_write_raw(writer, "");
    buffer_append(writer->out, document->text.start + offset,
                  json_token_end(document->text, offset) - offset);
}

void json_write_source(JsonWriter *writer, const JsonDocument *document, const Json *value) {
    if (value->type != JSON_ARRAY && value->type != JSON_OBJECT) {
        write_token(writer, document, value->offset);
        return;
    }
    json_open(writer, value->type == JSON_ARRAY ? '[' : '{');
    JSON_FOR_EACH (inner, value) {
        (inner->key ? json_write_source_member : json_write_source)(writer, document, inner);
    }
    json_close(writer, value->type == JSON_ARRAY ? ']' : '}');
}

void json_write_source_key(JsonWriter *writer, const JsonDocument *document, const Json *member) {
    write_token(writer, document, member->key_offset);
    buffer_append(writer->out, ":", 1);
    writer->needs_comma = false;
}

void json_write_source_member(JsonWriter *writer, const JsonDocument *document, const Json *member) {
    json_write_source_key(writer, document, member);
    json_write_source(writer, document, member);
}

bool json_same(const Json *a, const Json *b) {
    JsonType type = a ? a->type : JSON_NULL;
    JsonType other = b ? b->type : JSON_NULL;
    if (!a || !b || type != other || type == JSON_NULL) {
        return type == other;
    }
    if (type == JSON_STRING) {
        return text_equal(a->text, b->text);
    }
    if (type == JSON_NUMBER || type == JSON_BOOLEAN) {
        return a->number == b->number;
    }
    a = a->first;
    b = b->first;
    while (a && b && text_equal(a->key, b->key) && json_same(a, b)) {
        a = a->next;
        b = b->next;
    }
    return !a && !b;
}
