/* Edits of markings. Each changes a copy of the list that a zone shows. */
#include "base/hash.h"
#include "base/util.h"
#include "character/edit.h"
#include "character/edits.h"
#include "character/rules.h"

#include <stdio.h>

/* The odds for random markings, in hundredths. */
enum { BARE_ODDS = 25, SECOND_ODDS = 50, PAINTED_ODDS = 30, GLOWING_ODDS = 12 };

typedef struct {
    Zone zone;
    Marking items[MOST_MARKINGS];
    size_t count;
} MarkingList;

static void write_own_colors(JsonWriter *writer, const Colors *colors) {
    if (colors->given & (colors->given + 1)) {
        json_write_key(writer, "color");
        json_write_given_colors(writer, colors);
    } else if (colors->given) {
        write_color_string(writer, "color", colors->values, (size_t)__builtin_popcount(colors->given));
    }
}

/* The change keeps the markings that are hidden, and the spelling of all that is not altered. */
static bool write_lists(JsonWriter *patch, const MarkingList *lists, size_t count) {
    json_open_member(patch, KEY_MARKINGS, '{');
    for (const MarkingList *list = lists; list < lists + count; list++) {
        json_open_member(patch, zone_names[list->zone], '[');
        for (const Marking *marking = list->items; marking < list->items + list->count; marking++) {
            json_open(patch, '{');
            json_write_text_member(patch, "id", marking->entry->id);
            write_own_colors(patch, &marking->colors);
            if (marking->glows) {
                json_write_boolean_member(patch, "emissive", true);
            }
            json_close(patch, '}');
        }
        json_close(patch, ']');
    }
    json_close(patch, '}');
    return true;
}

static bool read_list(const Edit *edit, MarkingList *list) {
    const char *name = text_param(edit->params, "bodypart_slot");
    Zone zone = name ? zone_named(name) : NO_ZONE;
    if (zone == NO_ZONE) {
        return name && FAIL(edit->error, LK_ERROR_INPUT, "there is no zone \"%.60s\"", name);
    }
    list->zone = zone;
    list->count = marking_count(edit->character, zone);
    memcpy(list->items, edit->character->markings[zone], sizeof list->items);
    return true;
}

static const Entry *entry_param(const Edit *edit, const char *key) {
    const lk_wardrobe *wardrobe = edit->character->wardrobe;
    const char *name = text_param(edit->params, key);
    const Entry *entry = name ? wardrobe_find(wardrobe, KIND_MARKING, NULL, name) : NULL;
    if (name && !entry) {
        wardrobe_explain_missing(wardrobe, KIND_MARKING, NULL, name, edit->error);
    }
    return entry;
}

static Marking *marking_in_position(const Edit *edit, MarkingList *list) {
    const char *id = text_param(edit->params, "marking_id");
    for (size_t i = 0; id && i < list->count; i++) {
        char own[48];
        (void)snprintf(own, sizeof own, "%s_%zu", zone_names[list->zone], i + 1);
        if (text_equal(own, id)) {
            return &list->items[i];
        }
    }
    if (id) {
        error_set(edit->error, LK_ERROR_INPUT, "there is no marking \"%.60s\" there", id);
    }
    return NULL;
}

/* A zone never has an entry twice, so the entry names a marking whatever becomes of its neighbours. */
static Marking *marking_of_entry(const Edit *edit, MarkingList *list) {
    const Entry *entry = entry_param(edit, "marking");
    for (size_t i = 0; entry && i < list->count; i++) {
        if (list->items[i].entry == entry) {
            return &list->items[i];
        }
    }
    if (entry) {
        error_set(edit->error, LK_ERROR_INPUT, "%.80s is no longer on the %s.", entry->name,
                  zone_titles[list->zone]);
    }
    return NULL;
}

static Marking *read_target(const Edit *edit, MarkingList *list) {
    if (!read_list(edit, list)) {
        return NULL;
    }
    return optional_param(edit->params, "marking") ? marking_of_entry(edit, list)
                                                   : marking_in_position(edit, list);
}

