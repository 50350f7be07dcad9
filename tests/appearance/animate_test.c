#include "appearance/animate.h"
#include "support/failing_alloc.h"
#include "support/random_look.h"

#include <math.h>

static const lk_appearance *at(Fixture *fixture, const lk_appearance *appearance, double ms) {
    return keep(fixture, lk_appearance_at(appearance, ms, &fixture->error));
}

#define assert_at(fixture, appearance, ms, json)                                                             \
    assert_same_look(fixture, at(fixture, appearance, ms), look(fixture, json))

static double curve_out(int curve, double t, double k) {
    double u = 1 - t;
    double b = 2.75 * t;
    /* The hops meet at 1, so the lowest of them is the one under way. */
    double bounce = fmin(fmin(b * b, pow(b - 1.5, 2) + 0.75),
                         fmin(pow(b - 2.25, 2) + 15.0 / 16, pow(b - 2.625, 2) + 63.0 / 64));
    const double curves[] = {[SINE_EASING] = sin(M_PI * t / 2),
                             [CIRCULAR_EASING] = sqrt(1 - u * u),
                             [CUBIC_EASING] = 1 - pow(u, 3),
                             [BOUNCE_EASING] = bounce,
                             [ELASTIC_EASING] = 1 - pow(2, -10 * t) * cos(M_PI * t / 0.15),
                             [BACK_EASING] = 1 - u * u * ((k + 1) * u - k),
                             [QUAD_EASING] = 1 - u * u};
    return curves[curve];
}

static void every_curve_follows_its_formula(void **state) {
    (void)state;
    for (int i = 0; i <= 64; i++) {
        double t = i / 64.0;
        for (int curve = SINE_EASING; curve <= QUAD_EASING; curve++) {
            double out = curve_out(curve, t, 1.70158);
            double both = t <= 0.5 ? (1 - curve_out(curve, 1 - 2 * t, 2.59491)) / 2
                                   : (1 + curve_out(curve, 2 * t - 1, 1.70158)) / 2;
            assert_near(lk_ease(curve | EASE_OUT, t), out, 1e-12);
            assert_near(lk_ease(curve | EASE_IN, t), 1 - curve_out(curve, 1 - t, 1.70158), 1e-12);
            assert_near(lk_ease(curve | EASE_IN | EASE_OUT, t), both, 1e-12);
            assert_near(lk_ease(curve, t), curve == BOUNCE_EASING || curve == ELASTIC_EASING ? out : both,
                        1e-12);
        }
        assert_near(lk_ease(LINEAR_EASING | EASE_IN, t), t, 0);
        assert_near(lk_ease(JUMP_EASING, t), t > 0, 0);
        assert_near(lk_ease(JUMP_EASING | EASE_IN, t), t == 1, 0);
        assert_near(lk_ease(JUMP_EASING | EASE_IN | EASE_OUT, t), t > 0.5, 0);
    }
    assert_near(lk_ease(BACK_EASING, 7), 1, 1e-12);
    assert_near(lk_ease(BACK_EASING, NAN), 0, 1e-12);
}

