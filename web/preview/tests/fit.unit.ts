import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stepAt } from '../src/animation.js';
import { clampPan, layOut } from '../src/fit.js';

/** A body 16 pixels wide and 30 tall. */
const BODY = { left: -8, right: 8, top: 30, bottom: 0 };
const BOX = { width: 272, height: 480, density: 1 };

test('a tile fills at most the shorter side, and a zoom goes from 1 to twice the fit', () => {
    const levels = [{}, { maxScale: 99 }, { zoom: 99 }, { zoom: -99 }].map(
        (options) => layOut(BODY, BOX, options).level,
    );
    assert.deepEqual(levels, [8, 16, 16, 1]);
});

test('a pan stops when an edge of the body reaches the middle', () => {
    const layout = layOut(BODY, BOX);
    assert.deepEqual(clampPan({ x: 99, y: -99 }, layout), { x: 8, y: -15 });
    assert.deepEqual(clampPan({ x: -3, y: 99 }, layout), { x: -3, y: 15 });
});

test('an animation step starts on its millisecond, in every round', () => {
    const region = {
        box: [0, 0, 1, 1],
        steps: [
            [-1, 200],
            [32, 100],
        ],
    } as const;
    assert.deepEqual(
        [199, 200, 300, 3250].map((time) => stepAt(region, time)),
        [
            { offset: -1, until: 200 },
            { offset: 32, until: 300 },
            { offset: -1, until: 500 },
            { offset: 32, until: 3300 },
        ],
    );
});
