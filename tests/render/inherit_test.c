/* What a child takes from its parent, inside a group and out. */
#include "render/studio.h"

#define SHIFT(x) "'transform':[1,0," #x ",0,1,0]"

static void a_child_takes_the_icon_or_state_that_it_lacks(void **state) {
    const ArtCase cases[] = {
        ART("{" SET ",'icon_state':'r','overlays':[{'icon_state':'g','pixel_x':1}]}", "rg"),
        ART("{" SET ",'icon_state':'r','overlays':[{" SET ",'pixel_x':1}]}", "rr"),
        /* A holder draws nothing, but passes both on. */
        ART("{" SET ",'overlays':[{'pixel_x':1,'overlays':[{'icon_state':'g','pixel_x':1}]}]}", "w.g"),
    };
    assert_arts(*state, cases);
}

static void a_missing_state_falls_back_with_one_warning(void **state) {
    Studio *studio = *state;
    draw(studio, "{" SET ",'icon_state':'blnk','overlays':[{'icon_state':'blnk'}]}");
    assert_art(studio, "w", 0, 0);
    assert_int_equal(studio->warnings.count, 1);
    assert_contains(studio->warnings.text, "set.dmi: no state \"blnk\"");
    assert_contains(studio->warnings.text, "\"blink\"");

    write_dmi(studio->fixture, "named.dmi", 1, 1, &(TinyState){.name = "a", .fills = &(Pixel){~0U}}, 1);
    draw(studio, "{'icon':'named.dmi','icon_state':'b','pixel_x':-1,'overlays':[{" G ",'pixel_x':1}]}");
    assert_art(studio, "g", 0, 0);
    assert_canvas(studio, "32x32+0+0");
    assert_contains(studio->warnings.text, "nothing is drawn");

    draw(studio, "{'icon_state':'stray'}");
    assert_contains(studio->warnings.text, "\"stray\" has no icon");
    assert_refused(studio, LK_ERROR_NOT_FOUND, "absent.dmi", "{'overlays':[{'icon':'absent.dmi'}]}");
}

static void maptext_and_particles_warn_and_are_not_drawn(void **state) {
    Studio *studio = *state;
    draw(studio, "{" R ",'maptext':'Hi','particles':{'count':9},'overlays':[{'maptext':'Ho'}]}");
    assert_art(studio, "r", 0, 0);
    assert_int_equal(studio->warnings.count, 2);
    assert_contains(studio->warnings.text, "\"maptext\" is not drawn");
    assert_contains(studio->warnings.text, "\"particles\" is not drawn");
}

