/* Filling in errors and passing on warnings. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <likeness/core.h>
#include <stdarg.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

PRINTF_LIKE(3) void error_set(lk_error *error, lk_status status, const char *format, ...);
void error_set_memory(lk_error *error);
/* Words the current errno: "<action>: <reason>". */
void error_set_system(lk_error *error, const char *action);
/* Puts "<where>: " before the message. */
PRINTF_LIKE(2) void error_prefix(lk_error *error, const char *format, ...);

/* Macros, so that compilers and analysers can see the false. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), false)
#define FAIL_MEMORY(error) (error_set_memory(error), false)
#define FAIL_SYSTEM(error, action) (error_set_system(error, action), false)
#define FAIL_WITHIN(error, ...) (error_prefix(error, __VA_ARGS__), false)

PRINTF_LIKE(2) void report_warning(const lk_warnings *warnings, const char *format, ...);

/* Formats one line of UTF-8. Users' control characters become '?', so they cannot drive a terminal or forge a
 * log. So do stray bytes, such as those of a character that "%.60s" cut in two. */
__attribute__((format(printf, 3, 0))) void format_message(char *out, size_t size, const char *format,
                                                          va_list arguments);

#endif
