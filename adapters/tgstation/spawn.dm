// What a tgstation needs, beyond its start-up, for any atom to initialise.
#ifdef LIKENESS_TGSTATION

#if defined(/turf/open/floor/iron)
/datum/likeness_adapter/floor_type = /turf/open/floor/iron
#elif defined(/turf/open/floor/plasteel)
/datum/likeness_adapter/floor_type = /turf/open/floor/plasteel
#endif

/datum/likeness_adapter/make_room()
	for(var/name in list("SSai_movement", "SSai_behaviors", "SSai_controllers", "SSspatial_grid"))
		start_subsystem(name)
	#if defined(/datum/controller/subsystem/ai_controllers/proc/on_max_z_changed)
	SSai_controllers.on_max_z_changed()
	#endif
	return ..()

#if defined(/atom/proc/smooth_icon) && defined(SMOOTH_QUEUED)
// Some things, such as a false wall, have no state until they are smoothed.
/datum/likeness_adapter/finish_drawing(atom/thing)
	if(thing.smoothing_flags & SMOOTH_QUEUED)
		thing.smooth_icon()
	return ..()
#endif

#if defined(/datum/species/proc/prepare_human_for_preview)
// The colours and parts that the game's own list of species shows it with.
/datum/likeness_adapter/change_species(mob/living/carbon/human/human, species)
	. = ..()
	if(.)
		human.dna.species.prepare_human_for_preview(human)
		human.regenerate_icons()
#endif

#if defined(ITEM_SLOT_ICLOTHING) && defined(/mob/living/carbon/human/proc/equip_to_slot)
// The game's own rules would put most tools on the belt or in a pocket.
/datum/likeness_adapter/wear(obj/item/item)
	var/mob/living/carbon/human/human = wearer
	if(!istype(item))
		return FALSE
	#if defined(/obj/item/clothing/under/proc/attach_accessory)
	var/obj/item/clothing/under/uniform = human.get_item_by_slot(ITEM_SLOT_ICLOTHING)
	if(istype(item, /obj/item/clothing/accessory) && uniform?.attach_accessory(item))
		human.regenerate_icons()
		return TRUE
	#endif
	var/list/slots = list(ITEM_SLOT_ICLOTHING, ITEM_SLOT_OCLOTHING, ITEM_SLOT_HEAD, ITEM_SLOT_MASK, ITEM_SLOT_NECK, ITEM_SLOT_EYES, ITEM_SLOT_GLOVES, ITEM_SLOT_FEET, ITEM_SLOT_EARS, ITEM_SLOT_BACK)
	if(istype(item, text2path("/obj/item/storage")) || istype(item, /obj/item/clothing))
		slots += ITEM_SLOT_BELT
	for(var/slot in slots)
		if(item.slot_flags & slot)
			human.equip_to_slot(item, slot, TRUE)
			return TRUE
	return human.put_in_hands(item)
#endif

#endif
