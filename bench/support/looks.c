#include "support/looks.h"

#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ROOTS = 16, COLOR_DIGITS = 6 };

static const char *const our_looks[] = {SOURCE_FOLDER "/examples/look.json",
                                        SOURCE_FOLDER "/bench/looks/glowing.json",
                                        SOURCE_FOLDER "/bench/looks/animated.json"};

static void measure_file(const char *path, const lk_context_options *options, void (*measure)(Subject *)) {
    lk_error error;
    const char *slash = strrchr(path, '/');
    Subject subject = {.name = slash ? slash + 1 : path, .options = options};
    must(file_read(path, MAX_JSON_BYTES, &subject.json, &error) || FAIL_WITHIN(&error, "%s", path), &error);
    subject.context = lk_context_new(options, &error);
    subject.renderer = subject.context ? lk_renderer_new(subject.context, &error) : NULL;
    must(subject.renderer, &error);
    measure(&subject);
    lk_renderer_free(subject.renderer);
    lk_context_free(subject.context);
    buffer_free(&subject.json);
}

int for_each_look(int argc, char **argv, const char *heading, void (*measure)(Subject *subject)) {
    static const struct option known[] = {{"root", required_argument, NULL, 'r'}, {0}};
    const char *roots[MOST_ROOTS];
    lk_context_options options = {.size = sizeof options, .roots = roots};
    for (int option = 0; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (option != 'r' || options.root_count == MOST_ROOTS) {
            (void)fprintf(stderr, "usage: %s [--root DIR]... [LOOK]...\n", argv[0]);
            return 2;
        }
        roots[options.root_count++] = optarg;
    }
    const char *const *paths = optind < argc ? (const char *const *)argv + optind : our_looks;
    size_t count = optind < argc ? (size_t)(argc - optind) : COUNT_OF(our_looks);
    puts(heading);
    for (size_t i = 0; i < count; i++) {
        measure_file(paths[i], &options, measure);
    }
    return 0;
}

const lk_appearance *subject_parse(const Subject *subject) {
    lk_error error;
    lk_parse_options options = {.size = sizeof options, .name = subject->name};
    const lk_appearance *look =
        lk_appearance_parse(subject->context, subject->json.data, subject->json.size, &options, &error);
    must(look, &error);
    return look;
}

/* Rewrites every "#rrggbb" in place. An odd stride visits all colours before any comes again. */
void recolor(Buffer *json, uint32_t *color) {
    for (char *at = json->data; (at = strstr(at, "\"#")); at += 2) {
        if (strspn(at + 2, "0123456789abcdefABCDEF") >= COLOR_DIGITS) {
            *color += 0x9e3779;
            for (int digit = 0; digit < COLOR_DIGITS; digit++) {
                at[2 + digit] = "0123456789abcdef"[*color >> (4 * digit) & 15];
            }
        }
    }
}

void subject_draw_afresh(Subject *subject, uint32_t *color) {
    lk_error error;
    lk_bytes png = {0};
    recolor(&subject->json, color);
    const lk_appearance *look = subject_parse(subject);
    must(lk_draw_encoded(subject->renderer, look, NULL, LK_FORMAT_PNG, &png, &error), &error);
    lk_bytes_free(&png);
    lk_appearance_release(look);
}
