#include "base/cache.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 64 };
enum { LEASE_ENDED, LEASE_PAUSED, LEASE_IN_USE, LEASE_RECALLED };
/* A lease that is in use cannot be evicted, so there is a limit on what it holds beyond its job's needs. */
enum { LEASES_IN_BUDGET = 4 };

struct CacheEntry {
    TableLink link;
    CacheEntry *older, *newer;
    size_t pins;
    /* Every job writes what is above, and reads what is below. */
    char apart[CACHE_LINE_BYTES];
    Cache *cache;
    const CacheKind *kind;
    void *value; /* NULL while it loads. */
    size_t bytes, key_size;
    bool is_forgotten; /* No key finds it. */
    char key[];
};

static bool has_key(const TableLink *link, const void *wanted) {
    const CacheEntry *entry = (const CacheEntry *)link;
    const CacheKey *key = wanted;
    return !entry->is_forgotten && entry->kind == key->kind && entry->key_size == key->size &&
           memcmp(entry->key, key->bytes, key->size) == 0;
}

static void leave_unused(Cache *cache, CacheEntry *entry) {
    *(entry->older ? &entry->older->newer : &cache->oldest_unused) = entry->newer;
    *(entry->newer ? &entry->newer->older : &cache->newest_unused) = entry->older;
}

static void pin(CacheEntry *entry) {
    if (entry->pins++ == 0) {
        leave_unused(entry->cache, entry);
    }
}

/* A forgotten entry goes to the front of the queue for eviction, and any other to its back. */
static void unpin(CacheEntry *entry) {
    Cache *cache = entry->cache;
    if (--entry->pins == 0) {
        entry->older = entry->is_forgotten ? NULL : cache->newest_unused;
        entry->newer = entry->is_forgotten ? cache->oldest_unused : NULL;
        *(entry->older ? &entry->older->newer : &cache->oldest_unused) = entry;
        *(entry->newer ? &entry->newer->older : &cache->newest_unused) = entry;
    }
}

static void unpin_leased(CacheLease *lease) {
    CacheEntry **entries = (CacheEntry **)lease->entries.data;
    for (size_t i = 0; i < lease->entries.size / sizeof(CacheEntry *); i++) {
        unpin(entries[i]);
    }
    buffer_clear(&lease->entries);
    lease->bytes = 0;
}

static void recall_leases(Cache *cache) {
    for (CacheLease *lease = cache->leases; lease; lease = lease->next) {
        int state = atomic_load(&lease->state);
        while ((state == LEASE_PAUSED || state == LEASE_IN_USE) &&
               !atomic_compare_exchange_weak(&lease->state, &state,
                                             state == LEASE_PAUSED ? LEASE_ENDED : LEASE_RECALLED)) {
        }
        if (state == LEASE_PAUSED) {
            unpin_leased(lease);
        }
    }
}

/* Destroys what it evicts after letting go of the lock, so that other threads need not wait for that. */
static void evict_and_unlock(Cache *cache) {
    CacheEntry *evicted = NULL;
    if (cache->bytes > cache->budget) {
        recall_leases(cache);
    }
    while (cache->oldest_unused && (cache->bytes > cache->budget || cache->oldest_unused->is_forgotten)) {
        CacheEntry *entry = cache->oldest_unused;
        leave_unused(cache, entry);
        table_remove(&cache->entries, &entry->link);
        cache->bytes -= entry->bytes;
        entry->older = evicted;
        evicted = entry;
    }
    mutex_unlock(&cache->mutex);
    while (evicted) {
        CacheEntry *entry = evicted;
        evicted = entry->older;
        entry->kind->destroy(entry->value);
        free(entry);
    }
}

static CacheEntry *add_loading_entry(Cache *cache, CacheKey key, uint64_t hash) {
    CacheEntry *entry = malloc(sizeof *entry + key.size);
    if (!entry) {
        return NULL;
    }
    *entry = (CacheEntry){.cache = cache, .kind = key.kind, .pins = 1, .key_size = key.size};
    memcpy(entry->key, key.bytes, key.size);
    if (!table_insert(&cache->entries, &entry->link, hash)) {
        free(entry);
        return NULL;
    }
    cache->loads++;
    return entry;
}

static CacheEntry *load(Cache *cache, CacheEntry *entry, void *request, lk_error *error) {
    size_t bytes = 0;
    void *value = entry->kind->load(request, &bytes, error);
    mutex_lock(&cache->mutex);
    if (value) {
        entry->value = value;
        entry->bytes = bytes + sizeof *entry + entry->key_size;
        cache->bytes += entry->bytes;
    } else {
        table_remove(&cache->entries, &entry->link);
        free(entry);
        entry = NULL;
    }
    condition_wake_all(&cache->loaded);
    evict_and_unlock(cache);
    return entry;
}

