/* Reads the keys that only one kind of entry has. */
#include "base/util.h"
#include "icon/icon.h"
#include "wardrobe/colors.h"
#include "wardrobe/loader.h"

#define COMMON_KEYS                                                                                          \
    "id name aliases other_ids art source description colors presets traits needs for_species hides masks "  \
    "remove"
#define LIMB_SET_KEYS COMMON_KEYS " digitigrade muscular offsets"

enum { MOST_COST = 1000 };

static const Offset *read_offsets(Loader *loader, const Json *zones) {
    Offset *offsets = zones ? take(loader, (size_t)ZONES * FACINGS, sizeof *offsets) : NULL;
    for (const Json *zone = first_of(zones); offsets && expect(loader, zone, JSON_OBJECT);
         zone = zone->next) {
        warn_of_other_keys(loader, zone, "south north east west", "");
        Offset *facings = offsets + (size_t)zone_of_key(loader, zone) * FACINGS;
        for (int i = 0; i < FACINGS; i++) {
            facings[i] = read_offset(loader, any_member(loader, zone, dir_names[i]));
        }
    }
    return offsets;
}

static void read_entry_zones(Loader *loader, Entry *entry) {
    const Json *zones = member(loader, entry->json, "zones", JSON_ARRAY);
    entry->zones = zones ? read_zones(loader, zones) : ALL_ZONES;
    if (!entry->zones) {
        refuse(loader, zones, "expected at least one zone");
    }
}

static void read_limb_set(Loader *loader, Entry *entry) {
    const Json *object = entry->json;
    read_entry_zones(loader, entry);
    entry->zones = zones_with_hands(entry->zones);
    entry->limb_set.shapes = (flag_member(loader, object, "digitigrade", false) ? DIGITIGRADE : 0) |
                             (flag_member(loader, object, "muscular", false) ? MUSCULAR : 0);
    entry->limb_set.offsets = read_offsets(loader, member(loader, object, "offsets", JSON_OBJECT));
}

static void read_finish(Loader *loader, Entry *entry) {
    read_limb_set(loader, entry);
    const Json *channels = member(loader, entry->json, "channels", JSON_OBJECT);
    warn_of_other_keys(loader, channels, "paint accent frame lights", "");
    for (const Json *label = first_of(channels); label; label = label->next) {
        expect(loader, label, JSON_STRING);
    }
    if (entry->color_count != FINISH_COLORS) {
        refuse(loader, entry->json, "a finish has four \"colors\": paint, accent, frame and lights");
    }
}

static void read_slotted(Loader *loader, Entry *entry) {
    const Json *at = any_member(loader, entry->json, "slot");
    const char *id = required_text(loader, entry->json, "slot");
    entry->slot = loader->failed ? NULL : slot_named(loader, at, id);
    if (entry->slot && entry->slot->kind != entry->kind) {
        refuse(loader, at, "that slot is for \"%s\"", kind_names[entry->slot->kind].list);
    }
    entry->traits |= flag_member(loader, entry->json, "taur", false) ? TAUR : 0;
}

static void read_marking(Loader *loader, Entry *entry) {
    read_entry_zones(loader, entry);
    entry->group = text_member(loader, entry->json, "group", NULL);
}

static void read_implant(Loader *loader, Entry *entry) {
    entry->group = required_text(loader, entry->json, "slot");
    entry->zone = read_zone(loader, any_member(loader, entry->json, "zone"));
    entry->cost = number_member(loader, entry->json, "cost", 0, -MOST_COST, MOST_COST);
}

static void read_height(Loader *loader, Entry *entry) {
    const Json *list = member(loader, entry->json, "maps", JSON_ARRAY);
    if (list && list->count > MOST_MAPS) {
        refuse_past_limit(loader, list, MOST_MAPS, "maps");
    }
    Stencil *maps = take(loader, MOST_MAPS, sizeof *maps);
    for (const Json *map = first_of(list); maps && map; map = map->next) {
        maps[entry->height.map_count++] = read_stencil(loader, map);
    }
    entry->height.maps = maps;
}

