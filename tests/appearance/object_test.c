#include "support/failing_alloc.h"
#include "support/fixture.h"

#include <likeness/animate.h>
#include <math.h>

static lk_object *object_like(Fixture *fixture, const char *json) {
    lk_object *object = lk_object_new(fixture->context, look(fixture, "%s", json), &fixture->error);
    assert_ok(object, fixture->error);
    return object;
}

static const lk_appearance *snapshot(Fixture *fixture, const lk_object *object) {
    return keep(fixture, lk_object_appearance(object, &fixture->error));
}

#define assert_object(fixture, object, json)                                                                 \
    assert_same_look(fixture, snapshot(fixture, object), look(fixture, json))

static void edits_make_no_appearance_until_one_is_taken(void **state) {
    Fixture *fixture = *state;
    lk_object *mob = object_like(fixture, "{'icon':'mob.dmi','layer':4}");
    assert_true(lk_object_set_text(mob, "icon", "mob.dmi", NULL));
    assert_object(fixture, mob, "{'icon':'mob.dmi','layer':4}");
    for (int x = 0; x <= 100; x++) {
        assert_true(lk_object_set_number(mob, "pixel_x", x, NULL));
    }
    assert_true(lk_object_set_text(mob, "color", "#ff000080", NULL) &&
                lk_object_set_text(mob, "layer", NULL, NULL) &&
                lk_object_set_text(mob, "dir", "WEST", NULL) &&
                lk_object_set_numbers(mob, "transform", (double[]){2, 0, 0, 0, 2, 0}, 6, NULL));
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_INTERNED), 1);
    snapshot(fixture, mob);
    assert_int_equal(lk_context_count(fixture->context, LK_COUNT_INTERNED), 2);
    assert_object(
        fixture, mob,
        "{'icon':'mob.dmi','pixel_x':100,'color':'red','alpha':128,'dir':8,'transform':[2,0,0,0,2,0]}");
    lk_object_free(mob);
}

static void of_alpha_and_a_whole_matrix_the_last_set_counts(void **state) {
    Fixture *fixture = *state;
    lk_object *mob = object_like(fixture, "{'alpha':51}");
    assert_true(lk_object_set_json(mob, "color", "[0,1,0, 1,0,0, 0,0,1]", NULL));
    assert_object(fixture, mob, "{'alpha':51,'color':[0,1,0, 1,0,0, 0,0,1]}");
    assert_true(lk_object_set_json(mob, "color", "[0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,0.5]", NULL));
    assert_object(fixture, mob, "{'color':[0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,0.5]}");
    assert_true(lk_object_set_number(mob, "alpha", 255, NULL));
    assert_object(fixture, mob, "{'color':[0,1,0, 1,0,0, 0,0,1]}");
    lk_object_free(mob);
}

static void one_scratch_object_yields_distinct_overlays(void **state) {
    Fixture *fixture = *state;
    lk_object *mob = object_like(fixture, "{}");
    lk_object *scratch = object_like(fixture, "{'icon':'bar.dmi'}");
    for (int y = 1; y <= 2; y++) {
        assert_true(lk_object_set_number(scratch, "pixel_y", y, NULL) &&
                    lk_object_add(mob, LK_OVERLAYS, snapshot(fixture, scratch), NULL));
    }
    lk_object_free(scratch);
    assert_true(lk_object_add(mob, LK_UNDERLAYS,
                              keep(fixture, lk_appearance_new(fixture->context, "a.dmi", NULL, NULL)),
                              NULL) &&
                lk_object_add(mob, LK_UNDERLAYS,
                              keep(fixture, lk_appearance_new(fixture->context, NULL, "on", NULL)), NULL));
    assert_object(fixture, mob,
                  "{'overlays':[{'icon':'bar.dmi','pixel_y':1},{'icon':'bar.dmi','pixel_y':2}],"
                  "'underlays':[{'icon':'a.dmi'},{'icon_state':'on'}]}");
    lk_object_free(mob);
}

