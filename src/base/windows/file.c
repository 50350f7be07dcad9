/* A descriptor is a HANDLE, of which only the low 32 bits ever count. */
#include "base/file.h"

#include "base/bounds.h"
#include "base/system.h"
#include "base/util.h"
#include "base/windows/wide.h"

#include <errno.h>
#include <stdio.h>

enum { NANOSECONDS_A_TICK = 100, TEMPORARY_NAME_SIZE = 48 };
enum { PAUSE_MS = 10, PROGRAM_WAIT_MS = 3000, LIBRARY_WAIT_MS = 100 };

/* An editor, a viewer or a virus scanner may hold a file, which then cannot be opened or replaced. Pauses and
 * returns true, unless the time since the first call is up. In a DLL the caller is a game, which cannot
 * spare long. */
static bool pause_for_holder(uint64_t *deadline_ms) {
    static const char inside_this_module;
    if (*deadline_ms == 0) {
        HMODULE module = NULL;
        GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                               GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                           &inside_this_module, &module);
        *deadline_ms =
            GetTickCount64() + (module == GetModuleHandleW(NULL) ? PROGRAM_WAIT_MS : LIBRARY_WAIT_MS);
    }
    Sleep(PAUSE_MS);
    return GetTickCount64() < *deadline_ms;
}

static HANDLE handle_of(int file) {
    return file == STANDARD_INPUT ? GetStdHandle(STD_INPUT_HANDLE) : LongToHandle(file);
}

int file_open(const char *path, lk_error *error) {
    uint64_t deadline_ms = 0;
    HANDLE file = NULL;
    do {
        file = path_open(path, GENERIC_READ, 0);
    } while (!file && errno == EBUSY && pause_for_holder(&deadline_ms));
    if (!file) {
        error_set_system(error, "cannot open it");
    }
    return file ? HandleToLong(file) : -1;
}

void file_close(int file) {
    if (file >= 0) {
        CloseHandle(handle_of(file));
    }
}

uint64_t file_size(int file) {
    LARGE_INTEGER size;
    return GetFileType(handle_of(file)) == FILE_TYPE_DISK && GetFileSizeEx(handle_of(file), &size)
               ? (uint64_t)size.QuadPart
               : 0;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

bool file_stamp_of(int file, FileStamp *stamp) {
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    HANDLE handle = handle_of(file);
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        return fail_with_last_error();
    }
    if (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        errno = EISDIR;
        return false;
    }
    /* FAT keeps no time of change. */
    uint64_t changed = (uint64_t)MAX(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
    *stamp = (FileStamp){facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow),
                         joined(facts.nFileSizeHigh, facts.nFileSizeLow), changed * NANOSECONDS_A_TICK};
    return true;
}

bool file_stamp(const char *path, FileStamp *stamp) {
    HANDLE file = path_open(path, FILE_READ_ATTRIBUTES, 0);
    bool done = file && file_stamp_of(HandleToLong(file), stamp);
    if (file) {
        CloseHandle(file);
    }
    return done;
}

bool file_stamp_is_recent(const FileStamp *stamp) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    /* The file's time may be a little ahead of this clock, which is coarser. */
    uint64_t age = joined(now.dwHighDateTime, now.dwLowDateTime) * NANOSECONDS_A_TICK - stamp->changed_ns;
    return MIN(age, -age) < COARSEST_FILE_TICK_NS;
}

bool file_read_some(int file, Buffer *out, size_t *count, lk_error *error) {
    char *end = buffer_reserve(out, FILE_READ_BYTES);
    if (!end) {
        return FAIL_MEMORY(error);
    }
    DWORD got = 0;
    uint64_t deadline_ms = 0;
    /* A pipe's end comes as a failure. */
    while (!ReadFile(handle_of(file), end, FILE_READ_BYTES, &got, NULL) &&
           GetLastError() != ERROR_BROKEN_PIPE) {
        bool is_folder = GetLastError() == ERROR_INVALID_FUNCTION;
        set_errno_from_last_error();
        errno = is_folder ? EISDIR : errno;
        if (errno != EBUSY || !pause_for_holder(&deadline_ms)) {
            return FAIL_SYSTEM(error, "cannot read it");
        }
    }
    *count = got;
    out->size += got;
    return true;
}

static bool write_all(HANDLE file, const char *data, size_t size) {
    for (DWORD written = 0; size > 0; data += written, size -= written) {
        if (!WriteFile(file, data, (DWORD)MIN(size, 16 * MEBIBYTE), &written, NULL)) {
            return false;
        }
    }
    return true;
}

