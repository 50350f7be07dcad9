import type { Page } from '@playwright/test';
import { THEMES } from '../src/shell/themes.js';
import { expect } from './fixture.js';
import { type Player, test } from './windows.js';

const LEAST_SIZE = 11;

/** Captions that lose letters, or break within a word. Only the start of a name with an ending may be cut. */
function cutCaptions(page: Page): Promise<string[]> {
    return page.locator('.tile-caption').evaluateAll((captions) =>
        captions.flatMap((caption) => {
            const text =
                caption.querySelector('.tile-ending') ?? caption.querySelector('.tile-name') ?? caption;
            const node = text.firstChild as Text;
            const isBroken = [...node.data.matchAll(/\w+/g)].some(({ 0: word, index }) => {
                const range = new Range();
                range.setStart(node, index);
                range.setEnd(node, index + word.length);
                return range.getClientRects().length > 1;
            });
            const isCut = text.scrollWidth > text.clientWidth || text.scrollHeight > text.clientHeight + 2;
            return isBroken || isCut ? node.data : [];
        }),
    );
}

function smallText(page: Page): Promise<string[]> {
    return page.locator('.tab-body *').evaluateAll(
        (elements, least) =>
            elements
                .filter((element) => [...element.childNodes].some((node) => node instanceof Text))
                .filter((element) => Number.parseFloat(getComputedStyle(element).fontSize) < least)
                .map((element) => element.textContent),
        LEAST_SIZE,
    );
}

async function checkEveryTheme(player: Player): Promise<void> {
    const setup = await player.open();
    const { page } = setup;
    for (const [tab, category, shown] of [
        ['Character', 'Body', setup.radio('Medium')],
        ['Loadout', 'Hat', setup.option('As issued')],
        ['Species', 'Species', setup.option('Human')],
    ] as const) {
        await setup.tab(tab).click();
        await setup.tab(category).click();
        await shown.waitFor();
        for (const { id } of THEMES) {
            await page.locator('html').evaluate((root, theme) => root.setAttribute('data-theme', theme), id);
            expect.soft(await cutCaptions(page), `${tab} in ${id}`).toEqual([]);
            expect.soft(await smallText(page), `${tab} in ${id}`).toEqual([]);
        }
    }
}

const SCREENS = {
    desktop: {},
    phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};

for (const wardrobe of ['built-in', 'game'] as const) {
    for (const [name, screen] of Object.entries(SCREENS)) {
        test.describe(`on a ${name} and the ${wardrobe} wardrobe`, () => {
            test.use({ ...screen, wardrobe });
            test('captions are whole and large enough in every theme', ({ player }) =>
                checkEveryTheme(player));
        });
    }
}
