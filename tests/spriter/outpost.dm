// The least that makes a game: two species, a hairstyle and a hat.
#define ITEM_SLOT_HEAD 1
#define HEAD_HAIR 1
#define HIDEHAIR 1

/obj/item/bodypart
	var/limb_id = "person"
	var/body_zone
	var/icon_static = 'icons/outpost.dmi'

/obj/item/bodypart/chest/body_zone = "chest"

/obj/item/bodypart/head
	body_zone = "head"
	var/head_flags = HEAD_HAIR

/datum/species
	var/bodypart_overrides = list("head" = /obj/item/bodypart/head, "chest" = /obj/item/bodypart/chest)

/datum/species/human
	name = "Human"
	id = "human"

/datum/species/newt
	name = "Newt"
	id = "newt"

/datum/sprite_accessory/hair/mop
	name = "Mop"
	icon = 'icons/outpost.dmi'
	icon_state = "mop"

/obj/item/clothing/head/cap
	name = "cap"
	worn_icon = 'icons/hats.dmi'
	icon_state = "cap"
	slot_flags = ITEM_SLOT_HEAD
