#include "byond/sealed.h"

#include "base/bounds.h"
#include "recipe/maker.h"
#include "render/renderer.h"

#include <stdlib.h>

struct SealedLibrary {
    FileStore store;
    Handles handles;
    Previews previews;
    Workspace workspace;
};

const LibraryCall *find_library_call(const char *name) {
    static const LibraryCall calls[] = {
#define CALL(name, argument_count, handler, changes) {#name, handler, argument_count, changes, false},
#define JOB(name, argument_count, handler, changes) {#name, handler, argument_count, changes, true},
#include "byond/call_list.h"
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (text_equal(calls[i].name, name)) {
            return &calls[i];
        }
    }
    return NULL;
}

static void clear_session(SealedLibrary *library) {
    handles_free(&library->handles);
    previews_free(&library->previews);
    library->handles = (Handles){.mutex = MUTEX_UNLOCKED};
    library->previews = (Previews){.mutex = MUTEX_UNLOCKED};
}

SealedLibrary *sealed_library_new(const char *folder, FileStore store, lk_error *error) {
    SealedLibrary *library = calloc(1, sizeof *library);
    if (!library) {
        error_set_memory(error);
        return NULL;
    }
    clear_session(library);
    library->store = store;
    Workspace *workspace = &library->workspace;
    *workspace = (Workspace){.handles = &library->handles, .previews = &library->previews};
    workspace->context = open_game_folder(folder, error);
    if (workspace->context) {
        workspace->context->roots.store = &library->store;
        workspace->configs = lk_greyscale_set_new(error);
        workspace->maker = lk_sheet_maker_new(workspace->context, NULL, error);
        workspace->renderer = lk_renderer_new(workspace->context, error);
    }
    if (!workspace->configs || !workspace->maker || !workspace->renderer) {
        sealed_library_free(library);
        return NULL;
    }
    /* A game loads a thousand configs as it starts, and a character needs a few. */
    workspace->maker->defers_templates = true;
    /* The game's own cache of them is rolled back after each job. */
    workspace->maker->keeps_greyscale = true;
    return library;
}

void sealed_library_free(SealedLibrary *library) {
    if (library) {
        clear_session(library);
        lk_renderer_free(library->workspace.renderer);
        lk_sheet_maker_free(library->workspace.maker);
        lk_greyscale_set_free(library->workspace.configs);
        lk_context_free(library->workspace.context);
        free(library);
    }
}

bool sealed_library_call(SealedLibrary *library, const LibraryCall *call,
                         const Span arguments[MOST_ARGUMENTS], lk_bytes *reply, uint64_t *work,
                         lk_error *error) {
    Workspace *workspace = &library->workspace;
    workspace->renderer->operations = workspace->maker->planner.work = 0;
    bool done = answer_call(workspace, call->handler, arguments, reply, error);
    *work = workspace->renderer->operations + workspace->maker->planner.work;
    handles_sweep(&library->handles, 0);
    /* The program may lower the budget, but the memory is not its own to raise. */
    Cache *cache = &workspace->context->cache;
    cache_set_budget(cache, MIN(cache_budget(cache), DEFAULT_MEMORY_BUDGET));
    return done;
}

bool sealed_library_reset(SealedLibrary *library, Changes changes, lk_error *error) {
    if (changes == CHANGES_SESSION) {
        clear_session(library);
        cache_set_budget(&library->workspace.context->cache, DEFAULT_MEMORY_BUDGET);
        return true;
    }
    lk_greyscale_set *empty = lk_greyscale_set_new(error);
    if (empty) {
        lk_greyscale_set_free(library->workspace.configs);
        library->workspace.configs = empty;
    }
    return empty != NULL;
}
