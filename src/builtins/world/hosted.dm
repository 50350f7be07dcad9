// What only a hosted game needs. There are no clients, so what would be sent to one does nothing. What would need an
// answer, or would reach outside the program, is an error that names it.

#define __refuse(name) CRASH(name + "() needs a hosted game, and this runtime only draws")

/proc/browse(Body, Options)
/proc/browse_rsc(File, FileName)
/proc/output(msg, control)
/proc/link(url)
/proc/ftp(File, Name)
/proc/run(File)
/proc/load_resource(File, KeepTime)
/proc/stat(Name, Value)
/proc/statpanel(Panel, Name, Value)
/proc/winset(player, control_id, params)
/proc/winshow(player, window, show)
/proc/winclone(player, window_name, clone_name)
/proc/winget(player, control_id, params)
/proc/winexists(player, control_id)
/proc/missile(Type, Start, End)
/proc/flick(Icon, Object)

/world/proc/Topic(T, Addr, Master, Keys)
/world/proc/Tick()
/world/proc/Repop()
/world/proc/Profile(command, type, format)
/world/proc/IsBanned(key, address, computer_id, type)
/world/proc/IsSubscribed(player, type)
/world/proc/GetMedal(medal, player, hub_path, hub_password)
/world/proc/SetMedal(medal, player, hub_path, hub_password)
/world/proc/ClearMedal(medal, player, hub_path, hub_password)
/world/proc/GetScores(key, fields, hub_path, hub_password)
/world/proc/SetScores(key, fields, hub_path, hub_password)
/world/proc/GetCredits(player)
/world/proc/AddCredits(player, credits, note)
/world/proc/PayCredits(player, credits, note)

/proc/alert(Usr, Message, Title, Button1, Button2, Button3)
	__refuse("alert")
/proc/input(Usr, Message, Title, Default)
	__refuse("input")
/proc/shell(Command)
	__refuse("shell")
/proc/startup(File, Port, Options)
	__refuse("startup")
/proc/shutdown(Addr, Natural)
	if(Addr)
		__refuse("shutdown")
	del world
/world/proc/Export(Addr, File, Persist, Clients)
	__refuse("world.Export")
/world/proc/Import()
	__refuse("world.Import")
/world/proc/OpenPort(port)
	__refuse("world.OpenPort")
/world/proc/Reboot(reason)
	__refuse("world.Reboot")

/client
	parent_type = null
	var/tmp/type
	var/tmp/parent_type
	var/tmp/list/vars
	var/tag
	var/key
	var/ckey
	var/mob/mob
	var/address
	var/computer_id
	var/connection
	var/authenticate
	var/byond_version
	var/byond_build
	var/CGI
	var/gender
	var/timezone
	var/inactivity
	var/dir = NORTH
	var/view
	var/atom/eye
	var/virtual_eye
	var/lazy_eye
	var/edge_limit
	var/perspective
	var/color
	var/list/screen
	var/list/images
	var/list/verbs
	var/list/bounds
	var/bound_x
	var/bound_y
	var/bound_width
	var/bound_height
	var/pixel_x
	var/pixel_y
	var/pixel_w
	var/pixel_z
	var/pixel_step_size
	var/glide_size
	var/fps
	var/tick_lag
	var/command_text
	var/control_freak
	var/default_verb_category
	var/mouse_pointer_icon
	var/preload_rsc
	var/script
	var/show_map
	var/show_popup_menus
	var/show_verb_panel
	var/statobj
	var/statpanel

/client/proc/New(TopicData)
	__refuse("new /client")
/client/proc/Del()
/client/proc/Topic(href, list/href_list, hsrc)
/client/proc/Stat()
/client/proc/Command(command)
/client/proc/Move(loc, dir)
/client/proc/North()
/client/proc/South()
/client/proc/East()
/client/proc/West()
/client/proc/Northeast()
/client/proc/Northwest()
/client/proc/Southeast()
/client/proc/Southwest()
/client/proc/Center()
/client/proc/AllowUpload(filename, filelength)
/client/proc/CheckPassport(passport_identifier)
/client/proc/IsByondMember()
/client/proc/Export(file)
/client/proc/Import(Query)
/client/proc/GetAPI(Api, Name)
/client/proc/SetAPI(Api, Key, Value)
/client/proc/MeasureText(text, style, width)
/client/proc/RenderIcon(object)
/client/proc/SendPage(msg, recipient, options)
/client/proc/SoundQuery()
/client/proc/Click(object, location, control, params)
/client/proc/DblClick(object, location, control, params)
/client/proc/MouseDown(object, location, control, params)
/client/proc/MouseUp(object, location, control, params)
/client/proc/MouseEntered(object, location, control, params)
/client/proc/MouseExited(object, location, control, params)
/client/proc/MouseMove(object, location, control, params)
/client/proc/MouseWheel(object, delta_x, delta_y, location, control, params)
/client/proc/MouseDrag(src_object, over_object, src_location, over_location, src_control, over_control, params)
/client/proc/MouseDrop(src_object, over_object, src_location, over_location, src_control, over_control, params)

/sound
	var/file
	var/repeat = 0
	var/wait = 0
	var/channel = 0
	var/volume = 100
	var/frequency = 0
	var/pitch = 0
	var/pan = 0
	var/priority = 0
	var/status = 0
	var/environment = -1
	var/echo
	var/x = 0
	var/y = 0
	var/z = 0
	var/falloff = 1
	var/offset = 0
	var/len = 0
	var/params
	var/atom/atom
	var/matrix/transform

/sound/New(file, repeat = 0, wait = 0, channel = 0, volume = 100)
	src.file = istype(file, /sound) ? file:file : file
	src.repeat = repeat
	src.wait = wait
	src.channel = channel
	src.volume = volume

/sound/proc/RscFile()
	return file

/proc/sound(file, repeat, wait, channel, volume)
	return new /sound(file, repeat, wait, channel, volume)

/database
/database/query
	var/database/database

/database/New(filename)
	__refuse("new /database")
/database/proc/Open(filename)
/database/proc/Close()
/database/proc/Error()
/database/proc/ErrorMsg()
/database/query/proc/Add(text)
/database/query/proc/Clear()
/database/query/proc/Execute(database)
/database/query/proc/NextRow()
/database/query/proc/RowsAffected()
/database/query/proc/Reset()
/database/query/proc/Columns(column)
/database/query/proc/GetColumn(column)
/database/query/proc/GetRowData()

// The MySQL client of older games.
/proc/_dm_db_new_con()
/proc/_dm_db_new_query()
/proc/_dm_db_connect()
	__refuse("_dm_db_connect")
/proc/_dm_db_is_connected()
/proc/_dm_db_quote()
/proc/_dm_db_execute()
/proc/_dm_db_next_row()
/proc/_dm_db_rows_affected()
/proc/_dm_db_row_count()
/proc/_dm_db_columns()
/proc/_dm_db_error_msg()
/proc/_dm_db_close()

#undef __refuse
