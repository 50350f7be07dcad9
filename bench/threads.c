/* Drawings a second by the clock, on one thread and on two that share a context. Two that share nothing show
 * what the machine can give. The three take short turns, and the best of each counts, which is one that other
 * load left alone. */
#include "base/thread.h"
#include "base/util.h"
#include "support/looks.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

enum { WARMING_LOOKS = 5, LOOKS_EACH = 20, ROUNDS = 200 };

typedef struct {
    _Alignas(128) Subject subject;
    uint32_t color;
    Thread thread;
    atomic_int *unready;
    double started_at, ended_at;
} Drawer;

static void *draw_many(void *argument) {
    Drawer *drawer = argument;
    for (int i = 0; i < WARMING_LOOKS; i++) {
        subject_draw_afresh(&drawer->subject, &drawer->color);
    }
    for (atomic_fetch_sub(drawer->unready, 1); atomic_load(drawer->unready) > 0;) {
    }
    drawer->started_at = monotonic_seconds();
    for (int i = 0; i < LOOKS_EACH; i++) {
        subject_draw_afresh(&drawer->subject, &drawer->color);
    }
    drawer->ended_at = monotonic_seconds();
    return NULL;
}

static Drawer drawer_in(lk_context *context, const Subject *subject, uint32_t color) {
    lk_error error;
    Subject own = {.context = context, .renderer = lk_renderer_new(context, &error), .name = subject->name};
    buffer_append(&own.json, subject->json.data, subject->json.size);
    must(own.renderer && buffer_finish(&own.json, &error), &error);
    subject_draw_afresh(&own, &color);
    return (Drawer){.subject = own, .color = color};
}

static double seconds_a_look(Drawer *drawers, int count) {
    atomic_int unready = count;
    for (int i = 0; i < count; i++) {
        drawers[i].unready = &unready;
        must(thread_start(&drawers[i].thread, draw_many, &drawers[i]),
             (&(lk_error){LK_ERROR_SYSTEM, "cannot start a thread"}));
    }
    double start = INFINITY;
    double end = 0;
    for (int i = 0; i < count; i++) {
        thread_join(drawers[i].thread);
        start = MIN(start, drawers[i].started_at);
        end = MAX(end, drawers[i].ended_at);
    }
    return (end - start) / (count * LOOKS_EACH);
}

static void measure(Subject *subject) {
    lk_error error;
    lk_context *other = lk_context_new(subject->options, &error);
    must(other, &error);
    Drawer drawers[] = {drawer_in(subject->context, subject, 0),
                        drawer_in(subject->context, subject, 1 << 23), drawer_in(other, subject, 0)};
    double alone = INFINITY;
    double sharing = INFINITY;
    double apart = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        alone = fmin(alone, seconds_a_look(drawers, 1));
        sharing = fmin(sharing, seconds_a_look(drawers, 2));
        apart = fmin(apart, seconds_a_look(drawers + 1, 2));
    }
    printf("%-20s %10.0f %12.0f %5.2fx %15.2fx\n", subject->name, 1 / alone, 1 / sharing, alone / sharing,
           alone / apart);
    for (size_t i = 0; i < COUNT_OF(drawers); i++) {
        lk_renderer_free(drawers[i].subject.renderer);
        buffer_free(&drawers[i].subject.json);
    }
    lk_context_free(other);
}

int main(int argc, char **argv) {
    return for_each_look(argc, argv, "Looks a second       one thread  two threads  ratio  sharing nothing",
                         measure);
}
