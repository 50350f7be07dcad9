/* One item, as clothing or in a hand. */
#include "game/items.h"

#include "base/util.h"

Item describe_item(Mapper *mapper, const DmType *type) {
    const char *offered = offer_of(mapper, type)->name;
    Item item = {.type = type, .name = offered ? offered : var_text(mapper, type, "name")};
    const char *colors = var_text(mapper, type, "greyscale_colors");
    if (!tidy_colors(colors, item.colors)) {
        item.colors[0] = '\0';
        item.raw_colors = colors && colors[0] == '#' ? colors : NULL;
    }
    return item;
}

/* The greyscale config if the item has colours for it, or else the file. */
static const char *icon_in(Mapper *mapper, const Item *item, const char *config_var, const char *file_var) {
    bool has_colors = item->colors[0] || item->raw_colors;
    const char *config = has_colors ? greyscale_path(mapper, var_type(mapper, item->type, config_var)) : NULL;
    return config ? format_text(mapper, "%s%s", config, item->raw_colors ? item->raw_colors : "{colors}")
                  : var_text(mapper, item->type, file_var);
}

/* A greyscale item's icon_state is for the map editor, and gives way once it exists. */
static const char *state_in(Mapper *mapper, const DmType *type, const char *var) {
    const char *state = var_text(mapper, type, var);
    state = state ? state : var_text(mapper, type, "post_init_icon_state");
    return state ? state : var_text(mapper, type, "icon_state");
}

static const char *worn_icon(const ItemMapper *outfitter, const Item *item, size_t place) {
    const char *icon = icon_in(outfitter->mapper, item, "greyscale_config_worn", "worn_icon");
    return icon ? icon : outfitter->places[place].file;
}

const char *why_unwearable(const ItemMapper *outfitter, const Item *item, size_t place) {
    const char *state = state_in(outfitter->mapper, item->type, "worn_icon_state");
    for (size_t i = 0; state && i < outfitter->blank_states.count; i++) {
        if (span_is(span_of(state), outfitter->blank_states.items[i]->text)) {
            return "it is declared not to show when worn";
        }
    }
    if (!state) {
        return "it has no constant worn_icon_state or icon_state";
    }
    return worn_icon(outfitter, item, place) ? NULL : "it has no worn_icon, and its slot has no default file";
}

const char *clothing_id(const ItemMapper *outfitter, const DmType *type, size_t place) {
    uint32_t own = own_places(outfitter, type);
    bool is_first = own && (size_t)__builtin_ctz(own) == place;
    return is_first ? type->path
                    : format_text(outfitter->mapper, "%s:%s", type->path, outfitter->places[place].slot);
}

/* Its colours are offered only if some icon that was written since `start` takes them. */
static void write_paint(Mapper *mapper, JsonWriter *writer, const Item *item, size_t start) {
    char color[NAME_SIZE];
    const Buffer *out = writer->out;
    if (item->colors[0] && !out->failed &&
        memmem(out->data + start, out->size - start, "{color", strlen("{color"))) {
        json_write_text_member(writer, "colors", item->colors);
    }
    if (tidy_colors(var_text(mapper, item->type, "color"), color) == 1) {
        json_write_text_member(writer, "color", color);
    }
    double alpha = var_number(mapper, item->type, "alpha", 255, 0, 255);
    if (alpha != 255) {
        json_write_number_member(writer, "alpha", alpha);
    }
}

static void write_hides(const ItemMapper *outfitter, JsonWriter *writer, const DmType *type,
                        const char *own_slot) {
    Mapper *mapper = outfitter->mapper;
    uint32_t flags = flags_in(dm_get(mapper->tree, type, "flags_inv"));
    if (flags) {
        json_open_member(writer, "hides", '[');
        for (size_t i = 0; i < outfitter->hides.count; i++) {
            const Json *rule = outfitter->hides.items[i];
            bool applies = flags & flags_in(game_constant(mapper, text_in(rule, "flag")));
            for (const Json *slot = applies ? json_member(rule, "slots")->first : NULL; slot;
                 slot = slot->next) {
                write_slot_if_known(mapper, writer, text_equal(slot->text, own_slot) ? "" : slot->text);
            }
        }
        json_close(writer, ']');
    }
    const DmType *mask = var_type(mapper, type, "hair_mask");
    if (var_text(mapper, mask, "icon") && var_text(mapper, mask, "icon_state")) {
        json_open_member(writer, "masks", '{');
        json_open_member(writer, "hair", '{');
        json_write_text_member(writer, "icon", var_text(mapper, mask, "icon"));
        json_write_text_member(writer, "state", var_text(mapper, mask, "icon_state"));
        json_close(writer, '}');
        json_close(writer, '}');
    }
}

