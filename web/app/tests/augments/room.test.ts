import { seriousViolations } from '../../../testing/page.js';
import { colorAt } from '../../../testing/pictures.js';
import { THEMES } from '../../src/shell/themes.js';
import { expect } from '../fixture.js';
import { boxOf, centreOf, cyborg, NAKED, type Room, test } from './room.js';

const endOf = (room: Room, card: string) => centreOf(room.page.locator(`[data-trace="${card}"] circle`));

async function landings(room: Room, ...cards: string[]) {
    return Promise.all(cards.map(async (card) => room.zoneAt(await endOf(room, card))));
}

test('a cyborg is built from the cards, within its points', async ({ room, page }) => {
    await room.enter({ ...NAKED, augments: { 'Chest implant': 'reviver', Brain: 'reflex_booster' } });
    const points = page.locator('.points p');
    const install = async (row: string, title: string) => {
        await room.row(row).click();
        await room.tile(title).click();
        await expect(room.row(row)).toContainText(title);
    };
    await expect(room.row('Left Arm finish')).toBeDisabled();
    await install('Left Arm augment', 'Prosthetic');
    await install('Left Arm finish', 'Synthflesh');
    await install('Left Arm implant', 'Left arm toolset');
    await install('Right Leg augment', 'Peg');
    await expect(room.row('Right Leg finish')).toBeDisabled();
    await expect(points).toHaveText('8 / 12');

    await room.tab('Augments').press('ArrowRight');
    await install('Eyes', 'Thermal eyes');
    await room.row('Lungs').press('Enter');
    await expect(
        room.option('Filter lungs, +3 points, That would cost 14 points, and there are 12.'),
    ).toBeDisabled();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(points).toHaveText('12 / 12');
    const saved = await room.saved();
    expect(saved.augments).toMatchObject({
        Eyes: 'thermal_eyes',
        Lungs: 'cybernetic_lungs',
        'Right Leg': 'peg',
    });
    await room.scanned();
    expect(await landings(room, 'Brain', 'Heart')).toEqual(['head', 'chest']);
    expect(colorAt(await room.preview.pixels(), 13, 26)[3]).toBeLessThan(255);

    await room.tab('Augments').click();
    await room.shows(saved);
    const { x, y } = await room.pixel(22, 15);
    await page.mouse.click(x, y);
    await expect(room.flyout).toHaveAccessibleName('Left Arm finish');
    for (let undone = 0; undone < 6; undone++) {
        await page.keyboard.press('Control+z');
    }
    await expect(room.flyout).toBeHidden();
});

test('traces land on their parts, on the pair of a hidden one, and follow a zoom', async ({ room, page }) => {
    await room.enter(NAKED);
    const cards = ['Head', 'Chest', 'Right Arm', 'Left Arm', 'Right Leg', 'Left Leg'];
    const own = ['head', 'chest', 'r_arm', 'l_arm', 'r_leg', 'l_leg'];
    expect(await landings(room, ...cards)).toEqual(own);
    await room.turn();
    expect((await landings(room, ...cards)).slice(0, 4)).toEqual(['head', 'chest', 'l_arm', 'l_arm']);
    await room.turn();
    const level = Number(await room.preview.stage.getAttribute('data-zoom'));
    await room.preview.stage.press('ArrowDown');
    await room.preview.stage.press('Shift+ArrowLeft');
    await expect(room.preview.stage).toHaveAttribute('data-zoom', `${level - 1}`);
    expect(await landings(room, ...cards)).toEqual(own);
    await expect(page.locator('.lk-preview-rule')).toHaveCount(2);
});

test("a missing limb keeps its card's port, and a taur's legs land on its body", async ({ room, page }) => {
    await room.enter({ ...NAKED, species: 'centaur', augments: { 'Left Arm': 'missing' } });
    const port = await endOf(room, 'Left Arm');
    expect(await room.zoneAt(port)).toBeUndefined();
    expect(port.y).toBeCloseTo((await centreOf(page.locator('[data-trace="Left Arm"] rect'))).y, 0);
    expect(await landings(room, 'Left Leg', 'Right Leg')).toEqual(['taur', 'taur']);
    await room.turn();
    expect(await landings(room, 'Left Leg', 'Right Leg')).toEqual(['taur', 'taur']);
    expect(await endOf(room, 'Left Arm')).toEqual(port);
    await expect(room.row('Left Leg augment')).toBeDisabled();
});

test('a flyout stays through the buttons and a resize, and closes at a press elsewhere', async ({
    room,
    page,
}) => {
    await room.enter(cyborg({ Chest: 'Phantom' }));
    for (const row of ['Chest finish', 'Chest colours']) {
        await room.row(row).click();
        await room.button('Turn left').click();
        await page.locator('.room-buttons').getByRole('button', { name: 'Lights' }).click();
        await page.setViewportSize({ width: 1200 + row.length, height: 760 });
        await expect(room.flyout).toBeVisible();
        const { x, y } = await centreOf(room.row('Head augment'));
        await page.mouse.click(x, y);
        await expect(room.flyout).toBeHidden();
    }
    await expect(room.preview.stage).toHaveAttribute('data-facing', 'north');
});

const FULL = cyborg(
    { 'Left Arm': 'Iron Brute' },
    { augments: { Eyes: 'optic_eyes' }, body_markings: { head: [{ id: 'runes', emissive: true }] } },
);

const SCENES = [
    ['Augments', undefined],
    ['Augments', 'Left Arm finish'],
    ['Augments', 'Left Arm colours'],
    ['Internals', 'Eyes'],
    ['Markings', undefined],
] as const;

test('no theme has a serious violation', async ({ room, page }) => {
    await room.enter(FULL);
    for (const [i, [tab, row]] of SCENES.entries()) {
        await room.tab(tab).click();
        if (row) {
            await room.row(row).click();
        }
        // The first theme meets every scene, and each of the others one.
        for (const { id } of THEMES.filter((_, n) => n === 0 || n % SCENES.length === i)) {
            await page.evaluate((theme) => document.documentElement.setAttribute('data-theme', theme), id);
            expect(await seriousViolations(page), `${tab} ${row} ${id}`).toEqual([]);
        }
    }
});

test('on a phone nothing is wider than the screen, and a flyout leaves the body in view', async ({
    room,
    page,
}) => {
    await page.setViewportSize({ width: 340, height: 680 });
    await room.enter(FULL);
    for (const [tab, row] of SCENES) {
        await room.tab(tab).click();
        if (row) {
            await room.row(row).click();
            const [preview, buttons] = [
                await boxOf(room.preview.stage),
                await boxOf(room.button('Turn left')),
            ];
            expect(preview.y).toBeGreaterThanOrEqual(0);
            expect(buttons.y + buttons.height).toBeLessThanOrEqual((await boxOf(room.flyout)).y);
            await room.button('Close').click();
        }
        expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(340);
    }
});
