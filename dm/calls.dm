// Replies, warnings, jobs and upkeep.

#define LIKENESS_WARNINGS_REMEMBERED 1000

/datum/likeness_start
	/// Windows keeps the library loaded across a reboot, so each world begins by emptying it.
	var/static/first_reset = likeness_reset()

/proc/likeness_log(message)
	world.log << "Likeness: [message]"

/// The same fault is usually met on every picture, so it is logged only the first time.
/proc/likeness_warn(message)
	var/static/list/given
	if(!given || length(given) >= LIKENESS_WARNINGS_REMEMBERED)
		given = list()
	if(!given[message])
		given[message] = TRUE
		likeness_log(message)

/// Logs the warnings of a reply that no caller will see, and returns it.
/proc/likeness_log_warnings(list/reply)
	for(var/warning in reply["warnings"])
		likeness_warn(warning)
	return reply

/// The reply as a list. One that is not a JSON object is an error's message, and is raised.
/proc/likeness_decode(reply)
	if(copytext(reply, 1, 2) != "{")
		throw EXCEPTION("Likeness: [reply]")
	return json_decode(reply)

/// Sleeps until the job is over, and returns its decoded reply.
/proc/likeness_await(job_id)
	var/reply = LIKENESS_CALL("likeness_check")(job_id)
	while(reply == LIKENESS_NO_RESULTS_YET)
		sleep(world.tick_lag)
		reply = LIKENESS_CALL("likeness_check")(job_id)
	return likeness_decode(reply)

/// Memory, handles, jobs and the scheduler, as a list.
/proc/likeness_stats()
	return likeness_decode(LIKENESS_CALL("likeness_stats")())

/// Sets how much all caches together may hold.
/proc/likeness_set_budget(mebibytes)
	likeness_decode(LIKENESS_CALL("likeness_set_budget")(LIKENESS_NUMBER(mebibytes)))

/// Ends the library's threads and frees all that it holds, greyscale configs included. For a world's end.
/proc/likeness_reset()
	likeness_look_maker(renew = TRUE)
	likeness_decode(LIKENESS_CALL("likeness_reset")())

#undef LIKENESS_WARNINGS_REMEMBERED
