#include "base/arena.h"

#include "base/bounds.h"
#include "base/pages.h"
#include "base/util.h"

#include <stdlib.h>

#define FIRST_BLOCK_BYTES ((size_t)4 * 1024)
#define LARGEST_KEPT_BYTES MEBIBYTE
#define LARGEST_GROWTH_BYTES (8 * MEBIBYTE)

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

void *arena_take_from_new_block(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size_t padded = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    size_t growth =
        arena->newest ? MIN(arena->newest->size, LARGEST_GROWTH_BYTES / 2) * 2 : FIRST_BLOCK_BYTES;
    size_t block_size = MAX(padded, growth);
    ArenaBlock *block = malloc(sizeof *block + block_size);
    if (!block) {
        return NULL;
    }
    pages_expect_use(block, block_size);
    block->older = arena->newest;
    block->size = block_size;
    *arena = (Arena){block, block->bytes + padded, block_size - padded};
    return block->bytes;
}

void *arena_array(Arena *arena, size_t count, size_t each) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, each, &size)) {
        return NULL;
    }
    void *array = arena_take(arena, MAX(size, 1));
    return array ? memset(array, 0, size) : NULL;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_take(arena, length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

size_t arena_bytes(const Arena *arena) {
    size_t bytes = 0;
    for (const ArenaBlock *block = arena->newest; block; block = block->older) {
        bytes += sizeof *block + block->size;
    }
    return bytes;
}

void arena_reset(Arena *arena) {
    ArenaBlock *kept = arena->newest;
    if (!kept || kept->size > LARGEST_KEPT_BYTES) {
        arena_free(arena);
        return;
    }
    arena_free(&(Arena){.newest = kept->older});
    kept->older = NULL;
    *arena = (Arena){kept, kept->bytes, kept->size};
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->newest; block;) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
    *arena = (Arena){0};
}
