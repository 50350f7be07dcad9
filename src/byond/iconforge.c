/* iconforge's calls, under its names. docs/recipes.md lists their arguments. */
#include "base/file.h"
#include "base/json_writer.h"
#include "byond/calls.h"

#include <string.h>

static bool is_set(Span flag) {
    return text_equal(flag.start, "1");
}

/* The game crashes a proc over any text in "error", where rust-g puts none for a sprite that fails. */
bool answer_generate(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    lk_sheet_options options = {.size = sizeof options,
                                .source_name = "sprites",
                                .hash_icons = is_set(arguments[3]),
                                .as_dmi = is_set(arguments[4]),
                                .flatten = is_set(arguments[5]),
                                .warns_of_sprites = true};
    return lk_sheet_generate(workspace->maker, arguments[2].start, arguments[2].length, arguments[0].start,
                             arguments[1].start, &options, reply, error);
}

static bool check_headless_path(const char *path, lk_error *error) {
    if (!text_ends_any_case(path, ".png") && !text_ends_any_case(path, ".dmi")) {
        return FAIL(error, LK_ERROR_INPUT, "the file's name must end in .png or .dmi");
    }
    bool may_leave =
        path[0] == '/' || path[0] == '\\' || strchr(path, ':') || strstr(path, "../") || strstr(path, "..\\");
    return !may_leave ||
           FAIL(error, LK_ERROR_INPUT, "the file's path must be relative, without \"..\" or \":\"");
}

bool answer_generate_headless(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    const char *path = arguments[0].start;
    lk_sheet_options options = {.size = sizeof options,
                                .source_name = "sprites",
                                .as_dmi = text_ends_any_case(path, ".dmi"),
                                .flatten = is_set(arguments[2]),
                                .warns_of_sprites = true};
    if (check_headless_path(path, error) &&
        lk_sheet_generate_file(workspace->maker, arguments[1].start, arguments[1].length, path, &options,
                               reply, error)) {
        return true;
    }
    Buffer json = {0};
    buffer_append_text(&json, "{\"file_path\":null,\"width\":null,\"height\":null,\"error\":");
    json_write_text(&(JsonWriter){.out = &json}, error->message);
    buffer_append_text(&json, "}");
    return buffer_give(&json, reply, error);
}

bool answer_cache_valid(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    return lk_sheet_check(workspace->maker, arguments[2].start, arguments[2].length, arguments[0].start,
                          arguments[1].start, reply, error);
}

bool answer_load_gags_config(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    return lk_greyscale_add(workspace->maker, workspace->configs, arguments[0].start, arguments[1].start,
                            arguments[1].length, arguments[2].start, error) &&
           reply_text("OK", reply, error);
}

bool answer_gags(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    const char *path = arguments[2].start;
    lk_bytes dmi = {0};
    bool done = lk_greyscale_draw(workspace->maker, workspace->configs, arguments[0].start,
                                  arguments[1].start, &dmi, error) &&
                (file_publish_in(&workspace->context->roots, path, dmi.data, dmi.size, error) ||
                 FAIL_WITHIN(error, "%s", path));
    lk_bytes_free(&dmi);
    return done && reply_text("OK", reply, error);
}

/* The memory budget bounds the cache and changed files are noticed, so dropping icons would only cost time.
 */
bool answer_cleanup(Workspace *workspace, const Span *arguments, lk_bytes *reply, lk_error *error) {
    (void)workspace;
    (void)arguments;
    return reply_text("Ok", reply, error);
}
