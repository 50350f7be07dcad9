/* Random actions, room, delays and options, against what a page would see. */
#include "base/json.h"
#include "schedule/host.h"
#include "support/random.h"

#include <stdio.h>

enum { PLAYERS = 10, SEEDS = 150, BUSY_TICKS = 300, TICK_MS = 50, MOST_JOBS = 256 };

/* A character is a version number, which travels to the page as the drawing's slot. */
typedef struct {
    bool is_open, lights_off;
    int version, body_version;
    int page_version, page_id;
    bool page_is_dark, page_shows_loader;
    bool has_lost_job; /* Since its last change, which then need not be drawn. */
} Player;

typedef struct {
    lk_ticket ticket;
    int version;
    bool is_dark;
    double began_at, ends_at;
} WorkItem;

typedef struct {
    Random random;
    lk_scheduler *scheduler;
    lk_scheduler_options options;
    const lk_drawing *lit, *dark;
    bool loses_jobs;
    double now;
    Player players[PLAYERS];
    WorkItem work_items[MOST_JOBS];
    int work_item_count;
} World;

static double metric(const World *world, lk_scheduler_metric which) {
    return lk_scheduler_measure(world->scheduler, which);
}

static void receive(World *world, const lk_task *task) {
    Player *player = &world->players[task->ticket.window];
    JsonDocument document = {0};
    lk_error error;
    assert_true(player->is_open);
    assert_ok(json_parse(&document, (Span){task->update, task->update_size}, &error), error);
    player->page_shows_loader = json_member(document.root, "character_preview_pending")->number != 0;
    const Json *drawing = json_member(document.root, "character_preview");
    if (drawing) {
        int version = (int)json_member(drawing, "slot")->number;
        int id = (int)json_member(drawing, "id")->number;
        assert_true(version >= player->page_version);
        assert_int_not_equal(id, player->page_id);
        assert_int_equal(json_member(document.root, "version")->number, version);
        player->page_version = version;
        player->page_id = id;
        player->page_is_dark =
            text_equal(json_member(drawing, "name")->text, lk_drawing_get_info(world->dark)->name);
    }
    json_free(&document);
}

static void start(World *world, const lk_task *task) {
    Player *player = &world->players[task->ticket.window];
    size_t under_way = 1;
    for (int i = 0; i < world->work_item_count; i++) {
        bool has_timed_out = world->now >= world->work_items[i].began_at + world->options.job_timeout_ms;
        assert_true(has_timed_out || world->work_items[i].ticket.window != task->ticket.window);
        under_way += !has_timed_out;
    }
    assert_true(player->is_open);
    assert_true(!world->options.most_jobs || under_way <= world->options.most_jobs);
    assert_int_equal(task->lights_off, player->lights_off);
    double began_at = world->now;
    if (task->rebuild) {
        double cost = random_int(&world->random, 10, 40);
        player->body_version = player->version;
        world->now += cost;
        lk_scheduler_rebuilt(world->scheduler, task->ticket, cost, world->now);
    }
    assert_int_equal(player->body_version, player->version);
    char version[16];
    assert_true(snprintf(version, sizeof version, "%d", player->body_version) > 0);
    assert_true(lk_scheduler_add_to_answer(world->scheduler, task->ticket, "version", version, NULL));
    bool is_late = world->loses_jobs && random_one_in(&world->random, 15);
    player->has_lost_job = is_late;
    require(world->work_item_count < MOST_JOBS);
    world->work_items[world->work_item_count++] =
        (WorkItem){task->ticket, player->body_version, task->lights_off, began_at,
                   world->now + (is_late ? 7000 : random_int(&world->random, 0, 400))};
}

static void collect(World *world) {
    for (int i = world->work_item_count - 1; i >= 0; i--) {
        WorkItem work_item = world->work_items[i];
        if (work_item.ends_at <= world->now) {
            bool fails = world->loses_jobs && random_one_in(&world->random, 15);
            const lk_drawing *drawing = work_item.is_dark ? world->dark : world->lit;
            lk_drawing_label label = {.size = sizeof label, .slot = work_item.version};
            world->players[work_item.ticket.window].has_lost_job |= fails;
            assert_true(lk_scheduler_finish(world->scheduler, work_item.ticket, fails ? NULL : drawing,
                                            &label, world->now, NULL));
            world->work_items[i] = world->work_items[--world->work_item_count];
        }
    }
}

