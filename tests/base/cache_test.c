/* The cache, and the pool that its users run on. */
#include "base/cache.h"
#include "base/pool.h"
#include "support/failing_alloc.h"

#include <string.h>

enum { ENTRY_BYTES = 10000 };

static void *load_name(void *name, size_t *bytes, lk_error *error) {
    *bytes = ENTRY_BYTES;
    if (strcmp(name, "!") == 0) {
        error_set(error, LK_ERROR_NOT_FOUND, "not there");
        return NULL;
    }
    return strdup(name);
}

static const CacheKind names = {load_name, free};

static CacheEntry *acquire(Cache *cache, char letter) {
    char name[2] = {letter};
    return cache_acquire(cache, (CacheKey){&names, name, 1}, name, NULL);
}

static bool holds(Cache *cache, char letter) {
    CacheEntry *entry = cache_find(cache, (CacheKey){&names, &letter, 1});
    cache_unpin(entry);
    return entry != NULL;
}

static void the_least_recently_used_entry_goes_first(void **state) {
    (void)state;
    Cache cache;
    cache_init(&cache, ENTRY_BYTES * 7 / 2);
    for (const char *letter = "abcad"; *letter; letter++) {
        cache_unpin(acquire(&cache, *letter));
    }
    assert_int_equal(cache.loads, 4);
    assert_true(holds(&cache, 'a') && !holds(&cache, 'b') && holds(&cache, 'c') && holds(&cache, 'd'));
    cache_free(&cache);
}

static void a_pinned_entry_outlasts_the_budget(void **state) {
    (void)state;
    Cache cache;
    cache_init(&cache, 1);
    CacheEntry *entry = acquire(&cache, 'a');
    cache_pin(entry);
    cache_unpin(acquire(&cache, 'b'));
    cache_unpin(entry);
    assert_string_equal(cache_value(entry), "a");
    assert_int_equal(cache.entries.count, 1);
    cache_unpin(entry);
    assert_int_equal(cache.bytes, 0);
    cache_free(&cache);
}

static void lease_one(CacheLease *lease, char letter) {
    assert_false(cache_lease_resume(lease));
    assert_true(cache_lease_add(lease, acquire(lease->cache, letter), NULL));
}

static void a_lease_lasts_until_the_cache_must_evict_or_forget(void **state) {
    (void)state;
    Cache cache;
    CacheLease lease;
    cache_init(&cache, SIZE_MAX);
    cache_lease_init(&lease, &cache);
    lease_one(&lease, 'a');
    cache_lease_pause(&lease);
    assert_true(cache_lease_resume(&lease));
    cache_lease_pause(&lease);
    cache_forget(&cache, (CacheKey){&names, "a", 1});
    assert_int_equal(cache.bytes, 0);

    lease_one(&lease, 'b');
    cache_lease_pause(&lease);
    cache_set_budget(&cache, 1);
    assert_int_equal(cache.bytes, 0);

    /* A job keeps what it has. */
    cache_set_budget(&cache, SIZE_MAX);
    lease_one(&lease, 'c');
    cache_forget(&cache, (CacheKey){&names, "c", 1});
    assert_int_equal(cache.entries.count, 1);
    cache_lease_pause(&lease);
    assert_int_equal(cache.bytes, 0);

    /* It is over a quarter of the budget. */
    cache_set_budget(&cache, (size_t)2 * ENTRY_BYTES);
    lease_one(&lease, 'd');
    cache_lease_pause(&lease);
    assert_false(cache_lease_resume(&lease));
    cache_lease_pause(&lease);
    cache_free(&cache);
    cache_lease_free(&lease);
}

typedef struct {
    CacheLease lease;
    int misreadings;
    Thread thread;
} Holder;

