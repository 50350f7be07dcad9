/* A figure that a game dresses: the game's pieces, with those of our own entries put in among them. */
#include "appearance/fields.h"
#include "base/util.h"
#include "character/figure.h"

static bool is_ours(const Entry *entry) {
    return entry && !entry->is_games;
}

static bool has_our_limb(const Figure *figure, Zone zone) {
    const Limb *limb = &figure->limbs[zone];
    return limb->set ? is_ours(limb->set) : limb->augment && is_ours(limb->augment->item);
}

static uint64_t our_slots(const Figure *figure) {
    uint64_t slots = 0;
    for (size_t i = 0; i < figure->character->wardrobe->slot_count; i++) {
        slots |= is_ours(figure->worn[i].entry) ? BIT(i) : 0;
    }
    return slots;
}

static bool has_our_skin_tone(const lk_character *character) {
    return character->species->species.skin == SKIN_TONE && is_ours(character->skin_tone);
}

static const Entry *our_height(const lk_character *character) {
    return is_ours(character->height) && character->height->height.map_count > 0 ? character->height : NULL;
}

bool wears_our_entries(const Figure *figure) {
    const lk_character *character = figure->character;
    bool wears =
        is_ours(figure->body) || our_slots(figure) || has_our_skin_tone(character) || our_height(character);
    for (size_t i = 0; i < character->wardrobe->slot_count; i++) {
        wears |= is_ours(character->choices[i].gradient);
    }
    for (int zone = 0; zone < ZONES; zone++) {
        wears |= has_our_limb(figure, (Zone)zone);
        for (size_t i = 0; i < MOST_MARKINGS; i++) {
            wears |= is_ours(character->markings[zone][i].entry);
        }
    }
    for (size_t i = 0; i < character->implant_count; i++) {
        wears |= is_ours(character->implants[i]);
    }
    return wears;
}

static bool is_on_limb(const Piece *piece) {
    return piece->zone != NO_ZONE && (is_limb_set(piece->entry->kind) || piece->entry->kind == KIND_MARKING);
}

static bool has_its_zone(const Figure *figure, const Piece *piece) {
    Kind kind = piece->entry->kind;
    bool goes_with_zone =
        is_on_limb(piece) || kind == KIND_IMPLANT || (kind >= KIND_EYES && kind <= KIND_FACIAL_HAIR);
    return piece->zone == NO_ZONE || !goes_with_zone || figure->zones & BIT(piece->zone);
}

/* The game says which limbs there are and what is covered, unless an entry of ours does. */
static void follow_survey(Figure *figure, const Survey *survey) {
    unsigned zones = 0;
    unsigned taken_off = 0;
    for (const Piece *piece = survey->pieces; piece < survey->pieces + survey->count; piece++) {
        zones |= is_on_limb(piece) ? 1U << piece->zone : 0;
        figure->traits |= piece->entry->traits & TAUR;
    }
    for (int zone = 0; zone < ZONES; zone++) {
        taken_off |= has_our_limb(figure, (Zone)zone) && !figure->limbs[zone].set ? 1U << zone : 0;
    }
    const lk_wardrobe *wardrobe = figure->character->wardrobe;
    const Augment *head = figure->limbs[HEAD].augment;
    figure->hidden_slots = head && is_ours(head->item) ? head->item->augment.head_hides : 0;
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        const Entry *entry = is_ours(figure->worn[i].entry) ? figure->worn[i].entry : NULL;
        if (entry && survey->hidden_slots & BIT(i)) {
            figure->worn[i].entry = NULL;
        } else if (entry) {
            taken_off |= entry->hidden_zones;
            figure->hidden_slots |= entry->hidden_slots;
        }
    }
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        figure->hidden_slots |= taken_off & BIT(wardrobe->slots[i].zone) ? BIT(i) : 0;
    }
    figure->zones = zones & ~taken_off;
    figure->tried_slots = survey->tried_slots;
    figure->placement = (Placement){.height = our_height(figure->character),
                                    .look = survey->look,
                                    .height_filters = survey->chest_filters,
                                    .hat_offset = survey->hat_offset};
    for (size_t i = 0; i < list_count(survey->chest_filters); i++) {
        figure->placement.bakes_height |=
            ((const Filter *)list_at(survey->chest_filters, i))->type == FILTER_DISPLACE;
    }
}

/* Ours, from `first` on, go beneath the game's sprite at this place. */
static bool place_from(const Collector *collector, size_t first, uint32_t place) {
    for (size_t i = first; i < piece_count(collector); i++) {
        piece_at(collector, i)->place = place;
    }
    return true;
}

static bool is_limbs_last(const Survey *survey, size_t index) {
    bool is_last = true;
    for (size_t i = index + 1; is_last && i < survey->count; i++) {
        is_last = !is_on_limb(&survey->pieces[i]) || survey->pieces[i].zone != survey->pieces[index].zone;
    }
    return is_last;
}

