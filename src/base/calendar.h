/* Dates in UTC. C libraries differ in the years and the codes that they know. */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include "base/buffer.h"

#include <stdint.h>
#include <time.h>

/* `seconds` are from 1970, and within a million years of it. */
struct tm calendar_date(int64_t seconds);
/* Appends what strftime writes for one code, such as 'F', in the C locale. An unknown code stays as it is. */
void calendar_append(Buffer *out, char code, int64_t seconds);

#endif
