/* Tails, horns, wings and the like. A part's state is <gender>_<feature>_<icon_state>_<layer>, and it has
 * only some of its layers. */
#include "base/util.h"
#include "game/mapper.h"

enum { MOST_OVERLAYS_SEARCHED = 1024 };

typedef struct {
    const Accessory *accessory;
    const DmType *overlay;
    const char *feature;
} Part;

typedef struct {
    const char *suffix;
    DmValue number;
    bool is_inner, is_inverted;
} PartLayer;

const char *slot_for_key(const Mapper *mapper, const char *key) {
    const Json *slot = convention(mapper, "part_slots", key);
    return slot ? slot->text : key;
}

const DmType *overlay_of(Mapper *mapper, const DmType *organ) {
    const DmType *overlay = var_type(mapper, organ, "bodypart_overlay");
    return overlay || !var_text(mapper, organ, "feature_key") ? overlay : organ;
}

/* For a family of parts that no convention names: the overlay whose feature is called as the family is. */
static const DmType *guess_overlay(Mapper *mapper, const char *id) {
    Span family = {id, strcspn(id, "/")};
    Span singular = {id, family.length - (family.length > 0 && id[family.length - 1] == 's')};
    const DmType *all = dm_type(mapper->tree, "/datum/bodypart_overlay/mutant");
    size_t tried = 0;
    DM_FOR_EACH_TYPE (overlay, all) {
        const char *feature = var_text(mapper, overlay, "feature_key");
        const char *name = strrchr(overlay->path, '/') + 1;
        if (feature && (span_is(family, feature) || span_is(singular, feature) || span_is(family, name) ||
                        span_is(singular, name))) {
            return overlay;
        }
        if (++tried == MOST_OVERLAYS_SEARCHED) {
            break;
        }
    }
    return NULL;
}

static Part identify(Mapper *mapper, const Accessory *accessory) {
    const char *key = var_text(mapper, accessory->type, "key");
    const DmType *overlay = overlay_of(mapper, var_type(mapper, accessory->type, "organ_type"));
    const char *organ_feature = var_text(mapper, overlay, "feature_key");
    const Json *named = accessory->rule ? json_member(accessory->rule, "overlay") : NULL;
    for (const Json *path = named ? named->first : NULL; path && !overlay; path = path->next) {
        overlay = dm_type(mapper->tree, path->text);
    }
    overlay = overlay || accessory->rule || key ? overlay : guess_overlay(mapper, accessory->id);
    const char *features[] = {var_text(mapper, accessory->type, "feature_key_override"), organ_feature, key,
                              text_in(accessory->rule, "feature"), var_text(mapper, overlay, "feature_key")};
    size_t first = 0;
    while (first + 1 < COUNT_OF(features) && !features[first]) {
        first++;
    }
    return (Part){accessory, overlay, features[first]};
}

/* Overlays name their layers in a list or by flags. In older trees the part lists the layers' numbers. */
static size_t find_layers(Mapper *mapper, const DmType *part, const DmType *overlay,
                          PartLayer layers[MOST_FACTS]) {
    DmValue named = dm_get(mapper->tree, overlay, "layers");
    DmValue numbers = dm_get(mapper->tree, part, "relevent_layers");
    DmValue inner = dm_get(mapper->tree, overlay, "inner_layer");
    DmValue inverted = dm_get(mapper->tree, overlay, "color_swapped_layer");
    size_t count = 0;
    for (const DmItem *item = items_in(named); item && count < MOST_FACTS / 4; item = item->next) {
        layers[count] = (PartLayer){usable_text(item->key), item->value, dm_equal(item->key, inner),
                                    dm_equal(item->key, inverted)};
        count += layers[count].suffix != NULL;
    }
    Conventions known = conventions(mapper, "part_layers");
    for (size_t i = 0; named.kind != DM_LIST && i < known.count; i++) {
        DmValue flag = game_constant(mapper, text_in(known.items[i], "flag"));
        DmValue number = game_constant(mapper, text_in(known.items[i], "layer"));
        bool is_used = numbers.kind == DM_LIST ? find_item(numbers, number) != NULL
                                               : named.kind != DM_NUMBER || flags_in(named) & flags_in(flag);
        layers[count] = (PartLayer){text_in(known.items[i], "suffix"), number, dm_equal(flag, inner),
                                    dm_equal(flag, inverted)};
        count += is_used && number.kind == DM_NUMBER &&
                 !(count && text_equal(layers[count - 1].suffix, layers[count].suffix));
    }
    return count;
}

