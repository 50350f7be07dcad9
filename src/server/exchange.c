#include "server/exchange.h"

#include "base/json_writer.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

const char *query_value(const Exchange *exchange, const char *name) {
    for (const char *pair = exchange->query; *pair; pair += strlen(pair) + 1) {
        Span value = span_of(pair);
        if (span_is(span_take(&value, '='), name)) {
            return pair + strlen(pair) - value.length;
        }
    }
    return NULL;
}

bool query_choice(const Exchange *exchange, const char *name, const char *choices, int *index,
                  lk_error *error) {
    const char *value = query_value(exchange, name);
    Span rest = span_of(choices);
    for (int place = 0; value && rest.length > 0; place++) {
        if (span_is(span_take(&rest, '|'), value)) {
            *index = place;
            return true;
        }
    }
    return !value || FAIL(error, LK_ERROR_INPUT, "\"%s\" takes %s, not \"%.60s\"", name, choices, value);
}

bool query_whole(const Exchange *exchange, const char *name, int lowest, int highest, int *value,
                 lk_error *error) {
    const char *text = query_value(exchange, name);
    double number = *value;
    if (text && (!number_parse(span_of(text), &number) || number != floor(number) || number < lowest ||
                 number > highest)) {
        return FAIL(error, LK_ERROR_INPUT, "\"%s\" takes a whole number from %d to %d, not \"%.60s\"", name,
                    lowest, highest, text);
    }
    *value = (int)number;
    return true;
}

bool reply_borrowing(Exchange *exchange, const char *type, const void *bytes, size_t size) {
    exchange->status = 200;
    exchange->type = type;
    exchange->content = (lk_bytes){(char *)bytes, size};
    return true;
}

bool reply_with(Exchange *exchange, const char *type, lk_bytes bytes) {
    exchange->owns_content = true;
    return reply_borrowing(exchange, type, bytes.data, bytes.size);
}

bool reply_with_buffer(Exchange *exchange, const char *type, Buffer *buffer, lk_error *error) {
    lk_bytes bytes = {0};
    return buffer_give(buffer, &bytes, error) && reply_with(exchange, type, bytes);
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
    exchange->is_permanent = false;
    exchange->headers[0] = '\0';
}

static void reply_failure(Exchange *exchange, const lk_error *error) {
    static const int statuses[] = {
        [LK_OK] = 500,          [LK_ERROR_INPUT] = 400,  [LK_ERROR_NOT_FOUND] = 404,
        [LK_ERROR_LIMIT] = 413, [LK_ERROR_MEMORY] = 503, [LK_ERROR_SYSTEM] = 503};
    /* When a body names something that is missing, it is the body that is wrong and not the address. */
    bool is_of_body = error->status == LK_ERROR_NOT_FOUND && exchange->method == METHOD_POST;
    reply_error(exchange, is_of_body ? 400 : statuses[error->status], "%s", error->message);
}

void run_handler(Exchange *exchange, Handler *handle) {
    lk_error error = {0};
    if (!handle(exchange, &error)) {
        reply_failure(exchange, &error);
    }
}
