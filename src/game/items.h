/* What the mapping of clothes, held items and jobs shares. */
#ifndef GAME_ITEMS_H
#define GAME_ITEMS_H

#include "game/mapper.h"

/* An item's `wanted` has a bit for each place, and this one for the hands. */
enum { MOST_PLACES = 31, IN_HAND = MOST_PLACES, MOST_VARIANTS = 16 };

/* Where clothing is worn. */
typedef struct {
    const Json *rule;
    const char *slot, *file;
    const DmType *type; /* What goes here whatever its flags. */
    uint32_t flag;
    const char *template; /* For the species that have their own files for it. Or NULL. */
} Place;

/* Another drawing of an item, for bodies with some trait. */
typedef struct {
    const char *trait, *icon_var, *config_var;
    uint32_t flag; /* 0 if the item need not say that it has one. */
    const char *files[MOST_PLACES];
} Variant;

typedef struct {
    Mapper *mapper;
    const DmType *items;
    Place places[MOST_PLACES];
    size_t place_count;
    Variant variants[MOST_VARIANTS];
    size_t variant_count;
    Conventions hides, blank_states;
} ItemMapper;

typedef struct {
    const DmType *type;
    const char *name;
    char colors[NAME_SIZE]; /* Its greyscale colours, or "". */
    const char *raw_colors; /* The same, when they cannot be chosen. Or NULL. */
} Item;

Item describe_item(Mapper *mapper, const DmType *type);
/* The places that its own flags and type allow. */
uint32_t own_places(const ItemMapper *outfitter, const DmType *type);
/* NULL if it can be worn there, or else why not. */
const char *why_unwearable(const ItemMapper *outfitter, const Item *item, size_t place);
/* Its path in the first of its own places, and "path:slot" elsewhere. */
const char *clothing_id(const ItemMapper *outfitter, const DmType *type, size_t place);
void write_clothing(const ItemMapper *outfitter, const Item *item, size_t place);
/* One of a sprite's "instead". */
void write_alternative(JsonWriter *writer, const char *trait, const char *icon);
bool can_be_held(Mapper *mapper, const Item *item);
void write_held(Mapper *mapper, const Item *item);

/* Both mark the items that they want. */
void map_jobs(const ItemMapper *outfitter);
void map_loadout(const ItemMapper *outfitter);

#endif
