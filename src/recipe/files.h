/* The icon files of one call. Each is checked against the disk on every call. */
#ifndef RECIPE_FILES_H
#define RECIPE_FILES_H

#include "base/buffer.h"
#include "base/context.h"
#include "base/pool.h"
#include "icon/icon.h"

typedef struct IconFile {
    TableLink link;
    Span name; /* As the recipe spells it. A NUL follows. */
    size_t index;
    const struct IconFiles *owner;
    struct IconFile *next, *next_pinned;
    CacheEntry *entries[2]; /* With clear pixels zeroed, and as they are stored. */
    size_t times_pinned;
    const lk_error *failure;
    bool is_needed, has_hash;
    bool was_used; /* Since the last files_relieve. */
    uint64_t hash; /* Of the bytes that were first read. */
} IconFile;

/* Set the first three fields and zero the rest. */
typedef struct IconFiles {
    lk_context *context;
    Arena *arena;
    bool any_path;

    Table by_name;
    IconFile *first, *last, *pinned;
    size_t pinned_bytes;
    Pool *readers;
    IconFile *unread; /* The next file for `readers` to decode. */
} IconFiles;

enum { HASH_TEXT_SIZE = 17 };

/* iconforge's hash of a recipe or file, and its way of writing one. */
uint64_t recipe_hash(Span bytes);
void recipe_hash_format(uint64_t hash, char out[HASH_TEXT_SIZE]);

/* Reads nothing yet. NULL when memory runs out. */
IconFile *files_named(IconFiles *files, Span name);
/* From now on, other threads decode the files that were named just after each one that is loaded. */
void files_read_ahead(IconFiles *files, size_t threads);
/* The icon lasts until files_relieve or files_clear. */
const lk_icon *files_load(IconFiles *files, IconFile *file, bool as_stored, lk_error *error);
/* Fills in the file's hash, without decoding it. */
bool files_hash(IconFile *file, lk_error *error);

/* If the loaded icons fill much of the memory budget, unpins those that are no longer being used. The others
 * stay, or one that is larger than the budget would be decoded again for every sprite. */
void files_relieve(IconFiles *files);
/* Unpins and forgets them all. Do this before the arena is reset. */
void files_clear(IconFiles *files);

#endif
