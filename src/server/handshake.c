/* The request that opens a window's WebSocket. */
#include "base/base64.h"
#include "server/parts.h"
#include "service/saves.h"

#include <sha1.h>
#include <stdio.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
/* RFC 6455 has the server hash this with the client's key. */
#define KEY_ENDING "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum { KEY_LENGTH = 24 };

bool asks_for_websocket(const Request *request) {
    return request_lists(request, "upgrade", "websocket");
}

static bool is_handshake(const Request *request, const char *key) {
    return request->method == METHOD_GET && request->asks_to_upgrade && !request->is_http_1_0 &&
           request_lists(request, "sec-websocket-version", "13") && key && strlen(key) == KEY_LENGTH;
}

static bool open_window(Exchange *exchange, const char *name, int save_slot, lk_error *error) {
    char key[PLAYER_KEY_SIZE];
    char made_up[SECRET_SIZE];
    unsigned char address[ADDRESS_SIZE];
    if ((!*exchange->player && !secret_new(exchange->player, error)) ||
        (!name && !secret_new(made_up, error))) {
        return false;
    }
    player_key(exchange->player, key);
    WindowRequest request = {.player_key = key,
                             .name = name ? name : made_up,
                             .save_slot = save_slot,
                             .address = {(const char *)address, sizeof address},
                             .is_local = request_origin(exchange, address)};
    return websocket_open(exchange->connection, &request, error);
}

static void send_acceptance(const Exchange *exchange, const char *key) {
    unsigned char digest[SHA1_DIGEST_LENGTH];
    SHA1_CTX hash;
    SHA1Init(&hash);
    SHA1Update(&hash, (const uint8_t *)key, KEY_LENGTH);
    SHA1Update(&hash, (const uint8_t *)KEY_ENDING, strlen(KEY_ENDING));
    SHA1Final(digest, &hash);
    Buffer head = {0};
    buffer_append_text(&head,
                       "HTTP/1.1 101 Switching Protocols\r\nupgrade: websocket\r\nconnection: upgrade\r\n");
    write_player_cookie(exchange, &head);
    buffer_append_text(&head, "sec-websocket-accept: ");
    base64_append(&head, digest, sizeof digest);
    buffer_append_text(&head, "\r\n\r\n");
    connection_write(exchange->connection, &head, (Span){0});
}

bool shake_hands(Exchange *exchange) {
    const Request *request = &exchange->request;
    const char *key = request_header(request, "sec-websocket-key", NULL);
    const char *name = query_value(exchange, "window");
    const char *given = query_value(exchange, "slot");
    int64_t save_slot = 0;
    lk_error error;
    if (!text_equal(request->path, "/socket")) {
        reply_error(exchange, 404, "the WebSocket is at /socket");
    } else if (!is_handshake(request, key)) {
        reply_error(exchange, 400, "this is not the handshake of a WebSocket of version 13");
        (void)snprintf(exchange->headers, sizeof exchange->headers, "sec-websocket-version: 13\r\n");
    } else if (name && (!*name || name[strspn(name, NAME_LETTERS)] || strlen(name) >= WINDOW_NAME_SIZE)) {
        reply_error(exchange, 400, "\"window\" takes 1 to 32 letters, digits, dashes or underscores");
    } else if (given && !option_read(&(Option)SAVE_SLOT_OPTION(&save_slot), given, &error)) {
        reply_error(exchange, 400, "%s", error.message);
    } else if (!open_window(exchange, name, (int)save_slot, &error)) {
        reply_error(exchange, error.status == LK_ERROR_LIMIT ? 429 : 503, "%s", error.message);
    } else {
        send_acceptance(exchange, key);
    }
    return !exchange->status;
}
