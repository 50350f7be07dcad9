/* A descriptor is a HANDLE, of which only the low 32 bits ever count. */
#include "base/file.h"

#include "base/bounds.h"
#include "base/util.h"
#include "base/windows/wide.h"

#include <errno.h>
#include <stdio.h>

/* A virus scanner or the game may have the old file open for a moment, and Windows will not replace it then.
 */
enum { REPLACE_ATTEMPTS = 20, REPLACE_PAUSE_MS = 5 };
enum { NANOSECONDS_A_TICK = 100, TEMPORARY_NAME_SIZE = 48 };

int file_open(const char *path, lk_error *error) {
    HANDLE file = path_open(path, GENERIC_READ);
    if (!file) {
        error_set_system(error, "cannot open it");
    }
    return file ? HandleToLong(file) : -1;
}

void file_close(int file) {
    if (file >= 0) {
        CloseHandle(LongToHandle(file));
    }
}

uint64_t file_size(int file) {
    LARGE_INTEGER size;
    return GetFileSizeEx(LongToHandle(file), &size) ? (uint64_t)size.QuadPart : 0;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

bool file_stamp(const char *path, FileStamp *stamp) {
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    HANDLE file = path_open(path, FILE_READ_ATTRIBUTES);
    if (!file) {
        return false;
    }
    bool done = (GetFileInformationByHandle(file, &facts) &&
                 GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) ||
                fail_with_last_error();
    CloseHandle(file);
    if (!done || facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        return false;
    }
    /* FAT keeps no time of change. */
    uint64_t changed = (uint64_t)MAX(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
    *stamp = (FileStamp){facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow),
                         joined(facts.nFileSizeHigh, facts.nFileSizeLow), changed * NANOSECONDS_A_TICK};
    return true;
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
    if (!ReadFile(LongToHandle(file), end, FILE_READ_BYTES, &got, NULL)) {
        set_errno_from_last_error();
        return FAIL_SYSTEM(error, "cannot read it");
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

static bool move_over(const wchar_t *from, const wchar_t *to, bool durable) {
    DWORD flags = MOVEFILE_REPLACE_EXISTING | (durable ? MOVEFILE_WRITE_THROUGH : 0);
    for (int attempt = 1; !MoveFileExW(from, to, flags); attempt++) {
        set_errno_from_last_error();
        if (errno != EACCES || attempt == REPLACE_ATTEMPTS) {
            return false;
        }
        Sleep(REPLACE_PAUSE_MS);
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
    wchar_t wide[PATH_SIZE];
    return (path_widen(path, wide) && write_and_rename(wide, data, size, true)) ||
           FAIL_SYSTEM(error, "cannot write it") || FAIL_WITHIN(error, "%s", path);
}

/* Most of them exist already. If one cannot be made, writing the file says so. */
static void make_parents(wchar_t *path) {
    for (wchar_t *slash = wcschr(path, L'\\'); slash; slash = wcschr(slash + 1, L'\\')) {
        *slash = L'\0';
        CreateDirectoryW(path, NULL);
        *slash = L'\\';
    }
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
