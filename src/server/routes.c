/* Which route a request takes, and those that draw nothing. */
#include "base/util.h"
#include "server/parts.h"
#include "service/saves.h"

#include <stdio.h>

#define WARDROBE_START "/w/"

static bool report_health(Exchange *exchange, lk_error *error) {
    (void)error;
    return reply_borrowing(exchange, TEXT_TYPE, "ok\n", 3);
}

static bool report_metrics(Exchange *exchange, lk_error *error) {
    const Server *server = exchange->server;
    Buffer text = {0};
    service_write_metrics(server->service, &text);
    write_metric(&text, "connections", "Open connections.", (double)server->usage.connections);
    write_metric(&text, "requests_under_way", "Requests with the workers.", (double)server->usage.work_items);
    write_metric(&text, "unread_reply_bytes", "Large replies that wait for their clients.",
                 (double)server->usage.reply_bytes);
    write_metric(&text, "requests_total", "HTTP requests.", (double)server->requests);
    write_metric(&text, "turned_away_total", "Replies of 429 and 503.", (double)server->turned_away);
    write_metric(&text, "dropped_windows_total", "Windows closed for not reading.",
                 (double)server->dropped_windows);
    return reply_with_buffer(exchange, "text/plain; version=0.0.4", &text, error);
}

static bool serve_share(Exchange *exchange, lk_error *error) {
    return read_query(exchange, NULL, error) &&
           service_shared_character(exchange->server->service, exchange->rest, &exchange->body, error) &&
           reply_with_buffer(exchange, JSON_TYPE, &exchange->body, error);
}

static bool fetch_own_character(Exchange *exchange, lk_error *error) {
    int64_t save_slot = 0;
    char key[PLAYER_KEY_SIZE];
    if (!*exchange->player) {
        reply_error(exchange, 403, "this needs a player's cookie; open the page first");
        return true;
    }
    player_key(exchange->player, key);
    const char *given = query_value(exchange, "slot");
    return (!given || option_read(&(Option)SAVE_SLOT_OPTION(&save_slot), given, error)) &&
           service_character(exchange->server->service, key, (int)save_slot, &exchange->body, error);
}

static bool serve_generation_file(Exchange *exchange, lk_error *error) {
    static const char *const names[GENERATION_FILES] = {"constants.json", "paint.png", "paint.json",
                                                        "brands.png", "brands.json"};
    for (GenerationFile file = 0; file < GENERATION_FILES; file++) {
        if (text_equal(exchange->rest, names[file])) {
            const lk_bytes *bytes = read_query(exchange, NULL, error)
                                        ? generation_file(exchange->work_item.generation, file, error)
                                        : NULL;
            return bytes && reply_borrowing(exchange, type_of(names[file]), bytes->data, bytes->size);
        }
    }
    return FAIL(error, LK_ERROR_NOT_FOUND, "the wardrobe has nothing at this address");
}

static const Route routes[] = {
    /* These paths follow "/w/VERSION". Their "/" takes whatever else is under it. */
    {"/thumbnail/", draw_thumbnail, OF_WARDROBE | HAS_REST | ON_WORKER, NULL},
    {"/species/", preview_species, OF_WARDROBE | HAS_REST | ON_WORKER, NULL},
    {"/markings/", draw_markings, OF_WARDROBE | HAS_REST | ON_WORKER, NULL},
    {"/", serve_generation_file, OF_WARDROBE | HAS_REST | ON_WORKER, NULL},
    /* These are whole paths. The first match wins, so "/" comes last. */
    {"/api/preview", preview_look, TAKES_BODY | ON_WORKER, NULL},
    {"/api/draw", draw_look, TAKES_BODY | ON_WORKER, NULL},
    {"/api/character/preview", preview_character, TAKES_BODY | ON_WORKER, NULL},
    {"/api/character/draw", draw_character, TAKES_BODY | ON_WORKER, NULL},
    {"/api/character/look", dress_character, TAKES_BODY | ON_WORKER, NULL},
    {"/api/fitting/preview", preview_fitting, TAKES_BODY | ON_WORKER, NULL},
    {"/api/fitting/layers", list_layers, TAKES_BODY | ON_WORKER, NULL},
    {"/api/lineup", draw_lineup, TAKES_BODY | ON_WORKER, NULL},
    {"/api/spawn", spawn_look, ON_WORKER, NULL},
    {"/api/spawn/draw", draw_spawned, ON_WORKER, NULL},
    {"/api/icon", open_icon, TAKES_BODY | TAKES_FILE | ON_WORKER, NULL},
    {"/api/import", import_preferences, TAKES_BODY | ON_WORKER, NULL},
    {"/api/export", export_character, ON_WORKER, fetch_own_character},
    {"/api/share/", serve_share, HAS_REST, NULL},
    {"/healthz", report_health, 0, NULL},
    {"/metrics", report_metrics, 0, NULL},
    {"/openapi.json", describe_routes, 0, NULL},
    {ASSETS_START, serve_asset, HAS_REST, NULL},
    {"/", serve_page, HAS_REST, NULL},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const Route *find_route(char *path, unsigned wardrobe_flag, char **rest) {
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        if ((route->flags & OF_WARDROBE) == wardrobe_flag &&
            (route->flags & HAS_REST ? starts_with(path, route->path) : text_equal(path, route->path))) {
            *rest = path + strlen(route->path);
            return route;
        }
    }
    return NULL;
}

void choose_route(Exchange *exchange) {
    char *path = exchange->request.path;
    unsigned wardrobe_flag = starts_with(path, WARDROBE_START) ? OF_WARDROBE : 0;
    if (wardrobe_flag) {
        path += strlen(WARDROBE_START);
        Span version = {path, strcspn(path, "/")};
        bool is_named = span_is(version, service_generation(exchange->server->service)->version);
        exchange->caching = is_named ? CACHE_FOR_EVER : CACHE_NEVER;
        if (!is_named && !span_is(version, "current")) {
            reply_error(exchange, 404, "that is not the wardrobe's present version");
            return;
        }
        path += version.length;
    }
    Method method = exchange->request.method;
    const Route *route = find_route(path, wardrobe_flag, &exchange->rest);
    if (!route) {
        reply_error(exchange, 404, "there is nothing at this address");
    } else if (route->flags & TAKES_BODY ? method != METHOD_POST : method > METHOD_HEAD) {
        const char *allowed = route->flags & TAKES_BODY ? "POST" : "GET, HEAD";
        reply_error(exchange, 405, "this address takes only %s", allowed);
        (void)snprintf(exchange->headers, sizeof exchange->headers, "allow: %s\r\n", allowed);
    } else {
        exchange->route = route;
    }
}
