// The part of the Likeness library's state that is the world's, so that a rollback restores it.

// game_library.c keeps these two.
/var/list/__library_configs
/var/list/__library_session

// A job is done at once. Its reply waits here, by its id.
/var/list/__job_replies
/var/__jobs_begun

/proc/__keep_reply(reply)
	. = num2text(__jobs_begun++ || 0, 12)
	__job_replies ||= list()
	__job_replies[.] = reply

/proc/__collect_job(id)
	. = __job_replies?[id]
	if(isnull(.))
		return "NO SUCH JOB"
	__job_replies -= id

/proc/__reset_library()
	__library_configs = null
	__library_session = null
	__job_replies = null
	__jobs_begun = 0
	return "{}"
