#include "server/request.h"

#include "base/util.h"

#include <stdio.h>

#define REFUSE(request, status, ...)                                                                         \
    ((request)->fault_status = (status), FAIL(&(request)->fault, LK_ERROR_INPUT, __VA_ARGS__))

#define TOO_LONG "the address is past the limit of 1,000 bytes"

/* Headers that follow a chunked body are passed over. */
static int add_to_head(llhttp_t *parser, const char *bytes, size_t size) {
    Request *request = parser->data;
    if (!request->has_head) {
        buffer_append(&request->head, bytes, size);
    }
    return HPE_OK;
}

static int end_part_of_head(llhttp_t *parser) {
    Buffer *head = &((Request *)parser->data)->head;
    while (head->size > 0 && (head->data[head->size - 1] == ' ' || head->data[head->size - 1] == '\t')) {
        head->size--;
    }
    return add_to_head(parser, "", 1);
}

static int add_to_body(llhttp_t *parser, const char *bytes, size_t size) {
    buffer_append(((Request *)parser->data)->body, bytes, size);
    return HPE_OK;
}

static int pause_after_head(llhttp_t *parser) {
    ((Request *)parser->data)->step = REQUEST_HAS_HEAD;
    return HPE_PAUSED;
}

static int pause_at_end(llhttp_t *parser) {
    ((Request *)parser->data)->step = REQUEST_HAS_ENDED;
    return HPE_PAUSED;
}

void request_start(Request *request, Buffer *body) {
    static const llhttp_settings_t callbacks = {.on_url = add_to_head,
                                                .on_url_complete = end_part_of_head,
                                                .on_header_field = add_to_head,
                                                .on_header_field_complete = end_part_of_head,
                                                .on_header_value = add_to_head,
                                                .on_header_value_complete = end_part_of_head,
                                                .on_headers_complete = pause_after_head,
                                                .on_body = add_to_body,
                                                .on_message_complete = pause_at_end};
    *request = (Request){.body = body};
    llhttp_init(&request->parser, HTTP_REQUEST, &callbacks);
    request->parser.data = request;
}

void request_free(Request *request) {
    buffer_free(&request->head);
}

/* Writes the text and a NUL at `*out`, and moves it past them. */
static bool decode(Request *request, Span text, bool is_query, char **out, const char *end) {
    for (size_t i = 0; i < text.length && *out < end; i++) {
        int letter = is_query && text.start[i] == '+' ? ' ' : text.start[i];
        if (letter == '%') {
            int high = i + 2 < text.length ? hex_digit_value(text.start[++i]) : -1;
            int low = high >= 0 ? hex_digit_value(text.start[++i]) : -1;
            letter = low >= 0 ? high * 16 + low : 0;
        }
        if (letter == 0) {
            return REFUSE(request, 400, "each %% in an address must begin an escape from %%01 to %%FF");
        }
        *(*out)++ = (char)letter;
    }
    if (*out == end) {
        return REFUSE(request, 414, TOO_LONG);
    }
    *(*out)++ = '\0';
    return true;
}

static bool read_target(Request *request) {
    const char *target = request->head.data;
    const char *scheme_end = *target == '/' ? NULL : strstr(target, "://");
    if (scheme_end) {
        target = scheme_end + strlen("://");
        target += strcspn(target, "/?");
    }
    /* The address that the server announces ends in a slash, and scripts add another. */
    target += strspn(target, "/");
    Span query = {target, strcspn(target, "#")};
    char *out = request->path;
    *out++ = '/';
    bool done = decode(request, span_take(&query, '?'), false, &out, request->path + MOST_PATH_BYTES);
    for (out = request->query; done && query.length > 0;) {
        Span pair = span_take(&query, '&');
        done = pair.length == 0 || decode(request, pair, true, &out, request->query + MOST_QUERY_BYTES - 1);
    }
    return done;
}

static Method method_of(const llhttp_t *parser) {
    switch (parser->method) {
    case HTTP_GET:
        return METHOD_GET;
    case HTTP_HEAD:
        return METHOD_HEAD;
    case HTTP_POST:
        return METHOD_POST;
    default:
        return METHOD_OTHER;
    }
}

