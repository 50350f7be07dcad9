/* A temporary folder and a context over it, for one test:
 *
 *     static void a_hat_is_drawn(void **state) {
 *         Fixture *fixture = *state;
 *         write_pixel_icon(fixture, "hat.dmi", 0xff0000ff);
 *         const lk_appearance *hat = look(fixture, "{'icon': 'hat.dmi', 'alpha': %d}", 128);
 *     }
 *     ... FIXTURE_TEST(a_hat_is_drawn) ...
 *
 * The fixture owns all that these functions return. A test fails if it leaves an appearance alive. */
#ifndef SUPPORT_FIXTURE_H
#define SUPPORT_FIXTURE_H

#include "base/arena.h"
#include "base/buffer.h"
#include "support/check.h"

#include <likeness/appearance.h>

typedef struct {
    const char *folder;
    lk_context *context;
    WarningLog warnings; /* From look() and try_look(). */
    lk_error error;      /* For the test's own calls too. */
    Arena arena;
    Buffer kept;
} Fixture;

int fixture_setup(void **state);
int fixture_teardown(void **state);
#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

/* Releases the kept appearances and makes a new context. Without roots it gets the fixture's folder. */
void fixture_new_context(Fixture *fixture, lk_context_options options);

PRINTF_LIKE(2) char *text_of(Fixture *fixture, const char *format, ...);
/* The same with each ' turned into ", so that JSON is readable in C. */
PRINTF_LIKE(2) char *json_of(Fixture *fixture, const char *format, ...);
/* Frees `bytes` and returns a copy. */
char *keep_bytes(Fixture *fixture, lk_bytes *bytes);

/* These return the file's whole path. Writing makes any folders that `name` needs. */
const char *path_of(Fixture *fixture, const char *name);
const char *write_bytes(Fixture *fixture, const char *name, const void *bytes, size_t size);
const char *write_text(Fixture *fixture, const char *name, const char *text);
/* With a NUL after them. `size` may be NULL. */
char *read_bytes(Fixture *fixture, const char *name, size_t *size);
/* Counts the files and folders directly in the fixture's folder. */
size_t count_files(const Fixture *fixture);

/* Takes over a reference. NULL fails the test with the fixture's error. */
const lk_appearance *keep(Fixture *fixture, const lk_appearance *appearance);
/* Parses what json_of() makes. look() fails the test on an error; try_look() returns NULL. */
PRINTF_LIKE(2) const lk_appearance *look(Fixture *fixture, const char *format, ...);
PRINTF_LIKE(2) const lk_appearance *try_look(Fixture *fixture, const char *format, ...);
/* As JSON. */
char *saved(Fixture *fixture, const lk_appearance *appearance);

/* Shows both as JSON if they differ. */
#define assert_same_look(fixture, actual, expected)                                                          \
    check_same_look(fixture, actual, expected, __FILE__, __LINE__)
void check_same_look(Fixture *fixture, const lk_appearance *actual, const lk_appearance *expected,
                     const char *file, int line);

#endif
