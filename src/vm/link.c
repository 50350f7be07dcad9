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

static void link_call(Vm *vm, CallSite *linked, const Site *site, Instruction call) {
    linked->name = (call.op == OP_CALL_SELF || call.op == OP_CALL_METHOD) ? vm_name(vm, site->name) : NULL;
    linked->form = site->form;
    linked->argument_names =
        site->argument_names ? link_names(vm, site->argument_names, (size_t)call.c) : NULL;
    for (int i = 0; i < MOST_CALL_OPERANDS; i++) {
        linked->operands[i] = (int16_t)(site->has_operand >> i & 1 ? site->operands[i] : call.b + i);
    }
}

static void link_instructions(Vm *vm, Routine *routine) {
    const Code *code = routine->code;
    int32_t calls = 0;
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        Instruction instruction = code->instructions[i];
        if (is_call(instruction.op)) {
            link_call(vm, &routine->sites[calls], &code->sites[instruction.d], instruction);
            instruction.d = calls++;
        } else if (instruction.op >= OP_GET_GLOBAL && instruction.op <= OP_COMPARE_VAR) {
            instruction.d = 0;
        }
        routine->instructions[i] = instruction;
    }
}

/* All in one block, so that a call touches few cache lines. */
Routine *link_code(Vm *vm, const Code *code, Proc *proc) {
    size_t calls = 0;
    for (uint32_t i = 0; i < code->instruction_count; i++) {
        calls += is_call(code->instructions[i].op);
    }
    size_t own_size = sizeof(Routine) + code->instruction_count * sizeof(Instruction);
    Value *constants = vm_allocate_lasting(vm, 1, code->constant_count * sizeof(Value) + own_size);
    CallSite *sites = vm_allocate_lasting(vm, calls, sizeof *sites);
    if (!constants || !sites) {
        return NULL;
    }
    Routine *routine = (Routine *)(void *)(constants + code->constant_count);
    *routine = (Routine){code,
                         proc,
                         link_names(vm, code->parameters, code->parameter_count),
                         sites,
                         code->uses_args ? -1 : code->parameter_count,
                         code->register_count,
                         code->parameter_count,
                         code->uses_args};
    for (uint32_t i = 0; i < code->constant_count; i++) {
        constants[code->constant_count - 1 - i] = link_constant(vm, &code->constants[i]);
    }
    link_instructions(vm, routine);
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
    if (known && known->routine) {
        /* So that no call site takes it again. */
        known->routine->most_plain_arguments = -1;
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
