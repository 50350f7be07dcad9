// Import and export: between the game's save and format 1.
#ifdef LIKENESS_CHARACTERS

// The save's own keys stay as they are, beside the documented ones that say the same.
/datum/likeness_adapter/import_character(list/save)
	make_player()
	if(isnull(save["version"]))
		save["version"] = blank_save["version"]
	var/list/given = likeness_copy(save)
	var/list/unoffered = unoffered_keys()
	admit_species(GLOB.species_list["[save["species"]]"])
	if(!load_save(save))
		return refuse("the game does not load a save of version [json_encode(save["version"])]")
	var/list/loaded = preferences.value_cache.Copy()
	var/datum/job/job = preferences.get_highest_priority_job()
	var/list/character = list("character" = 1) + (is_current(given) ? given : migrated(given))
	character["job"] = job ? copytext("[job.type]", length("[/datum/job]/") + 1) : "unassigned"
	import_body(character, loaded)
	import_parts(character)
	import_loadout(character)
	import_markings(character)
	for(var/key in list("augments", "augment_limb_styles", "body_markings", "loadout_list"))
		// The game writes an empty object as an array.
		if(!length(character[key]))
			character -= key
	keep_game_defaults(character, loaded, unoffered)
	for(var/key in character_preferences)
		// Export puts these back, and each would be a warning.
		if((key in unoffered) && json_encode(character[key]) == json_encode(blank_save[key]))
			character -= key
	return character

// The game's preferences that its wardrobe lacks: the background, and adult ones while they are off.
/datum/likeness_adapter/proc/unoffered_keys()
	var/datum/likeness_listing/listing = new
	listing.adapter = src
	listing.named = list()
	listing.probe_all_species()
	return list("background_state") + listing.adult_keys

/proc/likeness_copy(list/original)
	return json_decode(json_encode(original))

/datum/likeness_adapter/proc/is_current(list/save)
	for(var/key in other_save_keys)
		if(findtext(key, "version") && save[key] != blank_save[key])
			return FALSE
	return TRUE

// The save as the game has just brought it up to date, without the defaults that it filled in.
/datum/likeness_adapter/proc/migrated(list/given)
	preferences.save_character()
	var/list/save = likeness_copy(preferences.savefile.get_entry(save_slot()))
	for(var/key in save.Copy())
		var/datum/preference/preference = character_preferences[key]
		var/is_default = preference && (preference.likeness_is_random || json_encode(save[key]) == json_encode(blank_save[key]))
		if(isnull(save[key]) || (is_default && isnull(given[key])))
			save -= key
	return save

/datum/likeness_adapter/proc/import_body(list/character, list/loaded)
	var/datum/preference/skin = character_preferences["feature_mcolor"]
	if(skin && character["feature_mcolor"])
		character["mutant_colors_color"] ||= skin.serialize(loaded[skin.type])
	#ifdef DIGITIGRADE_LEGS
	var/legs = character["digitigrade_legs"] || character["feature_lizard_legs"]
	var/datum/preference/choice = character_preferences["digitigrade_legs"] || character_preferences["feature_lizard_legs"]
	// A save has a choice of legs even for a species that has none.
	if(character["digitigrade_legs"] || choice?.is_accessible(preferences))
		character["digitigrade_legs"] = legs == DIGITIGRADE_LEGS
	#endif
	var/list/heights = likeness_heights()
	for(var/name in heights)
		if(heights[name] == character["height_scaling"])
			character["height"] = name

// Two parts may have one name, so each goes by the id of the one that the game means.
/datum/likeness_adapter/proc/import_parts(list/character)
	var/datum/species/species = likeness_species(preferences.read_preference(/datum/preference/choiced/species))
	for(var/key in parts)
		var/datum/likeness_part/part = parts[key]
		var/datum/sprite_accessory/accessory = part.kind && istext(character[key]) ? part.accessories()?[character[key]] : null
		if(accessory && character[key] != "None")
			character[key] = copytext("[accessory.type]", length("[/datum/sprite_accessory]/") + 1)
	for(var/key in shared_keys)
		for(var/datum/likeness_part/part as anything in shared_keys[key])
			var/own_key = part.choice.savefile_key
			if(character[own_key] && (own_key in species.get_features()))
				character[key] = character[own_key]

