/datum/controller/global_vars
	var/list/hairstyles_list = by_name(/datum/sprite_accessory/hair)
	var/list/facial_hairstyles_list = by_name(/datum/sprite_accessory/facial_hair)
	var/list/underwear_list = by_name(/datum/sprite_accessory/underwear)
	var/list/undershirt_list = by_name(/datum/sprite_accessory/undershirt)
	var/list/sprite_accessories = list("tail" = by_name(/datum/sprite_accessory/tails), "horns" = by_name(/datum/sprite_accessory/horns))
	var/list/body_markings = by_name(/datum/body_marking)
	var/list/body_marking_sets = by_name(/datum/body_marking_set)
	var/list/body_markings_per_limb = list("head" = list("Band"), "chest" = list("Bib", "Band"), "l_arm" = list("Band"), "r_arm" = list("Band"))

/proc/subtypesof(root)
	return typesof(root) - root

/proc/capitalize(text)
	return uppertext(copytext(text, 1, 2)) + copytext(text, 2)

/proc/by_name(root)
	. = list()
	for(var/path in subtypesof(root))
		var/datum/made = new path
		.[made:name] = made

/proc/sprite(file, state, layer, color)
	var/image/made = image(file, icon_state = state, layer = -layer)
	made.color = color
	return made

/proc/glow_of(image/lit)
	var/image/glow = image(lit.icon, icon_state = lit.icon_state, layer = lit.layer)
	glow.plane = EMISSIVE_PLANE
	glow.color = list(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0)
	return glow

/datum/sprite_accessory
	var/name
	var/icon = 'icons/features.dmi'
	var/icon_state
	var/color_src = USE_MATRIXED_COLORS
	var/list/recommended_species

/datum/sprite_accessory/proc/get_default_color(list/features, datum/species/species)
	return list(features["mcolor2"], features["mcolor"], features["mcolor3"])

/datum/sprite_accessory/hair/bald{name = "Bald"}
/datum/sprite_accessory/hair/mop{name = "Mop"; icon_state = "mop"}
/datum/sprite_accessory/hair/tuft{name = "Tuft"; icon_state = "tuft"}
/datum/sprite_accessory/facial_hair/shaved{name = "Shaved"}
/datum/sprite_accessory/facial_hair/beard{name = "Beard"; icon_state = "beard"}
/datum/sprite_accessory/underwear/nude{name = "Nude"}
/datum/sprite_accessory/underwear/briefs{name = "Briefs"; icon_state = "briefs"}
/datum/sprite_accessory/undershirt/nude{name = "Nude"}
/datum/sprite_accessory/undershirt/vest{name = "Vest"; icon_state = "vest"}
/datum/sprite_accessory/tails/none{name = "None"}
/datum/sprite_accessory/tails/long{name = "Long"; icon_state = "long"; recommended_species = list("newt")}
/datum/sprite_accessory/tails/stub{name = "Stub"; icon_state = "stub"; recommended_species = list("newt")}
/datum/sprite_accessory/horns/none{name = "None"}
/datum/sprite_accessory/horns/spikes{name = "Spikes"; icon_state = "spikes"}

/datum/body_marking
	var/name
	var/icon = 'icons/features.dmi'
	var/icon_state

/datum/body_marking/proc/get_default_color(list/features, datum/species/species)
	return features["mcolor3"]

/datum/body_marking/bib{name = "Bib"; icon_state = "bib"}
/datum/body_marking/band{name = "Band"; icon_state = "band"}

/datum/body_marking_set
	var/name
	var/list/body_marking_list

/datum/body_marking_set/badger{name = "Badger"; body_marking_list = list("Bib", "Band")}
