#include "game/choice.h"

#include "base/error.h"
#include "wardrobe/wardrobe.h"

#include <stdlib.h>

lk_wardrobe *load_chosen_wardrobe(lk_game *game, const char *const *files, size_t file_count, Span character,
                                  lk_warnings warnings, lk_error *error) {
    lk_wardrobe_options options = {
        .size = sizeof options, .files = files, .file_count = file_count, .warnings = warnings};
    return game ? game_wardrobe_about(game, &options, character, error) : lk_wardrobe_load(&options, error);
}

lk_context *open_chosen_roots(const char *const *given, size_t given_count, const lk_wardrobe *wardrobe,
                              lk_error *error) {
    const char **roots = calloc(given_count + 1 + wardrobe->folder_count, sizeof(char *));
    if (!roots) {
        error_set_memory(error);
        return NULL;
    }
    size_t count = 0;
    for (; count < given_count; count++) {
        roots[count] = given[count];
    }
    for (size_t i = 0; i < wardrobe->folder_count; i++) {
        roots[count++] = lk_wardrobe_folder(wardrobe, i);
    }
    lk_context_options options = {.size = sizeof options, .roots = roots, .root_count = count};
    lk_context *context = lk_context_new(&options, error);
    free(roots);
    return context;
}
