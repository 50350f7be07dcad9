/* What every part of the API shares: errors, warnings, byte strings and the context.
 *
 * Conventions of the whole library:
 * - A function that can fail returns false or NULL and fills its `error`, which may be NULL. Nothing aborts,
 *   exits or prints, not even when memory runs out.
 * - You own what a function returns unless it says "borrowed". Every `_free` and `_release` accepts NULL.
 * - Arguments are borrowed for the call only. Text is UTF-8.
 * - An options struct begins with its own size, so that it can grow. Zero is each field's default, and a NULL
 *   struct means all defaults:  lk_draw_options options = {.size = sizeof options, .scale = 4};
 */
#ifndef LIKENESS_CORE_H
#define LIKENESS_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define LK_API __attribute__((visibility("default")))
#else
#define LK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* "major.minor.patch", borrowed for ever. */
LK_API const char *lk_version(void);

typedef enum lk_status {
    LK_OK = 0,
    LK_ERROR_INPUT = 1,     /* Malformed data, or an argument that makes no sense. */
    LK_ERROR_NOT_FOUND = 2, /* No such file, state or var. */
    LK_ERROR_LIMIT = 3,     /* Past a limit of docs/limits.md, which the message names. */
    LK_ERROR_MEMORY = 4,
    LK_ERROR_SYSTEM = 5 /* The system refused a read, a write or a thread. */
} lk_status;

typedef struct lk_error {
    lk_status status;
    char message[1024]; /* One line, which names the file, state or JSON path at fault. */
} lk_error;

/* Where warnings go. `report` runs on the calling thread; `message` lasts until it returns. */
typedef struct lk_warnings {
    void (*report)(void *user, const char *message);
    void *user;
} lk_warnings;

/* Bytes that the library made for you. A NUL follows them, so JSON can be used as a C string. */
typedef struct lk_bytes {
    char *data;
    size_t size;
} lk_bytes;

LK_API void lk_bytes_free(lk_bytes *bytes);

/* Replaces the file in one step: after a failure or a crash it is either whole or as it was. */
LK_API bool lk_write_file(const char *path, const void *data, size_t size, lk_error *error);

/* Every level draws the same pixels. */
typedef enum lk_cpu { LK_CPU_BEST = 0, LK_CPU_PORTABLE = 1, LK_CPU_SSE2 = 2, LK_CPU_AVX2 = 3 } lk_cpu;

/* The icon roots, the caches and the table of appearances. Any number of threads may share one. */
typedef struct lk_context lk_context;

typedef struct lk_context_options {
    size_t size;
    const char *const *roots; /* Folders that icon paths start from, searched in order. */
    size_t root_count;
    size_t memory_budget; /* Bytes for all caches together. Default: 64 MiB. */
    lk_cpu cpu;           /* The highest level to use; a lower one is taken if the processor lacks it. */
} lk_context_options;

LK_API lk_context *lk_context_new(const lk_context_options *options, lk_error *error);

/* Free or release everything that was made from the context first. */
LK_API void lk_context_free(lk_context *context);

LK_API lk_cpu lk_context_cpu(const lk_context *context);

typedef enum lk_counter {
    LK_COUNT_INTERNED = 0,    /* Appearances alive, with their lists, filters and animation steps. */
    LK_COUNT_CACHE_BYTES = 1, /* Passes the budget only by what is in use at this moment. */
    LK_COUNT_CACHE_ENTRIES = 2,
    LK_COUNT_CACHE_LOADS = 3 /* How often a cache had to make an entry, such as by reading a file. */
} lk_counter;

LK_API uint64_t lk_context_count(lk_context *context, lk_counter counter);

/* BYOND's values. */
enum { LK_NORTH = 1, LK_SOUTH = 2, LK_EAST = 4, LK_WEST = 8 };

#ifdef __cplusplus
}
#endif

#endif
