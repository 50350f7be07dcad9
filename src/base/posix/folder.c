#include "base/folder.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/file.h>

int folder_lock(const char *path, bool *is_taken, lk_error *error) {
    int folder = folder_open(path, error);
    *is_taken = false;
    if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0) {
        *is_taken = errno == EWOULDBLOCK;
        error_set_system(error, "cannot lock it");
        file_close(folder);
        return -1;
    }
    return folder;
}

bool folder_make_temporary(char out[PATH_SIZE], lk_error *error) {
    const char *parent = getenv("TMPDIR");
    (void)snprintf(out, PATH_SIZE, "%s/likeness-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(out) || FAIL_SYSTEM(error, "cannot make a temporary folder");
}

FILE *temporary_file(void) {
    return tmpfile();
}
