#include "base/pages.h"

#include <stdlib.h>

/* Windows gives large pages only to a process with a special privilege. */
void pages_expect_use(void *block, size_t size) {
    (void)block;
    (void)size;
}

void *pages_take(size_t size) {
    return malloc(size);
}

/* Its heap is shared, and gives large blocks back by itself. */
void pages_give_back(void) {
}
