// The jobs of `likeness spawn` and `likeness gallery`, for every family (docs/adapters.md).

// In tenths of a second.
#define LIKENESS_SETTLING_TIME 5

/datum/likeness_adapter
	// What spawn_type() stands things on.
	var/floor_type
	var/turf/spawn_tile
	var/list/spawn_warnings

// What is being initialised, and whether one of the procs that do so has failed.
/var/likeness_subject
/var/likeness_subject_failed

// Errors reach us with their stacks, so the game need not log them. One in a helper is ordinary.
/world/Error(exception/error, source)
	if(source == likeness_subject && (caller.name in list("New", "Initialize", "initialize")))
		likeness_subject_failed = TRUE

// Stands in for open() when the world is only for spawning.
/datum/likeness_adapter/proc/start_spawning()
	. = start()
	if(refusal != LIKENESS_NO_START)
		return
	refusal = null
	spawn_warnings = list()
	#if defined(/atom/proc/Initialize)
	spawn_warnings += "no adapter knows how to start this game, so Initialize() may not have been called"
	#endif
	likeness_subject = world
	call_new(world)
	return !likeness_subject_failed || null

// New() may sleep for as long as the thing lasts.
/datum/likeness_adapter/proc/call_new(datum/thing, ...)
	set waitfor = FALSE
	thing.New(arglist(args.Copy(2)))

// The types that can be spawned, each with those below it.
/datum/likeness_adapter/proc/spawnable_types()
	return list(/obj, /mob, /turf, /atom/movable) + (outfit_type || list())

// Does once what every spawn_type() of this job's kind would do first.
/datum/likeness_adapter/proc/prepare_spawning(list/job)
	if(!spawn_tile)
		make_room()
	if(!wearer && (job["worn"] || is_outfit(text2path(job["type"]))))
		make_wearer(job["species"])
		sleep(LIKENESS_SETTLING_TIME)
	return TRUE

// A floor with power and gravity, so that machines are on and nothing floats.
/datum/likeness_adapter/proc/make_room()
	world.maxx = max(world.maxx, 7)
	world.maxy = max(world.maxy, 7)
	world.maxz = max(world.maxz, 1)
	spawn_tile = locate(4, 4, 1)
	var/area/room = new
	var/list/settings = list("requires_power" = FALSE, "always_unpowered" = FALSE, "power_equip" = TRUE, "power_light" = TRUE, "power_environ" = TRUE, "has_gravity" = TRUE, "default_gravity" = TRUE)
	for(var/name in settings)
		if(name in room.vars)
			room.vars[name] = settings[name]
	for(var/turf/tile in block(locate(2, 2, 1), locate(6, 6, 1)))
		room.contents += tile
		if(floor_type)
			new floor_type(tile)
	sleep(LIKENESS_SETTLING_TIME)

// Given list("type" = its path, "source" = the file that declares it, "vars" = list(name = text), "species",
// "worn"), gives list("look", "name", "desc", "warnings"). In place of a look it may give "adult" = TRUE, or
// "failure" = why the declared appearance must do.
/datum/likeness_adapter/proc/spawn_type(list/job)
	var/path = text2path(job["type"])
	if(is_accessory(path))
		return accessory_look(job)
	if(is_adult(path, job["source"]))
		return list("adult" = TRUE)
	prepare_spawning(job)
	if(refusal)
		return
	spawn_warnings = spawn_warnings?.Copy() || list()
	rand_seed(1)
	var/atom/thing = initialize_new(path, job["vars"])
	var/atom/shown = thing
	if(is_outfit(path))
		shown = wearer
		equip_outfit(thing)
	else if(likeness_subject_failed)
		return list("failure" = "it failed as it was initialised")
	else if(is_deleted(thing))
		return list("failure" = "it deletes itself as it is initialised")
	else if(job["worn"])
		shown = wearer
		put_on_uniform(thing)
		if(!wear(thing))
			spawn_warnings += "it can be neither worn nor held"
	else if(job["species"])
		set_species(thing, job["species"])
	. = list("look" = shown.appearance, "warnings" = spawn_warnings)
	for(var/name in list("name", "desc"))
		.[name] = (name in thing.vars) ? thing.vars[name] : null
	// Older games finish a thing in a spawn() block. One that is gone by then keeps its first look.
	sleep(LIKENESS_SETTLING_TIME)
	if(!is_deleted(thing))
		finish_drawing(shown)
		.["look"] = shown

