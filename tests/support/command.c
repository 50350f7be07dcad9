#include "support/command.h"

#include "base/file.h"
#include "base/util.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 160, PATIENCE_SECONDS = 120 };

static int file_holding(const char *text) {
    int file = memfd_create("stream", MFD_CLOEXEC);
    require(file >= 0 && pwrite(file, text, strlen(text), 0) == (ssize_t)strlen(text));
    return file;
}

/* Closes the file. A terminal ends with an error where a file ends with nothing. */
static const char *read_all(Fixture *fixture, int file, size_t *size) {
    Buffer text = {0};
    lseek(file, 0, SEEK_SET);
    for (size_t count = 1; count > 0 && file_read_some(file, &text, &count, NULL);) {
    }
    close(file);
    lk_bytes bytes;
    require(buffer_give(&text, &bytes, NULL));
    *size = bytes.size;
    return keep_bytes(fixture, &bytes);
}

static int open_terminal(int *screen) {
    *screen = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(*screen >= 0 && unlockpt(*screen) == 0);
    int terminal = open(ptsname(*screen), O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(terminal >= 0);
    return terminal;
}

static pid_t start(const Fixture *fixture, const char *const *launcher, const char *const *words, int input,
                   int output, int messages) {
    const char *const *parts[] = {launcher ? launcher : (const char *const[]){CLI_PATH, NULL}, words};
    char *arguments[MOST_WORDS + 2] = {NULL};
    size_t count = 0;
    for (size_t part = 0; part < COUNT_OF(parts); part++) {
        for (const char *const *word = parts[part]; *word; word++) {
            require(count <= MOST_WORDS);
            arguments[count++] = (char *)*word;
        }
    }
    require(arguments[0]);
    pid_t child = fork();
    require(child >= 0);
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        if (chdir(fixture->folder) == 0 && dup2(input, STDIN_FILENO) >= 0 &&
            dup2(output, STDOUT_FILENO) >= 0 && dup2(messages, STDERR_FILENO) >= 0) {
            execvp(arguments[0], arguments);
        }
        perror(arguments[0]);
        _exit(127);
    }
    return child;
}

Outcome run_cli(Fixture *fixture, Streams streams, const char *const *words) {
    Outcome outcome = {0};
    size_t size = 0;
    int screen = -1;
    int input = file_holding(streams.input ? streams.input : "");
    int output = file_holding("");
    int messages = streams.on_terminal ? open_terminal(&screen) : file_holding("");
    pid_t child =
        start(fixture, streams.launcher, words, input, streams.on_terminal ? messages : output, messages);
    close(input);
    if (streams.on_terminal) {
        close(messages);
        outcome.messages = read_all(fixture, screen, &size);
    }
    int ending = 0;
    require(waitpid(child, &ending, 0) == child);
    outcome.output = read_all(fixture, output, &outcome.output_size);
    outcome.messages = streams.on_terminal ? outcome.messages : read_all(fixture, messages, &size);
    /* A sanitizer exits with 1, as a refusal does. */
    if (!WIFEXITED(ending) || strstr(outcome.messages, "Sanitizer") ||
        strstr(outcome.messages, "runtime error:")) {
        fail_at(__FILE__, __LINE__, "likeness crashed (wait status %d):\n%s", ending, outcome.messages);
    }
    outcome.status = WEXITSTATUS(ending);
    return outcome;
}

Outcome check_status(Outcome outcome, int status, const char *file, int line) {
    if (outcome.status != status) {
        fail_at(file, line, "exit status %d, not %d:\n%s", outcome.status, status, outcome.messages);
    }
    return outcome;
}

void check_refused(Outcome outcome, int status, const char *fragment, const char *file, int line) {
    check_status(outcome, status, file, line);
    check_contains(outcome.messages, fragment, file, line);
    if (outcome.output_size > 0) {
        fail_at(file, line, "it still printed: %s", outcome.output);
    }
}
