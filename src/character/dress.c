/* The rebuild: a figure's pieces, in the order that the game adds them. */
#include "base/util.h"
#include "character/figure.h"

static Wearing wearing_of(const Figure *figure, const Entry *entry, const Colors *colors) {
    return (Wearing){.entry = entry,
                     .paints = paints_for(entry, colors, figure->character->body_colors),
                     .traits = figure->traits,
                     .zone_traits = figure->zone_traits,
                     .zones = figure->zones,
                     .zone = NO_ZONE};
}

static bool glows_since(const Collector *collector, size_t first) {
    bool glows = false;
    for (size_t i = first; i < piece_count(collector); i++) {
        glows |= piece_at(collector, i)->glow != NO_GLOW;
    }
    return glows;
}

static bool collect_markings(Collector *collector, const Figure *figure, Zone zone, float fade) {
    const lk_character *character = figure->character;
    bool done = true;
    for (size_t i = 0; done && i < MOST_MARKINGS && character->markings[zone][i].entry; i++) {
        const Marking *marking = &character->markings[zone][i];
        Wearing wearing = wearing_of(figure, marking->entry, &marking->colors);
        wearing.zones = 1U << zone;
        wearing.zone = zone;
        wearing.fade = fade;
        wearing.glows = marking->glows && character->allows_emissives;
        done = collect_entry(collector, &wearing, WHOLE_ENTRY);
    }
    return done;
}

static Wearing limb_wearing(const Figure *figure, Zone zone) {
    const Limb *limb = &figure->limbs[zone];
    Wearing wearing = wearing_of(figure, limb->set, limb->augment ? &limb->augment->colors : NULL);
    wearing.zones = 1U << zone;
    wearing.fade = limb->augment ? 0 : 1 - figure->character->species->species.alpha / 255;
    wearing.tints_with_skin = limb->augment && limb->augment->item->augment.is_greyscale;
    return wearing;
}

bool collect_limb_base(Collector *collector, const Figure *figure, Zone zone) {
    Wearing wearing = limb_wearing(figure, zone);
    return collect_entry(collector, &wearing, BENEATH_MARKINGS);
}

bool collect_limb_cover(Collector *collector, const Figure *figure, Zone zone, size_t first) {
    Wearing wearing = limb_wearing(figure, zone);
    bool done = collect_markings(collector, figure, zone, wearing.fade);
    if (!done || !wearing.entry) {
        return done;
    }
    bool has_glow_to_block = glows_since(collector, first);
    size_t first_plate = piece_count(collector);
    done = collect_entry(collector, &wearing, OVER_MARKINGS);
    for (size_t i = first_plate; i < piece_count(collector); i++) {
        piece_at(collector, i)->blocks &= has_glow_to_block;
    }
    /* Last, so that no plate blocks them. An augment's lights are the player's choice, and so can be turned
     * off. */
    return done && ((figure->limbs[zone].augment && !figure->character->allows_emissives) ||
                    collect_entry(collector, &wearing, LIGHTS));
}

bool collect_limb(Collector *collector, const Figure *figure, Zone zone) {
    if (figure->is_surveyed) {
        return collect_surveyed(collector, figure, (Wanted){.zones = 1U << zone});
    }
    size_t first = piece_count(collector);
    return !(figure->zones & BIT(zone)) ||
           (collect_limb_base(collector, figure, zone) && collect_limb_cover(collector, figure, zone, first));
}

bool collect_implant(Collector *collector, const Figure *figure, const Entry *implant) {
    if (figure->is_surveyed) {
        return collect_surveyed(collector, figure, (Wanted){.entry = implant});
    }
    Wearing wearing = wearing_of(figure, implant, NULL);
    wearing.zone = implant->zone;
    return (implant->zone != NO_ZONE && !(figure->zones & BIT(implant->zone))) ||
           collect_entry(collector, &wearing, WHOLE_ENTRY);
}

/* Follows each tinted piece with a copy in the gradient's colour. */
static bool add_gradient(Collector *collector, const Choice *choice, size_t first, const Pixel *body_colors) {
    const Stencil *fade = collect_stencil(collector, choice->gradient);
    Pixel color = paints_for(choice->gradient, &choice->gradient_color, body_colors).chosen[0];
    if (!fade || !fade->icon) {
        return fade != NULL;
    }
    size_t end = piece_count(collector);
    bool done = true;
    for (size_t i = first; done && i < end; i++) {
        Piece copy = *piece_at(collector, i);
        done = collect_piece(collector, &copy);
        copy.color = color_from_pixel(color);
        copy.stencils[GRADIENT] = fade;
        copy.glow = NO_GLOW;
        copy.blocks = false;
        done = done && (!copy.tint || copy.tint->form != PLAIN_TINT || collect_piece(collector, &copy));
    }
    size_t added = piece_count(collector) - end;
    if (added > 0) {
        memmove(piece_at(collector, first), piece_at(collector, end), added * sizeof(Piece));
    }
    keep_pieces(collector, first + added);
    return done;
}

