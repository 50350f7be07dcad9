#include "base/system.h"

#include "base/windows/wide.h"

#include <errno.h>
#include <string.h>

#define LONG_FORM L"\\\\?\\"
#define LONG_SHARE_FORM L"\\\\?\\UNC"
#define LENGTH_OF(literal) (sizeof(literal) / sizeof(wchar_t) - 1)

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_NO_UNICODE_TRANSLATION:
        return EINVAL;
    default:
        return EIO;
    }
}

void set_errno_from_last_error(void) {
    errno = errno_for(GetLastError());
}

/* Windows' calls answer with 0 for a failure, or with the room that they would have needed. */
static bool fits(DWORD length, size_t room) {
    if (length >= room) {
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    }
    return (length > 0 && length < room) || fail_with_last_error();
}

static bool narrow(const wchar_t *text, char out[PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, PATH_SIZE, NULL, NULL) || fail_with_last_error();
}

bool path_widen(const char *path, wchar_t out[PATH_SIZE]) {
    wchar_t full[PATH_SIZE - LENGTH_OF(LONG_SHARE_FORM)];
    const DWORD room = sizeof full / sizeof *full;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, out, PATH_SIZE)) {
        return fail_with_last_error();
    }
    if (!fits(GetFullPathNameW(out, room, full, NULL), room)) {
        return false;
    }
    if (full[0] != L'\\') {
        wcscat(wcscpy(out, LONG_FORM), full);
    } else if (full[2] == L'?') {
        wcscpy(out, full);
    } else if (full[2] == L'.' && full[3] == L'\\') {
        /* A name such as "con" or "nul" is a device in any folder. */
        errno = EINVAL;
        return false;
    } else {
        wcscat(wcscpy(out, LONG_SHARE_FORM), full + 1);
    }
    return true;
}

HANDLE path_open(const char *path, DWORD access) {
    wchar_t wide[PATH_SIZE];
    if (!path_widen(path, wide)) {
        return NULL;
    }
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file != INVALID_HANDLE_VALUE || fail_with_last_error() ? file : NULL;
}

PathKind path_kind(const char *path) {
    wchar_t wide[PATH_SIZE];
    DWORD attributes = path_widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return PATH_OTHER;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    wchar_t final[PATH_SIZE];
    HANDLE file = path_open(path, 0);
    bool done = file && fits(GetFinalPathNameByHandleW(file, final, PATH_SIZE, 0), PATH_SIZE);
    if (file) {
        CloseHandle(file);
    }
    if (!done) {
        return false;
    }
    wchar_t *start = final + LENGTH_OF(LONG_FORM);
    if (wcsncmp(final, LONG_SHARE_FORM L"\\", LENGTH_OF(LONG_SHARE_FORM) + 1) == 0) {
        start = final + LENGTH_OF(LONG_SHARE_FORM) - 1;
        *start = L'\\';
    }
    for (wchar_t *slash = wcschr(start, L'\\'); slash; slash = wcschr(slash, L'\\')) {
        *slash = L'/';
    }
    return narrow(start, out);
}

void path_list(const char *path, NameVisit *visit, void *state) {
    wchar_t pattern[PATH_SIZE + LENGTH_OF(L"\\*")];
    WIN32_FIND_DATAW entry;
    HANDLE search =
        path_widen(path, pattern) ? FindFirstFileW(wcscat(pattern, L"\\*"), &entry) : INVALID_HANDLE_VALUE;
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        char name[PATH_SIZE];
        if (narrow(entry.cFileName, name)) {
            visit(state, name);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

const char *errno_text(int code, char *buffer, size_t size) {
    return strerror_s(buffer, size, code) == 0 ? buffer : "unknown error";
}
