#include "spriter/samples.h"

#include "base/util.h"
#include "character/figure.h"
#include "spriter/model.h"
#include "spriter/showing.h"

#include <stdio.h>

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

const lk_character *stock_character(const lk_character *blank, const char *species, lk_error *error) {
    const Entry *entry = find_entry(blank->wardrobe, KIND_SPECIES, species, error);
    return entry ? lk_character_wear(blank, kind_names[KIND_SPECIES].name, entry->id, error) : NULL;
}

/* Limb sets and whole-image bodies are not worn, so they are drawn as they are. */
static const lk_appearance *look_alone(lk_context *context, const lk_character *blank, const Entry *entry,
                                       lk_error *error) {
    Collector collector = {blank->wardrobe, context, .error = error};
    Wearing wearing = {.entry = entry,
                       .paints = paints_for(entry, NULL, blank->body_colors),
                       .zones = entry->zones,
                       .zone = NO_ZONE,
                       .layer = -1};
    const lk_appearance *look =
        collect_entry(&collector, &wearing, WHOLE_ENTRY) ? assemble(&collector, &(Placement){0}) : NULL;
    collector_free(&collector);
    return look;
}

const lk_appearance *sample_look(lk_context *context, const lk_character *blank, const Sample *sample,
                                 lk_error *error) {
    const lk_wardrobe *wardrobe = blank->wardrobe;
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
        return lk_wardrobe_background(wardrobe, context, entry->id, error);
    }
    if (kind == KIND_LIMBS || kind == KIND_BODY) {
        return look_alone(context, blank, entry, error);
    }
    lk_dress_options options = {
        .size = sizeof options, .outfit = outfit_to_show(kind), .warnings = sample->warnings};
    const Entry *species =
        sample->species ? find_entry(wardrobe, KIND_SPECIES, sample->species, error) : NULL;
    const lk_character *character =
        species || !sample->species ? model_wearing(blank, entry, species, sample->zone, error) : NULL;
    const lk_appearance *look = character ? lk_dress(context, character, &options, error) : NULL;
    lk_character_release(character);
    return look;
}
