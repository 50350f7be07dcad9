#include "character/marking_sheet.h"

#include "character/figure.h"
#include "wardrobe/sheets.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A body key is hex numbers with dashes between them: the body's traits, each zone's, then its colours. */
enum { KEY_NUMBERS = 1 + ZONES + BODY_COLORS };

void format_body_key(const lk_character *character, char key[BODY_KEY_SIZE]) {
    Figure figure;
    figure_of(&figure, character, LK_OUTFIT_NAKED);
    uint64_t numbers[KEY_NUMBERS] = {figure.traits};
    memcpy(numbers + 1, figure.zone_traits, sizeof figure.zone_traits);
    for (size_t i = 0; i < BODY_COLORS; i++) {
        numbers[1 + ZONES + i] = character->body_colors[i];
    }
    for (size_t i = 0; i < KEY_NUMBERS; i++) {
        key += sprintf(key, "%s%" PRIx64, i ? "-" : "", numbers[i]);
    }
}

static bool read_body_key(const char *key, uint64_t numbers[KEY_NUMBERS], lk_error *error) {
    for (size_t i = 0; i < KEY_NUMBERS; i++) {
        char *end = NULL;
        numbers[i] = strtoull(key, &end, 16);
        if (end == key || *end != (i + 1 < KEY_NUMBERS ? '-' : '\0')) {
            return FAIL(error, LK_ERROR_INPUT, "\"body\" must be a window's markings_body");
        }
        key = end + 1;
    }
    return true;
}

bool marking_sheet(lk_context *context, const lk_character *blank, const char *zone, const char *key,
                   lk_bytes *png, lk_bytes *index, lk_error *error) {
    char plain[BODY_KEY_SIZE];
    format_body_key(blank, plain);
    uint64_t numbers[KEY_NUMBERS];
    MarkedLimb limb = {.zone = zone_named(zone)};
    if (limb.zone == NO_ZONE) {
        return FAIL(error, LK_ERROR_NOT_FOUND, "no zone \"%.60s\"", zone);
    }
    if (!read_body_key(key ? key : plain, numbers, error)) {
        return false;
    }
    limb.traits = numbers[0];
    memcpy(limb.zone_traits, numbers + 1, sizeof limb.zone_traits);
    for (size_t i = 0; i < BODY_COLORS; i++) {
        limb.body_colors[i] = (Pixel)numbers[1 + ZONES + i];
    }
    return wardrobe_marking_sheet(blank->wardrobe, context, &limb, png, index, error);
}
