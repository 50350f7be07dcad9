// Savefiles, which live in memory. A datum or a list is copied in, and a new one is made each time it is read.

// Each savefile's top entry, by its name.
/var/list/__savefiles

/__entry
	var/name
	var/__entry/parent
	var/list/children = list()
	var/list/values = list()

// Stands in a value for the datum that is saved at this path, from the value's own entry.
/__saved_datum
	var/path

/__entry/proc/child(name)
	if(!children[name])
		var/__entry/made = new
		made.name = name
		made.parent = src
		children[name] = made
	return children[name]

/__entry/proc/path()
	return parent ? "[parent.path()]/[name]" : ""

/__entry/proc/path_to(__entry/other)
	var/own = "[path()]/"
	var/theirs = other.path()
	return findtextEx(theirs, own) == 1 ? copytext(theirs, length(own) + 1) : "../[parent.path_to(other)]"

/__entry/proc/find(path)
	var/__entry/entry = src
	for(var/step in splittext("[path]", "/"))
		if(step == "..")
			entry = entry.parent || entry
		else if(step && step != ".")
			entry = entry.child(step)
	return entry

/__entry/proc/copy_from(__entry/other)
	values = other.values.Copy()
	children = list()
	for(var/name in other.children)
		child(name).copy_from(other.children[name])

/proc/__copy_savefile(from, into)
	var/__entry/original = fexists(from) ? __savefiles?["[from]"] : null
	if(original && __copy_file(from, into))
		var/__entry/copy = new
		copy.copy_from(original)
		__savefiles["[into]"] = copy
		return TRUE

/savefile
	var/name
	var/cd
	var/list/dir
	var/eof
	var/byond_version = DM_VERSION
	var/byond_build = DM_BUILD
	var/__entry/__top
	var/__entry/__here
	var/__position = 0
	// Within one write, each datum's entry, and within one read, each entry's datum. So a datum that is met twice stays one.
	var/list/__met

/savefile/New(filename, timeout)
	name = filename ? "[filename]" : ""
	__savefiles ||= list()
	__top = name && fexists(name) ? __savefiles[name] : null
	if(!__top)
		if(name && length(file(name)))
			CRASH("[name] is not a savefile that this program wrote; BYOND's own cannot be read")
		__top = new
		if(name)
			text2file("", name)
			__savefiles[name] = __top
	__here = __top

/savefile/proc/Flush()
/savefile/proc/Unlock()
/savefile/proc/Lock(timeout)
	return TRUE

/savefile/proc/__find(path)
	return (findtext(path, "/") == 1 ? __top : __here).find(path)

// savefiles.c calls these for cd, dir and eof.
/savefile/proc/__rename(old_name, new_name)
	var/list/children = __here.children
	var/__entry/entry = __here.child(old_name)
	entry.name = "[new_name]"
	if(entry.name != old_name)
		children -= entry.name
		children[children.Find(old_name)] = entry.name
		children[entry.name] = entry

/savefile/proc/__get_cd()
	return __here.path()

/savefile/proc/__set_cd(path)
	__here = __find(path)
	__position = 0
	// Reading `dir` brings the list that a caller may hold up to date.
	return dir

/savefile/proc/__get_eof()
	return __position >= __here.values.len

/savefile/proc/__set_eof(value)
	__position = value > 0 ? __here.values.len : 0
	if(value < 0)
		__here.values = list()

/savefile/proc/operator[](path)
	var/__entry/entry = __find(path)
	return entry.values.len ? __convert(entry, entry.values[1], "__loaded") : null

/savefile/proc/operator[]=(path, value)
	var/__entry/entry = __find(path)
	if(istype(value, /savefile))
		return entry.copy_from(value:__top)
	for(var/name in entry.children)
		if(findtext(name, ".") == 1)
			entry.children -= name
	entry.values = list()
	entry.values += list(__convert(entry, value, "__stored"))

/savefile/proc/__write(__entry/entry, value)
	entry.values.len = __position++
	entry.values += list(__convert(entry, value, "__stored"))

/savefile/proc/__read_next()
	return eof ? null : __convert(__here, __here.values[++__position], "__loaded")

// A copy of a list, with a proc called on each key and value.
/savefile/proc/__copied_list(__entry/entry, list/items, convert)
	var/list/copy = istype(items, /alist) ? alist() : list()
	for(var/key, value in items)
		if(isnull(value))
			copy += list(call(src, convert)(entry, key))
		else
			copy[call(src, convert)(entry, key)] = call(src, convert)(entry, value)
	return copy

/savefile/proc/__within(__entry/entry, datum/subject, proc_name)
	var/__entry/before = __here
	var/position = __position
	__here = entry
	__position = 0
	call(subject, proc_name)(src)
	__here = before
	__position = position

/savefile/proc/__convert(__entry/entry, value, convert)
	var/list/outer = __met
	__met ||= list()
	. = call(src, convert)(entry, value)
	__met = outer

/savefile/proc/__stored(__entry/entry, datum/value)
	if(islist(value))
		return __copied_list(entry, value, "__stored")
	if(!istype(value) || istype(value, /icon))
		return istype(value, /icon) ? fcopy_rsc(value) : value
	if(!__met[value])
		var/number = 0
		while(entry.children[".[number]"])
			number++
		var/__entry/home = __met[value] = entry.child(".[number]")
		home.child("type").values = list(value.type)
		__within(home, value, "Write")
	var/__saved_datum/saved = new
	saved.path = entry.path_to(__met[value])
	return saved

/savefile/proc/__loaded(__entry/entry, __saved_datum/value)
	if(islist(value))
		return __copied_list(entry, value, "__loaded")
	if(!istype(value))
		return value
	var/__entry/home = entry.find(value.path)
	if(!__met[home])
		var/kind = home.child("type").values[1]
		__met[home] = new kind
		__within(home, __met[home], "Read")
	return __met[home]

/datum/proc/Write(savefile/F)
	for(var/name in vars)
		if(issaved(vars[name]) && vars[name] != initial(vars[name]))
			F[name] = vars[name]

/datum/proc/Read(savefile/F)
	for(var/name in F.dir)
		if((name in vars) && issaved(vars[name]) && F.__find(name).values.len)
			vars[name] = F[name]
