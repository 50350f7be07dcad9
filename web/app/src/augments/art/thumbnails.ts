// The finish picker's tiles.
import { type Area, cropped, inkOf, type Pixels } from '@likeness/preview';
import type { Limb } from './anatomy.js';
import { flattened, isWaiting, type LimbLook, type LimbSources, limbArt, silhouette } from './limbs.js';

export const THUMB_SCALE = 4;
export const MOST_KEPT = 256;
const WIDTH = 15;
const HEIGHT = 16;
const WAITING_ALPHA = 48;

const CORNERS: Record<Limb, [left: number, top: number]> = {
    Head: [8, 0],
    Chest: [8, 9],
    'Right Arm': [1, 9],
    'Left Arm': [15, 9],
    'Right Leg': [5, 17],
    'Left Leg': [11, 17],
};

/** The area of the tile that holds a limb, facing south, in any style. */
export function cropOf(limb: Limb): Area {
    const [left, top] = CORNERS[limb];
    return { left, top, width: WIDTH, height: HEIGHT };
}

export interface Thumbnail {
    pixels: Pixels;
    /** It is the silhouette, which stands in until the sheet comes. */
    isWaiting: boolean;
}

function draw(sources: LimbSources, look: LimbLook, limb: Limb): Thumbnail | null {
    const waits = isWaiting(sources, look);
    const arts = limbArt(sources, look, limb, 'south');
    const whole = arts?.length
        ? flattened(arts, 'picture')
        : waits && silhouette(sources, 'south', WAITING_ALPHA);
    return whole && inkOf(whole) ? { pixels: cropped(whole, cropOf(limb)), isWaiting: waits } : null;
}

/** Draws each once, and keeps those used last. */
export class Thumbnails {
    readonly #kept = new Map<string, Thumbnail | null>();

    /** Null if the look has no such limb, or no pixel of it. */
    get(sources: LimbSources, look: LimbLook, limb: Limb): Thumbnail | null {
        const sheets = [sources.paint?.key, look.art && sources[look.art.sheet]?.key];
        const key = JSON.stringify([look, limb, sheets, sources.bodyColors, sources.traits]);
        const kept = this.#kept.get(key);
        const thumbnail = kept === undefined ? draw(sources, look, limb) : kept;
        this.#kept.delete(key);
        this.#kept.set(key, thumbnail);
        if (this.#kept.size > MOST_KEPT) {
            this.#kept.delete(this.#kept.keys().next().value as string);
        }
        return thumbnail;
    }
}
