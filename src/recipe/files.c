#include "recipe/files.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/hash.h"
#include "icon/dmi.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Few enough that the cache still has them when their turn comes. */
enum { FILES_READ_AHEAD = 16 };

typedef struct {
    FilePlace file;
    FileStamp stamp; /* If it is on the disk. */
} Place;

typedef struct {
    lk_icon *icon;
    uint64_t hash;
} Loaded;

typedef struct {
    Place place;
    Buffer bytes; /* Empty until they are needed. */
    bool as_stored;
} Request;

uint64_t recipe_hash(Span bytes) {
    return hash_xxh64(bytes.start, bytes.length, UINT64_C(0xf292d6501044da84));
}

void recipe_hash_format(uint64_t hash, char out[HASH_TEXT_SIZE]) {
    (void)snprintf(out, HASH_TEXT_SIZE, "%" PRIx64, hash);
}

static bool has_name(const TableLink *link, const void *key) {
    Span ours = ((const IconFile *)link)->name;
    const Span *wanted = key;
    return ours.length == wanted->length && memcmp(ours.start, wanted->start, ours.length) == 0;
}

IconFile *files_named(IconFiles *files, Span name) {
    uint64_t hash = hash_bytes(name.start, name.length, 0);
    IconFile *file = table_find(&files->by_name, hash, has_name, &name);
    if (file) {
        return file;
    }
    file = arena_array(files->arena, 1, sizeof *file);
    name.start = arena_text(files->arena, name.start, name.length);
    if (!file || !name.start || !table_insert(&files->by_name, &file->link, hash)) {
        return NULL;
    }
    file->name = name;
    file->owner = files;
    file->index = files->by_name.count - 1;
    *(files->last ? &files->last->next : &files->first) = file;
    files->last = file;
    return file;
}

static bool locate(const IconFile *file, Place *place, lk_error *error) {
    const char *name = file->name.start;
    bool any_path = file->owner->any_path;
    if (any_path && strlen(name) < PATH_SIZE && file_stamp(name, &place->stamp)) {
        place->file.bytes = (Span){0};
        memcpy(place->file.path, name, strlen(name) + 1);
        return true;
    }
    if (file_locate(&file->owner->context->roots, name, &place->file, error)) {
        return place->file.bytes.start || file_stamp(place->file.path, &place->stamp) ||
               FAIL_SYSTEM(error, "cannot open it");
    }
    if (any_path && error &&
        (error->status == LK_ERROR_NOT_FOUND || !path_normalize(name, place->file.path, NULL))) {
        error_set(error, LK_ERROR_NOT_FOUND, "no such file");
    }
    return false;
}

static bool read_place(const Place *place, Buffer *out, lk_error *error) {
    return file_read_place(&place->file, MAX_ICON_FILE_BYTES, out, error);
}

static void *load(void *argument, size_t *bytes, lk_error *error) {
    Request *request = argument;
    if (!request->bytes.data && !read_place(&request->place, &request->bytes, error)) {
        return NULL;
    }
    Span file = {request->bytes.data, request->bytes.size};
    Loaded *loaded = malloc(sizeof *loaded);
    if (!loaded) {
        error_set_memory(error);
        return NULL;
    }
    *loaded = (Loaded){icon_decode(file, request->as_stored, error), recipe_hash(file)};
    if (!loaded->icon) {
        free(loaded);
        return NULL;
    }
    *bytes = sizeof *loaded + loaded->icon->bytes;
    return loaded;
}

static void destroy(void *loaded) {
    lk_icon_free(((Loaded *)loaded)->icon);
    free(loaded);
}

/* The key is the file's stamp or, where that cannot be trusted, a hash of its bytes. So a changed file is a
 * new entry, and the old one ages out. */
static CacheEntry *acquire(Cache *cache, Request *request, lk_error *error) {
    static const CacheKind kind = {load, destroy};
    struct {
        FileStamp stamp;
        uint64_t hash, as_stored;
    } key = {.as_stored = request->as_stored};
    if (request->place.file.bytes.start || file_stamp_is_recent(&request->place.stamp)) {
        if (!read_place(&request->place, &request->bytes, error)) {
            return NULL;
        }
        key.hash = hash_bytes(request->bytes.data, request->bytes.size, 0);
    } else {
        key.stamp = request->place.stamp;
    }
    return cache_acquire(cache, (CacheKey){&kind, &key, sizeof key}, request, error);
}

