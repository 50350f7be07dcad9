#include "support/program.h"

#include "support/failing_alloc.h"

static const char *with_body_indented(Fixture *fixture, const char *source) {
    const char *main_proc = strstr(source, MAIN);
    Buffer whole = {0};
    buffer_append(&whole, source, main_proc ? (size_t)(main_proc - source) : 0);
    buffer_append_text(&whole, MAIN);
    for (Span rest = span_of(main_proc ? main_proc + strlen(MAIN) : source); rest.length > 0;) {
        Span line = span_take(&rest, '\n');
        buffer_print(&whole, "\t%.*s\n", (int)line.length, line.start);
    }
    lk_bytes bytes;
    require(buffer_give(&whole, &bytes, NULL));
    return keep_bytes(fixture, &bytes);
}

bool program_start(Program *program, Fixture *fixture, const char *source, RuntimeOptions options) {
    *program = (Program){.fixture = fixture};
    write_text(fixture, "main.dm", with_body_indented(fixture, source));
    options.folder = fixture->folder;
    options.project = "main.dm";
    options.context = fixture->context;
    options.log = warnings_into(&program->log);
    options.errors = warnings_into(&program->errors);
    program->runtime = runtime_open(&options, &fixture->error);
    return program->runtime && runtime_start(program->runtime, true, &fixture->error);
}

const char *program_call(Program *program, const char *proc) {
    Buffer json = {0};
    bool done = runtime_call(program->runtime, proc, &json, &program->fixture->error);
    const char *result = done ? text_of(program->fixture, "%s", json.data) : NULL;
    buffer_free(&json);
    return result;
}

void program_free(Program *program) {
    runtime_free(program->runtime);
    program->runtime = NULL;
}

void check_program(Fixture *fixture, const char *source, const char *json, const char *fragment,
                   const char *file, int line) {
    Program program;
    const char *result =
        program_start(&program, fixture, source, (RuntimeOptions){0}) ? program_call(&program, "main") : NULL;
    const char *reported = program.errors.count > 0 || result ? program.errors.text : fixture->error.message;
    program_free(&program);
    if (fragment) {
        check_contains(reported, fragment, file, line);
    } else if (!result || *reported) {
        fail_at(file, line, "%s", reported);
    } else if (json && !text_equal(result, json)) {
        fail_at(file, line, "it gave %s\n   and not %s", result, json);
    }
}

typedef struct {
    Program program;
    const char *expected;
} Repeated;

static bool call_again(void *state, lk_error *error) {
    Repeated *repeated = state;
    Buffer json = {0};
    bool done = runtime_call(repeated->program.runtime, "main", &json, error);
    require(!done || text_equal(json.data, repeated->expected));
    buffer_free(&json);
    vm_roll_back(runtime_vm(repeated->program.runtime));
    return done;
}

void assert_call_survives_allocation_failures(Fixture *fixture, const char *source) {
    Repeated repeated;
    assert_ok(program_start(&repeated.program, fixture, source, (RuntimeOptions){0}), fixture->error);
    require(vm_mark(runtime_vm(repeated.program.runtime)));
    repeated.expected = program_call(&repeated.program, "main");
    assert_string_equal(repeated.program.errors.text, "");
    vm_roll_back(runtime_vm(repeated.program.runtime));
    assert_survives_allocation_failures(call_again, &repeated);
    program_free(&repeated.program);
}
