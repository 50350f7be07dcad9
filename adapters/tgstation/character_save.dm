// From a character in format 1 (docs/characters.md) to one slot of the game's save.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_save
	var/datum/likeness_adapter/adapter
	var/list/character
	var/list/data
	var/datum/species/species
	// The three mutant colours.
	var/list/colors
	// What the game's save has no place for, by its key in format 1.
	var/list/added = list()
	// A line for each choice that the game lacks. It may be a stacked wardrobe's, which Likeness draws itself.
	var/list/skipped

// The keys of format 1 that a game keeps in another form, or not at all. Each has a proc of its own.
/datum/likeness_save/var/static/list/converted_keys = list(
	"species" = TRUE, "mutant_colors_color" = TRUE, "digitigrade_legs" = TRUE, "height" = TRUE, "body_size" = TRUE,
	"job" = TRUE, "loadout_list" = TRUE, "body_markings" = TRUE, "augments" = TRUE, "augment_limb_styles" = TRUE,
	"held_left" = TRUE, "held_right" = TRUE, "held_left_color" = TRUE, "held_right_color" = TRUE,
)

/datum/likeness_save/New(datum/likeness_adapter/adapter, list/character)
	src.adapter = adapter
	src.character = character
	data = adapter.blank_save.Copy()
	for(var/key in adapter.other_save_keys)
		if(islist(data[key]))
			data[key] = list()
	set_species()
	set_colors()
	set_usual_parts()
	set_preferences()
	show_parts()
	set_eyes()
	set_legs()
	set_height()
	set_size()
	set_job()
	set_loadout()
	set_markings()
	set_augments()

/datum/likeness_save/proc/set_if_known(key, value)
	if(adapter.character_preferences[key])
		data[key] = value

/datum/likeness_save/proc/set_preferences()
	var/list/preferences = adapter.character_preferences
	var/list/shared = list()
	for(var/key in character)
		var/value = character[key]
		if(isnull(value) || converted_keys[key])
			continue
		var/datum/preference/preference = preferences[key] || preferences[adapter.renamed_keys[key]]
		if(preference)
			set_preference(preference, value)
		else if(adapter.shared_keys[key])
			shared += key
		else if(key in adapter.other_save_keys)
			data[key] = value
	for(var/key in shared)
		set_shared_part(key, character[key])

/datum/likeness_save/proc/set_preference(datum/preference/preference, value)
	var/key = preference.savefile_key
	var/saved = preference.likeness_saved(value, data[key])
	if(!isnull(saved))
		data[key] = saved
	else if(!istype(preference, /datum/preference/choiced) || text2path("/datum/sprite_accessory/[value]"))
		adapter.warn(key, "the game does not take [json_encode(value)]")
	else
		skip(key, value)

/datum/likeness_save/proc/skip(key, value)
	skipped += list("[key]: the game has no [json_encode(value)]")

/datum/likeness_save/proc/set_species()
	var/datum/preference/choiced/preference = adapter.character_preferences["species"]
	var/species_type = find_species(character["species"])
	if(!species_type && character["species"])
		skip("species", character["species"])
	species_type ||= preference.create_default_value()
	species = likeness_species(species_type)
	data["species"] = species.id
	if(!(species.id in preference.likeness_choices))
		added["species"] = species.id
		adapter.admit_species(species_type)

// For this job, the game loads a species that its config does not offer.
/datum/likeness_adapter/proc/admit_species(species_type)
	var/datum/preference/choiced/preference = character_preferences["species"]
	if(species_type)
		preference.cached_values |= species_type

/datum/likeness_save/proc/find_species(name)
	if(!istext(name))
		return null
	. = GLOB.species_list[name] || GLOB.species_list[lowertext(name)]
	for(var/id in (. ? null : GLOB.species_list))
		var/datum/species/candidate = GLOB.species_list[id]
		if(likeness_is_named(initial(candidate.name), name))
			return candidate

/proc/likeness_is_named(name, wanted)
	return lowertext(replacetext(replacetext(name, "\improper", ""), "\proper", "")) == lowertext(wanted)

// A game rolls these, so it has no defaults. By a species' id.
/datum/likeness_save/var/static/list/usual_colors = list(
	"" = "#c9a27c#eadcc4#6f5644", "lizard" = "#5aa860#d8e0a0#c87840", "ashwalker" = "#a8543c#d8b890#584038",
	"ethereal" = "#97ee63", "lustrous" = "#97ee63", "jelly" = "#60d8b8", "slime" = "#f080b0", "lum" = "#70c8f0",
	"stargazer" = "#b088f0", "pod" = "#70c050", "moth" = "#e5cd99#ffffff#94694a", "snail" = "#b8c080",
	"vulpkanin" = "#e8802c#ffffff#5a3828", "tajaran" = "#aa9988#e0d8c8#6c5c50",
	"akula" = "#4890b0#d8e8ec#305870", "aquatic" = "#4890b0#d8e8ec#305870", "unathi" = "#68a058#d0d8a0#486040",
	"skrell" = "#40a8d8#88d8e8#3068a0", "vox" = "#70a868#d8c888#486848", "xeno" = "#6c68a8#9890d0#403c68",
	"synth" = "#d8dce0#8890a0#40c8f0",
)

