#include "base/pages.h"

#include "base/bounds.h"

#include <stdint.h>
#include <sys/mman.h>

void pages_expect_use(void *block, size_t size) {
    const size_t huge_page = 2 * MEBIBYTE;
    size_t skipped = -(uintptr_t)block % huge_page;
    if (block && size >= skipped + huge_page) {
        madvise((char *)block + skipped, (size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    }
}
