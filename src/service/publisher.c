#include "service/publisher.h"

#include "base/bounds.h"
#include "base/context.h"
#include "base/file.h"
#include "base/pages.h"
#include "base/private_folders.h"
#include "base/system.h"
#include "base/util.h"
#include "game/choice.h"
#include "wardrobe/names.h"
#include "wardrobe/queries.h"

#include <stdlib.h>

enum { MOST_CHANGES = 64 };

#define FOR_EACH_PATH(path, changes)                                                                         \
    for (const char *(path) = (changes)->paths.data;                                                         \
         (path) && (path) < (changes)->paths.data + (changes)->paths.size; (path) += strlen(path) + 1)

/* A saved wardrobe file needs only a new wardrobe and a saved icon only a new context, so generations share
 * the other. A game's wardrobe has a context of its own, and takes up saved procs and icons as it runs. */
typedef struct {
    atomic_uint references;
    lk_wardrobe *wardrobe; /* One of these two. */
    lk_context *context;
} Shared;

typedef struct {
    Shared *wardrobe, *context; /* With a game, there is no context. */
} SharedParts;

struct Publisher {
    PublisherOptions options;
    lk_game *game;
    SharedParts latest;
    lk_error reading; /* Of the latest attempt at the wardrobe. */
    Changes broken;   /* Files that could not be read when they last changed. */
    lk_error error;
};

void changes_add(Changes *changes, const char *path) {
    FOR_EACH_PATH (known, changes) {
        if (text_equal(known, path)) {
            return;
        }
    }
    if (changes->count < MOST_CHANGES) {
        buffer_append(&changes->paths, path, strlen(path) + 1);
        changes->count++;
    }
    changes->is_partial |= changes->count == MOST_CHANGES || changes->paths.failed;
}

void changes_free(Changes *changes) {
    buffer_free(&changes->paths);
    *changes = (Changes){0};
}

