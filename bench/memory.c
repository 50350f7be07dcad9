/* Draws 100,000 looks in fresh colours. Fails if memory grows once warm, or if anything stays interned. */
#include "base/error.h"
#include "support/looks.h"

#include <stdio.h>

enum { LOOKS = 100000, WARM_AFTER = 1000, MOST_GROWTH_MIB = 1 };

static void measure(Subject *subject) {
    lk_error error;
    uint32_t color = 0;
    double warm_mib = 0;
    for (int i = 1; i <= LOOKS; i++) {
        subject_draw_afresh(subject, &color);
        warm_mib = i == WARM_AFTER ? peak_resident_mib() : warm_mib;
    }
    double last_mib = peak_resident_mib();
    unsigned long long alive = lk_context_count(subject->context, LK_COUNT_INTERNED);
    printf("%-20s %12.1f %14.1f %6llu\n", subject->name, warm_mib, last_mib, alive);
    must((alive == 0 && last_mib - warm_mib <= MOST_GROWTH_MIB) ||
             FAIL(&error, LK_ERROR_MEMORY, "%s: memory is not flat", subject->name),
         &error);
}

int main(int argc, char **argv) {
    return for_each_look(argc, argv, "Peak resident MiB     after 1,000  after 100,000  alive", measure);
}
