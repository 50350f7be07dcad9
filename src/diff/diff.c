/* From two paths to a report. */
#include "base/file.h"
#include "base/system.h"
#include "diff/files.h"
#include "diff/history.h"
#include "diff/states.h"
#include "diff/types.h"

#include <stdio.h>

static bool is_checkout(const char *path) {
    return path_kind(path) == PATH_FOLDER ||
           (text_ends_any_case(path, ".dme") && path_kind(path) == PATH_FILE);
}

static bool find_folder(const char *checkout, char folder[PATH_SIZE], lk_error *error) {
    (void)snprintf(folder, PATH_SIZE, "%s", checkout);
    return path_kind(checkout) == PATH_FOLDER || path_beside(checkout, ".", folder, error);
}

static bool diff_icons(Report *report, const char *const paths[SIDES], lk_error *error) {
    lk_icon *icons[SIDES] = {lk_icon_read(paths[BEFORE], error)};
    icons[AFTER] = icons[BEFORE] ? lk_icon_read(paths[AFTER], error) : NULL;
    bool done = icons[AFTER] && diff_states(report, NULL, icons, error);
    lk_icon_free(icons[BEFORE]);
    lk_icon_free(icons[AFTER]);
    return done;
}

static bool diff_checkouts(Report *report, const char *const paths[SIDES], lk_error *error) {
    char folders[SIDES][PATH_SIZE];
    ChangedFiles changed = {0};
    bool done = find_folder(paths[BEFORE], folders[BEFORE], error) &&
                find_folder(paths[AFTER], folders[AFTER], error) &&
                diff_files(report, (const char *[]){folders[BEFORE], folders[AFTER]}, &changed, error) &&
                (report->options.states_only || diff_types(report, paths, &changed, error));
    buffer_free(&changed.art);
    return done;
}

static bool diff_since(Report *report, const char *checkout, const char *after, lk_error *error) {
    History history = {0};
    char folder[PATH_SIZE];
    Buffer before = {0};
    bool done = find_folder(checkout, folder, error) &&
                history_write(&history, folder, report->options.since, report, error);
    buffer_append_text(&before, history.folder);
    if (path_kind(checkout) != PATH_FOLDER) {
        buffer_print(&before, "/%s", path_name(checkout));
    }
    done = done && buffer_finish(&before, error) &&
           diff_checkouts(report, (const char *[]){before.data, after}, error);
    history_remove(&history);
    buffer_free(&before);
    return done;
}

static bool diff_paths(Report *report, const char *const paths[SIDES], lk_error *error) {
    bool are_checkouts[SIDES] = {is_checkout(paths[BEFORE]), is_checkout(paths[AFTER])};
    if (!are_checkouts[BEFORE] && !are_checkouts[AFTER] && !report->options.since) {
        return diff_icons(report, paths, error);
    }
    for (int side = 0; side < SIDES; side++) {
        if (!are_checkouts[side]) {
            return FAIL(error, LK_ERROR_INPUT, "%s: this is no checkout; %s", paths[side],
                        report->options.since ? "only a checkout has a history to compare with"
                                              : "compare two DMIs, or two checkouts");
        }
    }
    return report->options.since ? diff_since(report, paths[BEFORE], paths[AFTER], error)
                                 : diff_checkouts(report, paths, error);
}

bool lk_diff(const char *old_path, const char *new_path, const char *folder, const lk_diff_options *options,
             lk_bytes *summary, lk_error *error) {
    Report report = {.labels = {old_path, new_path}, .path = folder, .folder = -1};
    copy_options(&report.options, sizeof report.options, options);
    if (report.options.since) {
        report.labels[BEFORE] = report.options.since;
    }
    bool done =
        diff_paths(&report, (const char *[]){old_path, new_path}, error) && report_finish(&report, error);
    if (summary) {
        Buffer text = {0};
        report_summarize(&report, &text);
        done = buffer_give_if(done, &text, summary, error);
    }
    report_free(&report);
    return done;
}
