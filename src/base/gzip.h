/* The gzip format, as HTTP's content coding. */
#ifndef BASE_GZIP_H
#define BASE_GZIP_H

#include "base/error.h"

enum { GZIP_QUICKEST = 1, GZIP_SMALLEST = 12 };

/* False, with nothing to free, if that would save less than an eighth or there is no memory. */
bool gzip_if_smaller(const void *bytes, size_t size, int level, lk_bytes *out);

#endif
