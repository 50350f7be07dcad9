// Tails, horns and the like. Format 1 has one key for each kind. A game has either one preference with a switch
// and colours beside it, or a preference for each species.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_part
	var/datum/preference/choiced/choice
	// The game's name for this kind, if it keeps parts by kind.
	var/kind
	var/toggle_key
	var/color_key
	var/glow_key

/datum/likeness_adapter
	var/list/datum/likeness_part/parts = list()
	// From a key of format 1 to the game's, where a game spells it otherwise.
	var/list/renamed_keys = list()
	// From a key of format 1 to the parts that share it, where a game has one for each species.
	var/list/shared_keys = list()

/datum/likeness_adapter/proc/find_parts()
	var/list/by_kind = list()
	for(var/key in character_preferences)
		var/datum/preference/choiced/choice = character_preferences[key]
		if(!istype(choice) || findtext(key, "feature_") != 1)
			continue
		var/datum/likeness_part/part = new
		part.choice = choice
		part.kind = choice.likeness_kind()
		parts[key] = part
		if(part.kind)
			by_kind[part.kind] = part
			rename_key("feature_[part.kind]", key)
		else
			share_key(part)
	for(var/key in character_preferences)
		var/datum/preference/preference = character_preferences[key]
		var/datum/likeness_part/part = by_kind[preference.likeness_kind()]
		if(!part)
			continue
		if(findtext(key, "_toggle", -7))
			part.toggle_key = key
		else if(findtext(key, "_color", -6))
			part.color_key = key
			rename_key("[part.kind]_color", key)
		else if(findtext(key, "_emissive", -9))
			part.glow_key = key
			rename_key("[part.kind]_emissive", key)

/datum/likeness_adapter/proc/rename_key(ours, theirs)
	if(!character_preferences[ours])
		renamed_keys[ours] = theirs

// feature_lizard_tail answers to feature_tail, and feature_mushperson_cap to feature_caps.
/datum/likeness_adapter/proc/share_key(datum/likeness_part/part)
	var/list/words = splittext(part.choice.savefile_key, "_")
	if(length(words) < 3)
		return
	var/ending = jointext(words, "_", 3)
	var/key = "feature_[ending == "cap" ? "caps" : ending]"
	if(!character_preferences[key] && (ending in list("tail", "ears", "snout", "horns", "frills", "spines", "wings", "cap", "body_markings")))
		shared_keys[key] += list(part)

/datum/preference/proc/likeness_kind()
	#if defined(/datum/preference/var/relevant_mutant_bodypart) && defined(/datum/preference/choiced/mutant_choice)
	return relevant_mutant_bodypart
	#else
	return null
	#endif

/datum/likeness_part/proc/accessories()
	return likeness_accessories(kind)

// Name to accessory, or null.
/proc/likeness_accessories(kind)
	if(!kind)
		return null
	#if defined(/datum/controller/subsystem/accessories/var/sprite_accessories)
	return SSaccessories.sprite_accessories[kind]
	#elif defined(/datum/controller/global_vars/var/sprite_accessories)
	return GLOB.sprite_accessories[kind]
	#endif

// The name of the part that a species has unless it chooses another, or null.
/datum/likeness_part/proc/usual_name(datum/species/species, list/usual_parts)
	if(kind)
		return usual_of_kind(species, usual_parts?[kind])
	var/organ
	#if defined(/datum/preference/var/relevant_external_organ)
	organ = choice.relevant_external_organ
	#elif defined(/datum/preference/var/relevant_organ)
	organ = choice.relevant_organ
	#endif
	#if defined(/datum/species/var/external_organs)
	. = organ && species.external_organs?[organ]
	#endif
	#if defined(/datum/species/var/mutant_organs)
	. ||= organ && species.mutant_organs?[organ]
	#endif

// Over the years this has been a name, a list that begins with one, and a datum that has one.
/proc/likeness_part_name(usual)
	return islist(usual) ? usual[1] : (istext(usual) ? usual : usual?:name)

