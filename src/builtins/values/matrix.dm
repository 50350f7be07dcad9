// /matrix, which takes x to a*x + b*y + c, and y to d*x + e*y + f. Also turn().

/matrix
	var/a = 1
	var/b = 0
	var/c = 0
	var/d = 0
	var/e = 1
	var/f = 0

/matrix/New(a, b, c, d, e, f)
	var/matrix/other = a
	if(istype(other))
		__set(other.a, other.b, other.c, other.d, other.e, other.f)
	else if(!isnull(f))
		__set(a || 0, b || 0, c || 0, d || 0, e || 0, f)

/matrix/proc/__set(a, b, c, d, e, f)
	src.a = a
	src.b = b
	src.c = c
	src.d = d
	src.e = e
	src.f = f
	return src

// json_encode() writes these.
/matrix/proc/__numbers()
	return list(a, b, c, d, e, f)

/matrix/proc/Multiply(matrix/m)
	if(istype(m))
		return __set(a * m.a + d * m.b, b * m.a + e * m.b, c * m.a + f * m.b + m.c, a * m.d + d * m.e, b * m.d + e * m.e, c * m.d + f * m.e + m.f)
	return isnull(m) ? src : __set(a * m, b * m, c * m, d * m, e * m, f * m)

/matrix/proc/Add(matrix/m)
	return __set(a + m.a, b + m.b, c + m.c, d + m.d, e + m.e, f + m.f)

/matrix/proc/Subtract(matrix/m)
	return __set(a - m.a, b - m.b, c - m.c, d - m.d, e - m.e, f - m.f)

/matrix/proc/Invert()
	var/area = a * e - b * d
	return area ? __set(e / area, -b / area, (b * f - c * e) / area, -d / area, a / area, (c * d - a * f) / area) : src

// Clockwise.
/matrix/proc/Turn(angle)
	var/cosine = cos(angle)
	var/sine = sin(angle)
	return __set(a * cosine + d * sine, b * cosine + e * sine, c * cosine + f * sine, d * cosine - a * sine, e * cosine - b * sine, f * cosine - c * sine)

/matrix/proc/Scale(x, y = x)
	return __set(a * x, b * x, c * x, d * y, e * y, f * y)

/matrix/proc/Translate(x, y = x)
	return __set(a, b, c + 1 * x, d, e, f + 1 * y)

// Its turn, its two scales, its shear and its shift.
/matrix/proc/__parts()
	var/angle = arctan(a, -d)
	var/matrix/upright = turn(src, -angle)
	return list(angle, upright.a, upright.b, upright.e, c, f)

// As animate() does, it turns the short way round, and does not shrink in between.
/matrix/proc/Interpolate(matrix/m2, t)
	var/list/from = __parts()
	var/list/into = m2.__parts()
	into[1] -= round(into[1] - from[1], 360)
	for(var/i in 1 to from.len)
		from[i] = lerp(from[i], into[i], t)
	var/matrix/between = new(from[2], from[3], 0, 0, from[4], 0)
	return between.Turn(from[1]).Translate(from[5], from[6])

/matrix/proc/operator+(m)
	return matrix(src).Add(m)

/matrix/proc/operator-(m)
	return isnull(m) ? src * -1 : matrix(src).Subtract(m)

/matrix/proc/operator*(m)
	return matrix(src).Multiply(m)

/matrix/proc/operator/(m)
	return src * (isnum(m) ? 1 / m : ~m)

/matrix/proc/operator~()
	return matrix(src).Invert()

/matrix/proc/operator+=(m)
	Add(m)

/matrix/proc/operator-=(m)
	Subtract(m)

/matrix/proc/operator*=(m)
	Multiply(m)

/matrix/proc/operator/=(m)
	Multiply(isnum(m) ? 1 / m : ~m)

/matrix/proc/operator~=(matrix/m)
	return istype(m) && __numbers() ~= m.__numbers()

/matrix/proc/operator_turn(angle)
	return matrix(src).Turn(angle)

// With two to four arguments, the last says what to do, and the first may be the matrix to do it to.
/proc/matrix(a, b, c, d, e, f)
	if(isnull(b) || !isnull(f))
		return new /matrix(a, b, c, d, e, f)
	var/list/given = list(a, b, c, d)
	while(isnull(given[given.len]))
		given.len--
	var/operation = given[given.len]
	given.len--
	var/matrix/subject = istype(a, /matrix) ? a : null
	if(subject)
		given.Cut(1, 2)
	if(!subject || !(operation & MATRIX_MODIFY))
		subject = new(subject)
	given.len = 2
	switch(operation & ~MATRIX_MODIFY)
		if(MATRIX_COPY)
			return given[1] ? subject.__set(arglist(given[1]:__numbers())) : subject
		if(MATRIX_MULTIPLY)
			return subject.Multiply(given[1])
		if(MATRIX_ADD)
			return subject.Add(given[1])
		if(MATRIX_SUBTRACT)
			return subject.Subtract(given[1])
		if(MATRIX_INVERT)
			return subject.Invert()
		if(MATRIX_ROTATE)
			return subject.Turn(given[1])
		if(MATRIX_SCALE)
			return subject.Scale(given[1], given[2])
		if(MATRIX_TRANSLATE)
			return subject.Translate(given[1], given[2])
		if(MATRIX_INTERPOLATE)
			return subject.Interpolate(given[1], given[2])
	CRASH("matrix() has no operation [operation]")

// A direction turns anticlockwise, by whole eighths.
/proc/turn(Dir, Angle)
	if(hascall(Dir, "operator_turn"))
		return call(Dir, "operator_turn")(Angle)
	if(isfile(Dir))
		return fcopy_rsc(turn(icon(Dir), Angle))
	var/list/compass = list(EAST, NORTHEAST, NORTH, NORTHWEST, WEST, SOUTHWEST, SOUTH, SOUTHEAST)
	var/eighths = trunc(Angle / 45)
	var/place = compass.Find(Dir)
	if(!eighths)
		return Dir
	return place ? compass[(place + 7 + eighths % 8) % 8 + 1] : pick(compass)
