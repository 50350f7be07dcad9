/* A wardrobe as lists for people and editors. */
#include "base/util.h"
#include "wardrobe/style_layers.h"

#include <math.h>

static bool is_offered(const lk_wardrobe *wardrobe, Kind kind) {
    return kind != KIND_FINISH || wardrobe->offers_finishes;
}

static void write_if_set(JsonWriter *writer, const char *key, const char *text) {
    if (text) {
        json_write_text_member(writer, key, text);
    }
}

static void write_flag(JsonWriter *writer, const char *key, bool is_set) {
    if (is_set) {
        json_write_boolean_member(writer, key, true);
    }
}

static void write_names(JsonWriter *writer, const char *key, const char *const *names, size_t count,
                        uint64_t chosen) {
    json_open_member(writer, key, '[');
    for (size_t i = 0; i < count; i++) {
        if (names[i] && (i >= 64 || chosen & BIT(i))) {
            json_write_text(writer, names[i]);
        }
    }
    json_close(writer, ']');
}

static void write_identity(JsonWriter *writer, const Entry *entry) {
    json_write_text_member(writer, "id", entry->id);
    json_write_text_member(writer, "name", entry->name);
    write_if_set(writer, "slot", entry->slot ? entry->slot->id : NULL);
    write_if_set(writer, "slot", entry->kind == KIND_IMPLANT ? entry->group : NULL);
}

bool lk_wardrobe_list(const lk_wardrobe *wardrobe, lk_bytes *out, lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '[');
    for (Kind kind = KINDS; kind-- > 0;) {
        for (size_t i = 0; is_offered(wardrobe, kind) && i < wardrobe->entries[kind].count; i++) {
            json_open(&writer, '{');
            json_write_text_member(&writer, "kind", kind_names[kind].name);
            write_identity(&writer, wardrobe->entries[kind].items[i]);
            json_close(&writer, '}');
        }
    }
    json_close(&writer, ']');
    return buffer_give(&text, out, error);
}

static void write_needs(JsonWriter *writer, const lk_wardrobe *wardrobe, Needs needs) {
    if (needs.wanted) {
        write_names(writer, "needs", wardrobe->trait_names, wardrobe->trait_count, needs.wanted);
    }
    if (needs.unwanted) {
        write_names(writer, "excludes", wardrobe->trait_names, wardrobe->trait_count, needs.unwanted);
    }
}

static void write_colors(JsonWriter *writer, const Entry *entry) {
    if (entry->color_count > 0) {
        json_write_key(writer, "colors");
        json_write_colors(writer, paints_for(entry, NULL, plain_body_colors).chosen, entry->color_count);
    }
    if (entry->preset_count == 0) {
        return;
    }
    json_open_member(writer, "presets", '[');
    const Colors *colors = entry->presets;
    JSON_FOR_EACH (preset, json_member(entry->json, "presets")) {
        json_open(writer, '{');
        json_write_text_member(writer, "name", json_member(preset, "name")->text);
        json_write_key(writer, "colors");
        json_write_colors(writer, paints_for(entry, colors++, plain_body_colors).chosen, entry->color_count);
        json_close(writer, '}');
    }
    json_close(writer, ']');
}

static void write_species(JsonWriter *writer, const lk_wardrobe *wardrobe, const SpeciesFacts *species) {
    static const char *const skins[] = {"color", "tone", "none"};
    static const char *const legs[] = {"plantigrade", "digitigrade"};
    json_write_text_member(writer, "skin", skins[species->skin]);
    write_names(writer, "legs", legs, 2,
                (species->can_be_plantigrade ? 1U : 0) | (species->can_be_digitigrade ? 2U : 0));
    Traits shapes = 0;
    for (size_t i = 0; i < species->limb_sets.count; i++) {
        shapes |= species->limb_sets.items[i]->limb_set.shapes;
    }
    write_flag(writer, "muscular", shapes & MUSCULAR);
    const char *typical[MOST_SLOTS];
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        typical[i] = NULL;
        for (size_t choice = 0; choice < species->parts[i].count; choice++) {
            typical[i] = species->parts[i].items[choice] ? wardrobe->slots[i].id : typical[i];
        }
    }
    write_names(writer, "typical_slots", typical, wardrobe->slot_count, UINT64_MAX);
}

