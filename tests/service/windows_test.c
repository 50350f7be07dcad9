/* Each window's own save slot, what an action is aimed at, and taking one back. */
#include "service/host.h"

static void change(Tab *tab, const char *patch) {
    assert_done(tab, "change", text_of(tab->fixture, "{'patch':%s}", patch));
}

/* `envelope` holds more members of the message. Returns the refusal, or "". */
static const char *rename_in(Tab *tab, const char *envelope, const char *name) {
    tab_forget_times(tab);
    tab->send(tab,
              json_of(tab->fixture, "{'seq':%d,%s,'action':'change','params':{'patch':{'real_name':'%s'}}}",
                      ++tab->seq, envelope, name));
    return times_told(tab, "refused") ? held_text(tab, "refused.message") : "";
}

static const char *inverse_of_last(Tab *tab) {
    require(times_told(tab, "undo") == 1);
    return text_of(tab->fixture, "\"character_slot\":%s,\"action\":%s,\"params\":%s",
                   held(tab, "undo.character_slot"), held(tab, "undo.inverse.action"),
                   held(tab, "undo.inverse.params"));
}

static void run_inverse(Tab *tab, const char *inverse) {
    tab_forget_times(tab);
    tab->send(tab, text_of(tab->fixture, "{\"seq\":%d,%s}", ++tab->seq, inverse));
    assert_int_equal(times_told(tab, "refused"), 0);
}

static void each_window_keeps_its_own_slot(void **state) {
    Host *host = *state;
    Tab *first = open_drawn_tab(host, "ann", "a");
    Tab *second = open_drawn_tab(host, "ann", "b");
    change(first, "{'real_name':'Alice'}");
    assert_done(second, "change_slot", "{'slot':2}");
    tab_forget_times(first);
    change(second, "{'real_name':'Boris','species':'moth'}");
    assert_held(first, "slot", "1");
    assert_held(first, "character.real_name", "'Alice'");
    assert_held(first, "slots.1.name", "'Boris'");
    assert_int_equal(times_told(first, "character_preview"), 0);

    host_restart(host);
    assert_held(open_tab(host, "ann", "a"), "slot", "1");
    assert_held(open_tab(host, "ann", "b"), "slot", "2");
    assert_held(open_tab(host, "ann", "new"), "slot", "2");
}

static void an_action_edits_the_slot_that_it_names(void **state) {
    Tab *tab = open_tab(*state, "ann", "a");
    assert_string_equal(rename_in(tab, "'character_slot':3", "Carol"), "");
    assert_held(tab, "slot", "1");
    assert_held(tab, "slots.0.empty", "true");
    assert_held(tab, "slots.2.name", "'Carol'");
    assert_contains(rename_in(tab, "'character_slot':11", "Dan"), "from 1 to 10");
    tab->send(tab, "{\"action\":\"describe_slot\",\"character_slot\":3}");
    assert_held(tab, "slot_description.character.real_name", "'Carol'");
}

static void an_edit_never_lands_on_another_character(void **state) {
    Tab *late = open_tab(*state, "ann", "a");
    Tab *other = open_tab(*state, "ann", "ab");
    change(other, "{'real_name':'Alice'}");
    const char *seen = text_of(late->fixture, "'character_id':%s", held(late, "slots.0.id"));
    assert_contains(rename_in(late, "'character_id':null", "New"), "another character");
    assert_string_equal(rename_in(late, seen, "Alicia"), "");
    assert_done(other, "clear_slot", "{'slot':1}");
    assert_contains(rename_in(late, seen, "Ali"), "emptied");
    assert_done(other, "replace_character", "{'character':{'real_name':'Boris'}}");
    assert_contains(rename_in(late, seen, "Ali"), "another character");
    assert_held(late, "character.real_name", "'Boris'");

    assert_done(late, "replace_character", "{'character':{'real_name':'Own'}}");
    assert_string_equal(rename_in(late, seen, "Mine"), "");
}

