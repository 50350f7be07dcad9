#include "base/system.h"

#include <unistd.h>

bool random_fill(void *bytes, size_t size, lk_error *error) {
    return getentropy(bytes, size) == 0 || FAIL_SYSTEM(error, "cannot get random numbers");
}
