/* Reading files up to a limit, and writing them so that nobody ever sees half of one.
 * Errors give the cause; callers add the name. On Windows, a file that another program holds is waited for.
 */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/buffer.h"
#include "base/roots.h"

enum { STANDARD_INPUT = 0, FILE_READ_BYTES = 256 * 1024 };
#define COARSEST_FILE_TICK_NS UINT64_C(2000000000)

/* A descriptor for reading, or -1. */
int file_open(const char *path, lk_error *error);
void file_close(int file);
/* 0 for a pipe or terminal. */
uint64_t file_size(int file);

/* Changes whenever the file does. It has no padding, so it can be a key. */
typedef struct {
    uint64_t device, number, size, changed_ns;
} FileStamp;

/* False unless the path names a regular file. */
bool file_stamp(const char *path, FileStamp *stamp);
bool file_stamp_of(int file, FileStamp *stamp);
/* File systems' clocks are coarse, so a file that was just written can change again under the same stamp. */
bool file_stamp_is_recent(const FileStamp *stamp);

/* Appends what one read gives, which is nothing only at the end. */
bool file_read_some(int file, Buffer *out, size_t *count, lk_error *error);
bool file_read_rest(int file, size_t limit, Buffer *out, lk_error *error);
bool file_read(const char *path, size_t limit, Buffer *out, lk_error *error);

/* Where a file is: in memory if `bytes` has a start, and otherwise at `path`. */
typedef struct {
    Span bytes;
    char path[PATH_SIZE];
} FilePlace;

/* A path as a user wrote it: the file in the roots' store, their folders, or their built-in files. */
bool file_locate(const Roots *roots, const char *path, FilePlace *place, lk_error *error);
bool file_read_place(const FilePlace *place, size_t limit, Buffer *out, lk_error *error);
bool file_read_from_roots(const Roots *roots, const char *path, size_t limit, Buffer *out, lk_error *error);

/* A descriptor for writing many files into, or -1. Makes the folder and its parents if need be. */
int folder_open(const char *path, lk_error *error);
/* As atomic as lk_write_file for other processes, but does not wait for the disk. */
bool folder_write(int folder, const char *name, const void *data, size_t size, lk_error *error);

/* folder_write, for one file, whose folders are made if need be. */
bool file_publish(const char *path, const void *data, size_t size, lk_error *error);
/* The same, but into the roots' store if they have one. */
bool file_publish_in(const Roots *roots, const char *path, const void *data, size_t size, lk_error *error);

/* Visits the files of a folder, but not of its subfolders, whose names have this ending, in byte order. */
typedef bool FileVisit(void *state, const char *path, const char *name, lk_error *error);
bool folder_visit(const char *path, const char *ending, FileVisit *visit, void *state, lk_error *error);

/* `path` as a file in `from` means it: with forward slashes and, unless it is absolute, from that file's
 * folder. */
bool path_beside(const char *from, const char *path, char out[PATH_SIZE], lk_error *error);

#endif
