/* A window's WebSocket, once it is open. */
#include "base/bounds.h"
#include "base/util.h"
#include "server/parts.h"

#include <math.h>
#include <stdlib.h>
#include <wslay/wslay.h>

#define MOST_MESSAGE_BYTES (MEBIBYTE / 2)

typedef struct WebSocket {
    Connection *connection;
    wslay_event_context_ptr frames;
    Window *window;
    bool is_open; /* Its handshake has been answered. */
    bool is_in_control_frame;
    bool is_resting; /* It has sent actions too quickly, and is not read until its timer ends. */
    bool is_pinged;
    Buffer partial;       /* The message that is arriving. */
    Buffer messages;      /* Those that have arrived: each one's size, its text and a NUL. */
    size_t next_message;  /* Where the first is that has not been run. */
    Buffer outbox;        /* Frames that wait for the last write to finish. */
    size_t counted_bytes; /* Its part of the server's `backlog_bytes`. */
} WebSocket;

/* Counts what waits to be run or sent, and says whether the window may go on. */
static bool count_backlog(WebSocket *socket) {
    Server *server = socket->connection->server;
    const ServerLimits *limits = &server->options.limits;
    server->backlog_bytes -= socket->counted_bytes;
    socket->counted_bytes =
        socket->partial.size + socket->messages.size + socket->outbox.size + socket->connection->unsent_bytes;
    server->backlog_bytes += socket->counted_bytes;
    bool is_crowded = server->backlog_bytes > limits->backlog_bytes.in_all;
    return socket->counted_bytes <=
           (is_crowded ? limits->harmless_backlog_bytes : limits->backlog_bytes.for_one);
}

/* A page that comes back is told everything afresh, so closing loses it nothing. */
static void drop(WebSocket *socket) {
    socket->connection->server->dropped_windows += !connection_is_closing(socket->connection);
    connection_close(socket->connection);
}

static void queue_close(WebSocket *socket, uint16_t status, const char *reason) {
    wslay_event_queue_close(socket->frames, status, (const uint8_t *)reason, strlen(reason));
    wslay_event_shutdown_read(socket->frames);
}

/* wslay reads on until this gives nothing, so it gives nothing while messages wait. */
static ssize_t give_input(wslay_event_context_ptr frames, uint8_t *out, size_t room, int flags, void *user) {
    (void)flags;
    const WebSocket *socket = user;
    Span *input = &socket->connection->input;
    size_t size = socket->messages.size > 0 ? 0 : MIN(room, input->length);
    if (size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(out, input->start, size);
    *input = (Span){input->start + size, input->length - size};
    return (ssize_t)size;
}

static ssize_t take_output(wslay_event_context_ptr frames, const uint8_t *bytes, size_t size, int flags,
                           void *user) {
    (void)frames;
    (void)flags;
    buffer_append(&((WebSocket *)user)->outbox, bytes, size);
    return (ssize_t)size;
}

static void start_frame(wslay_event_context_ptr frames,
                        const struct wslay_event_on_frame_recv_start_arg *frame, void *user) {
    (void)frames;
    WebSocket *socket = user;
    socket->is_in_control_frame = wslay_is_ctrl_frame(frame->opcode);
    if (!socket->is_in_control_frame && frame->payload_length > MOST_MESSAGE_BYTES - socket->partial.size) {
        queue_close(socket, WSLAY_CODE_MESSAGE_TOO_BIG, "past the limit of 512 KiB");
    }
}

static void add_to_message(wslay_event_context_ptr frames,
                           const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *user) {
    WebSocket *socket = user;
    if (!socket->is_in_control_frame && wslay_event_get_read_enabled(frames)) {
        buffer_append(&socket->partial, chunk->data, chunk->data_length);
    }
}

static void end_message(wslay_event_context_ptr frames, const struct wslay_event_on_msg_recv_arg *message,
                        void *user) {
    WebSocket *socket = user;
    Buffer *text = &socket->partial;
    if (!wslay_is_ctrl_frame(message->opcode) && wslay_event_get_read_enabled(frames) &&
        buffer_finish(text, NULL)) {
        buffer_append(&socket->messages, &text->size, sizeof text->size);
        buffer_append(&socket->messages, text->data, text->size + 1);
        buffer_free(text);
    }
}

static void flush(WebSocket *socket) {
    if (wslay_event_send(socket->frames) != 0 || socket->outbox.failed) {
        drop(socket);
    } else if (socket->is_open && socket->outbox.size > 0 && socket->connection->unsent_bytes == 0) {
        connection_write(socket->connection, &socket->outbox, (Span){0});
    }
}

void websocket_send(void *peer, const char *text, size_t size) {
    WebSocket *socket = peer;
    struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)text, size};
    if (connection_is_closing(socket->connection)) {
        return;
    }
    if (!text || !count_backlog(socket) ||
        wslay_event_queue_msg(socket->frames, &message) == WSLAY_ERR_NOMEM) {
        drop(socket);
    } else {
        flush(socket);
    }
}

