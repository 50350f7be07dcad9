#include "same.dm"

var/first_global = started("global")
var/list/order = list()

/proc/started(name)
	order += name
	return name

/datum/hat
	var/size = 2
	var/tmp/worn
	var/const/BRIM = 3
	var/static/made = started("type")
	var/list/pins[2]
	var/datum/hat/spare

/datum/hat/tall
	size = parent_type::size * BRIM
	spare = new

/datum/hat/proc/describe(colour = "red", trim)
	return "[colour] [trim]"

/datum/hat/tall/describe(colour, trim)
	trim = "lace"
	return "tall " + ..()

/datum/hat/tall/describe(colour, trim)
	return "very " + ..()

/datum/hat/proc/own_names()
	return list(nameof(.proc/describe), nameof(__PROC__), "[__TYPE__]", "[__PROC__]", nameof(type::size))

#define COUNTER(name) var/static/name = started("macro") && 0

/proc/count()
	COUNTER(calls)
	return ++calls

/world/proc/earliest()
	var/static/unused = started("world")

/proc/test_statics_start_in_order()
	SAME(order, list("world", "macro", "global", "type"))
	SAME(list(count(), count()), list(1, 2))

/proc/test_a_static_needs_no_object()
	var/datum/hat/none
	none.made = "changed"
	SAME(list(/datum/hat::made, none.BRIM, opaque(new /datum/hat/tall).made), list("changed", 3, "changed"))

/proc/test_parents_get_the_arguments_as_they_now_are()
	var/datum/hat/tall/hat = new
	SAME(hat.describe(), "very tall red lace")
	SAME(hat.describe(trim = "fur", colour = "blue"), "very tall blue lace")
	SAME(hat.describe(arglist(list("colour" = "green"))), "very tall green lace")
	SAME(call(hat, "describe")("grey"), "very tall grey lace")
	SAME(call(/proc/opaque)(1), 1)

/proc/rest(first, second = 2)
	first = "changed"
	args[2] += 1
	return args + second

/proc/countdown(number)
	return number ? "[number]" + .(number - 1) : ""

/proc/test_args()
	SAME(rest(1, null, 9), list("changed", 3, 9, 3))
	SAME(countdown(3), "321")

/proc/test_initial_values()
	var/datum/hat/tall/hat = new /datum/hat/tall{worn = "yes"}
	var/datum/hat/path = /datum/hat
	hat.size = 0
	SAME(list(initial(hat.size), initial(hat.vars["size"]), hat::size, initial(path.size), /datum/hat/tall::size), list(6, 6, 6, 2, 6))
	SAME(list(hat.worn, hat.pins, hat.spare.size), list("yes", list(null, null), 2))
	SAME(list(issaved(hat.size), issaved(hat.worn), issaved(path)), list(1, 0, 0))

/proc/test_names_and_paths()
	var/datum/hat/hat = new
	SAME(hat.own_names(), list("describe", "own_names", "/datum/hat", "/datum/hat/proc/own_names", "size"))
	SAME(list("[/datum/hat/tall.proc/own_names]", "[/datum/hat::describe()]"), list("/datum/hat/proc/own_names", "/datum/hat/proc/describe"))
	SAME(length(typesof(/datum/hat/proc)), 2)
	var/first_global = "local"
	SAME(list(first_global, global.first_global, ::first_global, global.vars["first_global"]), list("local", "global", "global", "global"))

/obj/tall_hat

/proc/test_a_built_in_var_may_have_no_constant()
	SAME(/obj/tall_hat::name, "tall hat")
