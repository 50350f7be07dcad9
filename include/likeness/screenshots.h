/* A game's own screenshot tests, run without BYOND (docs/tools.md). */
#ifndef LIKENESS_SCREENSHOTS_H
#define LIKENESS_SCREENSHOTS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lk_screenshot_verdict {
    LK_SCREENSHOT_SAME = 0, /* As the committed picture, in its states and, but for rounding, its pixels. */
    LK_SCREENSHOT_DIFFERENT = 1,
    LK_SCREENSHOT_NEW = 2 /* None is committed. */
} lk_screenshot_verdict;

/* All of it is borrowed for the call. */
typedef struct lk_screenshot {
    const char *test;
    const char *name;      /* The game's own name for the file, with no folder. */
    const char *committed; /* The absolute path of the committed picture, or NULL. */
    const void *file;      /* A DMI. */
    size_t file_size;
    lk_screenshot_verdict verdict;
    const char *difference; /* In words, or "" unless it is different. */
} lk_screenshot;

typedef struct lk_screenshot_options {
    size_t size;
    const char *only; /* Runs only the tests with this in their names. */
    /* Gets each picture. False ends the run with that error. */
    bool (*take)(void *user, const lk_screenshot *screenshot, lk_error *error);
    void *user;
    lk_warnings failures; /* Gets "test: why" for each failure of a test. The other tests still run. */
    lk_warnings log;      /* Gets the game's run-time errors with their stacks, and its world.log. */
} lk_screenshot_options;

/* `checkout` is a game's folder, or its .dme file. Nothing is written. */
LK_API bool lk_take_screenshots(const char *checkout, const lk_screenshot_options *options, lk_error *error);

#ifdef __cplusplus
}
#endif

#endif
