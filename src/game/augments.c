/* Robotic limbs, their brands, and implants. Of the built-in ones, only the finishes always stay. */
#include "base/util.h"
#include "game/mapper.h"

enum { MOST_COST = 1000 };

static const char *const limb_paths[LIMBS] = {"head",      "chest",    "arm/left",
                                              "arm/right", "leg/left", "leg/right"};
static const char *const older_limb_paths[LIMBS] = {"head", "chest", "l_arm", "r_arm", "l_leg", "r_leg"};

/* False if the game has none of them. */
static bool find_limbs(Mapper *mapper, const char *ending, LimbSet *set) {
    bool has_any = false;
    for (int i = 0; i < LIMBS; i++) {
        const DmType *limb =
            dm_type(mapper->tree, format_text(mapper, "/obj/item/bodypart/%s%s", limb_paths[i], ending));
        limb = limb ? limb
                    : dm_type(mapper->tree,
                              format_text(mapper, "/obj/item/bodypart/%s%s", older_limb_paths[i], ending));
        set->types[i] = limb_icon(mapper, limb) ? limb : NULL;
        has_any |= set->types[i] != NULL;
    }
    return has_any;
}

static void write_set(Mapper *mapper, Kind kind, const char *id, const char *name, const DmType *type,
                      const LimbSet *set) {
    JsonWriter *writer = open_entry(mapper, kind, id, name, type, "icon");
    write_limb_set(mapper, writer, set);
    json_close(writer, '}');
}

static bool draws_limb(Mapper *mapper, const lk_icon *icon, const LimbSet *set, int limb) {
    const char *stem =
        format_text(mapper, "%s_%s", set->id ? set->id : var_text(mapper, set->types[limb], "limb_id"),
                    zone_names[limb_zones[limb]]);
    return icon_find_state(icon, stem, false) ||
           icon_find_state(icon, format_text(mapper, "%s_m", stem), false);
}

/* A style may have only arms and legs, and say so nowhere but in its icon. One that draws nothing is a
 * mistake, and is left for the check to tell of. */
static void write_style(Mapper *mapper, const char *id, const char *name, const DmType *type,
                        const LimbSet *set) {
    lk_icon *icon = read_game_icon(mapper, set->icon);
    LimbSet drawn = *set;
    bool has_any = false;
    for (int i = 0; icon && i < LIMBS; i++) {
        drawn.types[i] = set->types[i] && draws_limb(mapper, icon, set, i) ? set->types[i] : NULL;
        has_any |= drawn.types[i] != NULL;
    }
    lk_icon_free(icon);
    for (int i = 0; has_any && type && i < LIMBS; i++) {
        if (drawn.types[i] != set->types[i]) {
            leave_out(mapper, type, format_text(mapper, "its %s, which its icon lacks", limb_names[i]));
        }
    }
    write_set(mapper, KIND_BRAND, id, name, type, has_any ? &drawn : set);
}

static void map_style(Mapper *mapper, const DmType *style, LimbSet set) {
    const char *name = var_text(mapper, style, "name");
    bool has_any = false;
    set.icon = dm_get(mapper->tree, style, "icon").kind == DM_FILE ? var_text(mapper, style, "icon") : NULL;
    set.id = var_text(mapper, style, "limb_id_override");
    /* A style that sets the body's shape has one drawing for both kinds of leg. */
    set.fits_any_legs = is_set(mapper, style, "has_digi");
    set.has_both_legs = set.fits_any_legs && !is_set(mapper, style, "bodyshape_override");
    for (const DmItem *item = items_in(dm_get(mapper->tree, style, "dimorphic_overrides")); item;
         item = item->next) {
        int limb = limb_in_zone(usable_text(item->key));
        set.genders |= limb != NO_LIMB && dm_is_true(item->value) ? 1U << limb_zones[limb] : 0;
    }
    for (int i = 0; i < LIMBS; i++) {
        const Json *flag = convention(mapper, "marking_zones", zone_names[limb_zones[i]]);
        if (flag && is_set(mapper, style, "supported_slots") &&
            !has_flag(mapper, style, "supported_slots", flag->text)) {
            set.types[i] = NULL;
        }
        has_any |= set.types[i] != NULL;
    }
    if (name && set.icon && has_any && !is_abstract(mapper, style)) {
        write_style(mapper, path_within(style, "/datum"), name, style, &set);
    }
}

