/* Makes allocations fail. Every test is linked with --wrap for malloc, calloc, realloc and strdup, which
 * catches the calls in our own code but not those inside shared libraries. All threads share one count. */
#ifndef SUPPORT_FAILING_ALLOC_H
#define SUPPORT_FAILING_ALLOC_H

#include "support/check.h"

/* The allocation after the next `successes` fails, and if `for_good` so does every later one. */
void fail_allocation_after(size_t successes, bool for_good);
/* Returns whether any allocation failed. */
bool stop_failing_allocations(void);

/* Does some work, frees all that it made, and says whether it succeeded. */
typedef bool Attempt(void *state, lk_error *error);

/* Fails each allocation of `attempt` in turn, first alone and then along with all later ones. It must report
 * LK_ERROR_MEMORY or succeed regardless; the sanitizers see any leak. */
#define assert_survives_allocation_failures(attempt, state)                                                  \
    check_allocation_failures(attempt, state, __FILE__, __LINE__)
void check_allocation_failures(Attempt *attempt, void *state, const char *file, int line);

#endif
