// Hair, underwear, tails and other accessories, for `likeness diff`.
#if defined(/datum/sprite_accessory/var/icon) && defined(/datum/sprite_accessory/var/icon_state)

/datum/likeness_adapter/accessory_type = /datum/sprite_accessory

// Its declared sprites, uncoloured: alone, or on the wearer if the job is "worn".
/datum/likeness_adapter/accessory_look(list/job)
	var/datum/sprite_accessory/path = text2path(job["type"])
	var/file = initial(path.icon)
	if(is_adult(path, "[job["source"]] /[file]"))
		return list("adult" = TRUE)
	#if !LIKENESS_ADULT_CONTENT && defined(/datum/sprite_accessory/var/erp_accessory)
	if(initial(path.erp_accessory))
		return list("adult" = TRUE)
	#endif
	var/mutable_appearance/look = job["worn"] ? new /mutable_appearance(wearer) : new /mutable_appearance
	for(var/state in accessory_states(path))
		var/image/sprite = image(file, icon_state = state, layer = findtextEx(state, "_FRONT") ? FLOAT_LAYER : FLOAT_LAYER - 0.5)
		if(findtextEx(state, "_BEHIND"))
			look.underlays += sprite
		else
			look.overlays += sprite
	. = list("look" = look)
	#if defined(/datum/sprite_accessory/var/name)
	.["name"] = initial(path.name)
	#endif

// A style has one state. A part has one for each layer and colour, such as "m_tail_fox_BEHIND_primary",
// and a marking one for each limb.
/datum/likeness_adapter/proc/accessory_states(datum/sprite_accessory/path)
	var/name = initial(path.icon_state)
	if(!name || !isicon(initial(path.icon)))
		return list()
	var/list/states = icon_states(initial(path.icon))
	for(var/whole in list(name, "[name]_s"))
		if(whole in states)
			return list(whole)
	var/list/of_limbs = list()
	for(var/limb in list("chest", "head", "l_arm", "r_arm", "l_leg", "r_leg"))
		of_limbs += list("[name]_[limb]", "male_[name]_[limb]") & states
	if(length(of_limbs))
		return of_limbs
	var/static/regex/layer = regex(@"^(BEHIND|ADJ|FRONT)")
	var/list/of_any_part = list()
	var/list/of_this_part = list()
	for(var/state in states)
		var/at = findtextEx(state, "_[name]_")
		if(at > 3 && copytext(state, 1, 3) == "m_" && layer.Find(copytext(state, at + length(name) + 2)))
			of_any_part += state
			// Horns and frills may share a file and a name.
			if(findtext("[path]", "/[copytext(state, 3, at)]"))
				of_this_part += state
	return length(of_this_part) ? of_this_part : of_any_part

#endif
