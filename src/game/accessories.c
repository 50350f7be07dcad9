/* Sorts the sprite accessories, and maps those that are not parts: hair, gradients and underwear. */
#include "base/util.h"
#include "game/mapper.h"

JsonWriter *open_accessory(Mapper *mapper, Kind kind, const Accessory *accessory) {
    JsonWriter *writer =
        open_entry(mapper, kind, accessory->id, accessory->name, accessory->type, "icon_state");
    if (accessory->state) {
        json_write_text_member(writer, "art", accessory->state);
        json_write_text_member(writer, "icon", accessory->icon);
    }
    return writer;
}

static void write_locks(JsonWriter *writer, DmValue locks, const char *layer) {
    size_t count = 0;
    for (const DmItem *lock = items_in(locks); lock && count++ < MOST_FACTS; lock = lock->next) {
        if (usable_text(lock->key)) {
            json_open(writer, '{');
            json_write_text_member(writer, "state", lock->key.text);
            json_write_text_member(writer, "layer", layer);
            json_close(writer, '}');
        }
    }
}

static void map_hair(Mapper *mapper, Kind kind, const Accessory *hair) {
    JsonWriter *writer = open_accessory(mapper, kind, hair);
    write_only(writer, "colors", kind == KIND_HAIR ? "#64422e" : "hair");
    DmValue inner = dm_get(mapper->tree, hair->type, "hair_appendages_inner");
    DmValue outer = dm_get(mapper->tree, hair->type, "hair_appendages_outer");
    json_write_number_member(writer, "color", 1);
    write_offset(writer, 0, var_number(mapper, hair->type, "y_offset", 0, -1024, 1024));
    if (hair->state && (items_in(inner) || items_in(outer))) {
        json_open_member(writer, "sprites", '[');
        json_write_raw(writer, "{}");
        write_locks(writer, inner, "HAIR");
        write_locks(writer, outer, "OUTER_HAIR");
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

void write_feminine_cut(Mapper *mapper, JsonWriter *writer, uint32_t shape_flags) {
    bool is_full = shape_flags == flags_in(game_constant(mapper, "FEMALE_UNIFORM_FULL"));
    bool is_top = shape_flags & flags_in(game_constant(mapper, "FEMALE_UNIFORM_TOP_ONLY"));
    bool is_flat = shape_flags & flags_in(game_constant(mapper, "FEMALE_UNIFORM_NO_BREASTS"));
    /* The full mask is drawn for straight legs. */
    const struct {
        bool applies;
        const char *when, *state;
    } cuts[] = {{is_full, "[\"feminine\",\"!digitigrade\"]", "female_full"},
                {is_full, "[\"feminine\",\"digitigrade\"]", "female_top"},
                {is_top, "[\"feminine\"]", is_flat ? "female_top_no_breasts" : "female_top"},
                {is_flat && !is_top, "[\"feminine\"]", "female_no_breasts"}};
    for (size_t i = 0; shape_flags && mapper->shaping_icon && i < COUNT_OF(cuts); i++) {
        if (cuts[i].applies) {
            json_open(writer, '{');
            json_write_key(writer, "when");
            json_write_raw(writer, cuts[i].when);
            json_write_text_member(writer, "icon", mapper->shaping_icon);
            json_write_text_member(writer, "state", cuts[i].state);
            json_close(writer, '}');
        }
    }
}

static uint32_t underwear_shape(Mapper *mapper, const Accessory *garment) {
    const char *gender = text_in(garment->rule, "shaped_if");
    if (text_equal(gender, "any") ||
        (gender && text_equal(gender, var_text(mapper, garment->type, "gender")))) {
        return flags_in(game_constant(mapper, "FEMALE_UNIFORM_FULL"));
    }
    return flags_in(dm_get(mapper->tree, garment->type, "female_sprite_flags"));
}

static void map_underwear(Mapper *mapper, const Accessory *garment) {
    const DmType *type = garment->type;
    JsonWriter *writer = open_accessory(mapper, KIND_UNDERWEAR, garment);
    json_write_text_member(writer, "slot", text_in(garment->rule, "slot"));
    if (!garment->state) {
        json_close(writer, '}');
        return;
    }
    if (!flag_in(garment->rule, "plain") && !is_set(mapper, type, "use_static")) {
        write_only(writer, "colors", "#ffffff");
        json_write_number_member(writer, "color", 1);
    }
    if (is_set(mapper, type, "has_custom_digi_sprite") || is_set(mapper, type, "has_digitigrade")) {
        json_write_text_member(writer, "state", "{art}{underwear_digi}");
    } else if (flag_in(garment->rule, "flat_feet")) {
        write_only(writer, "when", "!digitigrade");
    }
    write_layer(writer, dm_get(mapper->tree, type, "layer"));
    json_open_member(writer, "cuts", '[');
    write_feminine_cut(mapper, writer, underwear_shape(mapper, garment));
    json_close(writer, ']');
    json_close(writer, '}');
}

static bool is_blank(const char *state) {
    return !state || span_is(span_of(state), "none");
}

static void map_accessory(Mapper *mapper, Accessory *accessory) {
    const DmType *type = accessory->type;
    const char *list = text_in(accessory->rule, "list");
    const char *why = text_in(accessory->rule, "left_out");
    DmValue state = dm_get(mapper->tree, type, "icon_state");
    accessory->icon = var_text(mapper, type, "icon");
    accessory->state = is_blank(usable_text(state)) ? NULL : state.text;
    const char *config = greyscale_path(mapper, var_type(mapper, type, "greyscale_config"));
    char colors[NAME_SIZE];
    if (config && tidy_colors(var_text(mapper, type, "greyscale_colors"), colors)) {
        accessory->icon = format_text(mapper, "%s%s", config, colors);
    }
    if (state.kind == DM_UNKNOWN || (accessory->state && !accessory->icon)) {
        leave_out(mapper, type, why ? why : "its icon or icon_state is missing, or is not a constant");
    } else if (text_equal(list, "hair") || text_equal(list, "facial_hair")) {
        map_hair(mapper, kind_named(list), accessory);
    } else if (text_equal(list, "underwear")) {
        map_underwear(mapper, accessory);
    } else if (why) {
        leave_out(mapper, type, why);
    } else if (accessory->state && list) {
        json_close(open_accessory(mapper, KIND_GRADIENT, accessory), '}');
    } else if (accessory->state) {
        map_part(mapper, accessory);
    }
}

/* The rule for the nearest ancestor. Of two for one type, the later family's comes first. */
static const Json *rule_for(const Conventions *rules, const DmType *const *bases, const DmType *type) {
    size_t best = rules->count;
    for (size_t i = 0; i < rules->count; i++) {
        if (dm_is_a(type, bases[i]) && (best == rules->count || bases[i]->order > bases[best]->order)) {
            best = i;
        }
    }
    return best < rules->count ? rules->items[best] : NULL;
}

void map_accessories(Mapper *mapper) {
    Conventions rules = conventions(mapper, "accessories");
    const DmType *bases[MOST_FACTS];
    for (size_t i = 0; i < rules.count; i++) {
        bases[i] =
            dm_type(mapper->tree, format_text(mapper, ACCESSORIES "/%s", text_in(rules.items[i], "type")));
    }
    find_spine_kinds(mapper);
    const DmType *all = dm_type(mapper->tree, ACCESSORIES);
    DM_FOR_EACH_TYPE (type, all) {
        Accessory accessory = {.type = type,
                               .rule = rule_for(&rules, bases, type),
                               .id = path_within(type, ACCESSORIES),
                               .name = var_text(mapper, type, "name")};
        const char *ending = text_in(accessory.rule, "name_ending");
        if (accessory.name && ending) {
            accessory.name = format_text(mapper, "%s%s", accessory.name, ending);
        }
        if (accessory.name && !is_abstract(mapper, type)) {
            map_accessory(mapper, &accessory);
        }
    }
}

void map_markings(Mapper *mapper) {
    Conventions zones = conventions(mapper, "marking_zones");
    const DmType *all = zones.count ? dm_type(mapper->tree, "/datum/body_marking") : NULL;
    DM_FOR_EACH_TYPE (type, all) {
        Accessory marking = {type,
                             NULL,
                             path_within(type, "/datum"),
                             var_text(mapper, type, "name"),
                             var_text(mapper, type, "icon"),
                             var_text(mapper, type, "icon_state")};
        unsigned covered = 0;
        for (size_t i = 0; i < zones.count; i++) {
            covered |= (unsigned)has_flag(mapper, type, "affected_bodyparts", zones.items[i]->text) << i;
        }
        if (!marking.name || is_abstract(mapper, type)) {
            continue;
        }
        if (!marking.icon || !marking.state || !covered) {
            leave_out(mapper, type, "it has no constant icon, icon_state or affected_bodyparts");
            continue;
        }
        JsonWriter *writer = open_accessory(mapper, KIND_MARKING, &marking);
        json_write_text_member(writer, "template",
                               is_set(mapper, type, "gendered") ? "game_gendered_marking" : "game_marking");
        json_open_member(writer, "colors", '[');
        write_default_color(mapper, writer, type, "#ffffff");
        json_close(writer, ']');
        json_open_member(writer, "zones", '[');
        for (size_t i = 0; i < zones.count; i++) {
            if (covered >> i & 1) {
                json_write_text(writer, zones.items[i]->key);
            }
        }
        json_close(writer, ']');
        json_close(writer, '}');
    }
}
