// Starts as much of Paradise as atoms need.
#if !defined(LIKENESS_NO_FAMILY) && !defined(LIKENESS_TGSTATION) && defined(/proc/makeDatumRefLists) && defined(/datum/zlev_manager)

/datum/likeness_adapter
	floor_type = /turf/simulated/floor/plasteel

/world
	maxx = 7
	maxy = 7
	maxz = 1

/datum/likeness_adapter/start()
	Master.current_ticklimit = INFINITY
	config = new /datum/configuration
	makeDatumRefLists()
	GLOB.space_manager.initialize()
	for(var/datum/controller/subsystem/subsystem in list(SSjobs, SSatoms, SSoverlays))
		subsystem.Initialize()
	return TRUE

// A human drops its icon, which is for the map editor, but not its state.
/datum/likeness_adapter/finish_drawing(atom/thing)
	..()
	if(!thing.icon && ishuman(thing))
		thing.icon_state = null

#endif
