#include "base/program.h"

#include "base/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

static HANDLE handle_of(FILE *stream) {
    return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/* _isatty would also say so of NUL. */
bool stream_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

/* Nobody would see a console that has no window. */
bool program_has_own_console(void) {
    DWORD processes[2];
    DWORD mode = 0;
    return GetConsoleProcessList(processes, 2) == 1 && GetConsoleWindow() && stream_is_terminal(stderr) &&
           GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
}

/* The C library would write it a byte at a time, and so cut characters apart. */
void print_message(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        return;
    }
    if (stream_is_terminal(stdout)) {
        (void)fflush(stdout);
    }
    DWORD written = 0;
    WriteFile(handle_of(stderr), text, (DWORD)length, &written, NULL);
    free(text);
}

/* A console outlives the program, so its settings are put back. */
static struct {
    UINT code_page;
    DWORD mode;
} console;

static BOOL WINAPI restore_console(DWORD event) {
    (void)event;
    SetConsoleOutputCP(console.code_page);
    SetConsoleMode(handle_of(stderr), console.mode);
    return FALSE;
}

static void prepare_streams(void) {
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    (void)setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    console.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(handle_of(stderr), &console.mode)) {
        SetConsoleMode(handle_of(stderr), console.mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    SetConsoleCtrlHandler(restore_console, TRUE);
}

static void wait_for_enter(void) {
    char line[256];
    DWORD count = 0;
    print_message("\nPress Enter to close this window.\n");
    FlushConsoleInputBuffer(GetStdHandle(STD_INPUT_HANDLE));
    ReadFile(GetStdHandle(STD_INPUT_HANDLE), line, sizeof line, &count, NULL);
}

/* The words that main() gets are in a code page, which may lack their letters. */
static char **read_words(int *count, Buffer *text) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    for (int i = 0; wide && i < *count; i++) {
        append_narrow(text, wide[i], wcslen(wide[i]) + 1);
    }
    char **words = wide && !text->failed ? calloc((size_t)*count + 1, sizeof(char *)) : NULL;
    for (int i = 0; words && i < *count; i++) {
        words[i] = i ? words[i - 1] + strlen(words[i - 1]) + 1 : text->data;
    }
    LocalFree((void *)wide);
    return words;
}

int program_run(int count, char **words, int (*run)(int count, char **words)) {
    Buffer text = {0};
    int status = 1;
    prepare_streams();
    words = read_words(&count, &text);
    if (words) {
        status = run(count, words);
    } else {
        print_message("out of memory\n");
    }
    (void)fflush(stdout);
    if (status != 0 && program_has_own_console()) {
        wait_for_enter();
    }
    restore_console(0);
    free((void *)words);
    buffer_free(&text);
    return status;
}

const char user_data_folder_name[] = "%LOCALAPPDATA%\\Likeness";

/* The roaming folder may be on a network, where SQLite cannot share its log. */
bool user_data_folder(Buffer *out) {
    const wchar_t *local = _wgetenv(L"LOCALAPPDATA");
    if (!local || !*local) {
        return false;
    }
    append_narrow(out, local, wcslen(local));
    buffer_append_text(out, "\\Likeness");
    return true;
}
