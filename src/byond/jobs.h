/* Work that the game starts now and collects later. Safe across threads, and no call but jobs_free waits for
 * a job. Times are those of monotonic_seconds(). */
#ifndef BYOND_JOBS_H
#define BYOND_JOBS_H

#include "base/error.h"

typedef struct Jobs Jobs;

typedef struct {
    size_t threads;
    /* These bound the unfinished jobs, and again the replies that wait to be collected. */
    size_t most_jobs, most_bytes;
    double keep_seconds;
} JobLimits;

/* An empty reply means that memory ran out. */
typedef lk_bytes JobRun(void *request);

typedef enum { JOB_UNKNOWN, JOB_RUNNING, JOB_FINISHED } JobState;

/* Its threads start with the first job. */
Jobs *jobs_new(JobLimits limits, lk_error *error);
/* Waits for the jobs that have started, and drops the rest. */
void jobs_free(Jobs *jobs);

/* Takes over `request`, a block of `bytes` from malloc. A job that finds no room is finished at once, with a
 * reply that says so. False only when memory runs out. */
bool jobs_submit(Jobs *jobs, JobRun *run, void *request, size_t bytes, uint64_t *id, lk_error *error);
/* Gives a finished job's reply, once. */
JobState jobs_collect(Jobs *jobs, uint64_t id, lk_bytes *reply);

typedef struct {
    uint64_t next_id;
    uint64_t first_unfinished; /* Every job with a lower id is over. */
    size_t unfinished, uncollected;
} JobCounts;

JobCounts jobs_count(Jobs *jobs);
/* Forgets the replies that have been kept for too long. */
void jobs_expire(Jobs *jobs, double now);

#endif
