import { type Area, contains } from './geometry.js';

/** Straight RGBA, as in `ImageData`, that knows where it lies. */
export interface Pixels extends Area {
    data: Uint8ClampedArray<ArrayBuffer>;
}

export function blank({ left, top, width, height }: Area): Pixels {
    return { left, top, width, height, data: new Uint8ClampedArray(width * height * 4) };
}

/** Where a pixel starts in `data`, or a negative number if it lies outside. */
export function offsetOf(pixels: Area, x: number, y: number): number {
    return contains(pixels, x, y) ? ((y - pixels.top) * pixels.width + x - pixels.left) * 4 : -4;
}

/** Zero outside the data, so what lies outside a picture reads as clear. */
export function valueAt(data: ArrayLike<number>, offset: number): number {
    return offset < 0 ? 0 : (data[offset] ?? 0);
}

/** Replaces what `source` covers, alpha included. */
export function paste(target: Pixels, source: Pixels): void {
    const left = Math.max(target.left, source.left);
    const length = 4 * (Math.min(target.left + target.width, source.left + source.width) - left);
    const bottom = Math.min(target.top + target.height, source.top + source.height);
    for (let y = Math.max(target.top, source.top); length > 0 && y < bottom; y++) {
        const from = offsetOf(source, left, y);
        target.data.set(source.data.subarray(from, from + length), offsetOf(target, left, y));
    }
}

/** A copy of an area, clear where `source` does not reach. */
export function cropped(source: Pixels, area: Area): Pixels {
    const copy = blank(area);
    paste(copy, source);
    return copy;
}

/** The same data in another place. */
export function placed(pixels: Pixels, left: number, top: number): Pixels {
    return { ...pixels, left, top };
}

/** The box of all that is not clear. */
export function inkOf(pixels: Pixels): Area | null {
    const { width, height, data } = pixels;
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
            if (data[(y * width + x) * 4 + 3]) {
                left = Math.min(left, x);
                right = Math.max(right, x + 1);
                top = Math.min(top, y);
                bottom = y + 1;
            }
        }
    }
    return right > left
        ? { left: pixels.left + left, top: pixels.top + top, width: right - left, height: bottom - top }
        : null;
}
