/* Rebuilds that start from checkpoints, and what a saved file does to those. */
#include "appearance/appearance.h"
#include "base/file.h"
#include "base/split_mix.h"
#include "base/util.h"
#include "game/listing.h"
#include "game/rebuild.h"
#include "support/failing_alloc.h"
#include "support/outpost.h"
#include "support/tiny_dmi.h"

#include <likeness/likeness.h>

enum { CHARACTERS = 24 };

static const char *look_json(Fixture *fixture, const lk_appearance *look) {
    lk_bytes json = {0};
    assert_ok(look && lk_appearance_save(look, NULL, &json, &fixture->error), fixture->error);
    const char *text = text_of(fixture, "%s", json.data);
    lk_bytes_free(&json);
    lk_appearance_release(look);
    return text;
}

static const char *random_look(WardrobeFixture *test, uint64_t seed) {
    static const char *const species[] = {"human", "newt", "shade"};
    const lk_character *character = keep_character(test, lk_character_random(test->wardrobe, seed, NULL));
    character = changed(test, character, "{'species': '%s'}", species[seed % 3]);
    test->warnings = (WarningLog){0};
    lk_dress_options options = {.size = sizeof options, .warnings = warnings_into(&test->warnings)};
    return look_json(test->fixture,
                     lk_dress(lk_game_context(test->wardrobe), character, &options, &test->fixture->error));
}

static void shortcuts_and_earlier_characters_change_no_look(void **state) {
    WardrobeFixture *test = *state;
    Fixture *fixture = test->fixture;
    write_outpost(fixture, "");
    Buffer code = {0};
    require(file_read(SOURCE_FOLDER "/tests/game/shortcuts.dm", 1 << 20, &code, NULL));
    const char *procs = text_of(fixture, "%.*s", (int)code.size, code.data);
    buffer_free(&code);
    add_code(fixture, text_of(fixture, "%s#define LIKENESS_NO_SHORTCUTS\n", procs));
    load_game(test);
    const char *expected[CHARACTERS];
    for (uint64_t seed = 0; seed < CHARACTERS; seed++) {
        expected[seed] = random_look(test, seed);
        assert_contains(test->warnings.text, "1 replaced");
    }
    write_text(fixture, "code/more.dm", procs);
    load_game(test);
    uint64_t order = 1;
    for (int i = 0; i < 3 * CHARACTERS; i++) {
        uint64_t seed = split_mix_next(&order) % CHARACTERS;
        assert_string_equal(random_look(test, seed), expected[seed]);
        assert_contains(test->warnings.text, "0 replaced");
    }
}

/* Its look is named after what prepare() was shown, and is as wide as the file was when it was warmed. */
static const char farm[] =
    "/var/prepared = \"nothing\"\n/var/icon/kept\n/var/ballast\n" ADAPTER_TYPE
    "/start()\n\treturn TRUE\n" ADAPTER_TYPE "/prepared_keys = list(\"species\", \"job\")\n" ADAPTER_TYPE
    "/proc/reword()\n\treturn word = \"one \"\n" ADAPTER_TYPE
    "/warm_dressing()\n\tkept = icon('hide.dmi')\n\tkept.Flip(NORTH)\n" ADAPTER_TYPE
    "/prepare(list/job)\n\tprepared = greeting() + list2params(job[\"character\"])\n"
    "\tif(job[\"character\"][\"job\"] == \"heavy\")\n\t\tballast = new /list(1000000)\n"
    "\tif(job[\"character\"][\"job\"] == \"barred\")\n\t\trefuse(\"not ahead\")\n"
    "\tif(job[\"character\"][\"job\"] == \"faulty\")\n\t\tCRASH(\"no such job\")\n" ADAPTER_TYPE
    "/dress(list/job)\n\t. = image(null, icon_state = \"[prepared] [kept.GetPixel(1, 1)]\")\n\tprepared = "
    "null\n";

static StartedGame *try_farm(Fixture *fixture, lk_error *error) {
    Checkout checkout;
    return checkout_find(fixture->folder, &checkout, error)
               ? game_start((WorldOptions){&checkout, .most_bytes = 32 << 20}, NULL, 0, error)
               : NULL;
}

static void write_farm(Fixture *fixture) {
    write_text(fixture, "farm.dme", "#include \"farm.dm\"\n");
    write_text(fixture, "farm.dm", "/var/word = \"a \"\n/proc/greeting()\n\treturn word\n");
    write_text(fixture, "likeness_adapter.dm", farm);
    write_filled_icon(fixture, "hide.dmi", 2, 2, RGB(255, 0, 0));
}

