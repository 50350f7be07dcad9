/* The warnings of one request, for its reply's header and its JSON (docs/drawing.md#warnings). */
#ifndef SERVER_WARNINGS_H
#define SERVER_WARNINGS_H

#include "base/json_writer.h"
#include "service/generation.h"

/* Proxies refuse a reply whose head passes 4 KiB. */
enum { WARNINGS_LINE_SIZE = 2048 };

typedef struct {
    lk_warnings sink;
    const Generation *generation; /* If set, what shows its game's code becomes one CODE_FAULT. */
    Buffer messages;              /* Each with a NUL. The latest may be left out, though they are counted. */
    size_t count;
    bool has_code_fault;
} Warnings;

/* It must not move afterwards. */
void warnings_start(Warnings *warnings);
void warnings_free(Warnings *warnings);

void warnings_write_list(const Warnings *warnings, JsonWriter *writer);
/* The whole line, or nothing if there are none. */
void warnings_format_header(const Warnings *warnings, char line[WARNINGS_LINE_SIZE]);

#endif
