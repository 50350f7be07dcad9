/* Full saves, a crowd from one address, and a full disk. */
#include "base/bounds.h"
#include "service/host.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

enum { LARGE_BYTES = 200 * 1024 };

static const char *large_character(Host *host) {
    return text_of(host->fixture, "{'character':{'real_name':'Large','flavor_text':'%0*d'}}", LARGE_BYTES, 0);
}

static Tab *new_player(Host *host, int number) {
    return open_tab(host, text_of(host->fixture, "player%d", number), "a");
}

static void full_saves_refuse_growth_and_drop_nothing(void **state) {
    Host *host = *state;
    host->most_data_bytes = MEBIBYTE;
    host_restart(host);
    Tab *tab = open_tab(host, "ann", "a");
    for (int save_slot = 1; save_slot <= 4; save_slot++) {
        assert_done(tab, "replace_character", large_character(host));
        assert_done(tab, "change_slot", text_of(host->fixture, "{'slot':%d}", save_slot + 1));
    }
    assert_declined(tab, "replace_character", large_character(host), "saves are full");
    assert_held(tab, "refused.temporary", "true");
    assert_done(tab, "change", text_of(host->fixture, "{'patch':{'real_name':'%0*d'}}", LARGE_BYTES / 3, 0));

    host_restart(host);
    assert_declined(open_tab(host, "bob", "a"), "shuffle", "{}", "no room for a new player");
    tab = open_tab(host, "ann", "a");
    assert_held(tab, "slots.0.name", "'Large'");
    assert_done(tab, "clear_slot", "{'slot':1}");
    assert_done(tab, "replace_character", large_character(host));
}

static void one_address_brings_only_so_many_new_players(void **state) {
    Host *host = *state;
    host->address = "one";
    for (int i = 0; i < 30; i++) {
        assert_done(new_player(host, i), "change", "{'patch':{'age':1}}");
    }
    Tab *late = new_player(host, 30);
    assert_declined(late, "change", "{'patch':{'age':1}}", "from your address");
    assert_done(late, "change_slot", "{'slot':2}");
    assert_done(open_tab(host, "player0", "b"), "shuffle", "{}");
    /* Two addresses share an allowance once in some thousands of starts. */
    host->address = "two";
    const char *second = act(new_player(host, 31), "shuffle", "{}");
    host->address = "three";
    assert_true(!*second || !*act(new_player(host, 32), "shuffle", "{}"));
}

/* Past this size no file can be written, which is what a full disk does. */
static void limit_files(rlim_t bytes) {
    require(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}) == 0);
}

/* Gives a new player a large character, and the service no pass to save it in. Returns any refusal. */
static const char *add_large_player(Host *host, int number) {
    Tab *tab = new_player(host, number);
    const char *message =
        json_of(host->fixture, "{'action':'replace_character','params':%s}", large_character(host));
    service_receive(((HostTab *)tab)->window, span_of(message));
    const char *refusal = times_told(tab, "refused") ? held_text(tab, "refused.message") : NULL;
    close_tab(tab);
    return refusal;
}

static void a_full_disk_keeps_only_so_much_in_memory(void **state) {
    Host *host = *state;
    const char *refusal = NULL;
    int taken = 0;
    limit_files(4096);
    for (; !refusal && taken < 60; taken += !refusal) {
        refusal = add_large_player(host, taken);
        if (taken == 0) {
            host_work(host);
        }
    }
    limit_files(RLIM_INFINITY);
    require(refusal);
    assert_contains(refusal, "disk is full");
    assert_in_range(taken, 2, 8 * MEBIBYTE / LARGE_BYTES + 1);
    host_work(host);
    assert_done(new_player(host, taken), "shuffle", "{}");
    host_restart(host);
    assert_held(new_player(host, taken - 1), "slots.0.name", "'Large'");
}

static void so_does_a_slow_disk(void **state) {
    enum { MOST_TAKEN = 64 * MEBIBYTE / LARGE_BYTES + 1 };
    const char *refusal = NULL;
    for (int taken = 0; !refusal; taken++) {
        require(taken <= MOST_TAKEN);
        refusal = add_large_player(*state, taken);
    }
    assert_contains(refusal, "disk is slow");
}

static void a_full_disk_is_named_at_the_start(void **state) {
    Host *host = *state;
    assert_done(open_tab(host, "ann", "a"), "shuffle", "{}");
    host_stop(host);
    limit_files(0);
    bool has_started = host_start(host);
    limit_files(RLIM_INFINITY);
    assert_false(has_started);
    assert_error(host->fixture->error, LK_ERROR_SYSTEM, "disk is full");
    assert_null(strstr(host->fixture->error.message, "backup"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(full_saves_refuse_growth_and_drop_nothing),
        HOST_TEST(one_address_brings_only_so_many_new_players),
        HOST_TEST(a_full_disk_keeps_only_so_much_in_memory),
        HOST_TEST(so_does_a_slow_disk),
        HOST_TEST(a_full_disk_is_named_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
