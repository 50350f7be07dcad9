// Puts a state that no type declares on a plain item, so that the game's own code wears it.
#ifdef LIKENESS_CHARACTERS

// By name.
/datum/likeness_adapter/proc/hair_styles(slot)
	#if defined(/datum/controller/subsystem/accessories/var/hairstyles_list)
	return slot == "hair" ? SSaccessories.hairstyles_list : SSaccessories.facial_hairstyles_list
	#else
	return slot == "hair" ? GLOB.hairstyles_list : GLOB.facial_hairstyles_list
	#endif

// 0 for a slot that is no hand.
/datum/likeness_adapter/proc/hand_index(slot)
	return list("l_hand", "r_hand").Find(slot)

// Gives the slots that it filled. The others' states are drawn as they are.
/datum/likeness_adapter/proc/try_on(list/emptied, list/trials)
	. = list()
	for(var/slot in emptied)
		if(hand_index(slot))
			take_off(mannequin.get_item_for_held_index(hand_index(slot)))
		else if(likeness_slots()[slot])
			take_off(mannequin.get_item_by_slot(likeness_slots()[slot]))
	for(var/i in 1 to length(trials))
		if(try_item(trials[i], icons[i]) || try_hair(trials[i], icons[i]))
			. += trials[i]["slot"]
	likeness_drop_unused_layers(mannequin)

/datum/likeness_adapter/proc/try_item(list/trial, file)
	var/flag = likeness_slots()[trial["slot"]]
	var/hand = hand_index(trial["slot"])
	if(!flag && !hand)
		return FALSE
	var/item_type = text2path("/obj/item/clothing/[trial["slot"] == "uniform" ? "under" : trial["slot"]]") || /obj/item
	var/obj/item/item = new item_type(null)
	var/icon/tried_icon = icon(file)
	item.name = trial["state"]
	item.color = trial["color"]
	item.icon_state = trial["state"]
	// The game centres a sprite by the size that its item declares. One that is only taller stands on the tile.
	var/height = tried_icon.Width() == 32 ? 32 : tried_icon.Height()
	if(hand)
		item.lefthand_file = item.righthand_file = file
		item.inhand_icon_state = trial["state"]
		item.inhand_x_dimension = tried_icon.Width()
		item.inhand_y_dimension = height
		mannequin.put_in_hand(item, hand, TRUE)
		return mannequin.held_items[hand] == item
	item.worn_icon = file
	item.worn_icon_state = trial["state"]
	item.worn_x_dimension = tried_icon.Width()
	item.worn_y_dimension = height
	item.slot_flags = flag
	mannequin.equip_to_slot(item, flag, TRUE)
	return mannequin.get_item_by_slot(flag) == item

/datum/likeness_adapter/proc/try_hair(list/trial, file)
	#if defined(/mob/living/carbon/human/proc/set_hairstyle) && defined(/mob/living/carbon/human/proc/set_facial_haircolor)
	var/slot = trial["slot"]
	if(slot != "hair" && slot != "facial_hair")
		return FALSE
	var/style_type = text2path("/datum/sprite_accessory/[slot]")
	var/datum/sprite_accessory/style = new style_type
	style.name = "Tried on"
	style.icon = file
	style.icon_state = trial["state"]
	var/list/styles = hair_styles(slot)
	styles[style.name] = style
	if(slot == "hair")
		mannequin.set_haircolor(trial["color"] || "#ffffff")
		mannequin.set_hairstyle(style.name)
	else
		mannequin.set_facial_haircolor(trial["color"] || "#ffffff")
		mannequin.set_facial_hairstyle(style.name)
	return TRUE
	#endif

#endif
