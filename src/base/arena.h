/* Scratch memory that is handed out in order and given back all at once. A zeroed Arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
    char *next;
    size_t room;
} Arena;

enum { ARENA_ALIGNMENT = 8 };

void *arena_take_from_new_block(Arena *arena, size_t size);

/* Uninitialised memory, or NULL. `size` is never zero. */
static inline void *arena_take(Arena *arena, size_t size) {
    size_t padded = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (size > arena->room || !arena->next) {
        return arena_take_from_new_block(arena, size);
    }
    char *taken = arena->next;
    arena->next += padded;
    arena->room -= padded;
    return taken;
}

/* Zeroed memory, or NULL. `count` may be zero. */
void *arena_array(Arena *arena, size_t count, size_t each);
/* A copy of `length` bytes with a NUL after them, or NULL. */
char *arena_text(Arena *arena, const char *text, size_t length);

size_t arena_bytes(const Arena *arena);

/* Gives everything back, keeping one modest block so that the next job of the same size allocates nothing. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