static void steps_are_timed(void **state) {
    Fixture *fixture = *state;
    static const struct {
        const char *steps;
        float pixel_x[8]; /* At 0, 100, 200 ms and so on. */
        float settled;
    } cases[] = {
        {"{'pixel_x':8,'time':2},{'pixel_x':2,'time':3}", {0, 4, 8, 6, 4, 2, 2, 2}, 2},
        {"{'pixel_x':8},{'pixel_x':0,'time':4}", {8, 6, 4, 2, 0, 0, 0, 0}, 0},
        {"{'pixel_x':16,'time':4,'easing':'QUAD_EASING|EASE_IN'}", {0, 1, 4, 9, 16, 16, 16, 16}, 16},
        /* Later passes start from the last step's end. */
        {"{'pixel_x':8,'time':2,'loop':2},{'pixel_x':2,'time':1}", {0, 4, 8, 2, 5, 8, 2, 2}, 2},
        {"{'pixel_x':8,'time':2,'loop':-1},{'pixel_x':2,'time':1}", {0, 4, 8, 2, 5, 8, 2, 5}, 2},
        {"{'pixel_x':8,'loop':-1}", {8, 8, 8, 8, 8, 8, 8, 8}, 8},
        {"{'pixel_x':8,'time':2,'delay':3}", {0, 0, 0, 0, 4, 8, 8, 8}, 8},
        {"{'pixel_x':8,'time':4,'delay':-2}", {4, 6, 8, 8, 8, 8, 8, 8}, 8},
        {"{'pixel_x':8,'time':1},{'pixel_x':0,'time':2,'delay':2}", {0, 8, 8, 8, 4, 0, 0, 0}, 0},
        {"{'pixel_x':4,'time':2,'flags':256},{'pixel_x':-6,'time':2,'flags':256}",
         {0, 2, 4, 1, -2, -2, -2, -2},
         -2},
        {"{'pixel_x':8,'time':4},{'pixel_x':20,'time':2,'flags':'ANIMATION_PARALLEL|ANIMATION_RELATIVE'}",
         {0, 12, 24, 26, 28, 28, 28, 28},
         28},
        /* The var is 8 once the first call is made, so the second adds a change of 12. */
        {"{'pixel_x':8,'time':4},{'pixel_x':20,'time':2,'flags':'ANIMATION_PARALLEL'}",
         {0, 8, 16, 18, 20, 20, 20, 20},
         20},
        {"{'tag':'a','pixel_x':90,'time':1},{'pixel_x':70},{'tag':'b','pixel_x':4,'time':4},"
         "{'tag':'a','pixel_x':20,'time':2,'flags':256}",
         {0, 11, 22, 23, 24, 24, 24, 24},
         24},
        {"{'pixel_x':10,'time':10},{'flags':'ANIMATION_SLICE','delay':3,'time':2}",
         {3, 4, 5, 5, 5, 5, 5, 5},
         10},
        {"{'pixel_x':10,'time':10},{'flags':8},{'flags':8,'delay':3,'time':3,'loop':-1}",
         {3, 4, 5, 3, 4, 5, 3, 4},
         10},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const lk_appearance *moving = look(fixture, "{'animate':[%s]}", cases[i].steps);
        for (int tenth = 0; tenth < 8; tenth++) {
            assert_same_look(fixture, at(fixture, moving, 100 * tenth),
                             look(fixture, "{'pixel_x':%g}", (double)cases[i].pixel_x[tenth]));
        }
        assert_same_look(fixture, keep(fixture, lk_appearance_settled(moving, NULL)),
                         look(fixture, "{'pixel_x':%g}", (double)cases[i].settled));
    }
}

static void as_many_sequences_as_the_limit_allows_add_up(void **state) {
    Fixture *fixture = *state;
    static const struct { int tags, sequences_left; } cases[] = {{4096, 4096}, {64, 64}, {1, 1}, {0, 4096}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer steps = {0};
        for (int step = 0; step < 4096; step++) {
            const char *tag = cases[i].tags ? text_of(fixture, "t%d", step % cases[i].tags) : "";
            buffer_print(&steps,
                         ",{'pixel_x':2,'time':2,'flags':'ANIMATION_PARALLEL|ANIMATION_RELATIVE','tag':'%s'}",
                         tag);
        }
        assert_ok(buffer_finish(&steps, &fixture->error), fixture->error);
        const lk_appearance *moving = look(fixture, "{'animate':[%s]}", steps.data + 1);
        buffer_free(&steps);
        assert_same_look(fixture, at(fixture, moving, 100),
                         look(fixture, "{'pixel_x':%d}", cases[i].sequences_left));
    }
}

static void some_vars_blend_and_the_rest_switch_at_once(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *moving =
        look(fixture, "{'icon_state':'a','layer':2,'color':'#000','animate':[{'time':4,'icon_state':'b','dir'"
                      ":4,'invisibility':9,"
                      "'layer':6,'alpha':55,'color':'#ff8004','maptext_width':0,'pixel_z':-7}]}");
    assert_at(fixture, moving, 100,
              "{'icon_state':'b','dir':4,'invisibility':9,'layer':3,'alpha':205,'color':'#402001','maptext_"
              "width':24,'pixel_z':-1}");
}

static void an_overshoot_passes_the_end_but_not_the_range(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *half_way = at(
        fixture,
        look(fixture,
             "{'alpha':0,'animate':[{'time':2,'easing':'BACK_EASING|EASE_OUT','alpha':255,'pixel_x':100}]}"),
        100);
    assert_near(half_way->pixel_x, trunc(100 * (1 - 0.25 * (2.70158 * 0.5 - 1.70158))), 0);
    assert_near(half_way->alpha, 255, 0);
}

