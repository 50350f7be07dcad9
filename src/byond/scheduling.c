/* The scheduler's events and tasks as calls. docs/byond.md lists their arguments. */
#include "byond/arguments.h"

#include <limits.h>

#define LONGEST_MS 1e9

/* What a call does while it has the scheduler. It writes the members of its reply. */
typedef bool Event(lk_scheduler *scheduler, const Span *arguments, JsonWriter *writer, lk_error *error);

static bool tell(Workspace *workspace, Event *event, const Span *arguments, lk_bytes *reply,
                 lk_error *error) {
    lk_scheduler *scheduler = previews_lock(workspace->previews, error);
    if (!scheduler) {
        return false;
    }
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    bool done = event(scheduler, arguments, &writer, error);
    previews_unlock(workspace->previews);
    json_close(&writer, '}');
    return buffer_give_if(done, &text, reply, error);
}

#define EVENT(name)                                                                                          \
    static Event on_##name;                                                                                  \
    bool answer_##name(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {      \
        return tell(workspace, on_##name, arguments, reply, error);                                          \
    }                                                                                                        \
    static bool on_##name(lk_scheduler *scheduler, const Span *arguments,                                    \
                          __attribute__((unused)) JsonWriter *writer, lk_error *error)

static bool read_now(Span text, double *now, lk_error *error) {
    return read_number_argument(text, "now", now, error);
}

static bool read_flag(Span text, const char *name, bool *flag, lk_error *error) {
    uint64_t number = 0;
    bool done = read_count_argument(text, name, 1, &number, error);
    *flag = number != 0;
    return done;
}

EVENT(open) {
    uint64_t window = 0;
    uint64_t have = 0;
    double now = 0;
    return read_window_argument(arguments[0], &window, error) &&
           read_count_argument(arguments[1], "have", INT_MAX, &have, error) &&
           read_now(arguments[2], &now, error) && lk_scheduler_open(scheduler, window, (int)have, now, error);
}

EVENT(change) {
    uint64_t window = 0;
    double now = 0;
    if (!read_window_argument(arguments[0], &window, error) || !read_now(arguments[1], &now, error)) {
        return false;
    }
    json_write_number_member(writer, "open", lk_scheduler_change(scheduler, window, now));
    return true;
}

EVENT(set_lights) {
    uint64_t window = 0;
    bool off = false;
    double now = 0;
    if (!read_window_argument(arguments[0], &window, error) || !read_flag(arguments[1], "off", &off, error) ||
        !read_now(arguments[2], &now, error)) {
        return false;
    }
    lk_scheduler_set_lights(scheduler, window, off, now);
    return true;
}

EVENT(mark_fresh) {
    uint64_t window = 0;
    if (!read_window_argument(arguments[0], &window, error)) {
        return false;
    }
    lk_scheduler_mark_fresh(scheduler, window);
    return true;
}

EVENT(close) {
    uint64_t window = 0;
    if (!read_window_argument(arguments[0], &window, error)) {
        return false;
    }
    json_write_number_member(writer, "stale", lk_scheduler_close(scheduler, window));
    return true;
}

EVENT(forget) {
    uint64_t window = 0;
    if (!read_window_argument(arguments[0], &window, error)) {
        return false;
    }
    lk_scheduler_forget(scheduler, window);
    return true;
}

EVENT(set_running) {
    bool is_running = false;
    if (!read_flag(arguments[0], "running", &is_running, error)) {
        return false;
    }
    lk_scheduler_set_running(scheduler, is_running);
    return true;
}

EVENT(begin_pass) {
    double now = 0;
    if (!read_now(arguments[0], &now, error)) {
        return false;
    }
    lk_scheduler_begin_pass(scheduler, now);
    return true;
}

