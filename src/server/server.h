/* The service behind HTTP and WebSockets (docs/server.md). */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/page.h"
#include "service/service.h"

typedef struct Server Server;

/* The most that all clients together may have, and the most that one address may. */
typedef struct {
    size_t in_all, for_one;
} Allowance;

/* The limits that no option sets (docs/server.md#limits). */
typedef struct {
    size_t connections_for_one; /* Unless it is this machine or a proxy. */
    Allowance work_items, body_bytes, reply_bytes;
    Allowance backlog_bytes;       /* `for_one` is a window's. */
    size_t harmless_backlog_bytes; /* What a window may have even when all of them have too much. */
    size_t watched_folders;
    uint64_t silence_ms, transfer_ms, idle_ms;
    uint64_t ping_ms; /* A silent window is pinged after this long, and closed after as long again. */
} ServerLimits;

extern const ServerLimits default_server_limits;

/* All that it points to must outlive the server. */
typedef struct {
    const char *address;
    int port;
    bool takes_any_port;           /* If that one cannot be had. */
    const char *const *host_names; /* By which it may be reached, besides localhost and numbers. */
    size_t host_name_count;
    const char *const *proxies; /* Addresses, besides this machine's, whose X-Forwarded-For is believed. */
    size_t proxy_count;
    size_t most_connections;
    size_t most_from_one_address; /* If set, it holds for this machine and proxies too. */
    ServerLimits limits;
    Page page;
    const char *page_folder; /* In place of that page. */
    ServiceOptions service;  /* The server fills in the callbacks. */
} ServerOptions;

/* Takes over the reference to the generation, even if it fails. */
Server *server_new(const ServerOptions *options, Generation *generation, lk_error *error);
int server_port(const Server *server);

/* Until a signal such as SIGTERM or Ctrl-C. False if changes were left unsaved. */
bool server_run(Server *server, lk_error *error);
void server_free(Server *server);

#endif
