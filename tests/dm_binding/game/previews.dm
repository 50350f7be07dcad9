/var/datum/tgui/page
/var/datum/preferences/chosen

/proc/open_page()
	SSlikeness = new
	SSlikeness.PreInit()
	page = new
	chosen = new
	chosen.open_uis += page
	chosen.make_view()

/proc/new_window()
	open_page()
	return new /datum/likeness_window/preferences(chosen)

/proc/act(action, list/params)
	var/datum/preference_middleware/likeness/middleware = new
	middleware.preferences = chosen
	call(middleware, middleware.action_delegations[action])(params, null)

// Lets two seconds pass, and gives the last drawing that the page got in them.
/proc/next_drawing(fires = TRUE)
	page.updates.Cut()
	for(var/tick in 1 to 20)
		sleep(1)
		if(fires)
			SSlikeness.fire()
			SSlikeness.times_fired++
	for(var/list/update as anything in page.updates)
		. = update["character_preview"] || .

/proc/a_window_follows_its_character()
	likeness_configure_previews(list("settle_ms" = 100))
	var/datum/likeness_window/preferences/window = new_window()
	ASSERT(SSlikeness.flags == (SS_TICKER | SS_NO_INIT) && !window.dummy && !window.change())
	window.open()
	var/list/first = next_drawing()
	ASSERT(first["slot"] == 3 && first["species"] == "human" && window.dummy.wipes == 0)

	chosen.skin = BLUE
	ASSERT(window.change())
	var/list/second = next_drawing()
	ASSERT(second["id"] == first["id"] + 1 && second["image"] != first["image"] && window.dummy.wipes == 1)
	window.change()
	ASSERT(isnull(next_drawing()) && length(page.updates))

	window.set_lights(TRUE)
	next_drawing()
	ASSERT(window.dummy.wipes == 2)

	chosen.job = "AI"
	window.change()
	ASSERT(next_drawing()["width"] == 64)

	ASSERT(window.change() && window.close() && !window.change())
	window.open()
	window.mark_fresh()
	ASSERT(!window.close() && findtext(SSlikeness.stat_entry(), "Q:0") == 1)
	qdel(window)
	ASSERT(!window.dummy && !length(SSlikeness.windows) && likeness_stats()["scheduler"]["windows"] == 0)
	SSlikeness.Shutdown()
	ASSERT(!SSlikeness.can_fire && !length(stack_traces))

/proc/the_hooks_carry_a_page_from_opening_to_closing()
	open_page()
	chosen.character_preview_view.update_body()
	chosen.character_preview_view.display_to()
	ASSERT(isnull(next_drawing()))
	act("open_preview", list())
	act("set_preview_lights", list("off" = FALSE))
	var/list/first = next_drawing()
	ASSERT(first["slot"] == 3)

	// Another tab of the page shows the drawing that it has.
	act("open_preview", list("have" = first["id"]))
	ASSERT(isnull(next_drawing()) && length(SSlikeness.windows) == 1)

	chosen.character_preview_view.show_job_clothes = FALSE
	chosen.character_preview_view.update_body()
	ASSERT(next_drawing()["image"] != first["image"])
	act("set_preview_lights", list("off" = TRUE))
	next_drawing()
	ASSERT(length(page.updates))

	// Actions may still arrive after the page has closed.
	QDEL_NULL(chosen.character_preview_view)
	act("open_preview", list())
	act("set_preview_lights", list("off" = TRUE))
	ASSERT(isnull(next_drawing()) && !chosen.preview_window && !length(SSlikeness.windows))

	chosen.make_view()
	act("open_preview", list("have" = first["id"]))
	ASSERT(next_drawing()["image"] == first["image"] && !length(stack_traces))

/proc/a_window_is_served_before_the_first_tick()
	var/datum/likeness_window/window = new_window()
	window.open()
	ASSERT(next_drawing(fires = FALSE)["slot"] == 3)
	chosen.skin = BLUE
	window.change()
	ASSERT(next_drawing())

/proc/a_failed_preview_ends_its_wait()
	var/datum/likeness_window/window = new_window()
	chosen.job = "broken"
	window.open()
	ASSERT(isnull(next_drawing()))
	world.log << jointext(stack_traces, "\n")
	ASSERT(page.updates[length(page.updates)]["character_preview_pending"] == 0)
	chosen.job = null
	window.change()
	ASSERT(next_drawing())