static void overlays_are_found_replaced_and_removed(void **state) {
    Fixture *fixture = *state;
    lk_object *mob = object_like(fixture, "{'overlays':[{'dir':1},{'dir':2},{'dir':1},{'dir':4},{'dir':2}]}");
    const lk_appearance *absent = look(fixture, "{'dir':8}");
    assert_int_equal(lk_object_find(mob, LK_OVERLAYS, look(fixture, "{'dir':2}")), 1);
    assert_int_equal(lk_object_find(mob, LK_OVERLAYS, absent), -1);
    assert_false(lk_object_remove(mob, LK_OVERLAYS, absent));
    assert_true(lk_object_replace(mob, LK_OVERLAYS, 1, absent, NULL));
    assert_true(lk_object_remove(mob, LK_OVERLAYS, look(fixture, "{'dir':1}")));
    assert_object(fixture, mob, "{'overlays':[{'dir':1},{'dir':8},{'dir':4},{'dir':2}]}");
    assert_false(lk_object_replace(mob, LK_OVERLAYS, 4, absent, &fixture->error));
    assert_error(fixture->error, LK_ERROR_NOT_FOUND, "no child at index 4; there are 4");

    const lk_list *list = lk_appearance_children(look(fixture, "{'overlays':[{'alpha':1}]}"), LK_OVERLAYS);
    assert_true(lk_object_set_children(mob, LK_UNDERLAYS, list, NULL) &&
                lk_object_set_children(mob, LK_OVERLAYS, NULL, NULL));
    assert_object(fixture, mob, "{'underlays':[{'alpha':1}]}");
    lk_object_free(mob);
}

#define OWN_VARS "'dir':4,'density':1,'screen_loc':'1,1','verbs':['say'],'vis_contents':[{}],'particles':1"
#define ORIGINAL "{'icon':'me.dmi','alpha':9,'overlays':[{'dir':1}]," OWN_VARS "}"

static void assigning_leaves_some_vars_alone(void **state) {
    Fixture *fixture = *state;
    lk_object *mob = object_like(fixture, ORIGINAL);
    const lk_appearance *before = snapshot(fixture, mob);
    const lk_appearance *other =
        look(fixture, "{'icon':'you.dmi','dir':8,'screen_loc':'2,2','verbs':['fly']}");
    assert_true(lk_object_assign(mob, other, NULL));
    assert_object(fixture, mob, "{'icon':'you.dmi'," OWN_VARS "}");
    assert_true(lk_object_assign(mob, before, NULL));
    assert_same_look(fixture, snapshot(fixture, mob), before);
    assert_true(lk_object_copy(mob, other, NULL));
    assert_same_look(fixture, snapshot(fixture, mob), other);
    lk_object_free(mob);
}

static void a_refused_edit_changes_nothing(void **state) {
    Fixture *fixture = *state;
    lk_error *error = &fixture->error;
    lk_object *mob = object_like(fixture, ORIGINAL);
    assert_false(lk_object_set_number(mob, "alhpa", 1, error));
    assert_error(*error, LK_ERROR_NOT_FOUND, "did you mean \"alpha\"?");
    assert_false(lk_object_set_number(mob, "alpha", NAN, error));
    assert_error(*error, LK_ERROR_INPUT, "alpha: ");
    assert_false(lk_object_set_number(mob, "icon", 1, error));
    assert_error(*error, LK_ERROR_INPUT, "icon: expected text");
    assert_false(lk_object_set_numbers(mob, "color", (double[21]){0}, 21, error));
    assert_error(*error, LK_ERROR_INPUT, "20 numbers");
    assert_false(lk_object_set_json(mob, "overlays", "[{}, 3]", error));
    assert_error(*error, LK_ERROR_INPUT, "overlays: line 1, column 6: $[1]: expected a look");
    assert_false(lk_object_add(mob, (lk_children)3, look(fixture, "{}"), NULL));
    assert_object(fixture, mob, ORIGINAL);
    lk_object_free(mob);
}

