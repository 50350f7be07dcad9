/* The adapter's survey(): a character's look, with what each overlay is and the line that made it. */
#ifndef GAME_SURVEY_H
#define GAME_SURVEY_H

#include "game/world.h"
#include "wardrobe/survey.h"

bool game_survey(World *world, Collector *collector, const SurveyRequest *survey_request, Survey *survey);

#endif
