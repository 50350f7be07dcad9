/* Reads what goes in the wardrobe's slots, the loadout, and markings. */
#include "base/util.h"
#include "character/reader.h"

static Colors read_slot_colors(Reader *reader, const Slot *slot) {
    if (!slot->has_key_per_color) {
        return read_colors(reader, preference(reader, slot->color_keys[0]));
    }
    Colors colors = {0};
    for (size_t i = 0; i < MOST_COLORS; i++) {
        Colors one = read_colors(reader, preference(reader, slot->color_keys[i]));
        colors.values[i] = one.values[0];
        colors.given |= (one.given & 1) << i;
    }
    return colors;
}

static const Entry *default_for(const lk_character *character, const Slot *slot) {
    const EntryList *typical = &character->species->species.parts[slot_index(character->wardrobe, slot)];
    const Entry *entry = typical->count ? typical->items[0] : NULL;
    return objection_to_entry(character, entry, slot).rule == ALLOWED ? entry : NULL;
}

static void read_slot(Reader *reader, const Slot *slot, Choice *choice) {
    lk_character *character = reader->character;
    const Json *value = preference(reader, slot->key);
    const Json *shows = preference(reader, slot->switch_key);
    /* A game saves a value for every slot, whether or not the character has it. */
    bool is_unused = value && !is_patched(reader, value) && slot->for_species &&
                     !lists_name(slot->for_species, character->species->id);
    bool is_off = shows && !means_on(shows);
    choice->entry = is_unused || is_off ? NULL : read_choice(reader, value, slot->kind, slot);
    choice->is_chosen = choice->entry || is_off || (value && means_none(value));
    choice->entry = choice->is_chosen ? choice->entry : default_for(character, slot);
    choice->colors = read_slot_colors(reader, slot);
    const Json *glow = preference(reader, slot->glow_key);
    unsigned glowing = read_switches(reader, glow);
    choice->glows = glowing != 0;
    choice->glowing_colors = glow && glow->type == JSON_ARRAY ? glowing : 0;
    choice->gradient = read_choice(reader, preference(reader, slot->gradient_key), KIND_GRADIENT, NULL);
    choice->gradient_color = read_colors(reader, preference(reader, slot->gradient_color_key));
    if (choice->entry && slot->kind == KIND_PART) {
        character->traits |= choice->entry->traits;
        character->zones_under_parts |= choice->entry->hidden_zones;
    }
    if (slot->kind == KIND_HAIR) {
        /* A bald character still has a hair colour, for a beard or a tail. */
        const Entry *hair =
            choice->entry || slot->entries.count == 0 ? choice->entry : slot->entries.items[0];
        character->body_colors[HAIR_COLOR] =
            paints_for(hair, &choice->colors, character->body_colors).chosen[0];
    }
}

static Colors read_item_colors(Reader *reader, const Json *item) {
    return read_colors(reader, item->type == JSON_OBJECT ? json_member(item, "greyscale") : NULL);
}

static const char *read_item_skin(Reader *reader, const Json *item, const Entry *entry) {
    const Json *name = entry->is_games && item->type == JSON_OBJECT ? json_member(item, KEY_SKIN) : NULL;
    if (!name || !has_type(reader, name, JSON_STRING)) {
        return NULL;
    }
    for (const Json *skin = entry->skins ? entry->skins->first : NULL; skin; skin = skin->next) {
        if (span_is(span_of(skin->text), name->text)) {
            note_shown_as(reader, name->text, skin->text);
            return skin->text;
        }
    }
    hide(reader, name, HIDDEN_UNKNOWN, "%.80s has no skin \"%.60s\"", entry->name, name->text);
    return NULL;
}

static bool is_item(Reader *reader, const Json *item) {
    return json_is_dm_object(item) || has_type(reader, item, JSON_OBJECT);
}

