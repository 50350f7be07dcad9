/* What each action does, and what the window is told. */
#include "base/util.h"
#include "service/host.h"
#include "support/random.h"

#define OWN_COLORS "#112233#445566#778899#aabbcc"

static void nothing_is_drawn_until_the_page_asks(void **state) {
    Tab *tab = open_tab(*state, "ann", "a");
    assert_held(tab, "character", "{'character':1,'underwear':'briefs'}");
    assert_held(tab, "slots.9",
                "{'slot':10,'name':null,'species':null,'empty':true,'id':null,'revision':null}");
    assert_held(tab, "game_preferences", "{'emissive_bloom':2}");
    assert_held(tab, "ack", "0");
    assert_done(tab, "change", "{'patch':{'species':'lizard'}}");
    assert_int_equal(times_told(tab, "character_preview"), 0);
    assert_done(tab, "character_preview", "{'have':0}");
    assert_held(tab, "character_preview.species", "'lizard'");
    assert_done(tab, "character_preview", "{'have':1}");
    assert_int_equal(times_told(tab, "character_preview"), 0);
    assert_held(tab, "character_preview_pending", "0");
}

static void only_what_changed_is_sent(void **state) {
    Tab *tab = open_drawn_tab(*state, "ann", "a");
    assert_done(tab, "set_preference", "{'preference':'real_name','value':'<b>Ann</b>'}");
    assert_held(tab, "slots.0.name", "'<b>Ann</b>'");
    assert_int_equal(times_told(tab, "view") + times_told(tab, "character_preview_pending"), 0);

    assert_done(tab, "set_preference", "{'preference':'background_state','value':'Plasteel'}");
    assert_held(tab, "view.background", "'plasteel'");
    assert_int_equal(times_told(tab, "markings") + times_told(tab, "character_preview_pending"), 0);

    assert_done(tab, "change", "{'patch':{'hairstyle_name':'afro','hair_color':'#AA3300'}}");
    assert_held(tab, "view.slots.hair.colors", "['#aa3300']");
    assert_held(tab, "character_preview.id", "2");
    assert_int_equal(times_told(tab, "markings") + times_told(tab, "augment_paint_skin"), 0);
    assert_int_equal(times_told(tab, "choices"), 0);

    assert_done(tab, "change",
                "{'patch':{'species':'lizard','gender':'female','mutant_colors_color':'#102030'}}");
    assert_held(tab, "augment_paint_skin", "{'color':'#102030','humanoid':true,'feminine':true}");
    assert_held(tab, "digi_legs", "true");
}

static void the_dark_is_drawn_once(void **state) {
    Tab *tab = open_drawn_tab(*state, "ann", "a");
    assert_done(tab, "change", "{'patch':{'eye_emissives':true}}");
    assert_held(tab, "character_preview.glow_frames", "");
    assert_done(tab, "character_preview_lights", "{'off':1}");
    assert_string_not_equal(held(tab, "character_preview.glow_frames"), "");
    assert_done(tab, "character_preview_lights", "{'off':false}");
    assert_int_equal(times_told(tab, "character_preview_pending"), 0);
}

static void give_arm_and_leg_finishes(Tab *tab) {
    assert_done(tab, "set_bodypart_aug", "{'slot':'Left Arm','augment_path':'cyborg'}");
    assert_done(tab, "set_bodypart_aug", "{'slot':'Right Leg','augment_path':'cyborg'}");
    assert_done(tab, "set_bodypart_aug_style", "{'slot':'Left Arm','style_name':'Iron Brute'}");
    assert_done(tab, "set_bodypart_aug_style", "{'slot':'Right Leg','style_name':'Bounty Hunter'}");
    assert_int_equal(times_told(tab, "augment_colors"), 1);
}

