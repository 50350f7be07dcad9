#include "vm/instructions.h"

#include "vm/errors.h"
#include "vm/format.h"
#include "vm/list.h"
#include "vm/object.h"
#include "vm/operators.h"
#include "vm/tasks.h"

void execute_set_argument(Vm *vm, List *args, uint32_t index, Value value) {
    if (index < args->count || vm_list_resize(vm, args, index + 1)) {
        vm_list_set_item(vm, args, index, value);
    }
}

Value execute_pointer(Vm *vm, Value list, Value key) {
    Value made = object_value(vm_object_new(vm, vm_class_named(vm, "/__pointer")));
    vm_set(vm, made, "__holder", list);
    vm_set(vm, made, "__key", key);
    return made;
}

/* What is no pointer stands for itself. */
Value execute_get_pointed(Vm *vm, Value pointer) {
    return is_instance(pointer, vm_class_named(vm, "/__pointer"))
               ? vm_index(vm, vm_get(vm, pointer, "__holder"), vm_get(vm, pointer, "__key"))
               : pointer;
}

void execute_set_pointed(Vm *vm, Value pointer, Value value) {
    if (is_instance(pointer, vm_class_named(vm, "/__pointer"))) {
        vm_set_index(vm, vm_get(vm, pointer, "__holder"), vm_get(vm, pointer, "__key"), value);
    } else {
        vm_error(vm, "%s is not a pointer", vm_shown(vm, pointer));
    }
}

static List *instances_of(Vm *vm, const Class *class) {
    List *list = vm_list_new(vm);
    vm_charge(vm, vm->container_count / 4);
    for (uint32_t id = 1; id < vm->container_count && !vm_failed(vm); id++) {
        Value each = vm_container_at(vm, id);
        if (is_instance(each, class) && !as_object(each)->is_deleted &&
            as_object(each)->head.counted.references > 0) {
            vm_list_append(vm, list, each);
        }
    }
    return list;
}

void execute_iterate(Vm *vm, Value *loop, Value over, int how) {
    List *list = how == ITERATE_INSTANCES ? instances_of(vm, as_type(over)) : vm_items_of(vm, over);
    if (list && list->count == 0) {
        list = NULL;
    } else if (list && how != ITERATE_INSTANCES) {
        list = how == ITERATE_PAIRS ? vm_list_copy(vm, list, 0, list->count)
                                    : vm_list_of(vm, list->items, list->count);
    }
    if (list && how == ITERATE_PAIRS) {
        /* So that a number is looked up as a key, and not as a place. */
        list->is_alist = true;
    }
    vm_store(vm, &loop[0], list_value(list));
    vm_store(vm, &loop[1], number_value(0));
}

void execute_gather(Vm *vm, Frame *frame, const Instruction *now) {
    Value *given = frame->registers + now->b;
    uint32_t count = (uint32_t)now->c;
    Value result;
    if (now->op == OP_FORMAT) {
        result = vm_format(vm, text_span(as_text(routine_constants(frame->routine)[~now->d])), given, count);
    } else if (now->op == OP_ARRAY) {
        result = vm_list_of_sizes(vm, given, count);
    } else {
        result = list_value(vm_list_of(vm, given, count));
        if (as_list(result)) {
            as_list(result)->is_alist = now->d == 1;
        }
    }
    clear_values(vm, given, count);
    if (!vm_failed(vm)) {
        vm_store(vm, &frame->registers[now->a], result);
    }
}

/* In a list's literal, a number before = is a place, and the list grows to reach it. */
void execute_associate(Vm *vm, List *list, Value key, Value value) {
    if (!list || !is_number(key) || list->is_alist) {
        vm_list_associate(vm, list, key, value);
    } else if (as_whole(key) <= (int32_t)list->count || vm_list_resize(vm, list, (uint32_t)as_whole(key))) {
        vm_list_set_index(vm, list, key, value);
    }
}

void execute_spawn(Vm *vm, Frame *frame, const Instruction *now, Value delay) {
    const Instruction *after = frame->next;
    tasks_spawn(vm, as_number(delay));
    /* Unless what ran at once has deleted src. */
    if (frame->next == after) {
        frame->next = frame->routine->instructions + now->d;
    }
}
