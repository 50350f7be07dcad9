#include "character/rules.h"

#include "base/util.h"

#include <stdio.h>

enum { FEWEST_PRESET_ZONES = 3 };

const char *const zone_titles[ZONES] = {"Head",      "Chest",      "Left Arm", "Left Hand",
                                        "Right Arm", "Right Hand", "Left Leg", "Right Leg"};

#define WORD(...) (void)snprintf(wording.text, sizeof wording.text, __VA_ARGS__)

Wording objection_wording(Objection objection, const char *name) {
    Wording wording = {""};
    const char *it = name ? name : "it";
    switch (objection.rule) {
    case ALLOWED:
        break;
    case NO_SUCH_PART:
        WORD("this body has no %s", objection.about);
        break;
    case TAKES_NO_STYLE:
        WORD("the %s has no augment that takes a style", objection.about);
        break;
    case ZONE_IS_FULL:
        WORD("a zone takes %d markings", MOST_MARKINGS);
        break;
    case TOO_MANY_QUIRKS:
        WORD("a character has at most %.0f %s", objection.budget, objection.about);
        break;
    case NO_ROOM:
        WORD("there is room for only %.0f in %.80s", objection.budget, objection.about);
        break;
    case UNSUITED:
        WORD("%.80s does not suit this body", it);
        break;
    case WRONG_PLACE:
        WORD("%.80s is not made for the %s", it, objection.about);
        break;
    case NO_DIGITIGRADE_FORM:
        WORD("%.80s has no digitigrade form", it);
        break;
    case NOT_FOR_DIGITIGRADE:
        WORD("%.80s does not fit a digitigrade body", it);
        break;
    case NOT_OFFERED:
        WORD("%.80s is not offered", it);
        break;
    case ALREADY_WORN:
        WORD("%.80s is on the %s already", it, objection.about);
        break;
    case HAS_RIVAL:
        WORD("%.80s cannot go with %.80s", it, objection.about);
        break;
    case TOO_COSTLY:
        WORD("that would cost %.0f points, and there are %.0f", objection.points, objection.budget);
        break;
    }
    return wording;
}

Wording objection_sentence(Objection objection, const char *name) {
    Wording phrase = objection_wording(objection, name);
    Wording wording;
    char first = phrase.text[0];
    WORD("%c%.200s.", first >= 'a' && first <= 'z' ? first - 'a' + 'A' : first, phrase.text + 1);
    return wording;
}

bool check_objection(Objection objection, const char *name, lk_error *error) {
    return objection.rule == ALLOWED ||
           FAIL(error, LK_ERROR_INPUT, "%s", objection_sentence(objection, name).text);
}

static Objection object_if(bool is_broken, Rule rule, const char *about) {
    return (Objection){.rule = is_broken ? rule : ALLOWED, .about = about};
}

static Objection first_of(const Objection *objections, size_t count) {
    size_t first = 0;
    while (first + 1 < count && objections[first].rule == ALLOWED) {
        first++;
    }
    return objections[first];
}

#define FIRST_OF(...) first_of((Objection[]){__VA_ARGS__}, COUNT_OF(((Objection[]){__VA_ARGS__})))

bool has_digitigrade_legs(const lk_character *character) {
    return character->traits & DIGITIGRADE && !(character->zones_under_parts & LEG_ZONES);
}

size_t marking_count(const lk_character *character, Zone zone) {
    size_t count = 0;
    while (count < MOST_MARKINGS && character->markings[zone][count].entry) {
        count++;
    }
    return count;
}

const Entry *implant_in(const lk_character *character, const char *slot) {
    for (size_t i = 0; i < character->implant_count; i++) {
        if (span_is(span_of(character->implants[i]->group), slot)) {
            return character->implants[i];
        }
    }
    return NULL;
}

static bool suits(const lk_character *character, Needs needs, const Json *for_species) {
    return needs_met(needs, character->traits) &&
           (!for_species || lists_name(for_species, character->species->id));
}

Objection objection_to_entry(const lk_character *character, const Entry *entry, const Slot *slot) {
    slot = entry && entry->slot ? entry->slot : slot;
    return object_if((entry && !suits(character, entry->needs, entry->for_species)) ||
                         (slot && !suits(character, slot->needs, slot->for_species)),
                     UNSUITED, NULL);
}

