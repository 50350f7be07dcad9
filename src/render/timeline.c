#include "render/timeline.h"

#include "appearance/animate.h"
#include "base/bounds.h"
#include "base/hash.h"

#include <math.h>

enum { VISIT_COST = 100, NEXT_STEP_COST = 200 };
#define LONGEST_TIME_MS 1e15

typedef struct Playing {
    TableLink link;
    struct Playing *next;
    const IconState *state;
} Playing;

typedef struct {
    lk_renderer *renderer;
    Table seen;
    Playing *states;
    int64_t period;        /* The common length of the endless loops. */
    int64_t settled_at;    /* When every other animation has ended. */
    int64_t sampled_until; /* When the animate() steps have ended. */
    /* Set while everything that moves has one length and plays one number of times. */
    int64_t shared_pass;
    int shared_plays, mover_count;
} Plan;

int64_t common_period(int64_t period, int64_t loop, int64_t longest) {
    if (period == 0 || MAX(period, loop) >= longest) {
        return MAX(period, loop);
    }
    int64_t divisor = period;
    for (int64_t rest = loop; rest != 0;) {
        int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    int64_t multiple = period / divisor * loop;
    return multiple <= longest ? multiple : MAX(period, loop);
}

static int64_t whole_ms(double ms) {
    return (int64_t)CLAMP(ceil(ms - TIE), 0, LONGEST_TIME_MS);
}

static void add_mover(Plan *plan, double delay, double pass, int plays) {
    if (plays == 0) {
        plan->period = common_period(plan->period, MAX(whole_ms(pass), 1), LONGEST_PERIOD_MS);
    }
    plan->settled_at = MAX(plan->settled_at, whole_ms(delay + pass * plays));
    bool is_alike =
        plan->mover_count++ == 0 || (plan->shared_pass == whole_ms(pass) && plan->shared_plays == plays);
    plan->shared_pass = is_alike ? whole_ms(pass) : 0;
    plan->shared_plays = plays;
}

static bool add_source(void *argument, const Source *source) {
    Plan *plan = argument;
    const IconState *state = source->state;
    uint64_t hash = hash_bytes(&state, sizeof(void *), 0);
    if (!state || state->step_count == 1 || source->is_held || table_find(&plan->seen, hash, NULL, NULL)) {
        return job_spend(plan->renderer, VISIT_COST);
    }
    Playing *playing = arena_take(&plan->renderer->job_arena, sizeof *playing);
    if (!playing || !table_insert(&plan->seen, &playing->link, hash)) {
        return FAIL_MEMORY(plan->renderer->error);
    }
    playing->state = state;
    playing->next = plan->states;
    plan->states = playing;
    add_mover(plan, 0, (double)state_pass_ms(state), state->facts.loop);
    return true;
}

static void add_sequence(void *argument, SequenceTiming timing) {
    Plan *plan = argument;
    add_mover(plan, timing.delay_ms, timing.pass_ms, timing.pass_ms > 0 ? timing.plays : 1);
    plan->shared_pass = 0;
    plan->sampled_until = timing.plays == 0 ? INT64_MAX : MAX(plan->sampled_until, plan->settled_at);
}

/* The first that is above zero too. */
static int64_t next_multiple(int64_t after, int64_t step) {
    return (MAX(after, 0) / step + 1) * step;
}

static int64_t next_change(const Plan *plan, int64_t now) {
    const lk_draw_options *options = &plan->renderer->options;
    int64_t next = options->motion == LK_TURNTABLE ? next_multiple(now, QUARTER_TURN_MS) : INT64_MAX;
    if (now < plan->sampled_until) {
        int64_t sample = ((now + 1) * options->fps + 999) / 1000 * 1000 / options->fps;
        next = MIN(next, MIN(sample, plan->sampled_until));
    }
    for (const Playing *playing = plan->states; playing; playing = playing->next) {
        const IconState *state = playing->state;
        if (state->facts.loop == 0 || now / state_pass_ms(state) < state->facts.loop) {
            next = MIN(next, state_step_end_ms(state, now));
        }
    }
    return next;
}

static int64_t choose_length(const Plan *plan, int *plays) {
    const lk_draw_options *options = &plan->renderer->options;
    int64_t period = plan->period;
    *plays = 0;
    if (options->motion == LK_TURNTABLE) {
        int64_t turn = FACINGS * (int64_t)QUARTER_TURN_MS;
        period = next_multiple(MIN(period, LONGEST_PERIOD_MS) - 1, turn);
    } else if (plan->shared_pass > 0 && !(plan->states->state->facts.rewind && plan->shared_plays > 0)) {
        *plays = plan->shared_plays;
        return plan->shared_pass;
    }
    if (period == 0) {
        /* One more frame shows where it all ends. */
        *plays = 1;
        return plan->settled_at + 1000 / options->fps;
    }
    return next_multiple(MIN(plan->settled_at, LONGEST_PERIOD_MS) - 1, period);
}

static bool list_frames(const Plan *plan, Timeline *timeline) {
    lk_renderer *renderer = plan->renderer;
    int64_t *starts = arena_take(&renderer->job_arena, (MAX_STATE_FRAMES + 1) * sizeof *starts);
    if (!starts) {
        return FAIL_MEMORY(renderer->error);
    }
    *timeline = (Timeline){.starts = starts};
    int64_t length = choose_length(plan, &timeline->plays);
    for (starts[0] = 0; starts[timeline->frames] < length; timeline->frames++) {
        if (timeline->frames == MAX_STATE_FRAMES) {
            return FAIL(renderer->error, LK_ERROR_LIMIT, "the animation is past the limit of %d frames",
                        MAX_STATE_FRAMES);
        }
        if (!job_spend(renderer, (double)plan->seen.count * NEXT_STEP_COST)) {
            return false;
        }
        int64_t next = next_change(plan, starts[timeline->frames]);
        starts[timeline->frames + 1] = MIN(next, length);
    }
    return true;
}

bool timeline_plan(lk_renderer *renderer, const lk_appearance *look, const Scene *scene, const Scene *glow,
                   Timeline *timeline) {
    Plan plan = {.renderer = renderer};
    bool done = true;
    for (int i = 0; done && i < FACINGS; i++) {
        done = visit_sources(scene->facings[i], add_source, &plan) &&
               visit_sources(glow->facings[i], add_source, &plan);
    }
    visit_sequences(look, add_sequence, &plan);
    /* Estimating a frame takes sampling it, so that much is estimated first. */
    done = done && list_frames(&plan, timeline) &&
           (!(look->holds & HOLDS_STEPS) || job_spend(renderer, timeline->frames * sampling_cost(look)));
    table_free(&plan.seen);
    return done;
}
