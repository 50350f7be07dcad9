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
	var/datum/preference/choiced/species = character_preferences["species"]
	for(var/species_type in species.get_choices())
		likeness_species(species_type).get_features()

/datum/likeness_adapter/warm_dressing()
	..()
	dress(list("character" = list()))
	mannequin = new /mob/living/carbon/human/dummy

/datum/likeness_adapter/proc/outfit_of(list/job)
	return lowertext(job["outfit"] || job["character"]["preview_pref"] || "job")

/datum/likeness_adapter/dress(list/job)
	var/list/character = job["character"]
	var/outfit = outfit_of(job)
	var/datum/likeness_save/save = new(src, character)
	if(!load_save(save.data))
		return refuse("the game does not load a save of version [save.data["version"]]")
	// A stacked wardrobe's entry takes its colours and its glow from us.
	if(!length(job["emptied"]))
		warn_of_lacking_keys(character)
	var/preview = render_preview(save, outfit, save.has_height)
	// A species or a quirk may have set a height too.
	if(likeness_distorts_height(mannequin))
		preview = render_preview(save, outfit, TRUE)
	if(preview != mannequin.appearance)
		// A cyborg or an AI, which has no body to dress.
		return preview
	set_eye_style(character["eye_style"])
	if(outfit == "job" || outfit == "loadout")
		finish_loadout(save.items)
		hold(character, "held_left", 1)
		hold(character, "held_right", 2)
	set_stature(save.added["height"], save.added["body_size"])
	likeness_drop_unused_layers(mannequin)
	return mannequin.appearance

/datum/likeness_adapter/proc/render_preview(datum/likeness_save/save, outfit, needs_real_human)
	likeness_restart_picks()
	if(needs_real_human)
		mannequin = new /mob/living/carbon/human
		mannequin.likeness_raised = list()
		#ifdef TRAIT_PREVENT_BLINKING
		ADD_TRAIT(mannequin, TRAIT_PREVENT_BLINKING, INNATE_TRAIT)
		#endif
	mannequin ||= new /mob/living/carbon/human/dummy
	mannequin.likeness_loadout = save.items
	set_outfit(outfit)
	return preferences.render_new_preview_appearance(mannequin)

// Format 1 can colour a part and make it glow, which not every game can.
/datum/likeness_adapter/proc/warn_of_lacking_keys(list/character)
	var/static/list/keys
	if(!keys)
		keys = list("eye_emissives", "hair_emissive")
		for(var/stem in list("taur", "tail", "spines", "wings", "fluff", "snout", "frills", "ears", "horns", "moth_antennae"))
			keys += list("[stem]_color", "[stem]_emissive")
	for(var/key in keys)
		var/value = character[key]
		if(value && !character_preferences[key] && !renamed_keys[key] && (findtext(key, "_color") || !islist(value) || (TRUE in value)))
			warn(key, "the game has no such preference")

#if defined(/datum/preferences/var/preview_pref)
/datum/likeness_adapter/proc/set_outfit(outfit)
	var/list/views = list("loadout" = PREVIEW_PREF_LOADOUT, "underwear" = PREVIEW_PREF_UNDERWEAR, "naked" = PREVIEW_PREF_NAKED)
	preferences.preview_pref = views[outfit] || PREVIEW_PREF_JOB
#else
// This game's preview always has a job, so the other outfits are made by changing what a job puts on.
/mob/living/carbon/human/var/likeness_outfit = "job"

/mob/living/carbon/human/dress_up_as_job(datum/job/equipping, visual_only, client/player_client, ...)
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

// Each image of hair that has been moved for a height, with its offsets before that. Null on a dummy.
/mob/living/carbon/human/var/list/likeness_raised

#if defined(/mob/living/carbon/human/proc/apply_height_offsets) && defined(/datum/controller/global_vars/var/layers_to_offset)
// The game moves its hair layer whole, but hair that it draws with the head gets the limbs' filters, which cut it.
/mob/living/carbon/human/apply_height_filters(image/appearance, ...)
	var/is_hair = appearance.layer == -HAIR_LAYER
	#ifdef OUTER_HAIR_LAYER
	is_hair ||= appearance.layer == -OUTER_HAIR_LAYER
	#endif
	if(!likeness_raised || !is_hair)
		return ..()
	var/list/offsets = likeness_raised[appearance] || list(appearance.pixel_y, appearance.pixel_z)
	likeness_raised[appearance] = offsets
	appearance.pixel_y = offsets[1]
	appearance.pixel_z = offsets[2]
	apply_height_offsets(appearance, GLOB.layers_to_offset["[HAIR_LAYER]"])
	return appearance
#endif

/datum/likeness_adapter/proc/set_stature(height, size)
	#if defined(/mob/living/carbon/human/proc/set_mob_height)
	if(height)
		#if defined(TRAIT_DWARF) && !defined(/mob/living/carbon/human/var/base_mob_height)
		// Older games give this height only for a trait.
		if(height == HUMAN_HEIGHT_DWARF)
			ADD_TRAIT(mannequin, TRAIT_DWARF, INNATE_TRAIT)
			height = HUMAN_HEIGHT_SHORT
		#endif
		mannequin.set_mob_height(height)
	#endif
	if(size)
		mannequin.transform = matrix(size, 0, 0, 0, size, 16 * (size - 1))

#endif