static void finishes_are_recoloured_and_copied(void **state) {
    Tab *tab = open_drawn_tab(*state, "ann", "a");
    assert_declined(tab, "set_augment_colors", "{'slot':'Head','colors':null}", "no recolourable finish");
    assert_declined(tab, "copy_augment_colors", "{'slot':'Head'}", "no recolourable finish");
    give_arm_and_leg_finishes(tab);
    assert_held(tab, "augment_styles", "{'Left Arm':'Iron Brute','Right Leg':'Bounty Hunter'}");

    /* Bounty Hunter shows no accent and no lights, so the arm keeps its own. */
    assert_done(tab, "copy_augment_colors", "{'slot':'Right Leg'}");
    assert_held(tab, "augment_colors",
                "{'Left Arm':'#c4c8d0#d7a046#787c88#ff2d28','Right Leg':'#c4c8d0#c4c8d0#787c88#5fd4ff'}");
    assert_done(tab, "set_augment_colors", "{'slot':'Left Arm','colors':'#112233#445566#778899#AABBCC'}");
    assert_held(tab, "augment_colors.Left Arm", "'" OWN_COLORS "'");
    assert_int_equal(times_told(tab, "character_preview"), 1);
    assert_int_equal(times_told(tab, "augments") + times_told(tab, "augment_styles"), 0);

    assert_declined(tab, "set_augment_colors", "{'slot':'Left Arm','colors':'#112233'}", "four");
    assert_declined(tab, "set_augment_colors", "{'slot':'Left Arm','colors':''}", "four");
    assert_int_equal(times_told(tab, "augment_colors") + times_told(tab, "character_preview_pending"), 0);
    assert_done(tab, "set_augment_colors", "{'slot':'Left Arm','colors':null}");
    assert_done(tab, "set_bodypart_aug_style", "{'slot':'Right Leg','style_name':'None'}");
    assert_held(tab, "augment_colors", "{}");

    assert_done(tab, "set_internal_implant_aug",
                "{'internal_implant_slot':'Eyes','augment_path':'optic_eyes'}");
    assert_done(tab, "set_bodypart_aug", "{'slot':'Right Leg','augment_path':null}");
    assert_held(tab, "augments", "{'Left Arm':'cyborg','Eyes':'optic_eyes'}");
    assert_declined(tab, "set_internal_implant_aug", "{'internal_implant_slot':'Head'}", "is a limb");
}

static void finishes_that_are_not_offered_stay_on_but_cannot_be_picked(void **state) {
    Host *host = *state;
    Tab *tab = open_drawn_tab(host, "ann", "a");
    give_arm_and_leg_finishes(tab);
    const char *drawing = held(tab, "character_preview.name");
    const char *offered = generation_file(service_generation(host->service), CONSTANTS, NULL)->data;
    assert_string_equal(json_by_path(host->fixture, offered, "augment_paint.finishes.Bounty Hunter.default"),
                        "\"#c4c8d0#c4c8d0#787c88#5fd4ff\"");

    service_swap_generation(host->service, generation_with(host->fixture, "'offer_finishes':false"));
    assert_declined(tab, "set_bodypart_aug_style", "{'slot':'Left Arm','style_name':'Merc'}", "not offered");
    assert_string_equal(held(tab, "character_preview.name"), drawing);
    Generation *generation = service_generation(host->service);
    assert_string_equal(json_by_path(host->fixture, generation_file(generation, CONSTANTS, NULL)->data,
                                     "augment_paint.finishes"),
                        "{}");
    assert_null(strstr(generation_file(generation, PAINT_INDEX, NULL)->data, "paint"));
}

static void a_limb_is_refused_in_plain_words_and_a_missing_one_takes_no_implant(void **state) {
    static const char blade[] = "{'internal_implant_slot':'Left Arm implant','augment_path':'l_blade'}";
    Tab *tab = open_tab(*state, "ann", "a");
    assert_done(tab, "set_internal_implant_aug", blade);
    assert_done(tab, "set_bodypart_aug", "{'slot':'Left Arm','augment_path':'missing'}");
    assert_held(tab, "view.points", "-3");
    assert_held(tab, "view.hidden.0.why", "'This body has no Left Arm.'");
    assert_string_equal(act(tab, "set_internal_implant_aug", blade), "This body has no Left Arm.");
    assert_done(tab, "set_bodypart_aug", "{'slot':'Left Arm','augment_path':null}");
    assert_held(tab, "view.points", "4");
    assert_done(tab, "change", "{'patch':{'species':'lizard'}}");
    assert_string_equal(act(tab, "set_bodypart_aug", "{'slot':'Left Leg','augment_path':'peg'}"),
                        "Peg has no digitigrade form.");
}

static void the_region_map_is_sent_only_if_it_is_new(void **state) {
    Tab *tab = open_tab(*state, "ann", "a");
    assert_done(tab, "markings_room_regions", "{'id':4}");
    assert_held(tab, "markings_room_regions.id", "4");
    assert_held(tab, "markings_room_regions.zones.0", "'head'");
    const char *again = text_of(tab->fixture, "{'id':5,'have':%s}", held(tab, "markings_room_regions.key"));
    assert_done(tab, "markings_room_regions", again);
    assert_held(tab, "markings_room_regions_for", "5");
    assert_int_equal(times_told(tab, "markings_room_regions"), 0);
    assert_done(tab, "set_preference", "{'preference':'species','value':'centaur'}");
    assert_done(tab, "markings_room_regions", again);
    assert_held(tab, "markings_room_regions.width", "64");
}