static void colours_blend_in_their_space_and_matrices_by_entry(void **state) {
    Fixture *fixture = *state;
    assert_at(fixture, look(fixture, "{'color':'#f00','animate':[{'time':2,'color':'#0f0'}]}"), 100,
              "{'color':'#808000'}");
    assert_at(fixture, look(fixture, "{'color':'#f00','animate':[{'time':2,'color':'#0f0','space':1}]}"), 100,
              "{'color':'#ff0'}");
    assert_at(fixture, look(fixture, "{'color':'#f00','animate':[{'time':2,'color':'#00f','space':2}]}"), 100,
              "{'color':'#f0f'}");
    assert_at(fixture, look(fixture, "{'animate':[{'time':2,'color':[0,1,0,1,0,0,0,0,3]}]}"), 100,
              "{'color':[0.5,0.5,0,0.5,0.5,0,0,0,2]}");
}

static void relative_steps_multiply_colours_and_transforms(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *moving =
        look(fixture, "{'color':'#ff8000','transform':[1,0,3,0,1,0],'animate':"
                      "[{'flags':256,'color':'#80ff80','transform':[2,0,0,0,2,1],'alpha':-55}]}");
    assert_at(fixture, moving, 0, "{'color':'#808000','transform':[2,0,6,0,2,1],'alpha':200}");
}