static void appearances_of_another_context_are_refused(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *foreign = look(fixture, "{'overlays':[{}]}");
    lk_context *context = lk_context_new(NULL, NULL);
    lk_object *object = lk_object_new(context, NULL, NULL);
    assert_null(lk_object_new(context, foreign, NULL));
    assert_false(lk_object_add(object, LK_OVERLAYS, foreign, NULL));
    assert_false(
        lk_object_set_children(object, LK_OVERLAYS, lk_appearance_children(foreign, LK_OVERLAYS), NULL));
    assert_false(lk_object_animate(object, foreign, NULL, NULL));
    assert_false(lk_object_assign(object, foreign, &fixture->error));
    assert_error(fixture->error, LK_ERROR_INPUT, "another context");
    lk_object_free(object);
    lk_context_free(context);
}

static void shared_parts_count_towards_the_node_limit(void **state) {
    Fixture *fixture = *state;
    const lk_appearance *tree = look(fixture, "{}");
    int doublings = 0;
    for (; tree; doublings++) {
        lk_object *parent = object_like(fixture, "{}");
        require(lk_object_add(parent, LK_OVERLAYS, tree, NULL) &&
                lk_object_add(parent, LK_UNDERLAYS, tree, NULL));
        tree = lk_object_appearance(parent, &fixture->error);
        tree = tree ? keep(fixture, tree) : NULL;
        lk_object_free(parent);
    }
    /* 2^16 - 1 nodes fit, and 2^17 - 1 do not. */
    assert_int_equal(doublings, 16);
    assert_error(fixture->error, LK_ERROR_LIMIT, "100000 nodes");
}

typedef struct {
    lk_context *context;
    const lk_appearance *type, *other;
} Editing;

static bool edit_everything(void *state, lk_error *error) {
    const Editing *editing = state;
    lk_viewer *viewer = lk_viewer_new(error);
    lk_object *object = viewer ? lk_object_new(editing->context, editing->type, error) : NULL;
    bool done = object && lk_object_assign(object, editing->other, error) &&
                lk_object_set_text(object, "name", "x", error) &&
                lk_object_set_json(object, "filters", "[{\"type\":\"blur\"}]", error) &&
                lk_object_add(object, LK_UNDERLAYS, editing->type, error) &&
                lk_object_animate(object, editing->type, NULL, error) &&
                lk_object_animate(object, NULL,
                                  &(lk_step_options){.size = sizeof(lk_step_options), .flags = 8}, error);
    const lk_appearance *result = done ? lk_object_appearance(object, error) : NULL;
    done = result && lk_viewer_see(viewer, result, 0, error);
    lk_appearance_release(result);
    lk_object_free(object);
    lk_viewer_free(viewer);
    return done;
}

static void editing_survives_lack_of_memory(void **state) {
    Fixture *fixture = *state;
    Editing editing = {fixture->context, look(fixture, ORIGINAL),
                       look(fixture, "{'icon':'a','overlays':[{}]}")};
    assert_survives_allocation_failures(edit_everything, &editing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(edits_make_no_appearance_until_one_is_taken),
        FIXTURE_TEST(of_alpha_and_a_whole_matrix_the_last_set_counts),
        FIXTURE_TEST(one_scratch_object_yields_distinct_overlays),
        FIXTURE_TEST(overlays_are_found_replaced_and_removed),
        FIXTURE_TEST(assigning_leaves_some_vars_alone),
        FIXTURE_TEST(a_refused_edit_changes_nothing),
        FIXTURE_TEST(appearances_of_another_context_are_refused),
        FIXTURE_TEST(shared_parts_count_towards_the_node_limit),
        FIXTURE_TEST(editing_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
