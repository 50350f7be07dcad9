#include "base/process.h"

#include "base/system.h"
#include "base/windows/wide.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

void environment_list(Buffer *out) {
    wchar_t *all = GetEnvironmentStringsW();
    for (const wchar_t *setting = all; setting && *setting; setting += wcslen(setting) + 1) {
        append_narrow(out, setting, wcslen(setting) + 1);
    }
    FreeEnvironmentStringsW(all);
}

/* Windows' own search starts in the current folder, where a checkout could keep a program of that name. */
static bool find_program(const char *name, wchar_t out[PATH_SIZE]) {
    const wchar_t *wide = _wgetenv(L"PATH");
    Buffer folders = {0};
    append_narrow(&folders, wide, wide ? wcslen(wide) : 0);
    bool found = false;
    for (Span rest = {folders.data, folders.size}; !found && rest.length > 0;) {
        Span folder = span_take(&rest, ';');
        if (folder.length > 1 && *folder.start == '"') {
            folder = (Span){folder.start + 1, folder.length - 2};
        }
        char path[PATH_SIZE];
        found =
            folder.length > 0 &&
            snprintf(path, sizeof path, "%.*s\\%s.exe", (int)folder.length, folder.start, name) < PATH_SIZE &&
            path_is_absolute(path) && path_kind(path) == PATH_FILE &&
            MultiByteToWideChar(CP_UTF8, 0, path, -1, out, PATH_SIZE);
    }
    buffer_free(&folders);
    errno = ENOENT;
    return found;
}

/* Backslashes count double only before a quote. */
static void append_quoted(Buffer *line, const char *word) {
    buffer_append_text(line, line->size ? " \"" : "\"");
    for (const char *at = word; *at;) {
        size_t slashes = strspn(at, "\\");
        buffer_append(line, at, slashes);
        buffer_append(line, at, at[slashes] == '"' || !at[slashes] ? slashes : 0);
        at += slashes;
        buffer_append_text(line, *at == '"' ? "\\" : "");
        buffer_append(line, at, *at != '\0');
        at += *at != '\0';
    }
    buffer_append_text(line, "\"");
}

static HANDLE open_for_child(const char *path, DWORD access, DWORD disposition) {
    wchar_t wide[PATH_SIZE] = L"NUL";
    if (path && !path_widen(path, wide)) {
        return NULL;
    }
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              &inherited, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
    return file != INVALID_HANDLE_VALUE || fail_with_last_error() ? file : NULL;
}

static bool create(Process *process, const ProcessOptions *options, STARTUPINFOW *streams) {
    wchar_t program[PATH_SIZE];
    if (!find_program(options->words[0], program)) {
        return false;
    }
    Buffer line = {0};
    Buffer wide_line = {0};
    Buffer environment = {0};
    for (const char *const *word = options->words; *word; word++) {
        append_quoted(&line, *word);
    }
    append_wide(&wide_line, (Span){line.data, line.size});
    append_wide(&wide_line, (Span){"", 1});
    append_wide(&environment, (Span){options->environment->data, options->environment->size});
    append_wide(&environment, (Span){"\0", 2});
    PROCESS_INFORMATION made;
    errno = ENOMEM;
    bool done = !line.failed && !wide_line.failed && !options->environment->failed && !environment.failed &&
                (CreateProcessW(program, (wchar_t *)(void *)wide_line.data, NULL, NULL, TRUE,
                                CREATE_UNICODE_ENVIRONMENT, environment.data, NULL, streams, &made) ||
                 fail_with_last_error());
    if (done) {
        CloseHandle(made.hThread);
        process->id = HandleToLong(made.hProcess);
    }
    buffer_free(&line);
    buffer_free(&wide_line);
    buffer_free(&environment);
    return done;
}

bool process_start(Process *process, const ProcessOptions *options) {
    enum { PIPE_BYTES = 256 * 1024 };
    int ends[2];
    if (_pipe(ends, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) != 0) {
        return false;
    }
    process->output = _fdopen(ends[0], "rb");
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = open_for_child(options->input, GENERIC_READ, OPEN_EXISTING),
                            .hStdOutput = LongToHandle((LONG)_get_osfhandle(ends[1])),
                            .hStdError = open_for_child(options->messages, GENERIC_WRITE, CREATE_ALWAYS)};
    bool done = process->output && streams.hStdInput && streams.hStdError &&
                (SetHandleInformation(streams.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
                 fail_with_last_error()) &&
                create(process, options, &streams);
    int cause = errno;
    CloseHandle(streams.hStdInput);
    CloseHandle(streams.hStdError);
    _close(ends[1]);
    if (!done) {
        (void)(process->output ? fclose(process->output) : _close(ends[0]));
    }
    errno = cause;
    return done;
}

bool process_finish(Process *process) {
    (void)fclose(process->output);
    HANDLE handle = LongToHandle(process->id);
    DWORD status = 1;
    WaitForSingleObject(handle, INFINITE);
    GetExitCodeProcess(handle, &status);
    CloseHandle(handle);
    return status == 0;
}

bool browser_open(const char *url, lk_error *error) {
    wchar_t wide[PATH_SIZE];
    SHELLEXECUTEINFOW options = {.cbSize = sizeof options,
                                 .fMask = SEE_MASK_FLAG_NO_UI | SEE_MASK_NOASYNC,
                                 .lpVerb = L"open",
                                 .lpFile = wide,
                                 .nShow = SW_SHOWNORMAL};
    return (MultiByteToWideChar(CP_UTF8, 0, url, -1, wide, PATH_SIZE) && ShellExecuteExW(&options)) ||
           FAIL(error, LK_ERROR_SYSTEM, "cannot open the browser (Windows error %u)",
                (unsigned)GetLastError());
}
