export interface Point {
    x: number;
    y: number;
}

export interface Size {
    width: number;
    height: number;
}

export interface Area extends Size {
    left: number;
    top: number;
}

/** Keeps rounding error from deciding which side of a whole number a value falls on. */
export const TIE = 1e-6;

export function clamp(value: number, low: number, high: number): number {
    return Math.max(low, Math.min(value, high));
}

/** A remainder that is never negative. */
export function modulo(value: number, period: number): number {
    return value - Math.floor(value / period) * period;
}

export function corners({ left, top, width, height }: Area): Point[] {
    return [left, left + width].flatMap((x) => [top, top + height].map((y) => ({ x, y })));
}

export function enclosing(points: readonly Point[]): Area {
    const xs = points.map((point) => point.x);
    const ys = points.map((point) => point.y);
    const left = Math.min(...xs);
    const top = Math.min(...ys);
    return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

export function grown({ left, top, width, height }: Area, margin: number): Area {
    return { left: left - margin, top: top - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function contains(area: Area, x: number, y: number): boolean {
    return x >= area.left && x < area.left + area.width && y >= area.top && y < area.top + area.height;
}
