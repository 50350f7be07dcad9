// Query strings, dice, and the procs of /regex.

#define REGEX_QUOTE(text) regex((text), 1)
#define REGEX_QUOTE_REPLACEMENT(text) regex((text), 2)

/proc/list2params(list/List)
	var/list/pairs = list()
	for(var/key in List)
		var/value = isnum(key) ? null : List[key]
		if(isnull(value))
			pairs += url_encode("[key]")
		for(var/each in islist(value) || isnull(value) ? value : list(value))
			pairs += "[url_encode("[key]")]=[url_encode(istype(each, /datum) ? ref(each) : "[each]")]"
	return pairs.Join("&")

/proc/params2list(Params)
	var/list/found = list()
	for(var/pair in splittext(replacetextEx(Params, ";", "&"), "&"))
		var/sign = findtext(pair, "=")
		var/key = url_decode(copytext(pair, 1, sign))
		var/value = sign ? url_decode(copytext(pair, sign + 1)) : ""
		if(islist(found[key]))
			found[key] += value
		else if(pair)
			found[key] = isnull(found[key]) ? value : list(found[key], value)
	return found

/proc/roll(ndice = 1, sides)
	. = 0
	if(istext(ndice))
		var/letter = findtext(ndice, "d")
		var/bonus = findtext(ndice, "+", letter) || findtext(ndice, "-", letter)
		. = bonus ? text2num(copytext(ndice, bonus)) : 0
		sides = text2num(copytext(ndice, letter + 1))
		ndice = letter > 1 ? text2num(ndice) : 1
	else if(isnull(sides))
		sides = ndice
		ndice = 1
	for(var/die in 1 to ndice)
		. += rand(1, sides)

/regex
	var/name
	var/flags
	var/text
	var/match
	var/list/group
	var/index
	var/next
	var/tmp/__pattern

/regex/New(pattern, flags)
	var/regex/other = pattern
	if(istype(other))
		pattern = other.name
		flags = other.flags
	if(!istext(pattern))
		CRASH("a regex needs a pattern")
	name = pattern
	src.flags = flags
	__pattern = __compile_pattern(pattern, flags)

/proc/regex(pattern, flags)
	if(flags != 1 && flags != 2)
		return new /regex(pattern, flags)
	. = replacetextEx(pattern, "\\", "\\\\")
	for(var/special in splittext(flags == 1 ? @"^$.|?*+()[]{}" : "$", ""))
		. = replacetextEx(., special, "\\[special]")

// A global regex goes on from its last match in the same text.
/regex/proc/__start_in(haystack, start)
	return isnull(start) && haystack == text && findtextEx(flags, "g") ? next : start

/regex/proc/Find(text, start, end)
	return findtext(text, src, __start_in(text, start), end)

/regex/proc/Find_char(text, start, end)
	return findtext_char(text, src, __start_in(text, start), end)

/regex/proc/Replace(text, rep, start, end)
	return replacetext(text, src, rep, start, end)

/regex/proc/Replace_char(text, rep, start, end)
	return replacetext_char(text, src, rep, start, end)
