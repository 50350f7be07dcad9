/* Runs instructions. The common cases of each are here, and the rest are a call away. */
#include "vm/calls.h"
#include "vm/errors.h"
#include "vm/format.h"
#include "vm/list.h"
#include "vm/object.h"
#include "vm/operators.h"
#include "vm/tasks.h"

/* A run within a run takes about 1 KiB of C's stack. */
enum { MOST_RUNS = 200, ITERATE_ASSOCIATIONS = 1, ITERATE_INSTANCES = 2 };

#define INLINE static inline __attribute__((always_inline))

/* The running frame, where the compiler can keep it in the processor's registers. */
typedef struct {
    Vm *vm;
    Frame *frame;
    SiteCache *sites;
    const Value *constants;
    const Instruction *first, *now;
} Running;

/* What must follow an instruction. */
typedef enum {
    GO_ON,  /* It cannot have failed, jumped or let go of a var's value. */
    JUMP,   /* To its target. */
    ATTEND, /* Anything may have happened, but the same frame is running. */
    LEAVE
} Flow;

INLINE Value operand(const Running *running, int index) {
    return (index < 0 ? running->constants : running->frame->registers)[index];
}

INLINE void give(const Running *running, Value result) {
    vm_store(running->vm, &running->frame->registers[running->now->a], result);
}

/* A failed instruction leaves its register alone. */
INLINE void give_unless_failed(const Running *running, Value result) {
    if (!vm_failed(running->vm)) {
        give(running, result);
    }
}

INLINE Flow jump_if(bool condition) {
    return condition ? JUMP : GO_ON;
}

INLINE Var *global_at(const Running *running) {
    SiteCache *site = &running->sites[running->now->d];
    if (!site->var) {
        site->var = vm_var(running->vm, running->frame->routine->code->sites[running->now->d].global);
    }
    return site->var;
}

INLINE void get_global(const Running *running) {
    const Var *var = global_at(running);
    give(running, var ? var->value : NULL_VALUE);
}

INLINE void set_global(const Running *running) {
    Var *var = global_at(running);
    if (var) {
        vm_set_static(running->vm, var, operand(running, running->now->c));
    }
}

/* A var has one index in all types below its owner, so one site serves them all. */
static bool remember_var(Vm *vm, SiteCache *site, const Object *object) {
    Var *var = vm_find_var(vm, object->class, site->name);
    if (var) {
        const DmType *owner = var->declaration->owner;
        site->var = var;
        site->index = var->is_static || (var->accessor && var->accessor->get) ? NO_INDEX : var->index;
        site->first = owner->order;
        site->span = owner->last_order - owner->order + 1;
    }
    return var != NULL;
}

INLINE bool site_fits(Vm *vm, SiteCache *site, const Object *object) {
    return object && (object->order - site->first < site->span || remember_var(vm, site, object));
}

INLINE Flow get_var(const Running *running) {
    Value holder = operand(running, running->now->b);
    Object *object = as_object(holder);
    SiteCache *site = &running->sites[running->now->d];
    bool fits = site_fits(running->vm, site, object);
    if (fits && site->index != NO_INDEX) {
        give(running, object->values[site->index]);
        return GO_ON;
    }
    give_unless_failed(running, fits ? vm_read(running->vm, object, site->var)
                                     : vm_get_var(running->vm, holder, site->name));
    return ATTEND;
}

INLINE void set_var(const Running *running) {
    Value holder = operand(running, running->now->b);
    SiteCache *site = &running->sites[running->now->d];
    if (site_fits(running->vm, site, as_object(holder))) {
        vm_write(running->vm, as_object(holder), site->var, operand(running, running->now->c));
    } else {
        vm_set_var(running->vm, holder, site->name, operand(running, running->now->c));
    }
}

static Value argument_at(const Frame *frame, int index) {
    return (uint32_t)index < frame->args->count ? frame->args->items[index] : NULL_VALUE;
}

static void set_argument(Vm *vm, List *args, uint32_t index, Value value) {
    if (index < args->count || vm_list_resize(vm, args, index + 1)) {
        vm_list_set_item(vm, args, index, value);
    }
}

static Value new_pointer(Vm *vm, Value list, Value key) {
    Value made = object_value(vm_object_new(vm, vm_class_named(vm, "/__pointer")));
    vm_set(vm, made, "__holder", list);
    vm_set(vm, made, "__key", key);
    return made;
}

