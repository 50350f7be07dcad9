import { FACINGS, type Pixels, type Point } from '@likeness/preview';
import { drawn } from '../../../testing/likeness.js';
import { stopClock } from '../../../testing/page.js';
import { colorAt, difference } from '../../../testing/pictures.js';
import { expect, lookOf, OFTEN } from '../fixture.js';
import { centreOf, cyborg, type Room, test } from './room.js';

const brandFetches = (room: Room) => room.fetched.filter((url) => url.endsWith('/brands.png')).length;
const brandAsks = (room: Room) => room.sent.filter(({ action }) => action === 'augment_brand_sprites').length;

test('what is tried by the keyboard is, in four facings, what the pick brings, and only that is sent', async ({
    room,
    page,
}) => {
    const stature = { height: 'taller', body_size: 1.3 };
    await room.enter(cyborg({ 'Left Leg': 'None' }, stature));
    await room.sheetsLoaded();
    const tried: Pixels[] = [];
    const traffic = await room.trafficOf(async () => {
        await room.row('Left Leg finish').press('Enter');
        await page.keyboard.type('brute');
        await page.keyboard.press('ArrowDown');
        await expect(room.caption).toHaveText('Trying on: Iron Brute');
        await page.keyboard.press('Tab');
        await expect(room.button('Turn left')).toBeFocused();
        for (const _ of FACINGS) {
            await room.turn();
            tried.push(await room.preview.pixels());
        }
    });
    expect(traffic).toEqual([]);

    const before = room.drawings().length;
    await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Enter');
    await expect(room.row('Left Leg finish')).toBeFocused();
    await expect.poll(() => room.drawings().length, OFTEN).toBe(before + 1);
    await room.scanned();
    await room.preview.showing({ id: room.drawings().at(-1)?.id ?? 0 });
    expect(room.changes()).toEqual([
        ['set_bodypart_aug_style', { slot: 'Left Leg', style_name: 'Iron Brute' }],
    ]);
    for (const pixels of tried) {
        const facing = await room.turn();
        expect(difference(await room.preview.pixels(), pixels).pixels, facing).toBe(0);
        await room.shows(cyborg({ 'Left Leg': 'Iron Brute' }, stature), facing);
    }
});

test('the finish under the pointer is on in the next frame, but not the one that is worn', async ({
    room,
    page,
}) => {
    const colors = { augment_limb_colors: { 'Right Arm': '#112233#445566#778899#aabbcc' } };
    await room.enter(cyborg({ 'Right Arm': 'Merc' }, colors));
    await room.sheetsLoaded();
    const worn = await room.preview.pixels();
    await room.row('Right Arm finish').click();
    await page.mouse.move(200, 20);
    await room.tile('Brawler').evaluate((tile) => {
        const report = () =>
            document.body.setAttribute(
                'data-seen',
                `${document.querySelector('.room-caption')?.textContent}`,
            );
        tile.addEventListener('pointerover', () => requestAnimationFrame(report), { once: true });
    });
    const traffic = await room.trafficOf(async () => {
        await room.tile('Brawler').hover();
        await expect(page.locator('body')).toHaveAttribute('data-seen', 'Trying on: Brawler');
        await room.shows(cyborg({ 'Right Arm': 'Brawler' }));
        await room.tile('None').hover();
        await room.shows(cyborg({ 'Right Arm': 'None' }));
        await room.tile('Merc').hover();
        await expect(room.caption).toBeEmpty();
        await room.showsPixels(worn);
    });
    expect(traffic).toEqual([]);
});

test('it survives the trip to the buttons and their use, and comes off at a rest elsewhere', async ({
    room,
    page,
}) => {
    await page.clock.install();
    await room.enter(cyborg({ 'Right Arm': 'None' }));
    await room.sheetsLoaded();
    await room.row('Right Arm finish').click();
    await room.tile('Bounty Hunter').hover();
    await expect(room.caption).toHaveText('Trying on: Bounty Hunter');
    const [start, key] = [await centreOf(room.tile('Bounty Hunter')), await centreOf(room.button('Lights'))];
    await stopClock(page);
    const travel = async (from: Point, to: Point) => {
        for (let step = 1; step <= 12; step++) {
            await page.mouse.move(
                from.x + ((to.x - from.x) * step) / 12,
                from.y + ((to.y - from.y) * step) / 12,
            );
            await page.clock.runFor(35);
        }
    };
    await travel(start, key);
    await page.clock.runFor(3000);
    await room.button('Turn right').click();
    await room.shows(cyborg({ 'Right Arm': 'Bounty Hunter' }), 'east');
    await room.button('Lights').click();
    await room.scanned();
    // The page's bloom may be a level away from the library's.
    const dark = drawn(lookOf(cyborg({ 'Right Arm': 'Bounty Hunter' })), 'east', { lights: 'off' });
    await expect.poll(async () => difference(await room.preview.pixels(), dark).worst, OFTEN).toBeLessThan(2);

    await page.mouse.move(key.x, key.y - 200);
    await page.clock.runFor(240);
    await expect(room.caption).toHaveText('Trying on: Bounty Hunter');
    await page.clock.runFor(20);
    await expect(room.caption).toBeEmpty();
    await expect(room.flyout).toBeVisible();
});

