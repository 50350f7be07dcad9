/* Compiles a whole tree, to find its errors. */
#include "compile/unit.h"

static bool check_var(Compiler *compiler, DmVar *var, lk_error *error) {
    Initialiser initialiser;
    if (var->name->keyword != KEYWORD_PARENT_TYPE &&
        !dm_find_declaration(compiler->tree, var->owner, var->name)) {
        return dm_fail(error, var->place, LK_ERROR_INPUT, "%s has no var named %s",
                       *var->owner->path ? var->owner->path : "the project", var->name->text.start);
    }
    return compile_initialiser(compiler, var, &initialiser, error);
}

/* False if the checking cannot go on. */
static bool report(const Compiler *compiler, const lk_error *found, const lk_warnings *warnings,
                   CheckCounts *counts, lk_error *error) {
    if (found->status == LK_ERROR_MEMORY) {
        return FAIL_MEMORY(error);
    }
    if (!dm_check(compiler->tree, error)) {
        return false;
    }
    report_warning(warnings, "%s", found->message);
    counts->errors++;
    return true;
}

bool compile_all(Compiler *compiler, const lk_warnings *warnings, CheckCounts *counts, lk_error *error) {
    *counts = (CheckCounts){0};
    lk_error found = {0};
    DM_FOR_EACH_TYPE (type, compiler->tree->root) {
        for (DmVar *var = type->vars; var; var = var->next) {
            found.status = LK_OK;

            if (!check_var(compiler, var, &found) && !report(compiler, &found, warnings, counts, error)) {
                return false;
            }
        }
    }
    for (const DmProc *proc = compiler->tree->procs; proc; proc = proc->next_in_tree) {
        counts->procs += !(proc->flags & DM_BUILT_IN);
        if (!compile_proc(compiler, proc, &found) && !report(compiler, &found, warnings, counts, error)) {
            return false;
        }
    }
    return true;
}
