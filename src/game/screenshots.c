/* Runs each of a game's screenshot tests as a job, and compares its pictures with the committed ones. */
#include <likeness/screenshots.h>

#include "base/bounds.h"
#include "base/context.h"
#include "base/file.h"
#include "base/json_writer.h"
#include "builtins/icons/icons.h"
#include "game/world.h"
#include "icon/compare.h"

typedef struct {
    lk_screenshot_options options;
    lk_context *context;
    World *world;
    const char *test;
    bool is_stopped; /* By more than one test's failure. */
} Run;

static bool mentions(const DmProc *proc, const char *word) {
    for (const DmPassage *passage = proc->body; passage; passage = passage->next) {
        for (uint32_t i = 0; i < passage->count; i++) {
            if (strstr(passage->text + passage->lines[i].offset, word)) {
                return true;
            }
        }
    }
    return false;
}

/* DM cannot look into a proc, so the adapter is told who calls the one that it names. */
static bool write_callers(void *json, Vm *vm, Value result, lk_error *error) {
    JsonWriter writer = {.out = json};
    json_open(&writer, '[');
    for (const DmProc *proc = vm->options.tree->procs; proc && as_text(result); proc = proc->next_in_tree) {
        if (mentions(proc, as_text(result)->bytes) && !text_equal(proc->owner->path, ADAPTER_TYPE)) {
            json_write_text(&writer, proc->owner->path);
        }
    }
    json_close(&writer, ']');
    return buffer_finish(json, error);
}

static bool find_tests(const Run *run, JsonDocument *tests, lk_error *error) {
    Buffer callers = {0};
    Buffer names = {0};
    WorldJob job = {"screenshot_proc", .errors = run->options.log};
    bool done = world_run(run->world, &job, write_callers, &callers, error);
    job = (WorldJob){"screenshot_tests", {callers.data, callers.size}, .errors = run->options.log};
    done = done && world_json(run->world, &job, &names, error) &&
           json_parse(tests, (Span){names.data, names.size}, error);
    buffer_free(&callers);
    buffer_free(&names);
    return done;
}

/* A committed file that cannot be read is one more difference. */
static bool judge(lk_screenshot *shot, lk_error *difference, lk_error *error) {
    if (!shot->committed) {
        shot->verdict = LK_SCREENSHOT_NEW;
        return true;
    }
    lk_icon *made = lk_icon_decode(shot->file, shot->file_size, error);
    lk_icon *committed = made ? lk_icon_read(shot->committed, difference) : NULL;
    bool done = made && (committed || difference->status != LK_ERROR_MEMORY || FAIL_MEMORY(error));
    if (!committed || !icons_match(made, committed, difference)) {
        shot->verdict = LK_SCREENSHOT_DIFFERENT;
        shot->difference = difference->message;
    }
    lk_icon_free(made);
    lk_icon_free(committed);
    return done;
}

static bool hand_over(Run *run, Vm *vm, Value name, Value picture, lk_error *error) {
    char path[PATH_SIZE];
    if (!path_normalize(text_span(as_text(name)).start, path, NULL) || !text_ends_any_case(path, ".png")) {
        return FAIL(error, LK_ERROR_INPUT, "%s is no path of a PNG in the checkout", vm_shown(vm, name));
    }
    const Text *file = as_text(icon_file_bytes(vm, picture));
    if (!file) {
        return FAIL(error, LK_ERROR_INPUT, "%s is not an /icon", path);
    }
    const char *slash = strrchr(path, '/');
    char found[PATH_SIZE];
    lk_screenshot shot = {.test = run->test,
                          .name = slash ? slash + 1 : path,
                          .committed = roots_find(&run->context->roots, path, found, NULL) ? found : NULL,
                          .file = file->bytes,
                          .file_size = file->length,
                          .difference = ""};
    lk_error difference = {0};
    if (!judge(&shot, &difference, error)) {
        return FAIL_WITHIN(error, "%s", path);
    }
    run->is_stopped = run->options.take && !run->options.take(run->options.user, &shot, error);
    return !run->is_stopped;
}

static List *list_in(Vm *vm, Value result, const char *key) {
    return as_list(result) ? as_list(vm_list_get(vm, as_list(result), vm_text_of(vm, key))) : NULL;
}

static bool read_test(void *state, Vm *vm, Value result, lk_error *error) {
    Run *run = state;
    const List *failures = list_in(vm, result, "failures");
    for (uint32_t i = 0; failures && i < failures->count; i++) {
        report_warning(&run->options.failures, "%s: %s", run->test,
                       text_span(as_text(failures->items[i])).start);
    }
    List *pictures = list_in(vm, result, "pictures");
    bool done = true;
    for (uint32_t i = 0; done && pictures && i < pictures->count; i++) {
        done = hand_over(run, vm, pictures->items[i], vm_list_get(vm, pictures, pictures->items[i]), error);
    }
    return done;
}

static bool run_test(Run *run, const char *test, lk_error *error) {
    Buffer argument = {0};
    lk_error fault = {0};
    json_write_text(&(JsonWriter){.out = &argument}, test);
    run->test = test;
    WorldJob job = {"take_screenshots", {argument.data, argument.size}, .errors = run->options.log};
    bool done = buffer_finish(&argument, &fault) && world_run(run->world, &job, read_test, run, &fault);
    buffer_free(&argument);
    if (!done && (run->is_stopped || fault.status == LK_ERROR_MEMORY)) {
        return FAIL(error, fault.status, "%s", fault.message);
    }
    if (!done) {
        report_warning(&run->options.failures, "%s: %s", test, fault.message);
    }
    return true;
}

static bool run_tests(Run *run, const Json *tests, lk_error *error) {
    const char *only = run->options.only;
    size_t count = 0;
    for (const Json *test = tests->first; test; test = test->next) {
        if (test->type == JSON_STRING && (!only || strstr(test->text, only))) {
            count++;
            if (!run_test(run, test->text, error)) {
                return false;
            }
        }
    }
    if (count == 0 && only) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "no screenshot test has \"%.100s\" in its name", only);
    }
    return count > 0 || FAIL(error, LK_ERROR_NOT_FOUND, "this game has no screenshot tests");
}

bool lk_take_screenshots(const char *checkout, const lk_screenshot_options *options, lk_error *error) {
    Run run = {0};
    copy_options(&run.options, sizeof run.options, options);
    Checkout found;
    if (!checkout_find(checkout, &found, error)) {
        return false;
    }
    lk_context_options roots = {sizeof roots, (const char *[]){found.folder}, .root_count = 1};
    run.context = lk_context_new(&roots, error);
    WorldOptions start = {&found, run.context, .is_for_screenshots = true, .log = run.options.log};
    run.world = run.context ? world_open(&start, error) : NULL;
    JsonDocument tests = {0};
    bool done = run.world && find_tests(&run, &tests, error) && run_tests(&run, tests.root, error);
    json_free(&tests);
    world_free(run.world);
    lk_context_free(run.context);
    return done;
}
