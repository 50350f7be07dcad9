#include "base/windows/wide.h"

#include "base/system.h"

#include <errno.h>
#include <string.h>

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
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
        return EILSEQ;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EIO;
    }
}

void set_errno_from_last_error(void) {
    errno = errno_for(GetLastError());
}

const char *errno_text(int code, char *buffer, size_t size) {
    if (code == EBUSY) {
        return "another program holds it open";
    }
    if (code == EILSEQ) {
        return "Windows allows no such name for a file or folder";
    }
    return strerror_s(buffer, size, code) == 0 ? buffer : "unknown error";
}

bool is_full_disk_code(int code) {
    return errno_for((DWORD)code) == ENOSPC;
}

bool length_fits(DWORD length, size_t room) {
    if (length >= room) {
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    }
    return (length > 0 && length < room) || fail_with_last_error();
}

void append_wide(Buffer *out, Span text) {
    int length = (int)text.length;
    wchar_t *end = (wchar_t *)(void *)buffer_reserve(out, text.length * sizeof(wchar_t));
    if (end) {
        out->size += (size_t)MultiByteToWideChar(CP_UTF8, 0, text.start, length, end, length) * sizeof *end;
    }
}

void append_narrow(Buffer *out, const wchar_t *text, size_t length) {
    size_t room = 3 * length;
    char *end = buffer_reserve(out, room);
    if (end) {
        out->size += (size_t)WideCharToMultiByte(CP_UTF8, 0, text, (int)length, end, (int)room, NULL, NULL);
    }
}

bool path_narrow(const wchar_t *path, char out[PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, path, -1, out, PATH_SIZE, NULL, NULL) || fail_with_last_error();
}
