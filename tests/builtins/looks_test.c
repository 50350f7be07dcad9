/* What the host gets of an atom: its look, with vis_contents, animation and origins. */
#include "base/context.h"
#include "builtins/atoms/atoms.h"
#include "support/program.h"
#include "support/tiny_dmi.h"

#include <likeness/animate.h>
#include <likeness/render.h>

/* The appearance that main() gives, by way of its JSON. */
static const lk_appearance *look_from(Fixture *fixture, const char *source) {
    Program program;
    assert_ok(program_start(&program, fixture, source, (RuntimeOptions){0}), fixture->error);
    const char *json = program_call(&program, "main");
    program_free(&program);
    assert_string_equal(program.errors.text, "");
    return look(fixture, "%s", json);
}

#define assert_looks(fixture, source, json)                                                                  \
    assert_same_look(fixture, look_from(fixture, source), look(fixture, json))

static Look take_from_main(Program *program, LookTiming timing) {
    Vm *vm = runtime_vm(program->runtime);
    Look taken;
    vm_begin(vm);
    look_take(vm, vm_call(vm, vm_find_global_proc(vm, "main"), NULL_VALUE, NULL, 0), timing, &taken);
    assert_ok(vm_end(vm, &program->fixture->error), program->fixture->error);
    return taken;
}

static void a_look_has_every_var_that_was_set(void **state) {
    write_pixel_icon(*state, "hat.dmi", 0xff0000ff);
    assert_looks(*state, "return new /image", "{}");
    assert_looks(
        *state,
        "/mob/cat\n\tname = \"\\improper Cat\"\n\tgender = FEMALE\n/mob/cat/verb/purr()\n" MAIN
        "var/mob/cat/C = new\n"
        "C.icon = 'hat.dmi'; C.color = \"#00ff0080\"; C.transform *= 2; C.mouse_drag_pointer = 3\n"
        "C.underlays += \"shadow\"\n"
        "C.filters += filter(type = \"bloom\", threshold = \"red\", size = 2)\n"
        "C.filters += filter(type = \"layer\", icon = 'hat.dmi', color = \"#00f8\", name = \"x\")\n"
        "return C",
        "{'icon': 'hat.dmi', 'name': 'Cat', 'text': 'C', 'gender': 'female', 'layer': 4, 'density': 1,"
        " 'color': '#00ff00', 'alpha': 128, 'transform': [2, 0, 0, 0, 2, 0], 'mouse_drag_pointer': 3,"
        " 'verbs': ['/mob/cat/verb/purr'], 'underlays': [{'icon_state': 'shadow'}], 'filters': ["
        " {'type': 'bloom', 'threshold': 'red', 'size': 2},"
        " {'type': 'layer', 'icon': 'hat.dmi', 'color': '#00f8', 'name': 'x'}]}");
}

static void a_matrix_is_drawn_alone(void **state) {
    assert_looks(
        *state,
        "var/image/I = new\nI.alpha = 10\nI.color = list(0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,1)\nreturn I",
        "{'color': [0,1,0, 1,0,0, 0,0,1]}");
}

static void only_some_overlays_keep_their_direction(void **state) {
    assert_looks(*state,
                 "var/image/I = new\nvar/image/pinned = image(null, dir = SOUTH)\n"
                 "var/mutable_appearance/turned = new(I)\nvar/obj/O = new\n"
                 "turned.dir = EAST; O.appearance = I\n"
                 "I.overlays += list(pinned, new /mutable_appearance(pinned), turned, O)\n"
                 "O.dir = WEST\n"
                 "I.overlays += O\n"
                 "return I",
                 "{'overlays': [{'dir': 2}, {'dir': 2}, {}, {}, {'dir': 8}]}");
}

static void vis_contents_are_live_and_not_part_of_an_appearance(void **state) {
    const char *start =
        "/atom{name = null; text = null; layer = -1}\n/atom/movable/layer = -1\n/world/maxx = 2\n" MAIN
        "var/image/I = new\nvar/obj/O = new\nI.vis_contents += O\nO.alpha = 5\n";
    Fixture *fixture = *state;
    const lk_appearance *shown = look_from(fixture, text_of(fixture, "%sreturn I", start));
    require(lk_appearance_number(lk_list_get(lk_appearance_children(shown, LK_VIS_CONTENTS), 0), "alpha") ==
            5);
    assert_looks(fixture, text_of(fixture, "%sreturn I.appearance", start), "{}");

    shown = look_from(
        fixture,
        text_of(fixture, "%sO.loc = locate(2, 1, 1)\nI.vis_contents = block(1, 1, 1, 2)\nreturn I", start));
    const lk_list *nodes = lk_appearance_children(shown, LK_VIS_CONTENTS);
    assert_int_equal(lk_list_count(nodes), 3);
    require(lk_appearance_number(lk_list_get(nodes, 0), "pixel_x") == 0);
    require(lk_appearance_number(lk_list_get(nodes, 2), "pixel_x") == 32);
    require(lk_appearance_number(lk_list_get(nodes, 2), "dir") == 2);
}