/* What is no pointer stands for itself. */
static Value get_pointed(Vm *vm, Value pointer) {
    return is_instance(pointer, vm_class_named(vm, "/__pointer"))
               ? vm_index(vm, vm_get(vm, pointer, "__holder"), vm_get(vm, pointer, "__key"))
               : pointer;
}

static void set_pointed(Vm *vm, Value pointer, Value value) {
    if (is_instance(pointer, vm_class_named(vm, "/__pointer"))) {
        vm_set_index(vm, vm_get(vm, pointer, "__holder"), vm_get(vm, pointer, "__key"), value);
    } else {
        vm_error(vm, "%s is not a pointer", vm_shown(vm, pointer));
    }
}

/* `op` is a constant, so all but its own case fall away. */
INLINE Flow arithmetic(const Running *running, Opcode op) {
    Value left = operand(running, running->now->b);
    Value right = operand(running, running->now->c);
    if (is_number(left) && is_number(right)) {
        give(running, on_two_numbers(op, as_number(left), as_number(right)));
        return GO_ON;
    }
    give_unless_failed(running, vm_binary(running->vm, op, left, right, running->now->d == 1));
    return ATTEND;
}

static bool is_in(Vm *vm, Value value, Value holder) {
    List *list = vm_items_of(vm, holder);
    return list && vm_list_has(vm, list, value);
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

static void iterate(Vm *vm, Value *loop, Value over, int how) {
    List *list = how == ITERATE_INSTANCES ? instances_of(vm, as_type(over)) : vm_items_of(vm, over);
    if (list && list->count == 0) {
        list = NULL;
    } else if (list && how != ITERATE_INSTANCES) {
        list = how == ITERATE_ASSOCIATIONS ? vm_list_copy(vm, list, 0, list->count)
                                           : vm_list_of(vm, list->items, list->count);
    }
    if (list && how == ITERATE_ASSOCIATIONS) {
        /* So that a number is looked up as a key, and not as a place. */
        list->is_alist = true;
    }
    vm_store(vm, &loop[0], list_value(list));
    vm_store(vm, &loop[1], number_value(0));
}

INLINE Flow next_item(const Running *running) {
    Value *loop = running->frame->registers + running->now->a;
    const List *list = as_list(loop[0]);
    uint32_t at = (uint32_t)as_number(loop[1]);
    bool is_over = !list || at >= list->count;
    loop[1] = count_value(at + 1);
    vm_store(running->vm, &running->frame->registers[running->now->b],
             is_over ? NULL_VALUE : list->items[at]);
    return jump_if(is_over);
}

INLINE Flow next_number(const Running *running) {
    Value *loop = running->frame->registers + running->now->a;
    float now = as_number(loop[0]);
    float by = as_number(loop[2]);
    bool is_over = !(by < 0 ? now >= as_number(loop[1]) : now <= as_number(loop[1]));
    if (!is_over) {
        vm_store(running->vm, &running->frame->registers[running->now->b], number_value(now));
        vm_store(running->vm, &loop[0], number_value(now + by));
    }
    return jump_if(is_over);
}

/* OP_LIST, OP_ARRAY and OP_FORMAT. */
static void gather(Vm *vm, Frame *frame, const Instruction *now) {
    Value *given = frame->registers + now->b;
    uint32_t count = (uint32_t)now->c;
    Value result;
    if (now->op == OP_FORMAT) {
        result = vm_format(vm, text_span(as_text(frame->routine->constants[~now->d])), given, count);
    } else if (now->op == OP_ARRAY) {
        result = vm_list_of_sizes(vm, given, count);
    } else {
        result = list_value(vm_list_of(vm, given, count));
        if (as_list(result)) {
            as_list(result)->is_alist = now->d == 1;
        }
    }
    clear_registers(vm, given, now->c);
    if (!vm_failed(vm)) {
        vm_store(vm, &frame->registers[now->a], result);
    }
}

/* In a list's literal, a number before = is a place, and the list grows to reach it. */
static void associate(Vm *vm, List *list, Value key, Value value) {
    if (!list || !is_number(key) || list->is_alist) {
        vm_list_associate(vm, list, key, value);
    } else if (as_whole(key) <= (int32_t)list->count || vm_list_resize(vm, list, (uint32_t)as_whole(key))) {
        vm_list_set_index(vm, list, key, value);
    }
}

static void spawn(Vm *vm, Frame *frame, const Instruction *now, Value delay) {
    const Instruction *after = frame->next;
    tasks_spawn(vm, as_number(delay));
    /* Unless what ran at once has deleted src. */
    if (frame->next == after) {
        frame->next = frame->routine->code->instructions + now->d;
    }
}

#define A operand(running, now->a)
#define B operand(running, now->b)
#define C operand(running, now->c)

INLINE Flow execute(const Running *running) {
    Vm *vm = running->vm;
    Frame *frame = running->frame;
    const Instruction *now = running->now;
    // clang-format off
    switch ((Opcode)now->op) {
    case OP_MOVE: give(running, B); break;
    case OP_CLEAR: clear_registers(vm, frame->registers + now->a, now->b); break;
    case OP_GET_GLOBAL: get_global(running); break;
    case OP_SET_GLOBAL: set_global(running); break;
    case OP_GET_VAR: return get_var(running);
    case OP_SET_VAR: set_var(running); break;
    case OP_GET_NAMED: give_unless_failed(running, vm_get_var(vm, B, as_text(C))); break;
    case OP_SET_NAMED: vm_set_var(vm, A, as_text(B), C); break;
    case OP_GET_INDEX: give_unless_failed(running, vm_index(vm, B, C)); break;
    case OP_SET_INDEX: vm_set_index(vm, A, B, C); break;
    case OP_INITIAL: give_unless_failed(running, vm_initial_of(vm, B, as_text(C))); break;
    case OP_ISSAVED: give_unless_failed(running, vm_is_saved(vm, B, as_text(C))); break;
    case OP_ARGS: give(running, list_value(frame->args)); return GO_ON;
    case OP_GET_ARGUMENT: give(running, argument_at(frame, now->b)); return GO_ON;
    case OP_SET_ARGUMENT: set_argument(vm, frame->args, (uint32_t)now->b, C); break;
    case OP_POINTER: give_unless_failed(running, new_pointer(vm, B, C)); break;
    case OP_GET_POINTED: give_unless_failed(running, get_pointed(vm, B)); break;
    case OP_SET_POINTED: set_pointed(vm, B, C); break;

    case OP_ADD: return arithmetic(running, OP_ADD);
    case OP_SUBTRACT: return arithmetic(running, OP_SUBTRACT);
    case OP_LESS: return arithmetic(running, OP_LESS);
    case OP_LESS_OR_EQUAL: return arithmetic(running, OP_LESS_OR_EQUAL);
    case OP_GREATER: return arithmetic(running, OP_GREATER);
    case OP_GREATER_OR_EQUAL: return arithmetic(running, OP_GREATER_OR_EQUAL);
    case OP_MULTIPLY: return arithmetic(running, OP_MULTIPLY);
    case OP_AND: return arithmetic(running, OP_AND);
    case OP_OR: return arithmetic(running, OP_OR);
    case OP_DIVIDE: case OP_MODULO: case OP_REAL_MODULO: case OP_POWER: case OP_XOR: case OP_SHIFT_LEFT: case OP_SHIFT_RIGHT:
    case OP_COMPARE: case OP_EQUIVALENT: case OP_NOT_EQUIVALENT: case OP_ASSIGN_INTO:
        give_unless_failed(running, vm_binary(vm, now->op, B, C, now->d == 1)); break;
    case OP_NEGATE: case OP_INVERT: case OP_INCREMENT: case OP_DECREMENT:
        give_unless_failed(running, vm_unary(vm, now->op, B)); break;

    case OP_NOT: give(running, bool_value(!is_true(B))); return GO_ON;
    case OP_EQUAL: give(running, bool_value(is_equal(B, C))); return GO_ON;
    case OP_UNEQUAL: give(running, bool_value(!is_equal(B, C))); return GO_ON;
    case OP_IN: give_unless_failed(running, bool_value(is_in(vm, B, C))); break;
    case OP_IN_RANGE: give(running, bool_value(vm_in_range(vm, B, C, frame->registers[now->c + 1]))); break;
    case OP_ISTYPE: give(running, bool_value(vm_is_type(vm, B, C))); return GO_ON;

    case OP_JUMP: return jump_if(true);
    case OP_JUMP_IF: return jump_if(is_true(B));
    case OP_JUMP_UNLESS: return jump_if(!is_true(B));
    case OP_JUMP_IF_EQUAL: return jump_if(is_equal(B, C));
    case OP_JUMP_IF_UNEQUAL: return jump_if(!is_equal(B, C));
    case OP_ITERATE: iterate(vm, frame->registers + now->a, B, now->c); break;
    case OP_NEXT: return next_item(running);
    case OP_NEXT_NUMBER: return next_number(running);

    case OP_LIST: case OP_ARRAY: case OP_FORMAT: gather(vm, frame, now); break;
    case OP_APPEND: vm_list_append(vm, as_list(A), C); break;
    case OP_ASSOCIATE: associate(vm, as_list(A), B, C); break;

    case OP_CALL: case OP_CALL_SELF: case OP_CALL_PARENT: case OP_CALL_AGAIN:
    case OP_CALL_METHOD: case OP_NEW: case OP_CALL_PATH: case OP_CALL_DYNAMIC:
        execute_call(vm, frame, now); return vm->frame == frame ? ATTEND : LEAVE;
    case OP_RETURN: frame_return(vm, B); return LEAVE;
    case OP_SPAWN: spawn(vm, frame, now, B); break;
    case OP_THROW: vm_throw(vm, B); break;
    case OP_DELETE: vm_delete(vm, B); break;
    default: __builtin_unreachable();
    }
    // clang-format on
    return ATTEND;
}

static bool needs_attention(const Vm *vm) {
    return vm->unused || vm->signal != SIGNAL_NONE || vm->steps_left < 0;
}

static void run_frame(Vm *vm) {
    Frame *frame = vm->frame;
    const Routine *routine = frame->routine;
    Running running = {vm,         frame, routine->sites, routine->constants, routine->code->instructions,
                       frame->next};
    for (int64_t steps = 1;; steps++) {
        frame->next = running.now + 1;
        Flow flow = execute(&running);
        if (flow == GO_ON) {
            running.now++;
            continue;
        }
        vm->steps_left -= steps;
        steps = 0;
        if (flow == JUMP) {
            frame->next = running.first + running.now->d;
        }
        if (flow == LEAVE || needs_attention(vm)) {
            return;
        }
        running.now = frame->next;
    }
}

static void abandon_frames(Vm *vm, const Frame *kept, const Frame *below) {
    while (vm->frame != kept && vm->frame != below) {
        frame_return(vm, NULL_VALUE);
    }
}

/* With no `try` anywhere, only the failing proc ends, and its caller goes on. */
static void unwind(Vm *vm, const Frame *below) {
    Frame *catcher = vm->frame;
    bool is_within = true;
    for (; catcher && !frame_handler(catcher); catcher = catcher->caller) {
        is_within &= catcher->caller != below;
        vm->steps_left--;
    }
    if (!catcher) {
        report_uncaught(vm);
        frame_return(vm, vm->frame->registers[REGISTER_RESULT]);
    } else if (is_within) {
        Value exception = take_exception(vm);
        abandon_frames(vm, catcher, below);
        const Handler *handler = frame_handler(catcher);
        vm_store(vm, &catcher->registers[handler->exception], exception);
        catcher->next = catcher->routine->code->instructions + handler->target;
    } else {
        abandon_frames(vm, below, below);
    }
}

static void attend(Vm *vm, const Frame *below, bool is_outermost) {
    vm_charge(vm, 0);
    if (vm->signal == SIGNAL_SLEEP) {
        vm->signal = SIGNAL_NONE;
        tasks_put_to_sleep(vm);
    } else if (vm->signal == SIGNAL_ERROR || vm->signal == SIGNAL_THROW) {
        unwind(vm, below);
    } else if (vm->signal == SIGNAL_STOP) {
        abandon_frames(vm, below, below);
    } else if (is_outermost) {
        heap_collect(vm);
    } else {
        heap_put_off(vm);
    }
}

void interpret(Vm *vm, const Frame *below, bool is_outermost) {
    if (++vm->runs > MOST_RUNS) {
        vm_stop(vm, LK_ERROR_LIMIT, "the limit of %d calls within built-ins and initial values is reached",
                MOST_RUNS);
    }
    while (vm->frame != below) {
        if (needs_attention(vm)) {
            attend(vm, below, is_outermost);
        } else {
            run_frame(vm);
        }
    }
    vm->runs--;
    /* So that the caller's next pause frees what this run could not. */
    if (vm->runs == 1 && !vm->unused) {
        vm->unused = vm->put_off;
        vm->put_off = NULL;
    }
}
