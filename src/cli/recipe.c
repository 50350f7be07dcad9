/* likeness sheet and gags */
#include "cli/cli.h"

#include "base/context.h"
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "base/thread.h"

#include <stdlib.h>

static void print_failure(void *count, const char *message) {
    lk_error error;
    error_set(&error, LK_ERROR_INPUT, "%s", message);
    conclude(false, &error);
    ++*(size_t *)count;
}

static void note_icon_file(const Roots *roots, const Json *value) {
    char normal[PATH_SIZE];
    char found[PATH_SIZE];
    if (value->type == JSON_STRING && text_equal(value->key, "icon_file") &&
        path_normalize(value->text, normal, NULL)) {
        roots_find(roots, normal, found, NULL);
    }
}

/* Text that is not JSON is reported when it is drawn. */
static void note_recipes_inputs(const Roots *roots, const Buffer *json) {
    JsonDocument document = {0};
    const Json *value = json_parse(&document, (Span){json->data, json->size}, NULL) ? document.root : NULL;
    while (value) {
        note_icon_file(roots, value);
        if (value->type >= JSON_ARRAY && value->first) {
            value = value->first;
            continue;
        }
        while (value && !value->next) {
            value = value->parent;
        }
        value = value ? value->next : NULL;
    }
    json_free(&document);
}

typedef struct {
    const Roots *roots;
    const Buffer *json;
    const char *name;
    bool has_noted;
} Sheets;

static bool check_old_sheet(Sheets *sheets, const char *path, lk_error *error) {
    if (!sheets->has_noted && path_kind(path) == PATH_FILE) {
        note_recipes_inputs(sheets->roots, sheets->json);
        sheets->has_noted = true;
    }
    return check_not_input(path, error);
}

static bool check_if_sheet(void *state, const char *path, const char *name, lk_error *error) {
    size_t length = strlen(((Sheets *)state)->name);
    bool has_start = strncmp(name, ((Sheets *)state)->name, length) == 0 && name[length] == '_';
    const char *size = has_start ? name + length + 1 : "";
    return size[strspn(size, "0123456789x")] != '.' || check_old_sheet(state, path, error);
}

/* Sheets are written as they are drawn, so any that is there already is checked beforehand. */
static bool check_old_sheets(Sheets sheets, const char *output, bool as_dmi, lk_error *error) {
    return path_kind(output) == PATH_FOLDER
               ? folder_visit(output, as_dmi ? ".dmi" : ".png", check_if_sheet, &sheets, error)
               : check_old_sheet(&sheets, output, error);
}

Status run_sheet(Call *call) {
    TextList roots = {0};
    const char *output = NULL;
    const char *name = "sheet";
    size_t failures = 0;
    lk_sheet_options chosen = {.size = sizeof chosen, .failures = {print_failure, &failures}};
    const Option options[] = {
        OUTPUT_OPTION(&output, "A folder, for a sheet of each size; or one .png or .dmi"),
        ROOT_OPTION(&roots),
        {"name", "NAME", "In a folder, sheets are NAME_32x32.png and so on (default: sheet)", OPTION_TEXT,
         &name, 0, 0},
        {"dmi", NULL, "In a folder, write DMIs with a state for each sprite", OPTION_FLAG, &chosen.as_dmi, 0,
         0},
        {"flatten", NULL, "Take only south and the first frame, as a PNG does", OPTION_FLAG, &chosen.flatten,
         0, 0},
        {"hash-icons", NULL, "List each icon file's hash in the reply", OPTION_FLAG, &chosen.hash_icons, 0,
         0},
        {0},
    };
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    if (!output || text_equal(output, "-")) {
        return usage_error(call, "say which folder or file the sprites go to, with -o OUT");
    }
    bool is_png = text_ends_any_case(output, ".png");
    bool is_dmi = text_ends_any_case(output, ".dmi");
    if (is_png && chosen.as_dmi) {
        return usage_error(call, "--dmi does not go with a .png");
    }
    chosen.as_dmi |= is_dmi;
    chosen.source_name = input_name(call->operands[0]);

    lk_error error;
    Buffer json = {0};
    lk_bytes reply = {0};
    lk_context *context = open_context(&roots, &error);
    lk_sheet_maker_options helped = {.size = sizeof helped, .threads = processor_count()};
    lk_sheet_maker *maker = context ? lk_sheet_maker_new(context, &helped, &error) : NULL;
    bool done =
        maker && read_input(call->operands[0], &json, &error) &&
        check_old_sheets((Sheets){&context->roots, &json, name, false}, output, chosen.as_dmi, &error) &&
        (is_png || is_dmi
             ? lk_sheet_generate_file(maker, json.data, json.size, output, &chosen, &reply, &error)
             : lk_sheet_generate(maker, json.data, json.size, output, name, &chosen, &reply, &error)) &&
        print_line(&reply, &error);
    buffer_free(&json);
    lk_sheet_maker_free(maker);
    lk_context_free(context);
    return done && failures > 0 ? STATUS_FAILED : conclude(done, &error);
}

