#include "character/choices.h"

#include "base/hash.h"
#include "base/util.h"
#include "character/lists.h"

#include <stdlib.h>

typedef struct {
    Objection objection;
    const char *id;
    size_t place; /* In the wardrobe's list. */
} Refusal;

/* `place` is a limb or a zone, where the kind has one. */
typedef Objection Judge(const lk_character *character, const Entry *entry, int place);

static int compare_objections(Objection a, Objection b) {
    if (a.rule != b.rule) {
        return a.rule < b.rule ? -1 : 1;
    }
    if (a.points != b.points) {
        return a.points < b.points ? -1 : 1;
    }
    return strcmp(a.about ? a.about : "", b.about ? b.about : "");
}

static int compare_refusals(const void *first, const void *second) {
    const Refusal *a = first;
    const Refusal *b = second;
    int order = compare_objections(a->objection, b->objection);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

static const char *sort_of(Rule rule) {
    if (rule == HAS_RIVAL) {
        return "rival";
    }
    if (rule == NO_ROOM) {
        return "full";
    }
    return rule == TOO_COSTLY ? "costly" : "unfit";
}

/* Writes those that share the first one's reason. Returns the next. */
static const Refusal *write_group(JsonWriter *writer, const Refusal *first, const Refusal *end) {
    json_open(writer, '{');
    json_write_text_member(writer, "sort", sort_of(first->objection.rule));
    json_write_text_member(writer, "why", objection_sentence(first->objection, NULL).text);
    if (first->objection.rival) {
        json_write_text_member(writer, "rival", first->objection.rival->id);
    }
    json_open_member(writer, "ids", '[');
    const Refusal *next = first;
    for (; next < end && compare_objections(next->objection, first->objection) == 0; next++) {
        json_write_text(writer, next->id);
    }
    json_close(writer, ']');
    json_close(writer, '}');
    return next;
}

/* Nothing, if there are none. Frees them. */
static void write_found(JsonWriter *writer, const char *key, Buffer found) {
    writer->out->failed |= found.failed;
    size_t count = found.size / sizeof(Refusal);
    if (count > 0) {
        const Refusal *first = (const Refusal *)found.data;
        qsort(found.data, count, sizeof *first, compare_refusals);
        json_open_member(writer, key, '[');
        for (const Refusal *next = first; next < first + count;) {
            next = write_group(writer, next, first + count);
        }
        json_close(writer, ']');
    }
    buffer_free(&found);
}

/* The catalogue says already what is not offered, or is for another place. */
static void write_refusals(JsonWriter *writer, const char *key, const lk_character *character, Kind kind,
                           Judge *judge, int place) {
    const EntryList *entries = &character->wardrobe->entries[kind];
    Buffer found = {0};
    for (size_t i = 0; i < entries->count; i++) {
        Refusal refusal = {judge(character, entries->items[i], place), entries->items[i]->id, i};
        Rule rule = refusal.objection.rule;
        if (rule != ALLOWED && rule != WRONG_PLACE && rule != NOT_OFFERED) {
            buffer_append(&found, &refusal, sizeof refusal);
        }
    }
    write_found(writer, key, found);
}

static bool write_reason(JsonWriter *writer, const char *key, Objection objection) {
    if (objection.rule != ALLOWED) {
        json_write_text_member(writer, key, objection_sentence(objection, NULL).text);
    }
    return objection.rule != ALLOWED;
}

/* If the slot itself is refused, its entries are not listed one by one. */
static Objection judge_entry(const lk_character *character, const Entry *entry, int place) {
    (void)place;
    if (entry->kind == KIND_IMPLANT) {
        return objection_to_implanting(character, entry, entry->group);
    }
    if (entry->kind == KIND_QUIRK) {
        Objection objection = objection_to_quirk(character, entry);
        if (objection.rule == ALLOWED) {
            return objection_to_points(character, character_points(character) + entry->cost);
        }
        return objection.rule == ALREADY_WORN ? NO_OBJECTION : objection;
    }
    bool is_closed = objection_to_entry(character, NULL, entry->slot).rule != ALLOWED;
    return is_closed ? NO_OBJECTION : objection_to_entry(character, entry, NULL);
}

static Objection judge_carried(const lk_character *character, const Entry *item, int place) {
    (void)place;
    return objection_to_carrying(character, item);
}

static Objection judge_preset(const lk_character *character, const Entry *marking, int place) {
    (void)place;
    return is_marking_preset(marking) ? objection_to_preset(character, marking) : NO_OBJECTION;
}

/* The view says what is worn and how much room is left. */
static Objection judge_marking(const lk_character *character, const Entry *marking, int zone) {
    Objection objection = objection_to_marking(character, marking, (Zone)zone, character->markings[zone],
                                               marking_count(character, (Zone)zone));
    return objection.rule == ALREADY_WORN || objection.rule == ZONE_IS_FULL ? NO_OBJECTION : objection;
}

static void write_entries(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "slots", '{');
    for (size_t i = 0; i < character->wardrobe->slot_count; i++) {
        const Slot *slot = &character->wardrobe->slots[i];
        write_reason(writer, slot->id, objection_to_entry(character, NULL, slot));
    }
    json_close(writer, '}');
    json_open_member(writer, "entries", '{');
    for (Kind kind = KIND_EYES; kind < KIND_SPECIES; kind++) {
        if (kind != KIND_MARKING && kind != KIND_MARKING_SET && kind != KIND_AUGMENT) {
            write_refusals(writer, kind_names[kind].name, character, kind, judge_entry, 0);
        }
    }
    write_refusals(writer, "preset", character, preset_kind(character->wardrobe), judge_preset, 0);
    write_refusals(writer, "carried", character, KIND_HELD, judge_carried, 0);
    json_close(writer, '}');
}

