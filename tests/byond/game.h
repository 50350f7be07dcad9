/* Loads the library into a fixture's folder, and calls it as a game does. Define EXPORT_PREFIX first. */
#ifndef BYOND_GAME_H
#define BYOND_GAME_H

#include "base/json.h"
#include "base/thread.h"
#include "support/sheets.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

typedef const char *Export(int count, const char *const *words);

typedef struct {
    Fixture *fixture;
    void *library;
    const char *sprites; /* One red pixel. */
} Game;

static inline Game start_game(Fixture *fixture) {
    require(chdir(fixture->folder) == 0);
    write_pixel_icon(fixture, "a.dmi", RGB(255, 0, 0));
    Game game = {fixture, dlopen(BYOND_LIBRARY_PATH, RTLD_NOW),
                 json_of(fixture, "{'x':%s}", icon_json(fixture, "a.dmi", "", ""))};
    require(game.library);
    return game;
}

static inline void end_game(const Game *game) {
    require(dlclose(game->library) == 0 && chdir("/") == 0);
    assert_null(dlopen(BYOND_LIBRARY_PATH, RTLD_NOW | RTLD_NOLOAD));
}

static inline Export *find_export(const Game *game, const char *name) {
    Export *function = NULL;
    *(void **)&function = dlsym(game->library, text_of(game->fixture, EXPORT_PREFIX "%s", name));
    require(function);
    return function;
}

/* The first word is the call's name, and NULL ends them. Returns a copy of the reply. */
static inline char *call(const Game *game, const char *const *words) {
    int count = 0;
    while (words[count + 1]) {
        count++;
    }
    return text_of(game->fixture, "%s", find_export(game, words[0])(count, count ? words + 1 : NULL));
}

#define CALL(game, ...) call(game, (const char *const[]){__VA_ARGS__, NULL})

static inline const char *collect(const Game *game, const char *id) {
    Export *check = find_export(game, "check");
    const char *reply = NULL;
    while (text_equal(reply = check(1, &id), "NO RESULTS YET")) {
        sched_yield();
    }
    reply = text_of(game->fixture, "%s", reply);
    assert_string_equal(check(1, &id), "NO SUCH JOB");
    return reply;
}

#endif
