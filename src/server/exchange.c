#include "server/exchange.h"

#include "base/json_writer.h"

#include <string.h>

const char *query_value(const Exchange *exchange, const char *name) {
    for (const char *pair = exchange->request.query; *pair; pair += strlen(pair) + 1) {
        Span value = span_of(pair);
        if (span_is(span_take(&value, '='), name)) {
            return pair + strlen(pair) - value.length;
        }
    }
    return NULL;
}

bool read_query(const Exchange *exchange, const Option *options, lk_error *error) {
    options = options ? options : &(const Option){0};
    for (const char *pair = exchange->request.query; *pair; pair += strlen(pair) + 1) {
        Span value = span_of(pair);
        Span name = span_take(&value, '=');
        const Option *option = option_named(options, name);
        if (!option) {
            option_explain_unknown(options, "", name, error);
        }
        if (!option || !option_read(option, value.start, error)) {
            return false;
        }
    }
    return true;
}

bool reply_borrowing(Exchange *exchange, const char *type, const void *bytes, size_t size) {
    exchange->status = 200;
    exchange->type = type;
    exchange->content = (lk_bytes){(char *)bytes, size};
    return true;
}

bool reply_with(Exchange *exchange, const char *type, lk_bytes bytes) {
    if (exchange->owns_content) {
        lk_bytes_free(&exchange->content);
    }
    exchange->owns_content = true;
    return reply_borrowing(exchange, type, bytes.data, bytes.size);
}

bool reply_with_buffer(Exchange *exchange, const char *type, Buffer *buffer, lk_error *error) {
    lk_bytes bytes = {0};
    return buffer_give(buffer, &bytes, error) && reply_with(exchange, type, bytes);
}

bool reply_object(Exchange *exchange, lk_bytes json, lk_error *error) {
    if (exchange->warnings.count == 0) {
        return reply_with(exchange, JSON_TYPE, json);
    }
    Buffer text = {0};
    JsonWriter writer = {.out = &text, .needs_comma = json.size > strlen("{}")};
    buffer_append(&text, json.data, json.size - 1);
    lk_bytes_free(&json);
    json_write_key(&writer, "warnings");
    warnings_write_list(&exchange->warnings, &writer);
    json_close(&writer, '}');
    return reply_with_buffer(exchange, JSON_TYPE, &text, error);
}

void reply_error(Exchange *exchange, int status, const char *format, ...) {
    lk_error said;
    va_list arguments;
    va_start(arguments, format);
    format_message(said.message, sizeof said.message, format, arguments);
    va_end(arguments);
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    json_write_text_member(&writer, "error", said.message);
    buffer_append_text(&text, "}\n");
    reply_with_buffer(exchange, JSON_TYPE, &text, NULL);
    exchange->status = status;
    exchange->caching = CACHE_NEVER;
    exchange->has_gzip_form = exchange->is_gzipped = false;
    exchange->headers[0] = '\0';
}

static void reply_failure(Exchange *exchange, const lk_error *error) {
    static const int statuses[] = {
        [LK_OK] = 500,          [LK_ERROR_INPUT] = 400,  [LK_ERROR_NOT_FOUND] = 404,
        [LK_ERROR_LIMIT] = 413, [LK_ERROR_MEMORY] = 503, [LK_ERROR_SYSTEM] = 503};
    /* When a body names something that is missing, it is the body that is wrong and not the address. */
    bool is_of_body = error->status == LK_ERROR_NOT_FOUND && exchange->request.method == METHOD_POST;
    reply_error(exchange, is_of_body ? 400 : statuses[error->status], "%s", error->message);
}

void run_handler(Exchange *exchange, RouteHandler *handle) {
    lk_error error = {0};
    const Generation *generation = exchange->work_item.generation;
    exchange->warnings.generation = generation;
    if (!handle(exchange, &error)) {
        if (generation && generation_shows_code(generation, error.message)) {
            error_set(&error, error.status, CODE_FAULT);
        }
        reply_failure(exchange, &error);
    }
}
