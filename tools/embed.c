/* Part of the build: compiles the built-in art, and writes it with the catalogue as one C file; or the page.
 */
#include "base/bounds.h"
#include "base/file.h"
#include "wardrobe/built_in.h"

#include <likeness/art.h>
#include <stdio.h>

enum { BYTES_IN_A_LINE = 32 };

typedef struct {
    Buffer arrays, table;
    int count;
    const char *folder;
} Source;

static bool embed_bytes(void *user, const char *name, const void *bytes, size_t size, lk_error *error) {
    Source *source = user;
    buffer_print(&source->arrays, "static const unsigned char file_%d[] = {", source->count);
    for (size_t i = 0; i < size; i++) {
        buffer_print(&source->arrays, "%s%d,", i % BYTES_IN_A_LINE ? "" : "\n",
                     ((const unsigned char *)bytes)[i]);
    }
    buffer_append_text(&source->arrays, "0};\n");
    buffer_print(&source->table, "{\"%s%s\", file_%d, %zu},\n", source->folder, name, source->count++, size);
    return buffer_finish(&source->table, error);
}

static bool embed_file(void *source, const char *path, const char *name, lk_error *error) {
    Buffer file = {0};
    bool done = (file_read(path, MAX_JSON_BYTES, &file, error) || FAIL_WITHIN(error, "%s", path)) &&
                embed_bytes(source, name, file.data, file.size, error);
    buffer_free(&file);
    return done;
}

static bool embed_wardrobe(Source *source, const char *folder, lk_error *error) {
    char art[PATH_SIZE];
    (void)snprintf(art, sizeof art, "%s/art", folder);
    source->folder = EMBEDDED_FOLDER "/";
    return folder_visit(folder, ".json", embed_file, source, error) &&
           lk_art_build(art, embed_bytes, source, error);
}

int main(int count, char **arguments) {
    if (count != 4) {
        (void)fputs("usage: embed wardrobe|page FOLDER OUT.c\n", stderr);
        return 2;
    }
    lk_error error;
    Source source = {.folder = ""};
    buffer_append_text(&source.arrays, "#include \"base/embedded.h\"\n");
    bool is_page = text_equal(arguments[1], "page");
    bool done = is_page ? folder_visit(arguments[2], "", embed_file, &source, &error)
                        : embed_wardrobe(&source, arguments[2], &error);
    done = done && buffer_finish(&source.table, &error);
    if (done) {
        buffer_print(&source.arrays, "const EmbeddedFile %s[] = {\n%s{0}};\n",
                     is_page ? "page_files" : "built_in_files", source.table.data);
        done = buffer_finish(&source.arrays, &error) &&
               lk_write_file(arguments[3], source.arrays.data, source.arrays.size, &error);
    }
    if (!done) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    buffer_free(&source.arrays);
    buffer_free(&source.table);
    return !done;
}
