/* A rollback cannot undo what a call did inside the library. So the calls that change it are logged in lists
 * of the world's, and when the library turns out to be ahead of a log, it starts afresh and hears them again.
 */
#include "builtins/libraries/game_library.h"

#include "base/hash.h"
#include "builtins/files/files.h"
#include "byond/sealed.h"

#include <stdlib.h>

enum { LOGS = CHANGES_NOTHING, STEPS_A_CALL = 2000, OPERATIONS_A_STEP = 8 };

/* An entry of a log is a list: a hash of the log up to there, the call's name, and then its arguments. */
enum { ENTRY_HASH, ENTRY_NAME, ENTRY_ARGUMENTS };

static const char *const log_names[LOGS] = {
    [CHANGES_CONFIGS] = "__library_configs", [CHANGES_SESSION] = "__library_session"};

/* The hash of no log. */
#define OUT_OF_STEP UINT64_MAX

struct GameLibrary {
    SealedLibrary *sealed;
    uint64_t heard[LOGS]; /* The hash of each log, as the library has heard it. */
};

static FileWhereabouts find_file(void *vm, const char *path, Span *bytes) {
    Value file = vm_text_of(vm, path);
    if (!file_is_there(vm, file)) {
        return FILE_MISSING;
    }
    if (!file_is_in_memory(vm, file)) {
        return FILE_ON_DISK;
    }
    *bytes = text_span(as_text(file_contents(vm, file)));
    return FILE_IN_MEMORY;
}

static bool write_file(void *vm, const char *path, Span bytes, lk_error *error) {
    Value contents = vm_text(vm, bytes);
    return (!is_null(contents) && file_store(vm, vm_text_of(vm, path), contents)) || FAIL_MEMORY(error);
}

static GameLibrary *open_library(Vm *vm) {
    Runtime *runtime = runtime_of(vm);
    if (!runtime->library) {
        runtime->library = calloc(1, sizeof *runtime->library);
    }
    GameLibrary *library = runtime->library;
    if (!library) {
        vm_stop_for_memory(vm);
        return NULL;
    }
    lk_error error;
    if (!library->sealed) {
        library->sealed =
            sealed_library_new(runtime->files.folders[0], (FileStore){find_file, write_file, vm}, &error);
    }
    return library->sealed || vm_pass_on(vm, &error) ? library : NULL;
}

void game_library_free(GameLibrary *library) {
    if (library) {
        sealed_library_free(library->sealed);
        free(library);
    }
}

static Value run_call(Vm *vm, GameLibrary *library, const LibraryCall *call, const Value *given,
                      size_t count) {
    Span arguments[MOST_ARGUMENTS];
    size_t bytes = 0;
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        bool is_given = i < MIN(count, call->argument_count);
        arguments[i] = span_of(is_given ? text_span(as_text(given[i])).start : "");
        bytes += arguments[i].length;
    }
    lk_bytes reply = {0};
    lk_error error;
    uint64_t work = 0;
    if (!vm_charge(vm, STEPS_A_CALL + bytes)) {
        return NULL_VALUE;
    }
    bool done = sealed_library_call(library->sealed, call, arguments, &reply, &work, &error);
    if (!done && error.status == LK_ERROR_MEMORY) {
        vm_stop_for_memory(vm);
    }
    vm_charge(vm, (size_t)(work / OPERATIONS_A_STEP));
    Value text = done ? vm_text(vm, (Span){reply.data, reply.size}) : vm_text_of(vm, error.message);
    lk_bytes_free(&reply);
    return text;
}

/* A program can name any global, so an entry is not trusted. NULL unless it is whole. */
static const List *entry_at(const List *log, uint32_t index) {
    const List *entry = as_list(log->items[index]);
    bool is_whole = entry && entry->count >= ENTRY_ARGUMENTS &&
                    text_span(as_text(entry->items[ENTRY_HASH])).length == sizeof(uint64_t);
    return is_whole ? entry : NULL;
}

