#include "cli/inputs.h"

#include "base/arena.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/table.h"
#include "base/thread.h"

/* The inputs, each by a hash of its device and number. They last until the program ends. */
static struct {
    Mutex mutex;
    Table known;
    Arena arena;
    bool is_incomplete;
} inputs = {.mutex = MUTEX_STATIC};

static uint64_t identity_of(const FileStamp *stamp) {
    const uint64_t identity[] = {stamp->device, stamp->number};
    return hash_bytes(identity, sizeof identity, 0);
}

static void note(const FileStamp *stamp) {
    uint64_t hash = identity_of(stamp);
    mutex_lock(&inputs.mutex);
    if (!table_find(&inputs.known, hash, NULL, NULL)) {
        TableLink *link = arena_take(&inputs.arena, sizeof *link);
        inputs.is_incomplete |= !link || !table_insert(&inputs.known, link, hash);
    }
    mutex_unlock(&inputs.mutex);
}

void note_input(const char *path) {
    FileStamp stamp;
    if (file_stamp(path, &stamp)) {
        note(&stamp);
    }
}

void note_standard_input(void) {
    FileStamp stamp;
    if (file_stamp_of(STANDARD_INPUT, &stamp)) {
        note(&stamp);
    }
}

/* Once memory has run out, any file that exists is treated as an input. */
static bool is_known(const char *path) {
    FileStamp stamp;
    if (!file_stamp(path, &stamp)) {
        return false;
    }
    mutex_lock(&inputs.mutex);
    bool found = inputs.is_incomplete || table_find(&inputs.known, identity_of(&stamp), NULL, NULL);
    mutex_unlock(&inputs.mutex);
    return found;
}

bool check_not_input(const char *path, lk_error *error) {
    return !is_known(path) ||
           FAIL(error, LK_ERROR_INPUT, "%.400s is also an input, which would be lost; write to another file",
                path);
}
