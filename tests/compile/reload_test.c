/* Saving a file while its program runs. */
#include "base/util.h"
#include "builtins/runtime.h"
#include "support/failing_alloc.h"
#include "support/fixture.h"

static const char original[] = "#define N 1\n"
                               "/datum/hat\n"
                               "\tvar/size = N\n"
                               "\tproc/fit(extra = 0)\n"
                               "#define LOCAL 10\n"
                               "\t\treturn size + LOCAL + extra\n"
                               "#undef LOCAL\n"
                               "#include \"inner.dm\"\n"
                               "ANSWER(f)\n"
                               "\tvar/static/calls = 0\n"
                               "\tvar/datum/hat/hat = new\n"
                               "\treturn list(hat.fit(), ++calls, __LINE__, INNER)\n"
                               "#undef N\n";

static Runtime *open_game(const Fixture *fixture, lk_error *error) {
    return runtime_open(
        &(RuntimeOptions){.folder = fixture->folder, .project = "a.dme", .context = fixture->context}, error);
}

static void write_game(Fixture *fixture) {
    write_text(fixture, "a.dme",
               "#define ANSWER(name) /proc/##name()\n#include \"code/a.dm\"\n#define LOCAL 99");
    write_text(fixture, "code/a.dm", original);
    write_text(fixture, "code/inner.dm", "#define INNER 5\n/proc/inner()");
}

static Runtime *start(Fixture *fixture) {
    write_game(fixture);
    Runtime *runtime = open_game(fixture, &fixture->error);
    assert_ok(runtime && runtime_start(runtime, false, &fixture->error), fixture->error);
    return runtime;
}

static const char *answer(Fixture *fixture, Runtime *runtime) {
    Buffer json = {0};
    assert_ok(runtime_call(runtime, "f", &json, &fixture->error) && buffer_finish(&json, &fixture->error),
              fixture->error);
    return keep_bytes(fixture, &(lk_bytes){json.data, json.size});
}

static void save(Fixture *fixture, const char *old, const char *new) {
    const char *at = strstr(original, old);
    require(at);
    write_text(fixture, "code/a.dm",
               text_of(fixture, "%.*s%s%s", (int)(at - original), original, new, at + strlen(old)));
}

static void saved_procs_take_effect_and_keep_their_statics(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][3] = {
        {"size + LOCAL", "size - LOCAL - N", "[-10,2,12,5]"},
        {"extra = 0", "extra = 4", "[15,3,12,5]"},
        {"/datum/hat\n", "// A hat.\n\n/datum/hat\n", "[11,4,14,5]"},
        {"\treturn list", "#ifndef LOCAL\n\tcalls *= 10\n#endif\n\treturn list", "[11,41,15,5]"},
        {"", "", "[11,42,12,5]"},
    };
    Runtime *runtime = start(fixture);
    assert_string_equal(answer(fixture, runtime), "[11,1,12,5]");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool needs_restart = true;
        save(fixture, cases[i][0], cases[i][1]);
        assert_ok(runtime_reload_file(runtime, "Code\\a.dm", &needs_restart, &fixture->error),
                  fixture->error);
        assert_false(needs_restart);
        assert_string_equal(answer(fixture, runtime), cases[i][2]);
    }
    runtime_free(runtime);
}

static void any_other_change_needs_a_restart(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][2] = {{"N 1", "N 2"},
                                           {"LOCAL 10", "LOCAL 11"},
                                           {"#undef N\n", ""},
                                           {"size = N", "size = 2"},
                                           {"var/size", "var/tmp/size"},
                                           {"proc/fit", "proc/fits"},
                                           {"#undef N", "/datum/cap\n#undef N"},
                                           {"#undef N", "/proc/g()\n#undef N"},
                                           {"calls = 0", "calls = 7"},
                                           {"\treturn list", "\tvar/static/more\n\treturn list"},
                                           {"inner.dm", "other.dm"}};
    Runtime *runtime = start(fixture);
    bool needs_restart = false;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save(fixture, cases[i][0], cases[i][1]);
        assert_ok(runtime_reload_file(runtime, "code/a.dm", &needs_restart, &fixture->error), fixture->error);
        assert_true(needs_restart);
    }
    assert_string_equal(answer(fixture, runtime), "[11,1,12,5]");
    assert_ok(runtime_reload_file(runtime, "code/unused.dm", &needs_restart, &fixture->error),
              fixture->error);
    assert_false(needs_restart);
    runtime_free(runtime);
}

static void a_file_with_an_error_changes_nothing(void **state) {
    Fixture *fixture = *state;
    static const char *const cases[][3] = {
        {"extra\n#undef LOCAL\n#include \"inner.dm\"\nANSWER(f)\n",
         "1\n#undef LOCAL\n#include \"inner.dm\"\nANSWER(f)\n\tmissing()\n",
         "code/a.dm:10: there is no proc named missing"},
        {"hat.fit()", "\"half", "code/a.dm:12: this string never ends"}};
    Runtime *runtime = start(fixture);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool needs_restart = true;
        save(fixture, cases[i][0], cases[i][1]);
        assert_false(runtime_reload_file(runtime, "code/a.dm", &needs_restart, &fixture->error) ||
                     needs_restart);
        assert_error(fixture->error, LK_ERROR_INPUT, cases[i][2]);
    }
    assert_string_equal(answer(fixture, runtime), "[11,1,12,5]");
    runtime_free(runtime);
}

static bool revise(void *tree, lk_error *error) {
    Buffer revisions = {0};
    bool changes_more = false;
    bool done = dm_find_revisions(tree, "code/a.dm", &revisions, &changes_more, error);
    require(!changes_more && revisions.size == (done ? sizeof(DmRevision) : 0));
    buffer_free(&revisions);
    return done;
}

static void every_failed_allocation_is_an_error(void **state) {
    Runtime *runtime = start(*state);
    save(*state, "+ extra", "- extra");
    assert_survives_allocation_failures(revise, runtime_vm(runtime)->options.tree);
    runtime_free(runtime);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(saved_procs_take_effect_and_keep_their_statics),
        FIXTURE_TEST(any_other_change_needs_a_restart),
        FIXTURE_TEST(a_file_with_an_error_changes_nothing),
        FIXTURE_TEST(every_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
