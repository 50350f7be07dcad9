/* cmocka, with assertions about errors, text and numbers. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <likeness/core.h>
#include <stdlib.h>

/* Fails the test and, unlike cmocka's own, lets analysers see that it does not return. */
__attribute__((format(printf, 3, 4))) _Noreturn void fail_at(const char *file, int line, const char *format,
                                                             ...);

#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "%s", #condition))
/* `call` must succeed; if not, the message of the lk_error `error` is shown. */
#define assert_ok(call, error) ((call) ? (void)0 : fail_at(__FILE__, __LINE__, "%s", (error).message))
#define assert_error(error, status, fragment) check_error(&(error), status, fragment, __FILE__, __LINE__)
#define assert_contains(text, fragment) check_contains(text, fragment, __FILE__, __LINE__)
#define assert_near(actual, expected, slack) check_near(actual, expected, slack, __FILE__, __LINE__)

void check_error(const lk_error *error, lk_status status, const char *fragment, const char *file, int line);
void check_contains(const char *text, const char *fragment, const char *file, int line);
void check_near(double actual, double expected, double slack, const char *file, int line);

/* Collects warnings, one a line. A zeroed one is empty. */
typedef struct {
    size_t count;
    char text[8192];
} WarningLog;

lk_warnings warnings_into(WarningLog *log);

#endif
