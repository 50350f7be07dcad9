// The dress job: the game's own preview, and then whatever its save has no place for.
#ifdef LIKENESS_CHARACTERS

#ifdef EMISSIVE_PLANE
/datum/likeness_adapter/emissive_plane = EMISSIVE_PLANE
#endif

/datum/likeness_adapter
	// The body of the job that is under way.
	var/mob/living/carbon/human/mannequin

/datum/likeness_adapter/warm()
	..()
	make_player()
	dress(list("character" = list()))
	mannequin = new /mob/living/carbon/human/dummy

/datum/likeness_adapter/dress(list/job)
	var/list/character = job["character"]
	var/outfit = lowertext(job["outfit"] || character["preview_pref"] || "job")
	var/datum/likeness_save/save = new(src, character)
	if(!load_save(save.data))
		return refuse("the game does not load a save of version [save.data["version"]]")
	// The game's own random picks, such as a wig's style, must not vary with what else is chosen.
	rand_seed(1)
	// A dummy's height is one filter over the whole of it, which cuts tall hair. A real human's is not.
	if(save.added["height"])
		mannequin = new /mob/living/carbon/human
	mannequin ||= new /mob/living/carbon/human/dummy
	set_outfit(outfit)
	var/preview = preferences.render_new_preview_appearance(mannequin)
	if(preview != mannequin.appearance)
		// A cyborg or an AI, which has no body to dress.
		return preview
	if(outfit == "job" || outfit == "loadout")
		for(var/datum/likeness_item/item as anything in save.items)
			put_on(item)
		hold(character, "held_left", 1)
		hold(character, "held_right", 2)
	set_stature(save.added["height"], save.added["body_size"])
	return mannequin.appearance

#if defined(/datum/preferences/var/preview_pref)
/datum/likeness_adapter/proc/set_outfit(outfit)
	var/list/views = list("loadout" = PREVIEW_PREF_LOADOUT, "underwear" = PREVIEW_PREF_UNDERWEAR, "naked" = PREVIEW_PREF_NAKED)
	preferences.preview_pref = views[outfit] || PREVIEW_PREF_JOB
#else
// This game's preview always has a job, so the other outfits are made by changing what a job puts on.
/mob/living/carbon/human/var/likeness_outfit = "job"

/mob/living/carbon/human/dress_up_as_job(datum/job/equipping, visual_only, client/player_client, consistent)
	if(likeness_outfit == "job")
		return ..()
	#if defined(/mob/living/carbon/human/proc/equip_outfit_and_loadout)
	if(likeness_outfit == "loadout")
		equip_outfit_and_loadout(new /datum/outfit, player_client.prefs, TRUE)
	#endif
	if(likeness_outfit == "naked")
		underwear = undershirt = socks = "Nude"
		update_body()

/datum/likeness_adapter/proc/set_outfit(outfit)
	mannequin.likeness_outfit = outfit
	if(outfit != "job")
		preferences.job_preferences = list()
#endif

/datum/likeness_adapter/proc/put_on(datum/likeness_item/item)
	if(item.is_in_save)
		// Not every game's preview colours its loadout.
		for(var/obj/item/worn in (item.colors ? mannequin.get_all_contents() : null))
			if(worn.type == item.path && worn.greyscale_colors != item.colors)
				worn.set_greyscale(item.colors)
				mannequin.update_clothing(worn.slot_flags)
		return
	var/obj/item/made = make_item(item.path, item.colors)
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

/datum/likeness_adapter/proc/set_stature(height, size)
	#if defined(/mob/living/carbon/human/proc/set_mob_height)
	if(height)
		mannequin.set_mob_height(height)
	#endif
	if(size)
		mannequin.transform = matrix(size, 0, 0, 0, size, 16 * (size - 1))

#endif
