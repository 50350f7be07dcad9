// Gives the outpost the procs that the adapter's shortcuts redefine, with the dependencies that real games have.
#define QDELETED(thing) isnull(thing)

/proc/get_preferences_in_priority_order()
	. = list()
	for(var/path in GLOB.preference_entries - /datum/preference/choiced/species)
		. += GLOB.preference_entries[path]
	. += GLOB.preference_entries[/datum/preference/choiced/species]

/datum/preferences/load_character()
	var/list/save = savefile.get_entry("character[default_slot]")
	for(var/datum/preference/preference as anything in get_preferences_in_priority_order())
		value_cache -= preference.type
		read_preference(preference.type)
	for(var/name in list("job_preferences", "all_quirks", "body_markings", "augments", "augment_limb_styles"))
		vars[name] = save[name] || list()
	return TRUE

/datum/preferences/proc/apply_prefs_to(mob/living/carbon/human/body, icon_updates)
	// The species replaces this limb, so the change never shows.
	var/obj/item/bodypart/limb = body.bodyparts[1]
	limb.is_faded = TRUE
	for(var/datum/preference/preference as anything in get_preferences_in_priority_order())
		preference.apply_to_human(body, read_preference(preference.type), src)

/datum/preferences/render_new_preview_appearance(mob/living/carbon/human/body)
	apply_prefs_to(body, TRUE)
	body.update_body()
	body.dress_up_as_job(get_highest_priority_job() || new /datum/job/unassigned, TRUE, parent, TRUE)
	body.pixel_x = body.dna.species.limb_count
	body.pixel_y = rand(1, 1000)
	return body.appearance

/mob/living/carbon/proc/update_body_parts()
	return

/mob/living/carbon/human/set_species(datum/species/species)
	dna.species = ispath(species) ? new species : species
	dna.species.on_species_gain(src)

/datum/species/var/limb_count = 0

/datum/species/proc/on_species_gain(mob/living/carbon/human/body)
	replace_body(body)
	regenerate_organs(body)

// Like a felinid, it gains an organ before its limbs.
/datum/species/shade/on_species_gain(mob/living/carbon/human/body)
	var/obj/item/organ/organ = new
	organ.Insert(body)
	return ..()

// Like a dullahan, it holds a limb.
/mob/living/carbon/human/dress_up_as_job(...)
	. = ..()
	if(istype(dna.species, /datum/species/shade))
		var/obj/item/bodypart/limb = new
		limb.update_icon_dropped()
		var/image/held = limb.build_worn_icon('icons/bodies.dmi', "eyes", HANDS_LAYER)
		held.pixel_x = length(limb.icon_state)
		overlays += held

/obj/item/bodypart/proc/update_icon_dropped()
	icon_state = "dropped"

/obj/item/organ/proc/Insert(mob/living/carbon/human/body)
	body.pixel_w++

// Each limb depends on a part, draws a random number, and leaves its mark on the species.
/datum/species/proc/replace_body(mob/living/carbon/human/body)
	global.bodies_replaced++
	for(var/obj/item/bodypart/old as anything in body.bodyparts.Copy())
		var/obj/item/bodypart/limb = new old.type
		limb.limb_id = limb_id
		limb.tail = body.dna.parts["tail"]?[1]
		limb.update_limb(is_creating = rand(1, 2))
		body.bodyparts[body.bodyparts.Find(old)] = limb
		limb_count++

/datum/species/proc/regenerate_organs(mob/living/carbon/human/body)
	body.pixel_z = rand(1, 1000)

/obj/item/bodypart
	var/is_faded = FALSE
	var/tail

/obj/item/bodypart/proc/update_limb(is_creating)
	return

/obj/item/bodypart/get_limb_icon(skin)
	. = ..()
	for(var/image/drawn as anything in .)
		drawn.alpha = is_faded ? 100 : 255 - length(tail)

SUBSYSTEM(wardrobe)

/datum/controller/subsystem/wardrobe/proc/provide_type(path, location)
	var/obj/item/item = new path(location)
	item.color = rgb(rand(0, 255), 200, 200)
	return item

/obj/item/proc/forceMove(place)
	loc = place

/datum/outfit
	var/preload = TRUE
	var/id
	var/suit_store

/mob/living/carbon/human/proc/equipOutfit(datum/outfit/outfit)
	var/list/slots = list("uniform" = ITEM_SLOT_ICLOTHING, "suit" = ITEM_SLOT_OCLOTHING, "head" = ITEM_SLOT_HEAD)
	for(var/place in slots)
		if(outfit.vars[place])
			var/obj/item/item = SSwardrobe.provide_type(outfit.vars[place], src)
			equip_to_slot(item, slots[place])
			overlays += sprite(item.worn_icon, item.worn_icon_state, HANDS_LAYER, item.color)

/datum/outfit/equip(mob/living/carbon/human/wearer)
	wearer.equipOutfit(src)

// Tells the test that the job itself replaced the limbs.
/var/bodies_replaced = 0

/mob/living/carbon/human/dress_up_as_job(...)
	world.log << "[bodies_replaced - bodies_before] replaced"
	return ..()

/var/bodies_before = 0

/datum/preferences/render_new_preview_appearance(...)
	bodies_before = bodies_replaced
	return ..()
