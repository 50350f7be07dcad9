/* likeness dress */
#include "base/file.h"
#include "base/json_writer.h"
#include "cli/wardrobe.h"

#include <stdio.h>

#define LARGEST_SEED INT64_C(9007199254740991)

enum { PRINT_LOOK, PRINT_CHARACTER, PRINT_REGIONS };

static const lk_character *read_character(const lk_wardrobe *wardrobe, const char *name, const Buffer *text,
                                          lk_error *error) {
    lk_character_options options = {.size = sizeof options, .name = name, .warnings = printed_warnings(NULL)};
    return lk_character_parse(wardrobe, text->data, text->size, &options, error);
}

static const lk_character *apply_changes(const lk_character *character, const TextList *changes,
                                         lk_error *error) {
    for (size_t i = 0; character && i < changes->count; i++) {
        const lk_character *changed =
            lk_character_change(character, changes->items[i], strlen(changes->items[i]), error);
        lk_character_release(character);
        character = changed;
        if (!changed) {
            error_prefix(error, "--change");
        }
    }
    return character;
}

typedef struct {
    OpenWardrobe open;
    TextList changes;
    lk_dress_options dressing;
    int what;
} DressCommand;

/* Takes over the character, which may be NULL. */
static bool make_result(const DressCommand *settings, const lk_character *given, lk_bytes *json,
                        lk_error *error) {
    const lk_character *character = apply_changes(given, &settings->changes, error);
    bool done = character != NULL;
    if (done && settings->what == PRINT_CHARACTER) {
        Buffer text = {0};
        buffer_append_text(&text, lk_character_json(character));
        done = buffer_give_if(true, &text, json, error);
    } else if (done && settings->what == PRINT_REGIONS) {
        lk_renderer *renderer = lk_renderer_new(settings->open.context, error);
        done = renderer && lk_character_regions(renderer, character, json, error);
        lk_renderer_free(renderer);
    } else if (done) {
        const lk_appearance *look = lk_dress(settings->open.context, character, &settings->dressing, error);
        done = look && lk_appearance_save(look, NULL, json, error);
        lk_appearance_release(look);
    }
    lk_character_release(character);
    return done;
}

static bool dress_one(DressCommand *settings, WardrobeChoice *choice, const char *path, int64_t seed,
                      lk_error *error) {
    Buffer text = {0};
    lk_bytes json = {0};
    bool done = seed != UNCHOSEN || read_input(path, &text, error);
    if (settings->changes.count == 0 && !settings->dressing.only) {
        choice->character = (Span){text.data, text.size};
    }
    if (done && open_wardrobe(choice, &settings->open, error)) {
        const lk_wardrobe *wardrobe = settings->open.wardrobe;
        const lk_character *character = seed == UNCHOSEN
                                            ? read_character(wardrobe, input_name(path), &text, error)
                                            : lk_character_random(wardrobe, (uint64_t)seed, error);
        done = make_result(settings, character, &json, error) && print_line(&json, error);
    } else {
        done = false;
    }
    buffer_free(&text);
    return done;
}

typedef struct {
    DressCommand *settings;
    JsonDocument document;
    size_t lines, dressed, failed;
} Batch;

static bool dress_line(Batch *batch, Span line, Buffer *out, lk_error *error) {
    static const char *const result_keys[] = {
        [PRINT_LOOK] = "look", [PRINT_CHARACTER] = "character", [PRINT_REGIONS] = "regions"};
    JsonDocument *document = &batch->document;
    document->lines_before = batch->lines - 1;
    if (!json_parse(document, line, error)) {
        return false;
    }
    const Json *row = document->root;
    const Json *name = row->type == JSON_OBJECT ? json_member(row, "name") : NULL;
    const Json *given = name && name->type == JSON_STRING ? json_member(row, "character") : NULL;
    if (!given) {
        return JSON_FAIL(document, row, error, "a line needs a \"name\", which is text, and a \"character\"");
    }
    lk_error place;
    error_set(&place, LK_OK, "%s: line %zu", document->name, batch->lines);
    batch->settings->dressing.warnings = printed_warnings(place.message);
    Buffer text = {0};
    lk_bytes json = {0};
    json_write_tree(&(JsonWriter){.out = &text}, given);
    const lk_character *character =
        buffer_finish(&text, error)
            ? read_character(batch->settings->open.wardrobe, place.message, &text, error)
            : NULL;
    bool done = character && (make_result(batch->settings, character, &json, error) ||
                              FAIL_WITHIN(error, "%s", place.message));
    batch->settings->dressing.warnings = (lk_warnings){0};
    if (done) {
        JsonWriter writer = {.out = out};
        json_open(&writer, '{');
        json_write_text_member(&writer, "name", name->text);
        json_write_key(&writer, result_keys[batch->settings->what]);
        json_write_raw(&writer, json.data);
        json_close(&writer, '}');
    }
    lk_bytes_free(&json);
    buffer_free(&text);
    return done;
}

