/* The calls that pass icon files between DM and the library. docs/byond.md lists their arguments. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/hash.h"
#include "byond/arguments.h"
#include "byond/flatten.h"
#include "icon/export.h"
#include "render/renderer.h"

#include <stdio.h>

static bool write_dmi(Workspace *workspace, const lk_picture *picture, const char *path, lk_error *error) {
    Buffer file = {0};
    bool done = picture_export_dmi(&workspace->renderer->encoder, picture, &file, error) &&
                buffer_finish(&file, error) &&
                (file_publish_in(&workspace->context->roots, path, file.data, file.size, error) ||
                 FAIL_WITHIN(error, "%s", path));
    buffer_free(&file);
    return done;
}

static const lk_appearance *read_look_or(const Workspace *workspace, Span text, const char *if_null,
                                         const lk_warnings *warnings, lk_error *error) {
    bool is_null = text.length == 0 || span_is(text, "null");
    return read_look_argument(workspace, is_null ? span_of(if_null) : text, warnings, NULL, error);
}

bool answer_flat_icon(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    const char *path = arguments[2].start;
    if (!text_ends_any_case(path, ".dmi")) {
        return FAIL(error, LK_ERROR_INPUT, "the file's name must end in .dmi");
    }
    Report report = {0};
    lk_warnings warnings = report_begin(&report);
    /* No look at all gives a blank icon, as a wholly transparent one does. */
    const lk_appearance *look = read_look_or(workspace, arguments[0], "{\"alpha\":0}", &warnings, error);
    const lk_appearance *defaults =
        look ? read_look_or(workspace, arguments[1], "{}", &warnings, error) : NULL;
    lk_picture *picture = NULL;
    bool done = defaults &&
                flatten(workspace->renderer, look, defaults, span_is(arguments[3], "1"), &picture, error) &&
                (!picture || write_dmi(workspace, picture, path, error));
    json_write_number_member(report_members(&report), "frames",
                             picture ? lk_picture_get_info(picture)->frames : 0);
    lk_picture_free(picture);
    lk_appearance_release(defaults);
    lk_appearance_release(look);
    return report_give(&report, done, reply, error);
}

/* A copy that is there already stays, so that what was decoded of it is still good. */
bool answer_keep_icon(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    const Roots *roots = &workspace->context->roots;
    const char *from = arguments[0].start;
    char digest[DIGEST_TEXT_SIZE];
    char name[DIGEST_TEXT_SIZE + sizeof ".dmi"];
    char kept[PATH_SIZE];
    FileStamp stamp;
    Buffer file = {0};
    Buffer text = {0};
    bool done = (roots->store ? file_read_from_roots(roots, from, MAX_ICON_FILE_BYTES, &file, error)
                              : file_read(from, MAX_ICON_FILE_BYTES, &file, error)) ||
                FAIL_WITHIN(error, "%s", from);
    if (done) {
        hash_digest(file.data, file.size, digest);
        (void)snprintf(name, sizeof name, "%s.dmi", digest);
        done = path_beside(from, name, kept, error) &&
               ((!roots->store && file_stamp(kept, &stamp) && stamp.size == file.size) ||
                file_publish_in(roots, kept, file.data, file.size, error) || FAIL_WITHIN(error, "%s", kept));
    }
    if (done) {
        JsonWriter writer = {.out = &text};
        json_open(&writer, '{');
        json_write_text_member(&writer, "path", kept);
        json_close(&writer, '}');
    }
    buffer_free(&file);
    return buffer_give_if(done, &text, reply, error);
}
