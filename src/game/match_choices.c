/* A saved character's hair, parts, loadout, markings and augments. */
#include "game/match.h"

#include "base/util.h"

#include <stdio.h>

static const char feature[] = "feature_";

/* tgstation has a key for each species' own kind of a part. */
typedef struct {
    const char *key, *slot, *id_start, *species;
} Alias;

static const Alias aliases[] = {
    {"feature_lizard_tail", "tail", "tails/lizard/", "lizard"},
    {"feature_human_tail", "tail", "tails/felinid/", "felinid"},
    {"feature_monkey_tail", "tail", "tails/monkey/", "monkey"},
    {"feature_human_ears", "animal_ears", "ears/", "felinid"},
    {"feature_lizard_snout", "snout", "snouts/", "lizard"},
    {"feature_lizard_horns", "horns", "horns/", "lizard"},
    {"feature_lizard_frills", "frills", "frills/", "lizard"},
    {"feature_lizard_spines", "spines", "spines/", "lizard"},
    {"feature_lizard_body_markings", "body_markings", "lizard_markings/", "lizard"},
    {"feature_moth_wings", "wings", "moth_wings/", "moth"},
    {"feature_moth_markings", "moth_markings", "moth_markings/", "moth"},
    {"feature_mushperson_cap", "caps", "caps/", "mush"},
};

static const Alias *alias_for(const char *key) {
    for (const Alias *alias = aliases; alias < aliases + COUNT_OF(aliases); alias++) {
        if (text_equal(alias->key, key)) {
            return alias;
        }
    }
    return NULL;
}

static bool has_text(const Json *list, const char *text) {
    for (const Json *item = list && list->type == JSON_ARRAY ? list->first : NULL; item; item = item->next) {
        if (item->type == JSON_STRING && span_is(span_of(item->text), text)) {
            return true;
        }
    }
    return false;
}

static bool is_none(const char *name) {
    Span text = span_of(name);
    return span_is(text, "None") || span_is(text, "Bald") || span_is(text, "Shaved") || span_is(text, "Nude");
}

static const Json *saved(const Import *import, const char *key) {
    const char *quirk = key && text_equal(key, "heterochromatic") ? "Heterochromatic" : NULL;
    return key && (!quirk || has_text(json_member(import->save, "all_quirks"), quirk))
               ? json_member(import->save, key)
               : NULL;
}

/* Where parts go by key, each has a switch beside it. */
static const Json *toggle_of(const Import *import, const char *key) {
    char name[NAME_SIZE];
    if (strncmp(key, feature, strlen(feature)) != 0) {
        return NULL;
    }
    (void)snprintf(name, sizeof name, "%s_toggle", key + strlen(feature));
    return json_member(import->save, name);
}

static const EntryList *typical_parts(const Import *import, const Slot *slot) {
    return &import->species->species.parts[slot_index(import->wardrobe, slot)];
}

/* A save has a tail for each kind of species, of which at most one is worn. */
static bool applies(const Import *import, const Alias *alias, const Slot *slot) {
    const char *prefix = alias->id_start;
    bool is_typical = text_equal(alias->species, import->species->id);
    for (size_t i = 0; slot && i < typical_parts(import, slot)->count; i++) {
        const Entry *part = typical_parts(import, slot)->items[i];
        is_typical |= part && strncmp(part->id, prefix, strlen(prefix)) == 0;
    }
    return is_typical;
}

/* The saved preference that fills this slot, or NULL. */
static const Json *choice_for(Import *import, const Slot *slot) {
    const Json *own = saved(import, slot->key);
    if (slot->kind != KIND_PART) {
        return own;
    }
    for (const Alias *alias = aliases; !own && alias < aliases + COUNT_OF(aliases); alias++) {
        if (text_equal(alias->slot, slot->id) && saved(import, alias->key) && applies(import, alias, slot)) {
            return saved(import, alias->key);
        }
    }
    bool is_allowed =
        typical_parts(import, slot)->count > 0 ||
        (own && toggle_of(import, own->key) && is_on(saved(import, "allow_mismatched_parts_toggle")));
    if (own && !is_allowed && own->type == JSON_STRING && !is_none(own->text) &&
        is_on(toggle_of(import, own->key))) {
        note_unmatched(import, own->key, "%.80s has no such part, and mismatched parts are off",
                       import->species->name);
    }
    return is_allowed ? own : NULL;
}

