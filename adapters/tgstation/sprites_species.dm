// The sprites that clothing has, or lacks, for other bodies than a human's.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_shape
	var/body_flag
	// Of supports_variations_flags: it has a sprite for this shape; it needs none.
	var/drawn_flag
	var/excused_flags

/datum/likeness_shape/proc/is_covered_by(obj/item/item, slot)
	return FALSE

#if defined(CLOTHING_DIGITIGRADE_VARIATION_NO_NEW_ICON)
/datum/likeness_shape/digitigrade
	drawn_flag = CLOTHING_DIGITIGRADE_VARIATION
	#ifdef BODYSHAPE_DIGITIGRADE
	body_flag = BODYSHAPE_DIGITIGRADE
	#else
	body_flag = BODYTYPE_DIGITIGRADE
	#endif
	#ifdef CLOTHING_DIGITIGRADE_MASK
	excused_flags = CLOTHING_DIGITIGRADE_VARIATION_NO_NEW_ICON | CLOTHING_DIGITIGRADE_MASK
	#else
	excused_flags = CLOTHING_DIGITIGRADE_VARIATION_NO_NEW_ICON
	#endif

/datum/likeness_shape/digitigrade/is_covered_by(obj/item/item, slot)
	return slot == "shoes" || ((slot == "uniform" || slot == "suit") && (item.body_parts_covered & LEGS))
#endif

#if defined(CLOTHING_SNOUTED_VARIATION_NO_NEW_ICON)
/datum/likeness_shape/snouted
	drawn_flag = CLOTHING_SNOUTED_VARIATION
	excused_flags = CLOTHING_SNOUTED_VARIATION_NO_NEW_ICON
	#ifdef BODYSHAPE_SNOUTED
	body_flag = BODYSHAPE_SNOUTED
	#else
	body_flag = BODYTYPE_SNOUTED
	#endif

/datum/likeness_shape/snouted/is_covered_by(obj/item/item, slot)
	return slot == "mask" || (slot == "head" && (item.flags_inv & (HIDESNOUT | HIDEFACE)))
#endif

// By name.
/datum/likeness_adapter/proc/body_shapes()
	. = list()
	for(var/path in typesof(/datum/likeness_shape) - /datum/likeness_shape)
		.[replacetext("[path]", "/datum/likeness_shape/", "")] = new path

/datum/likeness_adapter/proc/variations_of(obj/item/item)
	return ("supports_variations_flags" in item.vars) ? item.vars["supports_variations_flags"] : NONE

// What the game draws for a worn item on a body of that shape. Null unless it takes another icon than `usual`'s.
/datum/likeness_adapter/proc/shaped_sprite(obj/item/item, slot, datum/likeness_shape/shape, image/usual)
	if(!(variations_of(item) & shape.drawn_flag))
		return
	var/mob/living/carbon/human/human = wearer
	var/datum/holder = ("bodyshape" in human.vars) || ("bodytype" in human.vars) ? human : human.dna.species
	var/name = ("bodyshape" in holder.vars) ? "bodyshape" : "bodytype"
	var/before = holder.vars[name]
	holder.vars[name] = before | shape.body_flag
	human.update_clothing(likeness_slots()[slot])
	var/image/drawn = worn_sprite(slot)
	holder.vars[name] = before
	return drawn && drawn.icon != usual.icon ? drawn : null

// Those that have icons of their own for clothing, by id.
/datum/likeness_adapter/var/list/species_with_own_icons

/datum/likeness_adapter/prepare_species_report()
	prepare_check()
	species_with_own_icons = list()
	#if defined(/datum/species/var/custom_worn_icons)
	for(var/path in typesof(/datum/species))
		var/datum/species/species = new path
		var/datum/species/parent = species.parent_type
		// A subspecies wears what its parent does.
		if(length(species.custom_worn_icons) && !species_with_own_icons[initial(parent.id)])
			species_with_own_icons[species.id] ||= species
	#endif
	return list("/obj/item/clothing")

/datum/likeness_adapter/lacking_sprites(list/job)
	var/path = text2path(job["type"])
	var/obj/item/item = is_checked(path, job["source"]) && make_to_check(path)
	if(!item)
		return sprites
	for(var/slot in worn_layers())
		var/flag = likeness_slots()[slot]
		var/state = item.worn_icon_state || item.icon_state
		if(!(item.slot_flags & flag) || !state)
			continue
		for(var/id in species_with_own_icons)
			if(!has_own_sprite_for(item, slot, state, species_with_own_icons[id]))
				note_sprite("[id] [slot]", null, state, "icon_state", null, "lacking")
		wear_to_check(item, flag)
		var/image/usual = worn_sprite(slot)
		var/list/shapes = body_shapes()
		for(var/name in shapes)
			if(lacks_shape(item, slot, shapes[name], usual))
				note_sprite("[name] [slot]", null, state, "icon_state", null, "lacking")
		wearer.temporarilyRemoveItemFromInventory(item, TRUE, FALSE)
	return sprites

// If the game draws nothing even on a human, the item's flags must answer.
/datum/likeness_adapter/proc/lacks_shape(obj/item/item, slot, datum/likeness_shape/shape, image/usual)
	if(!shape.is_covered_by(item, slot) || (variations_of(item) & shape.excused_flags))
		return FALSE
	if(!usual)
		return !(variations_of(item) & shape.drawn_flag)
	var/image/shaped = shaped_sprite(item, slot, shape, usual)
	return !shaped || !(has_state(shaped.icon, shaped.icon_state) || has_state(shaped.icon, ""))

// A sprite that the game cuts from the human one does not count. A slot that the species has no icon for needs none.
/datum/likeness_adapter/proc/has_own_sprite_for(obj/item/item, slot, state, datum/species/species)
	#if defined(/datum/species/var/custom_worn_icons) && defined(LOADOUT_ITEM_UNIFORM)
	var/key = slot == "uniform" ? LOADOUT_ITEM_UNIFORM : slot
	var/shared = species.custom_worn_icons[key]
	return !shared || has_state(shared, state) || has_state(species.get_custom_worn_icon(key, item), state)
	#else
	return TRUE
	#endif

#endif
