#include "icon/library.h"

#include "base/base64.h"
#include "base/bounds.h"
#include "base/file.h"
#include "icon/dmi.h"
#include "pixel/png_read.h"

typedef struct {
    lk_context *context;
    const char *name;
} Request;

static void *finish_load(lk_icon *icon, Buffer *file, size_t *bytes) {
    buffer_free(file);
    *bytes = icon ? icon->bytes : 0;
    return icon;
}

static void *load_file(void *argument, size_t *bytes, lk_error *error) {
    const Request *request = argument;
    Buffer file = {0};
    bool is_read =
        file_read_from_roots(&request->context->roots, request->name, MAX_ICON_FILE_BYTES, &file, error);
    return finish_load(is_read ? lk_icon_decode(file.data, file.size, error) : NULL, &file, bytes);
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
    return finish_load(icon_maker.make(request->context, request->name, error), &(Buffer){0}, bytes);
}

static void destroy_icon(void *icon) {
    lk_icon_free(icon);
}

static const CacheKind icon_file = {load_file, destroy_icon};
static const CacheKind inline_icon = {load_inline, destroy_icon};
static const CacheKind made_icon = {load_made, destroy_icon};

static const CacheKind *kind_of(const char *name) {
    if (is_data_url(name)) {
        return &inline_icon;
    }
    return icon_maker.takes && icon_maker.takes(name) ? &made_icon : &icon_file;
}

CacheEntry *library_acquire(lk_context *context, const char *name, lk_error *error) {
    char path[PATH_SIZE];
    const CacheKind *kind = kind_of(name);
    CacheEntry *entry = NULL;
    if (kind != &icon_file || path_normalize(name, path, error)) {
        Request request = {context, kind == &icon_file ? path : name};
        CacheKey key = {kind, request.name, strlen(request.name)};
        entry = cache_acquire(&context->cache, key, &request, error);
    }
    if (!entry) {
        error_prefix(error, "%s", icon_label(name));
    }
    return entry;
}

bool library_is_file(const char *name) {
    return kind_of(name) == &icon_file;
}

const char *icon_label(const char *name) {
    return is_data_url(name) ? "an inline icon" : name;
}

bool lk_icon_inline(const void *file, size_t size, lk_bytes *out, lk_error *error) {
    Buffer url = {0};
    data_url_append(&url, file, size);
    return buffer_give(&url, out, error);
}
