#include "game/listing.h"

#include "base/json_writer.h"
#include "base/util.h"
#include "game/faults.h"
#include "game/hooks.h"

#include <stdlib.h>

typedef struct {
    WorldHooks hooks;
    StartedGame *game;
} Holder;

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

static void close_holder(GameHooks *hooks) {
    Holder *holder = (Holder *)hooks;
    world_hooks_free(&holder->hooks);
    game_release(holder->game);
    free(holder);
}

static GameHooks *new_hooks(StartedGame *game, lk_error *error) {
    Holder *holder = calloc(1, sizeof *holder);
    if (!holder) {
        error_set_memory(error);
        return NULL;
    }
    atomic_fetch_add(&game->references, 1);
    holder->game = game;
    world_hooks_init(&holder->hooks, game->world, game->context);
    holder->hooks.base.check = check_game_of;
    holder->hooks.base.close = close_holder;
    return &holder->hooks.base;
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
    const Holder *holder = (const Holder *)wardrobe_hooks(wardrobe);
    return holder ? holder->game : NULL;
}
