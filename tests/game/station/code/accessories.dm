/datum/sprite_accessory
	var/color_src = "mutant_color"

/datum/sprite_accessory/hair/icon = 'icons/face.dmi'

/datum/sprite_accessory/hair/bald
	name = "Bald"

/datum/sprite_accessory/hair/mop
	name = "Mop"
	icon_state = "mop"
	y_offset = 3

/datum/sprite_accessory/hair/typo
	name = "Typo"
	icon_state = "mopp"

/datum/sprite_accessory/hair/fickle
	name = "Fickle"
	icon_state = pick("mop", "none")

/datum/sprite_accessory/underwear/shorts
	name = "Shorts"
	icon = 'icons/uniforms.dmi'
	icon_state = "shorts"

/obj/item/organ/tail/lizard/bodypart_overlay = /datum/bodypart_overlay/mutant/tail/lizard

/datum/bodypart_overlay/mutant/tail/lizard
	feature_key = "rudder"
	layers = EXTERNAL_FRONT | EXTERNAL_BEHIND

/datum/sprite_accessory/tails/lizard/icon = 'icons/parts.dmi'

/datum/sprite_accessory/tails/lizard/long
	name = "Long"
	icon_state = "long"
	center = TRUE
	dimension_x = 64

/datum/sprite_accessory/tails/lizard/stub
	name = "Stub"
	icon_state = "stub"

/datum/sprite_accessory/tails/lizard/undrawn
	name = "Undrawn"
	icon_state = "undrawn"

// No convention names these two families.
/datum/bodypart_overlay/mutant/gill
	feature_key = "gill"
	layers = list("ADJ" = BODY_ADJ_LAYER + 0.5)

/datum/sprite_accessory/gills/pink
	name = "Pink"
	icon = 'icons/parts.dmi'
	icon_state = "pink"

/datum/sprite_accessory/aura
	name = "Aura"
	icon = 'icons/parts.dmi'
	icon_state = "aura"
