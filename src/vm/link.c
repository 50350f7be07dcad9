/* From the compiler's code to routines, whose constants are values. */
#include "vm/class.h"

#include "vm/errors.h"
#include "vm/object.h"

static Value kept_text(Vm *vm, ValueKind kind, Span bytes) {
    Value text = vm_text(vm, bytes);
    vm_keep(text);
    return pointer_value(kind, as_text(text));
}

static Value link_type(Vm *vm, const Constant *constant) {
    Class *plain = vm_class(vm, constant->type);
    if (!plain || !constant->changes) {
        return type_value(plain);
    }
    Routine *changes = link_code(vm, constant->changes, NULL);
    Class *class = changes ? vm_allocate_lasting(vm, 1, sizeof *class) : NULL;
    if (class) {
        *class = (Class){plain->type, plain->order, plain->last_order, .plain = plain, .changes = changes};
    }
    return type_value(class);
}

static Value link_constant(Vm *vm, const Constant *constant) {
    switch (constant->kind) {
    case CONSTANT_NUMBER:
        return number_value(constant->number);
    case CONSTANT_TEXT:
        return kept_text(vm, VALUE_TEXT, constant->text);
    case CONSTANT_FILE:
        return kept_text(vm, VALUE_RESOURCE, constant->text);
    case CONSTANT_TYPE:
        return link_type(vm, constant);
    case CONSTANT_PROC:
        return proc_value(vm_proc(vm, constant->proc));
    case CONSTANT_WORLD:
        return object_value(vm->world);
    case CONSTANT_GLOBAL_VARS:
        return list_value(vm->global_vars);
    case CONSTANT_NULL:
        break;
    }
    return NULL_VALUE;
}

static Value *link_names(Vm *vm, const char *const *names, size_t count) {
    Value *values = vm_allocate_lasting(vm, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        values[i] = names[i] ? text_value(vm_name(vm, names[i])) : NULL_VALUE;
    }
    return values;
}

static void link_sites(Vm *vm, Routine *routine) {
    const Code *code = routine->code;
    for (uint32_t i = 0; i < code->site_count; i++) {
        const Site *site = &code->sites[i];
        routine->sites[i].name = site->name ? vm_name(vm, site->name) : NULL;
        routine->sites[i].form = site->form;
    }
    /* Only its call says how many arguments a site has. */
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        const Instruction *call = &code->instructions[i];
        if (call->op >= OP_CALL && call->op <= OP_CALL_DYNAMIC && code->sites[call->d].argument_names) {
            routine->sites[call->d].argument_names =
                link_names(vm, code->sites[call->d].argument_names, (size_t)call->c);
        }
    }
}

Routine *link_code(Vm *vm, const Code *code, Proc *proc) {
    Routine *routine = vm_allocate_lasting(vm, 1, sizeof *routine);
    Value *constants = vm_allocate_lasting(vm, code->constant_count, sizeof *constants);
    SiteCache *sites = vm_allocate_lasting(vm, code->site_count, sizeof *sites);
    if (!routine || !constants || !sites) {
        return NULL;
    }
    /* The compiler holds these, but for as long as the world lasts. */
    vm->bytes += code->instruction_count * sizeof(Instruction);
    *routine = (Routine){{*code},
                         proc,
                         constants + code->constant_count,
                         sites,
                         link_names(vm, code->parameters, code->parameter_count)};
    for (uint32_t i = 0; i < code->constant_count; i++) {
        constants[code->constant_count - 1 - i] = link_constant(vm, &code->constants[i]);
    }
    link_sites(vm, routine);
    return vm_failed(vm) ? NULL : routine;
}

Routine *routine_of(Vm *vm, Proc *proc) {
    if (!proc->routine) {
        lk_error error;
        const Code *code = compile_proc(vm->options.compiler, proc->source, &error);
        if (!code) {
            vm_stop(vm, error.status, "%s", error.message);
            return NULL;
        }
        proc->routine = link_code(vm, code, proc);
    }
    return proc->routine;
}

void vm_forget_code(Vm *vm, const DmProc *proc) {
    Proc *known = map_find_pointer(&vm->procs, opaque_value(proc));
    if (known) {
        known->routine = NULL;
    }
}

Value link_initializer(Vm *vm, const DmVar *assignment, Routine **routine) {
    Value known = map_get(&vm->constants, opaque_value(assignment));
    if (!is_absent(known)) {
        return known;
    }
    lk_error error;
    Initialiser found = {0};
    if (!routine && !compile_constant(vm->options.compiler, (DmVar *)assignment, &found.constant)) {
        return NULL_VALUE;
    }
    if (routine && !compile_initialiser(vm->options.compiler, (DmVar *)assignment, &found, &error)) {
        vm_stop(vm, error.status, "%s", error.message);
        return NULL_VALUE;
    }
    if (routine && found.code) {
        *routine = link_code(vm, found.code, NULL);
        return NULL_VALUE;
    }
    Value value = link_constant(vm, &found.constant);
    if (!is_null(value) && map_reserve(vm, &vm->constants)) {
        map_exchange(&vm->constants, opaque_value(assignment), value);
    }
    return value;
}