/* Each of a part's sprites may be optional, but not all at once. If all are missing, the first is required,
 * so that the message names its state. */
static bool warn_if_undrawn(Collector *collector, const Wearing *wearing, size_t first_piece) {
    const Entry *entry = wearing->entry;
    if (entry->kind != KIND_PART || piece_count(collector) > first_piece || entry->sprite_count == 0 ||
        !entry->sprites[0].is_optional || collector->is_partial) {
        return true;
    }
    Sprite first = entry->sprites[0];
    first.is_optional = false;
    unsigned zones = first.zones & wearing->zones;
    return (first.zones && !zones) ||
           collect_sprite(collector, wearing, &first, zones ? (Zone)__builtin_ctz(zones) : wearing->zone,
                          WHOLE_ENTRY);
}

bool collect_slot(Collector *collector, const Figure *figure, size_t index) {
    const lk_character *character = figure->character;
    const Worn *worn = &figure->worn[index];
    const Choice *choice = &character->choices[index];
    if (figure->is_surveyed) {
        return collect_surveyed(collector, figure, (Wanted){.slot = &character->wardrobe->slots[index]});
    }
    if (!worn->entry) {
        return true;
    }
    Wearing wearing = wearing_of(figure, worn->entry, worn->colors);
    wearing.zone = character->wardrobe->slots[index].zone;
    wearing.layer = character->wardrobe->slots[index].layer;
    wearing.glows = choice->glows && character->allows_emissives;
    wearing.covering = worn->covering;
    wearing.zones &= worn->entry->kind == KIND_HELD ? 1U << wearing.zone : ALL_ZONES;
    if (worn->entry->kind == KIND_HAIR || worn->entry->kind == KIND_FACIAL_HAIR) {
        const SpeciesFacts *species = &character->species->species;
        wearing.fade = 1 - species->hair_alpha / 255;
        wearing.paints.chosen[0] =
            species->hair_matches_skin ? character->body_colors[SKIN] : wearing.paints.chosen[0];
    }
    size_t first = piece_count(collector);
    return collect_entry(collector, &wearing, WHOLE_ENTRY) && warn_if_undrawn(collector, &wearing, first) &&
           (!choice->gradient || add_gradient(collector, choice, first, character->body_colors));
}

bool collect_whole(Collector *collector, const Figure *figure) {
    const lk_character *character = figure->character;
    if (figure->is_surveyed) {
        return collect_surveyed(collector, figure, (Wanted){0});
    }
    if (figure->body) {
        Wearing wearing = wearing_of(figure, figure->body, &character->silicon_colors);
        wearing.layer = -1;
        return collect_entry(collector, &wearing, WHOLE_ENTRY);
    }
    bool done = true;
    for (int zone = 0; done && zone < ZONES; zone++) {
        done = collect_limb(collector, figure, (Zone)zone);
    }
    for (size_t i = 0; done && i < character->implant_count; i++) {
        done = collect_implant(collector, figure, character->implants[i]);
    }
    for (size_t i = 0; done && i < character->wardrobe->slot_count; i++) {
        done = collect_slot(collector, figure, i);
    }
    return done;
}

static bool collect_only(Collector *collector, const Figure *figure, const char *name) {
    /* The slot "head" is the hat, and the limb is "Head". */
    const Slot *slot = wardrobe_slot(collector->wardrobe, name);
    int limb = limb_named(name);
    if (slot && (limb == NO_LIMB || strcmp(name, limb_names[limb]) != 0)) {
        return collect_slot(collector, figure, slot_index(collector->wardrobe, slot));
    }
    bool done = limb != NO_LIMB || FAIL(collector->error, LK_ERROR_INPUT, "no limb or slot \"%.60s\"", name);
    for (unsigned left = done ? zones_with_hands(1U << limb_zones[limb]) : 0; done && left;
         left &= left - 1) {
        done = collect_limb(collector, figure, (Zone)__builtin_ctz(left));
    }
    return done;
}

const lk_appearance *lk_dress(lk_context *context, const lk_character *character,
                              const lk_dress_options *options, lk_error *error) {
    lk_dress_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    if ((unsigned)chosen.outfit > LK_OUTFIT_NAKED) {
        error_set(error, LK_ERROR_INPUT, "%d is no outfit", (int)chosen.outfit);
        return NULL;
    }
    Figure figure;
    figure_of(&figure, character, chosen.outfit);
    const GameHooks *hooks = character->wardrobe->game;
    if (hooks && !chosen.only && !wears_our_entries(&figure)) {
        return hooks->dress(hooks, context, character, &chosen, error);
    }
    Collector collector = {character->wardrobe, context, &chosen.warnings, .error = error};
    bool done =
        survey_figure(&collector, &figure, NULL, 0) &&
        (chosen.only ? collect_only(&collector, &figure, chosen.only) : collect_whole(&collector, &figure));
    const lk_appearance *look =
        done ? assemble(&collector, chosen.only ? &(Placement){0} : &figure.placement) : NULL;
    collector_free(&collector);
    return look;
}
