/* Runs each proc in language/ whose name starts with "test_". They check themselves. */
#include "builtins/runtime.h"
#include "support/bytecode.h"
#include "support/fixture.h"

static void refuse(void *user, const char *message) {
    (void)user;
    fail_at(__FILE__, __LINE__, "%s", message);
}

static void run_tests_in(Fixture *fixture, const char *file) {
    static const char *const folder = SOURCE_FOLDER "/tests/compile/language";
    fixture_new_context(
        fixture, (lk_context_options){.size = sizeof(lk_context_options), .roots = &folder, .root_count = 1});
    RuntimeOptions options = {
        .folder = folder, .project = file, .context = fixture->context, .errors = {refuse, NULL}};
    Runtime *runtime = runtime_open(&options, &fixture->error);
    assert_ok(runtime && runtime_start(runtime, false, &fixture->error), fixture->error);
    const VmOptions *program = &runtime_vm(runtime)->options;
    assert_ok(assert_all_well_formed(program->compiler, program->tree, &fixture->error) == 0, fixture->error);
    size_t count = 0;
    for (const DmProc *proc = program->tree->root->procs; proc; proc = proc->next) {
        if (strncmp(proc->name->text.start, "test_", strlen("test_")) == 0) {
            Buffer result = {0};
            assert_ok(runtime_call(runtime, proc->name->text.start, &result, &fixture->error),
                      fixture->error);
            buffer_free(&result);
            count++;
        }
    }
    require(count > 0);
    runtime_free(runtime);
}

static void expressions_have_their_values(void **state) {
    run_tests_in(*state, "expressions.dm");
}

static void statements_run_in_order(void **state) {
    run_tests_in(*state, "statements.dm");
}

static void procs_and_vars_are_found(void **state) {
    run_tests_in(*state, "members.dm");
}

static void macros_and_older_forms_are_read(void **state) {
    run_tests_in(*state, "forms.dm");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(expressions_have_their_values),
        FIXTURE_TEST(statements_run_in_order),
        FIXTURE_TEST(procs_and_vars_are_found),
        FIXTURE_TEST(macros_and_older_forms_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
