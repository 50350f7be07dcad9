/* likeness wardrobe list, check and build */
#include "cli/wardrobe.h"

#include "base/context.h"
#include "base/file.h"
#include "base/json.h"
#include "game/choice.h"
#include "wardrobe/loader.h"

#include <stdio.h>

static void note_game_inputs(const lk_game *game) {
    for (size_t i = 0; game && lk_game_file(game, i); i++) {
        note_input(lk_game_file(game, i));
    }
}

bool open_wardrobe(const WardrobeChoice *choice, OpenWardrobe *open, lk_error *error) {
    *open = (OpenWardrobe){.game = choice->game ? lk_game_open(choice->game, error) : NULL};
    if (choice->game && !open->game) {
        return false;
    }
    if (open->game) {
        lk_game_allow_adult_content(open->game, choice->allows_adult_content);
        game_list_briefly(open->game);
        game_set_roots(open->game, choice->roots.items, choice->roots.count);
    }
    open->wardrobe = load_chosen_wardrobe(open->game, choice->files.items, choice->files.count,
                                          choice->character, printed_warnings(NULL), error);
    if (!open->wardrobe) {
        return false;
    }
    TextList roots = choice->roots.count ? choice->roots : (TextList){{"."}, 1};
    open->context = open->game ? lk_game_context(open->wardrobe)
                               : open_chosen_roots(roots.items, roots.count, open->wardrobe, error);
    if (!open->context) {
        return false;
    }
    open->context->roots.on_found = note_input;
    note_game_inputs(open->game);
    for (const Source *source = open->wardrobe->sources; source; source = source->next) {
        if (source->path) {
            if (source->path) {
                note_input(source->path);
            }
        }
    }
    return true;
}

void close_wardrobe(OpenWardrobe *open) {
    lk_context_free(open->game ? NULL : open->context);
    lk_wardrobe_free(open->wardrobe);
    lk_game_free(open->game);
}

static void print_cell(const Json *entry, const char *key, int width) {
    const Json *value = json_member(entry, key);
    lk_error safe;
    error_set(&safe, LK_OK, "%s", value ? value->text : "");
    printf("%-*s%s", width, safe.message, width ? " " : "\n");
}

static bool print_table(lk_bytes *list, lk_error *error) {
    JsonDocument document = {0};
    bool done = json_parse(&document, (Span){list->data, list->size}, error);
    for (const Json *entry = done ? document.root->first : NULL; entry; entry = entry->next) {
        print_cell(entry, "kind", 12);
        print_cell(entry, "slot", 18);
        print_cell(entry, "id", 22);
        print_cell(entry, "name", 0);
    }
    json_free(&document);
    lk_bytes_free(list);
    return done;
}

Status run_wardrobe_list(Call *call) {
    WardrobeChoice choice = {0};
    bool as_json = false;
    const Option options[] = {
        {"json", NULL, "As JSON", OPTION_FLAG, &as_json, 0, 0},
        WARDROBE_OPTIONS(&choice),
        {0},
    };
    if (!parse_arguments(call, options, 0, 0)) {
        return call->status;
    }
    lk_error error;
    lk_bytes list = {0};
    OpenWardrobe open;
    bool done = open_wardrobe(&choice, &open, &error) && lk_wardrobe_list(open.wardrobe, &list, &error) &&
                (as_json ? print_line : print_table)(&list, &error);
    close_wardrobe(&open);
    return conclude(done, &error);
}

typedef struct {
    const char *path;
    int folder;
} Destination;

static bool save_sheet(void *user, const char *name, const void *dmi, size_t size, lk_error *error) {
    Destination *to = user;
    to->folder = to->folder < 0 ? folder_open(to->path, error) : to->folder;
    return (to->folder >= 0 && folder_write(to->folder, name, dmi, size, error)) ||
           FAIL_WITHIN(error, "%s", to->path);
}

Status run_wardrobe_build(Call *call) {
    Destination to = {NULL, -1};
    const Option options[] = {OUTPUT_OPTION(&to.path, "The folder for the DMI files"), {0}};
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    if (!to.path) {
        return usage_error(call, "say where the sheets go, with -o FOLDER");
    }
    lk_error error;
    bool done = lk_art_build(call->operands[0], save_sheet, &to, &error);
    if (to.folder >= 0) {
        file_close(to.folder);
    }
    return conclude(done, &error);
}
