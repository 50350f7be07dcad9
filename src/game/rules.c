/* Layers, floors, and the parts of the wardrobe that the conventions spell out. */
#include "base/util.h"
#include "game/mapper.h"

static void write_layer_named(Mapper *mapper, const char *name) {
    const Json *choices = convention(mapper, "layers", name);
    DmValue layer = choices ? (DmValue){0} : game_constant(mapper, format_text(mapper, "%s_LAYER", name));
    for (const Json *choice = choices ? choices->first : NULL; choice && layer.kind != DM_NUMBER;
         choice = choice->next) {
        layer = game_constant(mapper, choice->text);
    }
    bool is_known = layer.kind == DM_NUMBER && layer.number >= 0.01F && layer.number <= 1e5F;
    const Json *ours = json_member(mapper->builtin[0], "layers");
    if (is_known || !json_member(ours, name)) {
        JsonWriter *writer = &mapper->sections[LAYER_SECTION];
        json_write_key(writer, name);
        json_write_float(writer, is_known ? -layer.number : (float)json_member(ours, "BODYPARTS")->number);
    }
}

static void map_layers(Mapper *mapper) {
    const Json *ours = json_member(mapper->builtin[0], "layers");
    JSON_FOR_EACH (layer, ours) {
        write_layer_named(mapper, layer->key);
    }
    Conventions others = conventions(mapper, "layers");
    for (size_t i = 0; i < others.count; i++) {
        if (!json_member(ours, others.items[i]->key)) {
            write_layer_named(mapper, others.items[i]->key);
        }
    }
}

/* Which masks and maps a version has shows nowhere but in their tiny files. */
static bool has_state(Mapper *mapper, const Json *wanted) {
    lk_icon *icon = read_game_icon(mapper, text_in(wanted, "icon"));
    bool found = icon && icon_find_state(icon, text_in(wanted, "state"), false);
    lk_icon_free(icon);
    return found;
}

static void note_slot(Mapper *mapper, const Json *slot) {
    size_t index = 0;
    while (index < mapper->slot_count && !text_equal(mapper->slots[index].id, text_in(slot, "id"))) {
        index++;
    }
    mapper->slots[index].id = text_in(slot, "id");
    mapper->slots[index].holds_parts = text_equal(text_in(slot, "kind"), "part");
    mapper->slot_count += index == mapper->slot_count;
}

static bool is_replaced(const Conventions *extras, size_t from, const char *list, const Json *entry) {
    for (size_t i = from; !entry->key && i < extras->count; i++) {
        const Json *others = json_member(extras->items[i], list);
        for (const Json *other = others ? others->first : NULL; other; other = other->next) {
            if (text_equal(text_in(other, "id"), text_in(entry, "id"))) {
                return true;
            }
        }
    }
    return false;
}

static void map_extras(Mapper *mapper) {
    Conventions all = conventions(mapper, "extras");
    Conventions extras = {.count = 0};
    for (size_t i = 0; i < all.count; i++) {
        const Json *needed = json_member(all.items[i], "if_state");
        if (!needed || has_state(mapper, needed)) {
            extras.items[extras.count++] = all.items[i];
        }
    }
    for (size_t i = 0; i < extras.count * SECTIONS; i++) {
        int section = (int)(i % SECTIONS);
        const Json *list = json_member(extras.items[i / SECTIONS], section_name(section));
        for (const Json *item = list ? list->first : NULL; item; item = item->next) {
            if (item->key) {
                json_write_key(&mapper->sections[section], item->key);
            }
            if (!is_replaced(&extras, i / SECTIONS + 1, list->key, item)) {
                json_write_tree(&mapper->sections[section], item);
            }
            if (section == SLOT_SECTION) {
                note_slot(mapper, item);
            }
        }
    }
}

static void map_floors(Mapper *mapper) {
    Conventions floors = conventions(mapper, "floors");
    for (size_t i = 0; i < floors.count; i++) {
        const DmType *floor = dm_type(mapper->tree, floors.items[i]->text);
        const char *icon = var_text(mapper, floor, "icon");
        const char *state = var_text(mapper, floor, "icon_state");
        if (icon && state) {
            JsonWriter *writer =
                open_entry(mapper, KIND_BACKGROUND, strrchr(floor->path, '/') + 1, NULL, floor, "icon_state");
            json_write_text_member(writer, "icon", icon);
            json_write_text_member(writer, "state", state);
            json_close(writer, '}');
        }
    }
}

void map_rules(Mapper *mapper) {
    JSON_FOR_EACH (slot, json_member(mapper->builtin[0], "slots")) {
        note_slot(mapper, slot);
    }
    mapper->shaping_icon = existing_file(mapper, convention(mapper, "shaping_icons", NULL));
    map_layers(mapper);
    map_extras(mapper);
    map_floors(mapper);
}
