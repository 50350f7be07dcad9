/* The cost of a rebuild beside that of drawing its result: rebuild [CHARACTER]... */
#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "support/measure.h"

#include <glob.h>
#include <likeness/likeness.h>
#include <stdio.h>

typedef struct {
    lk_context *context;
    lk_renderer *renderer;
    const lk_character *character, *variant;
    const lk_appearance *look;
} Subject;

static const char recoloring[] = "{\"eye_color\": \"#123456\"}";

static bool change(void *state, lk_error *error) {
    const Subject *subject = state;
    const lk_character *changed =
        lk_character_change(subject->character, recoloring, strlen(recoloring), error);
    lk_character_release(changed);
    return changed != NULL;
}

static bool rebuild(void *state, lk_error *error) {
    const Subject *subject = state;
    const lk_appearance *look = lk_dress(subject->context, subject->variant, NULL, error);
    lk_appearance_release(look);
    return look != NULL;
}

static bool draw(void *state, lk_error *error) {
    const Subject *subject = state;
    lk_picture *picture = lk_draw(subject->renderer, subject->look, NULL, error);
    lk_picture_free(picture);
    return picture != NULL;
}

static bool draw_png(void *state, lk_error *error) {
    const Subject *subject = state;
    lk_bytes png = {0};
    bool done = lk_draw_encoded(subject->renderer, subject->look, NULL, LK_FORMAT_PNG, &png, error);
    lk_bytes_free(&png);
    return done;
}

static void measure(Subject *subject, const lk_wardrobe *wardrobe, const char *path) {
    lk_error error;
    Buffer text = {0};
    must(file_read(path, MAX_JSON_BYTES, &text, &error) || FAIL_WITHIN(&error, "%s", path), &error);
    subject->character = lk_character_parse(wardrobe, text.data, text.size, NULL, &error);
    must(subject->character, &error);
    subject->variant = lk_character_change(subject->character, recoloring, strlen(recoloring), &error);
    must(subject->variant, &error);

    /* Before any look is alive, so that every part of it is made anew. */
    double anew = best_us(rebuild, subject);
    subject->look = lk_dress(subject->context, subject->character, NULL, &error);
    must(subject->look, &error);
    const char *slash = strrchr(path, '/');
    printf("%-20s %7.1f %7.1f %7.1f %7.1f %7.1f\n", slash ? slash + 1 : path, best_us(change, subject), anew,
           best_us(rebuild, subject), best_us(draw, subject), best_us(draw_png, subject));
    lk_appearance_release(subject->look);
    lk_character_release(subject->variant);
    lk_character_release(subject->character);
    buffer_free(&text);
}

static bool load(void *unused, lk_error *error) {
    (void)unused;
    lk_wardrobe *wardrobe = lk_wardrobe_load(NULL, error);
    lk_wardrobe_free(wardrobe);
    return wardrobe != NULL;
}

int main(int argc, char **argv) {
    lk_error error;
    lk_wardrobe *wardrobe = lk_wardrobe_load(NULL, &error);
    Subject subject = {.context = wardrobe ? lk_context_new(NULL, &error) : NULL};
    subject.renderer = subject.context ? lk_renderer_new(subject.context, &error) : NULL;
    must(subject.renderer, &error);
    glob_t ours = {0};
    must(glob(SOURCE_FOLDER "/examples/characters/*.json", 0, NULL, &ours) == 0 ||
             FAIL(&error, LK_ERROR_NOT_FOUND, "examples/characters is missing"),
         &error);

    printf("CPU us to load the built-in wardrobe: %.0f\n", best_us(load, NULL));
    puts("CPU us                change rebuild   again    draw  to PNG");
    for (size_t i = 0; i < (argc > 1 ? (size_t)argc - 1 : ours.gl_pathc); i++) {
        measure(&subject, wardrobe, argc > 1 ? argv[i + 1] : ours.gl_pathv[i]);
    }
    globfree(&ours);
    lk_renderer_free(subject.renderer);
    lk_context_free(subject.context);
    lk_wardrobe_free(wardrobe);
    return 0;
}
