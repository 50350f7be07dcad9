/* Reads a fitting. */
#include "spriter/fitting.h"

#include "base/base64.h"
#include "pixel/png_read.h"

/* Few enough pixels to stay in the cache while a line-up goes from species to species. */
enum { MOST_HIDDEN = 1024, MOST_INLINE_PIXELS = 8 * 1024 * 1024 };

typedef struct {
    const JsonDocument *document;
    lk_error *error;
    bool failed;
} Reading;

static const Json *expected(Reading *reading, const Json *value, JsonType type) {
    if (value && !reading->failed && value->type != type) {
        reading->failed = !JSON_FAIL_EXPECTED(reading->document, value, reading->error,
                                              json_type_name(&(Json){.type = type}));
    }
    return reading->failed ? NULL : value;
}

static const Json *optional(Reading *reading, const Json *object, const char *key, JsonType type) {
    const Json *value = object ? json_member(object, key) : NULL;
    return value && value->type != JSON_NULL ? expected(reading, value, type) : NULL;
}

static const char *optional_text(Reading *reading, const Json *object, const char *key) {
    const Json *value = optional(reading, object, key, JSON_STRING);
    return value ? value->text : NULL;
}

/* Its first item, or NULL. */
static const Json *optional_list(Reading *reading, const Json *object, const char *key, unsigned most) {
    const Json *list = optional(reading, object, key, JSON_ARRAY);
    if (list && list->count > most) {
        error_set(reading->error, LK_ERROR_LIMIT, "past the limit of %u items", most);
        reading->failed = !JSON_FAIL_WITHIN(reading->document, list, reading->error);
    }
    return list && !reading->failed ? list->first : NULL;
}

/* They are all held at once, so their headers are checked before any is decoded. */
static bool check_inline_icons(const Fitting *fitting, lk_error *error) {
    uint64_t room = MOST_INLINE_PIXELS;
    Buffer file = {0};
    bool done = true;
    for (const lk_trial *trial = fitting->trials; done && trial < fitting->trials + fitting->trial_count;
         trial++) {
        if (trial->icon && is_data_url(trial->icon)) {
            buffer_clear(&file);
            done = data_url_decode(trial->icon, &file, error);
            uint64_t pixels = done ? png_claimed_pixels(file.data, file.size) : 0;
            done = done && (pixels <= room ||
                            FAIL(error, LK_ERROR_LIMIT, "past the limit of 8 M pixels of states tried on"));
            room -= pixels;
        }
    }
    buffer_free(&file);
    return done;
}

bool fitting_read(Fitting *fitting, const lk_wardrobe *wardrobe, Span text, const lk_warnings *warnings,
                  lk_error *error) {
    *fitting = (Fitting){.document.warnings = warnings};
    Reading reading = {&fitting->document, error, !json_parse(&fitting->document, text, error)};
    const Json *root = expected(&reading, fitting->document.root, JSON_OBJECT);
    for (const Json *trial = optional_list(&reading, root, "try_on", MOST_TRIALS);
         expected(&reading, trial, JSON_OBJECT); trial = trial->next) {
        lk_trial *read = &fitting->trials[fitting->trial_count++];
        read->slot = optional_text(&reading, trial, "slot");
        read->icon = optional_text(&reading, trial, "icon");
        read->state = optional_text(&reading, trial, "state");
        read->color = optional_text(&reading, trial, "color");
    }
    fitting->hidden = optional_list(&reading, root, "hidden", MOST_HIDDEN);
    for (const Json *key = fitting->hidden; expected(&reading, key, JSON_STRING);) {
        key = key->next;
    }
    fitting->only = optional_text(&reading, root, "only");
    fitting->kind = optional_text(&reading, root, "kind");
    fitting->id = optional_text(&reading, root, "id");
    fitting->title = optional_text(&reading, root, "title");
    const Json *partial = optional(&reading, root, "partial", JSON_BOOLEAN);
    fitting->is_partial = partial && partial->number != 0;

    const Json *character = optional(&reading, root, "character", JSON_OBJECT);
    Buffer saved = {0};
    json_write_tree(&(JsonWriter){.out = &saved}, character ? character : &(Json){.type = JSON_OBJECT});
    if (!reading.failed && check_inline_icons(fitting, error) && buffer_finish(&saved, error)) {
        lk_character_options options = {.size = sizeof options,
                                        .warnings = warnings ? *warnings : (lk_warnings){0}};
        fitting->character = lk_character_parse(wardrobe, saved.data, saved.size, &options, error);
    }
    buffer_free(&saved);
    return fitting->character != NULL;
}

void fitting_free(Fitting *fitting) {
    lk_character_release(fitting->character);
    json_free(&fitting->document);
}
