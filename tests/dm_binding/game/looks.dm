/proc/run_time_icons_are_named_by_content()
	var/red = likeness_look(sprite("", icon('things.dmi', "facing", SOUTH)))["icon"]
	ASSERT(findtext(red, "tmp/likeness/") == 1 && fexists(red))
	ASSERT(red == likeness_look(sprite("", icon('things.dmi', "blink", frame = 1)))["icon"])
	ASSERT(red != likeness_look(sprite("", icon('things.dmi', "dot")))["icon"])

	var/obj/thing = sprite("", icon('things.dmi', "dot"))
	thing.overlays += image('things.dmi', "dot")
	var/list/look = likeness_look(thing, portable = TRUE)
	ASSERT(findtext(look["icon"], "data:") == 1 && look["overlays"][1]["icon"] == "things.dmi")

/proc/every_var_is_known_to_the_library()
	var/obj/thing = sprite("white")
	var/obj/shown = sprite("dot")
	shown.plane = EMISSIVE_PLANE - PLANE_RANGE
	shown.alpha = 200
	shown.color = list(0,1,0, 1,0,0, 0,0,1)
	shown.blend_mode = BLEND_ADD
	shown.appearance_flags = KEEP_APART
	shown.invisibility = 1
	shown.render_source = "other"
	shown.render_target = "this"
	shown.vis_flags = VIS_INHERIT_DIR
	for(var/name in list("pixel_x", "pixel_y", "pixel_w", "pixel_z", "icon_w", "icon_z"))
		shown.vars[name] = 2
	shown.transform = matrix() * 2
	shown.underlays += sprite("dot")
	thing.vis_contents += shown
	var/list/look = likeness_look(thing)
	ASSERT(length(look["vis_contents"][1]) == 21 && look["vis_contents"][1]["plane"] == EMISSIVE_PLANE)
	ASSERT(!length(likeness_decode(LIKENESS_CALL("likeness_intern")(json_encode(look)))["warnings"]))

/proc/every_filter_is_read()
	var/list/types = splittext("alpha displace color layer outline drop_shadow blur bloom motion_blur angular_blur radial_blur rays ripple wave", " ")
	var/obj/thing = sprite("dot")
	for(var/name in types)
		thing.filters += filter(type = name)
	var/list/look = likeness_look(thing)
	for(var/i in 1 to 14)
		ASSERT(look["filters"][i]["type"] == types[i])
	ASSERT(!length(likeness_decode(LIKENESS_CALL("likeness_intern")(json_encode(look)))["warnings"]))

	var/image/masked = image('things.dmi', "white")
	masked.filters += filter(type = "alpha", icon = icon('things.dmi', "dot"))
	masked.filters += filter(type = "outline", size = 1, color = BLUE)
	thing = new
	thing.overlays += masked
	var/list/picture = likeness_picture(thing)
	var/icon/drawn = picture["icon"]
	var/x = picture["x"] + 1
	var/y = picture["y"] + 1
	ASSERT(drawn.GetPixel(x, y) == WHITE && drawn.GetPixel(x + 1, y) == BLUE && isnull(drawn.GetPixel(x + 2, y)))

// Stands for an appearance on an engine that gives other values than this runtime does.
/datum/odd_appearance
	var/icon = 'things.dmi'
	var/icon_state = "white"
	var/plane = FLOAT_PLANE
	var/alpha = 255
	var/layer
	var/dir
	var/color
	var/blend_mode
	var/appearance_flags
	var/invisibility
	var/render_source
	var/render_target
	var/pixel_x
	var/pixel_y
	var/pixel_w
	var/pixel_z
	var/icon_w
	var/icon_z
	var/transform
	var/underlays
	var/overlays

/datum/odd_appearance/with_filters
	var/list/filters

/proc/unreadable_filters_are_logged_once()
	var/datum/odd_appearance/with_filters/unknown = new
	unknown.filters = list(new /datum)
	for(var/thing in list(new /datum/odd_appearance, unknown))
		ASSERT(corner(getFlatIcon(thing)) == WHITE)

/proc/a_bad_colour_is_logged_once()
	for(var/i in 1 to 2)
		var/datum/odd_appearance/with_filters/thing = new
		var/datum/odd_appearance/with_filters/overlay = new
		overlay.color = "puce"
		thing.overlays = list(overlay)
		ASSERT(corner(getFlatIcon(thing)) == WHITE)

/proc/handle_at(offset)
	var/obj/thing = new
	thing.overlays += image('things.dmi', "dot", pixel_x = offset)
	return likeness_look(thing)["overlays"][1]

/proc/handles_are_reused_and_released()
	var/kept = handle_at(0)
	var/dropped = handle_at(-1)
	for(var/i in 1 to 4100)
		handle_at(i)
		if(i % 1000 == 0)
			ASSERT(handle_at(0) == kept)
	ASSERT(likeness_stats()["handles"] < 2200 && handle_at(-1) != dropped)
	likeness_set_budget(1)
	ASSERT(likeness_stats()["budget_bytes"] == 1024 * 1024)
	likeness_reset()
	ASSERT(likeness_stats()["handles"] == 0 && handle_at(5) == "1")
