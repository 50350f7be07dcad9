/* Reads the paths in a game's code, for their letter case and for their icons' duplicate states. */
#include "base/bounds.h"
#include "base/util.h"
#include "game/faults.h"
#include "icon/library.h"

#include <stdio.h>

typedef struct {
    lk_context *context;
    CheckReport *report;
    DmPlace place;
} Reading;

static bool check_states(const Reading *reading, const char *path, lk_error *error) {
    if (!faults_learn(reading->report, &(SpriteFault){"opened", .icon = path})) {
        return true;
    }
    lk_error why;
    CacheEntry *entry = library_acquire_facts(reading->context, path, &why);
    SpriteFault fault = {"bad-icon", .icon = path, .place = reading->place, .message = why.message};
    if (!entry) {
        faults_add(reading->report, &fault);
        return why.status != LK_ERROR_MEMORY || FAIL_MEMORY(error);
    }
    const lk_icon *icon = cache_value(entry);
    fault.kind = "duplicate-state";
    fault.place = (DmPlace){path, 1};
    for (const IconState *state = icon->states; state < icon->states + icon->info.state_count; state++) {
        /* Spriters leave unnamed states between groups. */
        if (*state->facts.name && icon_find_state(icon, state->facts.name, state->facts.movement) != state) {
            fault.state = state->facts.name;
            error_set(&why, LK_OK, "more than one state is called \"%s\", and only the first is shown",
                      fault.state);
            faults_add(reading->report, &fault);
        }
    }
    cache_unpin(entry);
    return true;
}

/* From the checkout's folder, or else from the code's. */
static bool find_path(const Reading *reading, const char *written, char *normal, char *found) {
    const Roots *roots = &reading->context->roots;
    char nearby[PATH_SIZE];
    return (path_normalize(written, normal, NULL) && roots_find(roots, normal, found, NULL)) ||
           (path_beside(reading->place.file, written, nearby, NULL) && path_normalize(nearby, normal, NULL) &&
            roots_find(roots, normal, found, NULL));
}

static bool check_path(const Reading *reading, Span quoted, lk_error *error) {
    static const char *const endings[] = {".dmi", ".png", ".json", ".dm"};
    char written[PATH_SIZE];
    char path[PATH_SIZE];
    char found[PATH_SIZE];
    (void)snprintf(written, sizeof written, "%.*s", (int)MIN(quoted.length, PATH_SIZE), quoted.start);
    bool is_path = false;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        is_path |= text_ends_any_case(written, endings[i]);
    }
    if (!is_path || !find_path(reading, written, path, found)) {
        return true;
    }
    /* A link may have led to another name. */
    const char *spelt = text_ends_any_case(found, path) ? found + strlen(found) - strlen(path) : path;
    if (!text_equal(spelt, path)) {
        lk_error why;
        error_set(&why, LK_OK, "%s is spelt %s on the disk, so only Windows finds it", path, spelt);
        faults_add(reading->report, &(SpriteFault){"letter-case", .owner = reading->place.file, .icon = path,
                                                   .place = reading->place, .message = why.message});
    }
    return !text_ends_any_case(path, ".dmi") || check_states(reading, spelt, error);
}

/* Such comments nest. */
static const char *block_comment_end(const char *at) {
    int depth = 0;
    do {
        int change = (at[0] == '/' && at[1] == '*') - (at[0] == '*' && at[1] == '/');
        depth += change;
        at += change ? 2 : 1;
    } while (*at && depth > 0);
    return at;
}

/* Past a comment or a quote, or else one character on. */
static const char *piece_end(const char *at, Span *quoted) {
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        return block_comment_end(at);
    }
    const char *end = dm_starts_quote(at) ? dm_quote_end(at, quoted) : NULL;
    quoted->length = end ? quoted->length : 0;
    return end ? end : at + 1;
}

/* The text is read, and not the tree, so that macros and procs that never run are seen too. */
static bool check_code(Reading *reading, const char *at, lk_error *error) {
    while (*at) {
        Span quoted = {0};
        const char *end = piece_end(at, &quoted);
        if (quoted.length > 0 && !check_path(reading, quoted, error)) {
            return false;
        }
        for (; at < end; at++) {
            reading->place.line += *at == '\n';
        }
    }
    return true;
}

bool check_paths(const StartedGame *game, CheckReport *report, lk_error *error) {
    const Roots *roots = &game->context->roots;
    Buffer code = {0};
    bool done = true;
    for (size_t i = 0; done && world_file(game->world, i); i++) {
        const char *file = world_file(game->world, i);
        const char *name = path_inside(roots->folders[roots->count - 1], file);
        Reading reading = {game->context, report, {name ? name : file, 1}};
        buffer_clear(&code);
        done = ((file_read(file, MAX_JSON_BYTES, &code, error) && buffer_finish(&code, error)) ||
                FAIL_WITHIN(error, "%s", file)) &&
               check_code(&reading, code.data, error);
    }
    buffer_free(&code);
    return done;
}
