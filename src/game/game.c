/* Opens a checkout, and runs each reading of it. */
#include <likeness/game.h>

#include "base/util.h"
#include "game/mapper.h"
#include "wardrobe/built_in.h"

#include <stdio.h>
#include <stdlib.h>

/* The most general first. */
static const char *const family_files[] = {EMBEDDED_FOLDER "/games/tgstation.json",
                                           EMBEDDED_FOLDER "/games/nova.json"};

struct lk_game {
    DmSources sources;
    char project[PATH_SIZE];
    JsonDocument families[COUNT_OF(family_files)], builtin[2];
    Buffer prelude;
    Lines omissions, configs;
};

typedef struct {
    char *name;
    size_t count;
    bool is_usual;
} ProjectSearch;

/* Builds leave others beside the real one, such as tgstation.test.dme. */
static bool note_project(void *state, const char *path, const char *name, lk_error *error) {
    (void)path;
    (void)error;
    ProjectSearch *search = state;
    if (!search->is_usual && strchr(name, '.') == strrchr(name, '.')) {
        search->is_usual = span_is(span_of(name), "tgstation.dme");
        search->count = search->is_usual ? 1 : search->count + 1;
        (void)snprintf(search->name, PATH_SIZE, "%s", name);
    }
    return true;
}

static bool find_project(lk_game *game, const char *checkout, lk_error *error) {
    FileStamp stamp;
    if (text_ends_any_case(checkout, ".dme") && file_stamp(checkout, &stamp)) {
        char folder[PATH_SIZE];
        const char *slash = strrchr(checkout, '/');
        (void)snprintf(game->project, sizeof game->project, "%s", slash ? slash + 1 : checkout);
        return path_beside(checkout, ".", folder, error) && dm_sources_open(&game->sources, folder, error);
    }
    ProjectSearch search = {.name = game->project};
    if (!folder_visit(checkout, ".dme", note_project, &search, error)) {
        return false;
    }
    if (search.count != 1) {
        return FAIL(error, search.count ? LK_ERROR_INPUT : LK_ERROR_NOT_FOUND, "%s: %s", checkout,
                    search.count ? "it has several .dme files; name the one to read"
                                 : "this is not a game checkout: it has no .dme file, such as tgstation.dme");
    }
    return dm_sources_open(&game->sources, checkout, error);
}

static bool parse_embedded(JsonDocument *document, const char *path, lk_error *error) {
    const EmbeddedFile *file = embedded_find(built_in_files, path);
    document->name = path;
    return json_parse(document, (Span){(const char *)file->bytes, file->size}, error);
}

static bool load_conventions(lk_game *game, lk_error *error) {
    for (size_t i = 0; i < COUNT_OF(family_files); i++) {
        if (!parse_embedded(&game->families[i], family_files[i], error)) {
            return false;
        }
    }
    JSON_FOR_EACH (line, json_member(game->families[0].root, "prelude")) {
        buffer_print(&game->prelude, "%s\n", line->text);
    }
    const Json *included = json_member(game->families[0].root, "includes")->first;
    return parse_embedded(&game->builtin[0], included->text, error) &&
           parse_embedded(&game->builtin[1], included->next->text, error) &&
           buffer_finish(&game->prelude, error);
}

lk_game *lk_game_open(const char *checkout, lk_error *error) {
    lk_game *game = calloc(1, sizeof *game);
    if (!game) {
        error_set_memory(error);
        return NULL;
    }
    if (!find_project(game, checkout, error) || !load_conventions(game, error)) {
        lk_game_free(game);
        return NULL;
    }
    /* What is read here reaches players, as names and as errors. */
    game->sources.roots.hides_private = true;
    return game;
}

void lk_game_free(lk_game *game) {
    if (!game) {
        return;
    }
    dm_sources_close(&game->sources);
    for (size_t i = 0; i < COUNT_OF(game->families); i++) {
        json_free(&game->families[i]);
    }
    json_free(&game->builtin[0]);
    json_free(&game->builtin[1]);
    buffer_free(&game->prelude);
    lines_free(&game->omissions);
    lines_free(&game->configs);
    free(game);
}

const char *lk_game_folder(const lk_game *game) {
    return game->sources.roots.folders[0];
}

bool lk_game_export(lk_game *game, lk_bytes *json, lk_error *error) {
    lines_free(&game->omissions);
    lines_free(&game->configs);
    Buffer text = {0};
    Mapper mapper = {.tree = dm_read(&game->sources, game->prelude.data, game->project, error),
                     .roots = &game->sources.roots,
                     .builtin = {game->builtin[0].root, game->builtin[1].root},
                     .omissions = &game->omissions,
                     .configs = &game->configs};
    for (size_t i = 0; mapper.tree && i < COUNT_OF(game->families); i++) {
        const char *when = text_in(game->families[i].root, "when");
        if (!when || dm_is_true(dm_evaluate(mapper.tree, when))) {
            mapper.families[mapper.family_count++] = game->families[i].root;
        }
    }
    bool done = mapper.tree && map_game(&mapper, &text, error);
    dm_free(mapper.tree);
    return buffer_give_if(done, &text, json, error) || FAIL_WITHIN(error, "%s", lk_game_folder(game));
}

void lk_game_report(const lk_game *game, const lk_warnings *warnings) {
    const DmSource *source = NULL;
    for (size_t i = 0; (source = dm_sources_used(&game->sources, i)); i++) {
        const DmOutline *outline = &source->outline;
        size_t line = 0;
        while (line < outline->count && text_is_utf8(outline->text + outline->lines[line].offset)) {
            line++;
        }
        if (line < outline->count) {
            report_warning(warnings,
                           "%s:%u: this file is not UTF-8, so its names may be garbled; save it as UTF-8",
                           source->name, outline->lines[line].number);
        }
    }
}

lk_wardrobe *lk_game_wardrobe(lk_game *game, const lk_wardrobe_options *options, lk_error *error) {
    lk_wardrobe_options chosen;
    copy_options(&chosen, sizeof chosen, options);
    lk_bytes json;
    if (!lk_game_export(game, &json, error)) {
        return NULL;
    }
    lk_game_report(game, &chosen.warnings);
    chosen.size = sizeof chosen;
    chosen.json = json.data;
    chosen.json_size = json.size;
    chosen.json_name = "the game's wardrobe";
    lk_wardrobe *wardrobe = lk_wardrobe_load(&chosen, error);
    lk_bytes_free(&json);
    return wardrobe;
}

const char *lk_game_file(const lk_game *game, size_t index) {
    const DmSource *source = dm_sources_used(&game->sources, index);
    return source ? source->found
                  : lines_at(&game->configs, index - game->sources.used.size / sizeof(DmSource *));
}

const char *lk_game_omission(const lk_game *game, size_t index) {
    return lines_at(&game->omissions, index);
}
