#include "game/survey.h"

#include "character/character.h"
#include "game/rebuild.h"
#include "spriter/trials.h"

#include <stdio.h>

typedef struct {
    World *world;
    Collector *collector;
    const lk_appearance *look;
    Buffer facts;
    Buffer origins; /* Of texts in the collector's arena. */
} Answer;

static void write_request(JsonWriter *writer, const lk_wardrobe *wardrobe,
                          const SurveyRequest *survey_request) {
    json_open(writer, '{');
    json_write_key(writer, "character");
    json_write_raw(writer, survey_request->character);
    json_write_text_member(writer, "outfit", outfit_names[survey_request->outfit]);
    json_write_boolean_member(writer, "ignore_height", survey_request->ignores_height);
    json_open_member(writer, "emptied", '[');
    for (size_t i = 0; i < wardrobe->slot_count; i++) {
        if (survey_request->emptied_slots & BIT(i)) {
            json_write_text(writer, wardrobe->slots[i].id);
        }
    }
    json_close(writer, ']');
    json_open_member(writer, "try_on", '[');
    for (const lk_trial *trial = survey_request->trials;
         trial && trial < survey_request->trials + survey_request->trial_count; trial++) {
        Pixel color = OPAQUE_WHITE;
        json_open(writer, '{');
        json_write_text_member(writer, "slot", wardrobe_slot(wardrobe, trial->slot)->id);
        json_write_text_member(writer, "state", trial->state ? trial->state : "");
        if (trial->color && color_parse(trial->color, &color, &(bool){false}, NULL)) {
            json_write_key(writer, "color");
            json_write_color(writer, color);
        }
        json_close(writer, '}');
    }
    json_close(writer, ']');
    json_close(writer, '}');
}

static void add_origins(Answer *answer, const Look *look, const lk_appearance *node) {
    Origin origin;
    const char *kept = NULL;
    if (!is_holder(node) && look_find_origin(look, node, &origin)) {
        char text[PATH_SIZE];
        (void)snprintf(text, sizeof text, "%s:%u", origin.file, (unsigned)origin.line);
        kept = arena_text(&answer->collector->arena, text, strlen(text));
        answer->origins.failed |= !kept;
    }
    buffer_append(&answer->origins, (const void *)&kept, sizeof kept);
    for (int which = 0; which < CHILD_LISTS; which++) {
        for (size_t i = 0; i < list_count(node->children[which]); i++) {
            add_origins(answer, look, list_at(node->children[which], i));
        }
    }
}

static bool read_answer(void *state, Vm *vm, Value result, lk_error *error) {
    Answer *answer = state;
    const List *pair = as_list(result);
    if (!pair || pair->count != 2 || !as_text(pair->items[1])) {
        return FAIL(error, LK_ERROR_INPUT, "the adapter's survey() must give a look and a text of JSON");
    }
    buffer_append_text(&answer->facts, as_text(pair->items[1])->bytes);
    Look look;
    if (look_take(vm, pair->items[0], LOOK_SETTLED, &look)) {
        add_origins(answer, &look, look.appearance);
        answer->look = keep_look(answer->world, vm, &look, answer->collector->context, error);
    }
    look_release(vm, &look);
    return answer->look && buffer_finish(&answer->facts, error) && buffer_finish(&answer->origins, error);
}

bool game_survey(World *world, Collector *collector, const SurveyRequest *survey_request, Survey *survey) {
    const char *icons[MOST_TRIALS];
    for (size_t i = 0; i < survey_request->trial_count; i++) {
        icons[i] = survey_request->trials[i].icon;
    }
    Buffer request = {0};
    write_request(&(JsonWriter){.out = &request}, collector->wardrobe, survey_request);
    bool done = buffer_finish(&request, collector->error);
    WorldJob job = {"survey",
                    {request.data, request.size},
                    icons,
                    survey_request->trial_count,
                    .is_dressing = true,
                    .errors = collector->warnings ? *collector->warnings : (lk_warnings){0}};
    Answer answer = {.world = world, .collector = collector};
    JsonDocument facts = {.name = "the adapter's survey()"};
    done = done && world_run(world, &job, read_answer, &answer, collector->error) &&
           json_parse(&facts, (Span){answer.facts.data, answer.facts.size}, collector->error) &&
           survey_read(collector, record_retain(answer.look), facts.root,
                       (const char *const *)answer.origins.data, survey);
    record_release(answer.look);
    json_free(&facts);
    buffer_free(&answer.facts);
    buffer_free(&answer.origins);
    buffer_free(&request);
    return done;
}
