/mob/living/carbon
	var/list/organs_slot

/mob/living/carbon/human
	appearance_flags = KEEP_TOGETHER
	var/datum/dna/dna
	var/list/bodyparts = list()
	var/list/overlays_standing[BODY_BEHIND_LAYER]
	var/list/limb_icon_cache = list()
	var/list/icon_render_keys = list()
	// By the slot's flag, as text.
	var/list/worn = list()
	var/list/held_items = list(null, null)
	var/skin_tone
	var/eye_color
	var/hairstyle
	var/hair_color
	var/hair_alpha = 255
	var/facial_hairstyle
	var/underwear
	var/underwear_color
	var/undershirt
	var/socks

/mob/living/carbon/human/dummy

/mob/living/carbon/human/New()
	dna = new
	organs_slot = list(ORGAN_SLOT_EYES = new /obj/item/organ)
	for(var/path in subtypesof(/obj/item/bodypart))
		bodyparts += new path

/mob/living/carbon/human/proc/set_species(path)
	dna.species = new path
	for(var/obj/item/bodypart/limb as anything in bodyparts)
		limb.limb_id = dna.species.limb_id

/mob/living/carbon/human/proc/set_layer(layer, list/images)
	overlays -= overlays_standing[layer]
	overlays_standing[layer] = images
	overlays += images

/mob/living/carbon/human/proc/accessory_sprites(datum/sprite_accessory/accessory, layer, color)
	return accessory?.icon_state ? list(sprite(accessory.icon, accessory.icon_state, layer, color)) : list()

/mob/living/carbon/human/proc/update_body()
	var/skin = dna.species.uses_skin_tone ? skintone2hex(skin_tone) : dna.colors[1]
	var/list/limbs = list()
	for(var/obj/item/bodypart/limb as anything in bodyparts)
		icon_render_keys[limb.body_zone] = limb.body_zone
		limb_icon_cache[limb.body_zone] = limb.get_limb_icon(skin)
		limbs += limb_icon_cache[limb.body_zone]
	set_layer(BODYPARTS_LAYER, limbs)
	var/obj/item/organ/eyes = organs_slot[ORGAN_SLOT_EYES]
	var/list/body = eyes.eye_icon_state ? list(sprite('icons/bodies.dmi', eyes.eye_icon_state, BODY_LAYER, eye_color)) : list()
	body += accessory_sprites(GLOB.underwear_list[underwear], BODY_LAYER, underwear_color)
	body += accessory_sprites(GLOB.undershirt_list[undershirt], BODY_LAYER)
	set_layer(BODY_LAYER, body)
	set_layer(BODY_BEHIND_LAYER, part_sprites("tail", "BEHIND", BODY_BEHIND_LAYER))
	set_layer(BODY_FRONT_LAYER, part_sprites("horns", "FRONT", BODY_FRONT_LAYER))
	update_hair()

/mob/living/carbon/human/proc/part_sprites(kind, ending, layer)
	. = list()
	var/list/part = dna.parts[kind]
	var/datum/sprite_accessory/accessory = part && GLOB.sprite_accessories[kind][part[1]]
	if(accessory?.icon_state)
		. += sprite(accessory.icon, "m_[kind]_[accessory.icon_state]_[ending]", layer, part[2][1])
		if(part[3][1])
			. += glow_of(.[1])

/mob/living/carbon/human/proc/update_hair()
	var/obj/item/hat = get_item_by_slot(ITEM_SLOT_HEAD)
	var/list/hair = accessory_sprites(GLOB.facial_hairstyles_list[facial_hairstyle], HAIR_LAYER, hair_color)
	if(!(hat?.flags_inv & HIDEHAIR))
		hair += accessory_sprites(GLOB.hairstyles_list[hairstyle], HAIR_LAYER, hair_color)
	for(var/image/strand as anything in hair)
		strand.alpha = hair_alpha
	set_layer(HAIR_LAYER, hair)

/mob/living/carbon/human/proc/update_clothing(slots)
	var/static/list/layers = list(
		"[ITEM_SLOT_ICLOTHING]" = UNIFORM_LAYER, "[ITEM_SLOT_OCLOTHING]" = SUIT_LAYER, "[ITEM_SLOT_HEAD]" = HEAD_LAYER,
		"[ITEM_SLOT_FEET]" = SHOES_LAYER, "[ITEM_SLOT_BELT]" = BELT_LAYER, "[ITEM_SLOT_BACK]" = BACK_LAYER,
	)
	for(var/slot in layers)
		var/obj/item/item = worn[slot]
		set_layer(layers[slot], item ? list(item.build_worn_icon(item.worn_icon, item.worn_icon_state, layers[slot])) : list())
	var/list/hands = list()
	for(var/hand in 1 to 2)
		var/obj/item/item = held_items[hand]
		if(item)
			hands += item.build_worn_icon(hand == 1 ? item.lefthand_file : item.righthand_file, item.inhand_icon_state, HANDS_LAYER)
	set_layer(HANDS_LAYER, hands)
	update_hair()

/mob/living/carbon/human/proc/get_item_by_slot(slot)
	return worn["[slot]"]

/mob/living/carbon/human/proc/get_item_for_held_index(hand)
	return held_items[hand]

/mob/living/carbon/human/proc/is_holding_item_of_type(path)
	return locate(path) in held_items

/mob/living/carbon/human/proc/equip_to_slot(obj/item/item, slot)
	item.loc = src
	worn["[slot]"] = item
	update_clothing(slot)

/mob/living/carbon/human/proc/put_in_hand(obj/item/item, hand)
	held_items[hand] = item
	update_clothing(NONE)
	return TRUE

/mob/living/carbon/human/proc/put_in_hands(obj/item/item)
	return put_in_hand(item, held_items[1] ? 2 : 1)

/mob/living/carbon/human/proc/temporarilyRemoveItemFromInventory(obj/item/item)
	for(var/slot in worn)
		if(worn[slot] == item)
			worn -= slot
	if(item in held_items)
		held_items[held_items.Find(item)] = null
	update_clothing(NONE)
