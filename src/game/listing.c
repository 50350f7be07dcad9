#include "game/listing.h"

#include "base/json_writer.h"
#include "base/util.h"
#include "game/faults.h"
#include "game/hooks.h"

#include <stdlib.h>

typedef struct {
    WorldHooks hooks;
    StartedGame *game;
} GameOwner;

static lk_context *open_context(const char *folder, const char *const *given, size_t count, lk_error *error) {
    const char **roots = calloc(count + 1, sizeof(char *));
    if (!roots) {
        error_set_memory(error);
        return NULL;
    }
    for (size_t i = 0; i <= count; i++) {
        roots[i] = i < count ? given[i] : folder;
    }
    lk_context_options options = {.size = sizeof options, .roots = roots, .root_count = count + 1};
    lk_context *context = lk_context_new(&options, error);
    free(roots);
    return context;
}

StartedGame *game_start(WorldOptions options, const char *const *roots, size_t root_count, lk_error *error) {
    StartedGame *game = calloc(1, sizeof *game);
    if (!game) {
        error_set_memory(error);
        return NULL;
    }
    atomic_init(&game->references, 1);
    game->checkout = *options.checkout;
    game->allows_adult_content = options.allows_adult_content;
    options.context = game->context = open_context(options.checkout->folder, roots, root_count, error);
    game->world = game->context ? world_open(&options, error) : NULL;
    if (!game->world) {
        game_release(game);
        return NULL;
    }
    return game;
}

void game_release(StartedGame *game) {
    if (game && atomic_fetch_sub(&game->references, 1) == 1) {
        world_free(game->world);
        lk_context_free(game->context);
        free(game);
    }
}

static void close_game_owner(GameHooks *hooks) {
    GameOwner *game_owner = (GameOwner *)hooks;
    world_hooks_free(&game_owner->hooks);
    game_release(game_owner->game);
    free(game_owner);
}

static GameHooks *new_hooks(StartedGame *game, lk_error *error) {
    GameOwner *game_owner = calloc(1, sizeof *game_owner);
    if (!game_owner) {
        error_set_memory(error);
        return NULL;
    }
    atomic_fetch_add(&game->references, 1);
    game_owner->game = game;
    world_hooks_init(&game_owner->hooks, game->world, game->context);
    game_owner->hooks.base.check = check_game_of;
    game_owner->hooks.base.close = close_game_owner;
    return &game_owner->hooks.base;
}

static bool run_listing(const StartedGame *game, const Json *about, Buffer *listing, lk_error *error) {
    Buffer argument = {0};
    JsonWriter writer = {.out = &argument};
    json_open(&writer, '{');
    json_write_boolean_member(&writer, "brief", game->lists_briefly);
    if (about) {
        json_write_key(&writer, "about");
        json_write_tree(&writer, about);
    }
    json_close(&writer, '}');
    bool done = buffer_finish(&argument, error) &&
                world_json(game->world, &(WorldJob){"choices", .argument = {argument.data, argument.size}},
                           listing, error);
    buffer_free(&argument);
    return done;
}

lk_wardrobe *game_list(StartedGame *game, const lk_wardrobe_options *options, const Json *about,
                       lk_error *error) {
    lk_wardrobe_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    Buffer listing = {0};
    GameHooks *hooks = run_listing(game, about, &listing, error) ? new_hooks(game, error) : NULL;
    chosen.size = sizeof chosen;
    chosen.json = listing.data;
    chosen.json_size = listing.size;
    chosen.json_name = "the game's choices";
    lk_wardrobe *wardrobe = hooks ? wardrobe_load_for(hooks, &chosen, error) : NULL;
    buffer_free(&listing);
    return wardrobe;
}

StartedGame *game_of(const lk_wardrobe *wardrobe) {
    const GameOwner *game_owner = (const GameOwner *)wardrobe_hooks(wardrobe);
    return game_owner ? game_owner->game : NULL;
}
