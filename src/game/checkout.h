/* Where a game's code is. */
#ifndef GAME_CHECKOUT_H
#define GAME_CHECKOUT_H

#include "base/roots.h"

typedef struct {
    char folder[PATH_SIZE];
    char project[PATH_SIZE]; /* The name of its .dme. */
} Checkout;

/* `path` is the folder, or the .dme. */
bool checkout_find(const char *path, Checkout *checkout, lk_error *error);

#endif
