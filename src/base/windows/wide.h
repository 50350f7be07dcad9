/* From our UTF-8 paths and errno to Windows' UTF-16 and error codes. */
#ifndef BASE_WINDOWS_WIDE_H
#define BASE_WINDOWS_WIDE_H

#include "base/roots.h"

#include <windows.h>

/* A file that another program holds is EBUSY, and a name that Windows forbids is EILSEQ. */
void set_errno_from_last_error(void);

static inline bool fail_with_last_error(void) {
    set_errno_from_last_error();
    return false;
}

/* For the calls that answer with 0 for a failure, or with the room that they would have needed. */
bool length_fits(DWORD length, size_t room);

/* For text of any length, which may hold NULs. These add none. */
void append_wide(Buffer *out, Span text);
void append_narrow(Buffer *out, const wchar_t *text, size_t length);

/* Past any "\\?\" and any "C:". */
const char *path_past_drive(const char *path);
/* An absolute path in the form that may pass 260 characters. */
bool path_widen(const char *path, wchar_t out[PATH_SIZE]);
/* From that form to path_resolve's. It spoils `path`. */
bool path_shorten(wchar_t *path, char out[PATH_SIZE]);
bool path_narrow(const wchar_t *path, char out[PATH_SIZE]);

/* Opens a file or folder, leaving others free to write, replace or delete it. NULL on failure. */
HANDLE path_open(const char *path, DWORD access, DWORD flags);
/* Where an open file or folder is, in path_widen's form. */
bool path_of_handle(HANDLE file, wchar_t out[PATH_SIZE]);

#endif
