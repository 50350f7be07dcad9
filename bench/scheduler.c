/* Simulates a game whose players all use character setup, with and without the scheduler, and prints the
 * result beside the figures that Meridian-Rift published. Only the last table is measured. */
#include "base/error.h"
#include "base/hash.h"
#include "base/util.h"
#include "support/measure.h"

#include <likeness/likeness.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PLAYERS = 200, MOST_CLICKS = 20, CLICKING_TICKS = 400, THREADS = 4 };

static const double TICK_MS = 50;
static const double TICK_LIMIT_MS = 49;
static const double OTHER_WORK_MS = 2;
static const double WALK_MS = 3;
static const double THREAD_MS = 11.7;

typedef struct {
    int players, period_ticks, clicks; /* For each player. */
    const char *published_with, *published_without;
} Load;

typedef struct {
    double clicked_at[MOST_CLICKS];
    double drawn_at[MOST_CLICKS]; /* When a job that covers the click ends, or 0. */
    int clicks, started, answered;
    int first_tick;
    lk_ticket ticket;
} Player;

typedef struct {
    Load load;
    double rebuild_ms;
    const lk_drawing *drawing;
    lk_scheduler *scheduler; /* NULL to rebuild and draw inside each action. */
    double now;
    double thread_free_at[THREADS];
    Player players[MOST_PLAYERS];
    double latencies[MOST_PLAYERS * MOST_CLICKS];
    int answered;
} Game;

typedef struct {
    double median_ms, last_ms, stretch;
} Outcome;

static void start_drawing(Game *game, Player *player) {
    double *soonest = game->thread_free_at;
    for (int i = 1; i < THREADS; i++) {
        soonest = game->thread_free_at[i] < *soonest ? &game->thread_free_at[i] : soonest;
    }
    game->now += WALK_MS;
    *soonest = MAX(*soonest, game->now) + THREAD_MS;
    while (player->started < player->clicks) {
        player->drawn_at[player->started++] = *soonest;
    }
}

static void collect(Game *game, Player *player) {
    lk_error error;
    int before = player->answered;
    while (player->answered < player->started && player->drawn_at[player->answered] <= game->now) {
        game->latencies[game->answered++] = game->now - player->clicked_at[player->answered++];
    }
    if (game->scheduler && player->answered > before) {
        must(lk_scheduler_finish(game->scheduler, player->ticket, game->drawing, NULL, game->now, &error),
             &error);
    }
}

static void click(Game *game, int window, double clicked_at) {
    Player *player = &game->players[window];
    lk_error error;
    player->clicked_at[player->clicks++] = clicked_at;
    if (!game->scheduler) {
        game->now += game->rebuild_ms;
        start_drawing(game, player);
    } else if (!lk_scheduler_change(game->scheduler, (uint64_t)window, game->now)) {
        must(lk_scheduler_open(game->scheduler, (uint64_t)window, 0, game->now, &error), &error);
    }
}

static void run_pass(Game *game, double limit) {
    lk_scheduler_begin_pass(game->scheduler, game->now);
    for (lk_task task;
         lk_scheduler_next(game->scheduler, game->now, limit - game->now, limit - game->now, &task);) {
        if (task.kind == LK_TASK_DRAW) {
            game->now += game->rebuild_ms;
            lk_scheduler_rebuilt(game->scheduler, task.ticket, game->rebuild_ms, game->now);
            game->players[task.ticket.window].ticket = task.ticket;
            start_drawing(game, &game->players[task.ticket.window]);
        }
    }
}

