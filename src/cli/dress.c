/* likeness dress */
#include "cli/wardrobe.h"

#include <stdio.h>

#define LARGEST_SEED INT64_C(9007199254740991)

enum { PRINT_LOOK, PRINT_CHARACTER, PRINT_REGIONS };

static const lk_character *read_character(const lk_wardrobe *wardrobe, const char *path, const Buffer *text,
                                          lk_error *error) {
    lk_character_options options = {
        .size = sizeof options, .name = input_name(path), .warnings = printed_warnings(NULL)};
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

static bool print_result(lk_context *context, const lk_character *character, const lk_dress_options *options,
                         int what, lk_error *error) {
    lk_bytes json = {0};
    if (what == PRINT_CHARACTER) {
        return puts(lk_character_json(character)) >= 0 ||
               FAIL_SYSTEM(error, "cannot write to standard output");
    }
    if (what == PRINT_REGIONS) {
        lk_renderer *renderer = lk_renderer_new(context, error);
        bool done = renderer && lk_character_regions(renderer, character, &json, error);
        lk_renderer_free(renderer);
        return done && print_line(&json, error);
    }
    const lk_appearance *look = lk_dress(context, character, options, error);
    bool done = look && lk_appearance_save(look, NULL, &json, error);
    lk_appearance_release(look);
    return done && print_line(&json, error);
}

Status run_dress(Call *call) {
    WardrobeChoice choice = {0};
    TextList changes = {0};
    int64_t seed = UNCHOSEN;
    int outfit = UNCHOSEN;
    int what = PRINT_LOOK;
    lk_dress_options dressing = {.size = sizeof dressing, .warnings = printed_warnings(NULL)};
    const Option options[] = {
        {"random", "SEED", "In place of CHARACTER: a random one", OPTION_WHOLE, &seed, 0, LARGEST_SEED},
        {"change", "JSON", "Change some preferences first; may repeat", OPTION_LIST, &changes, 0, 0},
        {"outfit", "job|loadout|underwear|naked", "In place of the character's own", OPTION_CHOICE, &outfit,
         0, 0},
        {"only", "PART", "One limb, such as \"Left Arm\", or one slot", OPTION_TEXT, &dressing.only, 0, 0},
        {"print", "look|character|regions", "What to print (default: look)", OPTION_CHOICE, &what, 0, 0},
        WARDROBE_OPTIONS(&choice),
        {0},
    };
    if (!parse_arguments(call, options, 0, 1)) {
        return call->status;
    }
    if ((seed != UNCHOSEN) == (call->operand_count == 1)) {
        return usage_error(call, "give one character, or --random SEED");
    }
    dressing.outfit = outfit == UNCHOSEN ? LK_OUTFIT_CHOSEN : LK_OUTFIT_JOB + (lk_outfit)outfit;

    lk_error error;
    OpenWardrobe open = {0};
    Buffer text = {0};
    const lk_character *character = NULL;
    bool is_read = seed != UNCHOSEN || read_input(call->operands[0], &text, &error);
    choice.character = changes.count == 0 && !dressing.only ? (Span){text.data, text.size} : (Span){0};
    if (is_read && open_wardrobe(&choice, &open, &error)) {
        character = seed == UNCHOSEN ? read_character(open.wardrobe, call->operands[0], &text, &error)
                                     : lk_character_random(open.wardrobe, (uint64_t)seed, &error);
        character = apply_changes(character, &changes, &error);
    }
    bool done = character && print_result(open.context, character, &dressing, what, &error);
    lk_character_release(character);
    close_wardrobe(&open);
    buffer_free(&text);
    return conclude(done, &error);
}
