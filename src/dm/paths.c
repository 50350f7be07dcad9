/* What the paths of types, procs and files in code stand for. */
#include "dm/tree.h"

#include <stdio.h>

enum { LONGEST_PATH = 2048 };

/* `words` has only slashes between them, and may have some around them. */
static DmTarget find_under(const DmTree *tree, const DmType *base, Span words) {
    char path[LONGEST_PATH];
    size_t size = base->path_length;
    size_t last_size = size;
    DmTarget target = {0};
    Span member = {0};
    if (size + words.length + 1 > sizeof path) {
        return target;
    }
    memcpy(path, base->path, size);
    while (words.length > 0) {
        Span word = span_take(&words, '/');
        if (word.length == 0) {
            continue;
        }
        if (member.length > 0) {
            return (DmTarget){0};
        }
        if (target.group) {
            member = word;
        } else if (dm_word_is(word, "proc") || dm_word_is(word, "verb")) {
            target.group = *word.start == 'p' ? DM_PROC_GROUP : DM_VERB_GROUP;
        } else {
            last_size = size;
            path[size++] = '/';
            memcpy(path + size, word.start, word.length);
            size += word.length;
        }
    }
    target.type = dm_find_type(tree, (Span){path, size});
    if (!target.type && !target.group) {
        /* An override is named without "proc". */
        member = (Span){path + last_size + 1, size - last_size - 1};
        target.type = dm_find_type(tree, (Span){path, last_size});
    }
    if (member.length > 0) {
        target.proc = dm_find_proc(tree, target.type, dm_find_name(tree, member));
        bool is_named = target.proc && (target.group || target.proc->owner == target.type);
        return is_named ? target : (DmTarget){0};
    }
    return target;
}

static DmTarget find_upward(const DmTree *tree, const DmType *from, Span words) {
    DmTarget target = find_under(tree, from, words);
    while (!target.type && from != tree->root) {
        from = dm_find_type(tree, dm_span(from->path, strrchr(from->path, '/')));
        target = find_under(tree, from, words);
    }
    return target;
}

DmTarget dm_resolve_path(const DmTree *tree, const DmType *from, Span path) {
    Span first = span_take(&path, '.');
    DmTarget target =
        first.length ? find_under(tree, tree->root, first) : (DmTarget){.type = from ? from : tree->root};
    while (path.length > 0 && target.type) {
        target = find_upward(tree, target.type, span_take(&path, '.'));
    }
    return target;
}

/* `folder` is from the project's own. */
static bool is_in(const DmTree *tree, Span folder, const char *written, char normal[PATH_SIZE]) {
    char whole[PATH_SIZE];
    return tree->roots &&
           snprintf(whole, sizeof whole, "./%.*s/%s", (int)folder.length, folder.start, written) <
               PATH_SIZE &&
           path_normalize(whole, normal, NULL) && roots_find(tree->roots, normal, whole, NULL);
}

static Span folder_of(const char *file) {
    const char *slash = strrchr(file, '/');
    return dm_span(file, slash ? slash : file);
}

bool dm_file_exists(const DmTree *tree, const char *written, const char *from) {
    char normal[PATH_SIZE];
    return is_in(tree, span_of(""), written, normal) || is_in(tree, folder_of(from), written, normal);
}

/* Most names are exact, and this is far cheaper than a search. Whoever opens the file still goes by the
 * roots. */
static bool is_exact(const DmTree *tree, const char *written, char normal[PATH_SIZE]) {
    return tree->file_index && path_normalize(written, normal, NULL) &&
           file_index_has(tree->file_index, normal);
}

const char *dm_resolve_file(DmTree *tree, const char *written, const char *from) {
    DmName *name = dm_add_name(tree, span_of(written));
    if (!name || name->file_path) {
        return name ? name->file_path : NULL;
    }
    char normal[PATH_SIZE];
    bool found = is_exact(tree, written, normal) || is_in(tree, span_of(""), written, normal);
    for (const DmFolder *folder = tree->file_folders; folder && !found; folder = folder->earlier) {
        found = is_in(tree, span_of(folder->path), written, normal);
    }
    bool is_named =
        found || is_in(tree, folder_of(from), written, normal) || path_normalize(written, normal, NULL);
    const DmName *path = is_named ? dm_add_name(tree, span_of(normal)) : name;
    name->file_path = found && path ? path->text.start : NULL;
    return path ? path->text.start : NULL;
}
