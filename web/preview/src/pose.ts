// Height and body size: what the page does to a frame before it lights and zooms it.
import { type Drawing, TILE } from './drawing.js';
import { type Area, contains, corners, enclosing, type Point, TIE } from './geometry.js';
import { blank, cropped, offsetOf, type Pixels } from './pixels.js';

/** The part of a drawing that says where its pixels go. */
export type Pose = Pick<Drawing, 'width' | 'height' | 'x' | 'y' | 'rows' | 'transform'>;

export function frameArea({ width, height }: Pose): Area {
    return { left: 0, top: 0, width, height };
}

export function tileArea({ x, y, height }: Pose): Area {
    return { left: x, top: height - y - TILE, width: TILE, height: TILE };
}

function tileCentre({ x, y, height }: Pose): Point {
    return { x: x + TILE / 2, y: height - y - TILE / 2 };
}

/** Only the tile's own columns move with height. */
function movesWithHeight(pose: Pose, x: number): boolean {
    return x >= pose.x && x < pose.x + TILE;
}

/** The row that `row` shows, or -1. */
function sourceRow(pose: Pose, row: number): number {
    for (const [first, count, source] of pose.rows ?? []) {
        if (row >= first && row < first + count) {
            return source < 0 ? -1 : source + row - first;
        }
    }
    return row;
}

export function withRows(pose: Pose, frame: Pixels): Pixels {
    if (!pose.rows) {
        return frame;
    }
    const moved = cropped(frame, frameArea(pose));
    for (let row = 0; row < pose.height; row++) {
        const source = sourceRow(pose, row);
        if (source !== row) {
            const line = { left: pose.x, top: source, width: TILE, height: 1 };
            const from = source < 0 ? blank(line) : cropped(frame, line);
            moved.data.set(from.data, offsetOf(moved, pose.x, row));
        }
    }
    return moved;
}

export function sizedPoint(pose: Pose, point: Point): Point {
    if (!pose.transform) {
        return point;
    }
    const [a, b, c, d, e, f] = pose.transform;
    const centre = tileCentre(pose);
    const [u, v] = [point.x - centre.x, centre.y - point.y];
    return { x: centre.x + a * u + b * v + c, y: centre.y - (d * u + e * v + f) };
}

/** The pixel under the centre of a sized one. Ties go left and up; a flat transform gives no number. */
function unsizedPixel(pose: Pose, x: number, y: number): Point {
    if (!pose.transform) {
        return { x, y };
    }
    const [a, b, c, d, e, f] = pose.transform;
    const centre = tileCentre(pose);
    const determinant = a * e - b * d;
    const u = x + 0.5 - centre.x - c;
    const v = centre.y - (y + 0.5) - f;
    return {
        x: Math.floor(centre.x + (e * u - b * v) / determinant - TIE),
        y: Math.floor(centre.y - (a * v - d * u) / determinant - TIE),
    };
}

/** The whole pixels that the frame covers at its body size. */
export function posedArea(pose: Pose): Area {
    const exact = enclosing(corners(frameArea(pose)).map((corner) => sizedPoint(pose, corner)));
    const left = Math.floor(exact.left + TIE);
    const top = Math.floor(exact.top + TIE);
    const width = Math.max(1, Math.ceil(exact.left + exact.width - TIE) - left);
    const height = Math.max(1, Math.ceil(exact.top + exact.height - TIE) - top);
    return { left, top, width, height };
}

/** Moves the rows of anything that lies in the frame, then sizes it. */
export function posed(pose: Pose, frame: Pixels): Pixels {
    const source = withRows(pose, frame);
    if (!pose.transform) {
        return source;
    }
    const sized = blank(posedArea(pose));
    const from = new Uint32Array(source.data.buffer, source.data.byteOffset, source.width * source.height);
    const to = new Uint32Array(sized.data.buffer);
    for (let y = 0; y < sized.height; y++) {
        for (let x = 0; x < sized.width; x++) {
            const under = unsizedPixel(pose, sized.left + x, sized.top + y);
            const offset = offsetOf(source, under.x, under.y);
            to[y * sized.width + x] = offset < 0 ? 0 : (from[offset / 4] ?? 0);
        }
    }
    return sized;
}

/** Where a row ends up. One that height drops lands on its nearest neighbour. */
function shownRow(pose: Pose, row: number): number {
    let [best, least] = [row, Number.POSITIVE_INFINITY];
    for (let shown = 0; shown < pose.height; shown++) {
        const source = sourceRow(pose, shown);
        if (source >= 0 && Math.abs(source - row) < least) {
            [best, least] = [shown, Math.abs(source - row)];
        }
    }
    return best;
}

/** Where a point of the frame ends up. */
export function posedPoint(pose: Pose, { x, y }: Point): Point {
    const row = Math.floor(y);
    const moves = movesWithHeight(pose, x) && contains(frameArea(pose), x, y);
    return sizedPoint(pose, { x, y: moves ? shownRow(pose, row) + y - row : y });
}

/** The frame's pixel that is shown at a point, if one is. */
export function pixelShownAt(pose: Pose, point: Point): Point | null {
    const { x, y: row } = unsizedPixel(pose, Math.floor(point.x), Math.floor(point.y));
    const y = movesWithHeight(pose, x) ? sourceRow(pose, row) : row;
    return contains(frameArea(pose), x, y) ? { x, y } : null;
}
