/* Advice to the system about large blocks of memory. */
#ifndef BASE_PAGES_H
#define BASE_PAGES_H

#include <stddef.h>

/* For a new block that is about to be filled, where a fault for every small page would cost more than the
 * filling. Accepts NULL. */
void pages_expect_use(void *block, size_t size);
/* Like malloc, for such a block that will soon be freed. It may be rounded up to whole large pages. */
void *pages_take(size_t size);
/* After much has been freed. An allocator may keep it for the thread that took it, which the next user may
 * not be. */
void pages_give_back(void);

#endif
