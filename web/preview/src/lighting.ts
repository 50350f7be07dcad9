// An unlit room, as the game's lighting shows it. The library's twin is src/render/lighting.c.
import { clamp, grown, modulo, type Point, TIE } from './geometry.js';
import { blank, cropped, inkOf, offsetOf, type Pixels, valueAt } from './pixels.js';

export const DEFAULT_BLOOM = 2;
const MOST_BLOOM = 5;
const DARKNESS = 0.1;
const BLOOM_GAIN = 0.95;
const SIGMA_PER_SIZE = 1.2;

export interface Lit {
    picture: Pixels;
    /** The bloom's light in the colour channels, as far as it reaches. Null if nothing blooms. */
    light: Pixels | null;
}

/** The picture's colours, as strongly as the glow is red. */
function bloomSource(picture: Pixels, glow: Pixels): Pixels {
    const source = blank(picture);
    for (let i = 0; i < source.data.length; i += 4) {
        const share = (valueAt(glow.data, i) * valueAt(glow.data, i + 3)) / (255 * 255);
        if (share > 0 && picture.data[i + 3]) {
            for (let channel = i; channel < i + 3; channel++) {
                source.data[channel] = valueAt(picture.data, channel) * share;
            }
            source.data[i + 3] = 255;
        }
    }
    return source;
}

function gaussian(sigma: number): number[] {
    const radius = Math.ceil(3 * sigma - TIE);
    const curve = Array.from({ length: 2 * radius + 1 }, (_, i) =>
        Math.exp(-((i - radius) ** 2) / (2 * sigma * sigma)),
    );
    const total = curve.reduce((sum, weight) => sum + weight);
    return curve.map((weight) => weight / total);
}

/**
 * Spreads each value along a line of `count` values that lie `stride` apart: by the weights, or without them
 * as a maximum. Most values are zero and cost nothing.
 */
function spread(values: Float32Array, stride: number, count: number, radius: number, weights?: number[]) {
    const out = new Float32Array(values.length);
    for (let i = 0; i < values.length; i++) {
        const value = valueAt(values, i);
        if (value === 0) {
            continue;
        }
        const along = Math.floor(i / stride) % count;
        for (let tap = Math.max(-radius, -along); tap <= radius && along + tap < count; tap++) {
            const to = i + tap * stride;
            const held = valueAt(out, to);
            out[to] = weights ? held + value * valueAt(weights, tap + radius) : Math.max(held, value);
        }
    }
    return out;
}

function bloomLight(source: Pixels, size: number): Pixels | null {
    const ink = inkOf(source);
    if (!ink) {
        return null;
    }
    const offset = Math.ceil(size / 2);
    const sigma = SIGMA_PER_SIZE * size;
    const light = cropped(source, grown(ink, offset + Math.ceil(2.5 * sigma - TIE)));
    const { width, height } = light;
    const weights = gaussian(sigma);
    const radius = (weights.length - 1) / 2;
    const dilated = spread(spread(new Float32Array(light.data), 4, width, offset), 4 * width, height, offset);
    light.data.set(spread(spread(dilated, 4, width, radius, weights), 4 * width, height, radius, weights));
    return light;
}

function brightness(bloom: number): number {
    return DARKNESS + (BLOOM_GAIN * bloom) / 255;
}

/** A picture in the dark. In its glow mask red blooms, green only glows and black blocks. */
export function lightsOff(picture: Pixels, glow: Pixels, bloom = DEFAULT_BLOOM): Lit {
    const mask = cropped(glow, picture);
    const size = clamp(Math.round(bloom), 0, MOST_BLOOM);
    const light = size > 0 ? bloomLight(bloomSource(picture, mask), size) : null;
    const falling = light ? cropped(light, picture).data : [];
    const lit = cropped(picture, picture);
    for (let i = 0; i < lit.data.length; i += 4) {
        const glowing = Math.min(255, valueAt(mask.data, i) + valueAt(mask.data, i + 1));
        const cover = (glowing * valueAt(mask.data, i + 3)) / (255 * 255);
        for (let channel = i; lit.data[i + 3] && channel < i + 3; channel++) {
            const share = cover + (1 - cover) * brightness(valueAt(falling, channel));
            lit.data[channel] = valueAt(lit.data, channel) * share;
        }
    }
    return { picture: lit, light };
}

/** The floor where the light reaches it, and clear elsewhere. `tile` repeats from where it lies. */
export function litFloor(light: Pixels, tile: Pixels): Pixels {
    const floor = blank(light);
    for (let y = light.top, i = 0; y < light.top + light.height; y++) {
        for (let x = light.left; x < light.left + light.width; x++, i += 4) {
            if (light.data[i] || light.data[i + 1] || light.data[i + 2]) {
                const from = repeatedOffset(tile, { x, y });
                const opacity = valueAt(tile.data, from + 3) / 255;
                for (let channel = 0; channel < 3; channel++) {
                    const share = opacity * brightness(valueAt(light.data, i + channel));
                    floor.data[i + channel] = valueAt(tile.data, from + channel) * share;
                }
                floor.data[i + 3] = 255;
            }
        }
    }
    return floor;
}

function repeatedOffset(tile: Pixels, { x, y }: Point): number {
    const { left, top, width, height } = tile;
    return offsetOf(tile, left + modulo(x - left, width), top + modulo(y - top, height));
}