static void read_augment(Loader *loader, Entry *entry) {
    const Json *object = entry->json;
    AugmentFacts *augment = &entry->augment;
    entry->cost = number_member(loader, object, "cost", 0, -MOST_COST, MOST_COST);
    for (const Json *name = first_of(member(loader, object, "slots", JSON_ARRAY));
         expect(loader, name, JSON_STRING); name = name->next) {
        int limb = limb_named(name->text);
        if (limb == NO_LIMB) {
            refuse(loader, name, "expected Head, Chest, or Left or Right Arm or Leg");
        }
        augment->limbs |= limb == NO_LIMB ? 0 : 1U << limb;
    }
    for (const Json *name = first_of(member(loader, object, "head_hides", JSON_ARRAY));
         expect(loader, name, JSON_STRING); name = name->next) {
        const Slot *slot = slot_named(loader, name, name->text);
        augment->head_hides |= slot ? BIT(slot_index(loader->wardrobe, slot)) : 0;
    }
    const Json *style = any_member(loader, object, "default_style");
    const Json *limbs = any_member(loader, object, "limbs");
    if (!!style + !!limbs + flag_member(loader, object, "missing", false) != 1) {
        refuse(loader, object, "an augment has one of \"default_style\", \"limbs\" and \"missing\"");
    }
    augment->takes_styles = style || (limbs && flag_member(loader, object, "takes_styles", false));
    augment->set = read_reference(loader, style ? style : limbs, style ? KIND_BRAND : KIND_LIMBS, NULL);
    augment->is_greyscale = flag_member(loader, object, "greyscale", false);
    for (int limb = 0; augment->set && limb < LIMBS; limb++) {
        if (augment->limbs & BIT(limb) && !(augment->set->zones & BIT(limb_zones[limb]))) {
            refuse(loader, object, "\"%.60s\" has no %s", augment->set->id, limb_names[limb]);
        }
    }
}

static void read_job(Loader *loader, Entry *entry) {
    OutfitItem *outfit = take(loader, loader->wardrobe->slot_count, sizeof *outfit);
    for (const Json *item = first_of(member(loader, entry->json, "outfit", JSON_OBJECT)); outfit && item;
         item = item->next) {
        const Slot *slot = slot_named(loader, item, item->key);
        const Json *details = item->type == JSON_OBJECT ? item : NULL;
        if (slot && (!details || *required_text(loader, details, "id"))) {
            outfit[slot_index(loader->wardrobe, slot)] = (OutfitItem){
                read_reference(loader, details ? json_member(details, "id") : item, slot->kind, slot),
                read_fixed_colors(loader, any_member(loader, details, "colors")), NULL};
        }
    }
    entry->outfit = outfit;
    entry->body = read_reference(loader, any_member(loader, entry->json, "body"), KIND_BODY, NULL);
}

static EntryList read_references(Loader *loader, const Json *list, Kind kind, const Slot *slot) {
    EntryList entries = {list ? take(loader, list->count, sizeof(Entry *)) : NULL, 0};
    for (const Json *id = first_of(list); entries.items && id; id = id->next) {
        bool is_none = slot && id->type == JSON_NULL;
        entries.items[entries.count++] = is_none ? NULL : read_reference(loader, id, kind, slot);
    }
    return entries;
}

static void read_marking_set(Loader *loader, Entry *entry) {
    entry->markings =
        read_references(loader, member(loader, entry->json, "markings", JSON_ARRAY), KIND_MARKING, NULL);
    for (size_t i = 0; i < entry->markings.count && !loader->failed; i++) {
        entry->zones |= entry->markings.items[i]->zones;
    }
}

static void read_quirk(Loader *loader, Entry *entry) {
    entry->cost = number_member(loader, entry->json, "cost", 0, -MOST_COST, MOST_COST);
    entry->quirk.rivals = read_texts(loader, entry->json, "rivals");
    entry->quirk.is_drawn = flag_member(loader, entry->json, "drawn", false);
}

