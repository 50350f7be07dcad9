#include "spriter/model.h"

#include "base/util.h"
#include "spriter/showing.h"

static bool lists(const EntryList *list, const Entry *entry) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == entry) {
            return true;
        }
    }
    return false;
}

/* Higher is better, and 0 cannot wear it. A snout looks best on a species that has snouts. */
static int suitability(const lk_wardrobe *wardrobe, const Entry *species, const Entry *entry) {
    Needs slot_needs = entry->slot ? entry->slot->needs : (Needs){0};
    Traits traits = species->traits | (species->species.starts_digitigrade ? DIGITIGRADE : 0) |
                    (species->species.skin == SKIN_TONE ? 0 : MUTANT_COLOR) |
                    (entry->needs.wanted & FEMININE);
    const Json *limits[] = {entry->for_species, entry->slot ? entry->slot->for_species : NULL};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i] && !lists_name(limits[i], species->id)) {
            return 0;
        }
    }
    if (species->body || !needs_met(entry->needs, traits) || !needs_met(slot_needs, traits)) {
        return 0;
    }
    if (entry->kind != KIND_PART || !entry->slot) {
        return 1;
    }
    const EntryList *typical = &species->species.parts[slot_index(wardrobe, entry->slot)];
    return 1 + (typical->count > 0 && typical->items[0]) + 2 * lists(typical, entry);
}

static const Entry *species_for(const lk_wardrobe *wardrobe, const Entry *entry) {
    const EntryList *all = &wardrobe->entries[KIND_SPECIES];
    const Entry *best = entry->kind == KIND_SPECIES ? entry : all->items[0];
    for (size_t i = 1; best != entry && i < all->count; i++) {
        best = suitability(wardrobe, all->items[i], entry) > suitability(wardrobe, best, entry)
                   ? all->items[i]
                   : best;
    }
    return best;
}

static bool replace(const lk_character **character, const lk_character *changed) {
    lk_character_release(*character);
    *character = changed;
    return changed != NULL;
}

static bool put_on(const lk_character **character, const Entry *entry, lk_error *error) {
    return replace(character, character_try_on(*character, entry, error));
}

static bool mark_only(const lk_character **character, const Entry *marking, const char *zone,
                      lk_error *error) {
    Buffer patch = {0};
    JsonWriter writer = {.out = &patch};
    json_open(&writer, '{');
    json_open_member(&writer, KEY_MARKINGS, '{');
    json_open_member(&writer, zone, '[');
    json_write_text(&writer, marking->id);
    buffer_append_text(&patch, "]}}");
    return replace(character, character_change(*character, &patch, error));
}

/* Bare skin is shown in the first underwear, if that suits the body. */
static void add_underwear(const lk_character **character) {
    const Slot *slot = wardrobe_slot((*character)->wardrobe, kind_names[KIND_UNDERWEAR].name);
    const Entry *entry =
        slot && !((*character)->traits & (MUTANT_COLOR | TAUR)) ? first_for_anybody(slot) : NULL;
    const lk_character *decent =
        entry ? lk_character_wear(*character, kind_names[slot->kind].name, entry->id, NULL) : NULL;
    if (decent) {
        replace(character, decent);
    }
}

static bool dress_up(const lk_character **character, const Entry *entry, const char *zone, lk_error *error) {
    static const char feminine[] = "{\"" KEY_GENDER "\":\"female\"}";
    const Entry *hair = entry->kind == KIND_GRADIENT ? hair_for_gradients((*character)->wardrobe) : NULL;
    add_underwear(character);
    return (!(entry->needs.wanted & FEMININE) ||
            replace(character, lk_character_change(*character, feminine, strlen(feminine), error))) &&
           (!hair || put_on(character, hair, error)) &&
           (entry->kind == KIND_MARKING && zone ? mark_only(character, entry, zone, error)
                                                : put_on(character, entry, error));
}

const lk_character *model_wearing(const lk_character *blank, const Entry *entry, const Entry *species,
                                  const char *zone, lk_error *error) {
    const lk_character *model =
        character_try_on(blank, species ? species : species_for(blank->wardrobe, entry), error);
    return model && dress_up(&model, entry, zone, error) ? model : NULL;
}
