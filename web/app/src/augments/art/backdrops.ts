// What lies beneath each limb and marking, as the server draws it for a try-on.
import {
    cropped,
    type Drawing,
    type Facing,
    frameArea,
    type Pixels,
    placed,
    posed,
    TILE,
    tileArea,
} from '@likeness/preview';
import type { RegionMap } from '../../store/protocol.js';
import type { Limb, Zone } from './anatomy.js';
import { CLEAR, mapped } from './colors.js';
import { zoneAt } from './regions.js';
import { tileAt } from './sheet.js';

const COLUMNS: readonly Facing[] = ['south', 'north', 'east', 'west'];
const STRIPS = [
    ...['bare', 'exposed', 0, 1, 2],
    ...['Head', 'Chest', 'Left Arm', 'Right Arm', 'Left Leg', 'Right Leg'],
    ...['head', 'chest', 'l_arm', 'l_hand', 'r_arm', 'r_hand', 'l_leg', 'r_leg'],
];

/** What the page knows of the body in a drawing. */
export interface Scan {
    map: RegionMap;
    backdrops: Pixels;
    /** For a taur, whose height is drawn in: a drawing that has it as rows. */
    height?: Drawing;
}

/**
 * The bare limbs; red where a marking would show, green where hair or a part hangs in front and blue under clothes;
 * the character without one limb, or without each zone's marking of that index; or what is drawn over a zone.
 */
export function backdrop(
    scan: Scan,
    name: 'bare' | 'exposed' | Limb | number | Zone,
    facing: Facing,
): Pixels {
    return tileAt(scan.backdrops, COLUMNS.indexOf(facing) * TILE, STRIPS.indexOf(name) * TILE);
}

/** Gives a sprite whatever height is already drawn into the character. */
export function withHeight({ height }: Scan, sprite: Pixels): Pixels {
    if (!height) {
        return sprite;
    }
    const { left, top } = tileArea(height);
    return placed(posed(height, cropped(placed(sprite, left, top), frameArea(height))), -left, -top);
}

/** As much of some bare limbs as the rest of the body leaves in view. */
export function zonesAlone(scan: Scan, zones: readonly string[], facing: Facing): Pixels {
    return mapped(backdrop(scan, 'bare', facing), (color, x, y) =>
        zones.includes(zoneAt(scan.map, facing, x, y) ?? '') ? color : CLEAR,
    );
}