/* Returns whether the game has brands of its own beyond the plain ones. */
static bool map_styles(Mapper *mapper) {
    LimbSet robot = {0};
    size_t before = mapper->text[KIND_BRAND].size;
    const DmType *all =
        find_limbs(mapper, "/robot", &robot) ? dm_type(mapper->tree, "/datum/robotic_style") : NULL;
    DM_FOR_EACH_TYPE (style, all) {
        map_style(mapper, style, robot);
    }
    /* Older trees have a list of names and files. */
    DmValue files = dm_get(mapper->tree, dm_type(mapper->tree, ""), "robotic_styles_list");
    for (const DmItem *item = robot.types[0] ? items_in(files) : NULL; item; item = item->next) {
        robot.icon = item->value.kind == DM_FILE ? usable_text(item->value) : NULL;
        if (robot.icon && usable_text(item->key)) {
            write_style(mapper, format_text(mapper, "robotic_style/%s", item->key.text), item->key.text, NULL,
                        &robot);
        }
    }
    return mapper->text[KIND_BRAND].size > before;
}

static void remove_entry(Mapper *mapper, Kind kind, const char *id) {
    JsonWriter *writer = open_entry(mapper, kind, id, NULL, NULL, NULL);
    write_true(writer, "remove");
    json_close(writer, '}');
}

static bool covers(const LimbSet *set, const Json *augment) {
    bool has_all = true;
    JSON_FOR_EACH (slot, json_member(augment, "slots")) {
        has_all &= set->types[limb_named(slot->text)] != NULL;
    }
    return has_all;
}

/* Our augments whose default style this is. */
static bool can_replace(const Mapper *mapper, const char *id, const LimbSet *set, bool *is_needed) {
    bool fits = true;
    JSON_FOR_EACH (augment, json_member(mapper->builtin[1], "augments")) {
        if (text_equal(text_in(augment, "default_style"), id)) {
            *is_needed = true;
            fits &= covers(set, augment);
        }
    }
    return fits;
}

/* The game's plain robot limbs take the place of our brands. Our augments stay only if it has none. */
static void map_plain_brands(Mapper *mapper, bool has_augments, bool has_styles) {
    Conventions plain = conventions(mapper, "robot_limbs");
    for (size_t i = 0; !(has_augments && has_styles) && i < plain.count; i++) {
        const char *id = text_in(plain.items[i], "id");
        LimbSet set = {.icon = text_in(plain.items[i], "icon")};
        char found[PATH_SIZE];
        bool is_needed = false;
        if (find_limbs(mapper, text_in(plain.items[i], "ending"), &set) &&
            can_replace(mapper, id, &set, &is_needed) &&
            (!set.icon || roots_find(mapper->roots, set.icon, found, NULL))) {
            write_set(mapper, KIND_BRAND, id, text_in(plain.items[i], "name"), NULL, &set);
        }
    }
    JSON_FOR_EACH (brand, json_member(mapper->builtin[1], "brands")) {
        bool is_needed = false;
        can_replace(mapper, text_in(brand, "id"), &(LimbSet){0}, &is_needed);
        if (!is_needed || (has_augments && has_styles)) {
            remove_entry(mapper, KIND_BRAND, text_in(brand, "id"));
        }
    }
    JSON_FOR_EACH (augment, json_member(mapper->builtin[1], "augments")) {
        if (has_augments || json_member(augment, "limbs")) {
            remove_entry(mapper, KIND_AUGMENT, text_in(augment, "id"));
        }
    }
    JSON_FOR_EACH (implant, json_member(mapper->builtin[1], "implants")) {
        remove_entry(mapper, KIND_IMPLANT, text_in(implant, "id"));
    }
}

/* Older saves hold the item's path and newer ones the augment's, so an entry keeps both. */
static JsonWriter *open_augment(Mapper *mapper, Kind kind, const DmType *type, const DmType *item) {
    JsonWriter *writer = open_entry(mapper, kind, type->path, var_text(mapper, type, "name"), type, "path");
    json_write_text_member(writer, "art", item->path);
    json_write_number_member(writer, "cost", var_number(mapper, type, "cost", 0, -MOST_COST, MOST_COST));
    return writer;
}

