/* Limb sets. A limb's state is <limb_id>_<zone>, with _m or _f if it is dimorphic. */
#include "game/mapper.h"

int limb_in_zone(const char *zone) {
    for (int limb = 0; zone && limb < LIMBS; limb++) {
        if (text_equal(zone, zone_names[limb_zones[limb]])) {
            return limb;
        }
    }
    return NO_LIMB;
}

const char *limb_icon(Mapper *mapper, const DmType *limb) {
    const char *greyscale =
        is_set(mapper, limb, "should_draw_greyscale") ? var_text(mapper, limb, "icon_greyscale") : NULL;
    if (!var_text(mapper, limb, "limb_id")) {
        return NULL;
    }
    return greyscale ? greyscale : var_text(mapper, limb, "icon_static");
}

bool is_digitigrade(Mapper *mapper, const DmType *leg) {
    return has_flag(mapper, leg, "bodyshape", "BODYSHAPE_DIGITIGRADE") ||
           has_flag(mapper, leg, "bodytype", "BODYTYPE_DIGITIGRADE");
}

const DmType *digitigrade_form(Mapper *mapper, const DmType *leg) {
    const char *zone = var_text(mapper, leg, "body_zone");
    const Json *usual = zone ? convention(mapper, "digitigrade_legs", zone) : NULL;
    if (!usual || is_digitigrade(mapper, leg)) {
        return usual ? leg : NULL;
    }
    const DmType *own = var_type(mapper, leg, "digitigrade_type");
    own = own ? own : dm_type(mapper->tree, usual->text);
    return limb_icon(mapper, own) ? own : NULL;
}

const char *digitigrade_ending(Mapper *mapper) {
    const char *ending = usable_text(game_constant(mapper, "\"_[ICON_KEY_DIGI]\""));
    return ending ? ending : "";
}

/* `shape` is the trait that it depends on, if any. */
static void write_sprite(Mapper *mapper, JsonWriter *writer, const LimbSet *set, const DmType *limb,
                         Zone zone, const char *shape) {
    bool is_hand = zone == L_HAND || zone == R_HAND;
    bool has_genders =
        !is_hand && (set->genders ? set->genders & BIT(zone) : is_set(mapper, limb, "is_dimorphic"));
    json_open(writer, '{');
    write_only(writer, "zones", zone_names[zone]);
    json_write_text_member(writer, "icon", set->icon ? set->icon : limb_icon(mapper, limb));
    json_write_text_member(
        writer, "state",
        format_text(mapper, "%s_{zone}%s%s", set->id ? set->id : var_text(mapper, limb, "limb_id"),
                    has_genders ? "_{gender}" : "",
                    !is_hand && is_digitigrade(mapper, limb) ? digitigrade_ending(mapper) : ""));
    if (set->color && is_set(mapper, limb, "should_draw_greyscale")) {
        json_write_text_member(writer, "color", set->color);
    }
    if (is_set(mapper, limb, "is_emissive")) {
        json_write_text_member(writer, "lights", "_e");
    }
    if (is_hand) {
        /* Some arms are drawn with their hands. */
        write_true(writer, "optional");
        write_layer(writer, dm_get(mapper->tree, limb, "aux_layer"));
    }
    json_open_member(writer, "when", '[');
    if (shape) {
        json_write_text(writer, shape);
    }
    if (set->yields_to_parts) {
        json_write_text(writer, zone == HEAD ? "!chassis_head" : "!chassis");
    }
    json_close(writer, ']');
    json_close(writer, '}');
}

void write_limb_set(Mapper *mapper, JsonWriter *writer, const LimbSet *set) {
    bool can_bend = false;
    json_open_member(writer, "zones", '[');
    for (int i = 0; i < LIMBS; i++) {
        if (limb_icon(mapper, set->types[i])) {
            json_write_text(writer, zone_names[limb_zones[i]]);
        }
    }
    json_close(writer, ']');
    json_open_member(writer, "sprites", '[');
    for (int i = 0; i < LIMBS; i++) {
        const DmType *limb = set->types[i];
        Zone zone = limb_zones[i];
        if (!limb_icon(mapper, limb)) {
            continue;
        }
        const DmType *bent =
            set->has_both_legs || is_digitigrade(mapper, limb) ? digitigrade_form(mapper, limb) : NULL;
        can_bend |= bent != NULL;
        write_sprite(mapper, writer, set, limb, zone, bent && bent != limb ? "!digitigrade" : NULL);
        if (bent && bent != limb) {
            write_sprite(mapper, writer, set, bent, zone, "digitigrade");
        }
        if ((zone == L_ARM || zone == R_ARM) && var_text(mapper, limb, "aux_zone")) {
            write_sprite(mapper, writer, set, limb, zone == L_ARM ? L_HAND : R_HAND, NULL);
        }
    }
    json_close(writer, ']');
    if (can_bend || set->fits_any_legs) {
        write_true(writer, "digitigrade");
    }
}
