var/const/SIZE = 3
obj
	hat // a hat
		var
			list/colors = list("a" = rgb(1, 2, 3), b = /obj/hat, 'c.dmi',
#ifdef X
				4,
#endif
			)
		proc/wear(who)
			return "x"
/* one /* two */ */
/datum/cap
	parent_type = /obj/hat
	size = SIZE ** 2 % 5 > 1 ? -1.5e1 : parent_type::colors
/datum/cap/proc/title()
	return list("cap")
