#include "base/context.h"

#include "base/bounds.h"
#include "base/util.h"

#include <stdlib.h>

const char *lk_version(void) {
    return LIKENESS_VERSION;
}

lk_cpu cpu_level_up_to(lk_cpu wanted) {
    lk_cpu best = LK_CPU_PORTABLE;
#if defined(__x86_64__) || defined(__i386__)
    best = __builtin_cpu_supports("avx2") ? LK_CPU_AVX2 : LK_CPU_SSE2;
#endif
    return wanted >= LK_CPU_PORTABLE && wanted < best ? wanted : best;
}

lk_context *context_new(const lk_context_options *options, const EmbeddedFile *built_in,
                        const IconMaker *icon_maker, lk_error *error) {
    lk_context_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    lk_context *context = calloc(1, sizeof *context);
    if (!context) {
        error_set_memory(error);
        return NULL;
    }
    interner_init(&context->interner);
    cache_init(&context->cache, chosen.memory_budget ? chosen.memory_budget : DEFAULT_MEMORY_BUDGET);
    context->cpu = cpu_level_up_to(chosen.cpu);
    if (!roots_open(&context->roots, chosen.roots, chosen.root_count, error)) {
        lk_context_free(context);
        return NULL;
    }
    context->roots.built_in = built_in;
    context->icon_maker = icon_maker;
    return context;
}

void lk_context_free(lk_context *context) {
    if (context) {
        cache_free(&context->cache);
        interner_free(&context->interner);
        roots_free(&context->roots);
        free(context);
    }
}

lk_cpu lk_context_cpu(const lk_context *context) {
    return context->cpu;
}

uint64_t lk_context_count(lk_context *context, lk_counter counter) {
    if (counter == LK_COUNT_INTERNED) {
        return interner_count(&context->interner);
    }
    Cache *cache = &context->cache;
    mutex_lock(&cache->mutex);
    const uint64_t counts[] = {
        [LK_COUNT_CACHE_BYTES] = cache->bytes,
        [LK_COUNT_CACHE_ENTRIES] = cache->entries.count,
        [LK_COUNT_CACHE_LOADS] = cache->loads,
    };
    mutex_unlock(&cache->mutex);
    return (size_t)counter < COUNT_OF(counts) ? counts[counter] : 0;
}