/datum/likeness_save/proc/set_colors()
	var/list/usual = likeness_colors_over(usual_colors[species.id] || list(), likeness_colors(usual_colors[""]))
	var/given = character["mutant_colors_color"]
	colors = (given && likeness_colors_over(given, usual)) || usual
	set_if_known("mutant_colors_color", colors)
	set_if_known("feature_mcolor", colors[1])
	if(!given)
		return
	// The documented key wins over the game's own.
	character -= "feature_mcolor"
	#if defined(/datum/controller/global_vars/var/color_list_ethereal)
	for(var/name in (character["feature_ethcolor"] ? null : GLOB.color_list_ethereal))
		if(lowertext(GLOB.color_list_ethereal[name]) == colors[1])
			set_if_known("feature_ethcolor", name)
	#endif

// A second eye colour is a quirk in the game. A character that lists its quirks has the last word.
/datum/likeness_save/proc/set_eyes()
	#if defined(/datum/quirk/heterochromatic)
	var/datum/quirk/quirk = /datum/quirk/heterochromatic
	if(character["heterochromatic"] && isnull(character["all_quirks"]))
		data["all_quirks"] = list(initial(quirk.name))
	#endif

/datum/likeness_save/proc/set_legs()
	#ifdef DIGITIGRADE_LEGS
	var/legs = character["digitigrade_legs"]
	if(isnull(legs) && !character["feature_lizard_legs"])
		legs = likeness_part_name(usual_parts?["legs"]) == DIGITIGRADE_LEGS
	if(!isnull(legs))
		for(var/key in list("digitigrade_legs", "feature_lizard_legs"))
			set_if_known(key, istext(legs) ? legs : (legs ? DIGITIGRADE_LEGS : "Normal Legs"))
	#endif

/proc/likeness_heights()
	. = list()
	#ifdef HUMAN_HEIGHT_DWARF
	.["dwarf"] = HUMAN_HEIGHT_DWARF
	#endif
	#ifdef HUMAN_HEIGHT_SHORTEST
	.["shortest"] = HUMAN_HEIGHT_SHORTEST
	#endif
	#ifdef HUMAN_HEIGHT_SHORT
	.["short"] = HUMAN_HEIGHT_SHORT
	#endif
	#ifdef HUMAN_HEIGHT_MEDIUM
	.["medium"] = HUMAN_HEIGHT_MEDIUM
	#endif
	#ifdef HUMAN_HEIGHT_TALL
	.["tall"] = HUMAN_HEIGHT_TALL
	#endif
	#ifdef HUMAN_HEIGHT_TALLER
	.["taller"] = HUMAN_HEIGHT_TALLER
	#endif
	#ifdef HUMAN_HEIGHT_TALLEST
	.["tallest"] = HUMAN_HEIGHT_TALLEST
	#endif

// Whether the character chose a height other than the usual one.
/datum/likeness_save/var/has_height

/datum/likeness_save/proc/set_height()
	var/name = lowertext(character["height"])
	var/height = name && likeness_heights()[name]
	var/datum/preference/choiced/preference = adapter.character_preferences["height_scaling"]
	has_height = height && name != "medium"
	if(height in preference?.likeness_choices)
		data["height_scaling"] = height
	else if(has_height)
		added["height"] = height

/datum/likeness_save/proc/set_size()
	var/size = character["body_size"]
	var/datum/preference/preference = adapter.character_preferences["body_size"]
	if(preference && !isnull(size))
		set_preference(preference, size)
	else if(isnum(size) && size != 1)
		added["body_size"] = size

/proc/likeness_find_job(name)
	var/datum/job/job = likeness_path("/datum/job/[name]")
	for(var/datum/job/candidate as anything in (job ? null : subtypesof(/datum/job)))
		if(lowertext(initial(candidate.title)) == lowertext(name))
			return candidate
	return job

// The job takes the first place among the character's job_preferences, and the others stay.
/datum/likeness_save/proc/set_job()
	var/name = character["job"] || (isnull(character["job_preferences"]) ? "assistant" : null)
	var/datum/job/job = name && likeness_find_job(name)
	if(!job)
		return name && skip("job", name)
	var/title = initial(job.title)
	var/list/priorities = islist(data["job_preferences"]) ? data["job_preferences"] : list()
	if(title == likeness_first_job(priorities))
		return
	for(var/other in priorities)
		priorities[other] = min(priorities[other], JP_MEDIUM)
	priorities[title] = JP_HIGH
	data["job_preferences"] = job == text2path("/datum/job/unassigned") ? list() : priorities

/proc/likeness_first_job(list/priorities)
	for(var/title in priorities)
		if(isnum(priorities[title]) && (!. || priorities[title] > priorities[.]))
			. = title

#endif
