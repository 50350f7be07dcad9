// The renderer's colour arithmetic, rounding as src/pixel/kernels_template.h does.
import { blank, offsetOf, type Pixels } from '@likeness/preview';
import { rgbOf } from '../../widgets/color.js';

type Rgba = [red: number, green: number, blue: number, alpha: number];

export const CLEAR: Rgba = [0, 0, 0, 0];

export function pixelAt(pixels: Pixels, x: number, y: number): Rgba {
    const at = offsetOf(pixels, x, y);
    const { data } = pixels;
    return at < 0 ? CLEAR : [data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0, data[at + 3] ?? 0];
}

export function setPixel(pixels: Pixels, x: number, y: number, color: Rgba): void {
    const at = offsetOf(pixels, x, y);
    if (at >= 0) {
        pixels.data.set(color, at);
    }
}

/** Visits the pixels that are not clear. */
export function eachPixel(pixels: Pixels, visit: (color: Rgba, x: number, y: number) => void): void {
    const { left, top, width, data } = pixels;
    for (let i = 0; 4 * i < data.length; i++) {
        if (data[4 * i + 3]) {
            const [x, y] = [left + (i % width), top + Math.floor(i / width)];
            visit(pixelAt(pixels, x, y), x, y);
        }
    }
}

export function mapped(pixels: Pixels, change: (color: Rgba, x: number, y: number) => Rgba): Pixels {
    const copy = blank(pixels);
    eachPixel(pixels, (color, x, y) => setPixel(copy, x, y, change(color, x, y)));
    return copy;
}

const times = (a: number, b: number) => Math.round((a * b) / 255);

export function tinted(pixels: Pixels, color: string): Pixels {
    const tint = rgbOf(color);
    return mapped(pixels, ([r, g, b, a]) => [times(r, tint[0]), times(g, tint[1]), times(b, tint[2]), a]);
}

export function faded(pixels: Pixels, opacity: number): Pixels {
    return mapped(pixels, ([r, g, b, a]) => [r, g, b, a * opacity]);
}

/** Packed art: its red, green and blue are the shades of three colours. */
export function unpacked(pixels: Pixels, colors: readonly string[]): Pixels {
    const rows = colors.map(rgbOf);
    return mapped(pixels, (packed) => {
        const level = (channel: number) =>
            Math.round(rows.reduce((sum, row, i) => sum + (packed[i] ?? 0) * (row[channel] ?? 0), 0) / 255);
        return [level(0), level(1), level(2), packed[3]];
    });
}

export function over(top: Rgba, under: Rgba): Rgba {
    if (top[3] === 255 || under[3] === 0) {
        return top;
    }
    const alpha = top[3] + times(under[3], 255 - top[3]);
    const level = (i: 0 | 1 | 2) =>
        Math.round(((times(top[i], top[3]) + times(times(under[i], under[3]), 255 - top[3])) * 255) / alpha);
    return [level(0), level(1), level(2), alpha];
}

/** Draws each source over the target, in turn. */
export function layOver(target: Pixels, ...sources: (Pixels | null | undefined)[]): Pixels {
    for (const source of sources) {
        if (source) {
            eachPixel(source, (color, x, y) => setPixel(target, x, y, over(color, pixelAt(target, x, y))));
        }
    }
    return target;
}
