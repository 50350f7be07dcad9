/* Species, with their limbs, skin and eyes. */
#include "base/util.h"
#include "game/mapper.h"

#define SPECIES "/datum/species"

/* Each looks through all the parts. */
enum { MOST_SPECIES = 1024 };

typedef struct {
    const DmType *type;
    const char *id, *name;
    LimbSet limbs;
    const DmType *head;
} Species;

typedef struct {
    const char *id, *icon, *state, *color;
} Eyes;

typedef struct {
    Eyes known[MOST_FACTS];
    size_t count;
    const char *face_icon;
} EyeStyles;

static bool has_trait(Mapper *mapper, const Species *species, const char *trait, const char *older_trait) {
    return var_lists(mapper, species->type, "inherent_traits", trait) ||
           var_lists(mapper, species->type, "species_traits", older_trait);
}

/* Older trees say this of the species and not of its head. */
static bool head_has(Mapper *mapper, const Species *species, const char *flag, const char *older_trait) {
    if (dm_var(mapper->tree, species->head, "head_flags")) {
        return has_flag(mapper, species->head, "head_flags", flag);
    }
    return older_trait ? has_trait(mapper, species, NULL, older_trait)
                       : !has_trait(mapper, species, NULL, "NOEYESPRITES");
}

static void write_eyes(Mapper *mapper, const Eyes *eyes, const DmType *organ, const char *name) {
    JsonWriter *writer = open_entry(mapper, KIND_EYES, eyes->id, name, organ, "eye_icon_state");
    json_write_text_member(writer, "art", eyes->state);
    json_write_text_member(writer, "icon", eyes->icon);
    if (is_set(mapper, organ, "overlay_ignore_lighting") || is_set(mapper, organ, "is_emissive")) {
        write_true(writer, "glow");
    }
    if (eyes->color) {
        json_write_key(writer, "colors");
        json_write_raw(writer, format_text(mapper, "[\"%s\",1]", eyes->color));
    }
    json_write_key(writer, "sprites");
    json_write_raw(writer, eyes->color
                               ? "[{\"state\":\"{art}_l\",\"color\":1},{\"state\":\"{art}_r\",\"color\":2}]"
                               : "[{\"state\":\"{art}_l\"},{\"state\":\"{art}_r\"}]");
    json_close(writer, '}');
}

/* Returns their id, or NULL. Species with the same eyes share them. */
static const char *map_eyes(Mapper *mapper, const Species *species, EyeStyles *styles) {
    const DmType *organ = var_type(mapper, species->type, "mutanteyes");
    const char *icons[] = {var_text(mapper, species->head, "eyes_icon"),
                           var_text(mapper, species->type, "eyes_icon"), var_text(mapper, organ, "eye_icon"),
                           styles->face_icon};
    Eyes eyes = {.id = species->id, .state = var_text(mapper, organ, "eye_icon_state")};
    for (size_t i = 0; !eyes.icon && i < COUNT_OF(icons); i++) {
        eyes.icon = icons[i];
    }
    if (!eyes.icon || !eyes.state || span_is(span_of(eyes.state), "none") ||
        !head_has(mapper, species, "HEAD_EYESPRITES", NULL)) {
        return NULL;
    }
    char own[NAME_SIZE];
    if (head_has(mapper, species, "HEAD_EYECOLOR", "EYECOLOR")) {
        eyes.color = tidy_colors(var_text(mapper, organ, "eye_color_left"), own) == 1
                         ? format_text(mapper, "%s", own)
                         : "#000000";
    }
    for (const Eyes *known = styles->known; known < styles->known + styles->count; known++) {
        if (text_equal(known->icon, eyes.icon) && text_equal(known->state, eyes.state) &&
            text_equal(known->color, eyes.color)) {
            return known->id;
        }
    }
    if (styles->count < MOST_FACTS) {
        styles->known[styles->count++] = eyes;
    }
    write_eyes(mapper, &eyes, organ, species->name);
    return eyes.id;
}

