/* Times each stage on the way from a look's text to its four-facing PNG. */
#include "appearance/look_read.h"
#include "icon/export.h"
#include "render/scene.h"
#include "support/looks.h"

#include <stdio.h>

typedef struct {
    Subject *subject;
    JsonDocument document;
    const lk_appearance *look;
    Scene scene;
    lk_picture *picture;
    Buffer png;
} Stages;

static bool parse(void *state, lk_error *error) {
    Stages *stages = state;
    const Buffer *json = &stages->subject->json;
    return json_parse(&stages->document, (Span){json->data, json->size}, error);
}

/* Nothing else holds the look yet, so every node is new and is recycled again. */
static bool intern_and_release(void *state, lk_error *error) {
    Stages *stages = state;
    Arena scratch = {0};
    LookReader reader = {&stages->subject->context->interner, &stages->document, &scratch, .error = error};
    const lk_appearance *look = read_look(&reader, stages->document.root, NULL);
    lk_appearance_release(look);
    arena_free(&scratch);
    return look != NULL;
}

/* Leaves its job open, for the scene is the next stage's input. */
static bool walk(void *state, lk_error *error) {
    Stages *stages = state;
    lk_renderer *renderer = stages->subject->renderer;
    job_finish(renderer);
    return job_start(renderer, NULL, error) && scene_build(renderer, stages->look, &stages->scene) &&
           scene_estimate(renderer, &stages->scene, stages->scene.bounds, 1, 0);
}

static bool raster(void *state, lk_error *error) {
    Stages *stages = state;
    lk_renderer *renderer = stages->subject->renderer;
    Rect canvas = stages->scene.bounds;
    lk_picture_info info = {
        .height = rect_height(canvas), .facings = FACINGS, .facing_width = rect_width(canvas), .frames = 1};
    renderer->error = error;
    lk_picture_free(stages->picture);
    stages->picture = picture_new(&info, 1, error);
    bool done = stages->picture != NULL;
    for (int facing = 0; done && facing < FACINGS; facing++) {
        Image cell = image_placed(picture_cell(stages->picture, 0, facing), canvas.left, canvas.top);
        cell.premultiplied = true;
        done = scene_draw(renderer, &stages->scene, facing, (Moment){0}, &cell);
    }
    if (done) {
        straighten(&renderer->painter, &stages->picture->sheet);
    }
    return done;
}

static bool encode(void *state, lk_error *error) {
    Stages *stages = state;
    buffer_clear(&stages->png);
    return encode_png_fast(&stages->subject->renderer->encoder, &stages->picture->sheet, &stages->png, error);
}

/* All of it through the public API, as a check on the sum. */
static bool whole(void *state, lk_error *error) {
    const Subject *subject = state;
    const lk_appearance *look = subject_parse(subject);
    lk_bytes png = {0};
    bool done = lk_draw_encoded(subject->renderer, look, NULL, LK_FORMAT_PNG, &png, error);
    lk_bytes_free(&png);
    lk_appearance_release(look);
    return done;
}

static void measure(Subject *subject) {
    lk_error error;
    Stages stages = {.subject = subject};
    double whole_us = best_us(whole, subject);
    printf("%-20s %7.1f", subject->name, best_us(parse, &stages));
    printf(" %7.1f", best_us(intern_and_release, &stages));

    const lk_appearance *look = subject_parse(subject);
    stages.look = lk_appearance_at(look, 0, &error);
    must(stages.look && job_start(subject->renderer, NULL, &error), &error);
    printf(" %7.1f", best_us(walk, &stages));
    printf(" %7.1f", best_us(raster, &stages));
    printf(" %7.1f", best_us(encode, &stages));
    printf(" %7.1f %7zu %7zu\n", whole_us, subject->json.size, stages.png.size);

    job_finish(subject->renderer);
    buffer_free(&stages.png);
    lk_picture_free(stages.picture);
    lk_appearance_release(stages.look);
    lk_appearance_release(look);
    json_free(&stages.document);
}

int main(int argc, char **argv) {
    return for_each_look(
        argc, argv, "CPU us                 parse  intern    walk  raster  encode   whole  JSON B   PNG B",
        measure);
}