/* A held file is refused with the same code as a folder or a read-only file. */
static int cause_of_refusal(const wchar_t *path) {
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return EBUSY;
    }
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) {
        return EISDIR;
    }
    return attributes & FILE_ATTRIBUTE_READONLY ? EACCES : EBUSY;
}

static bool move_over(const wchar_t *from, const wchar_t *to, bool durable) {
    DWORD flags = MOVEFILE_REPLACE_EXISTING | (durable ? MOVEFILE_WRITE_THROUGH : 0);
    uint64_t deadline_ms = 0;
    while (!MoveFileExW(from, to, flags)) {
        set_errno_from_last_error();
        errno = errno == EACCES ? cause_of_refusal(to) : errno;
        if (errno != EBUSY || !pause_for_holder(&deadline_ms)) {
            return false;
        }
    }
    return true;
}

static bool write_and_rename(const wchar_t *path, const void *data, size_t size, bool durable) {
    wchar_t temporary[PATH_SIZE + TEMPORARY_NAME_SIZE];
    wchar_t *name = wcsrchr(wcscpy(temporary, path), L'\\') + 1;
    (void)swprintf(name, TEMPORARY_NAME_SIZE, L".likeness-%lu-%lu.tmp", GetCurrentProcessId(),
                   GetCurrentThreadId());
    HANDLE file = CreateFileW(temporary, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return fail_with_last_error();
    }
    bool done =
        (write_all(file, data, size) && (!durable || FlushFileBuffers(file))) || fail_with_last_error();
    CloseHandle(file);
    if (!done || !move_over(temporary, path, durable)) {
        DeleteFileW(temporary);
        return false;
    }
    return true;
}

bool lk_write_file(const char *path, const void *data, size_t size, lk_error *error) {
    char target[PATH_SIZE];
    wchar_t wide[PATH_SIZE];
    /* NUL is where Windows' users send what they do not want. A link is followed, not replaced. */
    return span_is(span_of(path), "nul") ||
           (path_widen(path_resolve(path, target) ? target : path, wide) &&
            write_and_rename(wide, data, size, true)) ||
           FAIL_SYSTEM(error, "cannot write it") || FAIL_WITHIN(error, "%s", path);
}

/* Most of them exist already. If one cannot be made, the next step says so. */
static void make_parents(wchar_t *path) {
    for (wchar_t *slash = wcschr(path, L'\\'); slash; slash = wcschr(slash + 1, L'\\')) {
        *slash = L'\0';
        CreateDirectoryW(path, NULL);
        *slash = L'\\';
    }
}

int folder_open(const char *path, lk_error *error) {
    wchar_t wide[PATH_SIZE];
    bool is_there = path_kind(path) == PATH_FOLDER;
    if (!is_there && path_widen(path, wide)) {
        make_parents(wide);
        is_there = CreateDirectoryW(wide, NULL) || fail_with_last_error() || path_kind(path) == PATH_FOLDER;
        errno = errno == EEXIST ? ENOTDIR : errno;
    }
    HANDLE folder = is_there ? path_open(path, FILE_READ_ATTRIBUTES, 0) : NULL;
    if (!folder) {
        error_set_system(error, "cannot use it as a folder");
    }
    return folder ? HandleToLong(folder) : -1;
}

static bool path_in_folder(int folder, const char *name, wchar_t out[PATH_SIZE]) {
    if (!name_is_allowed(span_of(name))) {
        errno = EILSEQ;
        return false;
    }
    if (!path_of_handle(handle_of(folder), out)) {
        return false;
    }
    int length = (int)wcslen(out);
    length -= out[length - 1] == L'\\';
    out[length++] = L'\\';
    return length_fits((DWORD)length, PATH_SIZE) &&
           (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name, -1, out + length, PATH_SIZE - length) ||
            fail_with_last_error());
}

bool folder_write(int folder, const char *name, const void *data, size_t size, lk_error *error) {
    wchar_t path[PATH_SIZE];
    return (path_in_folder(folder, name, path) && write_and_rename(path, data, size, false)) ||
           FAIL_SYSTEM(error, "cannot write it");
}

bool file_publish(const char *path, const void *data, size_t size, lk_error *error) {
    wchar_t wide[PATH_SIZE];
    if (!path_widen(path, wide)) {
        return FAIL_SYSTEM(error, "cannot write it");
    }
    bool done = write_and_rename(wide, data, size, false);
    if (!done && errno == ENOENT) {
        make_parents(wide);
        done = write_and_rename(wide, data, size, false);
    }
    return done || FAIL_SYSTEM(error, "cannot write it");
}
