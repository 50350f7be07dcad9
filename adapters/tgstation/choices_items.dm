// What can be worn or held, and the jobs that issue it.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_listing/proc/list_items()
	wardrobe["slots"] += list(list("id" = "accessory", "name" = "Accessory", "kind" = "clothing", "layer" = "UNIFORM"))
	if(!named)
		// The loadout's come first, for an editor to show them first.
		for(var/path in (likeness_var(GLOB, "all_loadout_datums") || list()) + subtypesof(/obj/item))
			list_item(path)
		list_stored_items()
		return
	for(var/text in named)
		list_item(findtext(text, "/") == 1 ? text2path(splittext(text, ":")[1]) : null)

// What a suit's storage takes is up to the suit and not to an item's flags, so the jobs' outfits are asked.
/datum/likeness_listing/proc/list_stored_items()
	#if defined(/datum/outfit/var/suit_store)
	for(var/datum/job/job as anything in subtypesof(/datum/job))
		var/datum/outfit/outfit = initial(job.outfit)
		var/list/held = outfit ? listed["held"]?["[initial(outfit.suit_store)]"] : null
		if(held && listed["clothing"]?[held["id"]]?["slot"] != "suit_storage")
			add("clothing", "[held["id"]]:suit_storage", held["name"])["slot"] = "suit_storage"
	#endif

/proc/likeness_is_adult_item(obj/item/item, datum/loadout_entry)
	#if defined(ERP_ITEM) && defined(/obj/var/obj_flags_nova)
	if(initial(item.obj_flags_nova) & ERP_ITEM)
		return TRUE
	#endif
	// Older games mark only those in the loadout, and keep all their art in one folder. Organs are not marked.
	return likeness_var(loadout_entry, "erp_item") || findtext("[initial(item.icon)]", "/lewd_items/") || findtext("[item]", "/genital")

/datum/likeness_listing/proc/list_item(obj/item/item)
	if(!ispath(item, /obj/item))
		return
	var/datum/offer = likeness_loadout_entry(item)
	#if defined(/datum/var/abstract_type)
	if(initial(item.abstract_type) == item && !offer)
		return
	#endif
	#if !LIKENESS_ADULT_CONTENT
	if(likeness_is_adult_item(item, offer))
		return
	#endif
	var/name = (offer && likeness_var(offer, "name")) || initial(item.name)
	var/colors = initial(item.greyscale_colors)
	var/static/regex/several = regex("^(#\[0-9a-fA-F]{6}){1,8}$")
	colors = istext(colors) && several.Find(colors) ? colors : null
	// The bare path is the loadout's, so an item that is only carried names each slot that it can be worn in.
	var/is_carried = offer && is_carried(offer, item)
	var/is_path_taken = is_carried
	for(var/slot in slots_of(item))
		var/list/entry = add("clothing", is_path_taken ? "[item]:[slot]" : "[item]", name)
		entry["slot"] = slot
		describe_item(entry, item, colors, is_path_taken ? null : offer)
		is_path_taken = TRUE
	if(offer || (initial(item.lefthand_file) && (initial(item.inhand_icon_state) || initial(item.icon_state))))
		var/list/entry = add("held", "[item]", name)
		describe_item(entry, item, colors, is_carried || !is_path_taken ? offer : null)
		if(entry["loadout"])
			describe_carried(entry, offer)

/datum/likeness_listing/proc/slots_of(obj/item/item)
	var/flags = initial(item.slot_flags)
	var/list/slots = flags ? likeness_slots() : null
	for(var/slot in slots)
		if(flags & slots[slot])
			. += list(slot)
	#if defined(/obj/item/clothing/accessory)
	if(ispath(item, /obj/item/clothing/accessory))
		. += list("accessory")
	#endif

/datum/likeness_listing/proc/describe_item(list/entry, obj/item/item, colors, datum/offer)
	if(colors)
		entry["colors"] = colors
	if(offer)
		entry["loadout"] = TRUE
		entry["skins"] = skins_of(offer)
		entry["aliases"] = list(likeness_title(initial(item.name)) || "[item]")

/datum/likeness_listing/proc/list_jobs()
	// The first is the default.
	for(var/datum/job/job as anything in list(text2path("/datum/job/assistant")) | subtypesof(/datum/job))
		if(!job || !istext(initial(job.title)))
			continue
		var/id = likeness_path_within(job, /datum/job)
		if(initial(job.outfit) || (id in list("ai", "cyborg", "unassigned")))
			add("jobs", id, initial(job.title))["outfit"] = is_for_editor ? issued_by(id) : null

// What the default character gets, for an editor to name. Another species may get something else.
/datum/likeness_listing/proc/issued_by(job)
	adapter.mannequin = null
	adapter.dress(list("character" = list("job" = job)))
	var/list/slots = likeness_slots()
	for(var/slot in slots)
		var/obj/item/item = adapter.mannequin.get_item_by_slot(slots[slot])
		var/list/entry = item ? listed["clothing"]?["[item.type]:[slot]"] || listed["clothing"]?["[item.type]"] : null
		if(entry && entry["slot"] == slot)
			. += list("[slot]" = entry["id"])
	for(var/hand in 1 to 2)
		var/obj/item/item = adapter.mannequin.get_item_for_held_index(hand)
		if(item && listed["held"]?["[item.type]"])
			. += list("[hand == 1 ? "l_hand" : "r_hand"]" = "[item.type]")

#endif
