// Work that a preview does and nobody sees. Leaving it out about halves a rebuild.
#if defined(LIKENESS_CHARACTERS) && !defined(LIKENESS_NO_SHORTCUTS)

// ---- A body is redrawn for each limb, organ and garment that it gains. Once for each stage is enough. ----

#if defined(/mob/living/carbon/proc/update_body_parts)
/mob/living/carbon/human
	var/likeness_is_deferring = FALSE
	var/likeness_needs_redraw = FALSE
	var/likeness_needs_limb_data = FALSE
	var/likeness_coming_species

/mob/living/carbon/human/update_body(is_creating, ...)
	if(!likeness_is_deferring)
		return ..()
	likeness_needs_redraw = TRUE
	likeness_needs_limb_data ||= is_creating

/mob/living/carbon/human/update_body_parts(update_limb_data, ...)
	if(!likeness_is_deferring)
		return ..()
	likeness_needs_redraw = TRUE
	likeness_needs_limb_data ||= update_limb_data

/mob/living/carbon/human/proc/likeness_redraw()
	likeness_is_deferring = FALSE
	if(likeness_needs_redraw)
		update_body(likeness_needs_limb_data)
	likeness_needs_redraw = likeness_needs_limb_data = FALSE

/datum/preferences/apply_prefs_to(mob/living/carbon/human/character, ...)
	character.likeness_is_deferring = TRUE
	character.likeness_coming_species = read_preference(/datum/preference/choiced/species)
	. = ..()
	character.likeness_coming_species = null
	character.likeness_redraw()

#if defined(/datum/species/proc/replace_body)
// A choice of legs may come before the species, which then replaces every limb again.
/datum/species/replace_body(mob/living/carbon/human/target, ...)
	if(!istype(target) || !target.likeness_coming_species || target.likeness_coming_species == type)
		return ..()
#endif

/mob/living/carbon/human/equipOutfit(...)
	if(likeness_is_deferring)
		return ..()
	likeness_is_deferring = TRUE
	. = ..()
	likeness_redraw()
#endif

// ---- How limbs and organs would look on the floor, and what is inside things ----
// Only a spawned one is seen there, and likeness_subject is set only while something is spawned.

#if defined(/obj/item/bodypart/proc/update_icon_dropped)
/obj/item/bodypart/var/likeness_is_held = FALSE

/obj/item/bodypart/update_icon_dropped(...)
	return likeness_subject || likeness_is_held ? ..() : null

#if defined(/obj/item/proc/build_worn_icon)
// One in a hand, such as a dullahan's head, is drawn from that look.
/obj/item/bodypart/build_worn_icon(...)
	likeness_is_held = TRUE
	update_icon_dropped()
	return ..()
#endif
#endif

// The world is rolled back after the job, so a limb that has been taken off need not be taken apart.
// It still counts as deleted, since a game may put it back on and delete it again.
#if defined(QDEL_HINT_IWILLGC) && defined(/obj/item/bodypart/var/owner)
/obj/item/bodypart/Destroy(force, ...)
	return likeness_subject || owner || force || length(contents) ? ..() : QDEL_HINT_IWILLGC
#endif

#if defined(/datum/element/decal/blood) && defined(/obj/item/organ)
/datum/element/decal/blood/Attach(datum/target, ...)
	return istype(target, /obj/item/organ) && !likeness_subject ? null : ..()

/datum/element/decal/blood/Detach(datum/source, ...)
	return istype(source, /obj/item/organ) && !likeness_subject ? null : ..()
#endif

#if defined(/obj/item/modular_computer/proc/install_default_programs)
/obj/item/modular_computer/pda/install_default_programs(...)
	return likeness_subject ? ..() : null
#endif

#if defined(/datum/storage/proc/set_holdable)
/datum/storage/set_holdable(...)
	return likeness_subject ? ..() : null
#endif

// ---- Answers that never change ----

#if defined(/proc/sanitize_hexcolor) && defined(DEFAULT_HEX_COLOR_LEN)
/proc/sanitize_hexcolor(color, desired_format, include_crunch, ...)
	if(isnull(desired_format) && isnull(include_crunch) && DEFAULT_HEX_COLOR_LEN == 6 && LIKENESS_IS_PLAIN_COLOR(color))
		return color
	return ..()
#endif

// The game parses and remembers a file's states, which each job would have to do afresh.
#if defined(/proc/icon_exists) && defined(/proc/compile_icon_states_cache)
/proc/icon_exists(file, state, ...)
	return isfile(file) && istext(state) ? (state in icon_states(file)) : ..()
#endif

#endif
