#include "base/system.h"

#include "base/windows/wide.h"

#include <errno.h>
#include <string.h>
#include <winternl.h>

#define LONG_FORM L"\\\\?\\"
#define LONG_SHARE_FORM L"\\\\?\\UNC"
#define LENGTH_OF(literal) (sizeof(literal) / sizeof(wchar_t) - 1)

/* Windows would read "data." as "data", "a:b" as a stream of "a", and "nul" as a device. */
static bool has_allowed_names(const char *path) {
    for (const char *at = path_past_drive(path); *at;) {
        Span name = {at, strcspn(at, "/\\")};
        if (name.length > 0 && !span_is(name, ".") && !span_is(name, "..") && !name_is_allowed(name)) {
            return false;
        }
        at += name.length + (at[name.length] != '\0');
    }
    return true;
}

bool path_widen(const char *path, wchar_t out[PATH_SIZE]) {
    wchar_t full[PATH_SIZE - LENGTH_OF(LONG_SHARE_FORM)];
    const DWORD room = sizeof full / sizeof *full;
    if (!*path || !has_allowed_names(path)) {
        errno = *path ? EILSEQ : ENOENT;
        return false;
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, out, PATH_SIZE)) {
        return fail_with_last_error();
    }
    if (!length_fits(GetFullPathNameW(out, room, full, NULL), room)) {
        return false;
    }
    if (full[0] != L'\\') {
        wcscat(wcscpy(out, LONG_FORM), full);
    } else if (full[2] == L'?') {
        wcscpy(out, full);
    } else if (full[2] == L'.' && full[3] == L'\\') {
        /* A device or a pipe. */
        errno = EILSEQ;
        return false;
    } else {
        wcscat(wcscpy(out, LONG_SHARE_FORM), full + 1);
    }
    return true;
}

bool path_for_library(const char *path, char out[PATH_SIZE]) {
    wchar_t wide[PATH_SIZE];
    return path_widen(path, wide) && path_narrow(wide, out);
}

HANDLE path_open(const char *path, DWORD access, DWORD flags) {
    wchar_t wide[PATH_SIZE];
    if (!path_widen(path, wide)) {
        return NULL;
    }
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
    return file != INVALID_HANDLE_VALUE || fail_with_last_error() ? file : NULL;
}

/* Not every reparse point is a link: the files in a cloud's folder are ones too. */
static PathKind kind_of_reparse_point(const char *path, DWORD flags) {
    FILE_ATTRIBUTE_TAG_INFO facts;
    HANDLE file = path_open(path, FILE_READ_ATTRIBUTES, flags);
    bool is_known = file && GetFileInformationByHandleEx(file, FileAttributeTagInfo, &facts, sizeof facts);
    if (file) {
        CloseHandle(file);
    }
    if (!is_known || (flags && IsReparseTagNameSurrogate(facts.ReparseTag))) {
        return PATH_OTHER;
    }
    return facts.FileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

static PathKind kind_of(const char *path, DWORD flags) {
    wchar_t wide[PATH_SIZE];
    DWORD attributes = path_widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return PATH_OTHER;
    }
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        return kind_of_reparse_point(path, flags);
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

PathKind path_kind(const char *path) {
    return kind_of(path, 0);
}

PathKind path_own_kind(const char *path) {
    return kind_of(path, FILE_FLAG_OPEN_REPARSE_POINT);
}

/* Wine 8 has room for only 260 characters on its way to this call, whose answer there is the whole path. */
static DWORD ask_wine_for_path(HANDLE file, wchar_t out[PATH_SIZE]) {
    typedef NTSTATUS NTAPI Query(HANDLE, OBJECT_INFORMATION_CLASS, void *, ULONG, ULONG *);
    Query *query = (Query *)(void (*)(void))GetProcAddress(GetModuleHandleW(L"ntdll"), "NtQueryObject");
    struct {
        UNICODE_STRING name;
        wchar_t room[PATH_SIZE];
    } answer;
    if (query(file, ObjectNameInformation, &answer, sizeof answer, NULL) != 0 ||
        wcsncmp(answer.name.Buffer, L"\\??\\", LENGTH_OF(LONG_FORM)) != 0) {
        return 0;
    }
    wcscat(wcscpy(out, LONG_FORM), answer.name.Buffer + LENGTH_OF(LONG_FORM));
    return (DWORD)wcslen(out);
}

bool path_of_handle(HANDLE file, wchar_t out[PATH_SIZE]) {
    DWORD length = GetFinalPathNameByHandleW(file, out, PATH_SIZE, FILE_NAME_NORMALIZED);
    return length_fits(!length && GetLastError() == ERROR_MORE_DATA ? ask_wine_for_path(file, out) : length,
                       PATH_SIZE);
}

bool path_shorten(wchar_t *path, char out[PATH_SIZE]) {
    wchar_t *start = path + LENGTH_OF(LONG_FORM);
    if (wcsncmp(path, LONG_SHARE_FORM L"\\", LENGTH_OF(LONG_SHARE_FORM) + 1) == 0) {
        start = path + LENGTH_OF(LONG_SHARE_FORM) - 1;
        *start = L'\\';
    }
    for (wchar_t *slash = wcschr(start, L'\\'); slash; slash = wcschr(slash, L'\\')) {
        *slash = L'/';
    }
    return path_narrow(start, out);
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    wchar_t final[PATH_SIZE];
    HANDLE file = path_open(path, 0, 0);
    bool done = file && path_of_handle(file, final);
    if (file) {
        CloseHandle(file);
    }
    return done && path_shorten(final, out);
}

static HANDLE start_listing(const char *path, WIN32_FIND_DATAW *entry) {
    wchar_t pattern[PATH_SIZE + LENGTH_OF(L"\\*")];
    if (!path_widen(path, pattern)) {
        return NULL;
    }
    wcscat(pattern, pattern[wcslen(pattern) - 1] == L'\\' ? L"*" : L"\\*");
    HANDLE search = FindFirstFileExW(pattern, FindExInfoBasic, entry, FindExSearchNameMatch, NULL, 0);
    return search != INVALID_HANDLE_VALUE || fail_with_last_error() ? search : NULL;
}

static PathKind kind_of_entry(const WIN32_FIND_DATAW *entry) {
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        IsReparseTagNameSurrogate(entry->dwReserved0)) {
        return PATH_OTHER;
    }
    return entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

bool path_list_kinds(const char *path, KindVisit *visit, void *state) {
    WIN32_FIND_DATAW entry;
    HANDLE search = start_listing(path, &entry);
    if (!search) {
        return false;
    }
    do {
        char name[PATH_SIZE];
        if (path_narrow(entry.cFileName, name) && !text_equal(name, ".") && !text_equal(name, "..")) {
            visit(state, name, kind_of_entry(&entry));
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

void path_remove(const char *path) {
    wchar_t wide[PATH_SIZE];
    if (path_widen(path, wide) && !DeleteFileW(wide)) {
        RemoveDirectoryW(wide);
    }
}