// The preset in use becomes the loadout.
/datum/likeness_adapter/proc/import_loadout(list/character)
	var/list/presets = character["loadout_lists"]
	if(character_preferences["loadout_lists"] && islist(presets) && length(presets))
		var/chosen = character["loadout_index"] || presets[1]
		character["loadout_list"] = presets[chosen]
		presets[chosen] = list()
	var/list/items = character["loadout_list"]
	for(var/path in (islist(items) ? items : null))
		if(!length(items[path]))
			items[path] = alist()

/datum/likeness_adapter/proc/import_markings(list/character)
	var/list/zones = character["body_markings"]
	for(var/zone in (islist(zones) ? zones : null))
		var/list/markings = list()
		for(var/name in zones[zone])
			var/details = zones[zone][name]
			var/list/marking = list("id" = likeness_marking_id(name), "color" = islist(details) ? details[1] : details)
			if(islist(details) && length(details) > 1 && details[2])
				marking["emissive"] = TRUE
			markings += list(marking)
		zones[zone] = markings

/proc/likeness_marking_id(name)
	#ifdef LIKENESS_MARKINGS
	var/datum/body_marking/marking = GLOB.body_markings[name]
	if(marking)
		return copytext("[marking.type]", length("[/datum]/") + 1)
	#endif
	return name

// Where the save leaves out a key whose default differs in format 1, the character says the game's.
/datum/likeness_adapter/proc/keep_game_defaults(list/character, list/loaded, list/unoffered)
	var/datum/likeness_save/save = new(src, likeness_copy(character))
	for(var/key in character_preferences - unoffered)
		var/datum/preference/preference = character_preferences[key]
		if(!isnull(character[key]) || preference.likeness_is_random || isnull(save.data[key]) || save.converted_keys[key])
			continue
		var/theirs = preference.serialize(loaded[preference.type])
		if(json_encode(theirs) != json_encode(save.data[key]) && findtext(key, "loadout") != 1)
			character[key] = theirs

/datum/likeness_adapter/export_characters(list/characters)
	make_player()
	. = list("version" = blank_save["version"])
	for(var/slot in 1 to length(characters))
		if(characters[slot])
			.["default_slot"] ||= slot
			.["character[slot]"] = export_character(characters[slot], "character[slot]")

/datum/likeness_adapter/proc/export_character(list/character, slot)
	var/datum/likeness_save/save = new(src, character)
	for(var/key in character)
		// A key that this game does not know may be another fork's.
		if(!(key in save.data) && !is_documented(key))
			save.data[key] = character[key]
	. = likeness_copy(save.data)
	if(!load_save(save.data))
		return refuse("[slot]: the game does not load a save of version [json_encode(save.data["version"])]")
	if(save.added["species"])
		warn(slot, "species: the game's config does not offer [save.species.id]")
	for(var/text in save.skipped)
		warn(slot, text)
	for(var/key in list("height", "body_size", "held_left", "held_right"))
		if(save.added[key] || (findtext(key, "held") && character[key] && lowertext(character[key]) != "none"))
			warn(slot, "[key]: the game's save has no place for it")
	if(character["eye_style"] && !(lowertext(character["eye_style"]) in list("own", save.species.id)))
		warn(slot, "eye_style: the game's save has no place for it")
	for(var/datum/likeness_item/item as anything in save.items)
		if(!item.is_in_save)
			warn(slot, "loadout_list: [item.path] is not in the game's loadout")

/datum/likeness_adapter/proc/is_documented(key)
	return /datum/likeness_save::converted_keys[key] || shared_keys[key] || renamed_keys[key] || (key in list("character", "preview_pref", "augment_limb_colors"))

#endif
