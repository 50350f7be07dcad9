// Personalities and languages, of which a character picks several.
#ifdef LIKENESS_CHARACTERS

#if defined(/datum/preference/personality) && defined(/datum/personality/var/savefile_key)
/datum/preference/personality/likeness_describe(list/entry)
	var/list/all = SSpersonalities.personalities_by_type
	var/list/choices = list()
	for(var/path in all)
		var/datum/personality/personality = all[path]
		var/list/rivals = list()
		for(var/group in likeness_var(personality, "groups"))
			for(var/datum/personality/other as anything in likeness_var(SSpersonalities, "incompatibilities_by_group")?[group])
				rivals |= initial(other.savefile_key)
		choices += list(list(
			"value" = personality.savefile_key, "name" = personality.name, "description" = personality.desc,
			"rivals" = rivals - personality.savefile_key,
		))
	var/datum/config_entry/most = config.entries["max_personalities"]
	if(length(choices))
		entry += list("type" = "list", "choices" = choices, "most" = most?.config_entry_value)
#endif

#if defined(/datum/preference_middleware/languages) && defined(/datum/preferences/var/languages) && defined(LANGUAGE_SPOKEN)
// They are no preference. Their rules are in what the game sends to its window, so that is asked for.
/datum/likeness_listing/proc/language_window(species_id, list/quirks)
	var/datum/preferences/preferences = adapter.preferences
	open_everything(species_facts[species_id])
	take_quirks(quirks)
	preferences.languages = list()
	var/datum/preference_middleware/languages/window = locate() in preferences.middleware
	return window?.get_ui_data(null)

/datum/likeness_listing/proc/list_languages(list/entry)
	var/list/by_name = list()
	for(var/datum/language/language as anything in subtypesof(/datum/language))
		by_name[initial(language.name)] = list("value" = "[language]", "name" = initial(language.name), "description" = initial(language.desc))
	for(var/id in species_facts)
		var/list/window = language_window(id, list())
		entry["most"] ||= window?["total_language_points"]
		for(var/part in list("selected_languages", "unselected_languages"))
			for(var/list/shown as anything in window?[part])
				var/list/choice = by_name[shown["name"]]
				choice?["for_species"] += list(id)
				if(choice && part == "selected_languages")
					choice["default_for"] += list(id)
	for(var/name in by_name)
		if(by_name[name]["for_species"])
			entry["choices"] += list(by_name[name])
	if(!entry["choices"])
		return
	entry["name"] = "Languages"
	entry["type"] = "list"
	entry["offered"] = TRUE
	entry["levels"] = list(list("value" = LANGUAGE_SPOKEN, "name" = "Spoken"))
	#if defined(/datum/preference_middleware/languages/proc/understand_language)
	entry["levels"] += list(list("value" = LANGUAGE_UNDERSTOOD, "name" = "Understood"))
	#endif
	for(var/quirk in quirk_names())
		var/most = !named || named[lowertext(quirk)] ? language_window(species_facts[1], list(quirk))["total_language_points"] : 0
		if(most > entry["most"])
			entry["most_with_quirk"] += list("[quirk]" = most)

/datum/likeness_listing/list_other_key(key)
	. = ..()
	if(key == "languages" && (!named || named[key]))
		list_languages(.)
#endif

#endif
