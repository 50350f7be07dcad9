import { expect } from '@playwright/test';
import { drawingOf, floorUrl } from '../../testing/likeness.js';
import { layoutsDuring, setHidden } from '../../testing/page.js';
import { type Harness, test } from './fixture.js';
import { BLOCK, posedLook } from './looks.js';

/** The block in a 272x480 box. It pans 8 of its pixels sideways and 15 up or down. */
const FITTED = { x: 8, y: 104, scale: 8 };

function panned(x: number, y: number) {
    return { ...FITTED, x: FITTED.x + x, y: FITTED.y + y };
}

function expectFacing({ stage }: Harness, facing: string) {
    return expect(stage).toHaveAttribute('data-facing', facing);
}

function expectZoom({ stage }: Harness, level: number) {
    return expect(stage).toHaveAttribute('data-zoom', `${level}`);
}

test.beforeEach(({ preview }) =>
    preview.show({ drawing: drawingOf(posedLook(BLOCK)), floor: floorUrl('plating') }),
);

test('a sideways drag turns a quarter each 40 pixels, and paints once a quarter', async ({
    page,
    preview,
}) => {
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    const before = await preview.work();
    const moveTo = await preview.press();
    await moveTo(39, 20, 3);
    await expectFacing(preview, 'south');
    expect(await preview.work()).toEqual(before);
    await moveTo(40, 90);
    await expectFacing(preview, 'east');
    expect(await preview.work()).toEqual({ paints: before.paints + 1, renders: before.renders + 1 });
    for (const [x, facing] of [
        [125, 'west'],
        [159, 'west'],
        [160, 'south'],
        [120, 'west'],
        [-80, 'north'],
    ] as const) {
        await moveTo(x, 0);
        await expectFacing(preview, facing);
    }
    await page.mouse.up();
    await page.mouse.down({ button: 'right' });
    await moveTo(-40, 0);
    await expectFacing(preview, 'north');
    expect(await preview.tile()).toEqual(FITTED);
    expect(requests).toEqual([]);
});

test('a drag that sets off upright pans to the limits, with no render, paint or layout', async ({
    page,
    preview,
}) => {
    const before = await preview.work();
    const layouts = await layoutsDuring(page, async () => {
        const moveTo = await preview.press();
        await moveTo(0, 6);
        expect(await preview.tile()).toEqual(FITTED);
        await moveTo(0, 7);
        await moveTo(50, 20, 10);
        expect(await preview.tile()).toEqual(panned(50, 20));
        await moveTo(400, 400);
        expect(await preview.tile()).toEqual(panned(64, 120));
        await moveTo(-150, -250);
        expect(await preview.tile()).toEqual(panned(-64, -120));
    });
    expect(layouts).toBe(0);
    expect(await preview.work()).toEqual(before);
    await expect(page.locator('.lk-preview-floor')).toHaveCSS('translate', '192px 136px');
    await expectFacing(preview, 'south');
    await page.mouse.up();

    await preview.show({ drawing: drawingOf(posedLook(BLOCK, 'medium', 0.5)) });
    const { x, scale } = await preview.tile();
    expect(x + 20 * scale).toBe(136);
    expect(await layoutsDuring(page, () => preview.stage.press('+'))).toBeGreaterThan(0);
});

test('a press held for 0.3 s pans whichever way it goes', async ({ page, preview }) => {
    for (const [ms, tile] of [
        [299, FITTED],
        [300, panned(45, 0)],
    ] as const) {
        const moveTo = await preview.press();
        await moveTo(3, 0);
        await page.clock.runFor(ms);
        await moveTo(45, 0);
        await page.mouse.up();
        await expectFacing(preview, 'east');
        expect(await preview.tile()).toEqual(tile);
    }
});

