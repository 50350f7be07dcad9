// Work that does not depend on most of a character, and so is done ahead of dress() and kept in a checkpoint.
#if defined(LIKENESS_CHARACTERS) && !defined(LIKENESS_NO_SHORTCUTS)

/datum/likeness_adapter/warm_dressing()
	..()
	prepared_keys = list("species", "job", "job_preferences", "preview_pref", "digitigrade_legs", "allow_mismatched_parts_toggle")
	for(var/key in parts)
		var/datum/likeness_part/part = parts[key]
		// A part may shape a limb, as a snout does the head.
		prepared_keys |= list(key, part.toggle_key)
	for(var/key in renamed_keys + shared_keys)
		if(findtext(key, "feature_") == 1)
			prepared_keys |= key
	prepared_keys -= null
	note_blank_values()

/datum/likeness_adapter/prepare(list/job)
	..()
	var/datum/likeness_save/save = new(src, job["character"])
	if(!load_save(save.data))
		return
	likeness_restart_picks()
	prepare_limbs()
	#if defined(/datum/preferences/proc/get_highest_priority_job)
	make_stock(save.species, outfit_of(job) == "job" ? preferences.get_highest_priority_job() : null)
	#endif

// ---- Most of a save is as the blank one has it, and need not be read again ----

/datum/likeness_adapter/proc/note_blank_values()
	return

#if defined(/proc/get_preferences_in_priority_order)
// While it is set, the game goes through only these.
/var/list/likeness_some_preferences

/proc/get_preferences_in_priority_order()
	var/static/list/ordered
	ordered ||= ..()
	return likeness_some_preferences || ordered

/datum/preferences
	// A value_cache of the blank save, with the values that are not random and ask for no other preference.
	var/list/likeness_blank_values
	// In order, each preference of a character to what it was read from, or to itself if it is not among those.
	var/list/likeness_blank_entries

/datum/likeness_adapter/note_blank_values()
	var/list/values = list()
	var/list/entries = list()
	var/list/cache = preferences.value_cache
	var/list/save = preferences.savefile.get_entry(save_slot())
	rand_seed(1)
	var/undisturbed = rand()
	for(var/datum/preference/preference as anything in get_preferences_in_priority_order())
		if(preference.savefile_identifier != PREFERENCE_CHARACTER)
			continue
		entries[preference] = preference
		var/saved = blank_save[preference.savefile_key]
		if(isnull(saved))
			continue
		preferences.savefile.set_entry(save_slot(), blank_save.Copy())
		preferences.value_cache = list()
		rand_seed(1)
		var/value = preferences.read_preference(preference.type)
		if(rand() == undisturbed && length(preferences.value_cache) == 1)
			values[preference.type] = value
			entries[preference] = saved
	preferences.savefile.set_entry(save_slot(), save)
	preferences.value_cache = cache
	preferences.likeness_blank_values = values
	preferences.likeness_blank_entries = entries

/datum/preferences/load_character(...)
	if(!likeness_blank_values)
		return ..()
	var/list/save = savefile.get_entry("character[default_slot]")
	var/list/others = list()
	value_cache = likeness_blank_values.Copy()
	for(var/key, saved in likeness_blank_entries)
		var/datum/preference/preference = key
		if(save[preference.savefile_key] != saved)
			others += preference
			value_cache -= preference.type
	likeness_some_preferences = others
	. = ..()
	likeness_some_preferences = null
#endif

// ---- A species begins by replacing each of the dummy's limbs ----

/datum/likeness_adapter/proc/prepare_limbs()
	return

#if defined(/datum/species/proc/replace_body) && defined(/proc/get_preferences_in_priority_order) && defined(/mob/living/carbon/proc/update_body_parts)
#define LIKENESS_PREPARING_LIMBS 1
#define LIKENESS_HAS_LIMBS 2

/mob/living/carbon/human
	var/likeness_limbs
	// The species that put them on, on which they may have left their traits.
	var/datum/species/likeness_prepared_species
	// Until the species is set, `bodyparts` has the first limbs again, so that what is done to them is lost as usual.
	var/list/likeness_prepared_limbs
	var/likeness_is_replacing = FALSE

