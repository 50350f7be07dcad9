/* Opens a checkout, and starts it for each wardrobe. */
#include "game/game.h"

#include "base/context.h"
#include "base/json_writer.h"
#include "base/system.h"
#include "base/util.h"
#include "game/listing.h"
#include "game/used_icons.h"
#include "wardrobe/loader.h"

#include <stdlib.h>

struct lk_game {
    Checkout checkout;
    bool allows_adult_content, lists_briefly;
    const char *const *roots;
    size_t root_count;

    StartedGame *latest;
    UsedIcons used_icons; /* By its start-up. */
    Buffer omissions;     /* Each with a NUL. */
};

lk_game *lk_game_open(const char *checkout, lk_error *error) {
    lk_game *game = calloc(1, sizeof *game);
    if (!game) {
        error_set_memory(error);
        return NULL;
    }
    if (!checkout_find(checkout, &game->checkout, error)) {
        free(game);
        return NULL;
    }
    /* Saved files are known by their resolved paths. A folder that has just gone fails when it is read. */
    char resolved[PATH_SIZE];
    if (path_resolve(game->checkout.folder, resolved)) {
        memcpy(game->checkout.folder, resolved, strlen(resolved) + 1);
    }
    return game;
}

static void forget_latest(lk_game *game) {
    game_release(game->latest);
    used_icons_free(&game->used_icons);
    buffer_free(&game->omissions);
}

void lk_game_free(lk_game *game) {
    if (game) {
        forget_latest(game);
        free(game);
    }
}

const char *lk_game_folder(const lk_game *game) {
    return game->checkout.folder;
}

void lk_game_allow_adult_content(lk_game *game, bool is_allowed) {
    game->allows_adult_content = is_allowed;
}

void game_set_roots(lk_game *game, const char *const *roots, size_t count) {
    game->roots = roots;
    game->root_count = count;
}

void game_list_briefly(lk_game *game) {
    game->lists_briefly = true;
}

/* The wardrobe's folders are known only once the game has run, and no other thread has its context yet. */
static bool add_roots(Roots *roots, const lk_wardrobe *wardrobe, lk_error *error) {
    const char **folders = calloc(roots->count + wardrobe->folder_count, sizeof(char *));
    if (!folders) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < roots->count + wardrobe->folder_count; i++) {
        folders[i] = i < roots->count ? roots->folders[i] : lk_wardrobe_folder(wardrobe, i - roots->count);
    }
    Roots wider = {0};
    bool done = roots_open(&wider, folders, roots->count + wardrobe->folder_count, error);
    free(folders);
    wider.hides_private = roots->hides_private;
    wider.store = roots->store;
    wider.built_in = roots->built_in;
    roots_free(done ? roots : &wider);
    *roots = done ? wider : *roots;
    return done;
}

static void note_omissions(Buffer *omissions, const lk_wardrobe *wardrobe) {
    for (const Source *source = wardrobe->sources; source; source = source->next) {
        const Json *list = source->is_games ? json_member(source->document.root, "left_out") : NULL;
        for (const Json *line = first_of(list); line; line = line->next) {
            buffer_append(omissions, line->text, strlen(line->text) + 1);
        }
    }
}

static bool shows_all_of(const lk_wardrobe *wardrobe, Span text) {
    const lk_character *character = lk_character_parse(wardrobe, text.start, text.length, NULL, NULL);
    bool does = character && text_equal(lk_character_hidden(character), "[]");
    lk_character_release(character);
    return does;
}

/* Only the whole listing can tell what is unknown from what was left out, and suggest another name. */
static lk_wardrobe *list_for(StartedGame *started, const lk_wardrobe_options *options, Span character,
                             lk_error *error) {
    JsonDocument document = {0};
    lk_wardrobe_options quiet;
    copy_options(&quiet, sizeof quiet, options);
    lk_wardrobe *wardrobe = NULL;
    /* A stacked file may name anything. */
    if (character.start && quiet.file_count == 0 && json_parse(&document, character, NULL)) {
        wardrobe = game_list(started, NULL, document.root, NULL);
    }
    json_free(&document);
    if (wardrobe && shows_all_of(wardrobe, character)) {
        return wardrobe;
    }
    lk_wardrobe_free(wardrobe);
    return game_list(started, options, NULL, error);
}

lk_wardrobe *game_wardrobe_about(lk_game *game, const lk_wardrobe_options *options, Span character,
                                 lk_error *error) {
    WorldOptions starting = {&game->checkout, .allows_adult_content = game->allows_adult_content};
    StartedGame *started = game_start(starting, game->roots, game->root_count, error);
    if (started) {
        started->lists_briefly = game->lists_briefly;
    }
    UsedIcons used = {0};
    lk_wardrobe *wardrobe = started && used_icons_note(&used, started->context, error)
                                ? list_for(started, options, character, error)
                                : NULL;
    if (!wardrobe || !add_roots(&started->context->roots, wardrobe, error)) {
        lk_wardrobe_free(wardrobe);
        used_icons_free(&used);
        game_release(started);
        return NULL;
    }
    forget_latest(game);
    game->latest = started;
    game->used_icons = used;
    note_omissions(&game->omissions, wardrobe);
    world_report_encodings(started->world, options ? &options->warnings : NULL);
    return wardrobe;
}

lk_wardrobe *lk_game_wardrobe(lk_game *game, const lk_wardrobe_options *options, lk_error *error) {
    lk_wardrobe_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    chosen.size = sizeof chosen;
    return game_wardrobe_about(game, &chosen, (Span){0}, error);
}

lk_context *lk_game_context(const lk_wardrobe *wardrobe) {
    return game_of(wardrobe) ? game_of(wardrobe)->context : NULL;
}

const char *lk_game_file(const lk_game *game, size_t index) {
    return game->latest ? world_file(game->latest->world, index) : NULL;
}

const char *lk_game_omission(const lk_game *game, size_t index) {
    size_t offset = 0;
    for (; index > 0 && offset < game->omissions.size; index--) {
        offset += strlen(game->omissions.data + offset) + 1;
    }
    return offset < game->omissions.size ? game->omissions.data + offset : NULL;
}

bool game_reload_code(lk_game *game, const char *path, bool *needs_restart, lk_error *error) {
    const char *inside = path_inside(game->checkout.folder, path);
    bool is_stale = !inside;
    bool done = is_stale || world_reload_file(game->latest->world, inside, &is_stale, error);
    *needs_restart |= is_stale;
    return done;
}

/* An adapter may know of icons that the game's start-up had a library work on. */
static bool is_kept_by_game(lk_game *game, const char *path) {
    Buffer argument = {0};
    Buffer answer = {0};
    json_write_text(&(JsonWriter){.out = &argument}, path_inside(game->checkout.folder, path));
    bool is_known =
        buffer_finish(&argument, NULL) &&
        world_json(game->latest->world, &(WorldJob){"keeps_icon", .argument = {argument.data, argument.size}},
                   &answer, NULL);
    bool is_kept = !is_known || !text_equal(answer.data, "0");
    buffer_free(&argument);
    buffer_free(&answer);
    return is_kept;
}

void game_reload_icon(lk_game *game, const char *path, bool *needs_restart) {
    world_reload_icon(game->latest->world, path);
    *needs_restart |= used_icons_are_stale(&game->used_icons, path) || is_kept_by_game(game, path);
}
