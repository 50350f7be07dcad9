/* Include base/thread.h, not this. It keeps windows.h and its macros out of the other folders. */
#ifndef BASE_WINDOWS_THREAD_H
#define BASE_WINDOWS_THREAD_H

typedef struct {
    void *slim_lock;
} Mutex;

typedef struct {
    void *variable;
} Condition;

typedef void *Thread;

#define MUTEX_UNLOCKED ((Mutex){0})
#define MUTEX_STATIC                                                                                         \
    { 0 }
#define CONDITION_IDLE ((Condition){0})

/* Joining a thread from DllMain would deadlock, so each of our threads keeps the library loaded, and the
 * function finds none to join. It does not run when the process ends, as threads die holding their locks. */
#define AT_UNLOAD(function)                                                                                  \
    int __stdcall DllMain(void *library, unsigned long reason, void *is_ending);                             \
    int __stdcall DllMain(void *library, unsigned long reason, void *is_ending) {                            \
        const unsigned long process_detach = 0;                                                              \
        (void)library;                                                                                       \
        if (reason == process_detach && !is_ending) {                                                        \
            function();                                                                                      \
        }                                                                                                    \
        return 1;                                                                                            \
    }

#define VISIBLE_OUTSIDE __declspec(dllexport)

void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
void condition_wait(Condition *condition, Mutex *mutex);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);

#endif
