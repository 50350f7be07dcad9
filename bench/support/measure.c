#include "support/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { ROUNDS = 40, ROUND_US = 4000 };

double cpu_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

double peak_resident_mib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

void give_up(const lk_error *error) {
    (void)fprintf(stderr, "%s\n", error->message);
    exit(1);
}

static double mean_us(Work *work, void *state, long calls) {
    lk_error error;
    double start = cpu_us();
    for (long call = 0; call < calls; call++) {
        must(work(state, &error), &error);
    }
    return (cpu_us() - start) / (double)calls;
}

double best_us(Work *work, void *state) {
    mean_us(work, state, 1);
    double best = mean_us(work, state, 1);
    for (int round = 0; round < ROUNDS; round++) {
        best = fmin(best, mean_us(work, state, lround(ceil(ROUND_US / fmax(best, 0.01)))));
    }
    return best;
}
