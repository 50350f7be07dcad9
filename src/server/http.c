/* A request's way from its connection to a route.
 *
 * A connection has one exchange at a time. The next request waits unread until the last reply has left, which
 * keeps replies in order and holds back a client that does not read them. */
#include "base/bounds.h"
#include "base/util.h"
#include "server/parts.h"

#include <stdlib.h>

#define MOST_BODY_BYTES (4 * MEBIBYTE)
#define MOST_UPLOAD_BYTES (16 * MEBIBYTE)

static Exchange *exchange_start(Connection *connection) {
    Server *server = connection->server;
    Exchange *exchange = calloc(1, sizeof *exchange);
    if (exchange) {
        exchange->server = server;
        exchange->connection = connection;
        exchange->client = connection->client;
        request_start(&exchange->request, &exchange->body);
        warnings_start(&exchange->warnings);
        set_idle(connection, false);
        connection->deadline_ms = uv_now(&server->loop) + server->options.limits.silence_ms;
    }
    return exchange;
}

static void count_body(Exchange *exchange) {
    size_t size = exchange->body.size;
    exchange->server->usage.body_bytes += size - exchange->counted_body_bytes;
    exchange->client->usage.body_bytes += size - exchange->counted_body_bytes;
    exchange->counted_body_bytes = size;
}

static void drop_body(Exchange *exchange) {
    buffer_free(&exchange->body);
    count_body(exchange);
}

static void exchange_free(Exchange *exchange) {
    drop_body(exchange);
    exchange->server->usage.reply_bytes -= exchange->counted_reply_bytes;
    exchange->client->usage.reply_bytes -= exchange->counted_reply_bytes;
    if (exchange->owns_content) {
        lk_bytes_free(&exchange->content);
    }
    request_free(&exchange->request);
    warnings_free(&exchange->warnings);
    generation_release(exchange->held_generation);
    free(exchange);
}

static void end_exchange(Connection *connection) {
    Exchange *exchange = connection->exchange;
    connection->exchange = NULL;
    if (exchange && exchange->stage == EXCHANGE_WITH_WORKER) {
        exchange->connection = NULL;
    } else if (exchange) {
        exchange_free(exchange);
    }
}

static void start_reply(Exchange *exchange) {
    drop_body(exchange);
    exchange->stage = EXCHANGE_REPLYING;
    exchange->keeps_alive &= !exchange->server->is_stopping;
    connection_set_timeout(exchange->connection, exchange->server->options.limits.transfer_ms);
    send_reply(exchange);
}

static void run_on_worker(WorkItem *work_item) {
    Exchange *exchange = (Exchange *)work_item;
    run_handler(exchange, exchange->route->handle);
    compress_reply(exchange);
}

static void finish_on_worker(WorkItem *work_item) {
    Exchange *exchange = (Exchange *)work_item;
    Server *server = exchange->server;
    Client *client = exchange->client;
    server->usage.work_items--;
    client->usage.work_items--;
    exchange->held_generation = exchange->owns_content ? NULL : generation_retain(work_item->generation);
    if (exchange->connection) {
        start_reply(exchange);
    } else {
        exchange_free(exchange);
        client_leave(server, client);
    }
}

static bool hand_to_worker(Exchange *exchange) {
    Server *server = exchange->server;
    Usage *own = &exchange->client->usage;
    Allowance most = server->options.limits.work_items;
    if (own->work_items >= most.for_one) {
        reply_error(exchange, 429, "your address has %zu requests under way already", most.for_one);
    } else if (server->usage.work_items >= most.in_all || server->is_stopping) {
        reply_error(exchange, 503, "the server is busy");
    } else {
        exchange->work_item = (WorkItem){.run = run_on_worker, .finish = finish_on_worker};
        exchange->stage = EXCHANGE_WITH_WORKER;
        own->work_items++;
        server->usage.work_items++;
        uv_timer_stop(&exchange->connection->timer);
        service_run_work_item(server->service, &exchange->work_item);
        return true;
    }
    return false;
}

static void answer(Exchange *exchange) {
    const Route *route = exchange->route;
    if (route->flags & TAKES_BODY && exchange->body.size == 0) {
        reply_error(exchange, 400, "this address takes %s",
                    route->flags & TAKES_FILE ? "a file as its body" : "a body of JSON");
    } else if (route->prepare) {
        run_handler(exchange, route->prepare);
    }
    if (!exchange->status && !(route->flags & ON_WORKER)) {
        run_handler(exchange, route->handle);
    }
    if (exchange->status || !hand_to_worker(exchange)) {
        start_reply(exchange);
    }
}

static void end_request(Exchange *exchange) {
    Connection *connection = exchange->connection;
    exchange->keeps_alive =
        exchange->request.keeps_alive && !(exchange->status && exchange->request.has_body);
    if (!exchange->status && !asks_for_websocket(&exchange->request)) {
        answer(exchange);
    } else if (exchange->status || !shake_hands(exchange)) {
        start_reply(exchange);
    } else {
        end_exchange(connection);
        connection->protocol = &websocket_protocol;
    }
}

