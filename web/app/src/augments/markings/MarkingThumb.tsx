import { cropped, type Facing, inkOf, PixelCanvas, type Pixels } from '@likeness/preview';
import { useMemo } from 'react';
import { Icon } from '../../widgets/index.js';
import type { Zone } from '../art/anatomy.js';
import { backdrop, type Scan, withHeight, zonesAlone } from '../art/backdrops.js';
import { eachPixel, faded, layOver, mapped, tinted } from '../art/colors.js';
import { type Sheet, spriteOf, TILE_AREA } from '../art/sheet.js';

/** A thumbnail's side on the screen. A small limb is enlarged more to fill it. */
const SIDE = 60;
const SCALES = [6, 5, 4, 3];
const REST_OF_BODY_OPACITY = 0.2;
const FACINGS_BY_PREFERENCE: readonly Facing[] = ['south', 'north', 'east', 'west'];

/** A sheet has only the default colour, so its shades are taken from that. */
function repainted(sprite: Pixels, color: string): Pixels {
    let brightest = 1;
    eachPixel(sprite, ([red, green, blue]) => {
        brightest = Math.max(brightest, red, green, blue);
    });
    const shades = mapped(sprite, ([red, green, blue, alpha]) => {
        const shade = (255 * Math.max(red, green, blue)) / brightest;
        return [shade, shade, shade, alpha];
    });
    return tinted(shades, color);
}

/** The marking on this body's own limb, from the first side on which it shows. */
function draw(scan: Scan, sheet: Sheet, zone: Zone, id: string, color: string | undefined): Pixels | null {
    for (const facing of FACINGS_BY_PREFERENCE) {
        const sprite = spriteOf(sheet, `${id}-${facing}`);
        if (sprite && inkOf(sprite)) {
            const marking = withHeight(scan, color ? repainted(sprite, color) : sprite);
            const limb = layOver(zonesAlone(scan, [zone], facing), marking);
            const { left, top, width, height } = inkOf(limb) ?? TILE_AREA;
            const body = layOver(faded(backdrop(scan, 'bare', facing), REST_OF_BODY_OPACITY), limb);
            const side = SIDE / (SCALES.find((scale) => scale * Math.max(width, height) <= SIDE - 6) ?? 2);
            return cropped(body, {
                left: left + ((width - side) >> 1),
                top: top + ((height - side) >> 1),
                width: side,
                height: side,
            });
        }
    }
    return null;
}

export interface MarkingThumbProps {
    scan: Scan | null;
    sheet: Sheet | null;
    zone: Zone;
    id: string;
    color?: string;
}

export function MarkingThumb({ scan, sheet, zone, id, color }: MarkingThumbProps) {
    const pixels = useMemo(
        () => scan && sheet && draw(scan, sheet, zone, id, color),
        [scan, sheet, zone, id, color],
    );
    if (!pixels) {
        return scan && sheet && <Icon name="none" />;
    }
    return <PixelCanvas pixels={pixels} scale={SIDE / pixels.width} className="marking-thumb" />;
}
