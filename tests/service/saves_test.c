/* What is saved, when it is acknowledged, and files that cannot be used. */
#include "base/util.h"
#include "service/desk.h"
#include "service/saves.h"

#include <sqlite3.h>
#include <stdio.h>

#define SAVES "saves.sqlite"

static void restart(Desk *desk) {
    desk_stop(desk);
    assert_ok(desk_start(desk), desk->fixture->error);
}

static void tamper(Desk *desk, const char *sql) {
    sqlite3 *database = NULL;
    desk_stop(desk);
    require(sqlite3_open(path_of(desk->fixture, SAVES), &database) == SQLITE_OK);
    require(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(database);
}

static void name_ann(Desk *desk) {
    assert_done(open_tab(desk, "ann", "a"), "change", "{'patch':{'real_name':'Ann'}}");
}

static void all_of_a_player_outlasts_a_restart(void **state) {
    Desk *desk = *state;
    Tab *tab = open_tab(desk, "ann", "a");
    assert_done(tab, "change", "{'patch':{'real_name':'Gone'}}");
    assert_done(tab, "change_slot", "{'slot':4}");
    assert_done(tab, "change", "{'patch':{'real_name':'\\u0027); DROP TABLE players; --'}}");
    assert_done(tab, "set_preference", "{'preference':'emissive_bloom','value':0}");
    assert_done(tab, "clear_slot", "{'slot':1}");
    restart(desk);
    tab = open_tab(desk, "ann", "a");
    assert_string_equal(held_text(tab, "character.real_name"), "'); DROP TABLE players; --");
    assert_held(tab, "slot", "4");
    assert_held(tab, "slots.0.empty", "true");
    assert_held(tab, "game_preferences.emissive_bloom", "0");
    assert_held(tab, "ack", "5");
    assert_held(open_tab(desk, "ann", "b"), "ack", "0");
}

static void a_change_is_acknowledged_only_once_it_is_saved(void **state) {
    Desk *desk = *state;
    Tab *tab = open_tab(desk, "ann", "a");
    Window *window = ((DeskTab *)tab)->window;
    service_receive(window, span_of("{\"seq\":1,\"action\":\"shuffle\"}"));
    service_receive(window, span_of("{\"seq\":2,\"action\":\"augment_brand_sprites\"}"));
    assert_held(tab, "applied", "2");
    assert_held(tab, "ack", "0");
    service_pass(desk->service);
    service_receive(window, span_of("{\"seq\":3,\"action\":\"shuffle\"}"));
    while (held_number(tab, "ack") == 0) {
        service_pass(desk->service);
    }
    assert_held(tab, "ack", "2");
    desk_work(desk);
    assert_held(tab, "ack", "3");
}

static void an_action_sent_again_runs_once(void **state) {
    Desk *desk = *state;
    assert_done(open_tab(desk, "ann", "a"), "add_marking", "{'bodypart_slot':'head'}");
    restart(desk);
    Tab *tab = open_tab(desk, "ann", "a");
    tab->seq = 0;
    assert_done(tab, "add_marking", "{'bodypart_slot':'head'}");
    assert_held(tab, "markings.head.1", "");
    assert_done(tab, "add_marking", "{'bodypart_slot':'head'}");
    assert_held(tab, "markings.head.1.marking_id", "'head_2'");
}

static void only_the_latest_shares_are_kept(void **state) {
    Desk *desk = *state;
    Share shares[MOST_SHARES + 1];
    for (int i = 0; i <= MOST_SHARES; i++) {
        shares[i] = (Share){i < MOST_SHARES ? &shares[i + 1] : NULL, text_of(desk->fixture, "%d", i), "{}"};
    }
    Buffer text = {0};
    Saves *saves = saves_open(path_of(desk->fixture, "other"), NULL);
    require(saves && saves_write(saves, &(PlayerSave){.key = "ann", .progress = "", .shares = shares}, NULL));
    assert_false(saves_read_share(saves, "0", &text, NULL));
    assert_true(saves_read_share(saves, "1", &text, NULL));
    saves_close(saves);
    buffer_free(&text);
}

static void older_saves_are_migrated(void **state) {
    Desk *desk = *state;
    name_ann(desk);
    tamper(desk, "DROP TABLE shares; PRAGMA user_version = 1");
    restart(desk);
    Tab *tab = open_tab(desk, "ann", "a");
    assert_held(tab, "character.real_name", "'Ann'");
    assert_done(tab, "share", "{}");
    assert_int_equal(times_told(tab, "share"), 1);
}

static void assert_left_alone(Desk *desk, lk_status status, const char *fragment) {
    size_t size_before = 0;
    size_t size = 0;
    const char *before = read_bytes(desk->fixture, SAVES, &size_before);
    assert_false(desk_start(desk));
    assert_error(desk->fixture->error, status, fragment);
    assert_contains(desk->fixture->error.message, SAVES);
    const char *after = read_bytes(desk->fixture, SAVES, &size);
    assert_int_equal(size, size_before);
    assert_memory_equal(after, before, size);
}

static void files_that_cannot_be_used_are_left_alone(void **state) {
    Desk *desk = *state;
    name_ann(desk);
    desk_stop(desk);
    size_t size = 0;
    char *sound = read_bytes(desk->fixture, SAVES, &size);
    tamper(desk, "PRAGMA user_version = 99");
    assert_left_alone(desk, LK_ERROR_INPUT, "version 99");
    tamper(desk, "PRAGMA user_version = 0; PRAGMA application_id = 0");
    assert_left_alone(desk, LK_ERROR_INPUT, "other program");

    write_bytes(desk->fixture, SAVES, sound, size / 2);
    assert_left_alone(desk, LK_ERROR_SYSTEM, "damaged");
    memset(sound + 4096, 0x55, 4096);
    write_bytes(desk->fixture, SAVES, sound, size);
    assert_left_alone(desk, LK_ERROR_SYSTEM, "damaged");
    write_text(desk->fixture, SAVES, "Dear diary, this is not a database at all.");
    assert_left_alone(desk, LK_ERROR_SYSTEM, "damaged");
}

static void an_unreadable_character_is_not_written_over_unasked(void **state) {
    Desk *desk = *state;
    name_ann(desk);
    tamper(desk, "UPDATE characters SET json = '{\"character\":2}'");
    restart(desk);
    Tab *tab = open_tab(desk, "ann", "a");
    assert_contains(held_text(tab, "notice"), "slot 1 cannot be read");
    assert_declined(tab, "shuffle", "{}", "slot 1 cannot be read");
    Buffer saved = {0};
    require(service_character(desk->service, "ann", 1, &saved, NULL));
    assert_string_equal(saved.data, "{\"character\":2}");
    buffer_free(&saved);
    assert_done(tab, "clear_slot", "{'slot':1}");
    assert_done(tab, "shuffle", "{}");
}

static void two_servers_cannot_share_a_folder(void **state) {
    Desk second = {.fixture = ((Desk *)*state)->fixture};
    assert_false(desk_start(&second));
    assert_error(second.fixture->error, LK_ERROR_SYSTEM, "another server");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(all_of_a_player_outlasts_a_restart),
        DESK_TEST(a_change_is_acknowledged_only_once_it_is_saved),
        DESK_TEST(an_action_sent_again_runs_once),
        DESK_TEST(only_the_latest_shares_are_kept),
        DESK_TEST(older_saves_are_migrated),
        DESK_TEST(files_that_cannot_be_used_are_left_alone),
        DESK_TEST(an_unreadable_character_is_not_written_over_unasked),
        DESK_TEST(two_servers_cannot_share_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
