/* A reply's way back to its client. */
#include "base/gzip.h"
#include "base/util.h"
#include "server/parts.h"

#define SAFETY_HEADERS                                                                                       \
    "content-security-policy: default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "           \
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"                                        \
    "x-content-type-options: nosniff\r\nreferrer-policy: no-referrer\r\n"

/* The system takes a smaller reply in one write, whether or not its client reads. */
enum { LARGE_REPLY_BYTES = 32768 };

void compress_reply(Exchange *exchange) {
    const lk_bytes *content = &exchange->content;
    lk_bytes gzipped = {0};
    exchange->has_gzip_form = content->size > LARGE_REPLY_BYTES && text_equal(exchange->type, JSON_TYPE);
    exchange->is_gzipped = exchange->has_gzip_form && request_accepts_gzip(&exchange->request) &&
                           gzip_if_smaller(content->data, content->size, GZIP_QUICKEST, &gzipped) &&
                           reply_with(exchange, JSON_TYPE, gzipped);
}

/* One that is larger than a limit passes when it is alone. */
static bool has_room(size_t held, size_t size, size_t most) {
    return held == 0 || held + size <= most;
}

static void count_reply(Exchange *exchange) {
    size_t size = exchange->content.size;
    if (!exchange->owns_content || size <= LARGE_REPLY_BYTES) {
        return;
    }
    Allowance most = exchange->server->options.limits.reply_bytes;
    Usage *all = &exchange->server->usage;
    Usage *own = &exchange->client->usage;
    if (!has_room(own->reply_bytes, size, most.for_one)) {
        reply_error(exchange, 429, "your address has too many large replies that it has not read");
    } else if (!has_room(all->reply_bytes, size, most.in_all)) {
        reply_error(exchange, 503, "the server is busy");
    } else {
        exchange->counted_reply_bytes = size;
        all->reply_bytes += size;
        own->reply_bytes += size;
    }
}

static const char *status_name(int status) {
    static const struct {
        int status;
        const char *name;
    } names[] = {{200, "OK"},
                 {304, "Not Modified"},
                 {400, "Bad Request"},
                 {403, "Forbidden"},
                 {404, "Not Found"},
                 {405, "Method Not Allowed"},
                 {408, "Request Timeout"},
                 {413, "Content Too Large"},
                 {414, "URI Too Long"},
                 {429, "Too Many Requests"},
                 {431, "Request Header Fields Too Large"},
                 {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].status == status) {
            return names[i].name;
        }
    }
    return "Error";
}

static const char *cache_control(const Exchange *exchange) {
    if (exchange->caching == CACHE_WHILE_UNCHANGED) {
        /* A shared cache must not hand one player's cookie to another. */
        return exchange->sets_cookie ? "private, no-cache" : "no-cache";
    }
    return exchange->caching == CACHE_FOR_EVER ? "public, max-age=31536000, immutable" : "no-store";
}

static void write_head(const Exchange *exchange, Buffer *head) {
    int status = exchange->status;
    buffer_print(head, "HTTP/1.1 %d %s\r\ncache-control: %s\r\n" SAFETY_HEADERS "%s", status,
                 status_name(status), cache_control(exchange), exchange->headers);
    if (status != 304) {
        buffer_print(head, "content-type: %s\r\ncontent-length: %zu\r\n%s",
                     exchange->type ? exchange->type : JSON_TYPE, exchange->content.size,
                     exchange->is_gzipped ? "content-encoding: gzip\r\n" : "");
    }
    if (exchange->has_gzip_form) {
        buffer_append_text(head, "vary: accept-encoding\r\n");
    }
    if (exchange->sets_cookie && *exchange->player) {
        write_player_cookie(exchange, head);
    }
    if (status == 429 || status == 503) {
        exchange->server->turned_away++;
        buffer_append_text(head, "retry-after: 1\r\n");
    }
    char warnings[WARNINGS_LINE_SIZE];
    warnings_format_header(&exchange->warnings, warnings);
    buffer_print(head, "%sconnection: %s\r\n\r\n", warnings, exchange->keeps_alive ? "keep-alive" : "close");
}

void send_reply(Exchange *exchange) {
    count_reply(exchange);
    Buffer head = {0};
    write_head(exchange, &head);
    bool has_body = exchange->request.method != METHOD_HEAD && exchange->status != 304;
    connection_write(exchange->connection, &head,
                     (Span){exchange->content.data, has_body ? exchange->content.size : 0});
}

void send_refusal(Connection *connection, int status, const char *message) {
    Exchange exchange = {.server = connection->server};
    Buffer text = {0};
    reply_error(&exchange, status, "%s", message);
    write_head(&exchange, &text);
    if (exchange.owns_content) {
        buffer_append(&text, exchange.content.data, exchange.content.size);
        lk_bytes_free(&exchange.content);
    }
    connection_write(connection, &text, (Span){0});
}