static StartedGame *start_farm(Fixture *fixture) {
    write_farm(fixture);
    StartedGame *game = try_farm(fixture, &fixture->error);
    assert_ok(game, fixture->error);
    return game;
}

static const char *farm_look(Fixture *fixture, StartedGame *game, const char *character) {
    WarningLog log = {0};
    lk_warnings warnings = warnings_into(&log);
    Span request = span_of(json_of(fixture, "{'character': %s}", character));
    const char *look =
        look_json(fixture, game_rebuild(game->world, game->context, request, &warnings, &fixture->error));
    assert_string_equal(log.text, "");
    return look;
}

static void prepare_sees_only_its_keys_and_a_fault_undoes_it(void **state) {
    StartedGame *game = start_farm(*state);
    for (int round = 0; round < 2; round++) {
        assert_contains(farm_look(*state, game, "{'job': 'ox', 'age': 3, 'species': 'cow'}"),
                        "\"a species=cow&job=ox #");
        assert_contains(farm_look(*state, game, "{'species': 'hen'}"), "\"a species=hen #");
        assert_contains(farm_look(*state, game, "{'job': 'faulty'}"), "\"nothing #");
        assert_contains(farm_look(*state, game, "{'job': 'barred'}"), "\"nothing #");
    }
    game_release(game);
}

static void saved_files_drop_what_was_prepared(void **state) {
    Fixture *fixture = *state;
    StartedGame *game = start_farm(fixture);
    assert_contains(farm_look(fixture, game, "{'job': 'ox'}"), "\"a job=ox #ff0000");
    write_filled_icon(fixture, "hide.dmi", 2, 2, RGB(0, 0, 255));
    world_reload_icon(game->world, text_of(fixture, "%s/hide.dmi", fixture->folder));
    assert_contains(farm_look(fixture, game, "{'job': 'ox'}"), "\"a job=ox #0000ff");
    bool needs_restart = false;
    write_text(fixture, "farm.dm", "/var/word = \"a \"\n/proc/greeting()\n\treturn \"the \"\n");
    require(world_reload_file(game->world, "farm.dm", &needs_restart, NULL) && !needs_restart);
    assert_contains(farm_look(fixture, game, "{'job': 'ox'}"), "\"the job=ox #0000ff");
    game_release(game);
}

static void a_job_that_is_kept_drops_what_was_prepared(void **state) {
    StartedGame *game = start_farm(*state);
    assert_contains(farm_look(*state, game, "{'job': 'ox'}"), "\"a job=ox");
    require(world_run(game->world, &(WorldJob){"reword", .is_kept = true}, NULL, NULL, NULL));
    assert_contains(farm_look(*state, game, "{'job': 'ox'}"), "\"one job=ox");
    game_release(game);
}

static bool read_bytes_held(void *bytes, Vm *vm, Value result, lk_error *error) {
    (void)result, (void)error;
    *(size_t *)bytes = vm->bytes;
    return true;
}

static void checkpoints_stay_within_their_memory(void **state) {
    StartedGame *game = start_farm(*state);
    /* Each takes 8 MB, and the world's own limit is 32. */
    for (int i = 0; i < 22; i++) {
        farm_look(*state, game, text_of(*state, "{'job': 'heavy', 'species': %d}", i));
    }
    size_t bytes = 0;
    require(world_run(game->world, &(WorldJob){.proc = "start"}, read_bytes_held, &bytes, NULL));
    assert_in_range(bytes, 110 << 20, 145 << 20);
    assert_contains(farm_look(*state, game, "{'job': 'heavy', 'species': 0}"), "species=0");
    game_release(game);
}

static bool try_rebuilding(void *state, lk_error *error) {
    StartedGame *game = state;
    world_reload_icon(game->world, "/another.dmi");
    const lk_appearance *look =
        game_rebuild(game->world, game->context, span_of("{\"character\": {\"job\": \"ox\"}}"), NULL, error);
    require(!look || text_equal(look->icon_state, "a job=ox #ff0000"));
    lk_appearance_release(look);
    return look != NULL;
}

static void preparing_survives_failed_allocations(void **state) {
    StartedGame *game = start_farm(*state);
    farm_look(*state, game, "{'job': 'ox'}");
    assert_survives_allocation_failures(try_rebuilding, game);
    game_release(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WARDROBE_TEST(shortcuts_and_earlier_characters_change_no_look),
        FIXTURE_TEST(prepare_sees_only_its_keys_and_a_fault_undoes_it),
        FIXTURE_TEST(saved_files_drop_what_was_prepared),
        FIXTURE_TEST(a_job_that_is_kept_drops_what_was_prepared),
        FIXTURE_TEST(checkpoints_stay_within_their_memory),
        FIXTURE_TEST(preparing_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
