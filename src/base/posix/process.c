#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Gives an errno, or 0. */
static int spawn_into(int output, const ProcessOptions *options, pid_t *id) {
    const Buffer *environment = options->environment;
    Buffer settings = {0};
    for (size_t at = 0; at < environment->size; at += strlen(environment->data + at) + 1) {
        buffer_append(&settings, (const void *)&(char *){environment->data + at}, sizeof(char *));
    }
    buffer_append(&settings, (const void *)&(char *){NULL}, sizeof(char *));
    const char *input = options->input ? options->input : "/dev/null";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    bool is_ready = !environment->failed && !settings.failed &&
                    !posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input, O_RDONLY, 0) &&
                    !posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) &&
                    !posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, options->messages,
                                                      O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    int cause = is_ready ? posix_spawnp(id, options->words[0], &actions, NULL, (char *const *)options->words,
                                        (char *const *)(void *)settings.data)
                         : ENOMEM;
    posix_spawn_file_actions_destroy(&actions);
    buffer_free(&settings);
    return cause;
}

bool process_start(Process *process, const ProcessOptions *options) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    process->output = fdopen(ends[0], "r");
    int cause = process->output ? spawn_into(ends[1], options, &process->id) : ENOMEM;
    close(ends[1]);
    if (cause) {
        (void)(process->output ? fclose(process->output) : close(ends[0]));
        errno = cause;
    }
    return !cause;
}

bool process_finish(Process *process) {
    (void)fclose(process->output);
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

void environment_list(Buffer *out) {
    for (char **setting = environ; *setting; setting++) {
        buffer_append(out, *setting, strlen(*setting) + 1);
    }
}

/* xdg-open may last as long as the browser, so it gets its own session and signals, and none of our output.
 */
bool browser_open(const char *url, lk_error *error) {
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int cause = 0;
    for (int stream = STDIN_FILENO; !cause && stream <= STDERR_FILENO; stream++) {
        cause = posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
    char *const words[] = {"xdg-open", (char *)url, NULL};
    cause = cause ? cause : posix_spawnp(NULL, words[0], &actions, &attributes, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = cause;
    return !cause || FAIL_SYSTEM(error, "cannot open the browser with xdg-open");
}