static void write_hidden(Mapper *mapper, JsonWriter *writer, const Species *species) {
    json_open_member(writer, "hides", '[');
    if (!head_has(mapper, species, "HEAD_HAIR", "HAIR")) {
        json_write_text(writer, "hair");
    }
    if (!head_has(mapper, species, "HEAD_FACIAL_HAIR", "FACEHAIR")) {
        json_write_text(writer, "facial_hair");
    }
    if (has_trait(mapper, species, "TRAIT_NO_UNDERWEAR", "NO_UNDERWEAR")) {
        json_write_raw(writer, "\"underwear\",\"undershirt\",\"socks\"");
        write_slot_if_known(mapper, writer, "bra");
    }
    Conventions places = conventions(mapper, "worn");
    for (size_t i = 0; i < places.count; i++) {
        const char *flag = text_in(places.items[i], "flag");
        if (has_flag(mapper, species->type, "no_equip_flags", flag) ||
            var_lists(mapper, species->type, "no_equip", flag)) {
            json_write_text(writer, text_in(places.items[i], "slot"));
        }
    }
    json_close(writer, ']');
}

static void write_legs(Mapper *mapper, JsonWriter *writer, const Species *species) {
    const DmType *leg = species->limbs.types[LIMBS - 1];
    DmValue choice = dm_get(mapper->tree, species->type, "digitigrade_customization");
    const DmItem *usual = find_item(default_parts(mapper, species->type), game_constant(mapper, "\"legs\""));
    bool starts_bent =
        usual && text_equal(default_part_name(usual), usable_text(game_constant(mapper, "DIGITIGRADE_LEGS")));
    if (is_digitigrade(mapper, leg) || dm_equal(choice, game_constant(mapper, "DIGITIGRADE_FORCED"))) {
        write_only(writer, "legs", "digitigrade");
    } else if (species->limbs.has_both_legs && digitigrade_form(mapper, leg)) {
        json_write_key(writer, "legs");
        json_write_raw(writer, starts_bent ? "[\"digitigrade\",\"plantigrade\"]"
                                           : "[\"plantigrade\",\"digitigrade\"]");
    }
}

/* Also settles the colour of its limbs. */
static void write_skin(Mapper *mapper, JsonWriter *writer, Species *species) {
    bool has_tone = has_trait(mapper, species, "TRAIT_USES_SKINTONES", NULL) ||
                    is_set(mapper, species->type, "use_skintones");
    bool has_color = has_trait(mapper, species, "TRAIT_MUTANT_COLORS", "MUTCOLORS");
    char fixed[NAME_SIZE];
    bool is_fixed = tidy_colors(var_text(mapper, species->type, "fixed_mut_color"), fixed) == 1;
    const Json *usual = convention(mapper, "species_colors", species->id);
    const char *colors = usual ? usual->text : convention(mapper, "species_colors", "")->text;
    const char *other_skin = has_color ? "color" : "none";
    json_write_text_member(writer, "skin", has_tone ? "tone" : other_skin);
    json_write_text_member(writer, "colors", is_fixed ? fixed : colors);
    species->limbs.color = has_color && is_fixed && !has_tone ? format_text(mapper, "%s", fixed) : "skin";
    species->limbs.color = has_tone || has_color ? species->limbs.color : NULL;
    json_write_number_member(writer, "alpha",
                             var_number(mapper, species->type, "specific_alpha", 255, 0, 255));
    json_write_number_member(writer, "hair_alpha",
                             var_number(mapper, species->type, "hair_alpha", 255, 0, 255));
    if (is_set(mapper, species->type, "hair_color_mode") ||
        text_equal(var_text(mapper, species->type, "hair_color"), "mutcolor")) {
        write_true(writer, "hair_matches_skin");
    }
}

static void write_presets(Mapper *mapper, JsonWriter *writer, const Species *species) {
    const Json *global = convention(mapper, "species_presets", species->id);
    const DmItem *item =
        global ? items_in(dm_get(mapper->tree, dm_type(mapper->tree, ""), global->text)) : NULL;
    json_open_member(writer, "presets", '[');
    for (char colors[NAME_SIZE]; item; item = item->next) {
        if (usable_text(item->key) && tidy_colors(usable_text(item->value), colors)) {
            json_open(writer, '{');
            json_write_text_member(writer, "name", item->key.text);
            json_write_text_member(writer, "colors", colors);
            json_close(writer, '}');
        }
    }
    json_close(writer, ']');
}

