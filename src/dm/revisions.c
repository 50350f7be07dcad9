/* What a saved file changes. Its old and new texts are each declared into a tree of their own, with the
 * project's macros as they stood, and the two are compared. */
#include "base/bounds.h"
#include "dm/macros.h"
#include "dm/preprocessor.h"

/* Goes through the lines of a body. */
typedef struct {
    const DmPassage *passage;
    uint32_t index;
} Cursor;

/* False at the end. */
static bool next_line(Cursor *cursor, DmPassage *line) {
    if (!cursor->passage) {
        return false;
    }
    *line = *cursor->passage;
    line->lines += cursor->index++;
    if (cursor->index == cursor->passage->count) {
        *cursor = (Cursor){cursor->passage->next, 0};
    }
    return true;
}

static const char *text_of_line(const DmPassage *line) {
    return line->text + line->lines->offset;
}

/* ---- Comparing ---- */

static const char *text_of_name(const DmName *name) {
    return name ? name->text.start : NULL;
}

static bool same_vars(const DmVar *a, const DmVar *b) {
    for (; a && b; a = a->next, b = b->next) {
        if (a->number != b->number || a->flags != b->flags || a->moment != b->moment ||
            !text_equal(a->expression, b->expression) ||
            !text_equal(text_of_name(a->name), text_of_name(b->name)) ||
            !text_equal(text_of_name(a->declared_type), text_of_name(b->declared_type))) {
            return false;
        }
    }
    return !a && !b;
}

static bool same_header(const DmProc *a, const DmProc *b) {
    return a->flags == b->flags && a->moment == b->moment && text_equal(a->owner->path, b->owner->path) &&
           text_equal(text_of_name(a->name), text_of_name(b->name));
}

static bool next_static(DmTree *tree, Cursor *cursor, DmPassage *line) {
    while (next_line(cursor, line)) {
        if (dm_may_declare_static(tree, text_of_line(line))) {
            return true;
        }
    }
    return false;
}

/* A static has had its value already. One line may head a block of them, and then the deeper lines count too.
 */
static bool same_statics(DmTree *tree, const DmProc *a, const DmProc *b) {
    Cursor cursors[] = {{a->body, 0}, {b->body, 0}};
    DmPassage lines[2];
    while (next_static(tree, &cursors[0], &lines[0])) {
        if (!next_static(tree, &cursors[1], &lines[1])) {
            return false;
        }
        Cursor within[] = {cursors[0], cursors[1]};
        for (int indent = lines[0].lines->indent, deeper = 2; deeper > 0;) {
            if (deeper == 1 || lines[0].moment != lines[1].moment ||
                !text_equal(text_of_line(&lines[0]), text_of_line(&lines[1]))) {
                return false;
            }
            deeper = (next_line(&within[0], &lines[0]) && lines[0].lines->indent > indent) +
                     (next_line(&within[1], &lines[1]) && lines[1].lines->indent > indent);
        }
    }
    return !next_static(tree, &cursors[1], &lines[1]);
}

static bool same_declarations(DmTree *tree, const DmTree *old, const DmTree *new) {
    if (old->type_count != new->type_count || old->proc_count != new->proc_count) {
        return false;
    }
    for (const DmType *a = old->newest, *b = new->newest; a; a = a->older, b = b->older) {
        if (!text_equal(a->path, b->path) || !same_vars(a->vars, b->vars)) {
            return false;
        }
    }
    for (const DmProc *a = old->procs, *b = new->procs; a; a = a->next_in_tree, b = b->next_in_tree) {
        if (!same_header(a, b) || !same_statics(tree, a, b)) {
            return false;
        }
    }
    return true;
}

static bool same_text(const DmProc *a, const DmProc *b) {
    Cursor cursors[] = {{a->body, 0}, {b->body, 0}};
    DmPassage lines[2];
    while (next_line(&cursors[0], &lines[0])) {
        if (!next_line(&cursors[1], &lines[1]) || lines[0].moment != lines[1].moment ||
            lines[0].lines->number != lines[1].lines->number ||
            lines[0].lines->indent != lines[1].lines->indent ||
            !text_equal(text_of_line(&lines[0]), text_of_line(&lines[1]))) {
            return false;
        }
    }
    return !cursors[1].passage && a->place.line == b->place.line && text_equal(a->parameters, b->parameters);
}

/* ---- Revising ---- */

