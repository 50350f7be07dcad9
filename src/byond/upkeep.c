/* The calls that concern the whole library. docs/byond.md lists their arguments. */
#include "base/bounds.h"
#include "base/context.h"
#include "base/util.h"
#include "byond/arguments.h"

enum { LARGEST_BUDGET_MEBIBYTES = sizeof(void *) < 8 ? 1024 : 65536 };

bool answer_set_budget(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    uint64_t mebibytes = 0;
    if (!read_count_argument(arguments[0], "mebibytes", LARGEST_BUDGET_MEBIBYTES, &mebibytes, error)) {
        return false;
    }
    cache_set_budget(&workspace->context->cache, (size_t)mebibytes * MEBIBYTE);
    return reply_text("{}", reply, error);
}

static bool write_scheduler(Previews *previews, JsonWriter *writer, lk_error *error) {
    /* By lk_scheduler_metric. Nothing awaits reading here. */
    static const char *const names[] = {
        "windows",  "open_windows",     "settling",          "queue_length", "jobs_under_way",
        NULL,       "rebuild_cost_ms",  "overrun_budget_ms", "changes",      "jobs",
        "rebuilds", "overrun_rebuilds", "overdue_rebuilds",  "failed_jobs",  "timed_out_jobs"};
    const lk_scheduler *scheduler = previews_lock(previews, error);
    if (!scheduler) {
        return false;
    }
    json_open_member(writer, "scheduler", '{');
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i]) {
            json_write_number_member(writer, names[i],
                                     lk_scheduler_measure(scheduler, (lk_scheduler_metric)i));
        }
    }
    json_close(writer, '}');
    previews_unlock(previews);
    return true;
}

bool answer_stats(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    (void)arguments;
    static const char *const levels[] = {
        [LK_CPU_PORTABLE] = "none", [LK_CPU_SSE2] = "sse2", [LK_CPU_AVX2] = "avx2"};
    lk_context *context = workspace->context;
    JobCounts jobs = workspace->jobs ? jobs_count(workspace->jobs) : (JobCounts){0};
    size_t handles = 0;
    size_t handle_bytes = 0;
    handles_measure(workspace->handles, &handles, &handle_bytes);
    const struct {
        const char *name;
        uint64_t count;
    } counts[] = {
        {"budget_bytes", cache_budget(&context->cache)},
        {"cache_bytes", lk_context_count(context, LK_COUNT_CACHE_BYTES)},
        {"cache_entries", lk_context_count(context, LK_COUNT_CACHE_ENTRIES)},
        {"cache_loads", lk_context_count(context, LK_COUNT_CACHE_LOADS)},
        {"interned", lk_context_count(context, LK_COUNT_INTERNED)},
        {"handles", handles},
        {"handle_bytes", handle_bytes},
        {"jobs", jobs.next_id},
        {"unfinished_jobs", jobs.unfinished},
        {"uncollected_jobs", jobs.uncollected},
    };
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    json_open(&writer, '{');
    json_write_text_member(&writer, "version", lk_version());
    json_write_text_member(&writer, "vectors", levels[lk_context_cpu(context)]);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        json_write_number_member(&writer, counts[i].name, (double)counts[i].count);
    }
    bool done = write_scheduler(workspace->previews, &writer, error);
    json_close(&writer, '}');
    return buffer_give_if(done, &text, reply, error);
}
