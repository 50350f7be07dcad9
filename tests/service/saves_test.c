/* What is saved, when it is acknowledged, and files that cannot be used. */
#include "base/bounds.h"
#include "base/file.h"
#include "base/util.h"
#include "service/host.h"

#include <sqlite3.h>
#include <stdio.h>

#define SAVES "saves.sqlite"

static void tamper(Host *host, const char *sql) {
    sqlite3 *database = NULL;
    host_stop(host);
    require(sqlite3_open(path_of(host->fixture, SAVES), &database) == SQLITE_OK);
    require(sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(database);
}

static void name_ann(Host *host) {
    assert_done(open_tab(host, "ann", "a"), "change", "{'patch':{'real_name':'Ann'}}");
}

static void all_of_a_player_outlasts_a_restart(void **state) {
    Host *host = *state;
    Tab *tab = open_tab(host, "ann", "a");
    assert_done(tab, "change", "{'patch':{'real_name':'Gone'}}");
    assert_done(tab, "change_slot", "{'slot':4}");
    assert_done(tab, "change", "{'patch':{'real_name':'\\u0027); DROP TABLE players; --'}}");
    assert_done(tab, "set_preference", "{'preference':'emissive_bloom','value':0}");
    assert_done(tab, "clear_slot", "{'slot':1}");
    host_restart(host);
    tab = open_tab(host, "ann", "a");
    assert_string_equal(held_text(tab, "character.real_name"), "'); DROP TABLE players; --");
    assert_held(tab, "slot", "4");
    assert_held(tab, "slots.0.empty", "true");
    assert_held(tab, "game_preferences.emissive_bloom", "0");
    assert_held(tab, "ack", "5");
    assert_held(open_tab(host, "ann", "b"), "ack", "0");
}

static void a_change_is_acknowledged_only_once_it_is_saved(void **state) {
    Host *host = *state;
    Tab *tab = open_tab(host, "ann", "a");
    Window *window = ((HostTab *)tab)->window;
    service_receive(window, span_of("{\"seq\":1,\"action\":\"shuffle\"}"));
    service_receive(window, span_of("{\"seq\":2,\"action\":\"augment_brand_sprites\"}"));
    assert_held(tab, "applied", "2");
    assert_held(tab, "ack", "0");
    service_pass(host->service);
    service_receive(window, span_of("{\"seq\":3,\"action\":\"shuffle\"}"));
    while (held_number(tab, "ack") == 0) {
        service_pass(host->service);
    }
    assert_held(tab, "ack", "2");
    host_work(host);
    assert_held(tab, "ack", "3");
}

static void an_action_sent_again_runs_once(void **state) {
    Host *host = *state;
    assert_done(open_tab(host, "ann", "a"), "add_marking", "{'bodypart_slot':'head'}");
    host_restart(host);
    Tab *tab = open_tab(host, "ann", "a");
    tab->seq = 0;
    assert_done(tab, "add_marking", "{'bodypart_slot':'head'}");
    assert_held(tab, "markings.head.1", "");
    assert_done(tab, "add_marking", "{'bodypart_slot':'head'}");
    assert_held(tab, "markings.head.1.marking_id", "'head_2'");
}

/* released/saves_2.sqlite was written by the last release whose saves were of version 2. */
static void released_saves_open_whole(void **state) {
    static const char ann[] = "68f84a59a3ca2d0e5cb1646fbb164da409b5d8f2";
    static const char token[] = "6526adf98b69a4582f92bfaf0519ac3d";
    Host *host = *state;
    Buffer file = {0};
    host_stop(host);
    require(file_read(SOURCE_FOLDER "/tests/service/released/saves_2.sqlite", MEBIBYTE, &file, NULL));
    write_bytes(host->fixture, SAVES, file.data, file.size);
    buffer_free(&file);
    for (int start = 0; start < 2; start++) {
        host_restart(host);
        Tab *tab = open_tab(host, ann, "old");
        assert_held(tab, "ack", "5");
        assert_held(tab, "slot", "4");
        assert_held(tab, "game_preferences.emissive_bloom", "4");
        assert_held(
            tab, "character",
            "{'character':1,'real_name':'Moth','species':'moth','hairstyle_name':'Not In This Wardrobe'}");
        assert_string_equal(
            saved_in(host, ann, 1),
            json_of(host->fixture,
                    "{'character':1,'real_name':'Ann Ødegård','species':'lizard','feature_horns':'ram',"
                    "'job':'engineer','medical_record':'Allergic to bees','exploitable_info':'Owes money',"
                    "'loadout_list':{'scarf':{'greyscale':'#cc4040#f8e8c8','description':'Secret gift'}},"
                    "'body_markings':{'head':[{'id':'runes','color':'#b478ff','emissive':true}]},"
                    "'augments':{'Left Arm':'cyborg'},'augment_limb_styles':{'Left Arm':'Iron Brute'}}"));
        assert_string_equal(held_text(tab, "shares.0.token"), token);
        assert_held(tab, "shares.0.name", "'Ann Ødegård'");
        assert_held(tab, "shares.0.made", "null");
    }
    Tab *bob = open_tab(host, "142e27ca6d179970507f4076e2ac96fec5834f82", "new");
    assert_held(bob, "character.real_name", "'Bob'");
    assert_done(bob, "open_share", text_of(host->fixture, "{'token':'%s'}", token));
    assert_held(bob, "view.slots.horns.id", "'ram'");
    const char *copy = held(bob, "character");
    assert_contains(copy, "#cc4040");
    assert_true(!strstr(copy, "bees") && !strstr(copy, "money") && !strstr(copy, "Secret"));
}

static void assert_left_alone(Host *host, lk_status status, const char *fragment) {
    size_t size_before = 0;
    size_t size = 0;
    const char *before = read_bytes(host->fixture, SAVES, &size_before);
    assert_false(host_start(host));
    assert_error(host->fixture->error, status, fragment);
    assert_contains(host->fixture->error.message, SAVES);
    const char *after = read_bytes(host->fixture, SAVES, &size);
    assert_int_equal(size, size_before);
    assert_memory_equal(after, before, size);
}

static void files_that_cannot_be_used_are_left_alone(void **state) {
    Host *host = *state;
    name_ann(host);
    host_stop(host);
    size_t size = 0;
    char *sound = read_bytes(host->fixture, SAVES, &size);
    tamper(host, "PRAGMA user_version = 99");
    assert_left_alone(host, LK_ERROR_INPUT, "version 99");
    tamper(host, "PRAGMA user_version = 0; PRAGMA application_id = 0");
    assert_left_alone(host, LK_ERROR_INPUT, "other program");

    write_bytes(host->fixture, SAVES, sound, size / 2);
    assert_left_alone(host, LK_ERROR_SYSTEM, "damaged");
    memset(sound + 4096, 0x55, 4096);
    write_bytes(host->fixture, SAVES, sound, size);
    assert_left_alone(host, LK_ERROR_SYSTEM, "damaged");
    write_text(host->fixture, SAVES, "Dear diary, this is not a database at all.");
    assert_left_alone(host, LK_ERROR_SYSTEM, "damaged");
}

static void an_unreadable_character_is_not_written_over_unasked(void **state) {
    Host *host = *state;
    name_ann(host);
    tamper(host, "UPDATE characters SET json = '{\"character\":2}'");
    host_restart(host);
    Tab *tab = open_tab(host, "ann", "a");
    assert_contains(held_text(tab, "notice"), "slot 1 cannot be read");
    assert_declined(tab, "shuffle", "{}", "slot 1 cannot be read");
    assert_string_equal(saved_in(host, "ann", 1), "{\"character\":2}");
    assert_done(tab, "clear_slot", "{'slot':1}");
    assert_done(tab, "shuffle", "{}");
}

static void two_servers_cannot_share_a_folder(void **state) {
    Host second = {.fixture = ((Host *)*state)->fixture};
    assert_false(host_start(&second));
    assert_error(second.fixture->error, LK_ERROR_SYSTEM, "another server");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(all_of_a_player_outlasts_a_restart),
        HOST_TEST(a_change_is_acknowledged_only_once_it_is_saved),
        HOST_TEST(an_action_sent_again_runs_once),
        HOST_TEST(released_saves_open_whole),
        HOST_TEST(files_that_cannot_be_used_are_left_alone),
        HOST_TEST(an_unreadable_character_is_not_written_over_unasked),
        HOST_TEST(two_servers_cannot_share_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
