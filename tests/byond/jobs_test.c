#include "byond/jobs.h"

#include "base/thread.h"
#include "support/check.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

/* Jobs wait at it until it opens. */
typedef struct {
    atomic_bool is_open;
} Gate;

static lk_bytes pass_gate(void *request) {
    Gate *gate = *(Gate **)request;
    while (!gate->is_open) {
        sched_yield();
    }
    return (lk_bytes){strdup("done"), 4};
}

static uint64_t submit(Jobs *jobs, Gate *gate, size_t bytes) {
    Gate **request = malloc(sizeof(Gate *));
    require(request);
    *request = gate;
    uint64_t id = 0;
    require(jobs_submit(jobs, pass_gate, request, bytes, &id, NULL));
    return id;
}

static void assert_reply(Jobs *jobs, uint64_t id, const char *fragment) {
    lk_bytes reply = {0};
    while (jobs_collect(jobs, id, &reply) == JOB_RUNNING) {
        sched_yield();
    }
    require(reply.data);
    assert_contains(reply.data, fragment);
    lk_bytes_free(&reply);
    assert_int_equal(jobs_collect(jobs, id, &reply), JOB_UNKNOWN);
}

static void a_full_queue_refuses_without_waiting(void **state) {
    (void)state;
    Gate gate = {0};
    Jobs *jobs = jobs_new((JobLimits){1, 3, 1000, 60}, NULL);
    assert_int_equal(submit(jobs, &gate, 900), 0);
    assert_reply(jobs, submit(jobs, &gate, 101), "the queue is full");
    assert_int_equal(submit(jobs, &gate, 1), 2);
    assert_int_equal(submit(jobs, &gate, 1), 3);
    assert_reply(jobs, submit(jobs, &gate, 1), "3 unfinished jobs");
    assert_int_equal(jobs_collect(jobs, 0, &(lk_bytes){0}), JOB_RUNNING);
    gate.is_open = true;
    assert_reply(jobs, 2, "done");
    assert_reply(jobs, 3, "done");
    assert_reply(jobs, 0, "done");
    assert_reply(jobs, submit(jobs, &gate, 5000), "done");
    jobs_free(jobs);
}

static void uncollected_replies_go_by_age_and_by_number(void **state) {
    (void)state;
    Gate gate = {.is_open = true};
    Jobs *jobs = jobs_new((JobLimits){1, 3, 1000, 3600}, NULL);
    /* With one thread, a job has finished once the next has. */
    for (int i = 0; i < 4; i++) {
        submit(jobs, &gate, 1);
        assert_reply(jobs, submit(jobs, &gate, 1), "done");
    }
    assert_int_equal(jobs_collect(jobs, 2, &(lk_bytes){0}), JOB_UNKNOWN);
    jobs_expire(jobs, monotonic_seconds());
    assert_reply(jobs, 4, "done");
    jobs_expire(jobs, monotonic_seconds() + 3601);
    assert_int_equal(jobs_collect(jobs, 6, &(lk_bytes){0}), JOB_UNKNOWN);
    jobs_free(jobs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_queue_refuses_without_waiting),
        cmocka_unit_test(uncollected_replies_go_by_age_and_by_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
