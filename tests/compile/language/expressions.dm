#include "same.dm"

/datum/node
	var/datum/node/next
	var/value = 1
	var/list/items

/datum/node/proc/self()
	return src

/datum/money
	var/amount = 0

/datum/money/New(amount)
	src.amount = amount

/datum/money/proc/operator+(datum/money/other)
	return new /datum/money(amount + other.amount)

/datum/money/proc/operator/(parts)
	return amount / parts

/datum/money/proc/operator[](key)
	return "[key][amount]"

/datum/money/proc/operator[]=(key, value)
	amount = value

/datum/money/proc/operator""()
	return "$[amount]"

#define BOTH(a, sign, b, expected) SAME(a sign b, expected); SAME(opaque(a) sign opaque(b), expected)

/proc/test_folding_agrees_with_running()
	BOTH(7, -, 9, -2)
	BOTH(7.5, %, 2, 1)
	BOTH(-7, %, 2, -1)
	BOTH(7.5, %%, 2, 1.5)
	BOTH(-1, %%, 4, -1)
	BOTH(2, **, 10, 1024)
	BOTH(1, <<, 23, 8388608)
	BOTH(1, <<, 24, 0)
	BOTH(12, >>, 2, 3)
	BOTH(6, &, 3, 2)
	BOTH(-1, &, 255, 255)
	BOTH(6, ^, 3, 5)
	BOTH(null, +, 2, 2)
	BOTH(null, <, 2, 1)
	BOTH(null, ==, 0, 0)
	BOTH("a", +, "b", "ab")
	BOTH("a", <>, "A", 1)
	BOTH(0, ||, "b", "b")
	BOTH("", &&, 1, "")
	SAME(~opaque(1), ~1)
	SAME("[1 / 3] [2 ** 20] [-0]", "[opaque(1 / 3)] [opaque(2 ** 20)] 0")

/proc/test_precedence()
	var/two = 2
	SAME(two ** 3 ** two, 64)
	SAME(-two ** 2, 4)
	SAME(1 + two * 3 << 1, 14)
	SAME(two & 3 == 3, 0)
	SAME(two ? 0 ? "a" : "b" : "c", "b")
	SAME((!two in list(0)), 1)
	var/kept
	SAME((kept = 2 in list(2)), 1)
	SAME(kept, 2)
	SAME((two in 1 to 3), 1)
	SAME((two in 3 to 4), 0)

/proc/test_a_colon_ends_a_choice_or_names_a_member()
	var/datum/node/node = new
	var/value = "local"
	SAME(node ? node:value : 0, 1)
	SAME(!node ? node:value, "local")
	SAME(node ? "a":value, "a")

/proc/test_operands_keep_their_values()
	var/a = 1
	SAME(a + a++, 2)
	SAME(a + (a = 10), 12)
	SAME(list(a++, a++, --a), list(10, 11, 11))
	a = 0 || a
	SAME(a, 11)
	a = opaque(null) || a
	SAME(a, 11)
	a = list("k" = a)
	SAME(a, list("k" = 11))

/proc/test_the_right_side_of_an_assignment_comes_first()
	var/list/items = list(0)
	items[note(1)] = note("value")
	SAME(take_notes(), list("value", 1))
	items[note(1)] += note("s")
	SAME(take_notes(), list("s", 1))
	SAME(items, list("values"))

/proc/test_conditional_assignment()
	var/datum/node/node = new
	node.items ||= list(1)
	node.items ||= note("not reached")
	node.next &&= note("not reached")
	node.value &&= 5
	SAME(list(node.items, node.next, node.value, take_notes()), list(list(1), null, 5, list()))

/proc/test_null_ends_a_safe_chain()
	var/datum/node/node = new
	SAME(node.next?.next.value, null)
	SAME(node.next?.self(note(1)).value, null)
	SAME(node.items?[note(1)], null)
	node.next?.value = note(1)
	node.next?.value++
	SAME(take_notes(), list())
	SAME(node?.self()?:value, 1)
	SAME((node?.value += 2), 3)

/proc/test_lists()
	var/key = "k"
	SAME(list(key = 1, (key) = 2, "[key]2" = 3), list("key" = 1, "k" = 2, "k2" = 3))
	SAME(list(1,, list(2),), list(1, null, list(2)))
	SAME(list("has" = key in list("k")), list("has" = 1))
	var/list/long = list(1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,list())
	SAME(list(long.len, long[32], long[33], long[34]), list(34, 32, 33, list()))
	var/grid[2][1]
	var/none[]
	SAME(list(grid, none, new /list(1)), list(list(list(null), list(null)), null, list(null)))
	var/alist/numbered = alist(7 = "seven")
	SAME(numbered[7], "seven")
	var/list/made = newlist(/datum/node{value = 4}, /datum/node)
	SAME(made[1].value + made[2].value, 5)

/proc/test_texts()
	var/count = 2
	SAME("[count] hat\s, the [count]\th", "2 hats, the 2nd")
	SAME("a[count ? "b[count]" : ""]c", "ab2c")
	SAME(text("[] and [count] and []", "x", "y"), "x and 2 and y")
	SAME("\Roman[count] \x41\u00e9\[\]\"", "II Aé" + @"[]" + @#"#)
	SAME({"two
lines"}, "two\nlines")

/proc/test_overloaded_operators()
	var/datum/money/purse = new(3)
	purse += new /datum/money(5)
	SAME(list(purse / 2, purse["$"], "[purse]"), list(4, "$8", "$8"))
	purse[1] = 9
	SAME(purse.amount, 9)

/proc/test_pointers(parameter = 1)
	var/local = 1
	var/datum/node/node = new
	var/list/items = list(1)
	for(var/pointer in list(&local, &parameter, &node.value, &items[1]))
		*pointer += 1
	SAME(list(local, parameter, node.value, items[1]), list(2, 2, 2, 2))

/proc/test_only_the_picked_value_is_worked_out()
	SAME(pick(0; note("never"), prob(5); note("always")), "always")
	SAME(take_notes(), list("always"))

/proc/test_declared_types_fill_gaps()
	var/datum/node/node = new
	node.next = new
	node.items = new
	SAME(list(istype(node.next), islist(node.items)), list(1, 1))
	var/datum/money/money = astype(node)
	SAME(list(money, astype(node, /datum/node) == node), list(null, 1))
	var/datum/node/found = locate() in list(1, node)
	SAME(found == node, 1)
	var/datum/node/named = opaque(__IMPLIED_TYPE__)
	SAME("[named]", "/datum/node")
