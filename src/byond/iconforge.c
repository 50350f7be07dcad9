/* iconforge's calls, under its names. docs/recipes.md lists their arguments. */
#include "base/file.h"
#include "base/json_writer.h"
#include "byond/call.h"

#include <string.h>

static bool is_set(Span flag) {
    return text_equal(flag.start, "1");
}

/* The game crashes a proc over any text in "error", where rust-g puts none for a sprite that fails. */
static bool generate(Desk *desk, const Span *arguments, lk_bytes *reply, lk_error *error) {
    lk_sheet_options options = {.size = sizeof options,
                                .source_name = "sprites",
                                .hash_icons = is_set(arguments[3]),
                                .as_dmi = is_set(arguments[4]),
                                .flatten = is_set(arguments[5]),
                                .warns_of_sprites = true};
    return lk_sheet_generate(desk->maker, arguments[2].start, arguments[2].length, arguments[0].start,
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

static bool generate_headless(Desk *desk, const Span *arguments, lk_bytes *reply, lk_error *error) {
    const char *path = arguments[0].start;
    lk_sheet_options options = {.size = sizeof options,
                                .source_name = "sprites",
                                .as_dmi = text_ends_any_case(path, ".dmi"),
                                .flatten = is_set(arguments[2]),
                                .warns_of_sprites = true};
    if (check_headless_path(path, error) &&
        lk_sheet_generate_file(desk->maker, arguments[1].start, arguments[1].length, path, &options, reply,
                               error)) {
        return true;
    }
    Buffer json = {0};
    buffer_append_text(&json, "{\"file_path\":null,\"width\":null,\"height\":null,\"error\":");
    json_write_text(&(JsonWriter){.out = &json}, error->message);
    buffer_append_text(&json, "}");
    return buffer_give(&json, reply, error);
}

static bool cache_valid(Desk *desk, const Span *arguments, lk_bytes *reply, lk_error *error) {
    return lk_sheet_check(desk->maker, arguments[2].start, arguments[2].length, arguments[0].start,
                          arguments[1].start, reply, error);
}

static bool load_gags_config(Desk *desk, const Span *arguments, lk_bytes *reply, lk_error *error) {
    return lk_greyscale_add(desk->maker, desk->configs, arguments[0].start, arguments[1].start,
                            arguments[1].length, arguments[2].start, error) &&
           reply_with("OK", reply, error);
}

static bool gags(Desk *desk, const Span *arguments, lk_bytes *reply, lk_error *error) {
    const char *path = arguments[2].start;
    lk_bytes dmi = {0};
    bool done =
        lk_greyscale_draw(desk->maker, desk->configs, arguments[0].start, arguments[1].start, &dmi, error) &&
        (file_publish(path, dmi.data, dmi.size, error) || FAIL_WITHIN(error, "%s", path));
    lk_bytes_free(&dmi);
    return done && reply_with("OK", reply, error);
}

/* The memory budget bounds the cache and changed files are noticed, so dropping icons would only cost time.
 */
static bool cleanup(Desk *desk, const Span *arguments, lk_bytes *reply, lk_error *error) {
    (void)desk;
    (void)arguments;
    return reply_with("Ok", reply, error);
}

EXPORT(iconforge_generate, 6, generate)
EXPORT(iconforge_generate_headless, 3, generate_headless)
EXPORT(iconforge_cache_valid, 3, cache_valid)
EXPORT(iconforge_load_gags_config, 3, load_gags_config)
EXPORT(iconforge_gags, 3, gags)
EXPORT(iconforge_cleanup, 0, cleanup)
EXPORT_JOB(iconforge_generate_async, 6, generate)
EXPORT_JOB(iconforge_cache_valid_async, 3, cache_valid)
EXPORT_JOB(iconforge_load_gags_config_async, 3, load_gags_config)
EXPORT_JOB(iconforge_gags_async, 3, gags)

EXPORTED(iconforge_check, 1) {
    return call_collect(count, words);
}

EXPORTED(get_version, 0) {
    (void)count;
    (void)words;
    return lk_version();
}
