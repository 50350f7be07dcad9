#include "support/fixture.h"

#include "base/context.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static char *format_text(Fixture *fixture, const char *format, va_list arguments) {
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    require(length >= 0);
    char *kept = arena_text(&fixture->arena, text, (size_t)length);
    free(text);
    require(kept);
    return kept;
}

static char *format_json(Fixture *fixture, const char *format, va_list arguments) {
    char *text = format_text(fixture, format, arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

char *text_of(Fixture *fixture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text(fixture, format, arguments);
    va_end(arguments);
    return text;
}

char *json_of(Fixture *fixture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_json(fixture, format, arguments);
    va_end(arguments);
    return text;
}

char *keep_bytes(Fixture *fixture, lk_bytes *bytes) {
    char *kept = arena_text(&fixture->arena, bytes->data, bytes->size);
    lk_bytes_free(bytes);
    require(kept);
    return kept;
}

const char *path_of(Fixture *fixture, const char *name) {
    return text_of(fixture, "%s/%s", fixture->folder, name);
}

const char *write_bytes(Fixture *fixture, const char *name, const void *bytes, size_t size) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(text_of(fixture, "%s/%.*s", fixture->folder, (int)(slash - name), name), 0700);
    }
    const char *path = path_of(fixture, name);
    FILE *file = fopen(path, "wb");
    require(file);
    size_t written = fwrite(bytes, 1, size, file);
    require(fclose(file) == 0 && written == size);
    return path;
}

const char *write_text(Fixture *fixture, const char *name, const char *text) {
    return write_bytes(fixture, name, text, strlen(text));
}

char *read_bytes(Fixture *fixture, const char *name, size_t *size) {
    const char *path = path_of(fixture, name);
    struct stat facts;
    require(stat(path, &facts) == 0);
    char *bytes = arena_array(&fixture->arena, (size_t)facts.st_size + 1, 1);
    FILE *file = fopen(path, "rb");
    require(bytes && file);
    size_t count = fread(bytes, 1, (size_t)facts.st_size, file);
    require(fclose(file) == 0);
    if (size) {
        *size = count;
    }
    return bytes;
}

size_t count_files(const Fixture *fixture) {
    DIR *folder = opendir(fixture->folder);
    require(folder);
    size_t count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count - 2;
}

const lk_appearance *keep(Fixture *fixture, const lk_appearance *appearance) {
    assert_ok(appearance, fixture->error);
    buffer_append(&fixture->kept, &appearance, sizeof(void *));
    require(!fixture->kept.failed);
    return appearance;
}

static const lk_appearance *parse(Fixture *fixture, const char *json) {
    lk_parse_options options = {.size = sizeof options, .warnings = warnings_into(&fixture->warnings)};
    return lk_appearance_parse(fixture->context, json, strlen(json), &options, &fixture->error);
}

const lk_appearance *look(Fixture *fixture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = format_json(fixture, format, arguments);
    va_end(arguments);
    return keep(fixture, parse(fixture, json));
}

const lk_appearance *try_look(Fixture *fixture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *json = format_json(fixture, format, arguments);
    va_end(arguments);
    const lk_appearance *parsed = parse(fixture, json);
    return parsed ? keep(fixture, parsed) : NULL;
}

char *saved(Fixture *fixture, const lk_appearance *appearance) {
    lk_bytes json;
    assert_ok(lk_appearance_save(appearance, NULL, &json, &fixture->error), fixture->error);
    return keep_bytes(fixture, &json);
}

void check_same_look(Fixture *fixture, const lk_appearance *actual, const lk_appearance *expected,
                     const char *file, int line) {
    if (actual != expected) {
        fail_at(file, line, "%s\nis not\n%s", saved(fixture, actual), saved(fixture, expected));
    }
}

/* Returns how many records were still alive. */
static uint64_t close_context(Fixture *fixture) {
    for (size_t at = 0; at < fixture->kept.size; at += sizeof(void *)) {
        const lk_appearance *appearance = NULL;
        memcpy(&appearance, fixture->kept.data + at, sizeof(void *));
        lk_appearance_release(appearance);
    }
    buffer_free(&fixture->kept);
    /* Results in the cache hold records too. */
    if (fixture->context) {
        cache_set_budget(&fixture->context->cache, 0);
    }
    uint64_t alive = fixture->context ? lk_context_count(fixture->context, LK_COUNT_INTERNED) : 0;
    lk_context_free(fixture->context);
    fixture->context = NULL;
    return alive;
}

void fixture_new_context(Fixture *fixture, lk_context_options options) {
    assert_int_equal(close_context(fixture), 0);
    options.size = sizeof options;
    if (!options.roots) {
        options.roots = &fixture->folder;
        options.root_count = 1;
    }
    fixture->context = lk_context_new(&options, &fixture->error);
    assert_ok(fixture->context, fixture->error);
}

int fixture_setup(void **state) {
    Fixture *fixture = calloc(1, sizeof *fixture);
    require(fixture);
    *state = fixture;
    const char *parent = getenv("TMPDIR");
    fixture->folder = mkdtemp(text_of(fixture, "%s/likeness-test-XXXXXX", parent ? parent : "/tmp"));
    require(fixture->folder);
    fixture_new_context(fixture, (lk_context_options){0});
    return 0;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

int fixture_teardown(void **state) {
    Fixture *fixture = *state;
    uint64_t alive = close_context(fixture);
    int removal = nftw(fixture->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(&fixture->arena);
    free(fixture);
    if (alive) {
        print_error("%llu records are still alive\n", (unsigned long long)alive);
    }
    return alive || removal ? -1 : 0;
}
