/* Locks and threads. */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;
typedef pthread_t Thread;

#define MUTEX_UNLOCKED ((Mutex)PTHREAD_MUTEX_INITIALIZER)
#define MUTEX_STATIC PTHREAD_MUTEX_INITIALIZER
#define CONDITION_IDLE ((Condition)PTHREAD_COND_INITIALIZER)

/* Marks a function that runs as its library is unloaded or the process ends. It may join threads. */
#define AT_UNLOAD __attribute__((destructor))

static inline void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(mutex);
}

static inline void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

static inline void condition_wait(Condition *condition, Mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

static inline void condition_wake_one(Condition *condition) {
    pthread_cond_signal(condition);
}

static inline void condition_wake_all(Condition *condition) {
    pthread_cond_broadcast(condition);
}

bool thread_start(Thread *thread, void *(*run)(void *), void *argument);
void thread_join(Thread thread);
/* No two living threads have the same number, but a new one may get that of one that has ended. */
uint64_t thread_number(void);

/* The processors that this process may run on. */
size_t processor_count(void);
double monotonic_seconds(void);

#endif