static CacheEntry *acquire_file(const IconFile *file, bool as_stored, lk_error *error) {
    Request request;
    request.bytes = (Buffer){0};
    request.as_stored = as_stored;
    CacheEntry *entry =
        locate(file, &request.place, error) ? acquire(&file->owner->context->cache, &request, error) : NULL;
    buffer_free(&request.bytes);
    return entry;
}

/* A failure here comes again, and is reported, when the file is loaded. */
static void warm(void *file, size_t worker) {
    (void)worker;
    cache_unpin(acquire_file(file, false, NULL));
}

void files_read_ahead(IconFiles *files, size_t threads) {
    files->readers = pool_new(threads, FILES_READ_AHEAD, NULL);
    files->unread = files->readers ? files->first : NULL;
}

static bool pin(IconFiles *files, IconFile *file, bool as_stored, lk_error *error) {
    for (; files->unread && files->unread->index <= file->index + FILES_READ_AHEAD;
         files->unread = files->unread->next) {
        if (files->unread->index > file->index) {
            pool_submit(files->readers, warm, files->unread);
        }
    }
    CacheEntry *entry = acquire_file(file, as_stored, error);
    if (!entry) {
        return FAIL_WITHIN(error, "%s", file->name.start);
    }
    if (!file->entries[!as_stored]) {
        file->next_pinned = files->pinned;
        files->pinned = file;
    }
    const Loaded *loaded = cache_value(entry);
    file->entries[as_stored] = entry;
    file->times_pinned++;
    file->hash = file->has_hash ? file->hash : loaded->hash;
    file->has_hash = true;
    files->pinned_bytes += loaded->icon->bytes;
    return true;
}

static const lk_icon *icon_in(const CacheEntry *entry) {
    return ((const Loaded *)cache_value(entry))->icon;
}

const lk_icon *files_load(IconFiles *files, IconFile *file, bool as_stored, lk_error *error) {
    if (file->failure) {
        error_set(error, file->failure->status, "%s", file->failure->message);
        return NULL;
    }
    lk_error cause;
    if (!file->entries[as_stored] && !pin(files, file, as_stored, &cause)) {
        /* Kept, so that a thousand sprites from one bad file cost one search. */
        file->failure = (const lk_error *)arena_text(files->arena, (const char *)&cause, sizeof cause);
        error_set(error, cause.status, "%s", cause.message);
        return NULL;
    }
    file->was_used = true;
    return icon_in(file->entries[as_stored]);
}

bool files_hash(IconFile *file, lk_error *error) {
    Place place;
    Buffer bytes = {0};
    if (!file->has_hash && locate(file, &place, error) && read_place(&place, &bytes, error)) {
        file->hash = recipe_hash((Span){bytes.data, bytes.size});
        file->has_hash = true;
    }
    buffer_free(&bytes);
    return file->has_hash || FAIL_WITHIN(error, "%s", file->name.start);
}

static void unpin(IconFiles *files, bool keeps_used) {
    for (IconFile **place = &files->pinned; *place;) {
        IconFile *file = *place;
        if (keeps_used && file->was_used) {
            file->was_used = false;
            place = &file->next_pinned;
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(file->entries); i++) {
            files->pinned_bytes -= file->entries[i] ? icon_in(file->entries[i])->bytes : 0;
            cache_unpin(file->entries[i]);
            file->entries[i] = NULL;
        }
        *place = file->next_pinned;
    }
}

void files_relieve(IconFiles *files) {
    if (files->pinned_bytes > cache_budget(&files->context->cache) / 4) {
        unpin(files, true);
    }
}

void files_clear(IconFiles *files) {
    pool_free(files->readers);
    files->readers = NULL;
    files->unread = NULL;
    unpin(files, false);
    table_clear(&files->by_name);
    files->first = files->last = NULL;
}
