#include "base/program.h"

#include <stdlib.h>
#include <unistd.h>

int program_run(int count, char **words, int (*run)(int count, char **words)) {
    return run(count, words);
}

bool program_has_own_console(void) {
    return false;
}

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void print_message(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
}

const char user_data_folder_name[] = "~/.local/share/likeness";

bool user_data_folder(Buffer *out) {
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (data_home && data_home[0] == '/') {
        buffer_print(out, "%s/likeness", data_home);
    } else if (home && *home) {
        buffer_print(out, "%s/.local/share/likeness", home);
    } else {
        return false;
    }
    return true;
}
