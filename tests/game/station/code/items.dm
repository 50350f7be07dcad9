/obj/item
	var/lefthand_file = 'icons/left.dmi'
	var/righthand_file = 'icons/right.dmi'

/obj/item/spoon
	name = "spoon"
	inhand_icon_state = "spoon"

/obj/item/clothing/under
	abstract_type = /obj/item/clothing/under
	icon_state = "nothing_yet"
	slot_flags = ITEM_SLOT_ICLOTHING

/obj/item/clothing/under/overalls
	name = "overalls"
	icon_state = "overalls"
	supports_variations_flags = CLOTHING_DIGITIGRADE_VARIATION

/obj/item/clothing/under/overalls/smock
	name = "smock"
	worn_icon_state = "smock"

/obj/item/clothing/under/slacks
	icon_state = "smock"
	female_sprite_flags = FEMALE_UNIFORM_FULL
	supports_variations_flags = CLOTHING_DIGITIGRADE_MASK

/obj/item/clothing/head/hood
	name = "hood"
	icon_state = "/obj/item/clothing/head/hood"
	post_init_icon_state = "hood"
	slot_flags = ITEM_SLOT_HEAD
	flags_inv = HIDEHAIR
	greyscale_config_worn = /datum/greyscale_config/hood
	greyscale_colors = "#f00"

/datum/greyscale_config
	var/icon_file = 'icons/templates.dmi'

/datum/greyscale_config/hood/json_config = 'configs/hood.json'
/datum/greyscale_config/digitigrade/json_config = 'configs/cloth.json'

/datum/loadout_item/head/hood
	name = "Cosy Hood"
	item_path = /obj/item/clothing/head/hood

/datum/loadout_item/inhand/spoon
	name = "Spoon"
	item_path = /obj/item/spoon

/datum/job/cook
	title = "Cook"
	outfit = /datum/outfit/job/cook

/datum/outfit/job/cook
	uniform = /obj/item/clothing/under/overalls
	l_hand = /obj/item/spoon
