import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import { likeness } from '../../../testing/likeness.js';
import { seriousViolations } from '../../../testing/page.js';
import { colorAt } from '../../../testing/pictures.js';
import type { Setup } from '../fixture.js';
import { CAP, type Color, dmi, GREY, hats, RED, SKIN, save, test, WEARER } from './outpost.js';

const BLUE: Color = [0, 0, 200];
const TAB = '?tab=spriter';
/** Pixels of the cap alone, and of the cap over the hair and the head. */
const BRIM = { x: 10, y: 2 };
const BROW = { x: 15, y: 4 };

async function showsAt({ preview }: Setup, { x, y }: typeof BRIM, color: Color | null): Promise<void> {
    await expect
        .poll(async () => colorAt(await preview.pixels(), x, y))
        .toEqual(color ? [...color, 255] : [0, 0, 0, 0]);
}

async function tap({ preview, page }: Setup, { x, y }: typeof BRIM): Promise<void> {
    const tile = await preview.tile();
    const at = await preview.point({
        x: tile.x + (x + 0.5) * tile.scale,
        y: tile.y + (y + 0.5) * tile.scale,
    });
    await page.mouse.click(at.x, at.y);
}

async function drop(page: Page, name: string, contents: Buffer | string): Promise<void> {
    const dataTransfer = await page.evaluateHandle(
        ({ name, bytes }) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        },
        { name, bytes: [...Buffer.from(contents)] },
    );
    await page.dispatchEvent('main', 'drop', { dataTransfer });
}

function hasColor(image: Locator, color: Color): Promise<boolean> {
    return image.evaluate(async (element: HTMLImageElement, wanted) => {
        await element.decode().catch(() => {});
        const { naturalWidth: width, naturalHeight: height } = element;
        const context = new OffscreenCanvas(width + 1, height + 1).getContext('2d');
        context?.drawImage(element, 0, 0);
        const data = context?.getImageData(0, 0, width + 1, height + 1).data ?? [];
        return data.some((_, i) => i % 4 === 0 && wanted.every((channel, k) => data[i + k] === channel));
    }, color);
}

test('a save shows in the preview and thumbnails, keeping the turn and zoom', async ({
    setup,
    page,
    game,
}) => {
    const icon = join(game.folder, 'icons/hats.dmi');
    await setup.open(WEARER, '?tab=loadout');
    await setup.drawThumbnails();
    await page.getByText('Hat', { exact: true }).click();
    await showsAt(setup, BRIM, RED);
    await setup.preview.stage.press('ArrowRight');
    await setup.preview.stage.press('ArrowUp');
    const view = async () => [
        await setup.preview.tile(),
        await setup.preview.stage.getAttribute('data-facing'),
    ];
    const before = await view();

    save(icon, hats(BLUE));
    await showsAt(setup, BRIM, BLUE);
    await expect
        .poll(() => hasColor(page.getByRole('option', { name: /^cap$/i }).locator('img'), BLUE))
        .toBe(true);
    expect(await view()).toEqual(before);

    writeFileSync(icon, hats(RED).subarray(0, 150));
    await expect(page.getByRole('alert')).toContainText('icons/hats.dmi');
    await showsAt(setup, BRIM, BLUE);
    appendFileSync(icon, hats(RED).subarray(150));
    await showsAt(setup, BRIM, RED);
    await expect(page.getByRole('alert')).toBeHidden();

    appendFileSync(join(game.folder, 'code/more.dm'), `${CAP}/beret\n\tname = "Beret"\n`);
    await expect(setup.option('Beret')).toBeVisible();
});

