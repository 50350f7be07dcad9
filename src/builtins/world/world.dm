// `world`, and the << and >> statements.

// files.c keeps this.
/var/list/__files
// What world.SetConfig() was given, by its set.
/var/list/__configs

/world
	parent_type = null
	var/tmp/type
	var/tmp/parent_type
	var/tmp/list/vars
	var/tag
	var/name = "world"
	var/time
	var/realtime
	var/timeofday
	var/timezone = 0
	var/tick_lag = 1
	var/fps
	var/tick_usage = 0
	var/cpu = 0
	var/map_cpu = 0
	var/log
	var/byond_version = DM_VERSION
	var/byond_build = DM_BUILD
	var/system_type = UNIX
	var/list/params = list()
	var/version = 0
	var/view = 5
	var/icon_size = 32
	var/map_format = TOPDOWN_MAP
	var/movement_mode = LEGACY_MOVEMENT_MODE
	var/address
	var/internet_address
	var/port = 0
	var/url
	var/host
	var/process = 0
	var/hub
	var/hub_password
	var/status
	var/game_state = 0
	var/reachable = 0
	var/visibility = 1
	var/executor
	var/cache_lifespan = 30
	var/loop_checks = 1
	var/sleep_offline = 0

/world/proc/New()
/world/proc/Del()
/world/proc/Error(exception, source)

// Runs before the globals are initialised.
/proc/__start_world()
	world.tick_lag = initial(world.fps) ? 10 / initial(world.fps) : initial(world.tick_lag)
	world.log = file("world.log")
	// Games declare an odd square such as "15x15", and then reckon with it as the range that it equals.
	var/side = istext(world.view) ? text2num(world.view) : 0
	if(side % 2 && world.view == "[side]x[side]")
		world.view = (side - 1) / 2

// The machine's own environment is never shown.
/world/proc/GetConfig(config_set, param)
	return isnull(param) ? null : __configs?["[config_set]"]?[param]

/world/proc/SetConfig(config_set, param, value)
	__configs ||= list()
	__configs["[config_set]"] ||= list()
	__configs["[config_set]"][param] = istext(value) ? value : null

// There are no clients, so what is sent to a mob or a list goes nowhere.
/proc/__output(target, value)
	if(istype(target, /savefile))
		var/savefile/save = target
		save.__write(save.__here, value)
	else if(!isnull(target) && target == world.log)
		__log(value)
	else if(isfile(target))
		text2file(value, target)
	else if(hascall(target, "operator<<"))
		call(target, "operator<<")(value, target)

/proc/__output_at(target, key, value)
	if(istype(target, /savefile))
		target[key] = value
	else
		__output(target[key], value)

/proc/__input(source)
	if(istype(source, /savefile))
		var/savefile/save = source
		return save.__read_next()
	if(hascall(source, "operator>>"))
		return call(source, "operator>>")(null, source)
	return isfile(source) ? file2text(source) : null

/proc/__input_at(source, key)
	return istype(source, /savefile) ? source[key] : __input(source[key])

/proc/fcopy(Src, Dst)
	var/savefile/save = Src
	return __copy_savefile(istype(save) ? save.name : Src, Dst) || __copy_file(Src, Dst)

/proc/ftime(File, IsCreationTime)
	return fexists(File) ? world.realtime - world.time : 0
