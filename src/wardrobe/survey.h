/* A look that a game made, as pieces. Whatever works on a wardrobe's pieces then works on a game's. */
#ifndef WARDROBE_SURVEY_H
#define WARDROBE_SURVEY_H

#include "wardrobe/pieces.h"

#include <likeness/lineup.h>

struct SurveyRequest {
    const char *character; /* As JSON. */
    lk_outfit outfit;
    uint64_t emptied_slots; /* Whatever the game puts in these is taken off. */
    const lk_trial *trials;
    size_t trial_count;
    bool ignores_height; /* It is one of ours, though the game may have one of that name. */
};

/* All of it lasts as long as its collector. */
struct Survey {
    const lk_appearance *look;
    const Piece *pieces; /* In the order of their places. */
    size_t count;
    const lk_list *chest_filters; /* They have the height, unless the root does. */
    float hat_offset;             /* How far up that height moves a hat, in place of the filters. */
    uint64_t hidden_slots;        /* By what the game put on. */
    uint64_t tried_slots;         /* Of the trials that the game wore by its own rules. */
};

/* `facts` is what the adapter's survey() said of the look (docs/adapters.md). `origins` has a text or
 * NULL for each node, parents first and children list by list. Takes over the reference. */
bool survey_read(Collector *collector, const lk_appearance *look, const Json *facts,
                 const char *const *origins, Survey *survey);

#endif
