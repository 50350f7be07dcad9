/* Which sprite lies on which: layers, planes and visual contents. */
#include "render/studio.h"

static void children_are_listed_depth_first(void **state) {
    const ArtCase cases[] = {
        ART("{" R ",'overlays':[{" G "}]}", "g"),
        ART("{" R ",'underlays':[{" G "}]}", "r"),
        ART("{'overlays':[{" R "},{" G "}]}", "g"),
        ART("{'underlays':[{" R "},{" G "}]}", "g"),
        ART("{'overlays':[{" R ",'overlays':[{" G "}]},{" B "}]}", "b"),
        ART("{'overlays':[{" R "},{'underlays':[{" G "}]}]}", "g"),
        ART("{" R ",'underlays':[{'overlays':[{" G "}]}]}", "r"),
    };
    assert_arts(*state, cases);
}

static void floating_layers_are_compared_among_siblings(void **state) {
    const ArtCase cases[] = {
        ART("{'overlays':[{" R ",'layer':-1},{" G ",'layer':-2}]}", "r"),
        ART("{'overlays':[{" R ",'layer':-2.1},{" G ",'layer':-2.2}]}", "r"),
        ART("{'overlays':[{" R ",'layer':-2},{" G ",'layer':-2},{" B ",'layer':-3}]}", "g"),
        ART("{'underlays':[{" R ",'layer':-1},{" G ",'layer':-2}]}", "r"),
        ART("{" R ",'overlays':[{" G ",'layer':-500}]}", "g"),
        ART("{" R ",'underlays':[{" G ",'layer':-0.1}]}", "r"),
        ART("{'overlays':[{" R ",'layer':-19},{'layer':-20,'overlays':[{" G ",'layer':-1}]}]}", "r"),
    };
    assert_arts(*state, cases);
}

static void absolute_layers_sort_across_the_scene(void **state) {
    const ArtCase cases[] = {
        ART("{" R ",'layer':4,'overlays':[{" G ",'layer':3.9}]}", "r"),
        ART("{" R ",'layer':4,'underlays':[{" G ",'layer':4.1}]}", "g"),
        ART("{" R ",'layer':4,'overlays':[{" G ",'layer':4}]}", "g"),
        ART("{" R ",'layer':4,'overlays':[{" G ",'layer':0}]}", "r"),
        ART("{'overlays':[{'layer':1,'overlays':[{" R ",'layer':3}]},{" G ",'layer':2}]}", "r"),
        /* A floater takes its parent's layer, and not its sibling's. */
        ART("{'layer':4,'overlays':[{" R "},{" G ",'layer':3}]}", "r"),
        ART("{'layer':4,'overlays':[{" R ",'layer':5},{" G "}]}", "r"),
        /* A floating root is at 0. */
        ART("{" R ",'layer':-5,'underlays':[{" G ",'layer':0}]}", "r"),
        ART("{" R ",'layer':-5,'underlays':[{" G ",'layer':0.1}]}", "g"),
    };
    assert_arts(*state, cases);
}

static void special_layers_have_their_own_bands(void **state) {
    Studio *studio = *state;
    static const int upwards[] = {20002, 20004, 25001, 30001, 0, 4, 5001, 10001, 15000};
    for (size_t i = 1; i < COUNT_OF(upwards); i++) {
        draw(studio, "{'overlays':[{" R ",'layer':%d},{" G ",'layer':%d}]}", upwards[i], upwards[i - 1]);
        assert_art(studio, "r", 0, 0);
    }
}

static void a_long_list_sorts_stably(void **state) {
    Studio *studio = *state;
    /* Each column has two sprites on its highest layer, and the later one is green. */
    const char *overlays = "{}";
    for (int i = 0; i < 70; i++) {
        int layer = i / 7 * 3 % 5;
        overlays = text_of(studio->fixture, "%s,{%s,'pixel_x':%d,'layer':%d}", overlays,
                           layer == 4 && i >= 35 ? G : R, i % 7, layer + i % 7);
    }
    draw(studio, "{'overlays':[%s]}", overlays);
    assert_art(studio, "ggggggg", 0, 0);
}

