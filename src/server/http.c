/* A request's way from its connection to a route.
 *
 * A connection carries one request. libwebsockets 4.1 reads freed memory when a request with a body arrives
 * on the heels of another, and gives no way to tell that it has, so keeping connections alive would not be
 * safe. */
#include "base/bounds.h"
#include "base/util.h"
#include "server/door.h"

#include <stdlib.h>

#define MOST_BODY_BYTES (4 * MEBIBYTE)
#define MOST_UPLOAD_BYTES (16 * MEBIBYTE)
#define MOST_VISITOR_BODY_BYTES (32 * MEBIBYTE)
#define MOST_BODY_BYTES_IN_ALL (128 * MEBIBYTE)

enum { MOST_VISITOR_ERRANDS = 64, EXCHANGE_SECONDS = 60 };

static Method read_target(struct lws *wsi, char path[MOST_PATH_BYTES]) {
    static const enum lws_token_indexes tokens[] = {
        WSI_TOKEN_GET_URI,   WSI_TOKEN_HEAD_URI,   WSI_TOKEN_POST_URI,   WSI_TOKEN_PUT_URI,
        WSI_TOKEN_PATCH_URI, WSI_TOKEN_DELETE_URI, WSI_TOKEN_OPTIONS_URI};
    size_t found = 0;
    while (found < COUNT_OF(tokens) && lws_hdr_copy(wsi, path, MOST_PATH_BYTES, tokens[found]) <= 0) {
        found++;
    }
    return (Method)MIN(found, METHOD_OTHER);
}

static bool copy_query(struct lws *wsi, char query[MOST_QUERY_BYTES]) {
    /* The total counts a separator for each argument. */
    if (lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_URI_ARGS) > MOST_QUERY_BYTES - 8) {
        return false;
    }
    for (int index = 0, used = 0, length = 0; length >= 0; index++) {
        length = lws_hdr_copy_fragment(wsi, query + used, MOST_QUERY_BYTES - 1 - used,
                                       WSI_TOKEN_HTTP_URI_ARGS, index);
        used += length > 0 ? length + 1 : 0;
    }
    return true;
}

Exchange *exchange_start(Connection *connection) {
    Exchange *exchange = connection->exchange ? NULL : calloc(1, sizeof *exchange);
    if (!exchange) {
        return NULL;
    }
    lk_error error;
    exchange->server = connection->server;
    exchange->connection = connection;
    exchange->visitor = connection->visitor;
    warnings_start(&exchange->warnings);
    exchange->started_at = monotonic_seconds();
    exchange->method = read_target(connection->wsi, exchange->path);
    read_player_cookie(connection->wsi, exchange->player);
    if (!check_host_and_origin(connection->server, connection->wsi, &error)) {
        reply_error(exchange, 403, "%s", error.message);
    } else if (!*exchange->path || !copy_query(connection->wsi, exchange->query)) {
        reply_error(exchange, 414, "the address is past the limit of 1,000 bytes");
    }
    connection->server->requests++;
    connection->exchange = exchange;
    return exchange;
}

static void drop_body(Exchange *exchange) {
    exchange->server->body_bytes -= exchange->counted_bytes;
    exchange->visitor->body_bytes -= exchange->counted_bytes;
    exchange->counted_bytes = 0;
    buffer_free(&exchange->body);
}

static void exchange_free(Exchange *exchange) {
    drop_body(exchange);
    exchange->server->reply_bytes -= exchange->counted_reply_bytes;
    exchange->visitor->reply_bytes -= exchange->counted_reply_bytes;
    if (exchange->owns_content) {
        lk_bytes_free(&exchange->content);
    }
    warnings_free(&exchange->warnings);
    edition_release(exchange->held_edition);
    free(exchange);
}

void exchange_end(Connection *connection) {
    Exchange *exchange = connection->exchange;
    connection->exchange = NULL;
    if (exchange && exchange->is_with_worker) {
        exchange->connection = NULL;
    } else if (exchange) {
        exchange_free(exchange);
    }
}

static void start_reply(Exchange *exchange) {
    drop_body(exchange);
    count_reply(exchange);
    exchange->is_answered = true;
    lws_callback_on_writable(exchange->connection->wsi);
}

static void run_on_worker(Errand *errand) {
    run_handler((Exchange *)errand, ((Exchange *)errand)->route->handle);
}

static void finish_on_worker(Errand *errand) {
    Exchange *exchange = (Exchange *)errand;
    Server *server = exchange->server;
    Visitor *visitor = exchange->visitor;
    server->errand_count--;
    visitor->errands--;
    exchange->is_with_worker = false;
    exchange->held_edition = exchange->owns_content ? NULL : edition_retain(errand->edition);
    if (exchange->connection) {
        lws_rx_flow_control(exchange->connection->wsi, 1);
        start_reply(exchange);
    } else {
        exchange_free(exchange);
        visitor_leave(server, visitor);
    }
}

