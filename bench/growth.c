/* Time and memory at the usual number of layers, pixels and sprites, and at 10 and 100 times as many. Fails
 * if ten times the job takes over twenty times as much of either. */
#include "base/buffer.h"
#include "base/util.h"
#include "support/measure.h"

#include <likeness/likeness.h>
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_LAYERS = 25, TILE_PIXELS = 32 * 32, MOST_GROWTH = 20 };

/* Less memory than this is lost among the pages that the process already has. */
#define LEAST_MIB 2
#define ICON "\"builtin/body_lizard.dmi\""

typedef struct {
    lk_context *context;
    lk_renderer *renderer;
    lk_sheet_maker *maker;
    const char *folder;
    Buffer json;
} Job;

typedef struct {
    const char *name;
    int usual;
    void (*write)(Buffer *json, int count);
    Work *work;
} Axis;

typedef struct {
    double us, mib;
} Cost;

static const char *state_of(int index) {
    static const char *const states[] = {"chest_m_1", "chest_m_2", "l_leg_1", "r_leg_1"};
    return states[(size_t)index % COUNT_OF(states)];
}

/* No two are equal, and their layers are out of order. */
static void write_overlays(Buffer *json, int count) {
    buffer_append_text(json, "\"overlays\":[");
    for (int i = 0; i < count; i++) {
        buffer_print(json, "%s{\"icon\":" ICON ",\"icon_state\":\"%s\",\"layer\":%d,\"color\":\"#%06x\"}",
                     i ? "," : "", state_of(i), -1 - i * 7 % 40, 0x406080 + i);
    }
    buffer_append_text(json, "]}");
}

static void write_layers(Buffer *json, int count) {
    buffer_append_text(json, "{");
    write_overlays(json, count);
}

/* The body is enlarged, so the ink grows with the canvas. */
static void write_canvas(Buffer *json, int pixels) {
    long hundredths = lround(100 * sqrt((double)pixels / TILE_PIXELS));
    buffer_print(json, "{\"appearance_flags\":\"KEEP_TOGETHER\",\"transform\":[%lde-2,0,0,0,%lde-2,0],",
                 hundredths, hundredths);
    write_overlays(json, USUAL_LAYERS);
}

static void write_sprites(Buffer *json, int count) {
    for (int i = 0; i < count; i++) {
        buffer_print(json,
                     "%s\"sprite%d\":{\"icon_file\":" ICON ",\"icon_state\":\"%s\",\"dir\":2,\"frame\":1,"
                     "\"transform\":[{\"type\":\"BlendColor\",\"color\":\"#%06x\",\"blend_mode\":2}]}",
                     i ? "," : "{", i, state_of(i), 0x406080 + i);
    }
    buffer_append_text(json, "}");
}

static bool draw_look(void *state, lk_error *error) {
    const Job *job = state;
    lk_bytes png = {0};
    const lk_appearance *look =
        lk_appearance_parse(job->context, job->json.data, job->json.size, NULL, error);
    bool done = look && lk_draw_encoded(job->renderer, look, NULL, LK_FORMAT_PNG, &png, error);
    lk_bytes_free(&png);
    lk_appearance_release(look);
    return done;
}

static bool make_sheet(void *state, lk_error *error) {
    const Job *job = state;
    lk_bytes reply = {0};
    bool done = lk_sheet_generate(job->maker, job->json.data, job->json.size, job->folder, "growth", NULL,
                                  &reply, error) &&
                (strstr((const char *)reply.data, "\"error\":\"\"") ||
                 FAIL(error, LK_ERROR_INPUT, "a sprite failed"));
    lk_bytes_free(&reply);
    return done;
}

static void run_once(const Axis *axis, int count, Job *job) {
    lk_error error;
    buffer_clear(&job->json);
    axis->write(&job->json, count);
    must(buffer_finish(&job->json, &error) && axis->work(job, &error), &error);
}

/* In a process of its own, since a peak never falls. A small job first brings in the icon and the code. */
static Cost cost_of(const Axis *axis, int count, Job *job) {
    Cost *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = shared != MAP_FAILED ? fork() : -1;
    if (child == 0) {
        run_once(axis, axis->usual / 3, job);
        double before = peak_resident_mib();
        run_once(axis, count, job);
        shared->mib = peak_resident_mib() - before;
        shared->us = best_us(axis->work, job);
        _exit(0);
    }
    int status = 1;
    must(child > 0 && waitpid(child, &status, 0) == child && status == 0,
         (&(lk_error){LK_ERROR_SYSTEM, "a job could not be run"}));
    Cost cost = *shared;
    munmap(shared, sizeof *shared);
    return cost;
}

static bool grows_linearly(const Axis *axis, Job *job) {
    bool is_linear = true;
    Cost last = {INFINITY, INFINITY};
    for (int count = axis->usual; count <= 100 * axis->usual; count *= 10) {
        Cost cost = cost_of(axis, count, job);
        printf("%7d %-15s %10.0f %9.3f %9.1f\n", count, axis->name, cost.us, cost.us / count, cost.mib);
        (void)fflush(stdout);
        is_linear &= cost.us <= MOST_GROWTH * last.us && cost.mib <= MOST_GROWTH * fmax(last.mib, LEAST_MIB);
        last = cost;
    }
    return is_linear;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fprintf(stderr, "usage: %s OUTPUT_FOLDER\n", argv[0]);
        return 2;
    }
    static const Axis axes[] = {{"layers", USUAL_LAYERS, write_layers, draw_look},
                                {"pixels a facing", 4 * TILE_PIXELS, write_canvas, draw_look},
                                {"sprites", 300, write_sprites, make_sheet}};
    lk_error error;
    Job job = {.context = lk_context_new(NULL, &error), .folder = argv[1]};
    job.renderer = job.context ? lk_renderer_new(job.context, &error) : NULL;
    job.maker = job.renderer ? lk_sheet_maker_new(job.context, NULL, &error) : NULL;
    must(job.maker, &error);
    printf("%-23s %10s %9s %9s\n", "", "CPU us", "us each", "more MiB");
    bool is_linear = true;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        is_linear &= grows_linearly(&axes[i], &job);
    }
    lk_sheet_maker_free(job.maker);
    lk_renderer_free(job.renderer);
    lk_context_free(job.context);
    must(is_linear, (&(lk_error){LK_ERROR_LIMIT, "a cost grows faster than its job"}));
    return 0;
}
