/* The service's figures, for Prometheus. */
#include "base/number.h"
#include "base/util.h"
#include "service/parts.h"

static const struct {
    const char *name, *help;
    lk_scheduler_metric metric;
    double unit;
} scheduler_metrics[] = {
    {"queue_length", "Previews that wait for a worker.", LK_SCHEDULER_QUEUE_LENGTH, 1},
    {"settling", "Previews whose burst of changes has not ended.", LK_SCHEDULER_SETTLING, 1},
    {"jobs_under_way", "Previews being drawn.", LK_SCHEDULER_JOBS_UNDER_WAY, 1},
    {"rebuild_cost_seconds", "The average rebuild.", LK_SCHEDULER_REBUILD_COST_MS, 0.001},
    {"overrun_budget_seconds", "What is left for rebuilds that do not fit.", LK_SCHEDULER_OVERRUN_BUDGET_MS,
     0.001},
    {"changes_total", "Changes that needed a drawing.", LK_SCHEDULER_CHANGES, 1},
    {"jobs_total", "Previews started.", LK_SCHEDULER_JOBS, 1},
    {"failed_jobs_total", "Previews that could not be drawn.", LK_SCHEDULER_FAILED_JOBS, 1},
    {"timed_out_jobs_total", "Previews that were given up.", LK_SCHEDULER_TIMED_OUT_JOBS, 1},
};

void write_metric(Buffer *out, const char *name, const char *help, double value) {
    buffer_print(out, "# HELP likeness_%s %s\n# TYPE likeness_%s %s\nlikeness_%s ", name, help, name,
                 text_ends_any_case(name, "_total") ? "counter" : "gauge", name);
    number_append(out, value);
    buffer_append_text(out, "\n");
}

void service_write_metrics(const Service *service, Buffer *out) {
    lk_context *context = service->generation->source.context;
    const Totals *totals = &service->totals;
    for (size_t i = 0; i < COUNT_OF(scheduler_metrics); i++) {
        write_metric(out, scheduler_metrics[i].name, scheduler_metrics[i].help,
                     lk_scheduler_measure(service->scheduler, scheduler_metrics[i].metric) *
                         scheduler_metrics[i].unit);
    }
    write_metric(out, "cache_bytes", "Icons and drawings in memory.",
                 (double)lk_context_count(context, LK_COUNT_CACHE_BYTES));
    write_metric(out, "players", "Players in memory.", (double)service->players.count);
    write_metric(out, "windows", "Open windows.", (double)service->windows.count);
    write_metric(out, "actions_total", "Actions received.", (double)totals->actions);
    write_metric(out, "refusals_total", "Actions refused.", (double)totals->refusals);
    write_metric(out, "drawings_total", "Previews drawn for windows.", (double)totals->drawings);
    write_metric(out, "commits_total", "Writes to the saves.", (double)totals->commits);
    write_metric(out, "failed_commits_total", "Writes to the saves that failed.",
                 (double)totals->failed_commits);
    write_metric(out, "saves_bytes", "What the saves hold.", (double)service->stored_bytes);
    write_metric(out, "unsaved_bytes", "Players who stay in memory until they are saved.",
                 (double)service->held_bytes);
    write_metric(out, "saves_failing", "1 while changes cannot be saved.",
                 service->save_error.status != LK_OK);
}
