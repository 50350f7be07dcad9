// What not every fork has, asked once for the files that follow.
#ifdef LIKENESS_TGSTATION

// A fork may use these vars' names for a system of its own, whose saves are then only passed on.
#if defined(/datum/preferences/var/body_markings) && defined(/datum/body_marking/proc/get_default_color) && defined(/datum/controller/global_vars/var/body_markings_per_limb)
#define LIKENESS_MARKINGS
#endif
#if defined(/datum/preferences/var/augments) && defined(/datum/augment_item/var/slot) && defined(/datum/controller/global_vars/var/robotic_styles_list)
#define LIKENESS_AUGMENTS
#endif
#if defined(/datum/quirk) && defined(/datum/preferences/var/all_quirks)
#define LIKENESS_QUIRKS
#endif

// A layer that is absent is its neighbour.
#ifndef BODY_LAYER
#define BODY_LAYER (BODYPARTS_LAYER - 1)
#endif
#ifndef BODY_ADJ_LAYER
#define BODY_ADJ_LAYER BODY_LAYER
#endif
#ifndef BODY_BEHIND_LAYER
#define BODY_BEHIND_LAYER BODYPARTS_LAYER
#endif
#ifndef BODY_FRONT_LAYER
#define BODY_FRONT_LAYER HANDS_LAYER
#endif
#ifndef HAIR_LAYER
#define HAIR_LAYER FACEMASK_LAYER
#endif
#ifndef ID_LAYER
#define ID_LAYER UNIFORM_LAYER
#endif
#ifndef EARS_LAYER
#define EARS_LAYER GLASSES_LAYER
#endif
#ifndef NECK_LAYER
#define NECK_LAYER BACK_LAYER
#endif
#ifndef SUIT_STORE_LAYER
#define SUIT_STORE_LAYER BELT_LAYER
#endif

// A flag that is absent is never set.
#ifndef ITEM_SLOT_NECK
#define ITEM_SLOT_NECK 0
#endif
#ifndef ITEM_SLOT_SUITSTORE
#define ITEM_SLOT_SUITSTORE 0
#endif
#ifndef HIDESNOUT
#define HIDESNOUT 0
#endif
#ifndef HIDENECK
#define HIDENECK 0
#endif

// A view that is absent is the next with more clothes.
#ifdef PREVIEW_PREF_JOB
#ifndef PREVIEW_PREF_LOADOUT
#define PREVIEW_PREF_LOADOUT PREVIEW_PREF_JOB
#endif
#ifndef PREVIEW_PREF_UNDERWEAR
#define PREVIEW_PREF_UNDERWEAR PREVIEW_PREF_LOADOUT
#endif
#ifndef PREVIEW_PREF_NAKED
#define PREVIEW_PREF_NAKED PREVIEW_PREF_UNDERWEAR
#endif
#endif

#endif