static void a_child_turns_with_its_parent_unless_it_has_a_direction(void **state) {
    Studio *studio = *state;
    static const char *const cases[][2] = {
        {"{" WAYS "}", "rgbw"},
        {"{" WAYS ",'dir':4}", "rgbw"},
        {"{" R ",'overlays':[{" WAYS "}]}", "rgbw"},
        {"{'overlays':[{" WAYS ",'dir':2}]}", "rrrr"},
        {"{'overlays':[{'dir':1,'overlays':[{" WAYS "}]}]}", "gggg"},
        {"{'overlays':[{" WAYS ",'dir':5}]}", "bbbb"},
        {"{'overlays':[{" WAYS ",'dir':6}]}", "bbbb"},
        {"{'overlays':[{" WAYS ",'dir':9}]}", "wwww"},
        {"{'overlays':[{" WAYS ",'dir':10}]}", "wwww"},
        {"{" W ",'facings':{'north':{" R "},'west':{" G "}}}", "wrwg"},
        {"{" R ",'facings':{'east':{'overlays':[{" WAYS "}]}}}", "rrbr"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draw_json(studio, cases[i][0]);
        assert_letters(studio, cases[i][1]);
    }
}

static void walking_is_inherited(void **state) {
    Studio *studio = *state;
    const char *gaits = "{" SET ",'icon_state':'r','overlays':[{'icon_state':'step','pixel_x':1},"
                        "{'icon_state':'run','pixel_x':2}]}";
    studio->options.time_ms = 100;
    draw_json(studio, gaits);
    assert_art(studio, "rrg", 0, 0);
    studio->options.walking = true;
    draw_json(studio, gaits);
    assert_art(studio, "rgb", 0, 0);
}

static void offsets_add_up(void **state) {
    const ArtCase cases[] = {
        ART_AT("{" R ",'pixel_x':1,'pixel_w':2,'pixel_y':4,'pixel_z':-9}", "r", 3, -5),
        ART_AT("{'pixel_x':1,'pixel_z':2,'overlays':[{" R ",'pixel_w':4,'pixel_y':8}]}", "r", 5, 10),
        ART_AT("{" R ",'icon_w':1,'icon_z':1,'overlays':[{" G "}]}", ".g/r.", -1, -1),
        ART_AT("{" R ",'icon_w':1," TOGETHER ",'overlays':[{" G "}]}", "rg", -1, 0),
        ART_AT("{'pixel_x':0.4,'pixel_y':-0.4,'overlays':[{" R ",'pixel_x':0.4,'pixel_y':-0.4}]}", "r", 1,
               -1),
        ART_AT("{'pixel_x':2,'overlays':[{" R "," FLAGS("RESET_TRANSFORM") "}]}", "r", 2, 0),
    };
    assert_arts(*state, cases);
}

static void colour_and_alpha_are_inherited_until_a_reset(void **state) {
    const PixelCase cases[] = {
        {"{'color':'#808080','overlays':[{" TAN ",'color':'#ff8000'}]}", RGB(100, 25, 0)},
        {"{'alpha':128,'overlays':[{" R ",'alpha':128}]}", RGBA(255, 0, 0, 64)},
        {"{'color':'#f00','alpha':128,'overlays':[{" W "," FLAGS("RESET_COLOR") "}]}",
         RGBA(255, 255, 255, 128)},
        {"{'color':'#f00','alpha':128,'overlays':[{" W "," FLAGS("RESET_ALPHA") "}]}", RGB(255, 0, 0)},
        /* A reset drops all ancestors, and its own children start from it. */
        {"{'color':'#00f','overlays':[{'color':'#000','overlays':[{'color':'#ff0'," FLAGS(
             "RESET_COLOR") ",'overlays':[{" TAN "}]}]}]}",
         RGB(200, 100, 0)},
        {"{'alpha':0,'overlays':[{'alpha':102," FLAGS("RESET_ALPHA") ",'overlays':[{" R "}]}]}",
         RGBA(255, 0, 0, 102)},
        /* The child's colour comes first: red and green swap, then green is dropped. */
        {"{'color':'#f0f','overlays':[{" TAN ",'color':[0,1,0,1,0,0,0,0,1]}]}", RGB(100, 0, 40)},
        {"{'color':[0,1,0,1,0,0,0,0,1],'overlays':[{" TAN ",'color':'#f0f'}]}", RGB(0, 200, 40)},
        /* Only a group's surface clamps between the two. */
        {"{'color':'#808080','overlays':[{" TAN ",'color':[2,0,0,0,2,0,0,0,2]}]}", RGB(201, 100, 40)},
        {"{'color':'#808080'," TOGETHER ",'overlays':[{" R "},{" TAN ",'color':[2,0,0,0,2,0,0,0,2]}]}",
         RGB(128, 100, 40)},
    };
    assert_pixels(*state, cases);
}

static void blend_modes_are_inherited_and_filters_are_not(void **state) {
    const ArtCase cases[] = {
        ART("{" R ",'overlays':[{'blend_mode':2,'overlays':[{" G "}]}]}", "y"),
        ART("{" R ",'overlays':[{'blend_mode':2,'overlays':[{" G ",'blend_mode':1}]}]}", "g"),
        ART("{" W ",'filters':[{'type':'color','color':'#f00'}],'overlays':[{" W ",'pixel_x':1}]}", "rw"),
    };
    assert_arts(*state, cases);
}

static void a_group_takes_its_owners_values_once(void **state) {
    const PixelCase cases[] = {
        /* Apart, green at a half over red at a half covers three quarters, two thirds of it green. */
        {"{" R ",'alpha':128,'overlays':[{" G "}]}", RGBA(85, 170, 0, 192)},
        {"{" R ",'alpha':128," TOGETHER ",'overlays':[{" G "}]}", RGBA(0, 255, 0, 128)},
        {"{" TAN ",'color':'#808080'," TOGETHER ",'overlays':[{}]}", RGB(100, 50, 20)},
        {"{'color':'#f00','alpha':128," TOGETHER ",'overlays':[{" W
         "," FLAGS("RESET_COLOR|RESET_ALPHA") "}]}",
         RGBA(255, 0, 0, 128)},
        {"{" TOGETHER ",'overlays':[{'color':'#f00','overlays':[{" W "," FLAGS("RESET_COLOR") "}]}]}",
         RGB(255, 255, 255)},
        {"{'alpha':128," TOGETHER ",'overlays':[{" R ",'alpha':128," TOGETHER ",'overlays':[{" G "}]}]}",
         RGBA(0, 255, 0, 64)},
        {"{" R ",'overlays':[{" B ",'blend_mode':2," TOGETHER ",'overlays':[{" G "}]}]}", RGB(255, 255, 0)},
        {"{" TOGETHER ",'filters':[{'type':'color','color':'#f00'}],'overlays':[{" W "}]}", RGB(255, 0, 0)},
        {"{" TOGETHER ",'alpha':128,'vis_contents':[{" R "},{" G "}]}", RGBA(0, 255, 0, 128)},
    };
    assert_pixels(*state, cases);
}

static void a_group_sorts_as_one_sprite_and_is_not_cropped(void **state) {
    const ArtCase cases[] = {
        ART("{'overlays':[{'layer':1," TOGETHER ",'overlays':[{" R ",'layer':3}]},{" G ",'layer':2}]}", "g"),
        ART("{" R ",'layer':4," TOGETHER ",'overlays':[{" G ",'layer':3}]}", "r"),
        ART_AT("{" R "," TOGETHER ",'overlays':[{" G ",'pixel_x':-2}]}", "g.r", -2, 0),
        ART("{" TOGETHER "," SHIFT(2) ",'overlays':[{" R "," FLAGS("RESET_TRANSFORM") "}]}", "..r"),
    };
    assert_arts(*state, cases);
}

#define REDDENED TOGETHER ",'filters':[{'type':'color','color':'#f00'}]"

static void keep_apart_leaves_the_innermost_group(void **state) {
    const ArtCase cases[] = {
        ART("{" W "," REDDENED ",'overlays':[{" W ",'pixel_x':1," APART "}]}", "rw"),
        ART("{" REDDENED ",'overlays':[{'overlays':[{" APART ",'overlays':[{" W "}]}]}]}", "w"),
        ART("{" REDDENED ",'overlays':[{" TOGETHER ",'overlays':[{" W "," APART "}]}]}", "r"),
        ART("{" TOGETHER ",'color':'#0f0','pixel_x':1," SHIFT(1) ",'overlays':[{" W "," APART "}]}", "..g"),
        ART("{" TOGETHER ",'color':'#0f0'," SHIFT(1) ",'overlays':[{" W "," FLAGS(
                "KEEP_APART|RESET_COLOR|RESET_TRANSFORM") "}]}",
            "w"),
        ART("{" TOGETHER ",'color':'#0f0','overlays':[{" FLAGS("RESET_COLOR") ",'overlays':[{" W "," APART
                                                                              "}]}]}",
            "w"),
        /* It lands just above the group, or just below if it is an underlay. */
        ART("{" TOGETHER ",'overlays':[{" R "," APART "},{" G "}]}", "r"),
        ART("{" TOGETHER ",'underlays':[{" G "},{" R "," APART "}]}", "g"),
        ART("{'overlays':[{" TOGETHER ",'overlays':[{" R "," APART "}]},{" G "}]}", "g"),
        ART("{" REDDENED ",'overlays':[{" FLAGS(
                "KEEP_APART|KEEP_TOGETHER") ",'filters':[{'type':'color','color':'#0f0'}],'overlays':[{" W
                                            "}]}]}",
            "g"),
        ART("{" R ",'overlays':[{" G "," APART "}]}", "g"),
    };
    assert_arts(*state, cases);
}

static void another_plane_leaves_every_group(void **state) {
    Studio *studio = *state;
    studio->options.all_planes = true;
    const ArtCase cases[] = {
        ART("{" REDDENED ",'overlays':[{" REDDENED ",'overlays':[{" W ",'plane':1}]}]}", "w"),
        ART("{" TOGETHER ",'color':'#ff0','pixel_x':1,'overlays':[{" TOGETHER
            ",'color':'#0f0','pixel_x':1,'overlays':[{" W ",'plane':1}]}]}",
            "..g"),
        /* It is the resolved plane that counts. */
        ART("{" REDDENED ",'plane':3,'overlays':[{" W ",'plane':3}]}", "r"),
    };
    assert_arts(studio, cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_child_takes_the_icon_or_state_that_it_lacks),
        STUDIO_TEST(a_missing_state_falls_back_with_one_warning),
        STUDIO_TEST(maptext_and_particles_warn_and_are_not_drawn),
        STUDIO_TEST(a_child_turns_with_its_parent_unless_it_has_a_direction),
        STUDIO_TEST(walking_is_inherited),
        STUDIO_TEST(offsets_add_up),
        STUDIO_TEST(colour_and_alpha_are_inherited_until_a_reset),
        STUDIO_TEST(blend_modes_are_inherited_and_filters_are_not),
        STUDIO_TEST(a_group_takes_its_owners_values_once),
        STUDIO_TEST(a_group_sorts_as_one_sprite_and_is_not_cropped),
        STUDIO_TEST(keep_apart_leaves_the_innermost_group),
        STUDIO_TEST(another_plane_leaves_every_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
