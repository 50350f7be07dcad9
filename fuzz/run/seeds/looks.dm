/world
	maxx = 2
	maxy = 2
	maxz = 1
/obj/hat
	icon = 'a.dmi'
	icon_state = "turn"
var/mob/wearer
/world/New()
	wearer = new(locate(1, 1, 1))
/proc/main()
	var/obj/hat/hat = new(wearer)
	var/icon/made = icon('a.dmi', "blink")
	made.Blend("#ff0000", ICON_MULTIPLY)
	made.Shift(EAST, 1)
	var/mutable_appearance/worn = new(hat)
	worn.color = list(1, 0, 0, 0, 1, 0, 0, 0, 1)
	worn.filters += filter(type = "outline", size = 1)
	wearer.overlays += list(worn, image(made, layer = 2), "walk")
	wearer.vis_contents += hat
	step(wearer, NORTH)
	new /turf(wearer.loc)
	animate(wearer, alpha = 0, time = 1)
	return wearer
