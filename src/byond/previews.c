/* The calls that make a page's drawing, for the caller or for the scheduler. */
#include "byond/arguments.h"
#include "preview/preview_options.h"

#include <limits.h>
#include <math.h>

lk_scheduler *previews_lock(Previews *previews, lk_error *error) {
    mutex_lock(&previews->mutex);
    lk_scheduler *scheduler = previews->scheduler ? previews->scheduler : lk_scheduler_new(NULL, error);
    previews->scheduler = scheduler;
    if (!scheduler) {
        previews_unlock(previews);
    }
    return scheduler;
}

void previews_unlock(Previews *previews) {
    mutex_unlock(&previews->mutex);
}

void previews_free(Previews *previews) {
    lk_scheduler_free(previews->scheduler);
}

typedef struct {
    bool has_ticket;
    Report report;
    JsonDocument options;
    lk_drawing_label label;
    const Json *additions;
    const lk_drawing *drawing;
} PreviewJob;

static bool preview_job_draw(Workspace *workspace, Span look_text, Span options_text, PreviewJob *preview,
                             lk_error *error) {
    PreviewOptions given = {0};
    int64_t slot = 0;
    int64_t id = 0;
    Option table[MOST_OPTIONS + 1] = {
        {"slot", .kind = OPTION_WHOLE, &slot, 1, INT_MAX},
        {"species", .kind = OPTION_TEXT, .place = &preview->label.species},
        preview->has_ticket ? (Option){"additions", .kind = OPTION_OBJECT, .place = &preview->additions}
                            : (Option){"id", .kind = OPTION_WHOLE, &id, 1, INT_MAX},
    };
    add_preview_options(table, &given);
    bool is_read = options_read_json(table, &preview->options, options_text, error);
    preview->label = (lk_drawing_label){sizeof preview->label, (int)id, (int)slot, preview->label.species};
    lk_preview_options options = settle_preview_options(&given);
    options.warnings = report_begin(&preview->report);
    const lk_appearance *look =
        is_read ? read_look_argument(workspace, look_text, &options.warnings, NULL, error) : NULL;
    preview->drawing = look ? lk_preview(workspace->renderer, look, &options, error) : NULL;
    lk_appearance_release(look);
    return preview->drawing != NULL;
}

static bool preview_job_close(PreviewJob *preview, bool done, lk_bytes *reply, lk_error *error) {
    lk_drawing_release(preview->drawing);
    json_free(&preview->options);
    return report_give(&preview->report, done, reply, error);
}

bool answer_preview(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    PreviewJob preview = {0};
    lk_bytes json = {0};
    bool done = preview_job_draw(workspace, arguments[0], arguments[1], &preview, error) &&
                lk_drawing_json(preview.drawing, &preview.label, &json, error);
    if (done) {
        JsonWriter *writer = report_members(&preview.report);
        json_write_key(writer, "drawing");
        json_write_raw(writer, json.data);
    }
    lk_bytes_free(&json);
    return preview_job_close(&preview, done, reply, error);
}

static bool add_to_answer(lk_scheduler *scheduler, lk_ticket ticket, const Json *additions, lk_error *error) {
    bool done = true;
    for (const Json *member = additions ? additions->first : NULL; done && member; member = member->next) {
        Buffer json = {0};
        json_write_tree(&(JsonWriter){.out = &json}, member);
        done = buffer_finish(&json, error) &&
               lk_scheduler_add_to_answer(scheduler, ticket, member->key, json.data, error);
        buffer_free(&json);
    }
    return done;
}

/* The worker ends the ticket itself, so the drawing crosses to the game only once: in its update. A worker
 * has no clock of the game's, and the scheduler takes NAN for the latest time that it was told. */
bool answer_draw_ticket(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    lk_ticket ticket;
    if (!read_ticket_arguments(arguments, &ticket, error)) {
        return false;
    }
    PreviewJob preview = {.has_ticket = true};
    bool done = preview_job_draw(workspace, arguments[2], arguments[3], &preview, error);
    lk_scheduler *scheduler = previews_lock(workspace->previews, error);
    if (scheduler) {
        done = done && add_to_answer(scheduler, ticket, preview.additions, error);
        const lk_drawing *drawing = done ? preview.drawing : NULL;
        done &= lk_scheduler_finish(scheduler, ticket, drawing, &preview.label, NAN, done ? error : NULL);
        previews_unlock(workspace->previews);
    }
    report_members(&preview.report);
    return preview_job_close(&preview, done && scheduler, reply, error);
}
