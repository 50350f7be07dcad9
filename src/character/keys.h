/* The keys of a character's JSON (docs/characters.md). */
#ifndef CHARACTER_KEYS_H
#define CHARACTER_KEYS_H

/* The preferences that no slot names. */
#define KEY_VERSION "character"
#define KEY_NAME "real_name"
#define KEY_SPECIES "species"
#define KEY_GENDER "gender"
#define KEY_BODY_TYPE "body_type"
#define KEY_SKIN_TONE "skin_tone"
#define KEY_MUTANT_COLORS "mutant_colors_color"
#define KEY_DIGITIGRADE "digitigrade_legs"
#define KEY_MUSCLES "muscle_size"
#define KEY_HEIGHT "height"
#define KEY_SIZE "body_size"
#define KEY_BODY_COLORS "silicon_colors"
#define KEY_JOB "job"
#define KEY_MODE "preview_pref"
#define KEY_BACKGROUND "background_state"
#define KEY_EMISSIVES "allow_emissives_toggle"
#define KEY_LOADOUT "loadout_list"
#define KEY_SKIN "reskin" /* Of an item in the loadout. */
#define KEY_MARKINGS "body_markings"
#define KEY_QUIRKS "all_quirks"
#define KEY_AUGMENTS "augments"
#define KEY_STYLES "augment_limb_styles"
#define KEY_STYLE_COLORS "augment_limb_colors"

/* What a slot's key holds when it is empty by choice. */
#define NONE "None"

#endif
