/* What threads share. The folders below keep their records in its interner and their data in its cache. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/cache.h"
#include "base/intern.h"
#include "base/roots.h"

struct lk_context {
    Interner interner;
    Cache cache;
    Roots roots;
    lk_cpu cpu;
    bool rechecks_files; /* Each picture looks whether its icons have changed on the disk. */
};

/* `wanted`, or the highest level below it that this processor has. */
lk_cpu cpu_level_up_to(lk_cpu wanted);

#endif
