#include "byond/jobs.h"

#include "base/bounds.h"
#include "base/buffer.h"
#include "base/pool.h"
#include "base/table.h"
#include "base/thread.h"

#include <stdlib.h>

typedef struct Job {
    TableLink link; /* Its hash is the id. */
    Jobs *jobs;
    JobRun *run;
    void *request;
    size_t request_bytes;
    bool is_finished;
    double finished_at;
    lk_bytes reply;
    struct Job *older, *newer;
} Job;

typedef struct {
    size_t count, bytes;
} Load;

struct Jobs {
    JobLimits limits;
    Mutex mutex;
    Pool *pool;
    Table by_id;
    uint64_t next_id, first_unfinished;
    Load unfinished, finished;
    Job *oldest_finished, *newest_finished;
    bool is_closing;
};

Jobs *jobs_new(JobLimits limits, lk_error *error) {
    Jobs *jobs = calloc(1, sizeof *jobs);
    if (!jobs) {
        error_set_memory(error);
        return NULL;
    }
    jobs->limits = limits;
    jobs->mutex = MUTEX_UNLOCKED;
    return jobs;
}

static lk_bytes take_reply(Jobs *jobs, Job *job) {
    lk_bytes reply = job->reply;
    *(job == jobs->oldest_finished ? &jobs->oldest_finished : &job->older->newer) = job->newer;
    *(job->newer ? &job->newer->older : &jobs->newest_finished) = job->older;
    table_remove(&jobs->by_id, &job->link);
    jobs->finished = (Load){jobs->finished.count - 1, jobs->finished.bytes - reply.size};
    free(job);
    return reply;
}

static void forget_oldest(Jobs *jobs) {
    lk_bytes reply = take_reply(jobs, jobs->oldest_finished);
    lk_bytes_free(&reply);
}

/* One of any size fits if it is alone. */
static bool has_room(const Jobs *jobs, Load load, size_t bytes) {
    return load.count == 0 ||
           (load.count < jobs->limits.most_jobs && load.bytes + bytes <= jobs->limits.most_bytes);
}

static void finish(Jobs *jobs, Job *job, lk_bytes reply) {
    while (jobs->oldest_finished && !has_room(jobs, jobs->finished, reply.size)) {
        forget_oldest(jobs);
    }
    job->is_finished = true;
    job->finished_at = monotonic_seconds();
    job->reply = reply;
    job->older = jobs->newest_finished;
    *(job->older ? &job->older->newer : &jobs->oldest_finished) = job;
    jobs->newest_finished = job;
    jobs->finished = (Load){jobs->finished.count + 1, jobs->finished.bytes + reply.size};
}

static void work(void *argument, size_t worker) {
    (void)worker;
    Job *job = argument;
    Jobs *jobs = job->jobs;
    mutex_lock(&jobs->mutex);
    bool is_wanted = !jobs->is_closing;
    mutex_unlock(&jobs->mutex);
    lk_bytes reply = is_wanted ? job->run(job->request) : (lk_bytes){0};
    free(job->request);
    mutex_lock(&jobs->mutex);
    jobs->unfinished = (Load){jobs->unfinished.count - 1, jobs->unfinished.bytes - job->request_bytes};
    finish(jobs, job, reply);
    mutex_unlock(&jobs->mutex);
}

/* The pool's queue holds every job that has room here, so submitting to it never waits. */
static bool start(Jobs *jobs, Job *job, lk_error *error) {
    if (!has_room(jobs, jobs->unfinished, job->request_bytes)) {
        return FAIL(error, LK_ERROR_LIMIT,
                    "the queue is full: the limit is %zu unfinished jobs, or %zu MiB of their arguments",
                    jobs->limits.most_jobs, jobs->limits.most_bytes / MEBIBYTE);
    }
    jobs->pool = jobs->pool ? jobs->pool : pool_new(jobs->limits.threads, jobs->limits.most_jobs, error);
    if (jobs->pool) {
        jobs->unfinished = (Load){jobs->unfinished.count + 1, jobs->unfinished.bytes + job->request_bytes};
        pool_submit(jobs->pool, work, job);
    }
    return jobs->pool != NULL;
}

static void refuse(Jobs *jobs, Job *job, const lk_error *cause) {
    Buffer text = {0};
    lk_bytes reply;
    buffer_append_text(&text, cause->message);
    buffer_give(&text, &reply, NULL);
    free(job->request);
    finish(jobs, job, reply);
}

bool jobs_submit(Jobs *jobs, JobRun *run, void *request, size_t bytes, uint64_t *id, lk_error *error) {
    Job *job = calloc(1, sizeof *job);
    mutex_lock(&jobs->mutex);
    bool is_listed = job && table_insert(&jobs->by_id, &job->link, jobs->next_id);
    if (is_listed) {
        *job = (Job){.link = job->link, .jobs = jobs, .run = run, .request = request, .request_bytes = bytes};
        *id = jobs->next_id++;
        lk_error cause;
        if (!start(jobs, job, &cause)) {
            refuse(jobs, job, &cause);
        }
    } else {
        free(job);
        free(request);
    }
    mutex_unlock(&jobs->mutex);
    return is_listed || FAIL_MEMORY(error);
}

JobState jobs_collect(Jobs *jobs, uint64_t id, lk_bytes *reply) {
    mutex_lock(&jobs->mutex);
    Job *job = table_find(&jobs->by_id, id, NULL, NULL);
    JobState state = job ? JOB_RUNNING : JOB_UNKNOWN;
    if (job && job->is_finished) {
        state = JOB_FINISHED;
        *reply = take_reply(jobs, job);
    }
    mutex_unlock(&jobs->mutex);
    return state;
}

JobCounts jobs_count(Jobs *jobs) {
    mutex_lock(&jobs->mutex);
    for (; jobs->first_unfinished < jobs->next_id; jobs->first_unfinished++) {
        const Job *job = table_find(&jobs->by_id, jobs->first_unfinished, NULL, NULL);
        if (job && !job->is_finished) {
            break;
        }
    }
    JobCounts counts = {jobs->next_id, jobs->first_unfinished, jobs->unfinished.count, jobs->finished.count};
    mutex_unlock(&jobs->mutex);
    return counts;
}

void jobs_expire(Jobs *jobs, double now) {
    mutex_lock(&jobs->mutex);
    while (jobs->oldest_finished && now - jobs->oldest_finished->finished_at > jobs->limits.keep_seconds) {
        forget_oldest(jobs);
    }
    mutex_unlock(&jobs->mutex);
}

void jobs_free(Jobs *jobs) {
    if (!jobs) {
        return;
    }
    mutex_lock(&jobs->mutex);
    jobs->is_closing = true;
    mutex_unlock(&jobs->mutex);
    pool_free(jobs->pool);
    while (jobs->oldest_finished) {
        forget_oldest(jobs);
    }
    table_free(&jobs->by_id);
    free(jobs);
}
