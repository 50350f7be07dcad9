/* What threads share. The folders below keep their records in its interner and their data in its cache. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/cache.h"
#include "base/intern.h"
#include "base/roots.h"

typedef struct IconMaker IconMaker;

struct lk_context {
    Interner interner;
    Cache cache;
    Roots roots;
    const IconMaker *icon_maker; /* See icon/library.h. */
    lk_cpu cpu;
    bool rechecks_files; /* Each picture looks whether its icons have changed on the disk. */
};

/* lk_context_new, for whoever chooses what it has besides its roots. `built_in` may be NULL. */
lk_context *context_new(const lk_context_options *options, const EmbeddedFile *built_in,
                        const IconMaker *icon_maker, lk_error *error);

/* `wanted`, or the highest level below it that this processor has. */
lk_cpu cpu_level_up_to(lk_cpu wanted);

#endif
