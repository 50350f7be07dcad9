// The one player whose preferences every character is loaded into, and what a save holds by default.
#if defined(LIKENESS_TGSTATION) && !LIKENESS_SCREENSHOTS && defined(/datum/preferences/proc/load_character) && defined(/datum/preference/var/savefile_key)
#define LIKENESS_CHARACTERS

/datum/likeness_adapter
	var/datum/preferences/preferences
	// A save with nothing chosen. It has a fixed value wherever the game's default is random.
	var/list/blank_save
	// The preferences of a character, as against a player's, by their keys.
	var/list/character_preferences = list()
	// The keys that the game saves beside those, such as job_preferences.
	var/list/other_save_keys = list()

// Any adapter's warm() may ask for preferences, whatever the order of the files.
/datum/likeness_adapter/proc/make_player()
	if(preferences)
		return
	var/datum/client_interface/player = new
	preferences = new(player)
	player.prefs = preferences
	// A second loading and saving leaves what a game notes of its migrations.
	preferences.load_character()
	preferences.save_character()
	var/list/made = preferences.savefile.get_entry(save_slot())
	for(var/preference_type in GLOB.preference_entries)
		var/datum/preference/preference = GLOB.preference_entries[preference_type]
		if(preference.savefile_identifier == PREFERENCE_CHARACTER)
			character_preferences[preference.savefile_key] = preference
			preference.likeness_prepare()
	blank_save = list()
	for(var/key in made)
		var/datum/preference/preference = character_preferences[key]
		if(!preference)
			other_save_keys += key
			blank_save[key] = islist(made[key]) ? list() : made[key]
	for(var/key in character_preferences)
		set_default(character_preferences[key], made[key])
	set_documented_defaults()
	find_parts()

// Where format 1 has a default of its own.
/datum/likeness_adapter/proc/set_documented_defaults()
	var/list/defaults = list(
		"gender" = MALE, "skin_tone" = "caucasian1", "allow_emissives_toggle" = TRUE,
		"underwear" = "Nude", "undershirt" = "Nude", "socks" = "Nude", "bra" = "Nude",
	)
	for(var/key in defaults)
		var/datum/preference/preference = character_preferences[key]
		var/saved = preference?.likeness_saved(defaults[key])
		if(saved)
			blank_save[key] = saved

/datum/likeness_adapter/proc/save_slot()
	return "character[preferences.default_slot]"

// A default that depends on another preference is left to the game, unless it is random.
/datum/likeness_adapter/proc/set_default(datum/preference/preference, rolled)
	rand_seed(1)
	var/undisturbed = rand()
	rand_seed(1)
	preferences.value_cache = list()
	var/usual = preference.create_informed_default_value(preferences)
	preference.likeness_is_random = rand() != undisturbed
	if(preference.likeness_is_random)
		blank_save[preference.savefile_key] = preference.likeness_fixed_default(rolled)
	else if(!length(preferences.value_cache) && !isnull(usual))
		blank_save[preference.savefile_key] = preference.serialize(usual)

// The game changes the list as it loads it. False if the save is too old for it.
/datum/likeness_adapter/proc/load_save(list/save)
	preferences.savefile.set_entry(save_slot(), save)
	preferences.value_cache = list()
	return preferences.load_character()

/proc/likeness_species(species_type)
	#if defined(/datum/controller/global_vars/var/species_prototypes)
	return GLOB.species_prototypes[species_type]
	#else
	return new species_type
	#endif

#endif