static bool is_digitigrade(const Entry *set) {
    return set->limb_set.shapes & DIGITIGRADE;
}

Objection objection_to_augment(const lk_character *character, const Entry *item, int limb) {
    uint64_t zone = BIT(limb_zones[limb]);
    const Entry *set = item ? item->augment.set : NULL;
    return FIRST_OF(
        object_if(item && !(item->augment.limbs & BIT(limb)), WRONG_PLACE, limb_names[limb]),
        object_if(character->zones_under_parts & zone, NO_SUCH_PART, limb_names[limb]),
        objection_to_entry(character, item, NULL),
        object_if(set && zone & LEG_ZONES && has_digitigrade_legs(character) && !is_digitigrade(set),
                  NO_DIGITIGRADE_FORM, NULL));
}

Objection objection_to_style_alone(const lk_character *character, const Entry *style, int limb) {
    return FIRST_OF(
        object_if(!(style->zones & BIT(limb_zones[limb])), WRONG_PLACE, limb_names[limb]),
        objection_to_entry(character, style, NULL),
        object_if(has_digitigrade_legs(character) && !is_digitigrade(style), NOT_FOR_DIGITIGRADE, NULL),
        object_if(style->kind == KIND_FINISH && !character->wardrobe->offers_finishes, NOT_OFFERED, NULL));
}

Objection objection_to_style(const lk_character *character, const Entry *style, int limb) {
    const Entry *item = character->augments[limb].item;
    Objection to_limb = object_if(!item || !item->augment.takes_styles, TAKES_NO_STYLE, limb_names[limb]);
    return style ? FIRST_OF(to_limb, objection_to_style_alone(character, style, limb)) : to_limb;
}

static unsigned absent_zones(const lk_character *character) {
    unsigned zones = character->zones_under_parts | character->species->hidden_zones;
    for (int limb = 0; limb < LIMBS; limb++) {
        const Entry *item = character->augments[limb].item;
        zones |= item && !item->augment.set ? zones_with_hands(1U << limb_zones[limb]) : 0;
    }
    return zones;
}

Objection objection_to_zone(const lk_character *character, Zone zone) {
    return object_if(absent_zones(character) & BIT(zone), NO_SUCH_PART, zone_titles[zone]);
}

Objection objection_to_implant(const lk_character *character, const Entry *implant) {
    Objection to_zone = NO_OBJECTION;
    if (implant && implant->zone != NO_ZONE) {
        to_zone = objection_to_zone(character, implant->zone);
    }
    return FIRST_OF(to_zone, objection_to_entry(character, implant, NULL));
}

Objection objection_to_marking(const lk_character *character, const Entry *marking, Zone zone,
                               const Marking *others, size_t count) {
    Objection objection =
        FIRST_OF(object_if(marking && !(marking->zones & BIT(zone)), WRONG_PLACE, zone_titles[zone]),
                 objection_to_entry(character, marking, NULL));
    for (size_t i = 0; marking && objection.rule == ALLOWED && i < count; i++) {
        const Entry *other = others[i].entry;
        if (other == marking) {
            objection = (Objection){ALREADY_WORN, .about = zone_titles[zone]};
        } else if (marking->group && text_equal(marking->group, other->group)) {
            objection = (Objection){HAS_RIVAL, .about = other->name, .rival = other};
        }
    }
    return FIRST_OF(objection, object_if(count >= MOST_MARKINGS, ZONE_IS_FULL, NULL));
}

Objection objection_to_quirk(const lk_character *character, const Entry *quirk) {
    double most_positive = character->wardrobe->most_positive_quirks;
    double positive = 1;
    for (size_t i = 0; i < character->quirk_count; i++) {
        const Entry *other = character->quirks[i];
        if (other == quirk) {
            return (Objection){ALREADY_WORN, .about = "list"};
        }
        if (lists_name(quirk->quirk.rivals, other->id)) {
            return (Objection){HAS_RIVAL, .about = other->name, .rival = other};
        }
        positive += other->cost > 0;
    }
    return FIRST_OF(
        objection_to_entry(character, quirk, NULL),
        {character->quirk_count == MOST_QUIRKS ? TOO_MANY_QUIRKS : ALLOWED, "quirks", .budget = MOST_QUIRKS},
        {quirk->cost > 0 && positive > most_positive ? TOO_MANY_QUIRKS : ALLOWED, "positive quirks",
         .budget = most_positive});
}

