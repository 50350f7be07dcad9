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
    await finds('tophat', ['opera hat']);
    await finds('/obj/item/clothing/head/plain/tophat', ['opera hat']);
    await finds('hood', [/Cosy/, /bio hood/, /bio hood/, /Cowl/]);
    await setup.tab('Species').click();
    await finds('mammal', ['Anthromorph']);
});

test('tiles of one name show their paths, and slots read as words', async ({ setup }) => {
    await setup.open();
    await expect(setup.tab('Synth antenna')).toBeVisible();
    await expect(setup.tab('Head accessory')).toBeVisible();
    await setup.tab('Loadout').click();
    await setup.tab('Hat').click();
    await expect(setup.option('bio hood').locator('.tile-path')).toHaveText([
        'bio_hood',
        'bio_hood/virology',
    ]);
    await expect(setup.option('opera hat')).toHaveText('opera hat');
});

test('species with no relatives share one family', async ({ setup, page }) => {
    await setup.open(undefined, '?tab=species');
    await expect(page.getByRole('radiogroup', { name: 'Family' })).toHaveText('AllHumanNewtOther');
    await setup.radio('Other').click();
    await expect(page.getByRole('option')).toHaveText(['Ooze']);
});

test('a misspelt state of what is worn is named beside the preview', async ({ setup, page }) => {
    const warning = page.getByRole('status').filter({ hasText: /accessories\.dm.*"mopp".*"mop"/ });
    await setup.open({ hairstyle_name: 'Typo' });
    await expect(warning).toBeVisible();
    await setup.tab('Loadout').click();
    await expect(warning).toBeVisible();
    await setup.tab('Character').click();
    await setup.option('Mop').click();
    await expect(warning).toBeHidden();

    // A part needs only some of its layers, but one at least.
    await setup.tab('Tail').click();
    await setup.option('Undrawn').click();
    await expect(page.locator('.warning')).toContainText('m_rudder_undrawn');
    await setup.option('Stub').click();
    await expect(page.locator('.warning')).toBeHidden();
});

// Its own thumbnails are refused, which the browser logs.
lenient.describe(() => {
    lenient.use({ wardrobe: 'game' });
    lenient('a half-saved DMI costs only its own entries their thumbnails', async ({ player }) => {
        const setup = await player.open({ hairstyle_name: 'Mop' });
        const { page, url } = setup;
        const path = (name: string) => join(player.server.folder, `game/icons/${name}.dmi`);
        const status = async (route: string) =>
            (await page.request.get(`${url}/w/current/${route}`)).status();
        for (const name of ['face', 'brass', 'parts']) {
            writeFileSync(path(name), readFileSync(path(name)).subarray(0, 150));
        }
        // A sound save makes the server load every icon again.
        save(path('hats'), readFileSync(path('hats')));
        await expect(page.getByText('This character cannot be drawn.')).toBeVisible();
        await expect(setup.option('Mop').locator('.icon')).toBeVisible();

        await setup.tab('Loadout').click();
        await setup.tab('Hat').click();
        await expect(setup.option('opera hat').locator('img')).toBeVisible();
        expect([await status('brands.png'), await status('markings/chest.png')]).toEqual([200, 200]);
    });
});
