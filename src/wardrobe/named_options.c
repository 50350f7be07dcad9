/* The tables of picture options, for callers outside the library. It is here because floors are. */
#include "preview/preview_options.h"
#include "render/picture_options.h"

#include <likeness/bindings.h>
#include <stdlib.h>

/* The options borrow from the rest. */
typedef struct {
    lk_draw_options options;
    PictureOptions given;
    JsonDocument document;
} ParsedOptions;

static const lk_appearance *find_floor(const void *wardrobe, lk_context *context, const char *id,
                                       lk_error *error) {
    return lk_wardrobe_background(wardrobe, context, id, error);
}

const lk_draw_options *lk_draw_options_parse(lk_context *context, const lk_wardrobe *wardrobe,
                                             const char *json, size_t size, const lk_warnings *warnings,
                                             lk_format *format, lk_error *error) {
    ParsedOptions *parsed = calloc(1, sizeof *parsed);
    if (!parsed) {
        error_set_memory(error);
        return NULL;
    }
    parsed->given = NO_PICTURE_OPTIONS;
    parsed->options.warnings = warnings ? *warnings : (lk_warnings){0};
    Option table[MOST_OPTIONS + 1] = {{0}};
    add_picture_options(table, &parsed->given, NULL);
    Floors floors = {wardrobe ? find_floor : NULL, wardrobe};
    if (options_read_json(table, &parsed->document, (Span){json, size}, error) &&
        settle_picture_options(&parsed->given, &parsed->options, format, error) &&
        settle_background(&parsed->given, context, floors, &parsed->options, error)) {
        return &parsed->options;
    }
    lk_draw_options_free(&parsed->options);
    return NULL;
}

void lk_draw_options_free(const lk_draw_options *options) {
    if (options) {
        ParsedOptions *parsed = (ParsedOptions *)options;
        lk_appearance_release(options->background);
        json_free(&parsed->document);
        free(parsed);
    }
}

const lk_preview_options *lk_preview_options_parse(const char *json, size_t size, const lk_warnings *warnings,
                                                   lk_error *error) {
    PreviewOptions given = {0};
    JsonDocument document = {0};
    Option table[MOST_OPTIONS + 1] = {{0}};
    add_preview_options(table, &given);
    bool is_read = options_read_json(table, &document, (Span){json, size}, error);
    json_free(&document);
    lk_preview_options *options = is_read ? malloc(sizeof *options) : NULL;
    if (options) {
        *options = settle_preview_options(&given);
        options->warnings = warnings ? *warnings : (lk_warnings){0};
    } else if (is_read) {
        error_set_memory(error);
    }
    return options;
}

void lk_preview_options_free(const lk_preview_options *options) {
    free((void *)options);
}
