#include "support/failing_alloc.h"

#include <stdatomic.h>

/* The linker's names are reserved in C, so they are given as labels. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t each) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
char *real_strdup(const char *text) __asm__("__real_strdup");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t each) __asm__("__wrap_calloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");
char *failing_strdup(const char *text) __asm__("__wrap_strdup");

static struct {
    atomic_bool armed, for_good, failed;
    atomic_llong successes_left;
} plan;

static bool should_fail(void) {
    long long left = plan.armed ? plan.successes_left-- : 1;
    if (left > 0 || (left < 0 && !plan.for_good)) {
        return false;
    }
    plan.failed = true;
    return true;
}

void *failing_malloc(size_t size) {
    return should_fail() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t each) {
    return should_fail() ? NULL : real_calloc(count, each);
}

void *failing_realloc(void *block, size_t size) {
    return should_fail() ? NULL : real_realloc(block, size);
}

char *failing_strdup(const char *text) {
    return should_fail() ? NULL : real_strdup(text);
}

void fail_allocation_after(size_t successes, bool for_good) {
    plan.for_good = for_good;
    plan.failed = false;
    plan.successes_left = (long long)successes;
    plan.armed = true;
}

bool stop_failing_allocations(void) {
    plan.armed = false;
    return plan.failed;
}

void check_allocation_failures(Attempt *attempt, void *state, const char *file, int line) {
    size_t refusals = 0;
    bool injected = true;
    for (size_t run = 0; injected; run++) {
        lk_error error = {0};
        fail_allocation_after(run / 2, run % 2 == 1);
        bool done = attempt(state, &error);
        injected = stop_failing_allocations();
        if (!done && (!injected || error.status != LK_ERROR_MEMORY)) {
            fail_at(file, line, "allocation %zu: status %d: %s", run / 2, (int)error.status, error.message);
        }
        refusals += !done;
    }
    if (!refusals) {
        fail_at(file, line, "no failed allocation was ever reported");
    }
}
