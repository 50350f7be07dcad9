// From an atom or appearance to a look.

/// Once this many overlays have been used, those that were not among them are released.
#define LIKENESS_HANDLES_A_GENERATION 2000
#define LIKENESS_ICONS_REMEMBERED 10000
#define LIKENESS_DEEPEST_LOOK 100
#define LIKENESS_FARTHEST_PLANE 10000
#define LIKENESS_LARGEST_NUMBER 1e9

/proc/likeness_look_maker(renew = FALSE)
	var/static/datum/likeness_look_maker/maker
	if(renew || !maker)
		maker = new
	return maker

/**
 * The look of an atom, image or appearance, as a list that is ready for json_encode().
 *
 * Its overlays are handles, so use it before you next sleep. A `portable` look has none and holds its
 * run-time icons, so it can be kept, or drawn elsewhere from a copy of the game's source.
 */
/proc/likeness_look(thing, portable = FALSE)
	if(!thing)
		throw EXCEPTION("Likeness: there is nothing to draw")
	var/datum/likeness_look_maker/maker = likeness_look_maker()
	var/list/look = maker.make(thing, portable, with_contents = TRUE)
	// The root takes the facing that is drawn.
	look -= "dir"
#ifdef EMISSIVE_PLANE
	look["emissive_plane"] = EMISSIVE_PLANE
#endif
	return look

/datum/likeness_look_maker
	var/portable = FALSE
	/// Whether vis_contents are read.
	var/with_contents = TRUE
	/// An appearance's ref -> list(handle, appearance). Holding the appearance keeps its ref from being reused.
	var/list/recent = list()
	var/list/older = list()
	/// A file in the resource cache -> its path on disk.
	var/list/icon_paths = list()

/datum/likeness_look_maker/proc/make(thing, portable, with_contents)
	src.portable = portable
	src.with_contents = with_contents
	if(length(recent) >= LIKENESS_HANDLES_A_GENERATION)
		release_older()
	if(length(icon_paths) >= LIKENESS_ICONS_REMEMBERED)
		icon_paths = list()
	return read(thing, 0, !portable)

/// A flat icon goes by its root's own direction, and shows no vis_contents.
/datum/likeness_look_maker/proc/make_flat(thing)
	portable = FALSE
	return thing ? make(thing, FALSE, with_contents = FALSE) : null

/datum/likeness_look_maker/proc/release_older()
	var/list/handles = list()
	for(var/key in older)
		handles += older[key][1]
	older = recent
	recent = list()
	likeness_decode(LIKENESS_CALL("likeness_release")(json_encode(handles)))

/// An overlay never changes, so it is walked once and named from then on.
/datum/likeness_look_maker/proc/handle_of(overlay, depth)
	var/key = "\ref[overlay]"
	var/list/entry = recent[key]
	if(entry)
		return entry[1]
	entry = older[key]
	if(entry)
		older -= key
	else
		var/list/reply = likeness_decode(LIKENESS_CALL("likeness_intern")(json_encode(read(overlay, depth, FALSE))))
		likeness_log_warnings(reply)
		entry = list(reply["handle"], overlay)
	recent[key] = entry
	return entry[1]

