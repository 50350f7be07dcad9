#include "base/folder.h"

#include "base/file.h"
#include "base/system.h"
#include "base/windows/wide.h"

#include <errno.h>
#include <inttypes.h>

/* A folder cannot be locked, so this holds a file in it, which goes when the process does. */
int folder_lock(const char *path, bool *is_taken, lk_error *error) {
    *is_taken = false;
    int folder = folder_open(path, error);
    if (folder < 0) {
        return -1;
    }
    file_close(folder);
    char name[PATH_SIZE];
    wchar_t wide[PATH_SIZE];
    errno = ENAMETOOLONG;
    if (snprintf(name, sizeof name, "%s/.lock", path) < PATH_SIZE && path_widen(name, wide)) {
        HANDLE lock = CreateFileW(wide, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (lock != INVALID_HANDLE_VALUE) {
            return HandleToLong(lock);
        }
        set_errno_from_last_error();
    }
    *is_taken = errno == EBUSY;
    error_set_system(error, "cannot lock it");
    return -1;
}

static bool name_temporary(char path[PATH_SIZE], wchar_t wide[PATH_SIZE]) {
    char parent[PATH_SIZE];
    uint64_t number = 0;
    errno = EIO;
    return random_fill(&number, sizeof number, NULL) &&
           length_fits(GetTempPathW(PATH_SIZE, wide), PATH_SIZE) && path_narrow(wide, parent) &&
           length_fits((DWORD)snprintf(path, PATH_SIZE, "%slikeness-%016" PRIx64, parent, number),
                       PATH_SIZE) &&
           path_widen(path, wide);
}

bool folder_make_temporary(char out[PATH_SIZE], lk_error *error) {
    wchar_t wide[PATH_SIZE];
    return (name_temporary(out, wide) && (CreateDirectoryW(wide, NULL) || fail_with_last_error())) ||
           FAIL_SYSTEM(error, "cannot make a temporary folder");
}

FILE *temporary_file(void) {
    char path[PATH_SIZE];
    wchar_t wide[PATH_SIZE];
    /* D deletes it on closing. */
    return name_temporary(path, wide) ? _wfopen(wide, L"w+bD") : NULL;
}
