/* Actions on markings. Each edits a copy of the list that a zone shows. */
#include "base/hash.h"
#include "base/util.h"
#include "character/rules.h"
#include "service/action.h"
#include "service/constants.h"

#include <stdio.h>

/* The odds of a surprise, in hundredths. */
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
static bool apply_lists(Action *action, const MarkingList *lists, size_t count) {
    JsonWriter *patch = &action->patch;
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
    return apply_patch(action);
}

static bool read_list(const Action *action, MarkingList *list) {
    const char *name = text_param(action, "bodypart_slot");
    Zone zone = name ? zone_named(name) : NO_ZONE;
    if (zone == NO_ZONE) {
        return name && FAIL(action->error, LK_ERROR_INPUT, "there is no zone \"%.60s\"", name);
    }
    list->zone = zone;
    list->count = marking_count(action->character, zone);
    memcpy(list->items, action->character->markings[zone], sizeof list->items);
    return true;
}

static const Entry *entry_param(const Action *action, const char *key) {
    const lk_wardrobe *wardrobe = action->service->generation->source.wardrobe;
    const char *name = text_param(action, key);
    const Entry *entry = name ? wardrobe_find(wardrobe, KIND_MARKING, NULL, name) : NULL;
    if (name && !entry) {
        wardrobe_explain_missing(wardrobe, KIND_MARKING, NULL, name, action->error);
    }
    return entry;
}

static Marking *marking_in_position(const Action *action, MarkingList *list) {
    const char *id = text_param(action, "marking_id");
    for (size_t i = 0; id && i < list->count; i++) {
        char own[48];
        (void)snprintf(own, sizeof own, "%s_%zu", zone_names[list->zone], i + 1);
        if (text_equal(own, id)) {
            return &list->items[i];
        }
    }
    if (id) {
        error_set(action->error, LK_ERROR_INPUT, "there is no marking \"%.60s\" there", id);
    }
    return NULL;
}

/* A zone never has an entry twice, so the entry names a marking whatever becomes of its neighbours. */
static Marking *marking_of_entry(const Action *action, MarkingList *list) {
    const Entry *entry = entry_param(action, "marking");
    for (size_t i = 0; entry && i < list->count; i++) {
        if (list->items[i].entry == entry) {
            return &list->items[i];
        }
    }
    if (entry) {
        error_set(action->error, LK_ERROR_INPUT, "%.80s is no longer on the %s.", entry->name,
                  zone_titles[list->zone]);
    }
    return NULL;
}

