import { readFileSync } from 'node:fs';
import type { Look } from '../../testing/likeness.js';

const KEEP_TOGETHER = 32;
const PIXEL_SCALE = 512;

interface Height {
    id: string;
    maps?: { icon: string; state: string; size?: number }[];
}

export const HEIGHTS: Height[] = JSON.parse(
    readFileSync(new URL('../../../wardrobe/rules.json', import.meta.url), 'utf8'),
).heights;

function sprite(file: string, state: string, vars: Look = {}): Look {
    return { icon: `builtin/${file}.dmi`, icon_state: state, ...vars };
}

function mask(of: Look, red: number, green: number): Look {
    return { ...of, plane: 13, color: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, red, green, 0, 0] };
}

export function posedLook(overlays: Look[], height = 'medium', size = 1): Look {
    const maps = HEIGHTS.find(({ id }) => id === height)?.maps ?? [];
    return {
        appearance_flags: KEEP_TOGETHER | PIXEL_SCALE,
        transform: [size, 0, 0, 0, size, 16 * (size - 1)],
        filters: maps.map((map) => ({
            type: 'displace',
            icon: `builtin/${map.icon}`,
            icon_state: map.state,
            size: map.size ?? 1,
        })),
        overlays,
    };
}

const BODY = ['r_leg', 'l_leg', 'chest_m', 'head_m', 'r_arm', 'l_arm', 'r_hand', 'l_hand'].map((part) =>
    sprite('body', `${part}_1`, { color: '#d9ae96' }),
);
const STAFF = sprite('held_tall', 'staff_r_hand');
const HALO = sprite('wear_tall_hats', 'halo_1', { color: '#ffd858' });
const CIRCUITS = ['chest_m', 'r_arm', 'l_arm'].map((part) =>
    sprite('markings', `circuit_${part}_1`, { color: '#30e0ff' }),
);
const STRIPES = sprite('markings', 'stripes_r_leg_1', { color: '#ff40a0' });
const SLEEVE = sprite('wear_sleeves', 'sleeve_l_arm_1', { color: '#4060b0' });

/** Lopsided, taller than a tile, and translucent in part. */
export const STILL = [...BODY, ...CIRCUITS, STRIPES, { ...SLEEVE, alpha: 140, pixel_x: 2 }, STAFF];

/** Two regions that keep their own time: a halo with steps of 700 ms, and a screen with steps of 200. */
export const MOVING = [...BODY, { ...HALO, pixel_y: 3 }, sprite('screens', 'wave_1', { color: '#40ff80' })];

/** What blooms, what only glows, and a sleeve that blocks. */
export const GLOWING = [
    ...BODY,
    ...[...CIRCUITS, HALO].flatMap((part) => [part, mask(part, 1, 0)]),
    STRIPES,
    mask(STRIPES, 0, 1),
    SLEEVE,
    mask(SLEEVE, 0, 0),
];

/** Fills columns 8 to 23 and rows 2 to 31 of the tile. */
export const BLOCK = [
    sprite('backgrounds', 'white', { appearance_flags: PIXEL_SCALE, transform: [0.5, 0, 0, 0, 30 / 32, -1] }),
];
