// The species, and which preferences the game opens to each.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_species_facts
	var/datum/likeness_save/save
	// Its save with nothing chosen.
	var/list/defaults
	// The keys of the preferences that it can reach, with every switch on and every quirk taken.
	var/list/open_keys

/datum/likeness_listing
	// By the species' ids, with the default first.
	var/list/species_facts = list()
	// From a preference's key to the ids of the species that can reach it.
	var/list/species_by_key = list()
	// The keys that only a server which allows adult content opens, while that is off.
	var/list/adult_keys = list()

/datum/likeness_listing/proc/probe_all_species()
	var/datum/preference/choiced/preference = adapter.character_preferences["species"]
	var/list/types = list(preference.create_default_value()) | preference.get_choices()
	for(var/id in GLOB.species_list)
		types |= GLOB.species_list[id]
	for(var/datum/species/species as anything in types)
		var/id = initial(species.id)
		var/is_wanted = !named || !length(species_facts) || named[lowertext(id)] || named[lowertext(likeness_title(initial(species.name)))]
		if(istext(id) && GLOB.species_list[id] && !species_facts[id] && is_wanted)
			probe_species(id)

/datum/likeness_listing/proc/probe_species(id)
	var/datum/likeness_species_facts/facts = new
	facts.save = new(adapter, list("species" = id))
	facts.defaults = facts.save.data.Copy()
	open_everything(facts)
	facts.open_keys = accessible_keys(facts.save.species)
	#if !LIKENESS_ADULT_CONTENT
	if(!length(species_facts))
		adapter.allow_adult_content(TRUE)
		adult_keys = accessible_keys(facts.save.species) - facts.open_keys
		adapter.allow_adult_content(FALSE)
		for(var/key in adapter.character_preferences)
			if(findtext(key, "nsfw"))
				adult_keys |= key
		for(var/key in adapter.parts)
			for(var/other in (adult_keys[key] ? adapter.character_preferences : null))
				if(findtext(other, "[copytext(key, length("feature_") + 1)]_") == 1)
					adult_keys |= other
	#endif
	species_facts[id] = facts
	for(var/key in facts.open_keys)
		species_by_key[key] += list(id)

// Preferences are read from the save as they are asked for, so it need not be loaded.
/datum/likeness_listing/proc/open_everything(datum/likeness_species_facts/facts)
	var/datum/preferences/preferences = adapter.preferences
	preferences.savefile.set_entry(adapter.save_slot(), facts.defaults.Copy())
	preferences.value_cache = list()
	#ifdef PREFERENCE_TAB_CHARACTER_PREFERENCES
	preferences.current_window = PREFERENCE_TAB_CHARACTER_PREFERENCES
	#endif
	for(var/preference_type in GLOB.preference_entries)
		if(ispath(preference_type, /datum/preference/toggle))
			preferences.value_cache[preference_type] = TRUE
	take_quirks(quirk_names())

/datum/likeness_listing/proc/accessible_keys(datum/species/species)
	. = list()
	var/list/features = species.get_features()
	for(var/key in adapter.character_preferences)
		var/datum/preference/preference = adapter.character_preferences[key]
		// In older games it is the window that keeps a main feature to its species.
		var/is_for_others = preference.category == "features" && !preference.likeness_kind() && !(key in features)
		if(!is_for_others && preference.is_accessible(adapter.preferences))
			.[key] = TRUE

/datum/likeness_listing/proc/list_species()
	var/datum/preference/choiced/preference = adapter.character_preferences["species"]
	list_eyes()
	for(var/id in species_facts)
		var/datum/likeness_species_facts/facts = species_facts[id]
		var/datum/species/species = facts.save.species
		var/list/entry = add("species", id, species.name)
		var/is_playable = (id in preference.likeness_choices)
		entry["family"] = is_playable ? "Playable" : "Not playable"
		#if defined(/datum/species/proc/get_species_description)
		if(is_playable && is_for_editor)
			var/description = species.get_species_description()
			entry["description"] = islist(description) ? jointext(description, " ") : description
		#endif
		var/list/open = facts.open_keys
		entry["skin"] = open["skin_tone"] ? "tone" : (open["mutant_colors_color"] || open["feature_mcolor"] ? "color" : "none")
		entry["colors"] = facts.save.colors
		entry["legs"] = legs_of(facts)
		entry["limbs"] = list(id)
		var/list/limbs = add("limbs", id, species.name)
		limbs["digitigrade"] = TRUE
		entry["parts"] = usual_parts(facts)
		entry["parts"]["eyes"] = list("own")

/datum/likeness_listing/proc/legs_of(datum/likeness_species_facts/facts)
	#ifdef DIGITIGRADE_LEGS
	for(var/key in list("digitigrade_legs", "feature_lizard_legs"))
		if(facts.open_keys[key])
			return facts.defaults[key] == DIGITIGRADE_LEGS ? list("digitigrade", "plantigrade") : list("plantigrade", "digitigrade")
	#endif
	#ifdef DIGITIGRADE_FORCED
	if(likeness_var(facts.save.species, "digitigrade_customization") == DIGITIGRADE_FORCED)
		return list("digitigrade")
	#endif
	return list("plantigrade")

#endif
