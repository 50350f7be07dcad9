import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cropped, placed } from '@likeness/preview';
import { drawn, likeness } from '../../../testing/likeness.js';
import { difference } from '../../../testing/pictures.js';
import { Server } from '../../../testing/server.js';
import { cropOf } from '../../src/augments/art/thumbnails.js';
import type { Preferences } from '../../src/store/protocol.js';
import { expect, OFTEN } from '../fixture.js';
import { boxOf, cyborg, pixelsOf, Room, test } from './room.js';

async function cursorOf(room: Room): Promise<string | null> {
    const id = await room.grid.getAttribute('aria-activedescendant');
    return room.page.locator(`[id="${id}"] .option-title`).textContent();
}

test('tiles stand four to a row under headings, and show and say what they are', async ({ room, page }) => {
    const more = {
        augments: { 'Left Arm': 'cyborg_greyscale' },
        augment_limb_colors: { 'Left Arm': '#20c040#f0f000#402080#ff00ff' },
    };
    await room.enter(cyborg({ 'Left Arm': 'Brawler' }, more));
    await room.sheetsLoaded();
    await room.row('Left Arm finish').click();
    await expect(page.locator('.thumb-heading')).toHaveText(['Recolourable', 'Brands']);
    const rows = await page
        .locator('.thumb-row')
        .evaluateAll((all) => all.map((row) => row.querySelectorAll('.tile').length));
    expect(rows).toEqual([1, 4, 4, 3, 4, 2]);
    for (const [name, marks] of [
        ['Brawler, recolourable, installed', 2],
        ['Phantom, recolourable', 1],
        ['Dockhand', 0],
    ] as const) {
        await expect(room.option(name).locator('.option-mark')).toHaveCount(marks);
        await expect(room.option(name)).toHaveAttribute('aria-selected', `${marks === 2}`);
    }

    const alone = (character: Preferences) => {
        const look = JSON.parse(likeness(['dress', '-', '--only', 'Left Arm'], character).toString());
        return placed(cropped(drawn(look, 'south'), cropOf('Left Arm')), 0, 0);
    };
    for (const style of ['Brawler', 'Phantom', 'Dockhand', 'None']) {
        const canvas = room.tile(style).locator('canvas');
        const own = style === 'Brawler' ? more : { augments: more.augments };
        expect(
            difference(await pixelsOf(canvas), alone(cyborg({ 'Left Arm': style }, own))).pixels,
            style,
        ).toBe(0);
        expect((await boxOf(canvas)).width).toBe(60);
    }
});

test('the keyboard goes round the grid, searches, and leaves', async ({ room, page }) => {
    await room.enter(cyborg({ 'Right Arm': 'Phantom' }));
    await room.row('Right Arm finish').press('Enter');
    await expect(room.grid).toBeFocused();
    for (const [key, title] of [
        ['ArrowRight', 'Street Wired'],
        ['ArrowRight', 'Brawler'],
        ['ArrowDown', 'Mechanist'],
        ['ArrowLeft', 'Merc'],
        ['ArrowUp', 'Street Wired'],
        ['End', 'Samovar'],
        ['Home', 'None'],
    ] as const) {
        await page.keyboard.press(key);
        expect(await cursorOf(room)).toBe(title);
        await expect(page.getByRole('tooltip').locator('b')).toHaveText(title);
    }
    await page.keyboard.type('bounty');
    expect(await room.titles()).toEqual(['Bounty Hunter', 'Bounty Hunter Boots']);
    await page.keyboard.type('zz');
    await expect(room.flyout.getByRole('status')).toHaveText('Nothing matches.');
    await page.keyboard.press('Escape');
    await expect(room.flyout).toBeHidden();
    await expect(room.row('Right Arm finish')).toBeFocused();
    expect(room.changes()).toEqual([]);
});

