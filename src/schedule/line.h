/* First come, first served, with leaving from any position. Zeroed lines and places are empty. */
#ifndef SCHEDULE_LINE_H
#define SCHEDULE_LINE_H

#include <stddef.h>
#include <stdint.h>

typedef struct Place {
    struct Window *window; /* NULL while out of the line. */
    struct Place *ahead, *behind;
    double since;
    uint64_t pass; /* The latest to have begun when it joined. */
} Place;

typedef struct {
    Place *first, *last;
    size_t count;
} Line;

static inline void line_append(Line *line, Place *place) {
    place->ahead = line->last;
    place->behind = NULL;
    *(line->last ? &line->last->behind : &line->first) = place;
    line->last = place;
    line->count++;
}

static inline void line_remove(Line *line, Place *place) {
    *(place->ahead ? &place->ahead->behind : &line->first) = place->behind;
    *(place->behind ? &place->behind->ahead : &line->last) = place->ahead;
    line->count--;
}

#endif