static void write_list(JsonWriter *writer, const lk_character *character, const Preference *list) {
    Buffer found = {0};
    JSON_FOR_EACH (choice, list->choices) {
        Refusal refusal = {objection_to_pick(character, list, choice), value_of_choice(choice), found.size};
        if (refusal.objection.rule != ALLOWED && refusal.objection.rule != ALREADY_WORN) {
            buffer_append(&found, &refusal, sizeof refusal);
        }
    }
    write_found(writer, list->key, found);
}

static void write_lists(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "preferences", '{');
    for (size_t i = 0; i < character->wardrobe->preference_count; i++) {
        if (character->wardrobe->preferences[i].type == PREFERENCE_LIST) {
            write_list(writer, character, &character->wardrobe->preferences[i]);
        }
    }
    json_close(writer, '}');
}

static void write_limbs(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "limbs", '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        json_open_member(writer, limb_names[limb], '{');
        if (!write_reason(writer, "closed", objection_to_augment(character, NULL, limb))) {
            write_refusals(writer, "augments", character, KIND_AUGMENT, objection_to_augmenting, limb);
            write_refusals(writer, "finishes", character, KIND_FINISH, objection_to_style_alone, limb);
            write_refusals(writer, "brands", character, KIND_BRAND, objection_to_style_alone, limb);
        }
        json_close(writer, '}');
    }
    json_close(writer, '}');
}

static void write_needed(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "needed", '{');
    for (int limb = 0; limb < LIMBS; limb++) {
        write_reason(writer, limb_names[limb], objection_to_augmenting(character, NULL, limb));
    }
    for (size_t i = 0; i < character->implant_count; i++) {
        const char *slot = character->implants[i]->group;
        write_reason(writer, slot, objection_to_implanting(character, NULL, slot));
    }
    json_close(writer, '}');
}

static void write_zones(JsonWriter *writer, const lk_character *character) {
    json_open_member(writer, "zones", '{');
    for (Zone zone = 0; zone < ZONES; zone++) {
        json_open_member(writer, zone_names[zone], '{');
        json_write_number_member(writer, "places", MOST_MARKINGS);
        if (!write_reason(writer, "closed", objection_to_zone(character, zone))) {
            write_refusals(writer, "markings", character, KIND_MARKING, judge_marking, (int)zone);
        }
        json_close(writer, '}');
    }
    json_close(writer, '}');
}

void write_choices(JsonWriter *writer, const lk_character *character) {
    json_open(writer, '{');
    write_entries(writer, character);
    write_lists(writer, character);
    write_limbs(writer, character);
    write_needed(writer, character);
    write_zones(writer, character);
    json_close(writer, '}');
}

static uint64_t stamp_entry(const void *entry, uint64_t stamp) {
    uintptr_t address = (uintptr_t)entry;
    return hash_bytes(&address, sizeof address, stamp);
}

uint64_t choices_stamp(const lk_character *character, uint64_t seed) {
    uint64_t body[] = {character->traits, character->zones_under_parts};
    uint64_t stamp = stamp_entry(character->species, hash_bytes(body, sizeof body, seed));
    for (int limb = 0; limb < LIMBS; limb++) {
        stamp = stamp_entry(character->augments[limb].item, stamp);
        stamp = hash_bytes(&character->waiting_points[limb], sizeof(double), stamp);
    }
    for (size_t i = 0; i < character->implant_count; i++) {
        stamp = stamp_entry(character->implants[i], stamp);
    }
    for (size_t i = 0; i < character->quirk_count; i++) {
        stamp = stamp_entry(character->quirks[i], stamp);
    }
    for (size_t i = 0; i < character->pick_count; i++) {
        stamp = stamp_entry(character->picks[i].choice, stamp);
    }
    for (size_t i = 0; i < character->carried_count; i++) {
        stamp = stamp_entry(character->carried[i].entry, stamp);
    }
    for (int i = 0; i < ZONES * MOST_MARKINGS; i++) {
        stamp = stamp_entry(character->markings[i / MOST_MARKINGS][i % MOST_MARKINGS].entry, stamp);
    }
    return stamp;
}
