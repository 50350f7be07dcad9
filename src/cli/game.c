/* likeness import */
#include "base/file.h"
#include "base/json_writer.h"
#include "cli/wardrobe.h"

#include <stdio.h>

static bool save_character(const Json *imported, const char *folder, lk_error *error) {
    char path[PATH_SIZE];
    Buffer text = {0};
    int slot = (int)CLAMP(json_member(imported, "slot")->number, 0, INT32_MAX);
    (void)snprintf(path, sizeof path, "%s/character%d.json", folder, slot);
    json_write_tree(&(JsonWriter){.out = &text}, json_member(imported, "character"));
    buffer_append_text(&text, "\n");
    bool done = buffer_finish(&text, error) && check_not_input(path, error) &&
                (file_publish(path, text.data, text.size, error) || FAIL_WITHIN(error, "%s", path));
    buffer_free(&text);
    const Json *name = json_member(imported, "name");
    lk_error line;
    error_set(&line, LK_OK, "%s: %s", path, name->type == JSON_STRING ? name->text : "(no name)");
    for (const Json *note = json_member(imported, "unmatched")->first; done; note = note->next) {
        puts(line.message);
        if (!note) {
            break;
        }
        error_set(&line, LK_OK, "  no match: %s", note->text);
    }
    return done;
}

static bool save_characters(const lk_bytes *list, const char *folder, lk_error *error) {
    JsonDocument document = {0};
    bool done = json_parse(&document, (Span){list->data, list->size}, error);
    for (const Json *imported = done ? document.root->first : NULL; done && imported;
         imported = imported->next) {
        done = save_character(imported, folder, error);
    }
    json_free(&document);
    return done;
}

Status run_import(Call *call) {
    WardrobeChoice choice = {0};
    const char *folder = NULL;
    const Option options[] = {
        OUTPUT_OPTION(&folder, "A folder for a file of each (default: print all as JSON)"),
        WARDROBE_OPTIONS(&choice),
        {0}};
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    lk_error error;
    Buffer text = {0};
    lk_bytes list = {0};
    OpenWardrobe open = {0};
    lk_character_options reading = {.size = sizeof reading, .name = input_name(call->operands[0])};
    bool done = read_input(call->operands[0], &text, &error) && open_wardrobe(&choice, &open, &error) &&
                lk_import_preferences(open.wardrobe, text.data, text.size, &reading, &list, &error) &&
                (folder ? save_characters(&list, folder, &error) : print_line(&list, &error));
    lk_bytes_free(&list);
    buffer_free(&text);
    close_wardrobe(&open);
    return conclude(done, &error);
}
