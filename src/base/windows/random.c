#include "base/system.h"
#include "base/windows/wide.h"

#include <bcrypt.h>

bool random_fill(void *bytes, size_t size, lk_error *error) {
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0 ||
           FAIL(error, LK_ERROR_SYSTEM, "cannot get random numbers");
}
