/* Procs and initialisers, each as a whole. */
#include "compile/unit.h"

#include <stdlib.h>

enum { MOST_STATICS = 1024 };

Compiler *compiler_new(DmTree *tree, lk_error *error) {
    Compiler *compiler = calloc(1, sizeof *compiler);
    ProcStatic **statics =
        compiler ? arena_array(&compiler->arena, tree->proc_count, sizeof(ProcStatic *)) : NULL;
    if (!statics) {
        free(compiler);
        error_set_memory(error);
        return NULL;
    }
    compiler->tree = tree;
    compiler->proc_statics = statics;
    compiler->first_proc_static = tree->static_count;
    return compiler;
}

void compiler_free(Compiler *compiler) {
    if (compiler) {
        arena_free(&compiler->arena);
        arena_free(&compiler->scratch);
        buffer_free(&compiler->statics);
        buffer_free(&compiler->added_statics);
        free(compiler);
    }
}

/* ---- Units ---- */

static void begin(Unit *unit, Compiler *compiler, const DmType *type, DmPlace place, lk_error *error) {
    *unit = (Unit){.setting = {.tree = compiler->tree, .type = type},
                   .builder = {.arena = &compiler->arena, .error = error, .place = place},
                   .compiler = compiler,
                   .tree = compiler->tree,
                   .draft.waits = true};
    take_registers(&unit->builder, REGISTER_PARAMETERS);
    unit->builder.first_temporary = REGISTER_PARAMETERS;
}

void unit_begin_within(Unit *inner, const Unit *unit) {
    begin(inner, unit->compiler, unit->setting.type, unit->builder.place, unit->builder.error);
    inner->setting.find_local = unit->setting.find_local;
    inner->proc = unit->proc;
    inner->locals = unit->locals;
}

const Code *unit_finish(Unit *unit, Operand result) {
    emit_last_return(&unit->builder, result);
    return builder_finish(&unit->builder, unit->draft);
}

void *unit_scratch(Unit *unit, size_t size) {
    void *memory = arena_array(&unit->compiler->scratch, 1, size);
    if (!memory) {
        error_set_memory(unit->builder.error);
    }
    return memory;
}

/* A fault of the tree comes first, since it may have left some constant unknown. */
static bool conclude(Compiler *compiler, const lk_error *found, lk_error *error) {
    arena_reset(&compiler->scratch);
    if (error && found->status != LK_OK) {
        *error = *found;
    }
    return dm_check(compiler->tree, error) && found->status == LK_OK;
}

/* ---- Initialisers ---- */

bool constant_of_value(const DmTree *tree, DmValue value, Constant *out) {
    *out = (Constant){.kind = CONSTANT_NULL};
    if (value.kind == DM_NUMBER) {
        *out = (Constant){.kind = CONSTANT_NUMBER, .number = value.number};
    } else if (value.kind == DM_TEXT || value.kind == DM_FILE) {
        *out = (Constant){.kind = value.kind == DM_TEXT ? CONSTANT_TEXT : CONSTANT_FILE,
                          .text = span_of(value.text)};
    } else if (value.kind == DM_PATH && *value.text == '/') {
        DmTarget target = {.type = dm_type(tree, value.text)};
        target = target.type ? target : dm_resolve_path(tree, NULL, span_of(value.text));
        if (target.proc) {
            *out = (Constant){.kind = CONSTANT_PROC, .proc = target.proc};
        } else if (target.group) {
            /* Only typesof() has a use for a type's group of procs, and it takes text. */
            *out = (Constant){.kind = CONSTANT_TEXT, .text = span_of(value.text)};
        } else if (target.type && target.type != tree->root) {
            *out = (Constant){.kind = CONSTANT_TYPE, .type = target.type, .changes = NULL};
        }
    }
    return value.kind == DM_NULL || out->kind != CONSTANT_NULL;
}

/* Finishes the unit. */
static void make_initialiser(Unit *unit, DmNode *value, Initialiser *out) {
    *out = (Initialiser){0};
    Operand result = compile_value(unit, value, ANY_REGISTER);
    const Buffer *constants = &unit->builder.constants;
    if (result < 0 && builder_position(&unit->builder) == 0 && !constants->failed &&
        !unit->builder.instructions.failed) {
        memcpy(&out->constant, constants->data + (size_t)~result * sizeof(Constant), sizeof(Constant));
        builder_free(&unit->builder);
    } else {
        out->code = unit_finish(unit, result);
    }
}

static bool is_proc_static(const Compiler *compiler, const DmVar *var) {
    return var->flags & DM_STATIC && var->static_number >= compiler->first_proc_static;
}

bool compile_constant(Compiler *compiler, DmVar *var, Constant *out) {
    if (is_proc_static(compiler, var)) {
        const Initialiser *initialiser = &((const ProcStatic *)var)->initialiser;
        *out = initialiser->constant;
        return !initialiser->code;
    }
    return constant_of_value(compiler->tree, dm_var_value(compiler->tree, var), out);
}

