// The game's quirks, and each of its preferences that format 1 has no key for.
#ifdef LIKENESS_CHARACTERS

// From the key of a preference to the quirks that the game shows it under.
/datum/likeness_listing/var/list/quirks_by_key = list()

/datum/likeness_listing/proc/quirk_names()
	. = list()
	#ifdef LIKENESS_QUIRKS
	for(var/name in SSquirks.get_quirks())
		. += name
	#endif

/datum/likeness_listing/proc/take_quirks(list/names)
	#ifdef LIKENESS_QUIRKS
	adapter.preferences.all_quirks = names
	#endif

/datum/likeness_listing/proc/list_quirks()
	#ifdef LIKENESS_QUIRKS
	var/list/quirks = SSquirks.get_quirks()
	for(var/name in quirks)
		var/datum/quirk/quirk = quirks[name]
		#if defined(/datum/quirk/var/erp_quirk) && !LIKENESS_ADULT_CONTENT
		if(initial(quirk.erp_quirk))
			continue
		#endif
		var/list/entry = add("quirks", name, name)
		entry["description"] = initial(quirk.desc)
		entry["cost"] = initial(quirk.value)
		entry["rivals"] = rivals_of(quirk)
		#if defined(/datum/quirk_constant_data/proc/get_customization_data) && defined(/datum/controller/global_vars/var/all_quirk_constant_data)
		var/datum/quirk_constant_data/constants = GLOB.all_quirk_constant_data[quirk]
		for(var/key in constants?.get_customization_data())
			quirks_by_key[key] += list(name)
		#endif
		#if defined(QUIRK_CHANGES_APPEARANCE) && defined(/datum/quirk/var/quirk_flags)
		entry["drawn"] = !!(initial(quirk.quirk_flags) & QUIRK_CHANGES_APPEARANCE)
		#endif
		#if defined(/datum/quirk/proc/is_species_appropriate)
		var/datum/quirk/prototype = likeness_var(SSquirks, "quirk_prototypes")?[quirk] || new quirk
		var/list/species_ids = list()
		for(var/id in species_facts)
			if(prototype.is_species_appropriate(GLOB.species_list[id]))
				species_ids += id
		limit_to(entry, species_ids)
		#endif
	var/most_positive = likeness_var(SSquirks, "max_positive_quirks")
	#ifdef MAX_QUIRKS
	most_positive = MAX_QUIRKS
	#endif
	if(isnum(most_positive) && most_positive >= 0)
		wardrobe["most_positive_quirks"] = most_positive
	if(likeness_var(SSquirks, "points_enabled") != FALSE)
		wardrobe["augment_points"] = max(likeness_var(SSquirks, "default_quirk_points") || 0, 0)

// A blacklist has held names, and later types.
/datum/likeness_listing/proc/rivals_of(datum/quirk/quirk)
	. = list()
	var/static/list/groups
	groups ||= likeness_var(GLOB, "quirk_blacklist") || likeness_var(SSquirks, "quirk_blacklist")
	for(var/list/group in groups)
		if((quirk in group) || (initial(quirk.name) in group))
			for(var/datum/quirk/other as anything in group)
				. |= ispath(other) ? initial(other.name) : other
	. -= initial(quirk.name)
	#endif

// Format 1 has these, and the dress job converts them.
/datum/likeness_listing/var/static/list/documented_keys = list(
	"real_name", "species", "gender", "body_type", "skin_tone", "mutant_colors_color", "digitigrade_legs", "body_size",
	"background_state", "allow_emissives_toggle", "preview_pref", "loadout_list", "body_markings", "augments",
	"augment_limb_styles", "all_quirks", "eye_color", "heterochromatic", "eye_emissives", "hairstyle_name", "hair_color",
	"hair_emissive", "hair_gradient", "hair_gradient_color", "facial_style_name", "facial_hair_color",
	"facial_hair_gradient", "facial_hair_gradient_color", "underwear", "underwear_color", "undershirt",
	"undershirt_color", "socks", "socks_color", "bra", "bra_color",
)

// The keys of format 1 that say what this one of the game's does.
/datum/likeness_listing/proc/replacements_for(key)
	var/static/list/keys = list("feature_mcolor" = "mutant_colors_color", "feature_lizard_legs" = "digitigrade_legs", "height_scaling" = "height")
	if(key == "allow_mismatched_parts_toggle")
		. = list()
		for(var/part_key in part_choices)
			. |= slot_keys[part_key]
	else if(keys[key] || slot_keys[key])
		return list(keys[key] || slot_keys[key])

