// The human that spawn_type() puts outfits and items on. The defaults suit most of Space Station 13's families.

/datum/likeness_adapter
	var/outfit_type
	var/wearer_type
	var/accessory_type
	var/mob/wearer

#if defined(/datum/outfit/proc/equip)
/datum/likeness_adapter/outfit_type = /datum/outfit
#endif

#if defined(/mob/living/carbon/human/dummy/consistent)
/datum/likeness_adapter/wearer_type = /mob/living/carbon/human/dummy/consistent
#elif defined(/mob/living/carbon/human)
/datum/likeness_adapter/wearer_type = /mob/living/carbon/human
#endif

/datum/likeness_adapter/proc/is_outfit(path)
	return outfit_type && ispath(path, outfit_type)

/datum/likeness_adapter/proc/make_wearer(species)
	if(!wearer_type)
		return refuse("this game's adapter has nobody to wear things")
	rand_seed(1)
	wearer = new wearer_type(spawn_tile)
	if(species)
		set_species(wearer, species)
	#if defined(/mob/living/carbon/human/consistent)
	if(likeness_distorts_height(wearer))
		wearer = new /mob/living/carbon/human/consistent(spawn_tile)
		if(species)
			set_species(wearer, species)
	#endif

// To save time, a dummy's height is one filter over the whole of it. Its map ends at the tile's edge, so it cuts
// tall hair, and repeats what a hat has above the tile. A real human moves those whole.
/proc/likeness_distorts_height(mob/body)
	#if defined(HUMAN_HEIGHT_MEDIUM) && defined(/mob/living/carbon/human/proc/apply_height_filters)
	var/mob/living/carbon/human/dummy/dummy = body
	#if defined(/mob/living/carbon/human/proc/get_mob_height)
	return istype(dummy) && dummy.get_mob_height() != HUMAN_HEIGHT_MEDIUM
	#elif defined(/mob/living/carbon/human/var/mob_height)
	return istype(dummy) && dummy.mob_height != HUMAN_HEIGHT_MEDIUM
	#endif
	#endif

/datum/likeness_adapter/proc/equip_outfit(outfit)
	call(outfit, "equip")(wearer, TRUE)

// A plain one, to go under anything but another uniform.
/datum/likeness_adapter/proc/put_on_uniform(obj/item)
	#if defined(/obj/item/clothing/under/color/grey)
	if(!istype(item, /obj/item/clothing/under))
		wear(new /obj/item/clothing/under/color/grey(spawn_tile))
	#endif
	return

// False if the wearer can neither put it on nor hold it.
/datum/likeness_adapter/proc/wear(obj/item)
	#if defined(/mob/proc/equip_to_appropriate_slot) && defined(/mob/proc/put_in_hands)
	return istype(item, /obj/item) && (wearer.equip_to_appropriate_slot(item) || wearer.put_in_hands(item))
	#else
	return FALSE
	#endif

// Each species' type, by the word that the game has for it.
/datum/likeness_adapter/proc/species_types()
	. = list()
	#if defined(/datum/species)
	for(var/path in typesof(/datum/species) - /datum/species)
		var/datum/species/species = path
		#if defined(/datum/species/var/id)
		var/word = initial(species.id) || initial(species.name)
		#else
		var/word = initial(species.name)
		#endif
		if(word && !.[lowertext(word)])
			.[lowertext(word)] = path
	#endif

// `wanted` is a species' id, name or path.
/datum/likeness_adapter/proc/set_species(mob/human, wanted)
	var/list/known = species_types()
	var/found = known[lowertext(wanted)]
	for(var/word in known)
		var/obj/species = known[word]
		if(!found && ("[species]" == wanted || lowertext(initial(species.name)) == lowertext(wanted)))
			found = species
	if(!found)
		return refuse("this game has no species \"[wanted]\"; it has [length(known) ? jointext(known, ", ") : "none"]")
	if(!change_species(human, found))
		refuse("[human.type] has no species; only a human, an outfit or a worn item takes one")

// False unless it is a human.
/datum/likeness_adapter/proc/change_species(mob/human, species)
	if(!istype(human, text2path("/mob/living/carbon/human")))
		return FALSE
	call(human, "set_species")(species)
	return TRUE

/datum/likeness_adapter/proc/is_accessory(path)
	return accessory_type && ispath(path, accessory_type)

// Gives what spawn_type() does, for a type below accessory_type.
/datum/likeness_adapter/proc/accessory_look(list/job)
	return

// What `likeness diff` draws besides types: each species, and all that is below "wearable" or "accessory".
/datum/likeness_adapter/proc/describe_wearer()
	return list("wearer" = "[wearer_type]", "wearable" = "/obj/item", "accessory" = "[accessory_type]", "species" = species_types())
