/* likeness draw --batch: lines are read as they come, drawn on a pool, and reported in their own order. */
#include "appearance/look_read.h"
#include "base/bounds.h"
#include "base/context.h"
#include "base/file.h"
#include "base/pool.h"
#include "base/system.h"
#include "cli/cli.h"
#include "cli/delivery.h"

#include <stdio.h>
#include <stdlib.h>

enum { CHUNK_LINES = 16, CHUNKS_QUEUED_EACH = 4, MOST_CHUNKS_AHEAD = 16, FILE_NAME_SIZE = 256 };
#define MOST_BYTES_WAITING (2 * MEBIBYTE)
#define PROGRESS_SECONDS 0.1

typedef struct {
    lk_renderer *renderer;
    JsonDocument document;
    Interner interner; /* No look outlives its line, so the threads have nothing to share. */
} Worker;

typedef struct {
    TableLink link;
    size_t line;
} Claim;

typedef struct Chunk Chunk;

typedef struct {
    lk_context *context;
    const DrawCommand *settings;
    Delivery delivery;
    Pool *pool;
    Worker *workers;
    size_t lines_read, chunks_made;

    Mutex mutex;
    Condition turn_ended;
    size_t turn;                     /* The index of the chunk to deliver. */
    Chunk *ahead[MOST_CHUNKS_AHEAD]; /* Those that ended before their turn, by index. */

    /* These, and the delivery, are for the thread whose turn it is. */
    Table claims;
    Arena claim_arena;
    size_t drawn, failed, whole_objects;
    uint64_t bytes_done, input_size; /* The size of a pipe is 0. */
    bool shows_progress;
    double started_at, shown_at;
} Batch;

typedef struct {
    const char *file_name; /* Of the batch. */
    size_t line;
    bool is_whole_object;
    char name[FILE_NAME_SIZE];
    lk_bytes picture; /* Empty after a failure. */
    Buffer messages;
} Result;

struct Chunk {
    Batch *batch;
    size_t index, lines_before, size;
    size_t result_count;
    Result results[CHUNK_LINES]; /* Drawn, and not yet delivered. */
    char text[];
};

static void add_warning(void *result, const char *message) {
    buffer_print(&((Result *)result)->messages, "likeness: warning: %s\n", message);
}

static void add_drawing_warning(void *argument, const char *message) {
    Result *result = argument;
    buffer_print(&result->messages, "likeness: warning: %s: line %zu: %s\n", result->file_name, result->line,
                 message);
}

static void add_failure(Result *result, const lk_error *error) {
    buffer_print(&result->messages, "likeness: %s\n", error->message);
    lk_bytes_free(&result->picture);
}

static bool read_name(JsonDocument *document, lk_format format, char out[FILE_NAME_SIZE], lk_error *error) {
    const Json *name = json_member(document->root, "name");
    if (!name || name->type != JSON_STRING) {
        return JSON_FAIL(document, name ? name : document->root, error,
                         "a line needs a \"name\", which is text");
    }
    bool is_plain = name->text[0] && !strpbrk(name->text, "/\\");
    for (const char *letter = name->text; *letter; letter++) {
        is_plain &= (unsigned char)*letter >= ' ';
    }
    if (!is_plain) {
        return JSON_FAIL(document, name, error,
                         "a name is a file's, so not empty, and with no slash or control character");
    }
    return snprintf(out, FILE_NAME_SIZE, "%s%s", name->text, format_ending(format)) < FILE_NAME_SIZE ||
           JSON_FAIL(document, name, error, "the name is too long for a file");
}

static const lk_appearance *read_line(const Batch *batch, Worker *worker, Span text, Result *result,
                                      lk_error *error) {
    JsonDocument *document = &worker->document;
    if (!json_parse(document, text, error) ||
        !(document->root->type == JSON_OBJECT ||
          JSON_FAIL_EXPECTED(document, document->root, error, "an object with a \"name\" and a \"look\""))) {
        return NULL;
    }
    result->is_whole_object = true;
    if (!read_name(document, batch->settings->format, result->name, error)) {
        return NULL;
    }
    const Json *look = json_member(document->root, "look");
    if (!look) {
        (void)JSON_FAIL(document, document->root, error, "a line needs a \"look\"");
        return NULL;
    }
    LookReader reader = {&worker->interner, document, &document->arena, error, .is_drawn_once = true};
    return read_look(&reader, look, NULL);
}

