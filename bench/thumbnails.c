/* Screenfuls of thumbnails, asked for as the page does from a server that this starts on a game. Each shows
 * one character wearing an entry that the server has not drawn before. */
#include "base/thread.h"
#include "base/util.h"
#include "client.h"
#include "support/measure.h"
#include "support/process.h"
#include "wardrobe/wardrobe.h"

#include <likeness/game.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SCREENFUL = 24, AT_ONCE = 4, MOST_SCREENS = 5, TARGET_MS = 300 };

typedef struct {
    int port;
    Buffer bodies[SCREENFUL];
    size_t count;
    atomic_size_t next;
} Screen;

static void *fetch_some(void *state) {
    Screen *screen = state;
    for (size_t i = 0; (i = screen->next++) < screen->count;) {
        Link link = {0};
        insist(link_connect(&link, screen->port) &&
                   link_request(&link, "POST", "/api/fitting/preview", "", screen->bodies[i].data).status ==
                       200,
               "get a thumbnail");
        link_close(&link);
    }
    return NULL;
}

/* Milliseconds by the clock. */
static double fill(Screen *screen) {
    double start = monotonic_seconds();
    Thread threads[AT_ONCE];
    for (size_t i = 0; i < AT_ONCE; i++) {
        insist(thread_start(&threads[i], fetch_some, screen), "start a thread");
    }
    for (size_t i = 0; i < AT_ONCE; i++) {
        thread_join(threads[i]);
    }
    for (size_t i = 0; i < screen->count; i++) {
        buffer_free(&screen->bodies[i]);
    }
    return (monotonic_seconds() - start) * 1000;
}

static void add(Screen *screen, const lk_character *character) {
    lk_error error;
    Buffer *body = &screen->bodies[screen->count++];
    buffer_print(body, "{\"character\":%s,\"partial\":true}", lk_character_json(character));
    must(buffer_finish(body, &error), &error);
}

/* The screens are spread over the whole list. Returns the slowest. */
static double time_kind(const Launched *server, const lk_wardrobe *wardrobe, const lk_character *player,
                        Kind kind) {
    const EntryList *entries = &wardrobe->entries[kind];
    size_t screens = MIN(entries->count / SCREENFUL, MOST_SCREENS);
    double slowest = 0;
    printf("%-12s", kind_names[kind].name);
    for (size_t number = 0; number < screens; number++) {
        Screen screen = {.port = server->port};
        for (size_t i = number * entries->count / screens; i < entries->count && screen.count < SCREENFUL;
             i++) {
            const lk_character *worn =
                lk_character_wear(player, kind_names[kind].name, entries->items[i]->id, NULL);
            if (worn) {
                add(&screen, worn);
            }
            lk_character_release(worn);
        }
        double cpu_start = process_cpu_us(server->process);
        double ms = fill(&screen);
        printf(" %5.0f (%3.0f)", ms, (process_cpu_us(server->process) - cpu_start) / 1000);
        slowest = MAX(slowest, ms);
    }
    printf("\n");
    return slowest;
}

int main(int count, char **words) {
    if (count != 2) {
        (void)fprintf(stderr, "usage: thumbnails CHECKOUT\n");
        return 2;
    }
    static const char saved[] = "{\"species\": \"lizard\", \"job\": \"Botanist\"}";
    lk_error error;
    lk_game *game = lk_game_open(words[1], &error);
    lk_wardrobe *wardrobe = game ? lk_game_wardrobe(game, NULL, &error) : NULL;
    const lk_character *player =
        wardrobe ? lk_character_parse(wardrobe, saved, strlen(saved), NULL, &error) : NULL;
    must(player, &error);

    char folder[] = "/tmp/likeness-thumbnails-XXXXXX";
    Launched server = {0};
    insist(mkdtemp(folder) &&
               launch_server(&server, folder, (const char *[]){"--game", words[1], NULL}, STDERR_FILENO),
           "start the server");
    /* The page shows the character before any list. */
    Screen preview = {.port = server.port};
    add(&preview, player);
    fill(&preview);

    printf("ms to fill a screen of %d, by the clock (and of the server's CPU)\n", SCREENFUL);
    static const Kind kinds[] = {KIND_HAIR,    KIND_PART, KIND_UNDERWEAR, KIND_CLOTHING,
                                 KIND_MARKING, KIND_HELD, KIND_JOB,       KIND_SPECIES};
    double slowest = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        double ms = time_kind(&server, wardrobe, player, kinds[i]);
        slowest = MAX(slowest, ms);
    }
    printf("the slowest took %.0f ms, against a target of %d\n", slowest, TARGET_MS);
    end_server(&server, SIGTERM);
    remove_folder(folder);
    lk_character_release(player);
    lk_wardrobe_free(wardrobe);
    lk_game_free(game);
    return slowest > TARGET_MS;
}
