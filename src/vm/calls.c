#include "vm/calls.h"

#include "base/util.h"
#include "vm/errors.h"
#include "vm/list.h"
#include "vm/object.h"

typedef struct {
    Proc *proc; /* NULL if there is nothing to call. */
    Value src;
} Target;

static Target method_named(Vm *vm, Value src, Text *name) {
    Class *class = vm_class_of(vm, src);
    Proc *proc = vm_find_proc(vm, class, name);
    if (!proc && class) {
        vm_error(vm, "undefined proc or verb %s/%.200s().", class->type->path, text_span(name).start);
    } else if (!proc) {
        vm_error(vm, "Cannot execute %s.%s()", vm_shown(vm, src), text_span(name).start);
    }
    return (Target){proc, src};
}

static void aim(CallSite *site, Proc *proc) {
    bool is_plain = proc && site->form == ARGUMENTS_GIVEN && !site->argument_names;
    site->proc = proc;
    site->routine = is_plain && !proc->native ? proc->routine : NULL;
    site->is_plain_native = is_plain && proc->native;
}

/* Most procs are never overridden, and then one site serves every type that has them. */
static void aim_for_order(CallSite *site, Proc *proc, uint32_t order) {
    aim(site, proc);
    site->first = proc->span ? proc->first : order;
    site->span = MAX(proc->span, 1);
}

/* Recent answers, for the sites that meet many types. It is nearer at hand than each class's own map. */
struct MethodCache {
    const Text *name;
    Proc *proc;
    uint32_t order;
};

enum { METHOD_CACHE_BITS = 12 };

bool method_caches_open(Vm *vm) {
    vm->method_caches = vm_allocate_lasting(vm, 1 << METHOD_CACHE_BITS, sizeof(MethodCache));
    return vm->method_caches != NULL;
}

bool aim_at_method(Vm *vm, CallSite *site, const Object *object) {
    uint32_t hash = ((uint32_t)(uintptr_t)site->name + object->order * 0x10001) * 0x9E3779B1;
    MethodCache *cache = &vm->method_caches[hash >> (32 - METHOD_CACHE_BITS)];
    if (cache->name != site->name || cache->order != object->order) {
        Proc *proc = vm_find_proc(vm, object->class, site->name);
        if (!proc) {
            return false;
        }
        *cache = (MethodCache){site->name, proc, object->order};
    }
    aim_for_order(site, cache->proc, object->order);
    return true;
}

static Target method_at(Vm *vm, CallSite *site, Value src) {
    const Class *class = vm_class_of(vm, src);
    if (class && class->order - site->first < site->span) {
        aim(site, site->proc);
        return (Target){site->proc, src};
    }
    Target target = method_named(vm, src, site->name);
    if (class && target.proc) {
        aim_for_order(site, target.proc, class->order);
    }
    return target;
}

/* For a site that always calls the same proc, if any. */
static Proc *fixed_proc(Vm *vm, const Frame *frame, const Instruction *instruction) {
    const Routine *routine = frame->routine;
    CallSite *site = &routine->sites[instruction->d];
    if (!site->span) {
        const DmProc *source = site_of(routine, instruction)->proc;
        if (instruction->op == OP_CALL_PARENT) {
            source = routine->proc ? dm_parent_proc(vm->options.tree, routine->proc->source) : NULL;
        }
        site->proc = vm_proc(vm, source);
        site->span = !vm_failed(vm);
    }
    aim(site, site->proc);
    return site->proc;
}

/* A proc may have been given another src, or none, and a native relies on its own type. */
static Proc *parent_proc(Vm *vm, const Frame *frame, const Instruction *instruction) {
    Proc *proc = fixed_proc(vm, frame, instruction);
    if (!proc || !proc->native) {
        return proc;
    }
    const DmType *owner = proc->source->owner;
    const Class *class = vm_class_of(vm, frame->registers[REGISTER_SRC]);
    return owner == vm->options.tree->root || (class && dm_is_a(class->type, owner)) ? proc : NULL;
}

static Target proc_by_path(Vm *vm, Value path) {
    Proc *proc = as_proc(as_text(path) ? vm_resolve_path(vm, text_span(as_text(path))) : path);
    /* A native relies on its src. */
    if (!proc || (proc->native && proc->source->owner != vm->options.tree->root)) {
        vm_error(vm, "bad proc %s", vm_shown(vm, path));
    }
    return (Target){proc, NULL_VALUE};
}

/* A proc may be given by its name, as a verb's with spaces, or by its path. */
static Text *proc_name(Vm *vm, Value given) {
    if (as_proc(given)) {
        return as_proc(given)->name;
    }
    const Text *text = as_text(given);
    if (!text || !strpbrk(text->bytes, "/ ") || strncmp(text->bytes, "operator", strlen("operator")) == 0) {
        return as_text(given);
    }
    Buffer name = {0};
    const char *slash = strrchr(text->bytes, '/');
    for (const char *at = slash ? slash + 1 : text->bytes; *at; at++) {
        buffer_append(&name, *at == ' ' ? "_" : at, 1);
    }
    return as_text(vm_text_from(vm, &name));
}

static Target dynamic_target(Vm *vm, const Value *subjects, Arguments *arguments, Value library_call[3]) {
    if (as_text(subjects[0]) || as_path(subjects[0])) {
        /* Before 515, this was how a library was called. */
        library_call[0] = subjects[0];
        library_call[1] = subjects[1];
        library_call[2] = list_value(vm_list_of(vm, arguments->values, arguments->count));
        *arguments = (Arguments){library_call, 3, NULL};
        return (Target){vm_find_global_proc(vm, "__call_ext"), NULL_VALUE};
    }
    Proc *given = as_proc(subjects[1]);
    if (given && given->source->owner == vm->options.tree->root) {
        return (Target){given, NULL_VALUE};
    }
    return method_named(vm, subjects[0], proc_name(vm, subjects[1]));
}

