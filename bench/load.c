/* Many players on real WebSockets, against a server that this starts on the loopback address.
 *     load                               The three runs of docs/performance.md
 *     load PLAYERS SECONDS [CHECKOUT]    One run, each player changing every second */
#include "base/base64.h"
#include "base/json.h"
#include "base/thread.h"
#include "base/util.h"
#include "client.h"
#include "pixel/png_read.h"
#include "support/measure.h"
#include "support/process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_PLAYERS = 4000, MOST_SECONDS = 600, GRACE_MS = 10000, MEMORY_SAMPLES = 5, EVENTS_AT_ONCE = 256 };

typedef struct {
    Link link;
    int sent, acked, applied;
    double
        waiting_since; /* For a drawing of its oldest change that has none. 0 if there is no such change. */
    char shown[64];
} Player;

typedef struct {
    int player_count, change_count;
    double period_ms;     /* Between one player's changes. With 0, each drawing brings on the next change. */
    const char *checkout; /* NULL for the built-in wardrobe. */

    Launched server;
    int poller;
    Player *players;
    int changes, acks, empty, refused, waiting;
    int answers, unchanged; /* A change that alters no pixel is answered without a drawing. */
    int overtaken;          /* Drawings that came while a later change was waiting. */
    double *latencies;
    double memory_mb[MEMORY_SAMPLES];
    JsonDocument document;
} Run;

static double clock_ms(void) {
    return monotonic_seconds() * 1000;
}

static double server_memory_mb(const Run *run, const char *field) {
    char line[256];
    double kib = 0;
    (void)snprintf(line, sizeof line, "/proc/%d/status", run->server.process);
    FILE *status = fopen(line, "re");
    insist(status != NULL, "read the server's memory");
    while (fgets(line, sizeof line, status)) {
        kib = strncmp(line, field, strlen(field)) == 0 ? strtod(line + strlen(field), NULL) : kib;
    }
    (void)fclose(status);
    return kib * 1024 / 1e6;
}

static bool shows_something(const char *data_url) {
    Buffer png = {0};
    Image image = {0};
    bool is_decoded =
        data_url_decode(data_url, &png, NULL) && decode_png(png.data, png.size, &image, NULL, NULL);
    bool shows = false;
    for (int y = 0; is_decoded && !shows && y < image.area.bottom; y++) {
        for (int x = 0; x < image.area.right; x++) {
            shows |= image_get(&image, x, y) != 0;
        }
    }
    image_free(&image);
    buffer_free(&png);
    return shows;
}

/* New colours for hair, skin and a scarf, so that no drawing is one that the server has made before. */
static void send_change(Run *run, Player *player) {
    char text[256];
    unsigned color = (unsigned)++run->changes * 2654435761U >> 8;
    (void)snprintf(text, sizeof text,
                   "{\"seq\":%d,\"action\":\"change\",\"params\":{\"patch\":{\"hair_color\":\"#%06x\","
                   "\"mutant_colors_color\":\"#%06x\",\"loadout_list\":{\"%s\":{\"greyscale\":\"#%06x\"}}}}}",
                   ++player->sent, color, color, run->checkout ? "/obj/item/clothing/neck/scarf" : "scarf",
                   color);
    if (player->waiting_since == 0) {
        player->waiting_since = clock_ms();
        run->waiting++;
    }
    insist(link_send(&player->link, text), "send a change");
}

static void note_answer(Run *run, Player *player, const Json *drawing, bool is_pending, double now) {
    if (drawing) {
        (void)snprintf(player->shown, sizeof player->shown, "%s", json_member(drawing, "name")->text);
        run->empty += !shows_something(json_member(drawing, "image")->text);
    }
    if (player->waiting_since == 0 || player->applied < player->sent || is_pending) {
        run->overtaken += drawing && player->waiting_since != 0;
        return;
    }
    run->unchanged += !drawing;
    run->latencies[run->answers++] = now - player->waiting_since;
    run->waiting--;
    player->waiting_since = 0;
    if (run->answers % MAX(run->change_count / MEMORY_SAMPLES, 1) == 0) {
        run->memory_mb[(run->answers - 1) * MEMORY_SAMPLES / run->change_count] =
            server_memory_mb(run, "VmRSS:");
    }
    if (run->period_ms == 0 && run->changes < run->change_count) {
        send_change(run, player);
    }
}

