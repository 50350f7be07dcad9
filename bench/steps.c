/* The cost of an animate() step as a node gets more of them. Each column should stay level. */
#include "base/bounds.h"
#include "base/buffer.h"
#include "support/measure.h"

#include <likeness/likeness.h>
#include <stdio.h>

typedef enum { CHAINED, PARALLEL, TAGGED, ONE_TAG, KINDS } Kind;

typedef struct {
    lk_context *context;
    Buffer json;
    int count;
} Script;

static void write_steps(Buffer *json, Kind kind, int count) {
    buffer_clear(json);
    buffer_append_text(json, "{\"animate\": [");
    for (int i = 0; i < count; i++) {
        buffer_print(json, "%s{\"time\": 10, \"pixel_x\": %d", i ? ", " : "", i);
        if (kind == PARALLEL) {
            buffer_append_text(json, ", \"flags\": \"ANIMATION_PARALLEL\"");
        } else if (kind != CHAINED) {
            buffer_print(json, ", \"tag\": \"tag%d\"", kind == TAGGED ? i : 0);
        }
        buffer_append_text(json, "}");
    }
    buffer_append_text(json, "]}");
}

static bool parse_and_sample(void *state, lk_error *error) {
    const Script *script = state;
    const lk_appearance *look =
        lk_appearance_parse(script->context, script->json.data, script->json.size, NULL, error);
    const lk_appearance *moment = look ? lk_appearance_at(look, 500, error) : NULL;
    lk_appearance_release(moment);
    lk_appearance_release(look);
    return moment != NULL;
}

static bool add_by_calls(void *state, lk_error *error) {
    const Script *script = state;
    const lk_appearance *target = lk_appearance_new(script->context, NULL, "target", error);
    lk_object *object = target ? lk_object_new(script->context, NULL, error) : NULL;
    bool done = object != NULL;
    for (int i = 0; done && i < script->count; i++) {
        lk_step_options options = {.size = sizeof options, .time = i};
        done = lk_object_animate(object, target, &options, error);
    }
    const lk_appearance *look = done ? lk_object_appearance(object, error) : NULL;
    lk_appearance_release(look);
    lk_object_free(object);
    lk_appearance_release(target);
    return look != NULL;
}

int main(void) {
    lk_error error;
    Script script = {.context = lk_context_new(NULL, &error)};
    must(script.context, &error);
    puts("CPU us a step   chained  parallel    tagged   one tag     calls");
    for (int count = 64; count <= MAX_NODE_STEPS; count *= 8) {
        printf("%7d steps", count);
        for (Kind kind = 0; kind < KINDS; kind++) {
            write_steps(&script.json, kind, count);
            must(buffer_finish(&script.json, &error), &error);
            printf(" %9.2f", best_us(parse_and_sample, &script) / count);
        }
        script.count = count;
        printf(" %9.2f\n", best_us(add_by_calls, &script) / count);
    }
    buffer_free(&script.json);
    lk_context_free(script.context);
    return 0;
}
