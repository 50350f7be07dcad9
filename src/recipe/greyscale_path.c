/* Greyscale configs as icon paths: CONFIG.json[|TEMPLATE.dmi][|ID=CONFIG.json|TEMPLATE.dmi]...[#COLOUR]... */
#include "base/bounds.h"
#include "base/file.h"
#include "icon/library.h"
#include "recipe/maker.h"

#include <stdio.h>

#define CONFIG_ENDING ".json"

/* For an icon's load_cost: what finding and reading a config counts for, and how many operations a pixel. */
enum { CONFIG_COST = 8192, OPERATIONS_A_PIXEL = 8 };

typedef struct {
    lk_context *context;
    lk_sheet_maker *maker;
    lk_greyscale_set *set;
    char config[PATH_SIZE]; /* The first, which is drawn. Its path is its id. */
    lk_error *error;
    uint64_t cost;
} Loader;

/* The length of the first config's path, or 0. Folders and files may have a '#' in their names. */
static size_t config_length(const char *name) {
    size_t ending = strlen(CONFIG_ENDING);
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        if (text_equal_any_case(dot, strnlen(dot, ending), CONFIG_ENDING) && strchr("|#", dot[ending])) {
            return (size_t)(dot - name) + ending;
        }
    }
    return 0;
}

static bool is_greyscale_path(const char *name) {
    /* The game saves what it has drawn under such names as cap.json#ff0000.dmi. */
    return config_length(name) > 0 &&
           (strchr(name, '|') || !(text_ends_any_case(name, ".dmi") || text_ends_any_case(name, ".png")));
}

static void copy_span(Span text, char out[PATH_SIZE]) {
    text = span_trimmed(text);
    (void)snprintf(out, PATH_SIZE, "%.*s", (int)text.length, text.start);
}

static bool resolve(const Loader *loader, Span given, char out[PATH_SIZE]) {
    char path[PATH_SIZE];
    copy_span(given, path);
    size_t dots = strspn(path, ".");
    bool is_beside = dots > 0 && (path[dots] == '/' || path[dots] == '\\');
    return path_beside(is_beside ? loader->config : "", path, out, loader->error);
}

/* Without a template, it is the DMI of the config's own name. */
static bool add_config(Loader *loader, const char *id, const char *path, Span template) {
    char template_path[PATH_SIZE];
    if (template.length == 0) {
        const char *dot = strrchr(path, '.');
        (void)snprintf(template_path, sizeof template_path, "%.*s.dmi", dot ? (int)(dot - path) : 0, path);
    } else if (!resolve(loader, template, template_path)) {
        return false;
    }
    Buffer json = {0};
    bool done =
        (file_read_from_roots(&loader->context->roots, path, MAX_JSON_BYTES, &json, loader->error) ||
         FAIL_WITHIN(loader->error, "%s", path)) &&
        lk_greyscale_add(loader->maker, loader->set, id, json.data, json.size, template_path, loader->error);
    loader->cost += CONFIG_COST + json.size;
    buffer_free(&json);
    return done;
}

static bool add_configs(Loader *loader, Span rest) {
    span_take(&rest, '|');
    bool done = add_config(loader, loader->config, loader->config, span_take(&rest, '|'));
    while (done && rest.length > 0) {
        char id[PATH_SIZE];
        char path[PATH_SIZE];
        Span config = span_take(&rest, '|');
        copy_span(span_take(&config, '='), id);
        done = (config.length > 0 ||
                FAIL(loader->error, LK_ERROR_INPUT, "expected ID=CONFIG.json, not \"%.200s\"", id)) &&
               resolve(loader, config, path) && add_config(loader, id, path, span_take(&rest, '|'));
    }
    return done;
}

static bool draw_path(Loader *loader, const char *name, lk_bytes *dmi) {
    if (strlen(name) >= PATH_SIZE) {
        return FAIL(loader->error, LK_ERROR_LIMIT, "the path is past the limit of %d bytes", PATH_SIZE - 1);
    }
    char first[PATH_SIZE];
    size_t length = config_length(name);
    copy_span((Span){name, length}, first);
    const char *rest = name + length;
    /* The colours follow the last path's ending. */
    const char *ending = strrchr(rest, '.') ? strrchr(rest, '.') : rest;
    const char *colors = ending + strcspn(ending, "#");
    return path_beside("", first, loader->config, loader->error) &&
           add_configs(loader, (Span){rest, (size_t)(colors - rest)}) &&
           lk_greyscale_draw(loader->maker, loader->set, loader->config, colors, dmi, loader->error);
}

static lk_icon *make_greyscale_icon(lk_context *context, const char *name, lk_error *error) {
    Loader loader = {
        context, lk_sheet_maker_new(context, NULL, error), lk_greyscale_set_new(error), "", error, 0};
    lk_bytes dmi = {0};
    lk_icon *icon = loader.maker && loader.set && draw_path(&loader, name, &dmi)
                        ? lk_icon_decode(dmi.data, dmi.size, error)
                        : NULL;
    if (icon) {
        icon->load_cost += loader.cost + loader.maker->planner.work / OPERATIONS_A_PIXEL;
    }
    lk_bytes_free(&dmi);
    lk_greyscale_set_free(loader.set);
    lk_sheet_maker_free(loader.maker);
    return icon;
}

const IconMaker icon_maker = {is_greyscale_path, make_greyscale_icon};
