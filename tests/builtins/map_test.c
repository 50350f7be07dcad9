/* The map, what holds what, and movement. */
#include "support/program.h"

#define MAP "/world\n\tmaxx = 5\n\tmaxy = 5\n"
/* Gives the x and y of each turf in a list, as two digits. */
#define PLACES                                                                                               \
    "/proc/places(list/things)\n\t. = list()\n\tfor(var/turf/T in things)\n\t\t. += T.x * 10 + T.y\n"

static void the_map_is_made_after_the_globals_and_can_be_resized(void **state) {
    assert_runs(*state,
                MAP "\tturf = /turf/floor\n/var/list/made = list()\n/turf/floor/New()\n\tmade += src\n" MAIN
                    "ASSERT(made.len == 25 && world.maxz == 1)\n"
                    "var/turf/kept = locate(2, 3, 1)\nvar/obj/far = new(locate(5, 5, 1))\n"
                    "world.maxz++\nworld.maxx = 2\n"
                    "ASSERT(made.len == 50 && locate(2, 3, 1) == kept && !locate(3, 3, 1) && !far.loc)\n"
                    "ASSERT(get_step(kept, UP) == locate(2, 3, 2) && length(block(0, 0, 0, 9, 9, 9)) == 20)");
    assert_reports(*state, "world.maxx = 30000\nworld.maxy = 30000\nworld.maxz = 30000", "limit");
}

static void a_new_turf_takes_the_place_of_the_old(void **state) {
    assert_runs(*state, MAP "/turf/wall\n\tvar/strength = 3\n" MAIN
                            "var/turf/wall/T = locate(2, 2, 1)\nvar/obj/O = new(T)\nvar/area/A = T.loc\n"
                            "T.overlays += \"dirt\"\n"
                            "ASSERT(new /turf/wall(T) == T && T.strength == 3 && !T.overlays.len)\n"
                            "ASSERT(T.x == 2 && T.loc == A && T.contents ~= list(O))\n"
                            "del(T)\n"
                            "ASSERT(O.loc == locate(2, 2, 1) && O.loc.type == /turf && O.loc.loc == A)");
    assert_reports(*state, "new /turf", "needs a turf to replace");
}

static void loc_and_contents_agree(void **state) {
    assert_runs(*state,
                MAP MAIN "var/turf/T = locate(1, 2, 1)\nvar/mob/M = new(T)\nvar/obj/O = new(loc = T)\n"
                         "ASSERT(T.contents ~= list(O, M) && O.y == 2 && O.locs ~= list(T))\n"
                         "M.contents += O\n"
                         "ASSERT(O.loc == M && T.contents.len == 1 && O.y == 0 && get_step(O, 0) == T)\n"
                         "M.x = 4\n"
                         "ASSERT(M in locate(4, 2, 1))\n"
                         "M.contents = null\n"
                         "ASSERT(!O.loc && isloc(O, T) && !isobj(O, M) && ismovable(M) && !isturf(/turf))\n"
                         "O.loc = M; M.loc = O\n"
                         "ASSERT(!get_step(O, 0))");
    assert_reports(*state, "var/obj/O = new\nO.contents += 3", "only objs and mobs");
}

static void deleting_an_atom_deletes_what_it_holds(void **state) {
    assert_runs(*state,
                MAP MAIN "var/turf/T = locate(1, 1, 1)\nvar/obj/bag = new(T)\nvar/obj/coin = new(bag)\n"
                         "var/obj/inner = coin\n"
                         "for(var/i in 1 to 3000)\n\tinner = new(inner)\n"
                         "del(bag)\n"
                         "ASSERT(!coin && !T.contents.len)");
}

static void an_area_holds_its_turfs_and_what_is_on_them(void **state) {
    assert_runs(*state, MAP "/area/room\n" MAIN
                            "var/turf/T = locate(3, 4, 1)\nvar/obj/O = new(T)\nvar/area/outside = T.loc\n"
                            "new /area/room\n"
                            "var/area/room/room = locate()\n"
                            "room.contents += T\n"
                            "ASSERT(T.loc == room && room.contents ~= list(T, O) && room.y == 4)\n"
                            "ASSERT(outside.contents.len == 24)\n"
                            "del(room)\n"
                            "ASSERT(T.loc == outside)");
}

static void the_world_holds_every_atom(void **state) {
    assert_gives(
        *state,
        "/world/maxx = 1\n" MAIN "var/obj/O = new\nvar/mob/M = new(O)\nO.tag = \"it\"\n"
        "ASSERT(locate(/mob) == M && locate(\"it\") == O && (locate(/mob) in O) == M && !locate(/image))\n"
        ". = list()\nfor(var/atom/each in world)\n\t. += each.name",
        "[\"mob\",\"obj\",\"area\",\"turf\"]");
}

static void directions_and_distances(void **state) {
    assert_gives(*state,
                 MAP MAIN
                 "var/turf/A = locate(2, 2, 1)\nvar/turf/B = locate(5, 1, 1)\nvar/obj/O = new(A)\n"
                 "return list(get_dir(A, B), get_dir(O, A), get_dist(O, B), get_dist(O, A), get_dist(O, O), "
                 "isinf(get_dist(O, null)), get_step(B, EAST), bounds_dist(O, B))",
                 "[6,0,3,0,-1,1,null,64]");
}

