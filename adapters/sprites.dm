// The jobs of `likeness wardrobe check --game`, for every family (docs/checks.md). Each is given
// list("type" = its path, "source" = the file that declares it), and gives the `sprites` that it noted.

/datum/likeness_adapter/var/list/sprites

// `test` is "state"; "turning" if it must also turn, unless it is blank; "worn" if it must turn and have pixels; "word"
// if `state` need only be part of a state's name; "unmade" if the game failed to make an icon from this one;
// or "lacking" for the species report. A fault is put at the line of `state_var` or `icon_var`.
/datum/likeness_adapter/proc/note_sprite(use, icon, state, state_var, icon_var, test = "state", name)
	if(test == "lacking" || (isicon(icon) && istext(state) && state != ""))
		sprites += list(list("use" = use, "icon" = icon, "state" = state, "state_var" = state_var, "icon_var" = icon_var, "test" = test, "name" = name))

// Gives the types to check, each with those below it.
/datum/likeness_adapter/proc/prepare_check()
	make_room()
	sprites = list()
	return list("/obj", "/mob")

/datum/likeness_adapter/proc/prepare_species_report()
	refuse("this game's adapter has no species report")

/datum/likeness_adapter/proc/lacking_sprites(list/job)
	return sprites

/datum/likeness_adapter/proc/is_checked(datum/path, source)
	#if defined(/datum/var/abstract_type)
	if(initial(path.abstract_type) == path)
		return FALSE
	#endif
	return !is_adult(path, source)

// What a map editor or a vending machine shows, without making one.
/datum/likeness_adapter/proc/declared_sprites(list/job)
	var/path = text2path(job["type"])
	if(is_checked(path, job["source"]))
		note_declared(path)
	return sprites

/datum/likeness_adapter/proc/note_declared(atom/path)
	note_sprite("icon", initial(path.icon), initial(path.icon_state), "icon_state", "icon")

// What one shows once it is made.
/datum/likeness_adapter/proc/used_sprites(list/job)
	var/atom/path = text2path(job["type"])
	if(!is_checked(path, job["source"]))
		return sprites
	var/atom/thing = ispath(path, /atom) && make_to_check(path)
	if(thing)
		note_used(thing)
	// The declared state need not be in the declared icon if the game swaps that for another.
	if(!thing || thing.icon == initial(path.icon))
		note_declared(path)
	return sprites

/datum/likeness_adapter/proc/make_to_check(path)
	rand_seed(1)
	var/atom/thing = initialize_new(path)
	return likeness_subject_failed || is_deleted(thing) ? null : thing

// The game's loop picks such a thing's state later.
/datum/likeness_adapter/proc/follows_neighbours(atom/thing)
	return istype(thing, text2path("/obj/machinery/atmospherics/pipe")) || (("smoothing_flags" in thing.vars) && thing.vars["smoothing_flags"])

/datum/likeness_adapter/proc/note_used(atom/thing)
	if(follows_neighbours(thing))
		return
	finish_drawing(thing)
	// Otherwise it is meant to be unseen, or waits for its maker to give it a state, and has only an ending.
	if(initial(thing.icon_state) || !findtext(thing.icon_state, regex(@"^[-_]")))
		note_sprite("icon", thing.icon, thing.icon_state, "icon_state", "icon")
	for(var/image/overlay as anything in seen_overlays(thing))
		var/state_var = var_behind(thing, overlay)
		if(state_var)
			note_sprite("overlay", overlay.icon || thing.icon, overlay.icon_state, state_var)

// The other planes hold glows and their blockers.
/datum/likeness_adapter/proc/seen_overlays(image/owner)
	. = list()
	for(var/image/overlay as anything in owner.overlays)
		if(overlay.plane == FLOAT_PLANE || overlay.plane == owner.plane)
			. += overlay

// The var that names an overlay's state, such as a computer's icon_screen. An overlay whose name is put together,
// such as a bottle's filling or a tail's back, often need not exist.
/datum/likeness_adapter/proc/var_behind(atom/thing, image/overlay)
	if(!overlay.icon_state)
		return
	for(var/name in thing.vars)
		if(name != "icon_state" && name != "name" && thing.vars[name] == overlay.icon_state)
			return name
