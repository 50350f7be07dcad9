/* The routes that give the page's files. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "server/parts.h"

#include <stdio.h>

#define NOTHING_HERE "there is nothing at this address; /openapi.json lists the routes"

enum { TAG_SIZE = 64 };

const char *type_of(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".json", JSON_TYPE},
                                           {".map", JSON_TYPE},
                                           {".png", "image/png"},
                                           {".svg", "image/svg+xml"},
                                           {".ico", "image/x-icon"},
                                           {".woff2", "font/woff2"},
                                           {".txt", TEXT_TYPE}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_ends_any_case(name, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static bool reply_from_folder(Exchange *exchange, const char *name, lk_error *error) {
    char path[PATH_SIZE];
    Buffer file = {0};
    bool done = name[0] != '.' && !strpbrk(name, "/\\") &&
                roots_find(&exchange->server->page_folder, name, path, NULL) &&
                file_read(path, MAX_JSON_BYTES, &file, NULL) &&
                reply_with_buffer(exchange, type_of(name), &file, error);
    buffer_free(&file);
    return done;
}

/* The tag is weak, so that it stands for the file with or without gzip. */
static void tag_reply(Exchange *exchange, const char *version) {
    char tag[TAG_SIZE];
    (void)snprintf(tag, sizeof tag, "W/\"%s\"", version);
    (void)snprintf(exchange->headers, sizeof exchange->headers, "etag: %s\r\n", tag);
    const Request *request = &exchange->request;
    if (request_lists(request, "if-none-match", tag) ||
        request_lists(request, "if-none-match", tag + strlen("W/")) ||
        request_lists(request, "if-none-match", "*")) {
        exchange->status = 304;
    }
}

static bool reply_built_in(Exchange *exchange, const char *name, Caching caching) {
    const Page *page = &exchange->server->options.page;
    const EmbeddedFile *gzipped = embedded_find(page->gzipped, name);
    exchange->has_gzip_form = gzipped != NULL;
    exchange->is_gzipped = gzipped && request_accepts_gzip(&exchange->request);
    const EmbeddedFile *file = exchange->is_gzipped ? gzipped : embedded_find(page->files, name);
    if (file) {
        reply_borrowing(exchange, type_of(name), file->bytes, file->size);
        exchange->caching = caching;
        tag_reply(exchange, page->version);
    }
    return file != NULL;
}

bool serve_page(Exchange *exchange, lk_error *error) {
    const char *name = *exchange->rest ? exchange->rest : "index.html";
    /* A browser asks for this whenever it shows anything but the page itself, such as a picture. */
    name = text_equal(name, "favicon.ico") ? "icon.svg" : name;
    exchange->sets_cookie = !*exchange->rest;
    if (exchange->sets_cookie && !*exchange->player && !secret_new(exchange->player, error)) {
        return false;
    }
    return (exchange->server->page_folder.count ? reply_from_folder(exchange, name, error)
                                                : reply_built_in(exchange, name, CACHE_WHILE_UNCHANGED)) ||
           FAIL(error, LK_ERROR_NOT_FOUND, "%s",
                *exchange->rest ? NOTHING_HERE : "this build has no page; scripts/run builds one");
}

bool serve_asset(Exchange *exchange, lk_error *error) {
    Span name = span_of(exchange->rest);
    if (!span_is(span_take(&name, '/'), exchange->server->options.page.version)) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "that is not the page's present version; load the page again");
    }
    return reply_built_in(exchange, name.start, CACHE_FOR_EVER) ||
           FAIL(error, LK_ERROR_NOT_FOUND, NOTHING_HERE);
}

bool describe_routes(Exchange *exchange, lk_error *error) {
    return reply_built_in(exchange, "openapi.json", CACHE_WHILE_UNCHANGED) ||
           FAIL(error, LK_ERROR_NOT_FOUND, "this build has no list of its routes");
}