/* Workers read animation as they draw, so the scheduler has no reader and gives no task of reading. */
EVENT(next) {
    double now = 0;
    double tick_left = 0;
    double share_left = 0;
    if (!read_now(arguments[0], &now, error) ||
        !read_number_argument(arguments[1], "tick_left", &tick_left, error) ||
        !read_number_argument(arguments[2], "share_left", &share_left, error)) {
        return false;
    }
    lk_task task;
    if (!lk_scheduler_next(scheduler, now, tick_left, share_left, &task)) {
        return true;
    }
    json_write_number_member(writer, "window", (double)task.ticket.window);
    if (task.kind == LK_TASK_SEND) {
        json_write_key(writer, "update");
        json_write_raw(writer, task.update);
    } else {
        json_write_number_member(writer, "ticket", task.ticket.number);
        json_write_number_member(writer, "rebuild", task.rebuild);
        json_write_number_member(writer, "lights_off", task.lights_off);
    }
    return true;
}

EVENT(rebuilt) {
    lk_ticket ticket;
    double cost = 0;
    double now = 0;
    if (!read_ticket_arguments(arguments, &ticket, error) ||
        !read_number_argument(arguments[2], "cost", &cost, error) || !read_now(arguments[3], &now, error)) {
        return false;
    }
    lk_scheduler_rebuilt(scheduler, ticket, cost, now);
    return true;
}

EVENT(fail) {
    lk_ticket ticket;
    double now = 0;
    return read_ticket_arguments(arguments, &ticket, error) && read_now(arguments[2], &now, error) &&
           lk_scheduler_finish(scheduler, ticket, NULL, NULL, now, error);
}

static bool read_scheduler_options(Span text, lk_scheduler_options *options, lk_error *error) {
    int64_t most_jobs = 0;
    const Option settings[] = {
        {"settle-ms", .kind = OPTION_NUMBER, &options->settle_ms, 0, LONGEST_MS},
        {"max-wait-ms", .kind = OPTION_NUMBER, &options->max_wait_ms, 0, LONGEST_MS},
        {"job-timeout-ms", .kind = OPTION_NUMBER, &options->job_timeout_ms, 0, LONGEST_MS},
        {"overrun-refill-ms", .kind = OPTION_NUMBER, &options->overrun_refill_ms, 0, LONGEST_MS},
        {"overrun-burst-ms", .kind = OPTION_NUMBER, &options->overrun_burst_ms, 0, LONGEST_MS},
        {"overdue-ms", .kind = OPTION_NUMBER, &options->overdue_ms, 0, LONGEST_MS},
        {"first-cost-ms", .kind = OPTION_NUMBER, &options->first_cost_ms, 0, LONGEST_MS},
        {"cost-weight", .kind = OPTION_NUMBER, &options->cost_weight, 0, 1},
        {"most-jobs", .kind = OPTION_WHOLE, &most_jobs, 1, INT_MAX},
        {0},
    };
    const double not_given = -2;
    for (const Option *setting = settings; setting->kind == OPTION_NUMBER; setting++) {
        *(double *)setting->place = not_given;
    }
    JsonDocument document = {0};
    bool done = options_read_json(settings, &document, text, error);
    json_free(&document);
    /* In the struct, zero means the default. */
    for (const Option *setting = settings; setting->kind == OPTION_NUMBER; setting++) {
        double *value = setting->place;
        if (*value <= 0) {
            *value = *value == not_given ? 0 : LK_SCHEDULER_ZERO;
        }
    }
    options->most_jobs = (size_t)most_jobs;
    return done;
}

/* A scheduler that had given out tickets could not be replaced: the next would give the same ones. */
bool answer_configure(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    lk_scheduler_options options = {.size = sizeof options};
    lk_scheduler *unused =
        read_scheduler_options(arguments[0], &options, error) ? lk_scheduler_new(&options, error) : NULL;
    lk_scheduler *current = unused ? previews_lock(workspace->previews, error) : NULL;
    bool done = current != NULL;
    if (current) {
        done = lk_scheduler_measure(current, LK_SCHEDULER_WINDOWS) +
                       lk_scheduler_measure(current, LK_SCHEDULER_JOBS) ==
                   0 ||
               FAIL(error, LK_ERROR_INPUT, "the scheduler is in use; configure it before any window opens");
        if (done) {
            workspace->previews->scheduler = unused;
            unused = current;
        }
        previews_unlock(workspace->previews);
    }
    lk_scheduler_free(unused);
    return done && reply_text("{}", reply, error);
}
