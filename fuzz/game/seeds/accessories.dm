/datum/sprite_accessory/hair/quiff{name = "Quiff"; icon_state = "mop"}
/datum/sprite_accessory/tails/fan{name = "Fan"; icon_state = "stub"}
