// Some previews reuse one dummy, so they reset each limb that has no augment. That also undoes what the species
// has just done to it, such as a Vox's body colour, which a round does show. Our dummy is always new.
#if defined(LIKENESS_CHARACTERS) && defined(/datum/preference_middleware/limbs_and_markings) && defined(/obj/item/bodypart/proc/reset_appearance) && defined(/obj/item/bodypart/proc/change_appearance)

/var/likeness_spares_limbs = FALSE

/datum/preference_middleware/limbs_and_markings/apply_to_human(...)
	likeness_spares_limbs = TRUE
	. = ..()
	likeness_spares_limbs = FALSE

/obj/item/bodypart/reset_appearance(...)
	return likeness_spares_limbs ? null : ..()

// It resets a limb whose new art is missing.
/obj/item/bodypart/change_appearance(...)
	var/spared = likeness_spares_limbs
	likeness_spares_limbs = FALSE
	. = ..()
	likeness_spares_limbs = spared

#endif