static void write_augment(JsonWriter *writer, const lk_wardrobe *wardrobe, const AugmentFacts *augment) {
    write_names(writer, "slots", limb_names, LIMBS, augment->limbs);
    write_if_set(writer, "default_style",
                 augment->set && augment->set->kind == KIND_BRAND ? augment->set->id : NULL);
    write_flag(writer, "takes_styles", augment->takes_styles);
    write_flag(writer, "greyscale", augment->is_greyscale);
    write_flag(writer, "missing", !augment->set);
    write_flag(writer, "digitigrade", !augment->set || augment->set->limb_set.shapes & DIGITIGRADE);
    const char *ids[MOST_SLOTS];
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        ids[i] = wardrobe->slots[i].id;
    }
    write_names(writer, "head_hides", ids, wardrobe->slot_count, augment->head_hides);
}

static void write_channels(JsonWriter *writer, const Entry *finish) {
    json_open_member(writer, "paints", '[');
    for (int color = 0; color < FINISH_COLORS; color++) {
        const char *label = finish_channel(finish, color);
        if (label) {
            json_open(writer, '{');
            json_write_number_member(writer, "index", color);
            json_write_text_member(writer, "label", label);
            json_write_boolean_member(writer, "glows", color == FINISH_LIGHTS);
            json_close(writer, '}');
        }
    }
    json_close(writer, ']');
}

static void write_entry(JsonWriter *writer, const lk_wardrobe *wardrobe, const Entry *entry) {
    static const char *const as_written[] = {"aliases",  "description", "family",
                                             "channels", "loadout",     "skins"};
    json_open(writer, '{');
    write_identity(writer, entry);
    for (size_t i = 0; i < COUNT_OF(as_written); i++) {
        const Json *value = json_member(entry->json, as_written[i]);
        if (value && value->type == JSON_NUMBER) {
            /* A game's flag. */
            write_flag(writer, as_written[i], value->number != 0);
        } else if (value && value->type != JSON_NULL) {
            json_write_key(writer, as_written[i]);
            json_write_tree(writer, value);
        }
    }
    write_colors(writer, entry);
    write_needs(writer, wardrobe, entry->needs);
    if (entry->zones) {
        write_names(writer, "zones", zone_names, ZONES, entry->zones);
    }
    if (entry->kind == KIND_AUGMENT || entry->kind == KIND_IMPLANT || entry->kind == KIND_QUIRK) {
        json_write_number_member(writer, "cost", entry->cost);
    }
    write_if_set(writer, "group", entry->kind == KIND_IMPLANT ? NULL : entry->group);
    if (entry->kind == KIND_HELD && entry->group) {
        json_write_number_member(writer, "room", entry->room);
    }
    write_if_set(writer, "body", entry->body ? entry->body->id : NULL);
    write_flag(writer, "digitigrade", is_limb_set(entry->kind) && entry->limb_set.shapes & DIGITIGRADE);
    write_flag(writer, "visible", entry->kind == KIND_IMPLANT && entry->sprite_count > 0);
    if (entry->kind == KIND_SPECIES) {
        write_species(writer, wardrobe, &entry->species);
    } else if (entry->kind == KIND_AUGMENT) {
        write_augment(writer, wardrobe, &entry->augment);
    } else if (entry->kind == KIND_FINISH) {
        write_channels(writer, entry);
    }
    if (style_drawn_for(entry)) {
        write_style_art(writer, style_drawn_for(entry));
    }
    json_close(writer, '}');
}

