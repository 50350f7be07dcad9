// What the game's loadout says of an item: whether it is worn, how many like it may be carried, and its skins.
#ifdef LIKENESS_CHARACTERS

// An outfit's vars for what is worn.
/proc/likeness_outfit_places()
	var/static/list/places = list(
		"uniform", "suit", "head", "mask", "glasses", "ears", "gloves", "shoes", "neck", "back", "belt", "accessory",
	)
	return places

// True if the game puts it in a hand or a pocket, whatever slots the item has.
/datum/likeness_listing/proc/is_carried(datum/offer, path)
	#if defined(/datum/loadout_item/proc/insert_path_into_outfit)
	var/datum/loadout_item/entry = offer
	var/datum/outfit/outfit = new
	adapter.mannequin ||= new /mob/living/carbon/human/dummy
	entry.insert_path_into_outfit(outfit, adapter.mannequin, TRUE)
	for(var/place in likeness_outfit_places())
		if(likeness_var(outfit, place) == path)
			return FALSE
	return TRUE
	#endif

// A category is a datum, or in older games a word. It takes one item unless it says otherwise.
/datum/likeness_listing/proc/describe_carried(list/entry, datum/offer)
	var/category = likeness_var(offer, "category")
	if(!istext(category))
		entry["group"] = likeness_var(category, "category_name") || "Other"
		entry["room"] = likeness_var(category, "max_allowed")
		return
	entry["group"] = likeness_words(category)
	#if defined(MAX_ALLOWED_MISC_ITEMS) && defined(LOADOUT_ITEM_MISC) && defined(LOADOUT_ITEM_TOYS)
	if(category == LOADOUT_ITEM_MISC || category == LOADOUT_ITEM_TOYS)
		entry["room"] = MAX_ALLOWED_MISC_ITEMS
	#endif

// By the names that a save has for them. Null if it has none.
/datum/likeness_listing/proc/skins_of(datum/offer)
	#if defined(/datum/loadout_item/proc/get_reskin_options)
	var/datum/loadout_item/entry = offer
	for(var/list/option as anything in entry.get_reskin_options())
		var/name = option["tooltip"] || option["name"]
		if(istext(name))
			. = (. || list()) | name
	#endif

#endif