static bool add_revision(DmTree *tree, DmProc *proc, const DmProc *new, Buffer *revisions) {
    DmRevision revision = {proc, new->place, dm_keep(tree, span_of(new->parameters)), NULL};
    DmPassage **end = &revision.body;
    DmPassage line;
    for (Cursor cursor = {new->body, 0}; next_line(&cursor, &line); end = &(*end)->next) {
        *end = dm_allocate(tree, sizeof **end);
        if (!*end || !dm_keep_line(tree, span_of(text_of_line(&line)), &line, *end)) {
            return false;
        }
    }
    buffer_append(revisions, &revision, sizeof revision);
    return revision.parameters && (!revisions->failed || dm_fail_memory(tree));
}

static bool lies_within(const DmProc *proc, const char *file) {
    const DmPassage *passage = proc->body;
    while (passage && text_equal(passage->file, file)) {
        passage = passage->next;
    }
    return !passage;
}

/* False if the procs are not the tree's, as when the file is included within something else. */
static bool add_revisions(DmTree *tree, const char *file, const DmProc *new, Buffer *revisions) {
    for (DmProc *proc = tree->procs; proc; proc = proc->next_in_tree) {
        if (!text_equal(proc->place.file, file)) {
            continue;
        }
        if (!new || !same_header(proc, new) || !lies_within(proc, file) ||
            (!same_text(proc, new) && !add_revision(tree, proc, new, revisions))) {
            return false;
        }
        new = new->next_in_tree;
    }
    return !new;
}

/* NULL if it takes other steps than the first reading did, or with `error` set if it has a fault. */
static DmTree *declare_again(DmTree *tree, const DmFile *file, const DmOutline *outline, lk_error *error) {
    DmTree *own = dm_new_tree(error);
    if (!own) {
        return NULL;
    }
    DmPreprocessor preprocessor = {.declarer = {.tree = own, .macros = tree},
                                   .is_replay = true,
                                   .moment = file->moment,
                                   .next_step = file->steps};
    dm_preprocess(&preprocessor, file->name, outline);
    if (dm_preprocessor_finish(&preprocessor) && !preprocessor.next_step) {
        return own;
    }
    if (!preprocessor.has_diverged) {
        dm_check(own, error);
    }
    dm_free(own);
    return NULL;
}

static bool read_outline(const DmTree *tree, const char *path, DmOutline *outline, lk_error *error) {
    char found[PATH_SIZE];
    Buffer text = {0};
    bool done = roots_find(tree->roots, path, found, error) &&
                file_read(found, MAX_DM_FILE_BYTES, &text, error) &&
                dm_outline(text.data, text.size, outline, error);
    buffer_free(&text);
    return done || FAIL_WITHIN(error, "%s", path);
}

static const DmFile *find_file(const DmTree *tree, const char *path) {
    const DmFile *file = tree->roots ? tree->files : NULL;
    while (file && !text_equal_any_case(path, strlen(path), file->name)) {
        file = file->older;
    }
    return file;
}

bool dm_find_revisions(DmTree *tree, const char *path, Buffer *revisions, bool *changes_more,
                       lk_error *error) {
    char normal[PATH_SIZE];
    *changes_more = false;
    if (!dm_check(tree, error) || !path_normalize(path, normal, error)) {
        return false;
    }
    const DmFile *file = find_file(tree, normal);
    DmOutline outline = {0};
    if (!file || !read_outline(tree, file->name, &outline, error)) {
        return !file;
    }
    lk_error fault = {0};
    size_t size_before = revisions->size;
    tree->expansion_work = 0;
    DmTree *old = declare_again(tree, file, &file->outline, &fault);
    /* A file that made sense only within another has no fault of its own. */
    fault.status = fault.status == LK_ERROR_MEMORY ? fault.status : LK_OK;
    DmTree *new = old ? declare_again(tree, file, &outline, &fault) : NULL;
    bool is_revised =
        new &&same_declarations(tree, old, new) && add_revisions(tree, file->name, new->procs, revisions);
    dm_free(old);
    dm_free(new);
    dm_outline_free(&outline);
    bool done = dm_check(tree, &fault) && fault.status == LK_OK;
    tree->fault.status = LK_OK;
    revisions->size = done && is_revised ? revisions->size : size_before;
    *changes_more = done && !is_revised;
    return done || FAIL(error, fault.status, "%s", fault.message);
}

void dm_swap_revision(DmRevision *revision) {
    DmProc *proc = revision->proc;
    DmRevision other = {proc, proc->place, proc->parameters, proc->body};
    proc->place = revision->place;
    proc->parameters = revision->parameters;
    proc->body = revision->body;
    *revision = other;
}
