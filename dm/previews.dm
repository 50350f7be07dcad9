// Character previews, paced by the library's scheduler. It needs tgstation's master controller.

#define LIKENESS_NOW LIKENESS_NUMBER(world.time * 100)
/// A percentage of a tick, times a tick in tenths of a second, is milliseconds.
#define LIKENESS_MS_UNTIL(tick_usage_limit) LIKENESS_NUMBER(((tick_usage_limit) - world.tick_usage) * world.tick_lag)

SUBSYSTEM_DEF(likeness)
	name = "Likeness"
	wait = 1
	runlevels = RUNLEVEL_LOBBY | RUNLEVELS_DEFAULT
	/// An id, as text -> its /datum/likeness_window.
	var/static/list/windows = list()
	/// A job's id -> its task.
	var/static/list/jobs = list()
	var/static/windows_made = 0

/datum/controller/subsystem/likeness/PreInit()
	// Codebases differ in what they call this var.
	vars[("ss_flags" in vars) ? "ss_flags" : "flags"] = SS_TICKER | SS_NO_INIT

/datum/controller/subsystem/likeness/Shutdown()
	can_fire = FALSE
	likeness_reset()

/datum/controller/subsystem/likeness/stat_entry(msg)
	var/list/scheduler = likeness_stats()["scheduler"]
	return ..("Q:[scheduler["queue_length"]] Cost:[round(scheduler["rebuild_cost_ms"])]ms Budget:[round(scheduler["overrun_budget_ms"])]ms")

/datum/controller/subsystem/likeness/fire(resumed)
	if(!length(windows) && !length(jobs))
		return
	collect_jobs()
	likeness_decode(LIKENESS_CALL("likeness_scheduler_begin_pass")(LIKENESS_NOW))
	do_tasks(Master.current_ticklimit)

/// Nothing fires during startup, so until the first tick each request is served as it comes.
/datum/controller/subsystem/likeness/proc/serve_early()
	set waitfor = FALSE
	var/static/is_serving = FALSE
	if(times_fired || is_serving)
		return
	is_serving = TRUE
	likeness_decode(LIKENESS_CALL("likeness_scheduler_set_running")("0"))
	while(!times_fired)
		sleep(world.tick_lag)
		collect_jobs()
		do_tasks(TICK_LIMIT_RUNNING)
	likeness_decode(LIKENESS_CALL("likeness_scheduler_set_running")("1"))

/datum/controller/subsystem/likeness/proc/do_tasks(share_limit)
	while(TRUE)
		var/list/task = likeness_decode(LIKENESS_CALL("likeness_scheduler_next")(LIKENESS_NOW, LIKENESS_MS_UNTIL(TICK_LIMIT_RUNNING), LIKENESS_MS_UNTIL(share_limit)))
		if(!length(task))
			return
		var/datum/likeness_window/window = windows[LIKENESS_NUMBER(task["window"])]
		if(task["update"])
			window?.send(task["update"])
		else
			start_job(window, task)

/datum/controller/subsystem/likeness/proc/start_job(datum/likeness_window/window, list/task)
	set waitfor = FALSE
	var/window_id = LIKENESS_NUMBER(task["window"])
	var/ticket = LIKENESS_NUMBER(task["ticket"])
	try
		if(task["rebuild"])
			var/started_at = world.time
			var/usage_before = world.tick_usage
			window.rebuild()
			// One that slept cannot be measured.
			var/cost = world.time == started_at ? (world.tick_usage - usage_before) * world.tick_lag : -1
			likeness_decode(LIKENESS_CALL("likeness_scheduler_rebuilt")(window_id, ticket, LIKENESS_NUMBER(cost), LIKENESS_NOW))
		var/list/options = window.options()
		options["lights_off"] = task["lights_off"]
		var/job_id = LIKENESS_CALL("likeness_scheduler_draw_async")(window_id, ticket, json_encode(likeness_look(window.body())), json_encode(options))
		jobs[job_id] = task
	catch(var/exception/cause)
		fail(task, "[cause] at [cause.file]:[cause.line]")

/// A job hands its drawing to the scheduler by itself. Its reply only says whether it failed.
/datum/controller/subsystem/likeness/proc/collect_jobs()
	for(var/job_id in jobs)
		var/reply = LIKENESS_CALL("likeness_check")(job_id)
		if(reply == LIKENESS_NO_RESULTS_YET)
			continue
		var/list/task = jobs[job_id]
		jobs -= job_id
		if(copytext(reply, 1, 2) != "{")
			fail(task, reply)
		else
			likeness_log_warnings(json_decode(reply))

/datum/controller/subsystem/likeness/proc/fail(list/task, message)
	likeness_decode(LIKENESS_CALL("likeness_scheduler_fail")(LIKENESS_NUMBER(task["window"]), LIKENESS_NUMBER(task["ticket"]), LIKENESS_NOW))
	stack_trace("Likeness: a preview failed: [message]")

/// One player's preview. Override the first four procs, call the rest, and qdel() it when the player leaves.
/datum/likeness_window
	var/id

/// Dresses the body as the character is now.
/datum/likeness_window/proc/rebuild()
	return

/// The atom or appearance to draw.
/datum/likeness_window/proc/body()
	return null

/// A new list that may give the drawing's "slot" and "species", and "additions" for its update.
/datum/likeness_window/proc/options()
	return list()

/// Gives the page a list to merge into its data.
/datum/likeness_window/proc/send(list/update)
	return

/datum/likeness_window/New()
	..()
	id = LIKENESS_NUMBER(++SSlikeness.windows_made)
	SSlikeness.windows[id] = src

/datum/likeness_window/Destroy()
	SSlikeness.windows -= id
	likeness_decode(LIKENESS_CALL("likeness_scheduler_forget")(id))
	return ..()

/// The page asks for its drawing. `have` is the id of the one that it holds, if any.
/datum/likeness_window/proc/open(have)
	likeness_decode(LIKENESS_CALL("likeness_scheduler_open")(id, LIKENESS_NUMBER(isnum(have) ? have : 0), LIKENESS_NOW))
	SSlikeness.serve_early()

/// The character changed. Returns FALSE if the window is closed, and so nothing will be rebuilt.
/datum/likeness_window/proc/change()
	var/list/reply = likeness_decode(LIKENESS_CALL("likeness_scheduler_change")(id, LIKENESS_NOW))
	return reply["open"]

/datum/likeness_window/proc/set_lights(off)
	likeness_decode(LIKENESS_CALL("likeness_scheduler_set_lights")(id, off ? "1" : "0", LIKENESS_NOW))

/// You rebuilt the body yourself, so the next job need not.
/datum/likeness_window/proc/mark_fresh()
	likeness_decode(LIKENESS_CALL("likeness_scheduler_mark_fresh")(id))

/// Returns TRUE if a change has not reached the body.
/datum/likeness_window/proc/close()
	var/list/reply = likeness_decode(LIKENESS_CALL("likeness_scheduler_close")(id))
	return reply["stale"]

/// Changes the scheduler's options. Call it before any window opens.
/proc/likeness_configure_previews(list/options)
	likeness_decode(LIKENESS_CALL("likeness_scheduler_configure")(json_encode(options)))

#undef LIKENESS_NOW
#undef LIKENESS_MS_UNTIL
