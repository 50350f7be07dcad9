/obj/item/clothing/head/fez{name = "fez"; slot_flags = ITEM_SLOT_HEAD; greyscale_colors = "#c02020"}
/datum/job/guard{title = "Guard"; outfit = /datum/outfit/assistant}
