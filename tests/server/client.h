/* Starts `likeness serve` and talks to it on the loopback address, for the tests and the load generator. It
 * is written apart from the server's library, so the two check each other. */
#ifndef SERVER_CLIENT_H
#define SERVER_CLIENT_H

#include "base/buffer.h"
#include "base/text.h"

#include <sys/types.h>

typedef struct {
    pid_t process;
    int port;
} Launched;

/* `words` are options, and end with NULL. Its standard error goes to `messages`. It dies with this program.
 * False if it did not start to listen, and then it must still be waited for. */
bool launch_server(Launched *server, const char *data_folder, const char *const *words, int messages);
/* Sends the signal, unless it is 0. Returns the exit status, or -1 if a signal ended it. */
int end_server(Launched *server, int signal_number);

typedef struct {
    int socket;
    Buffer received;
    size_t taken;
    int close_status; /* From a WebSocket's last frame. */
    char player[33];  /* The latest cookie. */
} Link;

/* Their text lasts until the link is next read. */
typedef struct {
    int status; /* 0 if the connection ended first. */
    Span head, body;
} Response;

/* Reads and writes give up after half a minute. */
bool link_connect(Link *link, int port);
void link_close(Link *link);
bool link_write(const Link *link, const void *bytes, size_t size);
/* One read. False at the end. */
bool link_fill(Link *link);

Response link_read_response(Link *link);
/* `headers` each end with CRLF. A Host and the link's cookie are added, if it lacks them. `body` may be NULL.
 */
Response link_request(Link *link, const char *method, const char *target, const char *headers,
                      const char *body);

/* 101 if it is now a WebSocket. */
Response link_upgrade(Link *link, const char *target, const char *headers);
/* `first_byte` has the final bit and the opcode. */
bool link_send_frame(const Link *link, unsigned char first_byte, Span payload);
bool link_send(const Link *link, const char *text);
/* The next message, if all of it has been read. */
bool link_take(Link *link, Span *message);
/* Waits for one. False if the connection ends first. */
bool link_receive(Link *link, Span *message);

#endif
