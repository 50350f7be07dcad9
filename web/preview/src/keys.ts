import type { KeyboardEvent } from 'react';
import type { GestureTarget } from './gestures.js';

const PAN_STEP = 16;

const ARROWS: Record<string, readonly [x: number, y: number]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

const ZOOMS: Record<string, number> = { ArrowUp: 1, '+': 1, '=': 1, ArrowDown: -1, '-': -1, _: -1 };

/** Does what a key stands for. False if it is left to the page. */
export function pressKey(event: KeyboardEvent, target: GestureTarget, switchLights?: () => void): boolean {
    const { camera } = target;
    const [x, y] = ARROWS[event.key] ?? [0, 0];
    const zoom = ZOOMS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) {
        return false;
    }
    if (camera && event.shiftKey && (x || y)) {
        camera.panBy(x * PAN_STEP, y * PAN_STEP);
    } else if (x) {
        target.turn(x * Math.sign(target.pixelsPerQuarter));
    } else if (camera && zoom) {
        camera.zoomBy(zoom);
    } else if (camera && (event.key === '0' || event.key === 'Home')) {
        camera.reset();
    } else if (switchLights && event.key.toLowerCase() === 'l') {
        switchLights();
    } else {
        return false;
    }
    return true;
}
