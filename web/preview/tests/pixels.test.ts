// The page shows what `likeness draw` draws.
import { cropped, FACINGS, TILE } from '@likeness/preview';
import { expect } from '@playwright/test';
import { drawingOf, drawn, FLOORS, floorUrl } from '../../testing/likeness.js';
import { setHidden } from '../../testing/page.js';
import { colorAt, difference } from '../../testing/pictures.js';
import { test } from './fixture.js';
import { BLOCK, GLOWING, HEIGHTS, MOVING, posedLook, STILL } from './looks.js';

test('every height and body size is exact', async ({ preview }) => {
    const sizes = [1, 0.8, 0.93, 1.1, 1.25, 1.37, 1.5];
    await preview.show({ drawing: null });
    for (const [i, { id, maps }] of HEIGHTS.entries()) {
        for (const [j, facing] of FACINGS.entries()) {
            const size = sizes[(i + 2 * j) % sizes.length];
            const look = posedLook(STILL, id, size);
            const drawing = drawingOf(look);
            expect([Boolean(drawing.rows), Boolean(drawing.transform)]).toEqual([Boolean(maps), size !== 1]);
            await preview.show({ drawing });
            expect(difference(await preview.pixels(), drawn(look, facing)).pixels, `${id} ${size}`).toBe(0);
            await preview.stage.press('ArrowLeft');
        }
    }
});

test('so is a body that is turned, flipped, or wider than its tile', async ({ preview }) => {
    const wide = STILL.flatMap((part) => [{ ...part, pixel_x: -20, pixel_y: -5 }, part]);
    for (const transform of [
        [0, 1, 0, -1, 0, -6],
        [-1.2, 0.3, 4, 0.1, 0.9, 0],
        [1, 0, 0, 0, 1, 0],
    ]) {
        const look = { ...posedLook(wide, 'dwarf'), transform };
        const drawing = drawingOf(look);
        expect(drawing.rows).toBeTruthy();
        await preview.show({ drawing });
        expect(difference(await preview.pixels(), drawn(look, 'south')).pixels, `${transform}`).toBe(0);
    }
});

test('each animation step is exact, and starts on its millisecond', async ({ page, preview }) => {
    const look = posedLook(MOVING, 'taller', 1.25);
    const drawing = drawingOf(look);
    expect(drawing.animation?.facings.south).toHaveLength(2);
    await preview.show({ drawing });
    let [now, before] = [0, drawn(look, 'south')];
    for (const start of [200, 400, 600, 700, 800, 1000, 1200, 1400, 1600]) {
        await page.clock.runFor(start - 1 - now);
        expect(difference(await preview.pixels(), before).pixels, `before ${start}`).toBe(0);
        await page.clock.runFor(1);
        const step = drawn(look, 'south', { time: start });
        expect(difference(step, before).pixels).toBeGreaterThan(0);
        expect(difference(await preview.pixels(), step).pixels, `at ${start}`).toBe(0);
        [now, before] = [start, step];
    }
    await preview.button('Turn right').click();
    await page.clock.runFor(700);
    expect(difference(await preview.pixels(), drawn(look, 'east', { time: 700 })).pixels).toBe(0);
});

test('animation rests while hidden, in the dark, and once unmounted', async ({ page, preview }) => {
    const look = posedLook(MOVING);
    const paintsIn = async (ms: number) => {
        const { paints } = await preview.work();
        await page.clock.runFor(ms);
        return (await preview.work()).paints - paints;
    };
    const differsFrom = async (time: number) =>
        difference(await preview.pixels(), drawn(look, 'south', { time })).pixels;
    await preview.show({ drawing: drawingOf(look) });
    expect(await paintsIn(700)).toBe(4);
    await setHidden(page, true);
    expect(await paintsIn(4300)).toBe(0);
    await setHidden(page, false);
    expect(await differsFrom(5000)).toBe(0);

    await preview.button('Lights').click();
    expect(await paintsIn(1100)).toBe(0);
    await preview.button('Lights').click();
    expect(await differsFrom(0)).toBe(0);
    await preview.show({ retouched: true });
    await page.clock.runFor(200);
    await preview.show({ retouched: false });
    expect(await differsFrom(200)).toBe(0);

    await preview.show({ style: { display: 'none' } });
    await expect(preview.canvas).toHaveCount(0);
    expect(await paintsIn(1000)).toBe(0);
});