bool compile_initialiser(Compiler *compiler, DmVar *var, Initialiser *out, lk_error *error) {
    out->code = NULL;
    if (compile_constant(compiler, var, &out->constant)) {
        return dm_check(compiler->tree, error);
    }
    if (is_proc_static(compiler, var)) {
        *out = ((const ProcStatic *)var)->initialiser;
        return true;
    }
    lk_error found = {0};
    DmCode code = {var->expression, var->moment, var->place, false};
    DmNode *value = dm_parse_initialiser(compiler->tree, code, &compiler->scratch, &found);
    if (value) {
        const DmVar *declaration = dm_find_declaration(compiler->tree, var->owner, var->name);
        Unit unit;
        begin(&unit, compiler, var->owner, var->place, &found);
        unit.has_src = !declaration || !(declaration->flags & (DM_STATIC | DM_CONST));
        unit.implied_type = declaration ? declaration->declared_type : NULL;
        make_initialiser(&unit, value, out);
    }
    return conclude(compiler, &found, error);
}

/* ---- Procs ---- */

const DmVar *declare_static(Unit *unit, const DmNode *declaration) {
    Compiler *compiler = unit->compiler;
    ProcStatic **end = &compiler->proc_statics[unit->proc->number];
    for (int count = 1; *end; end = &(*end)->next, count++) {
        if ((*end)->var.name == declaration->name && (*end)->last_pass != compiler->pass) {
            (*end)->last_pass = compiler->pass;
            return &(*end)->var;
        }
        if (count == MOST_STATICS) {
            dm_fail(unit->builder.error, declaration->place, LK_ERROR_LIMIT,
                    "this proc is past the limit of %d statics", MOST_STATICS);
            return NULL;
        }
    }
    ProcStatic *made = builder_keep(&unit->builder, 1, sizeof *made);
    if (made && declaration->right) {
        Unit inner;
        unit_begin_within(&inner, unit);
        inner.implied_type = declaration->declared_type;
        make_initialiser(&inner, declaration->right, &made->initialiser);
    }
    if (!made || unit->builder.error->status != LK_OK) {
        return NULL;
    }
    DmVar *var = &made->var;
    buffer_append(&compiler->added_statics, &var, sizeof(DmVar *));
    if (!buffer_finish(&compiler->added_statics, unit->builder.error)) {
        return NULL;
    }
    *var = (DmVar){.owner = unit->proc->owner,
                   .name = declaration->name,
                   .declared_type = declaration->declared_type,
                   .place = declaration->place,
                   .expression = declaration->right ? "" : NULL,
                   .number = unit->tree->var_count++,
                   .static_number = unit->tree->static_count++,
                   .flags = DM_DECLARED | DM_STATIC};
    made->last_pass = compiler->pass;
    *end = made;
    return var;
}

static void compile_default(Unit *unit, DmNode *parameter) {
    Builder *builder = &unit->builder;
    Label given = {0};
    DmNode name = {.kind = NODE_NAME, .place = parameter->place, .name = parameter->name};
    Operand value = compile_value(unit, &name, ANY_REGISTER);
    DmValue folded = dm_fold(&unit->setting, parameter->right);
    if (!unit->draft.uses_args && folded.kind != DM_UNKNOWN) {
        builder->place = name.place;
        if (folded.kind != DM_NULL) {
            emit(builder, OP_DEFAULT, value, compile_value(unit, parameter->right, ANY_REGISTER), 0, 0);
        }
        return;
    }
    emit_jump_if_equal(builder, value, null_constant(builder), false, &given);
    compile_statement(
        unit, &(DmNode){.kind = NODE_ASSIGN, .place = name.place, .left = &name, .right = parameter->right});
    place_label(builder, &given);
}

static void compile_parameters(Unit *unit, DmNode *parameters) {
    Builder *builder = &unit->builder;
    size_t count = 0;
    for (const DmNode *parameter = parameters; parameter; parameter = parameter->next) {
        count++;
    }
    const char **names = builder_keep(builder, count, sizeof(char *));
    unit->draft.parameters = names;
    for (DmNode *parameter = parameters; names && parameter; parameter = parameter->next) {
        Local *local = add_local(unit, parameter);
        if (!local) {
            return;
        }
        local->home = unit->draft.uses_args ? IN_ARGUMENTS : IN_REGISTER;
        local->number = unit->draft.uses_args ? unit->draft.parameter_count : take_registers(builder, 1);
        names[unit->draft.parameter_count++] = parameter->name->text.start;
    }
    builder->first_temporary = builder->next_register;
    for (DmNode *parameter = parameters; parameter; parameter = parameter->next) {
        if (parameter->right) {
            compile_default(unit, parameter);
        }
    }
}

const Code *compile_proc(Compiler *compiler, const DmProc *proc, lk_error *error) {
    lk_error found = {0};
    DmNode *syntax = dm_parse_proc(compiler->tree, proc, &compiler->scratch, &found);
    const Code *code = NULL;
    for (bool uses_args = false; syntax && !code && found.status == LK_OK;) {
        Unit unit;
        begin(&unit, compiler, proc->owner, proc->place, &found);
        compiler->pass++;
        unit.setting.where = DM_IN_BODY;
        unit.setting.find_local = find_local_value;
        unit.proc = proc;
        unit.has_src = unit.has_frame = true;
        unit.draft.uses_args = uses_args;
        find_destinations(&unit, syntax->body);
        compile_parameters(&unit, syntax->items);
        compile_body(&unit, syntax->body);
        uses_args = unit.draft.uses_args;
        if (unit.must_repeat) {
            builder_free(&unit.builder);
        } else {
            code = unit_finish(&unit, REGISTER_RESULT);
        }
    }
    return conclude(compiler, &found, error) ? code : NULL;
}
