// The choices job: what the game's character setup offers, as a wardrobe (docs/adapters.md).
#ifdef LIKENESS_CHARACTERS

/datum/likeness_listing
	var/datum/likeness_adapter/adapter
	var/list/wardrobe
	// Each text in the character that the listing is about, in lower case. Null when everything is wanted.
	var/list/named
	// False if what only an editor shows may be left out.
	var/is_for_editor
	// From a list of the wardrobe to the ids in it, each with its entry.
	var/list/listed = list()

/datum/likeness_adapter/choices(list/job)
	make_player()
	var/datum/likeness_listing/listing = new
	listing.adapter = src
	if(!isnull(job["about"]))
		listing.named = list()
		listing.note_names(job["about"])
	listing.is_for_editor = !listing.named && !job["brief"]
	return listing.make()

/datum/likeness_listing/proc/make()
	wardrobe = adapter.drawing_rules()
	wardrobe["wardrobe"] = 1
	wardrobe["include"] = list("builtin/rules.json", "builtin/augments.json")
	probe_all_species()
	list_styles()
	list_parts()
	list_species()
	list_body()
	list_markings()
	list_augments()
	list_quirks()
	list_preferences()
	list_items()
	list_jobs()
	return wardrobe

/datum/likeness_listing/proc/note_names(value)
	if(istext(value))
		named[lowertext(value)] = TRUE
	var/list/members = value
	for(var/member in (islist(value) ? members : null))
		note_names(member)
		if(istext(member))
			note_names(members[member])

// Gives the entry, for the caller to fill in. The first with an id is the one that is listed.
/datum/likeness_listing/proc/add(kind, id, name)
	. = list("id" = id, "name" = likeness_title(name) || id)
	var/list/ids = listed[kind]
	if(!ids)
		ids = listed[kind] = list()
		wardrobe[kind] = list()
	if(!ids[id])
		ids[id] = .
		var/list/entries = wardrobe[kind]
		entries[++entries.len] = .


/datum/likeness_listing/proc/limit_to(list/entry, list/species_ids)
	if(length(species_ids) < length(species_facts))
		entry["for_species"] = species_ids || list()

/proc/likeness_title(name)
	return istext(name) ? capitalize(replacetext(replacetext(name, "\improper", ""), "\proper", "")) : null

// "hair_opacity" as "Hair opacity".
/proc/likeness_words(key)
	return capitalize(replacetext(key, "_", " "))

/proc/likeness_path_within(path, root)
	return copytext("[path]", length("[root]") + 2) || copytext("[root]", findlasttext("[root]", "/") + 1)

// A var that only some games have.
/proc/likeness_var(datum/owner, name)
	return owner && (name in owner.vars) ? owner.vars[name] : null

/proc/likeness_is_color(text)
	var/static/regex/color = regex("^#\[0-9a-fA-F]{6}$")
	return istext(text) && color.Find(text)

/datum/likeness_listing/proc/list_body()
	var/datum/preference/choiced/tones = adapter.character_preferences["skin_tone"]
	var/list/tone_names = likeness_var(GLOB, "skin_tone_names")
	var/datum/likeness_species_facts/first = species_facts[species_facts[1]]
	// The first is the default.
	for(var/tone in (tones ? list(first.defaults["skin_tone"]) - null | tones.likeness_choices : null))
		var/list/entry = add("skin_tones", tone, tone_names?[tone])
		#if defined(/proc/skintone2hex)
		entry["colors"] = list(likeness_colors("#[replacetext(skintone2hex(tone), "#", "")]")?[1] || "#ffffff")
		#endif
	for(var/height in likeness_heights())
		add("heights", height, height)
	for(var/name in list("iron", "iron/dark", "iron/white", "plating", "engine", "wood", "grass"))
		var/turf/floor = text2path("/turf/open/floor/[name]")
		if(floor && initial(floor.icon) && initial(floor.icon_state))
			var/id = copytext(name, findtext(name, "/") + 1)
			var/list/entry = add("backgrounds", id, id)
			entry["icon"] = "[initial(floor.icon)]"
			entry["state"] = initial(floor.icon_state)

#endif
