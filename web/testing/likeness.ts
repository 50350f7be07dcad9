// The command line, as the truth that pages are compared with.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { cropped, type Drawing, type Facing, type Pixels, placed } from '@likeness/preview';
import { decodePng } from './pictures.js';

export const LIKENESS =
    process.env.LIKENESS ?? fileURLToPath(new URL('../../build/likeness', import.meta.url));

export const FLOORS = 'builtin/backgrounds.dmi';

export type Look = Record<string, unknown>;

export function likeness(args: readonly string[], input?: unknown): Buffer {
    return execFileSync(LIKENESS, args, { input: JSON.stringify(input), maxBuffer: 64 << 20 });
}

const outputs = new Map<string, Buffer>();

/** Runs each command once. It must read no file of a test's, since that could change. */
export function remembered(args: readonly string[], input?: unknown): Buffer {
    const key = JSON.stringify([args, input]);
    const output = outputs.get(key) ?? likeness(args, input);
    outputs.set(key, output);
    return output;
}

export function drawingOf(look: Look, ...options: string[]): Drawing {
    return JSON.parse(remembered(['preview', '-', ...options], look).toString());
}

function bytesOf({ data }: Pixels): Uint8Array {
    return new Uint8Array(data.buffer);
}

/** Options of `likeness draw`, by name. */
export type DrawOptions = Record<string, string | number | string[]>;

/** What `likeness draw` draws, with the tile's top left corner at (0, 0). */
export function drawn(look: Look, facing: Facing, options: DrawOptions = {}): Pixels {
    const draw = (given: DrawOptions) => {
        const flags = Object.entries(given).flatMap(([name, values]) =>
            [values].flat().flatMap((value) => [`--${name}`, `${value}`]),
        );
        const run = options.root ? likeness : remembered;
        return decodePng(run(['draw', '-', '-o', '-', '--facing', facing, ...flags], look));
    };
    // The tile is looked for with the lights on, since a crop can move bloom's faint edge by a level.
    const { lights, bloom: _, ...lit } = options;
    const picture = draw(options);
    const whole = lights ? draw(lit) : picture;
    const tile = draw({ ...lit, canvas: 'tile' });
    const places: Pixels[] = [];
    for (let top = 0; top + tile.height <= whole.height; top++) {
        for (let left = 0; left + tile.width <= whole.width; left++) {
            if (Buffer.compare(bytesOf(cropped(whole, placed(tile, left, top))), bytesOf(tile)) === 0) {
                places.push(placed(picture, -left, -top));
            }
        }
    }
    if (!places[0] || places.length > 1) {
        throw new Error(`the tile matches ${places.length} places in the whole picture`);
    }
    return places[0];
}

/** A built-in floor, as a preview takes it. */
export function floorUrl(name: string): string {
    const look = { icon: FLOORS, icon_state: name };
    const png = remembered(['draw', '-', '-o', '-', '--facing', 'south'], look);
    return `data:image/png;base64,${png.toString('base64')}`;
}
