#include "service/samples.h"

#include "base/util.h"
#include "character/figure.h"
#include "spriter/model.h"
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

const lk_character *stock_character(const Generation *generation, const char *species, lk_error *error) {
    const Entry *entry = find_entry(generation->source.wardrobe, KIND_SPECIES, species, error);
    return entry ? lk_character_wear(generation->blank, kind_names[KIND_SPECIES].name, entry->id, error)
                 : NULL;
}

/* Limb sets and whole-image bodies are not worn, so they are drawn as they are. */
static const lk_appearance *look_alone(const Generation *generation, const Entry *entry, lk_error *error) {
    Collector collector = {generation->source.wardrobe, generation->source.context, .error = error};
    Wearing wearing = {.entry = entry,
                       .paints = paints_for(entry, NULL, generation->blank->body_colors),
                       .zones = entry->zones,
                       .zone = NO_ZONE,
                       .layer = -1};
    const lk_appearance *look =
        collect_entry(&collector, &wearing, WHOLE_ENTRY) ? assemble(&collector, &(Placement){0}) : NULL;
    collector_free(&collector);
    return look;
}

const lk_appearance *sample_look(const Generation *generation, const Sample *sample, lk_error *error) {
    const lk_wardrobe *wardrobe = generation->source.wardrobe;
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
        return lk_wardrobe_background(wardrobe, generation->source.context, entry->id, error);
    }
    if (kind == KIND_LIMBS || kind == KIND_BODY) {
        return look_alone(generation, entry, error);
    }
    lk_dress_options options = {
        .size = sizeof options, .outfit = outfit_to_show(kind), .warnings = sample->warnings};
    const Entry *species =
        sample->species ? find_entry(wardrobe, KIND_SPECIES, sample->species, error) : NULL;
    const lk_character *character =
        species || !sample->species ? model_wearing(generation->blank, entry, species, sample->zone, error)
                                    : NULL;
    const lk_appearance *look =
        character ? lk_dress(generation->source.context, character, &options, error) : NULL;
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

bool marking_sheet(const Generation *generation, const char *zone, const char *word, lk_bytes *png,
                   lk_bytes *index, lk_error *error) {
    char plain[BODY_WORD_SIZE];
    format_body_word(generation->blank, plain);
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
    return wardrobe_marking_sheet(generation->source.wardrobe, generation->source.context, &limb, png, index,
                                  error);
}
