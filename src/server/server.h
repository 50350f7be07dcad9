/* The service behind HTTP and WebSockets (docs/server.md). */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "service/service.h"

enum { DEFAULT_FROM_ONE_ADDRESS = 256 };

typedef struct Server Server;

/* Its text must outlive the server. */
typedef struct {
    const char *address;
    int port;
    const char *const *host_names; /* By which it may be reached, besides localhost and numbers. */
    size_t host_name_count;
    const char *const *proxies; /* Addresses, besides this machine's, whose X-Forwarded-For is believed. */
    size_t proxy_count;
    size_t most_connections;
    size_t most_from_one_address; /* 0 is the default, which spares this machine. */
    const char *page_folder;      /* In place of the built-in page. */
    ServiceOptions service;       /* The server fills in the callbacks. */
} ServerOptions;

/* Takes over the reference to the edition, even if it fails. It blocks SIGTERM and SIGINT to hear them in its
 * loop, so start no thread before it. */
Server *server_new(const ServerOptions *options, Edition *edition, lk_error *error);
int server_port(const Server *server);

/* Calls `on_ready` in the server's loop whenever the descriptor can be read. It is closed with the server, or
 * at once if this fails. */
bool server_watch(Server *server, int descriptor, void (*on_ready)(int descriptor, void *user), void *user,
                  lk_error *error);

/* Until SIGTERM or SIGINT. False if changes were left unsaved. */
bool server_run(Server *server, lk_error *error);
void server_free(Server *server);

#endif
