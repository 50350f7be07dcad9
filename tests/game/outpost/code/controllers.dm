// What the adapter's start-up calls.
#define INFINITY 1e31
#define SS_RUNNING 2

/world
	turf = /turf/open/space
	area = /area/outpost
	fps = 20

/world/New()
	CRASH("world.New() would start a round")

/area/outpost
/turf/open/space
/turf/open/floor/iron

/turf/proc/ChangeTurf(path)
	return new path(src)

/datum/controller/global_vars
	var/list/started = list()

/datum/controller/master
	var/current_ticklimit = 80

var/global/datum/controller/global_vars/GLOB = new
var/global/datum/controller/master/Master = new
var/global/datum/controller/configuration/config = new

/datum/config_entry
	var/config_entry_value

/datum/controller/configuration
	var/list/entries

/datum/controller/configuration/proc/Load()
	entries = list()
	for(var/name in list("disable_erp_preferences", "roundstart_races", "comms_key"))
		entries[name] = new /datum/config_entry
	LoadEntries("comms.txt")

/datum/controller/configuration/proc/LoadEntries(filename)
	for(var/line in splittext(file2text("config/[filename]") || "", "\n"))
		var/list/words = splittext(line, " ")
		var/datum/config_entry/entry = length(words) == 2 ? entries[lowertext(words[1])] : null
		entry?.config_entry_value = words[2]

/datum/controller/subsystem
	var/name
	var/initialized = FALSE
	var/state = 0
	var/wait = 2
	var/next_fire = 0

/datum/controller/subsystem/proc/Initialize()
	GLOB.started += name

/datum/controller/subsystem/proc/fire()
	return

#define SUBSYSTEM(X) var/global/datum/controller/subsystem/##X/SS##X = new; /datum/controller/subsystem/##X/name = #X

SUBSYSTEM(atoms)
SUBSYSTEM(job)
SUBSYSTEM(mapping)
SUBSYSTEM(shuttle)
SUBSYSTEM(timer)

// A fault such as every real start-up has.
/datum/controller/subsystem/job/Initialize()
	..()
	CRASH("the overflow job is missing")

/datum/controller/subsystem/mapping/var/list/z_list

/datum/controller/subsystem/mapping/Initialize()
	..()
	loadWorld()
	GLOB.started += "ruins"

/datum/controller/subsystem/mapping/proc/loadWorld()
	GLOB.started += "station"

/datum/controller/subsystem/mapping/proc/InitializeDefaultZLevels()
	z_list = list("level 1")

// Each lamp that is to light up, with its time.
/datum/controller/subsystem/timer/var/list/lamps = list()

/datum/controller/subsystem/timer/fire()
	for(var/obj/lamp/lamp in lamps)
		if(world.time >= lamps[lamp])
			lamp.color = "#ffff00"
			lamps -= lamp

/obj/lamp
	color = "#202020"
