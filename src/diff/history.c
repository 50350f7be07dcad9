/* A repository's config can name programs: filters, hooks, a pager, a file monitor, a way to fetch. So only
 * ls-tree and cat-file are run, which give objects as they are stored, and fetching is forbidden. */
#include "diff/history.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/process.h"
#include "base/system.h"

#include <stdlib.h>

enum { MOST_GIT_WORDS = 16 };
#define MOST_BYTES ((uint64_t)16 * 1024 * MEBIBYTE)

typedef struct {
    const History *history;
    const char *checkout;
    Process process;
} Git;

static bool scratch_path(const History *history, const char *name, char out[PATH_SIZE], lk_error *error) {
    return snprintf(out, PATH_SIZE, "%s/%s", history->scratch, name) < PATH_SIZE ||
           FAIL(error, LK_ERROR_LIMIT, "the temporary folder's path is too long");
}

/* Within a hook, git's own variables would name another repository. */
static void write_environment(Buffer *out) {
    static const char ours[] = "GIT_ALLOW_PROTOCOL=none\0GIT_NO_LAZY_FETCH=1\0GIT_TERMINAL_PROMPT=0";
    buffer_append(out, ours, sizeof ours);
    Buffer all = {0};
    environment_list(&all);
    out->failed |= all.failed;
    for (Span rest = {all.data, all.size}; rest.length > 0;) {
        Span setting = span_take(&rest, '\0');
        if (!text_equal_any_case(setting.start, strlen("GIT_"), "GIT_") ||
            text_equal_any_case(setting.start, strlen("GIT_CONFIG_"), "GIT_CONFIG_")) {
            buffer_append(out, setting.start, setting.length + 1);
        }
    }
    buffer_free(&all);
}

/* `words` ends with NULL. Its messages go to a file. */
static bool git_start(Git *git, const char *const *words, const char *input, lk_error *error) {
    const char *all[MOST_GIT_WORDS] = {"git", "--no-pager", "-c", "core.fsmonitor=false",
                                       "-C",  git->checkout};
    for (size_t count = 6; *words; words++) {
        all[count++] = *words;
    }
    char messages[PATH_SIZE];
    if (!scratch_path(git->history, "messages", messages, error)) {
        return false;
    }
    Buffer environment = {0};
    write_environment(&environment);
    bool done = process_start(&git->process, &(ProcessOptions){all, &environment, input, messages}) ||
                FAIL_SYSTEM(error, "cannot run git");
    buffer_free(&environment);
    return done;
}

/* If git failed, its own words replace the error, unless we stopped reading first. */
static bool git_finish(Git *git, bool done, lk_error *error) {
    bool has_ended = done || feof(git->process.output);
    if (process_finish(&git->process) || !has_ended) {
        return done;
    }
    char path[PATH_SIZE];
    Buffer text = {0};
    bool is_read =
        scratch_path(git->history, "messages", path, NULL) && file_read(path, MEBIBYTE, &text, NULL);
    Span rest = is_read && text.size ? (Span){text.data, text.size} : span_of("it failed");
    Span line = span_take(&rest, '\n');
    error_set(error, LK_ERROR_INPUT, "git: %.*s", (int)MIN(line.length, 400), line.start);
    buffer_free(&text);
    return false;
}

/* Sounds are most of a game's bytes and change no picture, so they are left empty. */
static bool is_sound(const char *path) {
    return text_ends_any_case(path, ".ogg") || text_ends_any_case(path, ".wav") ||
           text_ends_any_case(path, ".mp3");
}

static bool write_file(const History *history, const char *path, const void *bytes, size_t size,
                       lk_error *error) {
    char whole[PATH_SIZE];
    return ((snprintf(whole, sizeof whole, "%s/%s", history->folder, path) < PATH_SIZE ||
             FAIL(error, LK_ERROR_LIMIT, "its path is too long")) &&
            file_publish(whole, bytes, size, error)) ||
           FAIL_WITHIN(error, "%s", path);
}

typedef struct {
    Buffer objects; /* A line for each. */
    Buffer paths;   /* Each with a NUL. */
} Wanted;

static bool has_allowed_names(const char *path) {
    bool is_allowed = *path;
    for (Span rest = span_of(path); is_allowed && rest.length > 0;) {
        is_allowed = name_is_allowed(span_take(&rest, '/'));
    }
    return is_allowed;
}

/* A line is "mode kind object<tab>path". Links and submodules are left out, and so is a path that would leave
 * the folder, or that no checkout on this system can have. */
static bool want_file(const History *history, const char *line, Wanted *wanted, lk_error *error) {
    Span rest = span_of(line);
    Span mode = span_take(&rest, ' ');
    span_take(&rest, ' ');
    Span object = span_take(&rest, '\t');
    char path[PATH_SIZE];
    if (strncmp(mode.start, "100", 3) != 0 || !path_normalize(rest.start, path, NULL) ||
        !has_allowed_names(path)) {
        return true;
    }
    if (is_sound(path)) {
        return write_file(history, path, "", 0, error);
    }
    buffer_print(&wanted->objects, "%.*s\n", (int)object.length, object.start);
    buffer_append(&wanted->paths, path, strlen(path) + 1);
    return true;
}