static void expect_traffic(WebSocket *socket) {
    connection_set_timeout(socket->connection, socket->connection->server->options.limits.ping_ms);
}

static void run_next_message(WebSocket *socket) {
    Span text = {socket->messages.data + socket->next_message + sizeof text.length, 0};
    memcpy(&text.length, text.start - sizeof text.length, sizeof text.length);
    socket->next_message += sizeof text.length + text.length + 1;
    double wait_ms = service_receive(socket->window, text);
    if (socket->next_message == socket->messages.size) {
        socket->next_message = 0;
        buffer_free(&socket->messages);
    }
    if (wait_ms > 0) {
        socket->is_resting = true;
        connection_set_timeout(socket->connection, (uint64_t)ceil(wait_ms));
    }
}

static void read_frames(WebSocket *socket) {
    socket->is_pinged = false;
    expect_traffic(socket);
    /* After a fault in the frames, it has queued the close. */
    if (wslay_event_recv(socket->frames) != 0) {
        wslay_event_shutdown_read(socket->frames);
    }
    if (socket->partial.failed || socket->messages.failed) {
        drop(socket);
    }
}

static void receive(WebSocket *socket) {
    Connection *connection = socket->connection;
    while (!socket->is_resting && !connection_is_closing(connection)) {
        if (socket->messages.size > 0) {
            run_next_message(socket);
        } else if (connection->input.length > 0 && wslay_event_want_read(socket->frames)) {
            read_frames(socket);
        } else {
            return;
        }
    }
}

static void advance(Connection *connection) {
    WebSocket *socket = connection->websocket;
    const Server *server = connection->server;
    if (server->is_stopping) {
        queue_close(socket, WSLAY_CODE_GOING_AWAY, "the server is stopping");
        buffer_free(&socket->messages);
    } else {
        receive(socket);
    }
    if (socket->outbox.size + socket->partial.size > 0 && !count_backlog(socket)) {
        drop(socket);
    }
    flush(socket);
    count_backlog(socket);
    bool has_ended = connection->has_input_ended || !wslay_event_want_read(socket->frames);
    if (has_ended && socket->messages.size == 0 && connection->unsent_bytes == 0) {
        connection_finish(connection, server->options.limits.silence_ms);
    }
}

static void time_out(Connection *connection) {
    WebSocket *socket = connection->websocket;
    if (socket->is_pinged) {
        connection_close(connection);
        return;
    }
    if (!socket->is_resting) {
        socket->is_pinged = true;
        wslay_event_queue_msg(socket->frames, &(struct wslay_event_msg){WSLAY_PING, NULL, 0});
    }
    socket->is_resting = false;
    expect_traffic(socket);
}

static void release(Connection *connection) {
    WebSocket *socket = connection->websocket;
    service_close_window(socket->window);
    connection->websocket = NULL;
    connection->server->backlog_bytes -= socket->counted_bytes;
    wslay_event_context_free(socket->frames);
    buffer_free(&socket->partial);
    buffer_free(&socket->messages);
    buffer_free(&socket->outbox);
    free(socket);
}

const Protocol websocket_protocol = {advance, time_out, release};

bool websocket_open(Connection *connection, WindowRequest *request, lk_error *error) {
    static const struct wslay_event_callbacks callbacks = {.recv_callback = give_input,
                                                           .send_callback = take_output,
                                                           .on_frame_recv_start_callback = start_frame,
                                                           .on_frame_recv_chunk_callback = add_to_message,
                                                           .on_msg_recv_callback = end_message};
    WebSocket *socket = calloc(1, sizeof *socket);
    if (!socket || wslay_event_context_server_init(&socket->frames, &callbacks, socket) != 0) {
        free(socket);
        return FAIL_MEMORY(error);
    }
    /* wslay would set aside all that a frame announces, and keep a note of every empty one. */
    wslay_event_config_set_no_buffering(socket->frames, true);
    socket->connection = connection;
    connection->websocket = socket;
    request->peer = socket;
    socket->window = service_open_window(connection->server->service, request, error);
    if (!socket->window) {
        release(connection);
        return false;
    }
    socket->is_open = true;
    expect_traffic(socket);
    return true;
}