// The same for a game that has not started, or a type that failed.
/datum/likeness_adapter/proc/declared_look(list/job)
	var/atom/path = text2path(job["type"])
	if(is_adult(path, job["source"]))
		return list("adult" = TRUE)
	var/mutable_appearance/look = new(path)
	look.dir = initial(path.dir)
	var/list/changes = job["vars"]
	for(var/name in changes)
		if(name in look.vars)
			set_typed_var(look, name, changes[name])
	return list("look" = look, "name" = look.name, "desc" = look.desc)

// As a map does, it sets the vars before New().
/datum/likeness_adapter/proc/initialize_new(path, list/changes)
	var/list/place = ispath(path, /atom) ? list(spawn_tile) : list()
	var/datum/thing = __allocate(path, spawn_tile)
	for(var/name in changes)
		set_typed_var(thing, name, changes[name])
	likeness_subject = thing
	likeness_subject_failed = FALSE
	call_new(arglist(list(thing) + place))
	return thing

/datum/likeness_adapter/proc/set_typed_var(datum/thing, name, text)
	try
		thing.vars[name] = typed_value(text, thing.vars[name])
	catch(var/exception/error)
		refuse("[name] cannot be [text]: [error.name]")

// A value as someone typed it. A var that holds text takes digits as text.
/datum/likeness_adapter/proc/typed_value(text, old_value)
	var/static/list/words = list("TRUE" = TRUE, "FALSE" = FALSE, "NORTH" = NORTH, "SOUTH" = SOUTH, "EAST" = EAST, "WEST" = WEST, "NORTHEAST" = NORTHEAST, "NORTHWEST" = NORTHWEST, "SOUTHEAST" = SOUTHEAST, "SOUTHWEST" = SOUTHWEST)
	var/first = copytext(text, 1, 2)
	if(first == "'" && length(text) > 2 && copytext(text, -1) == "'")
		return file(copytext(text, 2, -1))
	if(istext(old_value) && first != "\"" && first != "\[" && text != "null")
		return text
	if(first == "/")
		if(!text2path(text))
			refuse("this game has no type [text]")
		return text2path(text)
	if(uppertext(text) in words)
		return words[uppertext(text)]
	try
		return json_decode(text)
	catch
		return isfile(old_value) ? file(text) : text

// Games keep adult content in folders of its own.
/datum/likeness_adapter/proc/is_adult(atom/path, source)
	#if LIKENESS_ADULT_CONTENT
	return FALSE
	#else
	var/static/regex/folder = regex(@"lewd|genital|(^|[/_])erp[/_.]", "i")
	return folder.Find(source) || (ispath(path, /atom) && folder.Find("[initial(path.icon)]"))
	#endif

/datum/likeness_adapter/proc/is_deleted(datum/thing)
	#if defined(/datum/var/gc_destroyed)
	return !thing || thing.gc_destroyed
	#else
	return !thing
	#endif

// Does what the game's loop would do to it before it is next seen.
/datum/likeness_adapter/proc/finish_drawing(atom/thing)
	#if defined(/datum/controller/subsystem/overlays/var/queue) && defined(COMPILE_OVERLAYS)
	for(var/atom/queued in SSoverlays.queue + thing)
		COMPILE_OVERLAYS(queued)
	#endif
	return

// Older families keep their lists of names in config/, where they cannot be read, and loop until they pick one.
#if !defined(LIKENESS_TGSTATION) && !defined(LIKENESS_NO_FAMILY) && defined(/proc/file2list)
/proc/file2list(filename)
	return findtext("[filename]", "config/names/") ? list("Alex", "Robin", "Sam") : ..()
#endif

#undef LIKENESS_SETTLING_TIME