void write_alternative(JsonWriter *writer, const char *trait, const char *icon) {
    json_open(writer, '{');
    write_only(writer, "when", trait);
    json_write_text_member(writer, "icon", icon);
    json_close(writer, '}');
}

/* Returns whether one is for digitigrade legs. */
static bool write_variants(const ItemMapper *outfitter, JsonWriter *writer, const Item *item, size_t place) {
    Mapper *mapper = outfitter->mapper;
    uint32_t flags = flags_in(dm_get(mapper->tree, item->type, "supports_variations_flags"));
    bool has_any = false;
    bool has_legs = false;
    for (const Variant *variant = outfitter->variants;
         variant < outfitter->variants + outfitter->variant_count; variant++) {
        if (variant->flag && !(flags & variant->flag && variant->files[place])) {
            continue;
        }
        const char *icon = icon_in(mapper, item, variant->config_var, variant->icon_var);
        icon = icon || !variant->flag ? icon : variant->files[place];
        if (icon && !has_any) {
            json_open_member(writer, "instead", '[');
        }
        if (icon) {
            write_alternative(writer, variant->trait, icon);
            has_any = true;
            has_legs |= text_equal(variant->trait, "digitigrade");
        }
    }
    if (has_any) {
        json_close(writer, ']');
    }
    return has_legs;
}

/* The game's stock legs, in the item's own colour, for an item with no digitigrade drawing. */
static void write_stock_legs(Mapper *mapper, JsonWriter *writer, const Item *item, const Place *place,
                             const char *config) {
    const char *state = text_in(place->rule, "legs");
    Conventions states = conventions(mapper, "leg_states");
    for (size_t i = 0; i < states.count; i++) {
        state =
            dm_is_a(item->type, dm_type(mapper->tree, states.items[i]->key)) ? states.items[i]->text : state;
    }
    char named[NAME_SIZE];
    bool is_chosen = item->colors[0] && var_type(mapper, item->type, "greyscale_config_worn") &&
                     (strlen(item->colors) == strlen("#rrggbb") || state != text_in(place->rule, "legs"));
    bool is_named = tidy_colors(var_text(mapper, item->type, "get_general_color()"), named) == 1;
    const char *color = is_named ? named : "#ffffff";
    json_open(writer, '{');
    write_only(writer, "when", "digitigrade");
    json_write_text_member(writer, "icon",
                           format_text(mapper, "%s%s", config, is_chosen && !is_named ? "{color1}" : color));
    json_write_text_member(writer, "state", state);
    if (!is_chosen && !is_named) {
        json_write_key(writer, "color_from");
        json_write_tree(writer, json_member(place->rule, "leg_pixel"));
    }
    json_close(writer, '}');
}

