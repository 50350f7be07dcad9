// A look's layers, as /api/fitting/layers lists them.
import {
    type Drawing,
    drawFacing,
    inkOf,
    type LoadedDrawing,
    loadDrawing,
    offsetOf,
    type Pixels,
    placed,
    type Spot,
    tileArea,
    type View,
} from '@likeness/preview';
import type { Trial } from './spriter-state.js';

export interface Layer {
    key: string;
    kind: string;
    /** Null for a state that is tried on. */
    id: string | null;
    name: string;
    source: string | null;
    slot: string | null;
    zone: string | null;
    role: 'glow' | 'gradient' | 'far' | null;
    icon: string;
    state: string;
    color: string | number[] | null;
    layer: number;
    drawing: Drawing;
    loaded: LoadedDrawing;
}

export interface Inspection {
    /** From the top down. */
    layers: Layer[];
    warnings: string[];
}

export async function readInspection(response: Response): Promise<Inspection> {
    const { layers, warnings }: Inspection = await response.json();
    const loading = layers.map(async (layer) => ({ ...layer, loaded: await loadDrawing(layer.drawing) }));
    return { layers: (await Promise.all(loading)).reverse(), warnings: [...new Set(warnings)] };
}

const ZONE_SIDES: Record<string, string> = { l_: 'left ', r_: 'right ' };
const ROLES = { glow: 'glow mask', gradient: 'gradient', far: 'far side' };

/** Such as "Lizard, left leg, far side". */
export function titleOf({ name, slot, zone, role }: Layer): string {
    const limb = slot ? undefined : zone?.replace(/^[lr]_/, (side) => ZONE_SIDES[side] ?? side);
    return [name || 'Unnamed', limb, role && ROLES[role]].filter(Boolean).join(', ');
}

/** A greyscale config's path: the config, its template, and the colours that it is drawn in. */
const GREYSCALE = /^(.+?\.json)\|([^|]+?\.dmi)(?:\|.*?)?((?:#[\da-f]+)*)$/i;

export function fileOf({ id, icon, slot }: Layer, trials: readonly Trial[]): string {
    const tried = id === null ? trials.find((trial) => trial.slot === slot) : undefined;
    return tried?.fileName ?? GREYSCALE.exec(icon)?.[2] ?? icon;
}

export function configOf({ icon }: Layer): string | undefined {
    return GREYSCALE.exec(icon)?.[1];
}

/** Its tint, or those of its greyscale config. A matrix has none. */
export function colorsOf({ icon, color }: Layer): string[] {
    const given = GREYSCALE.exec(icon)?.[3]?.match(/#[^#]+/g) ?? [];
    return typeof color === 'string' ? [...given, color] : given;
}

export function describeColor(layer: Layer, isInFull: boolean): string {
    const colors = colorsOf(layer);
    if (Array.isArray(layer.color)) {
        return isInFull ? layer.color.map((number) => +number.toFixed(2)).join(' ') : 'matrix';
    }
    return colors.length > 1 && !isInFull ? `${colors.length} colours` : colors.join(' ') || 'untinted';
}

/** The layer alone, where it lies in the view's frame. */
function pixelsIn({ drawing, facing }: View, { loaded }: Layer): Pixels {
    const { picture } = drawFacing(loaded, facing);
    const [ours, theirs] = [tileArea(loaded.drawing), tileArea(drawing)];
    return placed(picture, picture.left + theirs.left - ours.left, picture.top + theirs.top - ours.top);
}

function isInked(pixels: Pixels, x: number, y: number): boolean {
    const offset = offsetOf(pixels, x, y);
    return offset >= 0 && pixels.data[offset + 3] !== 0;
}

/** Those that have a pixel there, from the top down. */
export function layersAt(layers: readonly Layer[], { point, view }: Spot): Layer[] {
    const x = Math.floor((point.x - view.origin.x) / view.scale);
    const y = Math.floor((point.y - view.origin.y) / view.scale);
    return layers.filter((layer) => isInked(pixelsIn(view, layer), x, y));
}

/** An SVG path round the layer's pixels, in the frame's pixels. */
export function outlineOf(view: View, layer: Layer): string {
    const pixels = pixelsIn(view, layer);
    const { left, top, width, height } = inkOf(pixels) ?? { left: 0, top: 0, width: 0, height: 0 };
    let path = '';
    for (let y = top; y <= top + height; y++) {
        for (let x = left; x <= left + width; x++) {
            const here = isInked(pixels, x, y);
            path += here === isInked(pixels, x, y - 1) ? '' : `M${x} ${y}h1`;
            path += here === isInked(pixels, x - 1, y) ? '' : `M${x} ${y}v1`;
        }
    }
    return path;
}