static void hear(Run *run, Player *player, Span message, double now) {
    insist(json_parse(&run->document, message, NULL), "parse an update");
    const Json *update = run->document.root;
    JSON_FOR_EACH (value, update) {
        if (text_equal(value->key, "ack")) {
            run->acks += (int)value->number - player->acked;
            player->acked = (int)value->number;
        } else if (text_equal(value->key, "applied")) {
            player->applied = (int)value->number;
        }
        run->refused += text_equal(value->key, "refused") ||
                        (text_equal(value->key, "preview_error") && value->type != JSON_NULL);
    }
    const Json *pending = json_member(update, "character_preview_pending");
    if (pending) {
        note_answer(run, player, json_member(update, "character_preview"), pending->number != 0, now);
    }
}

/* Each is a random character, with whatever wings, markings and animation that brings. */
static void join(Run *run, Player *player, int number) {
    static const char *const species[] = {"human", "lizard", "moth"};
    char text[256];
    insist(link_connect(&player->link, run->server.port) &&
               link_upgrade(&player->link, "/socket?window=load", "").status == 101,
           "open a window");
    (void)snprintf(text, sizeof text, "{\"action\":\"change\",\"params\":{\"patch\":{\"species\":\"%s\"}}}",
                   species[(size_t)number % COUNT_OF(species)]);
    link_send(&player->link, text);
    (void)snprintf(text, sizeof text,
                   "{\"action\":\"shuffle\",\"params\":{\"seed\":%d,\"locked\":[\"species\"]}}", number);
    link_send(&player->link, text);
    link_send(&player->link, "{\"action\":\"character_preview\"}");
    for (Span message; !*player->shown;) {
        insist(link_receive(&player->link, &message), "get a first drawing");
        hear(run, player, message, 0);
    }
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = player};
    insist(epoll_ctl(run->poller, EPOLL_CTL_ADD, player->link.socket, &event) == 0, "watch a window");
}

static void listen_to_all(Run *run) {
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_wait(run->poller, events, EVENTS_AT_ONCE, 1);
    for (int i = 0; i < count; i++) {
        Player *player = events[i].data.ptr;
        insist(link_fill(&player->link), "keep a window open");
        for (Span message; link_take(&player->link, &message);) {
            hear(run, player, message, clock_ms());
        }
    }
}

/* Paced changes go out on time whatever the server does, and evenly spread. */
static void play(Run *run) {
    double start = clock_ms();
    for (int i = 0; run->period_ms == 0 && i < run->player_count; i++) {
        send_change(run, &run->players[i]);
    }
    double progress_at = start;
    for (int changes = 0; run->changes < run->change_count || run->waiting > 0 || run->acks < run->changes;) {
        while (run->period_ms > 0 && run->changes < run->change_count &&
               start + run->changes * run->period_ms / run->player_count <= clock_ms()) {
            send_change(run, &run->players[run->changes % run->player_count]);
        }
        listen_to_all(run);
        progress_at = changes == run->changes ? progress_at : clock_ms();
        changes = run->changes;
        if (clock_ms() > progress_at + GRACE_MS) {
            return;
        }
    }
}

static bool launch(Run *run, const char *folder) {
    const char *game[] = {"--game", run->checkout, NULL};
    return launch_server(&run->server, folder, run->checkout ? game : NULL, STDERR_FILENO);
}

/* Those whose window does not show what a server started afresh makes of their save. So a drawing that was
 * wrongly held back as unchanged is lost too. */
