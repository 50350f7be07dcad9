#include "appearance/appearance.h"
#include "support/failing_alloc.h"
#include "support/fixture.h"

#include <likeness/emissive.h>

/* Each takes more members, after a comma or as "". */
#define SPRITE(icon, more) "{'icon':'" icon "'" more "}"
#define MASK(icon, more) "{'icon':'" icon "','plane':13,'appearance_flags':98" more "}"
#define MOVED(icon, more) "{'icon':'" icon "','appearance_flags':34" more "}"
#define HOLDER(members, more) "{'overlays':[" members "]" more "}"
#define GROUP(members, more) HOLDER(members, ",'plane':13,'appearance_flags':98" more)
#define WITH(members) ",'overlays':[" members "]"
#define AT(layer) ",'layer':" #layer
#define HEIGHT ",'filters':[{'type':'displace','icon':'tall'}]"
#define BLURRED ",'filters':[{'type':'blur'}]"
#define ANIMATED ",'animate':[{'time':1,'alpha':0}]"

#define assert_grouped(fixture, pass, before, after)                                                         \
    assert_same_look(fixture, grouped(fixture, pass, before), look(fixture, "{'overlays':[%s]}", after))
#define assert_unchanged(fixture, pass, entries) assert_grouped(fixture, pass, entries, entries)

static const lk_appearance *grouped(Fixture *fixture, lk_pass pass, const char *entries) {
    return keep(fixture,
                lk_emissive_group(look(fixture, "{'overlays':[%s]}", entries), pass, &fixture->error));
}

#define PLACED ",'pixel_x':1,'pixel_z':2,'transform':[2,0,0,0,2,0],'alpha':9,'dir':4,'blend_mode':2" AT(-5)

static void worn_masks_move_under_a_mirror_of_their_item(void **state) {
    Fixture *fixture = *state;
    assert_grouped(
        fixture, LK_PASS_WORN,
        SPRITE("hat", PLACED
               ",'color':'red','maptext':'x','render_target':'t','underlays':[" MASK("under", "") "]" WITH(
                   MASK("a", ",'pixel_y':3") "," SPRITE("trim", WITH(MASK("b", ""))) "," MASK("c", ""))),
        SPRITE("hat", PLACED ",'color':'red','maptext':'x','render_target':'t'" WITH(SPRITE(
                          "trim",
                          ""))) "," GROUP(HOLDER(MOVED("a", ",'pixel_y':3") "," HOLDER(MOVED("b", ""),
                                                                                       "") "," MOVED("c", ""),
                                                 PLACED ",'underlays':[" MOVED("under", "") "]"),
                                          AT(-5)));
}

static void a_moved_mask_keeps_the_art_it_inherited(void **state) {
    Fixture *fixture = *state;
    assert_grouped(
        fixture, LK_PASS_WORN,
        SPRITE("hat", ",'icon_state':'on'" WITH("{'icon_state':'glow','plane':13}," MASK("a", ""))),
        SPRITE("hat", ",'icon_state':'on'") "," GROUP(
            HOLDER(SPRITE("hat", ",'icon_state':'glow'") "," MOVED("a", ",'icon_state':'on'"), ""), ""));
}

static void height_reaches_a_worn_mask_once(void **state) {
    Fixture *fixture = *state;
    assert_grouped(
        fixture, LK_PASS_WORN, SPRITE("suit", HEIGHT WITH(MASK("suit", BLURRED) "," MASK("lamp", BLURRED))),
        SPRITE("suit", HEIGHT) "," GROUP(HOLDER(MOVED("suit", HEIGHT) "," MOVED("lamp", BLURRED), ""), ""));
    assert_grouped(fixture, LK_PASS_WORN,
                   SPRITE("suit", HEIGHT ",'appearance_flags':32" WITH(MASK("suit", ""))),
                   SPRITE("suit", HEIGHT ",'appearance_flags':32") "," GROUP(
                       HOLDER(MOVED("suit", ""), HEIGHT ",'appearance_flags':32"), ""));
}

