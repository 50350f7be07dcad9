/* A TCP connection's reading, writing, timer and end, whatever is spoken on it. */
#include "base/util.h"
#include "server/parts.h"

#include <stdlib.h>

typedef struct {
    uv_write_t request;
    Buffer text;
    size_t size;
} Write;

static uv_stream_t *stream_of(Connection *connection) {
    return (uv_stream_t *)&connection->tcp;
}

Connection *connection_new(Server *server) {
    Connection *connection = calloc(1, sizeof *connection);
    if (!connection || uv_tcp_init(&server->loop, &connection->tcp) != 0) {
        free(connection);
        return NULL;
    }
    uv_timer_init(&server->loop, &connection->timer);
    connection->tcp.data = connection;
    connection->timer.data = connection;
    connection->server = server;
    connection->input = span_of("");
    return connection;
}

typedef struct {
    const Server *server;
    void (*visit)(Connection *connection, void *user);
    void *user;
} Walk;

static void visit_handle(uv_handle_t *handle, void *state) {
    const Walk *walk = state;
    if (handle->type == UV_TCP && (uv_tcp_t *)handle != &walk->server->listener && !uv_is_closing(handle)) {
        walk->visit(handle->data, walk->user);
    }
}

void visit_connections(Server *server, void (*visit)(Connection *connection, void *user), void *user) {
    uv_walk(&server->loop, visit_handle, &(Walk){server, visit, user});
}

bool connection_is_closing(const Connection *connection) {
    return uv_is_closing((const uv_handle_t *)&connection->tcp);
}

static void release_protocol(Connection *connection) {
    const Protocol *protocol = connection->protocol;
    connection->protocol = NULL;
    if (protocol && protocol->release) {
        protocol->release(connection);
    }
}

static void free_connection(uv_handle_t *timer) {
    Connection *connection = timer->data;
    buffer_free(&connection->received);
    free(connection);
}

/* libuv has given back every write by now. */
static void end_connection(uv_handle_t *tcp) {
    Connection *connection = tcp->data;
    release_protocol(connection);
    uncount_connection(connection);
    uv_close((uv_handle_t *)&connection->timer, free_connection);
}

void connection_close(Connection *connection) {
    if (!connection_is_closing(connection)) {
        set_idle(connection, false);
        uv_close((uv_handle_t *)&connection->tcp, end_connection);
    }
}

/* One space serves all, since what is read is copied out at once. */
static void lend_space(uv_handle_t *tcp, size_t suggested, uv_buf_t *space) {
    (void)suggested;
    *space = uv_buf_init(((Connection *)tcp->data)->server->read_space, READ_BYTES);
}

static void take_input(uv_stream_t *stream, ssize_t size, const uv_buf_t *space) {
    Connection *connection = stream->data;
    if (size > 0) {
        buffer_append(&connection->received, space->base, (size_t)size);
        connection->input = (Span){connection->received.data, connection->received.size};
    }
    connection->has_input_ended = size == UV_EOF;
    if ((size < 0 && size != UV_EOF) || connection->received.failed) {
        connection_close(connection);
    } else if (size != 0) {
        connection_advance(connection);
    }
}

void connection_advance(Connection *connection) {
    if (connection_is_closing(connection)) {
        return;
    }
    connection->protocol->advance(connection);
    if (connection->input.length == 0) {
        buffer_free(&connection->received);
        connection->input = span_of("");
    }
    bool reads = connection->input.length == 0 && !connection->has_input_ended;
    if (reads != connection->is_reading && !connection_is_closing(connection)) {
        connection->is_reading = reads;
        uv_stream_t *stream = stream_of(connection);
        if ((reads ? uv_read_start(stream, lend_space, take_input) : uv_read_stop(stream)) != 0) {
            connection_close(connection);
        }
    }
}

static void end_write(uv_write_t *request, int status) {
    Write *write = (Write *)request;
    Connection *connection = request->handle->data;
    connection->unsent_bytes -= write->size;
    buffer_free(&write->text);
    free(write);
    if (status != 0) {
        connection_close(connection);
    } else if (connection->unsent_bytes == 0) {
        connection_advance(connection);
    }
}

void connection_write(Connection *connection, Buffer *text, Span tail) {
    const uv_buf_t parts[] = {uv_buf_init(text->data, (unsigned)text->size),
                              uv_buf_init((char *)tail.start, (unsigned)tail.length)};
    Write *write = text->failed || connection_is_closing(connection) ? NULL : malloc(sizeof *write);
    if (write) {
        *write = (Write){.text = *text, .size = text->size + tail.length};
    }
    if (write &&
        uv_write(&write->request, stream_of(connection), parts, tail.length ? 2 : 1, end_write) == 0) {
        connection->unsent_bytes += write->size;
        *text = (Buffer){0};
    } else {
        free(write);
        buffer_free(text);
        connection_close(connection);
    }
}

static void time_out(uv_timer_t *timer) {
    Connection *connection = timer->data;
    if (!connection_is_closing(connection)) {
        connection->protocol->time_out(connection);
        connection_advance(connection);
    }
}

void connection_set_timeout(Connection *connection, uint64_t ms) {
    uv_timer_start(&connection->timer, time_out, ms, 0);
}

void connection_await_input(Connection *connection) {
    const Server *server = connection->server;
    uint64_t now = uv_now(&server->loop);
    uint64_t left = connection->deadline_ms > now ? connection->deadline_ms - now : 0;
    connection_set_timeout(connection, MIN(left, server->options.limits.silence_ms));
}

static void discard_input(Connection *connection) {
    if (connection->has_input_ended && connection->has_output_ended) {
        connection_close(connection);
    } else if (connection->input.length > 0) {
        connection->input.length = 0;
        connection_await_input(connection);
    }
}

static void end_output(uv_shutdown_t *request, int status) {
    Connection *connection = request->handle->data;
    connection->has_output_ended = true;
    if (status != 0) {
        connection_close(connection);
    }
    connection_advance(connection);
}

void connection_finish(Connection *connection, uint64_t most_ms) {
    static const Protocol finishing = {discard_input, connection_close, NULL};
    release_protocol(connection);
    connection->protocol = &finishing;
    connection->input.length = 0;
    connection->deadline_ms = uv_now(&connection->server->loop) + most_ms;
    connection_await_input(connection);
    if (connection_is_closing(connection) ||
        uv_shutdown(&connection->shutdown, stream_of(connection), end_output) != 0) {
        connection_close(connection);
    }
}
