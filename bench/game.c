/* Opens a game's checkout, and reads it again as the server does after each save. */
#include "support/measure.h"

#include <likeness/game.h>
#include <stdio.h>
#include <time.h>

enum { READINGS_AGAIN = 9 };

static double clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fprintf(stderr, "usage: %s CHECKOUT\n", argv[0]);
        return 2;
    }
    lk_error error;
    double start = clock_ms();
    lk_game *game = lk_game_open(argv[1], &error);
    lk_wardrobe *wardrobe = game ? lk_game_wardrobe(game, NULL, &error) : NULL;
    must(wardrobe, &error);
    size_t files = 0;
    while (lk_game_file(game, files)) {
        files++;
    }
    printf("opened %zu files in %.0f ms (%.0f ms of CPU) and %.0f MiB\n", files, clock_ms() - start,
           cpu_us() / 1e3, peak_resident_mib());

    double best = 0;
    start = cpu_us();
    for (int i = 0; i < READINGS_AGAIN; i++) {
        double before = clock_ms();
        /* The old one stays in use until the new one is whole. */
        lk_wardrobe *newer = lk_game_wardrobe(game, NULL, &error);
        must(newer, &error);
        double spent = clock_ms() - before;
        best = i == 0 || spent < best ? spent : best;
        lk_wardrobe_free(wardrobe);
        wardrobe = newer;
    }
    printf("read again in %.0f ms at best (%.0f ms of CPU on average) and %.0f MiB\n", best,
           (cpu_us() - start) / 1e3 / READINGS_AGAIN, peak_resident_mib());
    lk_wardrobe_free(wardrobe);
    lk_game_free(game);
    return 0;
}
