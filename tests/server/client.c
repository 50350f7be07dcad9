#include "client.h"

#include "base/file.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define COOKIE_START "likeness_player="

enum { MOST_WORDS = 32, PATIENCE_SECONDS = 30, READ_BYTES = 16384 };
enum {
    FINAL = 0x80,
    MASKED = 0x80,
    TEXT = 1,
    CLOSE = 8,
    PING = 9,
    PONG = 10,
    LENGTH_16 = 126,
    LENGTH_64 = 127
};

bool launch_server(Launched *server, const char *data_folder, const char *const *words, int messages) {
    const char *arguments[MOST_WORDS] = {CLI_PATH, "serve", "--port=0", "--data", data_folder};
    for (size_t count = 5; words && *words && count < MOST_WORDS - 1; count++) {
        arguments[count] = *words++;
    }
    int output[2];
    *server = (Launched){.process = pipe2(output, O_CLOEXEC) == 0 ? fork() : -1};
    if (server->process < 0) {
        return false;
    }
    if (server->process == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && dup2(output[1], STDOUT_FILENO) >= 0 &&
            dup2(messages, STDERR_FILENO) >= 0) {
            execv(CLI_PATH, (char *const *)arguments);
        }
        _exit(127);
    }
    char line[256] = "";
    close(output[1]);
    const char *port = read(output[0], line, sizeof line - 1) > 0 ? strrchr(line, ':') : NULL;
    close(output[0]);
    server->port = port ? (int)strtol(port + 1, NULL, 10) : 0;
    return server->port > 0;
}

int end_server(Launched *server, int signal_number) {
    int ending = 0;
    bool has_ended = server->process > 0 && (!signal_number || kill(server->process, signal_number) == 0) &&
                     waitpid(server->process, &ending, 0) == server->process;
    server->process = 0;
    return has_ended && WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
}

bool link_connect(Link *link, int port) {
    static const struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    static const int on = 1;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    link->socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    link->close_status = 0;
    return link->socket >= 0 &&
           setsockopt(link->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
           setsockopt(link->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0 &&
           setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           connect(link->socket, (const struct sockaddr *)&address, sizeof address) == 0;
}

void link_close(Link *link) {
    if (link->socket > 0) {
        close(link->socket);
    }
    link->socket = 0;
    link->taken = 0;
    buffer_free(&link->received);
}

bool link_write(const Link *link, const void *bytes, size_t size) {
    return send(link->socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

bool link_fill(Link *link) {
    Buffer *received = &link->received;
    if (link->taken > 0) {
        received->size -= link->taken;
        memmove(received->data, received->data + link->taken, received->size);
        link->taken = 0;
    }
    char *room = buffer_reserve(received, READ_BYTES);
    ssize_t count = room ? recv(link->socket, room, READ_BYTES, 0) : 0;
    received->size += count > 0 ? (size_t)count : 0;
    return buffer_finish(received, NULL) && count > 0;
}

static Span unread(const Link *link) {
    return link->received.data ? (Span){link->received.data + link->taken, link->received.size - link->taken}
                               : span_of("");
}

static const char *after(Span text, const char *start) {
    const char *found = memmem(text.start, text.length, start, strlen(start));
    return found ? found + strlen(start) : NULL;
}

static Response read_response(Link *link, bool has_body) {
    do {
        Span text = unread(link);
        const char *body = after(text, "\r\n\r\n");
        Span head = {text.start, body ? (size_t)(body - text.start) : 0};
        const char *length = has_body ? after(head, "content-length: ") : NULL;
        size_t size = length ? strtoul(length, NULL, 10) : 0;
        if (body && head.length + size <= text.length) {
            const char *cookie = after(head, COOKIE_START);
            if (cookie) {
                (void)snprintf(link->player, sizeof link->player, "%.32s", cookie);
            }
            link->taken += head.length + size;
            return (Response){(int)strtol(head.start + strlen("HTTP/1.1"), NULL, 10), head, {body, size}};
        }
    } while (link_fill(link));
    return (Response){0, span_of(""), span_of("")};
}

Response link_read_response(Link *link) {
    return read_response(link, true);
}

Response link_request(Link *link, const char *method, const char *target, const char *headers,
                      const char *body) {
    Buffer text = {0};
    buffer_print(&text, "%s %s HTTP/1.1\r\n%s%s", method, target,
                 strstr(headers, "Host:") ? "" : "Host: localhost\r\n", headers);
    if (*link->player) {
        buffer_print(&text, "Cookie: other=1; " COOKIE_START "%s\r\n", link->player);
    }
    if (body) {
        buffer_print(&text, "Content-Length: %zu\r\n", strlen(body));
    }
    buffer_print(&text, "\r\n%s", body ? body : "");
    /* A server that refuses may stop reading, and its reply is still wanted. */
    link_write(link, text.data, text.size);
    buffer_free(&text);
    return read_response(link, !text_equal(method, "HEAD"));
}

Response link_upgrade(Link *link, const char *target, const char *headers) {
    Buffer all = {0};
    buffer_print(&all,
                 "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s",
                 headers);
    Response response =
        buffer_finish(&all, NULL) ? link_request(link, "GET", target, all.data, NULL) : (Response){0};
    buffer_free(&all);
    return response;
}

bool link_send_frame(const Link *link, unsigned char first_byte, Span payload) {
    unsigned char header[14] = {first_byte, (unsigned char)(MASKED | payload.length)};
    size_t length_bytes = 0;
    if (payload.length >= LENGTH_16) {
        length_bytes = payload.length > UINT16_MAX ? 8 : 2;
        header[1] = MASKED | (length_bytes == 2 ? LENGTH_16 : LENGTH_64);
    }
    for (size_t i = 0; i < length_bytes; i++) {
        header[1 + length_bytes - i] = (unsigned char)((uint64_t)payload.length >> 8 * i);
    }
    /* The mask is four zeros, which leaves the payload as it is. */
    Buffer frame = {0};
    buffer_append(&frame, header, 2 + length_bytes + 4);
    buffer_append(&frame, payload.start, payload.length);
    bool done = !frame.failed && link_write(link, frame.data, frame.size);
    buffer_free(&frame);
    return done;
}

bool link_send(const Link *link, const char *text) {
    return link_send_frame(link, FINAL | TEXT, span_of(text));
}

/* Returns its opcode, or 0 if it has not all come. */
static int take_frame(Link *link, Span *payload) {
    Span text = unread(link);
    const unsigned char *bytes = (const unsigned char *)text.start;
    size_t length = text.length >= 2 ? bytes[1] : 0;
    size_t start = 2 + (length == LENGTH_16 ? 2U : 0U) + (length == LENGTH_64 ? 8U : 0U);
    for (size_t i = 2; i < start && start <= text.length; i++) {
        length = (i > 2 ? length << 8 : 0) | bytes[i];
    }
    if (text.length < start + length) {
        return 0;
    }
    *payload = (Span){text.start + start, length};
    link->taken += start + length;
    return bytes[0] & 15;
}

bool link_take(Link *link, Span *message) {
    for (int opcode = take_frame(link, message); opcode; opcode = take_frame(link, message)) {
        if (opcode == TEXT) {
            return true;
        }
        if (opcode == CLOSE && message->length >= 2) {
            link->close_status = (unsigned char)message->start[0] << 8 | (unsigned char)message->start[1];
        }
        link_send_frame(link, FINAL | (opcode == PING ? PONG : CLOSE), *message);
    }
    return false;
}

bool link_receive(Link *link, Span *message) {
    while (!link_take(link, message)) {
        if (link->close_status || !link_fill(link)) {
            return false;
        }
    }
    return true;
}