static void write_traits(Mapper *mapper, JsonWriter *writer, const DmType *type) {
    Conventions variants = conventions(mapper, "variants");
    json_open_member(writer, "traits", '[');
    for (size_t i = 0; i < variants.count; i++) {
        if (dm_is_a(type, dm_type(mapper->tree, text_in(variants.items[i], "species")))) {
            json_write_text(writer, text_in(variants.items[i], "trait"));
        }
    }
    json_close(writer, ']');
}

static bool find_limbs(Mapper *mapper, Species *species) {
    bool has_any = false;
    for (const DmItem *item = items_in(dm_get(mapper->tree, species->type, "bodypart_overrides")); item;
         item = item->next) {
        int limb = limb_in_zone(usable_text(item->key));
        if (limb != NO_LIMB && limb_icon(mapper, type_in(mapper, item->value))) {
            species->limbs.types[limb] = type_in(mapper, item->value);
            has_any = true;
        }
    }
    species->head = species->limbs.types[0];
    species->limbs.has_both_legs = is_set(mapper, species->type, "digitigrade_customization");
    species->limbs.yields_to_parts = dm_type(mapper->tree, ACCESSORIES "/synth_chassis") != NULL;
    return has_any;
}

static const char *family_of(Mapper *mapper, const DmType *type, const DmType *all) {
    while (type->parent != all) {
        type = type->parent;
    }
    return var_text(mapper, type, "name");
}

static void map_one(Mapper *mapper, const DmType *type, const DmType *all, EyeStyles *eye_styles) {
    /* An id that is inherited is its parent's, and may be no other species'. */
    const char *id = var_text(mapper, type, "id");
    bool is_own = id && !text_equal(id, var_text(mapper, type->parent, "id"));
    Species species = {
        .type = type, .id = is_own ? id : path_within(type, SPECIES), .name = var_text(mapper, type, "name")};
    if (!id || !find_limbs(mapper, &species)) {
        leave_out(mapper, type, id ? "its bodypart_overrides name no limb with a sprite" : "it has no id");
        return;
    }
    JsonWriter *writer = open_entry(mapper, KIND_SPECIES, species.id, species.name, type, NULL);
    const char *family = family_of(mapper, type, all);
    DmValue description = dm_get(mapper->tree, type, "get_species_description()");
    json_write_text_member(writer, "family", family ? family : species.id);
    if (description.kind == DM_TEXT) {
        json_write_text_member(writer, "description", description.text);
    }
    write_only(writer, "limbs", species.id);
    write_skin(mapper, writer, &species);
    write_presets(mapper, writer, &species);
    write_legs(mapper, writer, &species);
    write_hidden(mapper, writer, &species);
    write_traits(mapper, writer, type);
    write_species_parts(mapper, writer, type, map_eyes(mapper, &species, eye_styles));
    json_close(writer, '}');

    writer = open_entry(mapper, KIND_LIMBS, species.id, species.name, type, "bodypart_overrides");
    write_limb_set(mapper, writer, &species.limbs);
    json_close(writer, '}');
}

void map_species(Mapper *mapper) {
    EyeStyles eye_styles = {.face_icon = existing_file(mapper, convention(mapper, "face_icons", NULL))};
    const DmType *all = dm_type(mapper->tree, SPECIES);
    /* The first is the default. */
    const DmType *human = dm_type(mapper->tree, SPECIES "/human");
    size_t count = 0;
    if (dm_is_a(human, all)) {
        map_one(mapper, human, all, &eye_styles);
    }
    DM_FOR_EACH_TYPE (type, all) {
        if (++count > MOST_SPECIES) {
            leave_out(mapper, type, "there are too many species");
        } else if (type != all && type != human && !is_abstract(mapper, type)) {
            map_one(mapper, type, all, &eye_styles);
        }
    }
}
