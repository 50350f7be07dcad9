#include "byond/handles.h"

#include "base/bounds.h"
#include "base/number.h"

#include <stdlib.h>

/* Nothing can evict what the game holds, so a game that forgets to release gets an error instead. */
#define MOST_HELD_BYTES (32 * MEBIBYTE)
#define NEVER UINT64_MAX

struct Handle {
    TableLink link; /* Its hash is the number. */
    const lk_appearance *look;
    size_t bytes;
    uint64_t released_at;
    Handle *next_released;
};

static void handle_free(Handle *handle) {
    lk_appearance_release(handle->look);
    free(handle);
}

void handles_free(Handles *handles) {
    for (size_t i = 0; i < handles->by_number.bucket_count; i++) {
        for (TableLink *link = handles->by_number.buckets[i]; link;) {
            Handle *handle = (Handle *)link;
            link = link->next;
            handle_free(handle);
        }
    }
    table_free(&handles->by_number);
}

static bool add(Handles *handles, Handle *handle, lk_error *error) {
    if (handle->bytes > MOST_HELD_BYTES - handles->bytes) {
        return FAIL(error, LK_ERROR_LIMIT, "past the limit of %zu MiB of interned looks; release some",
                    MOST_HELD_BYTES / MEBIBYTE);
    }
    if (!table_insert(&handles->by_number, &handle->link, handles->made + 1)) {
        return FAIL_MEMORY(error);
    }
    lk_appearance_retain(handle->look);
    handles->made++;
    handles->count++;
    handles->bytes += handle->bytes;
    return true;
}

bool handles_add(Handles *handles, const lk_appearance *look, size_t bytes, uint64_t *number,
                 lk_error *error) {
    Handle *handle = malloc(sizeof *handle);
    if (!handle) {
        return FAIL_MEMORY(error);
    }
    *handle = (Handle){.look = look, .bytes = bytes + sizeof *handle, .released_at = NEVER};
    mutex_lock(&handles->mutex);
    bool done = add(handles, handle, error);
    *number = handles->made;
    mutex_unlock(&handles->mutex);
    if (!done) {
        free(handle);
    }
    return done;
}

static Handle *find(const Handles *handles, const char *name) {
    uint64_t number = 0;
    return number_parse_count(span_of(name), &number) ? table_find(&handles->by_number, number, NULL, NULL)
                                                      : NULL;
}

const lk_appearance *handles_find(Handles *handles, const char *name, uint64_t turn, lk_error *error) {
    mutex_lock(&handles->mutex);
    const Handle *handle = find(handles, name);
    const lk_appearance *look =
        handle && turn < handle->released_at ? lk_appearance_retain(handle->look) : NULL;
    mutex_unlock(&handles->mutex);
    if (!look) {
        error_set(error, LK_ERROR_NOT_FOUND, "\"%.60s\" is not a handle, or it has been released", name);
    }
    return look;
}

bool handles_release(Handles *handles, const char *name, uint64_t turn) {
    mutex_lock(&handles->mutex);
    Handle *handle = find(handles, name);
    bool is_held = handle && handle->released_at == NEVER;
    if (is_held) {
        handle->released_at = turn;
        handles->count--;
        handles->bytes -= handle->bytes;
        *(handles->first_released ? &handles->last_released->next_released : &handles->first_released) =
            handle;
        handles->last_released = handle;
    }
    mutex_unlock(&handles->mutex);
    return is_held;
}

void handles_sweep(Handles *handles, uint64_t first_unfinished_job) {
    mutex_lock(&handles->mutex);
    while (handles->first_released && handles->first_released->released_at <= first_unfinished_job) {
        Handle *handle = handles->first_released;
        handles->first_released = handle->next_released;
        table_remove(&handles->by_number, &handle->link);
        handle_free(handle);
    }
    mutex_unlock(&handles->mutex);
}

void handles_measure(Handles *handles, size_t *count, size_t *bytes) {
    mutex_lock(&handles->mutex);
    *count = handles->count;
    *bytes = handles->bytes;
    mutex_unlock(&handles->mutex);
}
