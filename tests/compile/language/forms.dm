#include "same.dm"

/datum.lamp.desk { var/watts = 40; proc/light() { return watts } }

datum
	lamp
		var
			list
				bulbs = list(1)
			const/MOST = 2
			a = 1, b = 2
		proc
			dim() return 0

/datum/lamp
	desk a = 5

var/datum/lamp/special = new /datum/lamp {
	a = 7;
	b = 8
}

/proc/test_declarations_in_every_style()
	var/datum/lamp/desk/lamp = new
	SAME(list(lamp.light(), lamp.dim(), lamp.bulbs, lamp.MOST, lamp.a, lamp.b), list(40, 0, list(1), 2, 5, 2))
	SAME(list(special.a, special.b, "list" in lamp.vars), list(7, 8, 0))

#define MINUS_ONE -1
#define SECONDS *10
#define DOUBLE(x) (x * 2)
#define SECOND(a, b, ...) b
#define JOIN(a, b) a ## b
#define THRICE(x) 3###x
#define NOTHING

/proc/test_macros()
	NOTHING
	var/JOIN(left, right) = 5-MINUS_ONE
	SAME(list(leftright, 2SECONDS, SECOND(0, DOUBLE)(4), THRICE(1)), list(6, 20, 8, 111))

#define LEVEL 1
#define LEVEL 2
var/inner_level = LEVEL
#undef LEVEL

/proc/test_undef_brings_back_what_was_redefined()
	SAME(list(inner_level, LEVEL), list(2, 1))

/proc/test_directives_within_a_body()
	var/list/values = list(
#define N 1
		N,
#undef N
#define N 2
#if N == 2 && fexists("same.dm")
		N,
#else
		0,
#endif
	)
#undef N
	var/N = 3
	SAME(values + N, list(1, 2, 3))

/proc/test_what_byond_overlooks()
	var/datum/lamp/lamp = new()
	if(lamp.):
		SAME(lamp.a., 1)
	SAME("[lamp.b == 0 ? "none" : ]", "")
	SAME(new/list("a" = 1), list("a" = 1))
	SAME(-1.#INF < -1e38, 1)
