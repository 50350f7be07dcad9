import { colorAt } from '../../../testing/pictures.js';
import { expect } from '../fixture.js';
import { cut, test as windowsTest } from '../windows.js';
import { boxOf, NAKED, test } from './room.js';

const marked = (body_markings: object) => ({ ...NAKED, body_markings });

test('pointing at a card or a pixel outlines the zone, and a tap selects it', async ({ room, page }) => {
    await room.enter({ ...NAKED, height: 'tall', body_size: 1.2 }, 'markings');
    const [outline, tools] = [page.locator('.outline'), page.getByRole('region', { name: 'Marking tools' })];
    await expect(page.locator('.card')).toHaveCount(8);
    await page.locator('[data-card="r_leg"]').hover();
    await expect(outline).toHaveAttribute('data-zones', 'r_leg');
    const leg = await boxOf(page.locator('.outline-wash'));
    await room.button('Add a marking to Left Hand').focus();
    await page.keyboard.press('Shift+Tab');
    await expect(outline).toHaveAttribute('data-zones', 'l_arm');

    await page.mouse.move(leg.x + leg.width * 0.6, leg.y + leg.height / 2);
    await expect(page.locator('.card[data-pointed]')).toHaveAccessibleName('Right Leg');
    await page.mouse.down();
    await page.mouse.up();
    await expect(tools.getByRole('heading')).toHaveText('Right Leg');
    await expect(page.locator('.card[aria-current]')).toHaveAccessibleName('Right Leg');
    await page.mouse.move(leg.x - 60, leg.y + leg.height / 2);
    await expect(outline).toHaveCount(0);
});

test('markings are tried on, added, painted, lit, swapped and removed', async ({ room, page }) => {
    await room.enter(NAKED, 'markings');
    await room.button('Add a marking to Chest').click();
    await room.tile('Belly').locator('canvas').waitFor();
    const traffic = await room.trafficOf(async () => {
        await page.getByRole('searchbox').fill('tattoo');
        expect(await room.titles()).toEqual(['Tattoo', 'Heart Tattoo']);
        await room.tile('Heart Tattoo').hover();
        await room.shows(marked({ chest: ['heart'] }));
    });
    expect(traffic).toEqual([]);
    await room.tile('Heart Tattoo').click();
    await room.radio('#58c878').click();
    await page.getByRole('switch', { name: 'Glow' }).click();
    const heart = { id: 'heart', color: '#58c878', emissive: true };
    expect((await room.saved()).body_markings).toEqual({ chest: [heart] });
    await expect(room.button('Heart Tattoo on Chest, glowing')).toHaveAttribute('aria-pressed', 'true');

    for (const name of ['Scar', 'Spots']) {
        await room.button('Add a marking to Chest').press('Enter');
        await expect(room.option('Runes, replaces Heart Tattoo')).toBeEnabled();
        await page.keyboard.type(name);
        await page.keyboard.press('Enter');
        await page.keyboard.press('Enter');
        await expect(room.button(`${name} on Chest`)).toHaveAttribute('aria-pressed', 'true');
    }
    await expect(room.button('Add a marking to Chest')).toHaveCount(0);
    await room.button('Swap').press('Enter');
    await expect(room.option('Runes, It cannot go with Heart Tattoo.')).toBeDisabled();
    await room.tile('Stripes').click();
    await room.button('Scar on Chest').press('Enter');
    await room.button('Remove').press('Enter');
    await expect(room.button('Swap')).toBeFocused();
    await room.shows(marked({ chest: [heart, 'stripes'] }));
    await room.button('Heart Tattoo on Chest, glowing').click();
    await room.button('Reset colour').click();
    await room.shows(marked({ chest: ['heart', 'stripes'] }));
});

test('a marking that clothes would cover shows faintly through them', async ({ room }) => {
    await room.enter({}, 'markings');
    const dressed = colorAt(await room.preview.pixels(), 15, 16);
    await room.button('Add a marking to Chest').click();
    await room.tile('Belly').hover();
    await expect(room.caption).toContainText('Belly');
    const [red = 0] = colorAt(await room.preview.pixels(), 15, 16);
    expect(red).toBeGreaterThan((dressed[0] ?? 0) + 10);
    expect(red).toBeLessThan(0xe8 - 30);
});

