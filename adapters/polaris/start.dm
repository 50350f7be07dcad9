// Starts as much of Polaris, or a fork such as VOREStation, as atoms need. Its globals do most of that.
#if !defined(LIKENESS_NO_FAMILY) && defined(/datum/global_init) && defined(/decl/hierarchy/outfit) && defined(/datum/controller/subsystem/atoms)

/datum/likeness_adapter
	floor_type = /turf/simulated/floor/tiled
	outfit_type = /decl/hierarchy/outfit

/world
	maxx = 7
	maxy = 7
	maxz = 1

/datum/likeness_adapter/start()
	Master.current_ticklimit = INFINITY
	#if defined(/var/plant_controller)
	plant_controller = new
	#endif
	#if defined(/var/radio_controller)
	radio_controller ||= new
	#endif
	for(var/name in list("populate_material_list", "populate_frame_types", "populate_flooring_types", "populate_robolimb_list", "init_outfit_decls"))
		var/setup = text2path("/proc/[name]")
		if(setup)
			call(setup)()
	#if defined(/datum/controller/occupations/proc/SetupOccupations)
	job_master ||= new
	job_master.SetupOccupations()
	#endif
	SSatoms.Initialize()
	return TRUE

#if defined(/var/ai_names) && defined(/mob/living/silicon/ai)
// A proc's static makes an AI before the names are read, and it loops until it has picked one.
/mob/living/silicon/ai/New()
	ai_names ||= list("AI")
	return ..()
#endif

/datum/likeness_adapter/equip_outfit(decl/hierarchy/outfit/outfit)
	outfit.equip(wearer)

// This family knows a species by its name.
/datum/likeness_adapter/change_species(mob/human, datum/species/species)
	return ..(human, initial(species.name))

#endif
