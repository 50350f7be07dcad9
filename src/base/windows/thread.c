#include "base/thread.h"

#include <stdlib.h>
#include <windows.h>

_Static_assert(sizeof(Mutex) == sizeof(SRWLOCK) && sizeof(Condition) == sizeof(CONDITION_VARIABLE),
               "thread.h has the system's layout");

void mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void condition_wait(Condition *condition, Mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void condition_wake_one(Condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void condition_wake_all(Condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

typedef struct {
    void *(*run)(void *);
    void *argument;
    HMODULE library;
} Launch;

REALIGNS_STACK static DWORD WINAPI run_thread(void *block) {
    Launch launch = *(Launch *)block;
    free(block);
    launch.run(launch.argument);
    FreeLibraryAndExitThread(launch.library, 0);
}

bool thread_start(Thread *thread, void *(*run)(void *), void *argument) {
    static const wchar_t inside_this_library;
    Launch *launch = malloc(sizeof *launch);
    HMODULE library = NULL;
    *thread = NULL;
    if (launch &&
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &inside_this_library, &library)) {
        *launch = (Launch){run, argument, library};
        *thread = CreateThread(NULL, THREAD_STACK_BYTES, run_thread, launch,
                               STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (!*thread) {
            FreeLibrary(library);
        }
    }
    if (!*thread) {
        free(launch);
    }
    return *thread != NULL;
}

void thread_join(Thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

uint64_t thread_number(void) {
    return GetCurrentThreadId();
}

size_t processor_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed
               ? (size_t)__builtin_popcountll(allowed)
               : 1;
}

double monotonic_seconds(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
