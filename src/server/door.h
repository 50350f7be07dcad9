/* What the files that speak to libwebsockets share. */
#ifndef SERVER_DOOR_H
#define SERVER_DOOR_H

#include "base/roots.h"
#include "base/table.h"
#include "server/exchange.h"

#include <libwebsockets.h>
#include <sys/queue.h>

enum { MOST_WATCHES = 8, ADDRESS_SIZE = 16, COOKIE_LINE_SIZE = 160, HEAD_BYTES = 12288 };

/* All that one address has open. */
typedef struct Visitor {
    TableLink link;
    unsigned char address[ADDRESS_SIZE];
    size_t connections, errands, body_bytes, reply_bytes;
} Visitor;

typedef struct Connection {
    Server *server;
    Visitor *visitor;
    struct lws *wsi;
    bool is_from_proxy;
    Exchange *exchange;
    LIST_ENTRY(Connection) among_all;

    /* As a WebSocket. */
    Window *window;
    char cookie_line[COOKIE_LINE_SIZE];
    Buffer inbox;
    Buffer outbox;        /* Each message's size, room for its frame's header, then its text. */
    size_t counted_bytes; /* Its part of the server's `backlog_bytes`. */
    bool is_established, is_dropped;
} Connection;

typedef struct {
    int descriptor;
    void (*on_ready)(int descriptor, void *user);
    void *user;
} Watch;

struct Server {
    ServerOptions options;
    Service *service;
    Roots page;
    struct lws_context *context;
    struct lws_vhost *host;
    lws_sorted_usec_list_t timer;
    int port;
    Watch watches[MOST_WATCHES];
    size_t watch_count;
    Table visitors;
    LIST_HEAD(, Connection) connections;
    size_t connection_count, socket_count, errand_count, body_bytes, reply_bytes, backlog_bytes;
    uint64_t requests, turned_away, dropped;
    bool is_stopping;
};

/* listener.c */

bool start_listening(Server *server, lk_error *error);
void connection_free(Connection *connection);
/* Frees it once it has nothing open. */
void visitor_leave(Server *server, Visitor *visitor);

/* address.c */

/* What limits know a client by. Returns whether it is this machine. */
bool address_key(const struct sockaddr *from, unsigned char key[ADDRESS_SIZE]);
/* Whether it is believed about whom it speaks for. */
bool is_proxy(const ServerOptions *options, const struct sockaddr *from);
bool check_proxies(const ServerOptions *options, lk_error *error);
/* The key of the client, or of the one that a proxy speaks for. Returns whether it is this machine, or a
 * proxy that names no client. It reads the request's head. */
bool request_origin(const Connection *connection, unsigned char key[ADDRESS_SIZE]);

/* guard.c */

/* False, with the reason, if the request may have been made by some other site's page. */
bool check_host_and_origin(const Server *server, struct lws *wsi, lk_error *error);
/* Leaves it empty if there is none. */
void read_player_cookie(struct lws *wsi, char player[SECRET_SIZE]);
void format_cookie_line(struct lws *wsi, const char *player, char line[COOKIE_LINE_SIZE]);
/* What the saves know a player by, from which the cookie cannot be worked out. */
void player_key(const char *player, char key[PLAYER_KEY_SIZE]);

/* reply.c */

/* Counts it against the limits on unread replies, or makes it a refusal. */
void count_reply(Exchange *exchange);
/* As much as one write takes, which is all of a refusal. */
bool send_some_reply(Connection *connection);
/* Returns what a libwebsockets callback does. */
int continue_reply(Connection *connection);

/* http.c and socket.c. These return what a libwebsockets callback does. */

/* Reads the request's head, and refuses it if it may not pass. NULL if there is no memory. */
Exchange *exchange_start(Connection *connection);
void exchange_end(Connection *connection);
int http_event(Connection *connection, enum lws_callback_reasons reason, const char *bytes, size_t size);

int socket_event(Connection *connection, enum lws_callback_reasons reason, void *data, size_t size);
void socket_send(void *peer, const char *text, size_t size);

#endif
