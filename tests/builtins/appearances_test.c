/* Appearance vars, appearances, images, and the lists of overlays and verbs. */
#include "support/program.h"
#include "support/tiny_dmi.h"

static void a_type_names_its_atoms(void **state) {
    assert_runs(
        *state,
        "/obj/tall_hat\n/obj/cap\n\tname = \"\\improper Cap\"\n/obj/cap/red\n" MAIN
        "var/obj/hat = new /obj/tall_hat\n"
        "ASSERT(hat.name == \"tall hat\" && hat.text == \"t\" && hat.layer == OBJ_LAYER)\n"
        "hat = /obj/cap/red\nASSERT(initial(hat.name) == /obj/cap::name && initial(hat.text) == \"C\")\n"
        "var/image/picture = new\n"
        "ASSERT(isnull(picture.name) && picture.layer == FLOAT_LAYER)");
}

static void numbers_and_text_take_their_stored_form(void **state) {
    assert_gives(*state,
                 "var/obj/O = new\n"
                 "O.alpha = 300; O.pixel_x = -2.7; O.layer = 2.5; O.density = \"yes\"; O.plane = null\n"
                 "O.dir = EAST; O.dir = 0; O.name = 12; O.icon_state = list()\n"
                 "return list(O.alpha, O.pixel_x, O.layer, O.density, O.plane, O.dir, O.name, O.icon_state)",
                 "[255,-2,2.5,1,0,4,\"12\",null]");
}

static void colours_read_back_in_one_form(void **state) {
    assert_gives(*state,
                 "/obj/ghost/color = \"#F008\"\n" MAIN "var/obj/O = new /obj/ghost\n"
                 ". = list(O.color, O.alpha)\n"
                 "for(var/given in list(\"Navy\", \"#fff\", \"no colour\", list(1,0,0, 0,0.2,0, 0,0,0)))\n"
                 "\tO.color = given\n"
                 "\t. += list(O.color)\n"
                 ". += O.alpha\n"
                 "O.color = list(\"#f00\", null, \"#000\", \"#00000040\")\n"
                 ". += list(O.color, O.alpha)",
                 "[\"#ff0000\",136,\"#000080\",null,null,\"#ff3300\",136,\"#ffff00\",64]");
}

static void a_colour_matrix_has_the_alpha_in_it(void **state) {
    assert_runs(*state, "var/obj/O = new\n"
                        "O.alpha = 51\n"
                        "O.color = list(0,1,0, 1,0,0, 0,0,1)\n"
                        "ASSERT(O.color ~= list(0,1,0,0, 1,0,0,0, 0,0,1,0, 0,0,0,0.2, 0,0,0,0))\n"
                        "O.color[1] = 9\n"
                        "O.alpha = 255\n"
                        "ASSERT(O.color[1] == 0 && O.color[16] == 1)");
}

static void a_transform_is_read_as_a_copy(void **state) {
    assert_runs(*state, "var/obj/O = new\n"
                        "var/plain = O.appearance\n"
                        "O.transform.Scale(2)\n"
                        "ASSERT(O.transform ~= matrix() && O.transform != O.transform)\n"
                        "O.transform *= 3\n"
                        "var/image/taken = O.appearance\n"
                        "ASSERT(taken.transform.e == 3)\n"
                        "O.transform = list(1, 0, 0, 0, 1, 0)\n"
                        "ASSERT(O.appearance == plain)");
}

static void equal_appearances_are_one_value(void **state) {
    assert_runs(*state,
                "var/obj/A = new\nvar/obj/B = new\n"
                "var/first = A.appearance\n"
                "ASSERT(first == B.appearance && ref(first) == ref(B.appearance))\n"
                "A.color = \"red\"; A.overlays += \"x\"\n"
                "ASSERT(A.appearance != first)\n"
                "B.overlays = list(image(icon_state = \"x\")); B.color = \"#F00\"\n"
                "ASSERT(A.appearance == B.appearance)\n"
                "A.overlays.Cut(); A.color = null; A.filters.Cut(); A.verbs.Cut()\n"
                "ASSERT(A.appearance == first)\n"
                "ASSERT(!istype(first, /image) && istype(new /image, first) && \"[first]\" == \"obj\")");
    assert_reports(*state, "var/obj/O = new\nvar/image/taken = O.appearance\ntaken.alpha = 1",
                   "Cannot modify");
}

