/obj/item/bodypart
	var/limb_id = "person"
	var/body_zone
	var/icon_greyscale = 'icons/limbs.dmi'
	var/icon_static = 'icons/limbs.dmi'
	var/should_draw_greyscale = TRUE

	head
		body_zone = "head"
		var/head_flags = HEAD_HAIR | HEAD_EYESPRITES | HEAD_EYECOLOR
	head/newt
		limb_id = "newt"
		head_flags = 0
	chest { body_zone = "chest"; var/is_dimorphic = TRUE }
	arm/left { body_zone = "l_arm"; var/aux_zone = "l_hand" }
	arm/right { body_zone = "r_arm"; var/aux_zone = "r_hand" }
	leg/left/body_zone = "l_leg"
	leg/left/digitigrade { limb_id = "bent"; bodyshape = BODYSHAPE_DIGITIGRADE }
	leg/right/body_zone = "r_leg"
	leg/right/digitigrade { limb_id = "bent"; bodyshape = BODYSHAPE_DIGITIGRADE }

/obj/item/organ/eyes
	var/eye_icon = 'icons/face.dmi'
	var/eye_icon_state = "eyes"

#define LIMBS_WITH(skull) list( \
	"head" = skull, "chest" = /obj/item/bodypart/chest, \
	"l_arm" = /obj/item/bodypart/arm/left, "r_arm" = /obj/item/bodypart/arm/right, \
	"l_leg" = /obj/item/bodypart/leg/left, "r_leg" = /obj/item/bodypart/leg/right)

/datum/species
	var/bodypart_overrides = LIMBS_WITH(/obj/item/bodypart/head)
	var/mutanteyes = /obj/item/organ/eyes

/datum/species/newt
	name = "\improper Newt"
	id = "newt"
	inherent_traits = list(TRAIT_MUTANT_COLORS)
	digitigrade_customization = 1
	bodypart_overrides = LIMBS_WITH(/obj/item/bodypart/head/newt)
	mutant_organs = list(/obj/item/organ/tail/lizard = "Stub")

/datum/species/newt/get_species_description()
	return "Damp."

/datum/species/human
	name = "Human"
	id = "human"
	inherent_traits = list(TRAIT_USES_SKINTONES)

/datum/species/ooze
	name = "Ooze"
	id = "ooze"
	inherent_traits = list(TRAIT_MUTANT_COLORS)
	hair_color_mode = "skin"
	hair_alpha = 51
