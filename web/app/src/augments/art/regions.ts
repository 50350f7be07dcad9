// Questions for the region map. Its points are measured from the tile's top left corner.
import {
    type Area,
    blank,
    type Drawing,
    type Facing,
    inkOf,
    type Pixels,
    type Point,
    TILE,
    tileArea,
} from '@likeness/preview';
import type { RegionMap } from '../../store/protocol.js';
import { isLeg, pairOf, type Zone } from './anatomy.js';
import { eachPixel, setPixel } from './colors.js';

type Regions = Pick<RegionMap, 'zones' | 'rows'>;

export function zoneAt({ zones, rows }: Regions, facing: Facing, x: number, y: number): string | null {
    const row = rows[facing][y] ?? '';
    return zones[Number(row[x + (row.length - TILE) / 2]) - 1] ?? null;
}

export function implantAt(map: RegionMap, facing: Facing, x: number, y: number): string | null {
    return map.augments && zoneAt(map.augments, facing, x, y);
}

/** The zone under a pixel of the drawing's frame. */
export function zoneUnder(map: RegionMap, drawing: Drawing, facing: Facing, pixel: Point): string | null {
    const tile = tileArea(drawing);
    return zoneAt(map, facing, pixel.x - tile.left, pixel.y - tile.top);
}

/** White where the map names one of the zones. */
export function maskOf(map: RegionMap, facing: Facing, zones: readonly string[]): Pixels {
    const mask = blank({ left: (TILE - map.width) / 2, top: 0, width: map.width, height: TILE });
    for (let y = 0; y < TILE; y++) {
        for (let x = mask.left; x < mask.left + mask.width; x++) {
            if (zones.includes(zoneAt(map, facing, x, y) ?? '')) {
                setPixel(mask, x, y, [255, 255, 255, 255]);
            }
        }
    }
    return mask;
}

export function boxOf(map: RegionMap, facing: Facing, zone: string): Area | null {
    return inkOf(maskOf(map, facing, [zone]));
}

/** The centre of the zone's pixel nearest to a place in its box, given in shares of the box. */
export function pointIn(map: RegionMap, facing: Facing, zone: string, share: Point): Point | null {
    const mask = maskOf(map, facing, [zone]);
    const box = inkOf(mask);
    let nearest: Point | null = null;
    let least = Number.POSITIVE_INFINITY;
    if (box) {
        const aim = { x: box.left + share.x * box.width, y: box.top + share.y * box.height };
        eachPixel(mask, (_, x, y) => {
            const distance = Math.hypot(x + 0.5 - aim.x, y + 0.5 - aim.y);
            if (distance < least) {
                [nearest, least] = [{ x: x + 0.5, y: y + 0.5 }, distance];
            }
        });
    }
    return nearest;
}

const MIDDLE: Point = { x: 0.5, y: 0.5 };

/** Where a zone's trace lands: on it, on its pair if it is hidden, or on a taur's body. Null if it is missing. */
export function landing(map: RegionMap, facing: Facing, zone: Zone, share = MIDDLE): Point | null {
    if (!map.zones.includes(zone)) {
        return isLeg(zone) ? pointIn(map, facing, 'taur', share) : null;
    }
    return pointIn(map, facing, zone, share) ?? pointIn(map, facing, pairOf(zone), share);
}
