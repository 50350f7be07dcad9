// tests/game/outpost, with its icons and a few more things to wear.
import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { likeness } from '../../testing/likeness.js';
import { dmi, gameTest } from './spriter/outpost.js';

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
    cpSync(new URL('../../../tests/game/outpost', import.meta.url), folder, { recursive: true });
    likeness(['wardrobe', 'build', join(folder, 'art'), '-o', join(folder, 'icons')]);
    writeFileSync(
        join(folder, 'icons/hats.dmi'),
        dmi({ tophat: [[20, 20, 20], 12, 0, 8, 4], bio: [[255, 255, 255], 10, 0, 12, 3] }),
    );
    writeFileSync(join(folder, 'code/more.dm'), MORE_CODE);
    appendFileSync(join(folder, 'outpost.dme'), '#include "code/more.dm"\n');
}

export const test = gameTest(writeGame);
