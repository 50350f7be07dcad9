#include "byond/call.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/util.h"

#include <inttypes.h>
#include <stdlib.h>

#define NO_HOST "Likeness cannot start: it is out of memory, or cannot use the working folder"

/* One block, with the arguments' text after it. */
typedef struct {
    Host *host;
    Handler *handler;
    uint64_t turn;
    size_t lengths[MOST_ARGUMENTS];
    char text[];
} Request;

bool reply_with(const char *text, lk_bytes *reply, lk_error *error) {
    Buffer copy = {0};
    buffer_append_text(&copy, text);
    return buffer_give(&copy, reply, error);
}

static void measure_words(int count, const char *const *words, Span arguments[MOST_ARGUMENTS]) {
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        arguments[i] = span_of(words && i < count && words[i] ? words[i] : "");
    }
}

/* Makes a copy that is UTF-8, unless the text is plain ASCII. */
static bool repair(Span *text, Buffer *copy, lk_error *error) {
    if (span_is_ascii(*text)) {
        return true;
    }
    utf8_repair(copy, text->start);
    bool done = buffer_finish(copy, error);
    *text = (Span){copy->data, copy->size};
    return done;
}

static lk_bytes answer(Host *host, Handler *handler, uint64_t turn, Span arguments[MOST_ARGUMENTS]) {
    lk_error error;
    lk_bytes reply = {0};
    Buffer copies[MOST_ARGUMENTS] = {{0}};
    Desk *desk = host_take_desk(host, &error);
    bool done = desk != NULL;
    if (desk) {
        desk->turn = turn;
    }
    for (size_t i = 0; done && i < MOST_ARGUMENTS; i++) {
        done = repair(&arguments[i], &copies[i], &error);
    }
    if (!done || !handler(desk, arguments, &reply, &error)) {
        reply_with(error.message, &reply, NULL);
    }
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        buffer_free(&copies[i]);
    }
    if (desk) {
        host_return_desk(host, desk);
    }
    return reply;
}

const char *call_now(Handler *handler, int count, const char *const *words) {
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

static lk_bytes submit(Host *host, Handler *handler, const Span arguments[MOST_ARGUMENTS]) {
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

const char *call_as_job(Handler *handler, int count, const char *const *words) {
    Span arguments[MOST_ARGUMENTS];
    measure_words(count, words, arguments);
    Host *host = host_enter(NULL);
    return host ? host_leave(host, submit(host, handler, arguments)) : NO_HOST;
}

const char *call_collect(int count, const char *const *words) {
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
        reply_with(state == JOB_RUNNING ? "NO RESULTS YET" : "NO SUCH JOB", &reply, NULL);
    }
    return host_leave(host, reply);
}