static bool hand_to_worker(Exchange *exchange) {
    Server *server = exchange->server;
    Visitor *visitor = exchange->visitor;
    if (visitor->errands >= MOST_VISITOR_ERRANDS) {
        reply_error(exchange, 429, "your address has %d requests under way already", MOST_VISITOR_ERRANDS);
    } else if (server->errand_count >= MOST_ERRANDS || server->is_stopping) {
        reply_error(exchange, 503, "the server is busy");
    } else {
        exchange->errand = (Errand){.run = run_on_worker, .finish = finish_on_worker};
        exchange->is_with_worker = true;
        visitor->errands++;
        server->errand_count++;
        /* Bytes that wait unread would have the loop spin. */
        lws_rx_flow_control(exchange->connection->wsi, 0);
        service_run_errand(server->service, &exchange->errand);
        return true;
    }
    return false;
}

/* The request is whole, or has been refused. */
static void answer(Exchange *exchange) {
    struct lws *wsi = exchange->connection->wsi;
    exchange->is_read = true;
    lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, EXCHANGE_SECONDS);
    if (!exchange->status && exchange->route->prepare) {
        run_handler(exchange, exchange->route->prepare);
    }
    if (!exchange->status && !(exchange->route->flags & ON_WORKER)) {
        run_handler(exchange, exchange->route->handle);
    }
    if (exchange->status || !hand_to_worker(exchange)) {
        start_reply(exchange);
    }
}

static void check_length(Exchange *exchange, struct lws *wsi) {
    char text[24] = "";
    lws_hdr_copy(wsi, text, sizeof text, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    bool is_given = *text && !text[strspn(text, "0123456789")] &&
                    lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING) == 0;
    unsigned long long length = is_given ? strtoull(text, NULL, 10) : 0;
    bool is_stated = lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH) > 0;
    exchange->has_body = length > 0;
    if (exchange->status) {
        return;
    }
    bool is_upload = exchange->route->flags & TAKES_FILE;
    size_t most = is_upload ? MOST_UPLOAD_BYTES : MOST_BODY_BYTES;
    if (!is_given && (is_stated || exchange->method > METHOD_HEAD)) {
        reply_error(exchange, 411, "a body needs a Content-Length");
    } else if (length > most) {
        reply_error(exchange, 413, "the body is past the limit of %zu MiB", most / MEBIBYTE);
    } else if (exchange->has_body != ((exchange->route->flags & TAKES_BODY) != 0)) {
        reply_error(exchange, 400, "this address takes %s",
                    exchange->has_body ? "no body" : (is_upload ? "a file as its body" : "a body of JSON"));
    }
}

static int begin(Connection *connection) {
    Exchange *exchange = exchange_start(connection);
    if (!exchange) {
        return -1;
    }
    if (!exchange->status) {
        choose_route(exchange);
    }
    check_length(exchange, connection->wsi);
    if (exchange->status || !exchange->has_body) {
        answer(exchange);
    }
    return 0;
}

static void take_body(Exchange *exchange, const char *bytes, size_t size) {
    buffer_append(&exchange->body, bytes, size);
    exchange->counted_bytes += size;
    exchange->server->body_bytes += size;
    exchange->visitor->body_bytes += size;
    if (exchange->visitor->body_bytes > MOST_VISITOR_BODY_BYTES) {
        reply_error(exchange, 429, "your address has too many large requests under way");
    } else if (!buffer_finish(&exchange->body, NULL) ||
               exchange->server->body_bytes > MOST_BODY_BYTES_IN_ALL) {
        reply_error(exchange, 503, "the server is busy");
    }
    if (exchange->status) {
        answer(exchange);
    }
}

int http_event(Connection *connection, enum lws_callback_reasons reason, const char *bytes, size_t size) {
    Exchange *exchange = connection->exchange;
    if (reason == LWS_CALLBACK_HTTP) {
        return begin(connection);
    }
    if (!exchange) {
        return 0;
    }
    if (reason == LWS_CALLBACK_HTTP_WRITEABLE) {
        return exchange->is_answered ? continue_reply(connection) : 0;
    }
    if (reason == LWS_CALLBACK_HTTP_BODY_COMPLETION && exchange->has_body_ended) {
        /* More came than was announced, and libwebsockets would offer it for ever. */
        return -1;
    }
    /* libwebsockets starts its own clock again at each byte. */
    if (monotonic_seconds() > exchange->started_at + EXCHANGE_SECONDS) {
        return -1;
    }
    exchange->has_body_ended = reason == LWS_CALLBACK_HTTP_BODY_COMPLETION;
    if (!exchange->is_read && exchange->has_body_ended) {
        answer(exchange);
    } else if (!exchange->is_read) {
        take_body(exchange, bytes, size);
    } else if (exchange->has_body_ended) {
        lws_callback_on_writable(connection->wsi);
    }
    return 0;
}
