/* Accepts connections, and counts them by address. */
#include "base/hash.h"
#include "base/util.h"
#include "server/parts.h"

#include <stdlib.h>

/* Refused connections stay open a moment, so that their clients can read why. */
enum { MOST_REFUSED = 64, REFUSAL_MS = 1000, LISTEN_QUEUE_SIZE = 4096 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

static bool has_address(const TableLink *link, const void *address) {
    return memcmp(((const Client *)link)->address, address, ADDRESS_SIZE) == 0;
}

static Client *client_find(Server *server, const unsigned char address[ADDRESS_SIZE]) {
    uint64_t hash = hash_bytes(address, ADDRESS_SIZE, 0);
    Client *client = table_find(&server->clients, hash, has_address, address);
    if (client) {
        return client;
    }
    client = calloc(1, sizeof *client);
    if (!client || !table_insert(&server->clients, &client->link, hash)) {
        free(client);
        return NULL;
    }
    memcpy(client->address, address, ADDRESS_SIZE);
    return client;
}

void client_leave(Server *server, Client *client) {
    if (client && client->usage.connections == 0 && client->usage.work_items == 0) {
        table_remove(&server->clients, &client->link);
        free(client);
    }
}

void set_idle(Connection *connection, bool is_idle) {
    Server *server = connection->server;
    if (is_idle && !connection->is_idle) {
        server->usage.idle_connections++;
        connection->client->usage.idle_connections++;
        connection->idle_since_ms = uv_now(&server->loop);
    } else if (!is_idle && connection->is_idle) {
        server->usage.idle_connections--;
        connection->client->usage.idle_connections--;
    }
    connection->is_idle = is_idle;
}

void uncount_connection(Connection *connection) {
    Server *server = connection->server;
    server->refused_connections -= connection->is_refused;
    if (connection->client) {
        server->usage.connections--;
        connection->client->usage.connections--;
        client_leave(server, connection->client);
        connection->client = NULL;
    }
}

typedef struct {
    const Client *client; /* Or NULL, for anybody's. */
    Connection *oldest;
} IdleSearch;

static void note_if_idle(Connection *connection, void *state) {
    IdleSearch *search = state;
    if (connection->is_idle && (!search->client || connection->client == search->client) &&
        (!search->oldest || connection->idle_since_ms < search->oldest->idle_since_ms)) {
        search->oldest = connection;
    }
}

/* Whether the newest connection, which is counted already, may stay. One that is only being kept alive gives
 * way to it. */
static bool make_room(Server *server, const Client *client, size_t most) {
    const Usage *usage = client ? &client->usage : &server->usage;
    IdleSearch search = {client, NULL};
    if (usage->connections > most && usage->idle_connections > 0) {
        visit_connections(server, note_if_idle, &search);
    }
    if (search.oldest) {
        connection_close(search.oldest);
        uncount_connection(search.oldest);
    }
    return usage->connections <= most;
}

static void refuse(Connection *connection, int status, const char *message) {
    uncount_connection(connection);
    connection->is_refused = true;
    send_refusal(connection, status, message);
    connection_finish(connection, REFUSAL_MS);
    if (++connection->server->refused_connections > MOST_REFUSED) {
        connection_close(connection);
    }
}

static void admit(Connection *connection, const SocketAddress *from) {
    Server *server = connection->server;
    const ServerOptions *options = &server->options;
    unsigned char key[ADDRESS_SIZE];
    connection->is_from_proxy = identify_client(options, &from->any, key);
    /* A proxy speaks for everybody, so it is limited only if that was asked for. */
    size_t usual = connection->is_from_proxy ? SIZE_MAX : options->limits.connections_for_one;
    size_t most = options->most_from_one_address ? options->most_from_one_address : usual;
    Client *client = client_find(server, key);
    if (client) {
        connection->client = client;
        client->usage.connections++;
        server->usage.connections++;
    }
    if (client && !make_room(server, client, most)) {
        refuse(connection, 429, "too many connections from your address");
    } else if (!client || !make_room(server, NULL, options->most_connections)) {
        refuse(connection, 503, "the server is full");
    } else {
        http_start(connection);
    }
}

void accept_waiting(Server *server) {
    Connection *connection = connection_new(server);
    server->has_unaccepted = !connection;
    if (!connection) {
        return;
    }
    SocketAddress from = {0};
    if (uv_accept((uv_stream_t *)&server->listener, (uv_stream_t *)&connection->tcp) == 0 &&
        uv_tcp_getpeername(&connection->tcp, &from.any, &(int){sizeof from}) == 0 &&
        uv_tcp_nodelay(&connection->tcp, true) == 0) {
        admit(connection, &from);
        connection_advance(connection);
    } else {
        connection_close(connection);
    }
}

static void hear_connection(uv_stream_t *listener, int status) {
    if (status == 0) {
        accept_waiting(listener->data);
    }
}

static bool listen_at(Server *server, int port, lk_error *error) {
    static const char action[] = "cannot listen there";
    const char *address = server->options.address;
    SocketAddress place = {0};
    if (uv_ip4_addr(address, port, &place.v4) != 0 && uv_ip6_addr(address, port, &place.v6) != 0) {
        return FAIL(error, LK_ERROR_INPUT,
                    "\"%.100s\" is no address; give one such as 127.0.0.1, 0.0.0.0 or ::", address);
    }
    uv_tcp_t *listener = &server->listener;
    if (!succeeds(uv_tcp_init(&server->loop, listener), action, error)) {
        return false;
    }
    listener->data = server;
    if (succeeds(uv_tcp_bind(listener, &place.any, 0), action, error) &&
        succeeds(uv_listen((uv_stream_t *)listener, LISTEN_QUEUE_SIZE, hear_connection), action, error) &&
        succeeds(uv_tcp_getsockname(listener, &place.any, &(int){sizeof place}), action, error)) {
        server->port = ntohs(place.any.sa_family == AF_INET ? place.v4.sin_port : place.v6.sin6_port);
        return true;
    }
    /* The handle can be used again once the loop has closed it. */
    uv_close((uv_handle_t *)listener, NULL);
    uv_run(&server->loop, UV_RUN_NOWAIT);
    return FAIL_WITHIN(error, "%s, port %d", address, port);
}

bool start_listening(Server *server, lk_error *error) {
    return listen_at(server, server->options.port, error) ||
           (server->options.takes_any_port && listen_at(server, 0, error));
}
