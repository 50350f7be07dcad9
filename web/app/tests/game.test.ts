// What only a game's wardrobe brings: type paths, namesakes, long names, and files that are being edited.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from './fixture.js';
import { test } from './game.js';
import { save } from './spriter/outpost.js';
import { test as lenient } from './windows.js';

test('search finds the names in the code, after those that players read', async ({ setup, page }) => {
    const finds = async (query: string, names: (string | RegExp)[]) => {
        await page.getByRole('searchbox').fill(query);
        await expect(page.getByRole('option')).toHaveText(names);
    };
    await setup.open();
    await finds('/datum/sprite_accessory/hair/mop', ['Mop']);
    await setup.tab('Loadout').click();
    await finds('tophat', ['Opera hat']);
    await finds('/obj/item/clothing/head/plain/tophat', ['Opera hat']);
    await finds('hood', [/^Hood/, /Bio hood/, /Bio hood/]);
    await setup.tab('Species').click();
    await finds('mammal', ['Anthromorph']);
});

test('tiles of one name show their paths', async ({ setup }) => {
    await setup.open();
    await setup.tab('Loadout').click();
    await setup.tab('Hat').click();
    await expect(setup.option('Bio hood').locator('.tile-path')).toHaveText([
        'bio_hood',
        'bio_hood/virology',
    ]);
    await expect(setup.option('Opera hat')).toHaveText('Opera hat');
});

test('species that the game does not offer are set apart', async ({ setup, page }) => {
    await setup.open(undefined, '?tab=species');
    await expect(page.getByRole('radiogroup', { name: 'Family' })).toHaveText('AllPlayableNot playable');
    await setup.radio('Not playable').click();
    await expect(page.getByRole('option')).toHaveText(['Shade', 'Anthromorph']);
});

test('a body that has no muscular limbs is not offered that build', async ({ setup }) => {
    await setup.open();
    await setup.tab('Body').click();
    await expect(setup.radio('Feminine')).toBeVisible();
    await expect(setup.radio('Muscular')).toHaveCount(0);
});

test('a misspelt state of what is worn is named beside the preview', async ({ setup, page }) => {
    const warning = page.getByRole('status').filter({ hasText: /features\.dmi.*"mopp"/ });
    await setup.open({ hairstyle_name: 'Typo' });
    await expect(warning).toBeVisible();
    await setup.tab('Loadout').click();
    await expect(warning).toBeVisible();
    await setup.tab('Augments+').click();
    const folded = (await warning.boundingBox())?.height ?? 0;
    expect(folded).toBeGreaterThan(0);
    expect(folded).toBeLessThan(40);
    await warning.locator('summary').click();
    expect((await warning.boundingBox())?.height).toBeGreaterThan(folded);
    await setup.tab('Character').click();
    await setup.option('Mop').click();
    await expect(warning).toBeHidden();
});

test("a game's quirks and own preferences have controls, and keep its rules", async ({
    setup,
    page,
    game,
}) => {
    const saved = async () => (await page.request.get(`${game.url}/api/export?format=json`)).json();
    const quirk = (name: string) => page.getByRole('switch', { name });
    await setup.open(undefined, '?tab=traits');
    await expect(page.getByRole('button', { name: 'Tint color' })).toBeHidden();
    await quirk('Tinted').click();
    await expect(quirk('Faint')).toBeDisabled();
    await expect(page.getByRole('button', { name: 'Tint color' })).toBeVisible();
    await expect(page.getByRole('button', { name: /^Banner colors \d/ })).toHaveCount(3);
    await expect(page.getByRole('switch', { name: 'Blushing' })).toBeHidden();
    await page.getByRole('switch', { name: 'Hovering' }).click();
    await page.getByRole('combobox', { name: 'Ringtone' }).selectOption('Chime');
    await page.getByRole('slider', { name: 'Hair opacity' }).fill('100');
    await expect
        .poll(saved)
        .toMatchObject({ all_quirks: ['Tinted'], hovering: 1, ringtone: 'Chime', hair_opacity: 100 });

    await setup.button('Share').click();
    const download = page.waitForEvent('download');
    await setup.button('Save for the game').click();
    const file = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
    expect(file.character1).toMatchObject({ all_quirks: ['Tinted'], ringtone: 'Chime' });
});

// Its own thumbnails are refused, which the browser logs.
lenient.describe(() => {
    lenient.use({ wardrobe: 'game' });
    lenient('a half-saved DMI costs only its own entries their thumbnails', async ({ player }) => {
        const setup = await player.open({ hairstyle_name: 'Quiff' });
        await setup.drawThumbnails();
        const { page, url } = setup;
        const path = (name: string) => join(player.server.folder, `game/icons/${name}.dmi`);
        const status = async (route: string) =>
            (await page.request.get(`${url}/w/current/${route}`)).status();
        for (const name of ['brass', 'hair']) {
            writeFileSync(path(name), readFileSync(path(name)).subarray(0, 150));
        }
        // A saved declaration starts the game anew, and it loads every icon again.
        const code = join(player.server.folder, 'game/code/more.dm');
        save(code, `${readFileSync(code)}/obj/item/more\n`);
        await expect(page.getByText('This character cannot be drawn.')).toBeVisible();
        await expect(setup.option('Quiff').locator('.icon')).toBeVisible();

        await setup.tab('Loadout').click();
        await setup.tab('Hat').click();
        await expect(setup.option('Opera hat').locator('img')).toBeVisible();
        expect([await status('brands.png'), await status('markings/chest.png')]).toEqual([200, 200]);
    });
});