/* A bad line is reported, and the rest go on. */
static bool dress_lines(void *state, Span text, lk_error *error) {
    Batch *batch = state;
    while (text.length > 0) {
        Span line = span_take(&text, '\n');
        batch->lines++;
        if (span_trimmed(span_without_bom(line)).length == 0) {
            continue;
        }
        Buffer out = {0};
        lk_bytes json = {0};
        if (!buffer_give_if(dress_line(batch, line, &out, error), &out, &json, error)) {
            batch->failed++;
            conclude(false, error);
        } else if (!print_line(&json, error)) {
            return false;
        } else {
            batch->dressed++;
        }
    }
    return fflush(stdout) == 0 || FAIL_SYSTEM(error, "cannot write to standard output");
}

static bool dress_batch(DressCommand *settings, const WardrobeChoice *choice, const char *path,
                        lk_error *error) {
    Batch batch = {.settings = settings, .document.name = input_name(path)};
    int file = text_equal(path, "-") ? STANDARD_INPUT : file_open(path, error);
    bool done = (file >= 0 || FAIL_WITHIN(error, "%s", path)) &&
                open_wardrobe(choice, &settings->open, error) &&
                stream_lines(file, path, dress_lines, &batch, error);
    file_close(file);
    json_free(&batch.document);
    return done && (batch.failed == 0 || FAIL(error, LK_ERROR_INPUT, "%zu of %zu characters were not dressed",
                                              batch.failed, batch.failed + batch.dressed));
}

Status run_dress(Call *call) {
    WardrobeChoice choice = {0};
    const char *batch = NULL;
    int64_t seed = UNCHOSEN;
    int outfit = UNCHOSEN;
    DressCommand settings = {
        .dressing = {.size = sizeof settings.dressing, .warnings = printed_warnings(NULL)},
        .what = PRINT_LOOK};
    const Option options[] = {
        {"random", "SEED", "In place of CHARACTER: a random one", OPTION_WHOLE, &seed, 0, LARGEST_SEED},
        {"batch", "FILE", "In place of CHARACTER: a {\"name\", \"character\"} on each line", OPTION_TEXT,
         &batch, 0, 0},
        {"change", "JSON", "Change some preferences first; may repeat", OPTION_LIST, &settings.changes, 0, 0},
        {"outfit", "job|loadout|underwear|naked", "In place of the character's own", OPTION_CHOICE, &outfit,
         0, 0},
        {"only", "PART", "One limb, such as \"Left Arm\", or one slot", OPTION_TEXT, &settings.dressing.only,
         0, 0},
        {"print", "look|character|regions", "What to print (default: look)", OPTION_CHOICE, &settings.what, 0,
         0},
        WARDROBE_OPTIONS(&choice),
        {0},
    };
    if (!parse_arguments(call, options, 0, 1)) {
        return call->status;
    }
    if ((seed != UNCHOSEN) + (batch != NULL) + (int)call->operand_count != 1) {
        return usage_error(call, "give one character, or --random SEED, or --batch FILE");
    }
    settings.dressing.outfit = outfit == UNCHOSEN ? LK_OUTFIT_CHOSEN : LK_OUTFIT_JOB + (lk_outfit)outfit;

    lk_error error;
    bool done = batch ? dress_batch(&settings, &choice, batch, &error)
                      : dress_one(&settings, &choice, call->operands[0], seed, &error);
    close_wardrobe(&settings.open);
    return conclude(done, &error);
}
