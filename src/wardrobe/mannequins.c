#include "wardrobe/mannequins.h"

struct Mannequin {
    Mannequin *next;
    const Entry *brand;
    size_t rank; /* Of its augments, from 1, or else 0. */
    Traits traits;
    Survey survey;
};

static const Entry *species_for(const lk_wardrobe *wardrobe, Traits traits) {
    const EntryList *all = &wardrobe->entries[KIND_SPECIES];
    for (size_t i = 0; traits & DIGITIGRADE && i < all->count; i++) {
        if (all->items[i]->species.can_be_digitigrade && all->items[i]->species.can_be_plantigrade) {
            return all->items[i];
        }
    }
    return wardrobe_first(wardrobe, KIND_SPECIES);
}

static void open_character(JsonWriter *writer, const lk_wardrobe *wardrobe, Traits traits) {
    const Entry *species = species_for(wardrobe, traits);
    json_open(writer, '{');
    json_write_text_member(writer, "species", species ? species->id : NULL);
    json_write_text_member(writer, "gender", traits & FEMININE ? "female" : "male");
    json_write_boolean_member(writer, "digitigrade_legs", traits & DIGITIGRADE);
}

/* Frees the text. False only if memory ran out. */
static bool survey_character(Collector *collector, JsonWriter *writer, Survey *survey) {
    const GameHooks *hooks = collector->wardrobe->game;
    json_close(writer, '}');
    bool done =
        buffer_finish(writer->out, collector->error) &&
        hooks->survey(hooks, collector,
                      &(SurveyRequest){.character = writer->out->data, .outfit = LK_OUTFIT_NAKED}, survey);
    buffer_free(writer->out);
    if (!done) {
        *survey = (Survey){0};
    }
    return done || collector->error->status != LK_ERROR_MEMORY;
}

static int limb_of(Zone zone) {
    int limb = 0;
    while (!(zones_with_hands(1U << limb_zones[limb]) & BIT(zone))) {
        limb++;
    }
    return limb;
}

static bool has_own_limb(const Entry *augment, int limb) {
    const Entry *set = augment->augment.set;
    return augment->augment.limbs & BIT(limb) && set && set->is_games && set->kind == KIND_LIMBS;
}

/* A game has many augments for each limb, so those of one rank share a body. */
static size_t rank_of(const lk_wardrobe *wardrobe, const Entry *augment, int limb) {
    size_t rank = 1;
    for (const Entry **other = wardrobe->entries[KIND_AUGMENT].items; *other != augment; other++) {
        rank += has_own_limb(*other, limb);
    }
    return rank;
}

/* The augment that this body has on a limb, or NULL. */
static const Entry *augment_on(const lk_wardrobe *wardrobe, const Mannequin *mannequin, int limb) {
    const EntryList *all = &wardrobe->entries[KIND_AUGMENT];
    bool is_branded = mannequin->brand && mannequin->brand->zones & BIT(limb_zones[limb]);
    size_t rank = 0;
    for (size_t i = 0; i < all->count; i++) {
        const AugmentFacts *augment = &all->items[i]->augment;
        if (has_own_limb(all->items[i], limb) &&
            (++rank == mannequin->rank || (is_branded && augment->takes_styles && !augment->is_greyscale))) {
            return all->items[i];
        }
    }
    return NULL;
}

static bool dress_mannequin(Collector *collector, Mannequin *mannequin) {
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    open_character(&writer, collector->wardrobe, mannequin->traits);
    for (int is_style = 0; is_style <= (mannequin->brand != NULL); is_style++) {
        json_open_member(&writer, is_style ? "augment_limb_styles" : "augments", '{');
        for (int limb = 0; limb < LIMBS; limb++) {
            const Entry *augment = augment_on(collector->wardrobe, mannequin, limb);
            if (augment) {
                json_write_text_member(&writer, limb_names[limb],
                                       is_style ? mannequin->brand->id : augment->id);
            }
        }
        json_close(&writer, '}');
    }
    return survey_character(collector, &writer, &mannequin->survey);
}

const Survey *survey_style(Mannequins *mannequins, Collector *collector, const Entry *style, Zone zone,
                           Traits traits) {
    bool is_augment = style && style->kind == KIND_AUGMENT;
    Mannequin wanted = {.next = mannequins->first,
                        .brand = is_augment ? NULL : style,
                        .rank = is_augment ? rank_of(collector->wardrobe, style, limb_of(zone)) : 0,
                        .traits = traits & (BIT(zone) & TRUNK_ZONES ? FEMININE : DIGITIGRADE)};
    for (const Mannequin *known = mannequins->first; known; known = known->next) {
        if (known->brand == wanted.brand && known->rank == wanted.rank && known->traits == wanted.traits) {
            return &known->survey;
        }
    }
    Mannequin *made = arena_take(&collector->arena, sizeof *made);
    if (!made) {
        error_set_memory(collector->error);
        return NULL;
    }
    *made = wanted;
    mannequins->first = made;
    return dress_mannequin(collector, made) ? &made->survey : NULL;
}

static bool has_entry(const Survey *survey, const Entry *entry) {
    bool has = false;
    for (size_t i = 0; i < survey->count; i++) {
        has |= survey->pieces[i].entry == entry;
    }
    return has;
}

/* From this one on. */
static void write_markings(JsonWriter *writer, const lk_wardrobe *wardrobe, const Entry *first, Zone zone,
                           size_t most) {
    const EntryList *all = &wardrobe->entries[KIND_MARKING];
    size_t count = 0;
    json_open_member(writer, "body_markings", '{');
    json_open_member(writer, zone_names[zone], '[');
    for (size_t i = 0; i < all->count && count < most; i++) {
        const Entry *marking = all->items[i];
        if ((count > 0 || marking == first) && marking->is_games && marking->zones & BIT(zone)) {
            json_write_text(writer, marking->id);
            count++;
        }
    }
    json_close(writer, ']');
    json_close(writer, '}');
}

/* Most games will draw all of a zone's markings at once. The others get as many as a player may have. */
const Survey *survey_marking(Mannequins *mannequins, Collector *collector, const Entry *marking, Zone zone,
                             Traits traits) {
    enum { MARKINGS_ON_A_ZONE = 3 };
    for (bool was_last_try = false; !was_last_try && !has_entry(&mannequins->marked, marking);) {
        was_last_try = mannequins->has_tried_all_markings;
        mannequins->has_tried_all_markings = true;
        Buffer text = {0};
        JsonWriter writer = {.out = &text};
        open_character(&writer, collector->wardrobe, traits);
        write_markings(&writer, collector->wardrobe, marking, zone,
                       was_last_try ? MARKINGS_ON_A_ZONE : SIZE_MAX);
        if (!survey_character(collector, &writer, &mannequins->marked)) {
            return NULL;
        }
    }
    return &mannequins->marked;
}
