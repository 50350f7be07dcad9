// From a value in format 1 to the same in a game's save, for each kind of preference.
#ifdef LIKENESS_CHARACTERS

/datum/preference/var/likeness_is_random = FALSE

/datum/preference/proc/likeness_prepare()
	return

// In place of a random default. `rolled` is one that the game made, which is the same on every run.
/datum/preference/proc/likeness_fixed_default(rolled)
	return rolled

// Null if the game would not take it. `usual` is what the save would have otherwise.
/datum/preference/proc/likeness_saved(value, usual)
	return value

// Most paths are in lower case, so one that is typed otherwise is found too.
/proc/likeness_path(text)
	return text2path(text) || text2path(lowertext(text))

// ---- Choices ----

/datum/preference/choiced/var/list/likeness_choices
/datum/preference/choiced/var/list/likeness_by_lower_case

/datum/preference/choiced/likeness_prepare()
	likeness_choices = list()
	likeness_by_lower_case = list()
	for(var/choice in get_choices())
		var/saved = serialize(choice)
		likeness_choices += list(saved)
		likeness_by_lower_case[lowertext("[saved]")] ||= saved

/datum/preference/choiced/proc/likeness_nothing()
	for(var/name in list("None", "Bald", "Shaved", "Nude"))
		if(name in likeness_choices)
			return name

/datum/preference/choiced/likeness_fixed_default(rolled)
	return likeness_nothing() || (length(likeness_choices) ? likeness_choices[1] : rolled)

/datum/preference/choiced/likeness_saved(value, usual)
	if(value in likeness_choices)
		return value
	var/lower = lowertext("[value]")
	var/datum/sprite_accessory/accessory = likeness_path("/datum/sprite_accessory/[value]")
	if(accessory && (initial(accessory.name) in likeness_choices))
		return initial(accessory.name)
	if(accessory && likeness_admit(accessory))
		return initial(accessory.name)
	if(!isnull(likeness_by_lower_case[lower]))
		return likeness_by_lower_case[lower]
	return lower == "none" ? likeness_nothing() : null

// For this job, the game loads an accessory that its setup does not offer. False if it keeps no parts by kind.
/datum/preference/choiced/proc/likeness_admit(datum/sprite_accessory/path)
	var/list/accessories = likeness_accessories(likeness_kind())
	if(!accessories || likeness_is_adult_accessory(path))
		return FALSE
	var/name = initial(path.name)
	accessories[name] ||= new path
	cached_values |= name
	return TRUE

// ---- Colours ----

#define LIKENESS_IS_PLAIN_COLOR(color) (istext(color) && length(color) == 7 && text2ascii(color) == 35 && spantext(color, "0123456789abcdef", 2) == 6)

// A list of "#rrggbb", with null for each that is not given. Null if one is malformed.
/proc/likeness_colors(value)
	var/list/colors = value
	if(islist(value))
		colors = colors.Copy()
	else if(!istext(value))
		return null
	else if(findtext(value, "#", 2))
		colors = list()
		for(var/digits in splittext(copytext(value, 2), "#"))
			colors += "#[digits]"
	else
		colors = list(value)
	for(var/i in 1 to length(colors))
		var/color = colors[i]
		if(isnull(color) || LIKENESS_IS_PLAIN_COLOR(color))
			continue
		try
			var/list/parts = rgb2num(color)
			colors[i] = rgb(parts[1], parts[2], parts[3])
		catch
			return null
	return colors

// The colours that are given, over the usual ones.
/proc/likeness_colors_over(value, list/usual)
	var/list/colors = likeness_colors(value)
	if(!colors)
		return null
	. = usual.Copy()
	for(var/i in 1 to min(length(colors), length(usual)))
		.[i] = colors[i] || usual[i]

/datum/preference/color/likeness_fixed_default(rolled)
	if(findtext(savefile_key, "hair"))
		return "#46322c"
	return findtext(savefile_key, "eye") ? "#4a3020" : "#ffffff"

/datum/preference/color/likeness_saved(value, usual)
	if(LIKENESS_IS_PLAIN_COLOR(value))
		return value
	return likeness_colors_over(value, list(usual || serialize(create_default_value())))?[1]

#if defined(/datum/preference/tri_color)
/datum/preference/tri_color/likeness_fixed_default(rolled)
	return list("#ffffff", "#ffffff", "#ffffff")

/datum/preference/tri_color/likeness_saved(value, usual)
	for(var/color in (length(value) == 3 && islist(value) ? value : list(null)))
		if(!LIKENESS_IS_PLAIN_COLOR(color))
			return likeness_colors_over(value, usual || create_default_value())
	return value
#endif

// ---- The rest ----

/datum/preference/toggle/likeness_saved(value, usual)
	return islist(value) ? (TRUE in value) : value

#if defined(/datum/preference/tri_bool)
/datum/preference/tri_bool/likeness_saved(value, usual)
	return length(value) == 3 && islist(value) ? value : list(!!value, !!value, !!value)
#endif

/datum/preference/numeric/likeness_saved(value, usual)
	var/number = istext(value) ? text2num(value) : value
	return isnum(number) && number >= minimum && number <= maximum ? number : null

#endif
