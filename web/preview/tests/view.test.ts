// The fit, the frame, the loader, and what a page builds on.
import { expect } from '@playwright/test';
import { drawingOf, floorUrl } from '../../testing/likeness.js';
import { seriousViolations, test as withRunningClock } from '../../testing/page.js';
import { colorAt, decodePng, difference } from '../../testing/pictures.js';
import { Harness, test } from './fixture.js';
import { BLOCK, MOVING, posedLook, STILL } from './looks.js';

test('the fit is the largest whole scale that shows every facing', async ({ preview }) => {
    const shifted = (pixel_x: number) => posedLook(BLOCK.map((part) => ({ ...part, pixel_x })));
    const [block, aside] = [posedLook(BLOCK), shifted(20)];
    const cases = [
        [block, undefined, { x: 8, y: 104, scale: 8 }],
        [block, 12, { x: -56, y: 36, scale: 12 }],
        [block, 99, { x: -120, y: -32, scale: 16 }],
        [posedLook(BLOCK, 'medium', 1.5), 99, { x: -24, y: 145, scale: 10 }],
        [posedLook(BLOCK, 'dwarf'), 99, { x: -136, y: -91, scale: 17 }],
        [
            { facings: { south: block, north: block, east: block, west: aside } },
            99,
            { x: 72, y: 172, scale: 4 },
        ],
        [shifted(300), 99, { x: 120, y: 223, scale: 1 }],
    ] as const;
    for (const [look, maxScale, tile] of cases) {
        await preview.show({ drawing: drawingOf(look), maxScale });
        expect(await preview.tile()).toEqual(tile);
    }
    await preview.show({ drawing: drawingOf(block), style: { width: 110, height: 500 } });
    await expect(preview.stage).toHaveAttribute('data-zoom', '6');
});

test.describe('on a screen at 125%', () => {
    test.use({ deviceScaleFactor: 1.25 });

    test('a pixel is a whole number of the screen’s', async ({ preview }) => {
        await preview.show({ drawing: drawingOf(posedLook(BLOCK)), maxScale: 7 });
        expect((await preview.tile()).scale * 1.25).toBeCloseTo(8, 2);
    });
});

test('tabs share the turn and the lights, but not the zoom', async ({ page, preview }) => {
    await preview.show({ drawing: drawingOf(posedLook(BLOCK)), tab: 'character' });
    await expect(preview.button('Lights')).toHaveAttribute('aria-pressed', 'true');
    await preview.button('Turn left').click();
    await preview.button('Lights').click();
    await preview.stage.press('+');
    await preview.show({ tab: 'loadout', motif: 'mirror' });
    await expect(preview.stage).toHaveAttribute('data-facing', 'west');
    await expect(preview.stage).toHaveAttribute('data-zoom', '8');
    await expect(page.locator('.lk-preview')).toHaveAttribute('data-lights', 'off');
});

test('overlays, traces, hovers and taps meet on one pixel, through rows, size, zoom and pan', async ({
    page,
    preview,
}) => {
    const marked = { x: 10, y: 9 };
    const drawing = drawingOf(posedLook(BLOCK, 'dwarf', 1.4));
    await preview.show({ drawing, motif: 'club', maxScale: 12, marked });
    await preview.stage.press('-');
    const fixed = await page.locator('i').boundingBox();
    await preview.drag([0, 20], [31, 47]);
    expect(await page.locator('i').boundingBox()).toEqual(fixed);
    await expect(page.locator('.lk-preview-floor, .lk-preview-motif')).toHaveCount(0);

    const trace = await page.evaluate(
        ({ x, y }) => probe.view && probe.frameToScreen(probe.view, { x: x + 0.5, y: y + 0.5 }),
        marked,
    );
    const at = await preview.point(trace ?? undefined);
    const screen = decodePng(await page.screenshot());
    const [red = 0, green, blue] = colorAt(screen, Math.floor(at.x), Math.floor(at.y));
    expect([red > 200 && red, green, blue]).toEqual([colorAt(await preview.pixels(), 16, 20)[0], 0, 0]);

    await page.mouse.move(at.x, at.y);
    await expect.poll(() => page.evaluate(() => probe.hovered)).toEqual(marked);
    await page.mouse.down();
    await page.mouse.move(at.x + 1, at.y);
    await page.mouse.up();
    await preview.stage.click({ position: { x: 130, y: 3 } });
    expect(await page.evaluate(() => probe.taps)).toEqual([marked, null]);
});