static void a_picture_shows_the_roots_plane(void **state) {
    Studio *studio = *state;
    const ArtCase cases[] = {
        ART("{" R ",'overlays':[{" G ",'plane':1}]}", "r"),
        ART("{" R ",'overlays':[{" G ",'plane':0}]}", "g"),
        ART("{" R ",'plane':-4,'overlays':[{" G "},{" B ",'plane':0}]}", "g"),
        ART("{" R ",'overlays':[{'plane':1,'overlays':[{" G "}]}]}", "r"),
        ART("{" R ",'overlays':[{'plane':1,'overlays':[{" G ",'plane':0}]}]}", "g"),
        /* FLOAT_PLANE plus or minus a number is relative, and the sum wraps in 16 bits. */
        ART("{" R ",'overlays':[{" G ",'plane':-32766}]}", "r"),
        ART("{" R ",'plane':5,'overlays':[{'plane':3,'overlays':[{" G ",'plane':-32765}]}]}", "g"),
        ART("{" R ",'plane':5,'overlays':[{'plane':7,'overlays':[{" G ",'plane':32767}]}]}", "g"),
        ART("{" R ",'plane':-32764,'overlays':[{" G ",'plane':3}]}", "g"),
        ART("{" R ",'overlays':[{'icon':'absent.dmi','plane':1}]}", "r"),
    };
    assert_arts(studio, cases);
}

static void other_planes_are_shown_on_request(void **state) {
    Studio *studio = *state;
    const char *three = "{" R ",'layer':9,'underlays':[{" G ",'plane':1,'layer':1}],"
                        "'overlays':[{" B ",'plane':-1,'layer':99},{" W ",'pixel_x':-2}]}";
    studio->options.all_planes = true;
    draw_json(studio, three);
    assert_art(studio, "w.g", -2, 0);
    studio->options.all_planes = false;
    studio->options.planes = (const int[]){-1, 0};
    studio->options.plane_count = 2;
    draw_json(studio, three);
    assert_art(studio, "w.r", -2, 0);
    studio->options.plane_count = 1;
    draw_json(studio, three);
    assert_art(studio, "b", 0, 0);
    assert_canvas(studio, "34x32+2+0");
}

static void a_plane_master_groups_its_plane(void **state) {
    Studio *studio = *state;
    const PixelCase cases[] = {
        {"{" TAN ",'overlays':[{" R "," FLAGS("PLANE_MASTER") "}]}", RGB(200, 100, 40)},
        {"{" R ",'overlays':[{" G "},{'alpha':128," FLAGS("PLANE_MASTER") "}]}", RGBA(0, 255, 0, 128)},
        {"{" TAN ",'overlays':[{'plane':1,'color':'#f00'," FLAGS("PLANE_MASTER") "}]}", RGB(200, 100, 40)},
        /* Members without a blend mode are drawn normally. */
        {"{" R ",'overlays':[{" G "},{'blend_mode':2," FLAGS("PLANE_MASTER") "}]}", RGB(0, 255, 0)},
    };
    assert_pixels(studio, cases);
}

