/* A reply's way back to its client. */
#include "base/bounds.h"
#include "base/util.h"
#include "server/door.h"

#include <stdio.h>

#define MOST_VISITOR_REPLY_BYTES (32 * MEBIBYTE)
#define MOST_REPLY_BYTES_IN_ALL (128 * MEBIBYTE)

#define SAFETY_HEADERS                                                                                       \
    "content-security-policy: default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "           \
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"                                        \
    "x-content-type-options: nosniff\r\nreferrer-policy: no-referrer\r\nconnection: close\r\n"

enum { CHUNK_BYTES = 32768 };

/* One that is larger than a limit passes when it is alone. */
static bool has_room(size_t held, size_t size, size_t most) {
    return held == 0 || held + size <= most;
}

/* A reply stays in memory for as long as its client does not read it, unless one write takes it all. */
void count_reply(Exchange *exchange) {
    size_t size = exchange->owns_content && exchange->content.size > CHUNK_BYTES ? exchange->content.size : 0;
    Server *server = exchange->server;
    Visitor *visitor = exchange->visitor;
    if (size > 0 && !has_room(visitor->reply_bytes, size, MOST_VISITOR_REPLY_BYTES)) {
        reply_error(exchange, 429, "your address has too many large replies that it has not read");
    } else if (size > 0 && !has_room(server->reply_bytes, size, MOST_REPLY_BYTES_IN_ALL)) {
        reply_error(exchange, 503, "the server is busy");
    } else {
        exchange->counted_reply_bytes = size;
        server->reply_bytes += size;
        visitor->reply_bytes += size;
    }
}

static const char *status_name(int status) {
    static const struct {
        int status;
        const char *name;
    } names[] = {{200, "OK"},
                 {400, "Bad Request"},
                 {403, "Forbidden"},
                 {404, "Not Found"},
                 {405, "Method Not Allowed"},
                 {411, "Length Required"},
                 {413, "Content Too Large"},
                 {414, "URI Too Long"},
                 {429, "Too Many Requests"},
                 {503, "Service Unavailable"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].status == status) {
            return names[i].name;
        }
    }
    return "Error";
}

static size_t format_head(Exchange *exchange, char *out, size_t size) {
    char cookie[COOKIE_LINE_SIZE] = "";
    char warnings[WARNINGS_LINE_SIZE];
    warnings_format_header(&exchange->warnings, warnings);
    bool is_turned_away = exchange->status == 429 || exchange->status == 503;
    exchange->server->turned_away += is_turned_away;
    if (exchange->sets_cookie && *exchange->player) {
        format_cookie_line(exchange->connection->wsi, exchange->player, cookie);
    }
    return (size_t)snprintf(
        out, size,
        "HTTP/1.1 %d %s\r\ncontent-type: %s\r\ncontent-length: %zu\r\ncache-control: %s\r\n" SAFETY_HEADERS
        "%s%s%s%s\r\n",
        exchange->status, status_name(exchange->status), exchange->type ? exchange->type : JSON_TYPE,
        exchange->content.size, exchange->is_permanent ? "public, max-age=31536000, immutable" : "no-store",
        cookie, exchange->headers, warnings, is_turned_away ? "retry-after: 1\r\n" : "");
}

static size_t left_to_send(const Exchange *exchange) {
    return exchange->method == METHOD_HEAD ? 0 : exchange->content.size - exchange->sent;
}

bool send_some_reply(Connection *connection) {
    Exchange *exchange = connection->exchange;
    char space[LWS_PRE + CHUNK_BYTES];
    char *chunk = space + LWS_PRE;
    size_t size = exchange->has_sent_headers ? 0 : format_head(exchange, chunk, CHUNK_BYTES);
    size_t taken = MIN(left_to_send(exchange), CHUNK_BYTES - size);
    if (taken > 0) {
        memcpy(chunk + size, exchange->content.data + exchange->sent, taken);
    }
    exchange->has_sent_headers = true;
    exchange->sent += taken;
    return size + taken == 0 ||
           lws_write(connection->wsi, (unsigned char *)chunk, size + taken, LWS_WRITE_HTTP) >= 0;
}

int continue_reply(Connection *connection) {
    struct lws *wsi = connection->wsi;
    if (!send_some_reply(connection)) {
        return -1;
    }
    if (left_to_send(connection->exchange) > 0 || lws_partial_buffered(wsi)) {
        lws_callback_on_writable(wsi);
        return 0;
    }
    /* Closing on a client that is still sending would lose it the refusal. */
    return connection->exchange->has_body && !connection->exchange->has_body_ended ? 0 : -1;
}