// The game is stopped once the limbs are on, so that the rest of gaining a species happens only once.
/datum/likeness_adapter/prepare_limbs()
	var/datum/preference/last = character_preferences["species"]
	var/list/leading = list()
	for(var/datum/preference/preference as anything in get_preferences_in_priority_order())
		if(preference.savefile_key in prepared_keys)
			leading += preference
		if(preference == last)
			break
	var/list/first_limbs = mannequin.bodyparts.Copy()
	var/datum/dna/dna = mannequin.dna
	var/list/first = list()
	for(var/name in dna.vars - "vars")
		var/list/value = dna.vars[name]
		first[name] = islist(value) ? value.Copy() : value
	mannequin.likeness_limbs = LIKENESS_PREPARING_LIMBS
	likeness_some_preferences = leading
	try
		preferences.apply_prefs_to(mannequin, FALSE)
	catch(var/thrown)
		if(thrown != mannequin)
			throw thrown
	likeness_some_preferences = null
	#if defined(/obj/item/bodypart/leg/proc/generate_masked_leg)
	// The game keeps the icons that it cuts from a leg's.
	for(var/obj/item/bodypart/leg/leg in mannequin.bodyparts)
		leg.get_limb_icon(FALSE, mannequin)
	#endif
	mannequin.likeness_prepared_species = dna.species
	mannequin.likeness_prepared_limbs = mannequin.bodyparts
	mannequin.bodyparts = first_limbs
	mannequin.likeness_limbs = LIKENESS_HAS_LIMBS
	for(var/name, value in first)
		if(dna.vars[name] != value)
			dna.vars[name] = value

/mob/living/carbon/human/set_species(species, ...)
	if(likeness_prepared_limbs)
		bodyparts = likeness_prepared_limbs
		likeness_prepared_limbs = null
		if(species == likeness_prepared_species.type)
			species = likeness_prepared_species
		else
			likeness_limbs = null
	return ..()

/datum/species/replace_body(mob/living/carbon/human/target, ...)
	if(!istype(target) || !target.likeness_limbs)
		return ..()
	if(target.likeness_prepared_limbs || target.likeness_coming_species != type)
		return
	if(target.likeness_limbs == LIKENESS_PREPARING_LIMBS)
		target.likeness_is_replacing = TRUE
		. = ..()
		target.likeness_is_replacing = FALSE
		return
	for(var/obj/item/bodypart/limb as anything in target.bodyparts)
		limb.update_limb(is_creating = TRUE)

#if defined(/obj/item/organ/proc/Insert)
// What comes before the limbs runs again in dress(), which is when a felinid gets its ears.
/obj/item/organ/Insert(mob/living/carbon/human/target, ...)
	if(istype(target) && target.likeness_limbs == LIKENESS_PREPARING_LIMBS && !target.likeness_is_replacing)
		return TRUE
	return ..()
#endif

/datum/species/regenerate_organs(mob/living/carbon/human/target, ...)
	if(istype(target))
		if(target.likeness_limbs == LIKENESS_PREPARING_LIMBS)
			throw target
		target.likeness_limbs = null
	return ..()
#endif

// ---- A species' organs and a job's items, where the game says that they may be made ahead ----

/datum/likeness_adapter/proc/make_stock(datum/species/species, datum/job/job)
	return

#if defined(/datum/outfit/var/preload) && defined(/datum/controller/subsystem/wardrobe/proc/provide_type)
// By their types.
/var/list/likeness_stock

/datum/likeness_adapter/make_stock(datum/species/species, datum/job/job)
	var/list/paths = list()
	#if defined(/datum/species/var/preload) && defined(/datum/species/var/mutantbrain) && defined(/datum/species/var/mutanteyes)
	if(species.preload)
		paths += list(species.mutantbrain, species.mutanteyes)
	#endif
	var/outfit_type = job?.outfit && (text2path("[job.outfit]/consistent") || job.outfit)
	var/datum/outfit/outfit = outfit_type ? new outfit_type : null
	if(outfit?.preload)
		for(var/place in list("uniform", "suit", "head", "mask", "glasses", "ears", "gloves", "shoes", "neck", "back", "belt", "id", "suit_store", "l_hand", "r_hand"))
			paths += outfit.vars[place]
	var/list/stock = list()
	for(var/path in paths)
		if(ispath(path))
			stock[path] = SSwardrobe.provide_type(path)
	likeness_stock = stock

/datum/controller/subsystem/wardrobe/provide_type(requested_type, location, ...)
	var/obj/item/item = likeness_stock?[requested_type]
	if(QDELETED(item))
		return ..()
	likeness_stock -= requested_type
	if(location)
		item.forceMove(location)
	return item
#endif

#endif
