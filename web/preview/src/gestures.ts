// Turns the pointer, the wheel and fingers into turns, zooms, pans and taps.
import { clamp, type Point } from './geometry.js';

const DEAD_ZONE = 6;
const HOLD_MS = 300;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_REACH = 24;
const WHEEL_STEP = 100;
/** By `deltaMode`: pixels, lines, pages. */
const WHEEL_UNITS = [1, 40, 300];
/** A pinch on a trackpad comes as a wheel with Ctrl held, in much smaller amounts. */
const TRACKPAD_PINCH_GAIN = 8;

export interface Camera {
    level: number;
    zoomBy(levels: number): void;
    zoomTo(level: number): void;
    /** In CSS pixels. */
    panBy(x: number, y: number): void;
    reset(): void;
}

export interface GestureTarget {
    /** Without one, every drag turns and the wheel scrolls the page. */
    camera: Camera | null;
    /** How far rightwards a drag goes for a turn of +1. */
    pixelsPerQuarter: number;
    turn(quarters: number): void;
    tap(at: Point): void;
    hover(at: Point | null): void;
}

type Gesture =
    | { kind: 'press' | 'hold' | 'turn' | 'pan'; anchor: Point }
    | { kind: 'pinch'; anchor: Point; levelPerPixel: number };

function pointOf(event: MouseEvent): Point {
    return { x: event.clientX, y: event.clientY };
}

function distance(a: Point, b: Point): number {
    return Math.hypot(a.x - b.x, a.y - b.y);
}

function midpoint(a: Point, b: Point): Point {
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function listenToPointers(element: HTMLElement, target: () => GestureTarget, signal: AbortSignal): void {
    const pointers = new Map<number, Point>();
    let gesture: Gesture | null = null;
    let holdTimer: number | undefined;
    /** By a finger or a pen. */
    let lastTap: (Point & { time: number }) | null = null;

    const begin = (next: Gesture | null) => {
        window.clearTimeout(holdTimer);
        gesture = next;
        element.dataset.gesture = next?.kind ?? 'none';
    };

    const press = (event: PointerEvent) => {
        const { camera } = target();
        if (event.button !== 0 || pointers.size >= (camera ? 2 : 1)) {
            return;
        }
        const anchor = pointOf(event);
        const [other] = pointers.values();
        pointers.set(event.pointerId, anchor);
        element.setPointerCapture(event.pointerId);
        if (other && camera) {
            const levelPerPixel = camera.level / Math.max(1, distance(anchor, other));
            begin({ kind: 'pinch', anchor: midpoint(anchor, other), levelPerPixel });
        } else {
            begin({ kind: 'press', anchor });
            holdTimer = camera ? window.setTimeout(begin, HOLD_MS, { kind: 'hold', anchor }) : undefined;
        }
    };

    const drag = (current: Gesture, at: Point) => {
        const { camera, pixelsPerQuarter, turn } = target();
        const [x, y] = [at.x - current.anchor.x, at.y - current.anchor.y];
        if (current.kind === 'turn') {
            const quarters = Math.trunc(x / pixelsPerQuarter);
            if (quarters !== 0) {
                current.anchor = { x: current.anchor.x + quarters * pixelsPerQuarter, y: at.y };
                turn(quarters);
            }
        } else if (current.kind === 'pan' || current.kind === 'pinch') {
            current.anchor = at;
            camera?.panBy(x, y);
        } else if (Math.hypot(x, y) > DEAD_ZONE) {
            const pans = camera && (current.kind === 'hold' || Math.abs(y) > Math.abs(x));
            const next: Gesture = { kind: pans ? 'pan' : 'turn', anchor: current.anchor };
            begin(next);
            drag(next, at);
        }
    };

    const move = (event: PointerEvent) => {
        if (!gesture) {
            target().hover(pointOf(event));
        } else if (pointers.has(event.pointerId)) {
            const at = pointOf(event);
            const [first = at, second = at] = pointers.set(event.pointerId, at).values();
            drag(gesture, midpoint(first, second));
            if (gesture.kind === 'pinch') {
                target().camera?.zoomTo(Math.round(gesture.levelPerPixel * distance(first, second)));
            }
        }
    };

    const tap = (event: PointerEvent) => {
        const at = { ...pointOf(event), time: performance.now() };
        target().tap(at);
        // Not every browser makes a double-click of two taps, so `dblclick` is heeded only from a mouse.
        if (lastTap && at.time - lastTap.time <= DOUBLE_TAP_MS && distance(at, lastTap) <= DOUBLE_TAP_REACH) {
            target().camera?.reset();
        }
        lastTap = event.pointerType === 'mouse' ? null : at;
    };

    const release = (event: PointerEvent) => {
        if (!pointers.delete(event.pointerId)) {
            return;
        }
        const isTap = event.type === 'pointerup' && (gesture?.kind === 'press' || gesture?.kind === 'hold');
        const [remaining] = pointers.values();
        begin(remaining ? { kind: 'pan', anchor: remaining } : null);
        if (isTap) {
            tap(event);
        }
    };

    element.addEventListener('pointerdown', press, { signal });
    element.addEventListener('pointermove', move, { signal });
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
        element.addEventListener(type, release, { signal });
    }
    element.addEventListener('dblclick', () => !lastTap && target().camera?.reset(), { signal });
    element.addEventListener('pointerleave', () => target().hover(null), { signal });
    signal.addEventListener('abort', () => begin(null));
}

function listenToWheel(element: HTMLElement, target: () => GestureTarget, signal: AbortSignal): void {
    let carried = 0;
    const roll = (event: WheelEvent) => {
        const { camera } = target();
        if (!camera) {
            return;
        }
        event.preventDefault();
        const pixels = event.deltaY * (WHEEL_UNITS[event.deltaMode] ?? 1);
        carried += event.ctrlKey ? clamp(pixels * TRACKPAD_PINCH_GAIN, -WHEEL_STEP, WHEEL_STEP) : pixels;
        const steps = Math.trunc(carried / WHEEL_STEP);
        if (steps !== 0) {
            carried -= steps * WHEEL_STEP;
            camera.zoomBy(-steps);
        }
    };
    element.addEventListener('wheel', roll, { signal, passive: false });
}

/** Listens until the returned function is called. Points are in the viewport. */
export function listenToGestures(element: HTMLElement, target: () => GestureTarget): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    listenToPointers(element, target, signal);
    listenToWheel(element, target, signal);
    return () => listening.abort();
}