Objection objection_to_carrying(const lk_character *character, const Entry *item) {
    double others = 0;
    for (size_t i = 0; item->group && i < character->carried_count; i++) {
        if (character->carried[i].entry == item) {
            return NO_OBJECTION;
        }
        others += text_equal(character->carried[i].entry->group, item->group);
    }
    return (Objection){others >= item->room ? NO_ROOM : ALLOWED, item->group, .budget = item->room};
}

Kind preset_kind(const lk_wardrobe *wardrobe) {
    return wardrobe->entries[KIND_MARKING_SET].count > 0 ? KIND_MARKING_SET : KIND_MARKING;
}

bool is_marking_preset(const Entry *entry) {
    return entry->kind == KIND_MARKING_SET || __builtin_popcount(entry->zones) >= FEWEST_PRESET_ZONES;
}

size_t preset_markings(const Entry *preset, Zone zone, const Entry *markings[MOST_MARKINGS]) {
    EntryList all = preset->kind == KIND_MARKING_SET ? preset->markings : (EntryList){&preset, 1};
    size_t count = 0;
    for (size_t i = 0; i < all.count && count < MOST_MARKINGS; i++) {
        if (all.items[i]->zones & BIT(zone)) {
            markings[count++] = all.items[i];
        }
    }
    return count;
}

void write_preset_markings(JsonWriter *writer, const char *key, const Entry *preset) {
    json_open_member(writer, key, '{');
    for (unsigned left = preset->zones; left; left &= left - 1) {
        json_open_member(writer, zone_names[__builtin_ctz(left)], '[');
        const Entry *markings[MOST_MARKINGS];
        size_t count = preset_markings(preset, (Zone)__builtin_ctz(left), markings);
        for (size_t i = 0; i < count; i++) {
            json_write_text(writer, markings[i]->id);
        }
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

unsigned preset_zones(const lk_character *character, const Entry *preset) {
    return preset->zones & ~absent_zones(character);
}

Objection objection_to_preset(const lk_character *character, const Entry *preset) {
    return FIRST_OF(objection_to_entry(character, preset, NULL),
                    object_if(!preset_zones(character, preset), UNSUITED, NULL));
}

Objection objection_to_points(const lk_character *character, double points) {
    double budget = character->wardrobe->augment_points;
    bool is_over = points > MAX(budget, character_points(character));
    return (Objection){is_over ? TOO_COSTLY : ALLOWED, .points = points, .budget = budget};
}

int limb_of_zone(Zone zone) {
    for (int limb = 0; zone != NO_ZONE && limb < LIMBS; limb++) {
        if (zones_with_hands(1U << limb_zones[limb]) & BIT(zone)) {
            return limb;
        }
    }
    return NO_LIMB;
}

static double cost_of(const Entry *entry) {
    return entry ? entry->cost : 0;
}

/* A limb's implants are paid for only while there is a limb. */
static double points_with(const lk_character *character, const Entry *item, int limb) {
    double points = character_points(character) - cost_of(character->augments[limb].item) + cost_of(item);
    if (!item || item->augment.set) {
        bool can_return = !(character->zones_under_parts & BIT(limb_zones[limb]));
        return points + (can_return ? character->waiting_points[limb] : 0);
    }
    for (size_t i = 0; i < character->implant_count; i++) {
        const Entry *implant = character->implants[i];
        points -= limb_of_zone(implant->zone) == limb ? implant->cost : 0;
    }
    return points;
}

Objection objection_to_augmenting(const lk_character *character, const Entry *item, int limb) {
    Objection objection = item ? objection_to_augment(character, item, limb) : NO_OBJECTION;
    return objection.rule != ALLOWED ? objection
                                     : objection_to_points(character, points_with(character, item, limb));
}

Objection objection_to_implanting(const lk_character *character, const Entry *implant, const char *slot) {
    double points = character_points(character) - cost_of(implant_in(character, slot)) + cost_of(implant);
    return FIRST_OF(objection_to_implant(character, implant), objection_to_points(character, points));
}
