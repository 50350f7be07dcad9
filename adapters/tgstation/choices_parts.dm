// Hair, underwear and parts: the preferences whose choices are sprite accessories.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_listing
	// From the key of each preference that fills a slot, or colours one, to format 1's key for the same.
	var/list/slot_keys = list()
	// From the key of a part's preference to list(its slot, each of its names to an id).
	var/list/part_choices = list()
	// In a game that keeps its parts by kind.
	var/list/parts_by_slot = list()

// Name to accessory, from whichever list of the game has this name.
/datum/likeness_listing/proc/accessory_list(name)
	return likeness_var(adapter.find_subsystem("SSaccessories"), name) || likeness_var(GLOB, name)

/datum/likeness_listing/proc/add_accessory(kind, datum/sprite_accessory/accessory)
	. = add(kind, likeness_path_within(accessory.type, /datum/sprite_accessory), accessory.name)
	.["aliases"] = list("[accessory.type]")

// Takes an accessory or its type.
/proc/likeness_is_adult_accessory(datum/sprite_accessory/accessory)
	#if defined(/datum/sprite_accessory/var/erp_accessory) && !LIKENESS_ADULT_CONTENT
	return initial(accessory.erp_accessory)
	#endif

/datum/likeness_listing/proc/list_styles()
	list_style("hairstyle_name", "hairstyles_list", "hair", null, "hair_color")
	list_style("facial_style_name", "facial_hairstyles_list", "facial_hair", null, "facial_hair_color")
	list_style("hair_gradient", "hair_gradients_list", "gradients", null, "hair_gradient_color")
	list_style("facial_hair_gradient", "facial_hair_gradients_list", "gradients", null, "hair_gradient_color")
	for(var/slot in list("underwear", "undershirt", "socks", "bra"))
		list_style(slot, "[slot]_list", "underwear", slot, "[slot]_color")
	if(adapter.character_preferences["bra"])
		wardrobe["slots"] += list(list("id" = "bra", "name" = "Bra", "kind" = "underwear", "layer" = "BODY", "color_key" = "bra_color", "swatches" = "cloth"))
	rule_of("hair")["glows"] = !!adapter.character_preferences["hair_emissive"]
	rule_of("eyes")["glows"] = !!adapter.character_preferences["eye_emissives"]

/datum/likeness_listing/proc/rule_of(slot)
	wardrobe["slot_rules"] ||= list()
	return wardrobe["slot_rules"][slot] ||= list("glows" = FALSE)

// "Bald" and its like go last, since a new character wears the first underwear.
/datum/likeness_listing/proc/list_style(key, list_name, kind, slot, color_key)
	var/datum/preference/choiced/preference = adapter.character_preferences[key]
	var/list/accessories = accessory_list(list_name)
	if(!preference)
		return
	var/nothing = preference.likeness_nothing()
	var/family
	for(var/name in preference.likeness_choices - nothing)
		var/datum/sprite_accessory/accessory = istext(name) ? accessories?[name] : null
		if(!istype(accessory) || name == "None" || likeness_is_adult_accessory(accessory))
			continue
		var/list/entry = add_accessory(kind, accessory)
		if(slot)
			entry["slot"] = slot
		// For the hair of a stacked wardrobe, which the game does not draw.
		if(kind == "gradients" && accessory.icon && accessory.icon_state)
			entry["icon"] = "[accessory.icon]"
			entry["state"] = accessory.icon_state
		family ||= copytext(entry["id"], 1, findlasttext(entry["id"], "/"))
		if(adapter.character_preferences[color_key] && !(slot && likeness_var(accessory, "use_static")))
			entry["colors"] = list(adapter.blank_save[color_key] || "#ffffff")
	if(nothing && nothing != "None")
		var/list/entry = add(kind, "[family]/[lowertext(nothing)]", nothing)
		if(slot)
			entry["slot"] = slot

// Our slot for a game's kind of part, or for a family of its accessories.
/datum/likeness_adapter/proc/slot_for_part(kind)
	var/static/list/slots = list(
		"ears" = "animal_ears", "moth_antennae" = "antennae", "ipc_screen" = "screen", "synth_chassis" = "ipc_chassis",
		"synth_head" = "ipc_head", "tails" = "tail", "snouts" = "snout",
		"moth_wings" = "wings", "wings_open" = "wings", "lizard_markings" = "body_markings",
	)
	return slots[kind] || kind

