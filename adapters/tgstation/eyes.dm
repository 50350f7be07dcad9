// eye_style: one species' eyes on another, or none. A game's save has no place for it.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_eyes
	var/state
	var/file
	var/is_colored = TRUE

// Games have kept these on the organ, on the head and on the species. `state` stays null if it shows no eyes.
/datum/likeness_eyes/New(datum/species/species)
	if(!species)
		return
	#if defined(/datum/species/var/mutanteyes)
	var/organ = species.mutanteyes
	state = organ ? initial(organ:eye_icon_state) : null
	#endif
	#if defined(/obj/item/organ/eyes/var/eye_icon)
	file = organ ? initial(organ:eye_icon) : null
	#endif
	#if defined(/datum/species/var/eyes_icon)
	file = species.eyes_icon || file
	#endif
	#if defined(/obj/item/bodypart/head/var/eyes_icon) || defined(HEAD_EYESPRITES)
	var/obj/item/bodypart/head/head = species.bodypart_overrides[BODY_ZONE_HEAD]
	#endif
	#if defined(/obj/item/bodypart/head/var/eyes_icon)
	file = (head && initial(head.eyes_icon)) || file
	#endif
	#if defined(HEAD_EYESPRITES)
	var/flags = head ? initial(head.head_flags) : NONE
	state = flags & HEAD_EYESPRITES ? state : null
	is_colored = !!(flags & HEAD_EYECOLOR)
	#elif defined(NOEYESPRITES)
	state = (NOEYESPRITES in species.species_traits) ? null : state
	is_colored = (EYECOLOR in species.species_traits)
	#endif
	if(lowertext(state) == "none")
		state = null

/datum/likeness_eyes/proc/put_on(mob/living/carbon/human/body, obj/item/organ/organ)
	organ.vars["eye_icon_state"] = state
	#if defined(/obj/item/organ/eyes/var/eye_icon)
	organ.vars["eye_icon"] = file
	#endif
	#if defined(/datum/species/var/eyes_icon)
	body.dna.species.eyes_icon = file
	#endif
	#if defined(HEAD_EYESPRITES)
	var/obj/item/bodypart/head/head = body.get_bodypart(BODY_ZONE_HEAD)
	if(head)
		head.head_flags &= ~(HEAD_EYESPRITES | HEAD_EYECOLOR)
		head.head_flags |= (state ? HEAD_EYESPRITES : NONE) | (is_colored ? HEAD_EYECOLOR : NONE)
	#elif defined(NOEYESPRITES)
	var/list/traits = body.dna.species.species_traits - list(NOEYESPRITES, EYECOLOR)
	body.dna.species.species_traits = traits + (state ? list() : list(NOEYESPRITES)) + (is_colored ? list(EYECOLOR) : list())
	#endif
	body.update_body()
	#if defined(/mob/living/proc/update_eyes)
	body.update_eyes()
	#endif

/proc/likeness_eye_organ(mob/living/carbon/human/body)
	#if defined(/mob/living/carbon/var/organs_slot)
	return body.organs_slot[ORGAN_SLOT_EYES]
	#else
	return body.internal_organs_slot[ORGAN_SLOT_EYES]
	#endif

// Eyes that are an implant stay as they are.
/datum/likeness_adapter/proc/set_eye_style(style)
	var/species_type = istext(style) ? GLOB.species_list[style] : null
	if(!species_type && lowertext(style) != "none")
		return
	var/organ = likeness_eye_organ(mannequin)
	if(!organ)
		return species_type && warn("eye_style", "this body has no eyes")
	if(!label_implant(organ))
		var/datum/likeness_eyes/eyes = new(species_type && likeness_species(species_type))
		eyes.put_on(mannequin, organ)

// Species with the same eyes share the entry of the first.
/datum/likeness_listing/proc/list_eyes()
	var/list/colors = list(adapter.blank_save["eye_color"] || "#000000", 1)
	add("eyes", "own", "Own eyes")["colors"] = colors
	var/list/by_look = list()
	for(var/id in list(species_facts[1]) | GLOB.species_list)
		var/datum/species/species = istext(id) ? likeness_species(GLOB.species_list[id]) : null
		var/datum/likeness_eyes/eyes = new(species)
		if(!eyes.state)
			continue
		var/look = "[eyes.file] [eyes.state] [eyes.is_colored]"
		if(by_look[look])
			by_look[look]["other_ids"] += list(id)
			continue
		by_look[look] = add("eyes", id, species.name)
		if(eyes.is_colored)
			by_look[look]["colors"] = colors

#endif
