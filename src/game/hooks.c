#include "game/hooks.h"

#include "base/json_writer.h"
#include "character/character.h"
#include "game/rebuild.h"
#include "game/survey.h"

static const lk_appearance *dress(const GameHooks *base, lk_context *context, const lk_character *character,
                                  const lk_dress_options *options, lk_error *error) {
    const WorldHooks *hooks = (const WorldHooks *)base;
    Buffer request = {0};
    JsonWriter writer = {.out = &request};
    json_open(&writer, '{');
    json_write_key(&writer, "character");
    json_write_raw(&writer, character->shown);
    json_write_text_member(&writer, "outfit", outfit_names[options->outfit]);
    json_close(&writer, '}');
    const lk_appearance *look = buffer_finish(&request, error)
                                    ? game_rebuild(hooks->world, context, (Span){request.data, request.size},
                                                   &options->warnings, error)
                                    : NULL;
    buffer_free(&request);
    return look;
}

static bool survey(const GameHooks *base, Collector *collector, const SurveyRequest *survey_request,
                   Survey *result) {
    return game_survey(((const WorldHooks *)base)->world, collector, survey_request, result);
}

void world_hooks_init(WorldHooks *hooks, World *world, lk_context *context) {
    *hooks = (WorldHooks){{.dress = dress, .survey = survey}, world, context};
}

void world_hooks_free(WorldHooks *hooks) {
    *hooks = (WorldHooks){0};
}
