/* Who a request is from, and whether it was meant for this server. */
#include "server/parts.h"

#include <sha1.h>
#include <stdio.h>
#include <string.h>

#define COOKIE_NAME "likeness_player"

enum { HOST_SIZE = 280, COOKIE_SECONDS = 400 * 24 * 60 * 60 };

/* A hostile page can point a name of its own at this machine, but it cannot own a number or localhost. */
static bool is_known_host(const Server *server, const char *host) {
    char name[HOST_SIZE];
    unsigned char address[ADDRESS_SIZE];
    bool is_bracketed = host[0] == '[';
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(host + is_bracketed, is_bracketed ? "]" : ":"),
                   host + is_bracketed);
    bool is_known = span_is(span_of(name), "localhost") ||
                    uv_inet_pton(is_bracketed ? AF_INET6 : AF_INET, name, address) == 0;
    for (size_t i = 0; i < server->options.host_name_count; i++) {
        is_known |= span_is(span_of(name), server->options.host_names[i]) ||
                    span_is(span_of(host), server->options.host_names[i]);
    }
    return is_known;
}

static bool is_own_origin(const Request *request, const char *host) {
    for (const char *origin = NULL; (origin = request_header(request, "origin", origin));) {
        const char *scheme_end = strstr(origin, "://");
        if (!scheme_end || !span_is(span_of(scheme_end + strlen("://")), host)) {
            return false;
        }
    }
    return true;
}

bool check_host_and_origin(const Server *server, const Request *request, lk_error *error) {
    const char *host = request_header(request, "host", NULL);
    if (!host || strlen(host) >= HOST_SIZE || request_header(request, "host", host)) {
        return FAIL(error, LK_ERROR_INPUT, "a request must name one Host");
    }
    return (is_known_host(server, host) ||
            FAIL(error, LK_ERROR_INPUT, "this server does not go by \"%.100s\"; start it with --host NAME",
                 host)) &&
           (is_own_origin(request, host) ||
            FAIL(error, LK_ERROR_INPUT, "pages of other sites may not use this server"));
}

static void find_player(Span cookies, char player[SECRET_SIZE]) {
    while (cookies.length > 0 && !*player) {
        Span value = span_trimmed(span_take(&cookies, ';'));
        if (span_is(span_take(&value, '='), COOKIE_NAME) && is_secret(value)) {
            (void)snprintf(player, SECRET_SIZE, "%.*s", (int)value.length, value.start);
        }
    }
}

void read_player_cookie(const Request *request, char player[SECRET_SIZE]) {
    *player = '\0';
    for (const char *cookies = NULL; (cookies = request_header(request, "cookie", cookies));) {
        find_player(span_of(cookies), player);
    }
}

void write_player_cookie(const Exchange *exchange, Buffer *head) {
    bool is_secure = request_lists(&exchange->request, "x-forwarded-proto", "https");
    /* With Strict, following a link from another site would give a player a new cookie in place of theirs. */
    buffer_print(head, "set-cookie: " COOKIE_NAME "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s\r\n",
                 exchange->player, COOKIE_SECONDS, is_secure ? "; Secure" : "");
}

void player_key(const char *player, char key[PLAYER_KEY_SIZE]) {
    unsigned char digest[SHA1_DIGEST_LENGTH];
    SHA1_CTX hash;
    SHA1Init(&hash);
    SHA1Update(&hash, (const uint8_t *)player, strlen(player));
    SHA1Final(digest, &hash);
    hex_of(digest, sizeof digest, key);
}
