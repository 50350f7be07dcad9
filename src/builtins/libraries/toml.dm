// rust-g's toml_file_to_json. It reads any TOML 1.0, but lets a table be opened twice. A date stays as its text.

/proc/__rust_g_toml_file_to_json(path)
	var/text = file2text(path)
	if(isnull(text))
		return json_encode(list("success" = FALSE, "content" = "[path]: no such file"))
	// The text, and how far it has been read.
	var/list/reader = list(text, 1)
	try
		return json_encode(list("success" = TRUE, "content" = json_encode(__toml_document(reader))))
	catch(var/cause)
		var/line = length(splittext(copytext(text, 1, reader[2]), "\n")) || 1
		return json_encode(list("success" = FALSE, "content" = "[path]:[line]: [cause]"))

/proc/__toml_next(list/reader, count = 1)
	return copytext(reader[1], reader[2], reader[2] + count)

// Takes the token if it comes next.
/proc/__toml_takes(list/reader, token)
	. = __toml_next(reader, length(token)) == token
	reader[2] += . * length(token)

/proc/__toml_expect(list/reader, token)
	if(!__toml_takes(reader, token))
		throw "expected [token == "\n" ? "the end of the line" : token]"

/proc/__toml_span(list/reader, length)
	. = __toml_next(reader, length)
	reader[2] += length

/proc/__toml_skip(list/reader, also_lines)
	do
		reader[2] += spantext(reader[1], also_lines ? " \t\n" : " \t", reader[2])
		if(__toml_next(reader) != "#")
			return
		reader[2] += nonspantext(reader[1], "\n", reader[2])
	while(also_lines)

/proc/__toml_document(list/reader)
	var/list/table = . = list()
	while(TRUE)
		__toml_skip(reader, TRUE)
		if(!__toml_next(reader))
			return
		if(__toml_takes(reader, "\[\["))
			var/list/keys = __toml_keys(reader)
			var/list/parent = __toml_table(., keys, keys.len - 1)
			table = list()
			parent[keys[keys.len]] ||= list()
			parent[keys[keys.len]] += list(table)
			__toml_expect(reader, "]]")
		else if(__toml_takes(reader, "\["))
			var/list/keys = __toml_keys(reader)
			table = __toml_table(., keys, keys.len)
			__toml_expect(reader, "]")
		else
			__toml_pair(reader, table)
		__toml_skip(reader)
		if(__toml_next(reader))
			__toml_expect(reader, "\n")

// Follows the first keys, making tables as it goes. An array of tables stands for its last.
/proc/__toml_table(list/table, list/keys, count)
	for(var/i in 1 to count)
		if(isnull(table[keys[i]]))
			table[keys[i]] = list()
		table = table[keys[i]]
		if(!islist(table))
			throw "[keys[i]] is not a table"
		if(table.len && islist(table[table.len]))
			table = table[table.len]
	return table

/proc/__toml_keys(list/reader)
	. = list()
	do
		__toml_skip(reader)
		var/key = __toml_string(reader)
		if(isnull(key))
			key = __toml_span(reader, nonspantext(reader[1], " \t\n.=\[]{},#\"'", reader[2]))
			if(!key)
				throw "expected a key"
		. += key
		__toml_skip(reader)
	while(__toml_takes(reader, "."))

/proc/__toml_pair(list/reader, list/table)
	var/list/keys = __toml_keys(reader)
	var/key = keys[keys.len]
	table = __toml_table(table, keys, keys.len - 1)
	if(!isnull(table[key]))
		throw "[key] is given twice"
	__toml_expect(reader, "=")
	__toml_skip(reader)
	table[key] = __toml_value(reader)

/proc/__toml_value(list/reader)
	var/end = __toml_takes(reader, "\[") ? "]" : __toml_takes(reader, "{") ? "}" : null
	if(!end)
		. = __toml_string(reader)
		return isnull(.) ? __toml_word(reader) : .
	. = list()
	do
		__toml_skip(reader, TRUE)
		if(__toml_takes(reader, end))
			return
		if(end == "}")
			__toml_pair(reader, .)
		else
			. += list(__toml_value(reader))
		__toml_skip(reader, TRUE)
	while(__toml_takes(reader, ","))
	__toml_expect(reader, end)

/proc/__toml_word(list/reader)
	var/word = trimtext(__toml_span(reader, nonspantext(reader[1], "\n,]}#", reader[2])))
	if(word == "true" || word == "false")
		return word == "true"
	if(regex(@"^\d+(-\d\d-|:)\d\d").Find(word))
		return word
	word = replacetext(word, "_", "")
	if(regex(@"^0(x[0-9a-fA-F]+|o[0-7]+|b[01]+)$").Find(word))
		return text2num(copytext(word, 3), word[2] == "x" ? 16 : word[2] == "o" ? 8 : 2)
	if(regex(@"^[-+]?(inf|nan)$").Find(word))
		return (word[1] == "-" ? -1 : 1) * (findtext(word, "inf") ? 1.#INF : 1.#IND)
	if(!regex(@"^[-+]?\d+(\.\d+)?([eE][-+]?\d+)?$").Find(word))
		throw "expected a value"
	return text2num(word)

// Null if none comes next.
/proc/__toml_string(list/reader)
	var/quote = __toml_next(reader)
	if(quote != "\"" && quote != "'")
		return null
	var/is_long = __toml_takes(reader, "[quote][quote][quote]")
	__toml_takes(reader, is_long ? "\n" : quote)
	var/stops = "[quote][quote == "'" ? "" : "\\"][is_long ? "" : "\n"]"
	var/list/pieces = list()
	while(TRUE)
		pieces += __toml_span(reader, nonspantext(reader[1], stops, reader[2]))
		if(__toml_takes(reader, "\\"))
			pieces += __toml_escape(reader)
			continue
		var/quotes = spantext(reader[1], quote, reader[2])
		if(!quotes)
			throw "a string has no end"
		var/closing = is_long ? (quotes >= 3) * 3 : 1
		pieces += __toml_span(reader, is_long ? quotes - closing : 0)
		reader[2] += closing
		if(closing)
			return pieces.Join()

/proc/__toml_escape(list/reader)
	var/letter = __toml_span(reader, 1)
	if(letter == "u" || letter == "U")
		return ascii2text(text2num(__toml_span(reader, letter == "u" ? 4 : 8), 16))
	if(spantext(letter, " \t\n"))
		reader[2] += spantext(reader[1], " \t\n", reader[2])
		return ""
	var/place = letter && findtextEx("btnfr\"\\", letter)
	if(!place)
		throw "\\[letter] is no escape"
	return ascii2text(list(8, 9, 10, 12, 13, 34, 92)[place])
