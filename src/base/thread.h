/* Locks and threads. */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* These give Mutex, Condition and Thread, and the calls on the first two. AT_UNLOAD(function) runs a function
 * as the library is unloaded, and the function may join the library's threads. */
#ifdef _WIN32
#include "base/windows/thread.h"
#else
#include "base/posix/thread.h"
#endif

/* For a function that foreign code calls. A 32-bit caller may align the stack to four bytes, where vector
 * code needs sixteen. */
#ifdef __i386__
#define REALIGNS_STACK __attribute__((force_align_arg_pointer))
#else
#define REALIGNS_STACK
#endif

/* Enough for the deepest look, and little enough for many threads in a 32-bit process. */
enum { THREAD_STACK_BYTES = 2 * 1024 * 1024 };

bool thread_start(Thread *thread, void *(*run)(void *), void *argument);
void thread_join(Thread thread);
/* No two living threads have the same number, but a new one may get that of one that has ended. */
uint64_t thread_number(void);

/* The processors that this process may run on. */
size_t processor_count(void);
double monotonic_seconds(void);

#endif