test('lights off is within four levels at each bloom, floor included', async ({ preview }) => {
    const look = posedLook(GLOWING, 'tall', 1.1);
    const style = { width: 500, height: 600 };
    await preview.show({
        drawing: drawingOf(look, '--lights', 'off'),
        floor: floorUrl('white_tiles'),
        style,
        maxScale: 6,
    });
    await preview.button('Lights').click();
    for (const bloom of [0, 1, 2, 3, 4, 5]) {
        await preview.show({ bloom });
        const dark = { lights: 'off', bloom };
        const character = difference(await preview.pixels(), drawn(look, 'south', dark));
        expect(character.worst, `bloom ${bloom}`).toBeLessThan(4);
        const tile = await preview.screenPixels();
        const room = cropped(drawn(look, 'south', { ...dark, background: `${FLOORS}:white_tiles` }), tile);
        expect(difference(tile, room).worst, `bloom ${bloom}, on the floor`).toBeLessThan(4);
    }
});

test('what glows keeps its own colour, and with no glow all is dark', async ({ preview }) => {
    const look = posedLook(GLOWING);
    const [lit, mask] = [drawn(look, 'south'), drawn(look, 'south', { lights: 'mask' })];
    await preview.show({ drawing: drawingOf(look, '--lights', 'off') });
    await preview.button('Lights').click();
    const dark = await preview.pixels();
    const glowing = Array.from(
        { length: TILE * TILE },
        (_, i) => [i % TILE, Math.floor(i / TILE)] as const,
    ).filter(([x, y]) => colorAt(mask, x, y).slice(0, 2).includes(255));
    expect(glowing.length).toBeGreaterThan(10);
    expect(glowing.map(([x, y]) => colorAt(dark, x, y))).toEqual(glowing.map(([x, y]) => colorAt(lit, x, y)));

    await preview.show({ drawing: drawingOf(posedLook(STILL)) });
    const unlit = drawn(posedLook(STILL), 'south', { lights: 'off' });
    expect(difference(await preview.pixels(), unlit).worst).toBeLessThanOrEqual(1);
});

test('the floor lies under the tile, through a pan and a zoom', async ({ preview }) => {
    const look = posedLook(STILL, 'short');
    await preview.show({
        drawing: drawingOf(look),
        floor: floorUrl('plasteel'),
        style: { width: 600, height: 700 },
        maxScale: 5,
    });
    const expectFloor = async (name: string) => {
        const tile = await preview.screenPixels();
        expect(
            difference(tile, cropped(drawn(look, 'south', { background: `${FLOORS}:${name}` }), tile)).worst,
        ).toBeLessThanOrEqual(1);
    };
    await expectFloor('plasteel');
    const { paints } = await preview.work();
    await preview.drag([0, 30], [-23, 41]);
    await preview.stage.press('+');
    await preview.show({ floor: floorUrl('plating') });
    await expectFloor('plating');
    expect((await preview.work()).paints).toBe(paints);
});

test('a retouched facing goes through rows, size and bloom as a drawn one does', async ({ preview }) => {
    const [block] = BLOCK;
    const flat = (red: number, blue: number) => [
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        1,
        red,
        0,
        blue,
        0,
    ];
    const painted = [...STILL, { ...block, color: flat(1, 1) }, { ...block, plane: 13, color: flat(1, 0) }];
    const look = posedLook(painted, 'dwarf', 1.3);
    await preview.show({ drawing: drawingOf(posedLook(STILL, 'dwarf', 1.3)), retouched: true });
    expect(difference(await preview.pixels(), drawn(look, 'south')).pixels).toBe(0);
    await preview.button('Lights').click();
    expect(difference(await preview.pixels(), drawn(look, 'south', { lights: 'off' })).worst).toBeLessThan(4);
    await preview.button('Lights').click();
    await preview.show({ retouched: false });
    expect(difference(await preview.pixels(), drawn(posedLook(STILL, 'dwarf', 1.3), 'south')).pixels).toBe(0);
});