static bool check_body_size(Exchange *exchange, uint64_t size) {
    size_t most = exchange->route->flags & TAKES_FILE ? MOST_UPLOAD_BYTES : MOST_BODY_BYTES;
    if (size > most) {
        reply_error(exchange, 413, "the body is past the limit of %zu MiB", most / MEBIBYTE);
    }
    return size <= most;
}

static void judge_head(Exchange *exchange) {
    Server *server = exchange->server;
    const Request *request = &exchange->request;
    lk_error error;
    server->requests++;
    exchange->connection->deadline_ms = uv_now(&server->loop) + server->options.limits.transfer_ms;
    read_player_cookie(request, exchange->player);
    if (!check_host_and_origin(server, request, &error)) {
        reply_error(exchange, 403, "%s", error.message);
    } else if (!asks_for_websocket(request)) {
        choose_route(exchange);
    }
    if (exchange->status || !request->has_body) {
        return;
    }
    if (!exchange->route || !(exchange->route->flags & TAKES_BODY)) {
        reply_error(exchange, 400, "this address takes no body");
    } else if (check_body_size(exchange, request->stated_length) && !request->is_http_1_0 &&
               request_lists(request, "expect", "100-continue")) {
        Buffer text = {0};
        buffer_append_text(&text, "HTTP/1.1 100 Continue\r\n\r\n");
        connection_write(exchange->connection, &text, (Span){0});
    }
}

static void judge_body(Exchange *exchange) {
    const Server *server = exchange->server;
    Allowance most = server->options.limits.body_bytes;
    count_body(exchange);
    if (!check_body_size(exchange, exchange->body.size)) {
        return;
    }
    if (exchange->client->usage.body_bytes > most.for_one) {
        reply_error(exchange, 429, "your address has too many large requests under way");
    } else if (!buffer_finish(&exchange->body, NULL) || server->usage.body_bytes > most.in_all) {
        reply_error(exchange, 503, "the server is busy");
    }
}

/* A refusal of a body does not wait for its end, and so ends the connection, even if that end has come. */
static void read_request(Exchange *exchange) {
    Connection *connection = exchange->connection;
    Request *request = &exchange->request;
    RequestStep step = request_read(request, &connection->input);
    if (step == REQUEST_HAS_HEAD) {
        judge_head(exchange);
        step = exchange->status && request->has_body ? step : request_read(request, &connection->input);
    }
    if (step == REQUEST_IS_FAULTY) {
        reply_error(exchange, request->fault_status, "%s", request->fault.message);
    } else if (request->has_body && !exchange->status) {
        judge_body(exchange);
    }
    if (step == REQUEST_HAS_ENDED) {
        end_request(exchange);
    } else if (exchange->status) {
        start_reply(exchange);
    } else if (connection->has_input_ended) {
        connection_close(connection);
    } else {
        connection_await_input(connection);
    }
}

static void end_reply(Connection *connection) {
    const ServerLimits *limits = &connection->server->options.limits;
    bool keeps_alive = connection->exchange->keeps_alive;
    end_exchange(connection);
    if (keeps_alive) {
        set_idle(connection, true);
        connection_set_timeout(connection, limits->idle_ms);
    } else {
        connection_finish(connection, limits->transfer_ms);
    }
}

static void await_request(Connection *connection) {
    Span *input = &connection->input;
    /* Some clients end a body with a line break that they did not count. */
    while (input->length > 0 && (*input->start == '\r' || *input->start == '\n')) {
        *input = (Span){input->start + 1, input->length - 1};
    }
    bool is_needed = input->length > 0 || !(connection->has_input_ended || connection->server->is_stopping);
    if (!is_needed || (input->length > 0 && !(connection->exchange = exchange_start(connection)))) {
        connection_close(connection);
    }
}

static void advance(Connection *connection) {
    const Protocol *http = connection->protocol;
    const Exchange *last = connection->exchange;
    if (last && last->stage == EXCHANGE_REPLYING && connection->unsent_bytes == 0) {
        end_reply(connection);
    }
    if (connection->protocol == http && !connection->exchange) {
        await_request(connection);
    }
    if (connection->exchange && connection->exchange->stage == EXCHANGE_READING) {
        read_request(connection->exchange);
    }
}

static void time_out(Connection *connection) {
    Exchange *exchange = connection->exchange;
    if (exchange && exchange->stage == EXCHANGE_READING) {
        reply_error(exchange, 408, "the request took too long to arrive");
        start_reply(exchange);
    } else {
        connection_close(connection);
    }
}

void http_start(Connection *connection) {
    static const Protocol http = {advance, time_out, end_exchange};
    connection->protocol = &http;
    connection_set_timeout(connection, connection->server->options.limits.silence_ms);
}
