// Pictures of atoms and appearances.

/**
 * In place of getFlatIcon(): the thing as the client draws it, as an /icon with one state and one direction.
 * It does not sleep.
 *
 * * facing - by default the thing's own. A diagonal counts as east or west.
 * * canvas - "grow" fits every sprite, and "tile" crops to 32x32.
 */
/proc/likeness_flat_icon(image/thing, facing, no_anim = FALSE, canvas = "grow")
	var/static/pictures_made = 0
	var/list/look = likeness_look(thing)
	// Where it stands, and who may see it there, is no part of its picture.
	look -= list("pixel_x", "pixel_y", "pixel_w", "pixel_z", "invisibility")
	facing = facing || thing.dir
	var/list/options = list("canvas" = canvas, "animate" = !no_anim)
	options["facing"] = (facing & (EAST | WEST)) || (facing & NORTH) || SOUTH
	var/path = "[LIKENESS_FOLDER]/flat_[LIKENESS_NUMBER(++pictures_made)].dmi"
	likeness_decode(LIKENESS_CALL("likeness_draw")(json_encode(look), path, json_encode(options)))
	. = icon(fcopy_rsc(file(path)))
	fdel(path)

/// Draws on another thread, and sleeps meanwhile. Without a path, the reply's "image" is a data URL.
/proc/likeness_draw(thing, path = "", list/options)
	return likeness_await(LIKENESS_CALL("likeness_draw_async")(json_encode(likeness_look(thing)), path, json_encode(options)))

/// The drawing that a character preview shows, as a list for its page. Sleeps.
/proc/likeness_preview(thing, list/options)
	var/list/reply = likeness_await(LIKENESS_CALL("likeness_preview_async")(json_encode(likeness_look(thing)), json_encode(options)))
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
