import { expect } from '../fixture.js';
import { cyborg, test } from './room.js';

const PAINTED = cyborg(
    { 'Left Arm': 'Merc' },
    { augment_limb_colors: { 'Left Arm': '#112233#445566#778899#aabbcc' } },
);

for (const [screen, width] of [
    ['a desktop', 1280],
    ['a phone', 390],
] as const) {
    test(`on ${screen}, a double click on a row opens its picker and picks nothing`, async ({
        room,
        page,
    }) => {
        await page.setViewportSize({ width, height: 800 });
        await room.enter(PAINTED);
        for (const row of ['Left Arm finish', 'Left Arm implant', 'Head augment']) {
            await room.row(row).dblclick({ delay: 60 });
            await expect(room.flyout).toHaveAccessibleName(row);
            await page.keyboard.press('Escape');
        }
        expect(room.changes()).toEqual([]);
    });
}

test('the cards of a human who becomes a lizard say what is hidden, and it comes back', async ({ room }) => {
    await room.enter(cyborg({ Head: 'Celadon' }, { augments: { 'Left Leg': 'peg' } }));
    const become = async (species: string) => {
        await room.tab('Species').click();
        await room.option(species).click();
        await room.button(`Become ${species}`).click();
        await room.tab('Augments+').click();
    };
    await become('Lizard');
    await expect(room.page.getByText('Celadon does not fit a digitigrade body.').first()).toBeVisible();
    await expect(room.button('Head finish: Hidden: Celadon')).toHaveAccessibleDescription(
        'Celadon does not fit a digitigrade body.',
    );
    await expect(room.button('Left Leg augment: Hidden: Peg')).toHaveAccessibleDescription(
        'Peg has no digitigrade form.',
    );
    await room.row('Left Leg augment').click();
    await room.tile('None').click();
    await become('Human');
    await expect(room.button('Head finish: Celadon')).toBeVisible();
    await expect(room.button('Left Leg augment: None')).toBeVisible();
});

test('a missing arm takes no implant, and is not charged for the one that it had', async ({ room, page }) => {
    await room.enter({ augments: { 'Left Arm implant': 'l_blade' } });
    await room.row('Left Arm augment').click();
    await room.tile('Missing').click();
    await expect(room.button('Left Arm implant: Hidden: Left arm blade')).toBeDisabled();
    await expect(room.row('Left Arm implant')).toHaveAccessibleDescription('This body has no Left Arm.');
    await expect(page.getByText('Left arm blade: This body has no Left Arm.').first()).toBeVisible();
    await expect(page.locator('.points b')).toHaveText('−3');
});

test('the outfit switch leaves a picker open, and a finish under the outfit has a hint', async ({
    room,
    page,
}) => {
    await room.enter(cyborg({ Chest: 'None' }));
    await room.row('Chest finish').click();
    await room.radio('Job').click();
    await room.tile('Phantom').click();
    await expect(page.locator('.room-hint')).toContainText('The outfit covers the Chest.');
    await room.button('Show').click();
    await expect(room.radio('Underwear')).toBeChecked();
});

test('an undo that closes a picker leaves the keyboard on its card', async ({ room, page }) => {
    await room.enter({});
    await room.row('Left Arm augment').click();
    await room.tile('Cyborg').click();
    await room.row('Left Arm finish').press('Enter');
    await expect(room.grid).toBeFocused();
    await page.keyboard.press('Control+z');
    await expect(room.flyout).toBeHidden();
    await expect(room.row('Left Arm augment')).toBeFocused();
});

test('on a phone no text of any room or picker is under 11 px', async ({ room, page }) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await room.enter({ ...PAINTED, body_markings: { head: ['blush'] } });
    const smallPrint = () =>
        page.locator('.rooms :not(.lk-preview *)').evaluateAll((all) =>
            all
                .filter((one) => [...one.childNodes].some((node) => node instanceof Text && node.data.trim()))
                .filter((one) => Number.parseFloat(getComputedStyle(one).fontSize) < 11)
                .map((one) => one.textContent),
        );
    for (const [tab, opener] of [
        ['Augments', 'Left Arm augment'],
        ['Augments', 'Left Arm colours'],
        ['Internals', 'Eyes'],
        ['Markings', 'Head markings'],
    ] as const) {
        await room.tab(tab).click();
        await room.row(opener).click();
        await expect(room.flyout).toBeVisible();
        expect(await smallPrint()).toEqual([]);
        await page.keyboard.press('Escape');
    }
});

test('a change that the outfit hides altogether is scanned, though it brings no drawing', async ({
    room,
}) => {
    await room.enter({}, 'markings');
    const count = (key: 'character_preview' | 'markings_room_backdrops') =>
        room.received.filter((update) => update[key]).length;
    const [drawings, scans] = [count('character_preview'), count('markings_room_backdrops')];
    await room.button('Add a marking to Chest').click();
    await room.tile('Heart Tattoo').click();
    await expect.poll(() => count('markings_room_backdrops')).toBe(scans + 1);
    expect(count('character_preview')).toBe(drawings);
});
