#include "icon/motion.h"
#include "support/random.h"
#include "support/tiny_dmi.h"

static lk_icon *icon_of(Fixture *fixture, int width, int height, TinyState state) {
    lk_icon *icon = lk_icon_read(write_dmi(fixture, "a.dmi", width, height, &state, 1), &fixture->error);
    assert_ok(icon, fixture->error);
    return icon;
}

static void the_box_grows_a_frame_at_a_time(void **state) {
    Fixture *fixture = *state;
    const Pixel o = RGB(1, 2, 3);
    const Pixel frames[3][8] = {{o, 0, 0, 0, 0, 0, 0, 0}, {o, 0, 0, 0, 0, 0, o, 0}, {o, o, 0, 0, 0, 0, 0, 0}};
    lk_icon *icon = icon_of(fixture, 4, 2, (TinyState){.frames = 3, .pixels = (const Pixel *)frames});
    Motion *motion = motion_new(icon->states);
    require(motion);
    assert_false(motion_read_frame(motion, icon, icon->states));
    assert_true(rect_equal(motion->boxes[0], (Rect){1, 0, 2, 1}));
    assert_false(motion_read_frame(motion, icon, icon->states));
    assert_true(motion_read_frame(motion, icon, icon->states));
    assert_true(motion_read_frame(motion, icon, icon->states));
    assert_true(rect_equal(motion->boxes[0], (Rect){1, 0, 3, 2}));
    free(motion);
    lk_icon_free(icon);
}

static void check_direction(const Motion *motion, const IconState *state, const Pixel *fills, int dir) {
    bool ever = false;
    for (int step = 0; step < state->step_count; step++) {
        int now = state_step_frame(state, step);
        int before = state_step_frame(state, step ? step - 1 : state->step_count - 1);
        bool changes = fills[now * MOST_DIRS + dir] != fills[before * MOST_DIRS + dir];
        assert_int_equal(motion_changes_at(motion, state, dir, step), changes);
        ever |= changes;
    }
    assert_int_equal(rect_area(motion->boxes[dir]), ever);
}

static void changes_are_known_for_each_direction_and_step(void **state) {
    Fixture *fixture = *state;
    Random random = {4};
    for (int round = 0; round < 40; round++) {
        Pixel fills[5 * MOST_DIRS];
        for (size_t i = 0; i < COUNT_OF(fills); i++) {
            fills[i] = random_one_in(&random, 3) ? RGB(9, 9, 9) : 0;
        }
        TinyState tiny = {.dirs = MOST_DIRS,
                          .frames = 1 + round % 5,
                          .extra = round % 2 ? "rewind = 1" : NULL,
                          .fills = fills};
        lk_icon *icon = icon_of(fixture, 1, 1, tiny);
        Motion *motion = motion_new(icon->states);
        require(motion);
        for (int frame = 1; frame <= tiny.frames; frame++) {
            assert_int_equal(motion_read_frame(motion, icon, icon->states), frame == tiny.frames);
        }
        for (int dir = 0; dir < MOST_DIRS; dir++) {
            check_direction(motion, icon->states, fills, dir);
        }
        free(motion);
        lk_icon_free(icon);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_box_grows_a_frame_at_a_time),
        FIXTURE_TEST(changes_are_known_for_each_direction_and_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
