/* The event loop. */
#include "base/util.h"
#include "server/door.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/signalfd.h>

enum { SPARE_DESCRIPTORS = 128, PATIENCE_SECONDS = 10, FAREWELL_MS = 1000 };

static int dispatch(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *data, size_t size) {
    (void)user;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
    case LWS_CALLBACK_HTTP_BODY:
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return http_event(lws_get_opaque_user_data(wsi), reason, data, size);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
    case LWS_CALLBACK_ADD_HEADERS:
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_TIMER:
        return socket_event(lws_get_opaque_user_data(wsi), reason, data, size);
    case LWS_CALLBACK_RAW_RX_FILE: {
        const Server *server = lws_context_user(lws_get_context(wsi));
        for (const Watch *watch = server->watches; watch < server->watches + server->watch_count; watch++) {
            if (watch->descriptor == lws_get_socket_fd(wsi)) {
                watch->on_ready(watch->descriptor, watch->user);
            }
        }
        return 0;
    }
    case LWS_CALLBACK_WSI_DESTROY:
        if (lws_get_opaque_user_data(wsi)) {
            connection_free(lws_get_opaque_user_data(wsi));
        }
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {{.name = "likeness", .callback = dispatch}, {0}};

bool server_watch(Server *server, int descriptor, void (*on_ready)(int descriptor, void *user), void *user,
                  lk_error *error) {
    if (server->watch_count == MOST_WATCHES) {
        close(descriptor);
    } else if (lws_adopt_descriptor_vhost(server->host, LWS_ADOPT_RAW_FILE_DESC,
                                          (lws_sock_file_fd_type){.filefd = descriptor}, protocols->name,
                                          NULL)) {
        server->watches[server->watch_count++] = (Watch){descriptor, on_ready, user};
        return true;
    }
    return FAIL(error, LK_ERROR_SYSTEM, "cannot watch another file");
}

static void hear_signal(int descriptor, void *server) {
    struct signalfd_siginfo signal;
    ((Server *)server)->is_stopping |= read(descriptor, &signal, sizeof signal) > 0;
}

static bool watch_signals(Server *server, lk_error *error) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    /* A write past the limit on a file's size is then an error, as on a full disk. */
    bool is_set = signal(SIGXFSZ, SIG_IGN) != SIG_ERR && pthread_sigmask(SIG_BLOCK, &stops, NULL) == 0;
    int descriptor = is_set ? signalfd(-1, &stops, SFD_NONBLOCK | SFD_CLOEXEC) : -1;
    return descriptor >= 0 ? server_watch(server, descriptor, hear_signal, server, error)
                           : FAIL_SYSTEM(error, "cannot hear signals");
}

/* libwebsockets sizes its tables by this limit, so it is made just large enough. */
static bool reserve_descriptors(ServerOptions *options, lk_error *error) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) {
        return FAIL_SYSTEM(error, "cannot read the limit on open files");
    }
    limit.rlim_cur = MIN(options->most_connections + SPARE_DESCRIPTORS, limit.rlim_max);
    if (limit.rlim_cur < options->most_connections + SPARE_DESCRIPTORS) {
        options->most_connections = MAX(limit.rlim_cur, SPARE_DESCRIPTORS + 1) - SPARE_DESCRIPTORS;
        report_warning(&options->service.log, "the limit on open files leaves room for %zu connections",
                       options->most_connections);
    }
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           FAIL_SYSTEM(error, "cannot raise the limit on open files");
}

static bool start_library(Server *server, lk_error *error) {
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 45, .secs_since_valid_hangup = 90};
    struct lws_context_creation_info settings = {.port = CONTEXT_PORT_NO_LISTEN_SERVER,
                                                 .protocols = protocols,
                                                 .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                                                            LWS_SERVER_OPTION_VALIDATE_UTF8,
                                                 .gid = -1,
                                                 .uid = -1,
                                                 .user = server,
                                                 .max_http_header_data = HEAD_BYTES,
                                                 .timeout_secs = PATIENCE_SECONDS,
                                                 .timeout_secs_ah_idle = PATIENCE_SECONDS,
                                                 .retry_and_idle_policy = &pings};
    lws_set_log_level(0, NULL);
    server->context = lws_create_context(&settings);
    server->host = server->context ? lws_create_vhost(server->context, &settings) : NULL;
    return server->host || FAIL(error, LK_ERROR_SYSTEM, "cannot start libwebsockets");
}

static void wake(void *server) {
    lws_cancel_service(((Server *)server)->context);
}

Server *server_new(const ServerOptions *options, Edition *edition, lk_error *error) {
    Server *server = calloc(1, sizeof *server);
    if (server) {
        server->options = *options;
        server->options.service.send = socket_send;
        server->options.service.wake = wake;
        server->options.service.host = server;
    }
    bool done = (server || FAIL_MEMORY(error)) &&
                (!options->page_folder || roots_open(&server->page, &options->page_folder, 1, error)) &&
                check_proxies(options, error) && reserve_descriptors(&server->options, error) &&
                start_library(server, error) && watch_signals(server, error) &&
                start_listening(server, error);
    if (done) {
        server->service = service_new(&server->options.service, edition_retain(edition), error);
    }
    edition_release(edition);
    if (!done || !server->service) {
        server_free(server);
        return NULL;
    }
    return server;
}

int server_port(const Server *server) {
    return server->port;
}

/* libwebsockets runs its timers before it sleeps, so one that did nothing would not end the sleep. */
static void end_wait(lws_sorted_usec_list_t *timer) {
    wake(lws_container_of(timer, Server, timer));
}

static void await_events(Server *server, double most_ms) {
    lws_sul_schedule(server->context, 0, &server->timer, end_wait,
                     isfinite(most_ms) ? (lws_usec_t)ceil(most_ms) * 1000 : LWS_SET_TIMER_USEC_CANCEL);
    lws_service(server->context, 0);
}

bool server_run(Server *server, lk_error *error) {
    while (!server->is_stopping) {
        await_events(server, service_pass(server->service));
    }
    bool is_saved = service_settle(server->service, error);
    const Connection *connection = NULL;
    LIST_FOREACH(connection, &server->connections, among_all) {
        lws_callback_on_writable(connection->wsi);
    }
    /* Time for the last acknowledgements and replies to leave. */
    double deadline = monotonic_seconds() * 1000 + FAREWELL_MS;
    do {
        await_events(server, 10);
    } while (server->socket_count > 0 && monotonic_seconds() * 1000 < deadline);
    return is_saved;
}

void server_free(Server *server) {
    if (!server) {
        return;
    }
    if (server->context) {
        lws_sul_cancel(&server->timer);
        lws_context_destroy(server->context);
    }
    service_free(server->service);
    table_free(&server->visitors);
    roots_free(&server->page);
    free(server);
}
