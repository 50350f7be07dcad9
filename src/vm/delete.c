/* `del`. As BYOND does, it searches the world for references, so that reading a var need never check for one
 * that is gone. */
#include "vm/errors.h"
#include "vm/frame.h"
#include "vm/list.h"
#include "vm/object.h"
#include "vm/tasks.h"

enum { VALUES_A_STEP = 8 };

/* Its last instruction returns `.`. */
static void end_early(Frame *frame) {
    frame->next = &frame->routine->instructions[frame->routine->code->instruction_count - 1];
}

static void erase_from_frames(Vm *vm, Frame *frame, Value value) {
    for (; frame; frame = frame->caller) {
        const Code *code = frame->routine->code;
        if (frame->registers[REGISTER_SRC].bits == value.bits) {
            /* A proc ends with its object. */
            end_early(frame);
        }
        for (uint32_t i = 0; i < code->register_count; i++) {
            if (frame->registers[i].bits == value.bits) {
                vm_store(vm, &frame->registers[i], NULL_VALUE);
            }
        }
        vm_charge(vm, 1 + code->register_count / VALUES_A_STEP);
    }
}

static void erase_from_list(Vm *vm, List *list, Value value) {
    for (uint32_t i = 0; i < list->associations.capacity; i++) {
        if (list->associations.entries[i].value.bits == value.bits) {
            list_set_association(vm, list, list->associations.entries[i].key, NULL_VALUE);
        }
    }
    /* An alist's keys, and what a special list holds, go altogether. */
    uint32_t nulls = list->is_alist || list->kind ? 0 : 1;
    for (uint32_t i = list->count; i > 0; i--) {
        if (list->items[i - 1].bits == value.bits) {
            vm_list_splice(vm, list, i - 1, i, NULL, nulls);
        }
    }
    vm_charge(vm, (list->count + list->associations.capacity) / VALUES_A_STEP);
}

static void erase_from_object(Vm *vm, Object *object, Value value) {
    for (uint32_t i = 0; i < object->var_count; i++) {
        if (object->values[i].bits == value.bits) {
            vm_set_var_at(vm, object, i, NULL_VALUE);
        }
    }
    vm_charge(vm, object->var_count / VALUES_A_STEP);
}

static void erase_references(Vm *vm, Value value) {
    const Counted *counted = pointer_in(value);
    erase_from_frames(vm, vm->frame, value);
    for (uint32_t i = 0; i < vm->sleeping.count && counted->references > 0; i++) {
        erase_from_frames(vm, vm->sleeping.tasks[i].frame, value);
    }
    for (Var *var = vm->statics; var && counted->references > 0 && vm_charge(vm, 1); var = var->next_static) {
        if (var->value.bits == value.bits && !(var->declaration->flags & DM_CONST)) {
            vm_set_static(vm, var, NULL_VALUE);
        }
    }
    for (uint32_t id = vm->container_count - 1; id > 0 && counted->references > 0 && vm_charge(vm, 1); id--) {
        Value holder = vm_container_at(vm, id);
        if (as_list(holder)) {
            erase_from_list(vm, as_list(holder), value);
        } else if (as_object(holder)) {
            erase_from_object(vm, as_object(holder), value);
        }
    }
}

void vm_erase(Vm *vm, Value value) {
    Object *object = as_object(value);
    if (!object) {
        if (as_list(value) && !as_list(value)->kind) {
            erase_references(vm, value);
        }
        return;
    }
    if (object->is_deleted || object == vm->world ||
        (is_marked(vm, &object->head) && !journal_deletion(vm, object))) {
        return;
    }
    object->is_deleted = true;
    vm->options.hooks->deleting(vm, object);
    erase_references(vm, value);
}

/* The world itself stays, so that its host can still read it or roll it back. */
static void end_every_proc(Vm *vm) {
    tasks_clear(vm, &vm->sleeping);
    for (Frame *frame = vm->frame; frame; frame = frame->caller) {
        end_early(frame);
    }
}

void vm_delete(Vm *vm, Value value) {
    const Object *object = as_object(value);
    if (object && object->class->own_del && !object->is_deleted) {
        vm_call(vm, object->class->own_del, value, NULL, 0);
    } else {
        vm_erase(vm, value);
    }
    if (object && object == vm->world) {
        end_every_proc(vm);
    }
}
