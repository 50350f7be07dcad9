/proc/flat_icons_of_nothing()
	var/obj/clear = sprite("white")
	clear.alpha = 0
	for(var/thing in list(null, clear))
		var/icon/blank = getFlatIcon(thing)
		ASSERT(size_of(blank) == "32x32" && isnull(corner(blank)) && icon_states(blank) ~= list(""))
	ASSERT(isnull(getFlatIcon(new /obj)))
	for(var/canvas in list(null, "tile", "grow"))
		ASSERT(size_of(likeness_flat_icon(null, canvas = canvas)) == "32x32")

/proc/flat_icons_take_every_argument()
	var/obj/thing = sprite("facing")
	ASSERT(corner(getFlatIcon(thing)) == RED && corner(getFlatIcon(thing, EAST)) == BLUE)
	thing.dir = NORTH
	ASSERT(corner(getFlatIcon(thing, EAST)) == GREEN)
	ASSERT(corner(getFlatIcon(thing, 0, 2)) == GREEN)

	ASSERT(corner(getFlatIcon(new /obj, deficon = 'things.dmi', defstate = "dot")) == GREEN)
	ASSERT(corner(getFlatIcon(new /obj, deficon = icon('things.dmi', "facing", EAST))) == BLUE)

	thing = sprite("dot")
	thing.underlays += image('things.dmi', "white")
	ASSERT(getFlatIcon(thing).GetPixel(2, 2) == WHITE)
	ASSERT(isnull(getFlatIcon(thing, defblend = BLEND_ADD).GetPixel(2, 2)))

	thing = new
	thing.overlays += image('things.dmi', "dot")
	var/icon/backed = getFlatIcon(thing, parentcolor = list(0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,1,1))
	ASSERT(corner(backed) == GREEN && backed.GetPixel(2, 2) == BLUE)

	ASSERT(corner(getFlatIcon(sprite("blink")), 2) == BLUE)
	ASSERT(isnull(corner(getFlatIcon(sprite("blink"), no_anim = TRUE), 2)))

/proc/flat_icons_ignore_what_the_game_ignores()
	var/obj/thing = sprite("white")
	thing.vis_contents += list(sprite("dot"), thing)
	ASSERT(corner(getFlatIcon(thing)) == WHITE)
	var/datum/odd_appearance/with_filters/turned = new
	turned.transform = matrix(1.#IND, 0, 0, 0, 1e30, 0)
	ASSERT(corner(getFlatIcon(turned)) == WHITE)

/proc/flat_icons_choose_a_facing_and_a_canvas()
	var/obj/thing = sprite("facing")
	thing.dir = NORTH
	ASSERT(corner(likeness_flat_icon(thing)) == GREEN && corner(likeness_flat_icon(thing, SOUTH)) == RED)
	ASSERT(size_of(likeness_flat_icon(sprite("wide", 'wide.dmi'))) == "64x64")
	ASSERT(size_of(likeness_flat_icon(sprite("wide", 'wide.dmi'), canvas = "tile")) == "32x32")
	thing.overlays += image('wide.dmi', "wide")
	ASSERT(size_of(likeness_flat_icon(thing)) == "32x32")
	ASSERT(size_of(likeness_flat_icon(thing, canvas = "grow")) == "64x64")

/proc/pictures_say_where_the_thing_is()
	var/obj/thing = sprite("facing")
	thing.dir = NORTH
	thing.pixel_x = 100
	thing.underlays += image('wide.dmi', "wide", pixel_x = -16, pixel_y = -8)
	var/list/options = list("scale" = 1)
	var/list/picture = likeness_picture(thing, options)
	var/icon/drawn = picture["icon"]
	ASSERT(picture["x"] == 16 && picture["y"] == 8 && size_of(drawn) == "64x64" && length(options) == 1)
	ASSERT(drawn.GetPixel(17, 9) == GREEN && drawn.GetPixel(16, 9) == BLUE)

	picture = likeness_picture(thing, list("facing" = 0))
	drawn = picture["icon"]
	ASSERT(picture["facings"] == 4 && drawn.GetPixel(17, 9, "", WEST) == WHITE)

	var/icon/photo = icon('things.dmi', "white")
	add_to_photo(photo, thing, 21, 11)
	ASSERT(photo.GetPixel(21, 11) == GREEN && photo.GetPixel(5, 3) == BLUE && photo.GetPixel(4, 3) == WHITE)

/proc/pictures_leave_no_file_and_no_name()
	var/obj/thing = sprite("dot")
	for(var/picture in list(getFlatIcon(thing), likeness_flat_icon(thing), likeness_picture(thing)["icon"]))
		var/obj/shown = sprite("", picture)
		ASSERT(shown.icon && "[shown.icon]" == "")
	ASSERT(!length(flist("tmp/likeness/")))

/proc/drawing_gives_a_file_or_a_url()
	ASSERT(findtext(likeness_draw(sprite("dot"))["image"], "data:image/png;base64,") == 1)
	likeness_draw(sprite("dot"), "data/dot.png", list("facing" = SOUTH))
	ASSERT(corner(icon(file("data/dot.png"))) == GREEN)
	ASSERT(likeness_preview(sprite("dot"), list("slot" = 2))["slot"] == 2)
	try
		likeness_draw(sprite("dot"), "dot.gif")
	catch(var/exception/cause)
		. = cause.name
	ASSERT(findtext(., "must end in .png or .dmi"))
	. = null
