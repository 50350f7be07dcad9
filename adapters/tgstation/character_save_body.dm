// A character's markings and augments, in a game that has them.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_save/proc/set_markings()
	#ifdef LIKENESS_MARKINGS
	var/list/zones = character["body_markings"]
	var/list/saved_zones = list()
	for(var/zone in zones)
		var/list/saved = list()
		for(var/choice in zones[zone])
			var/list/details = islist(choice) ? choice : list("id" = choice)
			var/datum/body_marking/marking = find_marking(details["id"], zone)
			if(marking)
				var/color = likeness_colors(details["color"])?[1] || marking.get_default_color(color_features(), species)
				saved[marking.name] = list(color, !!details["emissive"])
			else
				skip("body_markings", details["id"])
		saved_zones[zone] = saved
	data["body_markings"] = saved_zones

/datum/likeness_save/proc/find_marking(id, zone)
	var/datum/body_marking/by_id = likeness_path("/datum/[id]")
	var/name = ispath(by_id, /datum/body_marking) ? initial(by_id.name) : id
	for(var/candidate in (GLOB.body_markings[name] ? null : GLOB.body_markings_per_limb[zone]))
		if(lowertext(candidate) == lowertext(name))
			name = candidate
	return GLOB.body_markings[name]
	#else
	if(length(character["body_markings"]))
		skipped += list("body_markings: the game has none")
	#endif

/datum/likeness_save/proc/set_augments()
	#ifdef LIKENESS_AUGMENTS
	var/list/augments = character["augments"]
	var/list/styles = character["augment_limb_styles"]
	data["augments"] = list()
	data["augment_limb_styles"] = list()
	for(var/slot in augments)
		var/path = find_augment(augments[slot], slot)
		var/datum/augment_item/augment = path && GLOB.augment_items[path]
		if(augment)
			data["augments"][augment.slot] = "[path]"
		else
			skip("augments", augments[slot])
	for(var/slot in styles)
		var/name = find_style(styles[slot])
		if(name)
			data["augment_limb_styles"][slot] = name
		else
			skip("augment_limb_styles", styles[slot])

// A game lists each augment under its own type, or under that of the limb or organ which it gives.
/datum/likeness_save/proc/find_augment(id, slot)
	var/wanted = likeness_path(id)
	if(wanted && GLOB.augment_items[wanted])
		return wanted
	for(var/path in GLOB.augment_items)
		var/datum/augment_item/augment = GLOB.augment_items[path]
		if(wanted ? (augment.type == wanted || augment.path == wanted) : lowertext(augment.name) == lowertext(id))
			if(!. || lowertext(augment.slot) == lowertext(slot))
				. = path

/datum/likeness_save/proc/find_style(id)
	if(GLOB.robotic_styles_list["[id]"])
		return id
	var/wanted = likeness_path("/datum/[id]")
	for(var/name in GLOB.robotic_styles_list)
		var/datum/style = GLOB.robotic_styles_list[name]
		if(lowertext(name) == lowertext(id) || (istype(style) && style.type == wanted))
			return name
	#else
	if(length(character["augments"]))
		skipped += list("augments: the game has none")
	#endif

#endif
