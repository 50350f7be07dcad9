/* A character in one outfit: which limbs it has, and what is worn and seen. */
#ifndef CHARACTER_FIGURE_H
#define CHARACTER_FIGURE_H

#include "character/character.h"
#include "wardrobe/assemble.h"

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
    const Entry *body; /* If set, it is all there is. */
    Limb limbs[ZONES];
    unsigned zones; /* Those that it has. */
    Traits traits, zone_traits[ZONES];
    Worn worn[MOST_SLOTS];
    uint64_t hidden_slots;
    Stance stance;
} Figure;

void figure_of(Figure *figure, const lk_character *character, lk_outfit outfit);

bool collect_limb(Collector *collector, const Figure *figure, Zone zone);
bool collect_implant(Collector *collector, const Figure *figure, const Entry *implant);
bool collect_slot(Collector *collector, const Figure *figure, size_t index);
bool collect_whole(Collector *collector, const Figure *figure);

#endif
