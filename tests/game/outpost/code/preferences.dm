// A player's save, and the preview that is made from it.
#define OLDEST_SAVE 2
#define NEWEST_SAVE 3

/datum/client_interface/var/datum/preferences/prefs

/datum/json_savefile/var/list/tree = list()

/datum/json_savefile/proc/get_entry(key)
	return tree[key]

/datum/json_savefile/proc/set_entry(key, value)
	tree[key] = value

/datum/preferences
	var/datum/client_interface/parent
	var/datum/json_savefile/savefile
	var/default_slot = 1
	var/list/value_cache = list()
	var/list/job_preferences
	var/list/all_quirks
	var/list/body_markings
	var/list/augments
	var/list/augment_limb_styles

/datum/preferences/New(parent)
	src.parent = parent
	savefile = new
	savefile.set_entry("character1", list("version" = NEWEST_SAVE))

/datum/preferences/proc/read_preference(path)
	if(path in value_cache)
		return value_cache[path]
	var/datum/preference/preference = GLOB.preference_entries[path]
	var/list/save = savefile.get_entry("character[default_slot]")
	if(isnull(save[preference.savefile_key]))
		save[preference.savefile_key] = preference.serialize(preference.create_informed_default_value(src))
	return value_cache[path] = preference.deserialize(save[preference.savefile_key])

/datum/preferences/proc/load_character()
	var/list/save = savefile.get_entry("character[default_slot]")
	if(save["version"] < OLDEST_SAVE)
		return FALSE
	if(save["version"] < 3 && save["hairstyle_name"] == "Thatch")
		save["hairstyle_name"] = "Mop"
	value_cache = list()
	for(var/path in GLOB.preference_entries)
		read_preference(path)
	for(var/name in list("job_preferences", "all_quirks", "body_markings", "augments", "augment_limb_styles"))
		vars[name] = save[name] || list()
	return TRUE

/datum/preferences/proc/save_character()
	var/list/save = savefile.get_entry("character[default_slot]")
	save["version"] = NEWEST_SAVE
	for(var/name in list("job_preferences", "all_quirks", "body_markings", "augments", "augment_limb_styles"))
		save[name] = vars[name]

/datum/preferences/proc/get_highest_priority_job()
	var/best = 0
	for(var/datum/job/job as anything in subtypesof(/datum/job))
		if(job_preferences[initial(job.title)] > best)
			best = job_preferences[initial(job.title)]
			. = new job

/datum/preferences/proc/render_new_preview_appearance(mob/living/carbon/human/mannequin)
	var/datum/job/job = get_highest_priority_job() || new /datum/job/unassigned
	if(istype(job, /datum/job/cyborg))
		return image('icons/silicon.dmi', icon_state = "robot")
	for(var/path in GLOB.preference_entries)
		var/datum/preference/preference = GLOB.preference_entries[path]
		preference.apply_to_human(mannequin, read_preference(path), src)
	for(var/obj/item/bodypart/limb as anything in mannequin.bodyparts)
		limb.markings = body_markings[limb.body_zone]
	for(var/slot in augments)
		var/datum/augment_item/augment = GLOB.augment_items[text2path(augments[slot])]
		augment?.apply(mannequin, GLOB.robotic_styles_list[augment_limb_styles[slot]])
	mannequin.update_body()
	mannequin.dress_up_as_job(job, TRUE, parent, TRUE)
	var/list/quirks = SSquirks.get_quirks()
	for(var/name in all_quirks & quirks)
		var/path = quirks[name]
		var/datum/quirk/quirk = new path
		quirk.add(mannequin, src)
	return mannequin.appearance

/datum/controller/global_vars/var/list/preference_entries = keyed_preferences()

/proc/keyed_preferences()
	. = list()
	for(var/datum/preference/path as anything in subtypesof(/datum/preference))
		if(initial(path.savefile_key))
			.[path] = new path

/datum/preference
	var/savefile_key
	var/savefile_identifier = PREFERENCE_CHARACTER
	var/category = "secondary_features"
	var/relevant_mutant_bodypart
	// The human's var that it sets, if that is all it does.
	var/sets
	var/usual

/datum/preference/proc/serialize(value)
	return value

/datum/preference/proc/deserialize(saved)
	return saved

/datum/preference/proc/create_default_value()
	return usual

/datum/preference/proc/create_informed_default_value(datum/preferences/preferences)
	return create_default_value()

/datum/preference/proc/compile_constant_data()
	return null

/datum/preference/proc/is_accessible(datum/preferences/preferences)
	return !relevant_mutant_bodypart || species_has(preferences, "feature_[relevant_mutant_bodypart]") || preferences.read_preference(/datum/preference/toggle/mismatched)

/datum/preference/proc/species_has(datum/preferences/preferences, key)
	var/path = preferences.read_preference(/datum/preference/choiced/species)
	var/datum/species/species = new path
	return key in species.get_features()

/datum/preference/proc/apply_to_human(mob/living/carbon/human/target, value, datum/preferences/preferences)
	if(sets)
		target.vars[sets] = value

/datum/preference/choiced/var/list/cached_values

/datum/preference/choiced/proc/get_choices()
	return cached_values ||= init_possible_values()

/datum/preference/choiced/proc/init_possible_values()
	return list()

/datum/preference/choiced/create_default_value()
	return usual || pick(get_choices())

/datum/preference/choiced/deserialize(saved)
	return (saved in get_choices()) ? saved : create_default_value()

/datum/preference/color/create_default_value()
	return rgb(rand(0, 255), rand(0, 255), rand(0, 255))

/datum/preference/tri_color/create_default_value()
	return list(rgb(rand(0, 255), 0, 0), "#ffffff", "#ffffff")

/datum/preference/tri_bool/create_default_value()
	return list(FALSE, FALSE, FALSE)

/datum/preference/toggle/usual = FALSE

/datum/preference/numeric
	var/minimum
	var/maximum
	var/step = 1

/datum/preference/text
	usual = ""
	var/maximum_value_length = 64
