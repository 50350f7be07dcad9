import { type Area, cropped, loadPixels, type Pixels, placed, TILE } from '@likeness/preview';
import { requestJson } from '../../store/http.js';

export const TILE_AREA: Area = { left: 0, top: 0, width: TILE, height: TILE };

export interface Sheet {
    /** Its address, which names its content. */
    key: string;
    pixels: Pixels;
    index: ReadonlyMap<string, readonly [left: number, top: number]>;
}

export async function loadSheet(png: string, json: string): Promise<Sheet> {
    const [pixels, index] = await Promise.all([loadPixels(png), requestJson<object>(json)]);
    return { key: png, pixels, index: new Map(Object.entries(index)) };
}

export function tileAt(pixels: Pixels, left: number, top: number): Pixels {
    return cropped(placed(pixels, -left, -top), TILE_AREA);
}

export function spriteOf(sheet: Sheet | null, name: string): Pixels | null {
    const place = sheet?.index.get(name);
    return sheet && place ? tileAt(sheet.pixels, ...place) : null;
}
