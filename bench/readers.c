/* Times both readers of recipes on texts as a game sends them. */
#include "base/bounds.h"
#include "base/file.h"
#include "recipe/read.h"
#include "support/measure.h"

#include <stdio.h>

typedef struct {
    Recipe recipe;
    JsonDocument document;
    Span text;
} Reading;

static bool read_compact(void *state, lk_error *error) {
    Reading *reading = state;
    recipe_clear(&reading->recipe);
    return recipe_read_compact(&reading->recipe, reading->text) ||
           FAIL(error, LK_ERROR_INPUT, "the recipe is not spelled as a game spells it");
}

static bool read_tree(void *state, lk_error *error) {
    Reading *reading = state;
    recipe_clear(&reading->recipe);
    return recipe_read_tree(&reading->recipe, &reading->document, reading->text, error);
}

int main(int argc, char **argv) {
    puts("  Bytes  compact us  general us");
    for (int i = 1; i < argc; i++) {
        lk_error error;
        Buffer file = {0};
        must(file_read(argv[i], MAX_JSON_BYTES, &file, &error) || FAIL_WITHIN(&error, "%s", argv[i]), &error);
        Reading reading = {.text = span_trimmed((Span){file.data, file.size})};
        recipe_init(&reading.recipe, NULL, false);
        double compact = best_us(read_compact, &reading);
        printf("%7zu %11.1f %11.1f\n", reading.text.length, compact, best_us(read_tree, &reading));
        recipe_free(&reading.recipe);
        json_free(&reading.document);
        buffer_free(&file);
    }
    return 0;
}
