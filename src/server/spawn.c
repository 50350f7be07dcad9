/* The routes that spawn one of a game's types. They run on workers. */
#include "game/live_spawn.h"
#include "server/exchange.h"

/* There is no option for vars, since with those a stranger could steer the game's code. */
static const lk_appearance *spawn(Exchange *exchange, Option options[MOST_OPTIONS + 1], lk_error *error) {
    const lk_wardrobe *wardrobe = exchange->work_item.generation->source.wardrobe;
    if (!wardrobe_has_game(wardrobe)) {
        error_set(error, LK_ERROR_NOT_FOUND, "this server has no game; start it with --game CHECKOUT");
        return NULL;
    }
    const char *path = NULL;
    lk_spawn_options chosen = {.size = sizeof chosen, .warnings = exchange->warnings.sink};
    const Option own[] = {{"type", .kind = OPTION_TEXT, .place = (void *)&path},
                          {"species", .kind = OPTION_TEXT, .place = (void *)&chosen.species},
                          {"worn", .kind = OPTION_FLAG, .place = &chosen.worn},
                          {0}};
    options_add(options, own, NULL);
    bool is_read = read_query(exchange, options, error) &&
                   (path || FAIL(error, LK_ERROR_INPUT, "say what to spawn, with type=PATH"));
    return is_read ? live_spawn(wardrobe, path, &chosen, error) : NULL;
}

bool spawn_look(Exchange *exchange, lk_error *error) {
    Option options[MOST_OPTIONS + 1] = {{0}};
    lk_bytes json = {0};
    const lk_appearance *look = spawn(exchange, options, error);
    bool done = look && lk_appearance_save(look, NULL, &json, error) && reply_object(exchange, json, error);
    lk_appearance_release(look);
    return done;
}

bool draw_spawned(Exchange *exchange, lk_error *error) {
    PictureOptions given = NO_PICTURE_OPTIONS;
    Option options[MOST_OPTIONS + 1] = {{0}};
    add_served_picture_options(options, &given);
    return reply_picture(exchange, spawn(exchange, options, error), &given, error);
}
