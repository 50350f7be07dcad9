#include "cli/inputs.h"

#include "base/arena.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/table.h"
#include "base/thread.h"

#include <string.h>

/* The inputs, which last until the program ends. A game has thousands, so the disk is asked about them only
 * once an output turns out to exist. */
static struct {
    Mutex mutex;
    Table paths;    /* By their hashes. */
    Buffer waiting; /* The paths that are not yet in `known`, each with a NUL. */
    Table known;    /* By a hash of device and number. */
    Arena arena;
    bool is_incomplete;
} inputs = {.mutex = MUTEX_STATIC};

static uint64_t identity_of(const FileStamp *stamp) {
    const uint64_t identity[] = {stamp->device, stamp->number};
    return hash_bytes(identity, sizeof identity, 0);
}

/* Whether it is new. */
static bool add_hash(Table *table, uint64_t hash) {
    if (table_find(table, hash, NULL, NULL)) {
        return false;
    }
    TableLink *link = arena_take(&inputs.arena, sizeof *link);
    inputs.is_incomplete |= !link || !table_insert(table, link, hash);
    return true;
}

void note_input(const char *path) {
    mutex_lock(&inputs.mutex);
    if (add_hash(&inputs.paths, hash_text(path))) {
        buffer_append(&inputs.waiting, path, strlen(path) + 1);
        inputs.is_incomplete |= inputs.waiting.failed;
    }
    mutex_unlock(&inputs.mutex);
}

static void identify_waiting(void) {
    const Buffer *waiting = &inputs.waiting;
    for (size_t at = 0; !waiting->failed && at < waiting->size; at += strlen(waiting->data + at) + 1) {
        FileStamp stamp;
        if (file_stamp(waiting->data + at, &stamp)) {
            add_hash(&inputs.known, identity_of(&stamp));
        }
    }
    buffer_free(&inputs.waiting);
}

void note_standard_input(void) {
    FileStamp stamp;
    if (file_stamp_of(STANDARD_INPUT, &stamp)) {
        mutex_lock(&inputs.mutex);
        add_hash(&inputs.known, identity_of(&stamp));
        mutex_unlock(&inputs.mutex);
    }
}

/* Once memory has run out, any file that exists is treated as an input. */
static bool is_known(const char *path) {
    FileStamp stamp;
    if (!file_stamp(path, &stamp)) {
        return false;
    }
    mutex_lock(&inputs.mutex);
    identify_waiting();
    bool found = inputs.is_incomplete || table_find(&inputs.known, identity_of(&stamp), NULL, NULL);
    mutex_unlock(&inputs.mutex);
    return found;
}

bool check_not_input(const char *path, lk_error *error) {
    return !is_known(path) ||
           FAIL(error, LK_ERROR_INPUT, "%.400s is also an input, which would be lost; write to another file",
                path);
}