#define ITEM(name, more) SPRITE(name, more WITH(MASK(name, "")))
#define MIRROR(name, more) HOLDER(MOVED(name, ""), more)

static void items_on_one_layer_share_a_group(void **state) {
    Fixture *fixture = *state;
    assert_grouped(fixture, LK_PASS_WORN, ITEM("left", "") "," ITEM("far", AT(-2)) "," ITEM("right", ""),
                   SPRITE("left", "") "," GROUP(MIRROR("left", "") "," MIRROR("right", ""), "") "," SPRITE(
                       "far", AT(-2)) "," GROUP(MIRROR("far", AT(-2)), AT(-2)) "," SPRITE("right", ""));
}

static void glow_that_stays_ends_a_worn_group(void **state) {
    Fixture *fixture = *state;
    static const char *const staying[] = {MASK("root", ""), ITEM("pulse", ANIMATED)};
    for (size_t i = 0; i < COUNT_OF(staying); i++) {
        assert_grouped(fixture, LK_PASS_WORN,
                       text_of(fixture, ITEM("a", "") ",%s," ITEM("b", ""), staying[i]),
                       text_of(fixture,
                               SPRITE("a", "") "," GROUP(MIRROR("a", ""), "") ",%s," SPRITE(
                                   "b", "") "," GROUP(MIRROR("b", ""), ""),
                               staying[i]));
    }
}

static void other_worn_branches_stay(void **state) {
    Fixture *fixture = *state;
    static const char *const entries[] = {
        SPRITE("no_blocker", ""),
        SPRITE("a", WITH(MASK("absolute", AT(3)))),
        SPRITE("a", WITH(SPRITE("light", ",'plane':12"))),
        SPRITE("a", WITH(ITEM("other_plane", ",'plane':5"))),
        SPRITE("a", WITH(ITEM("absolute", AT(3)))),
        SPRITE("a", ",'vis_contents':[" MASK("live", "") "]"),
        GROUP(MASK("separated", ""), ""),
    };
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        assert_unchanged(fixture, LK_PASS_WORN, entries[i]);
    }
    assert_unchanged(fixture, LK_PASS_NONE, ITEM("a", "") "," ITEM("b", ""));
}

static void body_parts_share_a_holder_and_their_masks_a_parent(void **state) {
    Fixture *fixture = *state;
    assert_grouped(
        fixture, LK_PASS_BODY,
        SPRITE("arm", "") "," MASK("arm", HEIGHT ",'pixel_w':-16,'alpha':9") "," SPRITE(
            "tail",
            AT(-9)) "," MASK("tail",
                             AT(-9)) "," SPRITE("leg",
                                                WITH(SPRITE("mark",
                                                            ""))) "," MASK("data:image/png;base64,AAAA", ""),
        HOLDER(SPRITE("arm", "") "," SPRITE("leg", WITH(SPRITE("mark", ""))), "") "," GROUP(
            MOVED("arm", HEIGHT ",'pixel_w':-16,'alpha':9") "," MOVED("data:image/png;base64,AAAA", ""),
            "") "," SPRITE("tail", AT(-9)) "," GROUP(MOVED("tail", AT(-9)), AT(-9)));
}

static void an_unusual_mask_ends_only_the_group_of_masks(void **state) {
    Fixture *fixture = *state;
    static const char *const unusual[] = {
        MASK("x", ",'blend_mode':5"),
        MASK("x", ",'maptext':'x'"),
        MASK("x", ",'render_source':'s'"),
        MASK("x", ",'render_target':'t'"),
        MASK("x", WITH("{}")),
        MASK("", ""),
        SPRITE("x", ",'plane':13,'appearance_flags':102"),
        SPRITE("x", ",'plane':13"),
    };
    for (size_t i = 0; i < COUNT_OF(unusual); i++) {
        assert_grouped(fixture, LK_PASS_BODY,
                       text_of(fixture,
                               SPRITE("a", "") "," MASK("a", "") ",%s," SPRITE("b", "") "," MASK("b", ""),
                               unusual[i]),
                       text_of(fixture,
                               HOLDER(SPRITE("a", "") "," SPRITE("b", ""),
                                      "") "," GROUP(MOVED("a", ""), "") ",%s," GROUP(MOVED("b", ""), ""),
                               unusual[i]));
    }
    assert_unchanged(fixture, LK_PASS_BODY,
                     MASK("a", AT(2)) "," MASK("b", AT(2)) "," SPRITE("a", AT(2)) "," SPRITE("b", AT(2)));
}

