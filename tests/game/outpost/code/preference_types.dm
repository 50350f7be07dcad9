// They are applied in this order.
/proc/names_in(list/named)
	. = list()
	for(var/name in named)
		. += name

/datum/preference/choiced/species{savefile_key = "species"; usual = /datum/species/human}

/datum/preference/choiced/species/init_possible_values()
	return list(/datum/species/human, /datum/species/newt)

/datum/preference/choiced/species/serialize(datum/species/path)
	return initial(path.id)

/datum/preference/choiced/species/deserialize(id)
	return ..(GLOB.species_list[id])

/datum/preference/choiced/species/apply_to_human(mob/living/carbon/human/target, value)
	target.set_species(value)

/datum/preference/choiced/gender{savefile_key = "gender"; sets = "gender"; cached_values = list(FEMALE, MALE, PLURAL, NEUTER)}
/datum/preference/choiced/skin_tone{savefile_key = "skin_tone"; sets = "skin_tone"; cached_values = list("caucasian1", "albino")}

/datum/preference/choiced/skin_tone/is_accessible(datum/preferences/preferences)
	return species_has(preferences, savefile_key)

/datum/preference/choiced/style/var/list_name

/datum/preference/choiced/style/init_possible_values()
	return names_in(GLOB.vars[list_name])

/datum/preference/choiced/style/hair{savefile_key = "hairstyle_name"; sets = "hairstyle"; list_name = "hairstyles_list"}
/datum/preference/choiced/style/beard{savefile_key = "facial_style_name"; sets = "facial_hairstyle"; list_name = "facial_hairstyles_list"}
/datum/preference/choiced/style/underwear{savefile_key = "underwear"; sets = "underwear"; list_name = "underwear_list"; usual = "Briefs"}
/datum/preference/choiced/style/undershirt{savefile_key = "undershirt"; sets = "undershirt"; list_name = "undershirt_list"}
/datum/preference/choiced/ringtone{savefile_key = "ringtone"; category = "misc"; cached_values = list("Beep", "Chime"); usual = "Beep"}

/datum/preference/choiced/mutant_choice
	usual = "None"
	var/toggle
	var/colors
	var/glows = /datum/preference/tri_bool/tail

/datum/preference/choiced/mutant_choice/init_possible_values()
	return names_in(GLOB.sprite_accessories[relevant_mutant_bodypart])

/datum/preference/choiced/mutant_choice/apply_to_human(mob/living/carbon/human/target, value, datum/preferences/preferences)
	if(preferences.read_preference(toggle) && is_accessible(preferences))
		var/may_glow = glows && preferences.read_preference(/datum/preference/toggle/emissives)
		target.dna.parts[relevant_mutant_bodypart] = list(value, preferences.read_preference(colors), may_glow ? preferences.read_preference(glows) : list(FALSE))

/datum/preference/choiced/mutant_choice/tail
	savefile_key = "feature_tail"
	relevant_mutant_bodypart = "tail"
	toggle = /datum/preference/toggle/tail
	colors = /datum/preference/tri_color/tail

/datum/preference/choiced/mutant_choice/horns
	savefile_key = "feature_horns"
	relevant_mutant_bodypart = "horns"
	toggle = /datum/preference/toggle/horns
	colors = /datum/preference/tri_color/horns
	glows = null

/datum/preference/color/eyes{savefile_key = "eye_color"; sets = "eye_color"}
/datum/preference/color/hair{savefile_key = "hair_color"; sets = "hair_color"}
/datum/preference/color/underwear{savefile_key = "underwear_color"; sets = "underwear_color"}
/datum/preference/color/tint{savefile_key = "tint_color"}

/datum/preference/color/tint/is_accessible(datum/preferences/preferences)
	return "Tinted" in preferences.all_quirks

/datum/preference/tri_color/mutant{savefile_key = "mutant_colors_color"}
/datum/preference/tri_color/tail{savefile_key = "tail_color"; relevant_mutant_bodypart = "tail"}
/datum/preference/tri_color/horns{savefile_key = "horns_color"; relevant_mutant_bodypart = "horns"}
/datum/preference/tri_color/banner{savefile_key = "banner_colors"}
/datum/preference/tri_bool/tail{savefile_key = "tail_emissive"; relevant_mutant_bodypart = "tail"}

/datum/preference/tri_color/mutant/apply_to_human(mob/living/carbon/human/target, value)
	target.dna.colors = value

/datum/preference/toggle/mismatched{savefile_key = "allow_mismatched_parts_toggle"}
/datum/preference/toggle/emissives{savefile_key = "allow_emissives_toggle"}
/datum/preference/toggle/tail{savefile_key = "tail_toggle"; relevant_mutant_bodypart = "tail"}
/datum/preference/toggle/horns{savefile_key = "horns_toggle"; relevant_mutant_bodypart = "horns"}
/datum/preference/toggle/hovering{savefile_key = "hovering"}

/datum/preference/toggle/hovering/apply_to_human(mob/living/carbon/human/target, value)
	target.pixel_z = value ? 2 : 0

// It stands for adult content.
/datum/preference/toggle/blushing{savefile_key = "blushing"}

/datum/preference/toggle/blushing/is_accessible()
	var/datum/config_entry/entry = config.entries["disable_erp_preferences"]
	return !entry.config_entry_value

/datum/preference/toggle/blushing/apply_to_human(mob/living/carbon/human/target, value)
	if(value && is_accessible())
		target.eye_color = "#ff80c0"

/datum/preference/numeric/hair_opacity{savefile_key = "hair_opacity"; sets = "hair_alpha"; minimum = 40; maximum = 255; usual = 255}
/datum/preference/text/real_name{savefile_key = "real_name"; category = "misc"}
/datum/preference/text/loadout_index{savefile_key = "loadout_index"; category = "misc"; usual = "Default"}
/datum/preference/loadout{savefile_key = "loadout_lists"}

/datum/preference/loadout/create_default_value()
	return list("Default" = list())
