/* Rules that are stated of the client but not measured (docs/fidelity.md). The values are worked out from
 * them. */
#include "render/studio.h"

#define HALF_RIGHT "'transform':[1,0,0.5,0,1,0]"
#define TWICE_AS_WIDE "'transform':[2,0,0,0,1,0]"
#define MULTIPLY "'blend_mode':'BLEND_MULTIPLY'"
#define HALVES_ALPHA "'color':[0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,0.5]"
#define DOUBLES_ALPHA "'color':[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,2]"

static void any_direction_is_drawn(void **state) {
    Studio *studio = *state;
    const TinyState eight = {.dirs = 8, .fills = art_image(studio, "rgbwkyrg").pixels};
    write_dmi(studio->fixture, "eight.dmi", 1, 1, &eight, 1);
    /* By `dir`, from 1. */
    static const char four_ways[] = "grgbbbbwwwwbbbbrgrgbb";
    static const char eight_ways[] = "grgbrkbwgywbbbbrgrgbr";
    for (int dir = 1; dir <= 21; dir++) {
        const char *four = text_of(studio->fixture, "%c", four_ways[dir - 1]);
        studio->options.facing = dir;
        draw(studio, "{" WAYS "}");
        assert_letters(studio, four);
        draw(studio, "{'facings':{'south':{" R "},'north':{" G "},'east':{" B "},'west':{" W "}}}");
        assert_letters(studio, four);
        draw(studio, "{" WAYS ",'overlays':[{'icon':'eight.dmi','icon_state':''}]}");
        assert_letters(studio, text_of(studio->fixture, "%c", eight_ways[dir - 1]));
        studio->options.facing = LK_SOUTH;
        draw(studio, "{'overlays':[{" WAYS ",'dir':%d}]}", dir);
        assert_letters(studio, four);
    }
}

static void only_a_plain_icon_has_a_dark_fringe(void **state) {
    const PixelCase cases[] = {
        {"{" W "," HALF_RIGHT "}", RGBA(128, 128, 128, 128)},
        {"{" W "," HALF_RIGHT ",'filters':[{'type':'color'}]}", RGBA(255, 255, 255, 128)},
        {"{" W "," HALF_RIGHT ",'filters':[{'type':'wave','size':0}]}", RGBA(255, 255, 255, 128)},
        {"{" TOGETHER "," HALF_RIGHT ",'color':'#ff0','overlays':[{" W ",'color':'#0ff'}]}",
         RGBA(0, 128, 0, 128)},
        /* Colour comes after sampling. */
        {"{" W "," HALF_RIGHT ",'color':[2,0,0, 0,1,0, 0,0,0, 0,0,1]}", RGBA(255, 128, 255, 128)},
    };
    assert_pixels(*state, cases);
}

static void a_groups_edge_is_hard_and_holds_unseen_members(void **state) {
    Studio *studio = *state;
    write_art(studio, "inset.dmi", ".ww.");
    draw(studio, "{'icon':'inset.dmi'," TOGETHER "," TWICE_AS_WIDE ",'overlays':[{" W ",'pixel_x':1}]}");
    assert_art(studio, "wwww", 0, 0);
    draw(studio,
         "{'icon':'inset.dmi'," TOGETHER "," TWICE_AS_WIDE ",'overlays':[{" W ",'pixel_x':3,'alpha':0}]}");
    assert_pixel(studio, -1, 0, 0);
    assert_pixel(studio, 0, 0, RGB(255, 255, 255));
    assert_alpha(studio, 3, 0, 0.75);
    assert_alpha(studio, 4, 0, 0.25);
}

static void a_plain_icon_multiplies_by_its_straight_colour(void **state) {
    Studio *studio = *state;
    write_pixel_icon(studio->fixture, "glass.dmi", RGBA(255, 255, 0, 128));
    const PixelCase cases[] = {
        {"{" TAN ",'overlays':[{'icon':'glass.dmi'," MULTIPLY "}]}", RGB(255, 150, 20)},
        {"{" TAN ",'overlays':[{" W ",'alpha':0," MULTIPLY "}]}", RGB(200, 100, 40)},
        {"{" TAN ",'overlays':[{'icon':'glass.dmi','filters':[{'type':'color'}]," MULTIPLY "}]}",
         RGB(200, 100, 20)},
        {"{" TAN ",'overlays':[{'icon':'glass.dmi'," TOGETHER "," MULTIPLY ",'overlays':[{" W
         ",'pixel_x':1}]}]}",
         RGB(200, 100, 20)},
    };
    assert_pixels(studio, cases);
}

static void a_matrix_holds_the_alpha(void **state) {
    const PixelCase cases[] = {
        {"{" R "," HALVES_ALPHA ",'alpha':51}", RGBA(0, 255, 0, 51)},
        {"{" HALVES_ALPHA ",'overlays':[{" R "," FLAGS("RESET_COLOR") "}]}", RGBA(255, 0, 0, 128)},
        {"{" HALVES_ALPHA ",'overlays':[{" R "," FLAGS("RESET_ALPHA") "}]}", RGB(0, 255, 0)},
        /* A child's alpha goes into its parent's matrix. */
        {"{'color':[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,1,0, 0,0,0,1],'overlays':[{" R ",'alpha':51}]}",
         RGB(0, 0, 51)},
    };
    assert_pixels(*state, cases);
}

