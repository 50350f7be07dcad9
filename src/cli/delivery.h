/* Writes a batch's pictures into its folder. A later line may draw from a file there, so a picture that would
 * replace a file within the roots waits until every line has been read. */
#ifndef CLI_DELIVERY_H
#define CLI_DELIVERY_H

#include "base/roots.h"

#include <stdio.h>

typedef struct {
    const char *path;
    int folder;
    bool is_in_roots;
    bool was_empty; /* Then it holds no input, and looking for one costs a twentieth of a drawing. */
    FILE *waiting;  /* Nameless. */
    size_t waiting_count;
} Delivery;

bool delivery_open(Delivery *delivery, const char *path, const Roots *roots, lk_error *error);
/* One thread at a time may call this. */
bool delivery_write(Delivery *delivery, const char *name, const lk_bytes *picture, lk_error *error);
/* Writes those that waited. Reports each that fails, and returns how many did. */
size_t delivery_close(Delivery *delivery);

#endif
