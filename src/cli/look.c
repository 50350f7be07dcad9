/* likeness preview, and likeness look: a look in, JSON out. */
#include "base/text.h"
#include "cli/cli.h"
#include "preview/preview_options.h"

Status run_preview(Call *call) {
    TextList roots = {0};
    PreviewOptions given = {0};
    Option options[MOST_OPTIONS + 1] = {ROOT_OPTION(&roots)};
    add_preview_options(options, &given);
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    const char *name = input_name(call->operands[0]);
    lk_preview_options chosen = settle_preview_options(&given);
    chosen.warnings = printed_warnings(name);

    lk_error error;
    lk_bytes json = {0};
    lk_context *context = open_context(&roots, &error);
    const lk_appearance *look = context ? read_look_file(context, call->operands[0], &error) : NULL;
    lk_renderer *renderer = look ? lk_renderer_new(context, &error) : NULL;
    const lk_drawing *drawing = renderer ? lk_preview(renderer, look, &chosen, &error) : NULL;
    bool done = renderer && (drawing || FAIL_WITHIN(&error, "%s", name)) &&
                lk_drawing_json(drawing, NULL, &json, &error) && print_line(&json, &error);
    lk_drawing_release(drawing);
    lk_renderer_free(renderer);
    lk_appearance_release(look);
    lk_context_free(context);
    return conclude(done, &error);
}

static bool replace(const lk_appearance **look, const lk_appearance *changed) {
    lk_appearance_release(*look);
    *look = changed;
    return changed != NULL;
}

static bool merge(lk_context *context, const lk_appearance **look, lk_error *error) {
    lk_renderer *renderer = lk_renderer_new(context, error);
    bool done = renderer && replace(look, lk_merge_overlays(renderer, *look, error));
    lk_renderer_free(renderer);
    return done;
}

static bool warn_of_overlays(const lk_appearance *look, const char *name, lk_error *error) {
    lk_bytes report = {0};
    bool done = lk_overlay_report(look, LK_OVERLAY_LIMIT, &report, error);
    lk_warnings warnings = printed_warnings(name);
    for (Span rest = {report.data, report.size}; rest.length > 0;) {
        Span line = span_take(&rest, '\n');
        report_warning(&warnings, "%.*s", (int)line.length, line.start);
    }
    lk_bytes_free(&report);
    return done;
}

Status run_look(Call *call) {
    TextList roots = {0};
    int pass = LK_PASS_NONE;
    int64_t time = UNCHOSEN;
    bool merges = false;
    const char *defaults_path = NULL;
    const Option options[] = {
        {"time", "MS", "As animate() has it at this moment", OPTION_WHOLE, &time, 0, INT32_MAX},
        {"group", "none|worn|body", "Group its overlays' glow masks, as one slot's", OPTION_CHOICE, &pass, 0,
         0},
        {"merge", NULL, "Draw its overlays into one inline icon, and its underlays too", OPTION_FLAG, &merges,
         0, 0},
        {"defaults", "LOOK", "Print only what differs from this look", OPTION_TEXT, &defaults_path, 0, 0},
        ROOT_OPTION(&roots),
        {0},
    };
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    lk_error error;
    lk_bytes json = {0};
    lk_context *context = open_context(&roots, &error);
    const lk_appearance *look = context ? read_look_file(context, call->operands[0], &error) : NULL;
    const lk_appearance *defaults =
        look && defaults_path ? read_look_file(context, defaults_path, &error) : NULL;
    bool done = look && (defaults || !defaults_path) &&
                (time == UNCHOSEN || replace(&look, lk_appearance_at(look, (double)time, &error))) &&
                replace(&look, lk_emissive_group(look, (lk_pass)pass, &error)) &&
                (!merges || merge(context, &look, &error)) &&
                warn_of_overlays(look, input_name(call->operands[0]), &error) &&
                lk_appearance_save(look, defaults, &json, &error) && print_line(&json, &error);
    lk_appearance_release(defaults);
    lk_appearance_release(look);
    lk_context_free(context);
    return conclude(done, &error);
}