/* Returns whether the slot has something in it that the save chose. */
static bool import_slot(Import *import, const Slot *slot) {
    const Json *choice = choice_for(import, slot);
    if (!choice || choice->type != JSON_STRING) {
        return false;
    }
    const Json *toggle = slot->kind == KIND_PART ? toggle_of(import, choice->key) : NULL;
    bool is_empty = is_none(choice->text) || (toggle && !is_on(toggle));
    const Entry *entry = is_empty ? NULL : match_entry(import, choice->key, choice->text, slot->kind, slot);
    if (entry || is_empty) {
        json_write_text_member(&import->character, slot->key, entry ? entry->id : NONE);
    }
    return entry != NULL;
}

static void import_details(Import *import, const Slot *slot) {
    for (size_t i = 0; i < MOST_COLORS; i++) {
        import_colors(import, slot->color_keys[i], saved(import, slot->color_keys[i]));
    }
    if (is_on(saved(import, slot->glow_key))) {
        json_write_boolean_member(&import->character, slot->glow_key, true);
    }
    const char *name = slot->gradient_key ? text_at(import->save, slot->gradient_key) : NULL;
    const Entry *gradient =
        name && !is_none(name) ? match_entry(import, slot->gradient_key, name, KIND_GRADIENT, NULL) : NULL;
    if (gradient) {
        json_write_text_member(&import->character, slot->gradient_key, gradient->id);
        import_colors(import, slot->gradient_color_key, saved(import, slot->gradient_color_key));
    }
}

static bool has_slot_for(const Import *import, const char *key) {
    for (size_t i = 0; i < import->wardrobe->slot_count; i++) {
        if (text_equal(import->wardrobe->slots[i].key, key)) {
            return true;
        }
    }
    return false;
}

void import_slots(Import *import) {
    const lk_wardrobe *wardrobe = import->wardrobe;
    for (const Slot *slot = wardrobe->slots; slot < wardrobe->slots + wardrobe->slot_count; slot++) {
        if (import_slot(import, slot) || slot->kind != KIND_PART) {
            import_details(import, slot);
        }
    }
    size_t count = 0;
    for (const Json *value = import->save->first; value && count < MOST_SLOTS * 4; value = value->next) {
        if (value->type != JSON_STRING || strncmp(value->key, feature, strlen(feature)) != 0 ||
            is_none(value->text)) {
            continue;
        }
        const Alias *alias = alias_for(value->key);
        bool is_lost = is_on(toggle_of(import, value->key))
                           ? !has_slot_for(import, value->key)
                           : alias && applies(import, alias, NULL) && !wardrobe_slot(wardrobe, alias->slot);
        if (is_lost) {
            note_unmatched(import, value->key, "the wardrobe has no slot for \"%.80s\"", value->text);
        }
        count++;
    }
}

