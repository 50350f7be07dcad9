// Runs a tgstation's screenshot tests on a bare floor.
#if defined(LIKENESS_TGSTATION) && LIKENESS_SCREENSHOTS && defined(/datum/unit_test/proc/test_screenshot)

#define LIKENESS_SCREENSHOT_FOLDER "code/modules/unit_tests/screenshots"
#if defined(/area/misc/testroom)
#define LIKENESS_TEST_AREA /area/misc/testroom
#else
#define LIKENESS_TEST_AREA /area
#endif

/datum/unit_test
	var/list/likeness_pictures = list()

/datum/unit_test/test_screenshot(name, icon/icon)
	if(!istype(icon))
		Fail("[name] is not an icon")
		return
	var/test = copytext("[type]", length("[/datum/unit_test]/") + 1)
	likeness_pictures["[LIKENESS_SCREENSHOT_FOLDER]/[replacetext("[test]_[name]", "/", "_")].png"] = icon(icon)

// An error in a test's own proc ends that proc, and may cost pictures.
/world/Error(exception/error, datum/unit_test/source)
	if(istype(source) && istype(error))
		source.Fail(error.name, error.file, error.line)

// prepare_tests() has made the room.
/datum/map_template/unit_tests/New()
	return

/datum/map_template/unit_tests/load_new_z()
	return SSmapping.z_list[1]

// The game draws its antagonists among the early assets, before atoms are initialised, and that shows in the
// pictures. The other early assets are left until a test asks for them.
#if defined(/datum/controller/subsystem/early_assets)
/datum/likeness_adapter/start_subsystem(name)
	if(name == "SSatoms")
		..("SSearly_assets")
	return ..()

/datum/asset/New()
	if(SSearly_assets.initialized || findtext("[type]", "/antagonists"))
		return ..()
#endif

/datum/likeness_adapter/prepare_tests()
	for(var/name in list("SSai_movement", "SSai_behaviors", "SSai_controllers", "SSspatial_grid", "SSlighting"))
		start_subsystem(name)
	// Machines need its power.
	var/area/room = new LIKENESS_TEST_AREA
	for(var/x in 2 to world.maxx - 1)
		for(var/y in 2 to world.maxy - 1)
			var/turf/tile = locate(x, y, 1)
			room.contents += tile
			tile.ChangeTurf(floor_type)
	new /obj/effect/landmark/unit_test_bottom_left(locate(2, 2, 1))
	new /obj/effect/landmark/unit_test_top_right(locate(world.maxx - 1, world.maxy - 1, 1))

/datum/likeness_adapter/screenshot_proc()
	return "test_screenshot"

/datum/likeness_adapter/screenshot_tests(list/callers)
	. = list()
	for(var/path in callers)
		var/caller_type = text2path(path)
		if(ispath(caller_type, /datum/unit_test) && caller_type != /datum/unit_test)
			for(var/test in typesof(caller_type))
				. |= "[test]"

/datum/likeness_adapter/take_screenshots(path)
	var/test_type = text2path(path)
	var/datum/unit_test/test = new test_type
	#if defined(/datum/controller/global_vars/var/current_test)
	GLOB.current_test = test
	#endif
	keep_time()
	test.Run()
	var/list/failures = list()
	for(var/list/failure in test.fail_reasons)
		failures += "[failure[2]]:[failure[3]]: [failure[1]]"
	return list("pictures" = test.likeness_pictures, "failures" = failures)

// While a test sleeps, timers and status effects must go on.
/datum/likeness_adapter/proc/keep_time()
	set waitfor = FALSE
	while(TRUE)
		sleep(world.tick_lag)
		for(var/name in list("SStimer", "SSfastprocess", "SSprocessing", "SSpriority_effects"))
			var/datum/controller/subsystem/subsystem = find_subsystem(name)
			if(subsystem && world.time >= subsystem.next_fire)
				subsystem.next_fire = world.time + (name == "SStimer" ? 0 : subsystem.wait)
				subsystem.state = SS_RUNNING
				subsystem.fire()

#endif
