import { colorAt, difference } from '../../../testing/pictures.js';
import { expect } from '../fixture.js';
import { boxOf, cyborg, pixelsOf, type Room, test } from './room.js';

const STYLES = { 'Left Arm': 'Iron Brute', 'Right Leg': 'Merc', Head: 'Nightjar' };
const BLUE_IRON = '#3c68c0#d7a046#28252a#ff2d28';

const painted = (colors: Record<string, string>) => cyborg(STYLES, { augment_limb_colors: colors });

function swatch(room: Room, channel: string, color: string) {
    return room.page
        .getByRole('radiogroup', { name: `${channel} swatches` })
        .getByRole('radio', { name: color });
}

test('colours show on the part and the body as they change, and are sent only by Apply', async ({
    room,
    page,
}) => {
    await room.enter(cyborg(STYLES));
    await room.sheetsLoaded();
    await expect(page.getByRole('button', { name: /colours$/ })).toHaveCount(2);
    const card = await boxOf(page.locator('[data-card="Left Arm"]'));
    const south = room.flyout.getByRole('img', { name: 'Facing south' });
    const wanted = '#3c68c0#12ab34#28252a#ff2d28';
    const traffic = await room.trafficOf(async () => {
        await room.button('Left Arm colours').click();
        expect((await boxOf(room.flyout)).x).toBeCloseTo(card.x, 0);
        await expect(room.flyout.getByRole('img')).toHaveCount(4);
        await expect(page.locator('.channel .caption')).toHaveText([/^Iron/, /^Brass/, /^Frame/, /^Lights/]);
        const before = await pixelsOf(south);
        await swatch(room, 'Iron', '#3c68c0').click();
        await room.button('Brass colour').click();
        await page.getByRole('textbox', { name: 'Brass colour hex' }).fill('#12ab34');
        await page.keyboard.press('Escape');
        await expect(page.getByRole('textbox', { name: 'Brass colour hex' })).toBeHidden();
        await room.shows(painted({ 'Left Arm': wanted }));

        // The view starts at the tile's seventh column, and its silhouette is translucent.
        const [view, body] = [await pixelsOf(south), await room.preview.pixels()];
        expect(difference(before, view).pixels).toBeGreaterThan(20);
        for (let y = 13; y < 21; y++) {
            expect(colorAt(view, 22 - 6, y)).toEqual(colorAt(body, 22, y));
        }
        expect(colorAt(view, 15 - 6, 15)[3]).toBe(70);
    });
    expect(traffic).toEqual([]);

    await room.button('Apply').click();
    await expect(room.button('Left Arm colours')).toBeFocused();
    const chips = page.locator('[data-limb="Left Arm"]').getByRole('img');
    await expect(chips.nth(1)).toHaveAccessibleName('Brass #12ab34');
    await expect(chips).toHaveCount(4);
    await expect(page.locator('[data-limb="Head"]').getByRole('img')).toHaveCount(0);
    expect(room.changes()).toEqual([['set_augment_colors', { slot: 'Left Arm', colors: wanted }]]);
});

test('the dark view is lit as the preview is', async ({ room, page }) => {
    await room.enter(cyborg({ 'Left Arm': 'Phantom' }));
    await room.sheetsLoaded();
    await room.button('Left Arm colours').click();
    await page.getByRole('switch', { name: 'Lights off' }).click();
    await room.button('Lights').click();
    await room.shows(cyborg({ 'Left Arm': 'Phantom' }), 'south', { lights: 'off' });
    const view = await pixelsOf(room.flyout.getByRole('img', { name: 'Facing south' }));
    const body = await room.preview.pixels();
    const arm = [13, 14, 15, 16, 17].flatMap((y) => [22, 23].map((x) => [x, y] as const));
    expect(arm.map(([x, y]) => colorAt(view, x - 6, y))).toEqual(arm.map(([x, y]) => colorAt(body, x, y)));
    expect(Math.max(...arm.map(([x, y]) => colorAt(view, x - 6, y)[2] ?? 0))).toBeGreaterThan(140);
    await expect(page.getByText('will not glow')).toBeHidden();
});

test('presets, Copy and Reset are sent at once, by the keyboard too, and closing drops a draft', async ({
    room,
    page,
}) => {
    await room.enter(cyborg(STYLES, { allow_emissives_toggle: false }));
    await room.button('Left Arm colours').press('Enter');
    await expect(page.getByRole('group', { name: 'Lights' })).toContainText('will not glow');
    await room.button('Slag').press('Enter');
    await expect(room.button('Slag')).toHaveAttribute('aria-pressed', 'true');
    await room.button('Reset to default').press('Enter');
    await swatch(room, 'Iron', '#38a098').focus();
    await page.keyboard.press('ArrowRight');
    await room.button('Copy to all parts').press('Enter');
    expect((await room.saved()).augment_limb_colors).toEqual({
        'Left Arm': BLUE_IRON,
        'Right Leg': BLUE_IRON,
    });

    await swatch(room, 'Frame', '#b83038').click();
    await room.button('Close').click();
    await expect(room.flyout).toBeHidden();
    await room.shows(painted({ 'Left Arm': BLUE_IRON, 'Right Leg': BLUE_IRON }));
    expect(room.changes()).toEqual([
        ['set_augment_colors', { slot: 'Left Arm', colors: '#585058#c86838#1c181c#ffc030' }],
        ['set_augment_colors', { slot: 'Left Arm', colors: null }],
        ['set_augment_colors', { slot: 'Left Arm', colors: BLUE_IRON }],
        ['copy_augment_colors', { slot: 'Left Arm' }],
    ]);
});

test('a draft outlasts a press on the body, the outfit switch and a visit to another room', async ({
    room,
    page,
}) => {
    await room.enter(cyborg(STYLES));
    await room.button('Left Arm colours').click();
    await swatch(room, 'Iron', '#3c68c0').click();
    await page.mouse.click(640, 300);
    await room.radio('Underwear').click();
    await expect(swatch(room, 'Iron', '#3c68c0')).toBeChecked();
    await room.tab('Markings').click();
    await room.tab('Augments').click();
    await room.button('Left Arm colours').click();
    await room.button('Apply').click();
    expect((await room.saved()).augment_limb_colors).toEqual({ 'Left Arm': BLUE_IRON });
});

test('Copy to all parts copies only the colours that the editor shows', async ({ room, page }) => {
    await room.enter(
        cyborg(
            { 'Left Arm': 'Iron Brute', 'Right Arm': 'Synthskin' },
            { augment_limb_colors: { 'Left Arm': BLUE_IRON } },
        ),
    );
    await room.button('Right Arm colours').click();
    await expect(page.locator('.channel .caption')).toHaveText([/^Seams/]);
    await swatch(room, 'Seams', '#b83038').click();
    await room.button('Copy to all parts').click();
    expect((await room.saved()).augment_limb_colors).toMatchObject({
        'Left Arm': '#3c68c0#d7a046#b83038#ff2d28',
    });
});
