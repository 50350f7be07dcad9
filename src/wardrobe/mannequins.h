/* Bodies that a game dresses only so that an editor's sheets can be cut from them. */
#ifndef WARDROBE_MANNEQUINS_H
#define WARDROBE_MANNEQUINS_H

#include "wardrobe/survey.h"

/* Each is dressed when first needed, and lasts as long as the collector. Zero it. */
typedef struct Mannequin Mannequin;
typedef struct {
    Mannequin *first;
    Survey marked;
    bool has_tried_all_markings;
} Mannequins;

/* A bare body that has this brand or augment on this zone. A NULL style is the species' own limbs. The survey
 * is empty if the game fails to dress it, and NULL if memory runs out. */
const Survey *survey_style(Mannequins *mannequins, Collector *collector, const Entry *style, Zone zone,
                           Traits traits);
/* The same with this marking on this zone. Ask in the wardrobe's order, and for one zone. */
const Survey *survey_marking(Mannequins *mannequins, Collector *collector, const Entry *marking, Zone zone,
                             Traits traits);

#endif
