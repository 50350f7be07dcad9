#include "icon/library.h"

#include "base/base64.h"
#include "base/bounds.h"
#include "base/file.h"
#include "base/hash.h"
#include "icon/dmi.h"
#include "pixel/png_read.h"

#include <stdio.h>

typedef struct {
    lk_context *context;
    const char *name;
    Buffer file; /* Empty, unless telling its version took reading it. */
    /* Stands in for the file, if it is set. */
    lk_icon *(*make)(const void *source, lk_error *error);
    const void *source;
} Request;

static void *finish_load(lk_icon *icon, Buffer *file, size_t *bytes) {
    buffer_free(file);
    *bytes = icon ? icon->bytes : 0;
    return icon;
}

static void *load_file(void *argument, size_t *bytes, lk_error *error) {
    Request *request = argument;
    Buffer *file = &request->file;
    if (request->make) {
        return finish_load(request->make(request->source, error), file, bytes);
    }
    bool is_read = file->data || file_read_from_roots(&request->context->roots, request->name,
                                                      MAX_ICON_FILE_BYTES, file, error);
    return finish_load(is_read ? lk_icon_decode(file->data, file->size, error) : NULL, file, bytes);
}

static void *load_facts(void *argument, size_t *bytes, lk_error *error) {
    Request *request = argument;
    Buffer *file = &request->file;
    bool is_read =
        file_read_from_roots(&request->context->roots, request->name, MAX_ICON_FILE_BYTES, file, error);
    return finish_load(is_read ? icon_decode_facts((Span){file->data, file->size}, error) : NULL, file,
                       bytes);
}

static void *load_inline(void *argument, size_t *bytes, lk_error *error) {
    const Request *request = argument;
    Buffer file = {0};
    bool decoded = data_url_decode(request->name, &file, error) &&
                   (png_claimed_pixels(file.data, file.size) <= MAX_INLINE_PIXELS ||
                    FAIL(error, LK_ERROR_LIMIT, "past the limit of 16 M pixels"));
    return finish_load(decoded ? lk_icon_decode(file.data, file.size, error) : NULL, &file, bytes);
}

static void *load_made(void *argument, size_t *bytes, lk_error *error) {
    const Request *request = argument;
    return finish_load(request->context->icon_maker->make(request->context, request->name, error),
                       &(Buffer){0}, bytes);
}

static void destroy_icon(void *icon) {
    lk_icon_free(icon);
}

static const CacheKind icon_file = {load_file, destroy_icon};
static const CacheKind icon_facts = {load_facts, destroy_icon};
static const CacheKind inline_icon = {load_inline, destroy_icon};
static const CacheKind made_icon = {load_made, destroy_icon};

static const CacheKind *kind_of(const lk_context *context, const char *name) {
    if (is_data_url(name)) {
        return &inline_icon;
    }
    return context->icon_maker->takes(name) ? &made_icon : &icon_file;
}

/* A path as it stands takes one system call. Only another spelling needs a search. */
static bool stamp_in_roots(const Roots *roots, const char *path, FileStamp *stamp) {
    FilePlace place;
    return (!roots->store && roots->count > 0 &&
            snprintf(place.path, PATH_SIZE, "%s/%s", roots->folders[0], path) < PATH_SIZE &&
            file_stamp(place.path, stamp)) ||
           (file_locate(roots, path, &place, NULL) && !place.bytes.start && file_stamp(place.path, stamp));
}

/* By the file's stamp or, where that cannot be trusted, by its bytes, which are left in `file`. */
static bool mix_version(const Roots *roots, const char *path, uint64_t *version, Buffer *file,
                        lk_error *error) {
    FileStamp stamp;
    if (stamp_in_roots(roots, path, &stamp) && !file_stamp_is_recent(&stamp)) {
        *version = hash_bytes(&stamp, sizeof stamp, *version);
        return true;
    }
    if (!file_read_from_roots(roots, path, MAX_ICON_FILE_BYTES, file, error)) {
        return false;
    }
    *version = hash_bytes(file->data, file->size, *version);
    return true;
}

bool library_mix_version(lk_context *context, const char *name, uint64_t *version, lk_error *error) {
    char path[PATH_SIZE];
    Buffer file = {0};
    bool done =
        path_normalize(name, path, error) && mix_version(&context->roots, path, version, &file, error);
    buffer_free(&file);
    return done || FAIL_WITHIN(error, "%s", name);
}