static void read_carried_item(Reader *reader, const Json *item, const Entry *entry) {
    lk_character *character = reader->character;
    if (character->carried_count == MOST_CARRIED) {
        hide(reader, item, HIDDEN_UNFIT, "that is past the limit of %d carried items", MOST_CARRIED);
    } else if (is_item(reader, item) &&
               (!is_patched(reader, item) ||
                allows(reader, item, entry, objection_to_carrying(character, entry)))) {
        note_shown_as(reader, item->key, entry->id);
        character->carried[character->carried_count++] =
            (OutfitItem){entry, read_item_colors(reader, item), read_item_skin(reader, item, entry)};
    }
}

static void read_loadout_item(Reader *reader, const Json *item, const Json *worn[MOST_SLOTS]) {
    /* A game's loadout also has things that are only carried. */
    const Entry *carried = wardrobe_find(reader->wardrobe, KIND_HELD, NULL, item->key);
    if (carried && carried->is_games && !wardrobe_find(reader->wardrobe, KIND_CLOTHING, NULL, item->key)) {
        read_carried_item(reader, item, carried);
        return;
    }
    const Entry *entry =
        is_item(reader, item) ? find_choice(reader, item, item->key, KIND_CLOTHING, NULL) : NULL;
    if (!entry) {
        return;
    }
    size_t slot = slot_index(reader->wardrobe, entry->slot);
    Choice *choice = &reader->character->choices[slot];
    if (worn[slot] && choice->entry != entry) {
        allows(reader, worn[slot], choice->entry, (Objection){.rule = HAS_RIVAL, .about = entry->name});
    }
    worn[slot] = item;
    *choice = (Choice){.entry = entry,
                       .colors = read_item_colors(reader, item),
                       .is_chosen = true,
                       .is_from_loadout = true,
                       .skin = read_item_skin(reader, item, entry)};
}

void read_slots(Reader *reader) {
    const lk_wardrobe *wardrobe = reader->wardrobe;
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        read_slot(reader, &wardrobe->slots[i], &reader->character->choices[i]);
    }
    const Json *loadout = object_preference(reader, KEY_LOADOUT);
    const Json *worn[MOST_SLOTS] = {0};
    for (const Json *item = loadout ? loadout->first : NULL; item; item = item->next) {
        read_loadout_item(reader, item, worn);
    }
}

const char *marking_id(const Json *item) {
    const Json *id = item->type == JSON_OBJECT ? json_member(item, "id") : item;
    return id && id->type == JSON_STRING ? id->text : NULL;
}

static void read_zone_markings(Reader *reader, const Json *list, Zone zone) {
    Marking *markings = reader->character->markings[zone];
    memset(markings, 0, MOST_MARKINGS * sizeof *markings);
    size_t count = 0;
    size_t place = 0;
    for (const Json *item = list->first; item; item = item->next, place++) {
        const Json *details = item->type == JSON_OBJECT ? item : NULL;
        const char *id = marking_id(item);
        if (!id) {
            hide(reader, item, HIDDEN_INVALID, "expected a marking's id, or an object with one");
        }
        const Entry *entry = id ? find_named(reader, item, id, KIND_MARKING, NULL) : NULL;
        if (entry && allows(reader, item, entry,
                            objection_to_marking(reader->character, entry, zone, markings, count))) {
            markings[count++] = (Marking){
                entry, read_colors(reader, details ? json_member(details, "color") : NULL),
                read_switch(reader, details ? json_member(details, "emissive") : NULL, false), place};
        }
    }
}

void read_markings(Reader *reader) {
    const Json *zones = object_preference(reader, KEY_MARKINGS);
    for (const Json *list = zones ? zones->first : NULL; list; list = list->next) {
        Zone zone = zone_named(list->key);
        if (zone == NO_ZONE && list->type != JSON_NULL) {
            hide(reader, list, HIDDEN_INVALID, "there is no zone \"%.60s\"", list->key);
        } else if (has_type(reader, list, JSON_ARRAY) && zone != NO_ZONE) {
            read_zone_markings(reader, list, zone);
        }
    }
}
