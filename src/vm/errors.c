#include "vm/errors.h"

#include "vm/format.h"
#include "vm/frame.h"
#include "vm/object.h"

#include <stdio.h>

enum { INNERMOST_SHOWN = 16, OUTERMOST_SHOWN = 4, LONGEST_SHOWN = 80 };

/* So that an endless loop of errors does not fill the log. */
enum { STEPS_A_REPORT = 100000 };

DmPlace frame_place(const Frame *frame) {
    const Code *code = frame->routine->code;
    uint32_t at = frame_position(frame);
    uint32_t low = 0;
    for (uint32_t high = code->line_count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(code->lines[middle].start <= at ? &low : &high) = middle;
    }
    return (DmPlace){code->lines[low].file, code->lines[low].line};
}

static bool is_built_in(const Frame *frame) {
    return frame->routine->proc && frame->routine->proc->source->flags & DM_BUILT_IN;
}

const Frame *vm_calling_frame(const Vm *vm, uint32_t below) {
    const Frame *frame = vm->frame;
    while (frame && (is_built_in(frame) || below-- > 0)) {
        frame = frame->caller;
    }
    return frame;
}

static void report_frame(const Vm *vm, const Frame *frame) {
    DmPlace place = frame_place(frame);
    const DmProc *proc = frame->routine->proc ? frame->routine->proc->source : NULL;
    if (proc) {
        report_warning(&vm->options.errors, "  in %s/proc/%s, %s:%u", proc->owner->path,
                       proc->name->text.start, place.file, place.line);
    } else {
        report_warning(&vm->options.errors, "  in a var's initial value, %s:%u", place.file, place.line);
    }
}

/* Puts the place before the message, and reports both with a trace. */
static void report(Vm *vm, lk_error *error) {
    const Frame *blamed = vm_calling_frame(vm, 0);
    if (blamed) {
        DmPlace place = frame_place(blamed);
        error_prefix(error, "%s:%u", place.file, place.line);
    }
    report_warning(&vm->options.errors, "%s", error->message);
    uint32_t count = 0;
    for (const Frame *frame = vm->frame; frame; frame = frame->caller, count++) {
        if (count < INNERMOST_SHOWN || count + OUTERMOST_SHOWN >= vm->depth) {
            report_frame(vm, frame);
        } else if (count == INNERMOST_SHOWN) {
            report_warning(&vm->options.errors, "  and %u more calls, down to these:",
                           vm->depth - INNERMOST_SHOWN - OUTERMOST_SHOWN);
        }
    }
}

Value vm_error(Vm *vm, const char *format, ...) {
    if (!vm_failed(vm)) {
        va_list arguments;
        va_start(arguments, format);
        format_message(vm->error.message, sizeof vm->error.message, format, arguments);
        va_end(arguments);
        vm->error.status = LK_ERROR_INPUT;
        vm->signal = SIGNAL_ERROR;
    }
    return NULL_VALUE;
}

void vm_throw(Vm *vm, Value value) {
    if (!vm_failed(vm)) {
        vm_store(vm, &vm->thrown, value);
        vm->signal = SIGNAL_THROW;
    }
}

bool vm_stop(Vm *vm, lk_status status, const char *format, ...) {
    if (vm->signal != SIGNAL_STOP) {
        va_list arguments;
        va_start(arguments, format);
        format_message(vm->error.message, sizeof vm->error.message, format, arguments);
        va_end(arguments);
        vm->error.status = status;
        vm->signal = SIGNAL_STOP;
        report(vm, &vm->error);
    }
    return false;
}

bool vm_stop_for_memory(Vm *vm) {
    lk_error error;
    error_set_memory(&error);
    return vm_pass_on(vm, &error);
}

bool vm_pass_on(Vm *vm, const lk_error *error) {
    if (error->status == LK_ERROR_MEMORY) {
        return vm_stop(vm, error->status, "%s", error->message);
    }
    vm_error(vm, "%s", error->message);
    return false;
}

const char *vm_shown(Vm *vm, Value value) {
    const Object *object = as_object(value);
    if (is_null(value) || object) {
        return object ? object->class->type->path : "null";
    }
    const Text *text = vm_to_text(vm, value);
    char shown[LONGEST_SHOWN + 3];
    (void)snprintf(shown, sizeof shown, as_text(value) ? "\"%.*s\"" : "%.*s", LONGEST_SHOWN,
                   text_span(text).start);
    return text_span(as_text(vm_text_of(vm, shown))).start;
}

static Value new_exception(Vm *vm, const char *message) {
    Class *class = vm_class_named(vm, "/exception");
    Value exception = object_value(class ? vm_object_new(vm, class) : NULL);
    const Frame *blamed = vm_calling_frame(vm, 0);
    if (is_null(exception)) {
        return exception;
    }
    vm_set(vm, exception, "name", vm_text_of(vm, message));
    if (blamed) {
        DmPlace place = frame_place(blamed);
        vm_set(vm, exception, "file", vm_text_of(vm, place.file));
        vm_set(vm, exception, "line", count_value(place.line));
    }
    return exception;
}

Value take_exception(Vm *vm) {
    Value thrown = vm->thrown;
    bool was_thrown = vm->signal == SIGNAL_THROW;
    vm_store(vm, &vm->thrown, NULL_VALUE);
    vm->signal = SIGNAL_NONE;
    return was_thrown ? thrown : new_exception(vm, vm->error.message);
}

void report_uncaught(Vm *vm) {
    Value exception = take_exception(vm);
    bool has_name = as_object(exception) && vm_find_var(vm, as_object(exception)->class, vm->names.name);
    const Text *words = vm_to_text(vm, has_name ? vm_get_var(vm, exception, vm->names.name) : exception);
    if (vm->signal == SIGNAL_STOP) {
        return;
    }
    vm->signal = SIGNAL_NONE;
    lk_error error;
    error_set(&error, LK_ERROR_INPUT, "%s", text_span(words).start);
    report(vm, &error);
    vm->error_count++;
    vm_charge(vm, STEPS_A_REPORT);

    Proc *handler = vm->world ? vm_find_proc(vm, vm->world->class, vm->names.error) : NULL;
    if (handler && !(handler->source->flags & DM_BUILT_IN) && !vm->is_reporting) {
        Value arguments[] = {exception, vm->frame ? vm->frame->registers[REGISTER_SRC] : NULL_VALUE};
        vm->is_reporting = true;
        vm_call(vm, handler, object_value(vm->world), arguments, 2);
        vm->is_reporting = false;
    }
}