/* A tick that runs over delays the next, and the game never catches up. */
static void run_tick(Game *game, int tick) {
    double began_at = game->now;
    for (int i = 0; i < game->load.players; i++) {
        collect(game, &game->players[i]);
    }
    game->now += OTHER_WORK_MS;
    for (int i = 0; i < game->load.players; i++) {
        const Player *player = &game->players[i];
        if (player->clicks < game->load.clicks &&
            tick == player->first_tick + player->clicks * game->load.period_ticks) {
            click(game, i, began_at);
        }
    }
    if (game->scheduler) {
        run_pass(game, began_at + TICK_LIMIT_MS);
    }
    game->now = MAX(game->now, began_at + TICK_MS);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Outcome simulate(Load load, double rebuild_ms, const lk_drawing *drawing, bool is_scheduled) {
    static Game game;
    lk_error error;
    game = (Game){.load = load, .rebuild_ms = rebuild_ms, .drawing = drawing};
    if (is_scheduled) {
        game.scheduler = lk_scheduler_new(NULL, &error);
        must(game.scheduler, &error);
    }
    for (int i = 0; i < load.players; i++) {
        game.players[i].first_tick = (int)(hash_bytes(&i, sizeof i, 0) % (uint64_t)load.period_ticks);
    }
    Outcome outcome = {0};
    for (int tick = 0; tick < CLICKING_TICKS || game.answered < load.players * load.clicks; tick++) {
        must(tick < 100 * CLICKING_TICKS || FAIL(&error, LK_ERROR_INPUT, "a click was never drawn"), &error);
        run_tick(&game, tick);
        outcome.stretch =
            tick == CLICKING_TICKS - 1 ? game.now / (CLICKING_TICKS * TICK_MS) : outcome.stretch;
    }
    lk_scheduler_free(game.scheduler);
    outcome.last_ms = game.latencies[game.answered - 1];
    qsort(game.latencies, (size_t)game.answered, sizeof(double), compare);
    outcome.median_ms = game.latencies[game.answered / 2];
    return outcome;
}

static void print_simulation(double rebuild_ms, const lk_drawing *drawing) {
    static const Load loads[] = {{1, 60, 7, "52-88 ms 1.00-1.05x", "51-101 ms"},
                                 {20, 60, 7, "52-88 ms 1.00-1.05x", "51-101 ms"},
                                 {50, 60, 7, "900 ms 1.03x", "140 ms 1.31x"},
                                 {100, 20, 20, "3400 ms 1.02x", "2500 ms 4.6x"},
                                 {200, 20, 20, "8700 ms 1.08x", "58000 ms 8.5x"}};
    printf("SIMULATION: median click to drawing, and tick stretch. Rebuilds of %g ms, ticks of %g ms.\n",
           rebuild_ms, TICK_MS);
    printf("Players  Every %16s %21s %18s %15s\n", "With scheduler", "(published)", "Without", "(published)");
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        Outcome with = simulate(loads[i], rebuild_ms, drawing, true);
        Outcome without = simulate(loads[i], rebuild_ms, drawing, false);
        printf("%7d %4g s %7.0f ms %4.2fx %21s %9.0f ms %4.2fx %15s\n", loads[i].players,
               loads[i].period_ticks * TICK_MS / 1000, with.median_ms, with.stretch, loads[i].published_with,
               without.median_ms, without.stretch, loads[i].published_without);
    }
    Outcome slider = simulate((Load){1, 1, 10, NULL, NULL}, rebuild_ms, drawing, true);
    printf(
        "A slider dragged for ten ticks is answered %.0f ms after its last change (published: about 300).\n",
        slider.last_ms);
}

typedef struct {
    lk_scheduler *scheduler;
    const lk_drawing *drawing;
    uint64_t windows, turn;
    double now;
} Server;

static bool drain(Server *server, lk_error *error) {
    lk_drawing_label label = {.size = sizeof label, .slot = (int)(server->turn / server->windows % 2) + 1};
    bool done = true;
    lk_scheduler_begin_pass(server->scheduler, server->now);
    for (lk_task task;
         done && lk_scheduler_next(server->scheduler, server->now, INFINITY, INFINITY, &task);) {
        if (task.kind == LK_TASK_DRAW) {
            lk_scheduler_rebuilt(server->scheduler, task.ticket, 0.1, server->now);
            done = lk_scheduler_finish(server->scheduler, task.ticket, server->drawing, &label, server->now,
                                       error);
        }
    }
    return done;
}

static bool change_one(void *state, lk_error *error) {
    Server *server = state;
    server->now += 1000;
    lk_scheduler_change(server->scheduler, server->turn++ % server->windows, server->now);
    return drain(server, error);
}

static void print_own_cost(const lk_drawing *drawing) {
    printf("\nMEASURED: the scheduler's own CPU time from a change to its update, for an empty look.\n");
    for (uint64_t windows = 10; windows <= 100000; windows *= 100) {
        lk_error error;
        Server server = {lk_scheduler_new(NULL, &error), drawing, windows, 0, 0};
        must(server.scheduler, &error);
        for (uint64_t window = 0; window < windows; window++) {
            must(lk_scheduler_open(server.scheduler, window, 0, 0, &error), &error);
        }
        must(drain(&server, &error), &error);
        server.turn = windows;
        printf("%7llu windows %6.2f us\n", (unsigned long long)windows, best_us(change_one, &server));
        lk_scheduler_free(server.scheduler);
    }
}

int main(int argc, char **argv) {
    lk_error error;
    char *rest = "";
    double rebuild_ms = argc > 1 ? strtod(argv[1], &rest) : 30;
    must((argc <= 2 && !*rest && rebuild_ms >= 0 && rebuild_ms <= 1000) ||
             FAIL(&error, LK_ERROR_INPUT, "usage: scheduler [REBUILD_MS, from 0 to 1000]"),
         &error);
    lk_context *context = lk_context_new(NULL, &error);
    must(context, &error);
    lk_renderer *renderer = lk_renderer_new(context, &error);
    must(renderer, &error);
    const lk_appearance *look = lk_appearance_parse(context, "{}", 2, NULL, &error);
    must(look, &error);
    const lk_drawing *drawing = lk_preview(renderer, look, NULL, &error);
    must(drawing, &error);
    print_simulation(rebuild_ms, drawing);
    print_own_cost(drawing);
    lk_drawing_release(drawing);
    lk_appearance_release(look);
    lk_renderer_free(renderer);
    lk_context_free(context);
    return 0;
}
