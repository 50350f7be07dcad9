// What a C library could answer differently from one system to the next.
var/const/folded_sine = sin(180)
var/const/folded_cosine = cos(90)
var/const/folded_power = 2.5 ** 7.25

/proc/exact(number)
	return num2text(number, 9)

/proc/numbers()
	. = list(exact(folded_sine), exact(folded_cosine), exact(folded_power))
	for(var/i in 1 to 3000)
		var/x = (rand() - 0.5) * 10 ** rand(-8, 12)
		var/y = rand() * 20 - 10
		. += "[x] [exact(x)] [num2text(x, 20)] [exact(text2num(exact(x)))] [exact(sin(x))] [exact(tan(x))]"
		. += "[exact(arctan(x, y))] [exact(arcsin(y / 10))] [exact(log(abs(x) + 1e-30))] [exact(abs(x) ** y)]"
		. += "[exact(y ** rand(-20, 20))] [exact(x %% y)] [exact(sqrt(abs(x)))] [exact(log(10, 10 ** (i % 30)))]"
	. += "[1.#INF] [-1.#INF] [1.#INF - 1.#INF] [1e-45] [0.5] [num2text(2.5, 1)] [num2text(0.125, 2)] [0 ** 0]"
	. += "[text2num("1e39")] [text2num("0.1000000000000000055511151231257827")] [json_encode(1e20)]"

/proc/word(length)
	. = ""
	for(var/i in 1 to length)
		. += pick("a", "a", "b", "ж")

/proc/texts()
	. = list(html_decode("&#4294967361; &#x41;"))
	for(var/i in 1 to 5000)
		var/part = word(rand(1, 4))
		var/wanted = pick(part, "[part][part]", "[part][word(1)][part]")
		. += findtextEx("[word(rand(0, 30))][part][part][word(rand(0, 9))]", wanted)

/proc/dates()
	. = list()
	for(var/tenths in list(-1e12, -1e10, -1, 0, 864000, 8e9, 1e12))
		. += time2text(tenths, "Day DD Month YYYY hh:mm:ss")

/proc/files()
	return list(flist(""), flist("ICONS/"), fexists("Icons/"), fexists("OUTPOST.DME"), file2text("code\\defines.dm"))

/proc/main()
	return list(numbers(), texts(), dates(), files())