/* False at the end. Keeps no more of a line than a path could need. */
static bool read_entry(Git *git, Buffer *line) {
    buffer_clear(line);
    int letter = 0;
    while ((letter = getc(git->process.output)) > 0) {
        buffer_append(line, &(char){(char)letter}, line->size < (size_t)2 * PATH_SIZE);
    }
    return letter == 0;
}

static bool list_revision(Git *git, const char *revision, Wanted *wanted, lk_error *error) {
    if (!git_start(git, (const char *[]){"ls-tree", "-r", "-z", revision, NULL}, NULL, error)) {
        return false;
    }
    Buffer line = {0};
    bool done = true;
    while (done && read_entry(git, &line)) {
        done = buffer_finish(&line, error) && want_file(git->history, line.data, wanted, error) &&
               (wanted->paths.size <= MAX_JSON_BYTES || FAIL(error, LK_ERROR_LIMIT, "it has too many files"));
    }
    buffer_free(&line);
    return git_finish(git, done, error) && buffer_finish(&wanted->objects, error) &&
           buffer_finish(&wanted->paths, error);
}

/* An answer is "object blob size", the bytes and a newline; or "object missing". */
static bool read_object(Git *git, Buffer *bytes, bool *is_missing, lk_error *error) {
    char heading[256];
    if (!fgets(heading, sizeof heading, git->process.output)) {
        return FAIL(error, LK_ERROR_INPUT, "git stopped early");
    }
    const char *last_word = strrchr(heading, ' ');
    *is_missing = !last_word || text_equal(last_word, " missing\n");
    unsigned long long size = *is_missing ? 0 : strtoull(last_word, NULL, 10);
    if (size > MAX_ICON_FILE_BYTES) {
        return FAIL(error, LK_ERROR_LIMIT, "it is past the limit of %zu MiB", MAX_ICON_FILE_BYTES / MEBIBYTE);
    }
    buffer_clear(bytes);
    char *room = buffer_reserve(bytes, (size_t)size + 1);
    bytes->size = room ? (size_t)size : 0;
    return (room || FAIL_MEMORY(error)) &&
           (*is_missing || fread(room, (size_t)size + 1, 1, git->process.output) == 1 ||
            FAIL(error, LK_ERROR_INPUT, "git stopped early"));
}

static bool write_objects(Git *git, const Wanted *wanted, Report *report, lk_error *error) {
    char input[PATH_SIZE];
    if (!scratch_path(git->history, "objects", input, error) ||
        !file_publish(input, wanted->objects.data, wanted->objects.size, error) ||
        !git_start(git, (const char *[]){"cat-file", "--batch", "--buffer", NULL}, input, error)) {
        return false;
    }
    Buffer bytes = {0};
    uint64_t total = 0;
    size_t missing = 0;
    const char *example = NULL;
    bool done = true;
    const char *end = wanted->paths.data + wanted->paths.size;
    for (const char *path = wanted->paths.data; done && path < end; path += strlen(path) + 1) {
        bool is_missing = false;
        done = (read_object(git, &bytes, &is_missing, error) || FAIL_WITHIN(error, "%s", path)) &&
               (is_missing || write_file(git->history, path, bytes.data, bytes.size, error));
        missing += is_missing;
        example = is_missing ? path : example;
        total += bytes.size;
        done = done && (total <= MOST_BYTES || FAIL(error, LK_ERROR_LIMIT, "it is past the limit of 16 GiB"));
    }
    if (missing) {
        report_warn(report, "the repository lacks %zu of that revision's files, such as %s", missing,
                    example);
    }
    buffer_free(&bytes);
    return git_finish(git, done, error);
}

static bool make_scratch(History *history, lk_error *error) {
    if (!folder_make_temporary(history->scratch, error)) {
        *history->scratch = '\0';
        return false;
    }
    int folder =
        scratch_path(history, "before", history->folder, error) ? folder_open(history->folder, error) : -1;
    file_close(folder);
    return folder >= 0;
}

bool history_write(History *history, const char *checkout, const char *revision, Report *report,
                   lk_error *error) {
    if (!*revision) {
        return FAIL(error, LK_ERROR_INPUT,
                    "the revision is empty. If `git merge-base` was to give it, that found none: "
                    "check the branch's name, and that the clone has its history");
    }
    if (*revision == '-') {
        return FAIL(error, LK_ERROR_INPUT, "\"%.100s\" is no revision", revision);
    }
    Git git = {.history = history, .checkout = checkout};
    Wanted wanted = {0};
    bool done = make_scratch(history, error) && list_revision(&git, revision, &wanted, error) &&
                write_objects(&git, &wanted, report, error);
    buffer_free(&wanted.objects);
    buffer_free(&wanted.paths);
    return done || FAIL_WITHIN(error, "%s at %.100s", checkout, revision);
}

void history_remove(const History *history) {
    if (*history->scratch) {
        folder_remove(history->scratch);
    }
}