/// An appearance is no /image, but it has the same vars, and so has an atom.
/datum/likeness_look_maker/proc/read(image/node, depth, use_handles)
	if(depth > LIKENESS_DEEPEST_LOOK)
		throw EXCEPTION("Likeness: the look is too deep, or is in its own vis_contents")
	var/list/look = list("layer" = node.layer)
	if(node.icon)
		look["icon"] = icon_name(node.icon)
	if(!isnull(node.icon_state))
		look["icon_state"] = node.icon_state
	// Whether a child keeps its own direction cannot be read. One that faces south usually does not.
	if(node.dir && node.dir != SOUTH)
		look["dir"] = node.dir
	if(node.plane != FLOAT_PLANE)
		look["plane"] = true_plane(node.plane)
	if(node.alpha != 255)
		look["alpha"] = node.alpha
	if(node.color)
		look["color"] = node.color
	if(node.blend_mode)
		look["blend_mode"] = node.blend_mode
	if(node.appearance_flags)
		look["appearance_flags"] = node.appearance_flags
	if(node.invisibility)
		look["invisibility"] = node.invisibility
	if(node.render_source)
		look["render_source"] = node.render_source
	if(node.render_target)
		look["render_target"] = node.render_target
	read_position(node, look)
	read_filters(node, look)
	if(length(node.underlays))
		look["underlays"] = read_layers(node.underlays, depth + 1, use_handles)
	if(length(node.overlays))
		look["overlays"] = read_layers(node.overlays, depth + 1, use_handles)
	if(with_contents && (istype(node, /atom/movable) || isturf(node) || istype(node, /image)) && length(node.vis_contents))
		look["vis_contents"] = read_contents(node.vis_contents, depth + 1, use_handles)
	return look

/datum/likeness_look_maker/proc/read_position(image/node, list/look)
	if(node.pixel_x)
		look["pixel_x"] = node.pixel_x
	if(node.pixel_y)
		look["pixel_y"] = node.pixel_y
	if(node.pixel_w)
		look["pixel_w"] = node.pixel_w
	if(node.pixel_z)
		look["pixel_z"] = node.pixel_z
#if DM_VERSION >= 516 && !defined(OPENDREAM)
	if(node:icon_w)
		look["icon_w"] = node:icon_w
	if(node:icon_z)
		look["icon_z"] = node:icon_z
#endif
	var/matrix/turned = node.transform
	if(turned && (turned.a != 1 || turned.b || turned.c || turned.d || turned.e != 1 || turned.f))
		look["transform"] = numbers_of(turned)

/datum/likeness_look_maker/proc/numbers_of(matrix/turned)
	if(!turned)
		return null
	var/list/numbers = list(turned.a, turned.b, turned.c, turned.d, turned.e, turned.f)
	for(var/number in numbers)
		// A division by zero elsewhere must not cost the whole picture.
		if(!(abs(number) <= LIKENESS_LARGEST_NUMBER))
			likeness_warn("a transform holds [number], so pictures are drawn without it")
			return null
	return numbers

/datum/likeness_look_maker/proc/read_layers(list/layers, depth, use_handles)
	var/list/looks = list()
	for(var/overlay in layers)
		looks += list(use_handles ? handle_of(overlay, depth) : read(overlay, depth, FALSE))
	return looks

/datum/likeness_look_maker/proc/read_contents(list/shown, depth, use_handles)
	var/list/looks = list()
	for(var/atom/movable/thing as anything in shown)
		var/list/look = read(thing, depth, use_handles)
		look["dir"] = thing.dir
		look["vis_flags"] = thing.vis_flags
		looks += list(look)
	return looks

/// Each z-level of a stack has its own planes, lower than the last. Glow is only found on the top level's.
/datum/likeness_look_maker/proc/true_plane(plane)
#if defined(PLANE_RANGE) && defined(LOWEST_EVER_PLANE)
	while(plane < LOWEST_EVER_PLANE && plane >= -LIKENESS_FARTHEST_PLANE)
		plane += PLANE_RANGE
#endif
	return plane

/// A file of the game's source is named by its path. Any other is written out once, under its hash.
/datum/likeness_look_maker/proc/icon_name(source)
	var/resource = fcopy_rsc(source)
	var/path = icon_paths[resource]
	if(!path)
		path = "[resource]"
		var/static/regex/may_change = regex(@"^(tmp|data|config)[/\\]|^[/\\]|:|\.\.")
		if(!length(path) || may_change.Find(path) || !fexists(path))
			path = write_icon(resource)
		icon_paths[resource] = path
	if(portable && path != "[resource]")
		var/list/reply = likeness_decode(LIKENESS_CALL("likeness_inline_icon")(path))
		return reply["icon"]
	return path

