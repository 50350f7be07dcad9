#include "vm/tasks.h"

#include "base/util.h"
#include "vm/errors.h"
#include "vm/list.h"
#include "vm/profile.h"

#include <math.h>

static void free_chain(Vm *vm, Frame *frame) {
    while (frame) {
        Frame *caller = frame->caller;
        frame_free(vm, frame);
        frame = caller;
    }
}

static bool is_earlier(const Task *a, const Task *b) {
    return a->wake_at < b->wake_at || (a->wake_at == b->wake_at && a->turn < b->turn);
}

/* Takes over the frames. */
static bool enqueue(Vm *vm, TaskQueue *queue, Task task) {
    if (queue->count == queue->capacity) {
        uint32_t capacity = MAX(queue->capacity * 2, 16);
        Task *grown = vm_reallocate(vm, queue->tasks, queue->capacity * sizeof task, capacity * sizeof task);
        if (!grown) {
            free_chain(vm, task.frame);
            return false;
        }
        queue->tasks = grown;
        queue->capacity = capacity;
    }
    uint32_t at = queue->count++;
    for (; at > 0 && is_earlier(&task, &queue->tasks[(at - 1) / 2]); at = (at - 1) / 2) {
        queue->tasks[at] = queue->tasks[(at - 1) / 2];
    }
    queue->tasks[at] = task;
    return true;
}

static Task dequeue(TaskQueue *queue) {
    Task first = queue->tasks[0];
    Task last = queue->tasks[--queue->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < queue->count; child = 2 * at + 1) {
        child += child + 1 < queue->count && is_earlier(&queue->tasks[child + 1], &queue->tasks[child]);
        if (!is_earlier(&queue->tasks[child], &last)) {
            break;
        }
        queue->tasks[at] = queue->tasks[child];
        at = child;
    }
    queue->tasks[at] = last;
    return first;
}

/* A wait lasts whole ticks. The margin forgives a float's error in a multiple of tick_lag. */
static void schedule(Vm *vm, Frame *frame, float deciseconds) {
    double lag = vm->counters.tick_lag;
    double ticks = deciseconds > 0 ? fmax(ceil(deciseconds / lag - 1e-4), 1) : 0;
    enqueue(vm, &vm->sleeping, (Task){frame, vm->counters.time + ticks * lag, vm->counters.turns++});
}

void vm_sleep(Vm *vm, float deciseconds) {
    /* A negative sleep only yields to a backlog, and there never is one. */
    if (vm->signal == SIGNAL_NONE && !(deciseconds < 0)) {
        vm->signal = SIGNAL_SLEEP;
        vm->sleep_for = deciseconds;
    }
}

void tasks_put_to_sleep(Vm *vm) {
    Frame *top = vm->frame;
    Frame *bottom = top;
    uint32_t count = 1;
    for (; !bottom->is_entry && bottom->routine->code->waits; bottom = bottom->caller) {
        count++;
    }
    frame_hand_back(vm, bottom, bottom->registers[REGISTER_RESULT], count);
    bottom->caller = NULL;
    bottom->is_entry = true;
    /* The limit is checked once it wakes, when it has a trace to show. */
    vm->steps_left -= count;
    schedule(vm, top, vm->sleep_for);
}

/* Runs a chain of frames on top of whatever is running. */
static void resume(Vm *vm, Frame *top) {
    Frame *below = vm->frame;
    Frame *bottom = top;
    for (vm->depth++; bottom->caller; bottom = bottom->caller) {
        vm->depth++;
    }
    profile_settle(vm, NULL);
    bottom->caller = below;
    vm->frame = top;
    interpret(vm, below, !below);
    vm_store(vm, &vm->returned, NULL_VALUE);
}

void tasks_spawn(Vm *vm, float deciseconds) {
    Frame *copy = frame_copy(vm, vm->frame);
    if (!copy) {
        return;
    }
    copy->is_entry = true;
    copy->is_awaited = false;
    if (copy->args) {
        Value args = list_value(copy->args);
        vm_store(vm, &args, list_value(vm_list_copy(vm, copy->args, 0, copy->args->count)));
        copy->args = as_list(args);
    }
    if (deciseconds < 0) {
        resume(vm, copy);
    } else {
        schedule(vm, copy, deciseconds);
    }
}

static bool wake_next(Vm *vm, double latest) {
    if (vm_failed(vm) || vm->sleeping.count == 0 || vm->sleeping.tasks[0].wake_at > latest) {
        return false;
    }
    Task task = dequeue(&vm->sleeping);
    vm->counters.time = fmax(vm->counters.time, task.wake_at);
    resume(vm, task.frame);
    return true;
}

bool vm_run_until(Vm *vm, double time) {
    while (wake_next(vm, time)) {
    }
    return !vm_failed(vm);
}

Value vm_call_and_wait(Vm *vm, Proc *proc, Value src, const Value *arguments, uint32_t count) {
    if (!proc || proc->native) {
        return vm_call(vm, proc, src, arguments, count);
    }
    Routine *routine = routine_of(vm, proc);
    Frame *frame = routine ? frame_push(vm, routine, src, &(Arguments){arguments, count, NULL}) : NULL;
    if (!frame) {
        return NULL_VALUE;
    }
    frame->is_entry = frame->is_awaited = true;
    vm_store(vm, &vm->awaited, ABSENT_VALUE);
    interpret(vm, NULL, true);
    while (is_absent(vm->awaited) && wake_next(vm, INFINITY)) {
    }
    Value result = is_absent(vm->awaited) ? NULL_VALUE : vm->awaited;
    vm_store(vm, &vm->awaited, NULL_VALUE);
    vm_store(vm, &vm->returned, NULL_VALUE);
    return result;
}

static Frame *copy_chain(Vm *vm, const Frame *frame) {
    Frame *top = NULL;
    for (Frame **end = &top; frame; frame = frame->caller, end = &(*end)->caller) {
        *end = frame_copy(vm, frame);
        if (!*end) {
            free_chain(vm, top);
            return NULL;
        }
    }
    return top;
}

bool tasks_copy(Vm *vm, TaskQueue *to, const TaskQueue *from) {
    for (uint32_t i = 0; i < from->count; i++) {
        Task task = from->tasks[i];
        task.frame = copy_chain(vm, task.frame);
        if (!task.frame || !enqueue(vm, to, task)) {
            return false;
        }
    }
    return true;
}

void tasks_clear(Vm *vm, TaskQueue *queue) {
    for (uint32_t i = 0; i < queue->count; i++) {
        free_chain(vm, queue->tasks[i].frame);
    }
    vm_deallocate(vm, queue->tasks, queue->capacity * sizeof(Task));
    *queue = (TaskQueue){0};
}
