/* likeness export */
#include "base/json_writer.h"
#include "cli/wardrobe.h"

enum { MOST_SLOTS_EXPORTED = 1000 };

typedef struct {
    const lk_wardrobe *wardrobe;
    JsonDocument document;
    const lk_character *slots[MOST_SLOTS_EXPORTED];
    size_t count;
} Cast;

/* `row` is a character, or one with its slot as `likeness import` prints it. */
static bool add_character(Cast *cast, const Json *row, lk_error *error) {
    if (row->type != JSON_OBJECT) {
        return JSON_FAIL_EXPECTED(&cast->document, row, error, "a character");
    }
    const Json *inner = json_member(row, "character");
    bool is_wrapped = inner && inner->type == JSON_OBJECT;
    const Json *given = is_wrapped ? json_member(row, "slot") : NULL;
    double slot = given && given->type == JSON_NUMBER ? given->number : (double)cast->count + 1;
    if (slot < 1 || slot > MOST_SLOTS_EXPORTED) {
        return JSON_FAIL(&cast->document, row, error, "a slot is a number from 1 to %d", MOST_SLOTS_EXPORTED);
    }
    const lk_character **place = &cast->slots[(size_t)slot - 1];
    if (*place) {
        return JSON_FAIL(&cast->document, row, error, "slot %d is taken already", (int)slot);
    }
    cast->count = MAX(cast->count, (size_t)slot);
    Buffer text = {0};
    json_write_tree(&(JsonWriter){.out = &text}, is_wrapped ? inner : row);
    *place = buffer_finish(&text, error)
                 ? lk_character_parse(cast->wardrobe, text.data, text.size, NULL, error)
                 : NULL;
    buffer_free(&text);
    return *place || JSON_FAIL_WITHIN(&cast->document, row, error);
}

static bool read_cast(Cast *cast, const Buffer *text, lk_error *error) {
    if (!json_parse(&cast->document, (Span){text->data, text->size}, error)) {
        return false;
    }
    const Json *root = cast->document.root;
    bool done = true;
    for (const Json *row = root->type == JSON_ARRAY ? root->first : root; done && row; row = row->next) {
        done = add_character(cast, row, error);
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
    Cast cast = {.wardrobe = open.wardrobe, .document.name = input_name(call->operands[0])};
    done = done && read_cast(&cast, &text, &error) &&
           lk_export_preferences(cast.slots, cast.count, &warnings, &file, &error) &&
           (text_equal(output, "-") ? print_line(&file, &error) : write_output(output, &file, &error));
    for (size_t i = 0; i < cast.count; i++) {
        lk_character_release(cast.slots[i]);
    }
    json_free(&cast.document);
    lk_bytes_free(&file);
    buffer_free(&text);
    close_wardrobe(&open);
    return conclude(done, &error);
}