test('presets and a surprise replace them all, and the club themes have their own mirror', async ({
    room,
    page,
}) => {
    await room.enter(marked({ head: ['blush'] }), 'markings');
    await room.button('Presets').press('Enter');
    await page.getByRole('dialog').getByRole('button', { name: 'Stripes' }).press('Enter');
    await room.button('Stripes on Left Leg').waitFor();
    await expect(room.button('Blush on Head')).toHaveCount(0);
    const striped = (await room.saved()).body_markings;
    await room.button('Surprise me').click();
    expect((await room.saved()).body_markings).not.toEqual(striped);
    await room.shows(await room.saved());

    await expect(page.locator('.rooms .lk-preview')).toHaveAttribute('data-motif', 'mirror');
    await page.getByRole('button', { name: /theme/i }).click();
    await room.radio('Hotline').click();
    await expect(page.locator('.lk-club-mirror .lk-preview')).toHaveAttribute('data-motif', 'club');
});

test('a double click on Remove takes off one marking, and one on + only opens the picker', async ({
    room,
}) => {
    await room.enter(marked({ chest: ['belly', 'scar', 'spots'] }), 'markings');
    await room.button('Belly on Chest').click();
    await room.button('Remove').dblclick({ delay: 60 });
    await room.button('Add a marking to Head').dblclick({ delay: 60 });
    await expect(room.flyout).toBeVisible();
    expect((await room.saved()).body_markings).toEqual({ chest: ['scar', 'spots'] });
});

windowsTest(
    'offline, a removal shows at once, and the paint goes on the marking that is named',
    async ({ player }) => {
        const window = await player.open(marked({ chest: ['belly', 'scar', 'spots'] }));
        await window.tab('Augments+').click();
        await window.tab('Markings').click();
        await window.button('Belly on Chest').click();
        await window.page.locator('.marking-thumb').first().waitFor();
        await cut(window);
        await window.button('Remove').click();
        await expect(window.button('Belly on Chest')).toHaveCount(0);
        await expect(window.page.locator('.marking-tools .title')).toHaveText('Scar');
        await window.radio('#58c878').click();
        await expect(window.radio('#58c878')).toBeChecked();
        window.relay.mend();
        expect((await window.saved()).body_markings).toEqual({
            chest: [{ id: 'scar', color: '#58c878' }, 'spots'],
        });
    },
);

test('a marking is moved among its layers, and stays selected', async ({ room, page }) => {
    await room.enter(marked({ chest: ['spots', 'scar', 'belly'] }), 'markings');
    await room.button('Spots on Chest').click();
    await expect(room.button('Move down a layer')).toBeDisabled();
    await room.button('Move up a layer').press('Enter');
    await page.keyboard.press('Enter');
    await expect(page.locator('[data-card="chest"] .place-name')).toHaveText(['Scar', 'Belly', 'Spots']);
    await expect(room.button('Move up a layer')).toBeFocused();
    await room.shows(marked({ chest: ['scar', 'belly', 'spots'] }));
});

test('a preset passes over absent zones, and a marking of another wardrobe is named and kept', async ({
    room,
    page,
}) => {
    await room.enter({ ...marked({ chest: ['barnacles'] }), species: 'centaur' }, 'markings');
    await expect(page.locator('[data-card="chest"]')).toContainText('Hidden: barnacles');
    await room.button('Presets').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Stripes' }).click();
    const { body_markings } = await room.saved();
    expect(body_markings).toMatchObject({ chest: ['barnacles', { id: 'stripes' }] });
    expect(body_markings).not.toHaveProperty('l_leg');
});

test('the mirror says when the outfit covers a marking, and shows it', async ({ room, page }) => {
    await room.enter({ undershirt: 'None' }, 'markings');
    await room.button('Add a marking to Chest').click();
    await room.tile('Heart Tattoo').click();
    await expect(page.locator('.room-hint')).toContainText('The outfit covers Heart Tattoo.');
    await room.button('Show').press('Enter');
    await expect(room.radio('Underwear')).toBeChecked();
    await expect(page.locator('.room-hint')).toBeHidden();
    await expect(page.locator('body')).not.toBeFocused();
});