/// md5() of a file in the resource cache can be wrong, so the library names it by the bytes that were written.
/datum/likeness_look_maker/proc/write_icon(resource)
	var/path = likeness_scratch_path()
	if(!fcopy(resource, path))
		throw EXCEPTION("Likeness: cannot copy the icon \"[resource]\" to [path]")
	var/reply = LIKENESS_CALL("likeness_keep_icon")(path)
	fdel(path)
	var/list/kept = likeness_decode(reply)
	return kept["path"]

/datum/likeness_look_maker/proc/read_filters(image/node, list/look)
	var/list/filter_looks = list()
	var/missed_any = FALSE
	// OpenDream's appearances have no such var.
	try
		for(var/effect in node.filters)
			var/list/arguments = read_filter(effect)
			if(arguments)
				filter_looks += list(arguments)
			else
				missed_any = TRUE
	catch
		missed_any = TRUE
	if(missed_any)
		likeness_warn("some filters cannot be read on this engine, so pictures are drawn without them")
	for(var/list/filter_look as anything in filter_looks)
		if(filter_look["icon"])
			filter_look["icon"] = icon_name(filter_look["icon"])
	if(length(filter_looks))
		look["filters"] = filter_looks

/// Reading an argument that a filter's type lacks is an error, so each type names its own.
/datum/likeness_look_maker/proc/read_filter(effect)
	var/list/arguments
	switch(effect:type)
		if("alpha")
			arguments = list("x" = effect:x, "y" = effect:y, "icon" = effect:icon, "render_source" = effect:render_source, "flags" = effect:flags)
		if("displace")
			arguments = list("x" = effect:x, "y" = effect:y, "icon" = effect:icon, "render_source" = effect:render_source, "size" = effect:size)
			// Not every version of BYOND need have this one.
			try
				arguments["flags"] = effect:flags
			catch
				arguments -= "flags"
		if("color")
			arguments = list("color" = effect:color, "space" = effect:space)
		if("layer")
			arguments = list("x" = effect:x, "y" = effect:y, "icon" = effect:icon, "render_source" = effect:render_source, "flags" = effect:flags, "color" = effect:color, "transform" = numbers_of(effect:transform), "blend_mode" = effect:blend_mode)
		if("outline")
			arguments = list("size" = effect:size, "color" = effect:color, "flags" = effect:flags)
		if("drop_shadow")
			arguments = list("x" = effect:x, "y" = effect:y, "size" = effect:size, "offset" = effect:offset, "color" = effect:color)
		if("blur")
			arguments = list("size" = effect:size)
		if("bloom")
			arguments = list("threshold" = effect:threshold, "size" = effect:size, "offset" = effect:offset, "alpha" = effect:alpha)
		if("motion_blur")
			arguments = list("x" = effect:x, "y" = effect:y)
		if("angular_blur", "radial_blur")
			arguments = list("x" = effect:x, "y" = effect:y, "size" = effect:size)
		if("rays")
			arguments = list("x" = effect:x, "y" = effect:y, "size" = effect:size, "color" = effect:color, "offset" = effect:offset, "density" = effect:density, "threshold" = effect:threshold, "factor" = effect:factor, "flags" = effect:flags)
		if("ripple")
			arguments = list("x" = effect:x, "y" = effect:y, "size" = effect:size, "repeat" = effect:repeat, "radius" = effect:radius, "falloff" = effect:falloff, "flags" = effect:flags)
		if("wave")
			arguments = list("x" = effect:x, "y" = effect:y, "size" = effect:size, "offset" = effect:offset, "flags" = effect:flags)
		else
			return null
	arguments["type"] = effect:type
	return arguments

#undef LIKENESS_HANDLES_A_GENERATION
#undef LIKENESS_ICONS_REMEMBERED
#undef LIKENESS_DEEPEST_LOOK
#undef LIKENESS_FARTHEST_PLANE
#undef LIKENESS_LARGEST_NUMBER
