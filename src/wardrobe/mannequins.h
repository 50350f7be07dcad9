/* Bodies that a game dresses only so that an editor's sheets can be cut from them. */
#ifndef WARDROBE_MANNEQUINS_H
#define WARDROBE_MANNEQUINS_H

#include "wardrobe/survey.h"

/* Each is dressed when first needed, and lasts as long as the collector. Zero it. */
typedef struct Mannequin Mannequin;
typedef struct {
    Mannequin *first;
} Mannequins;

/* A bare body that has this brand or augment on this zone. A NULL style is the species' own limbs. The survey
 * is empty if the game fails to dress it, and NULL if memory runs out. */
const Survey *survey_style(Mannequins *mannequins, Collector *collector, const Entry *style, Zone zone,
                           Traits traits);
/* A bare body with every marking of this zone at once. */
bool survey_markings(Collector *collector, Zone zone, Traits traits, Survey *survey);

#endif
