// Pictures of atoms and appearances.

/**
 * In place of getFlatIcon(), with its arguments and its picture. It does not sleep.
 *
 * Returns an /icon with one state and one direction, or null for a thing with no image and no overlays.
 * `start` makes no difference, since a thing's own vars come before the defaults in any case.
 */
/proc/likeness_get_flat_icon(image/appearance, defdir, deficon, defstate, defblend, start = TRUE, no_anim = FALSE, parentcolor)
	var/datum/likeness_look_maker/maker = likeness_look_maker()
	var/list/look = maker.make_flat(appearance)
	var/list/defaults = list("dir" = defdir, "icon_state" = defstate, "blend_mode" = defblend, "color" = parentcolor)
	// Some callers pass a number here, which the game's proc overlooks.
	if(isicon(deficon) || isfile(deficon))
		defaults["icon"] = maker.icon_name(deficon)
	return likeness_flatten(look, defaults, no_anim)

/**
 * The same picture, with fewer arguments.
 *
 * * facing - by default the thing's own, which it overrides.
 * * canvas - "tile" makes it 32x32, and "grow" gives likeness_picture()'s icon instead.
 */
/proc/likeness_flat_icon(image/thing, facing, no_anim = FALSE, canvas)
	if(thing && canvas == "grow")
		var/list/picture = likeness_picture(thing, list("facing" = facing || thing.dir, "animate" = !no_anim))
		return picture["icon"]
	var/datum/likeness_look_maker/maker = likeness_look_maker()
	var/list/look = maker.make_flat(thing)
	if(look && facing)
		look["dir"] = facing
	var/icon/flat = likeness_flatten(look, null, no_anim)
	if(flat && canvas == "tile")
		flat.Crop(1, 1, 32, 32)
	return flat

/proc/likeness_flatten(list/look, list/defaults, no_anim)
	var/path = likeness_scratch_path()
	var/list/reply = likeness_decode(LIKENESS_CALL("likeness_flat_icon")(json_encode(look), json_encode(defaults), path, no_anim ? "1" : "0"))
	likeness_log_warnings(reply)
	return reply["frames"] ? likeness_take_icon(path) : null

/**
 * The thing as the client draws it, on a canvas that fits it. It does not sleep.
 *
 * Returns likeness_draw()'s reply, with the /icon as "icon". The thing's own bottom left lies "x" pixels to
 * the right of the icon's, and "y" above it. Without a "facing" among the options, it faces as it does now.
 */
/proc/likeness_picture(image/thing, list/options)
	var/list/look = likeness_look(thing)
	// Where it stands, and who may see it there, is no part of its picture.
	look -= list("pixel_x", "pixel_y", "pixel_w", "pixel_z", "invisibility")
	// On a clear canvas there is nothing for the thing to blend with.
	look -= "blend_mode"
	options = options ? options.Copy() : list()
	if(isnull(options["facing"]))
		options["facing"] = thing.dir || SOUTH
	var/path = likeness_scratch_path()
	var/list/reply = likeness_decode(LIKENESS_CALL("likeness_draw")(json_encode(look), path, json_encode(options)))
	reply["icon"] = likeness_take_icon(path)
	return reply

/// Never the same twice, since OpenDream keeps what it has read by its path.
/proc/likeness_scratch_path()
	var/static/millions = 0
	var/static/count = 0
	// A number stops counting at 2^24.
	if(++count == 1000000)
		count = 0
		millions++
	return "[LIKENESS_FOLDER]/scratch_[millions]_[count].dmi"

/// Loads a file and deletes it. Picking out its state makes a new icon, which does not carry the file's name.
/proc/likeness_take_icon(path)
	. = icon(fcopy_rsc(file(path)), "")
	fdel(path)

/// Draws on another thread, and sleeps meanwhile. Without a path, the reply's "image" is a data URL.
/proc/likeness_draw(thing, path = "", list/options)
	return likeness_await(LIKENESS_CALL("likeness_draw_async")(json_encode(likeness_look(thing)), path, json_encode(options)))

/// The drawing that a character preview shows, as a list for its page. Sleeps.
/proc/likeness_preview(thing, list/options)
	var/list/reply = likeness_await(LIKENESS_CALL("likeness_preview_async")(json_encode(likeness_look(thing)), json_encode(options)))
	likeness_log_warnings(reply)
	return reply["drawing"]

/// Nobody has this verb until you give it to them.
/client/proc/likeness_save_look(atom/thing as mob|obj|turf in view())
	set name = "Save Look"
	set desc = "Saves how something looks, as a file for the likeness program."
	set category = "Debug"

	var/path = "[LIKENESS_FOLDER]/look_[ckey].json"
	fdel(path)
	text2file(json_encode(likeness_look(thing, portable = TRUE)), path)
	src << ftp(file(path), "look.json")
