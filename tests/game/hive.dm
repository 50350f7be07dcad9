// The outline of BeeStation's characters, on the outpost's start-up.
#define PREFERENCE_CHARACTER "character"
#define DBACKPACK "Department Backpack"
#define PREF_SUIT "Jumpsuit"
#define MUTCOLORS 1
#undef JP_HIGH
#define JP_HIGH 3

/datum/controller/global_vars
	var/list/species_list = list("bee" = /datum/species/bee, "human" = /datum/species/human)
	var/list/skin_tones = list("pale")
	var/list/skin_tone_names = list("pale" = "Pale")
	var/list/hair_styles_list = list("Bald" = new /datum/sprite_accessory, "Quiff" = new /datum/sprite_accessory/hair/quiff)
	var/list/facial_hair_styles_list
	var/list/underwear_list
	var/list/undershirt_list
	var/list/socks_list
	var/list/preference_entries = list(/datum/preference/choiced = new /datum/preference/choiced, /datum/preference = new /datum/preference)
	var/list/preference_entries_by_key = list("hair_style_name" = new /datum/preference/choiced, "feature_mcolor" = new /datum/preference)

/proc/capitalize(text)
	return text

/proc/skintone2hex(tone)
	return "#ffe0d0"

/proc/sanitize_hexcolor(color)
	return color

/datum/species{var/id; var/name; var/use_skintones = FALSE; var/list/species_traits = list(MUTCOLORS)}
/datum/species/human{id = "human"; name = "Human"; use_skintones = TRUE}
/datum/species/bee{id = "bee"; name = "Bee"}
/datum/sprite_accessory{var/name; var/icon_state}
/datum/sprite_accessory/hair/quiff{name = "Quiff"; icon_state = "quiff"}
/datum/job/var/title
/datum/job/assistant/title = "Assistant"
/datum/job/keeper/title = "Keeper"
/datum/controller/subsystem/job/var/list/occupations = list(new /datum/job/keeper, new /datum/job/assistant)

/datum/controller/subsystem/job/proc/GetJobType(path)
	return locate(path) in occupations

/datum/preference{var/db_key = "feature_mcolor"; var/preference_type = PREFERENCE_CHARACTER}
/datum/preference/choiced/db_key = "hair_style_name"

/datum/preference/proc/serialize(value)
	return value

/datum/preference/choiced/proc/get_choices()
	return list("Quiff", "Bald")

/mob/living/carbon/human/dummy
/datum/client_interface/var/datum/preferences/prefs
/datum/preferences_holder/var/list/preference_data = list()
/datum/preferences{var/parent; var/datum/preferences_holder/character_data; var/list/job_preferences}

/datum/preferences/New()
	CRASH("there is no database")

/datum/preferences/proc/load_character()
	CRASH("there is no database")

/datum/preferences/proc/write_preference(datum/preference/preference, value)
	character_data.preference_data[preference.db_key] = value

// In place of sprites, it says what it was given.
/datum/preferences/proc/render_new_preview_appearance(mob/mannequin)
	var/list/data = character_data.preference_data
	mannequin.desc = "[data["species"]], [data["hair_style_name"]], [data["feature_mcolor"]], [jointext(job_preferences, "")]."
	return mannequin.appearance
