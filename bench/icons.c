/* Loads every DMI below the given folders, such as a game's checkout. Fails if any is refused. */
#include "support/measure.h"

#include <fnmatch.h>
#include <fts.h>
#include <likeness/icon.h>
#include <stdio.h>

typedef struct {
    size_t loaded, refused, states;
    double total_us, slowest_us;
} Tally;

static void load(const char *path, Tally *tally) {
    lk_error error;
    double start = cpu_us();
    lk_icon *icon = lk_icon_read(path, &error);
    double spent = cpu_us() - start;
    tally->total_us += spent;
    tally->slowest_us = spent > tally->slowest_us ? spent : tally->slowest_us;
    if (icon) {
        tally->loaded++;
        tally->states += lk_icon_get_info(icon)->state_count;
    } else {
        tally->refused++;
        (void)fprintf(stderr, "%s\n", error.message);
    }
    lk_icon_free(icon);
}

int main(int argc, char **argv) {
    FTS *folders = argc > 1 ? fts_open(argv + 1, FTS_LOGICAL, NULL) : NULL;
    if (!folders) {
        (void)fprintf(stderr, "usage: %s FOLDER...\n", argv[0]);
        return 2;
    }
    Tally tally = {0};
    for (const FTSENT *entry = NULL; (entry = fts_read(folders));) {
        if (entry->fts_info == FTS_F && fnmatch("*.dmi", entry->fts_name, FNM_CASEFOLD) == 0) {
            load(entry->fts_path, &tally);
        }
    }
    fts_close(folders);
    printf("%zu files with %zu states in %.2f s of CPU, the slowest in %.0f ms; %zu refused\n", tally.loaded,
           tally.states, tally.total_us / 1e6, tally.slowest_us / 1e3, tally.refused);
    return tally.refused > 0 || tally.loaded == 0;
}
