/* Part of the build: compiles the built-in art, and writes it with the catalogue as one C file; or the page.
 */
#include "base/bounds.h"
#include "base/file.h"
#include "base/gzip.h"
#include "base/hash.h"
#include "server/page.h"
#include "wardrobe/built_in.h"

#include <inttypes.h>
#include <likeness/art.h>
#include <stdio.h>
#include <string.h>

enum { BYTES_IN_A_LINE = 32, VERSION_TEXT_SIZE = 17 };

typedef struct {
    Buffer code;
    Buffer table, gzipped_table;
    int count;
    const char *folder;

    /* Of the page. */
    Buffer names; /* Each with a NUL. */
    uint64_t hash;
    char version[VERSION_TEXT_SIZE];
} Source;

static void add_row(Source *source, Buffer *table, const char *name, const void *bytes, size_t size) {
    buffer_print(&source->code, "static const unsigned char file_%d[] = {", source->count);
    for (size_t i = 0; i < size; i++) {
        buffer_print(&source->code, "%s%d,", i % BYTES_IN_A_LINE ? "" : "\n",
                     ((const unsigned char *)bytes)[i]);
    }
    buffer_append_text(&source->code, "0};\n");
    buffer_print(table, "{\"%s%s\", file_%d, %zu},\n", source->folder, name, source->count++, size);
}

static bool write_table(Source *source, const char *declaration, Buffer *table, lk_error *error) {
    bool done = buffer_finish(table, error);
    buffer_print(&source->code, "%s[] = {\n%s{0}};\n", declaration, done ? table->data : "");
    return done;
}

static bool read_whole(const char *path, Buffer *file, lk_error *error) {
    return file_read(path, MAX_JSON_BYTES, file, error) || FAIL_WITHIN(error, "%s", path);
}

static bool embed_bytes(void *user, const char *name, const void *bytes, size_t size, lk_error *error) {
    Source *source = user;
    add_row(source, &source->table, name, bytes, size);
    return buffer_finish(&source->table, error);
}

static bool embed_file(void *source, const char *path, const char *name, lk_error *error) {
    Buffer file = {0};
    bool done = read_whole(path, &file, error) && embed_bytes(source, name, file.data, file.size, error);
    buffer_free(&file);
    return done;
}

static bool embed_wardrobe(Source *source, const char *folder, lk_error *error) {
    char art[PATH_SIZE];
    (void)snprintf(art, sizeof art, "%s/art", folder);
    source->folder = EMBEDDED_FOLDER "/";
    buffer_append_text(&source->code, "#include \"base/embedded.h\"\n");
    return folder_visit(folder, ".json", embed_file, source, error) &&
           lk_art_build(art, embed_bytes, source, error) &&
           write_table(source, "const EmbeddedFile built_in_files", &source->table, error);
}

static bool note_page_file(void *user, const char *path, const char *name, lk_error *error) {
    Source *source = user;
    Buffer file = {0};
    bool done = read_whole(path, &file, error);
    source->hash = hash_bytes(file.data, file.size, source->hash ^ hash_text(name));
    buffer_append(&source->names, name, strlen(name) + 1);
    buffer_free(&file);
    return done && buffer_finish(&source->names, error);
}

static bool is_page_file(const Source *source, Span name) {
    const Buffer *names = &source->names;
    size_t at = 0;
    while (at < names->size && !span_is(name, names->data + at)) {
        at += strlen(names->data + at) + 1;
    }
    return at < names->size;
}

/* Gives each "/NAME" of one of the page's files the address that has the version in it. */
static bool add_versions(const Source *source, Buffer *html, lk_error *error) {
    Buffer out = {0};
    for (Span rest = {html->data, html->size}; rest.length > 0;) {
        Span part = span_take(&rest, '"');
        if (*part.start == '/' && is_page_file(source, (Span){part.start + 1, part.length - 1})) {
            buffer_print(&out, ASSETS_START "%s", source->version);
        }
        buffer_append(&out, part.start, (size_t)(rest.start - part.start));
    }
    buffer_free(html);
    *html = out;
    return buffer_finish(html, error);
}

static bool embed_page_file(void *user, const char *path, const char *name, lk_error *error) {
    Source *source = user;
    Buffer file = {0};
    lk_bytes gzipped = {0};
    bool done = read_whole(path, &file, error) &&
                (!text_ends_any_case(name, ".html") || add_versions(source, &file, error)) &&
                embed_bytes(source, name, file.data, file.size, error);
    if (done && gzip_if_smaller(file.data, file.size, GZIP_SMALLEST, &gzipped)) {
        add_row(source, &source->gzipped_table, name, gzipped.data, gzipped.size);
    }
    lk_bytes_free(&gzipped);
    buffer_free(&file);
    return done;
}

static bool embed_page(Source *source, const char *folder, lk_error *error) {
    buffer_append_text(&source->code, "#include \"server/page.h\"\n");
    bool done = folder_visit(folder, "", note_page_file, source, error) &&
                snprintf(source->version, sizeof source->version, "%016" PRIx64, source->hash) > 0 &&
                folder_visit(folder, "", embed_page_file, source, error) &&
                write_table(source, "static const EmbeddedFile files", &source->table, error) &&
                write_table(source, "static const EmbeddedFile gzipped", &source->gzipped_table, error);
    buffer_print(&source->code, "const Page built_in_page = {\"%s\", files, gzipped};\n", source->version);
    return done;
}

int main(int count, char **arguments) {
    if (count != 4) {
        (void)fputs("usage: embed wardrobe|page FOLDER OUT.c\n", stderr);
        return 2;
    }
    lk_error error;
    Source source = {.folder = ""};
    bool done =
        (text_equal(arguments[1], "page") ? embed_page : embed_wardrobe)(&source, arguments[2], &error) &&
        buffer_finish(&source.code, &error) &&
        lk_write_file(arguments[3], source.code.data, source.code.size, &error);
    if (!done) {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    buffer_free(&source.code);
    buffer_free(&source.table);
    buffer_free(&source.gzipped_table);
    buffer_free(&source.names);
    return !done;
}
