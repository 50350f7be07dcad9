/* Results that are worth keeping in the context's cache, since a world that is rolled back asks again. */
#include "edit/made.h"

typedef struct {
    Editor *editor;
    IconJob *run;
    const void *job;
} Request;

static void *run_job(void *argument, size_t *bytes, lk_error *error) {
    (void)error; /* It is the editor's. */
    const Request *request = argument;
    const MadeIcon *icon = request->run(request->editor, request->job);
    *bytes = icon ? icon->bytes : 0;
    return (void *)record_retain(icon);
}

static void release_icon(void *icon) {
    record_release(icon);
}

static const CacheKind job_result = {run_job, release_icon};

const MadeIcon *made_icon_cached(Editor *editor, Span key, IconJob *run, const void *job) {
    if (editor->has_failed) {
        return NULL;
    }
    CacheEntry *entry = cache_acquire(&editor->context->cache, (CacheKey){&job_result, key.start, key.length},
                                      &(Request){editor, run, job}, &editor->error);
    const MadeIcon *icon = editor_hold(editor, entry ? record_retain(cache_value(entry)) : NULL);
    cache_unpin(entry);
    return icon;
}
