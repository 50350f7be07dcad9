#include "base/file_index.h"

#include "base/hash.h"
#include "base/system.h"

#include <stdio.h>
#include <string.h>

typedef struct Entry {
    TableLink link;
    const struct Entry *folder; /* NULL at the top. */
    PathKind kind;
    bool is_listed;
    char name[];
} Entry;

typedef struct {
    const Entry *folder;
    Span name;
} Key;

typedef struct {
    FileIndex *index;
    const Entry *folder;
} Listing;

static uint64_t hash_of(Key key) {
    return hash_bytes(key.name.start, key.name.length, key.folder ? key.folder->link.hash : 0);
}

static bool has_key(const TableLink *link, const void *wanted) {
    const Entry *entry = (const Entry *)link;
    const Key *key = wanted;
    return entry->folder == key->folder && strncmp(entry->name, key->name.start, key->name.length) == 0 &&
           !entry->name[key->name.length];
}

static void add_entry(void *state, const char *name, PathKind kind) {
    const Listing *listing = state;
    Key key = {listing->folder, span_of(name)};
    Entry *entry = arena_take(&listing->index->arena, sizeof *entry + key.name.length + 1);
    if (entry) {
        *entry = (Entry){.folder = listing->folder, .kind = kind};
        memcpy(entry->name, name, key.name.length + 1);
        (void)table_insert(&listing->index->entries, &entry->link, hash_of(key));
    }
}

static void list_once(FileIndex *index, Entry *folder, Span path) {
    bool *is_listed = folder ? &folder->is_listed : &index->has_listed_top;
    char whole[PATH_SIZE];
    if (!*is_listed &&
        snprintf(whole, sizeof whole, "%s/%.*s", index->top, (int)path.length, path.start) < PATH_SIZE) {
        path_list_kinds(whole, add_entry, &(Listing){index, folder});
    }
    *is_listed = true;
}

bool file_index_has(FileIndex *index, const char *path) {
    Entry *entry = NULL;
    for (Span rest = span_of(path); rest.length > 0;) {
        if (entry && entry->kind != PATH_FOLDER) {
            return false;
        }
        list_once(index, entry, (Span){path, (size_t)(rest.start - path)});
        Key key = {entry, span_take(&rest, '/')};
        entry = table_find(&index->entries, hash_of(key), has_key, &key);
        if (!entry) {
            return false;
        }
    }
    return entry && entry->kind == PATH_FILE;
}

void file_index_free(FileIndex *index) {
    table_free(&index->entries);
    arena_free(&index->arena);
    *index = (FileIndex){0};
}
