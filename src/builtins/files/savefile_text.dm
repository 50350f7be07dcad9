// A savefile as text: ExportText() and ImportText().

/proc/__spelled(value)
	if(islist(value))
		var/list/items = list()
		for(var/key, associated in value)
			items += isnull(associated) ? __spelled(key) : "[__spelled(key)] = [__spelled(associated)]"
		return "list([items.Join(",")])"
	if(istype(value, /__saved_datum))
		return "object(\"[value:path]\")"
	// Games cut an icon's base64 out of this.
	if(isfile(value))
		return "filedata(\"name=[value];length=[length(value)];encoding=base64\",{\"\n[__base64(value)]\n\"})"
	return ispath(value) ? "[value]" : json_encode(value)

/__entry/proc/spelled_values()
	var/list/spelled = list()
	for(var/value in values)
		spelled += __spelled(value)
	return spelled.len ? " = [spelled.Join(",")]" : ""

/__entry/proc/spelled_children(indent)
	. = ""
	for(var/name in children)
		var/__entry/entry = children[name]
		. += "[indent][name][entry.spelled_values()]\n[entry.spelled_children("[indent]\t")]"

/savefile/proc/ExportText(path, file)
	var/__entry/entry = __find(path)
	. = "[entry.values.len ? "." : ""][entry.spelled_values()]\n[entry.spelled_children("")]"
	if(file)
		text2file(., file)

// The words of one line, after the name.
/__spelling
	var/list/words = list()
	var/next = 1

/__spelling/New(line)
	var/regex/word = regex(@{""(\\.|[^"\\])*+"|[(),=]|[^\s(),="]+"}, "g")
	while(word.Find(line))
		words += word.match

/__spelling/proc/take(wanted)
	. = next <= words.len && words[next] == wanted
	next += .

/__spelling/proc/value()
	var/word = next <= words.len ? words[next++] : "the end of a line"
	if(word == "list" && take("("))
		var/list/items = list()
		while(!take(")"))
			var/key = value()
			if(take("="))
				items[key] = value()
			else
				items += list(key)
			take(",")
		return items
	if(word == "object" && take("("))
		var/__saved_datum/saved = new
		saved.path = value()
		take(")")
		return saved
	if(word == "null" || word[1] == "\"")
		return json_decode(word)
	. = word[1] == "/" ? text2path(word) : text2num(word)
	if(isnull(.))
		throw EXCEPTION("ImportText() cannot read [word]")

/savefile/proc/ImportText(path, source)
	// The entry at each depth of indentation.
	var/list/open = list(__find(path))
	try
		for(var/line in splittext(isfile(source) ? file2text(source) : source, "\n"))
			var/depth = spantext(line, "\t") + 1
			var/sign = findtext(line, " = ")
			var/name = trimtext(copytext(line, depth, sign))
			if(!name)
				continue
			open.len = min(depth, open.len)
			var/__entry/entry = open[open.len]
			entry = name == "." ? entry : entry.child(name)
			open += entry
			var/__spelling/spelling = new(sign ? copytext(line, sign) : "")
			if(spelling.take("="))
				entry.values = list()
				do
					entry.values += list(spelling.value())
				while(spelling.take(","))
	catch(var/exception/fault)
		// Without the `try`, only the innermost proc would end.
		CRASH(fault.name)
