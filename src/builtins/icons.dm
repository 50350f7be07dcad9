// /icon.

/icon
	var/icon

/icon/proc/Blend(icon, function, x, y)
/icon/proc/Crop(x1, y1, x2, y2)
/icon/proc/DrawBox(rgb, x1, y1, x2, y2)
/icon/proc/Flip(dir)
/icon/proc/GetPixel(x, y, icon_state, dir, frame, moving)
/icon/proc/Height()
/icon/proc/Width()
/icon/proc/IconStates(mode)
/icon/proc/Insert(new_icon, icon_state, dir, frame, moving, delay)
/icon/proc/MapColors()
/icon/proc/Scale(width, height)
/icon/proc/SetIntensity(r, g, b)
/icon/proc/Shift(dir, offset, wrap)
/icon/proc/SwapColor(old_rgb, new_rgb)
/icon/proc/Turn(angle)
/icon/proc/Icon()
/icon/proc/RscFile()
/proc/icon()
/proc/icon_states(Icon, mode)
/proc/fcopy_rsc(File)
/proc/isicon(Icon)
/proc/load_ext()
/proc/__call_ext(library, name, list/arguments)
