/* likeness export */
#include "base/json_writer.h"
#include "cli/wardrobe.h"

enum { MOST_SAVE_SLOTS = 1000 };

typedef struct {
    const lk_wardrobe *wardrobe;
    JsonDocument document;
    const lk_character *characters[MOST_SAVE_SLOTS];
    size_t count;
} SaveSlots;

/* `row` is a character, or one with its slot as `likeness import` prints it. */
static bool add_character(SaveSlots *save_slots, const Json *row, lk_error *error) {
    if (row->type != JSON_OBJECT) {
        return JSON_FAIL_EXPECTED(&save_slots->document, row, error, "a character");
    }
    const Json *inner = json_member(row, "character");
    bool is_wrapped = inner && inner->type == JSON_OBJECT;
    const Json *given = is_wrapped ? json_member(row, "slot") : NULL;
    double slot = given && given->type == JSON_NUMBER ? given->number : (double)save_slots->count + 1;
    if (slot < 1 || slot > MOST_SAVE_SLOTS) {
        return JSON_FAIL(&save_slots->document, row, error, "a slot is a number from 1 to %d",
                         MOST_SAVE_SLOTS);
    }
    const lk_character **place = &save_slots->characters[(size_t)slot - 1];
    if (*place) {
        return JSON_FAIL(&save_slots->document, row, error, "slot %d is taken already", (int)slot);
    }
    save_slots->count = MAX(save_slots->count, (size_t)slot);
    Buffer text = {0};
    json_write_tree(&(JsonWriter){.out = &text}, is_wrapped ? inner : row);
    *place = buffer_finish(&text, error)
                 ? lk_character_parse(save_slots->wardrobe, text.data, text.size, NULL, error)
                 : NULL;
    buffer_free(&text);
    return *place || JSON_FAIL_WITHIN(&save_slots->document, row, error);
}

static bool read_save_slots(SaveSlots *save_slots, const Buffer *text, lk_error *error) {
    if (!json_parse(&save_slots->document, (Span){text->data, text->size}, error)) {
        return false;
    }
    const Json *root = save_slots->document.root;
    bool done = true;
    for (const Json *row = root->type == JSON_ARRAY ? root->first : root; done && row; row = row->next) {
        done = add_character(save_slots, row, error);
    }
    return done;
}

Status run_export(Call *call) {
    WardrobeChoice choice = {0};
    const char *output = "-";
    const Option options[] = {
        OUTPUT_OPTION(&output, "The file (default: standard output)"), WARDROBE_OPTIONS(&choice), {0}};
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    if (!choice.game) {
        return usage_error(call, "say which game is to load the file, with --game CHECKOUT");
    }
    lk_error error;
    Buffer text = {0};
    lk_bytes file = {0};
    OpenWardrobe open = {0};
    lk_warnings warnings = printed_warnings(NULL);
    bool done = read_input(call->operands[0], &text, &error) && open_wardrobe(&choice, &open, &error);
    SaveSlots save_slots = {.wardrobe = open.wardrobe, .document.name = input_name(call->operands[0])};
    done = done && read_save_slots(&save_slots, &text, &error) &&
           lk_export_preferences(save_slots.characters, save_slots.count, &warnings, &file, &error) &&
           (text_equal(output, "-") ? print_line(&file, &error) : write_output(output, &file, &error));
    for (size_t i = 0; i < save_slots.count; i++) {
        lk_character_release(save_slots.characters[i]);
    }
    json_free(&save_slots.document);
    lk_bytes_free(&file);
    buffer_free(&text);
    close_wardrobe(&open);
    return conclude(done, &error);
}
