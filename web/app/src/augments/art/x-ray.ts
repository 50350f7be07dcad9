import type { Point, Retouch } from '@likeness/preview';
import type { Zone } from './anatomy.js';
import { backdrop, type Scan } from './backdrops.js';
import { CLEAR, eachPixel, pixelAt, setPixel } from './colors.js';
import { boxOf, implantAt, landing, zoneAt } from './regions.js';
import { onTile } from './try-on.js';

export interface Site {
    zone: Zone;
    /** Where it is in the zone's box. */
    share: Point;
}

/** Shows the bare body as light, with a spine and ribs, its visible implants, and a spark at each site. */
export function xRay(scan: Scan, sites: readonly Site[]): Retouch {
    const { map } = scan;
    return (source) => {
        const { facing } = source;
        const { picture, glow } = onTile(source);
        const bare = backdrop(scan, 'bare', facing);
        const chest = boxOf(map, facing, 'chest');
        const isProfile = facing === 'east' || facing === 'west';
        const isBone = (x: number, y: number) => {
            if (!chest || zoneAt(map, facing, x, y) !== 'chest') {
                return false;
            }
            const row = y - chest.top;
            const isSpine = !isProfile && x === chest.left + (chest.width >> 1);
            return isSpine || (row % 2 === 0 && row > 1 && row < 0.6 * chest.height);
        };
        eachPixel(picture, (color, x, y) => {
            if (implantAt(map, facing, x, y)) {
                setPixel(glow, x, y, [0, 255, 0, 255]);
                return;
            }
            const zone = zoneAt(map, facing, x, y);
            const [red, green, blue] = zone === 'taur' ? color : pixelAt(bare, x, y);
            const isEdge = [-1, 1].some(
                (by) => zoneAt(map, facing, x + by, y) !== zone || !zoneAt(map, facing, x, y + by),
            );
            const density = (isEdge ? 150 : isBone(x, y) ? 130 : 36) + (red + green + blue) / 16;
            setPixel(picture, x, y, zone ? [120, 210, 255, density] : CLEAR);
            setPixel(glow, x, y, zone ? [0, 255, 0, 255] : CLEAR);
        });
        for (const { zone, share } of sites) {
            const spot = landing(map, facing, zone, share);
            const [x, y] = [Math.floor(spot?.x ?? 0), Math.floor(spot?.y ?? 0)];
            if (spot && !implantAt(map, facing, x, y)) {
                setPixel(picture, x, y, [255, 190, 80, 255]);
                setPixel(glow, x, y, [255, 0, 0, 255]);
            }
        }
    };
}
