/* Plays the other programs on a user's Windows, and keeps notes in the folder that STAND_IN names.
 *
 *     hold FILE none|read MS    An editor or a viewer, which lets go MS after its input ends
 *     console COMMAND           Explorer, which runs it in a new console, here on our own streams
 *     short PATH                Prints the short form of a path
 *     browse URL                A browser, which only notes the address
 *
 * Any other words are git's. It notes them, its input and GIT_DIR, and gives a recorded answer. */
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static FILE *open_note(const wchar_t *name, const wchar_t *mode) {
    wchar_t path[MAX_PATH];
    (void)swprintf(path, MAX_PATH, L"%ls\\%ls", _wgetenv(L"STAND_IN"), name);
    FILE *file = _wfopen(path, mode);
    if (!file) {
        exit(3);
    }
    return file;
}

static void print_wide(FILE *file, const wchar_t *text) {
    char bytes[4096] = "";
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof bytes, NULL, NULL);
    (void)fprintf(file, "%s\n", bytes);
}

static void copy(FILE *from, FILE *to) {
    for (int byte = getc(from); byte != EOF; byte = getc(from)) {
        (void)putc(byte, to);
    }
}

static int hold(const wchar_t *path, const wchar_t *sharing, DWORD ms) {
    DWORD share = wcscmp(sharing, L"read") == 0 ? FILE_SHARE_READ : 0;
    if (CreateFileW(path, GENERIC_READ, share, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) {
        return 1;
    }
    puts("held");
    (void)fflush(stdout);
    (void)getchar();
    Sleep(ms);
    return 0;
}

static int status_of(HANDLE process) {
    DWORD status = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    return (int)status;
}

/* Wine gives a new console's first process no streams, so that one opens them for the command, and leaves. */
static int leave_console_to(wchar_t *command) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    DWORD both = GENERIC_READ | GENERIC_WRITE;
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    start.hStdInput = CreateFileW(L"CONIN$", both, 0, &inherited, OPEN_EXISTING, 0, NULL);
    start.hStdOutput = start.hStdError = CreateFileW(L"CONOUT$", both, 0, &inherited, OPEN_EXISTING, 0, NULL);
    PROCESS_INFORMATION made;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &start, &made)) {
        return 3;
    }
    FreeConsole();
    ResumeThread(made.hThread);
    return status_of(made.hProcess);
}

static int run_in_console(void) {
    HPCON console = NULL;
    SIZE_T size = 256;
    STARTUPINFOEXW start = {{.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES}, malloc(size)};
    PROCESS_INFORMATION made;
    bool done = CreatePseudoConsole((COORD){200, 50}, GetStdHandle(STD_INPUT_HANDLE),
                                    GetStdHandle(STD_OUTPUT_HANDLE), 0, &console) == S_OK &&
                InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) &&
                UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE,
                                          console, sizeof console, NULL, NULL) &&
                CreateProcessW(NULL, GetCommandLineW(), NULL, NULL, FALSE, EXTENDED_STARTUPINFO_PRESENT, NULL,
                               NULL, &start.StartupInfo, &made);
    return done ? status_of(made.hProcess) : 3;
}

static int play_git(int count, wchar_t **words) {
    FILE *log = open_note(L"words", L"ab");
    const wchar_t *command = L"none";
    for (int i = 1; i < count; i++) {
        print_wide(log, words[i]);
        command =
            wcscmp(words[i], L"ls-tree") == 0 || wcscmp(words[i], L"cat-file") == 0 ? words[i] : command;
    }
    print_wide(log, _wgetenv(L"GIT_DIR") ? L"GIT_DIR is set" : L"GIT_DIR is unset");
    copy(stdin, open_note(L"input", L"ab"));
    copy(open_note(command, L"rb"), stdout);
    return 0;
}

int wmain(int count, wchar_t **words);
int wmain(int count, wchar_t **words) {
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    if (count == 5 && wcscmp(words[1], L"hold") == 0) {
        return hold(words[2], words[3], wcstoul(words[4], NULL, 10));
    }
    if (count == 3 && wcscmp(words[1], L"short") == 0) {
        wchar_t path[MAX_PATH] = L"";
        GetShortPathNameW(words[2], path, MAX_PATH);
        print_wide(stdout, path);
        return 0;
    }
    if (count == 3 && wcscmp(words[1], L"console") == 0) {
        return GetStdHandle(STD_INPUT_HANDLE) ? run_in_console() : leave_console_to(words[2]);
    }
    if (count == 3 && wcscmp(words[1], L"browse") == 0) {
        print_wide(open_note(L"address", L"wb"), words[2]);
        return 0;
    }
    return play_git(count, words);
}