static void open_sprite(Mapper *mapper, JsonWriter *writer, const Part *part, const PartLayer *layer) {
    bool has_genders = is_set(mapper, part->accessory->type, "gender_specific");
    json_open(writer, '{');
    json_write_text_member(
        writer, "state",
        format_text(mapper, "%s_%s_{art}_%s", has_genders ? "{gender}" : "m", part->feature, layer->suffix));
    write_layer(writer, layer->number);
}

/* Where a player colours each part, the colours are used as they are. */
static bool has_chosen_colors(Mapper *mapper, const DmType *part) {
    return dm_var(mapper->tree, part, "default_color") != NULL;
}

static void write_layers(Mapper *mapper, JsonWriter *writer, const Part *part) {
    const DmType *type = part->accessory->type;
    PartLayer layers[MOST_FACTS];
    size_t count = find_layers(mapper, type, part->overlay, layers);
    bool has_inner = is_set(mapper, type, "has_inner") || is_set(mapper, type, "hasinner");
    for (size_t i = 0; i < count; i++) {
        open_sprite(mapper, writer, part, &layers[i]);
        if (layers[i].is_inverted && !has_chosen_colors(mapper, type)) {
            write_true(writer, "invert");
        }
        json_close(writer, '}');
        if (has_inner || layers[i].is_inner) {
            Part inner = {part->accessory, part->overlay, format_text(mapper, "%sinner", part->feature)};
            char color[NAME_SIZE];
            open_sprite(mapper, writer, &inner, &layers[i]);
            json_write_text_member(
                writer, "color",
                tidy_colors(var_text(mapper, part->overlay, "inner_color"), color) == 1 ? color : NULL);
            json_close(writer, '}');
        }
    }
}

void find_spine_kinds(Mapper *mapper) {
    const char **kinds = mapper->spine_kinds;
    const DmType *tails = dm_type(mapper->tree, ACCESSORIES "/tails");
    size_t count = 0;
    for (const DmType *tail = tails; dm_is_a(tail, tails) && count < MOST_SPINE_KINDS; tail = tail->next) {
        kinds[count] = var_text(mapper, tail, "spine_key");
        size_t same = 0;
        while (!text_equal(kinds[same], kinds[count])) {
            same++;
        }
        count += kinds[count] && same == count;
    }
    mapper->spine_kind_count = count;
}

static void write_tail_spines(Mapper *mapper, JsonWriter *writer, const Part *spines) {
    const DmType *overlay = dm_type(mapper->tree, text_in(spines->accessory->rule, "on_tail"));
    const char *feature = var_text(mapper, overlay, "feature_key");
    PartLayer layers[MOST_FACTS];
    size_t count = feature ? find_layers(mapper, NULL, overlay, layers) : 0;
    for (size_t i = 0; i < count * mapper->spine_kind_count; i++) {
        const char *kind = mapper->spine_kinds[i / count];
        Part on_tail = {spines->accessory, overlay, format_text(mapper, "%s_%s", feature, kind)};
        open_sprite(mapper, writer, &on_tail, &layers[i % count]);
        write_only(writer, "when", format_text(mapper, "spines_%s", kind));
        json_close(writer, '}');
    }
}

void write_default_color(Mapper *mapper, JsonWriter *writer, const DmType *type, const char *fallback) {
    DmValue wanted = dm_get(mapper->tree, type, "default_color");
    Conventions named = conventions(mapper, "default_colors");
    char color[NAME_SIZE];
    for (size_t i = 0; i < named.count; i++) {
        fallback =
            dm_equal(wanted, game_constant(mapper, named.items[i]->text)) ? named.items[i]->key : fallback;
    }
    json_write_text(writer, tidy_colors(usable_text(wanted), color) == 1 ? color : fallback);
}

static void write_colors(Mapper *mapper, JsonWriter *writer, const Part *part) {
    const DmType *type = part->accessory->type;
    DmValue source = dm_get(mapper->tree, type, "color_src");
    if (dm_equal(source, game_constant(mapper, "USE_MATRIXED_COLORS"))) {
        json_write_key(writer, "colors");
        json_write_raw(writer, "[\"mutant1\",\"mutant2\",\"mutant3\"]");
        json_write_key(writer, "tints");
        json_write_raw(writer, "{\"_primary\":1,\"_secondary\":2,\"_tertiary\":3}");
    } else if (dm_is_true(source)) {
        char fixed[NAME_SIZE];
        bool follows_hair = has_flag(mapper, part->overlay, "color_source", "ORGAN_COLOR_HAIR") ||
                            (!part->overlay && dm_equal(source, game_constant(mapper, "HAIR_COLOR")));
        const char *inherited = follows_hair ? "hair" : "skin";
        if (has_flag(mapper, part->overlay, "color_source", "ORGAN_COLOR_OVERRIDE") &&
            tidy_colors(var_text(mapper, part->overlay, "override_color()"), fixed) == 1) {
            inherited = fixed;
        }
        json_open_member(writer, "colors", '[');
        write_default_color(mapper, writer, type, has_chosen_colors(mapper, type) ? "mutant1" : inherited);
        json_close(writer, ']');
        json_write_number_member(writer, "color", 1);
    }
}

