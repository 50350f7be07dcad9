/obj/item
	icon = 'icons/things.dmi'
	icon_state = "toolbox"

/obj/item/toolbox
	name = "toolbox"
	desc = "Heavier than it looks."
	var/paint = "#d84040"

/obj/item/toolbox/New()
	..()
	var/image/panels = image(icon, "toolbox_paint")
	panels.color = paint
	overlays += panels

/obj/item/toolbox/electrical
	name = "electrical toolbox"
	paint = "#f0c040"

/obj/item/toolbox/mechanical
	name = "mechanical toolbox"
	paint = "#4878d0"

/obj/item/beacon
	name = "beacon"
	desc = "It blinks."
	icon_state = "beacon"
