/* Greyscale configs as icon paths (docs/recipes.md). */
#include "base/bounds.h"
#include "game/mapper.h"

#include <string.h>

enum { MOST_REFERENCES = 16, LONGEST_PATH = PATH_SIZE - NAME_SIZE };

typedef struct {
    const DmType *configs[MOST_REFERENCES];
    size_t count;
} References;

static void add_reference(References *references, const DmType *config) {
    for (size_t i = 0; i < references->count; i++) {
        config = references->configs[i] == config ? NULL : config;
    }
    if (config && references->count < MOST_REFERENCES) {
        references->configs[references->count++] = config;
    }
}

/* A config names others by their types, which only the tree can turn into files. Whatever else is wrong with
 * the file is told when it is drawn. */
static void find_references(Mapper *mapper, const char *json, References *references) {
    static const char key[] = "\"reference_type\"";
    char normal[PATH_SIZE];
    char found[PATH_SIZE];
    Buffer text = {0};
    if (path_normalize(json, normal, NULL) && roots_find(mapper->roots, normal, found, NULL) &&
        file_read(found, MAX_JSON_BYTES, &text, NULL)) {
        lines_add(mapper->configs, "%s", found);
        for (char *at = strstr(text.data, key); at && (at = strchr(at + strlen(key), '"'));
             at = strstr(at, key)) {
            size_t length = strcspn(++at, "\"");
            add_reference(references, dm_type(mapper->tree, format_text(mapper, "%.*s", (int)length, at)));
            at += length;
        }
    }
    mapper->out_of_memory |= text.failed;
    buffer_free(&text);
}

static const char *make_path(Mapper *mapper, const DmType *config) {
    References references = {{config}, 1};
    const char *path = "";
    for (size_t i = 0; i < references.count; i++) {
        const char *json = var_text(mapper, references.configs[i], "json_config");
        const char *icon = var_text(mapper, references.configs[i], "icon_file");
        if (!json || !icon) {
            return "";
        }
        path = i == 0 ? format_text(mapper, "%s|%s", json, icon)
                      : format_text(mapper, "%s|%s=%s|%s", path, references.configs[i]->path, json, icon);
        find_references(mapper, json, &references);
    }
    return strlen(path) < LONGEST_PATH ? path : "";
}

const char *greyscale_path(Mapper *mapper, const DmType *config) {
    if (!config || !dm_is_a(config, dm_type(mapper->tree, "/datum/greyscale_config"))) {
        return NULL;
    }
    Offer *offer = offer_of(mapper, config);
    offer->greyscale_path = offer->greyscale_path ? offer->greyscale_path : make_path(mapper, config);
    return *offer->greyscale_path ? offer->greyscale_path : NULL;
}