static void slots_are_kept_apart(void **state) {
    Tab *tab = open_drawn_tab(*state, "ann", "a");
    assert_done(tab, "change", "{'patch':{'species':'moth','real_name':'Ann'}}");
    assert_done(tab, "change_slot", "{'slot':3}");
    assert_held(tab, "character", "{'character':1,'underwear':'briefs'}");
    assert_held(tab, "character_preview.slot", "3");
    assert_contains(held(tab, "slots.0"),
                    json_of(tab->fixture, "'name':'Ann','species':'moth','empty':false"));
    assert_declined(tab, "change_slot", "{'slot':11}", "from 1 to 10");
    assert_done(tab, "change_slot", "{'slot':1}");
    assert_held(tab, "character_preview.species", "'moth'");
    assert_done(tab, "clear_slot", "{'slot':1}");
    assert_held(tab, "slots.0.empty", "true");
    assert_held(tab, "character_preview.species", "'human'");
}

static void characters_are_imported_shuffled_and_shared(void **state) {
    Tab *ann = open_drawn_tab(*state, "ann", "a");
    assert_done(ann, "replace_character",
                "{'character':{'species':'moth','hair_color':'nope','real_name':'Ann'}}");
    assert_contains(held_text(ann, "warnings.messages.0"), "hair_color");
    assert_declined(ann, "replace_character", "{'character':'{'}", "line 1");
    assert_done(ann, "shuffle", "{'seed':7,'locked':['species']}");
    assert_contains(held(ann, "slots.0"),
                    json_of(ann->fixture, "'name':'Ann','species':'moth','empty':false"));
    assert_int_equal(times_told(ann, "character_preview"), 1);

    const char *shared = held(ann, "view.slots.hair.id");
    assert_done(ann, "share", "{}");
    assert_done(ann, "replace_character", "{'character':'\\ufeff{}\\r\\n'}");
    assert_held(ann, "warnings.messages", "[]");
    Tab *bob = open_drawn_tab(*state, "bob", "a");
    assert_done(bob, "change", "{'patch':{'real_name':'Bob'}}");
    assert_declined(bob, "open_share", "{'token':'0'}", "leads to no character");
    const char *link = text_of(bob->fixture, "{'token':%s}", held(ann, "share.token"));
    for (int save_slot = 2; save_slot <= 10; save_slot++) {
        assert_done(bob, "open_share", link);
        assert_int_equal(held_number(bob, "slot"), save_slot);
    }
    assert_string_equal(held(bob, "view.slots.hair.id"), shared);
    assert_declined(bob, "open_share", link, "Empty one");
    assert_held(bob, "slots.0.name", "'Bob'");
}

static void a_players_windows_stay_in_step(void **state) {
    Tab *first = open_drawn_tab(*state, "ann", "a");
    Tab *second = open_drawn_tab(*state, "ann", "b");
    Tab *stranger = open_drawn_tab(*state, "bob", "a");
    assert_done(first, "change", "{'patch':{'species':'lizard'}}");
    assert_done(second, "set_preference", "{'preference':'emissive_bloom','value':8.4}");
    assert_held(first, "game_preferences.emissive_bloom", "5");
    assert_string_equal(held(second, "view"), held(first, "view"));
    assert_string_equal(held(second, "character_preview"), held(first, "character_preview"));
    assert_held(stranger, "character", "{'character':1,'underwear':'briefs'}");
    assert_held(stranger, "character_preview.id", "1");
}

static void nonsense_is_refused_and_changes_nothing(void **state) {
    static const char *const messages[][2] = {
        {"", "empty"},
        {"[]", "must be an object"},
        {"{}", "\"action\" must be text"},
        {"{'action':'fly'}", "no action \"fly\""},
        {"{'action':'change','seq':1.5}", "\"seq\" must be a whole number"},
        {"{'action':'change','params':[]}", "\"params\" must be an object"},
        {"{'action':'change','params':{'patch':{'gender':'female','age ':1}}}", "no such preference"}};
    Tab *tab = open_tab(*state, "ann", "a");
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        tab->send(tab, json_of(tab->fixture, "%s", messages[i][0]));
        assert_contains(held_text(tab, "refused.message"), messages[i][1]);
        assert_held(tab, "refused.seq", "null");
    }
    assert_held(tab, "character", "{'character':1,'underwear':'briefs'}");
}

