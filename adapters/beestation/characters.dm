// BeeStation starts as a tgstation does, but keeps its preferences in a database, under other keys.
#if defined(LIKENESS_TGSTATION) && defined(/datum/preferences_holder) && defined(/datum/preference/var/db_key)

#ifdef EMISSIVE_PLANE
/datum/likeness_adapter/emissive_plane = EMISSIVE_PLANE
#endif

/datum/likeness_adapter
	var/datum/preferences/preferences
	// From a key of format 1 to the game's.
	var/list/preference_keys = list(
		"species" = "species", "gender" = "gender", "body_type" = "body_model", "skin_tone" = "skin_tone",
		"hairstyle_name" = "hair_style_name", "hair_color" = "hair_color",
		"facial_style_name" = "facial_style_name", "facial_hair_color" = "facial_hair_color",
		"eye_color" = "eye_color", "mutant_colors_color" = "feature_mcolor",
		"underwear" = "underwear", "underwear_color" = "underwear_color", "undershirt" = "undershirt", "socks" = "socks",
	)
	// In place of the game's random ones. Any other choice is nothing if it can be, and otherwise the first.
	var/list/fixed_defaults = list(
		"gender" = MALE, "hair_color" = "#000000", "facial_hair_color" = "#000000", "eye_color" = "#000000",
		"underwear_color" = "#ffffff", "feature_mcolor" = "#44cc44", "backbag" = DBACKPACK, "jumpsuit_style" = PREF_SUIT,
		"body_size" = "Normal", "feature_moth_wings" = "Plain", "feature_moth_antennae" = "Plain", "feature_human_tail" = "Cat",
		"feature_human_ears" = "Cat",
	)

// The game logs it.
#if !defined(/datum/client_interface/var/ckey)
/datum/client_interface/var/ckey = "likeness"
#endif

// New() wants a client and a database.
/datum/likeness_adapter/warm()
	..()
	var/datum/client_interface/player = new
	preferences = player.prefs = __allocate(/datum/preferences)
	preferences.parent = player
	preferences.character_data = new(preferences, 1)
	for(var/path in GLOB.preference_entries)
		var/datum/preference/preference = GLOB.preference_entries[path]
		if(preference.preference_type == PREFERENCE_CHARACTER && preference.db_key != "species")
			set_preference(preference.db_key, fixed_defaults[preference.db_key] || plain_choice(preference))

/datum/likeness_adapter/warm_dressing()
	..()
	dress(list("character" = list()))

/datum/likeness_adapter/proc/plain_choice(datum/preference/choiced/preference)
	if(!istype(preference))
		return null
	var/list/choices = preference.get_choices()
	for(var/name in list("None", "Bald", "Shaved", "Nude"))
		if(name in choices)
			return name
	return preference.serialize(choices[1])

/datum/likeness_adapter/proc/set_preference(key, value)
	if(!isnull(value))
		preferences.write_preference(GLOB.preference_entries_by_key[key], value)

/datum/likeness_adapter/dress(list/job)
	var/list/character = job["character"]
	var/outfit = lowertext(job["outfit"] || character["preview_pref"] || "job")
	for(var/key in preference_keys)
		var/value = character[key]
		var/list/colors = value
		value = islist(value) ? (length(colors) ? colors[1] : null) : value
		var/datum/sprite_accessory/accessory = text2path("/datum/sprite_accessory/[value]")
		if(key == "species")
			// The game would take only those that its server offers.
			preferences.character_data.preference_data["species"] = GLOB.species_list[value] || /datum/species/human
		else if(lowertext(value) != "none" && value != "use gender")
			set_preference(preference_keys[key], accessory ? initial(accessory.name) : copytext(value, 1, findtext(value, "#", 2)) || null)
	for(var/key in list("height", "body_size"))
		if(character[key])
			warn(key, "this game's adapter does not draw it")
	if(lowertext(character["eye_style"]) == "none")
		warn("eye_style", "this game's adapter does not draw it")
	if(outfit == "naked")
		for(var/key in list("underwear", "undershirt", "socks"))
			set_preference(key, "Nude")
	var/datum/job/role = text2path("/datum/job/[character["job"] || "assistant"]")
	preferences.job_preferences = outfit == "job" && role ? list("[initial(role.title)]" = JP_HIGH) : list()
	rand_seed(1)
	return preferences.render_new_preview_appearance(new /mob/living/carbon/human/dummy)

/datum/likeness_adapter/choices(list/job)
	var/list/wardrobe = drawing_rules()
	wardrobe["wardrobe"] = 1
	wardrobe["include"] = list("builtin/rules.json")
	for(var/id in list("human") | GLOB.species_list)
		if(istext(id))
			list_species(wardrobe, GLOB.species_list[id])
	add_entry(wardrobe, "eyes", "eyes", "Eyes")["colors"] = list(fixed_defaults["eye_color"], 1)
	for(var/tone in GLOB.skin_tones)
		add_entry(wardrobe, "skin_tones", tone, GLOB.skin_tone_names[tone])["colors"] = list(sanitize_hexcolor(skintone2hex(tone), 6, TRUE))
	list_styles(wardrobe, "hair", null, GLOB.hair_styles_list, "hair_color")
	list_styles(wardrobe, "facial_hair", null, GLOB.facial_hair_styles_list, "facial_hair_color")
	list_styles(wardrobe, "underwear", "underwear", GLOB.underwear_list, "underwear_color")
	list_styles(wardrobe, "underwear", "undershirt", GLOB.undershirt_list)
	list_styles(wardrobe, "underwear", "socks", GLOB.socks_list)
	for(var/datum/job/role as anything in list(SSjob.GetJobType(/datum/job/assistant)) | SSjob.occupations)
		add_entry(wardrobe, "jobs", copytext("[role.type]", length("/datum/job/") + 1), role.title)
	return wardrobe

/datum/likeness_adapter/proc/add_entry(list/wardrobe, kind, id, name)
	. = list("id" = id, "name" = capitalize(replacetext(name || id, "\improper", "")))
	wardrobe[kind] += list(.)

/datum/likeness_adapter/proc/list_species(list/wardrobe, path)
	var/datum/species/species = new path
	var/list/entry = add_entry(wardrobe, "species", species.id, species.name)
	entry["skin"] = species.use_skintones ? "tone" : (MUTCOLORS in species.species_traits) ? "color" : "none"
	entry["colors"] = list(fixed_defaults["feature_mcolor"], fixed_defaults["feature_mcolor"], fixed_defaults["feature_mcolor"])
	entry["limbs"] = list(species.id)
	entry["parts"] = list("eyes" = list("eyes"))
	add_entry(wardrobe, "limbs", species.id, species.name)

/datum/likeness_adapter/proc/list_styles(list/wardrobe, kind, slot, list/styles, color_key)
	for(var/name in styles)
		var/datum/sprite_accessory/style = styles[name]
		if(!istype(style) || !style.icon_state)
			continue
		var/list/entry = add_entry(wardrobe, kind, copytext("[style.type]", length("/datum/sprite_accessory/") + 1), name)
		if(slot)
			entry["slot"] = slot
		if(color_key)
			entry["colors"] = list(fixed_defaults[color_key])

#endif
