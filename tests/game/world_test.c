#include "game/world.h"

#include "base/thread.h"
#include "support/failing_alloc.h"
#include "support/outpost.h"

#include <likeness/render.h>

typedef struct {
    Fixture *fixture;
    World *world;
    WarningLog log;
} Started;

/* `adapter` is the checkout's own. */
static bool try_start(Started *started, Fixture *fixture, const char *adapter, bool allows_adult_content) {
    Checkout checkout;
    *started = (Started){.fixture = fixture};
    write_text(fixture, "likeness_adapter.dm", adapter);
    assert_ok(checkout_find(fixture->folder, &checkout, &fixture->error), fixture->error);
    WorldOptions options = {&checkout, fixture->context, allows_adult_content,
                            .log = warnings_into(&started->log)};
    started->world = world_open(&options, &fixture->error);
    return started->world != NULL;
}

static void start(Started *started, void **state, const char *adapter) {
    assert_ok(try_start(started, outpost(state), adapter, false), started->fixture->error);
}

/* NULL after a failure. */
static const char *try_job(Started *started, WorldJob *job) {
    Buffer json = {0};
    bool done = world_json(started->world, job, &json, &started->fixture->error);
    const char *text = done ? text_of(started->fixture, "%s", json.data) : NULL;
    buffer_free(&json);
    return text;
}

static const char *answer(Started *started, const char *proc, const char *argument) {
    const char *json = try_job(started, &(WorldJob){proc, .argument = span_of(argument)});
    assert_ok(json, started->fixture->error);
    return json;
}

#define PROC "\n" ADAPTER_TYPE "/proc/"

static void only_what_is_needed_starts_and_errors_do_not_stop_it(void **state) {
    Started game;
    start(&game, state,
          PROC "started()\n\treturn list(GLOB.started, SSmapping.z_list, Master.current_ticklimit > 100)");
    assert_string_equal(answer(&game, "started", ""), "[[\"mapping\",\"job\",\"atoms\"],[\"level 1\"],1]");
    assert_contains(game.log.text, "the overflow job is missing");
    assert_contains(world_file(game.world, 0), "outpost.dme");
    world_free(game.world);
}

#define SETTING                                                                                              \
    PROC "setting(name)\n\tvar/datum/config_entry/entry = config.entries[name]\n\treturn "                   \
         "list(entry.config_entry_value)"

static void a_checkout_cannot_read_or_name_other_configs(void **state) {
    Started game;
    start(&game, state,
          "#undef LIKENESS_READABLE_CONFIGS\n#define LIKENESS_READABLE_CONFIGS \"comms.txt\"" SETTING);
    assert_string_equal(answer(&game, "setting", "\"roundstart_races\""), "[\"human\"]");
    assert_string_equal(answer(&game, "setting", "\"comms_key\""), "[null]");
    world_free(game.world);
}

static void adult_content_is_off_unless_asked_for(void **state) {
    Fixture *fixture = outpost(state);
    for (int is_asked = 0; is_asked <= 1; is_asked++) {
        Started game;
        assert_ok(try_start(&game, fixture, SETTING, is_asked), fixture->error);
        assert_string_equal(answer(&game, "setting", "\"disable_erp_preferences\""),
                            is_asked ? "[null]" : "[1]");
        world_free(game.world);
    }
}

#define COUNTER                                                                                              \
    "/var/count = 0\n" ADAPTER_TYPE "/warm()\n\t..()\n\tglobal.count = 10" PROC                              \
    "add(list/job)\n\tsleep(1)\n\treturn (global.count += job[\"by\"])"

static void a_job_leaves_no_trace_unless_it_is_kept(void **state) {
    Started game;
    start(&game, state, COUNTER);
    assert_string_equal(answer(&game, "add", "{\"by\": 1}"), "11");
    assert_string_equal(answer(&game, "add", "{\"by\": 2}"), "12");
    assert_string_equal(try_job(&game, &(WorldJob){"add", span_of("{\"by\": 5}"), .is_kept = true}), "15");
    assert_string_equal(answer(&game, "add", "{\"by\": 1}"), "16");
    world_free(game.world);
}

static bool try_adding(void *world, lk_error *error) {
    Buffer json = {0};
    bool done = world_json(world, &(WorldJob){"add", .argument = span_of("{\"by\": 1}")}, &json, error);
    require(!done || text_equal(json.data, "11"));
    buffer_free(&json);
    return done;
}

static void a_job_survives_failed_allocations(void **state) {
    Started game;
    start(&game, state, COUNTER);
    assert_survives_allocation_failures(try_adding, game.world);
    world_free(game.world);
}

static void *add_many_times(void *world) {
    bool is_right = true;
    for (int i = 0; i < 200; i++) {
        Buffer json = {0};
        is_right &= world_json(world, &(WorldJob){"add", .argument = span_of("{\"by\": 1}")}, &json, NULL) &&
                    text_equal(json.data, "11");
        buffer_free(&json);
    }
    return is_right ? world : NULL;
}

typedef struct {
    World *world;
    void *result;
} Worker;

static void *work(void *state) {
    Worker *worker = state;
    worker->result = add_many_times(worker->world);
    return NULL;
}

