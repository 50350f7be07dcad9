/* Runs the stages of loading. */
#include "base/util.h"
#include "wardrobe/built_in.h"
#include "wardrobe/loader.h"

#include <likeness/emissive.h>
#include <math.h>
#include <stdlib.h>

static void stack_all(Loader *loader, const lk_wardrobe_options *options) {
    if (options->json) {
        stack_text(loader, (Span){options->json, options->json_size},
                   options->json_name ? options->json_name : "the wardrobe");
    } else if (options->file_count == 0) {
        stack_file(loader, EMBEDDED_FOLDER);
    }
    for (size_t i = 0; i < options->file_count; i++) {
        stack_file(loader, options->files[i]);
    }
}

lk_wardrobe *lk_wardrobe_load(const lk_wardrobe_options *options, lk_error *error) {
    return wardrobe_load_for(NULL, options, error);
}

lk_wardrobe *wardrobe_load_for(GameHooks *hooks, const lk_wardrobe_options *options, lk_error *error) {
    lk_wardrobe_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    lk_wardrobe *wardrobe = malloc(sizeof *wardrobe);
    if (!wardrobe) {
        if (hooks) {
            hooks->close(hooks);
        }
        error_set_memory(error);
        return NULL;
    }
    *wardrobe = (lk_wardrobe){.trait_names = {"feminine", "mutant_color", "digitigrade", "muscular", "taur"},
                              .trait_count = AUTOMATIC_TRAITS,
                              .emissive_plane = LK_EMISSIVE_PLANE,
                              .game = hooks,
                              .augment_points = INFINITY,
                              .most_positive_quirks = INFINITY,
                              .offers_finishes = true};
    Loader loader = {.wardrobe = wardrobe, .warnings = &chosen.warnings};
    stack_all(&loader, &chosen);
    if (!loader.failed) {
        read_rules(&loader);
        read_entries(&loader);
    }
    for (int definitions = 0; definitions < DEFINITION_LISTS; definitions++) {
        table_free(&loader.definition_lists[definitions].by_name);
    }
    arena_free(&loader.scratch);
    if (loader.failed) {
        error_set(error, loader.error.status, "%s", loader.error.message);
        lk_wardrobe_free(wardrobe);
        return NULL;
    }
    return wardrobe;
}

void lk_wardrobe_free(lk_wardrobe *wardrobe) {
    if (!wardrobe) {
        return;
    }
    if (wardrobe->game) {
        wardrobe->game->close(wardrobe->game);
    }
    for (Source *source = wardrobe->sources; source; source = source->next) {
        json_free(&source->document);
        buffer_free(&source->text);
    }
    table_free(&wardrobe->index);
    arena_free(&wardrobe->arena);
    free(wardrobe);
}
