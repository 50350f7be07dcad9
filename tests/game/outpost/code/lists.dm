// Personalities, languages and a loadout with categories and skins. Only the tests of those include it.
#define LANGUAGE_UNDERSTOOD 1
#define LANGUAGE_SPOKEN 2

/datum/personality
	var/savefile_key
	var/name
	var/desc
	var/list/groups

/datum/personality/bold{savefile_key = "bold"; name = "Bold"; desc = "You go first."; groups = list("nerve")}
/datum/personality/timid{savefile_key = "timid"; name = "Timid"; groups = list("nerve")}
/datum/personality/tidy{savefile_key = "tidy"; name = "Tidy"}
/datum/personality/wry{savefile_key = "wry"; name = "Wry"}
/datum/preference/personality{savefile_key = "personalities"}

SUBSYSTEM(personalities)

/datum/controller/subsystem/personalities
	var/list/personalities_by_type = list()
	var/list/incompatibilities_by_group = list("nerve" = list(/datum/personality/bold, /datum/personality/timid))

/datum/controller/subsystem/personalities/Initialize()
	for(var/path in subtypesof(/datum/personality))
		personalities_by_type[path] = new path
	var/datum/config_entry/most = new
	most.config_entry_value = 2
	config.entries["max_personalities"] = most

/datum/language
	var/name
	var/desc

/datum/language/trade{name = "Trade"; desc = "Everybody has some."}
/datum/language/sign{name = "Sign"}
/datum/language/whistle{name = "Whistle"}
/datum/language/bubble{name = "Bubble"}
/datum/language/cipher{name = "Cipher"}

/datum/preferences
	var/list/languages
	var/list/middleware

/datum/preferences/New()
	..()
	var/datum/preference_middleware/languages/window = new
	window.preferences = src
	middleware = list(window)

/datum/preferences/save_character()
	..()
	savefile.get_entry("character[default_slot]")["languages"] = languages || list()

/datum/preference_middleware/var/datum/preferences/preferences

/datum/preference_middleware/languages/proc/understand_language()
	return

// Only newts have Bubble, nobody has Cipher, and the punctual have time for a third.
/datum/preference_middleware/languages/proc/get_ui_data()
	var/list/own = list(list("name" = "Trade"))
	if(preferences.read_preference(/datum/preference/choiced/species) == /datum/species/newt)
		own += list(list("name" = "Bubble"))
	return list(
		"total_language_points" = ("Punctual" in preferences.all_quirks) ? 3 : 2,
		"selected_languages" = own,
		"unselected_languages" = list(list("name" = "Sign"), list("name" = "Whistle")),
	)

/datum/loadout_category/pocket
	var/category_name = "Pockets"
	var/max_allowed = 2

/obj/item/coin{name = "coin"}
/obj/item/comb{name = "comb"}

/datum/loadout_item
	var/category = new /datum/loadout_category/pocket
	// From a skin's name to its state.
	var/list/skins

/datum/loadout_item/flag/category = null
/datum/loadout_item/coin{name = "Coin"; item_path = /obj/item/coin; skins = list("Bent" = "bent")}
/datum/loadout_item/comb{name = "Comb"; item_path = /obj/item/comb}
/datum/loadout_item/cap/skins = list("Hooded" = "hood")

/datum/loadout_item/proc/get_reskin_options()
	for(var/name in skins)
		. += list(list("name" = "Fancy [name]", "tooltip" = name))

/mob/living/carbon/human/equip_outfit_and_loadout(datum/outfit/outfit, datum/preferences/preferences)
	..()
	var/list/chosen = preferences.read_preference(/datum/preference/loadout)["Default"]
	var/obj/item/hat = get_item_by_slot(ITEM_SLOT_HEAD)
	var/datum/loadout_item/entry = hat && GLOB.all_loadout_datums[hat.type]
	var/skin = entry ? chosen["[hat.type]"]?["reskin"] : null
	if(skin)
		hat.worn_icon_state = entry.skins[skin]
		update_clothing(ITEM_SLOT_HEAD)