static bool read_head(Request *request) {
    const llhttp_t *parser = &request->parser;
    if (request->head.failed) {
        return REFUSE(request, 503, "the server is busy");
    }
    request->has_head = true;
    request->method = method_of(parser);
    request->stated_length = parser->content_length;
    request->has_body = parser->content_length > 0 || parser->flags & F_CHUNKED;
    request->is_http_1_0 = parser->http_minor == 0;
    request->keeps_alive = llhttp_should_keep_alive(parser) && parser->method != HTTP_CONNECT;
    request->asks_to_upgrade = parser->upgrade;
    const char *coding = request_header(request, "transfer-encoding", NULL);
    if (coding && (!span_is(span_of(coding), "chunked") || request->is_http_1_0)) {
        return REFUSE(request, 400, "a body needs a Content-Length, or else HTTP/1.1's plain chunks");
    }
    return (parser->http_major == 1 || REFUSE(request, 400, "this server speaks HTTP/1.1")) &&
           read_target(request);
}

static bool has_target(const Request *request) {
    return request->head.size > 0 && memchr(request->head.data, '\0', request->head.size);
}

static bool has_room_for_head(Request *request) {
    if (request->has_head || request->head_bytes < MOST_HEAD_BYTES) {
        return true;
    }
    return has_target(request) ? REFUSE(request, 431, "the headers are past the limit of 12 KiB")
                               : REFUSE(request, 414, TOO_LONG);
}

/* curl sends a query's letters as they were typed, but llhttp takes only ASCII there, so it gets escapes. */
static llhttp_errno_t parse(Request *request, const char *bytes, size_t size) {
    llhttp_errno_t outcome = HPE_OK;
    while (outcome == HPE_OK && size > 0 && !has_target(request)) {
        size_t length = 0;
        while (length < size && (unsigned char)bytes[length] < 0x80) {
            length++;
        }
        char escape[sizeof "%FF"];
        (void)snprintf(escape, sizeof escape, "%%%02X", (unsigned char)*bytes);
        outcome = llhttp_execute(&request->parser, length ? bytes : escape, length ? length : strlen(escape));
        bytes += MAX(length, 1);
        size -= MAX(length, 1);
    }
    return outcome == HPE_OK ? llhttp_execute(&request->parser, bytes, size) : outcome;
}

RequestStep request_read(Request *request, Span *input) {
    llhttp_t *parser = &request->parser;
    size_t size =
        request->has_head ? input->length : MIN(input->length, MOST_HEAD_BYTES - request->head_bytes);
    request->step = REQUEST_NEEDS_MORE;
    llhttp_errno_t outcome = parse(request, input->start, size);
    if (outcome == HPE_PAUSED) {
        size = (size_t)(llhttp_get_error_pos(parser) - input->start);
        llhttp_resume(parser);
    }
    *input = (Span){input->start + size, input->length - size};
    request->head_bytes += request->has_head ? 0 : size;
    bool is_sound = (outcome == HPE_OK || outcome == HPE_PAUSED ||
                     REFUSE(request, 400, "this is not HTTP/1.1: %s", llhttp_get_error_reason(parser))) &&
                    (request->step == REQUEST_HAS_HEAD ? read_head(request) : has_room_for_head(request));
    return is_sound ? request->step : REQUEST_IS_FAULTY;
}

static const char *next_part(const char *part) {
    return part + strlen(part) + 1;
}

const char *request_header(const Request *request, const char *name, const char *after) {
    if (!request->has_head) {
        return NULL;
    }
    const char *end = request->head.data + request->head.size;
    for (const char *at = next_part(after ? after : request->head.data); at < end;
         at = next_part(next_part(at))) {
        if (span_is(span_of(at), name)) {
            return next_part(at);
        }
    }
    return NULL;
}

/* Gives what follows the item's semicolon, if it has one. */
static bool find_item(const Request *request, const char *name, const char *item, Span *parameters) {
    for (const char *value = NULL; (value = request_header(request, name, value));) {
        for (Span list = span_of(value); list.length > 0;) {
            *parameters = span_take(&list, ',');
            if (span_is(span_trimmed(span_take(parameters, ';')), item)) {
                return true;
            }
        }
    }
    return false;
}

bool request_lists(const Request *request, const char *name, const char *item) {
    return find_item(request, name, item, &(Span){0});
}

bool request_accepts_gzip(const Request *request) {
    Span weight;
    if (!find_item(request, "accept-encoding", "gzip", &weight) &&
        !find_item(request, "accept-encoding", "*", &weight)) {
        return false;
    }
    /* Only q=0 refuses, with any number of zeros after its point. */
    weight = span_trimmed(weight);
    bool is_weighed = span_is(span_take(&weight, '='), "q");
    return !is_weighed || strspn(weight.start, "0.") < weight.length;
}
