// /icon and its arithmetic. icons.c and icon_edits.c have its other procs.

/icon
	var/icon

/icon/proc/Icon()
	return icon

/icon/proc/RscFile()
	return fcopy_rsc(src)

/icon/proc/operator+=(other)
	Blend(other, ICON_ADD)

/icon/proc/operator-=(other)
	Blend(other, ICON_SUBTRACT)

/icon/proc/operator*=(other)
	if(isnum(other))
		SetIntensity(other)
	else
		Blend(other, ICON_MULTIPLY)

/icon/proc/operator/=(number)
	SetIntensity(1 / number)

/icon/proc/operator&=(other)
	Blend(other, ICON_AND)

/icon/proc/operator|=(other)
	Blend(other, ICON_OR)

/icon/proc/operator+(other)
	. = icon(src)
	. += other

/icon/proc/operator-(other)
	. = icon(src)
	. -= other

/icon/proc/operator*(other)
	. = icon(src)
	. *= other

/icon/proc/operator/(number)
	. = icon(src)
	. /= number

/icon/proc/operator&(other)
	. = icon(src)
	. &= other

/icon/proc/operator|(other)
	. = icon(src)
	. |= other

/icon/proc/operator_turn(angle)
	var/icon/turned = icon(src)
	turned.Turn(angle)
	return turned
