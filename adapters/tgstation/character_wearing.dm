// Puts on the items that the game's preview does not.
#ifdef LIKENESS_CHARACTERS

/mob/living/carbon/human/var/list/datum/likeness_item/likeness_loadout

#if defined(/mob/living/carbon/human/proc/equip_outfit_and_loadout) && defined(/datum/loadout_item/proc/insert_path_into_outfit)
// Not every fork's preview wears its loadout, so each item goes into the outfit first, by its own rule.
/mob/living/carbon/human/equip_outfit_and_loadout(datum/outfit/outfit, ...)
	if(isnull(likeness_loadout))
		return ..()
	outfit ||= /datum/outfit
	if(ispath(outfit))
		// An assistant's jumpsuit is otherwise of a random colour. That outfit would also replace the loadout's.
		var/outfit_type = text2path("[outfit]/consistent") || outfit
		for(var/datum/likeness_item/item as anything in likeness_loadout)
			if(item.is_in_save && (initial(item.path.slot_flags) & ITEM_SLOT_ICLOTHING))
				outfit_type = outfit
		outfit = new outfit_type
	for(var/datum/likeness_item/item as anything in likeness_loadout)
		if(item.is_in_save)
			item.add_to_outfit(outfit, src)
	// The game makes an accessory, and gives it its skin, only for a uniform of the outfit's.
	for(var/datum/likeness_item/item as anything in (likeness_var(outfit, "accessory") ? likeness_loadout : null))
		if(!item.is_in_save && ispath(item.path, /obj/item/clothing/under))
			outfit.uniform ||= item.path
	return ..()

/datum/likeness_item/proc/add_to_outfit(datum/outfit/outfit, mob/living/carbon/human/wearer)
	var/datum/loadout_item/entry = likeness_loadout_entry(path)
	var/datum/outfit/alone = new
	#if defined(/datum/loadout_item/proc/pre_equip_item)
	var/vital = wearer.dna.species.outfit_important_for_life
	if(vital && entry.pre_equip_item(alone, vital, wearer, TRUE))
		return
	#endif
	entry.insert_path_into_outfit(alone, wearer, TRUE)
	#if defined(/datum/outfit/var/modified_outfit_slots)
	// It keeps an assistant's outfit from choosing a jumpsuit after all.
	outfit.modified_outfit_slots |= alone.modified_outfit_slots
	#endif
	is_held = alone.l_hand || alone.r_hand
	for(var/name in likeness_outfit_places())
		if(likeness_var(alone, name) == path)
			outfit.vars[name] = path
			place = name
#endif

/datum/likeness_adapter/proc/finish_loadout(list/items)
	var/list/last_in_place = list()
	var/obj/item/issued = mannequin.get_item_by_slot(ITEM_SLOT_ICLOTHING)
	for(var/datum/likeness_item/item as anything in items)
		if(!item.is_in_save)
			put_on(item)
		else if(item.place)
			last_in_place[item.place] = item
		else if(item.is_held && !mannequin.is_holding_item_of_type(item.path))
			hold_if_able(item)
	// The game put it on a uniform that has since been changed.
	var/datum/likeness_item/accessory = last_in_place["accessory"]
	if(accessory && issued != mannequin.get_item_by_slot(ITEM_SLOT_ICLOTHING))
		put_on(accessory, locate(accessory.path) in issued)
	for(var/place in last_in_place)
		check_worn(last_in_place[place])

// With no hand free, the game would drop it, and there is no floor.
/datum/likeness_adapter/proc/hold_if_able(datum/likeness_item/item)
	if(!mannequin.put_in_hands(make_item(item.path, item.colors), TRUE))
		warn("loadout_list", "this character has no hand free for [item.path]")

// A game may also keep an item's colours from being chosen, where format 1 does not.
/datum/likeness_adapter/proc/check_worn(datum/likeness_item/item)
	var/obj/item/worn = locate(item.path) in (item.place == "accessory" ? mannequin.get_item_by_slot(ITEM_SLOT_ICLOTHING) : mannequin)
	if(!worn)
		warn("loadout_list", "the game does not put [item.path] on this character")
	else if(item.colors && worn.greyscale_colors != item.colors)
		worn.set_greyscale(item.colors)
		mannequin.update_clothing(worn.slot_flags)

/datum/likeness_adapter/proc/put_on(datum/likeness_item/item, obj/item/made)
	made ||= make_item(item.path, item.colors)
	#if defined(/obj/item/clothing/accessory)
	if(istype(made, /obj/item/clothing/accessory) && !item.slot)
		var/obj/item/clothing/under/uniform = mannequin.w_uniform
		if(!istype(uniform) || !uniform.attach_accessory(made))
			warn("loadout_list", "there is no uniform that takes [item.path]")
		return mannequin.update_clothing(ITEM_SLOT_ICLOTHING | ITEM_SLOT_OCLOTHING)
	#endif
	var/list/slots = likeness_slots()
	for(var/name in slots)
		item.slot ||= made.slot_flags & slots[name]
	if(!item.slot)
		return warn("loadout_list", "[item.path] is not in the game's loadout, and has no slot to be worn in")
	take_off(mannequin.get_item_by_slot(item.slot))
	if(!made.mob_can_equip(mannequin, item.slot, TRUE, TRUE))
		warn("loadout_list", "the game would not let this character put on [item.path]")
	mannequin.equip_to_slot(made, item.slot, TRUE)
	#if defined(/obj/item/mod/control/proc/quick_activation)
	if(istype(made, /obj/item/mod/control))
		deploy(made)

// A MOD suit is a pack until it is switched on.
/datum/likeness_adapter/proc/deploy(obj/item/mod/control/suit)
	take_off(mannequin.head)
	take_off(mannequin.wear_suit)
	if(!suit.wearer)
		suit.set_wearer(mannequin)
	suit.quick_activation()
	#endif

/datum/likeness_adapter/proc/hold(list/character, key, hand)
	var/name = character[key]
	var/is_empty = lowertext(name) == "none"
	var/path = name && !is_empty ? likeness_find_item(name) : null
	if(path || is_empty)
		take_off(mannequin.get_item_for_held_index(hand))
	if(path && !mannequin.put_in_hand(make_item(path, likeness_greyscale(character["[key]_color"], path)), hand, TRUE))
		warn(key, "the game would not let this character hold [path]")

/datum/likeness_adapter/proc/make_item(path, colors)
	var/obj/item/item = new path(mannequin)
	if(colors)
		item.set_greyscale(colors)
	return item

// What hangs from it, such as a belt from a uniform, stays on.
/datum/likeness_adapter/proc/take_off(obj/item/item)
	if(item)
		mannequin.temporarilyRemoveItemFromInventory(item, TRUE, FALSE)

#endif
