/* likeness icon info, copy and extract */
#include "icon/icon.h"
#include "appearance/constants.h"
#include "base/bounds.h"
#include "base/json_writer.h"
#include "cli/cli.h"
#include "icon/dmi.h"
#include "icon/export.h"

#include <stdio.h>

static void print_state(const lk_icon_state *state) {
    Buffer name = {0};
    json_write_text(&(JsonWriter){.out = &name}, state->name);
    printf("%4d %6d  %.*s", state->dirs, state->frames, (int)name.size, name.data);
    buffer_free(&name);
    if (state->loop > 0) {
        printf(", plays %d time%s", state->loop, state->loop == 1 ? "" : "s");
    }
    printf("%s%s\n", state->rewind ? ", rewinds" : "", state->movement ? ", while moving" : "");
}

Status run_icon_info(Call *call) {
    bool as_json = false;
    const Option options[] = {{"json", NULL, "Print every property, as JSON", OPTION_FLAG, &as_json, 0, 0},
                              {0}};
    if (!parse_arguments(call, options, 1, 1)) {
        return call->status;
    }
    lk_error error;
    lk_bytes json = {0};
    lk_icon *icon = read_icon_file(call->operands[0], &error);
    bool done = icon && (!as_json || (lk_icon_describe(icon, &json, &error) && print_line(&json, &error)));
    if (done && icon->has_names_not_utf8) {
        lk_warnings warnings = printed_warnings(input_name(call->operands[0]));
        report_warning(&warnings, "it has state names that are not UTF-8, whose bytes are shown as Latin-1");
    }
    if (done && !as_json) {
        const lk_icon_info *info = lk_icon_get_info(icon);
        printf("%dx%d, %zu state%s\ndirs frames  name\n", info->width, info->height, info->state_count,
               info->state_count == 1 ? "" : "s");
        for (size_t i = 0; i < info->state_count; i++) {
            print_state(lk_icon_get_state(icon, i));
        }
    }
    lk_icon_free(icon);
    return conclude(done, &error);
}

Status run_icon_copy(Call *call) {
    if (!parse_arguments(call, &(Option){0}, 2, 2)) {
        return call->status;
    }
    lk_error error;
    const char *from = call->operands[0];
    const char *to = call->operands[1];
    Buffer original = {0};
    lk_bytes copy = {0};
    lk_warnings warnings = printed_warnings(input_name(from));
    bool done = read_input_bytes(from, MAX_ICON_FILE_BYTES, &original, &error);
    IconCopy job = {{original.data, original.size}, from, !check_not_input(to, NULL), &warnings};
    done =
        done && (icon_copy(&job, &copy, &error) || FAIL_WITHIN(&error, "%s", input_name(from))) &&
        (job.is_in_place ? lk_write_file(to, copy.data, copy.size, &error) : write_output(to, &copy, &error));
    lk_bytes_free(&copy);
    buffer_free(&original);
    return conclude(done, &error);
}

static lk_picture *extract(const lk_icon *icon, const char *path, const lk_extract_options *options,
                           lk_error *error) {
    lk_picture *picture = lk_icon_extract(icon, options, error);
    if (!picture && !options->state && !icon_find_state(icon, "", false)) {
        error_set(error, LK_ERROR_NOT_FOUND,
                  "it has no unnamed state; name one that likeness icon info lists");
    }
    if (!picture) {
        error_prefix(error, "%s", input_name(path));
    }
    return picture;
}

Status run_icon_extract(Call *call) {
    const char *output = NULL;
    PictureOptions given = NO_PICTURE_OPTIONS;
    int64_t frame = 0;
    lk_extract_options chosen = {.size = sizeof chosen};
    Option options[MOST_OPTIONS + 1] = {
        OUTPUT_OPTION(&output, "A .png, with frames one below another, or a moving .apng, .gif or .dmi"),
        {"state", "NAME", "Another way to give STATE (default: the unnamed one)", OPTION_TEXT, &chosen.state,
         0, 0},
        {"frame", "N", "Only this frame, from 1", OPTION_WHOLE, &frame, 1, INT32_MAX},
    };
    add_picture_options(options, &given, "format facing scale walking");
    lk_draw_options drawn = {0};
    lk_format format = LK_FORMAT_PNG;
    if (!parse_arguments(call, options, 1, 2) || !settle_picture(call, output, &given, &drawn, &format)) {
        return call->status;
    }
    note_named_input(call->operands[0]);
    if (!check_not_input(output, NULL)) {
        return usage_error(call, "%.200s is the icon itself, whose other states would be lost", output);
    }
    chosen.state = call->operand_count == 2 ? call->operands[1] : chosen.state;
    chosen.dir = drawn.facing ? dir_shown(drawn.facing) : 0;
    chosen.movement = drawn.walking;
    chosen.frame = (int)frame;
    chosen.scale = drawn.scale;
    chosen.as_played = format != LK_FORMAT_PNG;

    lk_error error;
    lk_bytes file = {0};
    lk_icon *icon = read_icon_file(call->operands[0], &error);
    lk_picture *picture = icon ? extract(icon, call->operands[0], &chosen, &error) : NULL;
    if (picture) {
        picture_warn_of_losses(picture, format, &drawn.warnings);
    }
    bool done =
        picture && lk_picture_encode(picture, format, &file, &error) && write_output(output, &file, &error);
    lk_bytes_free(&file);
    lk_picture_free(picture);
    lk_icon_free(icon);
    return conclude(done, &error);
}