/* A changed file is a new entry, and the old one ages out. */
static CacheEntry *acquire_current(const CacheKind *kind, Request *request, lk_error *error) {
    lk_context *context = request->context;
    uint64_t key[2] = {hash_text(request->name), 0};
    bool is_known = kind == &icon_file
                        ? mix_version(&context->roots, request->name, &key[1], &request->file, error)
                        : context->icon_maker->mix_versions(context, request->name, &key[1], error);
    CacheEntry *entry =
        is_known ? cache_acquire(&context->cache, (CacheKey){kind, key, sizeof key}, request, error) : NULL;
    buffer_free(&request->file);
    return entry;
}

CacheEntry *library_acquire(lk_context *context, const char *name, lk_error *error) {
    char path[PATH_SIZE];
    const CacheKind *kind = kind_of(context, name);
    CacheEntry *entry = NULL;
    if (kind != &icon_file || path_normalize(name, path, error)) {
        Request request = {.context = context, .name = kind == &icon_file ? path : name};
        CacheKey key = {kind, request.name, strlen(request.name)};
        if (context->rechecks_files && kind != &inline_icon) {
            /* Only an icon that was handed in is under its bare name. */
            entry = cache_find(&context->cache, key);
            entry = entry ? entry : acquire_current(kind, &request, error);
        } else {
            entry = cache_acquire(&context->cache, key, &request, error);
        }
    }
    if (!entry) {
        error_prefix(error, "%s", icon_label(name));
    }
    return entry;
}

CacheEntry *library_acquire_facts(lk_context *context, const char *name, lk_error *error) {
    char path[PATH_SIZE];
    if (context->rechecks_files || !library_is_file(context, name) || !path_normalize(name, path, NULL)) {
        return library_acquire(context, name, error);
    }
    CacheEntry *entry = cache_find(&context->cache, (CacheKey){&icon_file, path, strlen(path)});
    entry = entry ? entry
                  : cache_acquire(&context->cache, (CacheKey){&icon_facts, path, strlen(path)},
                                  &(Request){.context = context, .name = path}, error);
    if (!entry) {
        error_prefix(error, "%s", name);
    }
    return entry;
}

CacheEntry *library_offer(lk_context *context, const char *path,
                          lk_icon *(*make)(const void *source, lk_error *error), const void *source,
                          lk_error *error) {
    Request request = {.make = make, .source = source};
    return cache_acquire(&context->cache, (CacheKey){&icon_file, path, strlen(path)}, &request, error);
}

void lk_context_forget_icon(lk_context *context, const char *name) {
    char path[PATH_SIZE];
    const CacheKind *kind = kind_of(context, name);
    if (kind != &icon_file || path_normalize(name, path, NULL)) {
        const char *key = kind == &icon_file ? path : name;
        cache_forget(&context->cache, (CacheKey){kind, key, strlen(key)});
        cache_forget(&context->cache, (CacheKey){&icon_facts, key, strlen(key)});
    }
}

typedef struct {
    IconVisitor *visit;
    void *user;
} Visit;

static void visit_entry(void *state, CacheKey key, const void *icon) {
    const Visit *visit = state;
    visit->visit(visit->user, (Span){key.bytes, key.size}, icon, key.kind != &icon_facts);
}

void library_visit_files(lk_context *context, IconVisitor *visit, void *user) {
    cache_visit(&context->cache, &icon_file, visit_entry, &(Visit){visit, user});
    cache_visit(&context->cache, &icon_facts, visit_entry, &(Visit){visit, user});
}

static void collect_name(void *names, CacheKey key, const void *icon) {
    (void)icon;
    buffer_append(names, key.bytes, key.size);
    buffer_append(names, "", 1);
}

void library_forget_file(lk_context *context, const char *path) {
    Buffer names = {0};
    cache_visit(&context->cache, &icon_file, collect_name, &names);
    cache_visit(&context->cache, &icon_facts, collect_name, &names);
    cache_visit(&context->cache, &made_icon, collect_name, &names);
    for (size_t at = 0; !names.failed && at < names.size; at += strlen(names.data + at) + 1) {
        const char *name = names.data + at;
        if (!library_is_file(context, name) || text_ends_any_case(path, name)) {
            lk_context_forget_icon(context, name);
        }
    }
    buffer_free(&names);
}

bool library_is_file(const lk_context *context, const char *name) {
    return kind_of(context, name) == &icon_file;
}

bool library_is_made(const char *name) {
    return is_data_url(name) || strncmp(name, RUN_TIME_FOLDER, strlen(RUN_TIME_FOLDER)) == 0;
}

const char *icon_label(const char *name) {
    return is_data_url(name) ? "an inline icon" : name;
}

bool lk_icon_inline(const void *file, size_t size, lk_bytes *out, lk_error *error) {
    Buffer url = {0};
    data_url_append(&url, file, size);
    return buffer_give(&url, out, error);
}
