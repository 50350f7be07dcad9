/* The vars and procs of every datum, and questions about values and types. */
#include "builtins/builtins.h"

#include "builtins/files/files.h"
#include "vm/frame.h"

static Value do_nothing(Vm *vm, const NativeCall *call) {
    (void)vm, (void)call;
    return NULL_VALUE;
}

static Value erase(Vm *vm, const NativeCall *call) {
    vm_erase(vm, call->src);
    return NULL_VALUE;
}

static Value initial_type(Vm *vm, Class *class, const Var *var, Value assigned) {
    (void)vm, (void)var, (void)assigned;
    return type_value(class);
}

static Value initial_parent_type(Vm *vm, Class *class, const Var *var, Value assigned) {
    (void)var, (void)assigned;
    return class->type->parent == vm->options.tree->root ? NULL_VALUE
                                                         : type_value(vm_class(vm, class->type->parent));
}

static Value get_vars(Vm *vm, Object *object, const Var *var) {
    return list_value(vm_vars_list(vm, object, var->index));
}

bool refuse_to_set(Vm *vm, Object *object, const Var *var, Value value) {
    (void)object, (void)value;
    vm_error(vm, "%s cannot be changed", var->name->bytes);
    return false;
}

static Value call_own(Vm *vm, Object *object, const char *prefix, const Var *var, const Value *value) {
    Buffer name = {0};
    buffer_print(&name, "%s%s", prefix, var->name->bytes);
    return vm_call_method(vm, object_value(object), as_text(vm_text_from(vm, &name)), value, value != NULL);
}

Value get_by_proc(Vm *vm, Object *object, const Var *var) {
    return call_own(vm, object, "__get_", var, NULL);
}

bool set_by_proc(Vm *vm, Object *object, const Var *var, Value value) {
    call_own(vm, object, "__set_", var, &value);
    return !vm_failed(vm);
}

static Value is_of_kind(Vm *vm, const NativeCall *call) {
    (void)vm;
    return bool_value((int)kind_of(argument(call, 0)) == call->detail);
}

static Value is_file(Vm *vm, const NativeCall *call) {
    (void)vm;
    const VmHandle *handle = as_handle(argument(call, 0));
    return bool_value(as_path(argument(call, 0)) || (handle && handle->kind->is_file));
}

static Value is_path(Vm *vm, const NativeCall *call) {
    Value given = argument(call, 0);
    if (call->count < 2) {
        return bool_value(as_type(given) || as_proc(given));
    }
    Value ancestor = argument(call, 1);
    return bool_value(
        class_is_a(as_type(given), as_type(ancestor) ? as_type(ancestor) : vm_class_of(vm, ancestor)));
}

static Value length_of(Vm *vm, const NativeCall *call) {
    Value value = argument(call, 0);
    if (as_list(value) || as_text(value)) {
        return count_value(as_list(value) ? as_list(value)->count : as_text(value)->length);
    }
    if (as_path(value) || as_handle(value)) {
        return count_value(text_span(as_text(file_contents(vm, value))).length);
    }
    return as_object(value) && is_instance(value, vm_class_named(vm, "/vector")) ? vm_get(vm, value, "len")
                                                                                 : number_value(0);
}

/* It reads a type only if that has no class yet, since games ask for the same thousands again and again. */
static void add_subtypes(Vm *vm, List *types, const DmType *ancestor) {
    const Class *class = vm_class(vm, ancestor);
    uint32_t last = class ? class->last_order : 0;
    while (class && vm_list_append(vm, types, type_value(class)) && class->order < last) {
        const Class *next = vm->classes[class->order + 1];
        class = next ? next : vm_class(vm, class->type->next);
    }
}

/* For a path that ends with /proc or /verb. */
static void add_procs(Vm *vm, List *types, DmTarget group) {
    for (const DmProc *proc = group.type->procs; proc && vm_charge(vm, 1); proc = proc->next) {
        if (proc->flags & DM_DECLARED && !(proc->flags & DM_BUILT_IN) &&
            (group.group == DM_VERB_GROUP) == ((proc->flags & DM_VERB) != 0)) {
            vm_list_append(vm, types,
                           proc_value(vm_proc(vm, dm_find_proc(vm->options.tree, group.type, proc->name))));
        }
    }
}

static Value types_of(Vm *vm, const NativeCall *call) {
    const DmTree *tree = vm->options.tree;
    List *types = vm_list_new(vm);
    for (uint32_t i = 0; i < call->count && !vm_failed(vm); i++) {
        Value given = call->arguments[i];
        const Class *class = as_type(given) ? as_type(given) : vm_class_of(vm, given);
        DmTarget target = as_text(given) ? dm_resolve_path(tree, tree->root, text_span(as_text(given)))
                                         : (DmTarget){.type = class ? class->type : NULL};
        if (as_proc(given)) {
            vm_list_append(vm, types, given);
        } else if (target.type && target.group != DM_NO_GROUP && !target.proc) {
            add_procs(vm, types, target);
        } else if (target.type != tree->root && !target.proc) {
            add_subtypes(vm, types, target.type);
        }
    }
    return list_value(types);
}

