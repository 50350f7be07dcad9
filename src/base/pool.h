/* A fixed set of threads that start jobs in the order they were submitted. */
#ifndef BASE_POOL_H
#define BASE_POOL_H

#include "base/error.h"

typedef struct Pool Pool;

/* `worker` is below the pool's thread count, for looking up state that belongs to one thread. */
typedef void PoolJob(void *argument, size_t worker);

Pool *pool_new(size_t thread_count, size_t queue_size, lk_error *error);
/* Waits while the queue is full. */
void pool_submit(Pool *pool, PoolJob *job, void *argument);
/* Finishes every submitted job first. */
void pool_free(Pool *pool);

#endif
