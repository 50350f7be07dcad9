// The example game with the DM binding, which `scripts/join-dm` writes to likeness.dm.
#include "likeness.dm"
#include "code/things.dm"

/proc/photo()
	var/obj/item/toolbox/toolbox = new
	return image(likeness_get_flat_icon(toolbox))
