// Starts as much of a tgstation as atoms need: no map, no database and no game loop.
#ifdef LIKENESS_TGSTATION

/world
	maxx = 7
	maxy = 7
	maxz = 1

/datum/likeness_adapter/start()
	Master.current_ticklimit = INFINITY
	#if defined(/proc/make_datum_references_lists)
	// Newer games do this as they make GLOB.
	if(!length(GLOB.species_list))
		make_datum_references_lists()
	#endif
	#if defined(/datum/controller/global_vars/var/revdata)
	GLOB.revdata ||= new
	#endif
	load_config()
	start_mapping()
	// It only renews the map editor's icons, slowly, though others depend on it.
	var/datum/controller/subsystem/previews = find_subsystem("SSgreyscale_previews")
	previews?.initialized = TRUE
	for(var/name in needed_subsystems())
		start_subsystem(name)
	return TRUE

// In order. A game need not have them all.
/datum/likeness_adapter/proc/needed_subsystems()
	return list("SSgreyscale", "SSsounds", "SSlanguage", "SSaccessories", "SSmaterials", "SSreagents", "SSid_access", "SSjob", "SSquirks", "SSpersonalities", "SSoverlays", "SSatoms")

// By the name of its global var. Null if the game has none.
/datum/likeness_adapter/proc/find_subsystem(name)
	return (name in global.vars) ? global.vars[name] : null

/datum/likeness_adapter/proc/start_subsystem(name)
	start_with_dependencies(find_subsystem(name), list())

/datum/likeness_adapter/proc/start_with_dependencies(datum/controller/subsystem/subsystem, list/seen)
	if(!subsystem || subsystem.initialized || (subsystem in seen))
		return
	seen += subsystem
	#if defined(/datum/controller/subsystem/var/dependencies)
	// This is how a fork says that one of its own is needed.
	for(var/datum/controller/subsystem/other as anything in Master.subsystems)
		if(other.type in subsystem.dependencies)
			start_with_dependencies(other, seen)
	#endif
	subsystem.Initialize()
	subsystem.initialized ||= TRUE

/datum/likeness_adapter/proc/load_config()
	config.Load()
	for(var/name in splittext(LIKENESS_READABLE_CONFIGS, " "))
		if(fexists("config/[name]"))
			config.LoadEntries(name)
	#if !LIKENESS_ADULT_CONTENT
	allow_adult_content(FALSE)
	#endif

/datum/likeness_adapter/proc/allow_adult_content(is_allowed)
	for(var/name in list("disable_erp_preferences", "disable_lewd_items"))
		var/datum/config_entry/entry = config.entries[name]
		entry?.config_entry_value = !is_allowed

#if defined(/datum/greyscale_config/var/icon_cache)
/datum/likeness_adapter/keeps_icon(path)
	for(var/name in SSgreyscale.configurations)
		var/datum/greyscale_config/configuration = SSgreyscale.configurations[name]
		if(!cmptext("[configuration.icon_file]", path))
			continue
		if(length(configuration.icon_cache))
			return 1
		#if defined(/datum/controller/subsystem/processing/greyscale/var/gags_cache)
		// What rust-g drew is kept here, under the end of its config's path and then its colours.
		var/stem = replacetext(copytext(name, length("/datum/greyscale_config/") + 1), "/", "-")
		for(var/key in SSgreyscale.gags_cache)
			if(findtext(key, "[stem]-#") == 1)
				return 1
		#endif
	return 0
#endif

// Mapping makes the tables of planes and then loads the station, so it is stopped between the two.
/datum/likeness_adapter/proc/start_mapping()
	try
		SSmapping.Initialize()
	catch(var/thrown)
		if(thrown != SSmapping)
			world.log << "Mapping stopped early: [thrown]"
	SSmapping.InitializeDefaultZLevels()
	SSmapping.initialized = TRUE
	#if defined(/datum/controller/subsystem/mobs/proc/MaxZChanged)
	SSmobs.MaxZChanged()
	#endif

/datum/controller/subsystem/mapping/loadWorld()
	throw src

// Nothing is heard, so the disk is not searched for sounds.
#if defined(/datum/controller/subsystem/sounds/proc/find_all_available_sounds)
/datum/controller/subsystem/sounds/find_all_available_sounds()
	all_sounds = list()
#endif

#endif
