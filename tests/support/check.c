#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void fail_at(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_error(const lk_error *error, lk_status status, const char *fragment, const char *file, int line) {
    if (error->status != status) {
        fail_at(file, line, "status %d, not %d: %s", (int)error->status, (int)status, error->message);
    }
    check_contains(error->message, fragment, file, line);
}

void check_contains(const char *text, const char *fragment, const char *file, int line) {
    if (!text || !strstr(text, fragment)) {
        fail_at(file, line, "<%s> is not in <%s>", fragment, text ? text : "NULL");
    }
}

void check_near(double actual, double expected, double slack, const char *file, int line) {
    if (!(fabs(actual - expected) <= slack)) {
        fail_at(file, line, "%.9g is not within %g of %.9g", actual, slack, expected);
    }
}

static void log_warning(void *user, const char *message) {
    WarningLog *log = user;
    size_t used = strlen(log->text);
    (void)snprintf(log->text + used, sizeof log->text - used, "%s\n", message);
    log->count++;
}

lk_warnings warnings_into(WarningLog *log) {
    return (lk_warnings){log_warning, log};
}
