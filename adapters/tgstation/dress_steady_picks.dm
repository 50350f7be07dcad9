// What a game picks at random, such as a wig's style, must not vary with what else is chosen, nor with the work
// that a shortcut skips. So its random numbers start afresh at each stage of dressing.
#ifdef LIKENESS_CHARACTERS

/var/likeness_has_steady_picks = FALSE

/proc/likeness_restart_picks()
	likeness_has_steady_picks = TRUE
	rand_seed(1)

#define LIKENESS_STAGE(path) ##path(...) { \
	if(likeness_has_steady_picks) { rand_seed(1); } \
	. = ..(); \
	if(likeness_has_steady_picks) { rand_seed(1); } }

#if defined(/datum/species/proc/regenerate_organs)
LIKENESS_STAGE(/datum/species/regenerate_organs)
#endif
#if defined(/datum/species/proc/replace_body)
LIKENESS_STAGE(/datum/species/replace_body)
#endif
#if defined(/datum/species/proc/on_species_gain)
LIKENESS_STAGE(/datum/species/on_species_gain)
#endif
#if defined(/datum/preferences/proc/apply_prefs_to)
LIKENESS_STAGE(/datum/preferences/apply_prefs_to)
#endif
#if defined(/datum/controller/subsystem/wardrobe/proc/provide_type)
LIKENESS_STAGE(/datum/controller/subsystem/wardrobe/provide_type)
#endif
#if defined(/mob/living/carbon/human/proc/equipOutfit)
LIKENESS_STAGE(/mob/living/carbon/human/equipOutfit)
#endif
#if defined(/mob/living/proc/add_quirk)
LIKENESS_STAGE(/mob/living/add_quirk)
#endif
LIKENESS_STAGE(/datum/likeness_adapter/make_item)

#endif