static void write_effects(Mapper *mapper, JsonWriter *writer, const Accessory *part, const char *member) {
    Conventions flags = conventions(mapper, "part_flags");
    for (size_t i = 0; i < flags.count; i++) {
        const char *effect = text_in(flags.items[i], member);
        if (effect && has_flag(mapper, part->type, "flags_for_organ", text_in(flags.items[i], "flag"))) {
            json_write_text(writer, effect);
        }
    }
}

static void write_traits(Mapper *mapper, JsonWriter *writer, const Accessory *part) {
    const char *spines = var_text(mapper, part->type, "spine_key");
    json_open_member(writer, "traits", '[');
    write_effects(mapper, writer, part, "trait");
    if (text_in(part->rule, "trait")) {
        json_write_text(writer, text_in(part->rule, "trait"));
    }
    for (size_t i = 0; i < mapper->spine_kind_count; i++) {
        if (text_equal(spines, mapper->spine_kinds[i])) {
            json_write_text(writer, format_text(mapper, "spines_%s", spines));
        }
    }
    json_close(writer, ']');
    json_open_member(writer, "hides", '[');
    write_effects(mapper, writer, part, "hides");
    if (flag_in(part->rule, "taur")) {
        json_write_raw(writer, "\"l_leg\",\"r_leg\",\"socks\"");
    }
    json_close(writer, ']');
    if (flag_in(part->rule, "taur")) {
        write_true(writer, "taur");
    }
}

/* A chassis: a part that is drawn in place of the species' limbs. */
static void write_limbs(Mapper *mapper, JsonWriter *writer, const DmType *type, const Json *zones) {
    JSON_FOR_EACH (name, zones) {
        Zone zone = zone_named(name->text);
        bool has_genders = BIT(zone) & TRUNK_ZONES && is_set(mapper, type, "dimorphic");
        bool can_bend = BIT(zone) & LEG_ZONES && is_set(mapper, type, "is_digi_compatible") &&
                        *digitigrade_ending(mapper);
        const char *ending = can_bend ? "{digi}" : "";
        json_open(writer, '{');
        write_only(writer, "zones", name->text);
        json_write_text_member(writer, "state",
                               format_text(mapper, "{art}_{zone}%s", has_genders ? "_{gender}" : ending));
        if (zone == L_HAND || zone == R_HAND) {
            write_true(writer, "optional");
        }
        json_write_text_member(writer, "layer",
                               zone == L_HAND || zone == R_HAND ? "UNDER_BODYPARTS_HIGH" : "UNDER_BODYPARTS");
        json_close(writer, '}');
    }
}

void map_part(Mapper *mapper, const Accessory *accessory) {
    const DmType *type = accessory->type;
    Part part = identify(mapper, accessory);
    const char *template = text_in(accessory->rule, "template");
    const char *key = var_text(mapper, type, "key");
    const char *slot = text_in(accessory->rule, "slot");
    if (!part.feature && !template) {
        leave_out(mapper, type, "no key, overlay or convention says how its states are named");
        return;
    }
    bool is_on_head = text_equal(var_text(mapper, var_type(mapper, type, "organ_type"), "zone"), "head");
    slot = part_slot(mapper, slot ? slot : slot_for_key(mapper, key ? key : part.feature), is_on_head);
    if (!slot) {
        leave_out(mapper, type, "its slot's name is taken, or there are too many slots");
        return;
    }
    *offer_of(mapper, type) = (Offer){accessory->name, {.part = {slot, part.overlay}}};
    JsonWriter *writer = open_accessory(mapper, KIND_PART, accessory);
    json_write_text_member(writer, "slot", slot);
    write_traits(mapper, writer, accessory);
    write_colors(mapper, writer, &part);
    if (is_set(mapper, type, "center")) {
        write_offset(writer, centring(mapper, type, "dimension_x"), centring(mapper, type, "dimension_y"));
    }
    const Json *limbs = accessory->rule ? json_member(accessory->rule, "limbs") : NULL;
    if (template) {
        json_write_text_member(writer, "template", template);
    } else if (limbs) {
        json_open_member(writer, "sprites", '[');
        write_limbs(mapper, writer, type, limbs);
        json_close(writer, ']');
    } else {
        write_true(writer, "optional");
        json_open_member(writer, "sprites", '[');
        write_layers(mapper, writer, &part);
        write_tail_spines(mapper, writer, &part);
        json_close(writer, ']');
    }
    json_close(writer, '}');
}
