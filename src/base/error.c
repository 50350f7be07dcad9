#include "base/error.h"

#include "base/system.h"
#include "base/text.h"
#include "base/util.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

void format_message(char *out, size_t size, const char *format, va_list arguments) {
    (void)vsnprintf(out, size, format, arguments);
    for (char *at = out; *at;) {
        size_t length = utf8_length((const unsigned char *)at);
        if (length == 0 || (unsigned char)*at < ' ' || *at == '\x7f') {
            *at = '?';
        }
        at += MAX(length, 1);
    }
}

void error_set(lk_error *error, lk_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    format_message(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_set_memory(lk_error *error) {
    error_set(error, LK_ERROR_MEMORY, "out of memory");
}

void error_set_system(lk_error *error, const char *action) {
    int code = errno;
    char buffer[128];
    lk_status status = code == ENOMEM ? LK_ERROR_MEMORY : LK_ERROR_SYSTEM;
    error_set(error, code == ENOENT ? LK_ERROR_NOT_FOUND : status, "%s: %s", action,
              errno_text(code, buffer, sizeof buffer));
}

void error_prefix(lk_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    char where[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    format_message(where, sizeof where, format, arguments);
    va_end(arguments);
    lk_error cause = *error;
    /* The cause comes last, so a message that grows too long loses its middle. */
    size_t room = sizeof cause.message - strlen(where) - sizeof ": ...";
    size_t length = strlen(cause.message);
    const char *kept = cause.message + (length > room ? length - room : 0);
    while (kept > cause.message && ((unsigned char)*kept & 0xc0) == 0x80) {
        kept++;
    }
    error_set(error, cause.status, "%s: %s%s", where, kept > cause.message ? "..." : "", kept);
}

void report_warning(const lk_warnings *warnings, const char *format, ...) {
    if (!warnings || !warnings->report) {
        return;
    }
    lk_error line;
    va_list arguments;
    va_start(arguments, format);
    format_message(line.message, sizeof line.message, format, arguments);
    va_end(arguments);
    warnings->report(warnings->user, line.message);
}
