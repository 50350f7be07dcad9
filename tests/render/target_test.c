/* render_target and render_source. */
#include "render/studio.h"

#define SHOWN "{'render_source':'*a'}"

static void a_render_source_has_the_targets_look_but_not_its_place(void **state) {
    const ArtCase cases[] = {
        ART("{" R ",'render_target':'a','overlays':[{'render_source':'a','pixel_x':2}]}", "r.r"),
        ART("{'overlays':[{'render_source':'*a','pixel_x':2},{" R ",'render_target':'*a'}]}", "..r"),
        ART("{'overlays':[{" W ",'render_target':'*a','color':'#0f0','pixel_x':5}," SHOWN "]}", "g"),
        ART("{'overlays':[{" R ",'render_target':'*a','icon_w':5,'icon_z':2}," SHOWN "]}", "r"),
        ART("{'overlays':[{" QUAD ",'render_target':'*a','transform':[0,1,0,-1,0,0]}," SHOWN "]}", "br/wg"),
        ART("{'overlays':[{" W ",'render_target':'*a','filters':[{'type':'color','color':'#00f'}]}," SHOWN
            "]}",
            "b"),
        ART("{" G ",'overlays':[{" R ",'render_target':'*a','blend_mode':2,'plane':7}," SHOWN "]}", "r"),
        /* Children come along only in a group. */
        ART("{'overlays':[{" R ",'render_target':'*a','plane':7,'overlays':[{" G ",'pixel_x':1}]}," SHOWN
            "]}",
            "r"),
        ART("{'overlays':[{" R ",'render_target':'*a','plane':7," TOGETHER ",'overlays':[{" G
            ",'pixel_x':1}]}," SHOWN "]}",
            "rg"),
        ART("{'overlays':[{" R ",'plane':7},{'plane':7,'render_target':'*a'," FLAGS("PLANE_MASTER") "}," SHOWN
                                                                                                    "]}",
            "r"),
        ART("{'overlays':[{" R ",'render_target':'*a'},{" G ",'render_target':'*a'}," SHOWN "]}", "r"),
    };
    assert_arts(*state, cases);
}

#define WITH_QUAD(user) "{'vis_contents':[{" QUAD ",'render_target':'*a'}],'overlays':[" user "]}"

static void a_source_stands_in_for_an_icon(void **state) {
    Studio *studio = *state;
    const ArtCase cases[] = {
        ART(WITH_QUAD("{" TAN ",'render_source':'*a','color':'#f00'}"), "rk/kr"),
        ART(WITH_QUAD("{'render_source':'*a','transform':[-1,0,0,0,1,0]}"), "gr/wb"),
        ART(WITH_QUAD("{'render_source':'*a','overlays':[{" G "}]}"), "rg/gw"),
        ART(WITH_QUAD("{'render_source':'*a','render_target':'*b'},{'render_source':'*b'}"), "rg/bw"),
        ART(WITH_QUAD("{" QUAD ",'filters':[{'type':'alpha','render_source':'*a','x':1}]}"), ".g/.w"),
        ART(WITH_QUAD("{" QUAD ",'filters':[{'type':'layer','render_source':'*a','x':1}]}"), "rrg/bbw"),
        /* Red pulls from the right and above, green from the left and below; the others from outside. */
        ART(WITH_QUAD("{" QUAD ",'filters':[{'type':'displace','render_source':'*a'}]}"), ".b/.."),
    };
    assert_arts(studio, cases);
    draw(studio, "{'overlays':[{" WAYS ",'render_target':'*a'}," SHOWN "]}");
    assert_letters(studio, "rgbw");
}

static void a_missing_target_warns_and_draws_nothing(void **state) {
    Studio *studio = *state;
    draw(studio, "{" R ",'render_source':'a','overlays':[{" G ",'render_target':'*a'}]}");
    assert_art(studio, ".", 0, 0);
    assert_contains(studio->warnings.text, "render_target \"a\"");
}

static void a_cycle_is_an_error(void **state) {
    Studio *studio = *state;
    static const char *const cycles[] = {
        "{'render_target':'a','render_source':'a'}",
        "{'overlays':[{'render_target':'a','render_source':'b'},{'render_target':'b','render_source':'a'}]}",
        "{" R ",'render_target':'a','filters':[{'type':'alpha','render_source':'a'}]}",
        "{" R ",'render_target':'a'," TOGETHER ",'overlays':[{'render_source':'a'}]}",
    };
    for (size_t i = 0; i < COUNT_OF(cycles); i++) {
        assert_refused(studio, LK_ERROR_INPUT, "cycle", "%s", cycles[i]);
    }
}

/* Each link shows the one before it, once or twice. */
static const char *chain(Studio *studio, int links, bool doubles) {
    const char *list = "{" R ",'render_target':'*0'}";
    for (int i = 1; i <= links; i++) {
        const char *again =
            text_of(studio->fixture, ",'filters':[{'type':'layer','render_source':'*%d'}]", i - 1);
        list = text_of(studio->fixture, "%s,{'render_target':'*%d','render_source':'*%d'%s}", list, i, i - 1,
                       doubles ? again : "");
    }
    return text_of(studio->fixture, "{'render_source':'*%d','overlays':[%s]}", links, list);
}

static void long_and_doubling_chains_are_refused(void **state) {
    Studio *studio = *state;
    draw_json(studio, chain(studio, 255, false));
    assert_art(studio, "r", 0, 0);
    assert_refused(studio, LK_ERROR_LIMIT, "limit of 256", "%s", chain(studio, 256, false));
    for (lk_motion motion = LK_STILL; motion <= LK_ANIMATED; motion++) {
        studio->options.motion = motion;
        studio->options.limits.operations = 10000000;
        assert_refused(studio, LK_ERROR_LIMIT, "operations", "%s", chain(studio, 60, true));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_render_source_has_the_targets_look_but_not_its_place),
        STUDIO_TEST(a_source_stands_in_for_an_icon),
        STUDIO_TEST(a_missing_target_warns_and_draws_nothing),
        STUDIO_TEST(a_cycle_is_an_error),
        STUDIO_TEST(long_and_doubling_chains_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