static void an_unusual_sprite_ends_only_the_holder(void **state) {
    Fixture *fixture = *state;
    static const char *const unusual[] = {"'blend_mode':5",
                                          "'maptext':'x'",
                                          "'render_source':'s'",
                                          "'render_target':'t'",
                                          "'plane':2",
                                          "'appearance_flags':2",
                                          "'appearance_flags':4",
                                          "'appearance_flags':8",
                                          "'appearance_flags':64"};
    for (size_t i = 0; i < COUNT_OF(unusual); i++) {
        assert_grouped(
            fixture, LK_PASS_BODY,
            text_of(fixture,
                    SPRITE("a", "") "," MASK("a", "") ",{%s}," SPRITE("b", "") "," MASK("b", "") "," SPRITE(
                        "c", ""),
                    unusual[i]),
            text_of(fixture,
                    SPRITE("a", "") "," GROUP(MOVED("a", "") "," MOVED("b", ""),
                                              "") ",{%s}," HOLDER(SPRITE("b", "") "," SPRITE("c", ""), ""),
                    unusual[i]));
    }
}

static void a_mask_inside_a_body_part_keeps_its_turn(void **state) {
    Fixture *fixture = *state;
    assert_grouped(
        fixture, LK_PASS_BODY, SPRITE("a", "") "," MASK("a", "") "," ITEM("b", "") "," MASK("c", ""),
        SPRITE("a", "") "," GROUP(MOVED("a", ""), "") "," ITEM("b", "") "," GROUP(MOVED("c", ""), ""));
}

static void each_slot_has_its_pass(void **state) {
    (void)state;
    static const char *const worn[] = {"hands", "legcuffs",     "handcuffs", "head",    "mask",     "back",
                                       "neck",  "suit_storage", "belt",      "glasses", "suit",     "ears",
                                       "shoes", "gloves",       "id",        "uniform", "underwear"};
    for (size_t i = 0; i < COUNT_OF(worn); i++) {
        assert_int_equal(lk_emissive_pass(worn[i]), LK_PASS_WORN);
    }
    assert_int_equal(lk_emissive_pass("bodyparts"), LK_PASS_BODY);
    assert_int_equal(lk_emissive_pass("hair"), LK_PASS_BODY);
    assert_int_equal(lk_emissive_pass("fire"), LK_PASS_NONE);
}

