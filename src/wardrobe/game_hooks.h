/* What dresses a wardrobe's characters in place of its sprites: a game's own code. src/game fills in these
 * pointers and passes them to wardrobe_load_for. */
#ifndef WARDROBE_GAME_HOOKS_H
#define WARDROBE_GAME_HOOKS_H

#include <likeness/character.h>

typedef struct GameHooks GameHooks;
typedef struct Collector Collector;
typedef struct Survey Survey;
typedef struct SurveyRequest SurveyRequest;

struct GameHooks {
    const lk_appearance *(*dress)(const GameHooks *hooks, lk_context *context, const lk_character *character,
                                  const lk_dress_options *options, lk_error *error);
    /* The same look as pieces, into which ours can be put (wardrobe/survey.h). */
    bool (*survey)(const GameHooks *hooks, Collector *collector, const SurveyRequest *request,
                   Survey *survey);
    /* Reports the faults of the game's own sprites. */
    bool (*check)(const lk_wardrobe *wardrobe, lk_context *context, const lk_warnings *faults,
                  lk_error *error);
    /* Called when its wardrobe is freed. */
    void (*close)(GameHooks *hooks);
};

/* lk_wardrobe_load, where the `json` of the options is a game's listing. Takes over the hooks. */
lk_wardrobe *wardrobe_load_for(GameHooks *hooks, const lk_wardrobe_options *options, lk_error *error);
/* NULL if its sprites dress its characters. */
GameHooks *wardrobe_hooks(const lk_wardrobe *wardrobe);

#endif