static void transforms_blend_by_their_parts(void **state) {
    Fixture *fixture = *state;
    const double r = M_SQRT1_2;
    const struct {
        const char *from, *step;
        double half_way[6];
    } cases[] = {
        {"1,0,0,0,1,0", "'transform':[0,1,0,-1,0,0]", {r, r, 0, -r, r, 0}},
        {"1,0,0,0,1,0", "'transform':[0,3,10,-3,0,-4]", {2 * r, 2 * r, 5, -2 * r, 2 * r, -2}},
        {"1,0,0,0,1,0",
         "'transform':[0,1,0,-1,0,0],'flags':'ANIMATION_LINEAR_TRANSFORM'",
         {0.5, 0.5, 0, -0.5, 0.5, 0}},
        /* From 135 degrees to 225, the short way passes 180. */
        {"-1,1,0,-1,-1,0", "'transform':[-1,-1,0,1,-1,0]", {-M_SQRT2, 0, 0, 0, -M_SQRT2, 0}},
        {"1,0,0,0,1,0", "'transform':[-1,0,0,0,-1,0]", {0, 0, 0, 0, 0, 0}},
        {"1,0,0,0,1,0", "'transform':[-1,0,0,0,1,0]", {0, 0, 0, 0, 1, 0}},
        {"1,0,0,0,1,0", "'transform':[1,2,0,0,1,0]", {1, 1, 0, 0, 1, 0}},
        {"0,0,0,0,0,0", "'transform':[0,2,0,-2,0,0]", {0, 1, 0, -1, 0, 0}},
        /* Half of a move by 8, then half of the quarter turn that follows it. */
        {"1,0,0,0,1,0",
         "'transform':[1,0,8,0,1,0]},{'time':2,'flags':260,'transform':[0,1,0,-1,0,0]",
         {r, r, 4 - 4 * r, -r, r, 4 * r - 4}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const lk_appearance *moving =
            look(fixture, "{'transform':[%s],'animate':[{'time':2,%s}]}", cases[i].from, cases[i].step);
        Affine m = at(fixture, moving, 100)->transform;
        const double actual[] = {m.a, m.b, m.c, m.d, m.e, m.f};
        for (int n = 0; n < 6; n++) {
            assert_near(actual[n], cases[i].half_way[n], 1e-9);
        }
        assert_same_look(fixture, at(fixture, moving, 0), look(fixture, "{'transform':[%s]}", cases[i].from));
    }
}

static void filters_blend_where_their_types_match(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *moving =
        look(fixture,
             "{'filters':[{'type':'outline'},{'type':'blur'}],'animate':[{'time':2,"
             "'filters':[{'type':'outline','size':3,'color':'#fe0000','flags':1},{'type':'wave','x':8}]}]}");
    assert_at(fixture, moving, 100,
              "{'filters':[{'type':'outline','size':2,'color':'#7f0000','flags':1},{'type':'wave','x':8}]}");
}

static void a_step_can_end_on_a_whole_appearance(void **state) {
    Fixture *fixture = *state;
    lk_object *mob = lk_object_new(fixture->context, look(fixture, "{'dir':4,'name':'a','pixel_y':8}"), NULL);
    lk_step_options options = {.size = sizeof options, .time = 2};
    assert_true(
        lk_object_animate(mob, look(fixture, "{'dir':8,'alpha':55,'overlays':[{}]}"), &options, NULL));
    options.time = -1;
    assert_false(lk_object_animate(mob, look(fixture, "{}"), &options, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "time: -1 is outside");
    const lk_appearance *moving = keep(fixture, lk_object_appearance(mob, NULL));
    lk_object_free(mob);
    assert_at(fixture, moving, 100, "{'dir':4,'pixel_y':4,'alpha':155,'overlays':[{}]}");
    assert_same_look(fixture, look(fixture, "%s", saved(fixture, moving)), moving);
}

static void note_timing(void *text, SequenceTiming timing) {
    buffer_print(text, "%g+%gx%d ", timing.delay_ms, timing.pass_ms, timing.plays);
}

static void sequences_are_found_and_played_at_any_depth(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *moving = look(
        fixture,
        "{'animate':[{'time':1,'delay':5,'loop':3},{'time':2,'delay':4},{'tag':'a','time':9},"
        "{'tag':'a','loop':-1,'time':6,'underlays':[{'animate':[{'time':8,'pixel_x':8}]}]}],"
        "'facings':{'east':{'vis_contents':[{'animate':[{'time':9,'pixel_y':9},{'flags':8,'time':2}]}]}}}");
    Buffer text = {0};
    visit_sequences(moving, note_timing, &text);
    assert_string_equal(text.data, "500+700x3 0+600x0 0+200x1 0+800x1 ");
    buffer_free(&text);
    assert_at(fixture, moving, 100,
              "{'underlays':[{'pixel_x':1}],'facings':{'east':{'vis_contents':[{'pixel_y':1}]}}}");
}

static void any_moment_of_any_look_is_a_still_look(void **state) {
    Fixture *fixture = *state;
    Random random = {19};
    for (int round = 0; round < 500; round++) {
        const lk_appearance *moving = look(fixture, "%s", random_look_json(fixture, &random, 2));
        const lk_appearance *still = at(fixture, moving, random_real(&random, 0, 500));
        assert_false(still->holds & HOLDS_STEPS);
        assert_same_look(fixture, look(fixture, "%s", saved(fixture, still)), still);
    }
}

static bool sample(void *moving, lk_error *error) {
    const lk_appearance *still = lk_appearance_at(*(const lk_appearance **)moving, 50, error);
    lk_appearance_release(still);
    return still != NULL;
}

static void sampling_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *moving =
        look(fixture, "{'overlays':[{'filters':[{'type':'blur'}],'animate':[{'time':1,"
                      "'filters':[{'type':'blur','size':3}]},{'tag':'a','time':1,'filters':[{'type':'blur','"
                      "size':9}],'overlays':[{}]}]}]}");
    assert_survives_allocation_failures(sample, &moving);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_curve_follows_its_formula),
        FIXTURE_TEST(steps_are_timed),
        FIXTURE_TEST(as_many_sequences_as_the_limit_allows_add_up),
        FIXTURE_TEST(some_vars_blend_and_the_rest_switch_at_once),
        FIXTURE_TEST(an_overshoot_passes_the_end_but_not_the_range),
        FIXTURE_TEST(colours_blend_in_their_space_and_matrices_by_entry),
        FIXTURE_TEST(relative_steps_multiply_colours_and_transforms),
        FIXTURE_TEST(transforms_blend_by_their_parts),
        FIXTURE_TEST(filters_blend_where_their_types_match),
        FIXTURE_TEST(a_step_can_end_on_a_whole_appearance),
        FIXTURE_TEST(sequences_are_found_and_played_at_any_depth),
        FIXTURE_TEST(any_moment_of_any_look_is_a_still_look),
        FIXTURE_TEST(sampling_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
