/* What the files of the event loop share. */
#ifndef SERVER_PARTS_H
#define SERVER_PARTS_H

#include "base/event_loop.h"
#include "base/roots.h"
#include "base/table.h"
#include "server/exchange.h"

#include <uv.h>

enum { ADDRESS_SIZE = 16, READ_BYTES = 65536 };

/* What one address, or everybody, has at present. */
typedef struct {
    size_t connections, idle_connections, work_items, body_bytes, reply_bytes;
} Usage;

/* One address. */
typedef struct Client {
    TableLink link;
    unsigned char address[ADDRESS_SIZE];
    Usage usage;
} Client;

typedef struct Connection Connection;

/* What is spoken on a connection: HTTP, and perhaps later WebSocket. */
typedef struct {
    /* Input has come or ended, all that was written has left, or the server is stopping. */
    void (*advance)(Connection *connection);
    void (*time_out)(Connection *connection);
    void (*release)(Connection *connection);
} Protocol;

struct Connection {
    uv_tcp_t tcp;
    uv_timer_t timer;
    uv_shutdown_t shutdown;
    Server *server;
    Client *client; /* NULL once it no longer counts against the limits. */
    bool is_from_proxy, is_refused;

    const Protocol *protocol;
    Exchange *exchange;
    struct WebSocket *websocket;

    Buffer received;
    Span input; /* The end of that, which the protocol has yet to take. No more is read until it has. */
    size_t unsent_bytes; /* In writes that have not finished. */
    bool is_reading, has_input_ended, has_output_ended;
    bool is_idle; /* Kept alive, between requests. */
    uint64_t idle_since_ms, deadline_ms;
};

struct Server {
    ServerOptions options;
    Service *service;
    struct Reloader *reloader;
    Roots page_folder;
    int port;

    uv_loop_t loop;
    uv_tcp_t listener;
    uv_signal_t signals[MOST_STOP_SIGNALS];
    uv_prepare_t pass;
    uv_timer_t timer;
    uv_async_t wake;
    bool is_stopping, has_unaccepted;

    Table clients;
    Usage usage;
    size_t refused_connections, backlog_bytes;
    uint64_t requests, turned_away, dropped_windows;
    char read_space[READ_BYTES];
};

/* libuv's status as an error: "<action>: <reason>". */
bool succeeds(int status, const char *action, lk_error *error);

/* listener.c */

bool start_listening(Server *server, lk_error *error);
/* Tries again for one that there was no memory for. */
void accept_waiting(Server *server);
void set_idle(Connection *connection, bool is_idle);
/* It no longer counts against any limit on connections. */
void uncount_connection(Connection *connection);
/* Frees it if it has nothing left. */
void client_leave(Server *server, Client *client);

/* connection.c */

/* It is not yet accepted. NULL if there is no memory. */
Connection *connection_new(Server *server);
void visit_connections(Server *server, void (*visit)(Connection *connection, void *user), void *user);
void connection_advance(Connection *connection);
/* Takes over `text`, and sends `tail` after it, which must last until nothing is unsent. */
void connection_write(Connection *connection, Buffer *text, Span tail);
void connection_set_timeout(Connection *connection, uint64_t ms);
/* Times out after a silence, or at `deadline_ms` if that is sooner. */
void connection_await_input(Connection *connection);
/* Releases the protocol, and closes once the client has, or after `most_ms`. Closing with input unread would
 * reset the connection, and lose the client what it was last sent. */
void connection_finish(Connection *connection, uint64_t most_ms);
/* The protocol is released, and the connection freed, later in the loop. */
void connection_close(Connection *connection);
bool connection_is_closing(const Connection *connection);

/* address.c */

/* What limits know a client by. Returns whether it is this machine or a proxy. */
bool identify_client(const ServerOptions *options, const struct sockaddr *from,
                     unsigned char key[ADDRESS_SIZE]);
bool check_proxies(const ServerOptions *options, lk_error *error);
/* The key of the client, or of the one that a proxy speaks for. Returns whether it is this machine, or a
 * proxy that names no client. */
bool request_origin(const Exchange *exchange, unsigned char key[ADDRESS_SIZE]);

/* guard.c */

/* False, with the reason, if the request may have been made by some other site's page. */
bool check_host_and_origin(const Server *server, const Request *request, lk_error *error);
/* Leaves it empty if there is none. */
void read_player_cookie(const Request *request, char player[SECRET_SIZE]);
void write_player_cookie(const Exchange *exchange, Buffer *head);
/* What the saves know a player by, from which the cookie cannot be worked out. */
void player_key(const char *player, char key[PLAYER_KEY_SIZE]);

/* http.c */

void http_start(Connection *connection);

/* reply.c */

/* On a worker. */
void compress_reply(Exchange *exchange);
/* Counts it against the limits on unread replies, or makes it a refusal, and writes it. */
void send_reply(Exchange *exchange);
/* For a connection that there is no room for, whatever it asks. */
void send_refusal(Connection *connection, int status, const char *message);

/* handshake.c */

bool asks_for_websocket(const Request *request);
/* Opens a window and answers, or else gives the exchange a refusal. */
bool shake_hands(Exchange *exchange);

/* websocket.c */

/* Opens the window. Its first update waits until the connection has this protocol, and next advances. */
bool websocket_open(Connection *connection, WindowRequest *request, lk_error *error);
extern const Protocol websocket_protocol;
void websocket_send(void *peer, const char *text, size_t size);

/* reloader.c */

/* Starts to close its handles. Free it once the loop has finished that. Both take NULL. */
void reloader_close(struct Reloader *reloader);
void reloader_free(struct Reloader *reloader);

#endif
