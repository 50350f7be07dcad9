// The game asks for a part's state on every layer, as "m_horns_curled_ADJ" and "m_horns_curled_FRONT", and
// expects to find only some. The others draw nothing, and are taken out so that nobody is warned of them.
#ifdef LIKENESS_TGSTATION

// A part that has none of its states is a fault, and stays.
/proc/likeness_drop_unused_layers(atom/body)
	var/static/regex/layered = regex("^(.+?)_(?:BEHIND|ADJ|FRONT)(?:_|$)")
	var/list/states_by_icon = list()
	var/list/drawn_parts = list("optional" = TRUE)
	var/list/unused = list()
	for(var/image/overlay as anything in body.overlays)
		var/is_optional = likeness_may_lack_state(overlay)
		if(!overlay.icon_state || !(is_optional || layered.Find(overlay.icon_state)))
			continue
		var/part = is_optional ? "optional" : layered.group[1]
		var/file = overlay.icon || body.icon
		var/list/states = file ? (states_by_icon[file] ||= icon_states(file)) : list()
		if(overlay.icon_state in states)
			drawn_parts[part] = TRUE
		else if(!("" in states) && likeness_has_only_masks(overlay))
			unused[overlay] = part
	for(var/overlay in unused)
		while(drawn_parts[unused[overlay]] && (overlay in body.overlays))
			body.overlays -= overlay

// An ID card seldom has a worn sprite, and "blank" is only there to carry other overlays.
/proc/likeness_may_lack_state(image/overlay)
	#ifdef ID_LAYER
	if(overlay.layer == -ID_LAYER)
		return TRUE
	#endif
	return overlay.icon_state == "blank"

// A glow or a blocker has its owner's state.
/proc/likeness_has_only_masks(image/owner)
	for(var/image/inner as anything in owner.overlays)
		if(inner.icon_state != owner.icon_state)
			return FALSE
	return TRUE

/datum/likeness_adapter/finish_drawing(atom/thing)
	. = ..()
	if(ismob(thing))
		likeness_drop_unused_layers(thing)

#endif