test('the frame and the rule stay put and lit, and let the pointer through', async ({ page, preview }) => {
    await preview.show({ drawing: drawingOf(posedLook(BLOCK)), floor: floorUrl('grey'), motif: 'scanner' });
    const rule = page.locator('.lk-preview-rule').first();
    const corner = await preview.point({ x: 0, y: 104 });
    expect(await rule.boundingBox()).toMatchObject({ ...corner, height: 256 });
    const clip = { x: corner.x - 5, y: corner.y, width: 7, height: 256 };
    const before = decodePng(await page.screenshot({ clip }));
    await preview.drag([0, 20], [60, 50]);
    await preview.stage.press('-');
    await preview.button('Turn left').click();
    await preview.button('Lights').click();
    expect(difference(decodePng(await page.screenshot({ clip })), before).worst).toBeLessThanOrEqual(2);
    await page.mouse.click(corner.x + 1, corner.y + 64);
    expect(await page.evaluate(() => probe.taps)).toHaveLength(1);
});

test('the loader shows until the first drawing, and over the old one while another waits', async ({
    page,
    preview,
}) => {
    const loader = page.getByRole('status');
    await preview.show({ drawing: null });
    await page.clock.runFor(149);
    await expect(loader).toHaveCount(0);
    await page.clock.runFor(1);
    await expect(loader).toHaveCount(1);
    await preview.show({ drawing: drawingOf(posedLook(STILL)) });
    await expect(loader).toHaveCount(0);
    await preview.show({ pending: 1 });
    await page.clock.runFor(150);
    await expect(loader).toHaveCSS('opacity', '1');
    await expect(preview.canvas).toBeVisible();
    await preview.show({ pending: 0 });
    await expect(page.locator('.lk-preview')).not.toContainText('0');
    await expect(loader).toHaveCount(0);
});

test('a broken drawing is explained and the old one stays; broken patches leave it still', async ({
    page,
    preview,
}) => {
    const drawing = drawingOf(posedLook(MOVING));
    const image = 'data:image/png;base64,AAAA';
    await preview.show({ drawing });
    const before = await preview.pixels();
    const faults = [
        [{ image }, 'image could not be read'],
        [{ width: 4000 }, 'frames do not fit'],
        [{ transform: [900, 0, 0, 0, 900, 0] }, 'more than 4096 pixels'],
    ] as const;
    for (const [fault, message] of faults) {
        await preview.set({ drawing: { ...drawing, ...fault } });
        await expect(page.getByRole('alert')).toContainText(message);
        expect(await preview.pixels()).toEqual(before);
    }
    await preview.show({
        drawing: { ...drawing, animation: { left: 0, facings: {}, ...drawing.animation, image } },
    });
    await expect(page.getByRole('alert')).toHaveCount(0);
    await page.clock.runFor(700);
    expect(await preview.pixels()).toEqual(before);
});

test('a character arrives for a new save slot or species, but not for an edit or under reduced motion', async ({
    page,
    preview,
}) => {
    const drawing = drawingOf(posedLook(STILL));
    const arrivals = async (change: object) => {
        await preview.show({ drawing: { ...drawing, ...change } });
        return preview.stage.evaluate(
            (stage) => stage.getAnimations({ subtree: true }).map((playing) => playing.finish()).length,
        );
    };
    await page.addStyleTag({ content: ':root { --preview-arrival: lk-arrive-fade 100s }' });
    expect(await arrivals({})).toBe(0);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    expect(await arrivals({ slot: 2 })).toBe(1);
    expect(await arrivals({ slot: 2 })).toBe(0);
    expect(await arrivals({ slot: 2, species: 'lizard' })).toBe(1);
});

withRunningClock('each theme has its own casing, and axe finds nothing serious', async ({ page }) => {
    const preview = await Harness.open(page);
    await preview.show({ drawing: drawingOf(posedLook(STILL)), motif: 'scanner', pending: true });
    expect(await seriousViolations(page)).toEqual([]);
    const plain = ['classic', 'highline'];
    const themes = [
        'aphelion',
        ...plain,
        'hephaestus',
        'foundry',
        'scavenger',
        'wastelander',
        'hotline',
        'cyberpunk',
    ];
    const casings = new Set<string>();
    for (const theme of themes) {
        await page.evaluate((name) => document.documentElement.setAttribute('data-theme', name), theme);
        casings.add(
            await page.locator('.lk-preview').evaluate((casing) => getComputedStyle(casing).background),
        );
        await expect(page.locator('.lk-preview-motif')).toBeVisible({ visible: !plain.includes(theme) });
    }
    expect(casings.size).toBe(themes.length);
});
