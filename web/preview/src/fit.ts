// How large the character is in its box, where it stands, and how far it pans.
import { FACINGS, TILE } from './drawing.js';
import { frameAt, type LoadedDrawing } from './facing.js';
import { clamp, corners, enclosing, type Point, type Size, TIE } from './geometry.js';
import { inkOf } from './pixels.js';
import { sizedPoint, tileArea, withRows } from './pose.js';

/** What a character covers, in its own pixels: rightwards from the tile's centre, and up from its floor. */
export interface Extent {
    left: number;
    right: number;
    top: number;
    bottom: number;
}

const BARE_TILE: Extent = { left: -TILE / 2, right: TILE / 2, top: TILE, bottom: 0 };

export const PLINTH_HEIGHT = 32;
const CHAMBER_MAX_SCALE = 8;

/** Of all four facings, so that a turn never changes the fit. */
export function extentOf(loaded: LoadedDrawing | null): Extent {
    if (!loaded) {
        return BARE_TILE;
    }
    const { drawing } = loaded;
    const inks = FACINGS.flatMap((to) => inkOf(withRows(drawing, frameAt(loaded, drawing.frames[to]))) ?? []);
    if (inks.length === 0) {
        return BARE_TILE;
    }
    const ink = enclosing(inks.flatMap(corners));
    const sized = enclosing(corners(ink).map((corner) => sizedPoint(drawing, corner)));
    const tile = tileArea(drawing);
    const left = sized.left - tile.left - TILE / 2;
    const top = tile.top + TILE - sized.top;
    return { left, right: left + sized.width, top, bottom: top - sized.height };
}

export interface Box extends Size {
    /** Device pixels to a CSS pixel. */
    density: number;
}

export interface Placement {
    /** The whole-number zoom. */
    level: number;
    /** CSS pixels to a drawing's pixel: the level, rounded down to whole device pixels. */
    scale: number;
    /** The middle of the tile's bottom edge, unpanned. */
    feet: Point;
}

export interface Layout extends Placement {
    box: Box;
    /** As it is before any zoom. */
    fitted: Placement;
    /** The pan's limits, in the drawing's pixels, rightwards and downwards. */
    leastPan: Point;
    mostPan: Point;
}

export interface FitOptions {
    maxScale?: number;
    /** Levels above the fit, or below it. */
    zoom?: number;
    /** Stands the feet on a plinth at the bottom of the box, instead of centring the body. */
    onPlinth?: boolean;
}

function timesInto(room: number, length: number): number {
    return Math.floor(room / length + TIE);
}

export function toDevicePixel(length: number, { density }: Box): number {
    return Math.round(length * density) / density;
}

export function clampLevel(level: number, fit: number): number {
    return clamp(level, 1, 2 * fit);
}

export function layOut(extent: Extent, box: Box, { maxScale, zoom = 0, onPlinth }: FitOptions = {}): Layout {
    const { width, height, density } = box;
    const reach = Math.max(0, -extent.left, extent.right);
    const top = Math.max(0, extent.top);
    const bottom = Math.min(0, extent.bottom);
    const cap = maxScale ?? (onPlinth ? CHAMBER_MAX_SCALE : timesInto(Math.min(width, height), TILE));
    const upright = onPlinth
        ? timesInto(height - PLINTH_HEIGHT, Math.max(TILE / 2, top))
        : timesInto(height, top - bottom);
    const fit = Math.max(1, Math.min(Math.floor(cap), timesInto(width, 2 * reach), upright));

    const place = (level: number): Placement => {
        const scale = Math.floor(level * density + TIE) / density;
        const floor = onPlinth ? height - PLINTH_HEIGHT : (height + (top + bottom) * scale) / 2;
        return { level, scale, feet: { x: toDevicePixel(width / 2, box), y: toDevicePixel(floor, box) } };
    };
    const placement = place(clampLevel(fit + zoom, fit));
    const middle = (placement.feet.y - height / 2) / placement.scale;
    return {
        ...placement,
        box,
        fitted: place(fit),
        leastPan: { x: Math.min(0, -extent.right), y: Math.min(0, extent.bottom - middle) },
        mostPan: { x: Math.max(0, -extent.left), y: Math.max(0, extent.top - middle) },
    };
}

export function clampPan({ x, y }: Point, { leastPan, mostPan }: Layout): Point {
    return { x: clamp(x, leastPan.x, mostPan.x), y: clamp(y, leastPan.y, mostPan.y) };
}