static void a_mask_is_made_from_the_final_sprite(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *shirt = look(fixture, SPRITE("shirt", PLACED HEIGHT ",'color':'red'" WITH("{}")));
    static const char *const constants[] = {
        [LK_MASK_BLOOM] = "1,0,0", [LK_MASK_GLOW] = "0,1,0", [LK_MASK_BLOCKER] = "0,0,0"};
    for (lk_mask kind = LK_MASK_BLOOM; kind <= LK_MASK_BLOCKER; kind++) {
        assert_same_look(
            fixture, keep(fixture, lk_emissive_mask(shirt, kind, -87, NULL)),
            look(fixture,
                 MASK("shirt", PLACED HEIGHT ",'plane':-87,'blend_mode':0,'color':[0,0,0,0,0,0,0,0,0,%s]"),
                 constants[kind]));
    }
    assert_null(lk_emissive_mask(shirt, LK_MASK_GLOW, FLOAT_PLANE, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "no plane for a mask");
}

static const lk_appearance *shifted(Fixture *fixture, const lk_appearance *appearance, int offset) {
    return keep(fixture, lk_appearance_shift_planes(appearance, offset, &fixture->error));
}

static void planes_shift_without_regrouping(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *slot = look(fixture, HOLDER(ITEM("a", ""), ""));
    const lk_appearance *after = shifted(fixture, grouped(fixture, LK_PASS_WORN, ITEM("a", "")), -100);
    assert_same_look(
        fixture, keep(fixture, lk_emissive_group(shifted(fixture, slot, -100), LK_PASS_WORN, NULL)), after);
    assert_int_equal(lk_list_get(after->children[LK_OVERLAYS], 1)->plane, -87);
    assert_null(lk_appearance_shift_planes(slot, 9988, &fixture->error));
    assert_error(fixture->error, LK_ERROR_LIMIT, "plane 13 would pass");

    assert_same_look(fixture,
                     shifted(fixture,
                             look(fixture, "{'facings':{'east':{'plane':1}},'animate':[{'alpha':-5,'overlays'"
                                           ":[{'plane':13}]},{'appearance':{'plane':2}}]}"),
                             10),
                     look(fixture, "{'emissive_plane':23,'facings':{'east':{'plane':11,'emissive_plane':23}},"
                                   "'animate':[{'alpha':-5,'overlays':[{'plane':23}]},{'appearance':{'plane':"
                                   "12,'emissive_plane':23}}]}"));
}

static void the_report_counts_the_top_level_and_looks_inside_holders(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *mob =
        look(fixture, HOLDER(SPRITE("a.dmi", ",'icon_state':'x'" AT(-2.5)) "," HOLDER(
                                 "{}," HOLDER(SPRITE("b.dmi", ""), "") "," SPRITE("c.dmi", ""), "") ",{}",
                             ""));
    lk_bytes report;
    require(lk_overlay_report(mob, 4, &report, NULL));
    assert_string_equal(keep_bytes(fixture, &report), "");
    require(lk_overlay_report(mob, 3, &report, NULL));
    assert_string_equal(
        keep_bytes(fixture, &report),
        "3 top-level overlays reach the limit of 3:\n"
        "layer -2.5: a.dmi \"x\"\nlayer -1: a holder of b.dmi \"\"\nlayer -1: a holder of nothing\n");
}

static bool group_and_shift(void *state, lk_error *error) {
    const lk_appearance *worn = lk_emissive_group(*(const lk_appearance **)state, LK_PASS_WORN, error);
    const lk_appearance *body = worn ? lk_emissive_group(worn, LK_PASS_BODY, error) : NULL;
    const lk_appearance *lower = body ? lk_appearance_shift_planes(body, -100, error) : NULL;
    lk_appearance_release(worn);
    lk_appearance_release(body);
    lk_appearance_release(lower);
    return lower != NULL;
}

static void grouping_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *slot =
        look(fixture, HOLDER(SPRITE("a", WITH(ITEM("b", "") "," GROUP("{'icon_state':'s'}", ""))) "," MASK(
                                 "c", "") "," ITEM("d", "") "," SPRITE("e", ANIMATED),
                             ""));
    assert_survives_allocation_failures(group_and_shift, &slot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(worn_masks_move_under_a_mirror_of_their_item),
        FIXTURE_TEST(a_moved_mask_keeps_the_art_it_inherited),
        FIXTURE_TEST(height_reaches_a_worn_mask_once),
        FIXTURE_TEST(items_on_one_layer_share_a_group),
        FIXTURE_TEST(glow_that_stays_ends_a_worn_group),
        FIXTURE_TEST(other_worn_branches_stay),
        FIXTURE_TEST(body_parts_share_a_holder_and_their_masks_a_parent),
        FIXTURE_TEST(an_unusual_mask_ends_only_the_group_of_masks),
        FIXTURE_TEST(an_unusual_sprite_ends_only_the_holder),
        FIXTURE_TEST(a_mask_inside_a_body_part_keeps_its_turn),
        cmocka_unit_test(each_slot_has_its_pass),
        FIXTURE_TEST(a_mask_is_made_from_the_final_sprite),
        FIXTURE_TEST(planes_shift_without_regrouping),
        FIXTURE_TEST(the_report_counts_the_top_level_and_looks_inside_holders),
        FIXTURE_TEST(grouping_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