test('a tried limb takes the place of its sleeve, and a tried head that of its glasses', async ({
    room,
    page,
}) => {
    const dressed = {
        preview_pref: 'job',
        augments: { 'Head implant': 'jaw_plate' },
        loadout_list: { sunglasses: {} },
    };
    await room.enter(cyborg({ Head: 'None', 'Right Arm': 'None' }, { ...dressed, preview_pref: 'naked' }));
    await room.sheetsLoaded();
    const tryOn = async (limb: string, title: string) => {
        await room.row(`${limb} finish`).click();
        await room.tile(title).hover();
        await expect(room.caption).toContainText(title);
        const pixels = await room.preview.pixels();
        await page.keyboard.press('Escape');
        return pixels;
    };
    const bare = [await tryOn('Right Arm', 'Phantom'), await tryOn('Head', 'Phantom')] as const;
    await room.radio('Job').click();
    await room.shows(cyborg({ Head: 'None', 'Right Arm': 'None' }, dressed));
    await room.scanned();
    const covered = await room.preview.pixels();
    for (const [i, limb, x, y] of [
        [0, 'Right Arm', 9, 13],
        [1, 'Head', 14, 6],
    ] as const) {
        expect(colorAt(covered, x, y)).not.toEqual(colorAt(bare[i], x, y));
        expect(colorAt(await tryOn(limb, 'Phantom'), x, y)).toEqual(colorAt(bare[i], x, y));
    }
});

test('a digitigrade body is offered only what fits it, and None tries no leg on it', async ({
    room,
    page,
}) => {
    await room.enter(
        cyborg({ Head: 'None', 'Left Leg': 'Merc' }, { species: 'lizard', digitigrade_legs: true }),
    );
    await room.sheetsLoaded();
    const worn = await room.preview.pixels();
    await room.row('Head finish').click();
    expect((await room.titles()).slice(5)).toEqual(['Cyborg', 'Dockhand', 'Nightjar']);
    await page.keyboard.press('Escape');
    await room.row('Left Leg finish').click();
    await room.tile('Phantom').hover();
    await expect(room.caption).toContainText('Phantom');
    await room.tile('None').hover();
    await expect(room.caption).toBeEmpty();
    await room.showsPixels(worn);
});

test('the brand sheet is fetched on intent alone, once, and again by a new window', async ({
    room,
    page,
}) => {
    await page.clock.install();
    await room.open({}, '?tab=character');
    await expect.poll(() => room.fetched.filter((url) => url.endsWith('/paint.png')).length).toBe(1);
    await stopClock(page);
    const rest = async (name: string, ms: number) => {
        await room.tab(name).hover();
        await page.clock.runFor(ms);
        await page.mouse.move(640, 4);
        // Seconds more could pass for a silent server, and a page that reconnects asks again.
        await page.clock.runFor(300);
    };
    expect(await room.trafficOf(() => rest('Augments+', 90))).toEqual([]);
    await rest('Augments+', 110);
    await expect.poll(() => brandFetches(room), OFTEN).toBe(1);
    await page.clock.resume();
    await room.tab('Augments+').click();
    await room.sheetsLoaded();
    expect([brandAsks(room), brandFetches(room)]).toEqual([1, 1]);

    await page.mouse.move(640, 4);
    await page.goto(`${room.url}/?tab=augments&room=markings`);
    await room.preview.canvas.waitFor();
    await page.clock.runFor(5000);
    expect(brandAsks(room)).toBe(1);
    await room.tab('Augments').focus();
    await expect.poll(() => brandAsks(room), OFTEN).toBe(2);
});

test('until that sheet comes, a brand is a silhouette and changes nothing', async ({ room, page }) => {
    let release = () => {};
    const held = new Promise<void>((resolve) => {
        release = resolve;
    });
    await page.route('**/brands.png', (route) => held.then(() => route.continue()));
    await room.enter(cyborg({ Chest: 'Phantom' }));
    const worn = await room.preview.pixels();
    await room.row('Chest finish').click();
    const thumb = room.tile('Samovar').locator('canvas');
    await room.tile('Samovar').hover();
    await expect(page.locator('.picker-tip')).toHaveText('Samovar');
    await expect(thumb).toHaveAttribute('data-waiting');
    const place = await thumb.boundingBox();
    await room.showsPixels(worn);

    release();
    await room.shows(cyborg({ Chest: 'Samovar' }));
    await expect(thumb).not.toHaveAttribute('data-waiting');
    expect(await thumb.boundingBox()).toEqual(place);
});

test('presses and keys put off the drawing ahead', async ({ room, page }) => {
    await page.clock.install();
    await room.enter({}, 'markings');
    await stopClock(page);
    await room.tab('Augments').dispatchEvent('click');
    await page.locator('.readout').waitFor();
    for (let i = 0; i < 6; i++) {
        await (i % 2 ? page.keyboard.press('x') : page.locator('h1').dispatchEvent('pointerdown'));
        await page.clock.runFor(300);
    }
    expect(brandAsks(room)).toBe(0);
    await page.clock.resume();
    await room.sheetsLoaded();
    expect(brandAsks(room)).toBe(1);
});
