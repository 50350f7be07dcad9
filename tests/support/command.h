/* Runs the command line in the fixture's folder, which owns what it printed:
 *
 *     Outcome outcome = CLI(fixture, "draw", "hat.json", "-o", "hat.png");
 *     assert_status(outcome, 0);
 *     assert_refused(CLI_FED(fixture, "{", "look", "-"), 1, "line 1");
 *
 * A crash, a hang or a sanitizer's report fails the test. */
#ifndef SUPPORT_COMMAND_H
#define SUPPORT_COMMAND_H

#include "support/fixture.h"

typedef struct {
    int status;
    const char *output, *messages; /* Standard output and standard error, each with a NUL after it. */
    size_t output_size;
} Outcome;

typedef struct {
    const char *input;           /* NULL is none. */
    bool on_terminal;            /* Both outputs go to one terminal, and come back as `messages`. */
    const char *const *launcher; /* Words to run in place of this build's program, ending with NULL. */
} Streams;

/* `words` ends with NULL. */
Outcome run_cli(Fixture *fixture, Streams streams, const char *const *words);

#define CLI_WITH(fixture, streams, ...) run_cli(fixture, streams, (const char *const[]){__VA_ARGS__, NULL})
#define CLI_FED(fixture, text, ...) CLI_WITH(fixture, ((Streams){.input = (text)}), __VA_ARGS__)
#define CLI(fixture, ...) CLI_FED(fixture, NULL, __VA_ARGS__)

/* Shows the messages if the status is another. Returns the outcome. */
#define assert_status(outcome, status) check_status(outcome, status, __FILE__, __LINE__)
/* That status, a message with this in it, and nothing on standard output. */
#define assert_refused(outcome, status, fragment) check_refused(outcome, status, fragment, __FILE__, __LINE__)

Outcome check_status(Outcome outcome, int status, const char *file, int line);
void check_refused(Outcome outcome, int status, const char *fragment, const char *file, int line);

#endif