test('the inspector names, hides and isolates layers', async ({ setup, page, game }) => {
    await setup.open(WEARER, TAB);
    const rows = page.getByRole('list', { name: 'Layers' }).getByRole('listitem');
    await expect(rows).toContainText([
        /"cap".*icons\/hats.dmi/,
        /"mop".*#\w{6}/,
        '"human_chest"',
        '"human_head"',
    ]);
    const card = page.getByRole('status', { name: 'Picked layer' });
    await tap(setup, BRIM);
    await expect(card).toContainText(/icons\/hats.dmi.*code\/items.dm:\d+/);
    const isLongPathCut = await card
        .locator('dd')
        .last()
        .evaluate((fact) => {
            const copy = fact.cloneNode() as HTMLElement;
            copy.textContent = 'code/modules/'.repeat(8);
            fact.after(copy);
            copy.style.gridColumn = '2';
            const isCut = copy.scrollWidth > copy.clientWidth;
            copy.remove();
            return isCut;
        });
    expect(isLongPathCut).toBe(false);
    const outline = page.locator('.layer-outline g');
    expect(await outline.evaluate((g: SVGGElement) => [g.getBBox().width, g.getBBox().height])).toEqual([
        12, 4,
    ]);
    await tap(setup, { x: 15, y: 20 });
    await expect(card).toContainText('"human_chest"');
    expect(await seriousViolations(page)).toEqual([]);

    await setup.button('Show all').focus();
    for (const key of ['Tab', 'Home', 'ArrowRight', 'Enter']) {
        await page.keyboard.press(key);
    }
    await showsAt(setup, BRIM, null);
    await tap(setup, BROW);
    await expect(card).toContainText('"mop"');

    await rows
        .last()
        .getByRole('button', { name: /^Isolate/ })
        .click();
    await showsAt(setup, BROW, SKIN);
    await showsAt(setup, { x: 15, y: 20 }, null);
    await rows
        .first()
        .getByRole('button', { name: /^Isolate/ })
        .click();
    save(join(game.folder, 'icons/hats.dmi'), hats(BLUE));
    await showsAt(setup, BROW, BLUE);
    await setup.button('Show all').click();
    await showsAt(setup, { x: 15, y: 20 }, SKIN);
});

test('a dropped DMI is worn by its player alone, and lined up', async ({ setup, page, game }) => {
    const mine = (color: Color) => dmi({ scarf: [GREY, 8, 12, 16, 2], '<b>fez': [color, 14, 0, 4, 2] });
    await setup.open(WEARER);
    await drop(page, 'mine.dmi', mine(BLUE));
    await page.getByRole('combobox', { name: 'Wear as' }).selectOption('head');
    await page.getByRole('searchbox').fill('fez');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await showsAt(setup, { x: 14, y: 0 }, BLUE);
    await showsAt(setup, BRIM, null);
    expect(JSON.stringify(await setup.saved())).not.toContain('fez');
    expect(await seriousViolations(page)).toEqual([]);

    const chooser = page.waitForEvent('filechooser');
    await setup.button('Choose a DMI').press('Enter');
    await (await chooser).setFiles({ name: 'mine.dmi', mimeType: '', buffer: mine(RED) });
    await showsAt(setup, { x: 14, y: 0 }, RED);

    await setup.tab('Line-up').click();
    const picture = page.getByRole('img', { name: '<b>fez on every species' });
    await expect.poll(() => hasColor(picture, RED)).toBe(true);
    await page.getByRole('option', { name: /^cap$/i }).click();
    await expect(setup.button('Save PNG')).toBeEnabled();
    const download = page.waitForEvent('download');
    await setup.button('Save PNG').click();
    const truth = likeness(['lineup', CAP, '--game', game.folder, '-o', '-']);
    expect(readFileSync(await (await download).path()).equals(truth)).toBe(true);

    await setup.tab('Try on').click();
    await page.getByRole('button', { name: /^Take off/ }).click();
    await showsAt(setup, BRIM, RED);
    const huge = join(game.folder, '..', 'huge.dmi');
    writeFileSync(huge, Buffer.alloc(16 * 1024 * 1024 + 1));
    await page.locator('main input[type=file]').setInputFiles(huge);
    await expect(page.getByRole('alert')).toContainText('limit of 16 MiB');
});

test("a player's preferences come in, with what has no match", async ({ setup, page }) => {
    await setup.open(WEARER);
    const preferences = {
        character1: { real_name: 'Dips', species: 'newt', hairstyle_name: 'Quiff' },
        character2: { real_name: 'Pat', species: 'human', hairstyle_name: 'Mop' },
    };
    await drop(page, 'preferences.json', `\ufeff${JSON.stringify(preferences)}`);
    const card = (name: string) => page.getByRole('listitem', { name });
    await expect(card('Dips')).toContainText(/1 with no match.*Quiff/);
    await expect(card('Pat')).toContainText('Everything matches');
    await card('Pat').getByRole('button').click();
    await card('Dips').getByRole('button').click();
    await expect(card('Pat')).toContainText('In slot 2');
    await expect(card('Dips')).toContainText('In slot 3');
    expect(await setup.saved()).toMatchObject({ real_name: 'Dips', species: 'newt' });
    expect(await seriousViolations(page)).toEqual([]);

    await setup.button('Undo').click();
    await expect(card('Dips')).toContainText('Add to my save slots');
    await expect(card('Pat')).toContainText('In slot 2');
    await setup.button('Redo').click();
    await expect(card('Dips')).toContainText('In slot 3');
    await setup.button('Empty this save slot').click();
    await expect(card('Dips')).toContainText('Add to my save slots');
});
