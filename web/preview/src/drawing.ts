// The drawing as it arrives: the JSON that `likeness preview` prints.

export const TILE = 32;

/** In the order of a clockwise turn, seen from above. */
export const FACINGS = ['south', 'west', 'north', 'east'] as const;
export type Facing = (typeof FACINGS)[number];

/** Rows `first` to `first + count - 1` show those from `source` on, or nothing if that is -1. */
export type RowRun = readonly [first: number, count: number, source: number];

/** BYOND's matrix, about the tile's centre with y up. */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** A box of the frame that changes over time. An offset of -1 is the still facing. */
export interface Region {
    box: readonly [x: number, y: number, width: number, height: number];
    steps: readonly (readonly [offset: number, ms: number])[];
}

export interface Drawing {
    id: number;
    species: string | null;
    slot: number;
    /** A PNG strip of equal frames. */
    image: string;
    width: number;
    height: number;
    /** How far a frame reaches left of the tile, and below it. */
    x: number;
    y: number;
    /** Each facing's left edge in the strip. */
    frames: Record<Facing, number>;
    glow_frames?: Record<Facing, number> | null;
    rows?: readonly RowRun[] | null;
    transform?: Transform | null;
    animation?: {
        /** Without one, the patches are in the strip. */
        image?: string | null;
        left: number;
        facings: Partial<Record<Facing, readonly Region[]>>;
    } | null;
}

/** A positive number of quarters goes from south to west. */
export function turned(facing: Facing, quarters: number): Facing {
    return FACINGS[(FACINGS.indexOf(facing) + quarters) & 3] ?? facing;
}
