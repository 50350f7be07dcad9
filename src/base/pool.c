#include "base/pool.h"

#include "base/thread.h"

#include <stdlib.h>

typedef struct {
    PoolJob *job;
    void *argument;
} QueuedJob;

struct Pool {
    Mutex mutex;
    Condition has_job, has_room;
    QueuedJob *queue;
    size_t queue_size, first, waiting;
    size_t thread_count, numbered;
    bool stopping;
    Thread threads[];
};

static void *work(void *argument) {
    Pool *pool = argument;
    mutex_lock(&pool->mutex);
    size_t worker = pool->numbered++;
    while (pool->waiting > 0 || !pool->stopping) {
        if (pool->waiting == 0) {
            condition_wait(&pool->has_job, &pool->mutex);
            continue;
        }
        QueuedJob next = pool->queue[pool->first];
        pool->first = (pool->first + 1) % pool->queue_size;
        /* Waking a submitter for each freed place would cost one context switch for every job. */
        if (--pool->waiting <= pool->queue_size / 2) {
            condition_wake_all(&pool->has_room);
        }
        mutex_unlock(&pool->mutex);
        next.job(next.argument, worker);
        mutex_lock(&pool->mutex);
    }
    mutex_unlock(&pool->mutex);
    return NULL;
}

Pool *pool_new(size_t thread_count, size_t queue_size, lk_error *error) {
    if (thread_count == 0 || queue_size == 0) {
        error_set(error, LK_ERROR_INPUT, "a pool needs a thread and room for a job");
        return NULL;
    }
    Pool *pool = malloc(sizeof *pool + thread_count * sizeof(Thread));
    QueuedJob *queue = calloc(queue_size, sizeof *queue);
    if (!pool || !queue) {
        free(pool);
        free(queue);
        error_set_memory(error);
        return NULL;
    }
    *pool = (Pool){.queue = queue, .queue_size = queue_size};
    pool->mutex = MUTEX_UNLOCKED;
    pool->has_job = CONDITION_IDLE;
    pool->has_room = CONDITION_IDLE;
    for (; pool->thread_count < thread_count; pool->thread_count++) {
        if (!thread_start(&pool->threads[pool->thread_count], work, pool)) {
            pool_free(pool);
            error_set(error, LK_ERROR_SYSTEM, "cannot start %zu threads", thread_count);
            return NULL;
        }
    }
    return pool;
}

void pool_submit(Pool *pool, PoolJob *job, void *argument) {
    mutex_lock(&pool->mutex);
    while (pool->waiting == pool->queue_size) {
        condition_wait(&pool->has_room, &pool->mutex);
    }
    pool->queue[(pool->first + pool->waiting++) % pool->queue_size] = (QueuedJob){job, argument};
    condition_wake_one(&pool->has_job);
    mutex_unlock(&pool->mutex);
}

void pool_free(Pool *pool) {
    if (!pool) {
        return;
    }
    mutex_lock(&pool->mutex);
    pool->stopping = true;
    condition_wake_all(&pool->has_job);
    mutex_unlock(&pool->mutex);
    for (size_t i = 0; i < pool->thread_count; i++) {
        thread_join(pool->threads[i]);
    }
    free(pool->queue);
    free(pool);
}
