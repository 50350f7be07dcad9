/obj/item
	var/slot_flags = NONE
	var/flags_inv = NONE
	var/worn_icon = 'icons/worn.dmi'
	var/worn_icon_state
	var/worn_x_dimension = 32
	var/worn_y_dimension = 32
	var/lefthand_file
	var/righthand_file
	var/inhand_icon_state
	var/inhand_x_dimension = 32
	var/inhand_y_dimension = 32
	var/greyscale_colors
	var/greyscale_config_worn
	var/greyscale_config_inhand_right

/datum/greyscale_config/var/icon_file

/obj/item/proc/set_greyscale(colors)
	greyscale_colors = colors

/obj/item/proc/mob_can_equip(mob/living/carbon/human/wearer, slot)
	return slot_flags & slot

// A recoloured item's icon is made as the game runs.
/obj/item/proc/build_worn_icon(file, state, layer)
	state ||= icon_state
	if(!greyscale_colors)
		return sprite(file, state, layer, color)
	var/icon/dyed = icon(file, state)
	dyed.Blend(greyscale_colors, ICON_MULTIPLY)
	return sprite(dyed, state, layer, color)

/obj/item/clothing/under{name = "overalls"; icon_state = "overalls"; slot_flags = ITEM_SLOT_ICLOTHING; greyscale_colors = "#607080"}
/obj/item/clothing/suit/apron{name = "apron"; icon_state = "apron"; slot_flags = ITEM_SLOT_OCLOTHING}
/obj/item/clothing/head/cap{name = "cap"; icon_state = "cap"; slot_flags = ITEM_SLOT_HEAD; greyscale_colors = "#2040c0"}
/obj/item/clothing/head/hood{name = "hood"; icon_state = "hood"; slot_flags = ITEM_SLOT_HEAD; flags_inv = HIDEHAIR}
/obj/item/clothing/shoes/boots{name = "boots"; icon_state = "boots"; slot_flags = ITEM_SLOT_FEET}
/obj/item/tool_belt{name = "tool belt"; icon_state = "tool_belt"; slot_flags = ITEM_SLOT_BELT | ITEM_SLOT_BACK}
/obj/item/lighter{name = "lighter"; icon_state = "tool_belt"; slot_flags = ITEM_SLOT_BELT}
/obj/item/spoon{name = "spoon"; inhand_icon_state = "spoon"; lefthand_file = 'icons/left_hand.dmi'; righthand_file = 'icons/right_hand.dmi'}
/obj/item/spoon/flag{name = "flag"; inhand_icon_state = "flag"; greyscale_colors = "#20a040"}

/obj/item/clothing/shoes/boots/mob_can_equip(mob/living/carbon/human/wearer, slot)
	return ..() && wearer.dna.species.id != "newt"

/datum/controller/global_vars/var/list/all_loadout_datums = loadout_by_item()

/proc/loadout_by_item()
	. = list()
	for(var/path in subtypesof(/datum/loadout_item))
		var/datum/loadout_item/entry = new path
		.[entry.item_path] = entry

/datum/loadout_item
	var/name
	var/item_path
	// The outfit's var. An item with none goes into a pocket.
	var/place

/datum/loadout_item/cap{name = "Work Cap"; item_path = /obj/item/clothing/head/cap; place = "head"}
/datum/loadout_item/flag{name = "Flag"; item_path = /obj/item/spoon/flag; place = "l_hand"}
/datum/loadout_item/lighter{name = "Lighter"; item_path = /obj/item/lighter}

/datum/loadout_item/proc/insert_path_into_outfit(datum/outfit/outfit)
	if(place)
		outfit.vars[place] = item_path
