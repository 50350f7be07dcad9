#include "cli/inputs.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/table.h"
#include "base/thread.h"

#include <sys/stat.h>

/* The inputs, each by a hash of its device and number. They last until the program ends. */
static struct {
    Mutex mutex;
    Table known;
    Arena arena;
    bool is_incomplete;
} inputs = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static bool identify(const char *path, uint64_t *hash) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    const uint64_t identity[] = {status.st_dev, status.st_ino};
    *hash = hash_bytes(identity, sizeof identity, 0);
    return true;
}

void note_input(const char *path) {
    uint64_t hash = 0;
    if (!identify(path, &hash)) {
        return;
    }
    mutex_lock(&inputs.mutex);
    if (!table_find(&inputs.known, hash, NULL, NULL)) {
        TableLink *link = arena_take(&inputs.arena, sizeof *link);
        inputs.is_incomplete |= !link || !table_insert(&inputs.known, link, hash);
    }
    mutex_unlock(&inputs.mutex);
}

/* Once memory has run out, anything that exists may be one. */
static bool is_known(const char *path) {
    uint64_t hash = 0;
    if (!identify(path, &hash)) {
        return false;
    }
    mutex_lock(&inputs.mutex);
    bool found = inputs.is_incomplete || table_find(&inputs.known, hash, NULL, NULL);
    mutex_unlock(&inputs.mutex);
    return found;
}

bool check_not_input(const char *path, lk_error *error) {
    return !is_known(path) ||
           FAIL(error, LK_ERROR_INPUT, "%.400s is also an input, which would be lost; write to another file",
                path);
}
