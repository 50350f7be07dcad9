/* A game's own rebuilds, of the characters in a file of preferences. A peer's drawing of a recipe is timed
 * between the rounds, so that both meet the same load. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/json_writer.h"
#include "base/util.h"
#include "support/looks.h"

#include <dlfcn.h>
#include <likeness/game.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROUNDS = 9, MOST_CHARACTERS = 1000, PEER_CALLS = 100 };

typedef const char *PeerCall(int count, const char *const *arguments);

typedef struct {
    lk_wardrobe *wardrobe;
    lk_renderer *renderer;
    Buffer characters[MOST_CHARACTERS];
    size_t count;
    uint32_t color;
    PeerCall *generate, *clean_up;
    Buffer recipe;
    char output[32];
} Race;

static void import(Race *race, const char *path) {
    lk_error error;
    Buffer file = {0};
    lk_bytes rows = {0};
    JsonDocument document = {0};
    must(file_read(path, MAX_JSON_BYTES, &file, &error) &&
             lk_import_preferences(race->wardrobe, file.data, file.size, NULL, &rows, &error) &&
             json_parse(&document, (Span){rows.data, rows.size}, &error),
         &error);
    JSON_FOR_EACH (row, document.root) {
        Buffer *text = &race->characters[race->count++];
        json_write_tree(&(JsonWriter){.out = text}, json_member(row, "character"));
        must(buffer_finish(text, &error), &error);
    }
    json_free(&document);
    lk_bytes_free(&rows);
    buffer_free(&file);
}

/* As the server answers a change, or else as `dress --batch` does a line. */
static void rebuild(Race *race, Buffer *text, bool draws) {
    lk_error error;
    lk_bytes json = {0};
    recolor(text, &race->color);
    const lk_character *character = lk_character_parse(race->wardrobe, text->data, text->size, NULL, &error);
    const lk_appearance *look =
        character ? lk_dress(lk_game_context(race->wardrobe), character, NULL, &error) : NULL;
    const lk_drawing *drawing = look && draws ? lk_preview(race->renderer, look, NULL, &error) : NULL;
    must(draws ? drawing && lk_drawing_json(drawing, NULL, &json, &error)
               : look && lk_appearance_save(look, NULL, &json, &error),
         &error);
    lk_bytes_free(&json);
    lk_drawing_release(drawing);
    lk_appearance_release(look);
    lk_character_release(character);
}

static double mean_rebuild_us(Race *race, bool draws) {
    double start = cpu_us();
    for (size_t i = 0; i < race->count; i++) {
        rebuild(race, &race->characters[i], draws);
    }
    return (cpu_us() - start) / (double)race->count;
}

/* The peer reads icons from the current folder, and is at its fastest on one thread for a job this small. */
static void open_peer(Race *race, const char *library, const char *root, const char *recipe) {
    lk_error error;
    Buffer file = {0};
    JsonDocument document = {0};
    must(file_read(recipe, MAX_JSON_BYTES, &file, &error) &&
             json_parse(&document, (Span){file.data, file.size}, &error),
         &error);
    json_write_tree(&(JsonWriter){.out = &race->recipe}, document.root);
    must(buffer_finish(&race->recipe, &error), &error);
    json_free(&document);
    buffer_free(&file);
    setenv("RAYON_NUM_THREADS", "1", 1);
    void *peer = dlopen(library, RTLD_NOW);
    must(peer || FAIL(&error, LK_ERROR_INPUT, "%s", dlerror()), &error);
    *(void **)&race->generate = dlsym(peer, "iconforge_generate");
    *(void **)&race->clean_up = dlsym(peer, "iconforge_cleanup");
    must((race->generate && race->clean_up) || FAIL(&error, LK_ERROR_INPUT, "%s has no iconforge", library),
         &error);
    (void)snprintf(race->output, sizeof race->output, "/tmp/likeness-XXXXXX");
    must((mkdtemp(race->output) && chdir(root) == 0) || FAIL_SYSTEM(&error, root), &error);
    race->output[strlen(race->output)] = '/';
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_size);
    return values[count / 2];
}

static double median_peer_us(Race *race) {
    lk_error error;
    double times[PEER_CALLS];
    race->clean_up(0, NULL);
    for (size_t i = 0; i < PEER_CALLS; i++) {
        recolor(&race->recipe, &race->color);
        double start = cpu_us();
        const char *reply =
            race->generate(6, (const char *[]){race->output, "sheet", race->recipe.data, "0", "0", "1"});
        times[i] = cpu_us() - start;
        must(strstr(reply, "\"error\":\"\"") || FAIL(&error, LK_ERROR_INPUT, "the peer said: %.200s", reply),
             &error);
    }
    return median(times, PEER_CALLS);
}

static bool remove_sheet(void *state, const char *path, const char *name, lk_error *error) {
    (void)state;
    return unlink(path) == 0 || FAIL_SYSTEM(error, name);
}

static void compare(Race *race) {
    double changes[ROUNDS];
    double lines[ROUNDS];
    double peers[ROUNDS];
    printf("a line of a batch, each character's first: %.0f us\n", mean_rebuild_us(race, false));
    mean_rebuild_us(race, true);
    for (int round = 0; round < ROUNDS; round++) {
        changes[round] = mean_rebuild_us(race, true);
        peers[round] = race->generate ? median_peer_us(race) : 0;
        lines[round] = mean_rebuild_us(race, false);
    }
    printf("a line of a batch, later: %.0f us\n", median(lines, ROUNDS));
    printf("a change, to its encoded drawing: %.0f us\n", median(changes, ROUNDS));
    if (race->generate) {
        lk_error error;
        printf("the peer's drawing: %.0f us\n", median(peers, ROUNDS));
        must(folder_visit(race->output, "", remove_sheet, NULL, &error), &error);
        rmdir(race->output);
    }
}

static void watch_memory(Race *race, long rebuilds) {
    for (long done = 1; done <= rebuilds; done++) {
        rebuild(race, &race->characters[(size_t)done % race->count], true);
        if (done % MAX(rebuilds / 5, 1) == 0) {
            printf("after %ld rebuilds: %.0f MiB\n", done, peak_resident_mib());
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4 && argc != 6) {
        (void)fprintf(stderr, "usage: %s CHECKOUT PREFERENCES [REBUILDS | PEER_LIBRARY ROOT RECIPE]\n",
                      argv[0]);
        return 2;
    }
    static Race race;
    lk_error error;
    lk_game *game = lk_game_open(argv[1], &error);
    race.wardrobe = game ? lk_game_wardrobe(game, NULL, &error) : NULL;
    race.renderer = race.wardrobe ? lk_renderer_new(lk_game_context(race.wardrobe), &error) : NULL;
    must(race.renderer, &error);
    printf("started, with every choice listed: %.2f s of CPU, %.0f MiB\n", cpu_us() / 1e6,
           peak_resident_mib());
    import(&race, argv[2]);
    if (argc == 6) {
        open_peer(&race, argv[3], argv[4], argv[5]);
    }
    if (argc == 4) {
        watch_memory(&race, strtol(argv[3], NULL, 10));
    } else {
        compare(&race);
    }
    lk_renderer_free(race.renderer);
    lk_wardrobe_free(race.wardrobe);
    lk_game_free(game);
    return 0;
}