static void write_slot(JsonWriter *writer, const lk_wardrobe *wardrobe, const Slot *slot) {
    json_open(writer, '{');
    json_write_text_member(writer, "id", slot->id);
    json_write_text_member(writer, "name", slot->name);
    json_write_text_member(writer, "kind", kind_names[slot->kind].name);
    write_if_set(writer, "zone", slot->zone == NO_ZONE ? NULL : zone_names[slot->zone]);
    write_if_set(writer, "key", slot->key);
    if (slot->has_key_per_color) {
        write_names(writer, "color_key", slot->color_keys, MOST_COLORS, UINT64_MAX);
    } else {
        write_if_set(writer, "color_key", slot->color_keys[0]);
    }
    write_if_set(writer, "glow_key", slot->never_glows ? NULL : slot->glow_key);
    write_if_set(writer, "gradient_key", slot->gradient_key);
    write_if_set(writer, "gradient_color_key", slot->gradient_color_key);
    write_if_set(writer, "swatches", slot->swatches ? slot->swatches->name : NULL);
    write_needs(writer, wardrobe, slot->needs);
    json_close(writer, '}');
}

/* Without their rules, which a character's choices have. */
static void write_named_values(JsonWriter *writer, const char *key, const Json *list) {
    if (!list) {
        return;
    }
    json_open_member(writer, key, '[');
    JSON_FOR_EACH (choice, list) {
        const Json *description = json_member(choice, "description");
        json_open(writer, '{');
        json_write_key(writer, "value");
        json_write_tree(writer, json_member(choice, "value"));
        json_write_text_member(writer, "name", json_member(choice, "name")->text);
        write_if_set(writer, "description",
                     description && description->type == JSON_STRING ? description->text : NULL);
        json_close(writer, '}');
    }
    json_close(writer, ']');
}

static void write_preference(JsonWriter *writer, const Preference *preference) {
    json_open(writer, '{');
    json_write_text_member(writer, "key", preference->key);
    json_write_text_member(writer, "name", preference->name);
    json_write_text_member(writer, "type", preference_type_names[preference->type]);
    json_write_text_member(writer, "group", preference->group);
    write_named_values(writer, "choices", preference->choices);
    write_named_values(writer, "levels", preference->levels);
    if (preference->type == PREFERENCE_NUMBER || preference->type == PREFERENCE_TEXT) {
        json_write_number_member(writer, "least", preference->least);
        json_write_number_member(writer, "most", preference->most);
        json_write_number_member(writer, "step", preference->step);
    }
    json_close(writer, '}');
}

static void write_rules(JsonWriter *writer, const lk_wardrobe *wardrobe) {
    json_open_member(writer, "slots", '[');
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        write_slot(writer, wardrobe, &wardrobe->slots[i]);
    }
    json_close(writer, ']');
    json_open_member(writer, "preferences", '[');
    for (size_t i = 0; i < wardrobe->preference_count; i++) {
        if (wardrobe->preferences[i].is_offered) {
            write_preference(writer, &wardrobe->preferences[i]);
        }
    }
    json_close(writer, ']');
    json_open_member(writer, "swatches", '{');
    for (size_t i = 0; i < wardrobe->swatch_count; i++) {
        json_write_key(writer, wardrobe->swatches[i].name);
        json_write_colors(writer, wardrobe->swatches[i].colors, wardrobe->swatches[i].count);
    }
    json_close(writer, '}');
    write_names(writer, "hidden_preferences", wardrobe->hidden_preferences, wardrobe->hidden_count,
                UINT64_MAX);
    if (isfinite(wardrobe->augment_points)) {
        json_write_number_member(writer, "augment_points", wardrobe->augment_points);
    }
}

bool lk_wardrobe_catalogue(const lk_wardrobe *wardrobe, lk_bytes *out, lk_error *error) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    write_rules(&writer, wardrobe);
    for (Kind kind = 0; kind < KINDS; kind++) {
        json_open_member(&writer, kind_names[kind].list, '[');
        for (size_t i = 0; is_offered(wardrobe, kind) && i < wardrobe->entries[kind].count; i++) {
            write_entry(&writer, wardrobe, wardrobe->entries[kind].items[i]);
        }
        json_close(&writer, ']');
    }
    json_close(&writer, '}');
    return buffer_give(&text, out, error);
}
