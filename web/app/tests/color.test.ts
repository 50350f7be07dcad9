import { expect, test } from '@playwright/test';
import { colorOf, hsvOf, parseColor } from '../src/widgets/color.js';

test('a colour survives the picker', () => {
    expect(hsvOf('#ff8000').hue).toBeCloseTo(30.1, 1);
    const colors = Array.from({ length: 4096 }, (_, i) => `#${(i * 4093).toString(16).padStart(6, '0')}`);
    expect(colors.filter((color) => colorOf(hsvOf(color)) !== color)).toEqual([]);
});

test('a colour is read as people type it', () => {
    const typed = [' #A1B2C3 ', 'a1b2c3', 'F0a', '#12', '#12345', 'red', ''];
    expect(typed.map(parseColor)).toEqual(['#a1b2c3', '#a1b2c3', '#ff00aa', null, null, null, null]);
});
