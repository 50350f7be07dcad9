#include "same.dm"

/datum/fruit
/datum/fruit/pear

/datum/counted/Del()
	note("deleted")
	..()

/proc/test_else_belongs_to_the_if_at_its_depth()
	for(var/a in 0 to 1)
		if(a)
			if(!a)
				note("inner")
		else
			note("outer")
		if(a) if(!a) note("inner")
		else note("inline")
		if(a) { note("braces"); }; else note("after")
	SAME(take_notes(), list("outer", "inline", "after", "braces"))

/proc/test_counting_loops()
	for(var/i in 5 to 1 step -2)
		note(i)
	for(var/i = 1 to 2)
		note(i)
	for(var/i = 0, i < 2, i++)
		note(i)
	var/j
	for(var/i = 0, j = 9; i < 1; i++, j--)
		note(j)
	for(1 to 2)
		note("again")
	do
		j++
	while(j < 3)
	SAME(take_notes() + j, list(5, 3, 1, 1, 2, 0, 1, 9, "again", "again", 9))

/proc/test_loops_over_lists()
	var/list/items = list(1, "a", new /datum/fruit/pear, /datum/fruit)
	for(var/datum/fruit/fruit in items)
		items.Cut()
		note("[fruit.type]")
	for(var/datum/fruit/unchecked as anything in list(1))
		note(unchecked)
	for(var/word as text in list(1, "b"))
		note(word)
	for(var/key, value in list("k" = "v"))
		note(key + value)
	for(var/noted in noted)
		items += noted
	SAME(take_notes(), list("/datum/fruit/pear", 1, "b", "kv"))
	SAME(items.len, 4)

/proc/test_a_loop_that_runs_out_leaves_null()
	var/item
	for(item in list(1, 2))
		break
	SAME(item, 1)
	for(item in list(1, 2))
	SAME(item, null)
	for(. in list(3))
		note(.)
	SAME(take_notes() + list(.), list(3, null))

/proc/test_a_var_starts_afresh_each_round()
	for(var/i in 1 to 2)
		var/total
		total += i
		note(total)
	SAME(take_notes(), list(1, 2))

/proc/test_labels()
	rows:
		for(var/row in 1 to 3)
			for(var/column in 1 to 3)
				if(column == 2)
					continue rows
				if(row == 3)
					break rows
				note(row)
	block: {
		break block
		note("skipped")
	}
	var/tries = 0
	again
	if(++tries < 3)
		goto again
	SAME(take_notes() + tries, list(1, 2, 3))

/proc/size_of(number)
	switch(number)
		if(1, 2) return "few"
		if(3 to 9, "some")
			return "some"
		if(null)
		else
			return "many"
	return "none"

/proc/test_switch()
	SAME(list(size_of(2), size_of(9), size_of("some"), size_of(), size_of(10)), list("few", "some", "some", "none", "many"))
	for(var/i in 1 to 2)
		switch(i)
			if(1)
				break
		note("not reached")
	switch(1)
		case 1:
			note(1)
		case 2:
			note(2)
			break
		default:
			note(3)
	SAME(take_notes(), list(1, 2))

/proc/test_try()
	try
		try
			throw "inner"
		catch(var/first)
			note(first)
			throw "outer"
		note("not reached")
	catch(var/second)
		note(second)
	try { opaque(null).missing() } catch { note("runtime") }
	SAME(take_notes(), list("inner", "outer", "runtime"))

/proc/waits_for_nobody()
	set waitfor = FALSE
	. = "early"
	sleep 1
	note("late")

/proc/test_spawn_and_sleep()
	var/local = "copy"
	spawn(2) note(local)
	local = "changed"
	note(waits_for_nobody())
	sleep(3)
	SAME(take_notes(), list("early", "late", "copy"))

/proc/test_a_finished_statement_keeps_nothing_alive()
	opaque(new /datum/counted)
	opaque()
	note("after")
	var/datum/counted/kept = new
	del kept
	SAME(take_notes() + list(kept), list("deleted", "after", "deleted", null))

/proc/test_blocks_of_vars()
	var
		a = 1; b = 2
		list
			empty = new
	var/{c = 3; d}
	var/e = 5, f = e + 1
	var/const/G = 7
	var/const/H = G + 1
	SAME(list(a, b, empty, c, d, f, H), list(1, 2, list(), 3, null, 6, 8))