void import_loadout(Import *import) {
    JsonWriter *writer = &import->character;
    const Json *presets = json_member(import->save, "loadout_lists");
    const char *chosen = text_at(import->save, "loadout_index");
    const Json *list = first_member(presets) ? json_member(presets, chosen ? chosen : "Default")
                                             : json_member(import->save, KEY_LOADOUT);
    const Json *held = NULL;
    json_open_member(writer, KEY_LOADOUT, '{');
    for (const Json *item = first_member(list); item; item = item->next) {
        bool is_clothing = wardrobe_find(import->wardrobe, KIND_CLOTHING, NULL, item->key) != NULL;
        const Entry *in_hand = wardrobe_find(import->wardrobe, KIND_HELD, NULL, item->key);
        if (!held && in_hand && is_on(json_member(in_hand->json, "loadout"))) {
            held = item;
        } else if (is_clothing) {
            json_open_member(writer, item->key, '{');
            import_colors(import, "greyscale", first_member(item) ? json_member(item, "greyscale") : NULL);
            json_close(writer, '}');
        } else {
            note_unmatched(import, KEY_LOADOUT, "no clothing \"%.200s\"", item->key);
        }
    }
    json_close(writer, '}');
    const Slot *hand = wardrobe_slot(import->wardrobe, "r_hand");
    if (held && hand && hand->key) {
        json_write_text_member(writer, hand->key, held->key);
        import_colors(import, hand->color_keys[0],
                      first_member(held) ? json_member(held, "greyscale") : NULL);
    }
}

/* Each zone has names, with a colour or with a colour and whether it glows. */
void import_markings(Import *import) {
    JsonWriter *writer = &import->character;
    json_open_member(writer, KEY_MARKINGS, '{');
    for (const Json *zone = first_member(json_member(import->save, KEY_MARKINGS)); zone; zone = zone->next) {
        json_open_member(writer, zone->key, '[');
        for (const Json *marking = first_member(zone); marking; marking = marking->next) {
            const Entry *entry = match_entry(import, KEY_MARKINGS, marking->key, KIND_MARKING, NULL);
            if (!entry) {
                continue;
            }
            json_open(writer, '{');
            json_write_text_member(writer, "id", entry->id);
            import_colors(import, "color", marking->type == JSON_ARRAY ? marking->first : marking);
            if (marking->type == JSON_ARRAY && marking->first && is_on(marking->first->next)) {
                json_write_boolean_member(writer, "emissive", true);
            }
            json_close(writer, '}');
        }
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

/* By its own path, or by that of the limb or organ that it gives. */
static const Entry *find_augment(const Import *import, Kind kind, const char *path) {
    const Entry *found = wardrobe_find(import->wardrobe, kind, NULL, path);
    const EntryList *all = &import->wardrobe->entries[kind];
    for (size_t i = 0; !found && i < all->count; i++) {
        found = text_equal(all->items[i]->art, path) ? all->items[i] : NULL;
    }
    return found;
}

void import_augments(Import *import) {
    JsonWriter *writer = &import->character;
    bool is_augmented[LIMBS] = {0};
    size_t count = 0;
    json_open_member(writer, KEY_AUGMENTS, '{');
    for (const Json *item = first_member(json_member(import->save, KEY_AUGMENTS)); item; item = item->next) {
        const char *path = item->type == JSON_STRING ? item->text : "";
        int limb = limb_named(item->key);
        bool is_sought = count++ < MOST_IMPLANTS + LIMBS;
        const Entry *entry = is_sought && limb != NO_LIMB ? find_augment(import, KIND_AUGMENT, path) : NULL;
        entry = entry || !is_sought ? entry : find_augment(import, KIND_IMPLANT, path);
        if (!entry) {
            note_unmatched(import, KEY_AUGMENTS, "no augment \"%.200s\"", path);
        } else if (entry->kind == KIND_IMPLANT) {
            json_write_text_member(writer, entry->group, entry->id);
        } else {
            json_write_text_member(writer, item->key, entry->id);
            is_augmented[limb] = true;
        }
    }
    json_close(writer, '}');
    json_open_member(writer, KEY_STYLES, '{');
    for (const Json *style = first_member(json_member(import->save, KEY_STYLES)); style;
         style = style->next) {
        int limb = limb_named(style->key);
        if (limb != NO_LIMB && is_augmented[limb] && style->type == JSON_STRING && !is_none(style->text)) {
            json_write_text_member(writer, style->key, style->text);
        }
    }
    json_close(writer, '}');
}
