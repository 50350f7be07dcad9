// tests/game/outpost, with its icons and a few more things to wear.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyOutpost, dmi, gameTest } from './spriter/outpost.js';

const MORE_CODE = `
/obj/item/clothing/head/plain
	worn_icon = 'icons/hats.dmi'
	slot_flags = ITEM_SLOT_HEAD
	abstract_type = /obj/item/clothing/head/plain

/obj/item/clothing/head/plain/tophat { name = "opera hat"; icon_state = "tophat" }
/obj/item/clothing/head/plain/bio_hood { name = "bio hood"; icon_state = "bio" }
/obj/item/clothing/head/plain/bio_hood/virology
/obj/item/clothing/head/cap/cowl { name = "Ceremonial Travelling Cowl (Greyscale)" }
/obj/item/spoon/flag/wand { name = "wand"; greyscale_colors = "#0000ff" }
/obj/item/spoon/flag/wand/rod { name = "rod" }
/datum/var/abstract_type
/datum/species/newt/mammal { name = "Anthromorph"; id = "mammal" }
/datum/controller/global_vars/New()
	..()
	species_list["mammal"] = /datum/species/newt/mammal

/datum/sprite_accessory/hair/quiff { name = "Quiff"; icon = 'icons/hair.dmi'; icon_state = "quiff" }
/datum/sprite_accessory/hair/typo { name = "Typo"; icon_state = "mopp" }
`;

export function writeGame(folder: string): void {
    const hats = dmi({ tophat: [[20, 20, 20], 12, 0, 8, 4], bio: [[255, 255, 255], 10, 0, 12, 3] });
    copyOutpost(folder, hats, MORE_CODE);
    writeFileSync(join(folder, 'icons/hair.dmi'), dmi({ quiff: [[255, 255, 255], 11, 2, 10, 3] }));
}

export const test = gameTest(writeGame);