static void random_actions_leave_the_page_as_a_new_one_would_be(void **state) {
    static const char *const actions[] = {"change",
                                          "set_preference",
                                          "replace_character",
                                          "shuffle",
                                          "change_slot",
                                          "clear_slot",
                                          "open_share",
                                          "set_bodypart_aug",
                                          "set_bodypart_aug_style",
                                          "set_internal_implant_aug",
                                          "set_augment_colors",
                                          "copy_augment_colors",
                                          "add_marking",
                                          "change_marking",
                                          "color_marking",
                                          "reset_marking_color",
                                          "change_emissive",
                                          "remove_marking",
                                          "set_preset",
                                          "surprise_markings",
                                          "markings_room_regions",
                                          "species_page_sprites",
                                          "augment_brand_sprites"};
    static const char *const params[][3] = {{"slot", "2", "'Left Arm'"},
                                            {"patch", "{'height':'tall'}", "{'species':'centaur'}"},
                                            {"preference", "'body_size'", "'augments'"},
                                            {"value", "1.25", "{'Head':'cyborg'}"},
                                            {"character", "{'job':'ai'}", "'{}'"},
                                            {"augment_path", "'cyborg'", "'missing'"},
                                            {"style_name", "'Merc'", "'Phantom'"},
                                            {"colors", "'" OWN_COLORS "'", "'red'"},
                                            {"bodypart_slot", "'head'", "'head'"},
                                            {"marking_id", "'head_1'", "'head_2'"},
                                            {"marking_name", "'scar'", "'runes'"},
                                            {"color", "'#123456'", "[null,'#123456']"},
                                            {"preset", "'spots'", "'scar'"},
                                            {"seed", "1", "2"}};
    static const char *const oddities[] = {"null", "-1", "1e300", "''", "[]", "{}", "true", "[[1]]"};
    static const char *const keys[] = {"character",
                                       "view",
                                       "choices",
                                       "slots",
                                       "slot",
                                       "markings",
                                       "augments",
                                       "augment_styles",
                                       "augment_colors",
                                       "augment_paint_skin",
                                       "character_preview.name"};
    Host *host = *state;
    Tab *tab = open_drawn_tab(host, "ann", "a");
    Random random = {5};
    for (int step = 1; step <= 200; step++) {
        const char *members = "'x':0";
        for (size_t i = 0; i < COUNT_OF(params); i++) {
            members = text_of(tab->fixture, "%s,'%s':%s", members, params[i][0],
                              random_one_in(&random, 5) && i + 1 < COUNT_OF(params)
                                  ? RANDOM_ITEM(&random, oddities)
                                  : params[i][random_int(&random, 1, 2)]);
        }
        bool is_refused = *act(tab, RANDOM_ITEM(&random, actions), text_of(tab->fixture, "{%s}", members));
        assert_false(is_refused && times_told(tab, "character") + times_told(tab, "slots") > 0);
        Tab *fresh = step % 10 == 0 ? open_drawn_tab(host, "ann", "b") : NULL;
        if (fresh) {
            assert_done(fresh, "change_slot", text_of(tab->fixture, "{'slot':%s}", held(tab, "slot")));
        }
        for (size_t i = 0; fresh && i < COUNT_OF(keys); i++) {
            assert_string_equal(held(tab, keys[i]), held(fresh, keys[i]));
        }
        if (fresh) {
            close_tab(fresh);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(nothing_is_drawn_until_the_page_asks),
        HOST_TEST(only_what_changed_is_sent),
        HOST_TEST(the_dark_is_drawn_once),
        HOST_TEST(finishes_are_recoloured_and_copied),
        HOST_TEST(finishes_that_are_not_offered_stay_on_but_cannot_be_picked),
        HOST_TEST(a_limb_is_refused_in_plain_words_and_a_missing_one_takes_no_implant),
        HOST_TEST(the_region_map_is_sent_only_if_it_is_new),
        HOST_TEST(slots_are_kept_apart),
        HOST_TEST(characters_are_imported_shuffled_and_shared),
        HOST_TEST(a_players_windows_stay_in_step),
        HOST_TEST(nonsense_is_refused_and_changes_nothing),
        HOST_TEST(random_actions_leave_the_page_as_a_new_one_would_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
