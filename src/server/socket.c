/* A window's WebSocket. */
#include "base/bounds.h"
#include "base/util.h"
#include "server/door.h"
#include "service/saves.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
#define MOST_MESSAGE_BYTES (MEBIBYTE / 2)
#define MOST_BACKLOG_BYTES (4 * MEBIBYTE)
#define MOST_BACKLOG_BYTES_IN_ALL (128 * MEBIBYTE)
#define HARMLESS_BACKLOG_BYTES (MEBIBYTE / 16)

/* Counts what waits to be read or sent, and says whether the window may go on. */
static bool count_backlog(Connection *connection) {
    Server *server = connection->server;
    server->backlog_bytes -= connection->counted_bytes;
    connection->counted_bytes = connection->inbox.size + connection->outbox.size;
    server->backlog_bytes += connection->counted_bytes;
    return connection->counted_bytes <=
           (server->backlog_bytes > MOST_BACKLOG_BYTES_IN_ALL ? HARMLESS_BACKLOG_BYTES : MOST_BACKLOG_BYTES);
}

static void open_window(Connection *connection, Exchange *exchange) {
    const char *name = query_value(exchange, "window");
    char key[PLAYER_KEY_SIZE];
    char made_up[SECRET_SIZE];
    lk_error error;
    if (name && (!*name || name[strspn(name, NAME_LETTERS)] || strlen(name) >= WINDOW_NAME_SIZE)) {
        reply_error(exchange, 400, "\"window\" takes 1 to 32 letters, digits, dashes or underscores");
        return;
    }
    const char *given = query_value(exchange, "slot");
    int64_t slot = 0;
    if (given && !option_read(&(Option)SLOT_OPTION(&slot), given, &error)) {
        reply_error(exchange, 400, "%s", error.message);
        return;
    }
    if ((*exchange->player || secret_new(exchange->player, &error)) &&
        (name || secret_new(made_up, &error))) {
        player_key(exchange->player, key);
        format_cookie_line(connection->wsi, exchange->player, connection->cookie_line);
        unsigned char address[ADDRESS_SIZE];
        WindowRequest request = {key,
                                 name ? name : made_up,
                                 (int)slot,
                                 {(const char *)address, sizeof address},
                                 request_origin(connection, address),
                                 connection};
        connection->window = service_open_window(connection->server->service, &request, &error);
    }
    if (!connection->window) {
        reply_error(exchange, error.status == LK_ERROR_LIMIT ? 429 : 503, "%s", error.message);
    }
}

static int confirm_upgrade(Connection *connection, const char *protocol) {
    Exchange *exchange = connection->window ? NULL : exchange_start(connection);
    if (!exchange) {
        return -1;
    }
    if (!exchange->status && !span_is(span_of(protocol), "websocket")) {
        reply_error(exchange, 400, "this server speaks HTTP/1.1; do not ask to upgrade");
    } else if (!exchange->status && !text_equal(exchange->path, "/socket")) {
        reply_error(exchange, 404, "the WebSocket is at /socket");
    } else if (!exchange->status) {
        open_window(connection, exchange);
    }
    if (exchange->status) {
        send_some_reply(connection);
    }
    exchange_end(connection);
    return connection->window ? 0 : -1;
}

static int add_cookie(const Connection *connection, struct lws_process_html_args *headers) {
    size_t length = strlen(connection->cookie_line);
    if (length >= (size_t)headers->max_len) {
        return -1;
    }
    headers->p = mempcpy(headers->p, connection->cookie_line, length);
    return 0;
}

static int close_with(const Connection *connection, enum lws_close_status status, const char *reason) {
    lws_close_reason(connection->wsi, status, (unsigned char *)reason, strlen(reason));
    return -1;
}

static int receive(Connection *connection, const char *bytes, size_t size) {
    struct lws *wsi = connection->wsi;
    Buffer *inbox = &connection->inbox;
    if (connection->server->is_stopping || connection->is_dropped) {
        return 0;
    }
    if (inbox->size + size + lws_remaining_packet_payload(wsi) > MOST_MESSAGE_BYTES) {
        return close_with(connection, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "past the limit of 512 KiB");
    }
    buffer_append(inbox, size ? bytes : "", size);
    if (!buffer_finish(inbox, NULL) || !count_backlog(connection)) {
        return -1;
    }
    if (!lws_is_final_fragment(wsi)) {
        return 0;
    }
    double wait_ms = service_receive(connection->window, (Span){inbox->data, inbox->size});
    buffer_free(inbox);
    if (wait_ms > 0) {
        lws_rx_flow_control(wsi, 0);
        lws_set_timer_usecs(wsi, (lws_usec_t)(wait_ms * 1000) + 1);
    }
    return 0;
}

void socket_send(void *peer, const char *text, size_t size) {
    static const char frame_header[LWS_PRE] = {0};
    Connection *connection = peer;
    Buffer *outbox = &connection->outbox;
    if (connection->is_dropped) {
        return;
    }
    if (text && count_backlog(connection)) {
        buffer_append(outbox, &size, sizeof size);
        buffer_append(outbox, frame_header, sizeof frame_header);
        buffer_append(outbox, text, size);
    } else {
        outbox->failed = true;
    }
    /* A page that comes back is told everything afresh, so closing loses it nothing. */
    if (outbox->failed) {
        connection->is_dropped = true;
        connection->server->dropped++;
        buffer_free(outbox);
        lws_set_timeout(connection->wsi, PENDING_TIMEOUT_LAGGING, LWS_TO_KILL_ASYNC);
    } else if (connection->is_established) {
        lws_callback_on_writable(connection->wsi);
    }
}

static int send_waiting(Connection *connection) {
    Buffer *outbox = &connection->outbox;
    size_t sent = 0;
    while (sent < outbox->size && !lws_partial_buffered(connection->wsi)) {
        size_t size = 0;
        memcpy(&size, outbox->data + sent, sizeof size);
        sent += sizeof size + LWS_PRE;
        if (lws_write(connection->wsi, (unsigned char *)outbox->data + sent, size, LWS_WRITE_TEXT) < 0) {
            return -1;
        }
        sent += size;
    }
    if (sent < outbox->size) {
        outbox->size -= sent;
        memmove(outbox->data, outbox->data + sent, outbox->size);
        lws_callback_on_writable(connection->wsi);
        return 0;
    }
    buffer_free(outbox);
    count_backlog(connection);
    return connection->server->is_stopping
               ? close_with(connection, LWS_CLOSE_STATUS_GOINGAWAY, "the server is stopping")
               : 0;
}

int socket_event(Connection *connection, enum lws_callback_reasons reason, void *data, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(connection, data);
    case LWS_CALLBACK_ADD_HEADERS:
        return add_cookie(connection, data);
    case LWS_CALLBACK_ESTABLISHED:
        connection->is_established = true;
        connection->server->socket_count++;
        lws_callback_on_writable(connection->wsi);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return receive(connection, data, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return send_waiting(connection);
    case LWS_CALLBACK_TIMER:
        lws_rx_flow_control(connection->wsi, 1);
        return 0;
    default:
        return 0;
    }
}
