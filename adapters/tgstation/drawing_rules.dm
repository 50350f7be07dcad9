// Where our own sprites go among the game's: the members of a wardrobe that the tree decides.
#ifdef LIKENESS_TGSTATION

/datum/likeness_adapter/proc/drawing_rules()
	var/list/layers = drawing_layers()
	for(var/name in layers)
		layers[name] = -max(layers[name], 0.1)
	. = list("layers" = layers, "emissive_plane" = EMISSIVE_PLANE)
	var/masks = "icons/mob/leg_masks.dmi"
	if(fexists(masks) && ("left_leg_lower" in icon_states(file(masks))))
		.["zones"] = list("l_leg" = leg_rule(masks, "left_leg"), "r_leg" = leg_rule(masks, "right_leg"))

/datum/likeness_adapter/proc/leg_rule(masks, state)
	return list(
		"layer" = "BODYPARTS",
		"near" = list("icon" = masks, "state" = state),
		"far_layer" = "BODYPARTS_LOW",
		"far" = list("icon" = masks, "state" = "[state]_lower"),
	)

// Each of a wardrobe's layers, as the game numbers it. One that the tree lacks goes beside its neighbour.
/datum/likeness_adapter/proc/drawing_layers()
	. = list(
		"BODY_BEHIND" = BODY_BEHIND_LAYER,
		"BODYPARTS" = BODYPARTS_LAYER,
		"BODY_ADJ" = BODY_ADJ_LAYER,
		"BODY" = BODY_LAYER,
		"UNIFORM" = UNIFORM_LAYER,
		"ID" = ID_LAYER,
		"GLOVES" = GLOVES_LAYER,
		"SHOES" = SHOES_LAYER,
		"EARS" = EARS_LAYER,
		"SUIT" = SUIT_LAYER,
		"GLASSES" = GLASSES_LAYER,
		"BELT" = BELT_LAYER,
		"SUIT_STORE" = SUIT_STORE_LAYER,
		"NECK" = NECK_LAYER,
		"BACK" = BACK_LAYER,
		"HAIR" = HAIR_LAYER,
		"FACEMASK" = FACEMASK_LAYER,
		"HEAD" = HEAD_LAYER,
		"HANDS" = HANDS_LAYER,
		"BODY_FRONT" = BODY_FRONT_LAYER,
		"UNDER_UNIFORM" = UNIFORM_LAYER + 1,
		"UNDER_SUIT" = SUIT_LAYER + 1,
		"UNDER_HEAD" = HEAD_LAYER + 1,
		"ABOVE_SHOES" = SHOES_LAYER - 1,
		"ABOVE_BODY_FRONT" = BODY_FRONT_LAYER - 1,
		"LEGCUFF" = HANDS_LAYER + 1,
		"HANDCUFF" = HANDS_LAYER + 2,
		"DAMAGE" = UNIFORM_LAYER + 2,
		"FRONT_MUTATIONS" = UNIFORM_LAYER + 3,
		"MUTATIONS" = BODY_BEHIND_LAYER + 1,
		"BODYPARTS_LOW" = BODYPARTS_LAYER + 0.1,
		"BODYPARTS_HIGH" = BODYPARTS_LAYER,
		"EYES" = BODY_LAYER,
		"BENEATH_HAIR" = HAIR_LAYER + 0.1,
		"OUTER_HAIR" = HEAD_LAYER - 0.1,
		"ABOVE_BODY_FRONT_HEAD" = BODY_FRONT_LAYER - 2,
		"LOW_NECK" = SUIT_LAYER + 1,
		"LOW_FACEMASK" = EARS_LAYER + 1,
	)
	#ifdef BODYPARTS_LOW_LAYER
	.["BODYPARTS_LOW"] = BODYPARTS_LOW_LAYER
	#endif
	#ifdef BODYPARTS_HIGH_LAYER
	.["BODYPARTS_HIGH"] = BODYPARTS_HIGH_LAYER
	#elif defined(HANDS_PART_LAYER)
	.["BODYPARTS_HIGH"] = HANDS_PART_LAYER
	#endif
	#ifdef EYES_LAYER
	.["EYES"] = EYES_LAYER
	#endif
	#ifdef BENEATH_HAIR_LAYER
	.["BENEATH_HAIR"] = BENEATH_HAIR_LAYER
	#endif
	#ifdef OUTER_HAIR_LAYER
	.["OUTER_HAIR"] = OUTER_HAIR_LAYER
	#endif
	#ifdef DAMAGE_LAYER
	.["DAMAGE"] = DAMAGE_LAYER
	#endif

#endif
