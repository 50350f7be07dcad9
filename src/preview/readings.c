#include "preview/readings.h"

#include "base/context.h"
#include "base/hash.h"

#include <stdlib.h>

/* By content, so that a reading outlives its icon's eviction but not a change to the file. */
typedef struct {
    uint64_t file_hash, state_index;
} ReadingKey;

typedef struct Reading {
    TableLink link;
    struct Reading *next;
    ReadingKey key;
    CacheEntry *icon;
    const IconState *state;
    Motion *motion; /* Until the cache takes it. */
} Reading;

enum { READINGS_HELD = 1024 };

struct lk_motion_reader {
    Mutex mutex;
    Cache *cache;
    Table waiting;
    Reading *oldest, *newest;
    /* The latest to finish. Unpinned, they could be evicted by the icons of the very drawing that waits for
     * them, which would then wait for ever. */
    CacheEntry *held[READINGS_HELD];
    size_t next_held;
};

static void *finish_reading(void *request, size_t *bytes, lk_error *error) {
    Reading *reading = request;
    Motion *motion = reading->motion ? reading->motion : motion_new(reading->state);
    reading->motion = NULL;
    if (!motion) {
        error_set_memory(error);
        return NULL;
    }
    while (!motion_read_frame(motion, cache_value(reading->icon), reading->state)) {
    }
    *bytes = motion_bytes(motion);
    return motion;
}

static const CacheKind finished_reading = {finish_reading, free};

static CacheKey cache_key(const Reading *reading) {
    return (CacheKey){&finished_reading, &reading->key, sizeof reading->key};
}

static bool has_key(const TableLink *link, const void *key) {
    return memcmp(&((const Reading *)link)->key, key, sizeof(ReadingKey)) == 0;
}

static bool enqueue(lk_motion_reader *reader, const Reading *wanted) {
    uint64_t hash = hash_bytes(&wanted->key, sizeof wanted->key, 0);
    if (table_find(&reader->waiting, hash, has_key, &wanted->key)) {
        return true;
    }
    Reading *reading = malloc(sizeof *reading);
    Motion *motion = motion_new(wanted->state);
    if (reading) {
        *reading = *wanted;
        reading->motion = motion;
    }
    if (!reading || !motion || !table_insert(&reader->waiting, &reading->link, hash)) {
        free(motion);
        free(reading);
        return false;
    }
    cache_pin(reading->icon);
    *(reader->oldest ? &reader->newest->next : &reader->oldest) = reading;
    reader->newest = reading;
    return true;
}

bool reading_acquire(lk_context *context, lk_motion_reader *reader, const Source *source, CacheEntry **entry,
                     lk_error *error) {
    const lk_icon *icon = cache_value(source->icon);
    Reading wanted = {.key = {icon->file_hash, (uint64_t)(source->state - icon->states)},
                      .icon = source->icon,
                      .state = source->state};
    if (!reader) {
        *entry = cache_acquire(&context->cache, cache_key(&wanted), &wanted, error);
        return *entry != NULL;
    }
    mutex_lock(&reader->mutex);
    *entry = cache_find(&context->cache, cache_key(&wanted));
    bool done = *entry || enqueue(reader, &wanted);
    mutex_unlock(&reader->mutex);
    return done || FAIL_MEMORY(error);
}

lk_motion_reader *lk_motion_reader_new(lk_context *context, lk_error *error) {
    lk_motion_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_set_memory(error);
        return NULL;
    }
    reader->mutex = MUTEX_UNLOCKED;
    reader->cache = &context->cache;
    return reader;
}

static void drop_oldest(lk_motion_reader *reader) {
    Reading *reading = reader->oldest;
    reader->oldest = reading->next;
    table_remove(&reader->waiting, &reading->link);
    cache_unpin(reading->icon);
    free(reading->motion);
    free(reading);
}

void lk_motion_reader_free(lk_motion_reader *reader) {
    if (reader) {
        while (reader->oldest) {
            drop_oldest(reader);
        }
        for (size_t i = 0; i < READINGS_HELD; i++) {
            cache_unpin(reader->held[i]);
        }
        table_free(&reader->waiting);
        free(reader);
    }
}

size_t lk_motion_reader_count(lk_motion_reader *reader) {
    mutex_lock(&reader->mutex);
    size_t count = reader->waiting.count;
    mutex_unlock(&reader->mutex);
    return count;
}

bool lk_motion_reader_step(lk_motion_reader *reader) {
    mutex_lock(&reader->mutex);
    Reading *reading = reader->oldest;
    bool is_finished =
        reading && motion_read_frame(reading->motion, cache_value(reading->icon), reading->state);
    if (is_finished) {
        CacheEntry **place = &reader->held[reader->next_held++ % READINGS_HELD];
        cache_unpin(*place);
        /* If the cache has no memory for it, the next drawing queues it again. */
        *place = cache_acquire(reader->cache, cache_key(reading), reading, NULL);
        drop_oldest(reader);
    }
    mutex_unlock(&reader->mutex);
    return is_finished;
}
