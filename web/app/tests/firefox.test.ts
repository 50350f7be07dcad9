// The main flows in Firefox. Playwright needs a build of its own, so Puppeteer drives the system's, over WebDriver BiDi.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { drawn } from '../../testing/likeness.js';
import { decodePng } from '../../testing/pictures.js';
import { Server, test } from '../../testing/server.js';
import { expect, lookOf, OFTEN } from './fixture.js';

const FIND_FIREFOX = 'command -v firefox-esr || command -v firefox';

function press(page: Page, name: string): Promise<void> {
    const named = `normalize-space() = "${name}" or @aria-label = "${name}"`;
    return page.locator(`::-p-xpath(//*[self::button or @role = "option"][${named}])`).click();
}

function textOf(page: Page, selector: string) {
    const read = (css: string) => {
        const element = document.querySelector(css);
        return element instanceof HTMLInputElement ? element.value : element?.textContent;
    };
    return expect.poll(() => page.evaluate(read, selector), OFTEN);
}

async function saved(page: Page, slot: number) {
    await textOf(page, '.save-lamp').toBe('Saved');
    return page.evaluate(
        async (query) => (await fetch(`/api/export?${query}`)).json(),
        `format=json&slot=${slot}`,
    );
}

function solidPixels(data: Iterable<number>): number {
    return [...data].filter((value, i) => i % 4 === 3 && value === 255).length;
}

test('load, edit, slots, undo, reconnect, share and export work in Firefox', async () => {
    test.slow();
    const server = await new Server().start();
    const downloads = join(server.folder, 'downloads');
    mkdirSync(downloads);
    // Here, so that only this test's worker loads it.
    const { launch } = await import('puppeteer-core');
    const browser = await launch({
        browser: 'firefox',
        executablePath: process.env.FIREFOX ?? execSync(FIND_FIREFOX).toString().trim(),
        defaultViewport: { width: 1280, height: 800 },
        extraPrefsFirefox: {
            'ui.prefersReducedMotion': 1,
            'dom.ipc.processPrelaunch.enabled': false,
            'browser.download.folderList': 2,
            'browser.download.dir': downloads,
        },
    });
    try {
        const errors: unknown[] = [];
        const page = await browser.newPage();
        const name = 'input[aria-label="Name"]';
        page.on('pageerror', (error) => errors.push(error));
        await page.goto(server.url);
        await page.locator(name).fill('Alice');
        await press(page, 'Crew Cut');
        expect(await saved(page, 1)).toMatchObject({ real_name: 'Alice', hairstyle_name: 'crew' });
        await page.waitForSelector('.save-slots [data-slot="1"] canvas');

        await press(page, 'New character');
        await page.locator(name).fill('Boris');
        await press(page, 'Randomise');
        await press(page, 'Undo');
        expect(await saved(page, 2)).not.toHaveProperty('species');

        await server.stop('SIGKILL');
        await textOf(page, '.save-lamp').toBe('Offline');
        await press(page, 'Slot 1: Alice');
        await textOf(page, name).toBe('Alice');
        await page.locator(name).fill('Alicia');
        await server.start();
        const alicia = await saved(page, 1);
        expect(alicia).toMatchObject({ real_name: 'Alicia' });
        expect(await saved(page, 2)).toMatchObject({ real_name: 'Boris' });

        await press(page, 'Share');
        await press(page, 'Save PNG');
        const picture = join(downloads, 'Alicia.png');
        await expect
            .poll(() => existsSync(picture) && readFileSync(picture).includes('IEND'), OFTEN)
            .toBe(true);
        const truth = drawn(lookOf(alicia), 'south');
        expect(solidPixels(decodePng(readFileSync(picture)).data)).toBe(16 * solidPixels(truth.data));

        await press(page, 'Copy a link');
        const link = await page
            .locator('input[aria-label="Link"]')
            .map(({ value }) => value)
            .wait();
        await page.goto(link);
        await textOf(page, '.save-slots [aria-current="true"]').toBe('3');
        await textOf(page, name).toBe('Alicia');
        // Firefox reports each failed reconnection as an error of the page.
        expect(errors.filter((error) => !`${error}`.includes('ws://'))).toEqual([]);
    } finally {
        await browser.close();
        await server.remove();
    }
});