static void an_inverse_takes_back_its_own_change_alone(void **state) {
    static const struct {
        const char *start, *mine, *theirs, *path, *left;
        int conflicts;
    } cases[] = {
        {"{'age':1}", "{'hairstyle_name':'crew'}", "{'job':'doctor'}", "character",
         "{'character':1,'age':1,'job':'doctor'}", 0},
        {"{'age':1}", "{'age':2,'job':'doctor'}", "{'age':3}", "character", "{'character':1,'age':3}", 1},
        {"{'age':1}", "{'loadout_list':{'scarf':{}}}", "{'loadout_list':{'beret':{}}}",
         "character.loadout_list", "{'beret':{}}", 0},
        {"{'body_markings':{'head':['runes','stripes']}}", "{'body_markings':{'head':['stripes']}}",
         "{'body_markings':{'head':['stripes','scar']}}", "character.body_markings.head",
         "['runes','stripes','scar']", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *player = text_of(((Host *)*state)->fixture, "player%zu", i);
        Tab *mine = open_tab(*state, player, "a");
        assert_done(mine, "replace_character", "{'character':{'character':1}}");
        change(mine, cases[i].start);
        change(mine, cases[i].mine);
        const char *inverse = inverse_of_last(mine);
        change(open_tab(*state, player, "b"), cases[i].theirs);
        run_inverse(mine, inverse);
        assert_held(mine, cases[i].path, cases[i].left);
        assert_int_equal(times_told(mine, "warnings"), cases[i].conflicts);
    }
}

static void emptying_and_importing_are_taken_back_to_the_byte(void **state) {
    Host *host = *state;
    Tab *tab = open_tab(host, "ann", "a");
    assert_done(tab, "replace_character",
                "{'character':{'body_size':1.50,'key':12345678901234567890,'a':{'b':null}}}");
    const char *to_empty = inverse_of_last(tab);
    const char *given = saved_in(host, "ann", 1);
    assert_done(tab, "clear_slot", "{'slot':1}");
    const char *to_given = inverse_of_last(tab);
    assert_done(tab, "change_slot", "{'slot':2}");
    run_inverse(tab, to_given);
    assert_string_equal(saved_in(host, "ann", 1), given);
    assert_contains(given, "1.50,\"key\":12345678901234567890");
    run_inverse(tab, to_empty);
    assert_held(tab, "slots.0.empty", "true");

    assert_string_equal(rename_in(tab, "'character_slot':1", "Newcomer"), "");
    run_inverse(tab, to_given);
    assert_held(tab, "slots.0.name", "'Newcomer'");
    assert_contains(held_text(tab, "warnings.messages.0"), "left as it is");
}

static void a_lost_reply_is_repeated(void **state) {
    Host *host = *state;
    Tab *tab = open_tab(host, "ann", "a");
    assert_done(tab, "shuffle", "{}");
    const char *reply = held(tab, "undo");
    const char *character = held(tab, "character");
    host_restart(host);
    tab = open_tab(host, "ann", "a");
    tab->seq = 0;
    assert_done(tab, "shuffle", "{}");
    assert_string_equal(held(tab, "undo"), reply);
    assert_int_equal(times_told(tab, "applied"), 1);
    assert_string_equal(held(tab, "character"), character);
}

static void a_window_that_comes_back_replaces_its_silent_connection(void **state) {
    Tab *silent = open_tab(*state, "ann", "a");
    Tab *back = open_tab(*state, "ann", "a");
    assert_true(((HostTab *)silent)->is_dropped);
    rename_in(silent, "'character_slot':1", "Late");
    assert_held(back, "slots.0.empty", "true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(each_window_keeps_its_own_slot),
        HOST_TEST(an_action_edits_the_slot_that_it_names),
        HOST_TEST(an_edit_never_lands_on_another_character),
        HOST_TEST(an_inverse_takes_back_its_own_change_alone),
        HOST_TEST(emptying_and_importing_are_taken_back_to_the_byte),
        HOST_TEST(a_lost_reply_is_repeated),
        HOST_TEST(a_window_that_comes_back_replaces_its_silent_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
