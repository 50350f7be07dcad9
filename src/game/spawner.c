#include "game/spawner.h"

#include "base/context.h"
#include "base/json_writer.h"
#include "game/rebuild.h"

/* A type's layout and compiled procs outlast its job, and a gallery may meet every type in the game. */
#define MOST_BYTES ((size_t)1536 << 20)

bool spawner_open(Spawner *spawner, const char *checkout, const lk_spawn_options *options, lk_error *error) {
    *spawner = (Spawner){0};
    copy_options(&spawner->options, sizeof spawner->options, options);
    Checkout found;
    if (!checkout_find(checkout, &found, error)) {
        return false;
    }
    lk_context_options roots = {sizeof roots, (const char *[]){found.folder}, .root_count = 1};
    spawner->context = lk_context_new(&roots, error);
    WorldOptions start = {&found,
                          spawner->context,
                          spawner->options.allows_adult_content,
                          .most_bytes = MOST_BYTES,
                          .start_failure = &spawner->start_failure,
                          .log = spawner->options.log};
    spawner->world = spawner->context ? world_open(&start, error) : NULL;
    return spawner->world != NULL;
}

void spawner_close(Spawner *spawner) {
    world_free(spawner->world);
    lk_context_free(spawner->context);
}

static bool write_request(const Spawner *spawner, const DmType *type, Buffer *out, lk_error *error) {
    JsonWriter writer = {.out = out};
    Buffer name = {0};
    json_open(&writer, '{');
    json_write_text_member(&writer, "type", type->path);
    json_write_text_member(&writer, "source", type->place.file ? type->place.file : "");
    json_write_text_member(&writer, "species", spawner->options.species);
    json_write_boolean_member(&writer, "worn", spawner->options.worn);
    json_open_member(&writer, "vars", '{');
    for (size_t i = 0; i < spawner->options.var_count; i++) {
        Span value = span_of(spawner->options.vars[i]);
        Span word = span_trimmed(span_take(&value, '='));
        buffer_clear(&name);
        buffer_append(&name, word.start, word.length);
        out->failed |= !buffer_finish(&name, NULL);
        json_write_text_member(&writer, out->failed ? "" : name.data, value.start + strspn(value.start, " "));
    }
    json_close(&writer, '}');
    json_close(&writer, '}');
    buffer_free(&name);
    return buffer_finish(out, error);
}

static bool has_started(const Spawner *spawner) {
    return spawner->start_failure.status == LK_OK;
}

bool spawner_prepare(Spawner *spawner, const DmType *type, lk_error *error) {
    WorldJob job = {"start_spawning", .is_kept = true, .errors = spawner->options.log};
    if (has_started(spawner)) {
        world_run(spawner->world, &job, NULL, NULL, &spawner->start_failure);
    }
    Buffer request = {0};
    bool done = write_request(spawner, type, &request, error);
    job = (WorldJob){
        "prepare_spawning", {request.data, request.size}, .is_kept = true, .errors = spawner->options.log};
    lk_error *failure = &spawner->start_failure;
    if (done && has_started(spawner) && !world_run(spawner->world, &job, NULL, NULL, failure) &&
        job.is_refused) {
        done = FAIL(error, failure->status, "%s", failure->message);
    }
    buffer_free(&request);
    return done;
}

typedef struct {
    const Spawner *spawner;
    Spawned *spawned;
    const DmType *type;
    lk_error failure;         /* Why the declared look must do. */
    lk_error line, first_one; /* Of the log, and of the run-time errors. */
} SpawnJob;

/* A line that a stack follows is a run-time error, and any other is from world.log. */
static void note_line(void *user, const char *line) {
    SpawnJob *spawn_job = user;
    if (*line != ' ') {
        error_set(&spawn_job->line, LK_ERROR_INPUT, "%s", line);
    } else if (spawn_job->first_one.status == LK_OK) {
        spawn_job->first_one = spawn_job->line;
    }
    report_warning(&spawn_job->spawner->options.log, "%s", line);
}

static Value member(Vm *vm, Value result, const char *key) {
    return as_list(result) ? vm_list_get(vm, as_list(result), vm_text_of(vm, key)) : NULL_VALUE;
}

static bool read_text(Value text, Buffer *out, lk_error *error) {
    buffer_clear(out);
    append_without_macros(out, text_span(as_text(text)));
    return buffer_finish(out, error);
}

