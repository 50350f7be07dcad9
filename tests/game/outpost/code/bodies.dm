// Species, limbs and what replaces them.
/datum/controller/global_vars
	var/list/species_list = list("human" = /datum/species/human, "newt" = /datum/species/newt, "shade" = /datum/species/shade)
	var/list/augment_items = by_type(/datum/augment_item)
	var/list/robotic_styles_list = by_name(/datum/robotic_style)

/proc/by_type(root)
	. = list()
	for(var/path in subtypesof(root))
		.[path] = new path

/proc/skintone2hex(tone)
	return tone == "albino" ? "#fff4e8" : "#e0b090"

/datum/species
	var/id
	var/name
	var/limb_id = "human"
	var/uses_skin_tone = FALSE
	var/list/default_mutant_bodyparts = list()
	var/outfit_important_for_life

/datum/species/proc/get_features()
	. = list(uses_skin_tone ? "skin_tone" : "mutant_colors_color")
	for(var/kind in default_mutant_bodyparts)
		. += "feature_[kind]"

/datum/species/human{id = "human"; name = "Human"; uses_skin_tone = TRUE}
/datum/species/newt{id = "newt"; name = "\improper Newt"; limb_id = "newt"; default_mutant_bodyparts = list("tail" = "Long", "horns" = "None")}
// Character setup does not offer this one.
/datum/species/shade{id = "shade"; name = "Shade"}

/datum/dna
	var/datum/species/species
	var/list/colors
	// By kind: list(name, colours, glows).
	var/list/parts = list()

/obj/item/organ
	var/zone = "head"
	var/eye_icon_state = "eyes"

/obj/item/bodypart
	var/body_zone
	var/aux_zone
	var/limb_id
	var/icon_static
	var/icon_greyscale = 'icons/bodies.dmi'
	var/should_draw_greyscale = TRUE
	var/list/markings
	var/list/aux_zone_markings

/obj/item/bodypart/head{name = "head"; body_zone = "head"}
/obj/item/bodypart/chest{name = "chest"; body_zone = "chest"}
/obj/item/bodypart/l_arm{name = "left arm"; body_zone = "l_arm"; aux_zone = "l_hand"}
/obj/item/bodypart/r_arm{name = "right arm"; body_zone = "r_arm"; aux_zone = "r_hand"}
/obj/item/bodypart/l_leg{name = "left leg"; body_zone = "l_leg"}
/obj/item/bodypart/r_leg{name = "right leg"; body_zone = "r_leg"}

/obj/item/bodypart/proc/get_limb_icon(skin)
	. = list()
	for(var/zone in list(body_zone, aux_zone) - null)
		. += sprite(should_draw_greyscale ? icon_greyscale : icon_static, "[limb_id]_[zone]", BODYPARTS_LAYER, should_draw_greyscale ? skin : null)
	for(var/title in markings)
		var/datum/body_marking/marking = GLOB.body_markings[title]
		var/image/drawn = sprite(marking.icon, "[marking.icon_state]_[body_zone]", BODYPARTS_LAYER, markings[title][1])
		. += drawn
		if(markings[title][2])
			. += glow_of(drawn)

/datum/augment_item
	var/name
	var/slot
	var/path
	var/cost = 0
	var/uses_robotic_styles = TRUE
	var/list/species_blacklist

/datum/augment_item/l_arm{name = "Cyborg left arm"; slot = "Left Arm"; path = /obj/item/bodypart/l_arm}
/datum/augment_item/r_arm{name = "Cyborg right arm"; slot = "Right Arm"; path = /obj/item/bodypart/r_arm}
/datum/augment_item/l_leg{name = "Cyborg left leg"; slot = "Left Leg"; path = /obj/item/bodypart/l_leg; species_blacklist = list("newt")}
/datum/augment_item/head{name = "Cyborg head"; slot = "Head"; path = /obj/item/bodypart/head}

/datum/augment_item/proc/apply(mob/living/carbon/human/body, datum/robotic_style/style)
	var/obj/item/bodypart/limb = locate(path) in body.bodyparts
	limb.limb_id = "robotic"
	limb.icon_static = style ? style.icon : 'icons/steel.dmi'
	limb.should_draw_greyscale = FALSE

/datum/robotic_style
	var/name
	var/icon

/datum/robotic_style/steel{name = "Steel"; icon = 'icons/steel.dmi'}
/datum/robotic_style/brass{name = "Brass"; icon = 'icons/brass.dmi'}