static void act(World *world) {
    uint64_t window = (uint64_t)random_int(&world->random, 0, PLAYERS - 1);
    Player *player = &world->players[window];
    int action = random_int(&world->random, 0, 19);
    if (action < 3) {
        player->page_id = random_one_in(&world->random, 2) ? player->page_id : 0;
        player->is_open = true;
        assert_true(lk_scheduler_open(world->scheduler, window, player->page_id, world->now, NULL));
    } else if (action < 5) {
        action == 3 ? (void)lk_scheduler_close(world->scheduler, window)
                    : lk_scheduler_forget(world->scheduler, window);
        player->is_open = player->lights_off = player->page_shows_loader = false;
        assert_null(lk_scheduler_shown(world->scheduler, window));
    } else if (action < 7) {
        player->lights_off = player->is_open && !player->lights_off;
        lk_scheduler_set_lights(world->scheduler, window, player->lights_off, world->now);
    } else if (action == 7) {
        player->body_version = player->version;
        lk_scheduler_mark_fresh(world->scheduler, window);
    } else {
        player->version++;
        assert_int_equal(lk_scheduler_change(world->scheduler, window, world->now), player->is_open);
    }
}

static void run_pass(World *world, bool is_busy) {
    double tick_end = world->now + random_int(&world->random, -20, 50);
    double share_end = world->now + random_int(&world->random, -20, 50);
    bool was_idle = lk_scheduler_wake_at(world->scheduler) > world->now;
    lk_scheduler_begin_pass(world->scheduler, world->now);
    for (lk_task task; lk_scheduler_next(world->scheduler, world->now, tick_end - world->now,
                                         share_end - world->now, &task);) {
        assert_false(was_idle);
        task.kind == LK_TASK_SEND ? receive(world, &task) : start(world, &task);
        if (is_busy && random_one_in(&world->random, 4)) {
            act(world);
        }
    }
}

static void begin_world(World *world, Host *host, uint64_t seed) {
    *world = (World){.random = {seed},
                     .lit = drawing_of(host, body(host, 0xffffff)),
                     .dark = drawing_of(host, body(host, 0)),
                     .loses_jobs = seed % 3 == 0};
    static const double waits[] = {0, 0, LK_SCHEDULER_ZERO, 16, 700};
    world->options = (lk_scheduler_options){.size = sizeof world->options, .job_timeout_ms = 5000};
    world->options.settle_ms = RANDOM_ITEM(&world->random, waits);
    world->options.max_wait_ms = RANDOM_ITEM(&world->random, waits);
    world->options.overrun_burst_ms = RANDOM_ITEM(&world->random, waits);
    world->options.most_jobs = (size_t)random_int(&world->random, 0, 3);
    host_configure(host, world->options);
    world->scheduler = host->scheduler;
    for (int i = 0; i < PLAYERS; i++) {
        world->players[i].version = 1;
    }
}

/* Sleeps just as long as the scheduler says, so a wake-up that it forgot to ask for leaves a page behind. */
static void run_until_idle(World *world) {
    for (int turn = 0;; turn++) {
        double wake_at = lk_scheduler_wake_at(world->scheduler);
        for (int i = 0; i < world->work_item_count; i++) {
            wake_at = MIN(wake_at, world->work_items[i].ends_at);
        }
        if (wake_at == INFINITY) {
            return;
        }
        require(turn < 10000);
        world->now = MAX(world->now + 5, wake_at);
        collect(world);
        run_pass(world, false);
    }
}

static void check_pages_then_forget_them(const World *world) {
    for (uint64_t window = 0; window < PLAYERS; window++) {
        const Player *player = &world->players[window];
        assert_false(player->page_shows_loader);
        if (player->is_open && !player->has_lost_job) {
            assert_int_equal(player->page_version, player->version);
            assert_true(player->page_is_dark || !player->lights_off);
        }
        lk_scheduler_forget(world->scheduler, window);
    }
    for (lk_scheduler_metric which = LK_SCHEDULER_WINDOWS; which <= LK_SCHEDULER_AWAITING_READING; which++) {
        assert_near(metric(world, which), 0, 0);
    }
}

