// Places and bounds in pixels. The map's south-west pixel is 1, 1. map.c calls the __get_ and __set_ procs.

#define __TILE (isnum(world.icon_size) ? world.icon_size : text2num(world.icon_size))

/pixloc
	var/x = 1
	var/y = 1
	var/z = 1
	var/tmp/turf/loc
	var/tmp/step_x
	var/tmp/step_y

/pixloc/New(x, y, z)
	var/pixloc/base = isloc(x) ? x:pixloc : x
	if(!istype(base))
		src.x = 1 * x
		src.y = 1 * y
		src.z = 1 * z
		return
	var/vector/shift = istype(y, /vector) ? y : vector(y, z)
	src.x = base.x + shift.x
	src.y = base.y + shift.y
	src.z = base.z

/proc/pixloc(x, y, z)
	return isnull(x) || isloc(x) && !x:pixloc ? null : new /pixloc(x, y, z)

/pixloc/proc/__get_loc()
	return locate(round((x - 1) / __TILE) + 1, round((y - 1) / __TILE) + 1, z)

/pixloc/proc/__get_step_x()
	return x - 1 - round((x - 1) / __TILE) * __TILE

/pixloc/proc/__get_step_y()
	return y - 1 - round((y - 1) / __TILE) * __TILE

/pixloc/proc/__set_step_x(value)
	x += value - step_x

/pixloc/proc/__set_step_y(value)
	y += value - step_y

/pixloc/proc/operator+(vector/shift)
	return pixloc(src, shift)

/pixloc/proc/operator-(pixloc/other)
	return istype(other) ? vector(x - other.x, y - other.y) : pixloc(src, other * -1)

/pixloc/proc/operator~=(pixloc/other)
	return istype(other) && x == other.x && y == other.y && z == other.z

/atom/proc/__get_pixloc()
	return isturf(src) && z ? pixloc((x - 1) * __TILE + 1, (y - 1) * __TILE + 1, z) : null

/atom/proc/__set_pixloc(pixloc/value)
	CRASH("only an obj's or a mob's pixloc can be changed")

/atom/movable/__get_pixloc()
	return isturf(loc) ? pixloc(loc, step_x, step_y) : null

/atom/movable/__set_pixloc(pixloc/value)
	loc = value?.loc
	step_x = 1 * value?.step_x
	step_y = 1 * value?.step_y

// Its west, south, width, height and level, or null off the map.
/proc/__box_of(atom/movable/thing)
	var/pixloc/corner = isloc(thing) ? thing.pixloc : thing
	if(!istype(corner))
		return null
	if(ismovable(thing))
		return list(corner.x + thing.bound_x, corner.y + thing.bound_y, thing.bound_width, thing.bound_height, corner.z)
	var/side = isloc(thing) ? __TILE : 0
	return list(corner.x, corner.y, side, side, corner.z)

/proc/__gap_between(list/a, list/b)
	if(!a || !b || a[5] != b[5])
		return 1#INF
	return max(a[1] - b[1] - b[3], b[1] - a[1] - a[3], a[2] - b[2] - b[4], b[2] - a[2] - a[4])

/proc/__turfs_under(list/box)
	return block(round((box[1] - 1) / __TILE) + 1, round((box[2] - 1) / __TILE) + 1, box[5], ceil((box[1] + max(box[3], 1) - 1) / __TILE), ceil((box[2] + max(box[4], 1) - 1) / __TILE))

/atom/movable/proc/__get_locs()
	return isturf(loc) ? list(loc) | __turfs_under(__box_of(src)) : loc ? list(loc) : list()

/proc/bounds_dist(Ref, Target)
	return __gap_between(__box_of(Ref), __box_of(Target))

/proc/bound_pixloc(Atom, Dir)
	var/list/box = __box_of(Atom)
	return box && pixloc(box[1] + box[3] * (Dir & EAST ? 1 : Dir & WEST ? 0 : 0.5), box[2] + box[4] * (Dir & NORTH ? 1 : Dir & SOUTH ? 0 : 0.5), box[5])

/proc/bounds(Ref, x_offset, y_offset, extra_width, extra_height)
	var/list/box = isnum(Ref) ? list(Ref, x_offset, y_offset, extra_width, extra_height) : __box_of(Ref)
	if(!box)
		return list()
	var/pixloc/far = x_offset
	if(istype(far))
		box = list(min(box[1], far.x), min(box[2], far.y), abs(far.x - box[1]), abs(far.y - box[2]), box[5])
	else if(!isnum(Ref))
		var/list/change = isnull(y_offset) ? list(-x_offset, -x_offset, 2 * x_offset, 2 * x_offset) : list(x_offset, y_offset, extra_width, extra_height)
		for(var/i in 1 to change.len)
			box[i] += change[i]
	. = list()
	for(var/turf/place as anything in __turfs_under(box))
		. += place
		for(var/thing in place)
			if(__gap_between(box, __box_of(thing)) < 0)
				. += thing

/proc/obounds(Ref, x_offset, y_offset, extra_width, extra_height)
	return bounds(Ref, x_offset, y_offset, extra_width, extra_height) - Ref

#undef __TILE