/* A limb of ours is in two parts, with the game's markings between them. */
static bool merge_limb_piece(Collector *collector, const Figure *figure, const Survey *survey, size_t index,
                             size_t starts[ZONES]) {
    const Piece *piece = &survey->pieces[index];
    Zone zone = piece->zone;
    bool is_replaced = has_our_limb(figure, zone);
    bool done = true;
    if (starts[zone] == SIZE_MAX) {
        starts[zone] = piece_count(collector);
        done = !is_replaced || (collect_limb_base(collector, figure, zone) &&
                                place_from(collector, starts[zone], piece->place));
    }
    Piece named = *piece;
    bool is_limb = is_limb_set(piece->entry->kind);
    if (is_limb && !figure->limbs[zone].augment && has_our_skin_tone(figure->character)) {
        named.color = color_from_pixel(figure->character->body_colors[SKIN]);
    }
    /* A preview may restyle the species' own limb, which keeps its name. */
    named.entry = is_limb && figure->limbs[zone].augment && figure->limbs[zone].set ? figure->limbs[zone].set
                                                                                    : piece->entry;
    done = done && ((is_limb ? is_replaced : is_ours(piece->entry)) || collect_piece(collector, &named));
    size_t first = piece_count(collector);
    return done && (!is_limbs_last(survey, index) ||
                    (collect_limb_cover(collector, figure, zone, starts[zone]) &&
                     place_from(collector, first, index + 1 < survey->count ? piece[1].place : 0)));
}

static bool add_our_gradient(Collector *collector, const Figure *figure, const Choice *choice, Piece hair) {
    const Stencil *fade = collect_stencil(collector, choice->gradient);
    Paints paints = paints_for(choice->gradient, &choice->gradient_color, figure->character->body_colors);
    detach_piece(&hair);
    hair.place = 0;
    hair.color = color_from_pixel(paints.chosen[0]);
    hair.stencils[GRADIENT] = fade;
    return fade && (!fade->icon || collect_piece(collector, &hair));
}

static Widening widening_for_our_limbs(const Figure *figure) {
    Widening widening = 0;
    for (int zone = 0; zone < ZONES; zone++) {
        if (figure->zones & BIT(zone) && has_our_limb(figure, (Zone)zone)) {
            widening |= widening_for_limb((Zone)zone, figure->zone_traits[zone]);
        }
    }
    return widening;
}

/* The game does not name the entry that a hairstyle or a part came from, but its slot does. */
static bool merge_slot_piece(Collector *collector, const Figure *figure, Piece piece, uint64_t left_out) {
    const Slot *slot = piece.entry->slot;
    size_t index = slot ? slot_index(collector->wardrobe, slot) : 0;
    const Entry *worn = slot ? figure->worn[index].entry : NULL;
    if (worn && text_equal(piece.entry->id, "") && !((worn->traits ^ piece.entry->traits) & TAUR)) {
        piece.entry = worn;
    }
    if (slot && left_out & BIT(index)) {
        return true;
    }
    piece.widening = slot && follows_limbs(slot) ? widening_for_our_limbs(figure) : 0;
    const Choice *choice = &figure->character->choices[index];
    return collect_piece(collector, &piece) && (!slot || !piece.tint || !is_ours(choice->gradient) ||
                                                add_our_gradient(collector, figure, choice, piece));
}

static bool merge(Collector *collector, const Figure *figure, const Survey *survey, uint64_t left_out) {
    const lk_character *character = figure->character;
    size_t starts[ZONES];
    memset(starts, 0xff, sizeof starts);
    bool done = true;
    for (size_t i = 0; done && i < survey->count; i++) {
        const Piece *piece = &survey->pieces[i];
        done = !has_its_zone(figure, piece) ||
               (is_on_limb(piece) ? merge_limb_piece(collector, figure, survey, i, starts)
                                  : merge_slot_piece(collector, figure, *piece, left_out));
    }
    for (size_t i = 0; done && !figure->body && i < character->implant_count; i++) {
        done = collect_implant(collector, figure, character->implants[i]);
    }
    for (size_t i = 0; done && i < character->wardrobe->slot_count; i++) {
        done = !is_ours(figure->worn[i].entry) || collect_slot(collector, figure, i);
    }
    return done;
}

bool survey_figure(Collector *collector, Figure *figure, const lk_trial *trials, size_t trial_count) {
    const lk_wardrobe *wardrobe = figure->character->wardrobe;
    if (!wardrobe->game || is_ours(figure->body)) {
        return true;
    }
    SurveyRequest request = {figure->character->shown,
                             figure->outfit,
                             our_slots(figure),
                             trials,
                             trial_count,
                             our_height(figure->character) != NULL};
    for (size_t i = 0; i < trial_count; i++) {
        request.emptied_slots |= BIT(slot_index(wardrobe, wardrobe_slot(wardrobe, trials[i].slot)));
    }
    Survey survey;
    if (!wardrobe->game->survey(wardrobe->game, collector, &request, &survey)) {
        return false;
    }
    follow_survey(figure, &survey);
    size_t first = piece_count(collector);
    figure->is_surveyed = merge(collector, figure, &survey,
                                (request.emptied_slots | figure->hidden_slots) & ~survey.tried_slots) &&
                          set_pieces_aside(collector, first, &figure->surveyed, &figure->surveyed_count);
    return figure->is_surveyed;
}

static bool is_wanted(const Figure *figure, const Piece *piece, Wanted wanted) {
    if (wanted.slot) {
        const Entry *worn = figure->worn[slot_index(figure->character->wardrobe, wanted.slot)].entry;
        return piece->entry == worn || piece->entry->slot == wanted.slot;
    }
    if (wanted.zones) {
        return is_on_limb(piece) && wanted.zones & BIT(piece->zone);
    }
    return !wanted.entry || piece->entry == wanted.entry;
}

bool collect_surveyed(Collector *collector, const Figure *figure, Wanted wanted) {
    bool done = true;
    for (size_t i = 0; done && i < figure->surveyed_count; i++) {
        const Piece *piece = &figure->surveyed[i];
        done = !has_its_zone(figure, piece) || !is_wanted(figure, piece, wanted) ||
               collect_piece(collector, piece);
    }
    return done;
}
