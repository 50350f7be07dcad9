// Between the frame's pixels and points on the screen.
import { type Drawing, type Facing, TILE } from './drawing.js';
import type { Layout } from './fit.js';
import type { Point } from './geometry.js';
import { pixelShownAt, posedPoint, tileArea } from './pose.js';

/** What is shown, and where. Its points are in CSS pixels. */
export interface View {
    drawing: Drawing;
    facing: Facing;
    /** CSS pixels to one of the drawing's. */
    scale: number;
    /** Where the frame's top left corner would be with no height or size. */
    origin: Point;
}

export function unpannedView(drawing: Drawing, facing: Facing, { feet, scale }: Layout): View {
    const tile = tileArea(drawing);
    const origin = { x: feet.x - (tile.left + TILE / 2) * scale, y: feet.y - (tile.top + TILE) * scale };
    return { drawing, facing, scale, origin };
}

export function movedView(view: View, by: Point): View {
    return { ...view, origin: { x: view.origin.x + by.x, y: view.origin.y + by.y } };
}

/** Where a point of the frame is shown. The centre of pixel (3, 4) is the point (3.5, 4.5). */
export function frameToScreen({ drawing, scale, origin }: View, point: Point): Point {
    const { x, y } = posedPoint(drawing, point);
    return { x: origin.x + x * scale, y: origin.y + y * scale };
}

/** The frame's pixel that is shown at a point, or null beside the frame. */
export function screenToFrame({ drawing, scale, origin }: View, point: Point): Point | null {
    return pixelShownAt(drawing, { x: (point.x - origin.x) / scale, y: (point.y - origin.y) / scale });
}