static Marking *read_target(const Action *action, MarkingList *list) {
    if (!read_list(action, list)) {
        return NULL;
    }
    return optional_param(action, "marking") ? marking_of_entry(action, list)
                                             : marking_in_position(action, list);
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

/* The one at this place among those that fit, going round. NULL if none does. */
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
static bool read_color_param(const Action *action, Marking *marking) {
    const Json *color = optional_param(action, "color");
    double index = -1;
    Colors given = marking->colors;
    if (!read_whole_param(action, "index", 0, MOST_COLORS - 1, &index) ||
        (color && !colors_read(color, &given, action->error))) {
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

static bool add_marking(Action *action) {
    MarkingList list;
    if (!read_list(action, &list) || !check_joins(action->character, &list, NULL, action->error)) {
        return false;
    }
    bool is_named = optional_param(action, "marking_name") != NULL;
    Marking added = {.entry = is_named ? entry_param(action, "marking_name")
                                       : nth_that_fits(action->character, &list, 0)};
    if (!added.entry) {
        return !is_named && FAIL(action->error, LK_ERROR_INPUT, "No other marking fits there.");
    }
    if (!check_joins(action->character, &list, added.entry, action->error) ||
        !read_color_param(action, &added)) {
        return false;
    }
    list.items[list.count++] = added;
    return apply_lists(action, &list, 1);
}

static bool change_marking(Action *action) {
    MarkingList list;
    Marking *marking = read_target(action, &list);
    const Entry *entry = marking ? entry_param(action, "marking_name") : NULL;
    if (entry && entry != marking->entry) {
        MarkingList others = list;
        take_out(&others, (size_t)(marking - list.items));
        if (!check_joins(action->character, &others, entry, action->error)) {
            return false;
        }
        *marking = (Marking){.entry = entry, .glows = marking->glows};
    }
    return entry && apply_lists(action, &list, 1);
}

static bool color_marking(Action *action) {
    MarkingList list;
    Marking *marking = read_target(action, &list);
    return marking && (optional_param(action, "color") || text_param(action, "color")) &&
           read_color_param(action, marking) && apply_lists(action, &list, 1);
}

static bool reset_color(Action *action) {
    MarkingList list;
    Marking *marking = read_target(action, &list);
    if (marking) {
        marking->colors = (Colors){0};
    }
    return marking && apply_lists(action, &list, 1);
}

static bool change_emissive(Action *action) {
    MarkingList list;
    Marking *marking = read_target(action, &list);
    if (!marking || !read_switch_param(action, "emissive", &marking->glows)) {
        return false;
    }
    marking->glows = !marking->glows;
    return apply_lists(action, &list, 1);
}

static bool remove_marking(Action *action) {
    MarkingList list;
    Marking *marking = read_target(action, &list);
    if (marking) {
        take_out(&list, (size_t)(marking - list.items));
    }
    return marking && apply_lists(action, &list, 1);
}

static bool move_marking(Action *action) {
    MarkingList list;
    Marking *marking = read_target(action, &list);
    double position = 1;
    if (!marking || !required_param(action, "position", JSON_NUMBER) ||
        !read_whole_param(action, "position", 1, MOST_MARKINGS, &position)) {
        return false;
    }
    Marking moved = *marking;
    Marking *goal = list.items + MIN((size_t)position, list.count) - 1;
    for (int step = goal > marking ? 1 : -1; marking != goal; marking += step) {
        marking[0] = marking[step];
    }
    *goal = moved;
    return apply_lists(action, &list, 1);
}

static bool set_preset(Action *action) {
    const char *name = text_param(action, "preset");
    bool is_none = name && span_is(span_of(name), NONE);
    const Entry *entry =
        name ? wardrobe_find(action->character->wardrobe, KIND_MARKING_SET, NULL, name) : NULL;
    entry = entry || !name || is_none ? entry : entry_param(action, "preset");
    if (entry && !is_marking_preset(entry)) {
        return FAIL(action->error, LK_ERROR_INPUT, "%.80s is no preset", entry->name);
    }
    if (entry &&
        !check_objection(objection_to_preset(action->character, entry), entry->name, action->error)) {
        return false;
    }
    unsigned zones = entry ? preset_zones(action->character, entry) : 0;
    MarkingList lists[ZONES];
    for (Zone zone = 0; zone < ZONES; zone++) {
        const Entry *worn[MOST_MARKINGS];
        lists[zone] =
            (MarkingList){zone, .count = entry && zones & BIT(zone) ? preset_markings(entry, zone, worn) : 0};
        for (size_t i = 0; i < lists[zone].count; i++) {
            lists[zone].items[i].entry = worn[i];
        }
    }
    return (entry || is_none) && apply_lists(action, lists, ZONES);
}

static uint64_t roll(uint64_t *seed) {
    *seed = hash_bytes(seed, sizeof *seed, 0);
    return *seed;
}

static bool chance(uint64_t *seed, unsigned odds) {
    return roll(seed) % 100 < odds;
}

static void add_surprise(const lk_character *character, MarkingList *list, uint64_t *seed) {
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

static bool surprise(Action *action) {
    uint64_t seed = 0;
    if (!read_seed(action, &seed)) {
        return false;
    }
    MarkingList lists[ZONES];
    for (Zone zone = 0; zone < ZONES; zone++) {
        lists[zone] = (MarkingList){.zone = zone};
        for (int left = chance(&seed, BARE_ODDS) ? 0 : 1 + chance(&seed, SECOND_ODDS); left > 0; left--) {
            add_surprise(action->character, &lists[zone], &seed);
        }
    }
    return apply_lists(action, lists, ZONES);
}

const ActionKind marking_actions[] = {
    {"add_marking", add_marking, true},         {"change_marking", change_marking, true},
    {"color_marking", color_marking, true},     {"reset_marking_color", reset_color, true},
    {"change_emissive", change_emissive, true}, {"remove_marking", remove_marking, true},
    {"move_marking", move_marking, true},       {"set_preset", set_preset, true},
    {"surprise_markings", surprise, true},      {0},
};
