// Retouches for the preview. They edit a facing before its height, size and light, so all three apply to them.
import { type FacingSource, type Pixels, placed, type Retouch, TILE, tileArea } from '@likeness/preview';
import { LIMB_ZONES, type Limb, limbOf, type Zone } from './anatomy.js';
import { backdrop, type Scan, withHeight } from './backdrops.js';
import { CLEAR, eachPixel, faded, layOver, mapped, over, pixelAt, setPixel } from './colors.js';
import { type LimbLook, type LimbSources, limbArt } from './limbs.js';
import { implantAt, maskOf, zoneAt } from './regions.js';
import { type Sheet, spriteOf } from './sheet.js';

/** How strongly a tried marking shows through whatever would cover it. */
const COVERED_OPACITY = 0.45;
/** How the backdrops mark the eyes. */
const EYES_GREEN = 128;

/** The same pictures, measured from the tile. */
export function onTile({ drawing, picture, glow }: FacingSource): { picture: Pixels; glow: Pixels } {
    const { left, top } = tileArea(drawing);
    return { picture: placed(picture, -left, -top), glow: placed(glow, -left, -top) };
}

export interface LimbTrial {
    limb: Limb;
    look: LimbLook;
    /** It changes more than the limb's own pixels, as a head that has no hair does. */
    reachesOut?: boolean;
}

export function tryLimb(scan: Scan, sources: LimbSources, { limb, look, reachesOut }: LimbTrial): Retouch {
    const { map } = scan;
    return (source) => {
        const { facing } = source;
        const arts = limbArt(sources, look, limb, facing);
        if (!arts) {
            return;
        }
        const { picture, glow } = onTile(source);
        const beneath = backdrop(scan, limb, facing);
        const exposed = backdrop(scan, 'exposed', facing);
        // Implants stay on top, and eyes on a head that has them. So do hair and tails, but they would hide a head.
        const isKept = (x: number, y: number) => {
            const [, green] = pixelAt(exposed, x, y);
            const isOver = limb === 'Head' ? green === EYES_GREEN && !reachesOut : green === 255;
            return look.art && (isOver || implantAt(map, facing, x, y));
        };
        const reveal = (x: number, y: number) => {
            if (!isKept(x, y)) {
                setPixel(picture, x, y, pixelAt(beneath, x, y));
                setPixel(glow, x, y, CLEAR);
            }
        };
        eachPixel(maskOf(map, facing, LIMB_ZONES[limb]), (_, x, y) => reveal(x, y));
        for (let i = 0; reachesOut && i < TILE * TILE; i++) {
            const [x, y] = [i % TILE, Math.floor(i / TILE)];
            if (pixelAt(picture, x, y).join() !== pixelAt(beneath, x, y).join()) {
                reveal(x, y);
            }
        }
        for (const art of arts) {
            const inFront = backdrop(scan, art.zone, facing);
            const shown = (sprite: Pixels) =>
                mapped(withHeight(scan, sprite), (color, x, y) => {
                    const isHidden = pixelAt(inFront, x, y)[3] && limbOf(zoneAt(map, facing, x, y)) !== limb;
                    return isHidden || isKept(x, y) ? CLEAR : color;
                });
            layOver(picture, shown(art.picture));
            layOver(glow, shown(art.glow));
        }
    };
}

export interface MarkingTrial {
    zone: Zone;
    id: string;
    /** The index of the marking whose place it takes, if it does. */
    replaces: number | undefined;
    /** The markings that stay over it. */
    above: readonly string[];
    glows: boolean;
}

export function tryMarking(scan: Scan, sheet: Sheet, trial: MarkingTrial): Retouch {
    const { map } = scan;
    return (source) => {
        const { facing } = source;
        const { picture, glow } = onTile(source);
        const art = (id: string) => {
            const sprite = spriteOf(sheet, `${id}-${facing}`);
            return sprite ? [withHeight(scan, sprite)] : [];
        };
        const exposed = backdrop(scan, 'exposed', facing);
        const inFront = backdrop(scan, trial.zone, facing);
        const above = trial.above.flatMap(art);
        const isTopmost = (x: number, y: number) => above.every((other) => pixelAt(other, x, y)[3] < 255);
        if (trial.replaces !== undefined) {
            const without = backdrop(scan, trial.replaces, facing);
            eachPixel(maskOf(map, facing, [trial.zone]), (_, x, y) => {
                if (
                    pixelAt(exposed, x, y)[0] &&
                    pixelAt(picture, x, y).join() !== pixelAt(without, x, y).join()
                ) {
                    setPixel(picture, x, y, pixelAt(without, x, y));
                    setPixel(glow, x, y, CLEAR);
                }
            });
        }
        for (const sprite of art(trial.id)) {
            const ghost = faded(sprite, COVERED_OPACITY);
            eachPixel(sprite, (color, x, y) => {
                const [light, green, , alpha] = pixelAt(exposed, x, y);
                if (pixelAt(inFront, x, y)[3] || green === EYES_GREEN || !isTopmost(x, y)) {
                    return;
                }
                const isCovered = alpha > 0 && light < 128;
                setPixel(
                    picture,
                    x,
                    y,
                    over(isCovered ? pixelAt(ghost, x, y) : color, pixelAt(picture, x, y)),
                );
                if (!isCovered) {
                    setPixel(glow, x, y, over([trial.glows ? 255 : 0, 0, 0, color[3]], pixelAt(glow, x, y)));
                }
            });
        }
    };
}
