/* The actions on markings. */
#include "base/util.h"
#include "service/host.h"

#define CHEST_WITH(members) "{'bodypart_slot':'chest'," members "}"
#define STRANGER "{'id':'Barnacles','color':'teal','layer':2}"

static Tab *open_marked(Host *host, const char *character) {
    Tab *tab = open_tab(host, "ann", "a");
    assert_done(tab, "replace_character", text_of(tab->fixture, "{'character':%s}", character));
    return tab;
}

static void markings_are_edited_by_their_place(void **state) {
    Tab *tab = open_drawn_tab(*state, "ann", "a");
    assert_done(tab, "add_marking", "{'bodypart_slot':'head'}");
    assert_done(tab, "add_marking", "{'bodypart_slot':'head','marking_name':'Scar','color':'#010203'}");
    assert_declined(tab, "add_marking", "{'bodypart_slot':'head','marking_name':'scar'}",
                    "Scar is on the Head already.");
    assert_done(tab, "add_marking", "{'bodypart_slot':'head','marking_name':'blush'}");
    assert_declined(tab, "add_marking", "{'bodypart_slot':'head'}", "takes 3");
    assert_done(tab, "change_emissive", "{'bodypart_slot':'head','marking_id':'head_2','emissive':false}");
    assert_done(tab, "remove_marking", "{'bodypart_slot':'head','marking_id':'head_1'}");
    assert_held(
        tab, "markings.head.0",
        "{'id':'scar','name':'Scar','color':'#010203','marking_id':'head_1','emissive':true,'locked':false}");

    assert_done(tab, "color_marking", "{'bodypart_slot':'head','marking_id':'head_2','color':'#040506'}");
    assert_done(tab, "change_marking",
                "{'bodypart_slot':'head','marking_id':'head_1','marking_name':'runes'}");
    assert_held(tab, "character.body_markings.head",
                "[{'id':'runes','emissive':true},{'id':'blush','color':'#040506'}]");
    assert_done(tab, "reset_marking_color", "{'bodypart_slot':'head','marking_id':'head_2'}");
    assert_held(tab, "character.body_markings.head.1", "{'id':'blush'}");
    assert_declined(tab, "remove_marking", "{'bodypart_slot':'head','marking_id':'head_3'}", "no marking");

    assert_done(tab, "set_preset", "{'preset':'Stripes'}");
    assert_held(tab, "character.body_markings.head", "[{'id':'stripes'}]");
    assert_done(tab, "set_preset", "{'preset':'None'}");
    assert_held(tab, "character.body_markings", "");
    for (int seed = 0; seed < 10; seed++) {
        assert_done(tab, "surprise_markings", text_of(tab->fixture, "{'seed':%d}", seed));
        assert_int_equal(times_told(tab, "markings"), 1);
    }
}

static void a_surprise_passes_over_an_empty_swatch_list(void **state) {
    Host *host = *state;
    service_swap_generation(host->service,
                            generation_with(host->fixture, "'swatches':{'a':[],'b':[],'c':[],'d':[]}"));
    Tab *tab = open_tab(host, "ann", "a");
    for (int seed = 0; seed < 10; seed++) {
        assert_done(tab, "surprise_markings", text_of(tab->fixture, "{'seed':%d}", seed));
    }
}

static void a_marking_is_named_whatever_becomes_of_its_neighbours(void **state) {
    Tab *tab = open_marked(*state, "{'body_markings':{'chest':['belly','scar','spots']}}");
    assert_done(tab, "remove_marking", CHEST_WITH("'marking':'belly'"));
    assert_declined(tab, "remove_marking", CHEST_WITH("'marking':'belly'"),
                    "Belly is no longer on the Chest.");
    assert_done(tab, "color_marking", CHEST_WITH("'marking':'scar','color':'#010203'"));
    assert_done(tab, "color_marking", CHEST_WITH("'marking':'scar','index':1,'color':'#040506'"));
    assert_held(tab, "character.body_markings.chest", "[{'id':'scar','color':'#010203#040506'},'spots']");
}

static void markings_are_reordered(void **state) {
    Tab *tab = open_marked(*state, "{'body_markings':{'chest':['belly','scar','spots']}}");
    assert_done(tab, "move_marking", CHEST_WITH("'marking':'belly','position':3"));
    assert_held(tab, "character.body_markings.chest", "['scar','spots','belly']");
    assert_done(tab, "move_marking", CHEST_WITH("'marking_id':'chest_2','position':1"));
    assert_held(tab, "character.body_markings.chest", "['spots','scar','belly']");
    assert_declined(tab, "move_marking", CHEST_WITH("'marking':'belly','position':0"), "from 1 to 3");
    assert_declined(tab, "move_marking", CHEST_WITH("'marking':'belly'"), "\"position\" must be a number");
}

static void no_action_rewrites_a_marking_that_it_cannot_see(void **state) {
    static const char *const steps[][3] = {
        {"add_marking", CHEST_WITH("'marking_name':'scar'"), "['Belly'," STRANGER ",{'id':'scar'}]"},
        {"move_marking", CHEST_WITH("'marking':'scar','position':1"), "[{'id':'scar'}," STRANGER ",'Belly']"},
        {"change_emissive", CHEST_WITH("'marking_id':'chest_2','emissive':0"),
         "[{'id':'scar'}," STRANGER ",{'id':'belly','emissive':true}]"},
        {"remove_marking", CHEST_WITH("'marking':'scar'"), "[" STRANGER ",{'id':'belly','emissive':true}]"},
        {"set_preset", "{'preset':'stripes'}", "[" STRANGER ",{'id':'stripes'}]"},
        {"set_preset", "{'preset':'None'}", "[" STRANGER "]"}};
    Tab *tab = open_marked(*state, "{'body_markings':{'chest':['Belly'," STRANGER "]}}");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_done(tab, steps[i][0], steps[i][1]);
        assert_held(tab, "character.body_markings.chest", steps[i][2]);
    }
    assert_done(tab, "surprise_markings", "{'seed':3}");
    assert_held(tab, "character.body_markings.chest.0", STRANGER);
    assert_held(tab, "view.hidden.0.name", "'Barnacles'");
}

static void nothing_is_put_on_a_zone_that_is_absent(void **state) {
    Tab *tab = open_marked(*state, "{'species':'centaur','augments':{'Left Arm':'missing'}}");
    assert_declined(tab, "add_marking", "{'bodypart_slot':'l_hand'}", "This body has no Left Hand.");
    for (int seed = 0; seed < 6; seed++) {
        assert_done(tab, seed ? "surprise_markings" : "set_preset",
                    text_of(tab->fixture, "{'preset':'Stripes','seed':%d}", seed));
        const char *saved = held(tab, "character.body_markings");
        assert_contains(saved, "\"id\"");
        assert_true(!strstr(saved, "\"l_") && !strstr(saved, "_leg\""));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(markings_are_edited_by_their_place),
        HOST_TEST(a_surprise_passes_over_an_empty_swatch_list),
        HOST_TEST(a_marking_is_named_whatever_becomes_of_its_neighbours),
        HOST_TEST(markings_are_reordered),
        HOST_TEST(no_action_rewrites_a_marking_that_it_cannot_see),
        HOST_TEST(nothing_is_put_on_a_zone_that_is_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