static Shared *retain(Shared *shared) {
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

static void release(Shared *shared) {
    if (shared && atomic_fetch_sub(&shared->references, 1) == 1) {
        lk_wardrobe_free(shared->wardrobe);
        lk_context_free(shared->context);
        free(shared);
        pages_give_back();
    }
}

/* Takes over whichever is given. With neither, making it has failed. */
static bool replace(Shared **latest, lk_wardrobe *wardrobe, lk_context *context, lk_error *error) {
    Shared *shared = wardrobe || context ? malloc(sizeof *shared) : NULL;
    if (!shared) {
        bool was_made = wardrobe || context;
        lk_wardrobe_free(wardrobe);
        lk_context_free(context);
        return was_made && FAIL_MEMORY(error);
    }
    *shared = (Shared){1, wardrobe, context};
    release(*latest);
    *latest = shared;
    return true;
}

static const lk_wardrobe *latest_wardrobe(const Publisher *publisher) {
    return publisher->latest.wardrobe->wardrobe;
}

Publisher *publisher_new(const PublisherOptions *options, lk_error *error) {
    Publisher *publisher = calloc(1, sizeof *publisher);
    if (!publisher) {
        error_set_memory(error);
        return NULL;
    }
    publisher->options = *options;
    publisher->game = options->game ? lk_game_open(options->game, error) : NULL;
    if (options->game && !publisher->game) {
        free(publisher);
        return NULL;
    }
    if (publisher->game) {
        lk_game_allow_adult_content(publisher->game, options->allows_adult_content);
        game_set_roots(publisher->game, options->roots, options->root_count);
    }
    return publisher;
}

void publisher_free(Publisher *publisher) {
    if (publisher) {
        release(publisher->latest.wardrobe);
        release(publisher->latest.context);
        changes_free(&publisher->broken);
        lk_game_free(publisher->game);
        free(publisher);
    }
}

static lk_context *context_in(const SharedParts *parts) {
    return parts->context ? parts->context->context : lk_game_context(parts->wardrobe->wardrobe);
}

static const Roots *latest_roots(const Publisher *publisher) {
    return &context_in(&publisher->latest)->roots;
}

/* Strangers choose what this context draws, and a wardrobe file may lie in any folder, such as a home. */
static bool guard_roots(Roots *roots, const lk_wardrobe *wardrobe, lk_error *error) {
    roots->hides_private = true;
    roots->limited_count = wardrobe_folder_count(wardrobe);
    /* A host's tools keep a game up to three folders below their own. */
    enum { DEEPEST_GAME = 3 };
    for (size_t i = 0; i < roots->count - roots->limited_count; i++) {
        if (!note_linked_folders(roots, roots->folders[i], DEEPEST_GAME, error)) {
            return false;
        }
    }
    return roots->limited_count == 0 || wardrobe_name_files(wardrobe, roots, error);
}

static bool read_wardrobe(Publisher *publisher, lk_error *error) {
    const PublisherOptions *options = &publisher->options;
    lk_wardrobe *wardrobe = load_chosen_wardrobe(publisher->game, options->files, options->file_count,
                                                 (Span){0}, options->warnings, error);
    if (wardrobe && publisher->game && !guard_roots(&lk_game_context(wardrobe)->roots, wardrobe, error)) {
        lk_wardrobe_free(wardrobe);
        return false;
    }
    return replace(&publisher->latest.wardrobe, wardrobe, NULL, error);
}

static bool open_context(Publisher *publisher, lk_error *error) {
    if (publisher->game) {
        return true;
    }
    lk_context *context = open_chosen_roots(publisher->options.roots, publisher->options.root_count,
                                            latest_wardrobe(publisher), error);
    if (context && !guard_roots(&context->roots, latest_wardrobe(publisher), error)) {
        lk_context_free(context);
        return false;
    }
    return replace(&publisher->latest.context, NULL, context, error);
}

static void release_parts(void *owner) {
    SharedParts *parts = owner;
    release(parts->context);
    release(parts->wardrobe);
    free(parts);
}

static Generation *publish(Publisher *publisher, const char *page_version, lk_error *error) {
    SharedParts *parts = malloc(sizeof *parts);
    if (!parts) {
        error_set_memory(error);
        return NULL;
    }
    *parts = (SharedParts){retain(publisher->latest.wardrobe),
                           publisher->game ? NULL : retain(publisher->latest.context)};
    return generation_new(
        (GenerationSource){parts->wardrobe->wardrobe, context_in(parts), page_version, release_parts, parts},
        error);
}

Generation *publisher_first(Publisher *publisher, lk_error *error) {
    bool is_builtin = !publisher->game && publisher->options.file_count == 0;
    return read_wardrobe(publisher, error) && open_context(publisher, error)
               ? publish(publisher, is_builtin ? publisher->options.page_version : NULL, error)
               : NULL;
}

/* Folders are not compared, since links and letter case give one file many paths. */
static bool has_name_of(const char *path, const char *other) {
    return other && span_is(span_of(path_name(path)), path_name(other));
}

static bool is_icon(const char *path) {
    return text_ends_any_case(path, ".dmi") || text_ends_any_case(path, ".png");
}

static bool is_code(const char *path) {
    return text_ends_any_case(path, ".dm") || text_ends_any_case(path, ".dme");
}

/* The rest of the path, or NULL if it is not inside the checkout. */
static const char *within_game(const Publisher *publisher, const char *path) {
    return publisher->game ? path_inside(lk_game_folder(publisher->game), path) : NULL;
}

bool publisher_watches(const Publisher *publisher, const char *path, bool is_folder) {
    const char *inside = within_game(publisher, path);
    bool is_given = false;
    for (size_t i = 0; i < publisher->options.file_count; i++) {
        is_given |= has_name_of(path, publisher->options.files[i]);
    }
    return is_folder || is_given ||
           (path_name(path)[0] != '.' &&
            (is_icon(path) || text_ends_any_case(path, ".json") || (inside && is_code(path))));
}

void publisher_visit_folders(const Publisher *publisher, void (*visit)(void *user, const char *folder),
                             void *user) {
    char path[PATH_SIZE];
    const Roots *roots = latest_roots(publisher);
    for (size_t i = 0; i < roots->count; i++) {
        visit(user, roots->folders[i]);
    }
    /* A wardrobe file may be a link to one that lies elsewhere. */
    for (size_t i = 0; wardrobe_file(latest_wardrobe(publisher), i); i++) {
        if (path_resolve(wardrobe_file(latest_wardrobe(publisher), i), path)) {
            path[MAX(path_name(path) - path - 1, 1)] = '\0';
            visit(user, path);
        }
    }
}

static bool shapes_wardrobe(const Publisher *publisher, const char *path) {
    /* After a failed reading we do not know which files it needs, so any may matter. */
    bool does = publisher->reading.status != LK_OK;
    for (size_t i = 0; !does && wardrobe_file(latest_wardrobe(publisher), i); i++) {
        const char *file = wardrobe_file(latest_wardrobe(publisher), i);
        char target[PATH_SIZE];
        does = has_name_of(path, file) || (path_resolve(file, target) && has_name_of(path, target));
    }
    for (size_t i = 0; !does && publisher->game && lk_game_file(publisher->game, i); i++) {
        does = has_name_of(path, lk_game_file(publisher->game, i));
    }
    return does;
}

static bool is_wardrobe_file(const Publisher *publisher, const char *path) {
    char target[PATH_SIZE];
    for (size_t i = 0; wardrobe_file(latest_wardrobe(publisher), i); i++) {
        if (path_resolve(wardrobe_file(latest_wardrobe(publisher), i), target) && text_equal(path, target)) {
            return true;
        }
    }
    return false;
}

/* A file that has gone is not broken. Code is checked when the wardrobe is read. Every window is told why a
 * file is broken, so a file outside the roots is not checked. */
static bool is_readable(const Publisher *publisher, const char *path, lk_error *error) {
    Buffer file = {0};
    bool done = true;
    bool is_checked = path_kind(path) == PATH_FILE &&
                      (roots_reach(latest_roots(publisher), path) || is_wardrobe_file(publisher, path));
    if (is_checked && is_icon(path)) {
        lk_icon *icon = file_read(path, MAX_ICON_FILE_BYTES, &file, error)
                            ? lk_icon_decode(file.data, file.size, error)
                            : NULL;
        done = icon != NULL;
        lk_icon_free(icon);
    } else if (is_checked && !is_code(path) && shapes_wardrobe(publisher, path)) {
        JsonDocument document = {0};
        done = file_read(path, MAX_JSON_BYTES, &file, error) &&
               json_parse(&document, (Span){file.data, file.size}, error);
        json_free(&document);
    }
    buffer_free(&file);
    const char *inside = within_game(publisher, path);
    return done || FAIL_WITHIN(error, "%s", inside ? inside : path_name(path));
}

/* Returns whether the running game has changed. A proc that does not compile counts as a broken file. */
static bool pass_to_game(Publisher *publisher, const char *path, Changes *broken, bool *needs_reading) {
    if (is_icon(path)) {
        game_reload_icon(publisher->game, path, needs_reading);
        return true;
    }
    bool is_read = shapes_wardrobe(publisher, path);
    if (!is_code(path)) {
        /* A game may have read it as it started, as it does its greyscale configs. */
        *needs_reading |=
            is_read || (within_game(publisher, path) && roots_reach(latest_roots(publisher), path));
    } else if (!is_read || publisher->reading.status != LK_OK || path_kind(path) != PATH_FILE) {
        *needs_reading |= is_read || has_name_of(path, "likeness_adapter.dm");
    } else {
        if (game_reload_code(publisher->game, path, needs_reading, &publisher->error)) {
            return true;
        }
        changes_add(broken, path);
    }
    return false;
}

Generation *publisher_next(Publisher *publisher, const Changes *changes) {
    Changes broken = {0};
    bool needs_reading = changes->is_partial;
    bool needs_context = changes->is_partial;
    publisher->error.status = LK_OK;
    FOR_EACH_PATH (path, &publisher->broken) {
        if (!is_readable(publisher, path, &publisher->error)) {
            changes_add(&broken, path);
        } else if (publisher->game && is_code(path)) {
            needs_context |= pass_to_game(publisher, path, &broken, &needs_reading);
        }
    }
    FOR_EACH_PATH (path, changes) {
        if (!is_readable(publisher, path, &publisher->error)) {
            changes_add(&broken, path);
        } else if (publisher->game) {
            needs_context |= pass_to_game(publisher, path, &broken, &needs_reading);
        } else {
            needs_reading |= !is_icon(path) && shapes_wardrobe(publisher, path);
            needs_context |= !is_code(path);
        }
    }
    changes_free(&publisher->broken);
    publisher->broken = broken;
    bool was_failing = publisher->reading.status != LK_OK;
    publisher->reading.status = needs_reading ? LK_OK : publisher->reading.status;
    bool is_read = needs_reading && read_wardrobe(publisher, &publisher->reading);
    /* While reading failed, a wardrobe file may have come to name other roots. */
    needs_context |= is_read && was_failing;
    bool is_new = needs_context ? open_context(publisher, &publisher->error) : is_read;
    return is_new ? publish(publisher, NULL, &publisher->error) : NULL;
}

const char *publisher_error(const Publisher *publisher) {
    const lk_error *error = publisher->error.status != LK_OK ? &publisher->error : &publisher->reading;
    return error->status != LK_OK ? error->message : NULL;
}