static void inherited_alpha_is_clamped_only_at_the_end(void **state) {
    const PixelCase cases[] = {
        {"{'alpha':51,'overlays':[{" R "," DOUBLES_ALPHA "}]}", RGBA(255, 0, 0, 102)},
        {"{'alpha':51,'overlays':[{" DOUBLES_ALPHA ",'overlays':[{" R ",'alpha':204}]}]}",
         RGBA(255, 0, 0, 82)},
        {"{'alpha':51,'overlays':[{" DOUBLES_ALPHA ",'overlays':[{" R "," FLAGS("RESET_ALPHA") "}]}]}",
         RGB(255, 0, 0)},
        /* A group's surface clamps. */
        {"{'alpha':51," TOGETHER ",'overlays':[{" G "},{" R "," DOUBLES_ALPHA "}]}", RGBA(255, 0, 0, 51)},
    };
    assert_pixels(*state, cases);
}

static void a_filters_pass_rounds_halves_down(void **state) {
    const PixelCase cases[] = {
        {"{" W ",'filters':[{'type':'drop_shadow','x':-1.5,'y':0,'size':0,'color':'#000'}],'pixel_x':1}",
         RGBA(0, 0, 0, 127)},
    };
    assert_pixels(*state, cases);
}

static void a_child_on_another_plane_takes_only_its_innermost_group(void **state) {
    Studio *studio = *state;
    studio->options.all_planes = true;
    draw(studio, "{" TOGETHER ",'alpha':51,'color':'#0ff','pixel_x':2,'overlays':[{" TOGETHER
                 ",'alpha':102,'color':'#ff0','overlays':[{" W ",'plane':2}]}]}");
    assert_pixel(studio, 2, 0, RGBA(255, 255, 0, 102));
}

static void a_plane_masters_own_overlays_take_it_twice(void **state) {
    Studio *studio = *state;
    draw(studio, "{" FLAGS("PLANE_MASTER") ",'transform':[1,0,3,0,1,0],'overlays':[{" R "}]}");
    assert_art(studio, "r", 6, 0);
    draw(studio, "{'overlays':[{" FLAGS("PLANE_MASTER") ",'blend_mode':2,'overlays':[{" R "},{" G "}]}]}");
    assert_art(studio, "y", 0, 0);
}

static void an_inset_outside_a_group_is_a_normal_draw(void **state) {
    const ArtCase cases[] = {
        ART("{" R ",'overlays':[{" QUAD ",'blend_mode':5}]}", "rg/bw"),
        ART("{" R "," TOGETHER ",'overlays':[{" QUAD ",'blend_mode':5}]}", "b"),
    };
    assert_arts(*state, cases);
}

#define TARGET(icon, place) "{" icon ",'render_target':'*t'," place "},"
#define RELAYED(targets) "{'overlays':[" targets "{'render_source':'*t'}]}"

static void a_relay_shows_the_southmost_then_the_westmost_target(void **state) {
    const ArtCase cases[] = {
        ART(RELAYED(TARGET(R, "'pixel_x':-32") TARGET(G, "'pixel_y':-32")), "g"),
        ART(RELAYED(TARGET(R, "'pixel_x':32") TARGET(G, "'pixel_x':0")), "g"),
        ART(RELAYED(TARGET(R, "'pixel_x':2") TARGET(G, "'pixel_x':0")), "r"),
        ART(RELAYED(TARGET(R, MULTIPLY)), "."),
    };
    assert_arts(*state, cases);
}

static void a_filters_icon_turns_only_with_our_own_key(void **state) {
    Studio *studio = *state;
    const TinyState ways = {.name = "named", .dirs = 4, .fills = art_image(studio, "rgbw").pixels};
    write_dmi(studio->fixture, "ways.dmi", 1, 1, &ways, 1);
    draw(studio, "{" TAN ",'filters':[{'type':'layer','icon':'ways.dmi'}]}");
    assert_letters(studio, "rrrr");
    draw(studio, "{" TAN ",'filters':[{'type':'layer','icon':'ways.dmi','icon_state':'named'}]}");
    assert_letters(studio, "rgbw");
    draw(studio, "{" TAN ",'filters':[{'type':'layer','render_source':'*t'}],'vis_contents':[{" WAYS
                 ",'render_target':'*t','vis_flags':'VIS_INHERIT_DIR'}]}");
    assert_letters(studio, "rgbw");
}

static void an_overlay_with_only_a_blank_state_draws_nothing(void **state) {
    const ArtCase cases[] = {
        ART("{" SET ",'icon_state':'r','overlays':[{'icon_state':''}]}", "r"),
        ART("{" SET ",'icon_state':'r','overlays':[{" SET ",'icon_state':''}]}", "w"),
    };
    assert_arts(*state, cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(any_direction_is_drawn),
        STUDIO_TEST(only_a_plain_icon_has_a_dark_fringe),
        STUDIO_TEST(a_groups_edge_is_hard_and_holds_unseen_members),
        STUDIO_TEST(a_plain_icon_multiplies_by_its_straight_colour),
        STUDIO_TEST(a_matrix_holds_the_alpha),
        STUDIO_TEST(inherited_alpha_is_clamped_only_at_the_end),
        STUDIO_TEST(a_filters_pass_rounds_halves_down),
        STUDIO_TEST(a_child_on_another_plane_takes_only_its_innermost_group),
        STUDIO_TEST(a_plane_masters_own_overlays_take_it_twice),
        STUDIO_TEST(an_inset_outside_a_group_is_a_normal_draw),
        STUDIO_TEST(a_relay_shows_the_southmost_then_the_westmost_target),
        STUDIO_TEST(a_filters_icon_turns_only_with_our_own_key),
        STUDIO_TEST(an_overlay_with_only_a_blank_state_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
