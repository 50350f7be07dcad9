#include "service/samples.h"

#include "base/util.h"
#include "character/figure.h"
#include "spriter/showing.h"
#include "wardrobe/sheets.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const Entry *find_entry(const lk_wardrobe *wardrobe, Kind kind, const char *id, lk_error *error) {
    const Entry *entry = wardrobe_find(wardrobe, kind, NULL, id);
    if (!entry) {
        /* Two slashes in a row count as one in an address, so a type's path arrives without its first. */
        char path[PATH_SIZE];
        (void)snprintf(path, sizeof path, "/%s", id);
        entry = wardrobe_find(wardrobe, kind, NULL, path);
    }
    if (!entry) {
        wardrobe_explain_missing(wardrobe, kind, NULL, id, error);
        error->status = LK_ERROR_NOT_FOUND;
    }
    return entry;
}

const lk_character *stock_character(const Edition *edition, const char *species, lk_error *error) {
    const Entry *entry = find_entry(edition->source.wardrobe, KIND_SPECIES, species, error);
    return entry ? lk_character_wear(edition->blank, kind_names[KIND_SPECIES].name, entry->id, error) : NULL;
}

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
    return replace(character, lk_character_wear(*character, kind_names[entry->kind].name, entry->id, error));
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

/* Limb sets and whole-image bodies are not worn, so they are drawn as they are. */
static const lk_appearance *look_alone(const Edition *edition, const Entry *entry, lk_error *error) {
    Collector collector = {edition->source.wardrobe, edition->source.context, .error = error};
    Wearing wearing = {.entry = entry,
                       .paints = paints_for(entry, NULL, edition->blank->body_colors),
                       .zones = entry->zones,
                       .zone = NO_ZONE,
                       .layer = -1};
    const lk_appearance *look =
        collect_entry(&collector, &wearing, WHOLE_ENTRY) ? assemble(&collector, &(Stance){0}) : NULL;
    collector_free(&collector);
    return look;
}

const lk_appearance *sample_look(const Edition *edition, const Sample *sample, lk_error *error) {
    const lk_wardrobe *wardrobe = edition->source.wardrobe;
    Kind kind = kind_named(sample->kind);
    if (kind == KINDS) {
        error_set(error, LK_ERROR_NOT_FOUND, "no kind of entry \"%.60s\"", sample->kind);
        return NULL;
    }
    const Entry *entry = find_entry(wardrobe, kind, sample->id, error);
    if (!entry) {
        return NULL;
    }
    if (kind == KIND_BACKGROUND) {
        return lk_wardrobe_background(wardrobe, edition->source.context, entry->id, error);
    }
    if (kind == KIND_LIMBS || kind == KIND_BODY) {
        return look_alone(edition, entry, error);
    }
    lk_dress_options options = {
        .size = sizeof options, .outfit = outfit_to_show(kind), .warnings = sample->warnings};
    const lk_character *character =
        stock_character(edition, sample->species ? sample->species : species_for(wardrobe, entry)->id, error);
    const lk_appearance *look = character && dress_up(&character, entry, sample->zone, error)
                                    ? lk_dress(edition->source.context, character, &options, error)
                                    : NULL;
    lk_character_release(character);
    return look;
}

/* Hex numbers parted by dashes: the body's traits, each zone's, then its colours. */
enum { WORD_NUMBERS = 1 + ZONES + BODY_COLORS };

void format_body_word(const lk_character *character, char word[BODY_WORD_SIZE]) {
    Figure figure;
    figure_of(&figure, character, LK_OUTFIT_NAKED);
    uint64_t numbers[WORD_NUMBERS] = {figure.traits};
    memcpy(numbers + 1, figure.zone_traits, sizeof figure.zone_traits);
    for (size_t i = 0; i < BODY_COLORS; i++) {
        numbers[1 + ZONES + i] = character->body_colors[i];
    }
    for (size_t i = 0; i < WORD_NUMBERS; i++) {
        word += sprintf(word, "%s%" PRIx64, i ? "-" : "", numbers[i]);
    }
}

static bool read_body_word(const char *word, uint64_t numbers[WORD_NUMBERS], lk_error *error) {
    for (size_t i = 0; i < WORD_NUMBERS; i++) {
        char *end = NULL;
        numbers[i] = strtoull(word, &end, 16);
        if (end == word || *end != (i + 1 < WORD_NUMBERS ? '-' : '\0')) {
            return FAIL(error, LK_ERROR_INPUT, "\"body\" must be a window's markings_body");
        }
        word = end + 1;
    }
    return true;
}

bool marking_sheet(const Edition *edition, const char *zone, const char *word, lk_bytes *png, lk_bytes *index,
                   lk_error *error) {
    char plain[BODY_WORD_SIZE];
    format_body_word(edition->blank, plain);
    uint64_t numbers[WORD_NUMBERS];
    MarkedLimb limb = {.zone = zone_named(zone)};
    if (limb.zone == NO_ZONE) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "no zone \"%.60s\"", zone);
    }
    if (!read_body_word(word ? word : plain, numbers, error)) {
        return false;
    }
    limb.traits = numbers[0];
    memcpy(limb.zone_traits, numbers + 1, sizeof limb.zone_traits);
    for (size_t i = 0; i < BODY_COLORS; i++) {
        limb.body_colors[i] = (Pixel)numbers[1 + ZONES + i];
    }
    return wardrobe_marking_sheet(edition->source.wardrobe, edition->source.context, &limb, png, index,
                                  error);
}
