// The types that the language itself needs.

#define ASSERT(condition) if(!(condition)) { CRASH("[__FILE__]:[__LINE__]:Assertion Failed: [#condition]"); }
#define EXCEPTION(message) new /exception((message), __FILE__, __LINE__)

// references.c keeps these.
/var/list/__tags
/var/list/__numbered

/datum
	var/tag
	var/tmp/type
	var/tmp/parent_type
	var/tmp/list/vars

/datum/proc/Topic(href, list/href_list)

/list
	parent_type = null
	var/len
	var/type

/alist
	parent_type = /list

/exception
	var/name
	var/desc
	var/file
	var/line

/exception/New(name, file, line)
	src.name = name
	src.file = file
	src.line = line

/callee
	var/name
	var/desc
	var/category
	var/file
	var/line
	var/proc
	var/src
	var/usr
	var/list/args
	var/callee/caller

/__pointer
	var/__holder
	var/__key

/proc/ispointer(Value)
	return istype(Value, /__pointer)