static void draw_line(const Batch *batch, Worker *worker, Span text, Result *result) {
    lk_error error;
    lk_draw_options options = batch->settings->options;
    options.warnings = (lk_warnings){add_drawing_warning, result};
    worker->document.name = result->file_name;
    worker->document.lines_before = result->line - 1;
    worker->document.warnings = &(lk_warnings){add_warning, result};
    const lk_appearance *look = read_line(batch, worker, text, result, &error);
    if (!look || !(lk_draw_encoded(worker->renderer, look, &options, batch->settings->format,
                                   &result->picture, &error) ||
                   FAIL_WITHIN(&error, "%s: line %zu", result->file_name, result->line))) {
        add_failure(result, &error);
    }
    worker->document.warnings = NULL;
    lk_appearance_release(look);
}

static bool claim_name(Batch *batch, const Result *result, lk_error *error) {
    uint64_t hash = name_hash(result->name);
    Claim *claim = table_find(&batch->claims, hash, NULL, NULL);
    if (claim) {
        return FAIL(error, LK_ERROR_INPUT, "%s: line %zu: line %zu has the same name, so %s is kept as it is",
                    result->file_name, result->line, claim->line, result->name);
    }
    claim = arena_take(&batch->claim_arena, sizeof *claim);
    if (!claim || !table_insert(&batch->claims, &claim->link, hash)) {
        return FAIL_MEMORY(error);
    }
    claim->line = result->line;
    return true;
}

static void report(Batch *batch, Result *result) {
    if (result->messages.size > 0) {
        print_message("%s%.*s", batch->shows_progress ? "\r\033[K" : "", (int)result->messages.size,
                      result->messages.data);
    }
    buffer_free(&result->messages);
}

static void show_progress(Batch *batch, bool is_last) {
    double now = batch->shows_progress ? monotonic_seconds() : 0;
    if (batch->shows_progress && (is_last || now - batch->shown_at >= PROGRESS_SECONDS)) {
        batch->shown_at = now;
        char share[8] = "";
        if (!is_last && batch->bytes_done < batch->input_size) {
            (void)snprintf(share, sizeof share, "%d%%: ", (int)(100 * batch->bytes_done / batch->input_size));
        }
        print_message("\r\033[K%s%zu drawn, %zu failed, %.0f a second%s", share, batch->drawn, batch->failed,
                      (double)batch->drawn / (now - batch->started_at), is_last ? "\n" : "");
    }
}

/* Chunks are written in order. One that finishes early is left for the thread that writes the chunk before
 * it, so that this thread need not wait. */
static bool leave_ahead(Chunk *chunk) {
    Batch *batch = chunk->batch;
    mutex_lock(&batch->mutex);
    bool is_left = chunk->index > batch->turn && chunk->index < batch->turn + MOST_CHUNKS_AHEAD;
    if (is_left) {
        batch->ahead[chunk->index % MOST_CHUNKS_AHEAD] = chunk;
    }
    mutex_unlock(&batch->mutex);
    return is_left;
}

static void deliver_result(Batch *batch, Result *result) {
    lk_error error;
    if (result->picture.data && !(claim_name(batch, result, &error) &&
                                  delivery_write(&batch->delivery, result->name, &result->picture, &error))) {
        add_failure(result, &error);
    }
    *(result->picture.data ? &batch->drawn : &batch->failed) += 1;
    batch->whole_objects += result->is_whole_object;
    report(batch, result);
    lk_bytes_free(&result->picture);
}

/* Files are written in turn too: threads that write into one folder at once only wait for each other in the
 * kernel. Returns the next chunk, if it finished early and was left for this thread. */
static Chunk *deliver(Chunk *chunk, bool ends_chunk) {
    Batch *batch = chunk->batch;
    mutex_lock(&batch->mutex);
    while (batch->turn != chunk->index) {
        condition_wait(&batch->turn_ended, &batch->mutex);
    }
    mutex_unlock(&batch->mutex);

    for (size_t i = 0; i < chunk->result_count; i++) {
        deliver_result(batch, &chunk->results[i]);
    }
    chunk->result_count = 0;
    batch->bytes_done += ends_chunk ? chunk->size : 0;
    show_progress(batch, false);

    mutex_lock(&batch->mutex);
    batch->turn += ends_chunk;
    Chunk *next = batch->ahead[batch->turn % MOST_CHUNKS_AHEAD];
    batch->ahead[batch->turn % MOST_CHUNKS_AHEAD] = NULL;
    condition_wake_all(&batch->turn_ended);
    mutex_unlock(&batch->mutex);
    return next;
}

