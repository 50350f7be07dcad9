/* Drawings a second by the clock, on one thread and on two that share a context. It needs two idle cores. */
#include "base/thread.h"
#include "base/util.h"
#include "support/looks.h"

#include <stdio.h>

enum { MOST_THREADS = 2, LOOKS_EACH = 2000, ROUNDS = 7 };

typedef struct {
    _Alignas(128) Subject subject;
    uint32_t color;
    Thread thread;
} Drawer;

static void *draw_many(void *argument) {
    Drawer *drawer = argument;
    for (int i = 0; i < LOOKS_EACH; i++) {
        subject_draw_afresh(&drawer->subject, &drawer->color);
    }
    return NULL;
}

static double looks_a_second(Drawer *drawers, int count) {
    double start = monotonic_seconds();
    for (int i = 0; i < count; i++) {
        must(thread_start(&drawers[i].thread, draw_many, &drawers[i]),
             (&(lk_error){LK_ERROR_SYSTEM, "cannot start a thread"}));
    }
    for (int i = 0; i < count; i++) {
        thread_join(drawers[i].thread);
    }
    return count * LOOKS_EACH / (monotonic_seconds() - start);
}

static void measure(Subject *subject) {
    lk_error error;
    Drawer drawers[MOST_THREADS];
    for (uint32_t i = 0; i < MOST_THREADS; i++) {
        Subject own = {subject->context, lk_renderer_new(subject->context, &error), subject->name, {0}};
        buffer_append(&own.json, subject->json.data, subject->json.size);
        must(own.renderer && buffer_finish(&own.json, &error), &error);
        drawers[i] = (Drawer){.subject = own, .color = i << 23};
    }
    double best[MOST_THREADS] = {0};
    for (int i = 0; i < ROUNDS * MOST_THREADS; i++) {
        double rate = looks_a_second(drawers, 1 + i % MOST_THREADS);
        best[i % MOST_THREADS] = MAX(best[i % MOST_THREADS], rate);
    }
    printf("%-20s %10.0f %12.0f %5.2fx\n", subject->name, best[0], best[1], best[1] / best[0]);
    for (int i = 0; i < MOST_THREADS; i++) {
        lk_renderer_free(drawers[i].subject.renderer);
        buffer_free(&drawers[i].subject.json);
    }
}

int main(int argc, char **argv) {
    return for_each_look(argc, argv, "Looks a second       one thread  two threads  ratio", measure);
}