static void write_shapes(const ItemMapper *outfitter, JsonWriter *writer, const Item *item, size_t index) {
    Mapper *mapper = outfitter->mapper;
    const Place *place = &outfitter->places[index];
    uint32_t shape = flag_in(place->rule, "shaped")
                         ? flags_in(dm_get(mapper->tree, item->type, "female_sprite_flags"))
                         : 0;
    const char *legs = NULL;
    if (!write_variants(outfitter, writer, item, index) && text_in(place->rule, "legs") &&
        mapper->shaping_icon &&
        has_flag(mapper, item->type, "supports_variations_flags", "CLOTHING_DIGITIGRADE_MASK")) {
        legs = greyscale_path(mapper, dm_type(mapper->tree, convention(mapper, "leg_config", NULL)->text));
    }
    if (legs) {
        json_open_member(writer, "sprites", '[');
        json_open(writer, '{');
    }
    if (legs && flag_in(place->rule, "legs_only")) {
        write_only(writer, "when", "!digitigrade");
    } else if (legs || shape) {
        json_open_member(writer, "cuts", '[');
        write_feminine_cut(mapper, writer, shape);
        if (legs) {
            json_write_raw(
                writer,
                format_text(mapper,
                            "{\"when\":[\"digitigrade\"],\"icon\":\"%s\",\"state\":\"digi_leg_mask\"}",
                            mapper->shaping_icon));
        }
        json_close(writer, ']');
    }
    if (legs) {
        json_close(writer, '}');
        write_stock_legs(mapper, writer, item, place, legs);
        json_close(writer, ']');
    }
}

static const char *state_var(Mapper *mapper, const DmType *type, const char *own) {
    return var_text(mapper, type, own) ? own : "icon_state";
}

void write_clothing(const ItemMapper *outfitter, const Item *item, size_t place) {
    Mapper *mapper = outfitter->mapper;
    const DmType *type = item->type;
    const char *icon = worn_icon(outfitter, item, place);
    size_t start = mapper->text[KIND_CLOTHING].size;
    JsonWriter *writer = open_entry(mapper, KIND_CLOTHING, clothing_id(outfitter, type, place), item->name,
                                    type, state_var(mapper, type, "worn_icon_state"));
    json_write_text_member(writer, "slot", outfitter->places[place].slot);
    json_write_text_member(writer, "art", state_in(mapper, type, "worn_icon_state"));
    json_write_text_member(writer, "icon", icon);
    if (offer_of(mapper, type)->item.is_in_loadout) {
        write_true(writer, "loadout");
    }
    if (outfitter->places[place].template) {
        json_write_text_member(writer, "template", outfitter->places[place].template);
    }
    write_layer(writer, dm_get(mapper->tree, type, "alternate_worn_layer"));
    write_offset(writer,
                 centring(mapper, type, "worn_x_dimension") +
                     var_number(mapper, type, "worn_x_offset", 0, -1024, 1024),
                 centring(mapper, type, "worn_y_dimension") +
                     var_number(mapper, type, "worn_y_offset", 0, -1024, 1024));
    write_hides(outfitter, writer, type, outfitter->places[place].slot);
    write_shapes(outfitter, writer, item, place);
    write_paint(mapper, writer, item, start);
    json_close(writer, '}');
}

bool can_be_held(Mapper *mapper, const Item *item) {
    const char *state = state_in(mapper, item->type, "inhand_icon_state");
    return state && !text_equal(state, "nothing") && var_text(mapper, item->type, "lefthand_file") &&
           var_text(mapper, item->type, "righthand_file");
}

void write_held(Mapper *mapper, const Item *item) {
    const DmType *type = item->type;
    size_t start = mapper->text[KIND_HELD].size;
    const char *left = icon_in(mapper, item, "greyscale_config_inhand_left", "lefthand_file");
    const char *right = icon_in(mapper, item, "greyscale_config_inhand_right", "righthand_file");
    JsonWriter *writer = open_entry(mapper, KIND_HELD, type->path, item->name, type,
                                    state_var(mapper, type, "inhand_icon_state"));
    json_write_text_member(writer, "art", state_in(mapper, type, "inhand_icon_state"));
    if (offer_of(mapper, type)->item.is_held_in_loadout) {
        write_true(writer, "loadout");
    }
    write_offset(writer, centring(mapper, type, "inhand_x_dimension"),
                 centring(mapper, type, "inhand_y_dimension"));
    json_open_member(writer, "sprites", '[');
    for (int i = 0; i < 2; i++) {
        json_open(writer, '{');
        write_only(writer, "zones", i ? "r_hand" : "l_hand");
        json_write_text_member(writer, "icon", i ? right : left);
        json_close(writer, '}');
    }
    json_close(writer, ']');
    write_paint(mapper, writer, item, start);
    json_close(writer, '}');
}
