/* The library's calls as BYOND's call_ext makes them. */
#include "base/number.h"
#include "base/thread.h"
#include "byond/exports/host.h"

#include <inttypes.h>
#include <stdlib.h>

#define NO_HOST "Likeness cannot start: it is out of memory, or cannot use the working folder"

/* One block, with the arguments' text after it. */
typedef struct {
    Host *host;
    CallHandler *handler;
    uint64_t turn;
    size_t lengths[MOST_ARGUMENTS];
    char text[];
} Request;

static void measure_words(int count, const char *const *words, Span arguments[MOST_ARGUMENTS]) {
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        arguments[i] = span_of(words && i < count && words[i] ? words[i] : "");
    }
}

static lk_bytes answer(Host *host, CallHandler *handler, uint64_t turn, Span arguments[MOST_ARGUMENTS]) {
    lk_error error;
    lk_bytes reply = {0};
    Workspace *workspace = host_take_workspace(host, &error);
    if (workspace) {
        workspace->turn = turn;
    }
    if (!workspace || !answer_call(workspace, handler, arguments, &reply, &error)) {
        reply_text(error.message, &reply, NULL);
    }
    if (workspace) {
        host_return_workspace(host, workspace);
    }
    return reply;
}

static const char *call_now(CallHandler *handler, int count, const char *const *words) {
    Span arguments[MOST_ARGUMENTS];
    measure_words(count, words, arguments);
    Host *host = host_enter(NULL);
    return host ? host_leave(host, answer(host, handler, jobs_count(host_jobs(host)).next_id, arguments))
                : NO_HOST;
}

static lk_bytes run_request(void *argument) {
    const Request *request = argument;
    Span arguments[MOST_ARGUMENTS];
    const char *text = request->text;
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        arguments[i] = (Span){text, request->lengths[i]};
        text += request->lengths[i] + 1;
    }
    return answer(request->host, request->handler, request->turn, arguments);
}

static lk_bytes submit(Host *host, CallHandler *handler, const Span arguments[MOST_ARGUMENTS]) {
    size_t bytes = sizeof(Request);
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        bytes += arguments[i].length + 1;
    }
    lk_bytes reply = {0};
    Request *request = malloc(bytes);
    if (!request) {
        return reply;
    }
    request->host = host;
    request->handler = handler;
    request->turn = jobs_count(host_jobs(host)).next_id;
    char *text = request->text;
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        request->lengths[i] = arguments[i].length;
        memcpy(text, arguments[i].start, arguments[i].length + 1);
        text += arguments[i].length + 1;
    }
    uint64_t id = 0;
    if (jobs_submit(host_jobs(host), run_request, request, bytes, &id, NULL)) {
        Buffer digits = {0};
        buffer_print(&digits, "%" PRIu64, id);
        buffer_give(&digits, &reply, NULL);
    }
    return reply;
}

static const char *call_as_job(CallHandler *handler, int count, const char *const *words) {
    Span arguments[MOST_ARGUMENTS];
    measure_words(count, words, arguments);
    Host *host = host_enter(NULL);
    return host ? host_leave(host, submit(host, handler, arguments)) : NO_HOST;
}

static const char *call_collect(int count, const char *const *words) {
    Span arguments[MOST_ARGUMENTS];
    measure_words(count, words, arguments);
    Host *host = host_enter(NULL);
    if (!host) {
        return NO_HOST;
    }
    uint64_t id = 0;
    lk_bytes reply = {0};
    bool is_id = number_parse_count(arguments[0], &id);
    JobState state = is_id ? jobs_collect(host_jobs(host), id, &reply) : JOB_UNKNOWN;
    if (state != JOB_FINISHED) {
        reply_text(state == JOB_RUNNING ? "NO RESULTS YET" : "NO SUCH JOB", &reply, NULL);
    }
    return host_leave(host, reply);
}

#define EXPORTED(name)                                                                                       \
    VISIBLE_OUTSIDE REALIGNS_STACK const char *name(int count, const char *const *words);                    \
    const char *name(int count, const char *const *words)
/* Surplus arguments are ignored. */
#define CALL(name, argument_count, handler, changes)                                                         \
    EXPORTED(name) {                                                                                         \
        return call_now(handler, MIN(count, argument_count), words);                                         \
    }
#define JOB(name, argument_count, handler, changes)                                                          \
    EXPORTED(name) {                                                                                         \
        return call_as_job(handler, MIN(count, argument_count), words);                                      \
    }
#include "byond/call_list.h"

EXPORTED(iconforge_check) {
    return call_collect(count, words);
}

EXPORTED(likeness_check) {
    return call_collect(count, words);
}

EXPORTED(likeness_reset) {
    (void)count;
    (void)words;
    return host_reset() ? "{}" : "another thread is in the middle of a call";
}

EXPORTED(get_version) {
    (void)count;
    (void)words;
    return lk_version();
}
