/* One HTTP request and its reply, apart from the connection, which may close before the reply is made. */
#ifndef SERVER_EXCHANGE_H
#define SERVER_EXCHANGE_H

#include "preview/preview_options.h"
#include "render/picture_options.h"
#include "server/request.h"
#include "server/server.h"
#include "server/warnings.h"
#include "service/secret.h"

typedef struct Exchange Exchange;
typedef bool RouteHandler(Exchange *exchange, lk_error *error);

typedef enum {
    OF_WARDROBE = 1, /* Its path follows "/w/VERSION". */
    ON_WORKER = 2,
    TAKES_BODY = 4,
    TAKES_FILE = 8, /* Its body is an upload, and may be larger. */
    HAS_REST = 16   /* Its path is only the start of the request's. */
} RouteFlag;

typedef struct {
    const char *path;
    RouteHandler *handle;
    unsigned flags;
    RouteHandler *prepare; /* If set, it runs first, in the server's loop. */
} Route;

typedef enum { EXCHANGE_READING, EXCHANGE_WITH_WORKER, EXCHANGE_REPLYING } ExchangeStage;

typedef enum { CACHE_NEVER, CACHE_WHILE_UNCHANGED, CACHE_FOR_EVER } Caching;

struct Exchange {
    /* Its `generation` is the version of the wardrobe that this request sees, even if a file is saved. */
    WorkItem work_item;
    Server *server;
    struct Connection *connection;
    struct Client *client;
    ExchangeStage stage;
    bool keeps_alive;

    Request request;
    char player[SECRET_SIZE]; /* The cookie, or empty. */
    const Route *route;
    char *rest; /* What follows the route's path in the request's. */
    Buffer body;

    int status; /* 0 until there is a reply. */
    const char *type;
    Caching caching;
    bool sets_cookie, has_gzip_form, is_gzipped;
    char headers[256];
    Warnings warnings;
    /* Freed with the exchange if `owns_content`. Otherwise it is static, or belongs to `held_generation`. */
    lk_bytes content;
    Generation *held_generation;
    bool owns_content;

    size_t counted_body_bytes, counted_reply_bytes; /* Its part of the server's and the client's usage. */
};

/* Sets `route`, or else replies with an error. */
void choose_route(Exchange *exchange);
void run_handler(Exchange *exchange, RouteHandler *handle);

/* NULL if the query lacks it. */
const char *query_value(const Exchange *exchange, const char *name);
/* Refuses an option that the table lacks. `options` may be NULL, for a route that takes none. */
bool read_query(const Exchange *exchange, const Option *options, lk_error *error);

#define SAVE_SLOT_OPTION(whole)                                                                              \
    { "slot", .kind = OPTION_WHOLE, whole, 1, SAVE_SLOT_COUNT }

#define JSON_TYPE "application/json"
#define TEXT_TYPE "text/plain; charset=utf-8"

/* Takes ownership of the bytes. Returns true. */
bool reply_with(Exchange *exchange, const char *type, lk_bytes bytes);
bool reply_with_buffer(Exchange *exchange, const char *type, Buffer *buffer, lk_error *error);
/* Takes ownership of a JSON object, and gives it the member "warnings" if there are any. */
bool reply_object(Exchange *exchange, lk_bytes json, lk_error *error);
bool reply_borrowing(Exchange *exchange, const char *type, const void *bytes, size_t size);
PRINTF_LIKE(3) void reply_error(Exchange *exchange, int status, const char *format, ...);

/* page.c */
RouteHandler serve_page, serve_asset, describe_routes;
/* The Content-Type of a file with this name. */
const char *type_of(const char *name);

/* pictures.c */
RouteHandler preview_look, draw_look, preview_character, draw_character, dress_character, export_character;
RouteHandler draw_thumbnail, preview_species, draw_markings;
extern const lk_work_limits request_limits;
/* Reads a drawing's options from the query, and those that are in the table already. */
bool read_preview_query(Exchange *exchange, Option options[MOST_OPTIONS + 1], lk_preview_options *chosen,
                        lk_error *error);
void add_served_picture_options(Option options[MOST_OPTIONS + 1], PictureOptions *given);
/* These two take ownership of the look, which is NULL if making it failed. */
bool reply_picture(Exchange *exchange, const lk_appearance *look, PictureOptions *given, lk_error *error);
bool reply_drawing(Exchange *exchange, const lk_appearance *look, const lk_preview_options *options,
                   const char *species, lk_error *error);

/* spawn.c */
RouteHandler spawn_look, draw_spawned;

/* spriter.c */
RouteHandler open_icon, preview_fitting, list_layers, draw_lineup, import_preferences;

#endif
