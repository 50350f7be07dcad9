#include "recipe/greyscale_path.h"

#include "base/bounds.h"
#include "base/file.h"
#include "recipe/maker.h"

#include <stdio.h>

#define CONFIG_ENDING ".json"

/* For an icon's load_cost: what finding and reading a config counts for, and how many operations a pixel. */
enum { CONFIG_COST = 8192, OPERATIONS_A_PIXEL = 8 };

typedef struct {
    lk_context *context;
    lk_sheet_maker *maker;
    lk_greyscale_set *set;
    char config[PATH_SIZE]; /* The first, which is drawn. */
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

bool is_greyscale_path(const char *name) {
    /* The game saves what it has drawn under such names as cap.json#ff0000.dmi. */
    return config_length(name) > 0 &&
           (strchr(name, '|') || !(text_ends_any_case(name, ".dmi") || text_ends_any_case(name, ".png")));
}

static void copy_span(Span text, char out[PATH_SIZE]) {
    text = span_trimmed(text);
    (void)snprintf(out, PATH_SIZE, "%.*s", (int)text.length, text.start);
}

typedef struct {
    ConfigVisit *visit;
    void *state;
    char first[PATH_SIZE];
    lk_error *error;
} Walk;

static bool resolve(const Walk *walk, Span given, char out[PATH_SIZE]) {
    char path[PATH_SIZE];
    copy_span(given, path);
    size_t dots = strspn(path, ".");
    bool is_beside = dots > 0 && (path[dots] == '/' || path[dots] == '\\');
    return path_beside(is_beside ? walk->first : "", path, out, walk->error);
}

/* Without a template, it is the DMI of the config's own name. */
static bool visit_config(const Walk *walk, const char *id, const char *path, Span template) {
    char template_path[PATH_SIZE];
    /* Error messages quote the faulty text, so no other kind of file may be read this way. */
    if (!text_ends_any_case(path, CONFIG_ENDING)) {
        return FAIL(walk->error, LK_ERROR_INPUT, "expected ID=CONFIG.json, not \"%.200s\"",
                    *path ? path : id);
    }
    if (template.length == 0) {
        (void)snprintf(template_path, sizeof template_path, "%.*s.dmi",
                       (int)(strlen(path) - strlen(CONFIG_ENDING)), path);
    } else if (!resolve(walk, template, template_path)) {
        return false;
    }
    return walk->visit(walk->state, id, path, template_path, walk->error);
}

/* They follow the last path's ending. */
static const char *colors_in(const char *name) {
    const char *rest = name + config_length(name);
    const char *ending = strrchr(rest, '.') ? strrchr(rest, '.') : rest;
    return ending + strcspn(ending, "#");
}

bool greyscale_path_visit(const char *name, ConfigVisit *visit, void *state, lk_error *error) {
    if (strlen(name) >= PATH_SIZE) {
        return FAIL(error, LK_ERROR_LIMIT, "the path is past the limit of %d bytes", PATH_SIZE - 1);
    }
    Walk walk = {visit, state, "", error};
    char path[PATH_SIZE];
    size_t length = config_length(name);
    Span rest = {name + length, (size_t)(colors_in(name) - name) - length};
    copy_span((Span){name, length}, path);
    span_take(&rest, '|');
    bool done = path_beside("", path, walk.first, error) &&
                visit_config(&walk, walk.first, walk.first, span_take(&rest, '|'));
    while (done && rest.length > 0) {
        char id[PATH_SIZE];
        Span config = span_take(&rest, '|');
        copy_span(span_take(&config, '='), id);
        done = resolve(&walk, config, path) && visit_config(&walk, id, path, span_take(&rest, '|'));
    }
    return done;
}

static bool add_config(void *state, const char *id, const char *path, const char *template_path,
                       lk_error *error) {
    Loader *loader = state;
    if (!*loader->config) {
        copy_span(span_of(id), loader->config);
    }
    Buffer json = {0};
    bool done = (file_read_from_roots(&loader->context->roots, path, MAX_JSON_BYTES, &json, error) ||
                 FAIL_WITHIN(error, "%s", path)) &&
                lk_greyscale_add(loader->maker, loader->set, id, json.data, json.size, template_path, error);
    loader->cost += CONFIG_COST + json.size;
    buffer_free(&json);
    return done;
}

static lk_icon *make_greyscale_icon(lk_context *context, const char *name, lk_error *error) {
    Loader loader = {context, lk_sheet_maker_new(context, NULL, error), lk_greyscale_set_new(error), "", 0};
    lk_bytes dmi = {0};
    lk_icon *icon =
        loader.maker && loader.set && greyscale_path_visit(name, add_config, &loader, error) &&
                lk_greyscale_draw(loader.maker, loader.set, loader.config, colors_in(name), &dmi, error)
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

typedef struct {
    lk_context *context;
    uint64_t version;
} Versions;

static bool mix_config(void *state, const char *id, const char *path, const char *template_path,
                       lk_error *error) {
    (void)id;
    Versions *versions = state;
    return library_mix_version(versions->context, path, &versions->version, error) &&
           library_mix_version(versions->context, template_path, &versions->version, error);
}

static bool mix_versions(lk_context *context, const char *name, uint64_t *version, lk_error *error) {
    Versions versions = {context, *version};
    bool done = greyscale_path_visit(name, mix_config, &versions, error);
    *version = versions.version;
    return done;
}

const IconMaker greyscale_maker = {is_greyscale_path, make_greyscale_icon, mix_versions};