static void every_page_ends_on_its_latest_look_and_nothing_leaks(void **state) {
    Host *host = *state;
    body(host, 0);
    body(host, 0xffffff);
    uint64_t interned = lk_context_count(host->fixture->context, LK_COUNT_INTERNED);
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        World world;
        begin_world(&world, host, seed);
        for (int tick = random_int(&world.random, 1, BUSY_TICKS); tick > 0; tick--) {
            world.now += TICK_MS;
            collect(&world);
            lk_scheduler_set_running(world.scheduler, !random_one_in(&world.random, 30));
            for (int actions = random_int(&world.random, 0, 3); actions > 0; actions--) {
                act(&world);
            }
            run_pass(&world, true);
        }
        run_until_idle(&world);
        check_pages_then_forget_them(&world);
        lk_drawing_release(world.lit);
        lk_drawing_release(world.dark);
        assert_int_equal(lk_context_count(host->fixture->context, LK_COUNT_INTERNED), interned);
    }
}

/* With no settling and jobs that end at once, rebuilds must come in the order of the changes. */
typedef struct {
    lk_scheduler *scheduler;
    Random random;
    int turns[PLAYERS]; /* 0 for a window that does not wait. */
    int turns_given, turns_served;
    double moved_at; /* The last rebuild, or the last time that nobody waited. */
    double rebuilt_at, overrun_ms;
} Crowd;

static void serve_crowd(Crowd *crowd, double now, double room) {
    lk_scheduler_begin_pass(crowd->scheduler, now);
    double overdue = lk_scheduler_measure(crowd->scheduler, LK_SCHEDULER_OVERDUE_REBUILDS);
    double overruns = lk_scheduler_measure(crowd->scheduler, LK_SCHEDULER_OVERRUN_REBUILDS);
    double without_room = 0;
    for (lk_task task; lk_scheduler_next(crowd->scheduler, now, room, room, &task);) {
        if (task.kind == LK_TASK_DRAW) {
            assert_int_equal(crowd->turns[task.ticket.window], ++crowd->turns_served);
            crowd->turns[task.ticket.window] = 0;
            if (lk_scheduler_measure(crowd->scheduler, LK_SCHEDULER_OVERDUE_REBUILDS) > overdue) {
                assert_true(now - crowd->rebuilt_at >= 500);
                overdue++;
            } else {
                without_room += room < 30;
            }
            crowd->moved_at = crowd->rebuilt_at = now;
            room -= 30;
            lk_scheduler_rebuilt(crowd->scheduler, task.ticket, 30, now);
            assert_true(lk_scheduler_finish(crowd->scheduler, task.ticket, NULL, NULL, now, NULL));
        }
    }
    assert_near(lk_scheduler_measure(crowd->scheduler, LK_SCHEDULER_OVERRUN_REBUILDS),
                overruns + without_room, 0);
    crowd->overrun_ms += 30 * without_room;
}

static void order_is_kept_and_neither_the_queue_nor_the_tick_is_starved(void **state) {
    Host *host = *state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        host_configure(host, (lk_scheduler_options){.settle_ms = LK_SCHEDULER_ZERO});
        Crowd crowd = {.scheduler = host->scheduler, .random = {seed}, .rebuilt_at = -INFINITY};
        int most_room = random_int(&crowd.random, 0, 90);
        int rarity = random_int(&crowd.random, 1, 8);
        for (int now = 0; now < BUSY_TICKS * TICK_MS; now += TICK_MS) {
            crowd.moved_at = crowd.turns_served == crowd.turns_given ? now : crowd.moved_at;
            for (int i = random_one_in(&crowd.random, rarity) ? 3 : 0; i > 0; i--) {
                int window = random_int(&crowd.random, 0, PLAYERS - 1);
                if (!lk_scheduler_change(host->scheduler, (uint64_t)window, now)) {
                    open_window(host, window, 0, now);
                }
                crowd.turns[window] = crowd.turns[window] ? crowd.turns[window] : ++crowd.turns_given;
            }
            serve_crowd(&crowd, now, random_int(&crowd.random, -10, most_room));
            assert_true(now - crowd.moved_at < 500);
            /* A tenth of the time, the savings, and the one rebuild that goes into debt. */
            assert_true(crowd.overrun_ms <= now / 10.0 + 60 + 30);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(every_page_ends_on_its_latest_look_and_nothing_leaks),
        HOST_TEST(order_is_kept_and_neither_the_queue_nor_the_tick_is_starved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
