// What a fork in Nova's manner adds.
#define USE_MATRIXED_COLORS 32
#define DEFAULT_SECONDARY 2
#define CHEST BIT(0)
#define MUTPART_BLUEPRINT new /datum/blueprint

/datum/sprite_accessory/var/default_color

/datum/sprite_accessory/taur/crab
	name = "Crab"
	key = "taur"
	icon = 'icons/parts.dmi'
	icon_state = "crab"
	color_src = USE_MATRIXED_COLORS
	relevent_layers = list(BODY_ADJ_LAYER)

/datum/species/human/scuttler
	name = "Scuttler"
	id = "scuttler"

/datum/species/human/scuttler/get_default_mutant_bodyparts()
	return list(
		"taur" = MUTPART_BLUEPRINT("Crab", is_randomizable = TRUE),
	)

/datum/body_marking/bib
	name = "Bib"
	icon = 'icons/parts.dmi'
	icon_state = "bib"
	default_color = DEFAULT_SECONDARY
	affected_bodyparts = CHEST
	gendered = TRUE

/obj/item/bodypart/arm/left/robot
	limb_id = "robot"
	should_draw_greyscale = FALSE

/datum/augment_item/limb/steel_arm
	name = "Steel arm"
	path = /obj/item/bodypart/arm/left/robot
	uses_robotic_styles = TRUE

/datum/robotic_style/brass
	name = "Brass"
	icon = 'icons/brass.dmi'
