import { readFileSync } from 'node:fs';
import { likeness } from '../../testing/likeness.js';
import { decodePng, difference } from '../../testing/pictures.js';
import { expect, lookOf, type Setup, test } from './fixture.js';

const SIS = { species: 'lizard', real_name: 'Sis', job: 'doctor' };

async function save({ page }: Setup, format: string) {
    const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: `Save ${format}` }).click(),
    ]);
    expect(download.suggestedFilename()).toBe(`Sis.${format.toLowerCase()}`);
    const path = await download.path();
    return { path, bytes: readFileSync(path) };
}

async function importFile({ page }: Setup, buffer: Buffer): Promise<void> {
    await page.getByRole('button', { name: 'Share' }).click();
    const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        page.getByRole('button', { name: 'Import JSON' }).click(),
    ]);
    await chooser.setFiles({ name: 'me.json', mimeType: 'application/json', buffer });
}

test('a character is exported as PNG, GIF, DMI and JSON', async ({ setup }) => {
    await setup.open(SIS);
    await setup.button('Turn right').click();
    await setup.button('Share').click();
    await setup.radio('2×').click();
    const truth = likeness(['draw', '-', '-o', '-', '--facing', 'east', '--scale', '2'], lookOf(SIS));
    const png = decodePng((await save(setup, 'PNG')).bytes);
    expect(difference(png, decodePng(truth)).pixels).toBe(0);

    await setup.radio('All four').click();
    const gif = (await save(setup, 'GIF')).bytes;
    expect([gif.toString('latin1', 0, 6), gif.readUInt16LE(6)]).toEqual(['GIF89a', png.width]);
    const { path } = await save(setup, 'DMI');
    expect(JSON.parse(likeness(['icon', 'info', path, '--json']).toString()).states).toMatchObject([
        { dirs: 4 },
    ]);
    expect(JSON.parse((await save(setup, 'JSON')).bytes.toString())).toMatchObject(SIS);
});

test('a file is imported as people save it, and can be undone', async ({ setup, page }) => {
    await setup.open();
    const text = `\ufeff${JSON.stringify({ ...SIS, hairstyle_name: '<i>Quiff</i>' }, null, 2)}`.replace(
        /\n/g,
        '\r\n',
    );
    for (const encoding of ['utf8', 'utf16le'] as const) {
        await importFile(setup, Buffer.from(text, encoding));
        await setup.shows(SIS);
        await expect(page.locator('.message')).toContainText(['<i>Quiff</i>']);
        await setup.button('Dismiss').click();
        await setup.button('Undo').click();
        await setup.shows({});
    }
});

test('a bad file is refused in plain words, and nothing is lost', async ({ setup, page }) => {
    await setup.open(SIS);
    const files: [text: string, cause: RegExp][] = [
        ['\x89PNG', /me.json is not a character/],
        [`{"real_name": "${'x'.repeat(300_000)}"}`, /over 256 KiB/],
        [`{"real_name": "${'\x01'.repeat(200_000)}"}`, /larger than the 511 KiB/],
        ['{"species": "moth",\n', /line 2/],
        ['{"name": "left-pad", "version": "1.0.0"}', /Not a character/],
    ];
    for (const [text, cause] of files) {
        await importFile(setup, Buffer.from(text));
        await expect(page.getByRole('alert')).toHaveText(cause);
        await setup.button('Dismiss').click();
    }
    expect(await setup.saved()).toMatchObject(SIS);
});

test('a link opens a copy of the character beside those that a player has', async ({
    setup,
    page,
    context,
}) => {
    await setup.open(SIS);
    await setup.button('Share').click();
    await setup.button('Copy a link').click();
    const link = new URL(await page.getByRole('textbox', { name: 'Link' }).inputValue());
    await page.keyboard.press('Escape');
    await setup.radio('Naked').click();
    await setup.saved();

    await context.clearCookies();
    await setup.open({ real_name: 'Friend' }, link.search);
    await setup.shows(SIS);
    await expect(page.locator('.save-slots [aria-current="true"]')).toHaveAccessibleName('Slot 2: Sis');
    await expect(setup.button('Slot 1: Friend')).toBeVisible();
    await expect(page).toHaveURL(`${setup.url}/`);

    await setup.open(undefined, '?share=nothing');
    await expect(page.getByRole('alert')).toContainText('That could not be done.');
});

test('a link holds no records, and its maker can withdraw it', async ({ setup, page }) => {
    await setup.open({ ...SIS, medical_record: 'Allergic to bees', exploitable_info: 'Owes money' });
    await setup.button('Share').click();
    await setup.button('Copy a link').click();
    const link = new URL(await page.getByRole('textbox', { name: 'Link' }).inputValue());
    const read = () => page.request.get(`${setup.url}/api/share/${link.searchParams.get('share')}`);
    expect(await (await read()).json()).toMatchObject(SIS);
    expect(await (await read()).text()).not.toMatch(/bees|money/);

    await page.reload();
    await setup.button('Share').click();
    await setup.button('Withdraw the link to Sis').click();
    await expect(page.getByRole('list', { name: 'Your links' })).toHaveCount(0);
    expect((await read()).status()).toBe(404);
});

test('the menu offers APNG for a translucent character with no floor, and says why', async ({
    setup,
    page,
}) => {
    await setup.open({ real_name: 'Sis', hairstyle_name: 'undercut' });
    await setup.button('Share').click();
    const menu = page.getByRole('dialog', { name: 'Share' });
    await expect(menu).toContainText('translucent');
    await setup.radio('All four').click();
    const [download] = await Promise.all([page.waitForEvent('download'), setup.button('Save APNG').click()]);
    expect(readFileSync(await download.path()).includes('acTL')).toBe(true);
    await save(setup, 'GIF');
    await expect(page.locator('.message')).toContainText('translucent');
    await page.getByRole('switch', { name: 'On the floor' }).click();
    await expect(menu).not.toContainText('translucent');
});
