// The functions of rust-g that a game needs to start and to dress characters. Each is named __rust_g_NAME, takes
// text, and has its result made into text. rust_g.c and toml.dm have the others.

// The version whose conventions these follow.
/proc/__rust_g_get_version()
	return "6.2.0"

/proc/__rust_g_file_exists(path)
	return fexists(path) ? "true" : "false"

/proc/__file_lines(path)
	var/list/lines = splittext(file2text(path), "\n")
	if(length(lines) && lines[lines.len] == "")
		lines.len--
	return lines

/proc/__rust_g_file_get_line_count(path)
	return fexists(path) ? length(__file_lines(path)) : null

// Lines count from 0.
/proc/__rust_g_file_seek_line(path, line)
	var/list/lines = __file_lines(path)
	line = text2num(line) + 1
	return line >= 1 && line <= length(lines) ? lines[line] : null

/proc/__rust_g_log_write(path, text, is_formatted)
	if(is_formatted == "false")
		return __rust_g_file_append(text, path)
	var/stamp = __rust_g_formatted_timestamp("%F %T%.3f")
	return __rust_g_file_append("\[[stamp]] [replacetext(text, "\n", "\n - ")]\n", path)

// A log is a file in memory, which is never open.
/proc/__rust_g_log_close_all()

/proc/__rust_g_url_encode(text)
	return __capital_escapes(replacetext(url_encode(text), "~", "%7e"))

/proc/__capital_escapes(text)
	var/list/pieces = splittext(text, "%")
	for(var/i in 2 to length(pieces))
		pieces[i] = uppertext(copytext(pieces[i], 1, 3)) + copytext(pieces[i], 3)
	return jointext(pieces, "%")

/proc/__rust_g_url_decode(text)
	return url_decode(text)

// When each timer began, on the world's clock.
/var/list/__timers

/proc/__rust_g_time_reset(id)
	__timers ||= list()
	__timers["[id]"] = world.time

/proc/__rust_g_time_milliseconds(id)
	if(isnull(__timers?["[id]"]))
		__rust_g_time_reset(id)
	return num2text(round((world.time - __timers["[id]"]) * 100, 1), 12)

/proc/__rust_g_time_microseconds(id)
	return num2text(text2num(__rust_g_time_milliseconds(id)) * 1000, 12)

// A program cannot read its history, so these answer as they do outside a repository.
/proc/__rust_g_rg_git_revparse(revision)
/proc/__rust_g_rg_git_commit_date(revision, format)
/proc/__rust_g_rg_git_commit_date_head(format)

// Nothing is played, so no sound takes any time.
/proc/__rust_g_sound_len(path)
	return 0

/proc/__rust_g_sound_len_list(paths)
	var/list/lengths = list()
	for(var/path in json_decode(paths))
		lengths["[path]"] = "0"
	return json_encode(list("successes" = lengths, "errors" = list()))