static void read_legs(Loader *loader, const Json *list, SpeciesFacts *species) {
    species->can_be_plantigrade = !first_of(list);
    for (const Json *shape = first_of(list); shape; shape = shape->next) {
        bool is_digitigrade = read_word(loader, shape, "plantigrade digitigrade") == 1;
        *(is_digitigrade ? &species->can_be_digitigrade : &species->can_be_plantigrade) = true;
        species->starts_digitigrade |= is_digitigrade && shape == list->first;
    }
}

static void read_species(Loader *loader, Entry *entry) {
    const Json *object = entry->json;
    SpeciesFacts *species = &entry->species;
    (void)text_member(loader, object, "family", NULL);
    entry->body = read_reference(loader, any_member(loader, object, "body"), KIND_BODY, NULL);
    species->limb_sets =
        read_references(loader, member(loader, object, "limbs", JSON_ARRAY), KIND_LIMBS, NULL);
    if (!entry->body && species->limb_sets.count == 0) {
        refuse(loader, object, "a species has \"limbs\" or a \"body\"");
    }
    species->skin = (unsigned)read_word(loader, any_member(loader, object, "skin"), "color tone none");
    species->alpha = (float)number_member(loader, object, "alpha", 255, 0, 255);
    species->hair_alpha = (float)number_member(loader, object, "hair_alpha", 255, 0, 255);
    species->hair_matches_skin = flag_member(loader, object, "hair_matches_skin", false);
    read_legs(loader, member(loader, object, "legs", JSON_ARRAY), species);
    EntryList *parts = take(loader, loader->wardrobe->slot_count, sizeof *parts);
    for (const Json *list = first_of(member(loader, object, "parts", JSON_OBJECT));
         parts && expect(loader, list, JSON_ARRAY); list = list->next) {
        const Slot *slot = slot_named(loader, list, list->key);
        if (slot) {
            parts[slot_index(loader->wardrobe, slot)] = read_references(loader, list, slot->kind, slot);
        }
    }
    species->parts = parts;
}

static void read_held(Loader *loader, Entry *entry) {
    entry->group = text_member(loader, entry->json, "group", NULL);
    entry->room = number_member(loader, entry->json, "room", 1, 1, 1000);
}

static const struct {
    const char *keys;
    void (*read)(Loader *loader, Entry *entry);
} kinds[KINDS] = {
    [KIND_LIMBS] = {LIMB_SET_KEYS, read_limb_set},
    [KIND_BRAND] = {LIMB_SET_KEYS, read_limb_set},
    [KIND_FINISH] = {LIMB_SET_KEYS " channels", read_finish},
    [KIND_PART] = {COMMON_KEYS " slot taur offered", read_slotted},
    [KIND_UNDERWEAR] = {COMMON_KEYS " slot", read_slotted},
    [KIND_CLOTHING] = {COMMON_KEYS " slot loadout skins", read_slotted},
    [KIND_HELD] = {COMMON_KEYS " loadout skins group room", read_held},
    [KIND_MARKING] = {COMMON_KEYS " group", read_marking},
    [KIND_IMPLANT] = {COMMON_KEYS " slot zone cost", read_implant},
    [KIND_MARKING_SET] = {COMMON_KEYS " markings", read_marking_set},
    [KIND_QUIRK] = {COMMON_KEYS " cost rivals drawn", read_quirk},
    [KIND_HEIGHT] = {COMMON_KEYS " maps", read_height},
    [KIND_AUGMENT] = {COMMON_KEYS " slots cost default_style limbs takes_styles missing greyscale head_hides",
                      read_augment},
    [KIND_JOB] = {COMMON_KEYS " outfit body", read_job},
    [KIND_SPECIES] = {COMMON_KEYS " family limbs skin legs parts body hair_alpha hair_matches_skin",
                      read_species},
};

const char *own_keys(Kind kind) {
    return kinds[kind].keys ? kinds[kind].keys : COMMON_KEYS;
}

void read_own_keys(Loader *loader, Entry *entry) {
    (void)text_member(loader, entry->json, "description", NULL);
    (void)read_texts(loader, entry->json, "aliases");
    (void)read_texts(loader, entry->json, "other_ids");
    entry->skins = read_texts(loader, entry->json, "skins");
    if (kinds[entry->kind].read) {
        kinds[entry->kind].read(loader, entry);
    }
}