/datum/likeness_part/proc/usual_of_kind(datum/species/species, usual)
	var/name = likeness_part_name(usual)
	#if defined(ACC_RANDOM) && defined(/datum/sprite_accessory/var/recommended_species)
	if(name == ACC_RANDOM)
		var/list/accessories = accessories()
		for(var/candidate in accessories)
			var/datum/sprite_accessory/accessory = accessories[candidate]
			if(candidate != "None" && (species.id in accessory.recommended_species))
				return candidate
			. ||= candidate != "None" ? candidate : null
		return .
	#endif
	return name

// The species' own parts, by kind.
/datum/likeness_save/var/list/usual_parts

// Comes before the character's own keys, which overwrite what it sets.
/datum/likeness_save/proc/set_usual_parts()
	#if defined(/datum/species/proc/get_default_mutant_bodyparts)
	usual_parts = species.get_default_mutant_bodyparts()
	#elif defined(/datum/species/var/default_mutant_bodyparts)
	usual_parts = species.default_mutant_bodyparts
	#endif
	for(var/key in adapter.parts)
		if(!isnull(character[key]))
			continue
		var/datum/likeness_part/part = adapter.parts[key]
		var/name = part.usual_name(species, usual_parts)
		if(name && (name in part.choice.likeness_choices))
			data[key] = name

/datum/likeness_save/proc/set_shared_part(key, value)
	var/list/features = species.get_features()
	var/is_games = !!likeness_path("/datum/sprite_accessory/[value]")
	for(var/datum/likeness_part/part as anything in adapter.shared_keys[key])
		is_games ||= part.choice.likeness_saved(value)
		var/name = (part.choice.savefile_key in features) ? part.choice.likeness_saved(value) : null
		if(name)
			data[part.choice.savefile_key] = name
			return
		if((part.choice.savefile_key in features) && lowertext(value) == "none")
			adapter.warn(key, "the game gives every [species.name] one")
	if(lowertext(value) != "none" && is_games)
		adapter.warn(key, "the game does not offer \"[value]\" to a [species.name]")

// A part that is chosen shows, in its usual colours, unless the character says otherwise.
/datum/likeness_save/proc/show_parts()
	for(var/key in adapter.parts)
		var/datum/likeness_part/part = adapter.parts[key]
		var/name = data[key]
		if(!part.kind || !name || name == "None")
			continue
		if(part.toggle_key && isnull(character[part.toggle_key]))
			data[part.toggle_key] = TRUE
		if(part.toggle_key && !data[part.toggle_key])
			continue
		if(isnull(character["allow_mismatched_parts_toggle"]) && !(key in species.get_features()))
			set_if_known("allow_mismatched_parts_toggle", TRUE)
		if(part.color_key)
			color_part(part, name)

/datum/likeness_save/proc/color_part(datum/likeness_part/part, name)
	var/given = character[part.color_key] || character["[part.kind]_color"]
	if(islist(given) && length(given) == 3 && !(null in given))
		return
	#if defined(/datum/sprite_accessory/proc/get_default_color)
	var/datum/sprite_accessory/accessory = part.accessories()?[name]
	var/datum/preference/preference = adapter.character_preferences[part.color_key]
	var/usual = preference.likeness_saved(accessory?.get_default_color(color_features(), species), data[part.color_key])
	if(usual)
		data[part.color_key] = (given && preference.likeness_saved(given, usual)) || usual
	#endif

// What a game's accessories and markings take their default colours from.
/datum/likeness_save/proc/color_features()
	#if defined(FEATURE_MUTANT_COLOR_TWO) && defined(FEATURE_MUTANT_COLOR_THREE)
	. = list(FEATURE_MUTANT_COLOR = colors[1], FEATURE_MUTANT_COLOR_TWO = colors[2], FEATURE_MUTANT_COLOR_THREE = colors[3])
	#else
	. = list("mcolor" = colors[1], "mcolor2" = colors[2], "mcolor3" = colors[3])
	#endif
	#if defined(/proc/skintone2hex)
	.["skin_color"] = skintone2hex(data["skin_tone"])
	#endif

#endif