static void the_invisible_are_left_out_with_their_children(void **state) {
    Studio *studio = *state;
    const char *hidden = "{'overlays':[{" R ",'invisibility':%d,'overlays':[{" G ",'pixel_x':1}]}]}";
    const int cases[][3] = {{0, 0, 1}, {1, 0, 0}, {60, 60, 1}, {61, 60, 0}, {100, 127, 1}, {101, 127, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        studio->options.see_invisible = cases[i][1];
        draw(studio, hidden, cases[i][0]);
        assert_art(studio, cases[i][2] ? "rg" : ".", 0, 0);
    }
}

#define VIS(names) "'vis_flags':'VIS_" names "'"

static void visual_contents_follow_their_flags(void **state) {
    const ArtCase cases[] = {
        ART("{'vis_contents':[{" R "}],'overlays':[{" G "}]}", "r"),
        ART("{'vis_contents':[{" R "," VIS("UNDERLAY") "}],'underlays':[{" G "}]}", "g"),
        ART("{'vis_contents':[{" R "," VIS("UNDERLAY") "}]}", "r"),
        ART("{" G ",'vis_contents':[{" R ",'layer':3," VIS("UNDERLAY") "}]}", "r"),
        ART("{'vis_contents':[{" R "," VIS("HIDE") ",'overlays':[{" G "}]}]}", "."),
        ART("{" G ",'layer':4,'vis_contents':[{" R ",'layer':3}]}", "g"),
        ART("{" G ",'layer':4,'vis_contents':[{" R ",'layer':3," VIS("INHERIT_LAYER") "}]}", "r"),
        ART("{" G ",'vis_contents':[{" R ",'plane':3}]}", "g"),
        ART("{" G ",'vis_contents':[{" R ",'plane':3," VIS("INHERIT_PLANE") "}]}", "r"),
        ART("{" SET ",'icon_state':'r','vis_contents':[{'icon_state':'g'}]}", "r"),
        ART("{" SET ",'icon_state':'r','vis_contents':[{" B ",'icon_state':'g'," VIS("INHERIT_ICON") "}]}",
            "g"),
        ART("{" SET ",'icon_state':'r','vis_contents':[{" SET "}]}", "w"),
        ART("{" SET ",'icon_state':'r','vis_contents':[{" SET
            ",'icon_state':'g'," VIS("INHERIT_ICON_STATE") "}]}",
            "r"),
        ART("{" R ",'vis_contents':[{'pixel_x':1," VIS("INHERIT_ICON") "}]}", "rr"),
        ART("{'color':'#0f0','pixel_x':1,'vis_contents':[{" W "}]}", ".g"),
        /* On an overlay the flags mean nothing. */
        ART("{" G ",'overlays':[{" R "," VIS("HIDE|VIS_UNDERLAY") "}]}", "r"),
    };
    assert_arts(*state, cases);
}

static void visual_contents_keep_their_own_direction_and_gait(void **state) {
    Studio *studio = *state;
    draw(studio, "{'vis_contents':[{" WAYS "}]}");
    assert_letters(studio, "rrrr");
    draw(studio, "{'vis_contents':[{" WAYS ",'dir':4}]}");
    assert_letters(studio, "bbbb");
    draw(studio, "{'vis_contents':[{" WAYS ",'dir':4," VIS("INHERIT_DIR") "}]}");
    assert_letters(studio, "rgbw");
    studio->options.walking = true;
    draw(studio, "{'vis_contents':[{" SET ",'icon_state':'step'}]}");
    assert_letters(studio, "rrrr");
    draw(studio, "{'vis_contents':[{" SET ",'icon_state':'step'," VIS("INHERIT_ID") "}]}");
    assert_letters(studio, "gggg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(children_are_listed_depth_first),
        STUDIO_TEST(floating_layers_are_compared_among_siblings),
        STUDIO_TEST(absolute_layers_sort_across_the_scene),
        STUDIO_TEST(special_layers_have_their_own_bands),
        STUDIO_TEST(a_long_list_sorts_stably),
        STUDIO_TEST(a_picture_shows_the_roots_plane),
        STUDIO_TEST(other_planes_are_shown_on_request),
        STUDIO_TEST(a_plane_master_groups_its_plane),
        STUDIO_TEST(the_invisible_are_left_out_with_their_children),
        STUDIO_TEST(visual_contents_follow_their_flags),
        STUDIO_TEST(visual_contents_keep_their_own_direction_and_gait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
