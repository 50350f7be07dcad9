/* What the dark and animation add to a preview's drawing, and the dark to a finished picture. */
#include "support/looks.h"

#include <stdio.h>

typedef struct {
    lk_renderer *renderer;
    const lk_appearance *look;
    bool lights_off, still;
} Request;

/* The drawing is released each time, so none is answered from memory. */
static bool preview(void *state, lk_error *error) {
    const Request *request = state;
    lk_preview_options options = {
        .size = sizeof options, .lights_off = request->lights_off, .still = request->still};
    lk_bytes json = {0};
    const lk_drawing *drawing = lk_preview(request->renderer, request->look, &options, error);
    bool done = drawing && lk_drawing_json(drawing, NULL, &json, error);
    lk_bytes_free(&json);
    lk_drawing_release(drawing);
    return done;
}

static bool picture(void *state, lk_error *error) {
    const Request *request = state;
    lk_draw_options options = {.size = sizeof options,
                               .lights = request->lights_off ? LK_LIGHTS_OFF : LK_LIGHTS_ON};
    lk_bytes png = {0};
    bool done = lk_draw_encoded(request->renderer, request->look, &options, LK_FORMAT_PNG, &png, error);
    lk_bytes_free(&png);
    return done;
}

static void print_lit_and_dark(Work *work, Request request) {
    double lit = best_us(work, &request);
    request.lights_off = true;
    double dark = best_us(work, &request);
    printf(" %8.1f %8.1f %5.1fx", lit, dark, dark / lit);
}

static void measure(Subject *subject) {
    Request request = {subject->renderer, subject_parse(subject), .still = true};
    printf("%-20s", subject->name);
    print_lit_and_dark(preview, request);
    request.still = false;
    printf(" %8.1f", best_us(preview, &request));
    print_lit_and_dark(picture, request);
    putchar('\n');
    lk_appearance_release(request.look);
}

int main(int argc, char **argv) {
    return for_each_look(argc, argv,
                         "CPU us                drawing     dark  ratio animated  picture     dark  ratio",
                         measure);
}
