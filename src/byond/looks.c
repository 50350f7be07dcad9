/* The calls that draw or keep a look. docs/byond.md lists their arguments. */
#include "base/base64.h"
#include "base/bounds.h"
#include "base/file.h"
#include "byond/arguments.h"
#include "icon/export.h"
#include "render/picture_options.h"
#include "render/renderer.h"

#include <inttypes.h>
#include <stdio.h>

/* Release the `background` of the options, even after a failure. */
static bool read_draw_options(const Workspace *workspace, const Span *arguments, JsonDocument *document,
                              PictureOptions *given, lk_draw_options *options, lk_format *format,
                              lk_error *error) {
    const char *path = arguments[1].start;
    *given = NO_PICTURE_OPTIONS;
    given->is_dmi_still = true;
    given->format = format_of_path(path);
    if (*path && (given->format == UNCHOSEN || given->format == LK_FORMAT_GIF)) {
        return FAIL(error, LK_ERROR_INPUT, "the file's name must end in .png or .dmi, or be empty");
    }
    Option table[MOST_OPTIONS + 1] = {{0}};
    add_picture_options(table, given, NULL);
    return options_read_json(table, document, arguments[2], error) &&
           settle_picture_options(given, options, format, error) &&
           settle_background(given, workspace->context, (Floors){0}, options, error);
}

static bool encode(PngEncoder *encoder, const lk_picture *picture, lk_format format, Buffer *out,
                   lk_error *error) {
    if (format == LK_FORMAT_GIF) {
        return FAIL(error, LK_ERROR_INPUT, "the game's library does not write GIFs");
    }
    if (format == LK_FORMAT_DMI) {
        return picture_export_dmi(encoder, picture, out, error);
    }
    return format == LK_FORMAT_APNG ? encode_apng(picture, out, error)
                                    : encode_png_fast(encoder, &picture->sheet, out, error);
}

static bool deliver(Workspace *workspace, const lk_picture *picture, lk_format format, const char *path,
                    JsonWriter *writer, lk_error *error) {
    const lk_picture_info *info = lk_picture_get_info(picture);
    json_write_number_member(writer, "width", info->facing_width);
    json_write_number_member(writer, "height", info->height);
    json_write_number_member(writer, "x", info->x);
    json_write_number_member(writer, "y", info->y);
    json_write_number_member(writer, "facings", info->facings);
    json_write_number_member(writer, "frames", info->frames);
    Buffer file = {0};
    bool done =
        encode(&workspace->renderer->encoder, picture, format, &file, error) && buffer_finish(&file, error);
    if (done && *path) {
        done = file_publish_in(&workspace->context->roots, path, file.data, file.size, error) ||
               FAIL_WITHIN(error, "%s", path);
    } else if (done) {
        json_write_key(writer, "image");
        json_write_png(writer, file.data, file.size);
    }
    buffer_free(&file);
    return done;
}

bool answer_draw(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    const char *path = arguments[1].start;
    Report report = {0};
    JsonDocument document = {0};
    lk_draw_options options = {.size = sizeof options, .warnings = report_begin(&report)};
    lk_format format = LK_FORMAT_PNG;
    PictureOptions given;
    bool done = read_draw_options(workspace, arguments, &document, &given, &options, &format, error);
    const lk_appearance *look =
        done ? read_look_argument(workspace, arguments[0], &options.warnings, NULL, error) : NULL;
    lk_picture *picture = look ? lk_draw(workspace->renderer, look, &options, error) : NULL;
    done = picture && deliver(workspace, picture, format, path, report_members(&report), error);
    lk_picture_free(picture);
    lk_appearance_release(look);
    lk_appearance_release(options.background);
    json_free(&document);
    return report_give(&report, done, reply, error);
}

bool answer_intern_look(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    Report report = {0};
    lk_warnings warnings = report_begin(&report);
    size_t bytes = 0;
    uint64_t number = 0;
    const lk_appearance *look = read_look_argument(workspace, arguments[0], &warnings, &bytes, error);
    bool done = look && handles_add(workspace->handles, look, bytes, &number, error);
    lk_appearance_release(look);
    /* As text, since a DM number is exact only up to 2^24. */
    char name[24];
    (void)snprintf(name, sizeof name, "%" PRIu64, number);
    json_write_text_member(report_members(&report), "handle", name);
    if (done && !report_give(&report, true, reply, error)) {
        handles_release(workspace->handles, name, 0);
        return false;
    }
    buffer_free(&report.text);
    return done;
}

bool answer_release(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    JsonDocument document = {.name = "handles"};
    bool done =
        json_parse(&document, arguments[0], error) &&
        (document.root->type == JSON_ARRAY || JSON_FAIL_EXPECTED(&document, document.root, error, "a list"));
    size_t count = 0;
    for (const Json *name = done ? document.root->first : NULL; name; name = name->next) {
        count +=
            name->type == JSON_STRING && handles_release(workspace->handles, name->text, workspace->turn);
    }
    json_free(&document);
    Buffer text = {0};
    buffer_print(&text, "{\"released\":%zu}", count);
    return buffer_give_if(done, &text, reply, error);
}

bool answer_inline_icon(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    Buffer file = {0};
    Buffer text = {0};
    bool done = file_read_from_roots(&workspace->context->roots, arguments[0].start, MAX_JSON_BYTES / 2,
                                     &file, error) ||
                FAIL_WITHIN(error, "%s", arguments[0].start);
    if (done) {
        buffer_append_text(&text, "{\"icon\":\"");
        data_url_append(&text, file.data, file.size);
        buffer_append_text(&text, "\"}");
    }
    buffer_free(&file);
    return buffer_give_if(done, &text, reply, error);
}