static void a_look_that_has_no_end_is_refused(void **state) {
    assert_reports(*state,
                   "var/obj/A = new\nvar/obj/B = new\nA.vis_contents += B\nB.vis_contents += A\nreturn A",
                   "within its own vis_contents");
    assert_reports(*state, "var/obj/O = new\nfor(var/i in 1 to 5000)\n\tO.overlays = list(O)\nreturn O",
                   "levels deep");
    assert_reports(*state, "var/obj/O = new\nfor(var/i in 1 to 60)\n\tO.overlays += O\nreturn O", "nodes");
}

static void animate_sets_the_vars_and_keeps_the_steps(void **state) {
    assert_looks(
        *state,
        "var/image/I = new\n"
        "animate(I, alpha = 0, time = 4, loop = -1, easing = SINE_EASING)\n"
        "animate(pixel_y = 3, time = 2, flags = ANIMATION_RELATIVE)\n"
        "animate(I, list(\"layer\" = 2), 5, flags = ANIMATION_PARALLEL)\n"
        "ASSERT(I.alpha == 0 && I.pixel_y == 3 && I.layer == 2)\n"
        "I.icon_state = \"later\"\n"
        "sleep(1)\n"
        "return I",
        "{'icon_state': 'later', 'animate': ["
        " {'alpha': 0, 'pixel_y': 0, 'time': 4, 'loop': -1, 'easing': 1, 'delay': -1},"
        " {'alpha': 0, 'pixel_y': 3, 'time': 2}, {'layer': 2, 'time': 5, 'flags': 4, 'delay': -1}]}");
    assert_looks(*state,
                 "var/image/I = new\nI.filters += filter(type = \"blur\", size = 0)\n"
                 "animate(I.filters[1], size = 4, time = 3)\nanimate(I, alpha = 9, time = 1)\nreturn I",
                 "{'filters': [{'type': 'blur', 'size': 0}], 'animate': ["
                 " {'filters': [{'type': 'blur', 'size': 4}], 'alpha': 255, 'time': 3},"
                 " {'filters': [{'type': 'blur', 'size': 4}], 'alpha': 9, 'time': 1}]}");
}

static void an_animation_ends(void **state) {
    static const char *const endings[] = {"sleep(6)", "animate(I)", "animate(I, tag = \"fade\")",
                                          "I.alpha = 1\nanimate(I, alpha = 9)"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *source = text_of(
            *state,
            "var/image/I = new\nanimate(I, alpha = 9, time = 3, loop = 2, tag = \"fade\")\n%s\nreturn I",
            endings[i]);
        assert_looks(*state, source, "{'alpha': 9}");
    }
    assert_looks(*state, "var/image/I = new\nanimate(I, alpha = 0, time = 3)\nI.alpha = 9\nreturn I",
                 "{'alpha': 9}");
}

static void a_settled_look_is_where_the_animated_one_ends(void **state) {
    Fixture *fixture = *state;
    Program program;
    require(program_start(
        &program, fixture,
        "var/obj/O = new\nanimate(O, transform = matrix() * 2, color = \"red\", time = 2)\nreturn O",
        (RuntimeOptions){0}));
    Look settled = take_from_main(&program, LOOK_SETTLED);
    Look animated = take_from_main(&program, LOOK_ANIMATED);
    require(settled.appearance != animated.appearance);
    assert_same_look(fixture, keep(fixture, lk_appearance_settled(animated.appearance, &fixture->error)),
                     settled.appearance);
    look_release(runtime_vm(program.runtime), &settled);
    look_release(runtime_vm(program.runtime), &animated);
    program_free(&program);
}