static void draw_chunk(void *argument, size_t worker) {
    Chunk *chunk = argument;
    size_t bytes = 0;
    Span rest = {chunk->text, chunk->size};
    for (size_t line = chunk->lines_before + 1; rest.length > 0; line++) {
        Span text = span_take(&rest, '\n');
        if (span_trimmed(span_without_bom(text)).length == 0) {
            continue;
        }
        Result *result = &chunk->results[chunk->result_count++];
        *result = (Result){.file_name = input_name(chunk->batch->settings->input), .line = line};
        draw_line(chunk->batch, &chunk->batch->workers[worker], text, result);
        bytes += result->picture.size;
        if (bytes > MOST_BYTES_WAITING) {
            deliver(chunk, false);
            bytes = 0;
        }
    }
    if (leave_ahead(chunk)) {
        return;
    }
    while (chunk) {
        Chunk *next = deliver(chunk, true);
        free(chunk);
        chunk = next;
    }
}

static bool submit_lines(void *state, Span text, lk_error *error) {
    Batch *batch = state;
    while (text.length > 0) {
        const char *start = text.start;
        size_t lines = 0;
        for (; lines < CHUNK_LINES && text.length > 0; lines++) {
            span_take(&text, '\n');
        }
        size_t size = (size_t)(text.start - start);
        Chunk *chunk = malloc(sizeof *chunk + size);
        if (!chunk) {
            return FAIL_MEMORY(error);
        }
        *chunk = (Chunk){batch, batch->chunks_made++, batch->lines_read, .size = size};
        memcpy(chunk->text, start, size);
        batch->lines_read += lines;
        pool_submit(batch->pool, draw_chunk, chunk);
    }
    return true;
}

static bool start_workers(Batch *batch, lk_error *error) {
    size_t threads = batch->settings->threads;
    batch->workers = calloc(threads, sizeof *batch->workers);
    bool done = batch->workers || FAIL_MEMORY(error);
    for (size_t i = 0; done && i < threads; i++) {
        interner_init(&batch->workers[i].interner);
        batch->workers[i].renderer = lk_renderer_new(batch->context, error);
        done = batch->workers[i].renderer != NULL;
    }
    batch->pool = done ? pool_new(threads, threads * CHUNKS_QUEUED_EACH, error) : NULL;
    return batch->pool != NULL;
}

static void stop_workers(Batch *batch) {
    pool_free(batch->pool);
    for (size_t i = 0; batch->workers && i < batch->settings->threads; i++) {
        lk_renderer_free(batch->workers[i].renderer);
        json_free(&batch->workers[i].document);
        interner_free(&batch->workers[i].interner);
    }
    free(batch->workers);
}

static bool sum_up(const Batch *batch, lk_error *error) {
    size_t lines = batch->drawn + batch->failed;
    if (lines == 0) {
        lk_warnings warnings = printed_warnings(input_name(batch->settings->input));
        report_warning(&warnings, "it holds no looks");
    }
    const char *advice = batch->whole_objects > 0
                             ? ""
                             : ": a batch has one whole object on each line, and lines end in LF or CRLF "
                               "(jq -c '.[]' makes such lines from a JSON list)";
    return batch->failed == 0 ||
           FAIL(error, LK_ERROR_INPUT, "%zu of %zu looks were not drawn%s", batch->failed, lines, advice);
}

Status draw_batch(lk_context *context, const DrawCommand *settings) {
    lk_error error;
    Batch batch = {.context = context, .settings = settings, .shows_progress = stream_is_terminal(stderr)};
    batch.mutex = MUTEX_UNLOCKED;
    batch.turn_ended = CONDITION_IDLE;
    batch.started_at = batch.shown_at = monotonic_seconds();
    note_named_input(settings->input);
    int file = text_equal(settings->input, "-") ? STANDARD_INPUT : file_open(settings->input, &error);
    batch.input_size = file >= 0 ? file_size(file) : 0;
    bool is_open = (file >= 0 || FAIL_WITHIN(&error, "%s", settings->input)) &&
                   delivery_open(&batch.delivery, settings->output, &context->roots, &error);
    bool done = is_open && start_workers(&batch, &error) &&
                stream_lines(file, settings->input, submit_lines, &batch, &error);
    stop_workers(&batch);
    size_t unwritten = is_open ? delivery_close(&batch.delivery) : 0;
    batch.drawn -= unwritten;
    batch.failed += unwritten;
    if (batch.lines_read > 0) {
        show_progress(&batch, true);
    }
    file_close(file);
    table_free(&batch.claims);
    arena_free(&batch.claim_arena);
    return conclude(done && sum_up(&batch, &error), &error);
}
