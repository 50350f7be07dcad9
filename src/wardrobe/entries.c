/* Reads the keys that every entry has. */
#include "base/util.h"
#include "wardrobe/loader.h"

static void read_default_colors(Loader *loader, const Json *value, Entry *entry) {
    if (value && value->type == JSON_ARRAY && value->count <= MOST_COLORS) {
        JSON_FOR_EACH (color, value) {
            entry->colors[entry->color_count++] = read_color_ref(loader, color);
        }
        return;
    }
    Colors fixed = read_fixed_colors(loader, value);
    for (; fixed.given & BIT(entry->color_count); entry->color_count++) {
        entry->colors[entry->color_count] = (ColorRef){FIXED_COLOR, fixed.values[entry->color_count]};
    }
}

static void read_presets(Loader *loader, const Json *list, Entry *entry) {
    Colors *presets = list ? take(loader, list->count, sizeof *presets) : NULL;
    for (const Json *preset = first_of(list); presets && expect(loader, preset, JSON_OBJECT);
         preset = preset->next) {
        (void)required_text(loader, preset, "name");
        presets[entry->preset_count++] = read_fixed_colors(loader, any_member(loader, preset, "colors"));
    }
    entry->presets = presets;
}

static void read_hides(Loader *loader, const Json *list, Entry *entry) {
    for (const Json *name = first_of(list); expect(loader, name, JSON_STRING); name = name->next) {
        Zone zone = zone_named(name->text);
        if (zone != NO_ZONE && !wardrobe_slot(loader->wardrobe, name->text)) {
            entry->hidden_zones |= zones_with_hands(1U << zone);
            continue;
        }
        const Slot *slot = slot_named(loader, name, name->text);
        entry->hidden_slots |= slot ? BIT(slot_index(loader->wardrobe, slot)) : 0;
    }
}

static void read_masks(Loader *loader, const Json *object, Entry *entry) {
    Stencil *masks = object ? take(loader, loader->wardrobe->slot_count, sizeof *masks) : NULL;
    for (const Json *mask = first_of(object); masks && mask; mask = mask->next) {
        const Slot *slot = slot_named(loader, mask, mask->key);
        if (slot) {
            masks[slot_index(loader->wardrobe, slot)] = read_stencil(loader, mask);
        }
    }
    entry->masks = masks;
}

static void read_entry(Loader *loader, const Definition *definition, Entry *entry) {
    const Json *object = entry->json = definition->value;
    warn_of_other_keys(loader, object, own_keys(entry->kind), sprite_keys);
    entry->is_games = definition->source->is_games && !json_member(object, "sprites");
    entry->for_species = read_texts(loader, object, "for_species");
    entry->id = definition->name;
    entry->name = text_member(loader, object, "name", entry->id);
    entry->art = text_member(loader, object, "art", entry->id);
    entry->origin = text_member(loader, object, "source", loader->source->document.name);
    entry->zone = NO_ZONE;
    entry->traits = read_needs(loader, member(loader, object, "traits", JSON_ARRAY)).wanted;
    entry->needs = read_needs(loader, member(loader, object, "needs", JSON_ARRAY));
    read_default_colors(loader, any_member(loader, object, "colors"), entry);
    read_presets(loader, member(loader, object, "presets", JSON_ARRAY), entry);
    read_hides(loader, member(loader, object, "hides", JSON_ARRAY), entry);
    read_masks(loader, member(loader, object, "masks", JSON_OBJECT), entry);
    read_own_keys(loader, entry);
    read_sprites(loader, entry);
    if (((entry->kind == KIND_GRADIENT && !entry->is_games) || entry->kind == KIND_BACKGROUND) &&
        entry->sprite_count != 1) {
        refuse(loader, object, "a %s is one \"icon\" and \"state\"", kind_names[entry->kind].name);
    }
}

static void read_kind(Loader *loader, Kind kind) {
    const Definitions *definitions = &loader->definition_lists[kind];
    EntryList *list = &loader->wardrobe->entries[kind];
    Entry *entries = take(loader, definitions->count, sizeof *entries);
    list->items = take(loader, definitions->count, sizeof(Entry *));
    for (const Definition *definition = definitions->first;
         definition && entries && list->items && !loader->failed; definition = definition->next) {
        if (definition->value) {
            Entry *entry = entries++;
            entry->kind = kind;
            loader->source = definition->source;
            read_entry(loader, definition, entry);
            entry->is_unlisted = kind == KIND_PART && !flag_member(loader, entry->json, "offered", true);
            if (!entry->is_unlisted) {
                list->items[list->count++] = entry;
            }
            loader->failed = loader->failed || !wardrobe_index(loader->wardrobe, entry, &loader->error);
        }
    }
}

static void list_slot_entries(Loader *loader, Slot *slot) {
    const EntryList *all = &loader->wardrobe->entries[slot->kind];
    slot->entries.items = take(loader, all->count, sizeof(Entry *));
    for (size_t i = 0; slot->entries.items && i < all->count; i++) {
        if (!all->items[i]->slot || all->items[i]->slot == slot) {
            slot->entries.items[slot->entries.count++] = all->items[i];
        }
    }
}

void read_entries(Loader *loader) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        read_kind(loader, kind);
    }
    for (size_t i = 0; i < loader->wardrobe->slot_count; i++) {
        list_slot_entries(loader, &loader->wardrobe->slots[i]);
    }
}
