import { offsetOf, type Pixels } from '@likeness/preview';
import { PNG } from 'pngjs';

export function decodePng(png: Buffer): Pixels {
    const { width, height, data } = PNG.sync.read(png);
    return { left: 0, top: 0, width, height, data: new Uint8ClampedArray(data) };
}

export function colorAt(pixels: Pixels, left: number, top: number): number[] {
    const at = offsetOf(pixels, left, top);
    return at < 0 ? [0, 0, 0, 0] : [...pixels.data.subarray(at, at + 4)];
}

/** A canvas keeps no more of a translucent pixel than this. */
function premultiplied([red = 0, green = 0, blue = 0, alpha = 0]: number[]): number[] {
    return [...[red, green, blue].map((channel) => Math.round((channel * alpha) / 255)), alpha];
}

export interface Difference {
    /** How many pixels differ. */
    pixels: number;
    /** In levels of 255, over the colours of all pixels that either picture draws. */
    rms: number;
    /** The largest difference in any channel. */
    worst: number;
}

/** Compares two pictures where they lie. Each is clear outside its own area. */
export function difference(a: Pixels, b: Pixels): Difference {
    let [pixels, drawn, squares, worst] = [0, 0, 0, 0];
    for (let y = Math.min(a.top, b.top); y < Math.max(a.top + a.height, b.top + b.height); y++) {
        for (let x = Math.min(a.left, b.left); x < Math.max(a.left + a.width, b.left + b.width); x++) {
            const [first, second] = [premultiplied(colorAt(a, x, y)), premultiplied(colorAt(b, x, y))];
            const errors = first.map((channel, i) => Math.abs(channel - (second[i] ?? 0)));
            pixels += Number(errors.some(Boolean));
            drawn += Number(Boolean(first[3] || second[3]));
            squares += errors.reduce((sum, error) => sum + error * error, 0);
            worst = Math.max(worst, ...errors);
        }
    }
    if (drawn === 0) {
        throw new Error('both pictures are empty');
    }
    return { pixels, rms: Math.sqrt(squares / (3 * drawn)), worst };
}
