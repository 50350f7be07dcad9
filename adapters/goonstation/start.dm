// Starts as much of Goonstation as atoms need. Its globals do most of that.
#if !defined(LIKENESS_NO_FAMILY) && defined(/datum/preMapLoad) && defined(/datum/mutantrace)

/datum/likeness_adapter
	floor_type = /turf/simulated/floor

/world
	maxx = 7
	maxy = 7
	maxz = 1

/datum/likeness_adapter/start()
	delete_queue ||= new /datum/dynamicQueue(100)
	return TRUE

#if defined(/proc/hash_image)
// The game also hands it the list of what a human holds.
/proc/hash_image(image)
	return islist(image) ? "[rand()]" : ..()
#endif

/datum/likeness_adapter/is_deleted(datum/thing)
	return !thing || thing.disposed

/datum/likeness_adapter/finish_drawing(mob/living/carbon/human/human)
	if(istype(human))
		human.update_body()
		human.update_face()
		human.update_clothing()

/datum/likeness_adapter/wear(obj/item/item)
	var/mob/living/carbon/human/human = wearer
	if(!istype(item))
		return FALSE
	for(var/slot in list(human.slot_w_uniform, human.slot_wear_suit, human.slot_head, human.slot_wear_mask, human.slot_glasses, human.slot_gloves, human.slot_shoes, human.slot_ears, human.slot_back, human.slot_r_hand))
		if(human.equip_if_possible(item, slot))
			return TRUE
	return FALSE

/datum/likeness_adapter/species_types()
	. = list()
	for(var/path in typesof(/datum/mutantrace) - /datum/mutantrace)
		var/datum/mutantrace/race = path
		if(initial(race.name) && !.[lowertext(initial(race.name))])
			.[lowertext(initial(race.name))] = path

/datum/likeness_adapter/change_species(mob/living/carbon/human/human, race)
	if(!istype(human))
		return FALSE
	human.set_mutantrace(race)
	return TRUE

#endif
