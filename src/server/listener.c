/* Accepts connections and counts them. libwebsockets could listen by itself, but when it is full it leaves
 * newcomers waiting, and it does not say why it could not bind. */
#include "base/hash.h"
#include "base/util.h"
#include "server/door.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>

enum { ACCEPTS_AT_ONCE = 64 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} Address;

static bool has_address(const TableLink *link, const void *address) {
    return memcmp(((const Visitor *)link)->address, address, ADDRESS_SIZE) == 0;
}

static Visitor *visitor_find(Server *server, const unsigned char address[ADDRESS_SIZE]) {
    uint64_t hash = hash_bytes(address, ADDRESS_SIZE, 0);
    Visitor *visitor = table_find(&server->visitors, hash, has_address, address);
    if (visitor) {
        return visitor;
    }
    visitor = calloc(1, sizeof *visitor);
    if (!visitor || !table_insert(&server->visitors, &visitor->link, hash)) {
        free(visitor);
        return NULL;
    }
    memcpy(visitor->address, address, ADDRESS_SIZE);
    return visitor;
}

void visitor_leave(Server *server, Visitor *visitor) {
    if (visitor && visitor->connections == 0 && visitor->errands == 0) {
        table_remove(&server->visitors, &visitor->link);
        free(visitor);
    }
}

static void turn_away(Server *server, int peer, const char *status, const char *body) {
    char text[4096];
    /* Closing with a request unread would reset the connection before the reply could be seen. */
    (void)!recv(peer, text, sizeof text, MSG_DONTWAIT);
    int length =
        snprintf(text, sizeof text,
                 "HTTP/1.1 %s\r\ncontent-type: " JSON_TYPE "\r\ncontent-length: %zu\r\nretry-after: 1\r\n"
                 "connection: close\r\n\r\n%s",
                 status, strlen(body), body);
    send(peer, text, (size_t)length, MSG_DONTWAIT | MSG_NOSIGNAL);
    close(peer);
    server->turned_away++;
}

static void adopt(Server *server, Visitor *visitor, int peer, bool is_from_proxy) {
    Connection *connection = calloc(1, sizeof *connection);
    if (!connection) {
        close(peer);
        return;
    }
    /* If this fails, it closes the socket. */
    struct lws *wsi = lws_adopt_socket_vhost(server->host, peer);
    if (!wsi) {
        free(connection);
        return;
    }
    *connection =
        (Connection){.server = server, .visitor = visitor, .wsi = wsi, .is_from_proxy = is_from_proxy};
    lws_set_opaque_user_data(wsi, connection);
    LIST_INSERT_HEAD(&server->connections, connection, among_all);
    visitor->connections++;
    server->connection_count++;
}

static void admit(Server *server, int peer, const Address *from) {
    unsigned char key[ADDRESS_SIZE];
    bool is_from_proxy = address_key(&from->any, key) || is_proxy(&server->options, &from->any);
    /* A proxy speaks for everybody, so it is limited only if that was asked for. */
    size_t most = server->options.most_from_one_address;
    most = is_from_proxy || most ? most : DEFAULT_FROM_ONE_ADDRESS;
    Visitor *visitor = visitor_find(server, key);
    if (!visitor || server->is_stopping || server->connection_count >= server->options.most_connections) {
        turn_away(server, peer, "503 Service Unavailable", "{\"error\":\"the server is full\"}\n");
    } else if (most && visitor->connections >= most) {
        turn_away(server, peer, "429 Too Many Requests",
                  "{\"error\":\"too many connections from your address\"}\n");
    } else {
        adopt(server, visitor, peer, is_from_proxy);
    }
    visitor_leave(server, visitor);
}

static void accept_waiting(int listener, void *server) {
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        Address from = {0};
        int peer = accept4(listener, &from.any, &(socklen_t){sizeof from}, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (peer < 0) {
            return;
        }
        admit(server, peer, &from);
    }
}

void connection_free(Connection *connection) {
    Server *server = connection->server;
    exchange_end(connection);
    service_close_window(connection->window);
    server->socket_count -= connection->is_established;
    server->backlog_bytes -= connection->counted_bytes;
    server->connection_count--;
    connection->visitor->connections--;
    visitor_leave(server, connection->visitor);
    LIST_REMOVE(connection, among_all);
    buffer_free(&connection->inbox);
    buffer_free(&connection->outbox);
    free(connection);
}

static int listen_at(const struct addrinfo *place, int *port, lk_error *error) {
    static const int on = 1;
    Address bound = {0};
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
        setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
        bind(listener, place->ai_addr, place->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, &bound.any, &(socklen_t){sizeof bound}) == 0) {
        *port = ntohs(bound.any.sa_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
        return listener;
    }
    error_set_system(error, "cannot listen there");
    if (listener >= 0) {
        close(listener);
    }
    return -1;
}

bool start_listening(Server *server, lk_error *error) {
    const ServerOptions *options = &server->options;
    char port[16];
    (void)snprintf(port, sizeof port, "%d", options->port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    struct addrinfo *place = NULL;
    if (getaddrinfo(options->address, port, &hints, &place) != 0) {
        return FAIL(error, LK_ERROR_INPUT,
                    "\"%.100s\" is no address; give one such as 127.0.0.1, 0.0.0.0 or ::", options->address);
    }
    int listener = listen_at(place, &server->port, error);
    freeaddrinfo(place);
    return listener >= 0 ? server_watch(server, listener, accept_waiting, server, error)
                         : FAIL_WITHIN(error, "%s, port %s", options->address, port);
}