static void map_limb(Mapper *mapper, const DmType *type, const DmType *item, int limb) {
    LimbSet set = {.color = "skin",
                   .has_both_legs = is_set(mapper, type, "supports_digitigrade") ||
                                    is_set(mapper, type, "uses_robotic_styles")};
    set.types[limb] = item;
    JsonWriter *writer = open_augment(mapper, KIND_AUGMENT, type, item);
    write_only(writer, "slots", limb_names[limb]);
    if (!limb_icon(mapper, item)) {
        write_true(writer, "missing");
        json_close(writer, '}');
        return;
    }
    json_write_text_member(writer, "limbs", type->path);
    if (is_set(mapper, type, "uses_robotic_styles")) {
        write_true(writer, "takes_styles");
    }
    if (is_set(mapper, type, "uses_greyscale")) {
        write_true(writer, "greyscale");
    }
    if (limb_zones[limb] == HEAD && dm_var(mapper->tree, item, "head_flags")) {
        const char *const shown[][2] = {
            {"HEAD_HAIR", "hair"}, {"HEAD_FACIAL_HAIR", "facial_hair"}, {"HEAD_EYESPRITES", "eyes"}};
        json_open_member(writer, "head_hides", '[');
        for (size_t i = 0; i < COUNT_OF(shown); i++) {
            if (!has_flag(mapper, item, "head_flags", shown[i][0])) {
                json_write_text(writer, shown[i][1]);
            }
        }
        json_close(writer, ']');
    }
    json_close(writer, '}');
    write_set(mapper, KIND_LIMBS, type->path, var_text(mapper, type, "name"), type, &set);
}

static void map_implant(Mapper *mapper, const DmType *type, const DmType *organ, const char *slot) {
    JsonWriter *writer = open_augment(mapper, KIND_IMPLANT, type, organ);
    const char *icon = var_text(mapper, organ, "aug_icon");
    const char *state = var_text(mapper, organ, "aug_overlay");
    int limb = limb_in_zone(var_text(mapper, organ, "zone"));
    /* A limb and its implant can share a name in the game, but not in a character. */
    json_write_text_member(writer, "slot",
                           limb_named(slot) == NO_LIMB ? slot : format_text(mapper, "%s implant", slot));
    if (limb != NO_LIMB) {
        json_write_text_member(writer, "zone", zone_names[limb_zones[limb]]);
    }
    if (icon && state) {
        bool is_arm = limb != NO_LIMB && (limb_zones[limb] == L_ARM || limb_zones[limb] == R_ARM);
        const char *side = is_arm && limb_zones[limb] == L_ARM ? "_left" : "_right";
        json_write_text_member(writer, "icon", icon);
        json_write_text_member(writer, "state", format_text(mapper, "%s%s", state, is_arm ? side : ""));
        json_write_text_member(writer, "layer", "BODY_ADJ");
        json_write_text_member(writer, "lights", "_e");
    }
    json_close(writer, '}');
}

void map_augments(Mapper *mapper) {
    const DmType *all = dm_type(mapper->tree, "/datum/augment_item");
    const DmType *limbs = dm_type(mapper->tree, "/obj/item/bodypart");
    DM_FOR_EACH_TYPE (type, all) {
        const DmType *item = var_type(mapper, type, "path");
        const char *slot = var_text(mapper, type, "slot");
        if (!var_text(mapper, type, "name") || is_abstract(mapper, type)) {
            continue;
        }
        int limb = limb_in_zone(var_text(mapper, item, "body_zone"));
        if (dm_is_a(item, limbs) && limb != NO_LIMB) {
            map_limb(mapper, type, item, limb);
        } else if (item && slot) {
            map_implant(mapper, type, item, slot);
        } else {
            leave_out(mapper, type, "it has no constant path or slot");
        }
    }
    bool has_augments = mapper->text[KIND_AUGMENT].size > 0;
    map_plain_brands(mapper, has_augments, map_styles(mapper));
}