// A game that keeps no parts by kind has a list for each preference, which its choices and its key point to.
/datum/likeness_listing/proc/accessories_of(datum/likeness_part/part)
	if(part.kind)
		return part.accessories()
	#if defined(/datum/preference/choiced/species_feature/proc/get_accessory_list)
	var/datum/preference/choiced/species_feature/feature = part.choice
	if(istype(feature))
		return feature.get_accessory_list()
	#endif
	var/datum/holder = adapter.find_subsystem("SSaccessories") || GLOB
	var/list/wanted = part.choice.likeness_choices - "None"
	var/best = -INFINITY
	for(var/name in holder.vars)
		var/list/candidate = findtext(name, "_list") ? holder.vars[name] : null
		if(!islist(candidate) || !length(wanted) || !istext(wanted[1]) || !istype(candidate[wanted[1]], /datum/sprite_accessory) || length(wanted - candidate))
			continue
		var/score = -length(candidate) / 1000
		for(var/word in splittext(part.choice.savefile_key, "_"))
			score += !!findtext(name, word)
		if(score > best)
			best = score
			. = candidate

/datum/likeness_listing/proc/list_parts()
	var/list/species_by_slot = list()
	for(var/key in adapter.parts)
		var/datum/likeness_part/part = adapter.parts[key]
		if(adult_keys[key])
			continue
		var/slot = list_part(part, species_by_key[key])
		if(slot)
			species_by_slot[slot] = (species_by_slot[slot] || list()) | (species_by_key[key] || list())
	for(var/slot in species_by_slot)
		limit_to(rule_of(slot), species_by_slot[slot])
	list_other_ids()

// Without the file's folder, since a fork may keep a copy of it elsewhere.
/proc/likeness_sprite_name(datum/sprite_accessory/accessory)
	var/file = "[initial(accessory.icon)]"
	return "[copytext(file, findlasttext(file, "/") + 1)] [initial(accessory.icon_state)]"

// A fork may replace an accessory with another of the same name or sprite, and keep both types. One with no such
// equal, such as a locked one, is drawn for a character that names it.
/datum/likeness_listing/proc/list_other_ids()
	var/list/by_name = list()
	var/list/by_sprite = list()
	var/list/ids = list()
	for(var/kind in list("hair", "facial_hair", "parts"))
		for(var/list/entry as anything in wardrobe[kind])
			by_name["[entry["slot"] || kind] [entry["name"]]"] = entry
			ids[entry["id"]] = TRUE
			var/datum/sprite_accessory/offered = text2path("/datum/sprite_accessory/[entry["id"]]")
			if(offered && initial(offered.icon_state))
				by_sprite["[entry["slot"] || kind] [likeness_sprite_name(offered)]"] ||= entry
	for(var/datum/sprite_accessory/accessory as anything in subtypesof(/datum/sprite_accessory))
		var/id = likeness_path_within(accessory, /datum/sprite_accessory)
		if(ids[id] || !initial(accessory.name))
			continue
		var/slot = adapter.slot_for_part(splittext(id, "/")[1])
		var/list/entry = by_name["[slot] [likeness_title(initial(accessory.name))]"] || by_sprite["[slot] [likeness_sprite_name(accessory)]"]
		if(entry)
			entry["other_ids"] += list(id)
		else if(parts_by_slot[slot] && can_draw(accessory))
			entry = add_part(new accessory, parts_by_slot[slot], slot)
			entry["offered"] = FALSE
			by_name["[slot] [entry["name"]]"] = entry

/datum/likeness_listing/proc/can_draw(datum/sprite_accessory/accessory)
	#if defined(/datum/sprite_accessory/var/key)
	// One with no kind is left over from the game that this is a fork of.
	if(!initial(accessory.key))
		return FALSE
	#endif
	return initial(accessory.icon_state) && initial(accessory.name) != "None" && !likeness_is_adult_accessory(accessory)

// Gives its slot, or null if its choices are no accessories.
/datum/likeness_listing/proc/list_part(datum/likeness_part/part, list/species_ids)
	var/list/accessories = accessories_of(part)
	var/list/ids = list()
	var/slot
	for(var/name in part.choice.likeness_choices)
		var/datum/sprite_accessory/accessory = istext(name) ? accessories?[name] : null
		if(!istype(accessory) || name == "None" || likeness_is_adult_accessory(accessory))
			continue
		var/family = splittext(likeness_path_within(accessory.type, /datum/sprite_accessory), "/")[1]
		if(family == "legs")
			return null
		slot ||= adapter.slot_for_part(part.kind || family)
		if(!species_ids)
			break
		var/list/entry = add_part(accessory, part, slot)
		limit_to(entry, species_ids)
		ids[name] = entry["id"]
	if(!slot)
		return null
	define_slot(slot, part)
	part_choices[part.choice.savefile_key] = list(slot, ids)
	if(part.kind && species_ids)
		parts_by_slot[slot] = part
	return slot

