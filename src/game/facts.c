/* Reads the conventions and the tree's values. */
#include "base/util.h"
#include "game/mapper.h"
#include "wardrobe/colors.h"

#include <stdio.h>

const char *text_in(const Json *object, const char *key) {
    const Json *value = object ? json_member(object, key) : NULL;
    return value && value->type == JSON_STRING ? value->text : NULL;
}

bool flag_in(const Json *object, const char *key) {
    const Json *value = object ? json_member(object, key) : NULL;
    return value && value->type == JSON_BOOLEAN && value->number != 0;
}

Conventions conventions(Mapper *mapper, const char *name) {
    Conventions found = {.count = 0};
    for (size_t i = mapper->family_count; i-- > 0;) {
        const Json *list = json_member(mapper->families[i], name);
        for (const Json *item = list ? list->first : NULL; item && found.count < MOST_FACTS;
             item = item->next) {
            const char *when = item->type == JSON_OBJECT ? text_in(item, "when") : NULL;
            if (!when || dm_is_true(game_constant(mapper, when))) {
                found.items[found.count++] = item;
            }
        }
    }
    return found;
}

const Json *convention(const Mapper *mapper, const char *name, const char *key) {
    const Json *value = NULL;
    for (size_t i = mapper->family_count; !value && i-- > 0;) {
        value = json_member(mapper->families[i], name);
        value = value && key ? json_member(value, key) : value;
    }
    return value;
}

const char *existing_file(const Mapper *mapper, const Json *paths) {
    char found[PATH_SIZE];
    for (const Json *path = paths ? paths->first : NULL; path; path = path->next) {
        if (roots_find(mapper->roots, path->text, found, NULL)) {
            return path->text;
        }
    }
    return NULL;
}

lk_icon *read_game_icon(Mapper *mapper, const char *path) {
    char normal[PATH_SIZE];
    char found[PATH_SIZE];
    lk_error error = {0};
    lk_icon *icon = path_normalize(path, normal, &error) && roots_find(mapper->roots, normal, found, &error)
                        ? lk_icon_read(found, &error)
                        : NULL;
    mapper->out_of_memory |= error.status == LK_ERROR_MEMORY;
    return icon;
}

typedef struct {
    TableLink link;
    DmValue value;
} Constant;

DmValue game_constant(Mapper *mapper, const char *expression) {
    /* Multiplying by an odd number and swapping the halves loses nothing, so the hash is the key. */
    uint64_t hash = (uintptr_t)expression * UINT64_C(0x9e3779b97f4a7c15);
    hash = hash >> 32 | hash << 32;
    Constant *known = table_find(&mapper->constants, hash, NULL, NULL);
    if (known || !expression) {
        return known ? known->value : (DmValue){0};
    }
    known = arena_take(&mapper->arena, sizeof *known);
    if (!known || !table_insert(&mapper->constants, &known->link, hash)) {
        mapper->out_of_memory = true;
        return (DmValue){0};
    }
    return known->value = dm_evaluate(mapper->tree, expression);
}

uint32_t flags_in(DmValue value) {
    return value.kind == DM_NUMBER && value.number >= 0 && value.number < 1e9F ? (uint32_t)value.number : 0;
}

const char *usable_text(DmValue value) {
    bool is_text = value.kind == DM_TEXT || value.kind == DM_FILE;
    return is_text && value.text[0] && !strchr(value.text, '{') && strlen(value.text) < NAME_SIZE ? value.text
                                                                                                  : NULL;
}

const char *var_text(Mapper *mapper, const DmType *type, const char *var) {
    return var ? usable_text(dm_get(mapper->tree, type, var)) : NULL;
}

const DmType *type_in(const Mapper *mapper, DmValue value) {
    return value.kind == DM_PATH ? dm_type(mapper->tree, value.text) : NULL;
}

const DmType *var_type(Mapper *mapper, const DmType *type, const char *var) {
    return var ? type_in(mapper, dm_get(mapper->tree, type, var)) : NULL;
}

bool is_set(Mapper *mapper, const DmType *type, const char *var) {
    return dm_is_true(dm_get(mapper->tree, type, var));
}

double var_number(Mapper *mapper, const DmType *type, const char *var, double fallback, double lowest,
                  double highest) {
    DmValue value = dm_get(mapper->tree, type, var);
    return value.kind == DM_NUMBER ? CLAMP(value.number, lowest, highest) : fallback;
}

bool has_flag(Mapper *mapper, const DmType *type, const char *var, const char *flag) {
    uint32_t bits = flags_in(game_constant(mapper, flag));
    return bits && flags_in(dm_get(mapper->tree, type, var)) & bits;
}

const DmItem *items_in(DmValue value) {
    return value.kind == DM_LIST ? value.items : NULL;
}

const DmItem *find_item(DmValue list, DmValue key) {
    const DmItem *item = items_in(list);
    while (item && !dm_equal(item->key, key)) {
        item = item->next;
    }
    return item;
}

bool var_lists(Mapper *mapper, const DmType *type, const char *var, const char *item) {
    return find_item(dm_get(mapper->tree, type, var), game_constant(mapper, item)) != NULL;
}

bool is_abstract(Mapper *mapper, const DmType *type) {
    DmVar *var = dm_var(mapper->tree, type, "abstract_type");
    return var && type_in(mapper, dm_var_value(mapper->tree, var)) == type;
}

size_t tidy_colors(const char *text, char out[NAME_SIZE]) {
    Pixel colors[MOST_COLORS];
    size_t count = 0;
    for (const char *at = text ? text : ""; *at; count++) {
        char one[32];
        size_t length = 1 + strcspn(at + 1, "#");
        bool has_alpha = false;
        (void)snprintf(one, sizeof one, "%.*s", (int)MIN(length, sizeof one), at);
        if (count == MOST_COLORS || !color_parse(one, &colors[count], &has_alpha, NULL) ||
            pixel_alpha(colors[count]) != 255) {
            return 0;
        }
        at += length;
    }
    colors_format(colors, count, out);
    return count;
}

const char *format_text(Mapper *mapper, const char *format, ...) {
    char text[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_message(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *kept = arena_text(&mapper->arena, text, strlen(text));
    mapper->out_of_memory |= !kept;
    return kept ? kept : "";
}

const char *path_within(const DmType *type, const char *folder) {
    size_t length = strlen(folder);
    return type->path +
           (strncmp(type->path, folder, length) == 0 && type->path[length] == '/' ? length + 1 : 0);
}
