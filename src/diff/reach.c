#include "diff/reach.h"

#include "base/hash.h"
#include "diff/words.h"
#include "dm/macros.h"

#include <stdlib.h>

enum {
    /* A type with more below it names much that few of them show, such as the file of every in-hand sprite.
     */
    MOST_REACHED_BY_NAME = 400,
    /* Such as from a template to a macro, to a greyscale config, to a datum that names that config. */
    MOST_ROUNDS = 4
};

typedef struct {
    DmTree *tree;
    const DmTree *other;
    uint8_t *causes;
    Words *words;
    const Words *states;
    bool differs, is_unbounded;
} Search;

/* ---- Marking ---- */

static void mark_below(const Search *search, const DmType *owner, unsigned causes) {
    DM_FOR_EACH_TYPE (type, owner) {
        search->causes[type->order] |= (uint8_t)causes;
    }
}

/* Only the types that keep this value. */
static void mark_heirs(const Search *search, const DmVar *var, unsigned causes) {
    DM_FOR_EACH_TYPE (type, var->owner) {
        if (dm_find_var(search->tree, type, var->name) == var) {
            search->causes[type->order] |= (uint8_t)causes;
        }
    }
}

static bool is_narrow(const DmType *type) {
    return type->last_order - type->order < MOST_REACHED_BY_NAME;
}

/* ---- What the two sides define differently ---- */

static uint64_t mix_text(uint64_t hash, const char *text) {
    return text ? hash_bytes(text, strlen(text), hash) : hash + 1;
}

/* With the definitions that it replaces. */
static uint64_t hash_proc(const DmProc *proc) {
    uint64_t hash = 0;
    for (; proc; proc = proc->earlier) {
        hash = mix_text(hash, proc->parameters);
        for (const DmPassage *passage = proc->body; passage; passage = passage->next) {
            for (uint32_t i = 0; i < passage->count; i++) {
                hash = mix_text(hash + passage->lines[i].indent, passage->text + passage->lines[i].offset);
            }
        }
    }
    return hash;
}

static uint64_t hash_macros(const DmName *name) {
    uint64_t hash = 0;
    for (const DmMacro *macro = name ? name->macro : NULL; macro; macro = macro->earlier) {
        hash = mix_text(mix_text(hash, macro->parameters), macro->body);
    }
    return hash;
}

static const DmName *other_name(const Search *search, const DmName *name) {
    return dm_find_name(search->other, name->text);
}

static void note_changed_name(Search *search, const DmName *name) {
    search->differs = search->is_unbounded = true;
    words_add(search->words, name->text, BY_CODE);
}

static void compare_vars(Search *search, const DmType *type, const DmType *twin) {
    for (const DmVar *var = type->vars; var; var = var->next) {
        const DmVar *other = dm_find_var(search->other, twin, other_name(search, var->name));
        if (other && other->owner == twin && text_equal(var->expression, other->expression)) {
            continue;
        }
        search->differs = true;
        if (type == search->tree->root) {
            note_changed_name(search, var->name);
        } else if (other) {
            /* A var that only one side has matters through the code that uses it, which differs too. */
            mark_heirs(search, var, BY_CODE);
        }
    }
}

static void compare_procs(Search *search, const DmType *type, const DmType *twin) {
    for (const DmProc *proc = type->procs; proc; proc = proc->next) {
        if (dm_find_proc(search->tree, type, proc->name) != proc) {
            continue;
        }
        const DmProc *other = dm_find_proc(search->other, twin, other_name(search, proc->name));
        if (other && other->owner == twin && hash_proc(proc) == hash_proc(other)) {
            continue;
        }
        search->differs = search->is_unbounded = true;
        if (type == search->tree->root) {
            note_changed_name(search, proc->name);
        } else if (other) {
            mark_below(search, type, BY_CODE);
        }
    }
}

static void compare_definitions(Search *search) {
    for (const DmMacro *macro = search->tree->newest_macro; macro; macro = macro->older) {
        if (macro == macro->name->macro &&
            hash_macros(macro->name) != hash_macros(other_name(search, macro->name))) {
            note_changed_name(search, macro->name);
        }
    }
    DM_FOR_EACH_TYPE (type, search->tree->root) {
        const DmType *twin = *type->path ? dm_type(search->other, type->path) : search->other->root;
        if (!twin ||
            !text_equal(type->parent ? type->parent->path : NULL, twin->parent ? twin->parent->path : NULL)) {
            search->differs = true;
            search->is_unbounded |= type->procs != NULL;
            mark_below(search, type, BY_CODE);
        } else {
            compare_vars(search, type, twin);
            compare_procs(search, type, twin);
        }
    }
}

/* ---- What names those ---- */

static unsigned words_in_proc(const Words *words, const DmProc *proc) {
    unsigned causes = words_in_code(words, proc->parameters);
    for (const DmPassage *passage = proc->body; passage; passage = passage->next) {
        for (uint32_t i = 0; i < passage->count; i++) {
            causes |= words_in_code(words, passage->text + passage->lines[i].offset);
        }
    }
    return causes;
}