static void threads_share_a_world(void **state) {
    Started game;
    start(&game, state, COUNTER);
    Thread thread;
    Worker other = {.world = game.world};
    require(thread_start(&thread, work, &other));
    void *result = add_many_times(game.world);
    thread_join(thread);
    require(result && other.result);
    world_free(game.world);
}

static void a_failure_names_its_place_and_spoils_nothing(void **state) {
    Started game;
    start(&game, state,
          PROC "inner()\n\tCRASH(\"no hat\")" PROC "outer()\n\treturn inner()" PROC
               "goes_on()\n\tinner()\n\treturn 1" PROC
               "refuses()\n\trefuse(\"no such species\")\n\treturn 1" PROC "misspelt()\n\treturn hatt");
    const lk_error *error = &game.fixture->error;
    WarningLog log = {0};
    WorldJob job = {"outer", .errors = warnings_into(&log)};
    assert_null(try_job(&game, &job));
    assert_error(*error, LK_ERROR_INPUT, "likeness_adapter.dm:3: no hat");
    assert_contains(log.text, "/proc/outer, likeness_adapter.dm:5");

    assert_null(try_job(&game, &(WorldJob){.proc = "refuses"}));
    assert_error(*error, LK_ERROR_INPUT, "no such species");
    assert_null(try_job(&game, &(WorldJob){.proc = "misspelt"}));
    assert_contains(error->message, "likeness_adapter.dm:13");
    assert_null(try_job(&game, &(WorldJob){.proc = "absent"}));
    assert_error(*error, LK_ERROR_NOT_FOUND, "no proc absent()");
    assert_null(try_job(&game, &(WorldJob){"goes_on", .argument = span_of("{")}));

    job = (WorldJob){.proc = "goes_on"};
    assert_string_equal(try_job(&game, &job), "1");
    assert_int_equal(job.error_count, 1);
    world_free(game.world);
}

static bool take_look(void *look, Vm *vm, Value result, lk_error *error) {
    (void)error;
    return look_take(vm, result, LOOK_SETTLED, look);
}

static void a_look_keeps_its_run_time_icon_past_later_jobs(void **state) {
    Started game;
    start(&game, state,
          PROC
          "dyed(color)\n\tvar/icon/cloth = icon('icons/swatch.dmi')\n\tcloth.Blend(color, ICON_MULTIPLY)\n"
          "\treturn image(cloth)");
    lk_error *error = &game.fixture->error;
    Look red = {0};
    WorldJob job = {"dyed", .argument = span_of("\"#ff0000\"")};
    assert_ok(world_run(game.world, &job, take_look, &red, error), *error);
    answer(&game, "dyed", "\"#00ff00\"");
    lk_renderer *renderer = lk_renderer_new(game.fixture->context, error);
    lk_picture *picture = lk_draw(renderer, red.appearance, NULL, error);
    assert_ok(picture, *error);
    const lk_picture_info *info = lk_picture_get_info(picture);
    const uint8_t *bottom_left =
        lk_picture_pixels(picture, 0) + (size_t)(4 * info->width) * (size_t)(info->height - 1);
    assert_memory_equal(bottom_left, "\xff\0\0\xff", 4);
    lk_picture_free(picture);
    lk_renderer_free(renderer);
    world_release_look(game.world, &red);
    world_free(game.world);
}

static void another_family_needs_its_own_adapter(void **state) {
    Fixture *fixture = *state;
    Started game;
    write_text(fixture, "farm.dme", "/var/cows = 3\n");
    require(!try_start(&game, fixture, "", false));
    assert_error(fixture->error, LK_ERROR_INPUT, "likeness_adapter.dm");
    assert_ok(
        try_start(&game, fixture, ADAPTER_TYPE "/start()\n\treturn TRUE" PROC "herd()\n\treturn cows", false),
        fixture->error);
    assert_string_equal(answer(&game, "herd", ""), "3");
    world_free(game.world);
}

static void a_fork_can_turn_its_familys_adapter_off(void **state) {
    Fixture *fixture = outpost(state);
    Started game;
    write_text(fixture, "outpost.dme",
               text_of(fixture, "#define LIKENESS_NO_FAMILY\n%s", read_bytes(fixture, "outpost.dme", NULL)));
    require(!try_start(&game, fixture, "", false));
    assert_error(fixture->error, LK_ERROR_INPUT, "no adapter knows how to start this game");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(only_what_is_needed_starts_and_errors_do_not_stop_it),
        FIXTURE_TEST(a_checkout_cannot_read_or_name_other_configs),
        FIXTURE_TEST(adult_content_is_off_unless_asked_for),
        FIXTURE_TEST(a_job_leaves_no_trace_unless_it_is_kept),
        FIXTURE_TEST(a_job_survives_failed_allocations),
        FIXTURE_TEST(threads_share_a_world),
        FIXTURE_TEST(a_failure_names_its_place_and_spoils_nothing),
        FIXTURE_TEST(a_look_keeps_its_run_time_icon_past_later_jobs),
        FIXTURE_TEST(another_family_needs_its_own_adapter),
        FIXTURE_TEST(a_fork_can_turn_its_familys_adapter_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
