// Markings and augments, in a game that has them.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_listing/proc/list_markings()
	#ifdef LIKENESS_MARKINGS
	var/list/ids = list()
	var/list/color_names = likeness_color_names()
	for(var/zone in list("head", "chest", "l_arm", "l_hand", "r_arm", "r_hand", "l_leg", "r_leg"))
		for(var/name in GLOB.body_markings_per_limb[zone])
			var/datum/body_marking/marking = GLOB.body_markings[name]
			if(!ids[name])
				ids[name] = add("markings", likeness_path_within(marking.type, /datum), name)
				ids[name]["colors"] = list(likeness_default_color(marking.get_default_color(color_names, null)))
			ids[name]["zones"] += list(zone)
	#if defined(/datum/body_marking_set/var/body_marking_list) && defined(/datum/controller/global_vars/var/body_marking_sets)
	for(var/name in GLOB.body_marking_sets)
		var/datum/body_marking_set/marking_set = GLOB.body_marking_sets[name]
		var/list/markings = list()
		for(var/marking_name in marking_set.body_marking_list)
			if(ids[marking_name])
				markings |= ids[marking_name]["id"]
		if(length(markings))
			add("marking_sets", likeness_path_within(marking_set.type, /datum), name)["markings"] = markings
	#endif
	#endif

/datum/likeness_listing/proc/list_augments()
	#ifdef LIKENESS_AUGMENTS
	var/static/list/zones = list(
		"Head" = "head", "Chest" = "chest", "Left Arm" = "l_arm", "Right Arm" = "r_arm", "Left Leg" = "l_leg", "Right Leg" = "r_leg",
	)
	for(var/key in GLOB.augment_items)
		var/datum/augment_item/augment = GLOB.augment_items[key]
		if(!augment.path || !istext(augment.slot))
			continue
		var/is_limb = ispath(augment.path, /obj/item/bodypart) && zones[augment.slot]
		var/list/entry = add(is_limb ? "augments" : "implants", "[augment.type]", augment.name)
		entry["cost"] = augment.cost
		entry["description"] = likeness_var(augment, "description")
		limit_to(entry, species_for_augment(augment))
		if(is_limb)
			describe_limb(augment, entry, zones[augment.slot])
			continue
		// A limb and its implant can share a name in the game, but not in a character.
		entry["slot"] = zones[augment.slot] ? "[augment.slot] implant" : augment.slot
		var/obj/item/organ/organ = augment.path
		for(var/limb in zones)
			if(ispath(organ, /obj/item/organ) && initial(organ.zone) == zones[limb])
				entry["zone"] = zones[limb]
	for(var/name in GLOB.robotic_styles_list)
		if(name != "None")
			list_brand(name, GLOB.robotic_styles_list[name])

/datum/likeness_listing/proc/species_for_augment(datum/augment_item/augment)
	. = list()
	var/list/allowed = likeness_var(augment, "species_whitelist")
	var/list/barred = likeness_var(augment, "species_blacklist")
	for(var/id in species_facts)
		if((!allowed || (id in allowed)) && !(id in barred))
			. += id

/datum/likeness_listing/proc/describe_limb(datum/augment_item/augment, list/entry, zone)
	entry["slots"] = list(augment.slot)
	if(findtext("[augment.path]", "/stump") || findtext("[augment.path]", "/self_destruct"))
		entry["missing"] = TRUE
		return
	entry["limbs"] = entry["id"]
	entry["takes_styles"] = !!likeness_var(augment, "uses_robotic_styles")
	entry["greyscale"] = !!likeness_var(augment, "uses_greyscale")
	var/list/limbs = add("limbs", entry["id"], augment.name)
	limbs["zones"] = list(zone)
	limbs["digitigrade"] = !("supports_digitigrade" in augment.vars) || !!augment.vars["supports_digitigrade"]

// A style is a datum, or in older games only a file.
/datum/likeness_listing/proc/list_brand(name, datum/style)
	if(!istype(style))
		add("brands", "robotic_style/[name]", name)["digitigrade"] = TRUE
		return
	var/list/flags = list("head" = HEAD, "chest" = CHEST, "l_arm" = ARM_LEFT, "r_arm" = ARM_RIGHT, "l_leg" = LEG_LEFT, "r_leg" = LEG_RIGHT)
	var/supported = likeness_var(style, "supported_slots")
	var/list/zones = list()
	for(var/zone in flags)
		if(isnull(supported) || (supported & flags[zone]))
			zones += zone
	if(length(zones))
		var/list/entry = add("brands", likeness_path_within(style.type, /datum), name)
		entry["zones"] = zones
		entry["digitigrade"] = !!likeness_var(style, "has_digi")
	#else
	var/folder = "icons/mob/augmentation/"
	for(var/name in flist(folder))
		if(findtext(name, "augments") && findtext(name, ".dmi", -4))
			list_drawn_brand("[folder][name]", trimtext(replacetext(replacetext(copytext(name, 1, -4), "augments", ""), "_", " ")) || "cyborg")

// A game whose setup has no augments still has their art, a file for each style. Likeness draws those itself.
/datum/likeness_listing/proc/list_drawn_brand(path, id)
	var/list/states = icon_states(file(path))
	var/list/zones = list()
	var/list/sprites = list()
	for(var/zone in list("head", "chest", "l_arm", "l_hand", "r_arm", "r_hand", "l_leg", "r_leg"))
		if("robotic_[zone]" in states)
			zones += findtext(zone, "hand") ? list() : list(zone)
			sprites += list(list("zones" = list(zone), "icon" = path, "state" = "robotic_[zone]", "lights" = "_e"))
	if(length(zones))
		var/list/entry = add("brands", id, id)
		entry += list("zones" = zones, "sprites" = sprites, "digitigrade" = FALSE)
	#endif

#endif
