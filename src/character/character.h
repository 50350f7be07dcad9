/* A character: the text that it was given, and what that comes to in its wardrobe. Reading never alters the
 * text, so another wardrobe finds all of it. */
#ifndef CHARACTER_CHARACTER_H
#define CHARACTER_CHARACTER_H

#include "character/keys.h"
#include "wardrobe/colors.h"

#include <likeness/character.h>
#include <stdatomic.h>

enum {
    CHARACTER_VERSION = 1,
    MOST_MARKINGS = 3,
    MOST_IMPLANTS = 32,
    MOST_QUIRKS = 64,
    MOST_CARRIED = 64,
    MOST_PICKS = 64,
    MOST_CHARACTER_BYTES = 256 * 1024
};

#define SMALLEST_SIZE 0.8
#define LARGEST_SIZE 1.5

typedef struct {
    const Entry *entry, *gradient;
    Colors colors, gradient_color;
    bool glows;
    unsigned glowing_colors; /* A bit for each, if a game's save gave them one by one. */
    bool is_chosen;          /* By the player, even if as none. */
    bool is_from_loadout;
    const char *skin; /* One of the entry's, or NULL. */
} Choice;

typedef struct {
    const Entry *entry;
    Colors colors;
    bool glows;
    size_t place; /* In the zone's saved list, which may also hold hidden ones. */
} Marking;

typedef struct {
    const Entry *item, *style;
    Colors colors;
} Augment;

/* One choice of a preference that is a list. */
typedef struct {
    const Preference *list;
    const Json *choice, *level; /* The wardrobe's. `level` is NULL if the list has none. */
} Pick;

struct lk_character {
    atomic_uint references;
    const lk_wardrobe *wardrobe;
    char *json;
    char *shown;  /* For a game, if it is a game's: the same less what is hidden. */
    char *hidden; /* What it holds but cannot show, as JSON: [{key, member, name, why, cause}]. */

    char *name;
    const char *gender, *body_type;
    const Entry *species, *skin_tone, *height, *job, *background;
    Traits traits; /* Of the species, the build and the parts. */
    unsigned zones_under_parts;
    Pixel body_colors[BODY_COLORS];
    Colors mutant_colors, silicon_colors;
    double size;
    lk_outfit outfit;
    bool allows_emissives;
    Marking markings[ZONES][MOST_MARKINGS];
    Augment augments[LIMBS];
    const Entry *implants[MOST_IMPLANTS];
    size_t implant_count;
    double waiting_points[LIMBS];     /* The cost of the implants that are hidden for want of that limb. */
    OutfitItem carried[MOST_CARRIED]; /* What a game's loadout has besides clothing. */
    size_t carried_count;
    const Entry *quirks[MOST_QUIRKS];
    size_t quirk_count;
    bool lists_quirks;  /* Even if as none, in which case a second eye colour brings no quirk with it. */
    char **preferences; /* For each of the wardrobe's: its value as JSON, or NULL. */
    size_t preference_count;
    Pick picks[MOST_PICKS];
    size_t pick_count;
    Choice choices[]; /* For each slot. */
};

/* A range of bytes in a merged text. A value that starts within them came from the patch. */
typedef struct {
    size_t start, end;
} ByteRange;

/* `patched` holds ByteRanges in order, or is NULL on loading. What cannot be shown is warned of on loading,
 * and is refused if a patch gave it. */
const lk_character *character_read(const lk_wardrobe *wardrobe, JsonDocument *save, const Buffer *patched,
                                   lk_error *error);
/* The same from text, without warnings. Frees the text. */
const lk_character *character_from_text(const lk_wardrobe *wardrobe, Buffer *text, const Buffer *patched,
                                        lk_error *error);
/* Frees the text. */
const lk_character *character_change(const lk_character *character, Buffer *patch, lk_error *error);

/* lk_character_change, whatever it costs. */
const lk_character *character_change_freely(const lk_character *character, Span patch, lk_error *error);
/* Takes over `changed`, which may be NULL, and refuses it if it raises the cost past the limit. */
const lk_character *character_if_affordable(const lk_character *character, const lk_character *changed,
                                            lk_error *error);
/* lk_character_wear, whatever it costs. */
const lk_character *character_try_on(const lk_character *character, const Entry *entry, lk_error *error);

/* The name and what is drawn, as an object of preferences in this wardrobe's spelling. It is written from
 * what was understood, so nothing else of the save can be in it. */
void character_write_drawn(const lk_character *character, JsonWriter *writer);
/* The same with every default filled in, and with a key, if only a null one, for each that can be drawn. */
void character_write_seen(const lk_character *character, JsonWriter *writer);

/* The slot's first entry that is drawn and fits any body, or NULL. A game lists "Nude" first. */
const Entry *first_for_anybody(const Slot *slot);
double character_points(const lk_character *character);
/* The whole-image body that it shows as in this outfit, or NULL. */
const Entry *character_body(const lk_character *character, lk_outfit outfit);
/* `limb_named`, with an error. */
int require_limb(const char *name, lk_error *error);

extern const char *const outfit_names[LK_OUTFIT_NAKED + 1];

#endif
