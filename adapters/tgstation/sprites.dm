// The sprites of a tgstation's items, mobs and accessories, for `likeness wardrobe check --game`.
#ifdef LIKENESS_CHARACTERS

/datum/likeness_adapter/prepare_check()
	. = ..() + list("/datum/sprite_accessory", "/datum/body_marking")
	make_wearer()

/datum/likeness_adapter/is_checked(obj/item/path)
	#if defined(/obj/item/var/item_flags) && defined(ABSTRACT)
	if(ispath(path, /obj/item) && (initial(path.item_flags) & ABSTRACT))
		return FALSE
	#endif
	return ..()

/datum/likeness_adapter/note_declared(atom/path)
	if(!ispath(path, /atom))
		return note_accessory(path)
	#if defined(/atom/var/greyscale_config)
	// Its icon is made as the game runs.
	if(initial(path.greyscale_config))
		return
	#endif
	..()

// A part's or a marking's states also name a layer or a limb.
/datum/likeness_adapter/proc/note_accessory(datum/sprite_accessory/path)
	var/static/list/kinds = list(
		"hair" = "hair", "facial_hair" = "facial_hair", "gradient" = "gradient",
		"underwear" = "underwear", "undershirt" = "underwear", "socks" = "underwear", "bra" = "underwear",
	)
	var/state = initial(path.icon_state)
	if(!initial(path.name) || lowertext(state) == "none")
		return
	var/is_accessory = ispath(path, /datum/sprite_accessory)
	var/id = replacetext("[path]", is_accessory ? "/datum/sprite_accessory/" : "/datum/", "")
	var/kind = kinds[splittext(id, "/")[1]]
	var/test = kind == "gradient" ? "state" : (kind ? "worn" : "word")
	note_sprite(kind || (is_accessory ? "part" : "marking"), initial(path.icon), state, "icon_state", "icon", test, id)

/datum/likeness_adapter/note_used(atom/thing)
	..()
	#if defined(/atom/var/greyscale_config)
	if(thing.greyscale_config && thing.greyscale_colors && !thing.icon)
		var/datum/greyscale_config/config = thing.greyscale_config
		note_sprite("greyscale", initial(config.icon_file), thing.icon_state, "greyscale_config", null, "unmade")
	#endif
	if(istype(thing, /obj/item/bodypart))
		note_limb(thing)
	if(istype(thing, /obj/item))
		#if defined(/obj/item/var/inhand_icon_state)
		note_held(thing)
		#endif
		note_worn(thing)
	else if(("icon_dead" in thing.vars) && leaves_a_body(thing))
		note_sprite("dead", thing.icon, thing.vars["icon_dead"], "icon_dead", "icon")

// Its hand, markings and wounds need not exist.
/datum/likeness_adapter/proc/note_limb(obj/item/bodypart/limb)
	if(!limb.limb_id || !limb.body_zone)
		return
	for(var/image/drawn as anything in limb.get_limb_icon(TRUE))
		if(findtext(drawn.icon_state, "[limb.limb_id]_[limb.body_zone]") == 1)
			return note_sprite("limb", drawn.icon, drawn.icon_state, "limb_id")

/datum/likeness_adapter/proc/leaves_a_body(mob/creature)
	#if defined(/mob/living/basic/var/basic_mob_flags) && defined(DEL_ON_DEATH)
	if(("basic_mob_flags" in creature.vars) && (creature.vars["basic_mob_flags"] & DEL_ON_DEATH))
		return FALSE
	#endif
	return !("del_on_death" in creature.vars) || !creature.vars["del_on_death"]

// An item with no inhand_icon_state may well have no such sprite, but then not in just one hand.
/datum/likeness_adapter/proc/note_held(obj/item/item)
	var/state = item.inhand_icon_state || item.icon_state
	if(item.inhand_icon_state || has_state(item.lefthand_file, state) || has_state(item.righthand_file, state))
		var/state_var = item.inhand_icon_state ? "inhand_icon_state" : "icon_state"
		note_sprite("left hand", item.lefthand_file, state, state_var, "lefthand_file")
		note_sprite("right hand", item.righthand_file, state, state_var, "righthand_file")

