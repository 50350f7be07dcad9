#include "dm/sources.h"

#include "base/bounds.h"
#include "base/hash.h"
#include "base/private_folders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool dm_sources_open(DmSources *sources, const char *folder, lk_error *error) {
    *sources = (DmSources){0};
    bool done = roots_open(&sources->roots, &folder, 1, error);
    sources->index.top = done ? sources->roots.folders[0] : NULL;
    return done;
}

void dm_sources_close(DmSources *sources) {
    for (DmSource *source = sources->newest, *older = NULL; source; source = older) {
        older = source->older;
        dm_outline_free(&source->outline);
        free(source->found);
        free(source);
    }
    file_index_free(&sources->index);
    roots_free(&sources->roots);
    table_free(&sources->table);
    buffer_free(&sources->used);
    buffer_free(&sources->scratch);
}

static bool has_path(const TableLink *link, const void *path) {
    return strcmp(((const DmSource *)link)->path, path) == 0;
}

static DmSource *source_at(DmSources *sources, const char *path, bool *is_new) {
    char lower[PATH_SIZE];
    size_t length = 0;
    for (; path[length]; length++) {
        lower[length] =
            (char)(path[length] >= 'A' && path[length] <= 'Z' ? path[length] | 0x20 : path[length]);
    }
    lower[length] = '\0';
    uint64_t hash = hash_bytes(lower, length, 0);
    DmSource *source = table_find(&sources->table, hash, has_path, lower);
    *is_new = !source;
    if (source) {
        return source;
    }
    source = calloc(1, sizeof *source + length + 1);
    if (!source || !table_insert(&sources->table, &source->link, hash)) {
        free(source);
        return NULL;
    }
    memcpy(source->path, lower, length);
    source->older = sources->newest;
    sources->newest = source;
    return source;
}

/* Nearly every path is exact, and then needs no search. */
static bool find_exact(DmSources *sources, const char *path, char found[PATH_SIZE]) {
    const Roots *roots = &sources->roots;
    const char *top = roots->folders[0];
    return file_index_has(&sources->index, path) &&
           snprintf(found, PATH_SIZE, "%s%s%s", top, text_ends_any_case(top, "/") ? "" : "/", path) <
               PATH_SIZE &&
           !(roots->hides_private && is_private_as_spelt(roots, roots->count, found));
}

static bool load(DmSources *sources, DmSource *source, const char *path, lk_error *error) {
    char found[PATH_SIZE];
    if (!find_exact(sources, path, found) && !roots_find(&sources->roots, path, found, error)) {
        return false;
    }
    source->found = strdup(found);
    if (!source->found) {
        return FAIL_MEMORY(error);
    }
    source->name = source->found + strlen(sources->roots.folders[0]);
    source->name += *source->name == '/';
    buffer_clear(&sources->scratch);
    return file_read(found, MAX_DM_FILE_BYTES, &sources->scratch, error) &&
           dm_outline(sources->scratch.data, sources->scratch.size, &source->outline, error);
}

bool dm_sources_take(DmSources *sources, const char *path, const DmSource **out, lk_error *error) {
    *out = NULL;
    bool is_new = false;
    DmSource *source = source_at(sources, path, &is_new);
    if (!source) {
        return FAIL_MEMORY(error);
    }
    if (!is_new) {
        return true;
    }
    bool done = load(sources, source, path, error);
    if (source->found) {
        buffer_append(&sources->used, &source, sizeof(DmSource *));
    }
    sources->bytes += sources->scratch.size;
    if (done && sources->bytes > MAX_DM_PROJECT_BYTES) {
        return FAIL(error, LK_ERROR_LIMIT, "the project's code is past the limit of %zu MiB",
                    MAX_DM_PROJECT_BYTES / MEBIBYTE);
    }
    *out = source;
    return done && buffer_finish(&sources->used, error);
}

const DmSource *dm_sources_used(const DmSources *sources, size_t index) {
    const DmSource *source = NULL;
    if (index < sources->used.size / sizeof(DmSource *)) {
        memcpy(&source, sources->used.data + index * sizeof(DmSource *), sizeof(DmSource *));
    }
    return source;
}