static void assigning_leaves_four_vars_unless_it_is_mutable(void **state) {
    assert_gives(
        *state,
        "/mob/rat\n\tdir = WEST\n\tscreen_loc = \"1,1\"\n\tpixel_z = 3\n/mob/rat/verb/squeak()\n" MAIN
        "var/obj/O = new\nvar/mob/rat/rat = new\n"
        "O.appearance = rat\n"
        ". = list(O.name, O.pixel_z, O.dir, O.density, O.screen_loc, O.verbs.len)\n"
        "O.appearance = new /mutable_appearance(rat)\n"
        ". += list(O.dir, O.density, O.screen_loc, O.verbs.len)\n"
        "O.appearance = initial(O.appearance)\n"
        ". += O.name",
        "[\"rat\",3,2,0,null,0,8,1,\"1,1\",1,\"obj\"]");
}

static void an_overlay_is_a_copy_of_anything_with_an_appearance(void **state) {
    write_pixel_icon(*state, "hat.dmi", 0xff0000ff);
    assert_gives(
        *state,
        "/obj/badge\n\ticon_state = \"star\"\n/obj/badge/big\n\ttransform = matrix(2, 0, 0, 0, 2, 0)\n" MAIN
        "var/mob/M = new\nvar/obj/badge/B = new\n"
        "M.overlays += list('hat.dmi', \"brim\", B, null, /obj/badge, /obj/badge/big, /obj/badge{alpha = "
        "9})\n"
        "B.icon_state = \"moon\"\n"
        "M.overlays -= B\n"
        "ASSERT(M.overlays[3] == M.overlays[4] && M.overlays.Find(\"brim\") == 2)\n"
        "M.overlays -= /obj/badge\n"
        "M.overlays[2] = B\n"
        ". = list()\n"
        "for(var/image/each as anything in M.overlays)\n"
        "\t. += \"[each.icon]/[each.icon_state]/[each.layer]/[each.transform.a]/[each.alpha]\"",
        "[\"hat.dmi//-1/1/255\",\"/moon/3/1/255\",\"/star/3/1/255\",\"/star/3/2/255\",\"/star/3/1/9\"]");
}

static void a_list_that_was_read_stays_the_objects(void **state) {
    assert_runs(*state, "var/obj/A = new\nvar/obj/B = new\n"
                        "var/list/held = A.underlays\n"
                        "B.underlays = list(\"a\", \"b\")\n"
                        "A.appearance = B\n"
                        "ASSERT(held.len == 2)\n"
                        "held.Cut(1, 2)\n"
                        "ASSERT(A.underlays.len == 1 && B.underlays.len == 2)\n"
                        "A.underlays = null\n"
                        "ASSERT(islist(A.underlays) && !held.len)");
}

static void a_mutable_appearance_holds_its_overlays_until_it_is_taken(void **state) {
    assert_runs(*state, "var/mutable_appearance/coat = new\nvar/image/button = new\nvar/obj/O = new\n"
                        "coat.overlays += button\n"
                        "button.alpha = 7\n"
                        "O.overlays += coat\n"
                        "button.alpha = 8\n"
                        "ASSERT(O.overlays[1]:overlays[1]:alpha == 7)");
    assert_reports(*state, "var/mutable_appearance/coat = new\ncoat.overlays += coat\nreturn coat.appearance",
                   "among its own overlays");
}

static void images_take_their_arguments_by_place_or_by_name(void **state) {
    write_pixel_icon(*state, "hat.dmi", 0xff0000ff);
    assert_runs(
        *state,
        "/image/marked\n\tplane = 7\n/mutable_appearance/New(source)\n\t..()\n\tdesc = \"[source]\"\n" MAIN
        "var/obj/O = new\n"
        "var/image/I = image('hat.dmi', \"tall\", -3, dir = NORTH, pixel_y = 2)\n"
        "ASSERT(I.icon_state == \"tall\" && I.layer == -3 && I.dir == NORTH && I.pixel_y == 2 && !I.loc)\n"
        "I = image(I, O, \"flat\")\n"
        "ASSERT(I.icon == 'hat.dmi' && I.loc == O && I.icon_state == \"flat\" && I.dir == NORTH)\n"
        "I = new /image/marked(icon_state = \"x\")\n"
        "ASSERT(I.plane == 7)\n"
        "I = new /image/marked('hat.dmi')\n"
        "ASSERT(I.plane == FLOAT_PLANE)\n"
        "I = new /mutable_appearance(icon_state = \"x\", icon = 'hat.dmi')\n"
        "ASSERT(I.desc == \"hat.dmi\" && I.icon_state == \"x\")\n"
        "I = new /mutable_appearance\n"
        "ASSERT(I.plane == 0)");
    assert_reports(*state, "image(null, colour = 1)", "bad arg name 'colour'");
}

