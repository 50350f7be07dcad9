// /vector, and the procs that mix values: lerp(), gradient() and generator().

/vector
	var/x = 0
	var/y = 0
	var/z = 0
	var/len = 2
	var/size

/vector/New(x, y, z)
	var/list/parts = istype(x, /vector) ? x:__numbers() : x
	if(islist(parts))
		z = parts.len > 2 ? parts[3] : null
		y = parts[2]
		x = parts[1]
	src.x = 1 * x
	src.y = 1 * y
	src.z = 1 * z
	len = isnull(z) ? 2 : 3

/proc/vector(x, y, z)
	return new /vector(x, y, z)

/vector/proc/__numbers()
	return len > 2 ? list(x, y, z) : list(x, y)

/vector/proc/__take(vector/other)
	x = other.x
	y = other.y
	z = other.z
	len = other.len
	return src

// Calls a proc on the x of each vector among the arguments, then on each y and z.
/proc/__for_each_part(operation, list/arguments)
	var/list/results = list()
	for(var/part in 1 to 3)
		var/list/parts = list()
		var/is_there = FALSE
		for(var/vector/each as anything in arguments)
			parts += istype(each) ? each.vars["xyz"[part]] : each
			is_there ||= istype(each) && each.len >= part
		if(is_there)
			results += call(operation)(arglist(parts))
	return new /vector(results)

/vector/proc/operator+(vector/other)
	return new /vector(x + other.x, y + other.y, len + other.len > 4 ? z + other.z : null)

/vector/proc/operator-(vector/other)
	return other ? src + other * -1 : src * -1

/vector/proc/operator*(other)
	var/vector/scale = other
	var/matrix/transform = other
	if(istype(transform))
		return new /vector(transform.a * x + transform.b * y + transform.c, transform.d * x + transform.e * y + transform.f, len > 2 ? z : null)
	if(istype(scale))
		return new /vector(x * scale.x, y * scale.y, len + scale.len > 4 ? z * scale.z : null)
	return new /vector(x * other, y * other, len > 2 ? z * other : null)

/vector/proc/operator/(vector/other)
	if(istype(other))
		return new /vector(x / other.x, y / other.y, other.len > 2 ? z / other.z : (len > 2 ? z : null))
	return new /vector(x / other, y / other, len > 2 ? z / other : null)

/vector/proc/operator+=(other)
	__take(src + other)

/vector/proc/operator-=(other)
	__take(src - other)

/vector/proc/operator*=(other)
	__take(src * other)

/vector/proc/operator/=(other)
	__take(src / other)

/vector/proc/operator~=(vector/other)
	return istype(other) && x == other.x && y == other.y && z == other.z

/vector/proc/operator[](index)
	return __numbers()[index]

/vector/proc/operator[]=(index, value)
	vars["xyz"[index]] = 1 * value

/vector/proc/operator""()
	return "vector([jointext(__numbers(), ",")])"

/vector/proc/operator_turn(angle)
	return vector(src).Turn(angle)

/vector/proc/Dot(vector/B)
	return x * B.x + y * B.y + z * B.z

/vector/proc/Cross(vector/B)
	return new /vector(y * B.z - z * B.y, z * B.x - x * B.z, x * B.y - y * B.x)

/vector/proc/Interpolate(vector/B, t)
	return lerp(src, B, t)

/vector/proc/Normalize()
	return size ? __take(src / size) : src

// Anticlockwise, by an angle or about another vector whose size is the angle.
/vector/proc/Turn(angle)
	var/vector/about = angle
	if(!istype(about))
		return __take(src * turn(matrix(), -angle))
	var/vector/axis = vector(about).Normalize()
	var/cosine = cos(about.size)
	return __take(src * cosine + axis.Cross(src) * sin(about.size) + axis * (axis.Dot(src) * (1 - cosine)))

/proc/lerp(A, B, factor)
	return istype(A, /matrix) ? A:Interpolate(B, factor) : A + (B - A) * factor

/proc/__gradient(list/items, index, space)
	var/list/stops = list()
	var/list/colors = list()
	var/loops = FALSE
	var/stop
	for(var/item in items)
		if(isnum(item))
			stop = item
		else if(item == "loop")
			loops = TRUE
		else if(item == "space")
			space = items[item]
		else
			// A colour with no place of its own comes one after the last.
			stops += isnull(stop) ? (stops.len ? stops[stops.len] + 1 : 0) : stop
			colors += istext(item) ? item : "#00000000"
			stop = null
	var/span = stops[stops.len] - stops[1]
	if(loops && span)
		index -= span * floor((index - stops[1]) / span)
	var/after = 1
	while(after < stops.len && stops[after] < index)
		after++
	var/before = max(after - 1, 1)
	var/share = stops[after] > stops[before] ? clamp((index - stops[before]) / (stops[after] - stops[before]), 0, 1) : 1
	var/list/from = rgb2num(colors[before], space) + 255
	var/list/into = rgb2num(colors[after], space) + 255
	if(space)
		into[1] -= round(into[1] - from[1], 360)
	for(var/i in 1 to 4)
		from[i] = lerp(from[i], into[i], share)
	return rgb(from[1], from[2], from[3], from[4] < 255 ? from[4] : null, space)

/generator
	var/__kind
	var/__from
	var/__into
	var/__distribution

/generator/New(type, A, B, rand)
	__kind = type
	__from = A
	__into = B
	__distribution = rand

/proc/generator(type, A, B, rand)
	return new /generator(type, A, B, rand)

/generator/proc/__share()
	switch(__distribution)
		if(NORMAL_RAND)
			return (rand() + rand() + rand()) / 3
		if(LINEAR_RAND)
			return sqrt(rand())
		if(SQUARE_RAND)
			return rand() ** (1 / 3)
	return rand()

// The shapes serve particles, which are not drawn.
/generator/proc/Rand()
	switch(__kind)
		if("num")
			return lerp(__from, __into, __share())
		if("color")
			return gradient(__from, __into, __share())
		if("vector")
			return lerp(vector(__from), vector(__into), __share())
	CRASH("a \"[__kind]\" generator's Rand() is not supported")
