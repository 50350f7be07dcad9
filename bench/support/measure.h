/* Time and memory, as the benchmarks count them. */
#ifndef SUPPORT_MEASURE_H
#define SUPPORT_MEASURE_H

#include <likeness/core.h>

/* The process's CPU time, which other load on the machine disturbs less than it does the clock. */
double cpu_us(void);
double peak_resident_mib(void);

/* Ends the program with the error's message unless `done`. */
#define must(done, error) ((done) ? (void)0 : give_up(error))
_Noreturn void give_up(const lk_error *error);

typedef bool Work(void *state, lk_error *error);

/* CPU time for one call: its mean in the best of many short rounds, after a call that warms the caches. */
double best_us(Work *work, void *state);

#endif
