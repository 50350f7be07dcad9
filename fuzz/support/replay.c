/* Runs a target on every file of a folder, without libFuzzer. */
#include "base/bounds.h"
#include "base/file.h"
#include "support/harness.h"

static bool replay_file(void *count, const char *path, const char *name, lk_error *error) {
    Buffer file = {0};
    assert_ok(file_read(path, MAX_JSON_BYTES, &file, error), *error);
    print_message("%s\n", name);
    /* With nothing after it, so that a read past the end is seen. */
    uint8_t *exact = malloc(MAX(file.size, 1));
    require(exact);
    memcpy(exact, file.data, file.size);
    LLVMFuzzerTestOneInput(exact, file.size);
    free(exact);
    buffer_free(&file);
    ++*(size_t *)count;
    return true;
}

static void every_case_passes(void **folder) {
    lk_error error;
    size_t count = 0;
    assert_ok(folder_visit(*folder, "", replay_file, &count, &error), error);
    require(count > 0);
}

int main(int count, char **words) {
    require(count == 2);
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(every_case_passes, words[1])};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