/datum/likeness_adapter/proc/has_state(file, state)
	return isicon(file) && (state in icon_states(file))

// The slots in which the game expects a sprite, with their layers. Suit storage takes almost anything.
/datum/likeness_adapter/proc/worn_layers()
	var/static/list/layers = list(
		"uniform" = UNIFORM_LAYER, "suit" = SUIT_LAYER, "head" = HEAD_LAYER, "mask" = FACEMASK_LAYER,
		"glasses" = GLASSES_LAYER, "ears" = EARS_LAYER, "gloves" = GLOVES_LAYER, "shoes" = SHOES_LAYER,
		"neck" = NECK_LAYER, "back" = BACK_LAYER, "belt" = BELT_LAYER, "id" = ID_LAYER,
	)
	return layers

/datum/likeness_adapter/proc/note_worn(obj/item/item)
	#ifdef TRAIT_NO_WORN_ICON
	if(HAS_TRAIT(item, TRAIT_NO_WORN_ICON))
		return
	#endif
	for(var/slot in worn_layers())
		var/flag = likeness_slots()[slot]
		if(!(item.slot_flags & flag) || is_deleted(item))
			continue
		wear_to_check(item, flag)
		var/image/usual = worn_sprite(slot) || declared_worn_sprite(item, slot)
		note_drawn("worn [slot]", item, usual)
		var/list/shapes = body_shapes()
		for(var/name in shapes)
			var/image/shaped = shaped_sprite(item, slot, shapes[name], usual)
			if(shaped)
				note_drawn("[name] [slot]", item, shaped)
		wearer.temporarilyRemoveItemFromInventory(item, TRUE, FALSE)

// For when the game draws nothing, as a fault in its code can make it do for a whole slot.
/datum/likeness_adapter/proc/declared_worn_sprite(obj/item/item, slot)
	var/file = item.worn_icon
	#if defined(DEFAULT_UNIFORM_FILE) && defined(DEFAULT_SUIT_FILE) && defined(DEFAULT_SHOES_FILE)
	file ||= list("uniform" = DEFAULT_UNIFORM_FILE, "suit" = DEFAULT_SUIT_FILE, "shoes" = DEFAULT_SHOES_FILE)[slot]
	#endif
	return image(file, icon_state = item.worn_icon_state || item.icon_state)

// Putting it on may sleep.
/datum/likeness_adapter/proc/wear_to_check(obj/item/item, flag)
	set waitfor = FALSE
	wearer.equip_to_slot(item, flag, TRUE)

// What the game has drawn in a slot, less any holder around it.
/datum/likeness_adapter/proc/worn_sprite(slot)
	var/mob/living/carbon/human/human = wearer
	var/image/drawn = human.overlays_standing[worn_layers()[slot]]
	if(islist(drawn))
		drawn = length(drawn) ? human.overlays_standing[worn_layers()[slot]][1] : null
	while(drawn && !drawn.icon)
		drawn = length(drawn.overlays) ? drawn.overlays[1] : null
	return drawn

// A sprite may be blank on purpose: it is then named so, or is only there to carry overlays.
/datum/likeness_adapter/proc/note_drawn(use, obj/item/item, image/drawn)
	var/static/regex/unseen = regex(@"(^|[^a-z])(nothing|no_icon|none|null|blank|empty|invisible)($|[^a-z])", "i")
	var/test = unseen.Find("[drawn.icon_state]") || length(seen_overlays(drawn)) ? "turning" : "worn"
	note_sprite(use, drawn.icon, drawn.icon_state, item.worn_icon_state ? "worn_icon_state" : "icon_state", "worn_icon", test)

#endif