static Value text_to_path(Vm *vm, const NativeCall *call) {
    const Text *text = as_text(argument(call, 0));
    Value found = vm_resolve_path(vm, text_span(text));
    const Proc *proc = as_proc(found);
    if (!proc) {
        return found;
    }
    /* A proc is found only by the path that declares it. */
    const DmProc *first = proc->source;
    while (first->earlier) {
        first = first->earlier;
    }
    return first->flags & DM_DECLARED && vm_to_text(vm, proc_value(vm_proc(vm, first))) == text ? found
                                                                                                : NULL_VALUE;
}

static Value has_call(Vm *vm, const NativeCall *call) {
    const Proc *proc = as_proc(argument(call, 1));
    Text *name = proc ? proc->name : as_text(argument(call, 1));
    return bool_value(vm_find_proc(vm, vm_class_of(vm, argument(call, 0)), name) != NULL);
}

static Value count_references(Vm *vm, const NativeCall *call) {
    (void)vm;
    Value value = argument(call, 0);
    /* The argument itself is one. */
    return count_value(is_counted(value) ? MAX(((const Counted *)pointer_in(value))->references, 1) - 1 : 0);
}

static Value crash(Vm *vm, const NativeCall *call) {
    return vm_error(vm, "%.1024s", text_span(vm_to_text(vm, argument(call, 0))).start);
}

static Value sleep_for(Vm *vm, const NativeCall *call) {
    vm_sleep(vm, as_number(argument(call, 0)));
    return NULL_VALUE;
}

static Value setting(Vm *vm, const char *text) {
    return text ? vm_text_of(vm, text) : NULL_VALUE;
}

/* A copy of how things stand, of this call and of those below it. */
static Value describe_call(Vm *vm, const NativeCall *call) {
    enum { MOST_CALLERS = 32 };
    Value first = NULL_VALUE;
    Value last = NULL_VALUE;
    for (uint32_t i = 0; i < MOST_CALLERS && !vm_failed(vm); i++) {
        const Frame *frame = vm_calling_frame(vm, (uint32_t)MAX(as_whole(argument(call, 0)), 0) + i);
        Value callee = object_value(frame ? vm_object_new(vm, vm_class_named(vm, "/callee")) : NULL);
        if (is_null(callee)) {
            break;
        }
        const Proc *proc = frame->routine->proc;
        Arguments arguments = frame_arguments(vm, frame);
        DmPlace place = frame_place(frame);
        vm_set(vm, callee, "proc", proc_value(proc));
        vm_set(vm, callee, "name", text_value(proc ? proc->name : NULL));
        vm_set(vm, callee, "desc", setting(vm, frame->routine->code->verb_desc));
        vm_set(vm, callee, "category", setting(vm, frame->routine->code->verb_category));
        vm_set(vm, callee, "file", vm_text_of(vm, place.file));
        vm_set(vm, callee, "line", count_value(place.line));
        vm_set(vm, callee, "src", frame->registers[REGISTER_SRC]);
        vm_set(vm, callee, "usr", frame->registers[REGISTER_USR]);
        vm_set(vm, callee, "args",
               list_value(frame->routine->code->uses_args
                              ? frame->args
                              : vm_list_of(vm, arguments.values, arguments.count)));
        if (i == 0) {
            first = callee;
        } else {
            vm_set(vm, last, "caller", callee);
        }
        last = callee;
    }
    return first;
}

const Family datum_family = {
    (const Native[]){{"/datum/proc/New()", do_nothing, .takes_any_names = true},
                     {"/datum/proc/Del()", .run = erase},
                     {"/proc/isnum(Val)", is_of_kind, .detail = VALUE_NUMBER},
                     {"/proc/istext(Val)", is_of_kind, .detail = VALUE_TEXT},
                     {"/proc/islist(Object)", is_of_kind, .detail = VALUE_LIST},
                     {"/proc/isfile(File)", .run = is_file},
                     {"/proc/ispath(Val, Type)", .run = is_path},
                     {"/proc/length(E)", .run = length_of},
                     {"/proc/lentext(T)", .run = length_of},
                     {"/proc/typesof(Type)", .run = types_of},
                     {"/proc/text2path(T)", .run = text_to_path},
                     {"/proc/hascall(Object, ProcName)", .run = has_call},
                     {"/proc/refcount(Object)", .run = count_references},
                     {"/proc/CRASH(Message)", .run = crash},
                     {"/proc/sleep(Delay)", .run = sleep_for},
                     {"/proc/__callee(below)", .run = describe_call},
                     {0}},
    (const Accessor[]){{NULL, "type", .set = refuse_to_set, .initial = initial_type},
                       {NULL, "parent_type", .set = refuse_to_set, .initial = initial_parent_type},
                       {NULL, "vars", get_vars, .set = refuse_to_set},
                       {0}}};
