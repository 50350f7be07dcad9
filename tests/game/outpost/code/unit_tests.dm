#ifdef UNIT_TESTS

/datum/controller/global_vars/var/datum/unit_test/current_test

/area/misc/testroom
/obj/effect/landmark/unit_test_bottom_left
/obj/effect/landmark/unit_test_top_right

/datum/map_template/unit_tests/proc/load_new_z()
	CRASH("there are no map files")

/datum/unit_test
	var/turf/floor
	var/list/fail_reasons

/datum/unit_test/New()
	var/datum/map_template/unit_tests/room = new
	room.load_new_z()
	var/obj/corner = locate(/obj/effect/landmark/unit_test_bottom_left)
	floor = corner.loc

/datum/unit_test/proc/Run()
	return

/datum/unit_test/proc/Fail(reason, file = "unknown", line = 1)
	fail_reasons += list(list(reason, file, line))

/datum/unit_test/proc/test_screenshot(name, icon/icon)
	CRASH("this would write to the checkout")

/proc/swatch(color)
	var/icon/swatch = icon('icons/swatch.dmi')
	swatch.Blend(color, ICON_MULTIPLY)
	return swatch

/datum/unit_test/screenshot_colours/Run()
	test_screenshot("red", swatch("#ff0000"))
	test_screenshot("[/obj/lamp]", swatch(/obj/lamp::color))

// Its name does not say that it takes a screenshot, and it needs a floor and a clock.
/datum/unit_test/lamp/Run()
	if(!istype(floor, /turf/open/floor))
		Fail("no floor", __FILE__, __LINE__)
	var/obj/lamp/lamp = new(floor)
	SStimer.lamps[lamp] = world.time + 5
	sleep(10)
	photograph(lamp)

/datum/unit_test/lamp/proc/photograph(obj/lamp/lamp)
	test_screenshot("lit", swatch(lamp.color))

/datum/unit_test/without_pictures/Run()
	Fail("this test takes no screenshot", __FILE__, __LINE__)

#endif