static void an_overlay_says_where_it_was_made_after_a_rollback(void **state) {
    Fixture *fixture = *state;
    Program program;
    require(program_start(&program, fixture,
                          "/proc/helper(state)\n\treturn image(null, state)\n"
                          "/datum/hat/proc/worn()\n\treturn helper(\"hat\")\n" MAIN
                          "var/mob/M = new\nvar/datum/hat/hat = new\nvar/image/holder = new\n"
                          "holder.overlays += new /mutable_appearance(hat.worn())\n"
                          "M.overlays += holder\n"
                          "return M",
                          (RuntimeOptions){0}));
    Vm *vm = runtime_vm(program.runtime);
    require(vm_mark(vm));
    Look taken = take_from_main(&program, LOOK_SETTLED);
    vm_roll_back(vm);
    const lk_appearance *holder = lk_list_get(lk_appearance_children(taken.appearance, LK_OVERLAYS), 0);
    Origin origin;
    require(look_find_origin(&taken, holder, &origin));
    require(origin.line == 10 && !origin.type);
    require(look_find_origin(&taken, lk_list_get(lk_appearance_children(holder, LK_OVERLAYS), 0), &origin));
    assert_string_equal(text_of(fixture, "%s:%u %s", origin.file, origin.line, origin.type),
                        "main.dm:4 /datum/hat");
    require(!look_find_origin(&taken, look(fixture, "{'alpha': 1}"), &origin));
    look_release(vm, &taken);
    program_free(&program);
}

static void a_look_keeps_the_icons_that_were_made_for_it(void **state) {
    Fixture *fixture = *state;
    const char *source = "var/icon/made = icon('hat.dmi')\nmade.Scale(3, 5)\nvar/obj/O = new\n"
                         "O.overlays += made\nreturn O";
    write_pixel_icon(fixture, "hat.dmi", 0xff0000ff);
    /* So that the cache keeps nothing of its own accord. */
    cache_set_budget(&fixture->context->cache, 0);
    const lk_appearance *written = look_from(fixture, source);
    assert_contains(saved(fixture, written), "data:image/png;base64,");

    Program program;
    require(program_start(&program, fixture, source, (RuntimeOptions){0}));
    Vm *vm = runtime_vm(program.runtime);
    require(vm_mark(vm));
    Look taken = take_from_main(&program, LOOK_SETTLED);
    vm_roll_back(vm);
    lk_renderer *renderer = lk_renderer_new(fixture->context, &fixture->error);
    lk_picture *picture = lk_draw(renderer, taken.appearance, NULL, &fixture->error);
    assert_ok(picture, fixture->error);
    lk_picture_free(picture);
    lk_renderer_free(renderer);
    look_release(vm, &taken);
    program_free(&program);
}

static const char dressing[] =
    "/var/mob/wearer = new\n/mob/verb/wave()\n/world/New()\n\twearer.overlays += \"skin\"\n"
    "\twearer.filters += filter(type = \"blur\")\n" MAIN "var/mutable_appearance/coat = new(wearer)\n"
    "coat.color = list(0,1,0, 1,0,0, 0,0,1)\n"
    "coat.overlays += image(null, \"button\", dir = EAST)\n"
    "wearer.overlays += coat\n"
    "wearer.overlays -= \"skin\"\n"
    "wearer.filters[1]:size += 1\n"
    "wearer.vis_contents += new /obj\n"
    "animate(wearer, transform = wearer.transform * 2, time = 1)\n"
    "animate(pixel_x = 1, time = 1, flags = ANIMATION_RELATIVE)\n"
    "return wearer";

static void dressing_is_rolled_back_whichever_allocation_fails(void **state) {
    assert_call_survives_allocation_failures(*state, dressing);
}

static void memory_is_flat_over_rebuilds(void **state) {
    Program program;
    require(program_start(&program, *state, dressing, (RuntimeOptions){0}));
    Vm *vm = runtime_vm(program.runtime);
    require(vm_mark(vm));
    size_t bytes[4];
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        require(program_call(&program, "main"));
        vm_roll_back(vm);
        bytes[i] = vm->bytes;
    }
    assert_int_equal(bytes[1], bytes[3]);
    program_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_look_has_every_var_that_was_set),
                                       FIXTURE_TEST(a_matrix_is_drawn_alone),
                                       FIXTURE_TEST(only_some_overlays_keep_their_direction),
                                       FIXTURE_TEST(vis_contents_are_live_and_not_part_of_an_appearance),
                                       FIXTURE_TEST(a_look_that_has_no_end_is_refused),
                                       FIXTURE_TEST(animate_sets_the_vars_and_keeps_the_steps),
                                       FIXTURE_TEST(an_animation_ends),
                                       FIXTURE_TEST(a_settled_look_is_where_the_animated_one_ends),
                                       FIXTURE_TEST(an_overlay_says_where_it_was_made_after_a_rollback),
                                       FIXTURE_TEST(a_look_keeps_the_icons_that_were_made_for_it),
                                       FIXTURE_TEST(dressing_is_rolled_back_whichever_allocation_fails),
                                       FIXTURE_TEST(memory_is_flat_over_rebuilds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
