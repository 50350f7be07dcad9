/* What a link holds, and who can end it. */
#include "service/host.h"

#include <string.h>

/* NULL if the link leads nowhere. */
static const char *behind(Host *host, const char *token) {
    Buffer json = {0};
    bool is_there = service_shared_character(host->service, token, &json, NULL);
    const char *text = is_there ? text_of(host->fixture, "%s", json.data) : NULL;
    buffer_free(&json);
    return text;
}

static const char *new_link(Tab *tab) {
    assert_done(tab, "share", "{}");
    return held_text(tab, "share.token");
}

static void a_link_holds_only_the_name_and_what_is_drawn(void **state) {
    Tab *ann = open_drawn_tab(*state, "ann", "a");
    assert_done(ann, "replace_character",
                "{'character':{'real_name':'Ann','species':'lizard','medical_record':'secret','age':'secret',"
                "'unknown':{'a':'secret'},'hairstyle_name':'secret',"
                "'loadout_list':{'scarf':{'greyscale':'#cc4040','name':'secret'},'secret':{}},"
                "'body_markings':{'head':[{'id':'runes','note':'secret'}],'secret':[]}}}");
    const char *token = new_link(ann);
    assert_null(strstr(behind(*state, token), "secret"));
    Tab *bob = open_drawn_tab(*state, "bob", "a");
    assert_done(bob, "open_share", text_of(bob->fixture, "{'token':'%s'}", token));
    assert_held(bob, "character.real_name", "'Ann'");
    assert_string_equal(held(bob, "character_preview.image"), held(ann, "character_preview.image"));
}

static void only_its_maker_lists_and_withdraws_a_link(void **state) {
    Host *host = *state;
    Tab *ann = open_tab(host, "ann", "a");
    assert_done(ann, "change", "{'patch':{'real_name':'Ann'}}");
    const char *token = new_link(ann);
    const char *params = text_of(host->fixture, "{'token':'%s'}", token);
    assert_done(ann, "clear_slot", "{'slot':1}");
    host_restart(host);
    Tab *bob = open_tab(host, "bob", "a");
    assert_held(bob, "shares", "[]");
    assert_declined(bob, "withdraw_share", params, "not one of yours");
    assert_non_null(behind(host, token));

    ann = open_tab(host, "ann", "a");
    assert_held(ann, "shares.0.name", "'Ann'");
    assert_true(held_number(ann, "shares.0.made") > 0);
    assert_done(ann, "withdraw_share", params);
    assert_held(ann, "shares", "[]");
    assert_null(behind(host, token));
}

static void the_last_link_refuses_another_and_drops_none(void **state) {
    Host *host = *state;
    Tab *tab = open_tab(host, "ann", "a");
    const char *first = new_link(tab);
    for (int i = 1; i < 100; i++) {
        service_receive(((HostTab *)tab)->window, span_of("{\"action\":\"share\"}"));
    }
    assert_int_equal(times_told(tab, "refused"), 0);
    assert_declined(tab, "share", "{}", "100 links");
    assert_declined(tab, "share", "{}", "100 links");
    assert_non_null(behind(host, first));
    assert_done(tab, "withdraw_share", text_of(host->fixture, "{'token':'%s'}", first));
    assert_done(tab, "share", "{}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_link_holds_only_the_name_and_what_is_drawn),
        HOST_TEST(only_its_maker_lists_and_withdraws_a_link),
        HOST_TEST(the_last_link_refuses_another_and_drops_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