static bool take_look(const SpawnJob *spawn_job, Vm *vm, Value thing, lk_error *error) {
    Look *look = &spawn_job->spawned->look;
    if (!look_take(vm, thing, LOOK_ANIMATED, look)) {
        return false;
    }
    if (spawn_job->spawned->is_portable) {
        const lk_appearance *kept =
            keep_look(spawn_job->spawner->world, vm, look, spawn_job->spawner->context, error);
        record_release(look->appearance);
        look->appearance = kept;
    }
    return look->appearance != NULL;
}

static bool read_spawned(void *state, Vm *vm, Value result, lk_error *error) {
    SpawnJob *spawn_job = state;
    Spawned *spawned = spawn_job->spawned;
    const Text *failure = as_text(member(vm, result, "failure"));
    if (failure) {
        const char *cause = spawn_job->first_one.message;
        return FAIL(error, LK_ERROR_INPUT, "%s%s%s", failure->bytes, *cause ? ": " : "", cause);
    }
    if (is_true(member(vm, result, "adult"))) {
        return true;
    }
    const List *warnings = as_list(member(vm, result, "warnings"));
    for (uint32_t i = 0; warnings && i < warnings->count; i++) {
        report_warning(&spawned->warnings, "%s", text_span(as_text(warnings->items[i])).start);
    }
    return read_text(member(vm, result, "name"), &spawned->name, error) &&
           read_text(member(vm, result, "desc"), &spawned->description, error) &&
           take_look(spawn_job, vm, member(vm, result, "look"), error);
}

static bool is_atom_type(const DmType *type) {
    while (type && !text_equal(type->path, "/atom")) {
        type = type->parent;
    }
    return type != NULL;
}

/* False if the declared look cannot stand in. */
static bool initialize(SpawnJob *spawn_job, Span request, lk_error *error) {
    const Spawner *spawner = spawn_job->spawner;
    WorldJob job = {"spawn_type", request, .errors = {note_line, spawn_job}};
    if (!has_started(spawner)) {
        error_set(&spawn_job->failure, spawner->start_failure.status, "the game did not start: %s",
                  spawner->start_failure.message);
    } else if (world_run(spawner->world, &job, read_spawned, spawn_job, &spawn_job->failure)) {
        spawn_job->failure.status = LK_OK;
        if (job.error_count > 0) {
            report_warning(&spawn_job->spawned->warnings,
                           "the look may lack something, after a run-time error: %s",
                           spawn_job->first_one.message);
        }
        return true;
    }
    bool has_stand_in = !job.is_refused && spawn_job->failure.status != LK_ERROR_MEMORY &&
                        is_atom_type(spawn_job->type) && !spawner->options.worn;
    return has_stand_in || FAIL(error, spawn_job->failure.status, "%s", spawn_job->failure.message);
}

bool spawner_make(const Spawner *spawner, const DmType *type, Spawned *spawned, lk_error *error) {
    Buffer request = {0};
    SpawnJob spawn_job = {.spawner = spawner, .spawned = spawned, .type = type};
    bool done = write_request(spawner, type, &request, error) &&
                initialize(&spawn_job, (Span){request.data, request.size}, error);
    if (done && spawn_job.failure.status != LK_OK) {
        world_release_look(spawner->world, &spawned->look);
        WorldJob job = {"declared_look", {request.data, request.size}, .errors = spawner->options.log};
        done = spawned->is_declared = world_run(spawner->world, &job, read_spawned, &spawn_job, error);
        if (done && spawned->look.appearance) {
            report_warning(&spawned->warnings, "this is only its declared appearance, because %s",
                           spawn_job.failure.message);
        }
    }
    buffer_free(&request);
    return done;
}

void spawned_free(const Spawner *spawner, Spawned *spawned) {
    world_release_look(spawner->world, &spawned->look);
    buffer_free(&spawned->name);
    buffer_free(&spawned->description);
}

const lk_appearance *spawner_look(const Spawner *spawner, const DmType *type, lk_error *error) {
    Spawned spawned = {.is_portable = true, .warnings = spawner->options.warnings};
    bool done =
        spawner_make(spawner, type, &spawned, error) &&
        (spawned.look.appearance ||
         FAIL(error, LK_ERROR_INPUT, "it is adult content, which is off without the adult content option"));
    const lk_appearance *look = done ? lk_appearance_retain(spawned.look.appearance) : NULL;
    spawned_free(spawner, &spawned);
    if (!look) {
        error_prefix(error, "%s", type->path);
    }
    return look;
}

bool spawner_json(const Spawner *spawner, const DmType *type, lk_bytes *json, lk_error *error) {
    const lk_appearance *look = spawner_look(spawner, type, error);
    bool done = look && lk_appearance_save(look, NULL, json, error);
    lk_appearance_release(look);
    return done;
}
