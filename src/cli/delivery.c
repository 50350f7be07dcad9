#include "cli/delivery.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/program.h"
#include "base/system.h"
#include "cli/inputs.h"

#include <stdlib.h>
#include <string.h>

/* What precedes a waiting picture's name, with its NUL, and its bytes. */
typedef struct {
    size_t name_size, picture_size;
} Sizes;

static void note_entry(void *was_empty, const char *name) {
    (void)name;
    *(bool *)was_empty = false;
}

bool delivery_open(Delivery *delivery, const char *path, const Roots *roots, lk_error *error) {
    char resolved[PATH_SIZE];
    *delivery = (Delivery){path, folder_open(path, error), .waiting = NULL};
    delivery->is_in_roots = path_resolve(path, resolved) && roots_reach(roots, resolved);
    /* A folder that opened can be listed. */
    delivery->was_empty = true;
    path_list(path, note_entry, &delivery->was_empty);
    return delivery->folder >= 0 || FAIL_WITHIN(error, "%s", path);
}

static bool write_now(const Delivery *delivery, const char *name, const lk_bytes *picture, lk_error *error) {
    return folder_write(delivery->folder, name, picture->data, picture->size, error) ||
           FAIL_WITHIN(error, "%s/%s", delivery->path, name);
}

static bool put_aside(Delivery *delivery, const char *name, const lk_bytes *picture, lk_error *error) {
    Sizes sizes = {strlen(name) + 1, picture->size};
    FILE *file = delivery->waiting = delivery->waiting ? delivery->waiting : temporary_file();
    bool done = (file && !ferror(file) && fwrite(&sizes, sizeof sizes, 1, file) == 1 &&
                 fwrite(name, sizes.name_size, 1, file) == 1 &&
                 fwrite(picture->data, picture->size, 1, file) == 1 && fflush(file) == 0) ||
                FAIL_SYSTEM(error, "cannot write a temporary file");
    delivery->waiting_count += done;
    return done;
}

bool delivery_write(Delivery *delivery, const char *name, const lk_bytes *picture, lk_error *error) {
    if (delivery->was_empty) {
        return write_now(delivery, name, picture, error);
    }
    char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", delivery->path, name);
    if (path_kind(path) != PATH_FILE) {
        return write_now(delivery, name, picture, error);
    }
    return check_not_input(path, error) &&
           (delivery->is_in_roots ? put_aside(delivery, name, picture, error)
                                  : write_now(delivery, name, picture, error));
}

static bool write_next(const Delivery *delivery, lk_error *error) {
    Sizes sizes;
    char *name = fread(&sizes, sizeof sizes, 1, delivery->waiting) == 1
                     ? malloc(sizes.name_size + sizes.picture_size)
                     : NULL;
    char path[PATH_SIZE];
    bool done = (name && fread(name, sizes.name_size + sizes.picture_size, 1, delivery->waiting) == 1) ||
                FAIL_SYSTEM(error, "cannot read a temporary file");
    if (done) {
        (void)snprintf(path, sizeof path, "%s/%s", delivery->path, name);
        done = check_not_input(path, error) &&
               write_now(delivery, name, &(lk_bytes){name + sizes.name_size, sizes.picture_size}, error);
    }
    free(name);
    return done;
}

size_t delivery_close(Delivery *delivery) {
    size_t failed = 0;
    if (delivery->waiting) {
        (void)fseek(delivery->waiting, 0, SEEK_SET);
        for (size_t i = 0; i < delivery->waiting_count; i++) {
            lk_error error;
            if (!write_next(delivery, &error)) {
                print_message("likeness: %s\n", error.message);
                failed++;
            }
        }
        (void)fclose(delivery->waiting);
    }
    file_close(delivery->folder);
    return failed;
}
