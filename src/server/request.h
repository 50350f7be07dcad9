/* Reads one HTTP request, from bytes in pieces of any size. */
#ifndef SERVER_REQUEST_H
#define SERVER_REQUEST_H

#include "base/text.h"

#include <llhttp.h>

enum { MOST_HEAD_BYTES = 12288, MOST_PATH_BYTES = 1024, MOST_QUERY_BYTES = 1024 };

typedef enum { METHOD_GET, METHOD_HEAD, METHOD_POST, METHOD_OTHER } Method;

typedef enum {
    REQUEST_NEEDS_MORE,
    REQUEST_HAS_HEAD,
    REQUEST_HAS_ENDED,
    REQUEST_IS_FAULTY /* Nothing after it can be read. */
} RequestStep;

typedef struct {
    llhttp_t parser;
    RequestStep step;
    Buffer head; /* The target, then each header's name and value, each with a NUL. */
    size_t head_bytes;
    Buffer *body;

    /* These are set once it has its head. */
    bool has_head;
    Method method;
    char path[MOST_PATH_BYTES];   /* Decoded. */
    char query[MOST_QUERY_BYTES]; /* Each decoded "name=value" with a NUL, then an empty one. */
    uint64_t stated_length;
    bool has_body, is_http_1_0, keeps_alive, asks_to_upgrade;

    int fault_status;
    lk_error fault;
} Request;

/* It must not move afterwards. The body is appended to `body`, whose size is the caller's to limit. */
void request_start(Request *request, Buffer *body);
void request_free(Request *request);

/* Takes bytes off the front of `input`, up to the next step. After the head, call it again even if there are
 * none left. */
RequestStep request_read(Request *request, Span *input);

/* The first value of a header, or the next after the value `after`. NULL if there is none. */
const char *request_header(const Request *request, const char *name, const char *after);
/* Whether a header that is a list has this item. */
bool request_lists(const Request *request, const char *name, const char *item);
bool request_accepts_gzip(const Request *request);

#endif