static void verbs_start_as_the_types_and_are_held_once(void **state) {
    assert_runs(*state,
                "/mob/verb/wave()\n/mob/cat/verb/purr()\n/mob/cat/wave()\n/mob/proc/bow()\n" MAIN
                "var/mob/cat/C = new\n"
                "var/before = C.appearance\n"
                "ASSERT(C.verbs ~= list(/mob/verb/wave, /mob/cat/verb/purr) && C.appearance == before)\n"
                "C.verbs += list(/mob/proc/bow, /mob/proc/bow)\n"
                "C.verbs -= /mob/verb/wave\n"
                "ASSERT(C.verbs.len == 2 && C.appearance != before)\n"
                "C.verbs = initial(C.verbs)\n"
                "ASSERT(C.appearance == before)");
}

static void filters_are_changed_through_their_list(void **state) {
    assert_runs(*state, "var/obj/O = new\n"
                        "var/loose = filter(type = \"outline\", name = \"edge\", color = \"RED\")\n"
                        "O.filters = list(loose, filter(type = \"blur\"))\n"
                        "var/image/before = O.appearance\n"
                        "loose:size = 5\n"
                        "ASSERT(O.appearance == before)\n"
                        "O.filters[\"edge\"]:size = 2\n"
                        "ASSERT(O.filters[1]:size == 2 && before.filters[1]:size == 1)\n"
                        "ASSERT(O.filters[1]:type == \"outline\" && O.filters[1]:color == \"#ff0000\")\n"
                        "O.filters += filter(type = \"drop_shadow\", name = \"edge\")\n"
                        "ASSERT(O.filters.len == 2 && O.filters[2]:y == -1)\n"
                        "O.filters -= filter(type = \"blur\", size = 1)\n"
                        "O.filters -= \"edge\"\n"
                        "ASSERT(!O.filters.len && isnull(O.filters[\"edge\"]))");
    assert_reports(*state, "return filter(type = \"blur\"):color", "\"blur\" has no var color");
    assert_reports(*state, "filter(type = \"smudge\")", "no filter of type \"smudge\"");
}

static void vis_locs_follow_vis_contents_and_keep_nothing_alive(void **state) {
    assert_runs(*state, "/var/gone\n/obj/frame/Del()\n\tgone = TRUE\n" MAIN
                        "var/obj/shown = new\nvar/obj/A = new\nvar/obj/frame/B = new\n"
                        "A.vis_contents += list(shown, shown)\n"
                        "B.vis_contents = A.vis_contents\n"
                        "B = null\n"
                        "ASSERT(gone && A.vis_contents.len == 1 && shown.vis_locs ~= list(A))\n"
                        "shown.vis_locs = null\n"
                        "ASSERT(!A.vis_contents.len)\n"
                        "A.vis_contents += shown\n"
                        "del(shown)\n"
                        "ASSERT(!A.vis_contents.len)");
}

static void an_atom_comes_back_from_a_savefile(void **state) {
    assert_runs(*state, "var/obj/O = new\nvar/savefile/F = new\n"
                        "O.color = \"red\"; O.transform *= 2; O.overlays += \"x\"; new /mob(O)\n"
                        "F[\"it\"] << O\n"
                        "var/obj/back = F[\"it\"]\n"
                        "ASSERT(back != O && back.appearance == O.appearance && ismob(back.contents[1]))");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_type_names_its_atoms),
        FIXTURE_TEST(numbers_and_text_take_their_stored_form),
        FIXTURE_TEST(colours_read_back_in_one_form),
        FIXTURE_TEST(a_colour_matrix_has_the_alpha_in_it),
        FIXTURE_TEST(a_transform_is_read_as_a_copy),
        FIXTURE_TEST(equal_appearances_are_one_value),
        FIXTURE_TEST(assigning_leaves_four_vars_unless_it_is_mutable),
        FIXTURE_TEST(an_overlay_is_a_copy_of_anything_with_an_appearance),
        FIXTURE_TEST(a_list_that_was_read_stays_the_objects),
        FIXTURE_TEST(a_mutable_appearance_holds_its_overlays_until_it_is_taken),
        FIXTURE_TEST(images_take_their_arguments_by_place_or_by_name),
        FIXTURE_TEST(verbs_start_as_the_types_and_are_held_once),
        FIXTURE_TEST(filters_are_changed_through_their_list),
        FIXTURE_TEST(vis_locs_follow_vis_contents_and_keep_nothing_alive),
        FIXTURE_TEST(an_atom_comes_back_from_a_savefile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
