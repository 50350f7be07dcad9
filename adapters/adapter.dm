// What every adapter has (docs/adapters.md). A family's files, and then the checkout's own, override these
// procs.

#if !defined(LIKENESS_NO_FAMILY) && defined(/datum/controller/subsystem/atoms) && defined(/datum/preference)
#define LIKENESS_TGSTATION
#endif

#define LIKENESS_NO_START "no adapter knows how to start this game; it can bring its own, as likeness_adapter.dm"

/datum/likeness_adapter
	var/refusal

// Fails the job with this message, whatever it then returns.
/datum/likeness_adapter/proc/refuse(message)
	refusal ||= message

/datum/likeness_adapter/proc/open()
	if(!start())
		return
	#if LIKENESS_SCREENSHOTS
	prepare_tests()
	#else
	warm()
	#endif
	return TRUE

// Stands in for world.New(). True once the game can make atoms.
/datum/likeness_adapter/proc/start()
	refuse(LIKENESS_NO_START)

// Fills the caches that jobs use, since what a job adds to them is undone.
/datum/likeness_adapter/proc/warm()
	return

// Fills the caches that dressing uses. It runs again after a file is saved, so it may keep what it makes of icons.
/datum/likeness_adapter/proc/warm_dressing()
	return

// The keys of a character that prepare() is given. Without any, it is not called.
/datum/likeness_adapter/var/list/prepared_keys

// Begins the job of dress() or survey(), given only the prepared keys of its character. The world is kept as this
// leaves it, for each job that agrees in those keys. If it refuses or has a run-time error, it is undone.
/datum/likeness_adapter/proc/prepare(list/job)
	return

// Stands in for warm() when screenshots are to be taken.
/datum/likeness_adapter/proc/prepare_tests()
	return

// The proc that a test calls to take a screenshot.
/datum/likeness_adapter/proc/screenshot_proc()
	refuse("this game has no screenshot tests")

// The names of the tests, given the path of each type with a proc that calls that one.
/datum/likeness_adapter/proc/screenshot_tests(list/callers)
	return callers

// Runs one test. Gives list("pictures" = list(committed file's path = icon), "failures" = list(text)).
/datum/likeness_adapter/proc/take_screenshots(test)
	return

// Says what the game would not take of a character. The job goes on without it.
/datum/likeness_adapter/proc/warn(key, message)
	world.log << "[key]: [message]"

// The plane of glows and their blockers, if it is not Likeness's default.
/datum/likeness_adapter/var/emissive_plane

// Given list("character" = format 1, "outfit" = in place of its preview_pref), gives an atom or an appearance.
/datum/likeness_adapter/proc/dress(list/job)
	refuse("this game's adapter cannot dress a character")

// From a character as the game saves it, to format 1.
/datum/likeness_adapter/proc/import_character(list/save)
	refuse("this game's adapter cannot import a character")

// From a list of characters in format 1, to the game's whole file of preferences.
/datum/likeness_adapter/proc/export_characters(list/characters)
	refuse("this game's adapter cannot export a character")

// Gives what a character can choose, as a wardrobe. With job["about"], which is a character, it may leave out
// whatever that does not name, and with job["brief"], what only an editor shows.
/datum/likeness_adapter/proc/choices(list/job)
	refuse("this game's adapter lists no choices")

// The icons that came with the job, from outside the checkout.
/datum/likeness_adapter/var/list/icons

// As dress(), but gives list(look, JSON that says what its overlays are).
/datum/likeness_adapter/proc/survey(list/job)
	var/look = dress(job)
	return look && list(look, "{}")

// 1 if the game keeps something that a library made of this icon file, so that saving the file needs a new start.
/datum/likeness_adapter/proc/keeps_icon(path)
	return 0
