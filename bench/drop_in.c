/* Big jobs through iconforge's calls, on a game's checkout: ours, and another library's beside it if one is
 * named. Each run is a new process, so no icon is decoded yet. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/json_writer.h"
#include "base/thread.h"
#include "base/util.h"
#include "support/measure.h"

#include <dlfcn.h>
#include <fts.h>
#include <likeness/icon.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SPRITES = 5000, RUNS = 7, COLORINGS = 100 };

typedef struct {
    const char *folder; /* For output. */
    Buffer json;
    const char *template_path;
    int colorings;
    bool skips_hashes;
} Task;

typedef bool Run(void *library, const Task *task);

static const char *call(void *library, const char *name, int count, const char *const *words) {
    const char *(*function)(int, const char *const *) = NULL;
    *(void **)&function = dlsym(library, name);
    return function ? function(count, words) : "";
}

static bool run_sheet(void *library, const Task *task) {
    const char *const words[] = {task->folder, "sheet", task->json.data, task->skips_hashes ? "0" : "1",
                                 "0",          "1"};
    return strstr(call(library, "iconforge_generate", COUNT_OF(words), words), "\"error\":\"\"") != NULL;
}

static bool run_config(void *library, const Task *task) {
    const char *const config[] = {"config", task->json.data, task->template_path};
    bool done = text_equal(call(library, "iconforge_load_gags_config", COUNT_OF(config), config), "OK");
    for (int i = 0; done && i < task->colorings; i++) {
        char colors[80];
        char path[PATH_SIZE];
        (void)snprintf(colors, sizeof colors, "#ff80%02x#20%02xff#%02x7040#d0d0d0#903030#309030", i, i, i);
        (void)snprintf(path, sizeof path, "%s/%d-%d.dmi", task->folder, (int)getpid(), i);
        done = text_equal(call(library, "iconforge_gags", 3, (const char *[]){"config", colors, path}), "OK");
    }
    return done;
}

typedef struct {
    double wall_ms, cpu_ms, peak_mib;
} Cost;

static Cost run_once(const char *library_path, Run *run, const Task *task) {
    int ends[2];
    Cost cost = {0};
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        void *library = dlopen(library_path, RTLD_NOW);
        Cost start = {monotonic_seconds() * 1e3, cpu_us() / 1e3, 0};
        bool done = library && run(library, task);
        cost = (Cost){monotonic_seconds() * 1e3 - start.wall_ms, cpu_us() / 1e3 - start.cpu_ms,
                      peak_resident_mib()};
        _exit(!done || write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    int status = 1;
    bool done = child > 0 && waitpid(child, &status, 0) == child && status == 0 &&
                read(ends[0], &cost, sizeof cost) == sizeof cost;
    must(done, (&(lk_error){LK_ERROR_SYSTEM, "a library could not be loaded, or its call failed"}));
    close(ends[0]);
    close(ends[1]);
    return cost;
}

static void race(const char *name, const char *other, Run *run, const Task *task) {
    const char *const libraries[] = {BYOND_LIBRARY_PATH, other};
    size_t count = other ? 2 : 1;
    Cost best[] = {{INFINITY, INFINITY, INFINITY}, {INFINITY, INFINITY, INFINITY}};
    malloc_trim(0);
    for (size_t i = 0; i < RUNS * count; i++) {
        Cost cost = run_once(libraries[i % count], run, task);
        Cost *kept = &best[i % count];
        *kept = (Cost){MIN(kept->wall_ms, cost.wall_ms), MIN(kept->cpu_ms, cost.cpu_ms),
                       MIN(kept->peak_mib, cost.peak_mib)};
    }
    for (size_t i = 0; i < count; i++) {
        printf("%-34s %-8s %9.1f %9.1f %9.1f\n", name, i ? "other" : "Likeness", best[i].wall_ms,
               best[i].cpu_ms, best[i].peak_mib);
    }
}

static void write_sprite(JsonWriter *writer, size_t number, const char *file, const char *state) {
    char name[32];
    (void)snprintf(name, sizeof name, "sprite%zu", number);
    json_write_key(writer, name);
    json_open(writer, '{');
    json_write_text_member(writer, "icon_file", file);
    json_write_text_member(writer, "icon_state", state);
    json_write_number_member(writer, "dir", LK_SOUTH);
    json_write_number_member(writer, "frame", 1);
    json_write_key(writer, "transform");
    json_write_raw(writer,
                   number % 4 ? "[]" : "[{\"type\":\"BlendColor\",\"color\":\"#c08040\",\"blend_mode\":2}]");
    json_close(writer, '}');
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Takes up to `most_each` states from each DMI in turn. Returns the number of files. */
static size_t write_sprites(Buffer *json, size_t most_each) {
    FTS *folders = fts_open((char *[]){"icons/obj", "icons/mob", NULL}, FTS_LOGICAL, by_name);
    JsonWriter writer = {.out = json};
    size_t sprites = 0;
    size_t files = 0;
    buffer_clear(json);
    json_open(&writer, '{');
    for (const FTSENT *entry = NULL; folders && sprites < SPRITES && (entry = fts_read(folders));) {
        lk_icon *icon =
            text_ends_any_case(entry->fts_name, ".dmi") ? lk_icon_read(entry->fts_path, NULL) : NULL;
        size_t count = icon ? MIN(lk_icon_get_info(icon)->state_count, MIN(most_each, SPRITES - sprites)) : 0;
        for (size_t i = 0; i < count; i++) {
            write_sprite(&writer, sprites++, entry->fts_path, lk_icon_get_state(icon, i)->name);
        }
        files += count > 0;
        lk_icon_free(icon);
    }
    json_close(&writer, '}');
    must(buffer_finish(json, NULL) && sprites == SPRITES,
         (&(lk_error){LK_ERROR_INPUT, "icons/obj and icons/mob have too few states"}));
    fts_close(folders);
    return files;
}

int main(int argc, char **argv) {
    if (argc < 4 || argc > 5) {
        (void)fprintf(stderr,
                      "usage, in a game's checkout: %s OUTPUT_FOLDER CONFIG TEMPLATE [OTHER_LIBRARY]\n"
                      "or, for one first drawing:   %s OUTPUT_FOLDER --first RECIPE [OTHER_LIBRARY]\n",
                      argv[0], argv[0]);
        return 2;
    }
    Task task = {.folder = argv[1], .template_path = argv[3]};
    printf("%-43s %9s %9s %9s\n", "Best of 7", "wall ms", "CPU ms", "peak MiB");
    lk_error error;
    if (text_equal(argv[2], "--first")) {
        must(file_read(argv[3], MAX_JSON_BYTES, &task.json, &error), &error);
        task.skips_hashes = true;
        race("a first drawing", argv[4], run_sheet, &task);
        buffer_free(&task.json);
        return 0;
    }
    const size_t states_from_each[] = {SPRITES, 8};
    for (size_t i = 0; i < COUNT_OF(states_from_each); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "%d sprites from %zu files", SPRITES,
                       write_sprites(&task.json, states_from_each[i]));
        race(name, argv[4], run_sheet, &task);
    }
    buffer_free(&task.json);
    must(file_read(argv[2], MAX_JSON_BYTES, &task.json, &error), &error);
    task.colorings = 1;
    race("a config, loaded and drawn", argv[4], run_config, &task);
    task.colorings = COLORINGS;
    race("the same, in 100 colourings", argv[4], run_config, &task);
    buffer_free(&task.json);
    return 0;
}
