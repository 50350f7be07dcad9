/* From our UTF-8 paths and errno to Windows' UTF-16 and error codes. */
#ifndef BASE_WINDOWS_WIDE_H
#define BASE_WINDOWS_WIDE_H

#include "base/roots.h"

#include <windows.h>

void set_errno_from_last_error(void);

static inline bool fail_with_last_error(void) {
    set_errno_from_last_error();
    return false;
}

/* An absolute path in the form that may pass 260 characters. */
bool path_widen(const char *path, wchar_t out[PATH_SIZE]);

/* Opens a file or folder, leaving others free to write, replace or delete it. NULL on failure. */
HANDLE path_open(const char *path, DWORD access);

#endif