static void spread_to_heirs(const Search *search, const DmType *type) {
    for (const DmVar *var = type->vars; var; var = var->next) {
        unsigned causes = words_in_code(search->words, var->expression);
        if (causes) {
            mark_heirs(search, var, causes);
        }
    }
}

/* A macro, a global or a datum whose value names a changed thing is changed too. */
static void spread_names(const Search *search) {
    for (const DmMacro *macro = search->tree->newest_macro; macro; macro = macro->older) {
        words_add(search->words, macro->name->text, words_in_code(search->words, macro->body));
    }
    for (const DmVar *var = search->tree->root->vars; var; var = var->next) {
        words_add(search->words, var->name->text, words_in_code(search->words, var->expression));
    }
    const DmType *atom = dm_type(search->tree, "/atom");
    DM_FOR_EACH_TYPE (type, dm_type(search->tree, "/datum")) {
        if (!dm_is_a(type, atom)) {
            spread_to_heirs(search, type);
            words_add(search->words, span_of(type->path), search->causes[type->order]);
        }
    }
}

static void mark_atoms(const Search *search) {
    DM_FOR_EACH_TYPE (type, dm_type(search->tree, "/atom")) {
        for (DmVar *var = type->vars; var; var = var->next) {
            DmValue value =
                strstr(var->name->text.start, "state") ? dm_var_value(search->tree, var) : (DmValue){0};
            if (value.kind == DM_TEXT && words_find(search->states, span_of(value.text))) {
                mark_heirs(search, var, BY_ART);
            }
        }
        if (!is_narrow(type)) {
            continue;
        }
        spread_to_heirs(search, type);
        for (const DmProc *proc = type->procs; proc; proc = proc->next) {
            unsigned causes = words_in_proc(search->words, proc);
            if (causes) {
                mark_below(search, type, causes);
            }
        }
    }
}

/* Marks what names the words, and frees them. */
static bool spread(const Search searches[SIDES], Words *words, Words *states, lk_error *error) {
    words->has_grown = true;
    for (int round = 0; round < MOST_ROUNDS && words->has_grown; round++) {
        words->has_grown = false;
        spread_names(&searches[BEFORE]);
        spread_names(&searches[AFTER]);
    }
    mark_atoms(&searches[BEFORE]);
    mark_atoms(&searches[AFTER]);
    bool done = (!words->failed && !states->failed) || FAIL_MEMORY(error);
    words_free(words);
    words_free(states);
    return done;
}

bool reach_find(DmTree *const trees[SIDES], const ChangedFiles *files, const Report *report, Reach *reach,
                lk_error *error) {
    *reach = (Reach){0};
    Words words = {0};
    Words states = {0};
    Search searches[SIDES];
    for (int side = 0; side < SIDES; side++) {
        reach->causes[side] = calloc(trees[side]->root->last_order + (size_t)1, 1);
        searches[side] =
            (Search){trees[side], trees[!side], reach->causes[side], &words, &states, false, false};
    }
    if (!reach->causes[BEFORE] || !reach->causes[AFTER]) {
        return FAIL_MEMORY(error);
    }
    for (size_t at = 0; at < files->art.size; at += strlen(files->art.data + at) + 1) {
        words_add_file(&words, files->art.data + at, BY_ART);
    }
    for (const Difference *state = report->first; state; state = state->next) {
        words_add_parts(&states, state->kind == DIFF_STATE ? state->name : "", BY_ART);
    }
    for (int side = 0; side < SIDES; side++) {
        compare_definitions(&searches[side]);
        reach->code_differs |= searches[side].differs;
        reach->is_unbounded |= searches[side].is_unbounded;
    }
    return spread(searches, &words, &states, error);
}

bool reach_follow(DmTree *const trees[SIDES], const Report *report, Reach *reach, lk_error *error) {
    Words words = {0};
    Words states = {0};
    Search searches[SIDES];
    for (int side = 0; side < SIDES; side++) {
        searches[side] =
            (Search){trees[side], trees[!side], reach->causes[side], &words, &states, false, false};
    }
    for (const Difference *found = report->first; found; found = found->next) {
        if (found->kind == DIFF_TYPE || found->kind == DIFF_WORN) {
            words_add(&words, span_of(found->name), found->cause);
        }
    }
    return spread(searches, &words, &states, error);
}

unsigned reach_of(DmTree *const trees[SIDES], const Reach *reach, const char *path) {
    unsigned causes = 0;
    for (int side = 0; side < SIDES; side++) {
        const DmType *type = dm_type(trees[side], path);
        causes |= type ? reach->causes[side][type->order] : 0;
    }
    return causes;
}

void reach_free(Reach *reach) {
    free(reach->causes[BEFORE]);
    free(reach->causes[AFTER]);
}
