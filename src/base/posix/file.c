#include "base/file.h"

#include "base/util.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, NEW_FOLDER_MODE = 0777 };

int file_open(const char *path, lk_error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        error_set_system(error, "cannot open it");
    }
    return file;
}

void file_close(int file) {
    if (file >= 0) {
        close(file);
    }
}

uint64_t file_size(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

static uint64_t to_nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static bool stamp_if_regular(const struct stat *status, FileStamp *stamp) {
    if (!S_ISREG(status->st_mode)) {
        return false;
    }
    *stamp = (FileStamp){status->st_dev, status->st_ino, (uint64_t)status->st_size,
                         to_nanoseconds(status->st_ctim)};
    return true;
}

bool file_stamp(const char *path, FileStamp *stamp) {
    struct stat status;
    return stat(path, &status) == 0 && stamp_if_regular(&status, stamp);
}

bool file_stamp_of(int file, FileStamp *stamp) {
    struct stat status;
    return fstat(file, &status) == 0 && stamp_if_regular(&status, stamp);
}

bool file_stamp_is_recent(const FileStamp *stamp) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    /* A file server's clock may be ahead of ours. */
    uint64_t age = to_nanoseconds(now) - stamp->changed_ns;
    return MIN(age, -age) < COARSEST_FILE_TICK_NS;
}

bool file_read_some(int file, Buffer *out, size_t *count, lk_error *error) {
    char *end = buffer_reserve(out, FILE_READ_BYTES);
    if (!end) {
        return FAIL_MEMORY(error);
    }
    ssize_t got = TEMP_FAILURE_RETRY(read(file, end, FILE_READ_BYTES));
    if (got < 0) {
        return FAIL_SYSTEM(error, "cannot read it");
    }
    *count = (size_t)got;
    out->size += *count;
    return true;
}

static bool write_all(int file, const char *data, size_t size) {
    while (size > 0) {
        ssize_t written = TEMP_FAILURE_RETRY(write(file, data, size));
        if (written < 0) {
            return false;
        }
        data += written;
        size -= (size_t)written;
    }
    return true;
}

/* Closes the file, keeping the errno of an earlier failure. */
static bool close_after(int file, bool done) {
    int earlier = errno;
    bool closed = close(file) == 0;
    if (!done) {
        errno = earlier;
    }
    return done && closed;
}

static int open_temporary(int folder, const char *path, char name[PATH_SIZE]) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    int file = -1;
    errno = EEXIST;
    for (unsigned attempt = 0; file < 0 && errno == EEXIST; attempt++) {
        if (snprintf(name, PATH_SIZE, "%.*s.likeness-%d-%u.tmp", folder_length, path, (int)getpid(),
                     attempt) >= PATH_SIZE) {
            errno = ENAMETOOLONG;
            return -1;
        }
        file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    }
    return file;
}

static bool write_and_rename(int folder, const char *path, const void *data, size_t size, bool durable) {
    char temporary[PATH_SIZE];
    int file = open_temporary(folder, path, temporary);
    if (file < 0) {
        return false;
    }
    struct stat old;
    if (fstatat(folder, path, &old, 0) == 0 && S_ISREG(old.st_mode)) {
        fchmod(file, old.st_mode & ACCESSPERMS);
    }
    bool done = close_after(file, write_all(file, data, size) && (!durable || fsync(file) == 0)) &&
                renameat(folder, temporary, folder, path) == 0;
    if (!done) {
        int cause = errno;
        unlinkat(folder, temporary, 0);
        errno = cause;
    }
    return done;
}

bool lk_write_file(const char *path, const void *data, size_t size, lk_error *error) {
    struct stat status;
    char target[PATH_SIZE];
    bool done = false;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        /* A device or pipe is written to, never replaced. */
        int file = open(path, O_WRONLY | O_CLOEXEC);
        done = file >= 0 && close_after(file, write_all(file, data, size));
    } else {
        done = write_and_rename(AT_FDCWD, realpath(path, target) ? target : path, data, size, true);
    }
    if (!done) {
        error_set_system(error, "cannot write it");
        error_prefix(error, "%s", path);
    }
    return done;
}

int folder_open(const char *path, lk_error *error) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        return folder;
    }
    char partial[PATH_SIZE];
    int first_cause = 0;
    size_t length = strnlen(path, PATH_SIZE - 1);
    for (size_t end = 1; end <= length; end++) {
        if (end == length || path[end] == '/') {
            (void)snprintf(partial, sizeof partial, "%.*s", (int)end, path);
            if (mkdir(partial, NEW_FOLDER_MODE) != 0 && errno != EEXIST && !first_cause) {
                first_cause = errno;
            }
        }
    }
    folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        errno = first_cause ? first_cause : errno;
        error_set_system(error, "cannot use it as a folder");
    }
    return folder;
}

/* Before Linux 6.10, only the longer way through /proc is open to everybody. */
static bool link_open_file(int file, int folder, const char *path) {
    if (linkat(file, "", folder, path, AT_EMPTY_PATH) == 0) {
        return true;
    }
    bool was_refused = errno == ENOENT;
    char source[32];
    (void)snprintf(source, sizeof source, "/proc/self/fd/%d", file);
    return was_refused && linkat(AT_FDCWD, source, folder, path, AT_SYMLINK_FOLLOW) == 0;
}

/* Names a finished, nameless file: one change to the folder where a rename makes three. It only works for a
 * new name, on file systems that have such files. Both paths run from `folder`. */
static bool write_and_link(int folder, const char *parent, const char *path, const void *data, size_t size) {
    int file = openat(folder, parent, O_WRONLY | O_TMPFILE | O_CLOEXEC, NEW_FILE_MODE);
    return file >= 0 && close_after(file, write_all(file, data, size) && link_open_file(file, folder, path));
}

bool folder_write(int folder, const char *name, const void *data, size_t size, lk_error *error) {
    return write_and_link(folder, ".", name, data, size) ||
           write_and_rename(folder, name, data, size, false) || FAIL_SYSTEM(error, "cannot write it");
}

bool file_publish(const char *path, const void *data, size_t size, lk_error *error) {
    char folder_path[PATH_SIZE];
    if (!path_beside(path, ".", folder_path, error)) {
        return false;
    }
    if (write_and_link(AT_FDCWD, folder_path, path, data, size)) {
        return true;
    }
    const char *slash = strrchr(path, '/');
    int folder = folder_open(folder_path, error);
    bool done = folder >= 0 && (write_and_rename(folder, slash ? slash + 1 : path, data, size, false) ||
                                FAIL_SYSTEM(error, "cannot write it"));
    file_close(folder);
    return done;
}
