#include "game/preparation.h"

#include "base/json_writer.h"
#include "base/util.h"
#include "builtins/builtins.h"

#include <stdlib.h>

/* Room for some 400 characters of a large game. Each checkpoint counts as at least a minimum size, which
 * bounds their number. */
enum { MOST_BYTES = 128 << 20, LEAST_BYTES_EACH = MOST_BYTES / 2048 };

struct Preparation {
    Preparation *older;
    Checkpoint *checkpoint; /* NULL if prepare() failed. */
    size_t bytes;
    char request[];
};

typedef struct {
    const char *proc;
    Span argument;
    bool allows_errors;
} Stage;

/* Leaves the checkpoint entered, or NULL if the game's code failed. */
static bool run_stage(Vm *vm, Value adapter, Stage stage, Checkpoint **checkpoint, lk_error *error) {
    uint64_t errors_before = vm->error_count;
    vm_begin(vm);
    Text *name = vm_name(vm, stage.proc);
    Proc *proc = name ? vm_find_proc(vm, vm_class_of(vm, adapter), name) : NULL;
    Value argument = stage.argument.length ? parse_json(vm, stage.argument) : NULL_VALUE;
    if (!vm_failed(vm)) {
        vm_call_and_wait(vm, proc, adapter, &argument, 1);
    }
    bool is_sound = !vm_failed(vm) && (stage.allows_errors || vm->error_count == errors_before) &&
                    is_null(vm_get(vm, adapter, "refusal"));
    *checkpoint = is_sound ? checkpoint_new(vm) : NULL;
    lk_error failure;
    bool done = vm_end(vm, &failure) || failure.status != LK_ERROR_MEMORY;
    vm_roll_back(vm);
    return done || FAIL_MEMORY(error);
}

/* One that is left does not count against the world's limit, or a job could fail for what came before it. */
static void exempt(Vm *vm, const Preparation *preparation, bool is_exempt) {
    size_t most = vm->options.most_bytes;
    vm->options.most_bytes = is_exempt ? most + preparation->bytes : most - preparation->bytes;
}

static void leave_latest(Preparations *all) {
    if (all->is_latest_entered) {
        checkpoint_leave(all->vm, all->latest->checkpoint);
        exempt(all->vm, all->latest, true);
        all->is_latest_entered = false;
    }
}

void preparations_leave(Preparations *all) {
    leave_latest(all);
    if (all->is_warm_entered) {
        checkpoint_leave(all->vm, all->warm);
        all->is_warm_entered = false;
    }
}

static void drop(Vm *vm, Preparation **link) {
    Preparation *preparation = *link;
    *link = preparation->older;
    checkpoint_free(vm, preparation->checkpoint);
    exempt(vm, preparation, false);
    free(preparation);
}

void preparations_forget(Preparations *all) {
    preparations_leave(all);
    while (all->latest) {
        drop(all->vm, &all->latest);
    }
    checkpoint_free(all->vm, all->warm);
    *all = (Preparations){0};
}

static bool enter_warm(Preparations *all, Vm *vm, Value adapter, lk_error *error) {
    if (all->warm && !all->is_warm_entered && !checkpoint_enter(vm, all->warm)) {
        preparations_forget(all);
    }
    all->vm = vm;
    all->is_warm_known =
        all->is_warm_known ||
        run_stage(vm, adapter, (Stage){"warm_dressing", .allows_errors = true}, &all->warm, error);
    all->is_warm_entered = all->warm != NULL;
    return all->is_warm_known;
}

/* The request, with only these keys of its character, and in their order. */
static bool narrow_request(Span request, const List *keys, Buffer *out, lk_error *error) {
    JsonDocument document = {0};
    JsonWriter writer = {.out = out};
    bool done = json_parse(&document, request, error);
    const Json *character = done ? json_member(document.root, "character") : NULL;
    const Json *outfit = done ? json_member(document.root, "outfit") : NULL;
    json_open(&writer, '{');
    json_write_text_member(&writer, "outfit", outfit && outfit->type == JSON_STRING ? outfit->text : NULL);
    json_open_member(&writer, "character", '{');
    for (uint32_t i = 0; character && i < keys->count; i++) {
        const Json *value = json_member(character, text_span(as_text(keys->items[i])).start);
        if (value) {
            json_write_key(&writer, value->key);
            json_write_tree(&writer, value);
        }
    }
    json_close(&writer, '}');
    json_close(&writer, '}');
    json_free(&document);
    return done && buffer_finish(out, error);
}

/* Makes it the latest, and enters it. False if there is none to be had. */
static bool enter_known(Preparations *all, const char *request) {
    Preparation **link = &all->latest;
    while (*link && !text_equal((*link)->request, request)) {
        link = &(*link)->older;
    }
    Preparation *found = *link;
    if (found && found->checkpoint && !checkpoint_enter(all->vm, found->checkpoint)) {
        drop(all->vm, link);
        return false;
    }
    if (found) {
        *link = found->older;
        found->older = all->latest;
        all->latest = found;
    }
    return found != NULL;
}

static void make_room(Preparations *all) {
    size_t bytes = 0;
    for (Preparation **link = &all->latest; *link;) {
        bytes += (*link)->bytes;
        if (bytes > MOST_BYTES) {
            drop(all->vm, link);
        } else {
            link = &(*link)->older;
        }
    }
}

static bool enter_new(Preparations *all, Value adapter, Span request, lk_error *error) {
    make_room(all);
    Vm *vm = all->vm;
    size_t bytes_before = vm->bytes;
    Preparation *made = calloc(1, sizeof *made + request.length + 1);
    if (!made || !run_stage(vm, adapter, (Stage){"prepare", request, false}, &made->checkpoint, error)) {
        free(made);
        return FAIL_MEMORY(error);
    }
    memcpy(made->request, request.start, request.length);
    made->bytes = MAX(vm->bytes, bytes_before + LEAST_BYTES_EACH) - bytes_before + request.length;
    exempt(vm, made, true);
    made->older = all->latest;
    all->latest = made;
    return true;
}

bool preparations_enter(Preparations *all, Vm *vm, Value adapter, Span request, lk_error *error) {
    leave_latest(all);
    if (!enter_warm(all, vm, adapter, error)) {
        return false;
    }
    vm_begin(vm);
    const List *keys = as_list(vm_get(vm, adapter, "prepared_keys"));
    bool done = vm_end(vm, error);
    vm_roll_back(vm);
    if (!done || !keys) {
        return done;
    }
    Buffer narrow = {0};
    done =
        narrow_request(request, keys, &narrow, error) &&
        (enter_known(all, narrow.data) || enter_new(all, adapter, (Span){narrow.data, narrow.size}, error));
    all->is_latest_entered = done && all->latest->checkpoint;
    if (all->is_latest_entered) {
        exempt(vm, all->latest, false);
    }
    buffer_free(&narrow);
    return done;
}
