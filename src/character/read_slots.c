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
    return entry && needs_met(slot->needs, character->traits) && needs_met(entry->needs, character->traits)
               ? entry
               : NULL;
}

static void read_slot(Reader *reader, const Slot *slot, Choice *choice) {
    lk_character *character = reader->character;
    const Json *value = preference(reader, slot->key);
    choice->entry = read_choice(reader, value, slot->kind, slot);
    choice->is_chosen = choice->entry || (value && means_none(value));
    choice->entry = choice->is_chosen ? choice->entry : default_for(character, slot);
    choice->colors = read_slot_colors(reader, slot);
    choice->glows = read_switch(reader, preference(reader, slot->glow_key), false);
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

/* A bit for each slot that a change puts something in. */
static uint64_t patched_slots(const Reader *reader, const Json *loadout) {
    uint64_t slots = 0;
    for (const Json *item = loadout ? loadout->first : NULL; item; item = item->next) {
        const Entry *entry =
            is_patched(reader, item) ? wardrobe_find(reader->wardrobe, KIND_CLOTHING, NULL, item->key) : NULL;
        slots |= entry ? BIT(slot_index(reader->wardrobe, entry->slot)) : 0;
    }
    return slots;
}

static void read_loadout_item(Reader *reader, const Json *item, uint64_t patched,
                              const Json *worn[MOST_SLOTS]) {
    const Entry *entry = keep_if_type(reader, item, JSON_OBJECT)
                             ? find_choice(reader, item, item->key, KIND_CLOTHING, NULL)
                             : NULL;
    if (!entry) {
        return;
    }
    size_t slot = slot_index(reader->wardrobe, entry->slot);
    if (patched & BIT(slot) && !is_patched(reader, item)) {
        drop_silently(item);
        return;
    }
    if (worn[slot] && (is_patched(reader, item) || text_equal(worn[slot]->key, entry->id))) {
        drop_silently(worn[slot]);
    }
    worn[slot] = item;
    ((Json *)item)->key = entry->id;
    reader->character->choices[slot] = (Choice){
        .entry = entry, .colors = read_colors(reader, json_member(item, "greyscale")), .is_chosen = true};
    /* An item with no details is still worn. */
    tidy(item);
    ((Json *)item)->type = JSON_OBJECT;
}

void read_slots(Reader *reader) {
    const lk_wardrobe *wardrobe = reader->wardrobe;
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        read_slot(reader, &wardrobe->slots[i], &reader->character->choices[i]);
    }
    const Json *loadout = typed_preference(reader, KEY_LOADOUT, JSON_OBJECT);
    const Json *worn[MOST_SLOTS] = {0};
    uint64_t patched = patched_slots(reader, loadout);
    for (const Json *item = loadout ? loadout->first : NULL; item; item = item->next) {
        read_loadout_item(reader, item, patched, worn);
    }
    tidy(loadout);
}

static bool can_join(Reader *reader, const Json *at, const Entry *entry, Zone zone, const Marking *others,
                     size_t count) {
    if (!(entry->zones & BIT(zone))) {
        set_aside(reader, at, "%.80s does not go on %s", entry->name, zone_names[zone]);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (others[i].entry == entry || (entry->group && text_equal(entry->group, others[i].entry->group))) {
            drop(reader, at, "%.80s cannot share %s with %.80s", entry->name, zone_names[zone],
                 others[i].entry->name);
            return false;
        }
    }
    if (count == MOST_MARKINGS) {
        drop(reader, at, "a zone takes %d markings", MOST_MARKINGS);
    }
    return count < MOST_MARKINGS;
}

static void read_zone_markings(Reader *reader, const Json *list, Zone zone) {
    Marking *markings = reader->character->markings[zone];
    memset(markings, 0, MOST_MARKINGS * sizeof *markings);
    size_t count = 0;
    JSON_FOR_EACH (item, list) {
        const Json *details = item->type == JSON_OBJECT ? item : NULL;
        const Json *id = details ? json_member(details, "id") : item;
        if (!id || id->type != JSON_STRING) {
            drop(reader, item, "expected a marking's id, or an object with one");
            continue;
        }
        const Entry *entry = read_choice(reader, id, KIND_MARKING, NULL);
        if (entry && can_join(reader, item, entry, zone, markings, count)) {
            markings[count++] =
                (Marking){entry, read_colors(reader, details ? json_member(details, "color") : NULL),
                          read_switch(reader, details ? json_member(details, "emissive") : NULL, false)};
            tidy(details);
        }
    }
}

void read_markings(Reader *reader) {
    const Json *zones = typed_preference(reader, KEY_MARKINGS, JSON_OBJECT);
    for (const Json *list = zones ? zones->first : NULL; list; list = list->next) {
        Zone zone = zone_named(list->key);
        if (zone == NO_ZONE && list->type != JSON_NULL) {
            drop(reader, list, "no zone \"%.60s\"", list->key);
        } else if (keep_if_type(reader, list, JSON_ARRAY) && zone != NO_ZONE) {
            ((Json *)list)->key = zone_names[zone];
            read_zone_markings(reader, list, zone);
            tidy(list);
        }
    }
    tidy(zones);
}
