/* likeness lineup */
#include "base/text.h"
#include "cli/wardrobe.h"

enum { MOST_SCALE = 16, MOST_COLUMNS = 256 };

/* The file may be anywhere, so it goes inline and needs no root. */
static bool inline_file(const char *path, lk_bytes *text, lk_error *error) {
    lk_icon *icon = read_icon_file(path, error);
    lk_bytes dmi = {0};
    bool done = icon && lk_icon_encode(icon, &dmi, error) && lk_icon_inline(dmi.data, dmi.size, text, error);
    lk_bytes_free(&dmi);
    lk_icon_free(icon);
    return done;
}

static bool save_lineup(const WardrobeChoice *choice, const lk_lineup_options *options, const char *output,
                        lk_error *error) {
    OpenWardrobe open;
    lk_bytes png = {0};
    lk_renderer *renderer = open_wardrobe(choice, &open, error) ? lk_renderer_new(open.context, error) : NULL;
    lk_picture *picture = renderer ? lk_lineup(renderer, open.wardrobe, options, error) : NULL;
    bool done = picture && lk_picture_encode(picture, LK_FORMAT_PNG, &png, error) &&
                write_output(output, &png, error);
    lk_bytes_free(&png);
    lk_picture_free(picture);
    lk_renderer_free(renderer);
    close_wardrobe(&open);
    return done;
}

Status run_lineup(Call *call) {
    WardrobeChoice choice = {0};
    lk_lineup_options chosen = {.size = sizeof chosen, .warnings = printed_warnings(NULL)};
    lk_trial trial = {0};
    TextList species = {0};
    const char *output = NULL;
    int64_t scale = 0;
    int64_t columns = 0;
    const Option options[] = {
        OUTPUT_OPTION(&output, "The PNG file"),
        {"kind", "KIND", "The item's kind, if several kinds have that id", OPTION_TEXT, &chosen.kind, 0, 0},
        {"slot", "SLOT", "ITEM is a DMI, to wear in this slot", OPTION_TEXT, &trial.slot, 0, 0},
        {"state", "STATE", "With --slot: which of its states", OPTION_TEXT, &trial.state, 0, 0},
        {"color", "COLOR", "With --slot: its tint", OPTION_TEXT, &trial.color, 0, 0},
        {"feminine", NULL, "On feminine bodies", OPTION_FLAG, &chosen.feminine, 0, 0},
        {"species", "SPECIES", "Only on this species; may repeat", OPTION_LIST, &species, 0, 0},
        {"distinct", NULL, "Leave out species that look the same as an earlier one", OPTION_FLAG,
         &chosen.distinct, 0, 0},
        {"title", "TEXT", "In place of the item's name", OPTION_TEXT, &chosen.title, 0, 0},
        {"scale", "N", "Enlarge each pixel to N by N (default: 3)", OPTION_WHOLE, &scale, 1, MOST_SCALE},
        {"columns", "N", "How many species stand side by side", OPTION_WHOLE, &columns, 1, MOST_COLUMNS},
        WARDROBE_OPTIONS(&choice),
        {0},
    };
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    const char *item = call->operands[0];
    if (!output) {
        return usage_error(call, "say where the picture goes, with -o OUT");
    }
    if (!trial.slot && (trial.state || trial.color || text_ends_any_case(item, ".dmi"))) {
        return usage_error(call, "say where a DMI is worn, with --slot SLOT");
    }
    lk_error error;
    lk_bytes icon = {0};
    bool done = !trial.slot || inline_file(item, &icon, &error);
    trial.icon = icon.data;
    chosen.id = trial.slot ? NULL : item;
    chosen.trials = &trial;
    chosen.trial_count = trial.slot != NULL;
    chosen.species = species.items;
    chosen.species_count = species.count;
    chosen.scale = (int)scale;
    chosen.columns = (int)columns;
    done = done && save_lineup(&choice, &chosen, output, &error);
    lk_bytes_free(&icon);
    return conclude(done, &error);
}