static int count_stale(Run *run, const char *folder) {
    end_server(&run->server, SIGKILL);
    int stale = 0;
    insist(launch(run, folder), "start the server again");
    for (const Player *player = run->players; player < run->players + run->player_count; player++) {
        Link links[2] = {0};
        memcpy(links[0].player, player->link.player, sizeof links[0].player);
        insist(link_connect(&links[0], run->server.port) && link_connect(&links[1], run->server.port),
               "connect");
        Span saved = link_request(&links[0], "GET", "/api/export?format=json", "", NULL).body;
        Span drawing = link_request(&links[1], "POST", "/api/character/preview", "", saved.start).body;
        stale += !memmem(drawing.start, drawing.length, player->shown, strlen(player->shown));
        link_close(&links[0]);
        link_close(&links[1]);
    }
    return stale;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile(const Run *run, double part) {
    return run->latencies[(int)(MAX(run->answers - 1, 0) * part)];
}

static bool report(Run *run, const char *folder, double seconds, double used_us) {
    double peak_mb = server_memory_mb(run, "VmHWM:");
    int lost = run->changes - run->acks + run->waiting + count_stale(run, folder);
    qsort(run->latencies, (size_t)run->answers, sizeof(double), compare_times);
    printf("%7d %8d %8.0f %6.0f %9.2f %7.2f %7.1f %9d %4d %5d %7.1f ", run->player_count, run->answers,
           run->answers / seconds, used_us / MAX(run->answers + run->overtaken, 1), percentile(run, 0.5),
           percentile(run, 0.99), percentile(run, 1), run->unchanged, lost + run->refused, run->empty,
           peak_mb);
    for (size_t i = 0; i < MEMORY_SAMPLES; i++) {
        printf(" %.1f", run->memory_mb[i]);
    }
    printf("\n");
    return fflush(stdout) == 0 && lost + run->refused + run->empty == 0;
}

static bool measure(int player_count, int change_count, double period_ms, const char *checkout) {
    /* Not /tmp, which may be in memory, where saving would cost nothing. */
    char folder[] = "/var/tmp/likeness-load-XXXXXX";
    Run run = {player_count, change_count, period_ms, checkout, .poller = epoll_create1(EPOLL_CLOEXEC)};
    run.players = calloc((size_t)player_count, sizeof *run.players);
    run.latencies = calloc((size_t)change_count, sizeof *run.latencies);
    insist(run.players && run.latencies && mkdtemp(folder) && launch(&run, folder), "start the server");
    for (int i = 0; i < player_count; i++) {
        join(&run, &run.players[i], i);
    }
    double start = monotonic_seconds();
    double cpu_start = process_cpu_us(run.server.process);
    play(&run);
    bool is_whole =
        report(&run, folder, monotonic_seconds() - start, process_cpu_us(run.server.process) - cpu_start);
    end_server(&run.server, SIGTERM);
    for (int i = 0; i < player_count; i++) {
        link_close(&run.players[i].link);
    }
    remove_folder(folder);
    close(run.poller);
    json_free(&run.document);
    free(run.players);
    free(run.latencies);
    return is_whole;
}

int main(int count, char **words) {
    long players = count == 3 || count == 4 ? strtol(words[1], NULL, 10) : 0;
    long seconds = count == 3 || count == 4 ? strtol(words[2], NULL, 10) : 0;
    if (count > 1 && (players < 1 || players > MOST_PLAYERS || seconds < 1 || seconds > MOST_SECONDS)) {
        (void)fprintf(stderr, "usage: load [PLAYERS SECONDS [CHECKOUT]], up to %d and %d\n", MOST_PLAYERS,
                      MOST_SECONDS);
        return 2;
    }
    struct rlimit files;
    insist(getrlimit(RLIMIT_NOFILE, &files) == 0 &&
               setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max}) == 0,
           "raise the limit on open files");
    puts("players  answers a second CPU us median ms  p99 ms most ms unchanged lost empty peak MB  MB after "
         "each fifth");
    if (count > 1) {
        return !measure((int)players, (int)(players * seconds), 1000, words[3]);
    }
    bool is_whole = measure(200, 200 * 20, 1000, NULL);
    is_whole &= measure(1000, 1000 * 20, 1000, NULL);
    is_whole &= measure(200, 100000, 0, NULL);
    return !is_whole;
}
