/* What a command-line program needs from the system. The libraries call none of it. */
#ifndef BASE_PROGRAM_H
#define BASE_PROGRAM_H

#include "base/buffer.h"

#include <stdio.h>

/* Calls `run` with the arguments in UTF-8, and with standard streams that pass bytes unchanged. After a
 * failure, a console of its own stays open until Enter is pressed. */
int program_run(int count, char **words, int (*run)(int count, char **words));
/* Whether a console was opened for this program alone, as after a double click on Windows. */
bool program_has_own_console(void);

/* For stdout or stderr. A terminal takes UTF-8 and ANSI escapes. */
bool stream_is_terminal(FILE *stream);
/* To standard error, in one piece. */
PRINTF_LIKE(1) void print_message(const char *format, ...);

/* Where the user's saves go by default, for a help text. */
extern const char user_data_folder_name[];
/* Appends that folder's path. False if the user has no home. */
bool user_data_folder(Buffer *out);

#endif