test('the wheel zooms about the middle in whole steps, and a double-click fits again', async ({
    preview,
}) => {
    await preview.drag([0, 40], [16, 40]);
    const before = await preview.work();
    await preview.wheel(-60);
    await preview.wheel(-60);
    await expectZoom(preview, 9);
    expect(await preview.work()).toEqual({ ...before, renders: before.renders + 1 });
    await preview.wheel(-80);
    await expectZoom(preview, 10);
    expect(await preview.tile()).toEqual({ x: 136 - 14 * 10, y: 240 - 12 * 10, scale: 10 });
    for (const [deltaY, level] of [
        [-3000, 16],
        [100, 15],
        [3000, 1],
        [-100, 2],
    ] as const) {
        await preview.wheel(deltaY);
        await expectZoom(preview, level);
    }
    await preview.stage.dispatchEvent('wheel', { deltaY: -5, deltaMode: 1 });
    await preview.stage.dispatchEvent('wheel', { deltaY: -1, deltaMode: 2 });
    await expectZoom(preview, 7);
    await preview.stage.dblclick();
    await expectZoom(preview, 8);
    expect(await preview.tile()).toEqual(FITTED);
});

test('the keyboard turns, zooms, pans, fits and switches the lights', async ({ page, preview }) => {
    await preview.show({ alone: true });
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowRight');
    await expect(preview.stage).toHaveAttribute('aria-valuetext', 'Facing east');
    await page.keyboard.press('Shift+ArrowLeft');
    await page.keyboard.press('Shift+ArrowDown');
    expect(await preview.tile()).toEqual(panned(-16, 16));
    for (const [key, level] of [
        ['+', 9],
        ['ArrowUp', 10],
        ['-', 9],
        ['Alt+ArrowDown', 9],
        ['Home', 8],
    ] as const) {
        await page.keyboard.press(key);
        await expectZoom(preview, level);
    }
    expect(await preview.tile()).toEqual(FITTED);
    await page.keyboard.press('l');
    await expect(page.locator('.lk-preview')).toHaveAttribute('data-lights', 'off');
    await page.keyboard.press('Tab');
    await expect(preview.button('Turn left')).toBeFocused();
});

test.describe('by touch', () => {
    test.use({ hasTouch: true });

    test('one finger turns, pans or taps, and two pinch', async ({ page, preview }) => {
        await preview.touch([[0, 0]], [[30, 0]], [[45, 0]]);
        await expectFacing(preview, 'east');
        await preview.touch([[0, 0]], [[0, 30]], [[20, 40]]);
        expect(await preview.tile()).toEqual(panned(20, 40));
        await preview.touch(
            [
                [-40, 0],
                [40, 0],
            ],
            [
                [-60, 0],
                [60, 0],
            ],
        );
        await expectZoom(preview, 12);
        await preview.touch(
            [
                [0, -90],
                [0, 90],
            ],
            [
                [0, -45],
                [0, 45],
            ],
        );
        await expectZoom(preview, 6);
        await expectFacing(preview, 'east');
        expect(await page.evaluate(() => probe.taps)).toEqual([]);
        await preview.touch([[0, 0]]);
        expect(await page.evaluate(() => probe.taps)).toHaveLength(1);
    });

    test('a double tap fits again', async ({ page, preview }) => {
        await preview.stage.press('+');
        await preview.touch([[60, 0]]);
        await page.clock.runFor(400);
        await preview.touch([[60, 0]]);
        await preview.touch([[0, 0]]);
        await expectZoom(preview, 9);
        await preview.touch([[8, 4]]);
        await expectZoom(preview, 8);
    });
});

test('the chamber turns the other way, by 28 pixels or by itself, and never zooms or pans', async ({
    page,
    preview,
}) => {
    await preview.show({ motif: 'chamber' });
    const standing = { x: 0, y: 0, scale: 8 };
    await expect.poll(() => preview.tile()).toEqual(standing);
    await preview.drag([0, 30], [28, 30]);
    await preview.wheel(-300);
    await preview.stage.press('+');
    await expectFacing(preview, 'west');
    expect(await preview.tile()).toEqual(standing);

    await preview.show({ turntable: true });
    await page.clock.runFor(649);
    await expectFacing(preview, 'west');
    await page.clock.runFor(1);
    await expectFacing(preview, 'north');
    await setHidden(page, true);
    await page.clock.runFor(650);
    await setHidden(page, false);
    await page.clock.runFor(650);
    await expectFacing(preview, 'east');
});
