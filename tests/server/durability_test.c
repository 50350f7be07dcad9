/* Stopping, being killed, and a disk with no room. */
#include "server/site.h"
#include "support/random.h"

#include <signal.h>
#include <sys/resource.h>

enum { PLAYERS = 6, BURST = 12 };

/* Each character's age is the number of the action that set it. */
static void send_birthday(Tab *tab) {
    tab_send(tab, "change",
             text_of(tab->fixture, "{'patch':{'age':%d,'hair_color':'#%06d'}}", tab->seq + 1, tab->seq));
}

static void hear_the_rest(SiteTab *window) {
    for (Span message; link_receive(&window->link, &message);) {
        tab_hear(&window->tab, message);
    }
    link_close(&window->link);
}

static void acknowledged_changes_survive_a_kill(void **state) {
    Site *site = *state;
    Random random = {9};
    SiteTab *windows[PLAYERS] = {0};
    for (int life = 0; life < 6; life++) {
        SITE_START(site, NULL);
        for (int i = 0; i < PLAYERS; i++) {
            int acknowledged = life ? held_number(&windows[i]->tab, "ack") : 0;
            windows[i] = site_tab(site, life ? windows[i]->link.player : NULL, "a");
            int kept = held_number(&windows[i]->tab, "character.age");
            assert_true(kept >= acknowledged);
            assert_int_equal(held_number(&windows[i]->tab, "ack"), kept);
            windows[i]->tab.send(&windows[i]->tab, "{\"action\":\"character_preview\"}");
        }
        /* Changes keep coming until a few commits are done, so the kill finds another on its way. */
        Tab *watched = &windows[random_int(&random, 0, PLAYERS - 1)]->tab;
        for (int goal = watched->seq + random_int(&random, 1, BURST); held_number(watched, "ack") < goal;) {
            for (int i = 0; i < PLAYERS; i++) {
                send_birthday(&windows[i]->tab);
            }
            await_key(watched, "applied");
        }
        assert_int_equal(site_stop(site, SIGKILL), -1);
        for (int i = 0; i < PLAYERS; i++) {
            hear_the_rest(windows[i]);
        }
    }
}

static void stopping_saves_what_is_unsaved_and_says_goodbye(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    SiteTab *window = site_tab(site, NULL, "a");
    for (int i = 0; i < BURST; i++) {
        send_birthday(&window->tab);
        await_key(&window->tab, "applied");
    }
    require(kill(site->server.process, SIGTERM) == 0);
    hear_the_rest(window);
    assert_int_equal(site_stop(site, 0), 0);
    assert_int_equal(window->link.close_status, 1001);
    assert_int_equal(held_number(&window->tab, "ack"), BURST);
    assert_string_equal(site_messages(site), "");
    SITE_START(site, NULL);
    assert_int_equal(held_number(&site_tab(site, window->link.player, "b")->tab, "character.age"), BURST);
}

/* Past this size no file of the server's can be written, which is what a full disk does. */
static void limit_files(const Site *site, rlim_t bytes) {
    require(prlimit(site->server.process, RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}, NULL) == 0);
}

static void fail_a_save(Site *site, Tab *tab) {
    limit_files(site, 4096);
    send_birthday(tab);
    await_key(tab, "save_error");
    assert_contains(held_text(tab, "save_error"), "disk is full");
    assert_int_equal(held_number(tab, "ack"), tab->seq - 1);
}

static void a_full_disk_is_told_and_loses_nothing_saved(void **state) {
    Site *site = *state;
    SITE_START(site, NULL);
    SiteTab *window = site_tab(site, NULL, "a");
    Tab *tab = &window->tab;
    fail_a_save(site, tab);
    assert_true(site_metric(site, "saves_failing") == 1);
    limit_files(site, RLIM_INFINITY);
    await_key(tab, "ack");
    assert_held(tab, "save_error", "null");

    fail_a_save(site, tab);
    link_close(&window->link);
    assert_int_equal(site_stop(site, SIGTERM), 1);
    assert_contains(site_messages(site), "some changes were not saved");
    SITE_START(site, NULL);
    assert_held(&site_tab(site, window->link.player, "a")->tab, "character.age", "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SITE_TEST(acknowledged_changes_survive_a_kill),
        SITE_TEST(stopping_saves_what_is_unsaved_and_says_goodbye),
        SITE_TEST(a_full_disk_is_told_and_loses_nothing_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
