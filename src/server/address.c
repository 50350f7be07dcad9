/* Which client a connection or a request counts against. */
#include "server/parts.h"

#include <stdio.h>
#include <string.h>

enum { IPV6_NETWORK_BYTES = 8, IPV4_AT = 12, IPV4_LOOPBACK_NETWORK = 127, ADDRESS_TEXT_SIZE = 64 };

/* IPv4 is kept as IPv6 maps it. */
typedef struct {
    unsigned char bytes[ADDRESS_SIZE];
} Address;

static const Address ipv4_start = {{[IPV4_AT - 2] = 0xff, 0xff}};
static const Address ipv6_loopback = {{[ADDRESS_SIZE - 1] = 1}};

static bool is_ipv4(const Address *address) {
    return memcmp(address, &ipv4_start, IPV4_AT) == 0;
}

static Address address_of(const struct sockaddr *from) {
    const void *any = from;
    Address address = ipv4_start;
    if (from->sa_family == AF_INET) {
        memcpy(address.bytes + IPV4_AT, &((const struct sockaddr_in *)any)->sin_addr, ADDRESS_SIZE - IPV4_AT);
    } else {
        memcpy(address.bytes, &((const struct sockaddr_in6 *)any)->sin6_addr, ADDRESS_SIZE);
    }
    return address;
}

static bool parse_address(const char *text, Address *address) {
    *address = ipv4_start;
    return uv_inet_pton(AF_INET, text, address->bytes + IPV4_AT) == 0 ||
           uv_inet_pton(AF_INET6, text, address->bytes) == 0;
}

/* One subscriber has a whole IPv6 network. */
static void make_key(const Address *address, unsigned char key[ADDRESS_SIZE]) {
    memset(key, 0, ADDRESS_SIZE);
    memcpy(key, address, is_ipv4(address) ? ADDRESS_SIZE : IPV6_NETWORK_BYTES);
}

bool identify_client(const ServerOptions *options, const struct sockaddr *from,
                     unsigned char key[ADDRESS_SIZE]) {
    Address address = address_of(from);
    make_key(&address, key);
    bool is_believed = is_ipv4(&address) ? address.bytes[IPV4_AT] == IPV4_LOOPBACK_NETWORK
                                         : memcmp(&address, &ipv6_loopback, sizeof address) == 0;
    for (size_t i = 0; !is_believed && i < options->proxy_count; i++) {
        Address proxy;
        is_believed =
            parse_address(options->proxies[i], &proxy) && memcmp(&proxy, &address, sizeof proxy) == 0;
    }
    return is_believed;
}

bool check_proxies(const ServerOptions *options, lk_error *error) {
    for (size_t i = 0; i < options->proxy_count; i++) {
        if (!parse_address(options->proxies[i], &(Address){0})) {
            return FAIL(error, LK_ERROR_INPUT, "\"%.100s\" is no address; give a proxy's, such as 10.0.0.2",
                        options->proxies[i]);
        }
    }
    return true;
}

/* A proxy appends the address that it sees, so only the last one is not the client's own claim. */
static bool read_forwarded(const Request *request, Address *address) {
    const char *list = "";
    for (const char *line = NULL; (line = request_header(request, "x-forwarded-for", line));) {
        list = line;
    }
    const char *comma = strrchr(list, ',');
    const char *last = comma ? comma + 1 : list;
    last += strspn(last, " \t");
    /* Some add the port: 192.0.2.1:80, or [2001:db8::1]:80. */
    bool is_v4 = strchr(last, ':') == strrchr(last, ':');
    last += *last == '[';
    char text[ADDRESS_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "%.*s", (int)strcspn(last, is_v4 ? ": \t" : "] \t"), last);
    return parse_address(text, address);
}

bool request_origin(const Exchange *exchange, unsigned char key[ADDRESS_SIZE]) {
    bool is_from_proxy = exchange->connection->is_from_proxy;
    Address client;
    if (is_from_proxy && read_forwarded(&exchange->request, &client)) {
        make_key(&client, key);
        return false;
    }
    memcpy(key, exchange->client->address, ADDRESS_SIZE);
    return is_from_proxy;
}
