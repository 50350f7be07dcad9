// What is near what. map.c has the turfs themselves.

// map.c and atoms.c keep these.
/var/list/__turfs
/var/list/__areas

/world
	var/maxx = 0
	var/maxy = 0
	var/maxz = 0
	var/turf = /turf
	var/area = /area
	var/mob = /mob
	var/list/contents

/proc/block(StartX, StartY, StartZ, EndX, EndY, EndZ)
	if(!isnum(StartX))
		var/turf/start = StartX
		var/turf/end = StartY
		return isturf(start, end) ? block(start.x, start.y, start.z, end.x, end.y, end.z) : list()
	EndX = isnum(EndX) ? EndX : StartX
	EndY = isnum(EndY) ? EndY : StartY
	EndZ = isnum(EndZ) ? EndZ : StartZ
	. = list()
	for(var/z in max(min(StartZ, EndZ), 1) to min(max(StartZ, EndZ), world.maxz))
		for(var/y in max(min(StartY, EndY), 1) to min(max(StartY, EndY), world.maxy))
			for(var/x in max(min(StartX, EndX), 1) to min(max(StartX, EndX), world.maxx))
				var/turf/found = locate(x, y, z)
				if(found)
					. += found

// The turfs around one, in rings from the inside out. `size` is a distance, or text such as "15x11".
/proc/__turfs_around(turf/center, size)
	var/list/sides = istext(size) ? splittext(size, "x") : list()
	var/width = sides.len == 2 ? text2num(sides[1]) : 2 * round(istext(size) ? text2num(size) : size) + 1
	var/height = sides.len == 2 ? text2num(sides[2]) : width
	var/west = max(center.x - round(width / 2), 1)
	var/east = min(center.x + round((width - 1) / 2), world.maxx)
	var/south = max(center.y - round(height / 2), 1)
	var/north = min(center.y + round((height - 1) / 2), world.maxy)
	. = list()
	for(var/ring in 1 to max(center.x - west, east - center.x, center.y - south, north - center.y))
		for(var/x in max(center.x - ring, west) to min(center.x + ring, east))
			for(var/y in center.y - ring to center.y + ring step (abs(x - center.x) == ring ? 1 : 2 * ring))
				var/turf/found = y >= south && y <= north && locate(x, y, center.z)
				if(found)
					. += found

/turf/proc/__blocks_sight()
	for(var/atom/thing as anything in contents)
		if(thing.opacity)
			return TRUE
	return opacity

// Sight follows one straight line between the centres of the turfs, and needs no light.
/proc/__has_clear_line(turf/from, turf/to_turf)
	var/distance = max(abs(to_turf.x - from.x), abs(to_turf.y - from.y))
	for(var/i in 1 to distance - 1)
		var/turf/between = locate(round(lerp(from.x, to_turf.x, i / distance), 1), round(lerp(from.y, to_turf.y, i / distance), 1), from.z)
		if(between.__blocks_sight())
			return FALSE
	return TRUE

/proc/__can_see(mob/viewer, atom/seen)
	return seen == viewer || seen.invisibility <= (ismob(viewer) ? min(viewer.see_invisible, 100) : 0)

// The size and the centre may come in either order.
/proc/__center_among(first, second)
	return isloc(first) ? first : isloc(second) ? second : usr

/proc/__size_among(first, second)
	return isnum(first) || istext(first) ? first : isnum(second) || istext(second) ? second : world.view

/proc/__nearby(atom/center, size, has_center, needs_line)
	if(!isloc(center))
		return list()
	var/atom/place = ismovable(center) ? center.loc : center
	var/list/found = list()
	var/list/areas = list()
	if(has_center && place != center)
		found += center.contents
	if(place && (has_center || place != center))
		found += place
		if(isturf(place) && place.loc)
			areas += place.loc
			found += place.loc
		found += has_center ? place.contents : place.contents - center
	if(!place && has_center)
		found += center
	if(!isturf(place))
		return found
	for(var/turf/near as anything in __turfs_around(place, size))
		if(needs_line && !__has_clear_line(place, near))
			continue
		found += near
		if(near.loc && !(near.loc in areas))
			areas += near.loc
			found += near.loc
		found += near.contents
	return found

/proc/range(Dist, Center)
	return __nearby(__center_among(Dist, Center), __size_among(Dist, Center), TRUE, FALSE)

/proc/orange(Dist, Center)
	return __nearby(__center_among(Dist, Center), __size_among(Dist, Center), FALSE, FALSE)

/proc/__seen_from(atom/center, size, has_center)
	. = list()
	for(var/atom/thing as anything in __nearby(center, size, has_center, TRUE))
		if(__can_see(center, thing))
			. += thing

/proc/view(Dist, Center)
	return __seen_from(__center_among(Dist, Center), __size_among(Dist, Center), TRUE)

/proc/oview(Dist, Center)
	return __seen_from(__center_among(Dist, Center), __size_among(Dist, Center), FALSE)

/proc/__witnesses(atom/center, size, has_center, must_see)
	. = list()
	for(var/mob/witness in __nearby(center, size, isturf(center) || has_center, TRUE))
		if(!must_see || __can_see(witness, center))
			. += witness

/proc/viewers(Depth, Center)
	return __witnesses(__center_among(Depth, Center), __size_among(Depth, Center), TRUE, TRUE)

/proc/oviewers(Depth, Center)
	return __witnesses(__center_among(Depth, Center), __size_among(Depth, Center), FALSE, TRUE)

/proc/hearers(Depth, Center)
	return __witnesses(__center_among(Depth, Center), __size_among(Depth, Center), TRUE, FALSE)

/proc/ohearers(Depth, Center)
	return __witnesses(__center_among(Depth, Center), __size_among(Depth, Center), FALSE, FALSE)

// BYOND's hash is not published, so this gives other numbers.
/proc/noise_hash()
	var/list/numbers = list()
	for(var/given in args)
		if(!istext(given))
			numbers += given
	return text2num(copytext(md5(json_encode(numbers)), 1, 7), 16) / 16777216
