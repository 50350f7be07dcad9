/* Who a request is from, and whether it was meant for this server. */
#include "server/door.h"

#include <arpa/inet.h>
#include <stdio.h>

#define COOKIE_NAME "likeness_player"

enum { HOST_SIZE = 280, COOKIE_SECONDS = 400 * 24 * 60 * 60, SHA1_SIZE = 20 };

/* A hostile page can point a name of its own at this machine, but it cannot own a number or localhost. */
static bool is_known_host(const Server *server, const char *host) {
    char name[HOST_SIZE];
    unsigned char address[ADDRESS_SIZE];
    bool is_bracketed = host[0] == '[';
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(host + is_bracketed, is_bracketed ? "]" : ":"),
                   host + is_bracketed);
    bool is_known = span_is(span_of(name), "localhost") ||
                    inet_pton(is_bracketed ? AF_INET6 : AF_INET, name, address) == 1;
    for (size_t i = 0; i < server->options.host_name_count; i++) {
        is_known |= span_is(span_of(name), server->options.host_names[i]) ||
                    span_is(span_of(host), server->options.host_names[i]);
    }
    return is_known;
}

static bool is_own_origin(struct lws *wsi, const char *host) {
    char origin[HOST_SIZE + sizeof "https://"];
    if (lws_hdr_copy(wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN) <= 0) {
        return lws_hdr_total_length(wsi, WSI_TOKEN_ORIGIN) == 0;
    }
    const char *scheme_end = strstr(origin, "://");
    return scheme_end && span_is(span_of(scheme_end + strlen("://")), host);
}

bool check_host_and_origin(const Server *server, struct lws *wsi, lk_error *error) {
    char host[HOST_SIZE];
    if (lws_hdr_copy(wsi, host, sizeof host, WSI_TOKEN_HOST) <= 0) {
        return FAIL(error, LK_ERROR_INPUT, "a request must name its Host");
    }
    return (is_known_host(server, host) ||
            FAIL(error, LK_ERROR_INPUT, "this server does not go by \"%.100s\"; start it with --host NAME",
                 host)) &&
           (is_own_origin(wsi, host) ||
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

void read_player_cookie(struct lws *wsi, char player[SECRET_SIZE]) {
    /* libwebsockets closes a connection whose head is any longer. A proxy may send several of the header. */
    char cookies[HEAD_BYTES];
    *player = '\0';
    for (int index = 0;
         lws_hdr_copy_fragment(wsi, cookies, sizeof cookies, WSI_TOKEN_HTTP_COOKIE, index) >= 0; index++) {
        find_player(span_of(cookies), player);
    }
}

void format_cookie_line(struct lws *wsi, const char *player, char line[COOKIE_LINE_SIZE]) {
    static const char header[] = "x-forwarded-proto:";
    char scheme[sizeof "https" + 1] = "";
    bool is_secure = lws_hdr_custom_copy(wsi, scheme, sizeof scheme, header, sizeof header - 1) > 0 &&
                     span_is(span_of(scheme), "https");
    /* With Strict, following a link from another site would give a player a new cookie in place of theirs. */
    (void)snprintf(line, COOKIE_LINE_SIZE,
                   "set-cookie: " COOKIE_NAME "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s\r\n", player,
                   COOKIE_SECONDS, is_secure ? "; Secure" : "");
}

void player_key(const char *player, char key[PLAYER_KEY_SIZE]) {
    unsigned char digest[SHA1_SIZE];
    lws_SHA1((const unsigned char *)player, strlen(player), digest);
    hex_of(digest, sizeof digest, key);
}
