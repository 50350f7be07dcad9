/* A character in one outfit: which limbs it has, and what is worn and seen. */
#ifndef CHARACTER_FIGURE_H
#define CHARACTER_FIGURE_H

#include "character/character.h"
#include "wardrobe/assemble.h"
#include "wardrobe/survey.h"

typedef struct {
    const Entry *set;
    const Augment *augment; /* NULL for the species' own. */
} Limb;

typedef struct {
    const Entry *entry;
    const Colors *colors;
    const Stencil *covering;
} Worn;

typedef struct {
    const lk_character *character;
    lk_outfit outfit;
    const Entry *body; /* If set, it is all there is. */
    Limb limbs[ZONES];
    unsigned zones; /* Those that it has. */
    Traits traits, zone_traits[ZONES];
    Worn worn[MOST_SLOTS];
    uint64_t hidden_slots;
    Placement placement;

    /* Once a game has dressed it: all of its pieces, the game's and ours. */
    bool is_surveyed;
    const Piece *surveyed;
    size_t surveyed_count;
    uint64_t tried_slots;
} Figure;

void figure_of(Figure *figure, const lk_character *character, lk_outfit outfit);

/* Has the wardrobe's game dress the figure, if there is a game. It then lasts only as long as the collector.
 * The trials' slots must exist. */
bool survey_figure(Collector *collector, Figure *figure, const lk_trial *trials, size_t trial_count);
/* Whether it has anything that a game cannot draw, such as a finish. */
bool wears_our_entries(const Figure *figure);

/* At most one is set. */
typedef struct {
    unsigned zones;
    const Slot *slot;
    const Entry *entry;
} Wanted;

bool collect_surveyed(Collector *collector, const Figure *figure, Wanted wanted);

/* The two parts of collect_limb: what is beneath the markings, then those and the rest. `first` is where the
 * limb's pieces start. */
bool collect_limb_base(Collector *collector, const Figure *figure, Zone zone);
bool collect_limb_cover(Collector *collector, const Figure *figure, Zone zone, size_t first);
bool collect_limb(Collector *collector, const Figure *figure, Zone zone);
bool collect_implant(Collector *collector, const Figure *figure, const Entry *implant);
bool collect_slot(Collector *collector, const Figure *figure, size_t index);
bool collect_whole(Collector *collector, const Figure *figure);

#endif