/* Whether an entry can join the list. NULL asks whether any could. */
static bool check_joins(const lk_character *character, const MarkingList *list, const Entry *entry,
                        lk_error *error) {
    return check_objection(objection_to_zone(character, list->zone), NULL, error) &&
           check_objection(objection_to_marking(character, entry, list->zone, list->items, list->count),
                           entry ? entry->name : NULL, error);
}

static bool fits(const lk_character *character, const MarkingList *list, const Entry *entry) {
    return objection_to_marking(character, entry, list->zone, list->items, list->count).rule == ALLOWED;
}

static void take_out(MarkingList *list, size_t index) {
    list->count--;
    memmove(list->items + index, list->items + index + 1, (list->count - index) * sizeof *list->items);
}

/* The marking with this index among those that fit, modulo their number. NULL if none does. */
static const Entry *nth_that_fits(const lk_character *character, const MarkingList *list, uint64_t place) {
    const EntryList *all = &character->wardrobe->entries[KIND_MARKING];
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += fits(character, list, all->items[i]);
    }
    place = count ? place % count : 0;
    for (size_t i = 0; i < all->count; i++) {
        if (fits(character, list, all->items[i]) && place-- == 0) {
            return all->items[i];
        }
    }
    return NULL;
}

/* With an `index`, it is that one of its colours alone. */
static bool read_color_param(const Edit *edit, Marking *marking) {
    const Json *color = optional_param(edit->params, "color");
    double index = -1;
    Colors given = marking->colors;
    if (!read_whole_param(edit->params, "index", 0, MOST_COLORS - 1, &index) ||
        (color && !colors_read(color, &given, edit->error))) {
        return false;
    }
    if (index < 0) {
        marking->colors = given;
    } else if (color && given.given & 1) {
        marking->colors.values[(int)index] = given.values[0];
        marking->colors.given |= 1U << (int)index;
    }
    return true;
}

static bool add_marking(const Edit *edit) {
    MarkingList list;
    if (!read_list(edit, &list) || !check_joins(edit->character, &list, NULL, edit->error)) {
        return false;
    }
    bool is_named = optional_param(edit->params, "marking_name") != NULL;
    Marking added = {.entry = is_named ? entry_param(edit, "marking_name")
                                       : nth_that_fits(edit->character, &list, 0)};
    if (!added.entry) {
        return !is_named && FAIL(edit->error, LK_ERROR_INPUT, "No other marking fits there.");
    }
    if (!check_joins(edit->character, &list, added.entry, edit->error) || !read_color_param(edit, &added)) {
        return false;
    }
    list.items[list.count++] = added;
    return write_lists(edit->patch, &list, 1);
}

static bool change_marking(const Edit *edit) {
    MarkingList list;
    Marking *marking = read_target(edit, &list);
    const Entry *entry = marking ? entry_param(edit, "marking_name") : NULL;
    if (entry && entry != marking->entry) {
        MarkingList others = list;
        take_out(&others, (size_t)(marking - list.items));
        if (!check_joins(edit->character, &others, entry, edit->error)) {
            return false;
        }
        *marking = (Marking){.entry = entry, .glows = marking->glows};
    }
    return entry && write_lists(edit->patch, &list, 1);
}

static bool color_marking(const Edit *edit) {
    MarkingList list;
    Marking *marking = read_target(edit, &list);
    return marking && (optional_param(edit->params, "color") || text_param(edit->params, "color")) &&
           read_color_param(edit, marking) && write_lists(edit->patch, &list, 1);
}

static bool reset_color(const Edit *edit) {
    MarkingList list;
    Marking *marking = read_target(edit, &list);
    if (marking) {
        marking->colors = (Colors){0};
    }
    return marking && write_lists(edit->patch, &list, 1);
}

static bool change_emissive(const Edit *edit) {
    MarkingList list;
    Marking *marking = read_target(edit, &list);
    if (!marking || !read_switch_param(edit->params, "emissive", &marking->glows)) {
        return false;
    }
    marking->glows = !marking->glows;
    return write_lists(edit->patch, &list, 1);
}

