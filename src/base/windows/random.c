#include "base/system.h"
#include "base/windows/wide.h"

#include <ntsecapi.h>

bool random_fill(void *bytes, size_t size, lk_error *error) {
    return RtlGenRandom(bytes, (ULONG)size) || FAIL(error, LK_ERROR_SYSTEM, "cannot get random numbers");
}
