import assert from 'node:assert/strict';
import { test } from 'node:test';
import { aimsAt, PickerHover } from '../../src/augments/room/hover.js';

const PREVIEW_BUTTONS = { left: 600, top: 600, width: 140, height: 32 };

function wearing(id: string): PickerHover {
    const hover = new PickerHover();
    hover.move({ x: 100, y: 200 });
    hover.enter(id, PREVIEW_BUTTONS, 0);
    return hover;
}

test('a line aims at an area only if it goes on to meet it', () => {
    const from = { x: 100, y: 200 };
    assert.equal(aimsAt(from, { x: 157, y: 242 }, PREVIEW_BUTTONS), true);
    assert.equal(aimsAt(from, { x: 43, y: 158 }, PREVIEW_BUTTONS), false);
    assert.equal(aimsAt(from, { x: 160, y: 200 }, PREVIEW_BUTTONS), false);
    assert.equal(aimsAt(from, { x: 100, y: 260 }, PREVIEW_BUTTONS), false);
    assert.equal(aimsAt({ x: 100, y: 610 }, { x: 160, y: 610 }, PREVIEW_BUTTONS), true);
    assert.equal(aimsAt(from, from, PREVIEW_BUTTONS), false);
});

test('a tile takes over at once, or after 120 ms if the pointer is heading for the buttons', () => {
    const browsing = wearing('a');
    browsing.move({ x: 170, y: 200 });
    browsing.enter('b', PREVIEW_BUTTONS, 10);
    assert.deepEqual([browsing.tried, browsing.due], ['b', null]);

    const leaving = wearing('a');
    leaving.move({ x: 157, y: 242 });
    leaving.enter('b', PREVIEW_BUTTONS, 10);
    assert.deepEqual([leaving.tried, leaving.due], ['a', 130]);
    leaving.tick();
    assert.deepEqual([leaving.tried, leaving.due], ['b', null]);
});

test('a trip lasts until a rest of 250 ms, for 2 s at most, and begins again after the buttons', () => {
    const hover = wearing('a');
    hover.wander(1000);
    assert.equal(hover.due, 1250);
    hover.wander(2900);
    assert.equal(hover.due, 3000);
    hover.hold();
    assert.deepEqual([hover.tried, hover.due], ['a', null]);
    hover.wander(9000);
    assert.equal(hover.due, 9250);
    hover.tick();
    assert.deepEqual([hover.tried, hover.due], [null, null]);
});
