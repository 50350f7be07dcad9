#include "vm/frame.h"

#include "base/util.h"
#include "vm/errors.h"
#include "vm/list.h"
#include "vm/object.h"

static ptrdiff_t parameter_named(const Routine *routine, Value name) {
    for (ptrdiff_t i = 0; i < routine->parameter_count; i++) {
        if (routine->parameters[i].bits == name.bits) {
            return i;
        }
    }
    return -1;
}

/* An override whose parameters end in `...` also takes the names of the proc that it overrides. */
static ptrdiff_t place_of(Vm *vm, const Routine *routine, Value name) {
    ptrdiff_t place = parameter_named(routine, name);
    while (place < 0 && routine && routine->proc && routine->proc->source->parameters) {
        const char *parameters = routine->proc->source->parameters;
        size_t length = strcspn(parameters, ")");
        bool is_open = length > 3 && memcmp(parameters + length - 3, "...", 3) == 0;
        routine = is_open
                      ? routine_of(vm, vm_proc(vm, dm_parent_proc(vm->options.tree, routine->proc->source)))
                      : NULL;
        place = routine ? parameter_named(routine, name) : -1;
    }
    return place;
}

/* Each argument in its parameter's place. Those with other names go to `others`, if that is given. */
static List *in_order(Vm *vm, const Routine *routine, const Arguments *arguments, List **others) {
    List *ordered = vm_list_new(vm);
    for (uint32_t i = 0; i < arguments->count && !vm_failed(vm); i++) {
        Value name = arguments->names[i];
        ptrdiff_t place = is_null(name) ? (ptrdiff_t)i : place_of(vm, routine, name);
        if (place >= 0) {
            if (vm_list_resize(vm, ordered, MAX(ordered->count, (uint32_t)place + 1))) {
                vm_store(vm, &ordered->items[place], arguments->values[i]);
            }
        } else if (others) {
            *others = *others ? *others : vm_list_new(vm);
            vm_list_associate(vm, *others, name, arguments->values[i]);
        } else {
            vm_error(vm, "bad arg name '%.200s' for %s()", text_span(as_text(name)).start,
                     routine->proc ? routine->proc->name->bytes : "");
        }
    }
    return vm_failed(vm) ? NULL : ordered;
}

/* NULL if the frame needs no list. */
static List *args_for(Vm *vm, const Routine *routine, const Value *values, uint32_t count) {
    if (routine->uses_args) {
        List *args = vm_list_of(vm, values, count);
        return vm_list_resize(vm, args, MAX(count, routine->parameter_count)) ? args : NULL;
    }
    return count > routine->parameter_count
               ? vm_list_of(vm, values + routine->parameter_count, count - routine->parameter_count)
               : NULL;
}

const Handler *frame_handler(const Frame *frame) {
    const Code *code = frame->routine->code;
    uint32_t at = frame_position(frame);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        if (code->handlers[i].start <= at && at < code->handlers[i].end) {
            return &code->handlers[i];
        }
    }
    return NULL;
}

/* As in BYOND, a `try` can catch this. Without one the run stops, or each caller would only go down again. */
static void refuse_depth(Vm *vm) {
    const Frame *catcher = vm->frame;
    while (catcher && !frame_handler(catcher) && vm_charge(vm, 1)) {
        catcher = catcher->caller;
    }
    lk_error error;
    error_set(&error, LK_ERROR_LIMIT, "the limit of %u calls within one another is reached",
              vm->options.most_depth);
    if (catcher) {
        vm_pass_on(vm, &error);
    } else {
        vm_stop(vm, error.status, "%s", error.message);
    }
}

Frame *frame_push(Vm *vm, Routine *routine, Value src, const Arguments *arguments) {
    const List *ordered = arguments->names ? in_order(vm, routine, arguments, NULL) : NULL;
    const Value *values = ordered ? ordered->items : arguments->values;
    uint32_t count = ordered ? ordered->count : arguments->count;
    List *args = args_for(vm, routine, values, count);
    if (vm->depth >= vm->options.most_depth) {
        refuse_depth(vm);
    }
    Frame *frame = vm_failed(vm) ? NULL : vm_allocate(vm, frame_size(routine));
    if (!frame) {
        return NULL;
    }
    uint32_t given = routine->uses_args ? 0 : MIN(count, routine->parameter_count);
    copy_values(frame->registers + REGISTER_PARAMETERS, values, given);
    frame_begin(vm, frame, routine, src, given);
    frame->args = args;
    vm_retain(list_value(args));
    return frame;
}