static void range_goes_out_in_rings_and_view_stops_at_walls(void **state) {
    assert_gives(*state,
                 MAP PLACES MAIN
                 "var/mob/M = new(locate(1, 1, 1))\nvar/obj/wall = new(locate(2, 1, 1))\n"
                 "var/mob/other = new(locate(1, 2, 1))\n"
                 "wall.opacity = TRUE; other.invisibility = 1\n"
                 "ASSERT((M in range(M, 0)) && !(M in orange(1, M)) && !(other in view(M)))\n"
                 "ASSERT(viewers(M) ~= list(M, other) && !length(oviewers(other)))\n"
                 "ASSERT(ohearers(other) ~= list(M))\n"
                 "return list(places(range(1, M)), places(range(\"7x1\", M)), places(view(\"7x1\", M)))",
                 "[[11,12,21,22],[11,21,31,41],[11,21]]");
}

static void moving_asks_first_and_tells_afterwards(void **state) {
    assert_gives(*state,
                 MAP "/var/list/calls = list()\n"
                     "/atom/Enter()\n\tcalls += \"enter [name]\"\n\treturn ..()\n"
                     "/atom/Exit()\n\tcalls += \"exit [name]\"\n\treturn ..()\n"
                     "/atom/Entered()\n\tcalls += \"entered [name]\"\n"
                     "/atom/Exited()\n\tcalls += \"exited [name]\"\n"
                     "/obj/Crossed()\n\tcalls += \"crossed [name]\"\n"
                     "/mob/Bump(atom/obstacle)\n\tcalls += \"bump [obstacle.name]\"\n" MAIN
                     "var/mob/M = new\nnew /obj(locate(1, 1, 1))\nnew /mob(locate(2, 1, 1))\n"
                     "ASSERT(M.Move(locate(1, 1, 1)) && !step(M, EAST) && !step(M, WEST) && M.dir == EAST)\n"
                     "return calls.Join(\", \")",
                 "\"enter turf, enter area, entered turf, crossed obj, entered area, exit turf, enter turf, "
                 "bump mob\"");
}

static void walkers_go_round_what_is_dense(void **state) {
    assert_runs(*state, MAP MAIN "var/mob/M = new(locate(1, 1, 1))\nvar/turf/goal = locate(3, 1, 1)\n"
                                 "for(var/turf/T in block(2, 1, 1, 2, 2))\n\tT.density = TRUE\n"
                                 "ASSERT(!step_towards(M, goal) && length(get_steps_to(M, goal)) == 4)\n"
                                 "walk_to(M, goal, 0, 2)\n"
                                 "sleep(7)\n"
                                 "ASSERT(M.y == 2)\n"
                                 "sleep(2)\n"
                                 "ASSERT(M.loc == goal)\n"
                                 "walk(M, 0)\n"
                                 "ASSERT(step_away(M, locate(2, 1, 1)) && M.x == 4)");
}

static void places_in_pixels(void **state) {
    assert_runs(*state, MAP PLACES MAIN
                "var/obj/O = new\n"
                "ASSERT(!O.pixloc && !pixloc(O))\n"
                "O.pixloc = pixloc(38, 65, 1)\n"
                "ASSERT(O.x == 2 && O.y == 3 && O.step_x == 5 && places(O.locs) ~= list(23, 33))\n"
                "ASSERT(O.pixloc + vector(16, 16) ~= bound_pixloc(O, 0))\n"
                "ASSERT((O in bounds(O)) && places(obounds(O, 0, 1)) ~= list(23, 33, 24, 34))");
}

static void noise_depends_only_on_its_numbers(void **state) {
    assert_runs(
        *state,
        "var/noise = noise_hash(1, 2)\n"
        "ASSERT(noise >= 0 && noise < 1 && noise == noise_hash(list(1, 2)) && noise != noise_hash(2, 1))");
}

static void changes_to_the_map_are_rolled_back_whichever_allocation_fails(void **state) {
    assert_call_survives_allocation_failures(
        *state, "/world/maxx = 2\n/turf/wall\n/var/mob/M\n/world/New()\n\tM = new(locate(1, 1, 1))\n" MAIN
                ". = list(M.x, M.contents.len, M.loc.name, world.maxy, world.contents.len)\n"
                "new /obj(M)\nnew /turf/wall(M.loc)\nworld.maxy++\nstep(M, NORTH)\n"
                "var/area/room = new\nroom.contents += M.loc\n"
                ". += length(view(M))\n"
                "del(M)\nvar/turf/T = locate(2, 1, 1)\ndel(T)");
}

static void a_square_view_reads_as_its_range(void **state) {
    assert_gives(*state, "/world/view = \"15x15\"\n" MAIN "\treturn world.view", "7");
    assert_gives(*state, "/world/view = \"17x15\"\n" MAIN "\treturn world.view", "\"17x15\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_square_view_reads_as_its_range),
        FIXTURE_TEST(the_map_is_made_after_the_globals_and_can_be_resized),
        FIXTURE_TEST(a_new_turf_takes_the_place_of_the_old),
        FIXTURE_TEST(loc_and_contents_agree),
        FIXTURE_TEST(deleting_an_atom_deletes_what_it_holds),
        FIXTURE_TEST(an_area_holds_its_turfs_and_what_is_on_them),
        FIXTURE_TEST(the_world_holds_every_atom),
        FIXTURE_TEST(directions_and_distances),
        FIXTURE_TEST(range_goes_out_in_rings_and_view_stops_at_walls),
        FIXTURE_TEST(moving_asks_first_and_tells_afterwards),
        FIXTURE_TEST(walkers_go_round_what_is_dense),
        FIXTURE_TEST(places_in_pixels),
        FIXTURE_TEST(noise_depends_only_on_its_numbers),
        FIXTURE_TEST(changes_to_the_map_are_rolled_back_whichever_allocation_fails)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
