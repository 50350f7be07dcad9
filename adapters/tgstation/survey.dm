// Dresses a character and says what each of its overlays is (docs/adapters.md).
#ifdef LIKENESS_CHARACTERS

/datum/likeness_adapter/survey(list/job)
	if(job["ignore_height"])
		job["character"] -= "height"
	var/look = dress(job)
	var/mob/living/carbon/human/body = mannequin
	if(look != body?.appearance)
		return look && list(look, "{}")
	var/list/tried = try_on(job["emptied"], job["try_on"])
	var/list/known = list()
	label_slots(body, known)
	label_limbs(body, known)
	var/list/labels = list()
	for(var/overlay in body.overlays)
		labels += list(known[overlay])
	return list(body.appearance, json_encode(list("labels" = labels, "tried" = tried, "hidden" = hidden_slots(body), "hat_offset" = hat_offset(body))))

// How far up the body's height moves a hat.
/datum/likeness_adapter/proc/hat_offset(mob/living/carbon/human/body)
	#if defined(/mob/living/carbon/human/proc/apply_height_offsets) && defined(/datum/controller/global_vars/var/layers_to_offset)
	var/image/hat = new
	body.apply_height_offsets(hat, GLOB.layers_to_offset["[HEAD_LAYER]"])
	return hat.pixel_y + hat.pixel_z
	#endif

// One entry of overlays_standing, which may be an image or lists of them.
/datum/likeness_adapter/proc/images_in(entry)
	if(!islist(entry))
		return entry && !istext(entry) ? list(entry) : list()
	. = list()
	for(var/inner in entry)
		. += images_in(inner)

/datum/likeness_adapter/proc/label_item(kind, slot, obj/item/item)
	var/datum/greyscale_config/config = kind == "held" ? item.greyscale_config_inhand_right : item.greyscale_config_worn
	var/file = config ? initial(config.icon_file) : kind == "held" ? null : item.worn_icon
	return list("kind" = kind, "slot" = slot, "id" = "[item.type]", "name" = item.name, "file" = "[file]")

/datum/likeness_adapter/proc/label_slots(mob/living/carbon/human/body, list/known)
	var/list/layers = drawing_layers()
	var/list/slots = likeness_slots()
	var/list/slot_layers = list(
		"uniform" = UNIFORM_LAYER, "id" = ID_LAYER, "gloves" = GLOVES_LAYER, "shoes" = SHOES_LAYER, "ears" = EARS_LAYER,
		"suit" = SUIT_LAYER, "glasses" = GLASSES_LAYER, "belt" = BELT_LAYER, "suit_storage" = SUIT_STORE_LAYER,
		"neck" = NECK_LAYER, "back" = BACK_LAYER, "mask" = FACEMASK_LAYER, "head" = HEAD_LAYER,
	)
	for(var/slot in slots)
		var/obj/item/item = body.get_item_by_slot(slots[slot])
		for(var/image/part as anything in (item ? images_in(body.overlays_standing[slot_layers[slot]]) : null))
			known[part.appearance] = label_item("clothing", slot, item)
	label_hands(body, known)
	for(var/index in list(BODY_BEHIND_LAYER, BODY_ADJ_LAYER, BODY_LAYER, layers["EYES"], HAIR_LAYER, BODY_FRONT_LAYER))
		for(var/image/part as anything in images_in(body.overlays_standing[index]))
			known[part.appearance] = label_feature(body, part) || list("kind" = index == BODY_LAYER ? "underwear" : "part")

// The game adds one image for each item that is held, in the order of the hands.
/datum/likeness_adapter/proc/label_hands(mob/living/carbon/human/body, list/known)
	var/list/parts = images_in(body.overlays_standing[HANDS_LAYER])
	var/next = 1
	for(var/hand in 1 to length(body.held_items))
		if(body.held_items[hand] && next <= length(parts))
			var/image/part = parts[next++]
			known[part.appearance] = label_item("held", hand % 2 ? "l_hand" : "r_hand", body.held_items[hand])

// Eyes, hair or a part. Games have drawn each both with the body and with a limb.
/datum/likeness_adapter/proc/label_feature(mob/living/carbon/human/body, image/part)
	var/obj/item/organ/eyes = likeness_eye_organ(body)
	var/eye_state = eyes?.vars["eye_icon_state"]
	if(eye_state && findtext(part.icon_state, eye_state) == 1)
		return label_implant(eyes) || list("kind" = "eyes", "slot" = "eyes", "zone" = "head")
	var/list/layers = drawing_layers()
	if(-part.layer == HAIR_LAYER || -part.layer == layers["OUTER_HAIR"] && layers["OUTER_HAIR"] != HEAD_LAYER)
		var/datum/sprite_accessory/beard = hair_styles("facial_hair")[body.facial_hairstyle]
		var/slot = part.icon_state && part.icon_state == beard?.icon_state ? "facial_hair" : "hair"
		return list("kind" = slot, "slot" = slot, "zone" = "head")
	if(-part.layer == layers["EYES"] && layers["EYES"] != BODY_LAYER)
		return list("kind" = "eyes", "slot" = "eyes", "zone" = "head")
	for(var/key in part_keys(body))
		if(findtext(part.icon_state, "_[key]_") == 2)
			return list("kind" = "part", "slot" = slot_for_part(findtext(key, "tail_") == 1 ? "tail" : key), "name" = key)

