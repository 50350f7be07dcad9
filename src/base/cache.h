/* The one cache, with the one memory budget. Safe across threads.
 * An entry in use is pinned; the others go, least recently used first, whenever the budget is passed. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

#include "base/buffer.h"
#include "base/table.h"
#include "base/thread.h"

#include <stdatomic.h>

typedef struct CacheEntry CacheEntry;
typedef struct CacheLease CacheLease;

typedef struct {
    /* Makes the value and says how many bytes it holds. No lock is held meanwhile. */
    void *(*load)(void *request, size_t *bytes, lk_error *error);
    void (*destroy)(void *value);
} CacheKind;

typedef struct {
    const CacheKind *kind;
    const void *bytes;
    size_t size;
} CacheKey;

typedef struct {
    Mutex mutex;
    Condition loaded;
    Table entries;
    CacheEntry *oldest_unused, *newest_unused;
    CacheLease *leases;
    size_t bytes, budget;
    uint64_t loads;
} Cache;

void cache_init(Cache *cache, size_t budget);
void cache_free(Cache *cache);
size_t cache_budget(Cache *cache);
/* Evicts at once whatever no longer fits. */
void cache_set_budget(Cache *cache, size_t budget);

/* The pinned entry, loaded if need be. Threads that want one entry share one load. Failures are not kept. */
CacheEntry *cache_acquire(Cache *cache, CacheKey key, void *request, lk_error *error);
/* The pinned entry if it is there already, else NULL. */
CacheEntry *cache_find(Cache *cache, CacheKey key);
/* The next to ask for this key loads it anew. Those who have the entry pinned keep it meanwhile. */
void cache_forget(Cache *cache, CacheKey key);
/* Visits each entry of a kind that is loaded. The cache is locked meanwhile, so `visit` may not use it. */
void cache_visit(Cache *cache, const CacheKind *kind,
                 void (*visit)(void *user, CacheKey key, const void *value), void *user);

void *cache_value(const CacheEntry *entry);
void cache_pin(CacheEntry *entry);
/* Accepts NULL. */
void cache_unpin(CacheEntry *entry);

/* Pins that one thread keeps from job to job, so that a job which uses what the last ones did takes no lock
 * and writes nothing that other threads read. The cache ends every lease when it must evict or forget
 * anything: at once if it is paused, and otherwise as it pauses. */
struct CacheLease {
    Cache *cache; /* NULL once the cache is freed. */
    atomic_int state;
    /* The cache's lock guards these. */
    CacheLease *next;
    Buffer entries;
    size_t bytes;
};

void cache_lease_init(CacheLease *lease, Cache *cache);
void cache_lease_free(CacheLease *lease);
/* Starts a job. False if the lease has ended, and so holds nothing. */
bool cache_lease_resume(CacheLease *lease);
/* Takes over the pin, even when memory runs out. */
bool cache_lease_add(CacheLease *lease, CacheEntry *entry, lk_error *error);
/* Either one finishes a job. */
void cache_lease_pause(CacheLease *lease);
void cache_lease_end(CacheLease *lease);

#endif
