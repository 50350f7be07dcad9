/* Part of the build: compiles the built-in art, and writes it, the catalogue and any page as one C file. */
#include "base/bounds.h"
#include "base/embedded.h"
#include "base/file.h"
#include "icon/library.h"

#include <likeness/art.h>
#include <stdio.h>

enum { BYTES_IN_A_LINE = 32 };

/* This program runs before there are any. */
const EmbeddedFile embedded_files[] = {{0}};
const IconMaker icon_maker = {0};

typedef struct {
    Buffer arrays, table;
    int count;
    const char *subfolder;
} Source;

static bool embed_bytes(void *user, const char *name, const void *bytes, size_t size, lk_error *error) {
    Source *source = user;
    buffer_print(&source->arrays, "static const unsigned char file_%d[] = {", source->count);
    for (size_t i = 0; i < size; i++) {
        buffer_print(&source->arrays, "%s%d,", i % BYTES_IN_A_LINE ? "" : "\n",
                     ((const unsigned char *)bytes)[i]);
    }
    buffer_append_text(&source->arrays, "0};\n");
    buffer_print(&source->table, "{\"" EMBEDDED_FOLDER "/%s%s\", file_%d, %zu},\n", source->subfolder, name,
                 source->count++, size);
    return buffer_finish(&source->table, error);
}

static bool embed_file(void *source, const char *path, const char *name, lk_error *error) {
    Buffer file = {0};
    bool done = (file_read(path, MAX_JSON_BYTES, &file, error) || FAIL_WITHIN(error, "%s", path)) &&
                embed_bytes(source, name, file.data, file.size, error);
    buffer_free(&file);
    return done;
}

static bool embed_conventions(void *source, const char *path, const char *name, lk_error *error) {
    char within[PATH_SIZE];
    return path_beside("games/", name, within, error) && embed_file(source, path, within, error);
}

int main(int count, char **arguments) {
    if (count != 4 && count != 5) {
        (void)fputs("usage: embed CATALOGUE_FOLDER ART_FOLDER OUT.c [PAGE_FOLDER]\n", stderr);
        return 2;
    }
    lk_error error;
    Source source = {.subfolder = ""};
    buffer_append_text(&source.arrays, "#include \"base/embedded.h\"\n");
    char games[PATH_SIZE];
    (void)snprintf(games, sizeof games, "%s/games", arguments[1]);
    bool done = folder_visit(arguments[1], ".json", embed_file, &source, &error) &&
                folder_visit(games, ".json", embed_conventions, &source, &error) &&
                lk_art_build(arguments[2], embed_bytes, &source, &error);
    source.subfolder = "page/";
    if (done && count == 5) {
        done = folder_visit(arguments[4], "", embed_file, &source, &error);
    }
    if (done) {
        buffer_print(&source.arrays, "const EmbeddedFile embedded_files[] = {\n%s{0}};\n", source.table.data);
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
