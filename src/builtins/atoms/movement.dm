// Move(), and the procs that step and walk. Everything moves by whole tiles.

// What a turf or an area does by default is defined on /atom, so that a program's /atom/Enter() is called for them too.

/atom/proc/Crossed(atom/movable/O)
/atom/proc/Uncrossed(atom/movable/O)

/atom/proc/Cross(atom/movable/O)
	return !(density && O?.density)

/atom/proc/Uncross(atom/movable/O)
	return TRUE

/atom/proc/Enter(atom/movable/O, atom/oldloc)
	if(!ismovable(src) && !Cross(O))
		return FALSE
	for(var/atom/movable/other in isturf(src) ? src : null)
		if(other != O && !other.Cross(O))
			return FALSE
	return TRUE

/atom/proc/Exit(atom/movable/O, atom/newloc)
	if(!ismovable(src) && !Uncross(O))
		return FALSE
	for(var/atom/movable/other in isturf(src) ? src : null)
		if(other != O && !other.Uncross(O))
			return FALSE
	return TRUE

/atom/proc/Entered(atom/movable/Obj, atom/OldLoc)
	if(!ismovable(src))
		Crossed(Obj)

/atom/proc/Exited(atom/movable/Obj, atom/newloc)
	if(!ismovable(src))
		Uncrossed(Obj)

// The dense thing here that is in a mover's way, or null.
/atom/proc/__obstacle_to(atom/movable/mover)
	if(density)
		return src
	for(var/atom/movable/other in contents)
		if(other.density && other != mover)
			return other

/atom/movable/proc/Move(atom/NewLoc, Dir, step_x, step_y)
	if(isarea(NewLoc))
		NewLoc = NewLoc.__free_turf(src) || NewLoc
	var/atom/from = loc
	if(!isloc(NewLoc) || NewLoc == from)
		return FALSE
	dir = Dir || isturf(from, NewLoc) && get_dir(from, NewLoc)
	var/area/old_area = isturf(from) ? from.loc : null
	var/area/new_area = isturf(NewLoc) ? NewLoc.loc : null
	if(old_area == new_area)
		old_area = new_area = null
	if(from && !from.Exit(src, NewLoc) || old_area && !old_area.Exit(src, NewLoc))
		return FALSE
	var/may_enter = NewLoc.Enter(src, from)
	if(new_area && !new_area.Enter(src, from) || !may_enter)
		var/atom/obstacle = may_enter ? new_area : NewLoc.__obstacle_to(src)
		if(obstacle)
			Bump(obstacle)
		return FALSE
	loc = NewLoc
	from?.Exited(src, NewLoc)
	for(var/atom/movable/other in isturf(from) ? from : null)
		other.Uncrossed(src)
	old_area?.Exited(src, NewLoc)
	NewLoc?.Entered(src, from)
	for(var/atom/movable/other in isturf(NewLoc) ? NewLoc : null)
		if(other != src)
			other.Crossed(src)
	new_area?.Entered(src, from)
	return TRUE

/atom/proc/__free_turf(atom/movable/mover)
	for(var/turf/place in contents)
		if(!mover.density || !place.__obstacle_to(mover))
			return place

// Two mobs change places if the one that is bumped has the other in its group.
/atom/movable/proc/Bump(mob/Obstacle)
	if(ismob(src, Obstacle) && (src in Obstacle.group))
		var/atom/place = Obstacle.loc
		Obstacle.loc = loc
		loc = place

/proc/__is_free(turf/place, atom/mover)
	return place && !(mover.density && place.__obstacle_to(mover))

/proc/__random_dir()
	return pick(NORTH, SOUTH, EAST, WEST, NORTHEAST, NORTHWEST, SOUTHEAST, SOUTHWEST)

/proc/get_step_rand(Ref)
	return get_step(Ref, __random_dir())

/proc/get_step_towards(Ref, Trg)
	return get_step(Ref, get_dir(Ref, Trg))

/proc/get_step_away(Ref, Trg, Max = 5)
	if(get_dist(Ref, Trg) > Max)
		return 0
	var/away = get_dir(Trg, Ref) || __random_dir()
	for(var/angle in list(0, 45, -45, 90, -90))
		var/turf/place = get_step(Ref, turn(away, angle))
		if(__is_free(place, Ref))
			return place
	return 0

// A shortest way round what is dense, of at most twice world.view steps.
/proc/get_steps_to(Ref, Trg, Min = 0)
	var/turf/start = get_step(Ref, 0)
	var/turf/goal = get_step(Trg, 0)
	var/farthest = 2 * (isnum(world.view) ? world.view : round(text2num(world.view) / 2))
	if(!start || !goal || start.z != goal.z || start == goal || get_dist(start, goal) <= Min)
		return null
	var/list/ways = list()
	ways[start] = list()
	for(var/i = 1, i <= ways.len, i++)
		var/turf/here = ways[i]
		var/list/way = ways[here]
		if(here == goal || get_dist(here, goal) <= Min)
			return way
		for(var/angle in way.len < farthest ? list(0, 45, -45, 90, -90, 135, -135, 180) : null)
			var/direction = turn(get_dir(here, goal), angle)
			var/turf/next = get_step(here, direction)
			if(next && !ways[next] && (next == goal || __is_free(next, Ref)))
				ways[next] = way + direction

/proc/get_step_to(Ref, Trg, Min = 0)
	var/list/way = get_steps_to(Ref, Trg, Min)
	return way ? get_step(Ref, way[1]) : null

/proc/step(atom/movable/Ref, Dir, Speed)
	var/turf/place = ismovable(Ref) && Dir ? get_step(Ref, Dir) : null
	return place ? Ref.Move(place, Dir) : FALSE

/proc/step_rand(Ref, Speed)
	return step(Ref, __random_dir())

/proc/step_towards(Ref, Trg, Speed)
	return step(Ref, get_dir(Ref, Trg))

/proc/step_away(Ref, Trg, Max = 5, Speed)
	return step(Ref, get_dir(Ref, get_step_away(Ref, Trg, Max)))

/proc/step_to(Ref, Trg, Min = 0, Speed)
	return step(Ref, get_dir(Ref, get_step_to(Ref, Trg, Min)))

// It goes on until another walk takes its place, or until the walker or its aim is deleted.
/atom/movable/proc/__walk(stepper, aim, lag, distance)
	set waitfor = FALSE
	var/number = ++__walks
	while(aim)
		sleep(max(lag, 1) * world.tick_lag)
		if(number != __walks)
			return
		call(stepper)(src, aim, distance)

/proc/walk(atom/movable/Ref, Dir, Lag, Speed)
	if(ismovable(Ref))
		Ref.__walk(/proc/step, Dir, Lag)

/proc/walk_rand(atom/movable/Ref, Lag, Speed)
	if(ismovable(Ref))
		Ref.__walk(/proc/step_rand, TRUE, Lag)

/proc/walk_towards(atom/movable/Ref, Trg, Lag, Speed)
	if(ismovable(Ref))
		Ref.__walk(/proc/step_towards, Trg, Lag)

/proc/walk_away(atom/movable/Ref, Trg, Max = 5, Lag, Speed)
	if(ismovable(Ref))
		Ref.__walk(/proc/step_away, Trg, Lag, Max)

/proc/walk_to(atom/movable/Ref, Trg, Min = 0, Lag, Speed)
	if(ismovable(Ref))
		Ref.__walk(/proc/step_to, Trg, Lag, Min)