/datum/likeness_adapter/proc/part_keys(mob/living/carbon/human/body)
	. = list("taur")
	for(var/key in parts)
		var/datum/likeness_part/part = parts[key]
		if(part.kind)
			. |= part.kind
	#if defined(/datum/bodypart_overlay/mutant/var/feature_key)
	for(var/obj/item/bodypart/limb as anything in body.bodyparts)
		for(var/datum/bodypart_overlay/mutant/overlay in limb.bodypart_overlays)
			. |= overlay.feature_key
	#endif

// Null unless the player chose this organ.
/datum/likeness_adapter/proc/label_implant(obj/item/organ/organ)
	#ifdef LIKENESS_AUGMENTS
	for(var/slot in preferences.augments)
		var/datum/augment_item/item = GLOB.augment_items[preferences.augments[slot]]
		if(item?.path == organ.type)
			return list("kind" = "implant", "zone" = organ.zone == "eyes" ? "head" : organ.zone, "id" = "[item.type]", "name" = item.name)
	#endif

// Limbs' images are in one list, and only their states tell whose they are.
/datum/likeness_adapter/proc/label_limbs(mob/living/carbon/human/body, list/known)
	for(var/image/part as anything in images_in(body.overlays_standing[BODYPARTS_LAYER]))
		var/list/label
		for(var/obj/item/bodypart/limb as anything in body.bodyparts)
			label = label_marking(limb, part) || label_skin(limb, part)
			if(label)
				break
		known[part.appearance] = label || label_feature(body, part) || label_implant_overlay(body, part)

// The limb itself, its hand, and their masks.
/datum/likeness_adapter/proc/label_skin(obj/item/bodypart/limb, image/part)
	for(var/zone in list(limb.body_zone, limb.aux_zone))
		if(zone && findtext(part.icon_state, "[limb.limb_id]_[zone]") == 1)
			return list("kind" = "limbs", "zone" = zone, "id" = "[limb.type]", "name" = limb.name, "file" = "[(limb.should_draw_greyscale && limb.icon_greyscale) || limb.icon_static]")

/datum/likeness_adapter/proc/label_marking(obj/item/bodypart/limb, image/part)
	#if defined(/datum/body_marking) && defined(/obj/item/bodypart/var/aux_zone_markings)
	for(var/zone in list(limb.body_zone, limb.aux_zone))
		for(var/name in (zone == limb.body_zone ? limb.markings : limb.aux_zone_markings))
			var/datum/body_marking/marking = GLOB.body_markings[name]
			if(marking?.icon != part.icon)
				continue
			if(findtext(part.icon_state, "[marking.icon_state]_[zone]") == 1 || findtext(part.icon_state, "[marking.icon_state]_digitigrade_[zone]") == 1)
				return list("kind" = "marking", "zone" = zone, "id" = copytext("[marking.type]", length("/datum/") + 1), "name" = name)
	#endif

/datum/likeness_adapter/proc/label_implant_overlay(mob/living/carbon/human/body, image/part)
	#if defined(/obj/item/organ/cyberimp/var/aug_overlay)
	for(var/obj/item/organ/cyberimp/implant in body.organs)
		if(implant.aug_overlay && findtext(part.icon_state, implant.aug_overlay) == 1)
			return label_implant(implant)
	#endif

// The slots whose entries the game's clothes would hide, if they were the game's too.
/datum/likeness_adapter/proc/hidden_slots(mob/living/carbon/human/body)
	var/list/slots = likeness_slots()
	var/covered = NONE
	for(var/slot in slots)
		var/obj/item/item = body.get_item_by_slot(slots[slot])
		covered |= item?.flags_inv
	var/list/flags = list(
		"hair" = HIDEHAIR, "facial_hair" = HIDEFACIALHAIR, "snout" = HIDESNOUT, "uniform" = HIDEJUMPSUIT, "gloves" = HIDEGLOVES,
		"shoes" = HIDESHOES, "mask" = HIDEMASK, "ears" = HIDEEARS, "glasses" = HIDEEYES, "neck" = HIDENECK,
	)
	. = list()
	for(var/slot in flags)
		if(covered & flags[slot])
			. += slot

#endif
