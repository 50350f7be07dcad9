// As much of a tgstation codebase as the binding and the manual's examples lean on.

#define RED "#ff0000"
#define GREEN "#00ff00"
#define BLUE "#0000ff"
#define WHITE "#ffffff"

/var/datum/controller/Master = new
/var/list/stack_traces = list()

/proc/stack_trace(message)
	stack_traces += message

/datum/proc/Destroy()
	return

/proc/qdel(datum/thing)
	thing?.Destroy()

/datum/controller
	var/name
	var/current_ticklimit = TICK_LIMIT_RUNNING

/datum/controller/subsystem
	var/wait
	var/runlevels
	var/flags
	var/can_fire = TRUE
	var/times_fired = 0

/datum/controller/subsystem/proc/PreInit()
/datum/controller/subsystem/proc/Shutdown()
/datum/controller/subsystem/proc/fire(resumed)
/datum/controller/subsystem/proc/stat_entry(msg)
	return msg

/datum/species
	var/id = "human"

/datum/dna
	var/datum/species/species = new

/mob/living/carbon/human/dummy
	icon = 'things.dmi'
	icon_state = "white"
	var/datum/dna/dna = new
	var/wipes = 0

/mob/living/carbon/human/dummy/proc/wipe_state()
	wipes++

/datum/tgui
	var/list/updates = list()

/datum/tgui/proc/send_update(list/update)
	updates += list(update)

/datum/preferences
	var/default_slot = 3
	var/list/open_uis = list()
	var/skin = RED
	var/job
	var/atom/movable/screen/map_view/char_preview/character_preview_view

/datum/preference_middleware
	var/datum/preferences/preferences
	var/list/action_delegations

/atom/movable/screen/map_view/char_preview
	var/datum/preferences/preferences
	var/show_job_clothes = TRUE

/atom/movable/screen/map_view/char_preview/New(place, owner)
	preferences = owner

/atom/movable/screen/map_view/char_preview/proc/display_to(mob/show_to, datum/tgui_window/window)
	CRASH("the map was shown")

/atom/movable/screen/map_view/char_preview/proc/update_body()
	CRASH("the map was rebuilt")

/datum/tgui_window

/datum/preferences/proc/render_new_preview_appearance(mob/dummy, is_dressed)
	if(job == "AI")
		return sprite("wide", 'wide.dmi')
	if(job == "broken")
		return sprite("", 'missing.dmi')
	dummy.color = is_dressed ? skin : WHITE
	return dummy.appearance

// things.dmi has "white", "dot" (green, at 1,1), "facing" (red, green, blue and white) and "blink" (red, then
// blue). wide.dmi has one blue state of 64x64.
/proc/sprite(state, file = 'things.dmi')
	var/obj/thing = new
	thing.icon = file
	thing.icon_state = state
	return thing

/proc/corner(icon/picture, frame)
	return picture.GetPixel(1, 1, null, 0, frame)

/proc/size_of(icon/picture)
	return "[picture.Width()]x[picture.Height()]"
