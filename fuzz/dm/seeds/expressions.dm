/datum/a/var/x
/datum/a/proc/operator+(b)
/proc/f(datum/a/a)
	var/p = &a, q = &p
	*q += a?.x?[1]++ ** -2
	a.x ||= new /datum/a{x = 1}(arglist(list(a = 1, "b")))
	a.vars["x"] = a ? initial(a.x) : issaved(a:x) && /datum/a::x
	. = pick(1; call(a, "f")(1), prob(2); call_ext("l", "f")(2)) in 1 to 2
	a = astype(locate() in newlist(/datum/a))
	return text("[] [nameof(.proc/f)]", istype(a), alist(1 = global.vars), new /list(1), callee)
