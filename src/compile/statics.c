/* The order in which globals and statics get their first values. */
#include "compile/unit.h"

/* A proc that does not compile can never run, so it needs no statics. */
static bool add_proc_statics(Compiler *compiler, const DmProc *proc, lk_error *error) {
    lk_error found = {0};
    if (dm_may_have_statics(compiler->tree, proc) && !compile_proc(compiler, proc, &found) &&
        found.status == LK_ERROR_MEMORY) {
        return FAIL_MEMORY(error);
    }
    for (ProcStatic *made = compiler->proc_statics[proc->number]; made; made = made->next) {
        buffer_append(&compiler->statics, &made, sizeof(DmVar *));
    }
    return true;
}

/* Whether it neither reads a var nor runs any of the game's code. */
static bool stands_alone(const Code *code) {
    for (uint32_t i = 0; code && i < code->instruction_count; i++) {
        Instruction now = code->instructions[i];
        bool is_game_call = now.op == OP_CALL ? !(code->sites[now.d].proc->flags & DM_BUILT_IN)
                                              : now.op > OP_CALL && now.op <= OP_CALL_DYNAMIC;
        if (is_game_call || (now.op >= OP_GET_GLOBAL && now.op <= OP_SET_NAMED)) {
            return false;
        }
    }
    return true;
}

/* The very first initialiser of a game may run much of it, and that code counts on its static lists. */
static bool put_plain_values_first(Compiler *compiler, lk_error *error) {
    DmVar **statics = (DmVar **)(void *)compiler->statics.data;
    size_t plain_count = 0;
    Buffer others = {0};
    lk_error found = {0};
    for (size_t i = 0; i < compiler->statics.size / sizeof(DmVar *) && found.status != LK_ERROR_MEMORY; i++) {
        Initialiser initialiser;
        if (compile_initialiser(compiler, statics[i], &initialiser, &found) &&
            stands_alone(initialiser.code)) {
            statics[plain_count++] = statics[i];
        } else {
            buffer_append(&others, &statics[i], sizeof(DmVar *));
        }
    }
    bool done = (found.status != LK_ERROR_MEMORY && !others.failed) || FAIL_MEMORY(error);
    if (done && others.size > 0) {
        memcpy(statics + plain_count, others.data, others.size);
    }
    buffer_free(&others);
    return done;
}

/* Procs' statics come before all others, and the world's before other procs': games rely on both. */
static bool order_statics(Compiler *compiler, lk_error *error) {
    const DmType *world = dm_type(compiler->tree, "/world");
    buffer_clear(&compiler->statics);
    for (const DmProc *proc = world ? world->procs : NULL; proc; proc = proc->next) {
        if (!add_proc_statics(compiler, proc, error)) {
            return false;
        }
    }
    for (const DmProc *proc = compiler->tree->procs; proc; proc = proc->next_in_tree) {
        if (proc->owner != world && !add_proc_statics(compiler, proc, error)) {
            return false;
        }
    }
    for (DmVar *var = compiler->tree->statics; var; var = var->next_static) {
        buffer_append(&compiler->statics, &var, sizeof(DmVar *));
    }
    buffer_clear(&compiler->added_statics);
    return put_plain_values_first(compiler, error);
}

bool compiler_statics(Compiler *compiler, DmVar *const **statics, size_t *count, lk_error *error) {
    if (!compiler->has_statics && !order_statics(compiler, error)) {
        return false;
    }
    if (compiler->added_statics.size > 0) {
        buffer_append(&compiler->statics, compiler->added_statics.data, compiler->added_statics.size);
        buffer_clear(&compiler->added_statics);
    }
    compiler->has_statics = buffer_finish(&compiler->statics, error);
    *statics = (DmVar *const *)(void *)compiler->statics.data;
    *count = compiler->statics.size / sizeof(DmVar *);
    return compiler->has_statics;
}
