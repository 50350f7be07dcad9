/* A patch gives a zone's whole list, but its maker may know only the markings that are shown. So the hidden
 * ones stay, and a shown one keeps all that the patch does not alter. */
#include "base/util.h"
#include "character/merge.h"
#include "character/reader.h"

typedef struct {
    Merge *merge;
    Zone zone;
    const Marking *shown;
    size_t shown_count;
    const Json *saved[MOST_MARKINGS], *given[MOST_MARKINGS]; /* For each that is shown. */
    bool repeats_hidden;                                     /* The patch says where the hidden ones go. */
    bool shrinks;
    const Json *next;     /* The first saved item that has not been passed. */
    size_t passed, ahead; /* How many shown ones lay before it, and how many of those hold their place. */
} ZoneMerge;

static const Entry *entry_of(const ZoneMerge *zone, const Json *item) {
    const char *id = marking_id(item);
    return id ? wardrobe_find(zone->merge->character->wardrobe, KIND_MARKING, NULL, id) : NULL;
}

static const Json *next_hidden(ZoneMerge *zone) {
    while (zone->next && zone->passed < zone->shown_count && zone->next == zone->saved[zone->passed]) {
        zone->ahead += !zone->shrinks || zone->given[zone->passed];
        zone->passed++;
        zone->next = zone->next->next;
    }
    return zone->next;
}

static void keep_next(ZoneMerge *zone) {
    json_write_source(&zone->merge->writer, &zone->merge->saved, zone->next);
    zone->next = zone->next->next;
}

/* One that is hidden only by the others would, if it came first, crowd out the one that was asked for. */
static bool is_crowded_out(const ZoneMerge *zone, const Json *item) {
    const Entry *entry = entry_of(zone, item);
    return entry && objection_to_marking(zone->merge->character, entry, zone->zone, NULL, 0).rule == ALLOWED;
}

static void pair_up(ZoneMerge *zone, const Json *change) {
    size_t place = 0;
    size_t found = 0;
    const Json *first_hidden = NULL;
    for (const Json *item = zone->next; item; item = item->next, place++) {
        if (found < zone->shown_count && zone->shown[found].place == place) {
            zone->saved[found++] = item;
        } else if (!first_hidden) {
            first_hidden = item;
        }
    }
    zone->shown_count = found;
    zone->shrinks = change->count < found;
    JSON_FOR_EACH (item, change) {
        const Entry *entry = entry_of(zone, item);
        size_t i = 0;
        while (i < found && (zone->given[i] || zone->shown[i].entry != entry)) {
            i++;
        }
        if (i < found) {
            zone->given[i] = item;
        } else {
            zone->repeats_hidden |= first_hidden && json_same(item, first_hidden);
        }
    }
}

static bool is_same_color(const Json *given, const Colors *worn) {
    Colors colors = {0};
    return (!given || given->type == JSON_NULL || colors_read(given, &colors, &(lk_error){0})) &&
           memcmp(&colors, worn, sizeof colors) == 0;
}

static bool is_same_glow(const Json *given, bool glows) {
    return (!given || given->type == JSON_NULL || given->type == JSON_BOOLEAN) && means_on(given) == glows;
}

/* Leaves the key in the patch only if it alters something, and in the save unless the patch resets it. */
static bool settle(const Json *saved, const Json *given, const char *key, bool means_the_same) {
    if (means_the_same || json_same(member_of(saved, key), member_of(given, key))) {
        forget(given, key);
        return true;
    }
    if (!member_of(given, key)) {
        forget(saved, key);
    }
    return false;
}

static void merge_shown(Merge *merge, const Marking *shown, const Json *saved, const Json *given) {
    bool is_same = settle(saved, given, "color", is_same_color(member_of(given, "color"), &shown->colors));
    is_same &= settle(saved, given, "emissive", is_same_glow(member_of(given, "emissive"), shown->glows));
    if (given->type == JSON_OBJECT && saved->type == JSON_OBJECT) {
        forget(given, "id");
        merge_value(merge, saved, given);
    } else if (given->type == JSON_OBJECT && (!is_same || given->first->next)) {
        merge_value(merge, NULL, given);
    } else {
        mark_next_as_patched(merge);
        json_write_source(&merge->writer, &merge->saved, saved);
    }
}

static void merge_item(ZoneMerge *zone, const Json *item) {
    for (size_t i = 0; i < zone->shown_count; i++) {
        if (zone->given[i] == item) {
            merge_shown(zone->merge, &zone->shown[i], zone->saved[i], item);
            return;
        }
    }
    if (zone->repeats_hidden && next_hidden(zone) && json_same(item, zone->next)) {
        keep_next(zone);
    } else {
        merge_value(zone->merge, NULL, item);
    }
}

bool merge_markings(Merge *merge, const Json *saved, const Json *change, Zone zone_of_list) {
    ZoneMerge zone = {merge, zone_of_list, merge->character->markings[zone_of_list],
                      marking_count(merge->character, zone_of_list),
                      .next = saved && saved->type == JSON_ARRAY ? saved->first : NULL};
    pair_up(&zone, change);
    json_open(&merge->writer, '[');
    size_t written = 0;
    for (const Json *item = change->first; item; item = item->next, written++) {
        while (!zone.repeats_hidden && next_hidden(&zone) && zone.ahead <= written &&
               !is_crowded_out(&zone, zone.next)) {
            keep_next(&zone);
        }
        merge_item(&zone, item);
    }
    while (next_hidden(&zone)) {
        keep_next(&zone);
    }
    bool has_items = merge->writer.needs_comma;
    json_close(&merge->writer, ']');
    return has_items;
}
