/* What a character may wear, and why not. The reader enforces these, and an editor is told of them. */
#ifndef CHARACTER_RULES_H
#define CHARACTER_RULES_H

#include "character/character.h"

typedef enum {
    ALLOWED,
    /* These hold for every entry that could go in the place. */
    NO_SUCH_PART,
    TAKES_NO_STYLE,
    ZONE_IS_FULL,
    TOO_MANY_QUIRKS,
    NO_ROOM,
    /* These are about one entry. */
    UNSUITED,
    WRONG_PLACE,
    NO_DIGITIGRADE_FORM,
    NOT_FOR_DIGITIGRADE,
    NOT_OFFERED,
    ALREADY_WORN,
    HAS_RIVAL,
    TOO_COSTLY,
} Rule;

typedef struct {
    Rule rule;
    const char *about; /* The limb, the zone or the rival that its wording names. */
    const Entry *rival;
    double points, budget;
} Objection;

#define NO_OBJECTION ((Objection){.rule = ALLOWED})

typedef struct {
    char text[240];
} Wording;

/* Such as "Peg has no digitigrade form". Without a name it begins "it". */
Wording objection_wording(Objection objection, const char *name);
/* The same as a sentence, for a player. */
Wording objection_sentence(Objection objection, const char *name);
/* Fails with that sentence, unless it is allowed. */
bool check_objection(Objection objection, const char *name, lk_error *error);

/* In each of these, a NULL entry asks about the place alone. Each needs the body and the slots to have been
 * read. A style, an implant and an absent zone need the limbs' augments too. */
Objection objection_to_entry(const lk_character *character, const Entry *entry, const Slot *slot);
Objection objection_to_augment(const lk_character *character, const Entry *item, int limb);
/* NOT_OFFERED comes last, and stops only a new choice: a finish that is saved is still worn. */
Objection objection_to_style(const lk_character *character, const Entry *style, int limb);
/* The same, whatever augment the limb has. */
Objection objection_to_style_alone(const lk_character *character, const Entry *style, int limb);
Objection objection_to_implant(const lk_character *character, const Entry *implant);
Objection objection_to_marking(const lk_character *character, const Entry *marking, Zone zone,
                               const Marking *others, size_t count);
/* Beside those that it has. */
Objection objection_to_quirk(const lk_character *character, const Entry *quirk);
/* These three stop only a new choice. A marking on an absent zone is worn, and waits for the limb. */
Objection objection_to_zone(const lk_character *character, Zone zone);
Objection objection_to_points(const lk_character *character, double points);
Objection objection_to_carrying(const lk_character *character, const Entry *item);

/* A new choice, with its cost. Here a NULL entry takes off what is there. */
Objection objection_to_augmenting(const lk_character *character, const Entry *item, int limb);
Objection objection_to_implanting(const lk_character *character, const Entry *implant, const char *slot);

/* The presets are the wardrobe's marking sets, or if it has none, the markings that cover enough zones. One
 * goes on those of its zones that the body has. */
Kind preset_kind(const lk_wardrobe *wardrobe);
bool is_marking_preset(const Entry *entry);
/* What it puts on one zone, lowest first. Returns how many. */
size_t preset_markings(const Entry *preset, Zone zone, const Entry *markings[MOST_MARKINGS]);
/* "key": {"zone": [ids]}, for each zone that it marks. */
void write_preset_markings(JsonWriter *writer, const char *key, const Entry *preset);
unsigned preset_zones(const lk_character *character, const Entry *preset);
Objection objection_to_preset(const lk_character *character, const Entry *preset);

/* Whether its legs are digitigrade and its own, not a taur's. */
bool has_digitigrade_legs(const lk_character *character);
/* A hand is its arm's. NO_LIMB for NO_ZONE. */
int limb_of_zone(Zone zone);
size_t marking_count(const lk_character *character, Zone zone);
/* NULL if the slot is empty. */
const Entry *implant_in(const lk_character *character, const char *slot);

/* "Left Arm", "Left Hand" and so on. */
extern const char *const zone_titles[ZONES];

#endif