/datum/likeness_listing/proc/list_preferences()
	for(var/key in adult_keys)
		wardrobe["left_out"] += list("[key]: adult content is off")
	for(var/key in adapter.other_save_keys - documented_keys)
		list_other_key(key)
	for(var/key in adapter.character_preferences - documented_keys - adult_keys)
		if(!istext(key) || slot_keys[key] == key)
			continue
		var/datum/preference/preference = adapter.character_preferences[key]
		var/list/entry = add("preferences", key, name_of(preference))
		preference.likeness_describe(entry, is_for_editor)
		entry["replaced_by"] = replacements_for(key)
		entry["drawn"] = is_drawn(preference, entry["type"])
		if(is_for_editor && entry["type"] && !entry["replaced_by"] && species_by_key[key])
			offer(preference, entry)
		else if(!entry["type"] && !findtext(key, "loadout"))
			wardrobe["left_out"] += list("[key]: it is kept and passed on, but the page has no control for its kind")

// One that the game saves beside its preferences. Gives its entry.
/datum/likeness_listing/proc/list_other_key(key)
	return add("preferences", key, key)

/datum/likeness_listing/proc/name_of(datum/preference/preference)
	var/name = likeness_var(preference, "explanation") || likeness_var(preference, "main_feature_name")
	var/static/regex/padding = regex("^feature_|_toggle$|_pref$", "g")
	return istext(name) ? name : likeness_words(padding.Replace(preference.savefile_key, ""))

/datum/likeness_listing/proc/is_drawn(datum/preference/preference, type)
	return type && type != "text" && type != "list" && !(preference.category in list("non_contextual", "vocals", "misc")) && likeness_var(preference, "should_update_preview") != FALSE

// Finds what else it waits for, by taking away each quirk and each switch.
/datum/likeness_listing/proc/offer(datum/preference/preference, list/entry)
	var/datum/preferences/preferences = adapter.preferences
	var/list/species_ids = species_by_key[preference.savefile_key]
	open_everything(species_facts[species_ids[1]])
	limit_to(entry, species_ids)
	entry["offered"] = TRUE
	var/is_for_looks = (preference.category in list("features", "clothing", "secondary_features", "supplemental_features"))
	entry["group"] = is_for_looks ? "Looks" : (preference.category == "vocals" ? "Voice" : "Profile")
	var/list/quirks = quirk_names()
	take_quirks(list())
	if(quirks_by_key[preference.savefile_key])
		entry["group"] = "Quirks"
		entry["for_quirks"] = quirks_by_key[preference.savefile_key]
	else if(!preference.is_accessible(preferences))
		entry["group"] = "Quirks"
		entry["for_quirks"] = list()
		for(var/name in quirks)
			take_quirks(list(name))
			if(preference.is_accessible(preferences))
				entry["for_quirks"] += name
	take_quirks(quirks)
	for(var/key in adapter.character_preferences - documented_keys - slot_keys)
		var/datum/preference/toggle/other = adapter.character_preferences[key]
		if(!istype(other) || other == preference)
			continue
		preferences.value_cache[other.type] = FALSE
		if(!preference.is_accessible(preferences))
			if(replacements_for(key))
				entry["for_species"] = species_with(preference, other)
				break
			entry["for_switch"] = key
		preferences.value_cache[other.type] = TRUE
	preferences.value_cache -= preference.type
	entry["default"] = preference.serialize(preferences.read_preference(preference.type))

// Those that can reach it while this switch is off.
/datum/likeness_listing/proc/species_with(datum/preference/preference, datum/preference/toggle/off)
	. = list()
	for(var/id in species_by_key[preference.savefile_key])
		open_everything(species_facts[id])
		adapter.preferences.value_cache[off.type] = FALSE
		if(preference.is_accessible(adapter.preferences))
			. += id

// Fills in its type and its limits. One of a kind that we do not know is kept, and has no control.
/datum/preference/proc/likeness_describe(list/entry, wants_names)
	return

/datum/preference/choiced/likeness_describe(list/entry, wants_names)
	var/list/names = wants_names ? compile_constant_data()?["display_names"] : null
	var/list/choices = list()
	for(var/value in likeness_choices)
		var/name = istext(value) || isnum(value) ? names?["[value]"] : null
		if(istext(value) || isnum(value))
			choices[++choices.len] = list("value" = value, "name" = (istext(name) && name) || "[value]" || "None")
	if(length(choices))
		entry["type"] = "choice"
		entry["choices"] = choices

/datum/preference/color/likeness_describe(list/entry)
	entry["type"] = "color"

/datum/preference/toggle/likeness_describe(list/entry)
	entry["type"] = "switch"

/datum/preference/numeric/likeness_describe(list/entry)
	if(isnum(minimum) && isnum(maximum))
		entry += list("type" = "number", "least" = minimum, "most" = maximum, "step" = step)

#if defined(/datum/preference/tri_color)
/datum/preference/tri_color/likeness_describe(list/entry)
	entry["type"] = "colors"
#endif

#if defined(/datum/preference/tri_bool)
/datum/preference/tri_bool/likeness_describe(list/entry)
	entry["type"] = "switches"
#endif

#if defined(/datum/preference/text)
/datum/preference/text/likeness_describe(list/entry)
	entry["type"] = "text"
	entry["most"] = likeness_var(src, "maximum_value_length")
#endif

#if defined(/datum/preference/name)
/datum/preference/name/likeness_describe(list/entry)
	entry["type"] = "text"
#endif

#endif
