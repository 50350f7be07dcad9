// Jobs, their outfits, and quirks.
/datum/outfit
	var/uniform
	var/suit
	var/head
	var/mask
	var/glasses
	var/ears
	var/gloves
	var/shoes
	var/neck
	var/back
	var/belt
	var/accessory
	var/l_hand
	var/r_hand

/datum/outfit/proc/equip(mob/living/carbon/human/wearer)
	var/list/slots = list("uniform" = ITEM_SLOT_ICLOTHING, "suit" = ITEM_SLOT_OCLOTHING, "head" = ITEM_SLOT_HEAD, "shoes" = ITEM_SLOT_FEET)
	for(var/place in slots)
		var/path = vars[place]
		var/obj/item/item = path && new path
		if(item?.mob_can_equip(wearer, slots[place]))
			wearer.equip_to_slot(item, slots[place])
	if(l_hand)
		wearer.put_in_hand(new l_hand, 1)
	if(r_hand)
		wearer.put_in_hand(new r_hand, 2)

/datum/outfit/assistant{uniform = /obj/item/clothing/under; shoes = /obj/item/clothing/shoes/boots}
/datum/outfit/assistant/cook{suit = /obj/item/clothing/suit/apron; head = /obj/item/clothing/head/hood; r_hand = /obj/item/spoon}

/datum/job
	var/title
	var/outfit

/datum/job/unassigned{title = "Unassigned"}
/datum/job/assistant{title = "Assistant"; outfit = /datum/outfit/assistant}
/datum/job/cook{title = "Cook"; outfit = /datum/outfit/assistant/cook}
/datum/job/cyborg{title = "Cyborg"}

/mob/living/carbon/human/proc/dress_up_as_job(datum/job/job, visual_only, datum/client_interface/player_client, consistent)
	equip_outfit_and_loadout(job.outfit || /datum/outfit, player_client.prefs)

/mob/living/carbon/human/proc/equip_outfit_and_loadout(datum/outfit/outfit, datum/preferences/preferences)
	outfit = ispath(outfit) ? new outfit : outfit
	var/list/presets = preferences.read_preference(/datum/preference/loadout)
	for(var/path in presets[preferences.read_preference(/datum/preference/text/loadout_index)])
		var/datum/loadout_item/entry = GLOB.all_loadout_datums[text2path(path)]
		entry?.insert_path_into_outfit(outfit)
	outfit.equip(src)

SUBSYSTEM(quirks)

/datum/controller/subsystem/quirks
	var/default_quirk_points = 2
	var/list/quirk_blacklist = list(list(/datum/quirk/tinted, /datum/quirk/faint))

/datum/controller/subsystem/quirks/Initialize()
	return

/datum/controller/subsystem/quirks/proc/get_quirks()
	return list("Tinted" = /datum/quirk/tinted, "Faint" = /datum/quirk/faint, "Punctual" = /datum/quirk/punctual)

/datum/quirk
	var/name
	var/desc
	var/value = 0
	var/quirk_flags = NONE

/datum/quirk/proc/add(mob/living/carbon/human/holder, datum/preferences/preferences)
	return

/datum/quirk/punctual{name = "Punctual"; desc = "You are never late."; value = 2}
/datum/quirk/faint{name = "Faint"; desc = "Light passes through you."; value = -1; quirk_flags = QUIRK_CHANGES_APPEARANCE}
/datum/quirk/tinted{name = "Tinted"; desc = "You fell into the dye."; quirk_flags = QUIRK_CHANGES_APPEARANCE}

/datum/quirk/faint/add(mob/living/carbon/human/holder)
	holder.alpha = 128

/datum/quirk/tinted/add(mob/living/carbon/human/holder, datum/preferences/preferences)
	holder.color = preferences.read_preference(/datum/preference/color/tint)