test('the tooltip is above its tile, or below if it must be, and 8 px inside the window', async ({
    room,
    page,
}) => {
    await page.setViewportSize({ width: 360, height: 700 });
    await room.enter(cyborg({ 'Right Arm': 'None' }));
    await room.row('Right Arm finish').click();
    await page.getByRole('searchbox').fill('boots');
    const [tile, tip] = [room.tile('Bounty Hunter Boots'), page.getByRole('tooltip')];
    await tile.hover();
    const above = await boxOf(tip);
    expect(above.x).toBe(8);
    expect(above.y + above.height).toBeLessThanOrEqual((await boxOf(tile)).y);

    await page.setViewportSize({ width: 1000, height: 300 });
    await expect(room.flyout).toBeVisible();
    await tile.evaluate((element) => window.scrollBy(0, element.getBoundingClientRect().top - 10));
    await page.mouse.move(0, 0);
    await tile.hover();
    const box = await boxOf(tile);
    expect((await boxOf(tip)).y).toBeGreaterThanOrEqual(box.y + box.height);
});

test('a wardrobe of hundreds opens on the installed row, and scrolls by whole rows', async ({ page }) => {
    const server = new Server();
    const file = join(server.folder, 'large.json');
    const brands = Array.from({ length: 150 }, (_, i) => ({
        id: `make${i}`,
        name: i === 91 ? 'Deepwater Salvage Series (Greyscale)' : `Make ${i}`,
        icon: 'builtin/brands.dmi',
        state: 'dockhand_{zone}',
        zones: ['l_arm'],
    }));
    const markings = Array.from({ length: 400 }, (_, i) => ({
        id: `mark/${i} #?`,
        name: `Mark ${i}`,
        icon: 'builtin/markings.dmi',
        state: 'blaze_head_1',
        zones: ['head'],
    }));
    const implants = [{ id: 'gizzard', name: 'Steel gizzard', slot: 'Crop "2"', cost: 1 }];
    writeFileSync(file, JSON.stringify({ wardrobe: 1, include: ['builtin'], brands, markings, implants }));
    try {
        const room = new Room(page, (await server.start('--wardrobe', file)).url);
        await room.enter(cyborg({ 'Left Arm': 'Make 90' }));
        await room.row('Left Arm finish').click();
        await expect(room.tile('Make 90')).toBeInViewport({ ratio: 1 });
        const longTitle = room.grid.getByText('(Greyscale)');
        expect(await longTitle.evaluate((title) => title.scrollHeight - title.clientHeight)).toBe(0);
        expect(await page.getByRole('option').count()).toBeLessThan(50);
        const restsOnRow = () =>
            room.grid.evaluate((grid) =>
                [...grid.querySelectorAll<HTMLElement>('.thumb-row')].some(
                    (row) => row.offsetTop === grid.scrollTop,
                ),
            );
        await room.tile('Make 90').hover();
        for (const distance of [-140, 9000]) {
            const from = await room.grid.evaluate((grid) => grid.scrollTop);
            await page.mouse.wheel(0, distance);
            await expect.poll(() => room.grid.evaluate((grid) => grid.scrollTop), OFTEN).not.toBe(from);
            await expect.poll(restsOnRow, OFTEN).toBe(true);
        }
        // The tiles now scroll under the resting pointer, which must not take over from the keyboard.
        await page.keyboard.press('Home');
        await page.keyboard.press('ArrowDown');
        await room.shows(cyborg({ 'Left Arm': 'Bounty Hunter' }));
        await page.keyboard.press('End');
        await page.keyboard.press('Enter');
        await room.saved();
        await room.row('Left Arm finish').click();
        await expect(page.getByRole('option', { selected: true })).toBeInViewport({ ratio: 1 });
        await page.keyboard.press('Escape');

        await room.tab('Internals').click();
        await room.button('Crop "2": None').click();
        await room.tile('Steel gizzard').click();
        await expect(room.button('Crop "2": Steel gizzard')).toBeFocused();

        await room.tab('Markings').click();
        await room.button('Add a marking to Head').click();
        await page.getByRole('searchbox').fill('mark 399');
        await room.tile('Mark 399').hover();
        await expect(room.caption).toHaveText('Trying on: Mark 399');
    } finally {
        await page.goto('about:blank');
        await server.remove();
    }
});
