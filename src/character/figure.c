#include "character/figure.h"

#include "icon/icon.h"

static const Entry *own_set(const lk_character *character, Zone zone) {
    const EntryList *sets = &character->species->species.limb_sets;
    for (size_t i = 0; i < sets->count; i++) {
        if (sets->items[i]->zones & BIT(zone)) {
            return sets->items[i];
        }
    }
    return NULL;
}

static void choose_limbs(Figure *figure) {
    const lk_character *character = figure->character;
    for (int limb = 0; limb < LIMBS; limb++) {
        const Augment *augment = character->augments[limb].item ? &character->augments[limb] : NULL;
        for (unsigned left = zones_with_hands(1U << limb_zones[limb]); left; left &= left - 1) {
            Zone zone = (Zone)__builtin_ctz(left);
            const Entry *set = own_set(character, zone);
            if (augment) {
                set = augment->style ? augment->style : augment->item->augment.set;
            }
            figure->limbs[zone] = (Limb){set, augment};
            figure->zones |= set ? 1U << zone : 0;
        }
    }
    const Augment *head = figure->limbs[HEAD].augment;
    figure->hidden_slots = head ? head->item->augment.head_hides : 0;
}

static Worn choose_worn(const lk_character *character, size_t index, lk_outfit outfit) {
    const Slot *slot = &character->wardrobe->slots[index];
    const Choice *choice = &character->choices[index];
    bool is_equipment = slot->kind == KIND_CLOTHING || slot->kind == KIND_HELD;
    if ((is_equipment && outfit >= LK_OUTFIT_UNDERWEAR) ||
        (slot->kind == KIND_UNDERWEAR && outfit == LK_OUTFIT_NAKED)) {
        return (Worn){0};
    }
    const OutfitItem *issued =
        outfit == LK_OUTFIT_JOB && character->job ? &character->job->outfit[index] : NULL;
    if (!choice->is_chosen && issued && issued->entry && needs_met(issued->entry->needs, character->traits) &&
        needs_met(slot->needs, character->traits)) {
        return (Worn){issued->entry, &issued->colors, NULL};
    }
    return (Worn){choice->entry, &choice->colors, NULL};
}

static bool has_zone(const Figure *figure, Zone zone) {
    return zone == NO_ZONE || figure->zones & BIT(zone);
}

static void hide_beneath(Figure *figure, const Entry *entry) {
    if (entry) {
        figure->hidden_slots |= entry->hidden_slots;
        figure->zones &= ~entry->hidden_zones;
    }
}

static void hide_covered(Figure *figure) {
    const lk_character *character = figure->character;
    const lk_wardrobe *wardrobe = character->wardrobe;
    hide_beneath(figure, character->species);
    for (size_t i = 0; i < character->implant_count; i++) {
        hide_beneath(figure, has_zone(figure, character->implants[i]->zone) ? character->implants[i] : NULL);
    }
    /* From the outside in, so that a hidden thing hides nothing. */
    for (size_t i = wardrobe->slot_count; i-- > 0;) {
        if (!(figure->hidden_slots & BIT(i)) && has_zone(figure, wardrobe->slots[i].zone)) {
            hide_beneath(figure, figure->worn[i].entry);
        } else if (figure->worn[i].entry && figure->worn[i].entry->hidden_zones &&
                   wardrobe->slots[i].kind == KIND_PART) {
            /* But a lower body stands in for the legs even under a suit. */
            figure->zones &= ~figure->worn[i].entry->hidden_zones;
        }
    }
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        if (figure->hidden_slots & BIT(i) || !has_zone(figure, wardrobe->slots[i].zone)) {
            figure->worn[i].entry = NULL;
        }
    }
}

static void gather_traits(Figure *figure) {
    const lk_character *character = figure->character;
    size_t slot_count = character->wardrobe->slot_count;
    Traits traits = character->traits;
    for (size_t i = 0; i < slot_count; i++) {
        const Entry *entry = figure->worn[i].entry;
        traits |= entry ? entry->traits : 0;
        for (size_t covered = 0; entry && entry->masks && covered < slot_count; covered++) {
            if (entry->masks[covered].icon) {
                figure->worn[covered].covering = &entry->masks[covered];
            }
        }
    }
    figure->traits = traits & ~(Traits)DIGITIGRADE;
    for (unsigned left = figure->zones; left; left &= left - 1) {
        Zone zone = (Zone)__builtin_ctz(left);
        const Entry *set = figure->limbs[zone].set;
        figure->zone_traits[zone] = limb_traits(set, zone, traits) | set->traits;
        figure->traits |= figure->zone_traits[zone] & DIGITIGRADE;
        figure->placement.offsets[zone] =
            set->limb_set.offsets ? set->limb_set.offsets + (size_t)zone * FACINGS : NULL;
    }
}

void figure_of(Figure *figure, const lk_character *character, lk_outfit outfit) {
    outfit = outfit == LK_OUTFIT_CHOSEN ? character->outfit : outfit;
    *figure = (Figure){.character = character, .outfit = outfit, .body = character_body(character, outfit)};
    if (figure->body) {
        return;
    }
    choose_limbs(figure);
    for (size_t i = 0; i < character->wardrobe->slot_count; i++) {
        figure->worn[i] = choose_worn(character, i, outfit);
    }
    hide_covered(figure);
    gather_traits(figure);
    figure->placement.height = character->height;
    figure->placement.bakes_height = figure->traits & TAUR;
    figure->placement.size = character->size;
}
