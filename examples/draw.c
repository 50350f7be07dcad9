/* Draws a look's four facings to a PNG:  draw look.json out.png [ICON_FOLDER...] */
#include <likeness/likeness.h>
#include <stdio.h>
#include <stdlib.h>

static void print_warning(void *user, const char *message) {
    (void)user;
    (void)fprintf(stderr, "warning: %s\n", message);
}

/* NULL, with errno set, if the file cannot be read. */
static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    rewind(file);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    *size = text ? fread(text, 1, (size_t)length, file) : 0;
    (void)fclose(file);
    return text;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        (void)fputs("usage: draw LOOK OUT.png [ICON_FOLDER...]\n", stderr);
        return 2;
    }
    size_t size = 0;
    char *json = read_file(argv[1], &size);
    if (!json) {
        perror(argv[1]);
        return 1;
    }

    lk_warnings warnings = {.report = print_warning};
    lk_context_options folders = {
        .size = sizeof folders, .roots = (const char *const *)argv + 3, .root_count = (size_t)argc - 3};
    lk_parse_options parsing = {.size = sizeof parsing, .name = argv[1], .warnings = warnings};
    lk_draw_options drawing = {.size = sizeof drawing, .scale = 4, .warnings = warnings};

    lk_error error;
    lk_bytes png = {0};
    lk_context *context = lk_context_new(&folders, &error);
    lk_renderer *renderer = context ? lk_renderer_new(context, &error) : NULL;
    const lk_appearance *look = renderer ? lk_appearance_parse(context, json, size, &parsing, &error) : NULL;
    bool done = look && lk_draw_encoded(renderer, look, &drawing, LK_FORMAT_PNG, &png, &error) &&
                lk_write_file(argv[2], png.data, png.size, &error);
    if (!done) {
        (void)fprintf(stderr, "%s\n", error.message);
    }

    lk_bytes_free(&png);
    lk_appearance_release(look);
    lk_renderer_free(renderer);
    lk_context_free(context);
    free(json);
    return done ? 0 : 1;
}
