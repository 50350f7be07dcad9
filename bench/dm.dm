// What dm.c times. Each proc does its work 1,000 times.

/datum/part
	var/weight = 1
	var/list/tags = list()

/datum/part/proc/weigh(scale)
	return weight * scale

/datum/part/arm/weigh(scale)
	return ..() + 1

/datum/part/leg
	weight = 2

/proc/arithmetic()
	for(var/i in 1 to 1000)
		. = (. + i * 3) % 1000

/proc/calls()
	var/list/parts = list(new /datum/part, new /datum/part/arm, new /datum/part/leg, new /datum/part/arm)
	for(var/i in 1 to 250)
		for(var/datum/part/part as anything in parts)
			. += part.weigh(i)

/proc/objects()
	for(var/i in 1 to 1000)
		var/datum/part/part = new
		part.tags += i

/proc/lists()
	var/list/keys = list("head", "chest", "arm", "leg")
	for(var/i in 1 to 1000)
		var/list/found = list()
		for(var/key in keys)
			found[key] = i
		found -= "arm"
		. += found["leg"]

/proc/texts()
	for(var/i in 1 to 1000)
		var/key = "human_[i]_chest"
		. += findtext(key, "chest") + length(copytext(key, 1, 6) + "_m")

/proc/appearances()
	var/mob/wearer = new
	for(var/i in 1 to 1000)
		var/mutable_appearance/worn = new
		worn.icon_state = "hat"
		worn.color = rgb(i % 256, i / 4, 0)
		worn.layer = -2
		if(wearer.overlays.len == 20)
			. = wearer.appearance
			wearer.overlays.Cut()
		wearer.overlays += worn