static void *use_lease_often(void *argument) {
    Holder *holder = argument;
    CacheEntry *entry = NULL;
    for (int job = 0; job < 20000; job++) {
        if (!cache_lease_resume(&holder->lease)) {
            entry = acquire(holder->lease.cache, 'a');
            cache_lease_add(&holder->lease, entry, NULL);
        }
        holder->misreadings += strcmp(cache_value(entry), "a") != 0;
        cache_lease_pause(&holder->lease);
    }
    return NULL;
}

static void leases_are_safely_ended_by_other_threads(void **state) {
    (void)state;
    Cache cache;
    Holder holders[2] = {0};
    cache_init(&cache, SIZE_MAX);
    for (size_t i = 0; i < 2; i++) {
        cache_lease_init(&holders[i].lease, &cache);
        assert_true(thread_start(&holders[i].thread, use_lease_often, &holders[i]));
    }
    for (int round = 0; round < 5000; round++) {
        cache_forget(&cache, (CacheKey){&names, "a", 1});
        cache_set_budget(&cache, round % 2 ? SIZE_MAX : 1);
    }
    for (size_t i = 0; i < 2; i++) {
        thread_join(holders[i].thread);
        assert_int_equal(holders[i].misreadings, 0);
        cache_lease_free(&holders[i].lease);
    }
    cache_set_budget(&cache, 0);
    assert_int_equal(cache.entries.count, 0);
    cache_free(&cache);
}

static void a_failure_is_not_kept(void **state) {
    (void)state;
    Cache cache;
    cache_init(&cache, SIZE_MAX);
    assert_null(acquire(&cache, '!'));
    assert_null(acquire(&cache, '!'));
    assert_int_equal(cache.loads, 2);
    assert_int_equal(cache.entries.count, 0);
    cache_free(&cache);
}

typedef struct {
    int order[100], count;
} Record;

typedef struct {
    Record *record;
    int number;
} NumberedJob;

static void note_number(void *argument, size_t worker) {
    const NumberedJob *job = argument;
    job->record->order[job->record->count++] = job->number + (int)worker;
}

static void one_worker_runs_every_job_in_order(void **state) {
    (void)state;
    Record record = {0};
    NumberedJob jobs[100];
    Pool *pool = pool_new(1, 3, NULL);
    for (int i = 0; i < 100; i++) {
        jobs[i] = (NumberedJob){&record, i};
        pool_submit(pool, note_number, &jobs[i]);
    }
    pool_free(pool);
    assert_int_equal(record.count, 100);
    for (int i = 0; i < 100; i++) {
        assert_int_equal(record.order[i], i);
    }
}

static void count_by_worker(void *counts, size_t worker) {
    ((int *)counts)[worker]++;
}

static bool run_on_four_workers(void *state, lk_error *error) {
    (void)state;
    int counts[4] = {0};
    Pool *pool = pool_new(4, 1, error);
    for (int i = 0; pool && i < 500; i++) {
        pool_submit(pool, count_by_worker, counts);
    }
    bool started = pool != NULL;
    pool_free(pool);
    assert_int_equal(counts[0] + counts[1] + counts[2] + counts[3], started ? 500 : 0);
    return started;
}

static void workers_have_numbers_of_their_own(void **state) {
    (void)state;
    assert_survives_allocation_failures(run_on_four_workers, NULL);
}

static void a_pool_that_could_never_work_is_refused(void **state) {
    (void)state;
    lk_error error;
    assert_null(pool_new(1, 0, NULL));
    assert_null(pool_new(0, 1, &error));
    assert_error(error, LK_ERROR_INPUT, "needs a thread");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_recently_used_entry_goes_first),
        cmocka_unit_test(a_pinned_entry_outlasts_the_budget),
        cmocka_unit_test(a_lease_lasts_until_the_cache_must_evict_or_forget),
        cmocka_unit_test(leases_are_safely_ended_by_other_threads),
        cmocka_unit_test(a_failure_is_not_kept),
        cmocka_unit_test(one_worker_runs_every_job_in_order),
        cmocka_unit_test(workers_have_numbers_of_their_own),
        cmocka_unit_test(a_pool_that_could_never_work_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
