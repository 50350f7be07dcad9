// A character's loadout and what it holds. The game's save takes those items that its loadout offers.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_item
	var/obj/item/path
	// Null for the first that it fits.
	var/slot
	var/colors
	var/is_in_save = FALSE
	// For one that is in the save: the outfit's var that the game puts it in, or whether it goes to a hand.
	var/place
	var/is_held = FALSE

// The loadout, in order.
/datum/likeness_save/var/list/datum/likeness_item/items = list()

// In the order that says which is an item's first slot.
/proc/likeness_slots()
	var/static/list/slots = list(
		"uniform" = ITEM_SLOT_ICLOTHING, "suit" = ITEM_SLOT_OCLOTHING, "head" = ITEM_SLOT_HEAD, "mask" = ITEM_SLOT_MASK,
		"glasses" = ITEM_SLOT_EYES, "ears" = ITEM_SLOT_EARS, "gloves" = ITEM_SLOT_GLOVES, "shoes" = ITEM_SLOT_FEET,
		"neck" = ITEM_SLOT_NECK, "back" = ITEM_SLOT_BACK, "belt" = ITEM_SLOT_BELT, "id" = ITEM_SLOT_ID,
		"suit_storage" = ITEM_SLOT_SUITSTORE,
	)
	return slots

/proc/likeness_loadout_entry(path)
	#if defined(/datum/controller/global_vars/var/all_loadout_datums)
	return GLOB.all_loadout_datums[path]
	#endif

// By its path, its name in the loadout or its own name.
/proc/likeness_find_item(name)
	var/path = likeness_path(name)
	if(path || findtext(name, "/") == 1)
		return ispath(path, /obj/item) ? path : null
	#if defined(/datum/controller/global_vars/var/all_loadout_datums)
	for(var/offered in GLOB.all_loadout_datums)
		var/datum/loadout_item/entry = GLOB.all_loadout_datums[offered]
		if(lowertext(entry.name) == lowertext(name))
			return offered
	#endif
	for(var/obj/item/candidate as anything in subtypesof(/obj/item))
		if(likeness_is_named(initial(candidate.name), name))
			return candidate

// As a game writes greyscale colours, or null.
/proc/likeness_greyscale(value, obj/item/path)
	var/list/usual = likeness_colors(initial(path.greyscale_colors))
	var/list/colors = usual && likeness_colors_over(value, usual)
	return colors ? jointext(colors, "") : null

/datum/likeness_save/proc/set_loadout()
	var/list/given = character["loadout_list"]
	var/list/saved = list()
	for(var/id in given)
		var/list/words = findtext(id, "/") == 1 ? splittext(id, ":") : list(id)
		var/datum/likeness_item/item = new
		item.path = likeness_find_item(words[1])
		if(!item.path)
			skip("loadout_list", id)
			continue
		var/list/details = islist(given[id]) ? given[id] : list()
		item.slot = length(words) > 1 ? likeness_slots()[words[2]] : null
		item.colors = likeness_greyscale(details["greyscale"], item.path)
		item.is_in_save = !item.slot && likeness_loadout_entry(item.path)
		items += item
		if(item.colors)
			details["greyscale"] = item.colors
		if(item.is_in_save)
			saved["[item.path]"] = details
	if(!adapter.character_preferences["loadout_lists"])
		data["loadout_list"] = saved
		return
	// A game with presets keeps the others beside this one.
	var/list/presets = islist(character["loadout_lists"]) ? character["loadout_lists"] : list()
	var/chosen = character["loadout_index"] || (length(presets) ? presets[1] : "Default")
	if(given || !presets[chosen])
		presets[chosen] = saved
	data["loadout_lists"] = presets
	data["loadout_index"] = chosen

#endif