Frame *frame_copy(Vm *vm, const Frame *frame) {
    Frame *copy = vm_allocate(vm, frame_size(frame->routine));
    if (!copy) {
        return NULL;
    }
    memcpy(copy, frame, frame_size(frame->routine));
    copy->caller = NULL;
    vm_retain(list_value(copy->args));
    for (uint32_t i = 0; i < frame->routine->register_count; i++) {
        vm_retain(copy->registers[i]);
    }
    return copy;
}

Arguments frame_arguments(Vm *vm, const Frame *frame) {
    const Routine *routine = frame->routine;
    if (!frame->args) {
        return (Arguments){frame->registers + REGISTER_PARAMETERS, routine->parameter_count, NULL};
    }
    /* A copy, since a native may change the list that it was given its arguments in. */
    List *all = vm_list_of(vm, frame->registers + REGISTER_PARAMETERS,
                           routine->uses_args ? 0 : routine->parameter_count);
    if (!all || !vm_list_splice(vm, all, all->count, all->count, frame->args->items, frame->args->count)) {
        return (Arguments){0};
    }
    return (Arguments){all->items, all->count, NULL};
}

Arguments arguments_from_list(Vm *vm, Value list) {
    const List *given = as_list(list);
    if (!given && !is_null(list)) {
        vm_error(vm, "arglist() needs a list, not %s", vm_shown(vm, list));
    }
    List *values = given ? vm_list_of(vm, given->items, given->count) : NULL;
    List *names = values && given->associations.count > 0 ? vm_list_new(vm) : NULL;
    if (!values || (names && !vm_list_resize(vm, names, values->count))) {
        return (Arguments){0};
    }
    for (uint32_t i = 0; names && i < values->count; i++) {
        Value value =
            as_text(given->items[i]) ? map_get(&given->associations, given->items[i]) : ABSENT_VALUE;
        if (!is_absent(value)) {
            vm_store(vm, &names->items[i], given->items[i]);
            vm_store(vm, &values->items[i], value);
        }
    }
    return (Arguments){values->items, values->count, names ? names->items : NULL};
}

Value call_native(Vm *vm, Proc *proc, Value src, const Arguments *arguments) {
    NativeCall call = {src, arguments->values, arguments->count, .detail = proc->native->detail};
    if (arguments->names) {
        const Routine *declared = routine_of(vm, proc);
        const List *ordered =
            declared ? in_order(vm, declared, arguments, proc->native->takes_any_names ? &call.named : NULL)
                     : NULL;
        if (!ordered) {
            return NULL_VALUE;
        }
        call.arguments = ordered->items;
        call.count = ordered->count;
    }
    profile_call(vm, proc);
    Value result = proc->native->run(vm, &call);
    profile_settle(vm, proc);
    return result;
}

static Value new_alist(Vm *vm, const Arguments *arguments) {
    List *list = vm_list_new(vm);
    if (list) {
        list->is_alist = true;
    }
    if (arguments->count > 0 && as_list(arguments->values[0])) {
        vm_list_add(vm, list, arguments->values[0]);
    }
    return list_value(list);
}

Value instantiate(Vm *vm, Value type, Arguments *arguments, Proc **constructor) {
    *constructor = NULL;
    Value resolved = as_text(type) ? vm_resolve_path(vm, text_span(as_text(type))) : type;
    Class *class = as_type(resolved);
    if (!class) {
        /* `new` of a verb hands it to clients. */
        return as_proc(resolved) ? resolved
                                 : vm_error(vm, "Cannot create objects of type %s.", vm_shown(vm, type));
    }
    if (class_is_a(class, vm->list_class)) {
        return class_is_a(class, vm->alist_class) ? new_alist(vm, arguments)
                                                  : vm_list_of_sizes(vm, arguments->values, arguments->count);
    }
    Object *object = vm->options.hooks->construct(vm, class, arguments);
    *constructor = object ? vm_find_proc(vm, object->class, vm->names.new) : NULL;
    return object_value(object);
}