static Arguments arguments_at(Vm *vm, const Frame *frame, const CallSite *site, const Value *values,
                              int count) {
    if (site->form == ARGUMENTS_GIVEN) {
        return (Arguments){values, (uint32_t)count, site->argument_names};
    }
    return site->form == ARGUMENTS_LIST ? arguments_from_list(vm, values[0]) : frame_arguments(vm, frame);
}

static void fetch_operands(Vm *vm, Frame *frame, const CallSite *site, Value *given, int count) {
    Running running = {vm, frame, frame->routine, NULL};
    for (int i = 0; i < MIN(count, MOST_CALL_OPERANDS); i++) {
        vm_store(vm, &given[i], operand(&running, site->operands[i]));
    }
}

static void give_result(Vm *vm, Frame *frame, const Instruction *instruction, Value result) {
    if (instruction->a != NO_RESULT && !vm_failed(vm)) {
        vm_store(vm, &frame->registers[instruction->a], result);
    }
}

void call_aimed_native(Vm *vm, Frame *frame, const Instruction *instruction, const CallSite *site) {
    Value *given = frame->registers + instruction->b;
    const Native *native = site->proc->native;
    fetch_operands(vm, frame, site, given, instruction->c);
    Value result =
        native->run(vm, &(NativeCall){NULL_VALUE, given, (uint32_t)instruction->c, .detail = native->detail});
    clear_values(vm, given, (size_t)instruction->c);
    give_result(vm, frame, instruction, result);
}

void execute_call(Vm *vm, Frame *frame, const Instruction *instruction) {
    CallSite *site = &frame->routine->sites[instruction->d];
    Value *given = frame->registers + instruction->b;
    int subjects = subject_count(instruction->op);
    fetch_operands(vm, frame, site, given, subjects + instruction->c);
    Arguments arguments = arguments_at(vm, frame, site, given + subjects, instruction->c);
    Value library_call[3];
    Value result = NULL_VALUE;
    Target target = {NULL, frame->registers[REGISTER_SRC]};
    switch (vm_failed(vm) ? OP_MOVE : instruction->op) {
    case OP_CALL:
        target = (Target){fixed_proc(vm, frame, instruction), NULL_VALUE};
        break;
    case OP_CALL_SELF:
        target = method_at(vm, site, target.src);
        break;
    case OP_CALL_PARENT:
        target.proc = parent_proc(vm, frame, instruction);
        break;
    case OP_CALL_AGAIN:
        target.proc = frame->routine->proc;
        break;
    case OP_CALL_METHOD:
        target = method_at(vm, site, given[0]);
        break;
    case OP_NEW:
        target.src = result = instantiate(vm, given[0], &arguments, &target.proc);
        break;
    case OP_CALL_PATH:
        target = proc_by_path(vm, given[0]);
        break;
    case OP_CALL_DYNAMIC:
        target = dynamic_target(vm, given, &arguments, library_call);
        break;
    default:
        break;
    }

    bool gives_result = instruction->op != OP_NEW;
    Frame *callee = NULL;
    if (target.proc && target.proc->native && !vm_failed(vm)) {
        Value returned = call_native(vm, target.proc, target.src, &arguments);
        result = gives_result ? returned : result;
    } else if (target.proc && !vm_failed(vm) && (target.proc->routine || routine_of(vm, target.proc))) {
        callee = frame_push(vm, target.proc->routine, target.src, &arguments);
    }
    clear_values(vm, given, (size_t)subjects + (size_t)instruction->c);
    if (callee && gives_result) {
        callee->result_register = instruction->a;
    } else {
        give_result(vm, frame, instruction, result);
    }
}

/* The result outlives the frame that held it, as any unused value does. */
static Value run_entry(Vm *vm, Routine *routine, Value src, const Arguments *arguments, bool is_outermost) {
    const Frame *below = vm->frame;
    Frame *frame = routine ? frame_push(vm, routine, src, arguments) : NULL;
    if (!frame) {
        return NULL_VALUE;
    }
    frame->is_entry = true;
    interpret(vm, below, is_outermost);
    Value result = vm->returned;
    vm_store(vm, &vm->returned, NULL_VALUE);
    return result;
}

Value run_routine(Vm *vm, Routine *routine, Value src, bool is_outermost) {
    return run_entry(vm, routine, src, &(Arguments){0}, is_outermost);
}

Value vm_call(Vm *vm, Proc *proc, Value src, const Value *arguments, uint32_t count) {
    if (!proc || vm_failed(vm)) {
        return NULL_VALUE;
    }
    Arguments given = {arguments, count, NULL};
    if (!proc->native) {
        return run_entry(vm, routine_of(vm, proc), src, &given, false);
    }
    Value result = call_native(vm, proc, src, &given);
    /* C cannot sleep. */
    vm->signal = vm->signal == SIGNAL_SLEEP ? SIGNAL_NONE : vm->signal;
    return result;
}

Value vm_start_call(Vm *vm, Proc *proc, Value src) {
    return proc && !proc->native ? run_routine(vm, routine_of(vm, proc), src, true)
                                 : vm_call(vm, proc, src, NULL, 0);
}

Value vm_call_method(Vm *vm, Value src, Text *name, const Value *arguments, uint32_t count) {
    return vm_call(vm, method_named(vm, src, name).proc, src, arguments, count);
}

Value vm_construct(Vm *vm, Value type, const Value *arguments, uint32_t count) {
    Proc *constructor;
    Value made = instantiate(vm, type, &(Arguments){arguments, count, NULL}, &constructor);
    vm_call(vm, constructor, made, arguments, count);
    return made;
}
