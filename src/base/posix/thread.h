/* Include base/thread.h, not this. */
#ifndef BASE_POSIX_THREAD_H
#define BASE_POSIX_THREAD_H

#include <pthread.h>

typedef pthread_mutex_t Mutex;
typedef pthread_cond_t Condition;
typedef pthread_t Thread;

#define MUTEX_UNLOCKED ((Mutex)PTHREAD_MUTEX_INITIALIZER)
#define MUTEX_STATIC PTHREAD_MUTEX_INITIALIZER
#define CONDITION_IDLE ((Condition)PTHREAD_COND_INITIALIZER)

#define AT_UNLOAD(function)                                                                                  \
    __attribute__((destructor)) static void function##_now(void) {                                           \
        function();                                                                                          \
    }

#define VISIBLE_OUTSIDE __attribute__((visibility("default")))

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

#endif
