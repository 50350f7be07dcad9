/datum/node
	var/list/items = list()
	var/static/count = 0
	New(parent)
		tag = "n[++count]"
		parent?:items += src
	Del()
		count--
		..()
	proc/operator+(n)
		throw n
	proc/later()
		set waitfor = FALSE
		sleep(1)
		items.len = 2
var/datum/node/top = new
/proc/main()
	var/datum/node/child = new /datum/node{tag = "x"}(top)
	child.later()
	spawn(2)
		del top
	try
		. = child + 1
	catch(var/thrown)
		. = list(thrown, ref(child), child.vars.len)
	sleep(3)
	for(var/datum/node/each)
		. += call(each, "later")()
