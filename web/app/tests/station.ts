// tests/game/station as a fork in Nova's manner, with icons and a few more items.
import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Block, type Color, dmi, gameTest } from './spriter/outpost.js';

const WHITE: Color = [255, 255, 255];
const HEAD: Block = [WHITE, 12, 4, 8, 8];
const CHEST: Block = [WHITE, 11, 12, 10, 10];
const L_ARM: Block = [WHITE, 21, 12, 3, 8];
const L_LEG: Block = [WHITE, 16, 22, 4, 10];
const R_LEG: Block = [WHITE, 12, 22, 4, 10];
const TAIL: Block = [WHITE, 4, 20, 7, 3];
const HAT: Block = [WHITE, 10, 0, 12, 3];
const CLOTH: Block = [[0x12, 0x34, 0x56], 11, 14, 10, 12];
const TILE: Block = [WHITE, 0, 0, 32, 32];

const ICONS: Record<string, Record<string, Block>> = {
    limbs: {
        person_head: HEAD,
        newt_head: HEAD,
        person_chest_m: CHEST,
        person_chest_f: CHEST,
        person_l_arm: L_ARM,
        person_r_arm: [WHITE, 8, 12, 3, 8],
        person_l_hand: [WHITE, 21, 20, 3, 2],
        person_r_hand: [WHITE, 8, 20, 3, 2],
        person_l_leg: L_LEG,
        person_r_leg: R_LEG,
        bent_l_leg: L_LEG,
        bent_r_leg: R_LEG,
        robot_l_arm: [[120, 130, 140], 21, 12, 3, 8],
    },
    brass: { robot_l_arm: [[200, 160, 40], 21, 12, 3, 8] },
    face: { eyes_l: [WHITE, 17, 8, 1, 1], eyes_r: [WHITE, 14, 8, 1, 1], mop: [WHITE, 11, 6, 10, 3] },
    parts: {
        m_rudder_long_BEHIND: TAIL,
        m_rudder_stub_BEHIND: TAIL,
        m_gill_pink_ADJ: [WHITE, 10, 9, 2, 2],
        m_ipc_antenna_whip_ADJ: [WHITE, 19, 0, 1, 4],
        m_head_acc_bow_ADJ: [WHITE, 12, 2, 3, 2],
        m_taur_crab_ADJ_primary: [WHITE, 6, 22, 20, 10],
        bib_chest_m: [WHITE, 13, 12, 6, 4],
        bib_chest_f: [WHITE, 13, 12, 6, 4],
    },
    uniforms: { overalls: CLOTH, smock: CLOTH, shorts: [WHITE, 11, 20, 10, 4] },
    uniforms_bent: { overalls: CLOTH },
    hats: { tophat: [[20, 20, 20], 12, 0, 8, 4], bio: HAT },
    'mob/clothing/under/masking_helpers': { female_full: TILE, female_top: TILE, digi_leg_mask: TILE },
    templates: { cloth: HAT },
    left: { spoon: [[180, 180, 180], 24, 16, 2, 6] },
    right: { spoon: [[180, 180, 180], 6, 16, 2, 6] },
};

const MORE_CODE = `
/obj/item/clothing/head/plain
	abstract_type = /obj/item/clothing/head/plain
	worn_icon = 'icons/hats.dmi'
	slot_flags = ITEM_SLOT_HEAD

/obj/item/clothing/head/plain/tophat { name = "opera hat"; icon_state = "tophat" }
/obj/item/clothing/head/plain/bio_hood { name = "bio hood"; icon_state = "bio" }
/obj/item/clothing/head/plain/bio_hood/virology

/obj/item/clothing/head/hood/cowl
	name = "Ceremonial Travelling Cowl (Greyscale)"

/obj/item/wand
	name = "wand"
	inhand_icon_state = "hood"
	greyscale_config_inhand_left = /datum/greyscale_config/hood
	greyscale_config_inhand_right = /datum/greyscale_config/hood
	greyscale_colors = "#00f"

/obj/item/wand/rod/name = "rod"

/datum/species/newt/mammal { name = "Anthromorph"; id = "mammal" }

/datum/sprite_accessory/antenna/whip
	name = "Whip"
	key = "ipc_antenna"
	icon = 'icons/parts.dmi'
	icon_state = "whip"
	relevent_layers = list(BODY_ADJ_LAYER)

/datum/sprite_accessory/head_accessory/bow
	name = "Bow"
	key = "head_acc"
	icon = 'icons/parts.dmi'
	icon_state = "bow"
	relevent_layers = list(BODY_ADJ_LAYER)
`;

export function writeStation(folder: string): void {
    cpSync(new URL('../../../tests/game/station', import.meta.url), folder, { recursive: true });
    const project = join(folder, 'station.dme');
    writeFileSync(project, `#define THREE_COLOUR_FORK\n${readFileSync(project)}`);
    appendFileSync(join(folder, 'code/fork.dm'), MORE_CODE);
    for (const [name, states] of Object.entries(ICONS)) {
        const file = join(folder, 'icons', `${name}.dmi`);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, dmi(states));
    }
}

export const test = gameTest(writeStation);
