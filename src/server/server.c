/* The event loop. */
#include "base/bounds.h"
#include "base/event_loop.h"
#include "base/util.h"
#include "server/parts.h"

#include <math.h>
#include <stdlib.h>

#define LOOP_ACTION "cannot start the event loop"

/* The spare files are for refused connections, saves and icons. */
enum { SPARE_FILES = 192, FAREWELL_MS = 1000 };

const ServerLimits default_server_limits = {
    .connections_for_one = 256,
    .work_items = {MOST_WORK_ITEMS, 64},
    .body_bytes = {128 * MEBIBYTE, 32 * MEBIBYTE},
    .reply_bytes = {128 * MEBIBYTE, 32 * MEBIBYTE},
    .backlog_bytes = {128 * MEBIBYTE, 4 * MEBIBYTE},
    .harmless_backlog_bytes = MEBIBYTE / 16,
    .watched_folders = 16384,
    .silence_ms = 10000,
    .transfer_ms = 60000,
    /* Longer than a proxy keeps an idle connection, so that the proxy closes it first. */
    .idle_ms = 75000,
    .ping_ms = 45000};

bool succeeds(int status, const char *action, lk_error *error) {
    return status == 0 || FAIL(error, LK_ERROR_SYSTEM, "%s: %s", action, uv_strerror(status));
}

static void make_room_for_connections(ServerOptions *options) {
    size_t wanted = options->most_connections + SPARE_FILES;
    size_t allowed = allow_open_files(wanted);
    if (allowed < wanted) {
        options->most_connections = MAX(allowed, SPARE_FILES + 1) - SPARE_FILES;
        report_warning(&options->service.log, "the limit on open files leaves room for %zu connections",
                       options->most_connections);
    }
}

static void hear_signal(uv_signal_t *handle, int number) {
    (void)number;
    ((Server *)handle->loop->data)->is_stopping = true;
    uv_stop(handle->loop);
}

static bool start_handles(Server *server, lk_error *error) {
    uv_loop_t *loop = &server->loop;
    bool done = succeeds(uv_async_init(loop, &server->wake, NULL), LOOP_ACTION, error) &&
                succeeds(uv_timer_init(loop, &server->timer), LOOP_ACTION, error) &&
                succeeds(uv_prepare_init(loop, &server->pass), LOOP_ACTION, error);
    for (size_t i = 0; done && i < MOST_STOP_SIGNALS && stop_signals[i]; i++) {
        done =
            succeeds(uv_signal_init(loop, &server->signals[i]), LOOP_ACTION, error) &&
            succeeds(uv_signal_start(&server->signals[i], hear_signal, stop_signals[i]), LOOP_ACTION, error);
    }
    return done;
}

static void wake(void *server) {
    uv_async_send(&((Server *)server)->wake);
}

static Server *make_loop(const ServerOptions *options, lk_error *error) {
    Server *server = calloc(1, sizeof *server);
    if (!(server ? succeeds(uv_loop_init(&server->loop), LOOP_ACTION, error) : FAIL_MEMORY(error))) {
        free(server);
        return NULL;
    }
    server->loop.data = server;
    server->options = *options;
    server->options.service.send = websocket_send;
    server->options.service.wake = wake;
    server->options.service.host = server;
    ignore_write_signals();
    make_room_for_connections(&server->options);
    return server;
}

Server *server_new(const ServerOptions *options, Generation *generation, lk_error *error) {
    Server *server = make_loop(options, error);
    if (server &&
        (!options->page_folder || roots_open(&server->page_folder, &options->page_folder, 1, error)) &&
        check_proxies(options, error) && start_handles(server, error) && start_listening(server, error)) {
        server->service = service_new(&server->options.service, generation_retain(generation), error);
    }
    generation_release(generation);
    if (!server || !server->service) {
        server_free(server);
        return NULL;
    }
    return server;
}

int server_port(const Server *server) {
    return server->port;
}

static void end_sleep(uv_timer_t *timer) {
    (void)timer;
}

/* Runs just before the loop sleeps, and so after every event. */
static void run_pass(uv_prepare_t *handle) {
    Server *server = handle->loop->data;
    if (server->has_unaccepted) {
        accept_waiting(server);
    }
    double wait_ms = service_pass(server->service);
    uv_update_time(&server->loop);
    if (isfinite(wait_ms)) {
        uv_timer_start(&server->timer, end_sleep, (uint64_t)ceil(wait_ms), 0);
    } else {
        uv_timer_stop(&server->timer);
    }
}

static void tell_of_stop(Connection *connection, void *user) {
    (void)user;
    connection_advance(connection);
}

/* Gives the last acknowledgements and replies time to leave. */
static void see_clients_off(Server *server) {
    uv_update_time(&server->loop);
    uint64_t deadline = uv_now(&server->loop) + FAREWELL_MS;
    /* It repeats, since a timer that ends just before the loop sleeps would not wake it. */
    uv_timer_start(&server->timer, end_sleep, FAREWELL_MS, 1);
    visit_connections(server, tell_of_stop, NULL);
    while (server->usage.connections > 0 && uv_now(&server->loop) < deadline) {
        uv_run(&server->loop, UV_RUN_ONCE);
    }
}

bool server_run(Server *server, lk_error *error) {
    uv_prepare_start(&server->pass, run_pass);
    while (!server->is_stopping) {
        uv_run(&server->loop, UV_RUN_DEFAULT);
    }
    uv_prepare_stop(&server->pass);
    uv_close((uv_handle_t *)&server->listener, NULL);
    bool is_saved = service_settle(server->service, error);
    see_clients_off(server);
    return is_saved;
}

static void close_connection(Connection *connection, void *user) {
    (void)user;
    connection_close(connection);
}

static void close_own_handle(uv_handle_t *handle, void *server) {
    /* A connection closes its timer itself. */
    bool is_own = handle->type != UV_TIMER || (uv_timer_t *)handle == &((Server *)server)->timer;
    if (is_own && !uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

void server_free(Server *server) {
    if (!server) {
        return;
    }
    visit_connections(server, close_connection, NULL);
    reloader_close(server->reloader);
    uv_walk(&server->loop, close_own_handle, server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    service_free(server->service);
    reloader_free(server->reloader);
    uv_loop_close(&server->loop);
    table_free(&server->clients);
    roots_free(&server->page_folder);
    free(server);
}
