// Compares two values by their JSON, so that lists are compared whole.
#define SAME(actual, expected) compare(actual, expected, __LINE__)

/proc/compare(actual, expected, line)
	if(json_encode(actual) != json_encode(expected))
		CRASH("line [line] gives [json_encode(actual)], not [json_encode(expected)]")

// Hides a constant from the compiler.
/proc/opaque(value)
	return value

var/list/noted = list()

/proc/note(value)
	noted += list(value)
	return value

/proc/take_notes()
	. = noted
	noted = list()