/datum/likeness_listing/proc/add_part(datum/sprite_accessory/accessory, datum/likeness_part/part, slot)
	. = add_accessory("parts", accessory)
	.["slot"] = slot
	if(part.color_key)
		.["colors"] = colors_of(accessory, part)
	if(slot == "taur")
		.["taur"] = TRUE
		.["hides"] = list("l_leg", "r_leg")

/datum/likeness_listing/proc/define_slot(slot, datum/likeness_part/part)
	var/static/list/stems = list("animal_ears" = "ears", "antennae" = "moth_antennae", "screen" = "ipc_screen")
	var/static/list/ours = list("taur", "tail", "spines", "wings", "fluff", "snout", "frills", "animal_ears", "horns", "antennae")
	var/static/list/names = list(
		"pod_hair" = "Foliage", "caps" = "Mushroom cap", "ipc_chassis" = "Synth chassis", "ipc_head" = "Synth head",
		"ipc_antenna" = "Synth antenna", "head_acc" = "Head accessory", "neck_acc" = "Neck accessory",
		"xenohead" = "Xeno head", "xenodorsal" = "Xeno dorsal",
	)
	var/stem = stems[slot] || slot
	var/key = "feature_[stem]"
	if(!(slot in ours) && !listed["slot [slot]"])
		listed["slot [slot]"] = TRUE
		wardrobe["slots"] += list(list(
			"id" = slot, "name" = names[slot] || likeness_words(slot), "kind" = "part", "layer" = "BODY_ADJ",
			"key" = key, "color_key" = "[stem]_color", "glow_key" = "[stem]_emissive",
		))
	rule_of(slot)["glows"] = !!part.glow_key
	slot_keys[part.choice.savefile_key] = key
	if(part.toggle_key)
		slot_keys[part.toggle_key] = key
		rule_of(slot)["switch"] = part.toggle_key
	if(part.color_key)
		slot_keys[part.color_key] = "[stem]_color"
	if(part.glow_key)
		slot_keys[part.glow_key] = "[stem]_emissive"

// Given these for the wearer's colours, the game's own proc says which of them an accessory follows.
/proc/likeness_color_names()
	#if defined(FEATURE_MUTANT_COLOR_TWO) && defined(FEATURE_MUTANT_COLOR_THREE)
	. = list(FEATURE_MUTANT_COLOR = "mutant1", FEATURE_MUTANT_COLOR_TWO = "mutant2", FEATURE_MUTANT_COLOR_THREE = "mutant3")
	#else
	. = list("mcolor" = "mutant1", "mcolor2" = "mutant2", "mcolor3" = "mutant3")
	#endif
	.["skin_color"] = "skin"

/proc/likeness_default_color(color)
	return (color in list("mutant1", "mutant2", "mutant3", "skin")) || likeness_is_color(color) ? color : "#ffffff"

/datum/likeness_listing/proc/colors_of(datum/sprite_accessory/accessory, datum/likeness_part/part)
	if(!likeness_var(accessory, "color_src"))
		return null
	var/list/usual = list()
	#if defined(/datum/sprite_accessory/proc/get_default_color)
	var/static/list/names = likeness_color_names()
	usual += accessory.get_default_color(names, null)
	#endif
	var/count = 1
	#ifdef USE_MATRIXED_COLORS
	if(accessory.color_src == USE_MATRIXED_COLORS && !istype(adapter.character_preferences[part.color_key], /datum/preference/color))
		count = 3
	#endif
	usual.len = count
	for(var/i in 1 to count)
		usual[i] = likeness_default_color(usual[i])
	return usual

// For each slot, the species' default and then others that suit it, from which a random character picks.
/datum/likeness_listing/proc/usual_parts(datum/likeness_species_facts/facts)
	. = list()
	var/list/features = facts.save.species.get_features()
	for(var/key in part_choices)
		var/slot = part_choices[key][1]
		var/list/ids = part_choices[key][2]
		var/datum/likeness_part/part = adapter.parts[key]
		if(!facts.open_keys[key] || !length(ids) || !(key in features))
			continue
		var/name = facts.defaults[key]
		var/usual = istext(name) ? ids[name] : null
		var/list/typical = list(usual)
		var/list/accessories = part.kind && usual && !named ? part.accessories() : null
		for(var/other in (part.kind ? accessories : ids))
			if(ids[other] && (!part.kind || (facts.save.species.id in likeness_var(accessories[other], "recommended_species"))))
				typical |= ids[other]
		.[slot] = typical

#endif