CacheEntry *cache_acquire(Cache *cache, CacheKey key, void *request, lk_error *error) {
    uint64_t hash = hash_bytes(key.bytes, key.size, 0);
    mutex_lock(&cache->mutex);
    CacheEntry *entry = NULL;
    while ((entry = table_find(&cache->entries, hash, has_key, &key)) && !entry->value) {
        condition_wait(&cache->loaded, &cache->mutex);
    }
    if (entry) {
        pin(entry);
        mutex_unlock(&cache->mutex);
        return entry;
    }
    entry = add_loading_entry(cache, key, hash);
    mutex_unlock(&cache->mutex);
    if (!entry) {
        error_set_memory(error);
        return NULL;
    }
    return load(cache, entry, request, error);
}

CacheEntry *cache_find(Cache *cache, CacheKey key) {
    uint64_t hash = hash_bytes(key.bytes, key.size, 0);
    mutex_lock(&cache->mutex);
    CacheEntry *entry = table_find(&cache->entries, hash, has_key, &key);
    if (entry && entry->value) {
        pin(entry);
    } else {
        entry = NULL;
    }
    mutex_unlock(&cache->mutex);
    return entry;
}

void *cache_value(const CacheEntry *entry) {
    return entry->value;
}

void cache_pin(CacheEntry *entry) {
    mutex_lock(&entry->cache->mutex);
    pin(entry);
    mutex_unlock(&entry->cache->mutex);
}

void cache_unpin(CacheEntry *entry) {
    if (!entry) {
        return;
    }
    Cache *cache = entry->cache;
    mutex_lock(&cache->mutex);
    unpin(entry);
    evict_and_unlock(cache);
}

void cache_forget(Cache *cache, CacheKey key) {
    uint64_t hash = hash_bytes(key.bytes, key.size, 0);
    mutex_lock(&cache->mutex);
    CacheEntry *entry = table_find(&cache->entries, hash, has_key, &key);
    if (entry) {
        pin(entry);
        entry->is_forgotten = true;
        recall_leases(cache);
        unpin(entry);
    }
    evict_and_unlock(cache);
}

void cache_visit(Cache *cache, const CacheKind *kind,
                 void (*visit)(void *user, CacheKey key, const void *value), void *user) {
    mutex_lock(&cache->mutex);
    for (size_t i = 0; i < cache->entries.bucket_count; i++) {
        for (const TableLink *link = cache->entries.buckets[i]; link; link = link->next) {
            const CacheEntry *entry = (const CacheEntry *)link;
            if (entry->kind == kind && entry->value && !entry->is_forgotten) {
                visit(user, (CacheKey){kind, entry->key, entry->key_size}, entry->value);
            }
        }
    }
    mutex_unlock(&cache->mutex);
}

void cache_lease_init(CacheLease *lease, Cache *cache) {
    mutex_lock(&cache->mutex);
    *lease = (CacheLease){.cache = cache, .state = LEASE_ENDED, .next = cache->leases};
    cache->leases = lease;
    mutex_unlock(&cache->mutex);
}

void cache_lease_free(CacheLease *lease) {
    Cache *cache = lease->cache;
    if (cache) {
        mutex_lock(&cache->mutex);
        CacheLease **place = &cache->leases;
        while (*place != lease) {
            place = &(*place)->next;
        }
        *place = lease->next;
        unpin_leased(lease);
        evict_and_unlock(cache);
    }
    buffer_free(&lease->entries);
}

bool cache_lease_resume(CacheLease *lease) {
    return atomic_exchange(&lease->state, LEASE_IN_USE) == LEASE_PAUSED;
}

bool cache_lease_add(CacheLease *lease, CacheEntry *entry, lk_error *error) {
    Cache *cache = lease->cache;
    mutex_lock(&cache->mutex);
    buffer_append(&lease->entries, (const void *)&entry, sizeof(CacheEntry *));
    bool is_added = !lease->entries.failed;
    lease->bytes += entry->bytes;
    if (!is_added || lease->bytes > cache->budget / LEASES_IN_BUDGET) {
        atomic_store(&lease->state, LEASE_RECALLED);
    }
    if (!is_added) {
        unpin(entry);
    }
    evict_and_unlock(cache);
    return is_added || FAIL_MEMORY(error);
}

void cache_lease_pause(CacheLease *lease) {
    if (!atomic_compare_exchange_strong(&lease->state, &(int){LEASE_IN_USE}, LEASE_PAUSED)) {
        cache_lease_end(lease);
    }
}

void cache_lease_end(CacheLease *lease) {
    mutex_lock(&lease->cache->mutex);
    atomic_store(&lease->state, LEASE_ENDED);
    unpin_leased(lease);
    evict_and_unlock(lease->cache);
}

void cache_init(Cache *cache, size_t budget) {
    *cache = (Cache){.budget = budget};
    cache->mutex = MUTEX_UNLOCKED;
    cache->loaded = CONDITION_IDLE;
}

size_t cache_budget(Cache *cache) {
    mutex_lock(&cache->mutex);
    size_t budget = cache->budget;
    mutex_unlock(&cache->mutex);
    return budget;
}

void cache_set_budget(Cache *cache, size_t budget) {
    mutex_lock(&cache->mutex);
    cache->budget = budget;
    evict_and_unlock(cache);
}

void cache_free(Cache *cache) {
    cache_set_budget(cache, 0);
    for (CacheLease *lease = cache->leases; lease; lease = lease->next) {
        lease->cache = NULL;
    }
    table_free(&cache->entries);
}