static uint64_t hash_of_log(const List *log) {
    const List *last = log->count > 0 ? entry_at(log, log->count - 1) : NULL;
    uint64_t hash = 0;
    const Text *text = last ? as_text(last->items[ENTRY_HASH]) : NULL;
    if (text) {
        memcpy(&hash, text->bytes, sizeof hash);
    }
    return hash;
}

static bool catch_up(Vm *vm, GameLibrary *library, Changes changes) {
    const List *log = builtin_list(vm, log_names[changes]);
    if (!log || library->heard[changes] == hash_of_log(log)) {
        return log != NULL;
    }
    lk_error error;
    library->heard[changes] = OUT_OF_STEP;
    if (!sealed_library_reset(library->sealed, changes, &error)) {
        return vm_pass_on(vm, &error);
    }
    for (uint32_t i = 0; i < log->count && vm_charge(vm, 1); i++) {
        const List *entry = entry_at(log, i);
        const LibraryCall *call =
            entry ? find_library_call(text_span(as_text(entry->items[ENTRY_NAME])).start) : NULL;
        if (call && call->changes == changes) {
            run_call(vm, library, call, entry->items + ENTRY_ARGUMENTS, entry->count - ENTRY_ARGUMENTS);
        }
    }
    library->heard[changes] = vm_failed(vm) ? OUT_OF_STEP : hash_of_log(log);
    return !vm_failed(vm);
}

static void log_call(Vm *vm, GameLibrary *library, Changes changes, const Text *name, List *arguments) {
    library->heard[changes] = OUT_OF_STEP;
    List *log = vm_failed(vm) ? NULL : builtin_list(vm, log_names[changes]);
    if (!log) {
        return;
    }
    uint64_t hash = hash_bytes(name->bytes, name->length, hash_of_log(log));
    for (uint32_t i = 0; i < arguments->count; i++) {
        Span text = text_span(as_text(arguments->items[i]));
        hash = hash_bytes(text.start, text.length, hash);
    }
    List *entry =
        vm_list_of(vm, (Value[]){vm_text(vm, (Span){(const char *)&hash, sizeof hash}), text_value(name)},
                   ENTRY_ARGUMENTS);
    if (!vm_failed(vm) && vm_list_add(vm, entry, list_value(arguments)) &&
        vm_list_append(vm, log, list_value(entry))) {
        library->heard[changes] = hash;
    }
}

static Value call_helper(Vm *vm, const char *proc, Value value) {
    return vm_failed(vm) ? NULL_VALUE : vm_call(vm, vm_find_global_proc(vm, proc), NULL_VALUE, &value, 1);
}

static bool collects_job(const char *name) {
    return text_equal(name, "likeness_check") || text_equal(name, "iconforge_check");
}

bool game_library_has(const char *name) {
    return find_library_call(name) || collects_job(name) || text_equal(name, "likeness_reset") ||
           text_equal(name, "get_version");
}

Value game_library_call(Vm *vm, const Text *name, List *arguments) {
    if (collects_job(name->bytes)) {
        return call_helper(vm, "__collect_job", arguments->count ? arguments->items[0] : NULL_VALUE);
    }
    const LibraryCall *call = find_library_call(name->bytes);
    if (!call) {
        return text_equal(name->bytes, "get_version") ? vm_text_of(vm, lk_version())
                                                      : call_helper(vm, "__reset_library", NULL_VALUE);
    }
    GameLibrary *library = open_library(vm);
    if (!library || !catch_up(vm, library, CHANGES_CONFIGS) || !catch_up(vm, library, CHANGES_SESSION)) {
        return NULL_VALUE;
    }
    Value reply = run_call(vm, library, call, arguments->items, arguments->count);
    if (call->changes != CHANGES_NOTHING) {
        log_call(vm, library, call->changes, name, arguments);
    }
    return call->is_job ? call_helper(vm, "__keep_reply", reply) : reply;
}