static bool remove_marking(const Edit *edit) {
    MarkingList list;
    Marking *marking = read_target(edit, &list);
    if (marking) {
        take_out(&list, (size_t)(marking - list.items));
    }
    return marking && write_lists(edit->patch, &list, 1);
}

static bool move_marking(const Edit *edit) {
    MarkingList list;
    Marking *marking = read_target(edit, &list);
    double position = 1;
    if (!marking || !required_param(edit->params, "position", JSON_NUMBER) ||
        !read_whole_param(edit->params, "position", 1, MOST_MARKINGS, &position)) {
        return false;
    }
    Marking moved = *marking;
    Marking *goal = list.items + MIN((size_t)position, list.count) - 1;
    for (int step = goal > marking ? 1 : -1; marking != goal; marking += step) {
        marking[0] = marking[step];
    }
    *goal = moved;
    return write_lists(edit->patch, &list, 1);
}

static bool set_preset(const Edit *edit) {
    const char *name = text_param(edit->params, "preset");
    bool is_none = name && span_is(span_of(name), NONE);
    const Entry *entry = name ? wardrobe_find(edit->character->wardrobe, KIND_MARKING_SET, NULL, name) : NULL;
    entry = entry || !name || is_none ? entry : entry_param(edit, "preset");
    if (entry && !is_marking_preset(entry)) {
        return FAIL(edit->error, LK_ERROR_INPUT, "%.80s is no preset", entry->name);
    }
    if (entry && !check_objection(objection_to_preset(edit->character, entry), entry->name, edit->error)) {
        return false;
    }
    unsigned zones = entry ? preset_zones(edit->character, entry) : 0;
    MarkingList lists[ZONES];
    for (Zone zone = 0; zone < ZONES; zone++) {
        const Entry *worn[MOST_MARKINGS];
        lists[zone] =
            (MarkingList){zone, .count = entry && zones & BIT(zone) ? preset_markings(entry, zone, worn) : 0};
        for (size_t i = 0; i < lists[zone].count; i++) {
            lists[zone].items[i].entry = worn[i];
        }
    }
    return (entry || is_none) && write_lists(edit->patch, lists, ZONES);
}

static uint64_t roll(uint64_t *seed) {
    *seed = hash_bytes(seed, sizeof *seed, 0);
    return *seed;
}

static bool chance(uint64_t *seed, unsigned odds) {
    return roll(seed) % 100 < odds;
}

static void add_random_marking(const lk_character *character, MarkingList *list, uint64_t *seed) {
    const lk_wardrobe *wardrobe = character->wardrobe;
    Marking marking = {.entry = nth_that_fits(character, list, roll(seed))};
    marking.glows = chance(seed, GLOWING_ODDS) && character->allows_emissives;
    if (chance(seed, PAINTED_ODDS) && wardrobe->swatch_count > 0) {
        const Swatches *swatches = &wardrobe->swatches[roll(seed) % wardrobe->swatch_count];
        if (swatches->count > 0) {
            marking.colors = (Colors){{swatches->colors[roll(seed) % swatches->count]}, 1};
        }
    }
    if (marking.entry && objection_to_zone(character, list->zone).rule == ALLOWED) {
        list->items[list->count++] = marking;
    }
}

void write_random_markings(JsonWriter *patch, const lk_character *character, uint64_t seed) {
    MarkingList lists[ZONES];
    for (Zone zone = 0; zone < ZONES; zone++) {
        lists[zone] = (MarkingList){.zone = zone};
        for (int left = chance(&seed, BARE_ODDS) ? 0 : 1 + chance(&seed, SECOND_ODDS); left > 0; left--) {
            add_random_marking(character, &lists[zone], &seed);
        }
    }
    write_lists(patch, lists, ZONES);
}

const EditKind marking_edits[] = {
    {"add_marking", add_marking},
    {"change_marking", change_marking},
    {"color_marking", color_marking},
    {"reset_marking_color", reset_color},
    {"change_emissive", change_emissive},
    {"remove_marking", remove_marking},
    {"move_marking", move_marking},
    {"set_preset", set_preset},
    {0},
};