static bool add_config(lk_sheet_maker *maker, lk_greyscale_set *set, const char *id, const char *path,
                       const char *template_path, lk_error *error) {
    Buffer json = {0};
    bool done = read_input(path, &json, error) &&
                lk_greyscale_add(maker, set, id, json.data, json.size, template_path, error);
    buffer_free(&json);
    return done;
}

static bool add_reference(lk_sheet_maker *maker, lk_greyscale_set *set, const char *text, lk_error *error) {
    char *id = strdup(text);
    if (!id) {
        return FAIL_MEMORY(error);
    }
    char *path = strchr(id, '=');
    char *template_path = strchr(path, '|');
    *path++ = '\0';
    *template_path++ = '\0';
    bool done = add_config(maker, set, id, path, template_path, error);
    free(id);
    return done;
}

static Status check_references(const Call *call, const TextList *references) {
    for (size_t i = 0; i < references->count; i++) {
        const char *path = strchr(references->items[i], '=');
        if (!path || !strchr(path, '|')) {
            return usage_error(call, "--reference takes ID=CONFIG|TEMPLATE, not \"%.200s\"",
                               references->items[i]);
        }
    }
    return STATUS_DONE;
}

Status run_gags(Call *call) {
    TextList roots = {0};
    TextList references = {0};
    const char *output = NULL;
    const char *colors = "";
    const Option options[] = {
        OUTPUT_OPTION(&output, "The DMI to write"),
        {"colors", "COLORS", "Such as '#ff0000#00ff00'", OPTION_TEXT, &colors, 0, 0},
        {"reference", "ID=CONFIG|TEMPLATE", "A config that reference layers name; may repeat", OPTION_LIST,
         &references, 0, 0},
        ROOT_OPTION(&roots),
        {0},
    };
    if (!parse_arguments(call, options, 2, 2)) {
        return call->status;
    }
    if (!output) {
        return usage_error(call, "say where the DMI goes, with -o OUT");
    }
    if (check_references(call, &references) != STATUS_DONE) {
        return STATUS_USAGE;
    }
    lk_error error;
    lk_bytes dmi = {0};
    const char *id = input_name(call->operands[0]);
    lk_context *context = open_context(&roots, &error);
    lk_sheet_maker *maker = context ? lk_sheet_maker_new(context, NULL, &error) : NULL;
    lk_greyscale_set *set = maker ? lk_greyscale_set_new(&error) : NULL;
    bool done = set && add_config(maker, set, id, call->operands[0], call->operands[1], &error);
    for (size_t i = 0; done && i < references.count; i++) {
        done = add_reference(maker, set, references.items[i], &error);
    }
    done =
        done && lk_greyscale_draw(maker, set, id, colors, &dmi, &error) && write_output(output, &dmi, &error);
    lk_bytes_free(&dmi);
    lk_greyscale_set_free(set);
    lk_sheet_maker_free(maker);
    lk_context_free(context);
    return conclude(done, &error);
}
