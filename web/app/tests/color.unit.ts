import assert from 'node:assert/strict';
import { test } from 'node:test';
import { colorOf, hsvOf, parseColor } from '../src/widgets/color.js';

test('a colour survives the picker', () => {
    assert.equal(hsvOf('#ff8000').hue.toFixed(1), '30.1');
    const colors = Array.from({ length: 4096 }, (_, i) => `#${(i * 4093).toString(16).padStart(6, '0')}`);
    assert.deepEqual(
        colors.filter((color) => colorOf(hsvOf(color)) !== color),
        [],
    );
});

test('a colour is read as people type it', () => {
    const typed = [' #A1B2C3 ', 'a1b2c3', 'F0a', '#12', '#12345', 'red', ''];
    assert.deepEqual(typed.map(parseColor), ['#a1b2c3', '#a1b2c3', '#ff00aa', null, null, null, null]);
});
