/* What the system alone charges a drawing: for writing its file so that nobody sees half of it, and for
 * looking whether one of its icons has changed. No drawing to a file can cost less. */
#include "base/file.h"
#include "support/measure.h"

#include <stdio.h>

enum { FILES = 3000, PNG_BYTES = 1400 };

static bool stamp(void *path, lk_error *error) {
    FileStamp unused;
    return file_stamp(path, &unused) || FAIL_SYSTEM(error, path);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fprintf(stderr, "usage: %s NEW_FOLDER ICON\n", argv[0]);
        return 2;
    }
    static const char png[PNG_BYTES];
    lk_error error;
    int folder = folder_open(argv[1], &error);
    must(folder >= 0, &error);
    double start = cpu_us();
    for (int i = 0; i < FILES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d.png", i);
        must(folder_write(folder, name, png, sizeof png, &error), &error);
    }
    printf("writing a file   %6.1f us\n", (cpu_us() - start) / FILES);
    printf("checking an icon %6.1f us\n", best_us(stamp, argv[2]));
    file_close(folder);
    return 0;
}
