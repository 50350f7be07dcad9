#include "base/pages.h"

#include "base/bounds.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define HUGE_PAGE (2 * MEBIBYTE)

void pages_expect_use(void *block, size_t size) {
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (block && size >= skipped + HUGE_PAGE) {
        madvise((char *)block + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
}

/* Clearing one huge page costs less than faulting in a quarter of it a small page at a time. */
void *pages_take(size_t size) {
    if (size < HUGE_PAGE / 4 || size > SIZE_MAX / 2) {
        return malloc(size);
    }
    size += -size % HUGE_PAGE;
    void *block = aligned_alloc(HUGE_PAGE, size);
    pages_expect_use(block, size);
    return block;
}

void pages_give_back(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
