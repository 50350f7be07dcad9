/* DM programs, run in a fixture's folder:
 *
 *     assert_gives(fixture, "return list(1, 'a.dmi')", "[1,\"a.dmi\"]");
 *     assert_runs(fixture, "/proc/twice(n)\n\treturn 2 * n\n" MAIN "ASSERT(twice(2) == 4)");
 *
 * Source that has no MAIN is the body of main(). Lines of that body need no indent of their own. */
#ifndef SUPPORT_PROGRAM_H
#define SUPPORT_PROGRAM_H

#include "builtins/runtime.h"
#include "support/fixture.h"

#define MAIN "/proc/main()\n"

typedef struct {
    Fixture *fixture;
    Runtime *runtime;
    WarningLog log, errors;
} Program;

/* Writes the source as main.dm, and starts it. False with the fixture's error if that fails. Call
 * program_free either way. The options' folder, project, context and logs are filled in. */
bool program_start(Program *program, Fixture *fixture, const char *source, RuntimeOptions options);
/* The JSON of a global proc's result, or NULL with the fixture's error. */
const char *program_call(Program *program, const char *proc);
void program_free(Program *program);

/* main() must raise no error, and give this JSON unless that is NULL. */
#define assert_gives(fixture, source, json) check_program(fixture, source, json, NULL, __FILE__, __LINE__)
#define assert_runs(fixture, source) assert_gives(fixture, source, NULL)
/* What it reports must have this in it. */
#define assert_reports(fixture, source, fragment)                                                            \
    check_program(fixture, source, NULL, fragment, __FILE__, __LINE__)
void check_program(Fixture *fixture, const char *source, const char *json, const char *fragment,
                   const char *file, int line);

/* Whichever allocation of main() fails, it reports that, and after a rollback gives what it gave before. */
void assert_call_survives_allocation_failures(Fixture *fixture, const char *source);

#endif
