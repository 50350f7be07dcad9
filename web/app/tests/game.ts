// tests/game/outpost, with its icons and a few more things to wear.
import { copyOutpost, dmi, gameTest } from './spriter/outpost.js';

const MORE_CODE = `
/obj/item/clothing/head/plain
	worn_icon = 'icons/hats.dmi'
	slot_flags = ITEM_SLOT_HEAD
	abstract_type = /obj/item/clothing/head/plain

/obj/item/clothing/head/plain/tophat { name = "opera hat"; icon_state = "tophat" }
/obj/item/clothing/head/plain/bio_hood { name = "bio hood"; icon_state = "bio" }
/obj/item/clothing/head/plain/bio_hood/virology
/obj/item/clothing/head/hood/cowl { name = "Ceremonial Travelling Cowl (Greyscale)" }
/obj/item/spoon/flag/wand { name = "wand"; greyscale_colors = "#0000ff" }
/obj/item/spoon/flag/wand/rod { name = "rod" }
/datum/var/abstract_type
/datum/species/newt/mammal { name = "Anthromorph"; id = "mammal" }
/datum/sprite_accessory/hair/typo { name = "Typo"; icon_state = "mopp" }
`;

export function writeGame(folder: string): void {
    const hats = dmi({ tophat: [[20, 20, 20], 12, 0, 8, 4], bio: [[255, 255, 255], 10, 0, 12, 3] });
    copyOutpost(folder, hats, MORE_CODE);
}

export const test = gameTest(writeGame);
