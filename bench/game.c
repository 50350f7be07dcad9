/* A game's own rebuilds, of the characters in a file of preferences. A peer's drawing of a recipe is timed
 * between the rounds, so that both meet the same load. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/json_writer.h"
#include "base/util.h"
#include "support/looks.h"
#include "support/process.h"
#include "wardrobe/wardrobe.h"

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

/* As the server answers a change, or else as `dress --batch` does a line. Takes over the character. */
static void dress(Race *race, const lk_character *character, bool draws, lk_error *error) {
    lk_bytes json = {0};
    const lk_appearance *look =
        character ? lk_dress(lk_game_context(race->wardrobe), character, NULL, error) : NULL;
    const lk_drawing *drawing = look && draws ? lk_preview(race->renderer, look, NULL, error) : NULL;
    must(draws ? drawing && lk_drawing_json(drawing, NULL, &json, error)
               : look && lk_appearance_save(look, NULL, &json, error),
         error);
    lk_bytes_free(&json);
    lk_drawing_release(drawing);
    lk_appearance_release(look);
    lk_character_release(character);
}

/* In fresh colours, and with another job unless that is NULL. */
static void rebuild(Race *race, Buffer *text, const Entry *job, bool draws) {
    lk_error error;
    recolor(text, &race->color);
    const lk_character *saved = lk_character_parse(race->wardrobe, text->data, text->size, NULL, &error);
    must(saved, &error);
    dress(race, job ? lk_character_wear(saved, "job", job->id, &error) : lk_character_retain(saved), draws,
          &error);
    lk_character_release(saved);
}

static double mean_rebuild_us(Race *race, const Entry *job, bool draws) {
    double start = cpu_us();
    for (size_t i = 0; i < race->count; i++) {
        rebuild(race, &race->characters[i], job, draws);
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

static void compare(Race *race) {
    double changes[ROUNDS];
    double lines[ROUNDS];
    double peers[ROUNDS];
    printf("a line of a batch, each character's first: %.0f us\n", mean_rebuild_us(race, NULL, false));
    mean_rebuild_us(race, NULL, true);
    for (int round = 0; round < ROUNDS; round++) {
        changes[round] = mean_rebuild_us(race, NULL, true);
        peers[round] = race->generate ? median_peer_us(race) : 0;
        lines[round] = mean_rebuild_us(race, NULL, false);
    }
    printf("a line of a batch, later: %.0f us\n", median(lines, ROUNDS));
    printf("a change, to its encoded drawing: %.0f us\n", median(changes, ROUNDS));
    const EntryList *jobs = &race->wardrobe->entries[KIND_JOB];
    for (size_t round = 0; round < ROUNDS; round++) {
        changes[round] = mean_rebuild_us(race, jobs->items[round * jobs->count / ROUNDS], true);
    }
    printf("a change of job, which needs a new checkpoint: %.0f us\n", median(changes, ROUNDS));
    if (race->generate) {
        printf("the peer's drawing: %.0f us\n", median(peers, ROUNDS));
        remove_folder(race->output);
    }
}

/* Random characters among the file's keep checkpoints coming and going. The caches may fill in the first
 * half.
 */
static bool has_flat_memory(Race *race, long rebuilds) {
    enum { RANDOM_EVERY = 50, RANDOM_SEEDS = 500, REPORTS = 10 };
    double halfway_mib = 0;
    for (long done = 1; done <= rebuilds; done++) {
        lk_error error;
        if (done % RANDOM_EVERY == 0) {
            uint64_t seed = (uint64_t)(done / RANDOM_EVERY % RANDOM_SEEDS);
            dress(race, lk_character_random(race->wardrobe, seed, &error), true, &error);
        } else {
            rebuild(race, &race->characters[(size_t)(done - done / RANDOM_EVERY) % race->count], NULL, true);
        }
        halfway_mib = done == (rebuilds + 1) / 2 ? peak_resident_mib() : halfway_mib;
        if (done % MAX(rebuilds / REPORTS, 1) == 0) {
            printf("after %ld rebuilds: %.0f MiB, %.0f s of CPU\n", done, peak_resident_mib(),
                   cpu_us() / 1e6);
            (void)fflush(stdout);
        }
    }
    double growth = peak_resident_mib() / halfway_mib - 1;
    printf("the second half added %.1f%% to the peak, of an allowance of 2%%\n", 100 * growth);
    return growth <= 0.02;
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
    bool is_flat = argc != 4 || has_flat_memory(&race, strtol(argv[3], NULL, 10));
    if (argc != 4) {
        compare(&race);
    }
    lk_renderer_free(race.renderer);
    lk_wardrobe_free(race.wardrobe);
    lk_game_free(game);
    return !is_flat;
}
