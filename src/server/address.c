/* Which client a connection or a request counts against. */
#include "server/door.h"

#include <arpa/inet.h>
#include <stdio.h>

enum { IPV6_NETWORK_BYTES = 8, IPV4_AT = 12 };

/* IPv4 is kept as IPv6 maps it. */
static struct in6_addr mapped(const void *v4) {
    struct in6_addr address = {.s6_addr = {[IPV4_AT - 2] = 0xff, 0xff}};
    memcpy(address.s6_addr + IPV4_AT, v4, sizeof(struct in_addr));
    return address;
}

static struct in6_addr address_of(const struct sockaddr *from) {
    const void *any = from;
    return from->sa_family == AF_INET ? mapped(&((const struct sockaddr_in *)any)->sin_addr)
                                      : ((const struct sockaddr_in6 *)any)->sin6_addr;
}

static bool parse_address(const char *text, struct in6_addr *address) {
    struct in_addr v4;
    if (inet_pton(AF_INET, text, &v4) == 1) {
        *address = mapped(&v4);
        return true;
    }
    return inet_pton(AF_INET6, text, address) == 1;
}

/* One subscriber has a whole IPv6 network. */
static void make_key(const struct in6_addr *address, unsigned char key[ADDRESS_SIZE]) {
    memset(key, 0, ADDRESS_SIZE);
    memcpy(key, address, IN6_IS_ADDR_V4MAPPED(address) ? ADDRESS_SIZE : IPV6_NETWORK_BYTES);
}

bool address_key(const struct sockaddr *from, unsigned char key[ADDRESS_SIZE]) {
    struct in6_addr address = address_of(from);
    make_key(&address, key);
    return IN6_IS_ADDR_V4MAPPED(&address) ? key[IPV4_AT] == IN_LOOPBACKNET : IN6_IS_ADDR_LOOPBACK(&address);
}

bool is_proxy(const ServerOptions *options, const struct sockaddr *from) {
    struct in6_addr address = address_of(from);
    for (size_t i = 0; i < options->proxy_count; i++) {
        struct in6_addr proxy;
        if (parse_address(options->proxies[i], &proxy) && memcmp(&proxy, &address, sizeof proxy) == 0) {
            return true;
        }
    }
    return false;
}

bool check_proxies(const ServerOptions *options, lk_error *error) {
    for (size_t i = 0; i < options->proxy_count; i++) {
        if (!parse_address(options->proxies[i], &(struct in6_addr){0})) {
            return FAIL(error, LK_ERROR_INPUT, "\"%.100s\" is no address; give a proxy's, such as 10.0.0.2",
                        options->proxies[i]);
        }
    }
    return true;
}

/* A proxy appends the address that it sees, so only the last one is not the client's own claim. */
static bool read_forwarded(struct lws *wsi, struct in6_addr *address) {
    char list[HEAD_BYTES] = "";
    char text[INET6_ADDRSTRLEN + 1];
    /* The header may repeat, and this leaves its last line. */
    for (int index = 0;
         lws_hdr_copy_fragment(wsi, list, sizeof list, WSI_TOKEN_X_FORWARDED_FOR, index) >= 0;) {
        index++;
    }
    const char *comma = strrchr(list, ',');
    const char *last = comma ? comma + 1 : list;
    last += strspn(last, " \t");
    /* Some add the port: 192.0.2.1:80, or [2001:db8::1]:80. */
    bool is_v4 = strchr(last, ':') == strrchr(last, ':');
    last += *last == '[';
    (void)snprintf(text, sizeof text, "%.*s", (int)strcspn(last, is_v4 ? ": \t" : "] \t"), last);
    return parse_address(text, address);
}

bool request_origin(const Connection *connection, unsigned char key[ADDRESS_SIZE]) {
    struct in6_addr client;
    if (connection->is_from_proxy && read_forwarded(connection->wsi, &client)) {
        make_key(&client, key);
        return false;
    }
    memcpy(key, connection->visitor->address, ADDRESS_SIZE);
    return connection->is_from_proxy;
}
